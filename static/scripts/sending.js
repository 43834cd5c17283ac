// Sending: one request at a time, in the order of the taps, each tried again under the same key.
"use strict";

const KEEP_TRYING_MS = 20000;
const RETRY_PAUSE_MS = 1000;
// No reply at all, or only a proxy's.
const UNANSWERED = [0, 502, 504];

// crypto.randomUUID is missing on plain HTTP.
const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

let queue = Promise.resolve();

function enqueue(job) {
  queue = queue.then(noteEditsAsSent).then(job).catch(reportError);
  return queue;
}

/** Resolves to the reply's status, once the reply and any screen that it leads to are on the page. */
async function request(verb, url, values, source = findOne("#wire")) {
  let xhr;
  source.addEventListener("htmx:beforeSend", (event) => (xhr = event.detail.xhr), { once: true });
  await htmx.ajax(verb, url, { source, values }).catch(() => {}); // A failure shows in the status.
  if (xhr.getResponseHeader("HX-Location")) await screenLoaded;
  return xhr.status;
}

/** Resolves to whether an answer came. `readValues` is called when this request's turn comes. */
function post(url, readValues, source) {
  // Joining and making a table carry no key, so a second try could do them twice.
  const deadline = tableAddress() ? Date.now() + KEEP_TRYING_MS : 0;
  return enqueue(async () => {
    const values = readValues();
    while (UNANSWERED.includes(await request("POST", url, values, source))) {
      if (Date.now() > deadline) return false;
      reconnectSoon();
      await pause(RETRY_PAUSE_MS);
    }
    return true;
  });
}

async function postChange(url, readValues, source) {
  if (await post(url, readValues, source)) return;
  const advice = tableAddress() ? "Check the log once you are back online." : "Reload this page to find out.";
  notify(`No answer from the server, so your last change may not be saved. ${advice}`);
}

// Links, and buttons that open a form, go through htmx alone and are not tried again.
function reportUnreachable(event) {
  const triesAgain = event.target.matches("#wire, #upload, [hx-trigger]");
  if (!triesAgain) notify("The server cannot be reached just now. Try again in a moment.");
}

document.addEventListener("htmx:sendError", reportUnreachable);
document.addEventListener("htmx:timeout", reportUnreachable);
document.addEventListener("htmx:afterRequest", (event) => {
  const { status } = event.detail.xhr;
  if (status && UNANSWERED.includes(status)) reportUnreachable(event);
});

// Tell the server what is on screen, so that it can send only what differs.
document.addEventListener("htmx:configRequest", ({ detail: config }) => {
  config.headers["HX-Current-URL"] = shownAddress;
  if (tableAddress()) config.headers["Scarbook-Revision"] = shownRevision();
  if (redraws.done < redraws.wanted) config.headers["Scarbook-Redraw"] = "all";
  config.sentFrom = { screen: findOne("#screen"), redrawsWanted: redraws.wanted };
});
