//! A fleet and its runs in a few lines.

use std::collections::BTreeSet;

use plytale_fleet::{
    Lane,
    run::{Backlog, RunState, Status},
    state::Presence,
};

use super::count;

const FAILURES_SHOWN: usize = 10;

pub fn of_run(status: &Status) -> String {
    let stage = match status.state {
        RunState::Submitting => "is taking its input".to_owned(),
        RunState::Running => format!("is running, at {:.0}%", 100.0 * status.progress),
        RunState::Done => "is done".to_owned(),
        RunState::Cancelled => "is cancelled".to_owned(),
        RunState::Lost => "is lost".to_owned(),
    };
    let Status { run, lane, profile, told, failed, .. } = status;
    let (items, searches) =
        (count(status.items, "item", "items"), count(status.searches, "search", "searches"));
    let mut lines = vec![
        format!("{run} {stage}: {told} of {items} told, {failed} failed."),
        format!("  {}, {profile}, {lane} lane: {searches}.", status.engine.name()),
    ];
    let ahead = status.place.filter(|place| *place > 0);
    lines
        .extend(ahead.map(|place| format!("  It waits behind {}.", count(place, "game", "games"))));
    lines.extend(status.seconds_left.map(|left| match left {
        ..120 => format!("  About {left} s are left."),
        120..7200 => format!("  About {} min are left.", left / 60),
        _ => format!("  About {:.1} hours are left.", left as f64 / 3600.0),
    }));
    lines.extend(
        status
            .idle_seconds
            .filter(|idle| *idle >= 60)
            .map(|idle| format!("  It last moved {} min ago.", idle / 60)),
    );
    lines.extend(status.problems.iter().map(|problem| format!("  Problem: {problem}.")));
    lines.extend(
        status.failed_items.iter().take(FAILURES_SHOWN).map(|remark| format!("  failed {remark}")),
    );
    lines.join("\n") + "\n"
}

pub fn of_fleet(presence: &Presence, backlogs: &[Backlog], runs: &[Status]) -> String {
    let mut lines = BTreeSet::new();
    for (engine, lane) in
        presence.engines.iter().flat_map(|engine| Lane::BOTH.map(|lane| (engine, lane)))
    {
        let engines = count(presence.engines_for(engine, lane) as u64, "engine", "engines");
        lines.insert(format!("{}, {lane} lane: {engines}.\n", engine.name()));
    }
    let aggregators = count(presence.aggregators() as u64, "aggregator", "aggregators");
    let heading =
        format!("{aggregators}, {}.\n", count(runs.len() as u64, "live run", "live runs"));
    let backlogs =
        backlogs.iter().filter(|own| own.items > 0).map(|Backlog { lane, items, jobs }| {
            let (items, jobs) = (count(*items, "item", "items"), count(*jobs, "job", "jobs"));
            format!("The {lane} lane has {items} to tell, with {jobs} sent.\n")
        });
    std::iter::once(heading).chain(lines).chain(backlogs).chain(runs.iter().map(of_run)).collect()
}
