// The types that the script's own modules share.

type Child = Node | string | number | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>;

/** Squares are numbered from a8 (0) to h1 (63), and a piece is its letter in a FEN. */
interface Position {
  board: string[];
  turn: Side;
  /** The squares of the rooks that may still castle. */
  rooks: number[];
  /** The square that a pawn has just passed over, or -1. */
  passed: number;
  halfmoves: number;
  number: number;
}

interface Move {
  from: number;
  to: number;
  /** In lower case. */
  promotion?: string;
  /** In castling, the square that the rook starts on. */
  rook?: number;
}

/** Some moves from a position, in English SAN. */
interface Path {
  fen: string;
  moves: string[];
}

/** What a board shows. Squares are given by name. */
interface Picture {
  position: Position;
  moved: string[];
  arrows?: Arrow[];
  squares?: string[];
  grade?: Grade | "right" | null;
  isLocked?: boolean;
}

/** Where a reader is in a card's lines. Without `at`, they are at the part's overview. */
interface Spot {
  part?: number;
  line?: number;
  at?: number;
}

/** Where a reader is in a review. With no `ply` and no `card`, they are at its summary. */
interface Place extends Spot {
  ply?: number;
  /** A card that is not from the game, by its index. */
  card?: number;
  /** The reader's own moves from there. */
  own?: string[];
  mode?: "try" | "hint" | "shown" | "why" | "plan" | "done";
  tried?: string;
}

/** An answer that is on its way, one that has come, or why there is none. */
type Answer = { state: "waiting" | "offline" } | { state: "failed"; cause: string } | { state: "done"; card: Card };

/** A player's progress, wherever it is kept. */
interface Keeper {
  progress: Progress;
  place: "server" | "browser";
  hasUnsent: boolean;
  add(changes: Progress): void;
  remove(): Promise<void>;
  /** Called after each change, from this tab or another. */
  onChange: () => void;
}
