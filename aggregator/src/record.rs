//! What a run did: `run.json`.

use std::collections::BTreeMap;

use plytale_chess::EngineId;
use plytale_fleet::{
    RunId,
    message::{Intake, Remark},
};
use plytale_story::{
    Settings, Stage,
    format::{Kind, Rung, Story},
    recheck::{Ruling, Subject},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The version of this format. Adding a field does not change it.
const FORMAT: u32 = 1;

/// The contents of `run.json`: a run's settings, what became of its input, and the work it took.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RunRecord {
    /// The version of this format. Adding a field does not change it.
    pub format: u32,
    /// The run's id on the fleet; null on one machine.
    pub run: Option<RunId>,
    /// The engine that the run's searches were made with.
    pub engine: EngineId,
    /// The settings that the stories were told with.
    pub settings: Settings,
    /// Where the moves that people are likely to play came from.
    #[serde(default)]
    pub human_roads: HumanRoads,
    /// Items that were told.
    pub items: u64,

    /// Items that could not be told, as when the engine failed on one of their positions.
    pub failed: u64,
    /// Failed items whose last story stands in `stories.jsonl`, beside the told ones.
    pub stale: u64,
    /// Items that were not told because the run was cancelled.
    pub cancelled: u64,
    /// Items whose user has been erased, and that therefore have no story.
    #[serde(default)]
    pub erased: u64,
    /// The moments in all the told stories. Stale stories do not count.
    pub moments: u64,
    /// How many moments are mistakes or blunders, by either side, for each rung of consequence.
    pub mistakes: Rungs,
    /// Scenes, and puzzles' solutions, in which the audit turned something down.
    pub audit_fallbacks: u64,
    /// How many claims in these stories have been re-checked, by kind of claim and then by verdict.
    pub findings: BTreeMap<Subject, BTreeMap<Ruling, u64>>,
    /// Questions that an engine answered.
    pub searches: u64,
    /// Questions that the cache answered.
    pub cache_hits: u64,
    /// The nodes of all searches.
    pub nodes: u64,
    /// The searches and their nodes by stage. A fleet does not keep these.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub stages: BTreeMap<Stage, Effort>,
    /// The wall-clock time that the run took. On a fleet it counts from the run's submission.
    pub seconds: f64,
    /// What became of the input that is not told.
    #[serde(flatten)]
    pub intake: Intake,
    /// Where each failed item is in the input, and why it failed, in input order.
    pub failed_items: Vec<Remark>,
}

/// A count of scenes for each rung, which says how much a scene proves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Rungs {
    /// Scenes that show a short mate, checked against every defence.
    pub mate: u64,
    /// Scenes that show material being won.
    pub material: u64,
    /// Scenes whose line illustrates another reason, but proves no gain.
    pub fact: u64,
    /// Scenes that show only how the score changed.
    pub score: u64,
}

/// The engine's work on one stage of a run. Answers from the cache are not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Effort {
    /// How many searches the engine made.
    pub searches: u64,
    /// How many positions it visited in them.
    pub nodes: u64,
}

/// What stands for the moves that people are likely to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum HumanRoads {
    /// The engine's moves within the road margin, as the run had no weights.
    #[default]
    StandIn,
    /// Maia's predictions, at the players' ratings.
    Maia,
}

impl Rungs {
    /// The scenes of all four rungs together.
    pub fn total(&self) -> u64 {
        self.mate + self.material + self.fact + self.score
    }
}

impl RunRecord {
    pub(crate) fn new(settings: &Settings) -> RunRecord {
        RunRecord {
            format: FORMAT,
            engine: settings.engine.clone(),
            settings: settings.clone(),
            human_roads: if settings.maia.is_empty() {
                HumanRoads::StandIn
            } else {
                HumanRoads::Maia
            },
            items: 0,
            run: None,
            failed: 0,
            stale: 0,
            findings: BTreeMap::new(),
            cancelled: 0,
            erased: 0,
            moments: 0,
            mistakes: Rungs::default(),
            audit_fallbacks: 0,
            searches: 0,
            cache_hits: 0,
            nodes: 0,
            stages: BTreeMap::new(),
            seconds: 0.0,
            intake: Intake::default(),
            failed_items: Vec::new(),
        }
    }

    pub(crate) fn count_search(&mut self, stage: Stage, nodes: u64) {
        let effort = self.stages.entry(stage).or_default();
        (effort.searches, effort.nodes) = (effort.searches + 1, effort.nodes.saturating_add(nodes));
        (self.searches, self.nodes) = (self.searches + 1, self.nodes.saturating_add(nodes));
    }

    pub(crate) fn count_failure(&mut self, remark: Remark) {
        self.failed += 1;
        self.failed_items.push(remark);
    }

    pub(crate) fn count(&mut self, story: &Story) {
        if story.stale {
            self.stale += 1;
            return;
        }
        self.items += 1;
        let solution = story.puzzle.as_ref().and_then(|puzzle| puzzle.story.as_ref());
        self.audit_fallbacks +=
            u64::from(solution.is_some_and(|scene| !scene.fallbacks.is_empty()));
        for moment in &story.moments {
            self.moments += 1;
            for finding in moment.recheck.iter().flat_map(|recheck| &recheck.findings) {
                *self
                    .findings
                    .entry(finding.claim)
                    .or_default()
                    .entry(finding.verdict)
                    .or_default() += 1;
            }
            self.audit_fallbacks +=
                moment.scenes().filter(|scene| !scene.fallbacks.is_empty()).count() as u64;
            if matches!(moment.kind, Kind::Mistake | Kind::OpponentMistake) {
                *match moment.consequence.rung {
                    Rung::Mate => &mut self.mistakes.mate,
                    Rung::Material => &mut self.mistakes.material,
                    Rung::Fact => &mut self.mistakes.fact,
                    Rung::Score => &mut self.mistakes.score,
                } += 1;
            }
        }
    }
}
