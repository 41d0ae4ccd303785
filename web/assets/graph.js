// The graph of a game's winning chances.

import { el, svg } from "plytale/dom.js";

// White's chances after each move, with a button on each moment.
export function drawGraph({ moves, moments }, { frame, showFrame, showMoment }) {
  const x = (index) => (100 * index) / moves.length;
  const points = moves.map((move, index) => `L${x(index + 1)} ${100 - move.win}`).join("");
  const drawing = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("path", { d: `M0 100V50${points}V100z`, class: "area" }),
    svg("path", { d: "M0 50H100", class: "level" }),
    frame != null && svg("path", { d: `M${x(frame)} 0V100`, class: "cursor" }),
  );
  drawing.addEventListener("click", (event) => {
    const box = drawing.getBoundingClientRect();
    showFrame(Math.round(((event.clientX - box.left) / box.width) * moves.length));
  });
  const dot = (moment) =>
    el(`button.dot.${moment.label ?? ""}`, {
      style: `left:${x(moment.frame)}%;top:${Math.min(92, Math.max(8, 100 - moves[moment.frame - 1].win))}%`,
      title: moment.title,
      "aria-label": moment.title,
      onclick: () => showMoment(moment),
    });
  return el("div.graph", {}, drawing, moments.filter((moment) => moment.frame).map(dot));
}
