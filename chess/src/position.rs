//! A legal position together with the past that can still repeat.

use std::{iter, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shakmaty::{Board, Chess, Color, Move, Position as _, Square, attacks};

/// A position that has been validated, or reached from one by legal moves.
#[derive(Clone, Debug)]
pub struct Position {
    chess: Chess,
    /// The position before and the move from it, unless that move cannot be undone.
    previous: Option<Arc<(Position, Move)>>,
    occurrences: u32,
}

/// How a game ends on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The side to move is mated.
    Checkmate,
    /// The game is drawn by this rule, or a player may claim that it is.
    Draw(Draw),
}

/// The rule by which a game is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Draw {
    /// The side to move has no legal move and is not in check.
    Stalemate,
    /// Neither side has enough material to mate.
    InsufficientMaterial,
    /// The same position has come up three times.
    Repetition,
    /// Each side has made fifty moves with no capture and no pawn move.
    FiftyMoves,
}

impl Default for Position {
    fn default() -> Position {
        Position::from(Chess::default())
    }
}

impl From<Chess> for Position {
    fn from(chess: Chess) -> Position {
        Position { chess, previous: None, occurrences: 1 }
    }
}

impl Position {
    /// The position as `shakmaty` holds it: with castling rights and clocks, but without its past.
    pub fn chess(&self) -> &Chess {
        &self.chess
    }

    /// Where the pieces stand.
    pub fn board(&self) -> &Board {
        self.chess.board()
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.chess.turn()
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        self.chess.is_check()
    }

    /// The number of the ply about to be played: 1 for White's first move.
    pub fn ply(&self) -> u32 {
        let earlier_moves = self.chess.fullmoves().get() - 1;
        earlier_moves.saturating_mul(2).saturating_add(self.turn().fold_wb(1, 2))
    }

    /// The position after a move, which must be one of this position's legal moves.
    pub fn after(&self, legal: Move) -> Position {
        debug_assert!(self.chess.is_legal(legal), "{legal:?} in {}", self.fen());
        let mut chess = self.chess.clone();
        chess.play_unchecked(legal);
        if self.chess.is_irreversible(legal) {
            return Position::from(chess);
        }
        let earlier = self.and_past().find(|past| past.chess == chess);
        let occurrences = earlier.map_or(1, |past| past.occurrences + 1);
        Position { chess, previous: Some(Arc::new((self.clone(), legal))), occurrences }
    }

    /// The same board with the other side to move, unless this side is in check.
    pub fn passed(&self) -> Option<Position> {
        self.chess.clone().swap_turn().ok().map(Position::from)
    }

    /// How the game ends here, counting draws that a player may claim.
    pub fn ending(&self) -> Option<Ending> {
        if !self.has_a_move() {
            Some(if self.is_check() { Ending::Checkmate } else { Ending::Draw(Draw::Stalemate) })
        } else if self.chess.is_insufficient_material() {
            Some(Ending::Draw(Draw::InsufficientMaterial))
        } else if self.occurrences >= 3 {
            Some(Ending::Draw(Draw::Repetition))
        } else if self.chess.halfmoves() >= 100 {
            Some(Ending::Draw(Draw::FiftyMoves))
        } else {
            None
        }
    }

    /// Asked at every ply of every line. The king nearly always has a step, which spares listing the moves.
    fn has_a_move(&self) -> bool {
        let (chess, board) = (&self.chess, self.board());
        let can_step = |king: Square| {
            let others = board.occupied().without(king);
            let is_safe = |to| chess.king_attackers(to, !chess.turn(), others).is_empty();
            (attacks::king_attacks(king) & !chess.us()).into_iter().any(is_safe)
        };
        board.king_of(chess.turn()).is_some_and(can_step) || !chess.legal_moves().is_empty()
    }

    /// The earliest position that has since come back, and the moves from it to here.
    /// With no repetition so far, that is this position and no moves.
    pub fn repeating_past(&self) -> (&Position, Vec<Move>) {
        let repeated: Vec<&Position> = self.and_past().filter(|p| p.occurrences > 1).collect();
        let (back, root) = (self.and_past().enumerate())
            .filter(|(_, past)| repeated.iter().any(|again| again.chess == past.chess))
            .last()
            .unwrap_or((0, self));
        let mut moves: Vec<Move> =
            self.and_past().take(back).filter_map(|p| p.previous.as_deref()).map(|p| p.1).collect();
        moves.reverse();
        (root, moves)
    }

    fn and_past(&self) -> impl Iterator<Item = &Position> {
        iter::successors(Some(self), |position| position.previous.as_deref().map(|p| &p.0))
    }
}
