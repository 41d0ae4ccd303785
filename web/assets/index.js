// A report's list of games.

import { el, labels, setChildren, table } from "plytale/dom.js";

const PAGE = 100;
const HEADS = [labels.game, labels.result, labels.accuracy, labels.moments, labels.date];

function outcome({ user, result }) {
  if (!user || !["1-0", "0-1", "1/2-1/2"].includes(result)) return null;
  return labels[result.startsWith("1/2") ? "drawn" : (result === "1-0") === (user === "white") ? "won" : "lost"];
}

function gameRow({ page, summary }) {
  const sides = summary.sides.filter((each) => each.accuracy != null && (!summary.user || each.side === summary.user));
  return [
    [el("a", { href: page }, summary.title), el("div.note", {}, summary.opening)],
    outcome(summary) ?? summary.result,
    sides.map((each) => `${Math.round(each.accuracy)}%`).join(" / "),
    summary.moments,
    summary.day,
  ];
}

export function indexPage(rows) {
  const [list, search] = [
    el("div.card"),
    el("input", { type: "search", placeholder: labels["search-hint"], "aria-label": labels.search }),
  ];
  const facets = {
    [labels["any-result"]]: (summary) => [outcome(summary) ?? summary.result],
    [labels["any-colour"]]: (summary) => [labels[summary.user]],
    [labels["any-speed"]]: (summary) => [labels[summary.speed]],
    [labels["any-tactic"]]: (summary) => summary.themes,
  };
  const filters = Object.entries(facets).flatMap(([name, values]) => {
    const all = [...new Set(rows.flatMap((row) => values(row.summary)))].filter(Boolean).sort();
    const select = el(
      "select",
      { "aria-label": name },
      el("option", { value: "" }, name),
      all.map((value) => el("option", { value }, value)),
    );
    return all.length > 1 ? [{ select, values }] : [];
  });

  function draw(most) {
    const words = search.value.toLowerCase().split(/\s+/);
    const found = rows.filter(({ summary }) => {
      const text = [summary.title, summary.opening, summary.day].join(" ").toLowerCase();
      const passes = ({ select, values }) => !select.value || values(summary).includes(select.value);
      return words.every((word) => text.includes(word)) && filters.every(passes);
    });
    setChildren(
      list,
      el("p.note", { "aria-live": "polite" }, `${labels["games-found"]} ${found.length} / ${rows.length}`),
      table(HEADS, found.slice(0, most).map(gameRow)),
      found.length > most && el("button", { onclick: () => draw(most + 5 * PAGE) }, labels["show-more"]),
    );
  }
  draw(PAGE);
  const form = el(
    "div.filters",
    { oninput: () => draw(PAGE) },
    search,
    filters.map(({ select }) => select),
  );
  return [el("header", {}, el("h1", {}, labels.games)), el("main", {}, form, list)];
}
