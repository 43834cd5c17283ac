// Taps and keys. A button's data attributes say what it does, and `data-do` holds a whole action.
"use strict";

const BURST_MS = 500;
const SAME_SPOT_PX = 44;
// Actions that someone may well mean several times running.
const REPEATABLE = ["reorder", "copy", "burn"];

let lastTap = { button: null, at: 0, by: 0 };
let lastClick = { button: null, x: 0, y: 0 };

const isInBurst = (button, event) => button === lastTap.button && event.timeStamp - lastTap.at < BURST_MS;

/** The ticked characters that have this trait, or all who have it if nobody is ticked. */
function pickedWith(trait) {
  const among = findOne(".pick:checked") ? ".pick:checked" : ".pick";
  return findAll(`${among}[data-has~=${trait}]`).map((box) => box.value);
}

function sendAction(button, event) {
  const action = JSON.parse(button.closest("[data-do]").dataset.do);
  const { by, picked, seen = "", sure = "", ask = "" } = button.dataset;
  const inBurst = isInBurst(button, event);
  const repeatable = by || REPEATABLE.includes(action.do) || button.matches("[role=checkbox]");
  if (inBurst && !repeatable) return;
  // A run of taps on one box keeps its first meaning, though the first reply turns "mark" into "clear".
  if (by) action.by = inBurst ? lastTap.by : Number(by);
  lastTap = { button, at: event.timeStamp, by: action.by };
  if (picked) action.who = pickedWith(picked);
  if (picked && !action.who.length) {
    notify("There is nobody among them for whom that would do anything.");
    return;
  }
  const values = { action: JSON.stringify(action), once: newKey(), seen, sure, ask };
  postChange(`${tableAddress()}/do`, () => values);
}

function postFrom(control) {
  const values = JSON.parse(control.dataset.values ?? "{}");
  if (control.name) values[control.name] = control.value;
  postChange(control.dataset.post, () => values);
}

function press(button, event) {
  const { post, set, fill, gather, pick, close } = button.dataset;
  if (button.closest("[data-do]")) sendAction(button, event);
  if (post) postFrom(button);
  if (set) fillIn(button.form, { [set]: button.matches("[aria-pressed=true]") ? "" : button.value });
  if (fill) fillIn(button.form, JSON.parse(fill));
  if (gather) gatherPoint(button);
  if (pick) {
    for (const box of findAll(".pick")) box.checked = box.matches(`[data-has~=${pick}]`);
  }
  if (close !== undefined) closeSlot(button.closest(".slot"));
}

/** The second half of a double click would submit twice, or hit whatever has taken the first button's place. */
function isStrayClick(button, event) {
  const { button: lastClicked, x, y } = lastClick;
  // The browser counts two touches on one spot as a pair even with other clicks between them.
  const sameSpot = Math.hypot(event.clientX - x, event.clientY - y) < SAME_SPOT_PX;
  if (event.detail < 2 || !lastClicked || !sameSpot) return false;
  if (button === lastClicked) return button.matches("form button:not([type=button]), [data-post], [hx-get]");
  return !lastClicked.isConnected || lastClicked.matches("[data-menu]:not([open]) *");
}

function closeMenu(menu) {
  menu.open = false;
  findOne("summary", menu).focus();
}

function closeMenusAwayFrom(element) {
  for (const menu of findAll("[data-menu][open]")) {
    if (!menu.contains(element)) menu.open = false;
  }
}

function onClick(event) {
  const button = event.target.closest("button, a");
  if (isStrayClick(button, event)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  lastClick = { button, x: event.clientX, y: event.clientY };
  closeMenusAwayFrom(event.target);
  if (!button) return;
  const menu = button.closest("[data-menu][open]");
  if (menu) closeMenu(menu);
  findOne("#notice").replaceChildren();
  press(button, event);
}

function onEscape(event) {
  const menu = findOne("[data-menu][open]");
  const slot = findOne("#panel").open ? findOne("#panel-body") : event.target.closest(".slot");
  if (menu) {
    closeMenu(menu);
  } else if (slot) {
    event.preventDefault();
    leaveSlot(slot);
  }
}

document.addEventListener("click", onClick, { capture: true });
// iOS sends no click for a tap on the bare page.
document.addEventListener("pointerup", (event) => closeMenusAwayFrom(event.target));
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing) onEscape(event);
});
