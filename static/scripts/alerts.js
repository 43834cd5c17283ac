// Telling the person something: a notice, the state of the connection, and what a screen reader should say.
import { element, findOne } from "./page.js";

const ANNOUNCING_PAUSE_MS = 100;

const connection = { offline: false, waiting: "" };

/** `waiting` says what has not been sent yet. */
export function showConnection(news) {
  Object.assign(connection, news);
  const text = [connection.offline && "Offline. Reconnecting…", connection.waiting].filter(Boolean).join(" ");
  const line = findOne("#offline");
  if (line.textContent !== text) line.textContent = text;
  line.hidden = !text;
}

export function notify(...words) {
  const dismiss = element("button", { class: "icon", "data-dismiss": "", "aria-label": "Dismiss" }, "×");
  findOne("#notice").replaceChildren(element("p", {}, ...words), dismiss);
}

export const clearNotice = () => findOne("#notice").replaceChildren();

/** Screen readers ignore whatever a dialog covers, so this waits for the reply to have opened or closed it. */
export function announce(text) {
  setTimeout(() => {
    const covered = findOne("#panel").open;
    findOne("#announcer").textContent = covered ? "" : text;
    findOne("#panel-announcer").textContent = covered ? text : "";
  }, ANNOUNCING_PAUSE_MS);
}

// The page leaves room for the alerts, so that its last rows can be scrolled clear of them.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--alerts", `${target.offsetHeight}px`);
}).observe(findOne("#alerts"));
