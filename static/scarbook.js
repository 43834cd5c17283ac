// The wiring between the page and the server. It knows no rule of any game.
"use strict";

const $ = (selector, root = document) => root.querySelector(selector);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
// crypto.randomUUID is missing on plain HTTP.
const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const shown = () => Number($("#screen").dataset.revision);

const RETRY_MS = 20000;
const SILENCE_MS = 25000;
const BURST_MS = 500;

// ---- Sending. One request at a time, in the order of the taps, each tried again under the same key.

let queue = Promise.resolve();
let sentAt = 0;

function enqueue(job) {
  queue = queue.then(job).catch(() => {});
  return queue;
}

async function request(verb, url, values, source = "#wire") {
  let status = 0;
  sentAt = performance.now();
  $(source).addEventListener("htmx:afterRequest", (event) => (status = event.detail.xhr.status), { once: true });
  await htmx.ajax(verb, url, { source, target: source, values }).catch(() => {});
  return ![0, 502, 504].includes(status);
}

function post(url, valuesNow, source) {
  const deadline = Date.now() + RETRY_MS;
  return enqueue(async () => {
    const values = valuesNow();
    while (!(await request("POST", url, values, source))) {
      if (Date.now() > deadline) return notify("No answer from the server, so your last change may not be saved. Check the log once you are back online.");
      $("#offline").hidden = false;
      await pause(1000);
    }
    if (!stream || stream.readyState === EventSource.OPEN) $("#offline").hidden = true;
  });
}

function notify(text) {
  $("#notice").innerHTML = '<p></p><button class="icon" data-dismiss aria-label="Dismiss">×</button>';
  $("#notice p").textContent = text;
  $("#notice").togglePopover?.(true);
}

document.addEventListener("htmx:configRequest", ({ detail }) => (detail.headers["Scarbook-Revision"] = stale ? "" : shown()));
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ target }) => {
    if (!target.matches("#wire, #upload, [hx-trigger]")) notify("The server cannot be reached just now. Try again in a moment.");
  });
}

// ---- Taps

let lastTap = {};

function tap(button) {
  const action = JSON.parse(button.closest("[data-do]").dataset.do);
  const { by, picked, seen = "", sure = "", ask = "" } = button.dataset;
  const hurried = lastTap.button === button && Date.now() - lastTap.at < BURST_MS;
  // A quick run of taps on one box keeps its first meaning. On any other button it is a double click.
  if (hurried && !by && !["reorder", "copy", "burn"].includes(action.do) && button.role !== "checkbox") return;
  if (by) action.by = hurried ? lastTap.by : Number(by);
  lastTap = { button, by: action.by, at: Date.now() };
  if (picked) {
    const able = all(`.pick[data-has~=${picked}]`);
    action.who = able.filter((box) => box.checked || !$(".pick:checked")).map((box) => box.value);
    if (!action.who.length) return notify("There is nobody among them for whom that would do anything.");
  }
  const values = { action: JSON.stringify(action), once: newKey(), seen, sure, ask };
  post(`${$("#screen").dataset.table}/do`, () => values);
}

function postFrom(control) {
  const values = JSON.parse(control.dataset.values || "{}");
  if (control.name) values[control.name] = control.value;
  post(control.dataset.post, () => values);
}

// ---- Forms

const previewsDue = new Map();
const sourceFor = (form) => (form.enctype.startsWith("multipart") ? "#upload" : "#wire");

function valuesOf(form, extra) {
  const values = new FormData(form);
  for (const [name, value] of Object.entries(extra)) values.set(name, value);
  return values;
}

function preview(form) {
  if (!previewsDue.has(form)) return;
  clearTimeout(previewsDue.get(form));
  previewsDue.delete(form);
  enqueue(() => form.isConnected && request("POST", form.getAttribute("action"), valuesOf(form, { preview: 1 }), sourceFor(form)));
}

function submit(form, extra = {}) {
  preview(form);
  return post(form.getAttribute("action"), () => valuesOf(form, { save: newKey(), ...extra }), sourceFor(form));
}

function edited(control, finished) {
  const form = control.form;
  control.editedAt = performance.now();
  if (form?.dataset.form === "saves" && finished) submit(form, { keep: 1 });
  if (form?.dataset.form === "previews" && (control.type !== "text" || !finished)) {
    clearTimeout(previewsDue.get(form));
    previewsDue.set(form, setTimeout(preview, control.matches("[type=text], textarea") && !control.tapped ? 200 : 0, form));
  }
}

