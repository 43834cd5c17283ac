// Putting a reply on the page: each fragment morphs into the element with its id, and disturbs nobody.
"use strict";

const FLASH_MS = 1500;
const FLASH_COLOURS = ["#e8b93c66", "#e8b93c00"];

/** Whether the person's own input stands in this control, whatever the server thinks that it holds. */
function holdsOwnInput(control) {
  if (control.matches(".pick")) return true;
  if (control.type === "radio") return [...document.getElementsByName(control.name)].some(isBeingEdited);
  return isBeingEdited(control.closest("select") ?? control);
}

function mayUpdateAttribute(name, element) {
  if (name === "open" || name === "aria-busy") return false;
  if (name === "tabindex") return element !== document.activeElement || element.matches("button");
  const isInput = name === "checked" || name === "selected" || (name === "value" && !element.matches("option"));
  return !(isInput && holdsOwnInput(element));
}

function morph(target, fresh) {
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

function place(fragment, isPreview) {
  const target = document.getElementById(fragment.id);
  if (!target) {
    // A form that was turned down after its screen had gone comes back, so that what was typed is not lost.
    const turnedDown = !isPreview && fragment.matches("form") && findOne("[role=alert]", fragment);
    if (turnedDown && !discardedForms.has(fragment.id)) openSlot(findOne("#panel-body"), [fragment]);
  } else if (fragment.matches("[data-gone]")) {
    closeSlot(target.closest(".slot"));
  } else if (fragment.matches(".slot")) {
    openSlot(target, fragment.childNodes);
  } else if (fragment.matches("#announcer")) {
    announce(fragment.textContent);
  } else if (fragment.matches("#notice")) {
    target.replaceChildren(...fragment.childNodes); // New nodes are read out even if the words are the same.
  } else {
    morph(target, fragment);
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

function showLocalTimes() {
  const format = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
  for (const time of findAll("time")) time.textContent = new Date(time.dateTime).toLocaleString([], format);
}

function swapFragments({ xhr, requestConfig: config }) {
  const revision = xhr.getResponseHeader("Scarbook-Revision");
  const isNews = revision !== null && config.verb === "get";
  // Updates come one at a time, so the only one that can be out of date is one for a screen that has been left.
  const sameScreen = config.sentFrom.screen.isConnected;
  const afterwards = isNews ? [keepFocusNearby(), holdTypingInPlace(), flashChanges()] : [keepFocusNearby()];
  const reply = document.createElement("template");
  reply.innerHTML = xhr.response;
  for (const fragment of [...reply.content.children]) {
    const outdated = !sameScreen && (config.verb === "get" || fragment.matches("[data-live]"));
    const beingRead = isNews && fragment.id === "told" && findOne("#latest [open]");
    if (!outdated && !beingRead) place(fragment, config.formData.has("preview"));
  }
  if (sameScreen && revision !== null) {
    findOne("#screen").dataset.revision = revision;
    redraws.done = config.sentFrom.redrawsWanted;
  }
  htmx.process(document.body);
  showLocalTimes();
  for (const finish of afterwards) finish();
}

// htmx itself swaps only whole screens, into #page.
document.addEventListener("htmx:beforeSwap", ({ detail: reply }) => {
  if (reply.target.id === "page" || !reply.shouldSwap) return;
  reply.shouldSwap = false;
  swapFragments(reply);
});
