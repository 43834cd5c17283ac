// News stands out for a few seconds. Then someone else's goes, and this person's own shrinks to a plain line.
import { findOne } from "./page.js";

const LOUD_MS = 8000;

const timed = new WeakSet();

function fadeLater(bulletin) {
  setTimeout(() => {
    if (document.hidden || findOne("[open], :focus-visible", bulletin)) return fadeLater(bulletin);
    if (bulletin.closest(".news")) bulletin.parentElement.replaceChildren();
    else bulletin.classList.remove("loud");
  }, LOUD_MS);
}

export function followNews() {
  const bulletin = findOne("#told > .loud");
  if (!bulletin || timed.has(bulletin)) return;
  timed.add(bulletin);
  fadeLater(bulletin);
}
