// The page of puzzles to solve.

import { drawDiagram } from "plytale/board/board.js";
import { pictureOf } from "plytale/board/notation.js";
import { isMate } from "plytale/board/rules.js";
import { createStage } from "plytale/board/stage.js";
import { go, inAddress, numberInAddress, onAddress } from "plytale/lib/address.js";
import { el, redraw } from "plytale/lib/dom.js";
import { button, note, select } from "plytale/lib/widgets.js";
import { say, spelt, themeName } from "plytale/lib/words.js";
import { atSpot, drawLines, plainCard } from "plytale/review/card.js";

const DIAGRAMS = 24;
/** Long enough to see one's own move before the reply. */
const REPLY_AFTER_MS = 400;

/** @typedef {{moves: string[], verdict?: {text: string, isRight?: boolean}, shown?: Spot}} Solving */
/** @typedef {Omit<import("plytale/board/stage.js").Scenery, "bottom" | "next" | "title">} Scenery */

/** @param {Puzzle} puzzle @returns {Card} */
function solutionOf({ fen, solution, task, story }) {
  const plain = plainCard(fen, solution, task);
  return story?.steps.length ? { ...plain, summary: story.headline, parts: [story] } : plain;
}

/** @param {Booklet} booklet @param {AbortSignal} signal */
export function bookletPage({ puzzles, total }, signal) {
  const count =
    total > puzzles.length ? say("first-of", { shown: puzzles.length, total }) : say("puzzle-count", { count: total });
  const header = el("header", {}, el("h1", {}, say("puzzles")), note(count));
  document.title = `${say("puzzles")} · Plytale`;
  if (puzzles.length === 0) return [header, el("p", {}, say("no-puzzles"))];
  const [stage, sheet] = [createStage(signal, play), el("div.sheet")];
  const themes = [...new Set(puzzles.flatMap((own) => own.themes))].sort();
  const solved = new Set();
  let [puzzle, diagrams] = [puzzles[0], DIAGRAMS];
  /** @type {Solving} */
  let state = { moves: [] };

  const listed = () =>
    puzzles.filter(
      (own) => !themes.includes(inAddress("theme") ?? "") || own.themes.includes(inAddress("theme") ?? ""),
    );
  /** @param {Puzzle} own */
  const numberOf = (own) => puzzles.indexOf(own) + 1;
  /** @param {Solving} latest */
  function update(latest) {
    state = latest;
    draw();
  }

  /** @param {string} san */
  function play(san) {
    const [{ fen, solution }, moves] = [puzzle, [...state.moves, san]];
    const isOwn = san === solution[state.moves.length];
    if (!isOwn && !isMate(pictureOf({ fen, moves }).position))
      return update({ ...state, verdict: { text: say("not-right") } });
    if (isOwn && moves.length + 1 < solution.length) {
      const waiting = { moves, verdict: { text: say("right"), isRight: true } };
      setTimeout(
        () => state === waiting && update({ ...waiting, moves: solution.slice(0, moves.length + 1) }),
        REPLY_AFTER_MS,
      );
      return update(waiting);
    }
    solved.add(puzzle);
    update({ moves, verdict: { text: say("solved"), isRight: true }, shown: isOwn ? { at: moves.length } : undefined });
  }

  /** @returns {Scenery} */
  function whileSolving() {
    const { moves, verdict } = state;
    const picture = pictureOf({ fen: puzzle.fen, moves });
    const [last, isMine] = [spelt(moves.at(-1) ?? ""), moves.length % 2 === 0];
    const id = isMate(picture.position) ? "is-mate" : isMine ? "go-on" : "was-played";
    return {
      picture: { ...picture, moved: moves.length > 0 ? picture.moved : puzzle.last_move, isLocked: !isMine },
      verdict,
      sentence: moves.length === 0 ? puzzle.task : say(id, { move: last }),
      body: el(
        "div.actions",
        {},
        button("show-me", say("show-solution"), () => update({ moves: [], shown: {} })),
      ),
    };
  }

  /** @param {Spot} shown @returns {Scenery} */
  function whenSolved(shown) {
    const card = solutionOf(puzzle);
    const spot = atSpot(card, shown);
    /** @param {Spot} to */
    const show = (to) => update({ ...state, shown: to });
    const { back, forward } = spot;
    const tags = puzzle.themes.map((own) => el("span.theme", {}, puzzle.best_of.includes(own) && "★ ", themeName(own)));
    return {
      picture: { ...spot.picture, isLocked: true },
      verdict: state.verdict,
      sentence: spot.sentence,
      back: back && (() => show(back)),
      forward: forward && (() => show(forward)),
      body: [
        drawLines(card, spot, show),
        el("p", {}, tags),
        note(
          say("surprise", { score: Math.round(100 * puzzle.score) }),
          " ",
          puzzle.best_of.length > 0 && say("best-of"),
        ),
      ],
    };
  }

  function draw() {
    const all = listed();
    const next = all[all.indexOf(puzzle) + 1];
    /** @param {Puzzle} own */
    const startOf = (own) => pictureOf({ fen: own.fen, moves: [] }).position;
    stage.show({
      ...(state.shown ? whenSolved(state.shown) : whileSolving()),
      title: say("puzzle-number", { number: numberOf(puzzle) }),
      bottom: startOf(puzzle).turn,
      below: el("p.note.origin", {}, puzzle.source),
      next: { label: say("next-puzzle"), action: next && (() => go({ puzzle: numberOf(next) })) },
    });
    const small = all.slice(0, diagrams).map((own) => {
      const label = [drawDiagram(startOf(own)), `${numberOf(own)}. ${solved.has(own) ? say("solved") : own.task}`];
      return button("diagram", label, () => go({ puzzle: numberOf(own) }), {
        "aria-pressed": `${own === puzzle}`,
        "data-key": numberOf(own),
      });
    });
    const more = () => {
      diagrams += DIAGRAMS;
      draw();
    };
    /** @type {[string, string][]} */
    const options = themes.map((own) => [own, themeName(own)]);
    const filter = select(say("any-tactic"), [["", say("any-tactic")], ...options], inAddress("theme"), (theme) =>
      go({ theme, puzzle: null }),
    );
    redraw(
      sheet,
      filter,
      el("div.diagrams", {}, small),
      all.length > diagrams && button("more", say("show-more"), more),
    );
  }

  function open() {
    puzzle = puzzles[(numberInAddress("puzzle") ?? 0) - 1] ?? listed()[0];
    update({ moves: [] });
  }
  onAddress(signal, () => {
    open();
    stage.node.scrollIntoView({ block: "nearest" });
    stage.reveal();
  });
  open();
  return [header, stage.node, sheet];
}
