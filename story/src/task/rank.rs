//! Ranking a position's moves by one search.

use plytale_chess::{Position, Recall};
use shakmaty::CastlingMode;

use super::{Stepped, Task, attempt, of_unknown_progress};
use crate::{Settings, format::RankedMove, search::Search};

/// Gives a position's best moves, the best first, and none if the game is over. The profile's
/// `lines` says how many, and its `lines_depth` how deep the search is.
#[derive(Clone, Debug)]
pub struct Rank {
    /// Names the task in messages, and must differ from the others of its run.
    pub id: String,
    /// The position.
    pub position: Position,
}

impl Task for Rank {
    type Output = Vec<RankedMove>;

    fn step(&self, settings: &Settings, answers: &dyn Recall) -> Stepped<Vec<RankedMove>> {
        attempt(None, settings, answers, |oracle| {
            let ranking = of_unknown_progress(oracle.brief(1).rank(&self.position, Search::Lines))?;
            let moves = ranking.iter().filter_map(|own| {
                let uci = own.first()?.to_uci(CastlingMode::Standard).to_string();
                Some(RankedMove { uci, score: own.score })
            });
            Ok(moves.collect())
        })
    }
}
