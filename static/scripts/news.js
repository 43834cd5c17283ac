// News stands out for a few seconds. Then someone else's goes, and this person's own shrinks to a plain line.
import { findOne } from "./page.js";

const LOUD_MS = 8000;

const timed = new WeakSet();

function fadeLater(strip) {
  setTimeout(() => {
    if (document.hidden || findOne("[open], :focus-visible", strip)) return fadeLater(strip);
    if (strip.closest(".news")) strip.parentElement.replaceChildren();
    else strip.classList.remove("loud");
  }, LOUD_MS);
}

export function followNews() {
  const strip = findOne("#told > .loud");
  if (!strip || timed.has(strip)) return;
  timed.add(strip);
  fadeLater(strip);
}
