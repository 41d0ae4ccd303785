// Making a move: by dragging, by two clicks or taps, or with the keyboard.

import { cornerOf, putAt } from "plytale/board/marks.js";
import { nameOf } from "plytale/board/notation.js";
import { drawPiece, pieceName } from "plytale/board/pieces.js";
import { pieceOf } from "plytale/board/rules.js";
import { el } from "plytale/lib/dom.js";
import { button } from "plytale/lib/widgets.js";
import { say } from "plytale/lib/words.js";

/** @type {Record<string, number>} */
const ARROW_KEYS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 };

/**
 * @typedef {object} Playable What the input needs of a board.
 * @property {HTMLElement} node
 * @property {HTMLElement[]} cells Its squares' elements, from the top left.
 * @property {Side} bottom
 * @property {Side} turn
 * @property {Move[]} moves The moves that may be made.
 * @property {number} chosen The square of the piece in hand, or -1.
 * @property {(square: number) => void} choose
 * @property {(move: Move) => void} play
 */

/**
 * The moves that go from one square to another. A king also castles by being put on its rook, and
 * only so where an ordinary move has the same squares.
 * @param {Move[]} moves @param {number} from @param {number} to
 */
export function movesBetween(moves, from, to) {
  const own = moves.filter((move) => move.from === from && from !== to);
  const direct = own.filter((move) => (move.rook ?? move.to) === to);
  return direct.length > 0 ? direct : own.filter((move) => move.to === to);
}

/** @param {Playable} board @param {Move[]} moves */
function askForPromotion(board, moves) {
  const [x, y] = cornerOf(moves[0].to, board.bottom);
  const cell = board.cells[8 * y + x];
  const close = () => {
    picker.remove();
    cell.focus({ preventScroll: true });
  };
  const options = moves.map((move, index) => {
    const piece = pieceOf(board.turn, move.promotion ?? "q");
    const style = `left:${12.5 * x}%;top:${12.5 * (y === 0 ? index : 7 - index)}%`;
    return button(`to-${move.promotion}`, drawPiece(piece), () => board.play(move), {
      style,
      "aria-label": pieceName(piece),
    });
  });
  const picker = el("div.promotion", { role: "group", "aria-label": say("promote"), onclick: close }, options);
  picker.onkeydown = (event) => {
    event.stopPropagation();
    if (event.key === "Escape") close();
  };
  board.node.append(picker);
  options[0].focus({ preventScroll: true });
}

/** @param {Playable} board @param {HTMLElement} grid */
export function listen(board, grid) {
  /** @param {number} index A square's place on the screen. */
  const squareOf = (index) => (board.bottom === "white" ? index : 63 - index);
  /** @param {number} square */
  const isMovable = (square) => board.moves.some((move) => move.from === square);
  /** True if that made a move with the piece in hand. @param {number} to */
  const moveTo = (to) => {
    const moves = movesBetween(board.moves, board.chosen, to);
    if (moves.length === 0) return false;
    board.choose(-1);
    if (moves.length === 1) board.play(moves[0]);
    else askForPromotion(board, moves);
    return true;
  };
  /** In squares from the top left. @param {PointerEvent} event */
  const pointOf = ({ clientX, clientY }) => {
    const box = grid.getBoundingClientRect();
    return [(8 * (clientX - box.left)) / box.width, (8 * (clientY - box.top)) / box.height];
  };
  /** @param {PointerEvent} event */
  const squareUnder = (event) => {
    const [x, y] = pointOf(event).map(Math.floor);
    return x < 0 || x > 7 || y < 0 || y > 7 ? -1 : squareOf(8 * y + x);
  };

  /** @type {{piece: SVGElement, from: number, wasChosen: boolean} | null} */
  let drag = null;
  /** @param {number} to */
  const drop = (to) => {
    if (!drag) return;
    const { piece, from, wasChosen } = drag;
    drag = null;
    piece.classList.remove("dragged");
    if (!moveTo(to)) board.choose(to === from && !wasChosen ? from : -1);
  };
  // A click leaves the focus where it was, so that the arrow keys still step through the moves.
  grid.onmousedown = (event) => event.preventDefault();
  // A move can scroll the page, and the click that follows a tap would land on whatever is there then.
  grid.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  grid.onpointerdown = (event) => {
    const [from, wasChosen] = [squareUnder(event), squareUnder(event) === board.chosen];
    if (event.button !== 0 || !event.isPrimary || moveTo(from)) return;
    board.choose(isMovable(from) ? from : -1);
    const piece = isMovable(from) && board.node.querySelector(`[data-at="${nameOf(from)}"]`);
    if (!(piece instanceof SVGElement)) return;
    drag = { piece, from, wasChosen };
    grid.setPointerCapture(event.pointerId);
  };
  grid.onpointermove = (event) => {
    if (!drag || !event.isPrimary) return;
    const [x, y] = pointOf(event);
    drag.piece.classList.add("dragged");
    putAt(drag.piece, [x - 0.5, y - 0.5]);
  };
  grid.onpointerup = (event) => drop(squareUnder(event));
  grid.onpointercancel = () => drop(-1);

  board.cells.forEach((cell, index) => {
    // A click with no pointer behind it comes from a key or a screen reader.
    cell.onclick = ({ detail }) => {
      const square = squareOf(index);
      if (detail === 0 && !moveTo(square)) board.choose(isMovable(square) && square !== board.chosen ? square : -1);
    };
    cell.onfocus = () => {
      for (const other of board.cells) other.tabIndex = other === cell ? 0 : -1;
    };
    cell.onkeydown = (event) => {
      if (!(event.key in ARROW_KEYS) || !cell.matches(":focus-visible")) return;
      event.preventDefault();
      board.cells[index + ARROW_KEYS[event.key]]?.focus();
    };
  });
}
