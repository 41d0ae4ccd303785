//! Tactics and threats, as sentences that follow a step's own.

use plytale_chess::{
    Piece, Placed,
    motifs::{Motif, Theme},
};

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
        Motif::Pin { pinned, spared: Some(spared) } => {
            format!("{} is pinned, and cannot take the {}", on(pinned), placed(&spared))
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
            format!(
                "after the reply, {} is cut off from the {} that defended it",
                named(of),
                defender.piece
            )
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

/// What a player who missed it would be told to look for.
pub fn name(motif: Motif) -> Option<&'static str> {
    Some(match motif.theme() {
        Theme::Fork => "a fork",
        Theme::HangingPiece => "an undefended piece",
        Theme::Pin => "the use of a pin",
        Theme::Skewer => "a skewer",
        Theme::DiscoveredAttack => "a discovered attack",
        Theme::DoubleCheck => "a double check",
        Theme::TrappedPiece => "a chance to trap a piece",
        Theme::CapturingDefender => "a chance to remove a defender",
        Theme::Deflection => "a deflection",
        Theme::Attraction => "a decoy",
        Theme::Interference => "an interference",
        Theme::XRayAttack => "an x-ray",
        _ => return None,
    })
}

/// "mate in 2 with Qh5", or "to win a rook with Nxf7".
pub fn menace(Menace { line, chance }: &Menace) -> String {
    let first = line.first().map_or("", String::as_str);
    match chance {
        Chance::Mate { moves: 1 } => format!("mate with {first}"),
        Chance::Mate { moves } => format!("mate in {moves} with {first}"),
        Chance::Material { spoils } => format!("to win {} with {first}", headline::booty(spoils)),
        Chance::Recapture(_) | Chance::Perpetual => first.to_owned(),
    }
}

/// "the threat of mate with Qxh7#", or "the threat to win a rook with Nxf7".
pub fn the_threat(threat: &Menace) -> String {
    let link = if matches!(threat.chance, Chance::Material { .. }) { "" } else { "of " };
    format!("the threat {link}{}", menace(threat))
}

fn first_move(menace: &Menace) -> &str {
    menace.line.first().map_or("", String::as_str)
}

pub fn cause(cause: &Cause, erring: Voice) -> String {
    let theirs = erring.their();
    match cause {
        Cause::IgnoresThreat(threat) => {
            format!("It does not stop the threat of {}.", first_move(threat))
        }
        Cause::Unguards { guard, square } => {
            format!("It moves {theirs} {} away from guarding {square}.", guard.piece)
        }
        Cause::LeavesLoose(piece) => format!("It leaves {theirs} {} undefended.", placed(piece)),
    }
}
