//! One explained move: a moment, a highlight, or the answer to a question.

use plytale_chess::{Label, Side, motifs::Theme};
use plytale_story::{
    claim::Grade,
    format::{Explanation, FollowUp, Kind, Merit, Moment},
    words::Language,
};
use serde::Serialize;

use super::{
    balance::Balance,
    part::{Part, PartKind},
};

/// A move with its summary, and the lines that show it.
#[derive(Serialize)]
pub struct Card {
    /// The position before the move, or the one after it if `starts_after` is true.
    fen: String,
    starts_after: bool,
    /// `None` in the answer to a question about a position.
    played: Option<String>,
    side: Side,
    /// How many of the game's moves have been played after it. `None` if it is not from the game.
    pub(super) ply: Option<usize>,
    grade: Option<Grade>,
    /// Whether the review stops at it.
    is_key: bool,
    lost: Option<f64>,
    best: Option<String>,
    summary: String,
    themes: Vec<Theme>,
    /// The move's own scene, and then that of the move that it is compared with.
    parts: Vec<Part>,
    /// Given for an answer, which is searched less deeply than a story.
    depth: Option<u8>,
    follow_ups: Vec<FollowUp>,
}

impl Card {
    /// The answer to a question. It must have been worded in this language already.
    pub fn of_explanation(answer: &Explanation, language: Language) -> Card {
        let told = answer.moment.as_ref().and_then(|own| Card::of_moment(own, language));
        let told = told.or_else(|| Card::of_merit(answer.merit.as_ref()?, language));
        let shown = answer.played.as_ref().unwrap_or(&answer.best);
        let (themes, mut parts) = told.map_or_else(
            || (Vec::new(), vec![Part::bare(shown, &answer.summary)]),
            |told| (told.themes, told.parts),
        );
        parts[0].balance = Some(Balance::of(answer.side, answer.score));
        Card {
            fen: answer.fen.clone(),
            starts_after: false,
            played: answer.played.clone(),
            side: answer.side,
            ply: None,
            grade: answer.verdict,
            is_key: false,
            lost: None,
            best: Some(answer.best.clone()),
            summary: answer.summary.clone(),
            themes,
            parts,
            depth: Some(answer.depth),
            follow_ups: answer.follow_ups.clone(),
        }
    }

    pub(super) fn of_moment(moment: &Moment, language: Language) -> Option<Card> {
        let lead = moment.fen.as_ref().map(|_| moment.played.as_str());
        let mut cost = Part::of(PartKind::Consequence, lead, &moment.consequence, language)?;
        cost.notes.splice(..0, moment.in_game.iter().map(|own| own.text.clone()));
        let best = moment.correct.as_ref().and_then(|scene| {
            scene.steps.first().map(|step| &step.san).or(scene.engine_line.first())
        });
        let correct = moment.correct.as_ref().and_then(|scene| {
            Some(Part::of(PartKind::Correct, None, scene, language)?.starting_with(best))
        });
        let is_sound = matches!(moment.kind, Kind::Sound | Kind::OpponentSound);
        Some(Card {
            fen: moment.fen.clone().unwrap_or_else(|| moment.fen_after.clone()),
            starts_after: moment.fen.is_none(),
            played: Some(moment.played.clone()),
            side: moment.side,
            ply: None,
            grade: moment.label.map(grade).or(is_sound.then_some(Grade::Equal)),
            is_key: moment.key || moment.named,
            lost: moment.lost,
            best: best.cloned(),
            summary: moment.summary.clone().unwrap_or_else(|| moment.consequence.headline.clone()),
            themes: moment.themes.clone(),
            parts: [cost].into_iter().chain(correct).collect(),
            depth: None,
            follow_ups: Vec::new(),
        })
    }

    pub(super) fn of_merit(merit: &Merit, language: Language) -> Option<Card> {
        let own = Part::of(PartKind::Merit, None, &merit.scene, language)?;
        let other = merit.alternative.as_ref().and_then(|other| {
            Part::of(PartKind::Alternative, Some(&other.played), &other.scene, language)
        });
        Some(Card {
            fen: merit.fen.clone(),
            starts_after: false,
            played: Some(merit.played.clone()),
            side: merit.side,
            ply: None,
            grade: Some(Grade::Good),
            is_key: true,
            lost: None,
            best: None,
            summary: merit.summary.clone(),
            themes: merit.scene.themes.clone(),
            parts: [own.starting_with(Some(&merit.played))].into_iter().chain(other).collect(),
            depth: None,
            follow_ups: Vec::new(),
        })
    }
}

fn grade(label: Label) -> Grade {
    match label {
        Label::Inaccuracy => Grade::Inaccuracy,
        Label::Mistake => Grade::Mistake,
        Label::Blunder => Grade::Blunder,
    }
}
