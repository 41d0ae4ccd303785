//! What a mistake did wrong, as a phrase whose subject is the move.

use plytale_chess::{Piece, Placed, concepts::Concept};

use super::{
    names::{number, passed},
    phrase::{Phrase, Value, say},
    spoils::pieces,
};
use crate::claim::{Cause, Contest, TradeFlaw};

/// `reply` is the move that punishes it. Where the phrase ends in the reply, `line` stands for it.
pub fn of(cause: &Cause, reply: Value, line: Phrase) -> Phrase {
    match cause {
        Cause::IgnoresThreat(_) => say!("ignores-threat", line),
        Cause::WalksInto { .. } => say!("walks-into", line),
        Cause::GivesTempo { piece } => say!("gives-tempo", reply, piece = piece.piece),
        Cause::Unguards { guard, square } => say!("unguards", piece = guard.piece, square),
        Cause::LeavesLoose(own) => say!("leaves-loose", own),
        Cause::LeavesHanging { piece, count, .. } => match count.defenders {
            0 => say!("leaves-hanging", own = piece),
            _ if is_outnumbered(*count) => say!("leaves-outnumbered", own = piece, contest = count),
            _ => say!("leaves-attacked", own = piece),
        },
        Cause::SavesOne { saved, left } => say!("saves-one", piece = saved, own = left),
        Cause::StepsIntoCapture { piece, count, .. } if is_outnumbered(*count) => {
            say!("steps-into-contest", piece = piece.piece, contest = count)
        }
        Cause::StepsIntoCapture { piece, by, .. } => {
            say!("steps-into-capture", piece = piece.piece, by)
        }
        Cause::TakesGuarded { took, count: Contest { attackers: guards @ 2.., .. }, .. } => {
            say!("takes-well-guarded", piece = took.piece, guards = number(*guards))
        }
        Cause::TakesGuarded { took, by, .. } => say!("takes-guarded", piece = took.piece, by),
        Cause::Abandons { guard, piece } => say!("abandons", piece = guard.piece, own = piece),
        Cause::Opens {
            by: Placed { piece: Piece::Queen, .. },
            exposed: Some(Piece::Queen),
            ..
        } => say!("opens-between-queens"),
        Cause::Opens { by, square, exposed: Some(piece) } => {
            say!("exposes", own = Placed { piece: *piece, square: square.0 }, by)
        }
        Cause::Opens { by, square, .. } => say!("opens-line", by, square),
        Cause::CutsOff { guard, square } => say!("cuts-off", guard, square),
        Cause::PinsItself { piece, behind } => {
            say!("pins-itself", piece = piece.piece, behind = behind.piece)
        }
        Cause::LinesUp { piece, by } => say!("lines-up", piece = piece.piece, by),
        Cause::ReleasesPin { piece } => say!("releases-pin", target = piece),

        Cause::TakesFlight { square } => say!("takes-flight", square),
        Cause::WalksOut => say!("walks-out"),
        Cause::Loosens => say!("loosens"),
        Cause::OpensFile { file } => say!("opens-file", file),
        Cause::CastlesIntoStorm => say!("castles-into-storm"),
        Cause::GivesUpCastling => say!("gives-up-castling"),

        Cause::EntersPawnEnding => say!("enters-pawn-ending"),
        Cause::Trades { spoils, .. } => {
            let some = |list| pieces(list).unwrap_or_else(|| say!("material").into());
            say!("gives-for", given = some(&spoils.given), won = some(&spoils.won))
        }
        Cause::TradesOff { gives, takes, flaw: None } if gives == takes => {
            say!("trades", piece = gives)
        }
        Cause::TradesOff { gives, takes, flaw: None } => say!("gives-up-for", gives, takes),
        Cause::TradesOff { gives, takes, flaw: Some(flaw) } => {
            say!("makes-trade", trade = flawed_trade(*gives, *takes, *flaw))
        }
        Cause::AllowsTrade { gives, takes, flaw } => {
            say!("allows-trade", trade = flawed_trade(*gives, *takes, *flaw))
        }
        Cause::ReleasesTension => say!("releases-tension"),

        Cause::Weakens { feature } => match feature.concept {
            Concept::DoubledPawns { file } => say!("doubles-own-pawns", file),
            Concept::IsolatedPawn { file } => say!("isolates-own-pawn", file),
            _ => say!("weakens-own-pawns"),
        },
        Cause::TakesKnightSquare => say!("takes-knight-square"),
        Cause::GrabsPawn => say!("grabs-pawn"),
        Cause::TooSlow => say!("too-slow"),
        Cause::ShutsIn { piece: Placed { piece: Piece::Pawn, square } } => {
            say!("blocks-own-pawn", file = square.file())
        }
        Cause::ShutsIn { piece } => say!("shuts-in", target = piece),
        Cause::Sidelines { piece } => say!("sidelines", piece = piece.piece),
        Cause::LosesTime { undeveloped } => say!("loses-time", number = number(*undeveloped)),
        Cause::EmptyThreat { target: Placed { piece: Piece::King, .. } } => say!("empty-check"),
        Cause::EmptyThreat { target } => say!("only-chases", target),
        Cause::LeavesSquare { pawn } => say!("leaves-the-square", passer = passed(pawn)),
        Cause::Strays { pawn } => say!("strays", target = pawn),
        Cause::Unblocks { pawn } => say!("unblocks", passer = passed(pawn)),
    }
}

fn flawed_trade(gives: Piece, takes: Piece, flaw: TradeFlaw) -> Phrase {
    match flaw {
        TradeFlaw::Behind if gives == takes => say!("trade-of-alike-behind", gives),
        TradeFlaw::Behind => say!("trade-behind"),
        TradeFlaw::Undeveloped => say!("trade-for-undeveloped", gives, takes),
        TradeFlaw::BadBishop => say!("trade-for-bad-bishop", gives),
        TradeFlaw::Pinned => say!("trade-for-pinned", gives, takes),
        TradeFlaw::KingInCentre => say!("trade-with-king-in-centre"),
        TradeFlaw::BishopPair => say!("trade-of-bishop-pair"),
        TradeFlaw::Active => say!("trade-of-active", gives, takes),
        TradeFlaw::WeakSquares { are_dark: true } => say!("trade-of-dark-bishop"),
        TradeFlaw::WeakSquares { are_dark: false } => say!("trade-of-light-bishop"),
        TradeFlaw::Lagging => say!("trade-helping-development"),
        TradeFlaw::Attacker => say!("trade-of-attacker", gives),
    }
}

/// Whether the cause's phrase ends in the reply's name.
pub fn names_the_reply(cause: &Cause) -> bool {
    matches!(cause, Cause::IgnoresThreat(_) | Cause::WalksInto { .. })
}

/// The piece that the cause says can be taken.
pub fn victim(cause: &Cause) -> Option<Placed> {
    match cause {
        Cause::LeavesHanging { piece, .. }
        | Cause::SavesOne { left: piece, .. }
        | Cause::Abandons { piece, .. }
        | Cause::StepsIntoCapture { piece, .. } => Some(*piece),
        _ => None,
    }
}

/// The same as a piece that is left hanging, where the sentence has just named the piece.
pub fn leaves_it(piece: Piece, count: Contest) -> Phrase {
    match count.defenders {
        0 => say!("leaves-it-hanging", piece),
        _ if is_outnumbered(count) => say!("leaves-it-outnumbered", piece, contest = count),
        _ => say!("leaves-it-attacked", piece),
    }
}

fn is_outnumbered(count: Contest) -> bool {
    count.defenders > 0 && count.attackers > count.defenders
}
