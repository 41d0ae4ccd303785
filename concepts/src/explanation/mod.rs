//! Explaining a move by the concepts that set the engine's move apart from it.

mod reason;

use std::slice;

use anyhow::Context;
use fastrand::Rng;
pub use reason::Reason;
use reason::{Branch, reasons};
use serde::Serialize;

use crate::{
    analyst::Analyst,
    game::{Care, Game, Ranked, Search},
    library::Library,
    walk::{GOOD, compared, continuations},
};

/// For each of the two moves.
const CONTINUATIONS: usize = 8;
/// With fewer, some concept of a large library would fit by chance.
const LEAST_CONTINUATIONS: usize = 4;

/// What sets the engine's move apart from another.
#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    /// The position before the move.
    pub position: String,
    /// The move that was asked about.
    #[serde(rename = "move")]
    pub played: String,
    /// The engine's move.
    pub best: String,
    /// How the two compare.
    pub summary: String,
    /// Up to three, the best first. There are none for a good move, or if no concept fits.
    pub concepts: Vec<Reason>,
}

/// Compares a legal move with the engine's.
pub async fn explain<G: Game>(
    game: &mut G,
    library: &Library,
    start: &G::Position,
    played: G::Move,
) -> anyhow::Result<Explanation> {
    let analyst = &mut Analyst::new(game);
    let search = Search { care: Care::Full, ..Search::CHOICES };
    let best = analyst.best(slice::from_ref(start), search).await?[0];
    let best = best.context("the engine has no move here, as the game is over")?;
    let [better, worse] = [best.played, played].map(|own| G::write_move(start, own));
    let mut explanation = Explanation {
        position: G::write_position(start),
        played: worse.clone(),
        best: better.clone(),
        summary: format!("{worse} is the engine's move."),
        concepts: Vec::new(),
    };
    if played == best.played {
        return Ok(explanation);
    }

    let [(after_best, high), (after_played, low)] =
        compared(start, [best.played, played], analyst).await?;
    let (Some(high), Some(low)) = (high, low) else {
        let last = if low.is_none() { &worse } else { &better };
        explanation.summary =
            format!("The engine plays {better}. After {last}, it takes the game to be over.");
        return Ok(explanation);
    };
    explanation.summary = comparison::<G>(&better, &worse, high, low);
    if high - low <= GOOD {
        return Ok(explanation);
    }

    let (random, mut branches) = (&mut Rng::with_seed(1), Vec::new());
    for (beginning, name) in [(after_best, better), (after_played, worse)] {
        let walks = continuations(&[beginning], CONTINUATIONS, |_| true, analyst, random).await?;
        if walks.len() < LEAST_CONTINUATIONS {
            explanation.summary += &format!(
                " Too few continuations of {name} reach different quiet positions, so no concept was tried."
            );
            return Ok(explanation);
        }
        let views = walks.iter().map(|walk| G::view(&walk.end)).collect();
        branches.push(Branch { name, walks, views });
    }
    explanation.concepts = reasons(library, [&branches[0], &branches[1]]);
    if explanation.concepts.is_empty() {
        explanation.summary += " No concept of the library sets the two apart.";
    }
    Ok(explanation)
}

fn comparison<G: Game>(better: &str, worse: &str, high: i32, low: i32) -> String {
    let (won, (size, unit)) = (Ranked::<G::Move>::WON, G::HUNDRED);
    if low - high > GOOD {
        format!("The engine first chose {better}, but on a second look it rates {worse} higher.")
    } else if high - low <= GOOD {
        format!("The engine plays {better}, and rates {worse} about as highly.")
    } else if low == -won {
        format!("The engine plays {better}. It finds a forced loss after {worse}.")
    } else if high == won {
        format!("The engine finds a forced win after {better}, and none after {worse}.")
    } else {
        let loss = f64::from(high - low) / 100.0 * size;
        let digits = usize::from(loss < 20.0);
        format!("The engine plays {better}, and rates {worse} about {loss:.digits$} {unit} worse.")
    }
}
