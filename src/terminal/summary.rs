//! A run in a few lines.

use std::path::Path;

use plytale_aggregator::RunRecord;
use plytale_fleet::{RunId, message::Intake, store::Seal};
use plytale_producer::Report;

use super::{checks::OwnChecks, count, quoted};

pub fn text(record: &RunRecord, checks: Option<&OwnChecks>, out: Option<&Path>) -> String {
    let left_out = left_out(
        &record.intake,
        &[
            (record.failed, "failed"),
            (record.stale, "kept as stale"),
            (record.cancelled, "cancelled"),
            (record.erased, "erased"),
        ],
    );
    if record.items == 0 {
        return format!("Nothing was told{left_out}.\n");
    }
    let (stories, moments) =
        (count(record.items, "story", "stories"), count(record.moments, "moment", "moments"));
    let mut lines =
        vec![format!("Told {stories} with {moments} in {:.0} s{left_out}.", record.seconds)];
    let rungs = record.mistakes;
    if rungs.total() > 0 {
        lines.push(format!(
            "Mistakes and blunders: {} told by a mate, {} by material, {} by a fact, {} by the score.",
            rungs.mate, rungs.material, rungs.fact, rungs.score
        ));
    }
    lines.push(format!(
        "{}, {}: {}, {} from the cache.",
        record.engine.name(),
        record.settings.profile_name,
        count(record.searches, "search", "searches"),
        count(record.cache_hits, "answer", "answers"),
    ));
    let heading = if checks.is_some() { "Re-checked" } else { "From earlier re-checks" };
    for (claim, rulings) in checks.map_or(&record.findings, |own| &own.findings) {
        let counts: Vec<String> =
            rulings.iter().map(|(ruling, number)| format!("{number} {ruling}")).collect();
        lines.push(format!("{heading}, {claim}: {}.", counts.join(", ")));
    }
    let kept = record.run.as_ref().map(|run| format!("the store, as the run {run}"));
    let place = out.map(|out| out.join("stories.jsonl").display().to_string()).or(kept);
    lines.extend(place.map(|place| format!("The stories are in {place}.")));
    lines.extend(out.map(|out| format!("To see them on a board: plytale report {}", quoted(out))));
    lines.join("\n") + "\n"
}

pub fn check(report: &Report) -> String {
    let (items, plies) =
        (count(report.items, "item", "items"), count(report.plies, "ply", "plies"));
    let named = match report.named_moments {
        0 => String::new(),
        named => format!(" and {}", count(named, "named moment", "named moments")),
    };
    format!(
        "Read {items} with {plies}{named}{}.\nDigest: {}\n",
        left_out(&report.intake, &[]),
        report.digest
    )
}

pub fn submitted(run: &RunId, seal: &Seal) -> String {
    match seal.items {
        0 => nothing_submitted(seal),
        items => format!(
            "The run {run} has {}{}.",
            count(items, "item", "items"),
            left_out(&seal.intake, &[])
        ),
    }
}

pub fn nothing_submitted(seal: &Seal) -> String {
    format!("Nothing was submitted{}.", left_out(&seal.intake, &[]))
}

pub fn catalogued(new: u64, known: u64, intake: &Intake) -> String {
    format!(
        "Added {} to the catalogue{}.\n",
        count(new, "item", "items"),
        left_out(intake, &[(known, "there already")])
    )
}

fn left_out(intake: &Intake, others: &[(u64, &str)]) -> String {
    let duplicates = if intake.duplicates == 1 { "duplicate" } else { "duplicates" };
    let own = [
        (intake.skipped, "skipped"),
        (intake.duplicates, duplicates),
        (intake.filtered, "left out by the filters"),
    ];
    let counts = own.iter().chain(others).filter(|(number, _)| *number > 0);
    counts.map(|(number, what)| format!("; {number} {what}")).collect()
}
