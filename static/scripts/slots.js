// A slot is a place for one form: a gap in the sheet, or the body of the dialog.
import { draftKey, forgetFamily } from "./drafts.js";
import { finishEditor, restoreDraft, saveWhatIsBeingTyped } from "./forms.js";
import { addDialogToHistory } from "./history.js";
import { findOne } from "./page.js";

const openers = new WeakMap();
const fromTicked = new WeakSet();
/** The button that was last pressed outside any slot. iOS does not give a tapped button the focus. */
let lastPressed = null;

export const isFromTicked = (form) => fromTicked.has(form.closest(".slot"));

export function notePress(button) {
  if (!button.closest(".slot")) lastPressed = button;
}

export function openSlot(slot, contents) {
  const focused = document.activeElement;
  const wasInside = slot.contains(focused);
  if (!wasInside) openers.set(slot, focused);
  if (lastPressed?.closest("[hx-include]")) fromTicked.add(slot);
  else fromTicked.delete(slot);
  saveWhatIsBeingTyped(slot);
  slot.replaceChildren(...contents);
  if (findOne("form", slot)) restoreDraft(findOne("form", slot));
  if (slot.id === "panel-body" && !findOne("#panel").open) {
    findOne("#panel").prepend(findOne("#alerts")); // All that is outside a modal dialog is covered and inert.
    findOne("#panel").showModal();
    addDialogToHistory();
  }
  const sameControl = wasInside && focused.id ? document.getElementById(focused.id) : null;
  const firstField = findOne("form:not([data-form=saves]) [name=name], [name=word], [data-first]", slot);
  const heading = findOne("[tabindex='-1']", slot);
  (sameControl ?? firstField ?? heading)?.focus();
  if (slot.id === "panel-body") findOne("#panel").scrollTop = 0;
  else slot.scrollIntoView({ block: "nearest" });
}

/** A form that is closed on purpose forgets what was typed. */
export function closeSlot(slot, { keepDraft = false } = {}) {
  const form = findOne("form", slot);
  slot.replaceChildren();
  if (form && !keepDraft) forgetFamily(draftKey(form));
  if (slot.id === "panel-body") closePanel();
  openers.get(slot)?.focus({ preventScroll: true });
  if (document.activeElement === document.body) findOne("#screen").focus({ preventScroll: true });
}

export function leaveSlot(slot) {
  const editor = findOne("[data-form=saves]", slot);
  if (editor) finishEditor(editor);
  else closeSlot(slot);
}

export function closePanel() {
  saveWhatIsBeingTyped(findOne("#panel"));
  findOne("#panel").close();
  findOne("#panel-body").replaceChildren();
  findOne("#panel-announcer").replaceChildren();
  if (findOne("#panel #alerts")) findOne("#panel").after(findOne("#alerts"));
}

// A phone's Back gesture closes the dialog without asking the page.
findOne("#panel").addEventListener("close", () => {
  if (!findOne("#panel").open) closePanel();
});
