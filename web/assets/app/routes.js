// Which page of the served app the address names.

import { homePage } from "plytale/app/home.js";
import { liveDiagnosis } from "plytale/diagnosis/live.js";
import { inAddress, onAddress } from "plytale/lib/address.js";
import { announce, el, focusOn } from "plytale/lib/dom.js";
import { call, causeOf, Refusal, takeToken } from "plytale/lib/server.js";
import { problem } from "plytale/lib/widgets.js";
import { say } from "plytale/lib/words.js";
import { liveReview } from "plytale/review/live.js";

/** @param {AbortSignal} signal @returns {Promise<Child>} */
async function pageInAddress(signal) {
  const [game, player] = [inAddress("game"), inAddress("diagnosis")];
  if (game) return liveReview(game, signal);
  if (player) return liveDiagnosis(player, signal);
  /** @type {{user: string | null}} */
  const { user } = await call("app/caller", { signal });
  return homePage(user, signal);
}

/** @param {HTMLElement} main @param {AbortSignal} forGood */
export function startApp(main, forGood) {
  let visit = new AbortController();
  /** @type {string | undefined} */
  let shown;

  async function route() {
    const isNewUser = takeToken();
    const wanted = JSON.stringify(
      inAddress("diagnosis") ? ["diagnosis", "speed"].map(inAddress) : inAddress("game") || null,
    );
    if (wanted === shown && !isNewUser) return;
    const isFirst = shown === undefined;
    visit.abort();
    [visit, shown] = [new AbortController(), wanted];
    const { signal } = visit;
    announce("");
    const page = await pageInAddress(signal).catch((error) => {
      const isAbsent = error instanceof Refusal && error.status === 404;
      return el("header", {}, el("h1", {}, "Plytale"), problem(isAbsent ? say("no-such-game") : causeOf(error)));
    });
    if (signal.aborted) return;
    main.replaceChildren(el("div", {}, page));
    if (isFirst) return;
    scrollTo(0, 0);
    focusOn(main);
  }
  onAddress(forGood, route);
  route();
}
