// Where a player's games are won and lost.

import { el } from "plytale/lib/dom.js";
import { note, section, table } from "plytale/lib/widgets.js";
import { figure, say } from "plytale/lib/words.js";

const MOST_OPENINGS = 8;
const ENDS = /** @type {const} */ (["won", "drawn", "lost"]);

/** @param {Results} results @param {number} most The most games in a row of its table. */
function drawResults(results, most) {
  const counts = ENDS.map((end) => `${say(end)}: ${results[end]}`).join(", ");
  const parts = ENDS.map(
    (end) => results[end] > 0 && el(`span.${end}`, { style: `flex:${results[end]}` }, results[end]),
  );
  return el(
    "span.results",
    { role: "img", "aria-label": counts, title: counts, style: `width:${(100 * results.games) / most}%` },
    parts,
  );
}

/** @param {string} head @param {[Child, Results][]} rows */
function resultsTable(head, rows) {
  const most = Math.max(1, ...rows.map(([, results]) => results.games));
  const cells = rows.map(([name, results]) => [name, results.games, drawResults(results, most)]);
  return cells.length === 0
    ? note(say("none-yet"))
    : table([head, say("games"), ENDS.map((end) => say(end)).join(" / ")], cells);
}

/** @param {string} head @param {string} prefix @param {string[]} names @param {Record<string, Mistakes>} counts */
function mistakesTable(head, prefix, names, counts) {
  const rows = names
    .filter((name) => counts[name])
    .map((name) => {
      const { moves, mistakes } = counts[name];
      return [say(`${prefix}-${name}`), figure(moves), mistakes, el("strong", {}, figure((100 * mistakes) / moves))];
    });
  return table([head, say("moves"), say("mistake-count"), say("per-100-moves")], rows);
}

/** @param {DiagnosisView} view */
export function drawWonAndLost({ diagnosis: { won_and_lost: own, all, depth } }) {
  const lacking = all.games - (own?.games ?? 0);
  const older = lacking > 0 && note(say("older-games", { count: lacking }));
  if (!own) return older;
  /** @type {[Child, Results][]} */
  const openings = own.openings.map(({ name, side, results }) => [
    [name, el("div.note", {}, say(`as-${side}`))],
    results,
  ]);
  /** @type {[Child, Results][]} */
  const leads = [
    [say("was-winning"), own.winning],
    [say("was-losing"), own.losing],
  ];
  /** @type {[Child, Results][]} */
  const reasons = own.reasons.map(({ kind, results }) => [say(`reason-${kind}`), results]);
  const hasClock = Object.keys(own.clock).length > 0;
  const cards = [
    section(say("by-reason"), resultsTable(say("costliest"), reasons)),
    section(say("by-opening"), resultsTable(say("phase-opening"), openings.slice(0, MOST_OPENINGS))),
    section(say("by-phase"), mistakesTable(say("phase"), "phase", ["opening", "middlegame", "endgame"], own.phases)),
    section(
      say("by-clock"),
      hasClock
        ? mistakesTable(say("time-left"), "time", ["plenty", "some", "little"], own.clock)
        : note(say("no-clock")),
      el("p", {}, say("losses", { losses: all.losses, time: all.lost_on_time, left: all.abandoned })),
    ),
    section(say("converting"), resultsTable(say("position"), leads), note(say("winning-means"))),
  ];
  return [el("div.cards", {}, cards), note(say("small-counts", { depth })), older];
}
