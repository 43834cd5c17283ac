// The shared screen's only script. It keeps the page true and in one screenful, and never asks for a hand.
// The wall is laid out at about this size, and then scaled to the window.
const [WIDTH, HEIGHT] = [1280, 720];
const LEAST_NAME = 0.78;
const RETRY_MS = 2000;
// For a page that nobody sees, or that has lost its seat.
const SLOW_RETRY_MS = 15000;
const PATIENCE_MS = 8000;
// The server sends a heartbeat every ten seconds.
const SILENCE_MS = 25000;
const IDLE_MS = 3000;
// As in listening.js, only a browser's latest few windows hold a stream, and the others poll.
const MAX_STREAMS = 4;

const wall = document.getElementById("wall");
const trouble = document.getElementById("trouble");
const windows = new BroadcastChannel("listening");
const thisWindow = crypto.getRandomValues(new Uint32Array(2)).join();
const laterWindows = new Set();

let stream = null;
let timer = null;
let idleTimer = null;
let fetching = false;
let behind = false;
let fetchedRevision = 0;

/** Each box takes the largest of its sizes at which all that is in it fits. A long name shrinks before it is cut. */
function fit() {
  const names = [...wall.querySelectorAll(".standee h2 bdi")];
  for (const name of names) name.style.fontSize = "";
  const scale = Math.min(innerWidth / WIDTH, innerHeight / HEIGHT);
  document.body.style.setProperty("--scale", scale);
  for (const box of wall.querySelectorAll("[data-sizes]")) {
    for (const size of box.dataset.sizes.split(" ")) {
      box.dataset.size = size;
      const inside = box.firstElementChild;
      if (inside.offsetHeight <= box.clientHeight && inside.offsetWidth <= box.clientWidth) break;
    }
  }
  for (const name of names) {
    const { clientWidth: room, scrollWidth: length } = name.firstElementChild;
    if (length > room) name.style.fontSize = `${Math.max(LEAST_NAME, (room - 4) / length)}em`;
  }
}

function say(kind) {
  const words = trouble.dataset[kind] ?? "";
  if (trouble.textContent !== words) trouble.textContent = words;
}

const filesOf = (page) => [...page.querySelectorAll("link, script[src^='/static/']")].map((each) => each.outerHTML).join();
const ownFiles = filesOf(document);

const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

function draw(page) {
  const figures = [...wall.querySelectorAll("[data-fares]")].map((figure) => [figure, Number(figure.dataset.fares)]);
  Idiomorph.morph(wall, page.getElementById("wall"));
  document.title = wall.dataset.title;
  fit();
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [figure, before] of figures) {
    const change = Number(figure.dataset.fares) - before;
    if (change) figure.animate({ backgroundColor: change < 0 ? "#8a2f1f" : "#25633a", offset: 0 }, 1500);
  }
}

function later(action, ms) {
  clearTimeout(timer);
  timer = setTimeout(action, ms);
}

function disconnect() {
  stream?.close();
  stream = null;
}

function retry(kind) {
  disconnect();
  say(kind);
  if (kind === "unseated") wall.replaceChildren();
  later(connect, kind === "unseated" ? SLOW_RETRY_MS : RETRY_MS);
}

/** It gives the kind of trouble that it met, if any. */
async function fetchPage() {
  const waiting = new AbortController();
  const patience = setTimeout(() => waiting.abort(), PATIENCE_MS);
  try {
    const reply = await fetch(location.pathname, { signal: waiting.signal });
    const text = await reply.text();
    if (!reply.ok) return reply.status === 401 ? "unseated" : "offline";
    const page = parsed(text);
    fetchedRevision = Number(page.body.dataset.revision);
    if (filesOf(page) === ownFiles) draw(page);
    else location.reload(); // The server has come back as another release.
  } catch {
    return "offline";
  } finally {
    clearTimeout(patience);
  }
}

/** One fetch at a time, and one more for all that happens meanwhile. */
async function catchUp() {
  behind = true;
  if (fetching) return;
  [fetching, behind] = [true, false];
  const problem = await fetchPage();
  fetching = false;
  if (problem) return retry(problem);
  say("");
  if (behind) catchUp();
}

function connect() {
  disconnect();
  catchUp();
  if (document.hidden) return later(connect, SLOW_RETRY_MS);
  if (laterWindows.size >= MAX_STREAMS) return later(connect, RETRY_MS);
  const giveUp = () => retry("offline");
  stream = new EventSource(document.body.dataset.events);
  // An update holds the whole wall, or nothing if that is as it was. One too large to send has to be fetched.
  stream.addEventListener("message", (event) => {
    const { from, to, html } = JSON.parse(event.data);
    later(giveUp, SILENCE_MS);
    // A fetch may have shown a state that the stream passed over, such as the one between an action and its undo.
    const wasBetween = html === "" && from[0] < fetchedRevision && fetchedRevision < to[0];
    if (html === null || fetching || wasBetween) catchUp();
    else if (html) draw(parsed(html));
  });
  stream.addEventListener("heartbeat", () => later(giveUp, SILENCE_MS));
  stream.addEventListener("unseated", catchUp);
  // A stream does not say why it failed, and the reply to a fetch will.
  stream.addEventListener("error", () => {
    disconnect();
    later(connect, RETRY_MS);
    catchUp();
  });
  later(giveUp, PATIENCE_MS);
}

function listen() {
  laterWindows.clear();
  windows.postMessage({ id: thisWindow, listening: !document.hidden });
  connect();
  navigator.wakeLock?.request("screen").catch(() => {}); // Plain HTTP has none, and a hidden tab is refused one.
}

/** The pointer and the button show only while someone is at the controls. */
function stir() {
  document.body.classList.add("attended");
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => document.body.classList.remove("attended"), IDLE_MS);
}

windows.addEventListener("message", ({ data: other }) => {
  if (other.listening) laterWindows.add(other.id);
  else laterWindows.delete(other.id);
  if (stream && laterWindows.size >= MAX_STREAMS) connect();
});
document.getElementById("fill").hidden = !document.fullscreenEnabled;
document.getElementById("fill").addEventListener("click", () => {
  (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(() => {});
});
for (const event of ["pointermove", "pointerdown", "keydown"]) document.addEventListener(event, stir);
document.addEventListener("visibilitychange", listen);
document.fonts.addEventListener("loadingdone", fit);
window.addEventListener("resize", fit);
fit();
stir();
listen();
