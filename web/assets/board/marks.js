// What lies on a board's squares: the pieces, which glide, and the arrows, rings and badge above them.

import { GLYPHS, nameOf, squareAt } from "plytale/board/notation.js";
import { drawPiece } from "plytale/board/pieces.js";
import { fileOf, rowOf } from "plytale/board/rules.js";
import { el, svg } from "plytale/lib/dom.js";

/** A square's corner, in squares from the top left. @param {number} square @param {Side} bottom */
export function cornerOf(square, bottom) {
  const seen = bottom === "white" ? square : 63 - square;
  return [fileOf(seen), rowOf(seen)];
}

/** @param {SVGElement} piece @param {number[]} corner */
export function putAt(piece, [x, y]) {
  piece.style.transform = `translate(${100 * x}%, ${100 * y}%)`;
}

/**
 * Brings a layer of pieces up to date. A piece that has moved keeps its element, and so glides.
 * @param {HTMLElement} layer @param {string[]} board @param {Side} bottom
 */
export function arrange(layer, board, bottom) {
  const all = [...layer.querySelectorAll("svg")];
  /** @param {SVGElement} own */
  const at = (own) => squareAt(own.dataset.at ?? "");
  const staying = new Map(all.filter((own) => board[at(own)] === own.dataset.piece).map((own) => [at(own), own]));
  const leaving = new Set(all.filter((own) => staying.get(at(own)) !== own));
  board.forEach((piece, square) => {
    if (!piece) return;
    /** @param {SVGElement} own */
    const distance = (own) => Math.hypot(fileOf(at(own)) - fileOf(square), rowOf(at(own)) - rowOf(square));
    const [nearest] = [...leaving]
      .filter((own) => own.dataset.piece === piece)
      .sort((a, b) => distance(a) - distance(b));
    const node = staying.get(square) ?? nearest ?? drawPiece(piece);
    leaving.delete(node);
    node.dataset.at = nameOf(square);
    putAt(node, cornerOf(square, bottom));
    if (!node.parentNode) layer.append(node);
  });
  for (const taken of leaving) taken.remove();
}

/** @param {Picture} picture @param {Side} bottom */
export function drawMarks({ arrows = [], squares = [], grade, moved }, bottom) {
  /** @param {string} name */
  const centre = (name) => cornerOf(squareAt(name), bottom).map((own) => own + 0.5);
  /** @param {Arrow} arrow */
  const drawArrow = ({ from, to, kind }) => {
    const [[x, y], [toX, toY]] = [centre(from), centre(to)];
    const end = Math.hypot(toX - x, toY - y) - 0.1;
    const turn = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
    const d = `M.3 -.09H${end - 0.38}V-.25L${end} 0L${end - 0.38} .25V.09H.3z`;
    return svg("path", { d, class: `arrow ${kind}`, transform: `translate(${x} ${y}) rotate(${turn})` });
  };
  const rings = squares.map(centre).map(([cx, cy]) => svg("circle", { cx, cy, r: 0.45, class: "ring" }));
  const glyph = grade && moved[1] && GLYPHS[grade];
  const [x, y] = centre(moved[1] ?? "a1");
  const style = `left:${12.5 * Math.min(x + 0.36, 7.76)}%;top:${12.5 * Math.max(y - 0.36, 0.24)}%`;
  return [
    svg("svg", { viewBox: "0 0 8 8" }, rings, arrows.map(drawArrow)),
    !!glyph && el(`span.badge.${grade}`, { style }, glyph),
  ];
}
