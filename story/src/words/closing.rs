//! Where the line leaves the game.

use plytale_chess::{Band, Draw};

use super::{
    Script, concept, headline,
    phrase::{Phrase, moves, one_move, say},
    standing::{state, swing, would_be},
};
use crate::claim::{Closing, Headline};

/// A longer mating line is more than a reader can follow without a board.
pub const LONGEST_MATE_GIVEN: u16 = 5;

pub fn sentences(script: &Script) -> Vec<Phrase> {
    let shown = script.sans.len();
    let ways = script.headlines.iter().filter_map(|claim| match claim {
        Headline::Mate { moves: ..=LONGEST_MATE_GIVEN, line } if line.len() > shown => {
            Some(say!("one-way-to-finish", moves = moves(&line[shown..])))
        }
        Headline::Mate { line, .. } if line.len() > shown => {
            Some(say!("one-way-ends", last = one_move(line.last()?)))
        }
        Headline::Contrast(claim) => concept::example(claim, script.is_correct()),
        _ => None,
    });
    ways.chain(script.closings.iter().map(|claim| sentence(claim, script))).collect()
}

fn sentence(claim: &Closing, script: &Script) -> Phrase {
    let (mover, defender) = (script.mover, script.mover.other());
    let has_gained = script.has(|claim| matches!(claim, Headline::Sum { .. }));
    let is_unplayed = script.headlines.contains(&&Headline::Better);
    match claim {
        Closing::Final { .. } => say!("cannot-get-it-back", defender),
        Closing::WayOut { ply, san } => match script.san(*ply) {
            "" => say!("may-win-it-back", other = one_move(san), defender),
            told => say!("may-avoid-it", other = one_move(san), told = one_move(told), defender),
        },
        Closing::Standing { score } if script.closings.len() > 1 => {
            say!("either-way", clause = state(*score, mover))
        }
        Closing::Standing { score } => match (is_unplayed, Band::from(*score) < Band::Level) {
            (true, true) => say!("even-then", clause = would_be(*score, mover)),
            (true, false) => say!("sentence", clause = would_be(*score, mover)),
            (false, true) if has_gained => say!("even-so", clause = state(*score, mover)),
            (false, _) => say!("sentence", clause = state(*score, mover)),
        },
        Closing::Swing { score, was } => swing(*score, *was, mover),
        Closing::BackToLevel { .. } => say!("back-to-level", side = mover),
        Closing::Stalemate => headline::draw(Draw::Stalemate),
        Closing::PaidFor { .. } => say!("paid-for", defender),
    }
}
