// Practising one's own mistakes, on a schedule.

import { arrowFor, numbered, pictureOf, reach } from "plytale/board/notation.js";
import { createStage } from "plytale/board/stage.js";
import { isSlip } from "plytale/diagnosis/coaching.js";
import { go, hrefOf, inAddress, numberInAddress } from "plytale/lib/address.js";
import { el, redraw } from "plytale/lib/dom.js";
import { isServed } from "plytale/lib/server.js";
import { button, note, themeTags } from "plytale/lib/widgets.js";
import { dayOf, say, spelt, themeName } from "plytale/lib/words.js";
import { dueAt, record } from "plytale/progress/schedule.js";
import { createAnswers } from "plytale/review/answers.js";
import { atSpot, drawLines, drawPlayOn, plainCard, titleOf } from "plytale/review/card.js";
import { hintAt, judge, pictureOfTry } from "plytale/review/retry.js";

/** @typedef {Scene & {game: DiagnosedGame}} Task */

export const NO_TRY = { tried: null, mode: null, part: null, line: null, at: null };

/** The player's own move, with its number. @param {Scene} scene */
export const playedIn = ({ ply, played }) =>
  numbered({ number: Math.ceil(ply / 2), turn: ply % 2 ? "white" : "black" }, played);

/** The move that was played in the game has been searched, so a disk can answer it. @param {Task} task @returns {Answer} */
function asInTheGame({ fen, played, refutation = [] }) {
  const card = plainCard(fen, [played, ...refutation], say("as-in-game", { move: spelt(played) }));
  return { state: "done", card: { ...card, parts: [{ ...card.parts[0], kind: "consequence" }] } };
}

