//! A game's summary, and its opening.

use plytale_chess::{Score, Side};

use super::{
    Voice,
    names::number,
    phrase::{Phrase, numbered, say},
    standing, summary,
};
use crate::format::{Finish, GameClaim, Moment, Opening, ReasonKind, Shape, Story};

pub fn sentences(story: &Story) -> Vec<Phrase> {
    story.summary_claims.iter().filter_map(|claim| of_claim(claim, story)).flatten().collect()
}

fn of_claim(claim: &GameClaim, story: &Story) -> Option<Vec<Phrase>> {
    let moment = |ply: u32| story.moments.iter().find(|moment| moment.ply == ply);
    let with_reason = |verdict, moment: &Moment| {
        [verdict].into_iter().chain(summary::gist(moment, story.user)).collect()
    };
    Some(match *claim {
        GameClaim::Course { finish, ply, shape } => vec![course(finish, ply, shape, story)],
        GameClaim::Clock { side, score } => {
            let clause = standing::state(score, Voice::new(side, story.user));
            vec![say!("clock-decided", clause)]
        }
        GameClaim::Gradual { side } => vec![say!("outplayed", side = Voice::new(side, story.user))],
        GameClaim::End { score } => {
            let leader = if score < Score::DRAW { Side::Black } else { Side::White };
            let side = story.user.unwrap_or(leader);
            let own = score.negated_if(side == Side::Black);
            vec![say!("at-the-end", clause = standing::state(own, Voice::new(side, story.user)))]
        }
        GameClaim::TurningPoint { ply, seconds } | GameClaim::WinLetGo { ply, seconds } => {
            let played = numbered(ply, &moment(ply)?.played);
            let time = seconds.map(|count| say!("seconds", count));
            let verdict = match (claim, time) {
                (GameClaim::WinLetGo { .. }, None) => say!("win-let-go", played),
                (GameClaim::WinLetGo { .. }, Some(time)) => {
                    say!("win-let-go-in-haste", played, time)
                }
                (_, None) => say!("turning-point", played),
                (_, Some(time)) => say!("turning-point-in-haste", played, time),
            };
            with_reason(verdict, moment(ply)?)
        }
        GameClaim::TimeLesson => vec![say!("lesson-of-game", advice = say!("advice-clock"))],
        GameClaim::Lesson { ply, kind } => {
            let advice = kind.map_or(Some(say!("advice-clock")), advice)?;
            let lesson = say!("lesson", played = numbered(ply, &moment(ply)?.played), advice);
            // Where no other move has been explained, there is room to explain this one.
            let is_decided = story.summary_claims.iter().any(|claim| {
                matches!(claim, GameClaim::TurningPoint { .. } | GameClaim::WinLetGo { .. })
            });
            if is_decided { vec![lesson] } else { with_reason(lesson, moment(ply)?) }
        }
    })
}

fn course(finish: Finish, ply: u32, shape: Option<Shape>, story: &Story) -> Phrase {
    let (voice, last) = (|side| Voice::new(side, story.user), ply.div_ceil(2));
    let result = match finish {
        Finish::Mate(side) => say!("result-mate", side = voice(side), last),
        Finish::Time(side) => say!("result-time", side = voice(side), last),
        Finish::Win(side) => say!("result-win", side = voice(side), last),
        Finish::Draw => say!("result-draw", last),
        Finish::Open => say!("result-open", last),
    };
    match shape {
        None => say!("game-ended", result),
        Some(Shape::Level) => say!("game-stayed-level", result),
        Some(Shape::LevelUntil { ply }) => say!("game-was-level", at = ply.div_ceil(2), result),
        Some(Shape::Swings { count }) => say!("game-swung", number = number(count), result),
        Some(Shape::Turned { side, ply }) => {
            say!("game-turned", side = voice(side), at = ply.div_ceil(2), result)
        }
    }
}

fn advice(kind: ReasonKind) -> Option<Phrase> {
    Some(match kind {
        ReasonKind::Mate => say!("advice-mate"),
        ReasonKind::MissedMate => say!("advice-missed-mate"),
        ReasonKind::HangingPiece => say!("advice-hanging-piece"),
        ReasonKind::MissedCapture => say!("advice-missed-capture"),
        ReasonKind::Tactic => say!("advice-tactic"),
        ReasonKind::MissedTactic => say!("advice-missed-tactic"),
        ReasonKind::KingAttack => say!("advice-king-attack"),
        ReasonKind::MissedAttack => say!("advice-missed-attack"),
        ReasonKind::Trade => say!("advice-trade"),
        ReasonKind::Opening => say!("advice-opening"),
        ReasonKind::Structure => say!("advice-structure"),
        ReasonKind::Activity => say!("advice-activity"),
        ReasonKind::Endgame => say!("advice-endgame"),
        ReasonKind::Draw => say!("advice-draw"),
        ReasonKind::Score => return None,
    })
}

pub fn opening(opening: &Opening) -> Phrase {
    let (name, eco) = (opening.name.as_str(), opening.eco.as_str());
    match &opening.left {
        Some(left) => say!("opening-left", name, eco, played = numbered(left.ply, &left.played)),
        None => say!("opening", name, eco),
    }
}
