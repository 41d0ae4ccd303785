// The browser's storage. A browser may refuse it, and then what is kept lasts as long as the page.

/** @param {() => Storage} open */
function storageOr(open) {
  /** @type {Map<string, string>} */
  const instead = new Map();
  /** @template T @param {(storage: Storage) => T} action @param {() => T} otherwise */
  const attempt = (action, otherwise) => {
    try {
      return action(open());
    } catch {
      return otherwise();
    }
  };
  return {
    /** @param {string} key */
    get: (key) =>
      instead.get(key) ??
      attempt(
        (storage) => storage.getItem(key),
        () => null,
      ),
    /** @param {string} key @param {string | null} text */
    set(key, text) {
      instead.delete(key);
      attempt(
        (storage) => (text === null ? storage.removeItem(key) : storage.setItem(key, text)),
        () => void (text !== null && instead.set(key, text)),
      );
    },
    keys: () => attempt(Object.keys, () => []),
  };
}

export const lasting = storageOr(() => localStorage);
export const forThisTab = storageOr(() => sessionStorage);
