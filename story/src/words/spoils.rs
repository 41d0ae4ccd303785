//! Material, in the words that players use for it.

use plytale_chess::Piece;

use super::{
    names::{Voice, listed, number},
    phrase::{Phrase, Value, say},
};
use crate::claim::Spoils;

/// How a gain is put.
#[derive(Clone, Copy)]
pub enum Verb {
    Wins,
    WinsBack,
    WinsAtLeast,
    Costs(Voice),
    CostsAtLeast(Voice),
    /// Whoever made the move.
    CostsItsSide,
}

impl Verb {
    fn of(self, loot: Value) -> Phrase {
        match self {
            Verb::Wins => say!("wins", loot),
            Verb::WinsBack => say!("wins-back", loot),
            Verb::WinsAtLeast => say!("wins-at-least", loot),
            Verb::Costs(loser) => say!("costs", loser, loot),
            Verb::CostsAtLeast(loser) => say!("costs-at-least", loser, loot),
            Verb::CostsItsSide => say!("costs-its-side", loot),
        }
    }

    /// Where the pieces cannot be named.
    pub fn material(self) -> Phrase {
        self.of(say!("material").into())
    }
}

/// "wins the exchange", "queens a pawn", "wins a rook for a pawn".
pub fn wins(spoils: &Spoils) -> Phrase {
    gain(spoils, Verb::Wins)
}

/// The same with another verb for taking, as in "costs Black".
pub fn gain(spoils: &Spoils, verb: Verb) -> Phrase {
    let (won, given) = balance(spoils);
    let gain = match (won, promotion(&spoils.promoted)) {
        (None, None) => verb.material(),
        (Some(won), None) => {
            verb.of(given.map_or(won.clone(), |given| say!("in-exchange", won, given).into()))
        }
        (won, Some(promotion)) => {
            let both =
                |won| say!("gain-and-promotion", gain = verb.of(won), promotion = &promotion);
            let gain = won.map_or(promotion.clone(), both);
            given.map_or(gain.clone(), |given| say!("gain-at-a-price", gain, given))
        }
    };
    if spoils.conceded.is_empty() { gain } else { say!("gain-but-they-promote", gain) }
}

fn promotion(made: &[Piece]) -> Option<Phrase> {
    let pawns = pieces(&vec![Piece::Pawn; made.len()])?;
    Some(match made.iter().all(|piece| *piece == Piece::Queen) {
        true => say!("queens", pawns),
        false => say!("promotes", pawns),
    })
}

/// What is won and what is given. A bishop for a knight is an even trade, and is left out.
fn balance(spoils: &Spoils) -> (Option<Value>, Option<Value>) {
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
            let loot = [Some(say!("the-exchange").into()), pieces(&won)];
            (listed(&Vec::from_iter(loot.into_iter().flatten())), pieces(&given))
        }
        None => (pieces(&won), pieces(&given)),
    }
}

/// "a rook and two pawns", the dearest first.
pub fn pieces(pieces: &[Piece]) -> Option<Value> {
    let kinds = [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight, Piece::Pawn];
    let counted = kinds.into_iter().filter_map(|piece| {
        match pieces.iter().filter(|own| **own == piece).count() {
            0 => None,
            1 if piece == Piece::Queen => Some(say!("the-piece", piece)),
            1 => Some(say!("a-piece", piece)),
            count => Some(say!("some-pieces", piece, number = number(count.try_into().ok()?))),
        }
    });
    listed(&counted.collect::<Vec<_>>())
}
