// A sheet's tabs, of which a phone shows one at a time, and the switch between playing and building.
import { findAll, findOne, seatId } from "./page.js";
import { shelf } from "./shelf.js";

const lastShown = shelf("tab");
const sheetKey = () => `${seatId()}.${findOne("#sheet")?.dataset.who}`;

function show(key, wanted = lastShown.get(sheetKey())?.wanted) {
  if (!document.getElementById(`leaf-${key}`)) key = findOne("[role=tab]")?.dataset.tab;
  if (!key) return;
  for (const leaf of findAll(".leaf")) leaf.toggleAttribute("data-away", leaf.id !== `leaf-${key}`);
  for (const tab of findAll("[role=tab]")) tab.setAttribute("aria-selected", tab.dataset.tab === key);
  // The thumb bar has the open part's way to act, and keeps the last one on the story tab.
  if (findOne(`.act[data-of="${key}"]`)) {
    for (const act of findAll(".act")) act.toggleAttribute("data-away", act.dataset.of !== key);
  }
  const last = lastShown.get(sheetKey());
  if (last?.key !== key || last.wanted !== wanted) lastShown.put(sheetKey(), { key, wanted });
}

/** The tab that was open before, unless something new waits on another part. Nobody is taken away from a form. */
export function restoreTab(changed) {
  const wanted = findOne("#head")?.dataset.wanted;
  const last = lastShown.get(sheetKey());
  const due = wanted && wanted !== last?.wanted ? wanted.split(" ")[0] : changed;
  show(due && !findOne(".leaf form") ? due : last?.key, wanted);
}

/** Looks at the parts before a swap, and returns what to do after it: one's own change is shown where it landed. */
export function followParts({ own }) {
  const parts = () => findAll(".leaf:not(#leaf-story)");
  const drawn = (leaf) => leaf.textContent + findAll(".marked, .burned", leaf).length;
  const before = new Map(own ? parts().map((leaf) => [leaf.id, drawn(leaf)]) : []);
  return () => {
    const changed = own ? parts().filter((leaf) => before.get(leaf.id) !== drawn(leaf)) : [];
    restoreTab(changed.length === 1 && changed[0].id.slice("leaf-".length));
  };
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.tab) show(button.dataset.tab);
  if (button?.matches("[data-build]")) findOne("#screen").toggleAttribute("data-building");
});
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const part = detail.elt.matches("button.figure") && findOne(".act:not([data-away])")?.dataset.of;
  if (part) detail.parameters.part = part;
});
document.addEventListener("keydown", ({ target, key }) => {
  const next = { ArrowLeft: target.previousElementSibling, ArrowRight: target.nextElementSibling }[key];
  if (!next || !target.matches("[role=tab]")) return;
  next.focus();
  show(next.dataset.tab);
});
