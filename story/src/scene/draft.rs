//! A scene while its claims are being collected.

use plytale_chess::{
    Line, Piece, Score,
    motifs::{Motif, Theme},
    pressure,
};

use super::Setup;
use crate::{
    claim::{Claim, Closing, Headline, People, Point, Purpose, Refuted},
    format::{Category, Road, Rung, Scene, Step},
    lines::{HORIZON, last_at_rest, purpose},
    marks,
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
    /// What follows the setup's opening.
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
    pub fn new(setup: &Setup, rung: Rung, line: &Line, plies: usize) -> Draft {
        let shown = line.prefix(plies);
        let of_ply = |ply| purpose::purposes(line, ply, setup.lead_in.square);
        Draft {
            rung,
            category: Category::Positional,
            net: 0,
            proved: false,
            score: setup.score,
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

    /// Its sentences are left empty, for the last stage to write.
    pub fn into_scene(self, setup: &Setup) -> Scene {
        let Draft { rung, category, net, proved, score, line, roads, rechecked, .. } = self;
        let of_steps = self.purposes.into_iter().zip(1..).flat_map(|(purposes, ply)| {
            let made = purposes.iter().find_map(|purpose| pin_made(purpose, &line, ply));
            let made = made.filter(|made| !purposes.contains(made));
            purposes.into_iter().chain(made).map(move |purpose| Claim::Step { ply, purpose })
        });
        let claims: Vec<Claim> =
            (setup.opening.iter().cloned().chain(self.headline).map(Claim::Headline))
                .chain(of_steps)
                .chain(self.refuted.map(Claim::Refuted))
                .chain(self.closing.into_iter().map(Claim::Closing))
                .chain(self.people.into_iter().map(Claim::People))
                .collect();
        let step = |(san, ply)| Step {
            san,
            net: line.sum(ply),
            text: String::new(),
            uci: None,
            fen: None,
            marks: None,
        };
        let mut scene = Scene {
            fen: setup.start.fen(),
            category,
            rung,
            net,
            proved,
            score,
            headline: String::new(),
            steps: line.sans().into_iter().zip(1..).map(step).collect(),
            closing: None,
            likely: Vec::new(),
            themes: self.themes,
            claims,
            roads,
            engine_line: setup.best.prefix(HORIZON).sans(),
            engine_net: last_at_rest(setup.best),
            rechecked,
            fallbacks: Vec::new(),
        };
        marks::add(&mut scene);
        scene
    }
}

/// The tactic of a pin covers using one and making one. A step that makes it says so.
fn pin_made(purpose: &Purpose, line: &Line, ply: usize) -> Option<Purpose> {
    let Purpose::Tactic(Motif::Pin { pinned, .. } | Motif::RelativePin { pinned, .. }) = purpose
    else {
        return None;
    };
    let behind =
        pressure::behind(line.position(ply).board(), line.played(ply)?.to(), pinned.square)?;
    let is_new = pressure::pin_on(line.position(ply - 1).board(), pinned.square).is_none();
    let is_it = match purpose {
        Purpose::Tactic(Motif::RelativePin { behind: own, .. }) => *own == behind,
        _ => behind.piece == Piece::King,
    };
    (is_new && is_it).then_some(Purpose::Point(Point::Pins { pinned: *pinned, behind }))
}
