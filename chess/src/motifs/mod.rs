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

/// A tactic in one move of a line, with the pieces that it involves. They are named where they
/// stand just after that move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "motif", rename_all = "kebab-case")]
pub enum Motif {
    /// The piece that moves attacks two others at once: "forks the king and the g5 bishop".
    Fork {
        /// The two most valuable pieces that it threatens. The king, or else the dearer one, is
        /// first.
        targets: [Placed; 2],
    },
    /// The move takes a piece, other than a pawn, that had no defender.
    Hanging,
    /// An enemy piece is pinned to its king, and so cannot capture or cannot flee.
    Pin {
        /// The piece that is pinned.
        pinned: Placed,
        /// The mover's piece that it could take but for the pin. There is none when the point is
        /// only that it cannot flee.
        spared: Option<Placed>,
    },
    /// The move attacks a piece that cannot leave without giving up a dearer one, and the next move
    /// takes it.
    RelativePin {
        /// The piece that is attacked and then taken.
        pinned: Placed,
        /// The rook or queen that it shields.
        behind: Placed,
    },
    /// An attacked piece moves away, and a lesser one behind it is taken.
    Skewer {
        /// The king or dearer piece that moves away in reply.
        front: Placed,
        /// The piece that is then taken.
        behind: Placed,
    },
    /// The move opens a line for another piece, which captures along it on the next move.
    Discovered {
        /// The mover's piece whose line is opened.
        by: Placed,
        /// The enemy piece that it attacks and then takes.
        target: Placed,
    },
    /// The move uncovers a check from another piece, and gives none itself.
    DiscoveredCheck {
        /// The piece that gives the check.
        by: Placed,
    },
    /// The move puts the king in check from two pieces at once.
    DoubleCheck,
    /// An attacked piece loses material wherever it goes, and the next move takes it.
    Trapped {
        /// The trapped piece, which is never a pawn or the king.
        target: Placed,
    },
    /// The move takes a defender, and the next move takes what it guarded.
    RemovesDefender {
        /// The piece that loses its defender.
        of: Placed,
    },
    /// The move, an offer or a check, draws a defender away from a square that it guards.
    Deflection {
        /// The enemy piece that is drawn away, where it stands before it replies.
        defender: Placed,
        /// The square that it leaves unguarded, such as `e8`. The mover's next move goes there.
        #[serde(with = "crate::names::square")]
        #[schemars(with = "String")]
        guarded: Square,
    },
    /// The reply brings an enemy piece to the square of this move, where the next move attacks it.
    Attraction {
        /// The king, queen or rook that is lured, where it stands before it replies.
        lured: Placed,
    },
    /// This move, or the reply to its check, comes between a piece and its only defender.
    Interference {
        /// The enemy piece whose line is cut.
        defender: Placed,
        /// The piece that it guarded, which the next move takes.
        of: Placed,
    },
    /// The move recaptures with a piece that bore on the square through an enemy piece.
    XRay,
    /// The move is played before a recapture that could have been made at once.
    InBetween {
        /// The enemy piece that has just captured, and that the next move takes.
        before: Placed,
    },
    /// The reply captures, and even after the next move the mover is down two pawns or more since
    /// the start of the line.
    Sacrifice,
    /// A pawn becomes a queen.
    Promotion,
    /// A pawn becomes a knight, bishop or rook.
    UnderPromotion,
    /// The move mates along the back rank, where the king is shut in by its own pieces or pawns.
    BackRankMate,
    /// A knight mates a king that is wholly surrounded by its own pieces and pawns.
    SmotheredMate,
}

/// The name of a tactic in a line. The names are Lichess's, except that those from
/// `attackingWithdrawal` on are composers' themes, which only puzzles have. A quiet move does not
/// capture, promote, castle, give check or answer a check.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "camelCase")]
pub enum Theme {
    /// The side that moves first gives mate.
    Mate,
    /// One piece attacks two or more at once.
    Fork,
    /// The first move takes an undefended piece, other than a pawn.
    HangingPiece,
    /// A piece cannot move freely, because it shields its king or a dearer piece.
    Pin,
    /// An attacked piece moves away, and a lesser one behind it is taken.
    Skewer,
    /// A move uncovers an attack or a check by another piece.
    DiscoveredAttack,
    /// Two pieces give check at once.
    DoubleCheck,
    /// An attacked piece has no safe move, and is taken.
    TrappedPiece,
    /// A defender is taken, and then the piece that it guarded.
    CapturingDefender,
    /// An offer or a check draws a defender away from a square that it guards.
    Deflection,
    /// A king, queen or rook is lured to a square where it is then attacked.
    Attraction,
    /// The line between a piece and its only defender is blocked, and the piece is taken.
    Interference,
    /// A piece backs up an exchange through an enemy piece, and recaptures.
    XRayAttack,
    /// Another move is played before a recapture that could have been made at once.
    Intermezzo,
    /// The side that moves first gives up two pawns' worth or more, and does not win it back at
    /// once.
    Sacrifice,
    /// A pawn promotes.
    Promotion,
    /// A pawn becomes a knight, bishop or rook.
    UnderPromotion,
    /// A king is mated along its back rank, shut in by its own pieces or pawns.
    BackRankMate,
    /// A knight mates a king that is wholly surrounded by its own pieces and pawns.
    SmotheredMate,
    /// The side that stands better quietly moves a piece back two ranks or more, away from the
    /// enemy king.
    AttackingWithdrawal,
    /// A knight moves quietly to the a- or h-file.
    KnightOnTheRim,
    /// The solver offers material, and is stalemated if it is taken.
    SacrificeToStalemate,
    /// A quiet move offers a piece or pawn on a square where it cuts the lines of two enemy pieces.
    /// Both can take it.
    Novotny,
    /// After a quiet move, the opponent can win the piece that moved, or a rook or more elsewhere.
    UnprotectedPosition,
    /// After a quiet move, an enemy rook or queen is not threatened, but has no safe move for two
    /// turns in a row.
    Paralysis,
    /// A piece moves quietly along a line to clear it for a piece behind. That piece follows, or
    /// has the whole line to itself.
    Bristol,
    /// The solver's king walks three squares away within four moves, while the opponent has a
    /// queen.
    KingOnTour,
    /// A piece of either side returns to the square that it has just left, and captures nothing
    /// there. Some material has changed hands since it left.
    Switchback,
}

impl Motif {
    /// The theme that it counts as. Both kinds of pin share one, as do discovered attacks and
    /// checks.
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
    /// The square on which the capturing piece landed.
    pub square: Square,
    /// The piece that was taken, or `None` if that is not known.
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

/// The themes of a line's motifs, sorted and without repeats. An underpromotion counts as a
/// promotion too. `Theme::Mate` is left for the caller to add.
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
