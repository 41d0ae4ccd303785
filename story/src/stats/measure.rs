//! What is counted about each moment, and among what.

use std::{collections::BTreeMap, str::FromStr};

use plytale_chess::Phase;

use crate::{
    format::{Category, Kind, Moment, ReasonKind, Rung, Story},
    tags,
};

/// A score under this does not back a closing that the material is gone for good.
const BACKS_SUM_CP: i32 = 150;

const CATEGORIES: [&str; 5] =
    ["material-short", "mate-short", "material-long", "mate-long", "positional"];
const RUNGS: [&str; 4] = ["mate", "material", "fact", "score"];

/// Each table's name, what its shares are of, and its rows.
pub const TABLES: [(&str, &str, &[&str]); 13] = [
    ("category", "moments", &CATEGORIES),
    ("mistake", "moments of this kind", &CATEGORIES),
    ("slight-miss", "moments of this kind", &CATEGORIES),
    ("opponent-mistake", "moments of this kind", &CATEGORIES),
    ("opponent-slight-miss", "moments of this kind", &CATEGORIES),
    ("rung", "moments", &RUNGS),
    ("correct-rung", "correct moves", &RUNGS),
    (
        "short-lines",
        "material-short and mate-short",
        &["one-ply-payoff", "not-engines-first", "defender-alternative", "score-does-not-back-sum"],
    ),
    ("positional", "positional moments", &["punisher-behind"]),
    ("proof", "material scenes", &["proved"]),
    ("steps", "the punisher's steps", &["no-purpose"]),
    ("audit", "scenes", &["fell-back"]),
    ("reason", "moments with a reason", &ReasonKind::NAMES),
];

/// A way to divide moments into groups, each with statistics of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    /// One group of all the moments.
    All,
    /// By the rating of the player who made the move, in bands of 200 points.
    Rating,
    /// By the game's speed, such as blitz.
    Speed,
    /// By whether the position after the move is an opening, a middlegame or an endgame.
    Phase,
}

impl Split {
    /// All the splits, starting with `All`.
    pub const EVERY: [Split; 4] = [Split::All, Split::Rating, Split::Speed, Split::Phase];

    /// The split's name in lower case, as it is parsed and as a row gives it.
    pub fn name(self) -> &'static str {
        match self {
            Split::All => "all",
            Split::Rating => "rating",
            Split::Speed => "speed",
            Split::Phase => "phase",
        }
    }

    /// The group that a moment falls in, such as `1400-1599` or `unknown`.
    pub fn group(self, story: &Story, moment: &Moment) -> String {
        let tags = story.game.as_ref().map(|game| &game.tags);
        let group = match self {
            Split::All => Some("all".to_owned()),
            Split::Rating => tags.and_then(|tags| tags::rating(tags, moment.side)).map(|rating| {
                let from = u32::from(rating) / 200 * 200;
                format!("{from}-{}", from + 199)
            }),
            Split::Speed => tags.and_then(tags::speed).map(|speed| speed.to_string()),
            Split::Phase => {
                moment.fen_after.parse().ok().map(|position| Phase::of(&position).name().to_owned())
            }
        };
        group.unwrap_or_else(|| "unknown".to_owned())
    }
}

impl FromStr for Split {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Split, &'static str> {
        Split::EVERY
            .into_iter()
            .find(|split| split.name() == name)
            .ok_or("choose from rating, speed, phase")
    }
}

/// One story's part in a table: how many things it has, and how many of them fall in each row.
#[derive(Default)]
pub struct Cluster {
    pub size: u64,
    pub rows: BTreeMap<String, u64>,
}

/// One row of one table of the statistics, written as `reason=tactic`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowName {
    table: &'static str,
    row: &'static str,
}

impl RowName {
    /// Whether the statistics count a moment in this row, or any of its scenes or steps.
    pub fn counts(self, story: &Story, moment: &Moment) -> bool {
        let has_it = |(table, rows): &(String, Vec<String>)| {
            table == self.table && rows.iter().any(|row| row == self.row)
        };
        !story.stale && is_counted(moment) && observations(moment).iter().any(has_it)
    }
}

impl FromStr for RowName {
    type Err = String;

    fn from_str(text: &str) -> Result<RowName, String> {
        let (table, row) = text.split_once('=').ok_or("it is written as TABLE=ROW")?;
        let (table, _, rows) =
            TABLES.into_iter().find(|(own, ..)| *own == table).ok_or_else(|| {
                format!("the tables are {}", TABLES.map(|(name, ..)| name).join(", "))
            })?;
        let row = rows.iter().find(|own| **own == row);
        Ok(RowName { table, row: row.ok_or_else(|| format!("its rows are {}", rows.join(", ")))? })
    }
}

fn is_counted(moment: &Moment) -> bool {
    !matches!(moment.kind, Kind::Sound | Kind::OpponentSound)
}

/// By split, group and table.
pub fn clusters(story: &Story) -> BTreeMap<(&'static str, String, String), Cluster> {
    let mut clusters = BTreeMap::<_, Cluster>::new();
    for moment in story.moments.iter().filter(|moment| is_counted(moment)) {
        let observed = observations(moment);
        for split in Split::EVERY {
            let group = split.group(story, moment);
            for (table, rows) in &observed {
                let cluster =
                    clusters.entry((split.name(), group.clone(), table.clone())).or_default();
                cluster.size += 1;
                rows.iter().for_each(|row| *cluster.rows.entry(row.clone()).or_default() += 1);
            }
        }
    }
    clusters
}

/// Each thing that a moment adds to a table, with the rows that it falls in.
fn observations(moment: &Moment) -> Vec<(String, Vec<String>)> {
    let (scene, mut found) = (&moment.consequence, Vec::new());
    let mut add = |table: &str, rows: &[(&str, bool)]| {
        found.push((
            table.to_owned(),
            rows.iter().filter(|row| row.1).map(|row| row.0.to_owned()).collect(),
        ));
    };
    add("category", &[(scene.category.name(), true)]);
    add(moment.kind.name(), &[(scene.category.name(), true)]);
    moment.reason.iter().for_each(|reason| add("reason", &[(reason.kind.name(), true)]));
    add("rung", &[(scene.rung.name(), true)]);
    moment.correct.iter().for_each(|correct| add("correct-rung", &[(correct.rung.name(), true)]));
    match scene.category {
        Category::MaterialShort | Category::MateShort => add(
            "short-lines",
            &[
                ("one-ply-payoff", scene.steps.len() == 1),
                (
                    "not-engines-first",
                    scene.steps.first().map(|step| &step.san) != scene.engine_line.first(),
                ),
                (
                    "defender-alternative",
                    scene.roads.iter().any(|road| !road.told && road.ply <= scene.steps.len()),
                ),
                ("score-does-not-back-sum", scene.score.centipawns() < BACKS_SUM_CP),
            ],
        ),
        Category::Positional => add("positional", &[("punisher-behind", scene.engine_net < 0)]),
        Category::MaterialLong | Category::MateLong => (),
    }
    (1..=scene.steps.len())
        .step_by(2)
        .for_each(|ply| add("steps", &[("no-purpose", !scene.has_purpose(ply))]));
    for scene in moment.scenes() {
        add("audit", &[("fell-back", !scene.fallbacks.is_empty())]);
        if scene.rung == Rung::Material {
            add("proof", &[("proved", scene.proved)]);
        }
    }
    found
}
