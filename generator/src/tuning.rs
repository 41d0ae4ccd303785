//! Tuning by reward. A round is [`Tuning::samples`], the caller's searches, and [`Tuning::learn`].

use std::collections::HashMap;

use plytale_chess::{Position, motifs::Theme};
use plytale_story::{Settings, puzzle::Puzzle};
use serde::{Deserialize, Serialize};
use shakmaty::{Board, Role};

use crate::{
    Corpus, Generator, Result, UNLIKE,
    corpus::{distance_from, fingerprint},
    example::Example,
    file::{self, Kind},
    learner::Learner,
    reward::{merit, naturalness},
    sampling::{self, random},
};

const RATE: f64 = 0.001;
/// A round keeps at most one sample in so many.
const SAMPLES_PER_FIND: usize = 25;
/// No kind of ending or middlegame gets more than this share of a round's places. Pawn endings
/// puzzle an engine most, and would soon be all that is left.
const MOST_OF_A_KIND: f64 = 0.2;
/// A step has so many finds, and so many real puzzles that keep the network to real chess.
const FINDS_PER_STEP: usize = 48;
const REAL_PER_STEP: usize = 16;
/// A round learns so many lessons for each new find. Many more, and it would learn them by heart.
const LESSONS_PER_FIND: usize = 6;

/// All that a tuning's course depends on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    /// The seed of the random numbers.
    pub seed: u64,
    /// How many positions each round samples.
    pub samples: u32,
    /// A digest of the weights that it starts from.
    pub weights: String,
    /// The [`Corpus::digest`] of the real puzzles.
    pub corpus: String,
    /// The engine, depths and rules that the samples are searched with.
    pub settings: Settings,
}

impl Course {
    /// The first way in which this course differs from another, as words that describe this one.
    /// `None` if they are the same.
    pub fn difference(&self, other: &Course) -> Option<String> {
        let profile = &self.settings.profile_name;
        let differences = [
            (self.seed != other.seed, format!("the seed {}", self.seed)),
            (self.samples != other.samples, format!("--count {}", self.samples)),
            (self.weights != other.weights, "other weights to start from".to_owned()),
            (self.corpus != other.corpus, "other puzzles".to_owned()),
            (self.settings.engine != other.settings.engine, self.settings.engine.to_string()),
            (
                self.settings != other.settings,
                format!("other settings, at the profile {profile:?}"),
            ),
        ];
        differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
    }
}

/// A sample that the network is trained towards.
#[derive(Serialize, Deserialize)]
struct Find {
    fen: String,
    /// The engine's, in SAN. The network may have meant another.
    key: String,
    themes: Vec<Theme>,
    /// In thousandths, which read back exactly.
    merit: u32,
}

impl Find {
    fn example(&self) -> Option<Example> {
        let position: Position = self.fen.parse().ok()?;
        Example::new(&position, position.read_move(&self.key).ok()?, self.themes.clone())
    }
}

#[derive(Serialize, Deserialize)]
struct State {
    course: Course,
    rounds: u32,
    finds: Vec<Find>,
}

/// A tuning between two rounds.
pub struct Tuning {
    state: State,
    learner: Learner,
}

impl Tuning {
    /// A tuning with no round yet.
    pub fn new(course: Course, start: &Generator) -> Result<Tuning> {
        let state = State { course, rounds: 0, finds: Vec::new() };
        Ok(Tuning { state, learner: Learner::new(start.network.clone())? })
    }

    /// Reads a checkpoint. The tuning goes on as if it had never stopped.
    pub fn from_bytes(bytes: &[u8]) -> Result<Tuning> {
        let (learner, state) = file::read_learner(Kind::Tuning, bytes)?;
        Ok(Tuning { state, learner })
    }

