// Making a move on the board, by clicking.

import { drawBoard } from "plytale/board.js";
import { el } from "plytale/dom.js";
import { drawPiece, pieceName } from "plytale/pieces.js";

export const NOTHING_PICKED = { chosen: null, promotions: [] };

// Draws a board on which a move is made with two clicks, and returns the buttons for a promotion.
// `picked` is what has been clicked so far, `pick` takes a change to it, and `play` a whole move.
export function drawPicker(board, frame, { mover, legal }, picked, { pick, play }) {
  const { chosen, promotions } = picked;
  const from = (squares) => legal.split(" ").filter((move) => move.startsWith(squares));
  function onSquare(square) {
    const moves = from(chosen + square);
    if (moves.length === 1) play(moves[0]);
    else if (moves.length > 1) pick({ promotions: moves });
    else pick({ chosen: from(square).length > 0 ? square : null, promotions: [] });
  }
  drawBoard(board, frame, { bottom: mover, onSquare, chosen, targets: from(chosen).map((move) => move.slice(2, 4)) });
  return promotions.map((move) => {
    const piece = mover === "white" ? move[4].toUpperCase() : move[4];
    return el("button.promotion", { "aria-label": pieceName(piece), onclick: () => play(move) }, drawPiece(piece));
  });
}
