//! Ranking the moves of one of a game's positions, with as much effort as its labels need.

use plytale_chess::{Line, Score, label};
use shakmaty::Move;

use crate::search::{Asked, Candidate, Oracle, Ranking, Search};

/// No story is told from a scan. Its line is read only this far, to choose the highlights.
pub const SCANNED_PLIES: usize = 5;

/// How a position is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    pub search: Search,
    /// A label that rests on it is close, so it does not stop once it is steady.
    pub is_thorough: bool,
}

impl Effort {
    pub fn raise(&mut self, search: Search) {
        self.search = self.search.max(search);
    }
}

/// `is_accused` says that the move from the position is named, or has a label so far.
pub fn rank(
    game: &Line,
    index: usize,
    effort: Effort,
    is_accused: bool,
    oracle: &Oracle,
) -> Asked<Ranking> {
    let oracle = &match effort {
        Effort { search: Search::Scan, .. } => oracle.brief(SCANNED_PLIES),
        Effort { search: Search::MateAgain, .. } | Effort { is_thorough: true, .. } => {
            oracle.thorough()
        }
        _ => oracle.clone(),
    };
    let ranking = search(game, index, effort.search, oracle)?;
    match game.played(index + 1).filter(|_| is_accused) {
        Some(played) => with_a_hearing(ranking, played, oracle),
        None => Ok(ranking),
    }
}

fn search(game: &Line, index: usize, search: Search, oracle: &Oracle) -> Asked<Ranking> {
    let position = game.position(index);
    let rank = |search| match index == game.len() {
        true => oracle.rank(position, search),
        false => oracle.play_on(position, search),
    };
    match (search, rank(search)?) {
        // The second look was only for a mate, and has one line.
        (Search::MateAgain, again) if matches!(again.score(), Score::Cp(_)) => {
            without_false_escapes(rank(Search::Lines)?, oracle)
        }
        (_, ranking) => Ok(ranking),
    }
}

/// A move in which the sketch sees no fault is searched deeply beside the best, and that search
/// must find one too.
fn with_a_hearing(ranking: Ranking, played: Move, oracle: &Oracle) -> Asked<Ranking> {
    let is_in_doubt = |own: &&Candidate| {
        own.sketched && own.first() == Some(played) && label(ranking.score(), own.score).is_none()
    };
    let deeper = ranking.iter().find(is_in_doubt).map(|own| oracle.in_depth(own)).transpose()?;
    Ok(deeper.into_iter().fold(ranking, Ranking::with))
}

/// Stockfish can overlook a quiet mate in 2 at depth 20, and see it once it must score every move.
/// So a move that seems to avoid mate is played, and every reply to it is searched.
fn without_false_escapes(mut ranking: Ranking, oracle: &Oracle) -> Asked<Ranking> {
    while matches!(ranking.score(), Score::Cp(_)) && !ranking.best.line.is_empty() {
        let escape = ranking.best.line.prefix(1);
        let reply = oracle.rank(escape.end(), Search::EveryMove)?.best;
        if !matches!(reply.score, Score::Mates(_)) {
            break;
        }
        ranking.replace_best(Candidate::new(-reply.score, escape.then(&reply.line)));
    }
    Ok(ranking)
}
