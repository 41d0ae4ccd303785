// A served diagnosis. It fetches the player's newest games, and fills in as they are searched.

import { diagnosisPage } from "plytale/diagnosis/page.js";
import { go, inAddress } from "plytale/lib/address.js";
import { el, redraw } from "plytale/lib/dom.js";
import { call, causeOf } from "plytale/lib/server.js";
import { note, problem, select, working } from "plytale/lib/widgets.js";
import { say } from "plytale/lib/words.js";

/** @typedef {{speed: string | null, speeds: Record<string, number>, left: number, view: DiagnosisView | null}} Live */

/** @param {string} name @param {AbortSignal} signal */
export function liveDiagnosis(name, signal) {
  const [path, site] = [`app/users/${encodeURIComponent(name)}/diagnosis`, inAddress("site")];
  const title = el("header", {}, el("h1", {}, say("diagnosis-of", { name })));
  const [speeds, status, body] = [el("div.speeds"), el("div.status"), el("div", {}, note(say("diagnosis-to-come")))];
  let speed = inAddress("speed");
  /** @type {ReturnType<typeof diagnosisPage> | undefined} */
  let page;

  /** @param {string} method */
  async function load(method) {
    /** @type {Live} */
    const live = await call(path, { method, query: { speed }, signal });
    if (!live.view) return live;
    speed = live.view.diagnosis.speed;
    /** @type {[string, string][]} */
    const options = Object.keys(live.speeds).map((own) => [own, say(own)]);
    /** @param {string} own */
    const choose = (own) => go({ diagnosis: name, site, speed: own }, { isWhole: true });
    redraw(speeds, options.length > 1 && select(say("speed"), options, speed, choose));
    if (page) page.update(live.view);
    else {
      page = diagnosisPage(live.view, name, signal);
      title.replaceWith(page.header);
      body.replaceChildren(...page.nodes);
    }
    return live;
  }

  /** Gives the cause if it fails. The games that are stored can be counted all the same. */
  const download = () =>
    call("app/downloads", { method: "POST", query: { site, name, speed, for_diagnosis: "true" }, signal }).then(
      () => null,
      causeOf,
    );

  async function follow() {
    redraw(status, working(say("fetching")));
    let live = await load("GET");
    let trouble = null;
    if (site) {
      trouble = await download();
      live = await load("GET");
      // The latest games were of several speeds, so there are more to be had of the main one.
      if (!speed && Object.keys(live.speeds).length > 1) {
        speed = live.speed ?? undefined;
        trouble = await download();
        live = await load("GET");
      }
    }
    while (live.left > 0) {
      const done = live.view?.games.length ?? 0;
      redraw(status, working(say("games-left", { count: live.left }), done / (done + live.left)));
      live = await load("POST");
    }
    trouble ??= live.view ? null : say("no-rated-games");
    if (!page) body.replaceChildren();
    redraw(status, trouble && problem(trouble));
  }

  document.title = `${say("diagnosis-of", { name })} · Plytale`;
  follow().catch((error) => redraw(status, problem(causeOf(error))));
  return [el("div.top", {}, title, status, speeds), body];
}
