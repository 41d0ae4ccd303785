// The graph of White's winning chances. It is a shortcut for a pointer: the lists have the same moves.

import { el, svg } from "plytale/lib/dom.js";

/** A click this near a moment, as a share of the width, opens it. */
const NEAR = 0.02;

/**
 * @param {Review} review @param {number | undefined} current
 * @param {(ply: number) => void} show @param {(card: Card) => void} open
 */
export function drawGraph({ moves, cards }, current, show, open) {
  if (moves[0]?.win === undefined) return null;
  /** @param {number} ply */
  const x = (ply) => (100 * ply) / moves.length;
  /** @param {number} ply */
  const y = (ply) => 100 - (moves[ply - 1].win ?? 50);
  const points = moves.map((_, index) => `L${x(index + 1)} ${y(index + 1)}`).join("");
  const drawing = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("path", { d: `M0 100V50${points}V100z`, class: "area" }),
    svg("path", { d: "M0 50H100", class: "level" }),
    current !== undefined && svg("path", { d: `M${x(current)} 0V100`, class: "cursor" }),
  );
  const dots = cards.map(
    ({ ply, grade }) =>
      !!ply &&
      el(`span.dot.${grade ?? ""}`, {
        style: `left:${Math.min(99, x(ply))}%;top:${Math.min(88, Math.max(12, y(ply)))}%`,
      }),
  );
  /** @param {MouseEvent & {currentTarget: Element}} event */
  const onclick = ({ clientX, currentTarget }) => {
    const box = currentTarget.getBoundingClientRect();
    const share = Math.min(1, Math.max(0, (clientX - box.left) / box.width));
    /** @param {Card} card */
    const distance = ({ ply }) => (ply ? Math.abs(ply / moves.length - share) : 1);
    const [nearest] = cards.filter((card) => distance(card) < NEAR).sort((a, b) => distance(a) - distance(b));
    if (nearest) open(nearest);
    else show(Math.round(share * moves.length));
  };
  return el("div.graph", { onclick, "aria-hidden": "true" }, drawing, dots);
}
