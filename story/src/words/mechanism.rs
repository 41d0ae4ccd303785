//! What a mistake did wrong, and how another move meets a threat, as phrases whose subject is the move.

use plytale_chess::{Piece, Placed, concepts::Concept};

use shakmaty::File;

use super::{deed, number, spoils, the, times};
use crate::claim::{Cause, Contest, Defence, TradeFlaw};

/// `reply` is the move that punishes it.
pub fn cause(cause: &Cause, reply: &str) -> String {
    match cause {
        Cause::IgnoresThreat(_) => format!("does not stop {reply}"),
        Cause::WalksInto { .. } => format!("walks into {reply}"),
        Cause::GivesTempo { piece } => {
            format!("lets {reply} gain time with an attack on the {}", piece.piece)
        }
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
        Cause::TakesGuarded { took, count: Contest { attackers: guards @ 2.., .. }, .. } => {
            format!("takes a {} that is guarded {}", took.piece, times(*guards))
        }
        Cause::TakesGuarded { took, by, .. } => {
            format!("takes a {} that {} guards", took.piece, the(*by))
        }
        Cause::Abandons { guard, piece } => {
            format!("moves the {} that was defending {}", guard.piece, the(*piece))
        }
        Cause::Opens {
            by: Placed { piece: Piece::Queen, .. },
            exposed: Some(Piece::Queen),
            ..
        } => "opens the line between the queens".to_owned(),
        Cause::Opens { by, square, exposed: Some(piece) } => {
            format!("exposes {} to {}", the(Placed { piece: *piece, square: square.0 }), the(*by))
        }
        Cause::Opens { by, square, .. } => format!("opens {}'s line to {}", the(*by), square.0),
        Cause::CutsOff { guard, square } => {
            format!("cuts off {}'s guard of {}", the(*guard), square.0)
        }
        Cause::TakesFlight { square } => format!("blocks the king's escape square {}", square.0),
        Cause::WalksOut => "walks the king out into the open".to_owned(),
        Cause::Loosens => "loosens the king's pawn cover".to_owned(),
        Cause::OpensFile { file } => format!("opens the {}-file", File::from(*file).char()),
        Cause::EntersPawnEnding => "goes into a pawn ending".to_owned(),
        Cause::Trades { spoils, .. } => format!("gives {}", spoils::given_for(spoils)),
        Cause::TradesOff { gives, takes, flaw: None } if gives == takes => {
            format!("trades {gives}s")
        }
        Cause::TradesOff { gives, takes, flaw: None } => {
            format!("gives up a {gives} for a {takes}")
        }
        Cause::TradesOff { gives, takes, flaw: Some(flaw) } => {
            format!("trades {}", flawed_trade(*gives, *takes, *flaw))
        }
        Cause::AllowsTrade { gives, takes, flaw } => {
            format!("allows a trade of {}", flawed_trade(*gives, *takes, *flaw))
        }
        Cause::PinsItself { piece, behind } => {
            format!("puts the {} in a pin to the {}", piece.piece, behind.piece)
        }
        Cause::LinesUp { piece, by } => format!("lines the {} up with {}", piece.piece, the(*by)),
        Cause::ReleasesPin { piece } => format!("releases the pin on {}", the(*piece)),
        Cause::Weakens { feature } => match feature.concept {
            Concept::DoubledPawns { file } => {
                format!("doubles its own {}-pawns", File::from(file).char())
            }
            Concept::IsolatedPawn { file } => {
                format!("isolates its own {}-pawn", File::from(file).char())
            }
            _ => "weakens its own pawns".to_owned(),
        },
        Cause::TakesKnightSquare => "takes the best square from the knight".to_owned(),
        Cause::GrabsPawn => "grabs a pawn".to_owned(),
        Cause::TooSlow => "is too slow".to_owned(),
        Cause::CastlesIntoStorm => "castles into a pawn storm".to_owned(),
        Cause::ReleasesTension => "releases the pawn tension".to_owned(),
        Cause::ShutsIn { piece: Placed { piece: Piece::Pawn, square } } => {
            format!("blocks the {}-pawn and the bishop behind it", square.file().char())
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
            "gives a check that achieves nothing".to_owned()
        }
        Cause::EmptyThreat { target } => format!("only chases {}", the(*target)),
    }
}

