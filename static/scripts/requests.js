// Requests go one at a time, so that taps land in order and replies never cross.
import { notify } from "./alerts.js";
import { findOne, shownRevision, tableAddress } from "./page.js";

export const RETRY_PAUSE_MS = 1000;
// No reply at all, or only a proxy's.
export const UNANSWERED = [0, 502, 504];

/** What the server needs to know of the screen, to send only what differs. */
export const shown = {
  /** After Back, the address bar is ahead of this until the reply comes. */
  address: location.href,
  /** Seats and presence change without a new revision. Each such change asks for the whole screen to be drawn. */
  redrawsWanted: 0,
  redrawsDone: 0,
  loaded: Promise.resolve(),
};

let queue = Promise.resolve();
let queued = 0;

export function enqueue(job) {
  findOne("#wire").toggleAttribute("data-busy", ++queued > 0);
  queue = queue
    .then(job)
    .catch(reportError)
    .finally(() => findOne("#wire").toggleAttribute("data-busy", --queued > 0));
  return queue;
}

export function replyOf(xhr, config) {
  const parsed = document.createElement("template");
  parsed.innerHTML = xhr.getResponseHeader("HX-Retarget") || UNANSWERED.includes(xhr.status) ? "" : xhr.response;
  return {
    status: xhr.status,
    header: (name) => xhr.getResponseHeader(name),
    fragments: [...parsed.content.children],
    verb: config.verb,
    ...config.sentFrom,
  };
}

/** `values` are pairs of a name and a value. It resolves once any screen that the reply leads to is on the page. */
export async function request(verb, url, pairs = []) {
  const source = findOne(pairs.some(([, value]) => value instanceof File) ? "#upload" : "#wire");
  const values = new FormData();
  for (const [name, value] of pairs) values.append(name, value);
  let sent;
  source.addEventListener("htmx:beforeSend", (event) => (sent = event.detail), { once: true });
  await htmx.ajax(verb, url, { source, values }).catch(() => {}); // A failure shows in the status.
  if (sent.xhr.getResponseHeader("HX-Location")) await shown.loaded;
  return replyOf(sent.xhr, sent.requestConfig);
}

export const isOurs = (element) => element.matches("#wire, #upload");
export const sayUnreachable = () => notify("The server cannot be reached just now. Try again in a moment.");

// Links, and buttons that open a form, go through htmx alone and are not tried again.
document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (!isOurs(target) && !target.matches("[hx-trigger]") && UNANSWERED.slice(1).includes(detail.xhr.status)) {
    sayUnreachable();
  }
});
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ target }) => isOurs(target) || target.matches("[hx-trigger]") || sayUnreachable());
}

document.addEventListener("htmx:configRequest", ({ detail: config }) => {
  const { headers, path } = config;
  // A tap that was left over from another table must not be answered with that table's screen.
  const elsewhere = config.verb === "post" && path.startsWith("/t/") && !path.startsWith(`${tableAddress()}/`);
  headers["HX-Current-URL"] = elsewhere ? "" : shown.address;
  if (tableAddress()) headers["Scarbook-Revision"] = shownRevision();
  if (findOne("#undo:enabled")) headers["Scarbook-Undo"] = findOne("#undo").dataset.entry;
  if (shown.redrawsDone < shown.redrawsWanted) headers["Scarbook-Redraw"] = "all";
  config.sentFrom = { screen: findOne("#screen"), redrawsWanted: shown.redrawsWanted, elsewhere };
});
