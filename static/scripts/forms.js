// Forms. `data-form="previews"` shows its result as it is filled in, and "saves" stores each field as it is left.
"use strict";

const TYPING_PAUSE_MS = 200;

// Edits are numbered, so that a reply never overwrites one that its request did not carry.
const edits = { made: 0, sent: 0, latestOf: new WeakMap() };
const previewTimers = new Map();

function noteEdit(control, { typed }) {
  edits.made += 1;
  edits.latestOf.set(control, { number: edits.made, typed });
}

function noteEditsAsSent() {
  edits.sent = edits.made;
}

function isBeingEdited(control) {
  const edit = edits.latestOf.get(control);
  if (!edit) return false;
  return edit.number > edits.sent || (edit.typed && control === document.activeElement);
}

const sourceFor = (form) => findOne(form.enctype.startsWith("multipart") ? "#upload" : "#wire");

function valuesOf(form, extra) {
  const values = new FormData(form);
  for (const [name, value] of Object.entries(extra)) values.set(name, value);
  return values;
}

function sendDuePreview(form) {
  if (!previewTimers.has(form)) return;
  clearTimeout(previewTimers.get(form));
  previewTimers.delete(form);
  if (form.isConnected) post(form.getAttribute("action"), () => valuesOf(form, { preview: 1 }), sourceFor(form));
}

function previewAfter(form, ms) {
  if (form?.dataset.form !== "previews") return;
  clearTimeout(previewTimers.get(form));
  previewTimers.set(form, setTimeout(sendDuePreview, ms, form));
}

function submit(form, extra = {}) {
  sendDuePreview(form);
  const readValues = () => valuesOf(form, { save: newKey(), ...extra });
  return postChange(form.getAttribute("action"), readValues, sourceFor(form));
}

function saveIfEditor(form) {
  if (form?.dataset.form === "saves") submit(form, { keep: 1 });
}

/** For when the screen is about to go, and the field with the caret will never be left. */
function saveWhatIsBeingTyped() {
  if (edits.latestOf.has(document.activeElement)) saveIfEditor(document.activeElement.form);
}

function fillIn(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const control = form.elements.namedItem(name);
    control.value = value;
    noteEdit(control, { typed: false });
  }
  previewAfter(form, 0);
  saveIfEditor(form);
}

/** Moves a point to this button's box, from the other box that holds the most. */
function gatherPoint(button) {
  const here = button.nextElementSibling;
  const others = findAll("input", button.closest(".spread")).filter((box) => box !== here);
  const [fullest] = others.sort((a, b) => b.value - a.value);
  const hasRoom = Number(here.value) < Number(button.dataset.gather);
  if (hasRoom && fullest?.value > 0) {
    fillIn(button.form, { [fullest.name]: fullest.value - 1, [here.name]: Number(here.value) + 1 });
  }
}

function leaveSlot(slot) {
  const editor = findOne("[data-form=saves]", slot);
  if (editor) submit(editor);
  else closeSlot(slot);
}

async function onSubmit(event) {
  const form = event.target;
  if (!form.matches("[data-form]")) return;
  event.preventDefault();
  event.stopPropagation(); // Or htmx would send it too.
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  dropDraft(form);
  await submit(form);
  keepDraft(form); // If it is still on the sheet, it was turned down.
  form.removeAttribute("aria-busy");
  findOne("[aria-invalid]", form)?.focus();
}

document.addEventListener("submit", onSubmit, { capture: true });
document.addEventListener("input", ({ target: control }) => {
  const typed = isTextBox(control);
  // A reply empties the box among a row of chips, and makes a chip of the word, so half a word is not sent.
  const makesChip = typed && control.matches(".chips > input");
  noteEdit(control, { typed: typed && !makesChip });
  keepDraft(control.form);
  if (!makesChip) previewAfter(control.form, typed ? TYPING_PAUSE_MS : 0);
});
document.addEventListener("change", ({ target: control }) => {
  if (control.dataset.post) postFrom(control);
  else saveIfEditor(control.form);
});
