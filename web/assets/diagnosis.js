// The page of a player's diagnosis.

import { capital, counted, el, setChildren, table, tabs } from "plytale/dom.js";
import { practicePanel } from "plytale/practice.js";

const OUTCOMES = ["spotted", "missed", "excluded", "allowed"];

const tile = (figure, text) => el("div.card.tile", {}, el("span.figure", {}, figure), el("span.note", {}, text));
const firstBehind = (summary) => (summary.first_behind == null ? "Never" : `Move ${summary.first_behind}`);

function drawTiles(summary) {
  return el(
    "div.tiles",
    {},
    tile(summary.games, `games, with ${counted(summary.moves, "move")} of yours`),
    tile(
      firstBehind(summary),
      `is when you first fall 1.5 behind: the median of ${counted(summary.games_behind, "game")}`,
    ),
    tile(summary.losses, `lost, ${summary.lost_on_time} of them on time and ${summary.abandoned} by leaving`),
  );
}

function rates(tactic, enough) {
  const measuring = (count) => el("span.note", {}, `measuring (${count}/${enough})`);
  const frequency = (kind) => tactic?.[`${kind}_per_100_moves`]?.toFixed(2) ?? measuring(tactic?.[kind].scenes ?? 0);
  const judged = tactic ? tactic.spotted.scenes + tactic.missed.scenes : 0;
  return [
    tactic?.discovery_rate == null ? measuring(judged) : `${Math.round(tactic.discovery_rate)}%`,
    frequency("missed"),
    frequency("allowed"),
  ];
}

function drawPeers({ diagnosis: { all, peers, no_peers }, names, enough }) {
  if (!peers) return el("p.card.peers", {}, no_peers);
  const rows = peers.summary.tactics
    .filter((tactic) => tactic.discovery_rate != null || tactic.allowed_per_100_moves != null)
    .map((theirs) => {
      const [own, other] = [all.tactics.find((tactic) => tactic.theme === theirs.theme), theirs].map((tactic) =>
        rates(tactic, enough),
      );
      return [names[theirs.theme], own[0], other[0], own[2], other[2]];
    });
  return el(
    "div.card.peers",
    {},
    el(
      "p",
      {},
      `Lichess players rated ${peers.from} to ${peers.to}, in ${peers.games} rapid games. They first fall 1.5 behind at move ${peers.summary.first_behind}.`,
    ),
    table(["Tactic", "You find", "They find", "You allow, per 100 moves", "They allow"], rows),
  );
}

function drawComebacks(comebacks) {
  const rows = comebacks.filter((row) => row.games > 0);
  const shares = rows.map((row) => `${Math.round((100 * row.not_lost) / row.games)}%`);
  return el(
    "div.card",
    {},
    el(
      "p",
      {},
      "Falling behind is a place to start a review, and not the end of the game. In analysed rapid games on Lichess, with ten or more moves still played:",
    ),
    table(["First behind by", ...rows.map((row) => row.deficit_cp / 100)], [["Did not lose", ...shares]]),
  );
}

export function diagnosisPage(data) {
  const { diagnosis, scenes, names, enough, comebacks } = data;
  const { player, speed, depth, advice } = diagnosis;
  const [practice, show] = practicePanel(scenes, `plytale/${player.toLowerCase()}/${speed}`, (theme) => names[theme]);
  const figures = el("div");

  function draw(colour, theme, outcome) {
    const cell = (tactic, kind) => {
      const { scenes: count, games } = tactic[kind];
      const pressed = `${tactic.theme === theme && kind === outcome}`;
      const button = el(
        "button.count",
        { "aria-pressed": pressed, onclick: () => draw(colour, tactic.theme, kind) },
        count,
      );
      return count === 0 ? "0" : [button, el("span.note", {}, ` in ${counted(games, "game")}`)];
    };
    const rows = diagnosis[colour].tactics.map((tactic) => [
      names[tactic.theme],
      ...OUTCOMES.map((kind) => cell(tactic, kind)),
      ...rates(tactic, enough),
    ]);
    const chosen = scenes.filter(
      (scene) => scene.outcome === outcome && scene.themes.includes(theme) && ["all", scene.side].includes(colour),
    );
    const chip = (scene) =>
      el("button.chip", { onclick: () => show(scene) }, scene.move, el("span.note", {}, ` ${scene.opponent ?? ""}`));
    setChildren(
      figures,
      tabs({ all: "All games", white: "As White", black: "As Black" }, colour, draw),
      drawTiles(diagnosis[colour]),
      el(
        "div.card",
        {},
        table(["Tactic", ...OUTCOMES.map(capital), "Found", "Missed per 100 moves", "Allowed per 100"], rows),
        theme && el("div.chips", {}, el("h3", {}, `${names[theme]}, ${outcome}`), chosen.map(chip)),
        el(
          "p.note",
          {},
          `Choose a count to see its positions. A tactic is missed or allowed when your move cost 1.0 or more, and excluded when it cost less. A rate needs ${enough} cases.`,
        ),
      ),
    );
  }
  draw("all");
  const lead = advice.length
    ? el(
        "ol.advice.card",
        {},
        advice.map((text) => el("li", {}, text)),
      )
    : el("p.card", {}, "No slip has come up twice in these games.");
  const section = (title, ...content) => el("section", {}, el("h2", {}, title), content);
  return [
    el(
      "header",
      {},
      el(
        "div",
        {},
        el("h1", {}, player),
        el("p.note", {}, `${counted(diagnosis.all.games, `rated ${speed} game`)} at depth ${depth}`),
      ),
    ),
    el(
      "main",
      {},
      section("Work on these first", lead),
      section("Practice", practice),
      section("Your tactics", figures),
      section("Beside other players", drawPeers(data), drawComebacks(comebacks)),
    ),
  ];
}
