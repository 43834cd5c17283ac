// Moving between screens. htmx fetches each one into #page, for a link and for Back and Forward alike.
"use strict";

/** The address of what is on screen. After Back, the address bar is ahead of it until the reply comes. */
let shownAddress = location.href;
let shownTable = null;
/** The latest request for a screen, which is the only one whose reply counts. */
let move = null;
let screenLoaded = Promise.resolve();

function startMove(xhr, { abortable }) {
  saveWhatIsBeingTyped();
  if (move?.abortable) move.xhr.abort();
  move = { xhr, abortable, redrawsWanted: redraws.wanted };
  screenLoaded = new Promise((resolve) => xhr.addEventListener("loadend", resolve));
}

function arrive() {
  shownAddress = location.href;
  showLocalTimes();
  if (shownTable && shownTable === tableAddress()) catchUp();
  else listen();
  shownTable = tableAddress();
}

function followAddressBar() {
  window.dispatchEvent(new PopStateEvent("popstate", { state: { htmx: true } }));
}

async function retryHistory(failed) {
  showOffline(true);
  await pause(RETRY_PAUSE_MS);
  if (move.xhr === failed) followAddressBar();
}

document.addEventListener("htmx:beforeSend", ({ detail: sent }) => {
  // The move that follows a form cannot be aborted, since htmx would reject a promise that nobody holds.
  if (sent.boosted || sent.target.id === "page") startMove(sent.xhr, { abortable: sent.boosted });
});
document.addEventListener("htmx:beforeSwap", ({ detail: reply }) => {
  if (reply.target.id !== "page") return;
  if (reply.requestConfig.verb === "post") startMove(reply.xhr, { abortable: false });
  else if (reply.xhr !== move.xhr) reply.shouldSwap = false;
});
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "page") return;
  closePanel();
  findOne("#screen").focus({ preventScroll: true });
  redraws.done = move.redrawsWanted;
  arrive();
});

// Back and Forward. Left to itself, htmx would keep the old screen under the new address when one of them fails.
document.addEventListener("htmx:historyCacheMiss", ({ detail: { xhr } }) => {
  startMove(xhr, { abortable: true });
  xhr.timeout = htmx.config.timeout;
  xhr.addEventListener("error", () => retryHistory(xhr));
  xhr.addEventListener("timeout", () => retryHistory(xhr));
});
document.addEventListener("htmx:historyCacheMissLoadError", ({ detail: { xhr } }) => {
  if (UNANSWERED.includes(xhr.status)) retryHistory(xhr);
  else location.reload();
});
document.addEventListener("htmx:historyCacheMissLoad", ({ detail: { xhr } }) => {
  history.replaceState(history.state, "", xhr.responseURL + location.hash); // It may have been redirected.
});
// htmx ignores the entries that it did not make, such as those of links within a screen.
window.addEventListener("popstate", ({ state }) => {
  const isOtherScreen = location.href.split("#")[0] !== shownAddress.split("#")[0];
  if (!state && isOtherScreen) followAddressBar();
});

arrive();
