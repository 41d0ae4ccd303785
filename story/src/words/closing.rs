//! Where the line leaves the game.

use plytale_chess::{Draw, Score};

use super::{Voice, capitalised, concept};
use crate::{
    claim::{Closing, Headline},
    judge::Band,
};

/// A longer mating line is more than a reader can follow without a board.
const LONGEST_MATE_GIVEN: u16 = 5;

pub fn text(
    claims: &[&Closing],
    headlines: &[&Headline],
    sans: &[String],
    mover: Voice,
) -> Option<String> {
    let defender = mover.other();
    let gained = headlines.iter().any(|claim| matches!(claim, Headline::Sum { .. }));
    let correct = headlines.contains(&&Headline::Better);
    let sentence = |claim: &&Closing| match claim {
        Closing::Final { .. } => format!("{} can't get it back.", capitalised(&defender.they())),
        Closing::WayOut { ply, san } => {
            match ply.checked_sub(1).and_then(|index| sans.get(index)) {
                Some(told) => format!(
                    "But with {san} instead of {told}, {} may avoid the loss.",
                    defender.they()
                ),
                None => format!("But after {san}, {} may win it back.", defender.they()),
            }
        }
        Closing::Standing { score } if claims.len() > 1 => {
            format!("Either way, {}.", state(*score, mover))
        }
        Closing::Standing { score } if correct => even_then(*score, mover),
        Closing::Standing { score } if gained && Band::from(*score) < Band::Level => {
            format!("Even so, {}.", state(*score, mover))
        }
        Closing::Standing { score } => standing(*score, mover),
        Closing::Swing { score, was } => swing(*score, *was, mover),
        Closing::BackToLevel { .. } => format!("That brings {} back to level.", mover.them()),
        Closing::Stalemate => super::headline::draw(Draw::Stalemate).to_owned(),
        Closing::PaidFor { .. } => {
            format!(
                "{} position makes up for it, and the game is about level.",
                capitalised(&defender.their())
            )
        }
    };
    let ways = headlines.iter().filter_map(|claim| match claim {
        Headline::Mate { moves: ..=LONGEST_MATE_GIVEN, line } if line.len() > sans.len() => {
            Some(format!("One way is {}.", line.join(" ")))
        }
        Headline::Mate { line, .. } if line.len() > sans.len() => {
            line.last().map(|last| format!("One way ends in {last}."))
        }
        Headline::Contrast(claim) => concept::example(claim, correct),
        _ => None,
    });
    let sentences: Vec<String> = ways.chain(claims.iter().map(sentence)).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

pub fn standing(score: Score, mover: Voice) -> String {
    capitalised(&state(score, mover)) + "."
}

/// After a move that was not played.
fn even_then(score: Score, mover: Voice) -> String {
    let opening = if Band::from(score) < Band::Level { "even then, " } else { "" };
    capitalised(&format!("{opening}{}.", would_be(score, mover)))
}

pub fn would_be(score: Score, mover: Voice) -> String {
    match Band::from(score) {
        Band::Level => "the game would be about level".to_owned(),
        band => format!("{} would be {}", mover.they(), name(band)),
    }
}

pub fn state(score: Score, mover: Voice) -> String {
    match mover.leader(score.into()) {
        Some((leader, degree)) => format!("{} {degree}", leader.with_verb("are", "is")),
        None => "the game is about level".to_owned(),
    }
}

/// The scores are the punisher's, and the sentence is about the side that erred.
pub fn swing(score: Score, was: Score, mover: Voice) -> String {
    let (erring, from, to) = (mover.other(), -was, -score);
    let (band, old_band) = (Band::from(to), Band::from(from));
    if band != old_band {
        let goes = capitalised(&erring.with_verb("go", "goes"));
        return format!("{goes} from {} to {}.", name(old_band), name(band));
    }
    let still = match band {
        Band::Level => "The game is still about level".to_owned(),
        _ if band < Band::Level => {
            format!("{} already {}", capitalised(&erring.with_verb("were", "was")), name(band))
        }
        _ => format!("{} still {}", capitalised(&erring.with_verb("are", "is")), name(band)),
    };
    let pawns = |cp: i16| format!("{:+.1}", f64::from(cp) / 100.0);
    let link = if band < Band::Level { "and" } else { "but" };
    match (from, to) {
        (Score::Cp(from), Score::Cp(to)) => {
            format!("{still}, {link} the score drops from {} to {}.", pawns(from), pawns(to))
        }
        _ => format!("{still}."),
    }
}

fn name(band: Band) -> &'static str {
    match band {
        Band::Losing => "losing",
        Band::ClearlyWorse => "clearly worse",
        Band::SlightlyWorse => "slightly worse",
        Band::Level => "level",
        Band::SlightlyBetter => "slightly better",
        Band::ClearlyBetter => "clearly better",
        Band::Winning => "winning",
    }
}
