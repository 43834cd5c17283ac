// The GM's single keys on the dashboard. Each presses a button, and templates/dashboard/keys.html lists them.
import { findAll, findOne } from "./page.js";
import { shelf } from "./shelf.js";

const BUTTONS = {
  n: "[data-next], #start-turns",
  e: "#end-turns",
  a: "#answer-all",
  h: "#hit-button",
  t: "#tag-group",
  x: "[data-pick=none]",
  f: "#add-foe",
  s: "#clock [data-ask]",
  d: "#roll-dice",
  u: "#undo",
  "?": "#list-keys",
};

const kept = shelf("keys");
const isOn = () => !kept.get("choice")?.off;
if (!isOn()) kept.put("choice", { off: true });

document.addEventListener("keydown", (event) => {
  const { key = "", target } = event;
  const isBusy = findOne("#panel").open || target.closest("textarea, select, form, input:not(.pick)");
  if (isBusy || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !findOne("#list-keys") || !isOn()) return;
  const selector = BUTTONS[key.toLowerCase()];
  const button = key > 0 ? findAll(".cards .pick")[key - 1] : selector && findOne(selector);
  if (button) event.preventDefault();
  button?.click();
});
document.addEventListener("change", ({ target }) => target.id === "use-keys" && kept.put("choice", { off: !target.checked }));
new MutationObserver(() => findAll("#use-keys").map((box) => (box.checked = isOn()))).observe(findOne("#panel"), {
  attributeFilter: ["open"],
});
