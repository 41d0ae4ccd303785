//! A score in words. Each word is said only well inside its meaning, as a deeper search moves a score.

use plytale_chess::Score;

use super::{Voice, capitalised};
use crate::claim::{Degree, Standing, TableResult};

impl Standing {
    fn name(self) -> &'static str {
        let [ahead, behind] = match self.degree {
            Degree::Level => ["about level"; 2],
            Degree::Slight => ["slightly better", "slightly worse"],
            Degree::Plain => ["better", "worse"],
            Degree::Clear => ["clearly better", "clearly worse"],
            Degree::Decisive => ["winning", "losing"],
        };
        if self.is_behind { behind } else { ahead }
    }
}

/// "White is clearly better".
pub fn state(score: Score, mover: Voice) -> String {
    let standing = Standing::from(score);
    let leader = if standing.is_behind { mover.other() } else { mover };
    match standing.degree {
        Degree::Level => "the game is about level".to_owned(),
        _ => {
            let lead = Standing { is_behind: false, ..standing };
            format!("{} {}", leader.with_verb("are", "is"), lead.name())
        }
    }
}

/// After a move that was not played.
pub fn would_be(score: Score, mover: Voice) -> String {
    match Standing::from(score) {
        Standing { degree: Degree::Level, .. } => "the game would be about level".to_owned(),
        standing => format!("{} would be {}", mover.they(), standing.name()),
    }
}

/// The scores are the punisher's, and the sentence is about the side that erred.
pub fn swing(score: Score, was: Score, mover: Voice) -> String {
    let (erring, from, to) = (mover.other(), Standing::from(-was), Standing::from(-score));
    let name = to.name();
    capitalised(&match to {
        _ if from != to => {
            format!("{} from {} to {name}.", erring.with_verb("go", "goes"), from.name())
        }
        Standing { degree: Degree::Level, .. } => "the game is still about level.".to_owned(),
        Standing { is_behind: true, .. } => {
            format!("{} already {name}.", erring.with_verb("were", "was"))
        }
        _ => format!("{} still {name}, but by less.", erring.with_verb("are", "is")),
    })
}

/// A result from the tablebases. It is the mover's, and `was` is the mover's before the mistake.
pub fn exact(result: TableResult, was: Option<TableResult>, mover: Voice) -> String {
    let name = |outcome| match outcome {
        TableResult::Win => "lost",
        TableResult::Draw => "drawn",
        TableResult::Loss => "won",
    };
    match (was.filter(|was| *was != result), result) {
        (Some(was), _) => format!("A {} ending is now {}.", name(was), name(result)),
        (None, TableResult::Draw) => "The ending is a draw.".to_owned(),
        (None, TableResult::Win) => format!("The ending is won for {}.", mover.them()),
        (None, TableResult::Loss) => format!("The ending is won for {}.", mover.other().them()),
    }
}
