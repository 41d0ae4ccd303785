//! Tactics and threats, as sentences that follow a step's own.

use plytale_chess::{Piece, Placed, motifs::Motif};

use super::{Voice, headline, placed};
use crate::claim::{Cause, Chance, Menace};

/// `None` for those that the step's own sentence says.
pub fn motif(motif: Motif, actor: Voice) -> Option<String> {
    let theirs = actor.other().their();
    let on = |piece: Placed| format!("{theirs} {}", placed(&piece));
    let named = |piece: Placed| {
        if piece.piece == Piece::King { format!("{theirs} king") } else { on(piece) }
    };
    Some(match motif {
        Motif::Hanging => "nothing was defending it".to_owned(),
        Motif::Pin { pinned, spared: Some(_) } => {
            format!("{} is pinned, and cannot take it", on(pinned))
        }
        Motif::Pin { pinned, spared: None } => format!("{} is pinned to the king", on(pinned)),
        Motif::RelativePin { pinned, behind } => {
            format!("{} is pinned to the {}", on(pinned), behind.piece)
        }
        Motif::Skewer { front, behind } => {
            format!("that is a skewer: {} stands behind the {}", on(behind), front.piece)
        }
        Motif::Discovered { by, target } => {
            format!("it uncovers the {}'s attack on {}", by.piece, on(target))
        }
        Motif::Trapped { target } => format!("{} is trapped", on(target)),
        Motif::RemovesDefender { of } => format!("that removes the defender of {}", on(of)),
        Motif::Deflection { defender, guarded } => {
            format!("it draws {theirs} {} away from guarding {guarded}", defender.piece)
        }
        Motif::Attraction { lured } => format!("it lures {theirs} {} to that square", lured.piece),
        Motif::Interference { defender, of } => {
            format!("that cuts {} off from the {} that defends it", named(of), defender.piece)
        }
        Motif::XRay => "it was backing up the exchange from behind, by x-ray".to_owned(),
        Motif::InBetween { before } => {
            format!("it is an in-between move, before taking back on {}", before.square)
        }
        Motif::BackRankMate => format!("{theirs} king is shut in on the back rank"),
        Motif::SmotheredMate => format!("{theirs} king is smothered by its own men"),
        Motif::Fork { .. }
        | Motif::DiscoveredCheck { .. }
        | Motif::DoubleCheck
        | Motif::Sacrifice
        | Motif::Promotion
        | Motif::UnderPromotion => return None,
    })
}

/// "Qxh7#", "mate in 2 with Qh5" or "Nxf7, winning a rook".
pub fn menace(Menace { line, chance }: &Menace) -> String {
    let first = line.first().map_or("", String::as_str);
    match chance {
        Chance::Mate { moves: 1 } => format!("mate with {first}"),
        Chance::Mate { moves } => format!("mate in {moves} with {first}"),
        Chance::Material { spoils } => format!("{first}, winning {}", headline::booty(spoils)),
        Chance::Recapture(_) => first.to_owned(),
    }
}

pub fn first_move(menace: &Menace) -> &str {
    menace.line.first().map_or("", String::as_str)
}

pub fn cause(cause: &Cause, erring: Voice) -> String {
    let theirs = erring.their();
    match cause {
        Cause::IgnoresThreat(threat) => {
            format!("It leaves the threat of {} unmet.", first_move(threat))
        }
        Cause::Unguards { guard, square } => {
            format!("It moves {theirs} {} away from guarding {square}.", guard.piece)
        }
        Cause::LeavesLoose(piece) => format!("It leaves {theirs} {} undefended.", placed(piece)),
    }
}
