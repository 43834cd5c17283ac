// Listening: one event stream for each tab, closed while the tab is hidden. It brings the sections that change.
// A hidden tab asks now and then whether this person is needed, which holds no connection.
import { showConnection } from "./alerts.js";
import { followNeeds } from "./chime.js";
import { previewWhatWasMissed, saveWhatIsBeingTyped } from "./forms.js";
import { awaitsReply, resume } from "./outbox.js";
import { findOne, newKey, shownRevision, shownToken, tableAddress } from "./page.js";
import { RETRY_PAUSE_MS, UNANSWERED, enqueue, fragmentsIn, request, shown } from "./requests.js";
import { swap } from "./swapping.js";

const CONNECTING_MS = 8000;
// The server sends a heartbeat every ten seconds.
const SILENCE_MS = 25000;
const POLL_MS = 2000;
const HIDDEN_POLL_MS = 3000;
// A table where nothing has happened for this long is asked less often.
const IDLE_MS = 30 * 60 * 1000;
const IDLE_POLL_MS = 30000;
// A browser has six connections to a host, for all of its windows. Any beyond the latest four poll instead.
const MAX_STREAMS = 4;

let stream = null;
/** The last screen's stream, which stays until the new one is open, so that the GM never sees this player as away. */
let leaving = null;
let streamTimer = null;
let isBehind = false;

const windows = new BroadcastChannel("listening");
const thisWindow = newKey();
const laterWindows = new Set();

const mustPoll = () => laterWindows.size >= MAX_STREAMS;

const showOffline = (offline) => showConnection({ offline });

async function askIfBehind() {
  if (!tableAddress() || awaitsReply()) return;
  const reply = isBehind && (await request("GET", `${tableAddress()}/news`));
  if (reply.status === 401) return location.reload(); // The seat is gone, and the page that loads says so.
  if (UNANSWERED.includes(reply.status)) return reconnectSoon();
  if (reply.status === 200) isBehind = false;
  if (reply) swap(reply);
  if (stream?.readyState === EventSource.OPEN || mustPoll()) showOffline(false);
}

export const catchUp = () => enqueue(askIfBehind);

function ask() {
  return enqueue(() => {
    isBehind = true;
    return askIfBehind();
  });
}

/** An update holds what differs between two states of a screen. One in any other state has to ask for its own. */
function take({ from, to, html, undo }, screen) {
  const isShown = ([revision, token]) => revision === shownRevision() && token === shownToken();
  return enqueue(() => {
    const isOvertaken = !screen.isConnected || isShown(to) || (to[0] < shownRevision() && from[0] <= to[0]);
    const mayUse = isShown(from) && html !== null && !awaitsReply() && !(undo && findOne("#undo:enabled"));
    const headers = { "Scarbook-Revision": to[0], "Scarbook-Shown": to[1] };
    if (!isOvertaken && mayUse) swap({ verb: "get", screen, fragments: fragmentsIn(html), header: (name) => headers[name] });
    else if (!isOvertaken) isBehind = true;
    return askIfBehind();
  });
}

function setStreamTimer(action, ms) {
  clearTimeout(streamTimer);
  streamTimer = setTimeout(action, ms);
}

function disconnect() {
  clearTimeout(streamTimer);
  stream?.close();
  leaving?.close();
  stream = leaving = null;
  findOne("#wire").toggleAttribute("data-listening", false);
}

export function reconnectSoon() {
  disconnect();
  showOffline(true);
  setStreamTimer(connect, RETRY_PAUSE_MS);
}

function openStream() {
  const { pathname, search } = new URL(shown.address);
  const where = new URLSearchParams({ at: pathname + search, revision: shownRevision(), shown: shownToken() });
  const [source, screen] = [new EventSource(`${tableAddress()}/events?${where}`), findOne("#screen")];
  function on(name, react) {
    source.addEventListener(name, (event) => {
      if (source !== stream) return;
      setStreamTimer(reconnectSoon, SILENCE_MS);
      react(event);
    });
  }
  on("open", () => {
    leaving?.close();
    findOne("#wire").toggleAttribute("data-listening", true);
  });
  on("message", (event) => take(JSON.parse(event.data), screen));
  source.addEventListener("message", () => enqueue(previewWhatWasMissed), { once: true });
  on("unseated", ask);
  on("heartbeat", catchUp);
  on("error", () => {
    const refused = source.readyState === EventSource.CLOSED;
    reconnectSoon();
    if (refused) ask(); // A stream does not say why, and the reply to this will.
  });
  setStreamTimer(reconnectSoon, CONNECTING_MS);
  return source;
}

/** Each wait starts from a reply, since a browser slows a chain of timers in a hidden tab to one a minute. */
function watchWhileHidden(latest = { revision: shownRevision(), at: Date.now() }) {
  async function look() {
    const timer = streamTimer;
    const headers = { "HX-Current-URL": shown.address };
    const reply = await fetch(`${tableAddress()}/needs`, { headers }).catch(() => null);
    const found = reply?.ok && (await reply.json().catch(() => null));
    if (timer !== streamTimer || !document.hidden || [401, 404].includes(reply?.status)) return;
    if (found) {
      // The top is then no longer what the server last sent, so nothing may be left out of the next update.
      if (found.title !== document.title) findOne("#screen").dataset.shown = "";
      findOne("#top").dataset.title = document.title = found.title;
      findOne("#top").dataset.needs = JSON.stringify(found.needs);
      followNeeds(found.needs, { quietly: false });
    }
    watchWhileHidden(found && found.revision !== latest.revision ? { ...found, at: Date.now() } : latest);
  }
  setStreamTimer(look, Date.now() - latest.at < IDLE_MS ? HIDDEN_POLL_MS : IDLE_POLL_MS);
}

async function connect() {
  disconnect();
  if (!tableAddress()) showOffline(false);
  if (!tableAddress()) return;
  if (document.hidden) {
    watchWhileHidden();
  } else if (mustPoll()) {
    await ask();
    if (!stream) setStreamTimer(connect, POLL_MS);
  } else {
    stream = openStream();
  }
}

/** For another screen at the same table. With no stream open just now, the next one will be for this screen. */
export function listenHere() {
  if (!stream) return ask();
  if (stream.readyState !== EventSource.OPEN) stream.close();
  else leaving = stream;
  stream = openStream();
}

/** Starts afresh, whenever this window is shown or hidden or moves to another table. */
export function listen() {
  laterWindows.clear();
  windows.postMessage({ id: thisWindow, listening: Boolean(tableAddress()) && !document.hidden });
  connect();
}

windows.addEventListener("message", ({ data: other }) => {
  if (other.listening) laterWindows.add(other.id);
  else laterWindows.delete(other.id);
  if (stream && mustPoll()) connect();
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) saveWhatIsBeingTyped();
  else resume();
  listen();
});
window.addEventListener("pagehide", () => saveWhatIsBeingTyped());
window.addEventListener("offline", reconnectSoon);
window.addEventListener("online", connect);
