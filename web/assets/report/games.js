// A list of games, with its filters.

import { go, inAddress, onAddress } from "plytale/lib/address.js";
import { el, redraw } from "plytale/lib/dom.js";
import { button, select } from "plytale/lib/widgets.js";
import { dayOf, percent, say, themeName } from "plytale/lib/words.js";

const PAGE = 100;
/** A shorter list is read at a glance. */
const LEAST_FILTERED = 3;

/** @param {Heading} heading */
export function titleOfGame({ id, sides, has_game }) {
  return has_game ? sides.map((own) => own.name ?? say(own.side)).join(" – ") : id;
}

/** @param {Heading} heading */
function endOf({ user, result }) {
  if (!user || !result || !["1-0", "0-1", "1/2-1/2"].includes(result)) return null;
  return result.startsWith("1/2") ? "drawn" : (result === "1-0") === (user === "white") ? "won" : "lost";
}

/** Each filter's values for a game, and how one is named. @type {Record<string, [(own: Heading) => (string | null)[], (value: string) => string]>} */
const FILTERS = {
  result: [
    (own) => [endOf(own) ?? own.result],
    (value) => (["won", "drawn", "lost"].includes(value) ? say(value) : value),
  ],
  colour: [(own) => [own.user], say],
  speed: [(own) => [own.speed], say],
  tactic: [(own) => own.themes, themeName],
};

/** @param {Link} link */
function drawRow({ href, heading }) {
  const { sides, user, day, speed, opening, result } = heading;
  const accuracy = sides.flatMap((own) =>
    own.accuracy !== null && (!user || own.side === user) ? [percent(own.accuracy / 100)] : [],
  );
  const [end, details] = [
    endOf(heading),
    [day && dayOf(day), speed && say(speed), opening].filter(Boolean).join(" · "),
  ];
  const row = [
    el(`span.end.${end ?? ""}`, {}, end ? say(end) : (result?.replaceAll("1/2", "½") ?? "*")),
    el("span.about", {}, el("strong", {}, titleOfGame(heading)), el("span.note", {}, details)),
    accuracy.length > 0 &&
      el("span.accuracy", {}, el("strong", {}, accuracy.join(" / ")), el("span.note", {}, say("accuracy"))),
  ];
  return el("li", { "data-key": href }, el("a.game", { href }, row));
}

/** @param {AbortSignal} signal */
export function gameList(signal) {
  const oninput = () => go({ search: search.value }, { isStep: true });
  const attributes = {
    type: "search",
    placeholder: say("search-hint"),
    "aria-label": say("search"),
    autocomplete: "off",
    oninput,
  };
  const search = /** @type {HTMLInputElement} */ (el("input", attributes));
  const [selects, list] = [el("div.selects"), el("div")];
  const filters = el("div.filters", {}, search, selects);
  /** @type {Link[]} */
  let links = [];
  /** @type {(() => void) | undefined} */
  let fetchMore;
  let most = PAGE;

  function draw() {
    const text = inAddress("search") ?? "";
    if (search.value !== text) search.value = text;
    const own = Object.entries(FILTERS).map(([name, [valuesOf, nameOf]]) => {
      const values = [...new Set(links.flatMap((link) => valuesOf(link.heading)))].filter((it) => it !== null).sort();
      return { name, valuesOf, nameOf, values, chosen: values.find((value) => value === inAddress(name)) };
    });
    const found = links.filter(({ heading }) => {
      const about = [titleOfGame(heading), heading.opening, heading.day].join(" ").toLowerCase();
      const hasWords = text
        .toLowerCase()
        .split(/\s+/)
        .every((word) => about.includes(word));
      return hasWords && own.every(({ chosen, valuesOf }) => !chosen || valuesOf(heading).includes(chosen));
    });
    const choices = own.map(({ name, nameOf, values, chosen }) => {
      /** @type {[string, string][]} */
      const options = values.map((value) => [value, nameOf(value)]);
      const any = say(`any-${name}`);
      return (
        (values.length > 1 || !!chosen) &&
        select(any, [["", any], ...options], chosen, (value) => go({ [name]: value }, { isStep: true }))
      );
    });
    const showMore = () => {
      most += PAGE;
      draw();
    };
    const more = found.length > most ? showMore : fetchMore;
    filters.hidden = links.length < LEAST_FILTERED && found.length === links.length;
    redraw(selects, choices);
    redraw(
      list,
      el(
        "p.note.found",
        { role: "status" },
        found.length < links.length && `${say("games-found")} ${found.length} / ${links.length}`,
      ),
      found.length > 0 && el("ul.games", {}, found.slice(0, most).map(drawRow)),
      more && button("more", say("show-more"), more),
    );
  }

  onAddress(signal, draw);
  return {
    nodes: [filters, list],
    /** @param {Link[]} all @param {() => void} [more] Fetches further games, if there are any. */
    show(all, more) {
      [links, fetchMore] = [all, more];
      draw();
    },
  };
}
