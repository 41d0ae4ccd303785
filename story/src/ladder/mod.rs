//! The rungs that a scene is tried on, in order: mate, material, a fact, the score.
//! Each gives a draft, and the first draft that passes the audit is the scene.

mod contrast;
mod fact;
mod insight;
mod mate;
mod material;
mod people;
mod pinned;
mod score;
mod solution;
mod tempo;

pub use pinned::Pin;
pub use solution::solution;

use std::cell::OnceCell;

use plytale_chess::{Line, Position, Score, Side, motifs::Theme};
use shakmaty::Move;

use crate::{
    audit,
    claim::{Claim, Closing, Headline, People, Purpose},
    contrast::Comparison,
    format::{Category, Road, Rung, Scene, Step},
    line::{HORIZON, LeadIn, last_at_rest},
    oracle::{Asked, Candidate, Oracle, Ranking},
    purpose, words,
};

/// Where a scene starts, and what it is compared with.
#[derive(Clone)]
pub struct Stage<'a> {
    pub start: &'a Position,
    /// The moves that may open the scene, best first.
    pub candidates: Vec<&'a Candidate>,
    pub score: Score,
    pub lead_in: &'a LeadIn,
    /// The known moves up to `start`.
    pub earlier: &'a Line,
    pub opening: Headline,
    pub part: Part<'a>,
    /// The engine's first line, which need not be among the candidates.
    pub best: &'a Line,
    pub pin: Option<&'a Pin<'a>>,
    /// Unknown when only the position after the mistake is.
    pub rival: Option<Rival<'a>>,
}

/// The mistake beside the best move.
#[derive(Clone, Copy)]
pub struct Rival<'a> {
    /// The mistake, and then the best reply's line.
    pub played: &'a Line,
    pub replies: &'a Ranking,
    pub better: &'a Candidate,
    /// What the side that erred had to win back.
    pub debt: i32,
    /// Worked out when a rung of either scene first needs it.
    pub comparison: &'a OnceCell<Asked<Comparison>>,
}

#[derive(Clone)]
pub enum Part<'a> {
    /// What follows the mistake.
    Consequence {
        /// The mistake and the moves there were in its place, where they are known.
        choice: Option<(Move, &'a Ranking)>,
        /// What the correct move would have won.
        missed: Asked<Option<Headline>>,
    },
    /// What should have been played.
    Correct {
        /// The mistake, and then the best reply's line.
        played: &'a Line,
        /// The scene that follows the mistake, once it is known.
        consequence: Option<&'a Scene>,
    },
}

/// A scene before it is put into words.
struct Draft {
    rung: Rung,
    category: Category,
    net: i32,
    proved: bool,
    score: Score,
    line: Line,
    /// The line with what the engine has after it.
    evidence: Line,
    themes: Vec<Theme>,
    people: Vec<People>,
    headline: Vec<Headline>,
    /// For each ply of the line.
    purposes: Vec<Vec<Purpose>>,
    closing: Vec<Closing>,
    roads: Vec<Road>,
    rechecked: bool,
}

type Try = fn(&Stage, &Oracle) -> Asked<Option<Draft>>;

/// The rungs whose line decides the scene, whatever the other scene of its moment says.
const FORCING: [Try; 4] = [fact::game_over, pinned::draft, mate::draft, material::draft];
const OTHERS: [Try; 10] = [
    fact::missed,
    contrast::perpetual,
    contrast::long_gain,
    fact::weighty,
    contrast::weighty,
    tempo::allowed,
    contrast::slight,
    tempo::missed,
    fact::slight,
    score::draft,
];

/// How far a scene has come.
#[derive(Clone, Default)]
pub struct Climb {
    scene: Option<Scene>,
    fallbacks: Vec<String>,
}

impl Climb {
    pub fn start(stage: &Stage, user: Option<Side>, oracle: &Oracle) -> Asked<Climb> {
        Climb::default().through(&FORCING, stage, user, oracle)
    }

