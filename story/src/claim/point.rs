//! What one move does on the board, beyond taking and checking.

use plytale_chess::{Piece, Placed, concepts::Column, motifs::Motif};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Chance, Contest, Purpose, SquareName};

/// What one move does on the board, beyond taking and checking. Pieces are named where they stand
/// after the move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "point", rename_all = "kebab-case")]
pub enum Point {
    /// Each of one or two targets has a new attacker, and can now be won.
    Attacks {
        /// The enemy pieces or pawns, the most valuable first.
        targets: Vec<Placed>,
        /// The attacker, where the step only opened its line. There is then one target.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        uncovered: Option<Placed>,
    },
    /// The piece that moved attacks one piece, and uncovers an attack on another. Both can be won.
    DoubleAttack {
        /// The enemy piece that is attacked by the piece that moved.
        direct: Placed,
        /// The piece whose line the move opens.
        by: Placed,
        /// The enemy piece that `by` attacks.
        uncovered: Placed,
    },
    /// The target has a new attacker: "adds pressure on the d5 pawn".
    Presses {
        /// The enemy piece or pawn under pressure.
        target: Placed,
    },
    /// The knight that moved attacks a piece that can be won, and a bishop besides.
    Hits {
        /// The enemy piece that can be won.
        first: Placed,
        /// The enemy bishop, which may be defended.
        second: Placed,
    },
    /// The piece that moved attacks the target, and did not before.
    Eyes {
        /// The enemy piece or pawn, which may be well defended.
        target: Placed,
    },
    /// The piece that moved pins another.
    Pins {
        /// The enemy piece that is pinned.
        pinned: Placed,
        /// The enemy piece that it is pinned to.
        behind: Placed,
    },
    /// The piece that moved attacks one piece, with another behind it on the same line.
    Skewers {
        /// The enemy piece that is attacked.
        front: Placed,
        /// The enemy piece that can be won if the front one steps aside.
        behind: Placed,
    },
    /// A piece that was pinned already can now be won.
    AttacksPinned {
        /// The enemy piece that has a new attacker.
        pinned: Placed,
        /// The enemy piece that it is pinned to.
        behind: Placed,
    },
    /// The target is attacked, and loses material wherever it goes.
    Traps {
        /// The enemy piece that has no safe square.
        target: Placed,
    },
    /// A second move by the same side would trap a piece: "threatens g4, trapping the h5 bishop".
    ThreatensToTrap {
        /// The enemy piece that would be trapped.
        target: Placed,
        /// The pawn's move that would trap it, in SAN.
        san: String,
    },
    /// The move captures, and a piece that guards its square is pinned.
    GuardIsPinned {
        /// The enemy piece that would otherwise take back.
        guard: Placed,
        /// The enemy piece that it is pinned to.
        behind: Placed,
    },
    /// The move captures on a square that had more attackers than defenders.
    Outnumbers {
        /// The attackers and defenders of the captured piece, before the move.
        count: Contest,
    },
    /// The move takes a piece of its own worth, and can be taken back.
    Trades {
        /// The kind of piece that is taken.
        takes: Piece,
    },
    /// The move attacks a piece of its own kind, and is guarded.
    OffersTrade {
        /// The kind of piece that each side would give.
        of: Piece,
    },

    /// The move trades, or offers to, and its side is ahead in material.
    Simplifies,
    /// The piece comes onto the line of the enemy's king or queen, with one of its own between
    /// them.
    Faces {
        /// The enemy king or queen.
        target: Placed,
    },

    /// A piece that could be won has one more defender, and is safe.
    Defends {
        /// The piece that gains a defender.
        piece: Placed,
    },
    /// The move comes between a piece that could be won and its attacker.
    Shields {
        /// The piece that is safe behind the one that moved.
        piece: Placed,
    },
    /// The piece was pinned, and is no longer.
    Unpins {
        /// The side's own piece that is freed.
        piece: Placed,
    },
    /// A bishop moves away from the attack of a knight, to where no knight attacks it.
    AvoidsTrade,
    /// The move leaves a piece to be taken.
    Leaves {
        /// The side's own piece, which the reply takes.
        piece: Placed,
    },