fn flawed_trade(gives: Piece, takes: Piece, flaw: TradeFlaw) -> String {
    match flaw {
        TradeFlaw::Behind if gives == takes => format!("{gives}s while behind in material"),
        TradeFlaw::Behind => "pieces while behind in material".to_owned(),
        TradeFlaw::Undeveloped => format!("a developed {gives} for an undeveloped {takes}"),
        TradeFlaw::BadBishop => format!("a {gives} for a bad bishop, hemmed in by its own pawns"),
        TradeFlaw::Pinned => format!("a {gives} for a {takes} that was pinned"),
        TradeFlaw::KingInCentre => "queens while the enemy king is still in the centre".to_owned(),
        TradeFlaw::BishopPair => "a bishop for a knight, giving away the bishop pair".to_owned(),
        TradeFlaw::Active => format!("an active {gives} for a passive {takes}"),
        TradeFlaw::WeakSquares { are_dark } => {
            format!(
                "the bishop that guarded the {} squares",
                if are_dark { "dark" } else { "light" }
            )
        }
        TradeFlaw::Lagging => "pieces, which helps the less developed side".to_owned(),
        TradeFlaw::Attacker => format!("the {gives} that was attacking the king"),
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

fn is_outnumbered(count: Contest) -> bool {
    count.defenders > 0 && count.attackers > count.defenders
}

/// How a piece that can be won stands.
pub fn exposure(count: Contest) -> String {
    match count.defenders {
        0 => "hanging".to_owned(),
        _ if is_outnumbered(count) => deed::counted(count),
        _ => "under attack".to_owned(),
    }
}

/// `san` is the enemy's move.
pub fn defence(defence: &Defence, san: &str) -> String {
    match defence {
        Defence::Removes { piece } => format!("takes {} first, so there is no {san}", the(*piece)),
        Defence::RemovesHelper { piece } => {
            format!("removes {}, on which {san} depends", the(*piece))
        }
        Defence::RemovesAttacker { piece, of } => {
            format!("takes {}, which was attacking {}", the(*piece), the(*of))
        }
        Defence::Saves { piece } => format!("moves the attacked {} to safety", piece.piece),
        Defence::TradesOff { piece } => format!("trades off the attacked {}", piece.piece),
        Defence::Defends { piece } => format!("defends {}", the(*piece)),
        Defence::Blocks { by, square } => format!("blocks the {}'s line to {}", by.piece, square.0),
        Defence::Covers { square, against, uncovered: Some(guard), .. } => {
            format!("lets the {guard} guard {} against {against}", square.0)
        }
        Defence::Covers { square, against, stops, .. } => {
            let (square, is_a_push) = (square.0, against.starts_with(&square.0.to_string()));
            match (is_a_push, stops) {
                (true, true) => format!("stops the pawn's advance to {square}"),
                (true, false) => format!("holds back the pawn's advance to {square}"),
                (false, true) => format!("guards {square}, stopping {against}"),
                (false, false) => format!("guards {square} against {against}"),
            }
        }
        Defence::EscapesChecks { .. } => "lets the king get away from the checks".to_owned(),
        Defence::AvoidsFork { piece } => {
            format!("takes the {} out of the fork by {san}", piece.piece)
        }
        Defence::BarsPawn { square } => format!("blocks the enemy pawn's advance to {}", square.0),
        Defence::Screens { piece, by } => {
            format!("shields {} from the enemy {}", the(*piece), by.piece)
        }
        Defence::LeavesLine { piece, by } => {
            format!("gets the {} off the line of {}", piece.piece, the(*by))
        }
        Defence::KeepsOffLine { piece, by } => {
            format!("keeps the {} off the line of {}", piece.piece, the(*by))
        }
        Defence::GivesRetreat { piece, square } => {
            format!("gives {} a retreat on {}", the(*piece), square.0)
        }
        Defence::AvoidsMate => "keeps the king out of the mating net".to_owned(),
        Defence::AvoidsPin { piece } => format!("keeps the {} out of the pin", piece.piece),
        Defence::KeepsPawns => "keeps the pawns healthy".to_owned(),
        Defence::Withdraws { piece } => format!("moves {} to safety in time", the(*piece)),
        Defence::GainsTime => format!("leaves no time for {san}"),
        Defence::RestartsCount => "starts the count of fifty moves again".to_owned(),
        Defence::AvoidsRepetition => "avoids the repetition".to_owned(),
        Defence::KeepsGuard { guard, square } => {
            format!("keeps the {} guarding {}", guard.piece, square.0)
        }
        Defence::KeepsShut { by, square, .. } => {
            format!("keeps the {}'s line to {} closed", by.piece, square.0)
        }
        Defence::StepsAway { piece } => format!("gets the {} out of reach of {san}", piece.piece),
        Defence::Unpins { piece } => format!("unpins {}", the(*piece)),
        Defence::MakesRoom { square } => format!("frees {} for the king", square.0),
        Defence::KeepsSafe { piece } => format!("keeps the {} out of danger", piece.piece),
        Defence::KeepsOn { piece: Piece::Queen } => "keeps the queens on".to_owned(),
        Defence::KeepsOn { piece: Piece::Pawn } => "keeps the tension".to_owned(),
        Defence::KeepsOn { piece } => format!("keeps the {piece} on the board"),
        Defence::KeepsClosed { file } => {
            format!("keeps the {}-file closed", File::from(*file).char())
        }
        Defence::KeepsKingBack => "keeps the king back".to_owned(),
        Defence::KeepsCover => "keeps the king's pawn cover".to_owned(),
        Defence::StaysInSquare { pawn } => {
            format!("keeps the king in reach of the {}", deed::passed(*pawn))
        }
        Defence::Answers { line, chance: None } => {
            format!(
                "can meet {} with {}",
                deed::first(line),
                line.get(1).map_or("", String::as_str)
            )
        }
        Defence::Answers { line, chance: Some(chance) } => {
            format!(
                "meets {san} with {}",
                deed::punishment(line.get(1..).unwrap_or_default(), chance)
            )
        }
    }
}

/// The same in short, with the piece that moves as its subject. `None` where that piece does nothing.
pub fn act(by: &Defence) -> Option<String> {
    Some(match by {
        Defence::Covers { uncovered: Some(guard), .. } => format!("opens the {guard}'s line"),
        Defence::Covers { square, .. } => format!("guards {}", square.0),
        Defence::BarsPawn { .. } => "gets there first".to_owned(),
        Defence::Saves { .. }
        | Defence::Withdraws { .. }
        | Defence::AvoidsFork { .. }
        | Defence::StepsAway { .. }
        | Defence::LeavesLine { .. } => "steps away".to_owned(),
        Defence::AvoidsMate => "stays out of the mate".to_owned(),
        Defence::Answers { .. } | Defence::EscapesChecks { .. } => return None,
        _ if by.only_keeps() => return None,
        _ => defence(by, ""),
    })
}
