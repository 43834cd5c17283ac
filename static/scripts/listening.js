// Listening: one event stream for each tab, closed while the tab is hidden. It says only that there is news to fetch.
// A hidden tab asks now and then whether this person is needed, which holds no connection.
import { showConnection } from "./alerts.js";
import { followNeeds } from "./chime.js";
import { previewWhatWasMissed, saveWhatIsBeingTyped } from "./forms.js";
import { awaitsReply, resume } from "./outbox.js";
import { findOne, newKey, shownRevision, tableAddress } from "./page.js";
import { RETRY_PAUSE_MS, UNANSWERED, enqueue, request, shown } from "./requests.js";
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
let streamTimer = null;
let newestRevision = 0;

const windows = new BroadcastChannel("listening");
const thisWindow = newKey();
const laterWindows = new Set();

const mustPoll = () => laterWindows.size >= MAX_STREAMS;

const showOffline = (offline) => showConnection({ offline });

export function catchUp() {
  return enqueue(async () => {
    if (!tableAddress() || awaitsReply()) return;
    const behind = shown.redrawsDone < shown.redrawsWanted || shownRevision() < newestRevision;
    const reply = behind && (await request("GET", `${tableAddress()}/news`));
    if (reply.status === 401) return location.reload(); // The seat is gone, and the page that loads says so.
    if (UNANSWERED.includes(reply.status)) return reconnectSoon();
    if (reply) swap(reply);
    if (stream?.readyState === EventSource.OPEN || mustPoll()) showOffline(false);
  });
}

function redraw() {
  shown.redrawsWanted += 1;
  return catchUp();
}

function setStreamTimer(action, ms) {
  clearTimeout(streamTimer);
  streamTimer = setTimeout(action, ms);
}

function disconnect() {
  clearTimeout(streamTimer);
  stream?.close();
  stream = null;
  findOne("#wire").toggleAttribute("data-listening", false);
}

export function reconnectSoon() {
  disconnect();
  showOffline(true);
  setStreamTimer(connect, RETRY_PAUSE_MS);
}

function openStream() {
  const source = new EventSource(`${tableAddress()}/events`);
  function on(name, react) {
    source.addEventListener(name, (event) => {
      setStreamTimer(reconnectSoon, SILENCE_MS);
      react(event);
    });
  }
  on("open", () => {
    redraw().then(previewWhatWasMissed);
    findOne("#wire").toggleAttribute("data-listening", true);
  });
  on("seats", redraw);
  on("presence", redraw);
  on("unseated", redraw);
  on("heartbeat", catchUp);
  on("message", (event) => {
    newestRevision = Number(event.lastEventId);
    catchUp();
  });
  on("error", () => {
    const refused = source.readyState === EventSource.CLOSED;
    reconnectSoon();
    if (refused) redraw(); // A stream does not say why, and the reply to this will.
  });
  setStreamTimer(reconnectSoon, CONNECTING_MS);
  return source;
}

/** Each wait starts from a reply, since a browser slows a chain of timers in a hidden tab to one a minute. */
function watchWhileHidden(latest = { revision: shownRevision(), at: Date.now() }) {
  async function ask() {
    const timer = streamTimer;
    const headers = { "HX-Current-URL": shown.address };
    const reply = await fetch(`${tableAddress()}/needs`, { headers }).catch(() => null);
    const found = reply?.ok && (await reply.json().catch(() => null));
    if (timer !== streamTimer || !document.hidden || [401, 404].includes(reply?.status)) return;
    if (found) {
      findOne("#top").dataset.title = document.title = found.title;
      findOne("#top").dataset.needs = JSON.stringify(found.needs);
      followNeeds(found.needs, { quietly: false });
    }
    watchWhileHidden(found && found.revision !== latest.revision ? { ...found, at: Date.now() } : latest);
  }
  setStreamTimer(ask, Date.now() - latest.at < IDLE_MS ? HIDDEN_POLL_MS : IDLE_POLL_MS);
}

async function connect() {
  disconnect();
  newestRevision = 0;
  if (!tableAddress()) showOffline(false);
  if (!tableAddress()) return;
  if (document.hidden) {
    watchWhileHidden();
  } else if (mustPoll()) {
    await redraw();
    if (!stream) setStreamTimer(connect, POLL_MS);
  } else {
    stream = openStream();
  }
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
