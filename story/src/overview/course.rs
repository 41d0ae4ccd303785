//! The claims of a game's summary. They need only the story's scores, moments and tags.

use plytale_chess::{Label, Score, Side};

use crate::{
    audit,
    claim::{Degree, Standing},
    format::{Finish, GameClaim, Moment, ReasonKind, Shape, Story},
    tags::{self, GameResult, Speed, Tags},
};

/// A level start that is shorter is only the opening.
const SHORTEST_LEVEL_PLIES: usize = 20;
const EARLIEST_ENDING_PLY: u32 = 40;
/// A move that loses less Win% than this turns no game.
const LEAST_LOST: f64 = 10.0;

/// The claims that pass the audit. There are none for a story whose game was not judged.
pub fn claims(story: &Story) -> Vec<GameClaim> {
    let Some((game, last)) = story.game.as_ref().zip(story.moves.last()) else { return Vec::new() };
    let course = Course { story, tags: &game.tags };
    let finish = course.finish(&last.san);
    let opening = GameClaim::Course { finish, ply: last.ply, shape: course.shape(finish) };
    let decider = course.decider(finish).or_else(|| course.undecided(finish));
    let lesson = course.lesson(&decider, finish.winner());
    let all = [opening].into_iter().chain(decider).chain(lesson);
    all.filter(|claim| audit::game_claim(claim, story)).collect()
}

struct Course<'a> {
    story: &'a Story,
    tags: &'a Tags,
}

