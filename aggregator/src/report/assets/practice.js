import { drawBoard } from "./board.js";
import { capital, counted, el, onKeys, setChildren } from "./dom.js";
import { drawPiece, pieceName } from "./pieces.js";

const DAY = 86_400_000;
// A position comes back after more days each time that it is solved, and in ten minutes if not.
const DAYS = [1, 3, 7, 14, 30, 90];
const RETRY = 600_000;

// A browser may refuse storage. Practice then works, and is forgotten with the page.
function openSchedule(name) {
  const attempt = (action) => {
    try {
      return action(localStorage);
    } catch {
      return null;
    }
  };
  const stored = attempt((storage) => JSON.parse(storage.getItem(name)));
  let cards = stored?.format === 1 ? (stored.cards ?? {}) : {};
  return {
    dueAt: (key) => cards[key]?.due ?? 0,
    isKept: () => Object.keys(cards).length > 0,
    note(key, solved) {
      const streak = solved ? (cards[key]?.streak ?? 0) + 1 : 0;
      cards[key] = { streak, due: Date.now() + (solved ? DAY * DAYS[Math.min(streak, DAYS.length) - 1] : RETRY) };
      attempt((storage) => storage.setItem(name, JSON.stringify({ format: 1, cards })));
    },
    forget() {
      cards = {};
      attempt((storage) => storage.removeItem(name));
    },
  };
}

// Returns the panel, and a function that shows any scene on its board.
export function practicePanel(scenes, storageName, nameOf) {
  const schedule = openSchedule(storageName);
  const slips = scenes.filter((scene) => scene.outcome === "missed" || scene.outcome === "allowed");
  // Reviews come before positions that have never been tried.
  const due = () =>
    slips
      .filter((scene) => schedule.dueAt(scene.key) <= Date.now())
      .sort((one, other) => schedule.dueAt(other.key) - schedule.dueAt(one.key));
  const [board, side] = [el("div.board"), el("div.card.practice")];
  let state;

  function open(scene, revealed = false) {
    state = { scene, revealed, at: revealed ? 1 : 0, failed: false, chosen: null, promotions: [], verdict: "" };
    draw();
  }
  function update(change) {
    Object.assign(state, change);
    draw();
  }
  function fail(change) {
    if (!state.failed) schedule.note(state.scene.key, false);
    update({ failed: true, chosen: null, promotions: [], ...change });
  }
  function play(move) {
    const { scene, failed } = state;
    if (!scene.choices.right.split(" ").includes(move))
      return fail({ verdict: "That is not the engine's move. Try again." });
    if (!failed) schedule.note(scene.key, true);
    const isOwn = move === scene.frames[1].uci;
    update({
      revealed: true,
      at: 1,
      chosen: null,
      promotions: [],
      verdict: isOwn ? "Solved." : "Solved: that mates too.",
    });
  }
  function onSquare(square) {
    const legal = state.scene.choices.legal.split(" ");
    const moves = legal.filter((move) => move.startsWith(state.chosen + square));
    if (moves.length === 1) play(moves[0]);
    else if (moves.length > 1) update({ promotions: moves });
    else update({ chosen: legal.some((move) => move.startsWith(square)) ? square : null, promotions: [] });
  }
  const step = (by) =>
    state.revealed && update({ at: Math.max(0, Math.min(state.scene.frames.length - 1, state.at + by)) });

  function drawScene() {
    const { scene, revealed, at, chosen, promotions, verdict } = state;
    const { mover, legal } = scene.choices;
    const targets = legal
      .split(" ")
      .filter((move) => move.startsWith(chosen))
      .map((move) => move.slice(2, 4));
    drawBoard(board, scene.frames[at], { bottom: mover, onSquare: !revealed && onSquare, chosen, targets });
    const promotion = (move) => {
      const piece = mover === "white" ? move[4].toUpperCase() : move[4];
      return el("button.promotion", { "aria-label": pieceName(piece), onclick: () => play(move) }, drawPiece(piece));
    };
    const move = (frame, index) =>
      el(
        "button.move",
        { "aria-current": at === index + 1 && "step", onclick: () => update({ at: index + 1 }) },
        frame.label,
      );
    return [
      el("h3", {}, `${capital(mover)} to move`),
      el("p.headline", {}, scene.task),
      el("p.note", {}, [scene.opponent && `Against ${scene.opponent}`, scene.day].filter(Boolean).join(" · ")),
      promotions.map(promotion),
      el("p.verdict", { "aria-live": "polite" }, verdict),
      revealed &&
        el(
          "p",
          {},
          scene.frames.slice(1).map(move),
          scene.themes.map((theme) => el("span.theme", {}, nameOf(theme))),
        ),
      !revealed && el("button", { onclick: () => fail({ revealed: true, at: 1, verdict: "" }) }, "Show the answer"),
    ];
  }

  function draw() {
    const waiting = due();
    const next = waiting.find((scene) => scene !== state.scene);
    const forget = () => {
      schedule.forget();
      open(due()[0]);
    };
    board.hidden = !state.scene;
    setChildren(
      side,
      state.scene ? drawScene() : el("p", {}, "There is nothing to practise now."),
      next && el("button.primary", { onclick: () => open(next) }, "Next position"),
      el(
        "p.note.due",
        {},
        `${waiting.length} of ${counted(slips.length, "position")} due. The schedule is kept only in this browser.`,
      ),
      schedule.isKept() && el("button.forget", { onclick: forget }, "Delete my schedule"),
    );
  }

  onKeys({ ArrowLeft: () => step(-1), ArrowRight: () => step(1) });
  open(due()[0]);
  const panel = el("div.split", {}, el("div", {}, board), side);
  const show = (scene) => {
    open(scene, !slips.includes(scene));
    panel.scrollIntoView({ block: "start" });
  };
  return [panel, show];
}