function fill(form, values) {
  let control;
  for (const [name, value] of Object.entries(values)) {
    control = form.elements.namedItem(name);
    Object.assign(control, { value, editedAt: performance.now(), tapped: true });
  }
  edited(control, form.dataset.form === "saves");
  control.tapped = false;
}

// Moves a point of damage here, from the other box that holds the most.
function gather(button) {
  const here = button.nextElementSibling;
  const [most] = all("input", button.closest(".spread")).filter((box) => box !== here).sort((a, b) => b.value - a.value);
  if (most?.value > 0 && Number(here.value) < Number(button.dataset.gather)) fill(button.form, { [most.name]: most.value - 1, [here.name]: Number(here.value) + 1 });
}

function close(slot) {
  slot.replaceChildren();
  if (slot.id === "panel-body") $("#panel").close();
  if (slot.opener?.isConnected) slot.opener.focus({ preventScroll: true });
  else if (document.activeElement === document.body) $("#screen").focus({ preventScroll: true });
}

const leave = (slot) => ($("[data-form=saves]", slot) ? submit($("form", slot)) : close(slot));

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!("form" in form.dataset)) return;
  event.preventDefault();
  event.stopPropagation();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  await submit(form);
  form.ariaBusy = null;
  $("[aria-invalid]", form)?.focus();
}, true);
document.addEventListener("input", ({ target }) => edited(target, false));
document.addEventListener("change", ({ target }) => (target.dataset.post ? postFrom(target) : target.form?.dataset.form === "saves" && edited(target, true)));
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  const menu = $("[data-menu][open]");
  const slot = $("#panel").open ? $("#panel-body") : event.target.closest(".slot");
  if (menu) (menu.open = false), $("summary", menu).focus();
  else if (slot) event.preventDefault(), leave(slot);
});
// A phone's Back gesture closes the dialog without asking the page.
$("#panel").addEventListener("close", () => $("#panel").open || $("#panel-body").replaceChildren());

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button, a");
  for (const menu of all("[data-menu][open]")) {
    if (!menu.contains(target)) menu.open = false;
    else if (button) (menu.open = false), $("summary", menu).focus();
  }
  if (!button) return;
  const { set, fill: several, pick } = button.dataset;
  const slot = button.closest(".slot");
  if ($("#notice").childElementCount) $("#notice").replaceChildren(), $("#notice").togglePopover?.(false);
  if (button.closest("[data-do]")) tap(button);
  if (button.dataset.post) postFrom(button);
  if (set) fill(button.form, { [set]: button.ariaPressed === "true" ? "" : button.value });
  if (several) fill(button.form, JSON.parse(several));
  if ("gather" in button.dataset) gather(button);
  if (pick) for (const box of all(".pick")) box.checked = box.matches(`[data-has~=${pick}]`);
  if ("close" in button.dataset) close(slot);
}, true);

// ---- Swapping. Each fragment of a reply morphs into the element that has its id.

function morph(target, fresh, flash) {
  const before = new Map(flash ? all("[data-flash]").map((each) => [each, each.innerHTML]) : []);
  const isTyping = (node) => node.editedAt > sentAt || (node === document.activeElement && node.editedAt && node.matches("[type=text], textarea") && !node.tapped);
  Idiomorph.morph(target, fresh, {
    callbacks: {
      beforeNodeMorphed(old, next) {
        if (old.tagName === "DETAILS" && next.hasAttribute?.("data-insist")) old.open = true;
        return old === target || !old.classList?.contains("slot") || old.id !== next.id;
      },
      beforeAttributeUpdated(name, node) {
        if (!["value", "checked", "selected"].includes(name)) return name !== "open" && name !== "aria-busy";
        if (node.tagName === "BUTTON") return true;
        const group = node.type === "radio" ? all(`[name="${CSS.escape(node.name)}"]`, node.form) : [node.closest("select") ?? node];
        return !node.matches(".pick") && !group.some(isTyping);
      },
    },
  });
  for (const each of flash ? all("[data-flash]", target.parentNode) : []) {
    if (before.get(each) === each.innerHTML || matchMedia("(prefers-reduced-motion: reduce)").matches) continue;
    each.animate({ backgroundColor: ["#e8b93c66", "#e8b93c00"] }, 1500);
  }
}

function open(slot, fresh) {
  if (!slot.contains(document.activeElement)) slot.opener = document.activeElement;
  const focused = slot.contains(document.activeElement) && document.activeElement.id;
  slot.replaceChildren(...fresh.childNodes);
  if (slot.id === "panel-body" && !$("#panel").open) $("#panel").showModal();
  const first = $("form:not([data-form=saves]) [name=name], [name=word]", slot);
  ((focused && document.getElementById(focused)) || first || $("[tabindex='-1']", slot))?.focus();
  slot.scrollIntoView({ block: "nearest" });
}

