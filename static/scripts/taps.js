// Taps and keys. A button's data attributes say what it does, and `data-do` holds a whole action.
// Within a `data-with`, each ticked or typed `data-adds` gives that action one more field.
import { clearNotice, notify } from "./alerts.js";
import { discard, fillIn, keepMine, saveWhatIsBeingTyped } from "./forms.js";
import * as outbox from "./outbox.js";
import { findAll, findOne, seatId, tableAddress } from "./page.js";
import { spotOf } from "./pending.js";
import { asRead } from "./promises.js";
import { UNANSWERED, enqueue, request, sayUnreachable } from "./requests.js";
import { closeSlot, leaveSlot, notePress } from "./slots.js";
import { swap } from "./swapping.js";
import { pickedWith, tickAll, untick } from "./ticks.js";

const BURST_MS = 500;
const SAME_SPOT_PX = 44;
const CHANGES_SOMETHING = "[data-do], [data-do] *, [data-post], [data-outbox], form button:not([type=button])";
// Buttons that someone may well mean several times running.
const REPEATABLE = "[data-by], [data-repeats], [role=checkbox]";

let lastTap = { button: null, at: 0, by: 0 };
let lastClick = null;
let byFinger = false;

const wordsOf = (node) => (node?.getAttribute("aria-label") ?? node?.textContent ?? "").replace(/\s+/g, " ").trim();

/** What to call a tap if it has to be listed, such as “Ada Quill, Luck: Mark one”. */
function titleOf(button) {
  if (button.dataset.title) return button.dataset.title;
  const around = [findOne("#name"), findOne("b, h2", button.closest(".line, .prompt, .form") ?? button)];
  return [around.map(wordsOf).filter(Boolean).join(", "), wordsOf(button)].filter(Boolean).join(": ");
}

/** Asking what an action would do changes nothing, so it is not kept. */
function askFirst(values) {
  enqueue(async () => {
    const reply = await request("POST", `${tableAddress()}/do`, values);
    if (UNANSWERED.includes(reply.status)) sayUnreachable();
    else swap(reply);
  });
}

function sendAction(button, event) {
  const action = JSON.parse(spotOf(button));
  const { by, picked, usual, seen = "", sure = "", ask = "", through = "" } = button.dataset;
  const inBurst = button === lastTap.button && event.timeStamp - lastTap.at < BURST_MS;
  if (inBurst && !button.matches(REPEATABLE)) return;
  // Tapping a thing that is still on its way is impatience. A run of taps on a box, or on + or −, is a number.
  if (button.matches("[data-pending]") && !button.matches("[data-repeats]") && !(by && inBurst)) return;
  // The bar's Undo is for the last change that landed, which is not the last one made while another is on its way.
  if (button.id === "undo" && outbox.waiting().some((item) => item.seat === seatId())) {
    return notify("Your last change is still on its way. You can undo it once it has arrived.");
  }
  // A run of taps on one box keeps its first meaning, though the first reply turns "mark" into "clear".
  if (by) action.by = inBurst ? lastTap.by : Number(by);
  lastTap = { button, at: event.timeStamp, by: action.by };
  const options = button.closest("[data-with]");
  for (const box of options ? findAll("[data-adds]:is(:checked, [type=text])", options) : []) action[box.dataset.adds] = box.value;
  if (picked) action.who = pickedWith(picked, usual);
  if (picked && !action.who.length) return notify("There is nobody among them for whom that would do anything.");
  if (picked) untick();
  const promise = asRead(seen, event.timeStamp);
  const values = Object.entries({ action: JSON.stringify(action), seen: promise, sure, ask, through });
  if (ask) return askFirst(values);
  saveWhatIsBeingTyped(); // On iOS a tap on a button does not take the focus from a field.
  outbox.post({ url: `${tableAddress()}/do`, values, title: titleOf(button), spot: spotOf(button), by: action.by });
}

function postFrom(control) {
  if (control.matches("button[data-pending]")) return;
  const values = JSON.parse(control.dataset.values ?? "{}");
  if (control.name) values[control.name] = control.value;
  const about = { title: titleOf(control), spot: spotOf(control) };
  outbox.post({ url: control.dataset.post, values: Object.entries(values), ...about });
}

/** Moves one to this button's box from the fullest other box in its fieldset. `data-gather` is the most that it holds. */
function gather(button) {
  const here = button.nextElementSibling;
  const others = findAll("input", button.closest("fieldset")).filter((box) => box !== here);
  const [fullest] = others.sort((a, b) => b.value - a.value);
  const hasRoom = Number(here.value) < Number(button.dataset.gather);
  if (hasRoom && fullest?.value > 0) {
    fillIn(button.form, { [fullest.name]: fullest.value - 1, [here.name]: Number(here.value) + 1 });
  }
}

