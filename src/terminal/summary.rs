//! A run in a few lines.

use std::path::Path;

use plytale_aggregator::RunRecord;

use super::count;

pub fn text(record: &RunRecord, stories_file: &Path) -> String {
    let left_out = [
        (record.skipped, format!("{} skipped", record.skipped)),
        (record.failed, format!("{} failed", record.failed)),
        (record.duplicates, count(record.duplicates, "duplicate", "duplicates")),
    ];
    let left_out: String = left_out
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|(_, text)| format!("; {text}"))
        .collect();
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
            "Mistakes and blunders: {} told by a mate, {} by material, {} by a board fact, {} by the score.",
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
    lines.push(format!("The stories are in {}.", stories_file.display()));
    lines.join("\n") + "\n"
}
