// The reader's place is in the address, after the #. So it can be linked, reloaded and gone back to.

const changes = new EventTarget();
let current = new URLSearchParams(location.hash.slice(1));

addEventListener("popstate", () => {
  current = new URLSearchParams(location.hash.slice(1));
  changes.dispatchEvent(new Event("change"));
});

/** @param {string} name */
export const inAddress = (name) => current.get(name) ?? undefined;

/** @param {string} name */
export function numberInAddress(name) {
  const text = inAddress(name);
  return text && /^\d{1,6}$/.test(text) ? Number(text) : undefined;
}

/** @typedef {Record<string, string | number | null | undefined>} Parts */

/** @param {Parts} parts */
export function hrefOf(parts) {
  const given = Object.entries(parts).filter(([, value]) => value != null && value !== "");
  return `#${new URLSearchParams(given.map(([name, value]) => [name, `${value}`]))}`;
}

/**
 * Changes some parts of the address. A small step replaces the last one, so that Back skips it.
 * @param {Parts} parts
 */
export function go(parts, { isStep = false, isWhole = false } = {}) {
  const href = hrefOf({ ...(isWhole ? {} : Object.fromEntries(current)), ...parts });
  const isSame = href === `#${current}`;
  current = new URLSearchParams(href.slice(1));
  try {
    history[isStep || isSame ? "replaceState" : "pushState"](null, "", href);
  } catch {
    // Safari limits how often this is called. The page goes on, and the next call catches up.
  }
  changes.dispatchEvent(new Event("change"));
}

/** @param {AbortSignal} signal @param {() => void} listener */
export function onAddress(signal, listener) {
  changes.addEventListener("change", listener, { signal });
}
