//! Everything besides the item and the answers that a story depends on.

use std::num::NonZeroU8;

use plytale_chess::{EngineId, Network};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Branch tests deeper than this are shortlisted too, and are made only on the line that is told.
const CHEAP: u8 = 18;

/// A run's resolved settings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Settings {
    /// The engine that answers the searches.
    pub engine: EngineId,
    /// The name of `profile`, such as `standard`.
    pub profile_name: String,
    /// How deep each kind of search goes.
    pub profile: Profile,
    /// What is told, and how much proof it needs.
    pub rules: Rules,
    /// The networks that predict what people play, if the run has any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub maia: Vec<Network>,
}

impl Settings {
    /// The depth at which the moves beside the best are ranked, unless all get the full depth.
    pub(crate) fn sketch_depth(&self) -> Option<NonZeroU8> {
        let Profile { lines_depth, branch_depth, .. } = self.profile;
        let depth = branch_depth.get().min(CHEAP.max(lines_depth.get() - lines_depth.get() / 4));
        NonZeroU8::new(depth).filter(|_| self.rules.shortlist)
    }

    /// The depth for a moment's candidates, which can be less than a `sketch` of roads: a candidate
    /// gets a deep search before it is told.
    pub(crate) fn candidates_depth(&self, sketch: NonZeroU8) -> NonZeroU8 {
        const WHEN_STOPPING_EARLY: NonZeroU8 = positive(11);
        match self.for_scouting() {
            Some(scouting) => scouting.profile.lines_depth,
            None if self.stops_early() => sketch.min(WHEN_STOPPING_EARLY),
            None => sketch,
        }
    }

    /// Shallower settings by which to choose the moves and lines that get the deep searches. `None`
    /// where the branch tests are cheap anyway.
    pub(crate) fn for_scouting(&self) -> Option<Settings> {
        let own = self.profile;
        if !self.rules.shortlist || own.branch_depth.get() <= CHEAP {
            return None;
        }
        // 14 for depth 24, and 19 for depth 32.
        let depth = NonZeroU8::new((u16::from(own.branch_depth.get()) * 3 / 5) as u8)?;
        let profile =
            Profile { confirm_depth: depth, lines_depth: depth, branch_depth: depth, ..own };
        Some(Settings { profile, ..self.plain() })
    }

    /// Whether searches stop once they are steady. Only those for a whole game's story do. Judging
    /// alone would save little, and the other tasks are about one move or need a fixed depth.
    pub(crate) fn stops_early(&self) -> bool {
        /// A shallower profile has little to save, and whoever asks for a deeper one wants its depth.
        const DEPTHS: std::ops::RangeInclusive<u8> = 16..=20;
        let deepest = self.profile.confirm_depth.max(self.profile.lines_depth);
        self.rules.steady && DEPTHS.contains(&deepest.get())
    }

    /// The same, no deeper than the standard profile and with few lines: enough to say what a move
    /// does, once it is known to be the only good one.
    pub(crate) fn light(&self) -> Settings {
        let (own, most) = (self.profile, Profile::STANDARD);
        let profile = Profile {
            confirm_depth: own.confirm_depth.min(most.confirm_depth),
            lines_depth: own.lines_depth.min(most.lines_depth),
            branch_depth: own.branch_depth.min(most.branch_depth),
            lines: own.lines.min(positive(2)),
            ..own
        };
        Settings {
            profile,
            rules: Rules { steady: self.stops_early(), ..self.rules },
            ..self.clone()
        }
    }

    /// The same, with no search deeper than the scan.
    pub(crate) fn at_scan_depth(&self) -> Settings {
        let depth = self.profile.scan_depth;
        let profile = Profile {
            confirm_depth: depth,
            lines_depth: depth,
            branch_depth: depth,
            ..self.profile
        };
        Settings { profile, ..self.clone() }
    }

    /// The same, with no search stopping early.
    pub(crate) fn at_full_depth(&self) -> Settings {
        Settings { rules: Rules { steady: false, ..self.rules }, ..self.clone() }
    }

    /// The same, with every line searched as deeply as the best.
    pub(crate) fn without_shortlist(&self) -> Settings {
        Settings { rules: Rules { shortlist: false, ..self.rules }, ..self.clone() }
    }

    /// The same, with every line searched to the full depth.
    pub(crate) fn plain(&self) -> Settings {
        self.without_shortlist().at_full_depth()
    }
}

/// How deep each kind of search goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    /// The depth of the first look at every position of a game.
    pub scan_depth: NonZeroU8,
    /// The depth for the positions before and after a suspected mistake, and at a told line's end.
    pub confirm_depth: NonZeroU8,
    /// The depth for the candidate lines before and after a mistake.
    pub lines_depth: NonZeroU8,
    /// How many candidate lines are searched.
    pub lines: NonZeroU8,
    /// The depth for testing other moves inside a line.
    pub branch_depth: NonZeroU8,
    /// No search goes on past this many nodes.
    pub node_cap: u64,
    /// The size of each engine's hash table, in MB.
    pub hash_mb: u32,
}

