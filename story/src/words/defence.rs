//! How a move meets the other side's idea, as a phrase whose subject is the move.

use plytale_chess::Piece;

use super::{
    deed,
    names::passed,
    phrase::{Phrase, first, one_move, rest, say},
};
use crate::claim::Defence;

/// `san` is the enemy's move.
pub fn of(defence: &Defence, san: &str) -> Phrase {
    let blow = one_move(san);
    match defence {
        Defence::Removes { piece } => say!("takes-first", target = piece, blow),
        Defence::RemovesHelper { piece } => say!("removes-helper", target = piece, blow),
        Defence::RemovesAttacker { piece, of } => {
            say!("removes-attacker", target = piece, own = of)
        }
        Defence::Saves { piece } => say!("saves", piece = piece.piece),
        Defence::TradesOff { piece } => say!("trades-off-attacked", piece = piece.piece),
        Defence::Defends { piece } => say!("defends", own = piece),
        Defence::Blocks { by, square } => say!("blocks-line", piece = by.piece, square),
        Defence::Covers { square, against, uncovered: Some(piece), .. } => {
            say!("lets-guard", piece, square, blow = one_move(against))
        }
        Defence::Covers { square, against, stops, .. } => {
            let (is_a_push, blow) = (against.starts_with(&square.0.to_string()), one_move(against));
            match (is_a_push, stops) {
                (true, true) => say!("stops-advance", square),
                (true, false) => say!("holds-back-advance", square),
                (false, true) => say!("guards-stopping", square, blow),
                (false, false) => say!("guards-against", square, blow),
            }
        }
        Defence::EscapesChecks { .. } => say!("escapes-checks"),
        Defence::AvoidsFork { piece } => say!("avoids-fork", piece = piece.piece, blow),
        Defence::BarsPawn { square } => say!("bars-pawn", square),
        Defence::Screens { piece, by } => say!("screens", own = piece, piece = by.piece),
        Defence::LeavesLine { piece, by } => say!("leaves-line", piece = piece.piece, by),
        Defence::GivesRetreat { piece, square } => say!("gives-retreat", own = piece, square),
        Defence::AvoidsMate => say!("avoids-mate"),
        Defence::Withdraws { piece } => say!("withdraws", own = piece),
        Defence::StepsAway { piece } => say!("gets-out-of-reach", piece = piece.piece, blow),
        Defence::Unpins { piece } => say!("unpins", own = piece),
        Defence::MakesRoom { square } => say!("makes-room", square),
        Defence::GainsTime => say!("leaves-no-time", blow),
        Defence::RestartsCount => say!("restarts-count"),
        Defence::AvoidsRepetition => say!("avoids-repetition"),
        Defence::Answers { line, chance: None } => {
            say!("can-meet", blow = first(line), answer = rest(line.get(..2).unwrap_or_default()))
        }
        Defence::Answers { line, chance: Some(chance) } => {
            let line = deed::punishment(line.get(1..).unwrap_or_default(), chance, false);
            say!("meets-with", blow, line)
        }

        Defence::KeepsOffLine { piece, by } => say!("keeps-off-line", piece = piece.piece, by),
        Defence::AvoidsPin { piece } => say!("keeps-out-of-pin", piece = piece.piece),
        Defence::KeepsPawns => say!("keeps-pawns"),
        Defence::KeepsGuard { guard, square } => say!("keeps-guard", piece = guard.piece, square),
        Defence::KeepsShut { by, square, .. } => say!("keeps-shut", piece = by.piece, square),
        Defence::KeepsSafe { piece } => say!("keeps-safe", piece = piece.piece),
        Defence::KeepsOn { piece: Piece::Queen } => say!("keeps-queens"),
        Defence::KeepsOn { piece: Piece::Pawn } => say!("keeps-tension"),
        Defence::KeepsOn { piece } => say!("keeps-piece", piece),
        Defence::KeepsClosed { file } => say!("keeps-closed", file),
        Defence::KeepsKingBack => say!("keeps-king-back"),
        Defence::KeepsCover => say!("keeps-cover"),
        Defence::StaysInSquare { pawn } => say!("stays-in-the-square", passer = passed(pawn)),
    }
}

/// The same in short, with the piece that moves as its subject. `None` where that piece does nothing.
pub fn act(by: &Defence, san: &str) -> Option<Phrase> {
    Some(match by {
        Defence::Covers { uncovered: Some(piece), .. } => say!("opens-own-line", piece),
        Defence::Covers { square, .. } => say!("guards", square),
        Defence::BarsPawn { .. } => say!("gets-there-first"),
        Defence::Saves { .. }
        | Defence::Withdraws { .. }
        | Defence::AvoidsFork { .. }
        | Defence::StepsAway { .. }
        | Defence::LeavesLine { .. } => say!("steps-away"),
        Defence::AvoidsMate => say!("stays-out-of-mate"),
        Defence::Answers { .. } | Defence::EscapesChecks { .. } => return None,
        _ if by.only_keeps() => return None,
        _ => of(by, san),
    })
}