    /// A square next to the enemy king has a new attacker.
    AimsAt {
        /// The square that is attacked, which is empty or holds an enemy piece.
        square: SquareName,
    },
    /// The piece comes closer to the enemy king, and attacks a square next to it.
    NearsKing,
    /// The move takes a pawn that stood within a file and two ranks of the enemy king.
    StripsKing,
    /// A pawn advances within two files of the enemy king, and may attack a pawn in front of it.
    Storms {
        /// The pawn of the king's cover that it attacks; null if it attacks none.
        hits: Option<Placed>,
    },
    /// The reply is a king's move, which gives up the right to castle.
    StopsCastling,
    /// The enemy could castle short before the move, and cannot after it.
    BarsCastling,
    /// A rook comes back to its king's first rank, which had no rook or queen on it.
    GuardsBackRank,
    /// The king steps off its first rank, with an enemy queen or rook on the board.
    LeavesBackRank,
    /// The king steps off the line of an enemy piece, from which only one piece shielded it.
    KingStepsAside {
        /// The enemy queen, rook or bishop whose line it leaves.
        from: Placed,
    },
    /// A pawn leaves a file, which then has no pawn of its side.
    OpensFile {
        /// The file that the pawn left by capturing.
        file: Column,
        /// The file has no pawn at all, the enemy king is on it or next to it, and the side has
        /// enough pieces to attack.
        at_king: bool,
    },
    /// A rook comes to a file that has no pawn of its side.
    TakesFile {
        /// The file that the rook moves to.
        file: Column,
    },
    /// A pawn attacks an enemy pawn.
    Challenges {
        /// The enemy pawn.
        pawn: Placed,
    },
    /// The piece enters the enemy's last three ranks, or the king the enemy's half.
    Invades,

    /// The side has a new passed pawn.
    MakesPasser {
        /// The pawn that has become passed, which need not be the one that moved.
        pawn: Placed,
    },
    /// A pawn attacks another, and whichever of them takes, its side has a new passed pawn.
    BreaksThrough,
    /// A passed pawn advances.
    Runs {
        /// The enemy king cannot catch the pawn, and has no piece to help it.
        outruns: bool,
    },
    /// The piece stands right in front of an enemy passed pawn.
    Blockades {
        /// The enemy's passed pawn.
        pawn: Placed,
    },
    /// The piece now covers a square on an enemy passed pawn's way, or the king comes closer to its
    /// end.
    Watches {
        /// The enemy's passed pawn.
        pawn: Placed,
    },
    /// The piece now guards one of its side's passed pawns, or the square before it.
    Escorts {
        /// The passed pawn that is supported.
        pawn: Placed,
    },
    /// The move takes a passed pawn.
    TakesPasser {
        /// The enemy's passed pawn, on the square where it was taken.
        pawn: Placed,
    },
    /// The piece newly attacks an enemy passed pawn.
    HuntsPasser {
        /// The enemy's passed pawn.
        pawn: Placed,
    },
    /// In a pawn ending, the kings face each other with one square between them.
    Opposition,
    /// The king comes closer to an enemy pawn.
    Approaches {
        /// The enemy pawn, whose square the king reaches later in the line.
        pawn: Placed,
    },
    /// The piece comes closer to the centre.
    Centralises,

