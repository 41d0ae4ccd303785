//! The claims about a whole game, checked against its moves' scores and its tags.

use plytale_chess::{Label, Side};

use crate::{
    format::{Finish, GameClaim, Moment, Shape, Story},
    tags,
};

/// The scores from which a side is called slightly better, better, clearly better and winning.
const SLIGHT_CP: i32 = 50;
const BETTER_CP: i32 = 100;
const CLEAR_CP: i32 = 220;
const WINNING_CP: i32 = 400;

/// Whether a claim of a story's summary holds.
pub fn game_claim(claim: &GameClaim, story: &Story) -> bool {
    holds(claim, story).unwrap_or(false)
}

fn holds(claim: &GameClaim, story: &Story) -> Option<bool> {
    let (tags, last) = (&story.game.as_ref()?.tags, story.moves.last()?);
    let winner = match tags::known(tags, "Result") {
        _ if last.san.ends_with('#') => {
            Some(if last.ply % 2 == 1 { Side::White } else { Side::Black })
        }
        Some("1-0") => Some(Side::White),
        Some("0-1") => Some(Side::Black),
        _ => None,
    };
    let is_timed = |moment, seconds: &Option<u32>| {
        seconds.is_none() || story.index_of(moment).and_then(|at| tags::clock(tags, at)) == *seconds
    };
    Some(match claim {
        GameClaim::Course { finish, ply, shape } => {
            let fits = match finish {
                Finish::Mate(_) => last.san.ends_with('#'),
                Finish::Time(side) => tags::fate(tags, !*side) == tags::GameResult::LostOnTime,
                Finish::Draw => tags::known(tags, "Result") == Some("1/2-1/2"),
                Finish::Win(_) | Finish::Open => true,
            };
            fits && *ply == last.ply
                && finish.winner() == winner
                && shape.is_none_or(|shape| has_shape(story, shape, winner))
        }
        GameClaim::Clock { side, score } => {
            winner == Some(!*side)
                && scores(story, *side, last.ply).eq([score.centipawns()])
                && score.centipawns() > -CLEAR_CP
        }
        GameClaim::TurningPoint { ply, seconds } => {
            let moment = moment_at(story, *ply)?;
            let earlier = story.moves.iter().find(|own| own.ply + 1 == *ply);
            winner == Some(!moment.side)
                && earlier
                    .is_none_or(|own| scores(story, moment.side, own.ply).next() > Some(-CLEAR_CP))
                && stays_worse(&scores(story, moment.side, *ply).collect::<Vec<_>>())
                && is_timed(moment, seconds)
        }
        GameClaim::WinLetGo { ply, seconds } => {
            let moment = moment_at(story, *ply)?;
            winner != Some(moment.side)
                && scores(story, moment.side, ply.checked_sub(1)?).next()? >= WINNING_CP
                && scores(story, moment.side, *ply).all(|score| score < WINNING_CP)
                && is_timed(moment, seconds)
        }
        GameClaim::Gradual { side } => {
            let errors = [Label::Mistake, Label::Blunder].map(|label| story.labelled(*side, label));
            winner == Some(!*side)
                && errors == [0, 0]
                && scores(story, *side, last.ply).all(|score| score <= -CLEAR_CP)
        }
        GameClaim::End { score } => *score == last.score,
        GameClaim::TimeLesson => tags::fate(tags, !winner?) == tags::GameResult::LostOnTime,
        GameClaim::Lesson { ply, kind } => {
            let own = moment_at(story, *ply)?.reason.as_ref()?.kind;
            kind.is_none_or(|kind| kind == own)
        }
    })
}

/// Whether a side is worse after each of its moves, and never winning between them.
fn stays_worse(scores: &[i32]) -> bool {
    scores.iter().step_by(2).all(|score| *score <= -SLIGHT_CP)
        && scores.iter().all(|score| *score < WINNING_CP)
}

fn has_shape(story: &Story, shape: Shape, winner: Option<Side>) -> bool {
    let white = || scores(story, Side::White, 0);
    match shape {
        Shape::Level => white().all(|score| score.abs() < CLEAR_CP),
        Shape::LevelUntil { ply } => (story.moves.iter().filter(|own| own.ply < ply))
            .all(|own| own.score.centipawns().abs() < BETTER_CP),
        Shape::Swings { count } => {
            let clear: Vec<i32> = white().filter(|score| score.abs() >= CLEAR_CP).collect();
            clear.windows(2).filter(|pair| (pair[0] > 0) != (pair[1] > 0)).count()
                == usize::from(count)
        }
        Shape::Turned { side, ply } => {
            winner != Some(side) && scores(story, side, ply).next() >= Some(WINNING_CP)
        }
    }
}

/// A side's scores in centipawns, after each move from a ply on.
fn scores(story: &Story, side: Side, from: u32) -> impl Iterator<Item = i32> {
    let sign = if side == Side::White { 1 } else { -1 };
    story
        .moves
        .iter()
        .filter(move |own| own.ply >= from)
        .map(move |own| sign * own.score.centipawns())
}

fn moment_at(story: &Story, ply: u32) -> Option<&Moment> {
    story.moments.iter().find(|moment| moment.ply == ply && story.index_of(moment).is_some())
}
