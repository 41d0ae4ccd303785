// The page of puzzles to solve.

import { drawBoard } from "plytale/board.js";
import { counted, el, onKeys, setChildren } from "plytale/dom.js";
import { drawPicker, NOTHING_PICKED } from "plytale/picking.js";

const DIAGRAMS = 24;
// Long enough to see one's own move before the reply.
const REPLY_AFTER = 400;

// A story's boards may go on a little past the solution.
const boardsOf = (puzzle) => [puzzle.lastMove ?? puzzle.frames[0], ...(puzzle.story ?? puzzle).frames.slice(1)];

function drawSolution({ puzzle, at }, go) {
  const texts = puzzle.story?.steps ?? puzzle.frames.slice(1).map((frame) => frame.label);
  const step = (text, index) =>
    el("li", {}, el("button.step", { "aria-current": at === index + 1 && "step", onclick: () => go(index + 1) }, text));
  const theme = (name) => el("span.theme", {}, puzzle.bestOf.includes(name) ? `★ ${name}` : name);
  return [
    puzzle.story && el("p.headline", {}, puzzle.story.headline),
    el("ol.steps", {}, texts.map(step)),
    puzzle.story?.closing && el("p.closing", {}, puzzle.story.closing),
    el("p", {}, puzzle.themes.map(theme)),
    el(
      "p.note",
      {},
      `Surprise ${Math.round(100 * puzzle.score)} of 100.`,
      puzzle.bestOf.length > 0 && " ★ marks a theme in which no puzzle here scores higher.",
    ),
  ];
}

export function bookletPage({ puzzles, total }) {
  const heading = el("header", {}, el("h1", {}, "Puzzles"));
  if (puzzles.length === 0) return [heading, el("p", {}, "No position has exactly one solution.")];
  const [board, side, sheet] = [el("div.board"), el("div.card.puzzle"), el("section")];
  const themes = [...new Set(puzzles.flatMap((puzzle) => puzzle.themes))].sort();
  const filter = el(
    "select",
    { "aria-label": "Theme", oninput: () => open(listed()[0]) },
    el("option", { value: "" }, "Any theme"),
    themes.map((value) => el("option", { value }, value)),
  );
  const listed = () => puzzles.filter((puzzle) => !filter.value || puzzle.themes.includes(filter.value));
  const number = (puzzle) => puzzles.indexOf(puzzle) + 1;
  const solved = new Set();
  let [state, diagrams] = [null, DIAGRAMS];

  function open(puzzle) {
    state = { puzzle, at: 0, revealed: false, verdict: "", ...NOTHING_PICKED };
    draw();
    drawSheet();
  }
  function update(change) {
    Object.assign(state, change);
    draw();
  }
  function play(move) {
    const [own, { puzzle, at }] = [state, state];
    if (!puzzle.turns[at / 2].right.split(" ").includes(move))
      return update({ ...NOTHING_PICKED, verdict: "That is not it. Try again." });
    const isOwn = move === puzzle.frames[at + 1].uci;
    if (isOwn && at + 2 < puzzle.frames.length) {
      update({ ...NOTHING_PICKED, at: at + 1, verdict: "Right." });
      const reply = () => update({ at: at + 2, verdict: `Right. After ${puzzle.frames[at + 2].label}, go on.` });
      return setTimeout(() => state === own && !own.revealed && reply(), REPLY_AFTER);
    }
    solved.add(puzzle);
    update({ ...NOTHING_PICKED, at: at + 1, revealed: true, verdict: isOwn ? "Solved." : "Solved: that mates too." });
    drawSheet();
  }
  const go = (at) => state.revealed && update({ at: Math.max(0, Math.min(boardsOf(state.puzzle).length - 1, at)) });

  function draw() {
    const { puzzle, at, revealed, verdict } = state;
    // A story's arrows would give the next move away.
    const frame = revealed || at === 0 ? boardsOf(puzzle)[at] : puzzle.frames[at];
    const promotions =
      revealed || at % 2 === 1
        ? drawBoard(board, frame, { bottom: puzzle.turns[0].mover })
        : drawPicker(board, frame, puzzle.turns[at / 2], state, { pick: update, play });
    const next = listed()[listed().indexOf(puzzle) + 1];
    const giveUp = () => update({ ...NOTHING_PICKED, revealed: true, at: at | 1, verdict: "" });
    setChildren(
      side,
      el("h2", {}, `${number(puzzle)}. ${puzzle.task}`),
      el("p.note", {}, puzzle.players ?? puzzle.id),
      promotions,
      el("p.verdict", { "aria-live": "polite" }, verdict),
      revealed ? drawSolution(state, go) : el("button.reveal", { onclick: giveUp }, "Show the solution"),
      next && el("button.primary", { onclick: () => open(next) }, "Next puzzle"),
    );
  }

  function drawSheet() {
    const diagram = (puzzle) => {
      const small = el("div.board");
      drawBoard(small, puzzle.frames[0], { bottom: puzzle.turns[0].mover });
      const choose = () => {
        open(puzzle);
        board.scrollIntoView({ block: "start" });
      };
      const caption = `${number(puzzle)}. ${solved.has(puzzle) ? "Solved." : puzzle.task}`;
      return el("button.diagram", { "aria-pressed": `${puzzle === state.puzzle}`, onclick: choose }, small, caption);
    };
    const more = () => {
      diagrams += DIAGRAMS;
      drawSheet();
    };
    setChildren(
      sheet,
      el("div.diagrams", {}, listed().slice(0, diagrams).map(diagram)),
      listed().length > diagrams && el("button", { onclick: more }, "Show more"),
    );
  }

  onKeys({ ArrowLeft: () => go(state.at - 1), ArrowRight: () => go(state.at + 1) });
  open(puzzles[0]);
  const count = total > puzzles.length ? `The first ${puzzles.length} of ${total}` : counted(total, "puzzle");
  heading.append(el("span.note", {}, count), filter);
  return [heading, el("main", {}, el("div.split", {}, el("div", {}, board), side), sheet)];
}
