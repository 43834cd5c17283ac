// The parts of the page that every script uses: the screen, the alerts, and the slots in which forms open.
// The scripts in this folder share one scope, and none of them knows a rule of any game.
"use strict";

const ANNOUNCING_PAUSE_MS = 100;

const findOne = (selector, root = document) => root.querySelector(selector);
const findAll = (selector, root = document) => [...root.querySelectorAll(selector)];

/** The address of the table on screen, if there is one. */
const tableAddress = () => findOne("#screen").dataset.table;
const shownRevision = () => Number(findOne("#screen").dataset.revision);
const isTextBox = (element) => ["text", "textarea", "password"].includes(element.type);

function showOffline(offline) {
  findOne("#offline").hidden = !offline;
}

function notify(text) {
  findOne("#notice").innerHTML = '<p></p><button class="icon" data-dismiss aria-label="Dismiss">×</button>';
  findOne("#notice p").textContent = text;
}

/** Screen readers ignore whatever a dialog covers, so this waits for the reply to have opened or closed it. */
function announce(text) {
  setTimeout(() => {
    const covered = findOne("#panel").open;
    findOne("#announcer").textContent = covered ? "" : text;
    findOne("#panel-announcer").textContent = covered ? text : "";
  }, ANNOUNCING_PAUSE_MS);
}

// A slot is a place for one form: a gap in the sheet, or the body of the dialog.

const slotOpeners = new WeakMap();
/** The ids of the forms that were closed on purpose, and so are not to come back. */
const discardedForms = new Set();

/** Half-filled forms on the sheet, by address. One that something else displaces comes back when it is next opened. */
const drafts = new Map();

function keepDraft(form) {
  if (form?.matches("main .slot form:not([data-form=saves])")) drafts.set(form.getAttribute("action"), form);
}

const dropDraft = (form) => drafts.delete(form?.getAttribute("action"));

function fillSlot(slot, contents) {
  const form = findOne("form", slot);
  if (form) discardedForms.add(form.id);
  slot.replaceChildren(...contents);
}

function openSlot(slot, contents) {
  const focused = document.activeElement;
  const wasInside = slot.contains(focused);
  if (!wasInside) slotOpeners.set(slot, focused);
  fillSlot(slot, contents);
  const fresh = findOne("form", slot);
  const draft = drafts.get(fresh?.getAttribute("action"));
  if (draft) {
    discardedForms.delete(draft.id);
    fresh.replaceWith(draft);
  }
  if (slot.id === "panel-body" && !findOne("#panel").open) {
    findOne("#panel").append(findOne("#alerts")); // All that is outside a modal dialog is covered and inert.
    findOne("#panel").showModal();
  }
  const sameControl = wasInside && focused.id ? document.getElementById(focused.id) : null;
  const firstField = findOne("form:not([data-form=saves]) [name=name], [name=word]", slot);
  const heading = findOne("[tabindex='-1']", slot);
  (sameControl ?? firstField ?? heading)?.focus();
  slot.scrollIntoView({ block: "nearest" });
}

function closeSlot(slot) {
  dropDraft(findOne("form", slot));
  fillSlot(slot, []);
  if (slot.id === "panel-body") closePanel();
  slotOpeners.get(slot)?.focus({ preventScroll: true });
  if (document.activeElement === document.body) findOne("#screen").focus({ preventScroll: true });
}

function closePanel() {
  findOne("#panel").close();
  findOne("#panel-body").replaceChildren();
  findOne("#panel-announcer").replaceChildren();
  if (findOne("#panel #alerts")) findOne("#panel").after(findOne("#alerts"));
}

// A phone's Back gesture closes the dialog without asking the page.
findOne("#panel").addEventListener("close", () => {
  if (!findOne("#panel").open) closePanel();
});
