// A player's tactics in figures, and beside other players'.

import { NO_TRY, playedIn } from "plytale/diagnosis/practice.js";
import { go, inAddress } from "plytale/lib/address.js";
import { el } from "plytale/lib/dom.js";
import { button, note, section, table, tabs } from "plytale/lib/widgets.js";
import { figure, percent, say, themeName } from "plytale/lib/words.js";

const OUTCOMES = /** @type {const} */ (["spotted", "missed", "excluded", "allowed"]);
const COLOURS = /** @type {const} */ (["all", "white", "black"]);

/** The share found, and those missed and allowed in 100 moves. @param {Tactic | undefined} tactic @param {number} enough */
function ratesOf(tactic, enough) {
  /** @param {number} count */
  const measuring = (count = 0) => el("span.note", {}, say("measuring", { have: count, enough }));
  /** @param {"missed" | "allowed"} outcome */
  const frequency = (outcome) => {
    const rate = tactic?.[`${outcome}_per_100_moves`];
    return rate == null ? measuring(tactic?.[outcome].scenes) : figure(rate, 2);
  };
  const judged = tactic && tactic.spotted.scenes + tactic.missed.scenes;
  return [
    tactic?.discovery_rate == null ? measuring(judged) : percent(tactic.discovery_rate / 100),
    frequency("missed"),
    frequency("allowed"),
  ];
}

/** @param {DiagnosisView} view */
function drawPeers({ diagnosis: { all, peers }, unlike, enough }) {
  if (!peers) return el("p.peers", {}, [say("no-peers"), ...unlike.map((what) => say(`unlike-${what}`))].join(" "));
  const measured = peers.summary.tactics.filter(
    (own) => own.discovery_rate !== null || own.allowed_per_100_moves !== null,
  );
  const rows = measured.map((theirs) => {
    const [own, other] = [all.tactics.find((it) => it.theme === theirs.theme), theirs].map((it) => ratesOf(it, enough));
    return [themeName(theirs.theme), own[0], other[0], own[2], other[2]];
  });
  const { from, to, games, summary } = peers;
  return [
    el("p.peers", {}, say("peers", { from: `${from}`, to: `${to}`, games, move: summary.first_behind ?? 0 })),
    table([say("tactic"), say("you-find"), say("they-find"), say("you-allow"), say("they-allow")], rows),
  ];
}

/** @param {DiagnosisView} view @param {Counts} counts */
function drawFallingBehind({ comebacks }, { games, games_behind, first_behind }) {
  const rows = comebacks
    .filter((row) => row.games > 0)
    .map((row) => [figure(row.deficit_cp / 100), percent(row.not_lost / row.games)]);
  return section(
    say("falling-behind"),
    first_behind !== null &&
      el("p", {}, say("first-behind", { behind: games_behind, games, move: Math.round(first_behind) })),
    note(say("comebacks")),
    table([say("behind-by"), say("not-lost")], rows),
  );
}

/** @param {DiagnosisView} view */
export function drawTactics(view) {
  const colour = COLOURS.find((own) => own === inAddress("colour")) ?? "all";
  const counts = view.diagnosis[colour];
  const theme = counts.tactics.find((own) => own.theme === inAddress("tactic"))?.theme;
  const outcome = OUTCOMES.find((own) => own === inAddress("outcome"));
  /** @param {Tactic} tactic @param {Outcome} kind */
  const cell = (tactic, kind) => {
    const { scenes, games } = tactic[kind];
    const pressed = { "aria-pressed": `${tactic.theme === theme && kind === outcome}` };
    const count = button("count", scenes, () => go({ tactic: tactic.theme, outcome: kind }, { isStep: true }), pressed);
    return scenes === 0 ? "0" : [count, el("span.note", {}, " ", say("in-games", { count: games }))];
  };
  const hasRates = counts.tactics.some(
    (own) => (own.discovery_rate ?? own.missed_per_100_moves ?? own.allowed_per_100_moves) !== null,
  );
  const rows = counts.tactics.map((own) => [
    themeName(own.theme),
    ...OUTCOMES.map((kind) => cell(own, kind)),
    ...(hasRates ? ratesOf(own, view.enough) : []),
  ]);
  const chips = view.games
    .filter((game) => colour === "all" || game.side === colour)
    .flatMap((game) => game.scenes.map((scene) => ({ game, scene })))
    .filter(({ scene }) => scene.outcome === outcome && scene.themes.includes(theme ?? ""))
    .map(({ game, scene }) => {
      const open = () => go({ ...NO_TRY, tab: "practice", scene: scene.key });
      return button("chip", [playedIn(scene), el("span.note", {}, " ", game.opponent)], open);
    });
  const heads = ["tactic", ...OUTCOMES, ...(hasRates ? ["found", "missed-per-100", "allowed-per-100"] : [])].map((id) =>
    say(id),
  );
  /** @type {[string, string][]} */
  const colours = COLOURS.map((own) => [own, say(own === "all" ? "all-games" : `as-${own}`)]);
  return [
    section(
      say("tactics"),
      tabs(colours, colour, (own) => go({ colour: own }, { isStep: true })),
      theme && outcome && el("div.chips.positions", {}, el("h3", {}, `${themeName(theme)} · ${say(outcome)}`), chips),
      rows.length > 0 ? table(heads, rows) : note(say("none-yet")),
      note(say("tactics-note", { enough: view.enough })),
    ),
    section(say("beside-others"), drawPeers(view)),
    drawFallingBehind(view, counts),
  ];
}
