//! What changed between two tellings of the same stories.

use std::{
    collections::{BTreeMap, HashMap},
    fmt,
    hash::{DefaultHasher, Hash, Hasher},
};

use serde::{Deserialize, Serialize};

use crate::{
    claim::{Closing, Gist},
    format::{Category, Moment, Scene, Story},
};

/// What changed in a moment. It is listed under the first of these that applies to either scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    /// Only the new telling has the moment.
    Appeared,
    /// Only the old telling has the moment.
    Vanished,
    /// The moment's kind, or a scene's category or rung.
    Category,
    /// The moves that a scene shows.
    Line,
    /// A scene's sum, or whether it is proved.
    Sum,
    /// What a scene's closing claims, whatever its words.
    Closing,
    /// The words of a sentence or of the summary.
    Wording,
    /// It reads the same, and rests on other roads.
    Roads,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

const OF_BOTH: [Change; 6] =
    [Change::Category, Change::Line, Change::Sum, Change::Closing, Change::Wording, Change::Roads];

/// A moment that differs between two tellings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Changed {
    /// The id of the moment's story.
    pub id: String,
    /// The ply of the moment's move: 1 for White's first move.
    pub ply: u32,
    /// The moment's move, in SAN.
    #[serde(rename = "move")]
    pub played: String,
    /// The first kind of change that applies to it.
    pub change: Change,
    /// The part that changed, as the old telling has it. `None` for a moment that appeared.
    pub old: Option<String>,
    /// The part that changed, as the new telling has it. `None` for a moment that vanished.
    pub new: Option<String>,
}

/// What changed between an old and a new telling of some stories, which are paired by their ids.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Diff {
    /// How many stories the old telling has.
    pub old_stories: u64,
    /// How many stories the new telling has.
    pub new_stories: u64,
    /// How many stories only the new telling has.
    pub added_stories: u64,
    /// How many stories only the old telling has.
    pub removed_stories: u64,
    /// How many of the new stories are old ones, kept because telling them again failed.
    pub stale_stories: u64,
    /// How many moments the old stories have in all.
    pub old_moments: u64,
    /// How many moments the new stories have in all.
    pub new_moments: u64,
    /// How many moments had each kind of change. A kind that none had is left out.
    pub counts: BTreeMap<Change, u64>,
    /// Each category's old and new share of the consequences, from 0 to 1, in the stories that both
    /// tellings have.
    pub shares: BTreeMap<&'static str, [f64; 2]>,
    /// Every moment that appeared, vanished or changed.
    pub moments: Vec<Changed>,
    /// The moments of added stories, which are no sign of trouble.
    #[serde(skip)]
    added_moments: u64,
}

/// How much may change before a run is held back from publishing. A limit that is not set does not
/// apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gate {
    /// The most moments that may appear, vanish or change in more than wording and roads, in
    /// percent of the moments that either telling has. The moments of added stories do not count.
    pub max_changed: Option<f64>,
    /// The most moments that may vanish, in percent of the old moments.
    pub max_vanished: Option<f64>,
    /// The furthest that any category's share may move, in percentage points.
    pub max_shift: Option<f64>,
    /// The most stories that may be stale, in percent of the new stories.
    pub max_stale: Option<f64>,
}

impl Diff {
    /// Each threshold that is exceeded, in words.
    pub fn exceeds(&self, gate: &Gate) -> Vec<String> {
        let count = |changes: std::ops::RangeInclusive<Change>| {
            self.counts.range(changes).map(|(_, count)| count).sum::<u64>()
        };
        let percent = |part: u64, whole: u64| 100.0 * part as f64 / whole.max(1) as f64;
        let changed = count(Change::Appeared..=Change::Closing) - self.added_moments;
        let either =
            self.old_moments + count(Change::Appeared..=Change::Appeared) - self.added_moments;
        let shift =
            self.shares.values().map(|[old, new]| 100.0 * (old - new).abs()).fold(0.0, f64::max);
        let measures = [
            (gate.max_changed, percent(changed, either), "% of the moments changed"),
            (
                gate.max_vanished,
                percent(count(Change::Vanished..=Change::Vanished), self.old_moments),
                "% of the moments vanished",
            ),
            (gate.max_shift, shift, " points is how far a category's share moved"),
            (
                gate.max_stale,
                percent(self.stale_stories, self.new_stories),
                "% of the stories are stale",
            ),
        ];
        let over = measures.into_iter().filter_map(|(most, found, what)| {
            Some((most.filter(|most| found > *most)?, found, what))
        });
        over.map(|(most, found, what)| format!("{found:.1}{what}, and {most} is allowed")).collect()
    }
}

/// Makes a [`Diff`] from the old stories and the new. It keeps a few lines of text for each old
/// moment, until the new story with that id comes.
#[derive(Default)]
pub struct Comparison {
    old: HashMap<String, Vec<Outline>>,
    categories: [BTreeMap<&'static str, u64>; 2],
    diff: Diff,
    /// How many changed moments of each kind are listed, if not all are.
    most_listed: Option<u64>,
}

struct Outline {
    ply: u32,
    played: String,
    position: u64,
    category: Category,
    /// For each of [`OF_BOTH`]: a text for each scene.
    parts: [[String; 2]; 6],
    /// What each scene's closing says, whatever its words.
    gists: [Vec<Gist>; 2],
}

impl Comparison {
    /// One that counts all changed moments, but lists only so many of each kind.
    pub fn with_examples(most: u64) -> Comparison {
        Comparison { most_listed: Some(most), ..Comparison::default() }
    }

    /// Takes in a story of the old telling. It must come before the new one that has its id.
    pub fn add_old(&mut self, story: &Story) {
        self.diff.old_stories += 1;
        self.diff.old_moments += story.moments.len() as u64;
        self.old.insert(story.id.clone(), story.moments.iter().map(Outline::of).collect());
    }

