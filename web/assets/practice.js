// Practising one's own mistakes, on a schedule.

import { drawBoard } from "plytale/board.js";
import { capital, counted, el, onKeys, setChildren } from "plytale/dom.js";
import { drawPicker, NOTHING_PICKED } from "plytale/picking.js";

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
    state = { scene, revealed, at: revealed ? 1 : 0, failed: false, ...NOTHING_PICKED, verdict: "" };
    draw();
  }
  function update(change) {
    Object.assign(state, change);
    draw();
  }
  function fail(change) {
    if (!state.failed) schedule.note(state.scene.key, false);
    update({ failed: true, ...NOTHING_PICKED, ...change });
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
      ...NOTHING_PICKED,
      verdict: isOwn ? "Solved." : "Solved: that mates too.",
    });
  }
  const step = (by) =>
    state.revealed && update({ at: Math.max(0, Math.min(state.scene.frames.length - 1, state.at + by)) });

  function drawScene() {
    const { scene, revealed, at, verdict } = state;
    const { mover } = scene.choices;
    const promotions = revealed
      ? drawBoard(board, scene.frames[at], { bottom: mover })
      : drawPicker(board, scene.frames[at], scene.choices, state, { pick: update, play });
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
      promotions,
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
