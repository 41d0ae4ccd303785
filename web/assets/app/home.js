// The app's first page: a name or some PGN goes in, and earlier games are listed.

import { go, hrefOf, inAddress, onAddress } from "plytale/lib/address.js";
import { el, focusOn, redraw } from "plytale/lib/dom.js";
import { diagnosisOf, lastName, remember, siteOf } from "plytale/lib/reader.js";
import { call, causeOf, Refusal, remark } from "plytale/lib/server.js";
import { button, note, problem, working } from "plytale/lib/widgets.js";
import { say } from "plytale/lib/words.js";
import { gameList } from "plytale/report/games.js";

const SITES = { lichess: "Lichess", chesscom: "Chess.com" };
const MOST_PLAYERS = 4;

/** @typedef {{ids: string[], skipped: {line: number, reason: string}[]}} Added */

/**
 * Runs one piece of work at a time, and shows how it stands.
 * @param {HTMLElement} status
 */
function worker(status) {
  let isBusy = false;
  /** @param {string} text @param {() => Promise<Child>} work Gives what is left to show. */
  return async (text, work) => {
    if (isBusy) return;
    isBusy = true;
    redraw(status, working(text));
    redraw(status, await work().catch((error) => problem(causeOf(error))));
    status.scrollIntoView({ block: "nearest" });
    isBusy = false;
  };
}

/** @param {string | null} user A signed-in user can ask only for their own games. @param {AbortSignal} signal */
function nameForm(user, signal) {
  const own = {
    name: "name",
    required: true,
    maxlength: 50,
    autocapitalize: "none",
    autocomplete: "username",
    spellcheck: "false",
  };
  const input = /** @type {HTMLInputElement} */ (
    el("input", { ...own, value: user ?? lastName(), readonly: user !== null })
  );
  const sites = Object.entries(SITES).map(([value, label]) => {
    const checked = value === (siteOf(user ?? lastName()) ?? "lichess");
    return el("label.site", {}, el("input", { type: "radio", name: "site", value, checked }), label);
  });
  const status = el("div.status");
  const run = worker(status);

  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  function onsubmit(event) {
    event.preventDefault();
    const [name, site] = [input.value.trim().replace(/^@/, ""), `${new FormData(event.target).get("site")}`];
    const isDiagnosis = event.submitter?.classList.contains("diagnose");
    const variables = { name, site: site === "lichess" ? SITES.lichess : SITES.chesscom };
    run(say("fetching"), async () => {
      try {
        /** @type {Added} */
        const { ids } = await call("app/downloads", { method: "POST", query: { site, name }, signal });
        remember(name, site);
        go(isDiagnosis ? diagnosisOf(name) : { game: ids[0] }, { isWhole: true });
      } catch (error) {
        if (error instanceof Refusal && [400, 404].includes(error.status))
          return problem(say("no-such-user", variables));
        throw error;
      }
    });
  }
  return el(
    "form.card.by-name",
    { onsubmit },
    el("fieldset", {}, el("legend", {}, say("where-you-play")), sites),
    el("label.field", {}, say("your-name"), input),
    el(
      "div.actions",
      {},
      el("button.fetch.primary", {}, say("review-latest")),
      el("button.diagnose", {}, say("find-weak-spots")),
    ),
    status,
  );
}

