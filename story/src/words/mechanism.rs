//! What a mistake did wrong, and how another move meets a threat, as phrases whose subject is the move.

use plytale_chess::{Piece, Placed};

use shakmaty::File;

use super::{deed, number, spoils, the, times};
use crate::claim::{Cause, Count, Defence};

/// `reply` is the move that punishes it.
pub fn cause(cause: &Cause, reply: &str) -> String {
    match cause {
        Cause::IgnoresThreat(_) => format!("does not stop {reply}"),
        Cause::WalksInto { .. } => format!("walks into {reply}"),
        Cause::Unguards { guard, square } => {
            format!("moves the {} that was guarding {square}", guard.piece)
        }
        Cause::LeavesLoose(piece) => format!("leaves {} undefended", the(*piece)),
        Cause::LeavesHanging { piece, count, .. } => {
            format!("leaves {} {}", the(*piece), exposure(*count))
        }
        Cause::SavesOne { saved, left } => {
            format!("saves the {saved} but leaves {} under attack", the(*left))
        }
        Cause::StepsIntoCapture { piece, by, count } => match is_outnumbered(*count) {
            true => format!("puts the {} where it is {}", piece.piece, deed::counted(*count)),
            false => format!("puts the {} where {} can take it", piece.piece, the(*by)),
        },
        Cause::TakesGuarded { took, count: Count { attackers: guards @ 2.., .. }, .. } => {
            format!("takes a {} that is guarded {}", took.piece, times(*guards))
        }
        Cause::TakesGuarded { took, by, .. } => {
            format!("takes a {} that {} guards", took.piece, the(*by))
        }
        Cause::Abandons { guard, piece } => {
            format!("moves the {} that was defending {}", guard.piece, the(*piece))
        }
        Cause::Opens { by, square, exposed: Some(piece) } => {
            format!("exposes {} to {}", the(Placed { piece: *piece, square: square.0 }), the(*by))
        }
        Cause::Opens { by, square, .. } => format!("opens {}'s line to {}", the(*by), square.0),
        Cause::CutsOff { guard, square } => {
            format!("cuts off {}'s guard of {}", the(*guard), square.0)
        }
        Cause::TakesFlight { square } => format!("blocks the king's escape square {}", square.0),
        Cause::Loosens => "loosens the king's pawn cover".to_owned(),
        Cause::OpensFile { file } => format!("opens the {}-file", File::from(*file).char()),
        Cause::EntersPawnEnding => "goes into a pawn ending".to_owned(),
        Cause::Trades { spoils, .. } => format!("gives {}", spoils::given_for(spoils)),
        Cause::TradesOff { gives, takes } if gives == takes => format!("trades {gives}s"),
        Cause::TradesOff { gives, takes } => format!("gives up a {gives} for a {takes}"),
        Cause::ReleasesTension => "releases the pawn tension".to_owned(),
        Cause::ShutsIn { piece: Placed { piece: Piece::Pawn, square } } => {
            format!("blocks the {}-pawn, and with it a bishop", square.file().char())
        }
        Cause::ShutsIn { piece } => format!("shuts in {}", the(*piece)),
        Cause::Sidelines { piece } => format!("puts the {} on a passive square", piece.piece),
        Cause::LosesTime { undeveloped } => {
            format!("spends a move while {} pieces are undeveloped", number((*undeveloped).into()))
        }
        Cause::LeavesSquare { pawn } => format!("lets the {} outrun the king", deed::passed(*pawn)),
        Cause::Strays { pawn } => format!("moves away from {}", the(*pawn)),
        Cause::Unblocks { pawn } => format!("lifts the blockade of the {}", deed::passed(*pawn)),
        Cause::GivesUpCastling => "gives up castling".to_owned(),
        Cause::EmptyThreat { target: Placed { piece: Piece::King, .. } } => {
            "gives an idle check".to_owned()
        }
        Cause::EmptyThreat { target } => format!("only chases {}", the(*target)),
    }
}

/// Whether the cause's phrase ends in the reply's name.
pub fn names_the_reply(cause: &Cause) -> bool {
    matches!(cause, Cause::IgnoresThreat(_) | Cause::WalksInto { .. })
}

/// The piece that the cause says can be taken.
pub fn victim(cause: &Cause) -> Option<Piece> {
    match cause {
        Cause::LeavesHanging { piece, .. }
        | Cause::SavesOne { left: piece, .. }
        | Cause::Abandons { piece, .. }
        | Cause::StepsIntoCapture { piece, .. } => Some(piece.piece),
        _ => None,
    }
}

fn is_outnumbered(count: Count) -> bool {
    count.defenders > 0 && count.attackers > count.defenders
}

/// How a piece that can be won stands.
pub fn exposure(count: Count) -> String {
    match count.defenders {
        0 => "hanging".to_owned(),
        _ if is_outnumbered(count) => deed::counted(count),
        _ => "under attack".to_owned(),
    }
}

/// `san` is the enemy's move.
pub fn defence(defence: &Defence, san: &str) -> String {
    match defence {
        Defence::Removes { piece } => format!("removes {} before {san} can come", the(*piece)),
        Defence::Saves { piece } => format!("moves the attacked {} to safety", piece.piece),
        Defence::TradesOff { piece } => format!("trades off the attacked {}", piece.piece),
        Defence::Defends { piece } => format!("defends {}", the(*piece)),
        Defence::Blocks { by, square } => format!("blocks the {}'s line to {}", by.piece, square.0),
        Defence::Covers { square } if deed::square_of(san) == square.0.to_string() => {
            format!("guards {} against {san}", square.0)
        }
        Defence::Covers { square } => format!("guards {}", square.0),
        Defence::KeepsGuard { guard, square } => {
            format!("keeps the {} guarding {}", guard.piece, square.0)
        }
        Defence::KeepsShut { by, square, .. } => {
            format!("keeps the {}'s line to {} closed", by.piece, square.0)
        }
        Defence::StepsAway { piece } => format!("gets the {} out of the way of {san}", piece.piece),
        Defence::Unpins { piece } => format!("unpins {}", the(*piece)),
        Defence::MakesRoom { square } => format!("frees {} for the king", square.0),
        Defence::KeepsSafe { piece } => format!("keeps the {} out of danger", piece.piece),
        Defence::KeepsOn { piece: Piece::Queen } => "keeps the queens on".to_owned(),
        Defence::KeepsOn { piece: Piece::Pawn } => "keeps the tension".to_owned(),
        Defence::KeepsOn { piece } => format!("keeps the {piece} on the board"),
        Defence::KeepsClosed { file } => {
            format!("keeps the {}-file closed", File::from(*file).char())
        }
        Defence::KeepsCover => "keeps the king's pawn cover".to_owned(),
        Defence::StaysInSquare { pawn } => {
            format!("keeps the king in reach of the {}", deed::passed(*pawn))
        }
        Defence::Answers { line, chance } => {
            format!(
                "meets {san} with {}",
                deed::punishment(line.get(1..).unwrap_or_default(), chance)
            )
        }
    }
}