/** @param {() => DiagnosisView} view @param {Keeper} keeper @param {AbortSignal} signal */
export function practicePanel(view, keeper, signal) {
  const stage = createStage(signal, (tried) => {
    isFreshTry = true;
    go({ tried, at: null });
  });
  const answers = createAnswers(signal, draw);
  const nothing = el("div");
  /** The positions that have had their turn, so that skipping goes through all the others. */
  const seen = new Set();
  let isFreshTry = false;

  /** @returns {Task[]} */
  const tasks = () => view().games.flatMap((game) => game.scenes.map((scene) => ({ ...scene, game })));

  /** Those that come back go before those that have never been tried. */
  function due() {
    const { progress } = keeper;
    const theme = inAddress("theme");
    const own = tasks().filter((task) => isSlip(task) && (!theme || task.themes.includes(theme)));
    const waiting = own.filter((task) => dueAt(progress, task.key) <= Date.now());
    return {
      all: own.length,
      waiting: waiting.sort((one, other) => dueAt(progress, other.key) - dueAt(progress, one.key)),
    };
  }

  /** @param {Task} current */
  function moveOn(current) {
    const others = due().waiting.filter((task) => task.key !== current.key);
    seen.add(current.key);
    if (others.every((task) => seen.has(task.key))) seen.clear();
    go({ ...NO_TRY, scene: others.find((task) => !seen.has(task.key))?.key ?? "none" });
  }

  /** @param {Task} task @returns {Omit<import("plytale/board/stage.js").Scenery, "bottom" | "next">} */
  function sceneryOf(task) {
    const [start, mode, tried] = [{ fen: task.fen, moves: [] }, inAddress("mode"), inAddress("tried")];
    const { turn } = pictureOf(start).position;
    const showMe = button("show-me", say("show-me"), () => {
      if (isSlip(task)) record(keeper, task.key, false);
      go({ ...NO_TRY, tried: task.line[0], mode: "shown" });
    });
    if (!tried || !reach({ fen: task.fen, moves: [tried] })) {
      const arrows = task.outcome === "missed" ? arrowFor(start, task.played, "played") : [];
      const moved = task.last_move ?? [];
      const asked = say(`task-${task.outcome}`, { move: playedIn(task) });
      return {
        picture: { ...pictureOf(start), moved, arrows, squares: mode === "hint" ? hintAt(start, task.line[0]) : [] },
        title: say(`${turn}-to-move`),
        sentence: mode === "hint" ? `${asked} ${say("hint-piece")}` : asked,
        body: el(
          "div.actions",
          {},
          button("hint", say("hint"), mode !== "hint" && (() => go({ mode: "hint" }))),
          showMe,
        ),
      };
    }
    const ask = () => {
      const user = task.outcome === "allowed" ? null : turn;
      const answer = answers.to({ fen: task.fen, moves: [tried] }, { user });
      const isSound = answer.state === "done" && ["good", "equal"].includes(answer.card.grade ?? "");
      const isOldMove = task.outcome === "missed" && tried === task.played;
      return isOldMove && (answer.state === "offline" || isSound) ? asInTheGame(task) : answer;
    };
    const judged = judge({ fen: task.fen, solution: task.line, tried }, ask);
    const attempt = mode === "shown" ? { ...judged, verdict: undefined } : judged;
    const { outcome, card, verdict, isWaiting } = attempt;
    // From a disk, a move that was not searched is still not the one that was asked for.
    if (isFreshTry && (outcome !== "open" || !isServed)) {
      isFreshTry = false;
      if (isSlip(task)) queueMicrotask(() => record(keeper, task.key, outcome === "right"));
    }
    const spot = atSpot(card, { line: numberInAddress("line"), at: numberInAddress("at") });
    /** @param {Spot} to */
    const goTo = (to) => go({ line: null, at: null, ...to }, { isStep: true });
    const [{ back, forward }, again] = [spot, () => go(NO_TRY)];
    return {
      picture: { ...pictureOfTry(attempt, spot), isLocked: true },
      title: titleOf(card, spot),
      verdict: spot.isAtMove ? verdict : undefined,
      sentence: spot.sentence,
      isWaiting,
      back: back ? () => goTo(back) : again,
      forward: forward && (() => goTo(forward)),
      body: [
        el(
          "div.actions",
          {},
          outcome !== "right" && button("try-again.primary", say("try-again"), again),
          drawPlayOn(spot, goTo),
          outcome === "right" ? themeTags(task.themes) : showMe,
        ),
        drawLines(card, spot, goTo),
      ],
    };
  }

  function draw() {
    if (inAddress("tab") !== "practice") return;
    const [{ all, waiting }, key, theme] = [due(), inAddress("scene"), inAddress("theme")];
    const task = tasks().find((own) => own.key === key);
    // The position goes into the address, so that solving it does not swap it for the next.
    if (!task && key !== "none" && waiting.length > 0)
      return go({ ...NO_TRY, scene: waiting[0].key }, { isStep: true });
    const count = el("p.due", {}, say("due", { due: waiting.length, all }));
    const known = tasks().some((own) => own.themes.includes(theme ?? ""));
    const every = () => go({ ...NO_TRY, theme: null, scene: null });
    const filter =
      !!theme &&
      el(
        "div.actions",
        {},
        known && el("span.theme", {}, themeName(theme)),
        button("every", say("all-tactics"), every),
      );
    const restart = waiting.length > 0 && button("restart", say("practice"), () => go({ scene: null }));
    stage.node.hidden = !task;
    redraw(nothing, !task && el("div.card", {}, restart || el("p", {}, say("nothing-due")), count, filter));
    if (!task) return;
    const { game } = task;
    const origin = [game.opponent && say("against", { name: game.opponent }), game.time && dayOf(game.time)];
    const review =
      isServed &&
      el(
        "a",
        { href: hrefOf({ game: game.id, ply: task.ply - (task.outcome === "allowed" ? 0 : 1) }) },
        say("review-game"),
      );
    stage.show({
      ...sceneryOf(task),
      bottom: pictureOf({ fen: task.fen, moves: [] }).position.turn,
      below: [
        el("p.note.origin", {}, origin.filter(Boolean).join(" · ")),
        review && el("p", {}, review),
        count,
        filter,
        note(say("schedule")),
      ],
      next: { label: say("next-position"), action: () => moveOn(task) },
    });
  }
  return { nodes: [nothing, stage.node], draw, reveal: stage.reveal };
}
