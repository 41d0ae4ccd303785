// The reader's language, and the page's own sentences in it.

import { lasting } from "plytale/lib/storage.js";
import messages from "plytale/messages.js";

const CHOSEN = "plytale-language";

/** What the page was written with. @type {Given} */
export const given = JSON.parse(document.getElementById("data")?.textContent ?? "");

export const languages = Object.keys(messages);

const wishes = [new URLSearchParams(location.search).get("lang"), lasting.get(CHOSEN), given.language];
export const language =
  [...wishes, ...navigator.languages].map((tag) => tag?.split("-")[0] ?? "").find((code) => languages.includes(code)) ??
  "en";

/** The address holds the reader's place, so the page comes back to it. @param {string} code */
export function switchTo(code) {
  lasting.set(CHOSEN, code);
  location.search = `lang=${code}`;
}

/** @param {string} code */
export const nameOfLanguage = (code) => messages[code].language;

/**
 * A message with its variables filled in. With a `count`, one named ID-one is used for the singular.
 * @param {string} id @param {Record<string, string | number>} variables
 */
export function say(id, variables = {}) {
  const form = "count" in variables && new Intl.PluralRules(language).select(Number(variables.count));
  const message = messages[language][`${id}-${form}`] ?? messages[language][id];
  if (message === undefined) throw new Error(`there is no message ${id}`);
  return message.replace(/\{\$([\w-]+)\}/g, (_, name) => {
    const value = variables[name];
    if (value === undefined) throw new Error(`the message ${id} lacks its ${name}`);
    return typeof value === "number" ? figure(value) : value;
  });
}

/** @param {number} value */
export const figure = (value, decimals = 1) => value.toLocaleString(language, { maximumFractionDigits: decimals });

/** @param {number} share From 0 to 1. */
export const percent = (share) => share.toLocaleString(language, { style: "percent" });

/** @param {string} time As in 2025-03-31, perhaps with more after it. */
export const dayOf = (time) =>
  new Date(`${time.slice(0, 10)}T12:00`).toLocaleDateString(language, { dateStyle: "medium" });

/** @param {string} theme */
export const themeName = (theme) => say(`theme-${theme.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`);

/** A move with the language's piece letters. @param {string} san */
export const spelt = (san) => san.replace(/[KQRBN]/g, (own) => say("piece-letters").split(" ")["KQRBN".indexOf(own)]);
