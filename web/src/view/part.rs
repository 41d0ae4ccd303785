//! A scene, as a line that starts before the move that it is about.

use plytale_chess::Line;
use plytale_story::{
    claim::{Claim, Defence, Headline, People, SquareName},
    format::{Arrow, ArrowKind, Scene},
    marks,
    words::Language,
};
use serde::Serialize;

use super::balance::Balance;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PartKind {
    Consequence,
    Correct,
    Merit,
    Alternative,
}

#[derive(Serialize)]
pub struct Part {
    kind: PartKind,
    headline: String,
    steps: Vec<Step>,
    closing: Option<String>,
    pub notes: Vec<String>,
    lines: Vec<SideLine>,
    /// The score of the told line.
    pub balance: Option<Balance>,
}

#[derive(Default, Serialize)]
struct Step {
    san: String,
    /// `None` for the move that leads to the scene.
    text: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    arrows: Vec<Arrow>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    squares: Vec<SquareName>,
}

/// A line that leaves the steps.
#[derive(Serialize)]
struct SideLine {
    kind: &'static str,
    /// How many of the steps come before it.
    after: usize,
    moves: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

impl Part {
    /// `lead` is the move that was played just before the scene's start. `None` if the scene's own
    /// moves cannot be played.
    pub fn of(
        kind: PartKind,
        lead: Option<&str>,
        scene: &Scene,
        language: Language,
    ) -> Option<Part> {
        // An older story has no marks of its own.
        let mut scene = scene.clone();
        marks::add(&mut scene);
        let sans: Vec<&str> = scene.steps.iter().map(|step| step.san.as_str()).collect();
        let line = Line::read(scene.fen.parse().ok()?, &sans.join(" ")).ok()?;
        let lines = side_lines(&scene, &line, usize::from(lead.is_some()), language);

        let lead = lead.map(|san| Step { san: san.to_owned(), ..Step::default() });
        let steps = scene.steps.into_iter().map(|step| {
            let (mut arrows, squares) =
                step.marks.map(|marks| (marks.arrows, marks.squares)).unwrap_or_default();
            arrows.retain(|arrow| arrow.kind != ArrowKind::Move);
            Step { san: step.san, text: Some(step.text), arrows, squares }
        });
        Some(Part {
            kind,
            headline: scene.headline,
            steps: lead.into_iter().chain(steps).collect(),
            closing: scene.closing,
            notes: scene.likely,
            lines,
            balance: Some(Balance::of(line.mover().into(), scene.score)),
        })
    }

    /// A move of which there is nothing to show but itself.
    pub fn bare(san: &str, headline: &str) -> Part {
        let (closing, notes, lines, balance) = Default::default();
        let steps = vec![Step { san: san.to_owned(), ..Step::default() }];
        Part {
            kind: PartKind::Merit,
            headline: headline.to_owned(),
            steps,
            closing,
            notes,
            lines,
            balance,
        }
    }

    /// Gives a scene that shows no line its first move, so that there is a board for it.
    pub fn starting_with(mut self, san: Option<&String>) -> Part {
        if self.steps.is_empty() {
            self.steps.extend(san.map(|san| Step { san: san.clone(), ..Step::default() }));
        }
        self
    }
}

fn side_lines(scene: &Scene, told: &Line, lead: usize, language: Language) -> Vec<SideLine> {
    let side_line = |kind, ply: usize, moves: &[String], note| {
        let before = ply.checked_sub(1).filter(|before| *before <= told.len())?;
        let own = Line::read(told.position(before).clone(), &moves.join(" ")).ok()?;
        (!own.is_empty()).then(|| SideLine { kind, after: lead + before, moves: own.sans(), note })
    };
    let roads = scene.roads.iter().filter(|road| !road.told || road.ply > told.len());
    let roads = roads.map(|own| side_line("road", own.ply, &own.line, Some(language.road(own))));
    let claimed = scene.claims.iter().map(|claim| match claim {
        Claim::People(People::Branch(own)) => {
            side_line("branch", own.ply, &own.line, Some(language.share_of_players(own.percent)))
        }
        Claim::Refuted(own) => side_line("refuted", own.ply, &own.line, None),
        Claim::Headline(Headline::Meets { by: Defence::Answers { line, .. }, .. }) => {
            side_line("refuted", 2, line, None)
        }
        _ => None,
    });
    let engine = side_line("engine", 1, &scene.engine_line, None);
    claimed.chain(roads).chain([engine]).flatten().collect()
}
