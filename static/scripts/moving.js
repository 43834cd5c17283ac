// Moving between screens. htmx fetches each one into #page, for a link and for Back and Forward alike.
import { clearNotice, showConnection } from "./alerts.js";
import { restoreDraft, saveWhatIsBeingTyped } from "./forms.js";
import { followHeading } from "./heading.js";
import { listen, listenHere } from "./listening.js";
import { resume } from "./outbox.js";
import { findAll, findOne, pause, shownRevision, tableAddress } from "./page.js";
import { RETRY_PAUSE_MS, UNANSWERED, shown } from "./requests.js";
import { closePanel } from "./slots.js";
import { showLocalTimes } from "./swapping.js";
import { restoreTab } from "./tabs.js";

let shownTable = null;
/** The latest request for a screen, which is the only one whose reply counts. */
let move = null;

function startMove(xhr, { abortable, own = false }) {
  saveWhatIsBeingTyped();
  if (move?.abortable) move.xhr.abort();
  move = { xhr, abortable, own, from: findOne("#screen") };
  shown.loaded = new Promise((resolve) => xhr.addEventListener("loadend", resolve));
}

export function arrive() {
  shown.address = location.href;
  showLocalTimes();
  restoreTab();
  for (const each of findAll("[data-script]")) import(each.dataset.script); // A screen's own, which few loads need.
  followHeading({ quietly: move?.own });
  for (const form of findAll("form[data-form]")) restoreDraft(form);
  // The bar stays from screen to screen, but its words may have been overtaken by news that it never got.
  if (move && Number(move.from.dataset.revision) !== shownRevision()) findOne("#told")?.replaceChildren();
  findOne("#told.news")?.replaceChildren();
  resume();
  if (shownTable && shownTable === tableAddress()) listenHere();
  else listen();
  shownTable = tableAddress();
}

function followAddressBar() {
  window.dispatchEvent(new PopStateEvent("popstate", { state: { htmx: true } }));
}

async function retryHistory(failed) {
  showConnection({ offline: true });
  await pause(RETRY_PAUSE_MS);
  if (move.xhr === failed) followAddressBar();
}

document.addEventListener("htmx:beforeSend", ({ detail: sent }) => {
  // The move that follows a form cannot be aborted, since htmx would reject a promise that nobody holds.
  if (sent.boosted || sent.target.id === "page") startMove(sent.xhr, { abortable: sent.boosted, own: !sent.boosted });
});
document.addEventListener("htmx:beforeSwap", ({ detail: reply }) => {
  if (reply.target.id !== "page") return;
  if (reply.requestConfig.verb === "post") startMove(reply.xhr, { abortable: false });
  else if (reply.xhr !== move.xhr) reply.shouldSwap = false;
});
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "page") return;
  closePanel();
  if (findOne("#notice a")) clearNotice();
  findOne("#screen").focus({ preventScroll: true });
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
  const isOtherScreen = location.href.split("#")[0] !== shown.address.split("#")[0];
  if (!state && isOtherScreen) followAddressBar();
});
