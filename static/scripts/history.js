// Back closes an open dialog, and stays on the screen. For that, a dialog has an entry of its own in the history.
// Once the dialog has closed, its entry is used again by the next dialog or screen, or is skipped.
import { findOne } from "./page.js";
import { closePanel } from "./slots.js";

let dialogAddress = history.state?.dialog ? location.href : null;

export function addDialogToHistory() {
  if (dialogAddress === null) history.pushState({ dialog: true, htmx: true }, "");
  dialogAddress = location.href;
}

function onPopState(event) {
  const leftDialog = dialogAddress === location.href && !event.state?.dialog;
  dialogAddress = event.state?.dialog ? location.href : null;
  if (!leftDialog) return;
  event.stopImmediatePropagation();
  if (findOne("#panel").open) closePanel();
  else history.back();
}

window.addEventListener("popstate", onPopState, { capture: true });
document.addEventListener("htmx:beforeHistoryUpdate", ({ detail }) => {
  if (dialogAddress !== null) detail.history.type = "replace";
  dialogAddress = null;
});
