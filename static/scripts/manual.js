// A link to a rule that names no game, or the wrong one, goes on to the page that has the rule.
import { findAll } from "./page.js";

function followRule() {
  const rule = location.hash.slice(1);
  const home = findAll("[data-holds]:not([aria-current])").find((link) => link.dataset.holds.split(" ").includes(rule));
  if (rule && home) location.replace(home.href + location.hash);
}

addEventListener("hashchange", followRule);
followRule();
