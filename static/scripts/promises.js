// A button may promise a result, by a digest of the steps beside it. Nobody can have read steps that changed a moment
// before their tap, so that tap is sent with the earlier promise, and the server asks again.
import { findAll } from "./page.js";

const READING_MS = 600;

const replaced = new Map();

const promised = (element) => element.dataset.seen ?? element.value;

/** Looks at the page before a swap, and returns what to do after it. */
export function watchPromises() {
  const placeOf = (element) => element.closest("[id]:not(button)").id;
  const all = () => findAll("[data-seen], [name=seen]");
  const before = new Map(all().map((element) => [placeOf(element), promised(element)]));
  return () => {
    for (const element of all()) {
      const old = before.get(placeOf(element));
      if (old && old !== promised(element)) replaced.set(promised(element), { old, at: performance.now() });
    }
  };
}

export function asRead(digest, when) {
  const change = replaced.get(digest);
  return change && when - change.at < READING_MS ? change.old : digest;
}
