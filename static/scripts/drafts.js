// What has been typed into forms. A field is either untouched, and follows the server, or typed, and is kept here until
// the server has stored it. Drafts outlast their form, its screen and a reload.
//
// A draft has, for each typed field, its `values`, the value that it `was` when the typing began, and whether it has
// been `left`. It also has the `hidden` fields that an editor sends with every save.
import { findAll, isTextBox } from "./page.js";
import { shelf } from "./shelf.js";

const kept = shelf("draft");
/** This tab's own copies, which another tab with the same form open does not disturb. */
const drafts = new Map();

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const controlsOf = (form, name) => findAll("[name]", form).filter((control) => control.name === name);
const valueIn = (form, name) => controlsOf(form, name)[0]?.value;
const wasIn = (form, name) => JSON.parse(valueIn(form, "was") ?? "{}")[name] ?? null;
const listIn = (form, name) => JSON.parse(form.dataset[name] ?? "[]");
const hiddenIn = (form) => ["once", "trail"].map((name) => [name, valueIn(form, name) ?? ""]);
/** The box among a row of chips. A reply makes a chip of its word, so half a word is never sent. */
export const makesChip = (control) => control.matches(".chips > input");

export const isEditor = (form) => form.dataset.form === "saves";
const familyOf = (form) => `${form.dataset.draft ?? ""} | `;
export const draftKey = (form) => familyOf(form) + form.getAttribute("action");
export const formWith = (key) => findAll("form[data-form]").find((form) => draftKey(form) === key);
export const typedIn = (key) => (drafts.get(key) ?? kept.get(key))?.fields ?? {};

function change(key, how) {
  const draft = drafts.get(key) ?? kept.get(key) ?? { fields: {} };
  how(draft);
  drafts.set(key, draft);
  if (Object.keys(draft.fields).length && !draft.sent) kept.put(key, draft);
  else kept.remove(key);
}

export function noteTyped(control, { left }) {
  const { form, name, type } = control;
  if (!form?.matches("[data-form]") || !name || type === "password" || type === "file") return;
  change(draftKey(form), (draft) => {
    const was = name in draft.fields ? draft.fields[name].was : wasIn(form, name);
    draft.fields[name] = { values: new FormData(form).getAll(name), was, left };
    draft.hidden = hiddenIn(form);
  });
}

export function leaveAll(key) {
  change(key, ({ fields }) => Object.values(fields).forEach((field) => (field.left = true)));
}

/** Having seen someone else's version, the person keeps their own. */
export function overrule(key, theirs) {
  change(key, ({ fields }) => Object.keys(theirs).forEach((name) => fields[name] && (fields[name].was = theirs[name])));
}

export function forget(key, names) {
  change(key, ({ fields }) => names.forEach((name) => delete fields[name]));
}

export function forgetFamily(key) {
  const family = key.slice(0, key.indexOf(" | ") + 3);
  const relatives = family === " | " ? [key] : [...kept.keys(), ...drafts.keys()].filter((each) => each.startsWith(family));
  for (const each of relatives) {
    kept.remove(each);
    drafts.delete(each);
  }
}

/** A form that is on its way does not come back filled in, or it might be applied twice. */
export function markSent(key, sent) {
  change(key, (draft) => (draft.sent = sent));
}

/** Puts a draft back into its form, which has just opened. Returns whether there was one. */
export function restore(form) {
  const key = draftKey(form);
  drafts.delete(key);
  leaveAll(key);
  for (const [name, { values }] of Object.entries(typedIn(key))) {
    for (const control of controlsOf(form, name)) {
      if (["checkbox", "radio"].includes(control.type)) control.checked = values.includes(control.value);
      else control.value = values.at(-1) ?? "";
      const fold = control.closest("details");
      if (fold) fold.open = true;
    }
  }
  return Object.keys(typedIn(key)).length > 0;
}

/** An editor sends only the typed fields that have been left. Its form need not be open any more. */
export function editorValues(key) {
  const form = formWith(key);
  const fields = Object.entries(typedIn(key)).filter(([, field]) => field.left);
  const was = Object.fromEntries(fields.map(([name, field]) => [name, field.was]));
  const typed = fields.flatMap(([name, { values }]) => values.map((value) => [name, value]));
  const hidden = form ? hiddenIn(form) : ((drafts.get(key) ?? kept.get(key))?.hidden ?? []);
  return [...hidden, ["was", JSON.stringify(was)], ...typed];
}

/** Any other form sends all that it shows, and also what was typed in fields that have gone and may come back. */
export function formValues(form) {
  const values = new FormData(form);
  const was = JSON.parse(values.get("was") ?? "{}");
  for (const [name, field] of Object.entries(typedIn(draftKey(form)))) {
    const halfTyped = !field.left && controlsOf(form, name).some(makesChip);
    values.delete(name);
    for (const value of halfTyped ? [...field.values.slice(0, -1), ""] : field.values) values.append(name, value);
    was[name] = field.was;
  }
  values.set("was", JSON.stringify(was));
  return [...values];
}

/**
 * Brings a draft up to date with the server's drawing of its form, in answer to the values that were `sent`.
 * Returns the names of the fields in which the person's own input stands, whatever that drawing shows.
 */
export function absorb(key, drawn, sent) {
  const held = new Set();
  const [unstored, dropped] = [listIn(drawn, "typed"), listIn(drawn, "dropped")];
  const asked = JSON.parse(sent.find(([name]) => name === "was")?.[1] ?? "{}");
  const focused = document.activeElement;
  change(key, (draft) => {
    for (const [name, field] of Object.entries(draft.fields)) {
      const wasSent = name in asked;
      const typedSince = !wasSent || !same(field.values, sent.flatMap((pair) => (pair[0] === name ? [pair[1]] : [])));
      // The server tidies a line, which would take away the space before the next word.
      const beingTyped = focused.name === name && isTextBox(focused) && !field.left;
      if (typedSince || beingTyped) {
        held.add(name);
        if (wasSent && !unstored.includes(name) && isEditor(drawn)) field.was = wasIn(drawn, name);
      } else if (!unstored.includes(name) && (controlsOf(drawn, name).length || dropped.includes(name))) {
        delete draft.fields[name];
      }
    }
    // Outside an editor the server fills fields in too, as when one choice stands for several.
    for (const name of isEditor(drawn) ? [] : unstored.filter((each) => !held.has(each))) {
      draft.fields[name] = { values: new FormData(drawn).getAll(name), was: wasIn(drawn, name), left: true };
    }
    draft.hidden = hiddenIn(drawn);
  });
  return held;
}
