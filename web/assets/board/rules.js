// The moves of chess and Chess960, so that a board answers at once and from a disk.

const STRAIGHT = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];
const DIAGONAL = [
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
];
const JUMPS = DIAGONAL.flatMap(([x, y]) => [
  [2 * x, y],
  [x, 2 * y],
]);
/** @type {Record<string, number[][]>} */
const WAYS = { n: JUMPS, b: DIAGONAL, r: STRAIGHT, q: [...STRAIGHT, ...DIAGONAL], k: [...STRAIGHT, ...DIAGONAL] };

/** @param {number} square */
export const fileOf = (square) => square % 8;
/** Rows count from Black's side. @param {number} square */
export const rowOf = (square) => Math.floor(square / 8);
/** @param {string} piece @returns {Side} */
export const sideOf = (piece) => (piece < "a" ? "white" : "black");
/** @param {Side} side @returns {Side} */
export const otherThan = (side) => (side === "white" ? "black" : "white");
/** @param {Side} side @param {string} role In lower case. */
export const pieceOf = (side, role) => (side === "white" ? role.toUpperCase() : role);

/** -1 if that leaves the board. @param {number} square @param {number[]} way */
function shifted(square, [x, y]) {
  const [file, row] = [fileOf(square) + x, rowOf(square) + y];
  return file < 0 || file > 7 || row < 0 || row > 7 ? -1 : 8 * row + file;
}

/** The squares that a piece attacks. @param {string[]} board @param {number} from */
function attacked(board, from) {
  const role = board[from].toLowerCase();
  const ahead = sideOf(board[from]) === "white" ? -1 : 1;
  const squares = [];
  for (const way of role === "p" ? DIAGONAL.filter(([, y]) => y === ahead) : WAYS[role]) {
    for (let to = shifted(from, way); to >= 0; to = shifted(to, way)) {
      squares.push(to);
      if (board[to] || "pnk".includes(role)) break;
    }
  }
  return squares;
}

/** @param {string[]} board @param {number} square @param {Side} by */
const isAttacked = (board, square, by) =>
  board.some((piece, from) => piece && sideOf(piece) === by && attacked(board, from).includes(square));

/** The square of a side's king if it is in check, and else -1. @param {Position} position */
export function checkedKing({ board, turn }, side = turn) {
  const king = board.indexOf(pieceOf(side, "k"));
  return isAttacked(board, king, otherThan(side)) ? king : -1;
}

/** @param {Position} position @param {number} from @returns {Move[]} */
function pawnMoves({ board, turn, passed }, from) {
  const [ahead, home, last] = turn === "white" ? [-8, 6, 0] : [8, 1, 7];
  const targets = attacked(board, from).filter((to) => (board[to] ? sideOf(board[to]) !== turn : to === passed));
  if (!board[from + ahead]) {
    targets.push(from + ahead);
    if (rowOf(from) === home && !board[from + 2 * ahead]) targets.push(from + 2 * ahead);
  }
  return targets.flatMap((to) =>
    rowOf(to) === last ? [..."qnrb"].map((promotion) => ({ from, to, promotion })) : [{ from, to }],
  );
}

/** @param {number} one @param {number} other */
const span = (one, other) => Array.from({ length: Math.abs(one - other) + 1 }, (_, n) => Math.min(one, other) + n);

/** The squares where the king and the rook end. @param {number} king @param {number} rook */
const castled = (king, rook) => (rook > king ? [6, 5] : [2, 3]).map((file) => 8 * rowOf(king) + file);

/** @param {Position} position @param {number} from @returns {Move[]} */
function castlings({ board, turn, rooks }, from) {
  const own = rooks.filter((rook) => board[rook] === pieceOf(turn, "r"));
  return own.flatMap((rook) => {
    const [to, rookTo] = castled(from, rook);
    const isClear = [...span(from, to), ...span(rook, rookTo)].every((at) => !board[at] || at === from || at === rook);
    const isSafe = isClear && span(from, to).every((at) => !isAttacked(board, at, otherThan(turn)));
    return isSafe ? [{ from, to, rook }] : [];
  });
}

/** @type {WeakMap<Position, Move[]>} */
const known = new WeakMap();

/** @param {Position} position */
export function legalMoves(position) {
  const { board, turn } = position;
  /** @param {string} piece @param {number} from @returns {Move[]} */
  const movesOf = (piece, from) => {
    if (!piece || sideOf(piece) !== turn) return [];
    if (piece === pieceOf(turn, "p")) return pawnMoves(position, from);
    const free = attacked(board, from).filter((to) => !board[to] || sideOf(board[to]) !== turn);
    return [...free.map((to) => ({ from, to })), ...(piece === pieceOf(turn, "k") ? castlings(position, from) : [])];
  };
  const moves =
    known.get(position) ?? board.flatMap(movesOf).filter((move) => checkedKing(after(position, move), turn) < 0);
  known.set(position, moves);
  return moves;
}

/** @param {Position} position */
export const isMate = (position) => checkedKing(position) >= 0 && legalMoves(position).length === 0;

/** @param {Position} position @param {Move} move @returns {Position} */
export function after({ board: before, turn, rooks, passed, halfmoves, number }, { from, to, promotion, rook }) {
  const [board, piece] = [[...before], before[from]];
  const [isPawn, isKing] = ["p", "k"].map((role) => piece === pieceOf(turn, role));
  board[from] = "";
  if (rook !== undefined) {
    board[rook] = "";
    board[castled(from, rook)[1]] = before[rook];
  }
  if (isPawn && to === passed) board[8 * rowOf(from) + fileOf(to)] = "";
  board[to] = promotion ? pieceOf(turn, promotion) : piece;
  return {
    board,
    turn: otherThan(turn),
    rooks: rooks.filter((own) => own !== from && own !== to && !(isKing && sideOf(before[own]) === turn)),
    passed: isPawn && Math.abs(to - from) === 16 ? (from + to) / 2 : -1,
    halfmoves: isPawn || (before[to] && rook === undefined) ? 0 : halfmoves + 1,
    number: number + (turn === "black" ? 1 : 0),
  };
}