    /// A pawn's move gives a bishop more squares.
    Frees {
        /// The side's own bishop.
        piece: Placed,
    },
    /// A pawn takes most of an enemy bishop's squares.
    Buries {
        /// The enemy bishop.
        piece: Placed,
    },
    /// A pawn that could be traded goes past, and then has a pawn right in front of it.
    Closes,
    /// In an ending, the king steps forward.
    KingAdvances,
    /// A pawn advances to one of the four central squares.
    TakesCentre,
    /// The move makes a later one safe, which was not legal or lost material: "prepares e4".
    Prepares {
        /// The later move, in SAN: a pawn's advance, or castling.
        san: String,
    },
    /// A pawn advances to the fourth rank or beyond.
    GainsSpace,
    /// The piece has more squares than it had.
    Activates,
    /// The piece attacks a square that it did not, and may go there next.
    HeadsFor {
        /// The empty square that the piece goes to later in the line.
        square: SquareName,
    },
    /// A pawn attacks a square that it did not, to which an enemy knight or bishop could go.
    Covers {
        /// The empty square that the pawn guards.
        square: SquareName,
    },
    /// The piece has one more defender.
    Supports {
        /// The side's own piece or pawn that gains a defender.
        piece: Placed,
    },
}

/// From this interest on, a purpose is a tactic or a threat that must be met.
pub(crate) const FORCING: u8 = 60;
/// From this one on, it is worth a step of its own in a line that proves nothing.
pub(crate) const NOTABLE: u8 = 42;

impl Point {
    fn interest(&self) -> u8 {
        match self {
            Point::Traps { .. } | Point::Runs { outruns: true } => 86,
            Point::AttacksPinned { .. } | Point::Skewers { .. } | Point::GuardIsPinned { .. } => 82,
            Point::Attacks { targets, .. } => match targets.as_slice() {
                [Placed { piece: Piece::Pawn, .. }] => 46,
                [Placed { piece: Piece::Pawn, .. }, _] => 61,
                [_] => 64,
                [_, Placed { piece: Piece::Pawn, .. }] => 76,
                _ => 84,
            },
            Point::DoubleAttack { .. } => 87,
            Point::ThreatensToTrap { .. } => 72,
            Point::TakesPasser { .. } => 65,
            Point::Pins { pinned: Placed { piece: Piece::Queen, .. }, .. } => 88,
            Point::Pins { .. } => 66,
            Point::StripsKing | Point::HuntsPasser { .. } => 62,
            Point::Storms { hits: Some(_) } => 59,
            Point::Storms { hits: None } => 44,
            Point::BreaksThrough => 66,
            Point::Eyes { .. } => 21,
            Point::StopsCastling | Point::MakesPasser { .. } => 58,
            Point::OpensFile { at_king: true, .. } | Point::Opposition => 57,
            Point::Runs { .. } => 56,
            Point::AimsAt { .. } => 54,
            Point::Blockades { .. } | Point::Trades { takes: Piece::Queen } => 52,
            Point::Outnumbers { .. } | Point::Faces { .. } => 50,
            Point::Simplifies => 41,
            Point::Invades | Point::Watches { .. } => 47,
            Point::Defends { .. } | Point::Shields { .. } | Point::Unpins { .. } => 45,
            Point::OffersTrade { of: Piece::Queen } => 58,
            Point::Escorts { .. } => 46,
            Point::Trades { takes: Piece::Pawn } => 33,
            Point::Trades { .. } | Point::NearsKing => 43,
            Point::Challenges { .. } | Point::OpensFile { .. } => 42,
            Point::KingStepsAside { .. } | Point::OffersTrade { .. } => 37,
            Point::Presses { .. } | Point::TakesFile { .. } => 35,
            Point::Prepares { .. } => 39,
            Point::AvoidsTrade => 33,
            Point::Approaches { .. } => 58,
            Point::GuardsBackRank => 36,
            Point::Hits { .. } => 70,
            Point::BarsCastling => 57,
            Point::Buries { .. } => 53,
            Point::Closes => 47,
            Point::KingAdvances => 26,
            Point::LeavesBackRank => 25,
            Point::TakesCentre => 34,
            Point::HeadsFor { .. } | Point::Frees { .. } => 27,
            Point::Covers { .. } | Point::GainsSpace => 24,
            Point::Centralises | Point::Activates => 22,
            Point::Supports { .. } => 15,
            Point::Leaves { .. } => 10,
        }
    }
}

