//! Stopping a search once it is steady. Whoever finds its result too close to call asks again,
//! through [`Oracle::thorough`].

use std::{num::NonZeroU8, sync::Arc};

use plytale_chess::{Answer, Limits, Permille, Question, Steady};

use super::{Asked, Oracle};
use crate::{Stage, settings::positive};

/// Scores and reasons are read from single lines, so these must agree for longer, and more closely.
const ONE_LINE: Steady = Steady { from: positive(12), depths: positive(4), band: Permille(60) };
/// Several lines cost several times as much, and say only which moves are worth a look.
const SEVERAL_LINES: Steady =
    Steady { from: positive(10), depths: positive(3), band: Permille(100) };
/// Stopping sooner than this changes too many labels and reasons.
const MOST_PLIES_SAVED: u8 = 4;
/// Winning chances hardly move from such a lead on, while a deeper search often finds a mate.
const DECIDED_CP: i32 = 700;

fn rule(limits: Limits) -> Steady {
    let rule = if limits.multipv == NonZeroU8::MIN { ONE_LINE } else { SEVERAL_LINES };
    let soonest = NonZeroU8::new(limits.depth.get().saturating_sub(MOST_PLIES_SAVED));
    Steady { from: soonest.map_or(rule.from, |soonest| soonest.max(rule.from)), ..rule }
}

impl Oracle<'_> {
    /// The same oracle, with every search going to its full depth.
    pub fn thorough(&self) -> Oracle<'_> {
        Oracle { is_thorough: true, ..self.clone() }
    }

    pub fn stops_early(&self) -> bool {
        !self.is_thorough && self.settings.stops_early()
    }

    pub(super) fn search(&self, question: Question, stage: Stage) -> Asked<Arc<Answer>> {
        let limits = question.limits().filter(|_| self.stops_early());
        let Some(limits) = limits.filter(|own| own.depth > rule(*own).from) else {
            return self.look_up(question, stage);
        };
        let answer = self.look_up(question.clone().until(rule(limits)), stage)?;
        let is_decided =
            matches!(&answer.variations[..], [only] if only.score.centipawns().abs() >= DECIDED_CP);
        match is_decided && answer.depth < limits.depth.get() {
            true => self.look_up(question, stage),
            false => Ok(answer),
        }
    }
}