    /// The scene on the highest rung that holds.
    pub fn finish(self, stage: &Stage, user: Option<Side>, oracle: &Oracle) -> Asked<Scene> {
        let Climb { scene, fallbacks } = self.through(&OTHERS, stage, user, oracle)?;
        Ok(Scene { fallbacks, ..scene.unwrap_or_else(|| bare(stage, user)) })
    }

    fn through(
        mut self,
        rungs: &[Try],
        stage: &Stage,
        user: Option<Side>,
        oracle: &Oracle,
    ) -> Asked<Climb> {
        let past = audit::Past { last_capture: stage.lead_in.square, game: stage.earlier };
        for rung in rungs {
            if self.scene.is_some() {
                break;
            }
            let Some(mut draft) = rung(stage, oracle)? else { continue };
            let (insight, people) =
                (insight::add(&mut draft, stage, oracle), people::add(&mut draft, stage, oracle));
            insight.and(people)?;
            let scene = draft.into_scene(stage, user);
            match audit::scene(&scene, &past) {
                Ok(()) => self.scene = Some(scene),
                Err(fault) => self.fallbacks.push(fault.to_string()),
            }
        }
        Ok(self)
    }
}

/// A scene that says nothing but the score.
pub fn bare(stage: &Stage, user: Option<Side>) -> Scene {
    score::bare(stage).into_scene(stage, user)
}

impl Stage<'_> {
    /// The mover's score before the mistake, in a consequence.
    fn was(&self) -> Option<Score> {
        match self.part {
            Part::Consequence { choice, .. } => choice.map(|(_, choices)| -choices.score()),
            Part::Correct { .. } => None,
        }
    }

    fn missed(&self) -> Asked<Option<Headline>> {
        match &self.part {
            Part::Consequence { missed, .. } => missed.clone(),
            Part::Correct { .. } => Ok(None),
        }
    }

    /// How the game stands, for a scene with no gain to close on.
    fn standing(&self) -> Closing {
        let score = self.score;
        self.was().map_or(Closing::Standing { score }, |was| Closing::Swing { score, was })
    }

    /// The purposes of a line's first plies, which its later ones may bear out.
    fn purposes(&self, line: &Line, plies: usize) -> Vec<Vec<Purpose>> {
        let of_ply = |ply| {
            let mut purposes = purpose::purposes(line, ply, self.lead_in.square);
            // A threat is worth naming where the story goes on to show what comes of it.
            if ply < plies {
                purposes.extend(purpose::threat(line, ply));
            }
            purposes
        };
        (1..=plies).map(of_ply).collect()
    }
}

impl Draft {
    /// A draft that shows the first plies of a line and claims nothing yet.
    fn new(stage: &Stage, rung: Rung, line: &Line, plies: usize) -> Draft {
        let shown = line.prefix(plies);
        Draft {
            rung,
            category: Category::Positional,
            net: 0,
            proved: false,
            score: stage.score,
            headline: vec![stage.opening.clone()],
            purposes: stage.purposes(line, shown.len()),
            line: shown,
            evidence: line.clone(),
            themes: Vec::new(),
            people: Vec::new(),
            closing: Vec::new(),
            roads: Vec::new(),
            rechecked: false,
        }
    }

    /// One claim about a line, its first move, and how the game stands.
    fn of_fact(stage: &Stage, line: &Line, claim: Headline) -> Draft {
        let mut draft = Draft::new(stage, Rung::Fact, line, 1);
        draft.headline.extend(score::averted(stage));
        draft.headline.push(claim);
        draft.closing.push(stage.standing());
        draft
    }

    fn into_scene(self, stage: &Stage, user: Option<Side>) -> Scene {
        let Draft { rung, category, net, proved, score, line, roads, rechecked, .. } = self;
        let of_steps = self.purposes.into_iter().zip(1..).flat_map(|(purposes, ply)| {
            purposes.into_iter().map(move |purpose| Claim::Step { ply, purpose })
        });
        let claims: Vec<Claim> = (self.headline.into_iter().map(Claim::Headline))
            .chain(of_steps)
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
