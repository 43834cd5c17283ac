// Putting a reply on the page: each fragment morphs into the element with its id, and disturbs nobody.
import { announce } from "./alerts.js";
import { refreshForms } from "./forms.js";
import { followHeading } from "./heading.js";
import { findAll, findOne, isTextBox } from "./page.js";
import { showOutbox } from "./pending.js";
import { watchPromises } from "./promises.js";
import { isOurs, replyOf } from "./requests.js";
import { closeSlot, openSlot } from "./slots.js";
import { followParts } from "./tabs.js";

const FLASH_MS = 1500;
const FLASH_COLOURS = ["#e8b93c66", "#e8b93c00"];

/** Whether the person's own input stands in this control, whatever the server thinks that it holds. */
function holdsOwnInput(control, held) {
  const named = control.closest("select") ?? control;
  const isUnsent = named.matches("[data-pending]") || (named.type === "password" && named === document.activeElement);
  return named.matches(".pick, [data-adds]") || isUnsent || (held.has(named.name) && named.form);
}

function morph(target, fresh, held) {
  function mayUpdateAttribute(name, element) {
    if (["open", "aria-busy", "data-pending", "data-away", "aria-selected"].includes(name)) return false;
    if (name === "tabindex") return element !== document.activeElement || element.matches("button");
    const isInput = name === "checked" || name === "selected" || (name === "value" && !element.matches("option"));
    return !(isInput && holdsOwnInput(element, held));
  }
  const repurposed = [];
  function beforeNodeMorphed(old, next) {
    if (!(old instanceof Element)) return true;
    if (old.matches("details") && (old.id !== next.id || next.matches("[data-insist]"))) old.open = next.open;
    if (old.matches("[hx-get]") && !next.matches("[hx-get]")) repurposed.push(old);
    const keepsItsForm = old.matches(".slot") && old.id === next.id;
    return !keepsItsForm;
  }
  Idiomorph.morph(target, fresh, { callbacks: { beforeNodeMorphed, beforeAttributeUpdated: mayUpdateAttribute } });
  // htmx goes on listening to an element that has lost its hx-get, but not to a copy.
  for (const element of repurposed) element.replaceWith(element.cloneNode(true));
}

function place(fragment, held = new Set()) {
  const target = document.getElementById(fragment.id);
  if (!target) {
    // A form whose own place is on another screen opens over this one.
    if (fragment.matches(".slot")) openSlot(findOne("#panel-body"), fragment.childNodes);
  } else if (fragment.matches("[data-gone]")) {
    closeSlot(target.closest(".slot"));
  } else if (fragment.matches(".slot")) {
    openSlot(target, fragment.childNodes);
  } else if (fragment.matches("#announcer")) {
    announce(fragment.textContent);
  } else if (fragment.matches("#notice")) {
    target.replaceChildren(...fragment.childNodes); // New nodes are read out even if the words are the same.
  } else {
    morph(target, fragment, held);
  }
}

// Each of these three looks at the page before a swap, and returns what to do after it.

function flashChanges() {
  const before = new Map(findAll("[data-flash]").map((element) => [element, element.innerHTML]));
  return () => {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const element of findAll("[data-flash]")) {
      if (before.get(element) !== element.innerHTML) element.animate({ backgroundColor: FLASH_COLOURS }, FLASH_MS);
    }
  };
}

/** Safari does not anchor its scrolling, so a card that appears above would push the field from under the caret. */
function holdTypingInPlace() {
  const field = document.activeElement;
  const top = field.getBoundingClientRect().top;
  return () => {
    if (scrollY > 0 && field.isConnected && isTextBox(field)) scrollBy(0, field.getBoundingClientRect().top - top);
  };
}

/** If the focused control goes, the focus moves to the nearest thing around it that is left. */
function keepFocusNearby() {
  const ids = [];
  for (let element = document.activeElement; element; element = element.parentElement) {
    if (element.id) ids.push(element.id);
  }
  if (!ids.length) return () => {};
  return () => {
    for (const id of [...ids, "screen"]) {
      if (document.activeElement !== document.body && !document.activeElement.disabled) return;
      const nearby = document.getElementById(id);
      if (nearby?.tabIndex < 0) nearby.tabIndex = -1;
      nearby?.focus({ preventScroll: true });
    }
  };
}

export function showLocalTimes() {
  const today = new Date().toDateString();
  for (const time of findAll("time")) {
    const at = new Date(time.dateTime);
    const day = at.toDateString() !== today && { day: "numeric", month: "short" };
    time.textContent = at.toLocaleString([], { ...day, hour: "numeric", minute: "2-digit" });
  }
}

/** The keyboard goes on from the field that a tap has brought, or the one that is wrong. */
function followFocus({ fragments, showsFault }) {
  const form = document.getElementById(fragments.find((each) => each.matches("form"))?.id);
  const brought = form?.dataset.focus && document.getElementById(form.dataset.focus);
  if (brought) (findOne("[aria-pressed=true]", brought) ?? findOne("button", brought)).focus();
  if (form && showsFault) findOne("[aria-invalid]", form)?.focus();
}

/** `asked` is for a preview of the person's own latest input, which is expected to change the result. */
export function swap(reply, { asked = false } = {}) {
  if (reply.elsewhere) return;
  const revision = reply.header("Scarbook-Revision");
  const isNews = revision !== null && reply.verb === "get";
  // Updates come one at a time, so the only one that can be out of date is one for a screen that has been left.
  const sameScreen = reply.screen.isConnected;
  const afterwards = [followParts({ own: revision !== null && !isNews }), keepFocusNearby(), holdTypingInPlace()];
  if (isNews) afterwards.push(flashChanges());
  if (!asked) afterwards.push(watchPromises());
  for (const fragment of reply.fragments) {
    const outdated = !sameScreen && (reply.verb === "get" || fragment.matches("[data-live]"));
    const beingRead = isNews && fragment.id === "told" && findOne("#latest [open]");
    if (!outdated && !beingRead) place(fragment, fragment.matches("form") ? reply.held : undefined);
  }
  if (sameScreen && revision !== null) Object.assign(reply.screen.dataset, { revision, shown: reply.header("Scarbook-Shown") });
  htmx.process(document.body);
  showLocalTimes();
  showOutbox();
  followHeading({ quietly: !isNews });
  followFocus(reply);
  for (const finish of afterwards) finish();
  // Only after a change or an opening, so that a form which cannot be drawn again is not asked for without end.
  if (revision !== null || reply.verb === "get") refreshForms();
}

// htmx itself swaps only whole screens, into #page. The replies to our own requests are swapped by whoever asked.
document.addEventListener("htmx:beforeSwap", ({ detail: reply }) => {
  if (reply.target.id === "page" || !reply.shouldSwap) return;
  reply.shouldSwap = false;
  if (!isOurs(reply.requestConfig.elt)) swap(replyOf(reply.xhr, reply.requestConfig));
});
