//! Takes one move through the stages from its lines to the audit. The result is a moment with its
//! verdict, its consequence and the better move, and with no words yet.

mod in_game;
mod key;
mod merit;
mod played;
mod scenes;

pub use merit::{GoodMove, likely_moves};
use played::Options;
pub use played::PlayedMove;
use plytale_chess::{Label, Line, Side};

use crate::{
    claim::{Headline, Verdict},
    format::{InGame, Kind, Moment},
    reason::{self, Case},
    scene::{Setup, Shows, ToldLine},
    search::{Asked, Candidate, Oracle, is_clearly_above},
};

/// The lines that a re-check holds each scene to.
#[derive(Clone, Copy, Default)]
pub struct ToldLines<'a> {
    pub consequence: Option<&'a ToldLine<'a>>,
    pub correct: Option<&'a ToldLine<'a>>,
}

/// The first of a game's suspected plies that is an error when it is searched on its own, told.
pub fn first_confirmed(
    game: &Line,
    suspects: impl IntoIterator<Item = usize>,
    user: Option<Side>,
    oracle: &Oracle,
) -> Asked<Option<Moment>> {
    for ply in suspects {
        let alone = PlayedMove::of_last_move(game.prefix(ply), oracle)?;
        let is_error = |own: &PlayedMove| own.choice.as_ref().is_some_and(|it| it.label.is_some());
        if let Some(error) = alone.filter(is_error) {
            let error = PlayedMove { named: false, ..error };
            return tell(&error, ToldLines::default(), user, oracle).map(Some);
        }
    }
    Ok(None)
}

pub fn tell(
    played_move: &PlayedMove,
    told_lines: ToldLines,
    user: Option<Side>,
    oracle: &Oracle,
) -> Asked<Moment> {
    let (verdict, choice) = (played_move.verdict(), played_move.choice.as_ref());
    let faulty = choice.filter(|_| verdict != Verdict::Sound);
    let mistake = faulty.map(|choice| {
        let mut line = Line::new(choice.before().clone());
        line.push(choice.played);
        line.then(&played_move.replies.best.line)
    });
    let faulty = faulty.zip(mistake.as_ref());
    let correct = faulty.map(|(choice, played)| Setup {
        start: choice.before(),
        candidates: alternatives(played_move, choice, oracle),
        score: choice.ranking.score(),
        lead_in: &choice.lead_in,
        earlier: &choice.past,
        opening: vec![Headline::Better],
        shows: Shows::Correct { played, score: played_move.score() },
        best: &choice.ranking.best.line,
        told_line: told_lines.correct,
    });
    let is_blunder = choice.is_some_and(|choice| choice.label == Some(Label::Blunder));
    let opening = [
        Some(Headline::Verdict { san: played_move.san.clone(), verdict }),
        is_blunder.then_some(Headline::Blunder),
    ];
    let consequence = Setup {
        start: played_move.after(),
        candidates: played_move.replies.near_best(oracle.rules()).collect(),
        score: played_move.replies.score(),
        lead_in: &played_move.lead_in,
        earlier: &played_move.past,
        opening: opening.into_iter().flatten().collect(),
        shows: Shows::Consequence { choice: faulty.map(|(c, _)| (c.played, &c.ranking)) },
        best: &played_move.replies.best.line,
        told_line: told_lines.consequence,
    };
    let alternatives = correct.as_ref().map_or(&[][..], |setup| &setup.candidates);
    let better = alternatives.first().copied();
    let case = Case {
        past: &played_move.past,
        replies: &played_move.replies,
        lead_in: &played_move.lead_in,
        choice: faulty.zip(better).map(|((choice, played), better)| reason::MovePair {
            played,
            mistake: choice.played,
            better,
            alternatives,
            earlier: &choice.past,
            lead_in: &choice.lead_in,
        }),
    };
    let correct = correct.as_ref().filter(|_| oracle.rules().correct);
    let scenes::BothScenes { reason, consequence, correct } = match verdict {
        Verdict::Sound => scenes::of_sound_move(&case, &consequence, oracle)?,
        _ => scenes::of_mistake(&case, &consequence, correct, oracle)?,
    };

    let mut themes: Vec<_> =
        correct.iter().chain([&consequence]).flat_map(|scene| scene.themes.clone()).collect();
    themes.sort();
    themes.dedup();
    let side = Side::from(!played_move.after().turn());
    let reply = played_move.sequel.as_ref().and_then(|sequel| in_game::reply(&consequence, sequel));
    Ok(Moment {
        ply: played_move.after().ply().saturating_sub(1).max(1),
        side,
        fen: choice.map(|choice| choice.before().fen()),
        fen_after: played_move.after().fen(),
        played: played_move.san.clone(),
        captured: played_move.lead_in.took,
        profile: oracle.settings.profile_name.clone(),
        kind: kind(verdict, user == Some(!side)),
        label: choice.and_then(|choice| choice.label),
        lost: played_move.lost(),
        named: played_move.named,
        key: false,
        themes,
        summary: Some(String::new()),
        reason,
        in_game: reply.map(|reply| InGame { reply, text: String::new() }),
        consequence,
        correct,
        recheck: None,
    })
}

/// What a story's moments get from each other: which repeat an idea, and which are the key ones.
pub fn relate(moments: &mut [Moment], user: Option<Side>) {
    reason::link(moments);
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
    played_move: &PlayedMove,
    choice: &'a Options,
    oracle: &Oracle,
) -> Vec<&'a Candidate> {
    let is_better = |other: &&Candidate| {
        other.first() != Some(choice.played) && is_clearly_above(other.score, played_move.score())
    };
    choice.ranking.near_best(oracle.rules()).filter(is_better).collect()
}
