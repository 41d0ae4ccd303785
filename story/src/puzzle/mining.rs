//! The positions of a story that may be puzzles: those before and after its mistakes.

use plytale_chess::Line;

use super::{Goal, ID_TAG, Puzzle};
use crate::{
    Game,
    format::{Moment, Scene, Story},
};

/// Each as a game that ends in it, with the exchange or the move that led there.
pub fn candidates(story: &Story) -> Vec<Game> {
    let game = story.game.as_ref().and_then(|record| Game::try_from(record).ok());
    let past_of = |moment: &Moment| match (&game, story.index_of(moment), &moment.fen) {
        (Some(game), Some(index), _) if index < game.moves.len() => {
            Some(game.moves.prefix(index + 1))
        }
        (.., Some(fen)) => Line::read(fen.parse().ok()?, &moment.played).ok(),
        _ => moment.fen_after.parse().ok().map(Line::new),
    };
    let is_open = |scene: &Scene| Goal::from(scene.score) != Goal::Resist;
    let mut pasts: Vec<Line> = Vec::new();
    for (moment, past) in story.moments.iter().filter_map(|moment| Some((moment, past_of(moment)?)))
    {
        let before =
            past.len().checked_sub(1).filter(|_| moment.correct.as_ref().is_some_and(is_open));
        pasts.extend(before.map(|plies| past.prefix(plies)));
        pasts.extend(is_open(&moment.consequence).then_some(past));
    }
    pasts.dedup_by(|one, other| one.end().chess() == other.end().chess());
    pasts.retain(|past| past.end().ending().is_none());
    let with_tags = |past: Line| {
        let mut tags = game.as_ref().map(|game| game.tags.clone()).unwrap_or_default();
        tags.insert(ID_TAG.to_owned(), format!("{}-{}", story.id, past.end().ply()));
        // A solver sees the board alone, so earlier positions must not count towards a repetition.
        let first = (0..past.len()).rfind(|ply| !past.recaptures(ply + 1)).unwrap_or(0);
        let (start, moves) = (past.position(first).chess().clone(), past.suffix(first).sans());
        Some(Game { tags, moves: Line::read(start.into(), &moves.join(" ")).ok()? })
    };
    pasts.into_iter().filter_map(with_tags).collect()
}

impl Puzzle {
    /// Its whole solution is to take the piece that has just captured.
    pub fn is_a_recapture(&self) -> bool {
        let is_it = |(last, solution): (Line, Line)| {
            solution.len() == 1 && last.then(&solution).recaptures(2)
        };
        self.last_move.as_ref().and_then(super::LastMove::line).zip(self.line()).is_some_and(is_it)
    }
}
