//! From counts to shares with their intervals.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Tally, Total,
    measure::{Split, TABLES, clusters},
};
use crate::format::Story;

const Z_95: f64 = 1.959_964;

/// How often each kind of moment, scene and reason occurs in a set of stories.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Statistics {
    /// How many stories are counted. Stale ones are left out.
    pub stories: u64,
    /// How many moments those stories have. The rows leave out those of sound moves.
    pub moments: u64,
    /// The rows of every table, for each group of each split that was asked for.
    pub rows: Vec<Row>,
}

impl Statistics {
    /// Works out the shares in a tally, for each of these splits in turn.
    pub fn of(tally: &Tally, splits: &[Split]) -> Statistics {
        let rows = splits.iter().flat_map(|split| rows(tally, *split)).collect();
        Statistics { stories: tally.get(Total::Items), moments: tally.get(Total::Moments), rows }
    }
}

/// One share in one table, for one group of moments.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Row {
    /// How the moments are divided into groups: `all`, `rating`, `speed` or `phase`.
    pub split: &'static str,
    /// The group within that split, such as `all`, `1400-1599`, `blitz`, `endgame` or `unknown`.
    pub group: String,
    /// The name of the table, such as `category`, `rung` or `reason`.
    pub table: &'static str,
    /// What `of` counts, in words, such as "material scenes".
    pub among: &'static str,
    /// What `count` counts, such as `mate-short` in the table `category`.
    pub row: &'static str,
    /// How many of the things in the table fall in this row.
    pub count: u64,
    /// How many things the table has for this group. It is never 0.
    pub of: u64,
    /// How many stories those things came from.
    pub stories: u64,
    /// `count` divided by `of`, from 0 to 1.
    pub share: f64,
    /// The lower end of the share's 95% interval, which allows for a story's moments being alike.
    pub low: f64,
    /// The upper end of the share's 95% interval.
    pub high: f64,
}

/// The sums that a share and its variance between stories are made from.
pub(super) fn sums(story: &Story) -> Vec<(String, u64)> {
    let mut sums = Vec::new();
    for ((split, group, table), cluster) in clusters(story) {
        let (name, n) = (format!("{split}|{group}|{table}"), cluster.size);
        sums.extend(
            [("m", 1), ("n", n), ("nn", n * n)]
                .map(|(sum, value)| (format!("{name}|{sum}"), value)),
        );
        for (row, x) in cluster.rows {
            sums.extend(
                [("x", x), ("xx", x * x), ("xn", x * n)]
                    .map(|(sum, value)| (format!("{name}|{row}|{sum}"), value)),
            );
        }
    }
    sums
}

fn rows(tally: &Tally, split: Split) -> Vec<Row> {
    let own =
        tally.iter().filter_map(|(name, _)| name.strip_prefix(split.name())?.split('|').nth(1));
    let first_number = |group: &str| {
        group.split('-').next().and_then(|from| from.parse().ok()).unwrap_or(u32::MAX)
    };
    let groups: BTreeSet<(u32, &str)> = own.map(|group| (first_number(group), group)).collect();
    let mut rows = Vec::new();
    for (_, group) in groups {
        for (table, among, names) in TABLES {
            let get = |sum: &str| tally.get(format_args!("{}|{group}|{table}|{sum}", split.name()));
            let [stories, of, nn] = ["m", "n", "nn"].map(get);
            rows.extend(names.iter().filter(|_| of > 0).map(|row| {
                let [count, xx, xn] = ["x", "xx", "xn"].map(|sum| get(&format!("{row}|{sum}")));
                let [m, n, nn, x, xx, xn] = [stories, of, nn, count, xx, xn].map(|sum| sum as f64);
                let (share, spread) = (x / n, xx - 2.0 * x / n * xn + (x / n).powi(2) * nn);
                let (low, high) = wilson(share, effective_size(share, n, m, spread));
                Row {
                    split: split.name(),
                    group: group.to_owned(),
                    table,
                    among,
                    row,
                    count,
                    of,
                    stories,
                    share,
                    low,
                    high,
                }
            }));
        }
    }
    rows
}

/// How many independent moments would give the variance that is seen between stories. `spread` is
/// the sum of each story's squared distance from its expected count. Where that cannot show the
/// clustering, each story counts as one.
fn effective_size(share: f64, size: f64, stories: f64, spread: f64) -> f64 {
    let binomial = share * (1.0 - share);
    if stories < 2.0 || binomial == 0.0 {
        return stories;
    }
    let variance = stories / (stories - 1.0) * spread.max(0.0) / size.powi(2);
    (binomial / variance).min(size)
}

fn wilson(share: f64, size: f64) -> (f64, f64) {
    let z2 = Z_95 * Z_95 / size;
    let (middle, half) =
        (share + z2 / 2.0, Z_95 * ((share * (1.0 - share) + z2 / 4.0) / size).sqrt());
    (
        ((middle - half) / (1.0 + z2)).clamp(0.0, share),
        ((middle + half) / (1.0 + z2)).clamp(share, 1.0),
    )
}