/** Changes one item in a box such as “Rope 2, Nails 1”: by its `data-step`, or else by adding or removing it. */
function amendList({ form, value: item, dataset: { list, step } }) {
  const { value, dataset } = form.elements.namedItem(list);
  // A box that is being typed in keeps its own spelling, so the server's reading of that text comes with it.
  const items = (value === dataset.sent ? dataset.read : value).split(", ").filter(Boolean);
  const at = items.findIndex((each) => each.replace(/ \d+$/, "") === item);
  const had = at < 0 ? 0 : Number(items[at].slice(item.length));
  const amount = step ? had + Number(step) : Number(at < 0);
  items.splice(at < 0 ? items.length : at, 1, ...(amount > 0 ? [`${item} ${amount}`] : []));
  fillIn(form, { [list]: items.join(", ") });
}

/** Adds `data-step` to the number in a box, as far as the button's value. */
function bump({ form, value: limit, dataset: { bump: name, step } }) {
  const next = (Number(form.elements.namedItem(name).value) || 0) + Number(step);
  fillIn(form, { [name]: (step > 0 ? Math.min : Math.max)(next, limit) });
}

function settleListed(job, key) {
  if (job === "send") return outbox.sendAgain(key);
  const { url } = outbox.listed().find((item) => item.key === key) ?? {};
  if (job === "open") htmx.ajax("GET", url, { source: "#screen" }).catch(() => {});
  for (const each of findAll("#outbox li [data-outbox=dismiss]")) if (!key || each.value === key) outbox.dismiss(each.value);
}

function press(button, event) {
  const { post, set, fill, pick, overrule, forget, close, outbox: job } = button.dataset;
  if (button.closest("[data-do]")) sendAction(button, event);
  if (post) postFrom(button);
  if (set) fillIn(button.form, { [set]: button.matches("[aria-pressed=true]") ? "" : button.value });
  if (fill) fillIn(button.form, JSON.parse(fill));
  if (button.dataset.gather) gather(button);
  if (button.dataset.list) amendList(button);
  if (button.dataset.bump) bump(button);
  if (pick) tickAll(pick);
  if (overrule) keepMine(button.form, JSON.parse(overrule));
  if (forget) discard(button.form, JSON.parse(forget));
  if (job) settleListed(job, button.value);
  if (close !== undefined || button.matches("[data-closing] [data-do]")) closeSlot(button.closest(".slot"));
}

/**
 * The second half of a double tap would submit twice, or hit whatever has taken the first button's place.
 * On iOS `detail` stays 1, so a pair is told by time and place. A key press has a `detail` of 0, and no place.
 */
function isStrayClick(button, event) {
  if (!button || !lastClick || !event.detail) return false;
  const sameSpot = Math.hypot(event.clientX - lastClick.x, event.clientY - lastClick.y) < SAME_SPOT_PX;
  const wasUncovered = byFinger && !lastClick.button.isConnected;
  const isQuick = event.timeStamp - lastClick.at < BURST_MS && (wasUncovered || button.matches(CHANGES_SOMETHING));
  if (!sameSpot || !(isQuick || event.detail > 1)) return false;
  if (button === lastClick.button) return !button.matches(`${REPEATABLE}, [data-set], [data-gather], [data-pick]`);
  if (button.matches(REPEATABLE) && spotOf(button) === lastClick.spot) return false;
  // Two neighbours may be tapped in quick succession, but not a button that was not there for the first tap.
  const wasThere = document.elementFromPoint(lastClick.x, lastClick.y)?.closest("button, a") === lastClick.button;
  return !wasThere;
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
  const { clientX: x, clientY: y, timeStamp: at } = event;
  lastClick = button && event.detail ? { button, spot: spotOf(button), x, y, at } : null;
  closeMenusAwayFrom(event.target);
  if (!button) return;
  const menu = button.closest("[data-menu][open]");
  if (menu && !button.matches("[role=switch]")) closeMenu(menu);
  if (!button.matches("#notice a")) clearNotice();
  notePress(button);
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
document.addEventListener("change", ({ target: control }) => control.dataset.post && postFrom(control));
document.addEventListener("pointerdown", (event) => (byFinger = event.pointerType === "touch"));
// iOS sends no click for a tap on the bare page.
document.addEventListener("pointerup", (event) => closeMenusAwayFrom(event.target));
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing) onEscape(event);
  if (event.key === "Enter" && !event.isComposing && event.target.matches("[data-adds][type=text]")) {
    event.preventDefault();
    findOne("[data-do]", event.target.closest("[data-with]")).click();
  }
});