impl Profile {
    /// The fastest built-in profile: it scans at depth 10, and confirms at 14.
    pub const QUICK: Profile = Profile::new([10, 14, 12], 3_000_000, 16);
    /// The default profile: it scans at depth 12, and confirms at 18.
    pub const STANDARD: Profile = Profile::new([12, 18, 14], 20_000_000, 16);
    /// The deepest built-in profile: it scans at depth 18, and confirms at 32.
    pub const PRODUCTION: Profile = Profile::new([18, 32, 32], 500_000_000, 256);

    /// Refuses limits that Stockfish would ignore without a word.
    pub fn check(&self) -> Result<(), &'static str> {
        let depths = [self.scan_depth, self.confirm_depth, self.lines_depth, self.branch_depth];
        if depths.iter().any(|depth| depth.get() > 200) {
            Err("a depth is at most 200")
        } else if self.node_cap < 10_000 {
            Err("node_cap is at least 10000")
        } else if !(1..=1 << 20).contains(&self.hash_mb) {
            Err("hash_mb is from 1 to 1048576")
        } else {
            Ok(())
        }
    }

    const fn new([scan, deep, branch]: [u8; 3], node_cap: u64, hash_mb: u32) -> Profile {
        Profile {
            scan_depth: positive(scan),
            confirm_depth: positive(deep),
            lines_depth: positive(deep),
            lines: positive(6),
            branch_depth: positive(branch),
            node_cap,
            hash_mb,
        }
    }
}

impl Default for Profile {
    fn default() -> Profile {
        Profile::STANDARD
    }
}

/// The margins and budgets of the story format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// A punisher's move this close to the best may be told in its place.
    pub candidate_margin_cp: u16,
    /// A defender's move this close to the best is a road.
    pub road_margin_cp: u16,
    /// The most roads at one ply.
    pub roads: NonZeroU8,
    /// The searches that one line's proof may spend on roads whose own lines fall short.
    pub road_searches: u16,
    /// How many first moves are tried for a proved line.
    pub lines_tried: NonZeroU8,
    /// The least score for the punisher behind "can't get it back".
    pub closing_cp: u16,
    /// An inaccuracy that drops this much is told, as a slight miss.
    pub slight_miss_cp: u16,
    /// Whether threats are searched for and continuations sampled.
    pub explain: bool,
    /// Whether the move that was correct is told, beside the consequence.
    pub correct: bool,
    /// Whether only the best move, and those that may be told, are searched to the full depth.
    pub shortlist: bool,
    /// Whether a search may stop short of its depth once its result is steady. That is only
    /// done where the profile's deepest searches have 16 to 20 plies.
    #[serde(skip_serializing_if = "is_on")]
    pub steady: bool,
    /// Whether a game's story has a summary, its opening and highlights.
    #[serde(skip_serializing_if = "is_on")]
    pub overview: bool,
    /// Whether a puzzle is also judged by the published definitions, beside ours.
    #[serde(skip_serializing_if = "is_off")]
    pub published: bool,
    /// What is made of each item: its story, or something else.
    pub work: Work,
    /// Endings of up to this many men are looked up in the tablebases. The `syzygy` folder sets it.
    #[serde(skip_serializing_if = "is_zero")]
    pub table_men: u8,
}

fn is_on(rule: &bool) -> bool {
    *rule
}

fn is_off(rule: &bool) -> bool {
    !rule
}

fn is_zero(number: &u8) -> bool {
    *number == 0
}

/// What is made of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Work {
    /// Its story, with its mistakes explained.
    Stories,
    /// Only its moves' scores and labels.
    Judgements,
    /// Only the surveys that a diagnosis counts.
    Tactics,
    /// The puzzle in its last position.
    Puzzles,
    /// That puzzle by one search, and only if its first move stands out: a cheap sieve.
    Keys,
    /// The explanation of its last position, or of a move in it.
    Explanations,
    /// Its moves' scores by one shallow search each, and its worst moment.
    #[serde(rename = "first-looks")]
    FirstLooks,
    /// The best moves in its last position, with their scores.
    Rankings,
}

impl Work {
    /// Whether a reader is waiting for it, so that it goes ahead of all games.
    pub fn is_awaited(self) -> bool {
        matches!(self, Work::Explanations | Work::FirstLooks)
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules {
            candidate_margin_cp: 150,
            road_margin_cp: 100,
            roads: positive(6),
            road_searches: 10,
            lines_tried: positive(2),
            closing_cp: 150,
            slight_miss_cp: 150,
            explain: true,
            correct: true,
            shortlist: true,
            steady: true,
            overview: true,
            published: false,
            work: Work::Stories,
            table_men: 0,
        }
    }
}

pub(crate) const fn positive(constant: u8) -> NonZeroU8 {
    NonZeroU8::new(constant).expect("a built-in setting is not zero")
}
