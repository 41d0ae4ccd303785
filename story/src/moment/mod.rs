//! One move's moment: its verdict, its consequence, and the move that was correct.

mod in_game;
mod key;
mod occasion;

use std::cell::OnceCell;

pub use key::mark_key;
use occasion::Choice;
pub use occasion::{Occasion, is_clearly_above};
use plytale_chess::{Line, Placed, Side, motifs::Motif};

use crate::{
    claim::{Chance, Claim, Headline, Purpose, Verdict},
    format::{Kind, Moment, Rung, Scene},
    ladder::{self, Climb, Part, Pin, Rival, Stage},
    oracle::{Asked, Candidate, Oracle},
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
    let comparison = OnceCell::new();
    let rival = faulty.zip(mistake.as_ref()).and_then(|(choice, played)| {
        let better = *alternatives(occasion, choice, oracle).first()?;
        Some(Rival {
            played,
            replies: &occasion.replies,
            better,
            debt: choice.lead_in.debt,
            comparison: &comparison,
        })
    });
    let correct =
        faulty.zip(mistake.as_ref()).filter(|_| oracle.rules().correct).map(|(choice, played)| {
            let stage = Stage {
                start: choice.before(),
                candidates: alternatives(occasion, choice, oracle),
                score: choice.ranking.score(),
                lead_in: &choice.lead_in,
                earlier: &choice.past,
                opening: Headline::Better,
                part: Part::Correct { played, consequence: None },
                best: &choice.ranking.best.line,
                pin: pins.correct,
                rival,
            };
            (Climb::start(&stage, user, oracle), stage, played)
        });
    let tell_correct = |consequence: Option<&Scene>| {
        let finish = |(climb, stage, played): &(Asked<Climb>, Stage, &Line)| {
            climb.clone()?.finish(
                &Stage { part: Part::Correct { played, consequence }, ..stage.clone() },
                user,
                oracle,
            )
        };
        correct.as_ref().map(finish).transpose()
    };
    // Each scene can refer to the other, though neither's line depends on it. So the correct
    // move is told twice, and both scenes ask their questions in the same rounds.
    let missed = tell_correct(None).map(|scene| missed(&scene?, choice?));
    let stage = Stage {
        start: occasion.after(),
        candidates: occasion.replies.near_best(oracle.rules()).collect(),
        score: occasion.replies.score(),
        lead_in: &occasion.lead_in,
        earlier: &occasion.past,
        opening: Headline::Verdict { san: occasion.san.clone(), verdict },
        part: Part::Consequence { choice: faulty.map(|c| (c.played, &c.ranking)), missed },
        best: &occasion.replies.best.line,
        pin: pins.consequence,
        rival,
    };
    let consequence = match (verdict, stage.start.ending()) {
        (Verdict::Sound, None) => ladder::bare(&stage, user),
        _ => Climb::start(&stage, user, oracle)?.finish(&stage, user, oracle)?,
    };

    let correct = tell_correct(Some(&consequence))?;

    let mut themes: Vec<_> =
        correct.iter().chain([&consequence]).flat_map(|scene| scene.themes.clone()).collect();
    themes.sort();
    themes.dedup();
    let side = Side::from(!occasion.after().turn());
    let reply = occasion.sequel.as_ref().and_then(|sequel| in_game::reply(&consequence, sequel));
    Ok(Moment {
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
        in_game: reply.map(|reply| words::in_game(reply, !side, user)),
        consequence,
        correct,
        recheck: None,
    })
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

/// What the correct move's scene shows that the mistake let go.
fn missed(correct: &Scene, choice: &Choice) -> Option<Headline> {
    let sans = || correct.steps.iter().map(|step| step.san.clone()).collect::<Vec<_>>();
    let won = correct.claims.iter().find_map(|claim| match claim {
        Claim::Headline(Headline::Mate { moves, line }) => {
            Some((line.clone(), Chance::Mate { moves: *moves }))
        }
        Claim::Headline(Headline::Perpetual { line }) => Some((line.clone(), Chance::Perpetual)),
        Claim::Headline(Headline::Sum { spoils, .. })
            if correct.rung == Rung::Material && correct.proved =>
        {
            Some((sans(), Chance::Material { spoils: spoils.clone() }))
        }
        _ => None,
    });
    let recapture = || {
        let square = choice.lead_in.square.filter(|square| choice.played.to() != *square)?;
        let first = choice.before().read_move(&correct.steps.first()?.san).ok()?;
        let piece = Placed::on(choice.before().board(), square)?;
        (first.to() == square).then(|| (vec![choice.before().san(first)], Chance::Recapture(piece)))
    };
    let tactic =
        correct.claims.iter().filter(|_| correct.rung == Rung::Material && won.is_some()).find_map(
            |claim| match claim {
                Claim::Step { ply, purpose: Purpose::Fork { targets } } if ply % 2 == 1 => {
                    Some((*ply, Motif::Fork { targets: *targets.first_chunk()? }))
                }
                Claim::Step { purpose: Purpose::Tactic(Motif::InBetween { .. }), .. } => None,
                Claim::Step { ply, purpose: Purpose::Tactic(motif) } => Some((*ply, *motif)),
                _ => None,
            },
        );
    won.or_else(recapture).map(|(line, chance)| Headline::Missed {
        fen: correct.fen.clone(),
        line,
        chance,
        tactic,
    })
}
