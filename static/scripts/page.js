// Looking at the page.

export const findOne = (selector, root = document) => root.querySelector(selector);
export const findAll = (selector, root = document) => [...root.querySelectorAll(selector)];

/** The address of the table on screen, if there is one. */
export const tableAddress = () => findOne("#screen").dataset.table;
export const seatId = () => findOne("#screen").dataset.seat;
export const shownRevision = () => Number(findOne("#screen").dataset.revision);
/** By this the server knows what the screen holds, and so sends only what differs. */
export const shownToken = () => findOne("#screen").dataset.shown;
export const isTextBox = (element) => ["text", "textarea", "password"].includes(element.type);

export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

// crypto.randomUUID is missing on plain HTTP.
export const newKey = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** Text goes in as text, never as markup. */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}
