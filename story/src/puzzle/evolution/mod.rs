//! Composing by evolution. Each seed founds a family, whose best members are mutated again.
//!
//! A generation is [`Evolution::offspring`], a shallow sieve, [`Evolution::select`], a full search
//! of those that it names, and [`Evolution::keep`]. The searches are the caller's.

mod mutation;
mod plausible;

use std::collections::{BTreeMap, HashSet};

use fastrand::Rng;
pub use plausible::is_plausible;
use plytale_chess::Position;
use serde::{Deserialize, Serialize};

use super::{
    Puzzle,
    ranking::{distance, key_of},
};
use crate::Settings;

/// The version of this format. Adding a field does not change it.
pub const FORMAT: u32 = 1;
/// So that no family takes the population over.
const MOST_OF_A_FAMILY: usize = 2;
/// A new position differs from its seed on this many squares, and has another key.
const NEW: usize = 6;
/// Two finds differ on this many squares.
const UNLIKE: usize = 10;
/// What is left of the score of a position that is not yet new.
const OLD_WORTH: f64 = 0.5;
/// How many of a generation's offspring there are for each member, and for each full search.
const BROOD: usize = 4;
const OFFSPRING_PER_FINALIST: usize = 24;
/// How often to try for each of the offspring, as most mutations are illegal or implausible.
const TRIES: usize = 200;

/// All that an evolution's course depends on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The seed of the random numbers.
    pub seed: u64,
    /// The most positions that survive each generation.
    pub population: usize,
    /// Whether positions are allowed that could not be from a sensible game.
    pub wild: bool,
    /// The FENs of the first population.
    pub seeds: Vec<String>,
    /// The engine, depths and rules that the positions are searched with.
    pub settings: Settings,
}

/// An evolution between two generations: `evolution.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evolution {
    /// The version of this format. Adding a field does not change it.
    pub format: u32,
    /// The plan that the evolution follows.
    pub plan: Plan,
    /// How many generations are complete. The first only scores the seeds.
    pub generations: u32,
    /// The fittest first.
    members: Vec<Member>,
    /// Each family's best new puzzle, by the index of its seed.
    finds: BTreeMap<usize, Puzzle>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Member {
    fen: String,
    family: usize,
    /// The piece and the square of its seed's key.
    seed_key: String,
    is_new: bool,
    /// The sieve's, until it has had a full search.
    score: f64,
    searched: bool,
}

/// A position to search, and the member that it comes from.
pub struct Child {
    /// The position, with the solver to move.
    pub position: Position,
    family: usize,
    seed_key: Option<String>,
}

impl Plan {
    /// The first way in which this plan differs from another, as words that describe this one: "a
    /// population of 40". `None` if they are the same.
    pub fn difference(&self, other: &Plan) -> Option<String> {
        let (own, theirs) = (&self.settings, &other.settings);
        let differences = [
            (self.seed != other.seed, format!("the seed {}", self.seed)),
            (self.population != other.population, format!("a population of {}", self.population)),
            (self.wild != other.wild, "plausible positions only".to_owned()),
            (self.seeds != other.seeds, "other positions to start from".to_owned()),
            (own.engine != theirs.engine, own.engine.to_string()),
            (own.maia != theirs.maia, "other Maia weights".to_owned()),
            (own != theirs, format!("other settings, at the profile {:?}", own.profile_name)),
        ];
        differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
    }
}

impl Member {
    fn fitness(&self) -> f64 {
        self.score * if self.is_new { 1.0 } else { OLD_WORTH }
    }

    fn child(&self, position: Position) -> Child {
        Child { position, family: self.family, seed_key: Some(self.seed_key.clone()) }
    }
}

impl Evolution {
    /// An evolution with no generation yet. Its first offspring are the plan's seeds.
    pub fn new(plan: Plan) -> Evolution {
        Evolution {
            format: FORMAT,
            plan,
            generations: 0,
            members: Vec::new(),
            finds: BTreeMap::new(),
        }
    }

    /// Whether no position is left to mutate: no seed had one good move, or a full search has
    /// refuted all that remained.
    pub fn is_extinct(&self) -> bool {
        self.generations > 0 && self.members.is_empty()
    }

