//! The statements about one step, and about a natural move that the steps leave out.

use plytale_chess::{Piece, Placed, Score, concepts::Feature, motifs::Motif};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Chance, Point, SquareName, ThreatLine};

/// One thing that a step does. Pieces are named where they stand after the step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Purpose {
    /// Says only which piece moves. Every step but castling has this claim.
    Moves {
        /// The kind of piece that moves, which is a pawn for a promotion.
        piece: Piece,
    },
    /// The step castles, on either wing.
    Castles,
    /// The step captures: "takes the bishop".
    Capture {
        /// The kind of piece that is taken.
        piece: Piece,
    },
    /// The capture answers one on the same square.
    Recapture,
    /// A pawn promotes: "promotes to a queen".
    Promotion {
        /// The piece that the pawn becomes.
        piece: Piece,
    },
    /// The step gets out of check without capturing: the king moves, or a piece blocks.
    OutOfCheck,
    /// The piece was threatened, and is safe where it goes.
    Escape,
    /// The step gives check, and is not mate.
    Check,
    /// The step gives mate.
    Checkmate,
    /// The piece that moved threatens two pieces at once: "forks the king and the g5 bishop".
    Fork {
        /// The two enemy pieces, of which one may be the king.
        targets: Vec<Placed>,
    },
    /// A new threat, by the piece that moved or by one that it uncovered.
    Attack {
        /// The attacking piece.
        by: Placed,
        /// The enemy piece that is threatened.
        target: Placed,
        /// The attacker is not the piece that moved: the step only opened its line.
        uncovered: bool,
    },
    /// The step carries out a tactic, such as a skewer or a deflection.
    Tactic(Motif),
    /// What the side that makes the step would do next if the other side passed.
    Threatens(ThreatLine),
    /// The step meets a threat: what the other side would have done after a pass in its place.
    Stops(ThreatLine),
    /// The side that makes the step gains this feature, such as an outpost.
    Gains(Feature),
    /// A knight or a bishop leaves the first rank.
    Develops,
    /// The step offers a piece that the reply takes, and the exchange on that square loses
    /// material.
    Sacrifice,
    /// The side had no other move that the rules allow.
    OnlyLegalMove,
    /// No other defence is nearly as good, so the step is the only road at its ply.
    Forced,
    /// Another road at this ply is not shown to lose, so the step is told with "If".
    Conditional,
    /// The step changes the sum: "Net +3 for Black."
    Sum {
        /// What the side that moves first in the scene has gained after this step, in pawns. It is
        /// negative for a loss.
        net: i32,
    },
    /// What the step does on the board, beyond taking and checking.
    Point(Point),
}

impl Purpose {
    /// Whether this only names the piece that moves, and says nothing about why it does.
    pub fn is_plain(&self) -> bool {
        matches!(self, Purpose::Moves { .. })
    }

    /// Whether this is a fork or a new attack. It is false for every other purpose, `Threatens`
    /// included.
    pub fn is_threat(&self) -> bool {
        matches!(self, Purpose::Fork { .. } | Purpose::Attack { .. })
    }
}

/// A natural move of the defender's that the steps do not take, and how it is punished.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Refuted {
    /// The ply of the scene at which it would be played.
    pub ply: usize,
    /// The move, and its refutation.
    pub line: Vec<String>,
    /// What the refutation takes or mates, counted from after the move.
    pub chance: Option<Chance>,
    /// What the refutation does, where it takes nothing.
    pub point: Option<Point>,
    /// The refuting side's score, where the refutation is too long to show and wins.
    pub score: Option<Score>,
    /// The piece that makes the move was needed to guard this square, where the refutation lands.
    pub duty: Option<(Piece, SquareName)>,
}