let reply = {};
document.addEventListener("htmx:beforeSwap", ({ detail }) => (reply = detail));

htmx.defineExtension("by-id", {
  handleSwap(style, _target, fragments) {
    if (style !== "by-id") return false;
    const revision = reply.xhr.getResponseHeader("Scarbook-Revision");
    const current = revision && Number(revision) >= shown() && reply.requestConfig.headers["HX-Current-URL"].split("#")[0] === location.href.split("#")[0];
    const focused = document.activeElement;
    const landmarks = [];
    for (let node = focused; node; node = node.parentElement) if (node.id) landmarks.push(node.id);
    const swapped = [];
    for (const fresh of [...fragments.children]) {
      const target = document.getElementById(fresh.id);
      if (!target || ("live" in fresh.dataset && !current)) continue;
      if ("gone" in fresh.dataset) close(target.closest(".slot"));
      else if (fresh.matches(".slot")) open(target, fresh);
      else morph(target, fresh, reply.requestConfig.verb === "get");
      if (fresh.id === "notice") target.togglePopover?.(true);
      swapped.push(target);
    }
    if (current) $("#screen").dataset.revision = revision;
    if (current && stale <= sentAt) stale = 0;
    if (focused !== document.body && (document.activeElement === document.body || document.activeElement.disabled)) {
      const nearest = landmarks.map((id) => document.getElementById(id)).find((node) => node?.checkVisibility?.() && !node.disabled) ?? $("#screen");
      if (nearest.tabIndex < 0) nearest.tabIndex = -1;
      nearest.focus({ preventScroll: true });
    }
    return swapped;
  },
});

// ---- Listening. One stream for each tab, closed while the tab is hidden.

let stream, silence, streamTable;
let newest = 0;
let stale = 0; // When something besides the revision last changed, so that the next reply must be whole.

function catchUp() {
  enqueue(async () => {
    const table = $("#screen").dataset.table;
    if (table && (stale || newest > shown()) && !(await request("GET", `${table}/news`))) reconnectIn(1000);
  });
}

function reconnectIn(ms) {
  stream?.close();
  $("#offline").hidden = false;
  clearTimeout(silence);
  silence = setTimeout(listen, ms);
}

function listen() {
  const again = streamTable === $("#screen").dataset.table;
  stream?.close();
  clearTimeout(silence);
  stream = undefined;
  streamTable = $("#screen").dataset.table;
  if (!streamTable) return void ($("#offline").hidden = true);
  if (document.hidden) return;
  const source = (stream = new EventSource(`${streamTable}/events`));
  const on = (name, react) => source.addEventListener(name, (event) => {
    $("#offline").hidden = true;
    clearTimeout(silence);
    silence = setTimeout(reconnectIn, SILENCE_MS, 0);
    react(event);
  });
  const redraw = () => ((stale = performance.now()), catchUp());
  newest = 0;
  silence = setTimeout(reconnectIn, SILENCE_MS, 0);
  on("open", () => again && redraw());
  on("message", (event) => ((newest = Number(event.lastEventId)), catchUp()));
  on("heartbeat", catchUp);
  on("seats", redraw);
  on("presence", () => $("#dashboard, #people") && redraw());
  on("unseated", () => ((source.onerror = null), source.close(), enqueue(() => $("#screen").dataset.table && location.reload())));
  source.onerror = async () => {
    const refused = source.readyState === EventSource.CLOSED;
    reconnectIn(1000);
    if (refused && (await fetch(`${streamTable}/home`, { method: "HEAD" }).catch(() => ({}))).status === 401) location.reload();
  };
}

function arrived() {
  if ($("#panel").open) close($("#panel-body"));
  if (streamTable !== $("#screen").dataset.table) listen();
  else catchUp();
}

function localTimes() {
  for (const time of all("time")) time.textContent = new Date(time.dateTime).toLocaleString([], { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });
}

document.addEventListener("htmx:afterSettle", ({ target }) => {
  localTimes();
  if (target.id !== "page") return;
  $("#screen").focus({ preventScroll: true });
  arrived();
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden && document.activeElement.form?.dataset.form === "saves") submit(document.activeElement.form, { keep: 1 });
  listen();
});
addEventListener("offline", () => streamTable && reconnectIn(1000));
addEventListener("online", listen);
localTimes();
listen();