impl Purpose {
    /// It says why the move is played, and not only how it takes or checks. A step has one,
    /// and perhaps a positional one besides.
    pub(crate) fn is_the_point(&self) -> bool {
        match self {
            Purpose::Tactic(motif) => !matches!(
                motif,
                Motif::Hanging | Motif::DiscoveredCheck { .. } | Motif::DoubleCheck
            ),
            Purpose::Point(point) => {
                !matches!(point, Point::Trades { .. } | Point::Outnumbers { .. })
            }
            Purpose::Threatens(_) | Purpose::Stops(_) | Purpose::Gains(_) | Purpose::Develops => {
                true
            }
            _ => self.is_threat(),
        }
    }

    /// It is worth telling as what comes next. Seeing to a threat is not.
    pub(crate) fn is_a_plan(&self) -> bool {
        match self {
            Purpose::Stops(_) => false,
            Purpose::Point(
                Point::TakesCentre
                | Point::Prepares { .. }
                | Point::Challenges { .. }
                | Point::Storms { .. },
            ) => true,
            _ => self.interest() >= 46,
        }
    }

    /// It improves the position, and can stand beside a threat without blurring it.
    pub(crate) fn is_positional(&self) -> bool {
        matches!(
            self,
            Purpose::Gains(_)
                | Purpose::Develops
                | Purpose::Point(
                    Point::Storms { .. }
                        | Point::OpensFile { .. }
                        | Point::TakesFile { .. }
                        | Point::BarsCastling
                        | Point::Buries { .. }
                        | Point::Closes
                        | Point::AvoidsTrade
                        | Point::Simplifies
                        | Point::TakesCentre
                        | Point::GainsSpace
                        | Point::Frees { .. }
                        | Point::Prepares { .. }
                        | Point::Defends { .. }
                        | Point::Unpins { .. }
                        | Point::Invades
                        | Point::MakesPasser { .. }
                        | Point::Blockades { .. }
                        | Point::Watches { .. }
                        | Point::Escorts { .. }
                        | Point::AimsAt { .. }
                )
        )
    }

    /// How much this tells a reader about why the move is played, from 0 to 100.
    pub(crate) fn interest(&self) -> u8 {
        match self {
            Purpose::Checkmate => 100,
            Purpose::Threatens(threat) => match threat.chance {
                Chance::Mate { .. } => 90,
                _ if threat.is_of_a_pawn() => 44,
                _ => 63,
            },
            Purpose::Stops(threat) if matches!(threat.chance, Chance::Mate { .. }) => 70,
            Purpose::Tactic(Motif::DiscoveredCheck { .. } | Motif::DoubleCheck) => 89,
            Purpose::Fork { .. } => 88,
            Purpose::Tactic(Motif::Hanging | Motif::XRay | Motif::InBetween { .. }) => 49,
            Purpose::Tactic(
                Motif::Discovered { target: pawn, .. }
                | Motif::RemovesDefender { of: pawn }
                | Motif::RelativePin { pinned: pawn, .. }
                | Motif::Pin { pinned: pawn, spared: None },
            )
            | Purpose::Attack { target: pawn, .. }
                if pawn.piece == Piece::Pawn =>
            {
                56
            }
            // These prepare a blow, and the blow says more.
            Purpose::Tactic(
                Motif::Deflection { .. } | Motif::Attraction { .. } | Motif::Interference { .. },
            ) => 68,
            Purpose::Tactic(Motif::Pin { pinned: Placed { piece: Piece::Pawn, .. }, .. }) => 60,
            Purpose::Tactic(_) => 85,
            Purpose::Promotion { .. } => 75,
            Purpose::Attack { uncovered: true, .. } => 81,
            Purpose::Attack { .. } => 63,
            Purpose::Point(point) => point.interest(),
            Purpose::Escape => 41,
            Purpose::Capture { piece: Piece::Pawn } | Purpose::Castles => 42,
            Purpose::Capture { .. } => 55,
            Purpose::Stops(_) => 40,
            Purpose::Gains(_) => 36,
            Purpose::Check => 38,
            Purpose::Develops => 30,
            Purpose::OutOfCheck => 12,
            _ => 0,
        }
    }
}
