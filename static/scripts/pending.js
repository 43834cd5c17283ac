// Showing the outbox: a mark on each thing that was tapped, and a list of what could not be saved.
import { formWith } from "./drafts.js";
import { listed, waiting } from "./outbox.js";
import { element, findAll, findOne, seatId, tableAddress } from "./page.js";

let listedKeys = "";

/** What a button does, which is the same wherever and whenever it is drawn. */
export function spotOf(button) {
  const holder = button.closest("[data-do]");
  return holder ? holder.dataset.do : `${button.dataset.post} ${button.dataset.values}`;
}

/** In a row of boxes, the boxes that the waiting taps will mark or clear. */
function pendingIn(holder, taps) {
  if (holder.matches("button, select")) return [holder];
  const by = taps.reduce((sum, tap) => sum + tap.by, 0);
  const buttons = findAll(`[data-by="${Math.sign(by)}"]`, holder);
  return by > 0 ? buttons.slice(0, by) : buttons.slice(by);
}

function markPending() {
  const due = waiting().filter((item) => item.seat === seatId());
  const marked = new Set();
  for (const holder of due.length ? findAll("[data-do], [data-post]") : []) {
    const taps = due.filter((item) => item.spot === spotOf(holder));
    for (const button of taps.length ? pendingIn(holder, taps) : []) marked.add(button);
  }
  for (const item of due.filter((each) => each.form?.closes)) {
    const form = formWith(item.form.draft);
    if (form && form.id === item.form.id) marked.add(form);
  }
  // A choice that was not saved gives way to the one that was.
  for (const menu of findAll("select[data-saved]")) {
    const tap = [...listed(), ...due].findLast((item) => item.spot === spotOf(menu));
    if (tap) menu.value = tap.problem ? menu.dataset.saved : new Map(tap.values).get(menu.name);
  }
  for (const each of new Set([...findAll("[data-pending]"), ...marked])) {
    each.toggleAttribute("data-pending", marked.has(each));
    if (marked.has(each)) each.setAttribute("aria-busy", "true");
    else each.removeAttribute("aria-busy");
  }
}

function row(item) {
  const button = (job, label, look) => element("button", { "data-outbox": job, value: item.key, class: look }, label);
  const time = new Date(item.at).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  const title = element("b", {}, "Not saved: ", element("bdi", {}, item.title));
  const mayOpen = item.form && item.table && item.table === tableAddress() && !item.mayResend;
  return element(
    "li",
    {},
    element("p", {}, title, element("small", {}, ` ${time}`), element("br", {}), item.problem),
    item.mayResend ? button("send", "Send now", "") : mayOpen ? button("open", "Open", "") : "",
    button("dismiss", "Dismiss", "plain"),
  );
}

export function showOutbox() {
  markPending();
  // What was tapped at a table is told only to the seat that tapped it, or once that seat has gone.
  const problems = listed().filter((item) => !seatId() || !item.seat || item.seat === seatId() || item.table !== tableAddress());
  const keys = problems.map((item) => item.key + item.problem).join() + tableAddress();
  if (keys === listedKeys) return;
  listedKeys = keys;
  findOne("#outbox").hidden = !problems.length;
  findOne("#outbox > button").hidden = problems.length < 2;
  findOne("#outbox > button").textContent = `Dismiss all ${problems.length}`;
  findOne("#outbox ul").replaceChildren(...problems.map(row));
}
