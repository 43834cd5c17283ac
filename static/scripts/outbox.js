// The outbox. Every change is kept on the device until the server has answered, and is sent in order, under one key.
//
// An item has a `key`, a `url`, its `values`, a `title` for people, and the `spot` that was tapped. One that cannot be
// sent unasked gets a `problem`, and is listed until it is dismissed. A form's items are described in forms.js.
import { showConnection } from "./alerts.js";
import { beforeSending, formReplied } from "./forms.js";
import { catchUp, reconnectSoon } from "./listening.js";
import { findOne, newKey, pause, seatId, tableAddress } from "./page.js";
import { showOutbox } from "./pending.js";
import { RETRY_PAUSE_MS, UNANSWERED, enqueue, request } from "./requests.js";
import { shelf } from "./shelf.js";
import { swap } from "./swapping.js";

const TOO_OLD_MS = 10 * 60 * 1000;
/** After this long, nobody is waiting for a dialog to open. */
const ATTENTION_MS = 10000;
const WORTH_SAYING_MS = 1500;
const TOO_OLD = "This waited more than ten minutes, so it was not sent.";
const NEEDS_A_YES = "This needs another look before it is applied.";
const OTHER_SEAT = "This was made from another seat at this table. Go back to that seat to send it.";

const items = shelf("outbox");
/** The items that this tab sends. Others belong to another tab, which is waiting for their replies. */
const ours = new Set();
/** Why the first item is still here: undefined if it is not stuck, and "" if no answer came. */
let obstacle;
let sending = false;

const everything = () => items.keys().map(items.get).filter(Boolean).sort((a, b) => a.order - b.order);
export const waiting = () => everything().filter((item) => !item.problem);
export const listed = () => everything().filter((item) => item.problem);
const next = () => waiting().find((item) => ours.has(item.key));

/** News would show a tap that has landed while it still shows as pending, so news waits for its reply. */
export const awaitsReply = () => obstacle === "";

function show() {
  const due = waiting();
  const slow = obstacle !== undefined || due.some((item) => Date.now() - item.at >= WORTH_SAYING_MS);
  const count = due.length === 1 ? "1 change waits" : `${due.length} changes wait`;
  showConnection({ waiting: due.length && slow ? `${count}. ${obstacle ?? ""}`.trim() : "" });
  showOutbox();
}

export function update(item) {
  items.put(item.key, item);
  show();
}

export function post(item) {
  const order = Math.max(Date.now(), ...everything().map((each) => each.order + 1));
  const whole = { key: newKey(), ...item, order, at: Date.now(), table: tableAddress(), seat: seatId() };
  ours.add(whole.key);
  update(whole);
  setTimeout(show, WORTH_SAYING_MS);
  sendAll();
}

export function dismiss(key) {
  items.remove(key);
  show();
}

export function sendAgain(key) {
  const item = items.get(key);
  if (item) post({ ...item, problem: undefined });
}

const reasonIn = (reply) =>
  reply.fragments.map((each) => findOne("#notice p, .error, .theirs b", each)?.textContent).find(Boolean);

/** Whether the same request may well succeed in a moment. */
const isPassing = ({ status, header }) =>
  UNANSWERED.includes(status) || [408, 503, 507].includes(status) || (status === 429 && header("Retry-After") <= 10);

function setAside(item, problem, mayResend) {
  update({ ...item, problem, mayResend });
}

function answered(item, reply) {
  items.remove(item.key);
  // An editor's save carries all that is still unsaved in it, so its answer takes the place of any earlier one's.
  for (const each of listed()) if (item.form?.saves && each.form?.draft === item.form.draft) items.remove(each.key);
  const question = reply.header("Scarbook-Question");
  // A form that is still open shows its own refusal or question. A tap's question opens only straight after the tap.
  const justNow = Date.now() - item.at < ATTENTION_MS && !next() && !findOne("#panel").open && !reply.elsewhere;
  const shownInPlace = item.form ? formReplied(item, reply) : question && justNow;
  if (!shownInPlace && (question || reply.status >= 400)) {
    const mayResend = item.form ? [400, 500].includes(reply.status) : question || [400, 429, 500].includes(reply.status);
    setAside(item, question ? NEEDS_A_YES : (reasonIn(reply) ?? "The server turned this down."), Boolean(mayResend));
    reply.fragments = reply.fragments.filter((each) => each.matches("[data-live], #latest"));
  }
  swap(reply);
}

/** Resolves to a reply if the item is to be tried again. */
async function send(item) {
  if (item.seat && item.table === tableAddress() && item.seat !== seatId()) return setAside(item, OTHER_SEAT, true);
  const isOld = Date.now() - item.at > TOO_OLD_MS;
  if (isOld && !(item.tried && item.table)) return setAside(item, TOO_OLD, true);
  if (!isOld && item.form && !beforeSending(item)) return items.remove(item.key);
  items.put(item.key, Object.assign(item, { tried: true }));
  const reply = isOld
    ? await request("POST", `${item.table}/landed`, [["key", item.once ?? item.key]])
    : await request("POST", item.url, [...item.values, ...(item.once ? [] : [["once", item.key]])]);
  if (isPassing(reply)) return reply;
  obstacle = undefined;
  if (isOld && reply.status !== 200) setAside(item, TOO_OLD, true);
  else answered(item, reply);
}

async function sendAll() {
  if (sending) return;
  sending = true;
  while (next()) {
    let ended = false;
    const stuck = await enqueue(async () => {
      const reply = next() && (await send(next()));
      ended = true;
      return reply;
    });
    obstacle = stuck ? (reasonIn(stuck) ?? "") : undefined;
    show();
    if (stuck && UNANSWERED.includes(stuck.status)) reconnectSoon();
    if (stuck || !ended) await pause(RETRY_PAUSE_MS);
  }
  sending = false;
  obstacle = undefined;
  show();
  catchUp();
}

/** Takes up whatever a reload, or a tab that was closed or frozen, has left behind. */
export function resume() {
  for (const item of waiting()) ours.add(item.key);
  show();
  sendAll();
}

window.addEventListener("storage", show);
window.addEventListener("beforeunload", (event) => {
  if (!items.isSafe() && waiting().length) event.preventDefault();
});