impl Course<'_> {
    fn finish(&self, last: &str) -> Finish {
        let of_loser = |loser: Side| match tags::fate(self.tags, loser) {
            GameResult::Drew => Some(Finish::Draw),
            GameResult::LostOnTime => Some(Finish::Time(!loser)),
            GameResult::Lost | GameResult::Abandoned => Some(Finish::Win(!loser)),
            GameResult::Won | GameResult::Unknown => None,
        };
        match self.story.moves.last().filter(|_| last.ends_with('#')) {
            Some(mate) if mate.ply % 2 == 1 => Finish::Mate(Side::White),
            Some(_) => Finish::Mate(Side::Black),
            None => of_loser(Side::White).or(of_loser(Side::Black)).unwrap_or(Finish::Open),
        }
    }

    /// A side's score after each move.
    fn scores(&self, side: Side) -> Vec<Score> {
        self.story.moves.iter().map(|own| own.score.negated_if(side == Side::Black)).collect()
    }

    fn shape(&self, finish: Finish) -> Option<Shape> {
        let standings: Vec<Standing> =
            self.scores(Side::White).into_iter().map(Into::into).collect();
        let mut leaders: Vec<bool> = (standings.iter())
            .filter_map(|it| (it.degree >= Degree::Clear).then_some(it.is_behind))
            .collect();
        leaders.dedup();
        if leaders.len() > 2 {
            return Some(Shape::Swings { count: u8::try_from(leaders.len() - 1).ok()? });
        }
        let mut sides = [Side::White, Side::Black].into_iter();
        let turned = sides.find_map(|side| {
            let scores = self.scores(side).into_iter().zip(&self.story.moves);
            let (score, peak) = scores.max_by_key(|(score, _)| *score)?;
            (is_winning(score) && finish != Finish::Open && finish.winner() != Some(side))
                .then_some(Shape::Turned { side, ply: peak.ply })
        });
        let is_long = |plies: &usize| *plies >= SHORTEST_LEVEL_PLIES;
        let level = standings.iter().position(|it| it.degree > Degree::Slight).filter(is_long);
        turned.or(match leaders.is_empty() {
            true => is_long(&standings.len()).then_some(Shape::Level),
            false => level.map(|index| Shape::LevelUntil { ply: self.story.moves[index].ply }),
        })
    }

    fn decider(&self, finish: Finish) -> Option<GameClaim> {
        let Some(loser) = finish.winner().map(|winner| !winner) else {
            let let_go = [Side::White, Side::Black].map(|side| self.win_let_go(side));
            let (index, moment) = let_go.into_iter().flatten().max_by_key(|(index, _)| *index)?;
            return Some(GameClaim::WinLetGo { ply: moment.ply, seconds: self.haste(index) });
        };
        let scores = without_passing_chances(self.scores(loser));
        let score = *scores.last()?;
        if finish == Finish::Time(!loser) && !is_behind(score, Degree::Clear) {
            return Some(GameClaim::Clock { side: loser, score });
        }
        let is_final = |(index, _): &(usize, &Moment)| {
            let was_lost =
                index.checked_sub(1).is_some_and(|it| is_behind(scores[it], Degree::Clear));
            !was_lost && scores[*index..].iter().all(|score| is_behind(*score, Degree::Slight))
        };
        let (index, moment) = worst(self.moments(loser).filter(is_final))?;
        let is_borne_out = is_behind(score, Degree::Plain) && moment.lost >= Some(LEAST_LOST);
        is_borne_out
            .then(|| GameClaim::TurningPoint { ply: moment.ply, seconds: self.haste(index) })
    }

    /// What can be said where no one move decided the game.
    fn undecided(&self, finish: Finish) -> Option<GameClaim> {
        let score = self.story.moves.last()?.score;
        let is_outplayed = |loser: &Side| {
            let errors = [Label::Mistake, Label::Blunder].map(|it| self.story.labelled(*loser, it));
            errors == [0, 0] && is_behind(score.negated_if(*loser == Side::Black), Degree::Clear)
        };
        let outplayed = finish.winner().map(|winner| !winner).filter(is_outplayed);
        // A draw by rule scores as level, however the board stands.
        let is_plain =
            matches!(finish, Finish::Mate(_)) || finish == Finish::Draw && score == Score::DRAW;
        let end = (!is_plain).then_some(GameClaim::End { score });
        outplayed.map(|side| GameClaim::Gradual { side }).or(end)
    }

    fn win_let_go(&self, side: Side) -> Option<(usize, &Moment)> {
        let last = self.scores(side).into_iter().rposition(is_winning)?;
        self.moments(side).find(|(index, own)| *index == last + 1 && own.lost >= Some(LEAST_LOST))
    }

    /// The decisive moment teaches it, unless that is the user's opponent's. Then the user's own
    /// worst does.
    fn lesson(&self, decider: &Option<GameClaim>, winner: Option<Side>) -> Option<GameClaim> {
        let decisive = match decider {
            Some(GameClaim::TurningPoint { ply, .. } | GameClaim::WinLetGo { ply, .. }) => {
                Some(*ply)
            }
            _ => None,
        };
        let learner = self.story.user.or(winner.map(|winner| !winner));
        if matches!(decider, Some(GameClaim::Clock { side, .. }) if learner == Some(*side)) {
            return Some(GameClaim::TimeLesson);
        }
        let sides = [Side::White, Side::Black].into_iter();
        // A passed pawn in the opening teaches nothing about endings.
        let kind = |moment: &Moment| {
            let kind = moment.reason.as_ref().map(|reason| reason.kind);
            kind.filter(|kind| *kind != ReasonKind::Endgame || moment.ply > EARLIEST_ENDING_PLY)
        };
        let teaching: Vec<(usize, &Moment)> = (sides
            .filter(|side| learner.is_none_or(|it| it == *side)))
        .flat_map(|side| self.moments(side))
        .filter(|(_, own)| kind(own).is_some_and(|kind| kind != ReasonKind::Score))
        .collect();
        // A reason that rests on signs teaches less than one that rests on material or mate.
        let is_plain = |(_, own): &(usize, &Moment)| {
            kind(own).is_some_and(|kind| kind <= ReasonKind::MissedAttack)
                && own.lost >= Some(LEAST_LOST)
        };
        let found = teaching.iter().find(|(_, own)| Some(own.ply) == decisive).copied();
        let plainest = worst(teaching.iter().copied().filter(is_plain));
        let (index, moment) = found.or(plainest).or_else(|| worst(teaching.iter().copied()))?;
        let kind = kind(moment).filter(|_| self.haste(index).is_none());
        Some(GameClaim::Lesson { ply: moment.ply, kind })
    }

    /// A side's errors in the game, each with its place among the moves.
    fn moments(&self, side: Side) -> impl Iterator<Item = (usize, &Moment)> {
        let own =
            self.story.moments.iter().filter(move |it| it.side == side && it.reason.is_some());
        own.filter_map(|moment| Some((self.story.index_of(moment)?, moment)))
    }

    /// The seconds left after a move, if that is time trouble at the game's speed.
    fn haste(&self, index: usize) -> Option<u32> {
        let most = match tags::speed(self.tags) {
            Some(Speed::UltraBullet) => 3,
            Some(Speed::Bullet) => 10,
            Some(Speed::Blitz) => 20,
            _ => 45,
        };
        tags::clock(self.tags, index).filter(|seconds| *seconds <= most)
    }
}

/// A player who is clearly worse, misses a way back and is clearly worse again, lost the game
/// earlier. Only a missed win is a turn of its own.
fn without_passing_chances(mut scores: Vec<Score>) -> Vec<Score> {
    for index in 1..scores.len().saturating_sub(1) {
        let is_passing =
            [index - 1, index + 1].iter().all(|it| is_behind(scores[*it], Degree::Clear));
        if is_passing && !is_winning(scores[index]) {
            scores[index] = scores[index].min(scores[index - 1]);
        }
    }
    scores
}

fn worst<'a>(moments: impl Iterator<Item = (usize, &'a Moment)>) -> Option<(usize, &'a Moment)> {
    moments.max_by(|a, b| a.1.lost.unwrap_or(0.0).total_cmp(&b.1.lost.unwrap_or(0.0)))
}

pub fn is_winning(score: Score) -> bool {
    Standing::from(score) == Standing { degree: Degree::Decisive, is_behind: false }
}

fn is_behind(score: Score, by: Degree) -> bool {
    let standing = Standing::from(score);
    standing.is_behind && standing.degree >= by
}
