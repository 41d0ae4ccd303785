//! Which moments are worth a re-check, the most doubtful first, and what each would cost.

use std::ops::Add;

use super::{AsTold, Check};
use crate::{Item, Profile, Rules, format::Moment};

/// A re-check that a moment could be given, with how much it is needed and what it would cost.
#[derive(Clone, Debug)]
pub struct DueCheck {
    /// The ply of the moment's move: 1 for White's first move.
    pub ply: u32,
    /// Whether it is a key moment. A line that a story set brought always counts as one.
    pub key: bool,
    /// The claims to test, and the depths to test them at.
    pub check: Check,
    /// How doubtful the claims are, from 0 to 1. It serves to put the checks in order.
    pub doubt: f64,
    /// An estimate of the work that the check takes.
    pub cost: Cost,
}

/// An estimate of the engine's work for one or more re-checks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    /// The number of searches.
    pub jobs: u64,
    /// The hours that they would take on one core, at a million nodes a second.
    pub core_hours: f64,
}

impl Add for Cost {
    type Output = Cost;

    fn add(self, more: Cost) -> Cost {
        Cost { jobs: self.jobs + more.jobs, core_hours: self.core_hours + more.core_hours }
    }
}

/// Which of a moment's scenes are re-checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scenes {
    /// Only the scene that shows what the move cost.
    Consequences,
    /// That scene, and the one that shows the better move.
    Both,
}

/// The item's moments that have claims to test, and have not had this very test.
pub fn candidates(
    item: &Item,
    profile_name: &str,
    profile: Profile,
    which: Scenes,
    rules: &Rules,
) -> Vec<DueCheck> {
    let candidate = |ply, key, fen_after: &str, played: &str, scenes: [Option<AsTold>; 2]| {
        let (mut cost, mut most) = (Cost::default(), None::<f64>);
        for told in scenes.iter().flatten() {
            cost = cost + estimate(told, &profile);
            most = Some(doubt(told, rules).max(most.unwrap_or(0.0)));
        }
        let ([consequence, correct], profile_name) = (scenes, profile_name.to_owned());
        let check = Check {
            fen_after: fen_after.into(),
            played: played.into(),
            profile_name,
            profile,
            consequence,
            correct,
        };
        Some(DueCheck { ply, key, check, doubt: most?, cost })
    };
    let brought = item.outside.iter().filter_map(|outside| {
        let told = AsTold { line: outside.line.clone(), net: outside.net, ..AsTold::default() };
        candidate(outside.ply, true, &outside.fen_after, &outside.played, [Some(told), None])
    });
    let is_due = |moment: &&Moment| {
        moment.recheck.as_ref().is_none_or(|done| done.check.profile != profile)
            && item.outside.iter().all(|outside| outside.fen_after != moment.fen_after)
    };
    let told =
        item.earlier.iter().flat_map(|earlier| &earlier.story.moments).filter(is_due).filter_map(
            |moment| {
                let scenes = [
                    AsTold::of(&moment.consequence),
                    moment.correct.as_ref().filter(|_| which == Scenes::Both).and_then(AsTold::of),
                ];
                candidate(moment.ply, moment.key, &moment.fen_after, &moment.played, scenes)
            },
        );
    brought.chain(told).collect()
}

/// Gaps move with depth, so a claim is in doubt when it rests on many of them, or on one that is
/// near the margin. A small sum has less to spare, and a long line more places to go wrong.
fn doubt(told: &AsTold, rules: &Rules) -> f64 {
    if told.mate.is_some() {
        return 0.0;
    } else if told.roads.is_empty() {
        return 1.0;
    }
    let margin = f64::from(rules.road_margin_cp.max(1));
    let inside = told.roads.iter().filter(|road| road.ply <= told.line.len());
    let widest =
        inside.filter_map(|road| road.gap_cp).max().map_or(0.0, |gap| f64::from(gap) / margin);
    let signs = [
        f64::from(told.unproved || !told.forced.is_empty()),
        widest.min(1.0),
        told.line.len() as f64 / 8.0,
        1.0 / f64::from(told.net.unwrap_or(1).max(1)),
    ];
    signs.iter().sum::<f64>() / signs.len() as f64
}

/// Six lines take about 1.3 million nodes at depth 18 and 280 million at depth 32, and one line a
/// sixth of that. A core searches about a million a second.
fn estimate(told: &AsTold, profile: &Profile) -> Cost {
    let nodes = |depth: u8| 1.3e6 * 1.467f64.powi(i32::from(depth) - 18);
    let (searches, each) = match told.mate {
        Some(_) => (1, nodes(profile.confirm_depth.get()) / 6.0),
        // Each defender's ply, the end of the line, and one search on a road that falls short.
        None => (told.line.len() as u64 / 2 + 2, nodes(profile.branch_depth.get())),
    };
    Cost {
        jobs: searches,
        core_hours: searches as f64 * each.min(profile.node_cap as f64) / 1e6 / 3600.0,
    }
}
