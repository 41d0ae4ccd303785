// Positions and moves as text: FEN, SAN, and numbered moves for a reader.

import { after, checkedKing, fileOf, isMate, legalMoves, rowOf } from "plytale/board/rules.js";
import { spelt } from "plytale/lib/words.js";

const FILES = "abcdefgh";
/** @type {Partial<Record<Grade | "right", string>>} */
export const GLYPHS = { blunder: "??", mistake: "?", inaccuracy: "?!", good: "!", right: "✓" };
/** @type {Record<string, string>} */
const USUAL_ROOKS = { K: "H", Q: "A", k: "h", q: "a" };

/** @param {number} square */
export const nameOf = (square) => FILES[fileOf(square)] + (8 - rowOf(square));
/** @param {string} name */
export const squareAt = (name) => 8 * (8 - Number(name[1])) + FILES.indexOf(name[0]);

/** Reads a FEN as Plytale writes them: K and Q stand for the corner rooks. @param {string} fen @returns {Position} */
function readFen(fen) {
  const [pieces, turn, rights, passed, halfmoves, number] = fen.split(" ");
  const squares = pieces.replaceAll("/", "").replace(/\d/g, (run) => " ".repeat(Number(run)));
  const files = [...rights.replace("-", "")].map((letter) => USUAL_ROOKS[letter] ?? letter);
  return {
    board: [...squares].map((piece) => piece.trim()),
    turn: turn === "w" ? "white" : "black",
    rooks: files.map((file) => squareAt(file.toLowerCase() + (file < "a" ? 1 : 8))),
    passed: passed === "-" ? -1 : squareAt(passed),
    halfmoves: Number(halfmoves),
    number: Number(number),
  };
}

/** It names each castling right by its rook's file. @param {Position} position */
export function fenOf({ board, turn, rooks, passed, halfmoves, number }) {
  const rows = board.map((piece, square) => (square % 8 === 0 && square > 0 ? "/" : "") + (piece || " "));
  const rights = rooks.map((rook) => (rowOf(rook) === 7 ? FILES.toUpperCase() : FILES)[fileOf(rook)]);
  const pieces = rows.join("").replace(/ +/g, (run) => `${run.length}`);
  return [pieces, turn[0], rights.join("") || "-", passed < 0 ? "-" : nameOf(passed), halfmoves, number].join(" ");
}

/** @param {Position} position @param {Move} move */
function withoutCheck(position, { from, to, promotion, rook }) {
  if (rook !== undefined) return rook > from ? "O-O" : "O-O-O";
  const { board } = position;
  const [role, [file, rank]] = [board[from].toUpperCase(), nameOf(from)];
  if (role === "P") {
    return (
      (fileOf(from) === fileOf(to) ? "" : `${file}x`) + nameOf(to) + (promotion ? `=${promotion.toUpperCase()}` : "")
    );
  }
  const rivals = legalMoves(position).filter(
    (own) => own.to === to && own.from !== from && board[own.from] === board[from],
  );
  const [sharesFile, sharesRank] = [fileOf, rowOf].map((of) => rivals.some((own) => of(own.from) === of(from)));
  const which = (rivals.length > 0 && (!sharesFile || sharesRank) ? file : "") + (sharesFile ? rank : "");
  return role + which + (board[to] ? "x" : "") + nameOf(to);
}

/** @param {Position} position @param {Move} move */
export function sanOf(position, move) {
  const next = after(position, move);
  return withoutCheck(position, move) + (checkedKing(next) < 0 ? "" : isMate(next) ? "#" : "+");
}

/** @param {Position} position @param {string} san */
function moveOf(position, san) {
  return legalMoves(position).find((move) => withoutCheck(position, move) === san.replace(/[+#]$/, ""));
}

/** @typedef {{position: Position, move?: Move, next: Map<string, Reached>}} Reached */

/** Every line that has been played out, as a tree for each FEN. @type {Map<string, Reached>} */
const trees = new Map();

/** Where a path ends, and its last move. Null if a move cannot be played. @param {Path} path */
export function reach({ fen, moves }) {
  /** @type {Reached} */
  let reached = trees.get(fen) ?? { position: readFen(fen), next: new Map() };
  trees.set(fen, reached);
  for (const san of moves) {
    let next = reached.next.get(san);
    if (!next) {
      const move = moveOf(reached.position, san);
      if (!move) return null;
      next = { position: after(reached.position, move), move, next: new Map() };
      reached.next.set(san, next);
    }
    reached = next;
  }
  return reached;
}

/** The board at the end of a path that is known to be legal. @param {Path} path @returns {Picture} */
export function pictureOf(path) {
  const reached = reach(path);
  if (!reached) throw new Error(`${path.moves.join(" ")} cannot be played from ${path.fen}`);
  const { position, move } = reached;
  return { position, moved: move ? [nameOf(move.from), nameOf(move.to)] : [] };
}

/** @param {Path} path @param {string[]} moves @returns {Path} */
export const extended = (path, ...moves) => ({ fen: path.fen, moves: [...path.moves, ...moves] });

/** An arrow for a move at the end of a path, if there is one. @param {Path} path @param {string | null | undefined} san @param {string} kind */
export function arrowFor(path, san, kind) {
  const move = san && reach(extended(path, san))?.move;
  return move ? [{ from: nameOf(move.from), to: nameOf(move.to), kind }] : [];
}

/** As in "12... Nf6". @param {Pick<Position, "number" | "turn">} before @param {string} san */
export const numbered = ({ number, turn }, san) => `${number}${turn === "white" ? "." : "..."}\u00a0${spelt(san)}`;

/** Moves that follow a path, each as it is written in a line. @param {Path} path @param {string[]} moves */
export function written(path, moves) {
  return moves.map((san, index) => {
    const { position } = pictureOf(extended(path, ...moves.slice(0, index)));
    return index === 0 || position.turn === "white" ? numbered(position, san) : spelt(san);
  });
}
