// Forms. `data-form="previews"` shows its result as it is filled in, and "saves" is an editor, which stores each field
// as it is left, and a long text at each pause. Every open form is drawn again when the table changes.
//
// A form's item in the outbox has `form`: the key of its `draft`, its `id`, whether it `saves`, and whether it `closes`.
import { notify } from "./alerts.js";
import * as drafts from "./drafts.js";
import { post, update, waiting } from "./outbox.js";
import { findAll, findOne, isTextBox, shownRevision, tableAddress } from "./page.js";
import { asRead } from "./promises.js";
import { UNANSWERED, enqueue, request } from "./requests.js";
import { closeSlot, isFromTicked } from "./slots.js";
import { swap } from "./swapping.js";
import { untick } from "./ticks.js";

const PREVIEW_PAUSE_MS = 200;
const SAVING_PAUSE_MS = 1000;

const timers = new WeakMap();
const beingRedrawn = new WeakSet();

/** Whether the form has been changed since the server last drew it. */
const isOutdated = (form) => form.matches("[data-outdated]");
const titleOf = (form) => form.dataset.title ?? findOne("button:not([hidden])", form).textContent;
const formIn = (reply) => reply.fragments.find((each) => each.matches("form"));
const fileIn = (form) => findOne("[type=file]", form);

function after(ms, form, job) {
  clearTimeout(timers.get(form));
  timers.set(form, setTimeout(job, ms, form));
}

/** A browser cannot send a file that has changed since it was chosen, and reports that as being offline. */
async function fileIsReadable(form) {
  try {
    await fileIn(form)?.files[0]?.slice(0, 1).arrayBuffer();
    return true;
  } catch {
    fileIn(form).value = "";
    notify("That file has changed or moved since you chose it. Choose it again.");
    preview(form);
    return false;
  }
}

/** Notes in the reply which of its form's fields are not to be overwritten. */
function absorb(key, reply, sent) {
  const drawn = formIn(reply);
  if (drawn) reply.held = drafts.absorb(key, drawn, sent);
  return drawn;
}

async function redraw(form, { asked }) {
  beingRedrawn.delete(form);
  if (!form.isConnected || form.matches("[data-pending]") || !(await fileIsReadable(form))) return;
  const key = drafts.draftKey(form);
  const values = drafts.isEditor(form) ? drafts.editorValues(key) : drafts.formValues(form);
  const reply = await request("POST", form.getAttribute("action"), [...values, ["preview", "1"]]);
  if (!form.isConnected || form.matches("[data-pending]")) return;
  if (UNANSWERED.includes(reply.status)) {
    if (fileIn(form)) notify("The file could not be sent. Choose it again in a moment.");
    return;
  }
  const drawn = absorb(key, reply, values);
  // What the form is about has gone, and the reply says so. The draft stays, in case an undo brings it back.
  const isGone = !drawn && [403, 409, 422].includes(reply.status) && form.closest(".slot");
  if (isGone) closeSlot(form.closest(".slot"), { keepDraft: true });
  const caughtUp = drawn && (String(values) === String(drafts.formValues(form)) || !reply.held.size);
  const staysOutdated = isOutdated(form) && !caughtUp;
  swap(reply, { asked });
  form.toggleAttribute("data-outdated", staysOutdated);
}

function preview(form, asked = true) {
  clearTimeout(timers.get(form));
  if (beingRedrawn.has(form)) return;
  beingRedrawn.add(form);
  enqueue(() => redraw(form, { asked: asked || isOutdated(form) }));
}

/** Draws again whatever is open and was drawn before the latest change, or missed its preview while offline. */
export function refreshForms() {
  for (const form of findAll("form[data-form][data-revision]")) {
    const isBehind = Number(form.dataset.revision) !== shownRevision() && !fileIn(form);
    if (isBehind && !waiting().some((item) => item.form?.draft === drafts.draftKey(form))) preview(form, false);
  }
  const question = findOne("[data-again]");
  if (question && Number(question.dataset.revision) < shownRevision()) enqueue(() => askAgain(question));
}

export function previewWhatWasMissed() {
  for (const form of findAll("form[data-outdated]:not([data-pending])")) if (!fileIn(form)) preview(form);
}

async function askAgain(question) {
  if (!question.isConnected || Number(question.dataset.revision) >= shownRevision()) return;
  const reply = await request("POST", `${tableAddress()}/do`, Object.entries(JSON.parse(question.dataset.again)));
  if (!question.isConnected || UNANSWERED.includes(reply.status)) return;
  if (reply.status >= 400) closeSlot(question.closest(".slot"));
  else reply.fragments = [findOne("#panel-question", reply.fragments[0])];
  swap(reply);
}

/** Fills a form that has just opened with what was typed in it before. */
export function restoreDraft(form) {
  if (drafts.restore(form) && form.dataset.draft) preview(form);
}

function itemFor(form, details) {
  const about = { draft: drafts.draftKey(form), id: form.id, ...details };
  return { url: form.getAttribute("action"), title: titleOf(form), form: about };
}

/** The values are read when the save's turn comes, so that it builds on the reply to the save before. */
function save(form, { closes = false } = {}) {
  clearTimeout(timers.get(form));
  const item = itemFor(form, { saves: true, closes });
  const last = waiting().at(-1);
  if (last && !last.tried && last.form?.draft === item.form.draft) update({ ...last, form: item.form });
  else post(item);
}

