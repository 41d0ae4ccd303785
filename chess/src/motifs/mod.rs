//! Tactics, read from a line. A pattern on the board counts only when the line makes use of it.

mod composed;
mod lures;
mod mates;
mod strikes;

pub use composed::composed_themes;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shakmaty::{Board, Move, Role, Square};

use crate::{Line, Placed, material};

/// Pieces are named where they stand after the ply that the motif belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "motif", rename_all = "kebab-case")]
pub enum Motif {
    Fork {
        targets: [Placed; 2],
    },
    /// The piece that is taken had no defender.
    Hanging,
    /// `pinned` is pinned to its king, and so cannot take `spared` or cannot flee.
    Pin {
        pinned: Placed,
        spared: Option<Placed>,
    },
    /// `pinned` cannot leave without giving up the dearer piece behind it.
    RelativePin {
        pinned: Placed,
        behind: Placed,
    },
    Skewer {
        front: Placed,
        behind: Placed,
    },
    Discovered {
        by: Placed,
        target: Placed,
    },
    DiscoveredCheck {
        by: Placed,
    },
    DoubleCheck,
    Trapped {
        target: Placed,
    },
    /// The piece that is taken was guarding this one.
    RemovesDefender {
        of: Placed,
    },
    /// The reply takes `defender` away from `square`.
    Deflection {
        defender: Placed,
        #[serde(with = "crate::names::square")]
        #[schemars(with = "String")]
        guarded: Square,
    },
    /// The reply brings `lured` to the square of this move, where it is hit.
    Attraction {
        lured: Placed,
    },
    /// This move, or its reply, comes between `defender` and `of`.
    Interference {
        defender: Placed,
        of: Placed,
    },
    /// The capture is by a piece that bore on its square through an enemy.
    XRay,
    /// The move comes before taking back this piece.
    InBetween {
        before: Placed,
    },
    /// The mover is two points down or more, even after its next move.
    Sacrifice,
    Promotion,
    UnderPromotion,
    BackRankMate,
    SmotheredMate,
}

/// Lichess's names, and from `AttackingWithdrawal` on those of composers, which only puzzles have.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "camelCase")]
pub enum Theme {
    Mate,
    Fork,
    HangingPiece,
    Pin,
    Skewer,
    DiscoveredAttack,
    DoubleCheck,
    TrappedPiece,
    CapturingDefender,
    Deflection,
    Attraction,
    Interference,
    XRayAttack,
    Intermezzo,
    Sacrifice,
    Promotion,
    UnderPromotion,
    BackRankMate,
    SmotheredMate,
    AttackingWithdrawal,
    KnightOnTheRim,
    SacrificeToStalemate,
    Novotny,
    UnprotectedPosition,
    Paralysis,
    Bristol,
    KingOnTour,
    Switchback,
}

impl Motif {
    pub fn theme(self) -> Theme {
        match self {
            Motif::Fork { .. } => Theme::Fork,
            Motif::Hanging => Theme::HangingPiece,
            Motif::Pin { .. } | Motif::RelativePin { .. } => Theme::Pin,
            Motif::Skewer { .. } => Theme::Skewer,
            Motif::Discovered { .. } | Motif::DiscoveredCheck { .. } => Theme::DiscoveredAttack,
            Motif::DoubleCheck => Theme::DoubleCheck,
            Motif::Trapped { .. } => Theme::TrappedPiece,
            Motif::RemovesDefender { .. } => Theme::CapturingDefender,
            Motif::Deflection { .. } => Theme::Deflection,
            Motif::Attraction { .. } => Theme::Attraction,
            Motif::Interference { .. } => Theme::Interference,
            Motif::XRay => Theme::XRayAttack,
            Motif::InBetween { .. } => Theme::Intermezzo,
            Motif::Sacrifice => Theme::Sacrifice,
            Motif::Promotion => Theme::Promotion,
            Motif::UnderPromotion => Theme::UnderPromotion,
            Motif::BackRankMate => Theme::BackRankMate,
            Motif::SmotheredMate => Theme::SmotheredMate,
        }
    }
}

