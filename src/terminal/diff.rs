//! What changed between two runs, with a few examples of each kind.

use plytale_story::diff::Diff;

use super::count;

pub const EXAMPLES: u64 = 3;

pub fn text(diff: &Diff) -> String {
    let Diff { old_moments, new_moments, added_stories, removed_stories, stale_stories, .. } = diff;
    let mut lines = vec![format!(
        "{} with {}, against {} with {old_moments}: {added_stories} added, {removed_stories} removed, {stale_stories} stale.",
        count(diff.new_stories, "story", "stories"),
        count(*new_moments, "moment", "moments"),
        diff.old_stories,
    )];
    if diff.moments.is_empty() {
        lines.push("No moment has changed.".to_owned());
    }
    for (change, number) in &diff.counts {
        lines.push(format!("\n{change}: {}", count(*number, "moment", "moments")));
        for moment in diff.moments.iter().filter(|moment| moment.change == *change) {
            lines.push(format!("  {}, ply {}, {}", moment.id, moment.ply, moment.played));
            let sides = [("-", &moment.old), ("+", &moment.new)];
            lines.extend(
                sides
                    .iter()
                    .filter_map(|(sign, text)| Some(format!("    {sign} {}", text.as_ref()?))),
            );
        }
    }
    if diff.shares.values().any(|[old, new]| old != new) {
        lines.push("\nShares, in the stories that both have:".to_owned());
        for (name, [old, new]) in
            diff.shares.iter().map(|(name, shares)| (name, shares.map(|share| 100.0 * share)))
        {
            lines.push(format!("  {name:<16}{old:5.1}% to {new:5.1}%  {:+.1}", new - old));
        }
    }
    lines.join("\n") + "\n"
}
