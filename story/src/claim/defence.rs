//! How a move meets the other side's idea.

use plytale_chess::{Piece, Placed, concepts::Column};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Chance, SquareName};

/// How a scene's first move meets an enemy move. Pieces are named where they stand before it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "defence", rename_all = "kebab-case")]
pub enum Defence {
    /// It takes the piece that would have made the move.
    Removes {
        /// The enemy piece that is taken.
        piece: Placed,
    },
    /// It takes a piece that the enemy's idea needs later, or that backs the move up.
    RemovesHelper {
        /// The enemy piece that is taken.
        piece: Placed,
    },
    /// It takes a piece that attacks one of its own, which is then safe.
    RemovesAttacker {
        /// The enemy piece that is taken.
        piece: Placed,
        /// The piece that it was attacking.
        of: Placed,
    },
    /// The piece that could be won moves to where it cannot.
    Saves {
        /// The piece that moves.
        piece: Placed,
    },
    /// The piece that could be won captures something first.
    TradesOff {
        /// The piece that moves, and takes one of at least its own worth.
        piece: Placed,
    },
    /// The piece that could be won is safe, with one more defender.
    Defends {
        /// The piece that gains a defender.
        piece: Placed,
    },
    /// It puts a piece between an enemy piece and a square.
    Blocks {
        /// The enemy piece whose line is blocked.
        by: Placed,
        /// The square that the enemy piece no longer reaches.
        square: SquareName,
    },
    /// It gives a new defender to a square that the enemy needs: "guards a5 against Qa5+".
    Covers {
        /// The square that gains a defender.
        square: SquareName,
        /// The enemy move that would land there, in SAN. It may be a later move of the enemy's
        /// idea.
        against: String,
        /// True if that move no longer works: it would lose material, fail to mate or be illegal.
        /// False if the claim is only that the square is guarded.
        stops: bool,
        /// The new defender, if the move only opens its line.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        uncovered: Option<Piece>,
    },
    /// It gets the king out of a perpetual check.
    EscapesChecks {
        /// The moves, in SAN, from this one to the first enemy move that gives no check.
        line: Vec<String>,
    },
    /// It takes the square to which an enemy pawn would advance.
    BarsPawn {
        /// The square that the move occupies.
        square: SquareName,
    },
    /// It puts a second piece between an enemy piece and one of its own.
    Screens {
        /// The piece that is shielded.
        piece: Placed,
        /// The enemy piece on whose line it stands.
        by: Placed,
    },
    /// The piece moves off the line of an enemy piece.
    LeavesLine {
        /// The piece that moves.
        piece: Placed,
        /// The enemy piece whose line it leaves.
        by: Placed,
    },
    /// The piece stays off the line of an enemy piece, or moves to a square that is not on it.
    KeepsOffLine {
        /// The piece that the mistake put on that line.
        piece: Placed,
        /// The enemy piece whose line it avoids.
        by: Placed,
    },
    /// The piece has a new square to go to.
    GivesRetreat {
        /// The piece that the enemy would have trapped.
        piece: Placed,
        /// The safe square that it gains.
        square: SquareName,
    },
    /// The enemy has no mate in two, and the engine sees none.
    AvoidsMate,
    /// The piece is not pinned.
    AvoidsPin {
        /// The piece that the mistake moved into a pin.
        piece: Placed,
    },
    /// It doubles no pawn.
    KeepsPawns,
    /// It gives check, or attacks something that must be seen to.
    GainsTime,
    /// A pawn's move or a capture starts the count of fifty moves again.
    RestartsCount,
    /// It reaches a position that has not been on the board before.
    AvoidsRepetition,
    /// The guard still bears on the square, whether it stays or moves.
    KeepsGuard {
        /// The piece whose guard the mistake gave up.
        guard: Placed,
        /// The square that it guards.
        square: SquareName,
    },
    /// The piece stays between an enemy piece and a square.
    KeepsShut {
        /// The piece that stays in the way.
        piece: Placed,
        /// The enemy piece whose line stays closed.
        by: Placed,
        /// The square that the enemy piece would otherwise reach.
        square: SquareName,
    },
    /// The piece that the enemy's move would have hit moves first.
    StepsAway {
        /// The piece that moves.
        piece: Placed,
    },
    /// The piece that would have fallen some moves later moves first.
    Withdraws {
        /// The piece that moves.
        piece: Placed,
    },
    /// The piece is one of two that the enemy's move would have attacked, and moves first.
    AvoidsFork {
        /// The piece that moves.
        piece: Placed,
    },
    /// The piece was pinned, and is no longer.
    Unpins {
        /// The piece that is freed, which is not the one that moves.
        piece: Placed,
    },
    /// The king has a new square to go to.
    MakesRoom {
        /// The square next to the king that the move vacates.
        square: SquareName,
    },
    /// The piece cannot be won, whether it stays or moves to another square.
    KeepsSafe {
        /// The piece that the mistake moved to where it was lost.
        piece: Placed,
    },
    /// The piece is not traded off.
    KeepsOn {
        /// The kind of piece that the mistake traded, or allowed to be traded.
        piece: Piece,
    },
    /// The pawn stays on its file.
    KeepsClosed {
        /// The file that the mistake opened.
        file: Column,
    },
    /// The pawns in front of the king stay.
    KeepsCover,
    /// The king does not come further up the board.
    KeepsKingBack,
    /// The king can still catch a passed pawn.
    StaysInSquare {
        /// The enemy's passed pawn.
        pawn: Placed,
    },
    /// The enemy's move can still be played, but has an answer: "can meet Qa5+ with Bd2".
    Answers {
        /// The enemy's move and the answer to it, in SAN, from the position after the scene's first
        /// move.
        line: Vec<String>,
        /// What the answer wins, counted from after the enemy's move; null if it only parries.
        chance: Option<Chance>,
    },
}

impl Defence {
    /// It only leaves alone what the mistake spoiled, so the move has a point of its own besides.
    pub(crate) fn only_keeps(&self) -> bool {
        matches!(
            self,
            Defence::KeepsGuard { .. }
                | Defence::KeepsShut { .. }
                | Defence::KeepsSafe { .. }
                | Defence::KeepsOn { .. }
                | Defence::KeepsClosed { .. }
                | Defence::KeepsCover
                | Defence::KeepsKingBack
                | Defence::AvoidsPin { .. }
                | Defence::KeepsPawns
                | Defence::KeepsOffLine { .. }
                | Defence::GainsTime
                | Defence::AvoidsRepetition
        )
    }
}