/// The capture just before a line.
#[derive(Clone, Copy, Debug)]
pub struct LastCapture {
    pub square: Square,
    pub took: Option<Role>,
}

/// The motifs of the side that moves first, each with its ply. The line ends at its payoff.
pub fn find(line: &Line, last: Option<LastCapture>) -> Vec<(usize, Motif)> {
    let finders: [fn(&Ply) -> Option<Motif>; 17] = [
        mates::pattern,
        strikes::uncovered_check,
        strikes::fork,
        strikes::skewer,
        strikes::discovered,
        strikes::trapped,
        lures::attraction,
        lures::deflection,
        lures::removes_defender,
        lures::interference,
        strikes::pin,
        strikes::relative_pin,
        lures::in_between,
        strikes::x_ray,
        strikes::hanging,
        lures::sacrifice,
        promotion,
    ];
    let plies = line.moves().zip(1..).step_by(2);
    let of_ply = |(played, number)| {
        let ply = Ply { line, number, played, last };
        finders.into_iter().filter_map(move |finder| Some((number, finder(&ply)?)))
    };
    plies.flat_map(of_ply).collect()
}

/// Each once, in order.
pub fn themes(line: &Line, last: Option<LastCapture>) -> Vec<Theme> {
    let mut themes: Vec<Theme> = find(line, last).iter().map(|(_, motif)| motif.theme()).collect();
    themes.extend(themes.contains(&Theme::UnderPromotion).then_some(Theme::Promotion));
    themes.sort();
    themes.dedup();
    themes
}

fn promotion(ply: &Ply) -> Option<Motif> {
    let role = ply.played.promotion()?;
    Some(if role == Role::Queen { Motif::Promotion } else { Motif::UnderPromotion })
}

/// One of the mover's plies, in its line.
struct Ply<'a> {
    line: &'a Line,
    number: usize,
    played: Move,
    last: Option<LastCapture>,
}

impl Ply<'_> {
    fn before(&self) -> &Board {
        self.line.position(self.number - 1).board()
    }

    fn after(&self) -> &Board {
        self.line.position(self.number).board()
    }

    /// The board after the reply, or after this ply if it is the last.
    fn after_reply(&self) -> &Board {
        self.line.position(self.line.len().min(self.number + 1)).board()
    }

    /// The reply, and the mover's next move.
    fn sequel(&self) -> Option<(Move, Move)> {
        self.line.played(self.number + 1).zip(self.line.played(self.number + 2))
    }

    /// The same, if that next move takes a piece which has stood still.
    fn harvest(&self) -> Option<(Move, Move, Placed)> {
        let (reply, next) = self.sequel()?;
        let taken = self.placed(next.to()).filter(|_| next.is_capture() && reply.to() != next.to());
        Some((reply, next, taken?))
    }

    fn placed(&self, square: Square) -> Option<Placed> {
        Placed::on(self.after(), square)
    }

    fn gives_check(&self) -> bool {
        self.line.position(self.number).is_check()
    }
}

/// A piece's value, with the king above all.
fn rank_of(role: impl Into<Role>) -> i32 {
    match role.into() {
        Role::King => 99,
        role => material::value(role),
    }
}

/// No piece of its own could take back, even one that stands behind the taker.
fn hangs(board: &Board, square: Square) -> bool {
    let Some(own) = board.color_at(square) else { return false };
    let takers = board.attacks_to(square, !own, board.occupied());
    let without = |taker| board.attacks_to(square, own, board.occupied().without(taker));
    !crate::tactics::is_defended(board, square) && takers.into_iter().all(|t| without(t).is_empty())
}

/// It can be taken for nothing, or by a cheaper piece.
fn is_exposed(board: &Board, square: Square) -> bool {
    let Some(piece) = board.piece_at(square) else { return false };
    let mut takers = board.attacks_to(square, !piece.color, board.occupied()).into_iter();
    let is_cheaper = |from| board.role_at(from).is_some_and(|r| rank_of(r) < rank_of(piece.role));
    takers.any(|from| is_cheaper(from) || hangs(board, square))
}
