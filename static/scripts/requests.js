// Requests go one at a time, so that taps land in order and replies never cross.
import { notify } from "./alerts.js";
import { findOne, shownRevision, shownToken, tableAddress } from "./page.js";

export const RETRY_PAUSE_MS = 1000;
// No reply at all, or only a proxy's.
export const UNANSWERED = [0, 502, 504];

export const shown = {
  /** After Back, the address bar is ahead of this until the reply comes. */
  address: location.href,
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

export function fragmentsIn(html) {
  const parsed = document.createElement("template");
  parsed.innerHTML = html;
  return [...parsed.content.children];
}

export function replyOf(xhr, config) {
  return {
    status: xhr.status,
    header: (name) => xhr.getResponseHeader(name),
    fragments: fragmentsIn(xhr.getResponseHeader("HX-Retarget") || UNANSWERED.includes(xhr.status) ? "" : xhr.response),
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
  if (tableAddress()) Object.assign(headers, { "Scarbook-Revision": shownRevision(), "Scarbook-Shown": shownToken() });
  if (findOne("#undo:enabled")) headers["Scarbook-Undo"] = findOne("#undo").dataset.entry;
  config.sentFrom = { screen: findOne("#screen"), elsewhere };
});
