// Where a player's progress is kept: on the server if there is one, and else in this browser.

import { call, causeOf, isServed, Refusal } from "plytale/lib/server.js";
import { lasting } from "plytale/lib/storage.js";
import { isEmpty, merged, noProgress, readProgress } from "plytale/progress/schedule.js";

/** @param {string} key */
const storedAt = (key) => readProgress(lasting.get(key)) ?? noProgress();

/** Each change is merged with what is stored, which another tab may have added to. @param {string} key @param {AbortSignal} signal */
function inBrowser(key, signal) {
  const reload = () => {
    keeper.progress = storedAt(key);
    keeper.onChange();
  };
  /** @type {Keeper} */
  const keeper = {
    progress: storedAt(key),
    place: "browser",
    hasUnsent: false,
    onChange() {},
    add(changes) {
      lasting.set(key, JSON.stringify(merged(storedAt(key), changes)));
      reload();
    },
    async remove() {
      lasting.set(key, null);
      reload();
    },
  };
  addEventListener("storage", (event) => event.key === key && reload(), { signal });
  return keeper;
}

/**
 * The schedules that pages without a server have left in this browser. Each is given once, so that
 * progress which is deleted later does not come back.
 * @param {string} name
 */
function leftBehind(name) {
  const keys = lasting.keys().filter((key) => key.slice(0, key.lastIndexOf("/")) === `plytale/${name}`);
  const fresh = keys.filter((key) => lasting.get(`carried-${key}`) === null);
  for (const key of fresh) lasting.set(`carried-${key}`, "");
  return fresh.map(storedAt).reduce(merged, noProgress());
}

/** A change waits in the browser until the server has it. @param {string} name @param {AbortSignal} signal */
function onServer(name, signal) {
  const [path, outbox] = [`v1/users/${encodeURIComponent(name)}/progress`, `plytale-unsent/${name}`];
  const otherTabs = new BroadcastChannel(outbox);
  let queue = Promise.resolve();

  async function exchange() {
    const sent = lasting.get(outbox);
    try {
      const whole = await call(path, sent ? { method: "POST", body: sent } : {});
      if (lasting.get(outbox) === sent) lasting.set(outbox, null);
      keeper.progress = merged(whole, storedAt(outbox));
      keeper.hasUnsent = false;
      if (sent) otherTabs.postMessage(null);
    } catch (error) {
      causeOf(error);
      // What the server will never take must not hold back later changes.
      if (error instanceof Refusal && [400, 413].includes(error.status)) lasting.set(outbox, null);
      keeper.hasUnsent = sent !== null;
    }
    if (!signal.aborted) keeper.onChange();
  }
  const sync = () => {
    queue = queue.then(exchange);
  };

  /** @type {Keeper} */
  const keeper = {
    progress: storedAt(outbox),
    place: "server",
    hasUnsent: false,
    onChange() {},
    add(changes) {
      if (!isEmpty(changes)) lasting.set(outbox, JSON.stringify(merged(storedAt(outbox), changes)));
      keeper.progress = merged(keeper.progress, changes);
      keeper.onChange();
      sync();
    },
    async remove() {
      await queue;
      keeper.progress = await call(path, { method: "DELETE" });
      lasting.set(outbox, null);
      otherTabs.postMessage(null);
      keeper.onChange();
    },
  };
  otherTabs.addEventListener("message", sync, { signal });
  for (const event of ["focus", "online"]) addEventListener(event, sync, { signal });
  keeper.add(leftBehind(name));
  return keeper;
}

/**
 * @param {string | null | undefined} player A game may not name its reader.
 * @param {string} subject A browser keeps a record for each, such as a diagnosis's speed.
 * @param {AbortSignal} signal
 */
export function keeperFor(player, subject, signal) {
  const name = player?.toLowerCase() ?? "";
  return isServed && name ? onServer(name, signal) : inBrowser(`plytale/${name}/${subject}`, signal);
}