    /// Takes in a story of the new telling, and compares it with the old one that has its id.
    pub fn add_new(&mut self, story: &Story) {
        let (earlier, diff) = (self.old.remove(&story.id), &mut self.diff);
        diff.new_stories += 1;
        diff.new_moments += story.moments.len() as u64;
        diff.stale_stories += u64::from(story.stale);
        let new: Vec<Outline> = story.moments.iter().map(Outline::of).collect();
        match &earlier {
            Some(old) => {
                for (counts, outlines) in self.categories.iter_mut().zip([old, &new]) {
                    outlines
                        .iter()
                        .for_each(|each| *counts.entry(each.category.name()).or_default() += 1);
                }
            }
            None => {
                (diff.added_stories, diff.added_moments) =
                    (diff.added_stories + 1, diff.added_moments + new.len() as u64)
            }
        }
        let mut old = earlier.unwrap_or_default();
        for new in &new {
            let twin = old.iter().position(|old| {
                (old.ply, old.position, &old.played) == (new.ply, new.position, &new.played)
            });
            self.note(&story.id, twin.map(|at| old.remove(at)).as_ref(), Some(new));
        }
        old.iter().for_each(|old| self.note(&story.id, Some(old), None));
    }

    /// The ids of the old stories that no new one has matched so far.
    pub fn unmatched(&self) -> Vec<String> {
        self.old.keys().cloned().collect()
    }

    /// Counts an unmatched story as removed on purpose, so that its moments have not vanished.
    pub fn withdraw(&mut self, id: &str) {
        self.diff.removed_stories += u64::from(self.old.remove(id).is_some());
    }

    /// Ends the comparison. Each old story that no new one matched counts as removed.
    pub fn finish(mut self) -> Diff {
        for (id, moments) in std::mem::take(&mut self.old).into_iter().collect::<BTreeMap<_, _>>() {
            self.diff.removed_stories += 1;
            moments.iter().for_each(|old| self.note(&id, Some(old), None));
        }
        for (side, counts) in self.categories.iter().enumerate() {
            let total: u64 = counts.values().sum();
            for (name, count) in counts {
                self.diff.shares.entry(name).or_default()[side] = *count as f64 / total as f64;
            }
        }
        self.diff
    }

    fn note(&mut self, id: &str, old: Option<&Outline>, new: Option<&Outline>) {
        let (moment, change, part, scene) = match (old, new) {
            (Some(old), Some(new)) => {
                let mut places = (0..OF_BOTH.len()).flat_map(|part| [(part, 0), (part, 1)]);
                let differs = |&(part, scene): &(usize, usize)| match OF_BOTH[part] {
                    Change::Closing => old.gists[scene] != new.gists[scene],
                    _ => old.parts[part][scene] != new.parts[part][scene],
                };
                let Some((part, scene)) = places.find(differs) else {
                    return;
                };
                (new, OF_BOTH[part], part, scene)
            }
            (Some(old), None) => (old, Change::Vanished, 0, 0),
            (None, Some(new)) => (new, Change::Appeared, 0, 0),
            (None, None) => return,
        };
        let [old, new] =
            [old, new].map(|outline| outline.map(|outline| outline.parts[part][scene].clone()));
        let count = self.diff.counts.entry(change).or_default();
        *count += 1;
        if self.most_listed.is_some_and(|most| *count > most) {
            return;
        }
        self.diff.moments.push(Changed {
            id: id.to_owned(),
            ply: moment.ply,
            played: moment.played.clone(),
            change,
            old,
            new,
        });
    }
}

impl Outline {
    fn of(moment: &Moment) -> Outline {
        let mut position = DefaultHasher::new();
        moment.fen_after.hash(&mut position);
        let in_game = moment.in_game.as_ref().map(|reply| reply.text.as_str());
        let notes: Vec<&str> = in_game.into_iter().chain(moment.summary.as_deref()).collect();
        let scenes = [
            Some(parts(&moment.consequence, moment.kind.name(), &notes)),
            moment.correct.as_ref().map(|scene| parts(scene, "correct move", &[])),
        ];
        let mut scenes = scenes.map(Option::unwrap_or_default);
        Outline {
            ply: moment.ply,
            played: moment.played.clone(),
            position: position.finish(),
            category: moment.consequence.category,
            gists: [Some(&moment.consequence), moment.correct.as_ref()].map(|scene| {
                scene.map_or_else(Vec::new, |scene| Closing::gists(&Closing::all_in(&scene.claims)))
            }),
            parts: std::array::from_fn(|part| {
                scenes.each_mut().map(|scene| std::mem::take(&mut scene[part]))
            }),
        }
    }
}

fn parts(scene: &Scene, kind: &str, notes: &[&str]) -> [String; 6] {
    let steps = || scene.steps.iter();
    let sentences = std::iter::once(&*scene.headline)
        .chain(steps().map(|step| &*step.text))
        .chain(scene.closing.as_deref())
        .chain(notes.iter().copied());
    let roads = scene.roads.iter().map(|road| {
        format!(
            "{}:{}{}",
            road.ply,
            road.san,
            if road.outcome.loses() { "" } else { " (a way out)" }
        )
    });
    [
        format!("{kind}: {}, rung {}", scene.category.name(), scene.rung.name()),
        steps().map(|step| &*step.san).collect::<Vec<_>>().join(" "),
        format!("{:+}, {}", scene.net, if scene.proved { "proved" } else { "not proved" }),
        scene.closing.clone().unwrap_or_default(),
        sentences.collect::<Vec<_>>().join(" "),
        roads.collect::<Vec<_>>().join(" "),
    ]
}
