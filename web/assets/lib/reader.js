// What this browser remembers of its reader: the name that they last gave, and where each name plays.

import { lasting } from "plytale/lib/storage.js";

const [NAME, SITE] = ["plytale-name", "plytale-site"];

export const lastName = () => lasting.get(NAME);

/** @param {string | null} name */
export const siteOf = (name) => lasting.get(`${SITE}/${name?.toLowerCase()}`);

/** @param {string} name @param {string} [site] */
export function remember(name, site) {
  lasting.set(NAME, name);
  if (site) lasting.set(`${SITE}/${name.toLowerCase()}`, site);
}

/** The address of a player's diagnosis. @param {string} name */
export const diagnosisOf = (name) => ({ diagnosis: name, site: siteOf(name) });
