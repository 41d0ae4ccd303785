// Small parts that several pages use.

import { el, svg } from "plytale/lib/dom.js";
import { say, themeName } from "plytale/lib/words.js";

const ICONS = {
  back: "M15 5l-7 7l7 7",
  forward: "M9 5l7 7l-7 7",
  start: "M6 5v14M18 5l-7 7l7 7",
  flip: "M8 19V5M4 9l4-4l4 4M16 5v14M12 15l4 4l4-4",
};

/**
 * Without an action it is dimmed. It is never disabled, as it would then drop the focus.
 * @param {string} classes The first tells it from its neighbours.
 * @param {Child} label @param {(() => void) | null | undefined | false} action @param {Attributes} attributes
 */
export function button(classes, label, action, attributes = {}) {
  const own = { type: "button", onclick: action || null, "aria-disabled": !action && "true" };
  return el(`button.${classes}`, { ...own, ...attributes }, label);
}

/** @param {keyof ICONS} icon @param {string} name @param {(() => void) | null | undefined} action */
export function iconButton(icon, name, action) {
  const drawing = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[icon] }));
  return button(`${icon}.icon`, drawing, action, { "aria-label": name, title: name });
}

/**
 * Buttons of which one is pressed.
 * @template {string | number} T @param {[T, string][]} options @param {T | null | undefined} chosen @param {(value: T) => void} choose
 */
export function tabs(options, chosen, choose) {
  /** @param {[T, string]} option */
  const tab = ([value, label]) => button("tab", label, () => choose(value), { "aria-pressed": `${value === chosen}` });
  return el("div.tabs", {}, options.map(tab));
}

/**
 * @param {string} name @param {[string, string][]} options
 * @param {string | undefined} chosen @param {(value: string) => void} choose
 */
export function select(name, options, chosen, choose) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = (event) => choose(event.target.value);
  const own = options.map(([value, label]) => el("option", { value, selected: value === chosen }, label));
  return el("select", { "aria-label": name, "data-key": name, onchange }, own);
}

/** On a narrow screen, each row of a wide table becomes a block. @param {string[]} heads @param {Child[][]} rows */
export function table(heads, rows) {
  /** @param {Child} cell @param {number} index */
  const cellOf = (cell, index) =>
    index === 0 ? el("th", { scope: "row" }, cell) : el("td", { "data-head": heads[index] }, cell);
  const head = heads.map((text) => el("th", { scope: "col" }, text));
  const body = rows.map((cells) => el("tr", {}, cells.map(cellOf)));
  return el(heads.length > 4 ? "table.wide" : "table", {}, el("thead", {}, el("tr", {}, head)), el("tbody", {}, body));
}

/** @param {string} key A fold with another key starts closed. @param {string} title @param {Child[]} content */
export const fold = (key, title, ...content) => el("details", { "data-key": key }, el("summary", {}, title), content);

/** @param {string} title @param {Child[]} content */
export const section = (title, ...content) => el("section.card", {}, el("h2", {}, title), content);

/** @param {Child[]} content */
export const note = (...content) => el("p.note", {}, content);

/** @param {string} text */
export const problem = (text) => el("p.problem", { role: "alert" }, text);

/** @param {string} text @param {number} [share] From 0 to 1, if it is known. */
export const working = (text, share) =>
  el("div.working", {}, el("span", {}, text), el("progress", { value: share, "aria-label": text }));

/** @param {string[]} themes */
export const themeTags = (themes) => themes.map((theme) => el("span.theme", {}, themeName(theme)));

/** Asks before something is lost. The safe answer has the focus. @param {string} question @param {string} deed */
export function confirmed(question, deed) {
  const dialog = /** @type {HTMLDialogElement} */ (el("dialog", { "aria-label": deed }));
  const answers = [
    button("cancel", say("cancel"), () => dialog.close(), { autofocus: true }),
    button("confirm.danger", deed, () => dialog.close("yes")),
  ];
  dialog.append(el("p", {}, question), el("div.actions", {}, answers));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}
