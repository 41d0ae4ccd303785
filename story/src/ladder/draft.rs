//! A scene before it is put into words.

use plytale_chess::{Line, Score, Side, motifs::Theme};

use super::Stage;
use crate::{
    claim::{Claim, Closing, Headline, People, Purpose, Refuted},
    format::{Category, Road, Rung, Scene, Step},
    line::{HORIZON, last_at_rest},
    purpose, words,
};

#[derive(Clone)]
pub struct Draft {
    pub rung: Rung,
    pub category: Category,
    pub net: i32,
    pub proved: bool,
    pub score: Score,
    pub line: Line,
    /// The line with what the engine has after it.
    pub evidence: Line,
    pub themes: Vec<Theme>,
    pub people: Vec<People>,
    /// What follows the stage's opening.
    pub headline: Vec<Headline>,
    /// For each ply of the line.
    pub purposes: Vec<Vec<Purpose>>,
    pub refuted: Option<Refuted>,
    pub closing: Vec<Closing>,
    pub roads: Vec<Road>,
    pub rechecked: bool,
}

impl Draft {
    /// A draft that shows the first plies of a line and claims nothing yet.
    pub fn new(stage: &Stage, rung: Rung, line: &Line, plies: usize) -> Draft {
        let shown = line.prefix(plies);
        let of_ply = |ply| purpose::purposes(line, ply, stage.lead_in.square);
        Draft {
            rung,
            category: Category::Positional,
            net: 0,
            proved: false,
            score: stage.score,
            headline: Vec::new(),
            purposes: (1..=shown.len()).map(of_ply).collect(),
            line: shown,
            evidence: line.clone(),
            themes: Vec::new(),
            people: Vec::new(),
            refuted: None,
            closing: Vec::new(),
            roads: Vec::new(),
            rechecked: false,
        }
    }

    pub fn mates(&self) -> bool {
        matches!(self.category, Category::MateShort | Category::MateLong)
    }

    pub fn into_scene(self, stage: &Stage, user: Option<Side>) -> Scene {
        let Draft { rung, category, net, proved, score, line, roads, rechecked, .. } = self;
        let of_steps = self.purposes.into_iter().zip(1..).flat_map(|(purposes, ply)| {
            purposes.into_iter().map(move |purpose| Claim::Step { ply, purpose })
        });
        let claims: Vec<Claim> =
            (stage.opening.iter().cloned().chain(self.headline).map(Claim::Headline))
                .chain(of_steps)
                .chain(self.refuted.map(Claim::Refuted))
                .chain(self.closing.into_iter().map(Claim::Closing))
                .chain(self.people.into_iter().map(Claim::People))
                .collect();
        let sans = line.sans();
        let text = words::scene(&claims, &sans, stage.start.turn().into(), user);
        let step = |((san, text), ply)| Step { san, net: line.sum(ply), text };
        Scene {
            fen: stage.start.fen(),
            category,
            rung,
            net,
            proved,
            score,
            headline: text.headline,
            steps: sans.into_iter().zip(text.steps).zip(1..).map(step).collect(),
            closing: text.closing,
            likely: text.likely,
            themes: self.themes,
            claims,
            roads,
            engine_line: stage.best.prefix(HORIZON).sans(),
            engine_net: last_at_rest(stage.best),
            rechecked,
            fallbacks: Vec::new(),
        }
    }
}