/** @param {string | null} user @param {() => void} onAdded @param {AbortSignal} signal */
function pgnForm(user, onAdded, signal) {
  const text = /** @type {HTMLTextAreaElement} */ (
    el("textarea", { rows: 3, required: true, spellcheck: "false", placeholder: "1. e4 e5 2. Nf3 …" })
  );
  const status = el("div.status");
  const run = worker(status);

  /** @param {BodyInit} body @param {{player?: string, side?: string}} query */
  async function add(body, query) {
    /** @type {Added} */
    const { ids, skipped } = await call("app/games", { method: "POST", body, query, signal });
    if (query.player) remember(query.player);
    if (ids.length === 1 && skipped.length === 0) return void go({ game: ids[0] }, { isWhole: true });
    onAdded();
    const left = skipped.slice(0, 3).map((own) => problem(say("skipped", { cause: remark(own) })));
    return [el("p.done", { role: "status" }, say("added", { count: ids.length })), left];
  }

  /** @param {BodyInit} body */
  const read = (body) =>
    run(say("reading"), async () => {
      /** @type {string[] | Error} */
      const names = await call("app/players", { method: "POST", body, signal }).catch((error) => error);
      if (names instanceof Refusal && names.status === 422) return [problem(say("no-game-in-it")), note(names.message)];
      if (names instanceof Error) throw names;
      const known = names.find((name) => name.toLowerCase() === (user ?? lastName())?.toLowerCase());
      if (known) return add(body, { player: known });
      if (user) return problem(say("not-your-game", { name: user }));
      /** @param {string} label @param {{player?: string, side?: string}} query */
      const choice = (label, query) => button("player", label, () => run(say("reading"), () => add(body, query)));
      const sides = names.length < 2 && ["white", "black"].map((side) => choice(say(side), { side }));
      const choices = [sides || names.map((player) => choice(player, { player })), choice(say("nobody"), {})];
      focusOn(status);
      return [el("p.question", {}, say("which-player")), el("div.actions", {}, choices)];
    });

  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    read(text.value);
  };
  /** @param {FileList | null | undefined} files */
  const readFiles = (files) =>
    files?.length && read(files.length === 1 ? files[0] : new Blob([...files].flatMap((own) => [own, "\n\n"])));
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    readFiles(target.files);
    target.value = "";
  };
  const picker = el(
    "label.button",
    {},
    say("choose-file"),
    el("input.unseen", { type: "file", multiple: true, onchange }),
  );
  const actions = el("div.actions", {}, el("button.paste", {}, say("review-this")), picker);
  const form = el("form.card.by-pgn", { onsubmit }, el("label.field", {}, say("paste"), text), actions, status);

  /** @param {DragEvent} event */
  const onDrag = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") readFiles(event.dataTransfer.files);
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
    document.addEventListener(type, onDrag, { signal });
  return form;
}

/** @param {string | null} user @param {AbortSignal} signal */
export async function homePage(user, signal) {
  const [list, players] = [gameList(signal), el("div.actions.players")];
  const none = note(say("no-games-yet"));
  const earlier = el(
    "section.earlier",
    {},
    el("div.top", {}, el("h2", {}, say("your-games")), players),
    none,
    list.nodes,
  );

  /** @param {Heading[]} before @param {string} [after] */
  async function load(before = [], after) {
    /** @type {{headings: Heading[], next: string | null}} */
    const { headings, next } = await call("app/games", { query: { after, limit: "50" }, signal });
    const all = [...before, ...headings];
    const more = next ? () => reload(all, next) : undefined;
    list.show(
      all.map((heading) => ({ href: hrefOf({ game: heading.id }), heading })),
      more,
    );
    none.hidden = all.length > 0 || !!next;
    const names = all
      .filter((own) => own.speed)
      .flatMap((own) => own.sides.flatMap((it) => (it.side === own.user && it.name) || []));
    const links = [...new Set(names)].map((name) =>
      el("a.button", { href: hrefOf(diagnosisOf(name)) }, say("diagnosis-of", { name })),
    );
    redraw(players, links.slice(0, MOST_PLAYERS));
  }
  /** @type {typeof load} */
  const reload = (before, after) => load(before, after).catch((error) => redraw(players, problem(causeOf(error))));

  /** On a phone the list is below the forms, so a link can ask for it. */
  function showList() {
    if (!inAddress("list")) return;
    earlier.scrollIntoView({ block: "start" });
    go({ list: null }, { isStep: true });
  }
  await load();
  onAddress(signal, showList);
  requestAnimationFrame(showList);
  document.title = "Plytale";
  const header = el("header.hero", {}, el("h1", {}, say("motto")), el("p", {}, say("pitch")));
  return [
    header,
    el(
      "div.ways-in",
      {},
      nameForm(user, signal),
      pgnForm(user, () => reload(), signal),
    ),
    earlier,
  ];
}