    /// The next generation's positions. They depend on the plan and the members alone.
    pub fn offspring(&self) -> Vec<Child> {
        if self.generations == 0 {
            let seeds = self.plan.seeds.iter().enumerate();
            let child = |(family, fen): (usize, &String)| {
                Some(Child { position: fen.parse().ok()?, family, seed_key: None })
            };
            return seeds.filter_map(child).collect();
        }
        let mut random =
            Rng::with_seed(Rng::with_seed(self.plan.seed).u64(..) ^ u64::from(self.generations));
        let mut seen: HashSet<String> =
            self.members.iter().map(|member| member.fen.clone()).collect();
        let (wanted, members) = (BROOD * self.plan.population, self.members.len().max(1) as u32);
        let attempt = |_| {
            // The fitter of two, drawn alike on machines of any word size.
            let parent =
                self.members.get(random.u32(..members).min(random.u32(..members)) as usize)?;
            let position = mutation::mutant(&parent.fen.parse().ok()?, &mut random)?;
            let is_wanted = (self.plan.wild || is_plausible(position.board()))
                && position.ending().is_none()
                && seen.insert(position.fen())
                && position.a_way_here().is_some();
            is_wanted.then(|| parent.child(position))
        };
        (0..wanted * TRIES).filter_map(attempt).take(wanted).collect()
    }

    /// Takes in what the sieve made of each child, and names those that deserve a full search.
    pub fn select(
        &mut self,
        sieved: impl IntoIterator<Item = (Child, Option<Puzzle>)>,
    ) -> Vec<Child> {
        let born: Vec<Member> = sieved
            .into_iter()
            .filter_map(|(child, puzzle)| self.member(&child, &puzzle?))
            .collect();
        self.members.extend(born);
        self.thin_out();
        let mut families = HashSet::new();
        let promising = self.members.iter().filter(|member| {
            let found = self.finds.get(&member.family).map(|find| find.score);
            member.is_new
                && !member.searched
                && found < Some(member.score)
                && families.insert(member.family)
        });
        let most = (BROOD * self.plan.population).div_ceil(OFFSPRING_PER_FINALIST);
        promising
            .take(most)
            .filter_map(|member| Some(member.child(member.fen.parse().ok()?)))
            .collect()
    }

    /// Takes in the full searches, and ends the generation.
    pub fn keep(&mut self, searched: impl IntoIterator<Item = (Child, Option<Puzzle>)>) {
        for (child, puzzle) in searched {
            self.members.retain(|member| member.fen != child.position.fen());
            // A key with no sequel is a poor composition, however late an engine sees it.
            let Some(puzzle) = puzzle.filter(|puzzle| puzzle.solution.len() > 1) else { continue };
            let Some(member) = self.member(&child, &puzzle) else { continue };
            let is_best =
                self.finds.get(&child.family).is_none_or(|find| find.score < puzzle.score);
            if member.is_new && is_best {
                let id = format!("{}-{}-{}", self.plan.seed, child.family + 1, self.generations);
                self.finds.insert(child.family, Puzzle { id, ..puzzle });
            }
            self.members.push(Member { searched: true, ..member });
        }
        self.thin_out();
        self.generations += 1;
    }

    /// The new puzzles by score, each unlike those before it.
    pub fn finds(&self) -> Vec<Puzzle> {
        let mut finds: Vec<Puzzle> = self.finds.values().cloned().collect();
        finds.sort_by(|one, other| other.score.total_cmp(&one.score));
        let mut shown: Vec<Position> = Vec::new();
        finds.retain(|find| {
            let is_unlike = |own: &Position| {
                shown.iter().all(|other| distance(own.board(), other.board()) >= UNLIKE)
            };
            find.fen.parse().ok().filter(is_unlike).map(|own| shown.push(own)).is_some()
        });
        finds
    }

    fn member(&self, child: &Child, puzzle: &Puzzle) -> Option<Member> {
        let (role, to) = key_of(&puzzle.line().filter(|_| puzzle.unique)?)?;
        let (key, seed) =
            (format!("{}{to}", role.upper_char()), self.plan.seeds.get(child.family)?);
        let seed_key = child.seed_key.clone().unwrap_or_else(|| key.clone());
        let is_far =
            distance(seed.parse::<Position>().ok()?.board(), child.position.board()) >= NEW;
        let (fen, family, is_new) = (child.position.fen(), child.family, is_far && key != seed_key);
        Some(Member { fen, family, seed_key, is_new, score: puzzle.score, searched: false })
    }

    fn thin_out(&mut self) {
        self.members.sort_by(|one, other| other.fitness().total_cmp(&one.fitness()));
        let mut sizes = BTreeMap::<usize, usize>::new();
        self.members.retain(|member| {
            let size = sizes.entry(member.family).or_default();
            *size += 1;
            *size <= MOST_OF_A_FAMILY
        });
        self.members.truncate(self.plan.population);
    }
}
