// Draws a position, with its arrows and marked squares.

import { el, setChildren, svg } from "plytale/dom.js";
import { drawPiece, pieceName } from "plytale/pieces.js";

const FILES = "abcdefgh";

// From a8 to h1, with a space for an empty square.
const squaresOf = (board) => [...board.replaceAll("/", "").replace(/\d/g, (run) => " ".repeat(run))];

function drawArrow(squares, bottom, kind) {
  const centre = (name) => {
    const [x, y] = [FILES.indexOf(name[0]) + 0.5, 8.5 - name[1]];
    return bottom === "white" ? [x, y] : [8 - x, 8 - y];
  };
  const [[x, y], [toX, toY]] = [centre(squares), centre(squares.slice(2))];
  const end = Math.hypot(toX - x, toY - y) - 0.12;
  const turn = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const d = `M.3 -.08H${end - 0.36}V-.23L${end} 0L${end - 0.36} .23V.08H.3z`;
  return svg("path", { d, class: `arrow ${kind}`, transform: `translate(${x} ${y}) rotate(${turn})` });
}

// Options: `bottom`, the side at the bottom; `next`, a move to point at; and for a board that can be
// played on, `onSquare`, `chosen` and `targets`.
export function drawBoard(node, frame, { bottom, next, onSquare, chosen, targets = [] }) {
  const moved = [frame.uci?.slice(0, 2), frame.uci?.slice(2, 4)];
  const cells = squaresOf(frame.board).map((piece, index) => {
    const [file, row] = [index % 8, Math.floor(index / 8)];
    const name = FILES[file] + (8 - row);
    const marks = [
      (file + row) % 2 ? "dark" : "light",
      (moved.includes(name) || name === chosen) && "moved",
      name === frame.check && "check",
      targets.includes(name) && "target",
    ];
    const edge = bottom === "white" ? 0 : 7;
    const label = piece === " " ? name : `${pieceName(piece)} on ${name}`;
    const playable = onSquare ? { "aria-label": label, onclick: () => onSquare(name) } : {};
    return el(
      `${onSquare ? "button" : "div"}.square.${marks.filter(Boolean).join(".")}`,
      { "data-square": name, "data-piece": piece.trim() || null, ...playable },
      file === edge && el("span.rank", {}, name[1]),
      row === 7 - edge && el("span.file", {}, name[0]),
      piece !== " " && drawPiece(piece),
    );
  });
  const arrows = [...new Set(frame.arrows)].map((arrow) => drawArrow(arrow, bottom, "aim"));
  if (next) arrows.push(drawArrow(next, bottom, "next"));
  const focused = node.contains(document.activeElement) && document.activeElement.dataset.square;
  setChildren(
    node,
    bottom === "white" ? cells : cells.reverse(),
    svg("svg", { viewBox: "0 0 8 8", class: "arrows" }, arrows),
  );
  if (focused) node.querySelector(`[data-square="${focused}"]`).focus();
}