const hasTyped = (form) => Object.keys(drafts.typedIn(drafts.draftKey(form))).length > 0;

/** For when a field may never be left: its screen, its form or the whole page is about to go. */
export function saveWhatIsBeingTyped(within = document) {
  for (const form of findAll("form[data-form=saves]", within)) {
    const key = drafts.draftKey(form);
    if (Object.values(drafts.typedIn(key)).every((field) => field.left)) continue;
    drafts.leaveAll(key);
    save(form);
  }
}

/** Called by the outbox. Returns whether there is anything to send. */
export function beforeSending(item) {
  if (item.values) return true;
  const values = drafts.editorValues(item.form.draft);
  const form = drafts.formWith(item.form.draft);
  if (values.some(([name, value]) => name === "was" && value === "{}")) {
    if (form && item.form.closes) closeSlot(form.closest(".slot"), { keepDraft: true });
    return false;
  }
  Object.assign(item, { values: [...values, ["save", item.key]], once: item.key });
  return true;
}

/** Called by the outbox. Returns whether the form is open, and so shows what came of it. */
export function formReplied({ form: sent, values }, reply) {
  const form = drafts.formWith(sent.draft);
  const isApplied = reply.status < 300 && !reply.header("Scarbook-Question");
  if (!sent.saves && isApplied) {
    if (!form || form.id === sent.id) drafts.forgetFamily(sent.draft);
    if (sent.fromTicked) untick();
    return true;
  }
  const wasDiscarded = sent.saves && !form && !Object.keys(drafts.typedIn(sent.draft)).length;
  if (wasDiscarded) return true;
  drafts.markSent(sent.draft, false);
  if (!absorb(sent.draft, reply, values) || form?.id !== formIn(reply).id) return false;
  const isDone = sent.closes && isApplied;
  if (isDone) saveWhatIsBeingTyped(form.parentElement);
  if (isDone) closeSlot(form.closest(".slot"), { keepDraft: true });
  reply.showsFault = sent.closes && !isDone;
  return true;
}

export function finishEditor(form) {
  const closes = !form.matches("[data-stays]");
  drafts.leaveAll(drafts.draftKey(form));
  // Offline, the outbox and the draft see it through, and the editor need not stay in the way.
  const isOffline = !findOne("#offline").hidden;
  if (hasTyped(form)) save(form, { closes });
  if (closes && (isOffline || !hasTyped(form))) closeSlot(form.closest(".slot"), { keepDraft: true });
}

async function apply(form, when) {
  clearTimeout(timers.get(form));
  if (fileIn(form) && !(await fileIsReadable(form))) return;
  const key = drafts.draftKey(form);
  drafts.leaveAll(key);
  // A preview that has not caught up with the last tap promises nothing.
  const promised = (digest) => (isOutdated(form) ? "" : asRead(digest, when));
  const values = drafts.formValues(form).map(([name, value]) => [name, name === "seen" ? promised(value) : value]);
  const once = values.find(([name]) => name === "once")?.[1];
  const fleeting = Boolean(findOne("[type=password], [type=file]", form));
  drafts.markSent(key, true);
  post({ ...itemFor(form, { closes: true, fromTicked: isFromTicked(form) }), values, once, fleeting });
}

function changed(control, { left }) {
  const { form } = control;
  drafts.noteTyped(control, { left });
  if (form?.dataset.form !== "previews") return;
  // Until the server draws the form again, its chips follow their box and its old preview fades.
  form.toggleAttribute("data-outdated", true);
  for (const chip of findAll("[data-set][aria-pressed]", form)) {
    if (chip.dataset.set === control.name) chip.setAttribute("aria-pressed", chip.value === control.value);
  }
  if (!isTextBox(control) || left) preview(form);
  else if (!drafts.makesChip(control)) after(PREVIEW_PAUSE_MS, form, preview);
}

export function fillIn(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const control = form.elements.namedItem(name);
    control.value = value;
    changed(control, { left: true });
  }
  if (drafts.isEditor(form)) save(form);
}

export function keepMine(form, theirs) {
  drafts.overrule(drafts.draftKey(form), theirs);
  drafts.leaveAll(drafts.draftKey(form));
  save(form);
}

export function discard(form, names) {
  drafts.forget(drafts.draftKey(form), names);
  preview(form);
}

function onSubmit(event) {
  const form = event.target;
  if (!form.matches("[data-form]")) return;
  event.preventDefault();
  event.stopPropagation(); // Or htmx would send it too.
  if (form.matches("[data-pending]")) return;
  if (drafts.isEditor(form)) finishEditor(form);
  else apply(form, event.timeStamp);
}

document.addEventListener("submit", onSubmit, { capture: true });
document.addEventListener("input", ({ target: control }) => {
  changed(control, { left: !isTextBox(control) });
  const isLongText = control.matches("form[data-form=saves] textarea");
  if (isLongText) after(SAVING_PAUSE_MS, control.form, (form) => saveWhatIsBeingTyped(form.parentElement ?? form));
});
document.addEventListener("change", ({ target: control }) => {
  const { form, name } = control;
  if (!form?.matches("[data-form]") || !form.isConnected) return;
  if (!(name in drafts.typedIn(drafts.draftKey(form)))) return; // It was saved at a pause, and has only been left.
  drafts.noteTyped(control, { left: true });
  if (drafts.isEditor(form)) save(form);
  else if (drafts.makesChip(control)) changed(control, { left: true });
});
