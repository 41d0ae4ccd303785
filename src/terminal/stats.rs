//! Statistics as a table, or as CSV.

use plytale_story::stats::{Row, Statistics};

use super::count;

pub fn text(statistics: &Statistics) -> String {
    let (stories, moments) = (
        count(statistics.stories, "story", "stories"),
        count(statistics.moments, "moment", "moments"),
    );
    let mut lines = vec![format!(
        "{stories} with {moments}. Intervals are 95%, and allow for moments sharing a game."
    )];
    for group in statistics
        .rows
        .chunk_by(|one, other| (one.split, &one.group) == (other.split, &other.group))
    {
        lines.extend(
            group
                .first()
                .filter(|row| row.split != "all")
                .map(|row| format!("\n== {} {} ==", row.split, row.group)),
        );
        for table in group.chunk_by(|one, other| one.table == other.table) {
            lines.extend(
                table.first().map(|row| format!("\n{}, of {} {}", row.table, row.of, row.among)),
            );
            lines.extend(table.iter().map(|Row { row, count, share, low, high, .. }| {
                let [share, low, high] = [share, low, high].map(|share| 100.0 * share);
                format!("  {row:<25}{count:>7} {share:5.1}%  {low:5.1} to {high:5.1}")
            }));
        }
    }
    lines.join("\n") + "\n"
}

/// No field holds a user's text or a comma, so none is quoted.
pub fn csv(statistics: &Statistics) -> String {
    let line =
        |Row { split, group, table, row, count, of, stories, share, low, high, .. }: &Row| {
            format!(
                "{split},{group},{table},{row},{count},{of},{stories},{share:.4},{low:.4},{high:.4}\n"
            )
        };
    statistics
        .rows
        .iter()
        .map(line)
        .fold("split,group,table,row,count,of,stories,share,low,high\n".to_owned(), |text, line| {
            text + &line
        })
}