    /// Its checkpoint.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        file::write_learner(Kind::Tuning, &self.learner, &self.state)
    }

    /// The course that it follows.
    pub fn course(&self) -> &Course {
        &self.state.course
    }

    /// How many rounds are complete.
    pub fn rounds(&self) -> u32 {
        self.state.rounds
    }

    /// The generator as far as it is tuned. It knows the finds as it knows what `start` learned from.
    pub fn generator(&self, start: &Generator) -> Generator {
        let finds = self.examples().map(|(example, _)| fingerprint(&example.board));
        Generator::new(
            self.learner.network.clone(),
            start.fingerprints.iter().copied().chain(finds),
        )
    }

    /// The next round's samples. One that is not legal is `None`.
    pub fn samples(&self) -> Result<Vec<Option<Position>>> {
        let Course { seed, samples, .. } = self.state.course;
        let seed = random(seed, "round", self.rounds().into()).u64(..);
        Ok(sampling::sample(&self.learner.network, seed, 0..samples.into(), 0)?)
    }

    /// Ends a round: keeps the best of its searched samples, and trains towards the finds so far.
    /// The searches must have the published test. Returns how many it kept.
    pub fn learn(
        &mut self,
        searched: &[Puzzle],
        start: &Generator,
        corpus: &Corpus,
    ) -> Result<usize> {
        let kept = self.best(searched, start, corpus)?;
        let steps = (LESSONS_PER_FIND * kept.len()).div_ceil(FINDS_PER_STEP);
        let (count, round) = (kept.len(), u64::from(self.rounds()));
        self.state.finds.extend(kept);
        let (finds, random) =
            (Vec::from_iter(self.examples()), &mut random(self.course().seed, "lessons", round));
        let themes = &self.learner.network.themes.clone();
        for _ in 0..steps {
            let mut lessons = Vec::new();
            for _ in 0..FINDS_PER_STEP {
                // The later of two, and then the better of two such.
                let mut later =
                    || &finds[random.usize(..finds.len()).max(random.usize(..finds.len()))];
                let (find, _) = std::cmp::max_by_key(later(), later(), |(_, merit)| *merit);
                lessons.push(find.varied(random.u32(..4) == 0, themes, random));
            }
            for _ in 0..REAL_PER_STEP {
                let real = &corpus.examples[random.usize(..corpus.examples.len())];
                lessons.push(real.varied(true, themes, random));
            }
            self.learner.learn(lessons, RATE)?;
        }
        self.state.rounds += 1;
        Ok(count)
    }

    /// By merit, those that are natural, new, and not of a kind that has had its share.
    fn best(&self, searched: &[Puzzle], start: &Generator, corpus: &Corpus) -> Result<Vec<Find>> {
        let find = |puzzle: &Puzzle| {
            let (fen, key, themes) =
                (puzzle.fen.clone(), puzzle.key.clone(), puzzle.themes.clone());
            let find = Find { fen, key, themes, merit: (1000.0 * merit(puzzle)?).round() as u32 };
            Some((find.example()?, find))
        };
        let (examples, finds): (Vec<Example>, Vec<Find>) = searched.iter().filter_map(find).unzip();
        let is_natural = naturalness(&start.network, &examples, &corpus.held_out)?;
        let natural =
            examples.iter().zip(finds).zip(is_natural).filter(|(_, is_natural)| *is_natural);
        let mut natural = Vec::from_iter(natural.map(|(find, _)| find));
        natural.sort_by_key(|(_, find)| std::cmp::Reverse(find.merit));

        let places = (self.course().samples as usize).div_ceil(SAMPLES_PER_FIND);
        let mut earlier = Vec::from_iter(self.examples().map(|(example, _)| example.board));
        let (mut kinds, mut kept) = (HashMap::<_, usize>::new(), Vec::new());
        for (Example { board, .. }, find) in natural {
            let of_its_kind = kinds.entry(kind(board)).or_default();
            let has_room =
                kept.len() < places && (*of_its_kind as f64) < MOST_OF_A_KIND * places as f64;
            if has_room && distance_from(earlier.iter().chain(&corpus.boards), board) >= UNLIKE {
                *of_its_kind += 1;
                earlier.push(board.clone());
                kept.push(find);
            }
        }
        Ok(kept)
    }

    fn examples(&self) -> impl Iterator<Item = (Example, u32)> {
        self.state.finds.iter().filter_map(|find| Some((find.example()?, find.merit)))
    }
}

/// Which pieces are on the board at all.
fn kind(board: &Board) -> [bool; 4] {
    [Role::Knight, Role::Bishop, Role::Rook, Role::Queen].map(|role| board.by_role(role).any())
}
