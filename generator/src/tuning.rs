//! Tuning by reward. In a round the caller screens [`Tuning::samples`] and [`Tuning::real`] with a
//! shallow search, searches the [`Tuning::finalists`] in full, and calls [`Tuning::learn`].

use plytale_chess::Position;
use plytale_story::{Settings, puzzle::Puzzle};
use serde::{Deserialize, Serialize};
use shakmaty::{Board, Role};

use crate::{
    Corpus, Generator, Result, UNLIKE,
    corpus::{distance_from, fingerprint},
    example::Example,
    file::{self, Kind},
    idea::{Idea, Quota},
    ideal::{Ideal, Ideals},
    learner::Learner,
    reward::{merit, naturalness, varied},
    sampling::{self, random},
};

const RATE: f64 = 0.0005;
/// A round searches one sample in so many in full.
const SAMPLES_PER_PLACE: usize = 25;
/// It keeps no more than one in so many of those, as the rest are seldom surprising.
const PLACES_PER_KEPT: usize = 3;
/// With no limit, two mating tricks crowd out all else. With a limit of one, no trick is learned.
const KEPT_PER_IDEA: usize = 3;
/// One kind of ending or middlegame gets at most one of those places in so many.
const LEAST_KINDS: usize = 4;
/// A round also screens one real puzzle for so many samples. Surprising keys are twenty times as
/// common among those, so they show the way long before the samples can.
const SAMPLES_PER_REAL: usize = 2;
/// Of which it keeps one in so many.
const REAL_PER_KEPT: usize = 32;
/// A step has so many kept samples, and as many kept real puzzles.
const KEPT_PER_STEP: usize = 28;
/// It also has so many ordinary puzzles with their themes, so that the themes are not forgotten.
const ORDINARY_PER_STEP: usize = 8;
/// A round learns so many lessons for each position that it keeps. Many more, and it would learn them by heart.
const LESSONS_PER_KEPT: usize = 10;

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

#[derive(Serialize, Deserialize)]
struct State {
    course: Course,
    rounds: u32,
    samples: Vec<Ideal>,
    real: Vec<Ideal>,
}

/// A tuning between two rounds.
pub struct Tuning {
    state: State,
    learner: Learner,
}

impl Tuning {
    /// A tuning with no round yet.
    pub fn new(course: Course, start: &Generator) -> Result<Tuning> {
        let state = State { course, rounds: 0, samples: Vec::new(), real: Vec::new() };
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

    /// The generator as far as it is tuned. It knows the kept samples as it knows what `start` learned from.
    pub fn generator(&self, start: &Generator) -> Generator {
        let kept = self.kept_boards().map(|board| fingerprint(&board));
        Generator::new(self.learner.network.clone(), start.fingerprints.iter().copied().chain(kept))
    }

    /// The next round's samples. One that is not legal is `None`.
    pub fn samples(&self) -> Result<Vec<Option<Position>>> {
        let Course { seed, samples, .. } = self.state.course;
        let seed = random(seed, "round", self.rounds().into()).u64(..);
        Ok(sampling::sample(&self.learner.network, seed, 0..samples.into(), 0)?)
    }

    /// The next round's share of the real puzzles. There are none when all have had their turn.
    pub fn real(&self, corpus: &Corpus) -> Vec<Position> {
        let rest = corpus.examples.iter().skip(self.rounds() as usize * self.real_per_round());
        rest.take(self.real_per_round()).filter_map(Example::position).collect()
    }

    /// From the screened samples, the ones to search in full and with the published test.
    pub fn finalists(&self, screened: Vec<Puzzle>) -> Vec<Puzzle> {
        varied(screened, self.places(), 2 * KEPT_PER_IDEA)
    }

    /// Ends a round: keeps the best of the searched finalists and of the screened real puzzles, and
    /// trains towards all that is kept so far. Returns how many finalists it kept.
    pub fn learn(
        &mut self,
        finalists: &[Puzzle],
        real: Vec<Puzzle>,
        start: &Generator,
        corpus: &Corpus,
    ) -> Result<usize> {
        let samples = self.best(finalists, start, corpus)?;
        let real = varied(real, self.real_per_round() / REAL_PER_KEPT, KEPT_PER_IDEA);
        let steps = (LESSONS_PER_KEPT * (samples.len() + real.len())).div_ceil(2 * KEPT_PER_STEP);
        let count = samples.len();
        self.state.samples.extend(samples);
        self.state.real.extend(real.iter().map(|puzzle| Ideal::new(puzzle, puzzle.score)));

        let kept = [&self.state.samples, &self.state.real].map(|own| Ideals::new(own));
        let random = &mut random(self.course().seed, "lessons", self.rounds().into());
        let themes = &self.learner.network.themes.clone();
        for _ in 0..steps {
            let mut lessons = Vec::new();
            for ideals in kept.iter().cycle().take(2 * KEPT_PER_STEP) {
                let (example, is_themed) = (ideals.draw(random), random.u32(..4) == 0);
                lessons.extend(example.map(|own| own.varied(is_themed, themes, random)));
            }
            for _ in 0..ORDINARY_PER_STEP {
                let example = &corpus.examples[random.usize(..corpus.examples.len())];
                lessons.push(example.varied(true, themes, random));
            }
            self.learner.learn(lessons, RATE)?;
        }
        self.state.rounds += 1;
        Ok(count)
    }

    /// By merit, those that are natural, new, and not of an idea or a kind that has had its share.
    fn best(&self, finalists: &[Puzzle], start: &Generator, corpus: &Corpus) -> Result<Vec<Ideal>> {
        let candidate = |puzzle: &Puzzle| {
            let ideal = Ideal::new(puzzle, merit(puzzle)?);
            Some((ideal.example()?, (ideal, Idea::of(puzzle)?)))
        };
        let mut candidates = Vec::from_iter(finalists.iter().filter_map(candidate));
        candidates.sort_by_key(|(_, (ideal, _))| std::cmp::Reverse(ideal.merit));
        let (examples, ideals): (Vec<Example>, Vec<_>) = candidates.into_iter().unzip();
        let natural = naturalness(&start.network, &examples, &corpus.held_out)?;

        let (mut earlier, mut kept) = (Vec::from_iter(self.kept_boards()), Vec::new());
        let (mut ideas, mut kinds) =
            (Quota::of(KEPT_PER_IDEA), Quota::of(self.places().div_ceil(LEAST_KINDS)));
        for ((Example { board, .. }, (ideal, idea)), is_natural) in
            examples.into_iter().zip(ideals).zip(natural)
        {
            if is_natural
                && kept.len() < self.places().div_ceil(PLACES_PER_KEPT)
                && distance_from(earlier.iter().chain(&corpus.boards), &board) >= UNLIKE
                && ideas.admits(idea)
                && kinds.admits(kind(&board))
            {
                earlier.push(board);
                kept.push(ideal);
            }
        }
        Ok(kept)
    }

    fn kept_boards(&self) -> impl Iterator<Item = Board> {
        self.state.samples.iter().filter_map(|own| Some(own.example()?.board))
    }

    fn places(&self) -> usize {
        (self.course().samples as usize).div_ceil(SAMPLES_PER_PLACE)
    }

    fn real_per_round(&self) -> usize {
        self.course().samples as usize / SAMPLES_PER_REAL
    }
}

/// Which pieces are on the board at all.
fn kind(board: &Board) -> [bool; 4] {
    [Role::Knight, Role::Bishop, Role::Rook, Role::Queen].map(|role| board.by_role(role).any())
}
