//! Scoring every position of a game, more deeply where a move looks wrong.

use plytale_chess::{Label, Line, Score, Side, label};
use shakmaty::Move;

use super::{doubt::Doubt, game_accuracy, move_accuracy};
use crate::{
    Rules,
    format::{Accuracy, JudgedMove},
    search::{Asked, Candidate, Oracle, Ranking, Search, all},
};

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

/// A game whose labels all rest on searches deep enough for them.
pub struct Judged {
    pub game: Line,
    /// For each position, from the start on.
    rankings: Vec<Ranking>,
    rules: Rules,
    aim: Aim,
}

/// A label rests on confirming searches of both its positions, and a moment on the searches that
/// its story is told from. A deeper score can cast doubt on the next move, so this goes on until
/// no move asks for more.
pub fn game(game: &Line, named_plies: &[usize], aim: Aim, oracle: &Oracle) -> Result<Judged, Pass> {
    let mut searches = vec![Search::Scan; game.len() + 1];
    for &ply in named_plies {
        searches[ply - 1..=ply].fill(Search::Lines);
    }
    let rank = |index: usize, search, is_accused: bool| {
        let ranking = rank(game, index, search, oracle)?;
        let accused =
            game.played(index + 1).filter(|_| is_accused || named_plies.contains(&(index + 1)));
        accused
            .into_iter()
            .try_fold(ranking, |ranking, played| with_a_hearing(ranking, played, oracle))
    };
    let rankings =
        all(searches.iter().enumerate().map(|(index, search)| rank(index, *search, false)));
    let mut judged = Judged {
        game: game.clone(),
        rankings: rankings.map_err(|_| Pass::Scan)?,
        rules: *oracle.rules(),
        aim,
    };
    loop {
        let mut wanted = searches.clone();
        for ply in 1..=game.len() {
            judged.deepen(ply, &searches, &mut wanted);
        }
        // The cheapest doubts first: a moment's searches are wasted if a neighbour dissolves it.
        let deeper = || (0..wanted.len()).filter(|&index| wanted[index] > searches[index]);
        let Some(search) = deeper().map(|index| wanted[index]).min() else { return Ok(judged) };
        let round = if search == Search::Confirm { Pass::Confirm } else { Pass::Lines };
        let due = deeper().filter(|&index| wanted[index] == search);
        let is_accused = |index: usize| index < game.len() && judged.label(index + 1).is_some();
        let ranked = all(due.map(|index| Ok((index, rank(index, search, is_accused(index))?))))
            .map_err(|_| round)?;
        for (index, ranking) in ranked {
            searches[index] = search;
            judged.rankings[index] = ranking;
        }
    }
}

fn rank(game: &Line, index: usize, search: Search, oracle: &Oracle) -> Asked<Ranking> {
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

impl Judged {
    /// Raises the searches that a ply's judgement needs.
    fn deepen(&self, ply: usize, searches: &[Search], wanted: &mut [Search]) {
        // Only the correct move's scene needs the other moves that there were.
        let most_before = if self.rules.correct { Search::Lines } else { Search::Confirm };
        let least = if searches[ply - 1] < most_before {
            searches[ply - 1].min(searches[ply])
        } else {
            searches[ply]
        };

        let mut want = |index: usize, search: Search| wanted[index] = wanted[index].max(search);
        if self.aim == Aim::Scores {
            return;
        }
        if self.aim == Aim::Labels {
            let is_best = self.before(ply).best.first() == self.game.played(ply);
            let doubt = Doubt { scores: self.scores(ply), is_best };
            let (before, after) = doubt.searches(least);
            want(ply - 1, before);
            return want(ply, after);
        }
        let next = match (self.label(ply), least) {
            (None, _) => return,
            (_, Search::Scan) => Search::Confirm,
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
        let lost = |ply: &usize| {
            let (before, after) = self.scores(*ply);
            before.chances() - after.chances()
        };
        let mut plies: Vec<usize> =
            (1..=self.game.len()).filter(|ply| self.label(*ply) >= Some(Label::Mistake)).collect();
        plies.sort_by(|one, other| lost(other).total_cmp(&lost(one)));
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
