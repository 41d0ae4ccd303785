//! Material, in the words that players use for it.

use plytale_chess::Piece;

use super::{listed, number};
use crate::claim::Spoils;

/// The form of a verb.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Wins,
    Win,
    Winning,
}

impl Form {
    fn pick(self, [wins, win, winning]: [&'static str; 3]) -> &'static str {
        match self {
            Form::Wins => wins,
            Form::Win => win,
            Form::Winning => winning,
        }
    }

    pub fn win(self) -> &'static str {
        self.pick(["wins", "win", "winning"])
    }
}

/// "wins the exchange", "queens a pawn", "wins a rook for a pawn".
pub fn wins(spoils: &Spoils, form: Form) -> String {
    gain(spoils, form.win(), form)
}

/// The same with another verb for taking, as in "costs Black".
pub fn gain(spoils: &Spoils, verb: &str, form: Form) -> String {
    let (won, given) = balance(spoils);
    let mut deeds = Vec::new();
    deeds.extend((!won.is_empty()).then(|| format!("{verb} {won}")));
    deeds.extend(promotion(&spoils.promoted, form));
    let price = match given.is_empty() {
        true => String::new(),
        false if spoils.promoted.is_empty() => format!(" for {given}"),
        false => format!(", at the price of {given}"),
    };
    let conceded = if spoils.conceded.is_empty() { "" } else { ", though an enemy pawn promotes" };
    format!("{}{price}{conceded}", deeds.join(" and "))
}

/// "a bishop and a knight for a rook and a pawn": what a side gave, and what it got.
pub fn given_for(spoils: &Spoils) -> String {
    format!("{} for {}", pieces(&spoils.given), pieces(&spoils.won))
}

fn promotion(made: &[Piece], form: Form) -> Option<String> {
    let verb = match made.iter().all(|piece| *piece == Piece::Queen) {
        true => form.pick(["queens", "queen", "queening"]),
        false => form.pick(["promotes", "promote", "promoting"]),
    };
    (!made.is_empty()).then(|| format!("{verb} {}", pieces(&vec![Piece::Pawn; made.len()])))
}

/// What is won and what is given. A bishop for a knight is an even trade, and is left out.
fn balance(spoils: &Spoils) -> (String, String) {
    let (mut won, mut given) = (spoils.won.clone(), spoils.given.clone());
    let minor =
        |pieces: &[Piece]| pieces.iter().position(|p| matches!(p, Piece::Knight | Piece::Bishop));
    while let Some((ours, theirs)) = minor(&won).zip(minor(&given)) {
        won.remove(ours);
        given.remove(theirs);
    }
    let officers = |pieces: &[Piece]| pieces.iter().filter(|piece| **piece != Piece::Pawn).count();
    let rook = won.iter().position(|piece| *piece == Piece::Rook);
    match rook.zip(minor(&given)).filter(|_| officers(&won) == 1 && officers(&given) == 1) {
        Some((rook, minor)) => {
            won.remove(rook);
            given.remove(minor);
            let more =
                if won.is_empty() { String::new() } else { format!(" and {}", pieces(&won)) };
            (format!("the exchange{more}"), pieces(&given))
        }
        None => (pieces(&won), pieces(&given)),
    }
}

/// "a rook and two pawns", the dearest first.
fn pieces(pieces: &[Piece]) -> String {
    let kinds = [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight, Piece::Pawn];
    let counted = kinds.into_iter().filter_map(|kind| {
        match pieces.iter().filter(|piece| **piece == kind).count() {
            0 => None,
            1 if kind == Piece::Queen => Some("the queen".to_owned()),
            1 => Some(format!("a {kind}")),
            count => Some(format!("{} {kind}s", number(count))),
        }
    });
    listed(&counted.collect::<Vec<_>>())
}
