//! Scoring every position of a game, more deeply where a move looks wrong.

use std::ops::Range;

use plytale_chess::{Label, Line, Notes, Score, Side, label};

use super::{
    doubt::Doubt,
    game_accuracy, move_accuracy,
    position::{Effort, SCANNED_PLIES, rank},
};
use crate::{
    Rules,
    format::{Accuracy, JudgedMove},
    search::{Oracle, Ranking, Search, all},
};

/// Losses of winning chances so near the line of a mistake that their searches are thorough.
const CLOSE: Range<f64> = 0.17..0.24;
/// An inaccuracy that loses less gets only a review.
const SLIGHT: f64 = 0.16;

/// What the judging is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// The scan's scores alone. Its labels are only suspicions.
    Scores,
    /// Labels and accuracy alone, which take fewer deep searches.
    Labels,
    /// The mistakes will be told, so their candidate lines are searched too.
    Moments,
}

/// The pass over the game whose answers are missing.
#[derive(Clone, Copy, Debug)]
pub enum Pass {
    Scan,
    Confirm,
    Lines,
}

/// A game with a search of each position. [`game`] gives one whose labels all rest on searches
/// deep enough for them.
pub struct Judged {
    pub game: Line,
    /// For each position, from the start on.
    rankings: Vec<Ranking>,
    efforts: Vec<Effort>,
    named_plies: Vec<usize>,
    rules: Rules,
    stops_early: bool,
    aim: Aim,
}

/// Judges a game's moves. The named ones are searched as moments, whatever their labels.
pub fn game(game: &Line, named_plies: &[usize], aim: Aim, oracle: &Oracle) -> Result<Judged, Pass> {
    let mut judged = Judged::scanned(game, named_plies, aim, oracle)?;
    judged.settle(oracle).map(|()| judged)
}

/// The same for a task's own game, going on from where its last step stopped.
pub fn resumed(
    game: &Line,
    named_plies: &[usize],
    aim: Aim,
    oracle: &Oracle,
) -> Result<Judged, Pass> {
    let start = || Judged::scanned(game, named_plies, aim, oracle);
    Notes::resume(oracle.notes(), start, |judged| judged.settle(oracle)).map(|(judged, ())| judged)
}

impl Judged {
    fn scanned(
        game: &Line,
        named_plies: &[usize],
        aim: Aim,
        oracle: &Oracle,
    ) -> Result<Judged, Pass> {
        let mut efforts = vec![Effort { search: Search::Scan, is_thorough: false }; game.len() + 1];
        for &ply in named_plies {
            efforts[ply - 1..=ply].iter_mut().for_each(|effort| effort.raise(Search::Lines));
        }
        let rankings = all(efforts.iter().enumerate().map(|(index, effort)| {
            rank(game, index, *effort, named_plies.contains(&(index + 1)), oracle)
        }));
        Ok(Judged {
            game: game.clone(),
            rankings: rankings.map_err(|_| Pass::Scan)?,
            efforts,
            named_plies: named_plies.into(),
            rules: *oracle.rules(),
            stops_early: oracle.stops_early(),
            aim,
        })
    }

    /// A label rests on confirming searches of both its positions, and a moment on the searches that
    /// its story is told from. A deeper score can cast doubt on the next move, so this goes on until
    /// no move asks for more. A pass whose answers are missing changes nothing.
    fn settle(&mut self, oracle: &Oracle) -> Result<(), Pass> {
        loop {
            let mut wanted = self.efforts.clone();
            for ply in 1..=self.game.len() {
                if self.is_close(ply) {
                    wanted[ply - 1..=ply].iter_mut().for_each(|effort| effort.is_thorough = true);
                    // Its label may not stand, so it gets nothing more until then.
                    if self.efforts[ply - 1..=ply].iter().any(|own| !own.is_thorough) {
                        continue;
                    }
                }
                self.deepen(ply, &mut wanted);
            }
            // The cheapest doubts first: a moment's searches are wasted if a neighbour dissolves it.
            let deeper = || (0..wanted.len()).filter(|&index| wanted[index] != self.efforts[index]);
            let Some(search) = deeper().map(|index| wanted[index].search).min() else {
                return Ok(());
            };
            let ranked =
                all(deeper().filter(|&index| wanted[index].search == search).map(|index| {
                    let ply = index + 1;
                    let is_accused = ply <= self.game.len() && self.label(ply).is_some()
                        || self.named_plies.contains(&ply);
                    Ok((index, rank(&self.game, index, wanted[index], is_accused, oracle)?))
                }));
            let pass = if search == Search::Confirm { Pass::Confirm } else { Pass::Lines };
            for (index, ranking) in ranked.map_err(|_| pass)? {
                (self.efforts[index], self.rankings[index]) = (wanted[index], ranking);
            }
        }
    }

    fn lost(&self, ply: usize) -> f64 {
        let (before, after) = self.scores(ply);
        before.chances() - after.chances()
    }

    /// Whether searches that may have stopped early leave it open if a ply is a mistake.
    fn is_close(&self, ply: usize) -> bool {
        let is_best = self.before(ply).best.first() == self.game.played(ply);
        self.stops_early
            && self.efforts[ply - 1..=ply].iter().all(|own| own.search >= Search::Confirm)
            && (CLOSE.contains(&self.lost(ply)) || is_best && self.lost(ply) >= CLOSE.end)
    }

