//! Where the line leaves the game.

use plytale_chess::{Band, Draw};

use super::{
    Script, capitalised, concept, headline,
    standing::{state, swing, would_be},
};
use crate::claim::{Closing, Headline};

/// A longer mating line is more than a reader can follow without a board.
pub const LONGEST_MATE_GIVEN: u16 = 5;

pub fn text(script: &Script) -> Option<String> {
    let (mover, defender, shown) = (script.mover, script.mover.other(), script.sans.len());
    let gained = script.has(|claim| matches!(claim, Headline::Sum { .. }));
    let correct = script.headlines.contains(&&Headline::Better);
    let sentence = |claim: &&Closing| match claim {
        Closing::Final { .. } => format!("{} can't get it back.", capitalised(&defender.they())),
        Closing::WayOut { ply, san } => match script.san(*ply) {
            "" => format!("But after {san}, {} may win it back.", defender.they()),
            told => {
                format!("But with {san} instead of {told}, {} may avoid the loss.", defender.they())
            }
        },
        Closing::Standing { score } if script.closings.len() > 1 => {
            format!("Either way, {}.", state(*score, mover))
        }
        Closing::Standing { score } => {
            capitalised(&match (correct, Band::from(*score) < Band::Level) {
                (true, true) => format!("even then, {}.", would_be(*score, mover)),
                (true, false) => format!("{}.", would_be(*score, mover)),
                (false, true) if gained => format!("even so, {}.", state(*score, mover)),
                (false, _) => format!("{}.", state(*score, mover)),
            })
        }
        Closing::Swing { score, was } => swing(*score, *was, mover),
        Closing::BackToLevel { .. } => format!("That brings {} back to about level.", mover.them()),
        Closing::Stalemate => headline::draw(Draw::Stalemate).to_owned(),
        Closing::PaidFor { .. } => format!(
            "{} position makes up for it, and the game is about level.",
            capitalised(&defender.their())
        ),
    };
    let ways = script.headlines.iter().filter_map(|claim| match claim {
        Headline::Mate { moves: ..=LONGEST_MATE_GIVEN, line } if line.len() > shown => {
            Some(format!("One way to finish is {}.", line[shown..].join(" ")))
        }
        Headline::Mate { line, .. } if line.len() > shown => {
            line.last().map(|last| format!("One way ends in {last}."))
        }
        Headline::Contrast(claim) => concept::example(claim, correct),
        _ => None,
    });
    let sentences: Vec<String> = ways.chain(script.closings.iter().map(sentence)).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}
