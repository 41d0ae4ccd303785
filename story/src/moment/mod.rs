//! One move's moment: its verdict, its consequence, and the move that was correct.

mod in_game;
mod key;
mod occasion;
mod scenes;

use occasion::Choice;
pub use occasion::{Occasion, is_clearly_above};
use plytale_chess::{Line, Side};

use crate::{
    claim::{Headline, Verdict},
    format::{Kind, Moment},
    judge::Label,
    ladder::{Part, Pin, Stage},
    oracle::{Asked, Candidate, Oracle},
    reason::{self, Case},
    words,
};

/// The lines that a re-check holds each scene to.
#[derive(Clone, Copy, Default)]
pub struct Pins<'a> {
    pub consequence: Option<&'a Pin<'a>>,
    pub correct: Option<&'a Pin<'a>>,
}

pub fn tell(occasion: &Occasion, pins: Pins, user: Option<Side>, oracle: &Oracle) -> Asked<Moment> {
    let (verdict, choice) = (occasion.verdict(), occasion.choice.as_ref());
    let faulty = choice.filter(|_| verdict != Verdict::Sound);
    let mistake = faulty.map(|choice| {
        let mut line = Line::new(choice.before().clone());
        line.push(choice.played);
        line.then(&occasion.replies.best.line)
    });
    let faulty = faulty.zip(mistake.as_ref());
    let correct = faulty.map(|(choice, played)| Stage {
        start: choice.before(),
        candidates: alternatives(occasion, choice, oracle),
        score: choice.ranking.score(),
        lead_in: &choice.lead_in,
        earlier: &choice.past,
        opening: vec![Headline::Better],
        part: Part::Correct { played, score: occasion.score() },
        best: &choice.ranking.best.line,
        pin: pins.correct,
    });
    let is_blunder = choice.is_some_and(|choice| choice.label == Some(Label::Blunder));
    let opening = [
        Some(Headline::Verdict { san: occasion.san.clone(), verdict }),
        is_blunder.then_some(Headline::Blunder),
    ];
    let consequence = Stage {
        start: occasion.after(),
        candidates: occasion.replies.near_best(oracle.rules()).collect(),
        score: occasion.replies.score(),
        lead_in: &occasion.lead_in,
        earlier: &occasion.past,
        opening: opening.into_iter().flatten().collect(),
        part: Part::Consequence { choice: faulty.map(|(c, _)| (c.played, &c.ranking)) },
        best: &occasion.replies.best.line,
        pin: pins.consequence,
    };
    let alternatives = correct.as_ref().map_or(&[][..], |stage| &stage.candidates);
    let better = alternatives.first().copied();
    let case = Case {
        past: &occasion.past,
        replies: &occasion.replies,
        lead_in: &occasion.lead_in,
        choice: faulty.zip(better).map(|((choice, played), better)| reason::Choice {
            played,
            mistake: choice.played,
            better,
            alternatives,
            earlier: &choice.past,
            lead_in: &choice.lead_in,
        }),
    };
    let correct = correct.as_ref().filter(|_| oracle.rules().correct);
    let scenes::Scenes { reason, consequence, correct } = match verdict {
        Verdict::Sound => scenes::of_sound_move(&case, &consequence, user, oracle)?,
        _ => scenes::of_mistake(&case, &consequence, correct, user, oracle)?,
    };

    let mut themes: Vec<_> =
        correct.iter().chain([&consequence]).flat_map(|scene| scene.themes.clone()).collect();
    themes.sort();
    themes.dedup();
    let side = Side::from(!occasion.after().turn());
    let reply = occasion.sequel.as_ref().and_then(|sequel| in_game::reply(&consequence, sequel));
    let moment = Moment {
        ply: occasion.after().ply().saturating_sub(1).max(1),
        side,
        fen: choice.map(|choice| choice.before().fen()),
        fen_after: occasion.after().fen(),
        played: occasion.san.clone(),
        captured: occasion.lead_in.took,
        profile: oracle.settings.profile_name.clone(),
        kind: kind(verdict, user == Some(!side)),
        label: choice.and_then(|choice| choice.label),
        lost: choice.map(|choice| {
            let lost = choice.ranking.score().win_percent() - occasion.score().win_percent();
            (lost.max(0.0) * 10.0).round() / 10.0
        }),
        named: occasion.named,
        key: false,
        themes,
        summary: None,
        reason,
        in_game: reply.map(|reply| words::in_game(reply, !side, user)),
        consequence,
        correct,
        recheck: None,
    };
    Ok(Moment { summary: Some(words::summary(&moment, user)), ..moment })
}

/// What a story's moments get from each other: repeated ideas, their summaries, and the key ones.
pub fn finish(moments: &mut [Moment], user: Option<Side>) {
    reason::link(moments);
    // A moment that was stored with no reason keeps its text as it is.
    let is_new = |moment: &&mut Moment| moment.reason.is_some() || moment.summary.is_some();
    for moment in moments.iter_mut().filter(is_new) {
        moment.summary = Some(words::summary(moment, user));
    }
    key::mark_key(moments, user);
}

fn kind(verdict: Verdict, opponents: bool) -> Kind {
    match (verdict, opponents) {
        (Verdict::Mistake, false) => Kind::Mistake,
        (Verdict::Mistake, true) => Kind::OpponentMistake,
        (Verdict::Inaccuracy, false) => Kind::SlightMiss,
        (Verdict::Inaccuracy, true) => Kind::OpponentSlightMiss,
        (Verdict::Sound, false) => Kind::Sound,
        (Verdict::Sound, true) => Kind::OpponentSound,
    }
}

/// The moves that may be told in the mistake's place, best first.
fn alternatives<'a>(
    occasion: &Occasion,
    choice: &'a Choice,
    oracle: &Oracle,
) -> Vec<&'a Candidate> {
    let is_better = |other: &&Candidate| {
        other.first() != Some(choice.played) && is_clearly_above(other.score, occasion.score())
    };
    choice.ranking.near_best(oracle.rules()).filter(is_better).collect()
}
