// A board that can be played on, and a small one that is only looked at.

import { listen, movesBetween } from "plytale/board/input.js";
import { arrange, drawMarks } from "plytale/board/marks.js";
import { nameOf, sanOf } from "plytale/board/notation.js";
import { pieceName } from "plytale/board/pieces.js";
import { checkedKing, fileOf, legalMoves, rowOf } from "plytale/board/rules.js";
import { el, redraw } from "plytale/lib/dom.js";
import { say } from "plytale/lib/words.js";

/** @param {(san: string) => void} onMove */
export function createBoard(onMove) {
  const cells = Array.from({ length: 64 }, (_, index) =>
    el("button", { type: "button", tabindex: index === 60 ? 0 : -1 }),
  );
  const [grid, pieces, marks] = [
    el("div.squares", {}, cells),
    el("div.pieces"),
    el("div.marks", { "aria-hidden": "true" }),
  ];
  const node = el("div.board", { role: "group", "aria-label": say("board") }, grid, pieces, marks);
  /** @type {Picture | undefined} */
  let shown;

  /** @type {import("plytale/board/input.js").Playable} */
  const board = {
    node,
    cells,
    bottom: "white",
    turn: "white",
    moves: [],
    chosen: -1,
    choose(square) {
      board.chosen = square;
      draw();
    },
    play: (move) => shown && onMove(sanOf(shown.position, move)),
  };

  function draw() {
    if (!shown) return;
    const { position, moved } = shown;
    const check = checkedKing(position);
    cells.forEach((cell, index) => {
      const square = board.bottom === "white" ? index : 63 - index;
      const [name, piece] = [nameOf(square), position.board[square]];
      const isTarget = movesBetween(board.moves, board.chosen, square).length > 0;
      const classes = [
        (fileOf(square) + rowOf(square)) % 2 === 1 && "dark",
        moved.includes(name) && "moved",
        square === board.chosen && "chosen",
        square === check && "check",
        isTarget && (piece ? "capture" : "target"),
        board.moves.some((move) => move.from === square) && "movable",
      ];
      cell.className = ["square", ...classes.filter(Boolean)].join(" ");
      const label = [name, piece && pieceName(piece), isTarget && say("can-move-here")];
      cell.setAttribute("aria-label", label.filter(Boolean).join(", "));
      cell.setAttribute("aria-pressed", `${square === board.chosen}`);
      Object.assign(cell.dataset, {
        square: name,
        rank: fileOf(index) === 0 ? name[1] : "",
        file: index > 55 ? name[0] : "",
      });
    });
    arrange(pieces, position.board, board.bottom);
  }

  listen(board, grid);
  return {
    node,
    /** @param {Picture} picture @param {Side} bottom */
    show(picture, bottom) {
      // A review that is filling in shows the same position again, and must not drop a piece in hand.
      const isSame =
        picture.position === shown?.position && bottom === board.bottom && picture.isLocked === shown.isLocked;
      shown = picture;
      redraw(marks, drawMarks(picture, bottom));
      if (isSame) return;
      node.querySelector(".promotion")?.remove();
      const moves = picture.isLocked ? [] : legalMoves(picture.position);
      Object.assign(board, { bottom, moves, turn: picture.position.turn });
      board.choose(-1);
    },
  };
}

/** @param {Position} position */
export function drawDiagram({ board, turn }) {
  const pieces = el("span.pieces");
  arrange(pieces, board, turn);
  return el("span.board.small", {}, pieces);
}