    /// Whether a ply is an inaccuracy that gets no story, and is unlikely to prove worse.
    fn is_slight(&self, ply: usize) -> bool {
        !self.is_moment(ply) && self.lost(ply) < SLIGHT
    }

    /// Raises the searches that a ply's judgement needs.
    fn deepen(&self, ply: usize, wanted: &mut [Effort]) {
        let searches = [self.efforts[ply - 1].search, self.efforts[ply].search];
        // Only the correct move's scene needs the other moves that there were.
        let most_before = if self.rules.correct { Search::Lines } else { Search::Confirm };
        let least =
            if searches[0] < most_before { searches[0].min(searches[1]) } else { searches[1] };

        if self.aim == Aim::Scores {
            return;
        }
        if self.aim == Aim::Labels {
            let is_best = self.before(ply).best.first() == self.game.played(ply);
            let doubt = Doubt { scores: self.scores(ply), is_best };
            let (before, after) = doubt.searches(least);
            for (effort, search) in wanted[ply - 1..=ply].iter_mut().zip([before, after]) {
                effort.raise(search);
            }
            return;
        }
        let mut want = |index: usize, search: Search| wanted[index].raise(search);
        let next = match (self.label(ply), least) {
            (None, _) => return,
            (_, Search::Scan | Search::Review) if self.stops_early && self.is_slight(ply) => {
                Search::Review
            }
            (_, Search::Scan | Search::Review) => Search::Confirm,
            (_, Search::Confirm) if self.is_moment(ply) => Search::Lines,
            (_, Search::Confirm) => return,
            _ => {
                return match self.scores(ply) {
                    (Score::Mates(_), Score::Cp(_)) => want(ply, Search::MateAgain),
                    (Score::Cp(_), Score::Mated(_)) => want(ply - 1, Search::MateAgain),
                    _ => (),
                };
            }
        };
        want(ply - 1, next.min(most_before));
        want(ply, next);
    }

    /// Keeps of each search only what a scan gives, as a draft holds the game for many rounds.
    pub fn shorten(&mut self) {
        self.rankings.iter_mut().for_each(|ranking| ranking.shorten(SCANNED_PLIES));
    }

    pub fn before(&self, ply: usize) -> &Ranking {
        &self.rankings[ply - 1]
    }

    /// The replies to a ply. A draw that it reaches stands, even if the game went on.
    pub fn after(&self, ply: usize) -> Ranking {
        Ranking::of_ending(self.game.position(ply)).unwrap_or_else(|| self.rankings[ply].clone())
    }

    /// The mover's score before and after a ply.
    pub fn scores(&self, ply: usize) -> (Score, Score) {
        let ending = self.game.position(ply).ending();
        (self.before(ply).score(), -ending.map_or(self.rankings[ply].score(), Score::of_ending))
    }

    pub fn label(&self, ply: usize) -> Option<Label> {
        let (before, after) = self.scores(ply);
        let found = label(before, after)?;
        // Where one search has ranked the move beside the best, it must see the fault too.
        match self.before(ply).find(self.game.played(ply)?) {
            Some(listed) => label(before, listed.score).and(Some(found)),
            None => Some(found),
        }
    }

    /// The plies that are labelled a mistake or a blunder, the costliest first.
    pub fn mistakes(&self) -> Vec<usize> {
        let mut plies: Vec<usize> =
            (1..=self.game.len()).filter(|ply| self.label(*ply) >= Some(Label::Mistake)).collect();
        plies.sort_by(|one, other| self.lost(*other).total_cmp(&self.lost(*one)));
        plies
    }

    /// The side that makes a ply.
    pub fn mover(&self, ply: usize) -> Side {
        self.game.position(ply - 1).turn().into()
    }

    pub fn is_moment(&self, ply: usize) -> bool {
        self.label(ply).is_some_and(|label| {
            let (before, after) = self.scores(ply);
            label >= Label::Mistake
                || before.centipawns() - after.centipawns() >= self.rules.slight_miss_cp.into()
        })
    }

    pub fn moves(&self) -> Vec<JudgedMove> {
        let judged = |(san, ply): (String, usize)| {
            let (from, (before, after)) = (self.game.position(ply - 1), self.scores(ply));
            JudgedMove {
                ply: from.ply(),
                san,
                score: after.negated_if(from.turn().is_black()),
                label: self.label(ply),
                best: self.before(ply).best.first().map(|best| from.san(best)),
                accuracy: to_tenths(move_accuracy(before, after)),
            }
        };
        self.game.sans().into_iter().zip(1..).map(judged).collect()
    }

    pub fn accuracy(&self) -> Accuracy {
        let first = self.game.mover();
        let start = self.rankings[0].score().negated_if(first.is_black());
        let after_each = (1..=self.game.len())
            .map(|ply| self.scores(ply).1.negated_if(self.game.position(ply).turn().is_white()));
        let scores: Vec<Score> = std::iter::once(start).chain(after_each).collect();
        let sides = game_accuracy(first, &scores);
        Accuracy { white: sides.white.map(to_tenths), black: sides.black.map(to_tenths) }
    }
}

fn to_tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}
