//! Discovery: label positions with an engine, then propose concepts and keep the good ones, in rounds.

mod endpoint;
mod keeper;
mod labels;
mod sample;
mod search;
mod spread;

use anyhow::Context;
pub use endpoint::Endpoint;
use keeper::Keeper;
use labels::Labels;
pub use sample::Sample;
use serde::{Deserialize, Serialize};

use crate::{
    game::Game,
    language::Expression,
    library::{Concept, Library},
    records::Games,
    stored::{self, Course},
};

const FORMAT: &str = "plytale-concept-discovery";
/// So many of the latest proposals are told back to an endpoint.
const FEEDBACK: usize = 60;

/// Where expressions come from.
pub enum Proposer {
    /// A seeded search, which needs no network.
    Search,
    /// A language model.
    Endpoint(Endpoint),
}

/// A discovery between two steps. Call [`Discovery::label`] until it returns false, and then
/// [`Discovery::round`] as often as you like.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Discovery {
    course: Course,
    labels: Labels,
    rounds: usize,
    /// The kept expressions, in the order in which they came.
    kept: Vec<String>,
    /// What became of an endpoint's latest proposals.
    feedback: Vec<String>,
}

impl Discovery {
    /// One that will label so many positions, half of them winning and half losing.
    pub fn new(course: Course, positions: usize) -> Discovery {
        let labels = Labels::new(positions);
        Discovery { course, labels, rounds: 0, kept: Vec::new(), feedback: Vec::new() }
    }

    /// Reads a checkpoint. The discovery goes on as if it had never stopped.
    pub fn read(text: &str) -> anyhow::Result<Discovery> {
        stored::read(FORMAT, text)
    }

    /// Its checkpoint.
    pub fn write(&self) -> anyhow::Result<String> {
        stored::write(FORMAT, self)
    }

    /// What its labels depend on.
    pub fn course(&self) -> &Course {
        &self.course
    }

    /// How many positions are labelled, and how many are wanted.
    pub fn labelled(&self) -> (usize, usize) {
        (self.labels.count(), self.labels.wanted)
    }

    /// How many rounds are complete.
    pub fn rounds(&self) -> usize {
        self.rounds
    }

    /// Labels the positions of some more games. Returns false if there are enough, or no game is left.
    pub async fn label<G: Game>(&mut self, game: &mut G, games: &Games<G>) -> anyhow::Result<bool> {
        self.labels.extend(game, games, &self.course).await
    }

    /// The labelled positions, ready for the rounds.
    pub fn sample<G: Game>(&self) -> anyhow::Result<Sample> {
        Sample::new::<G>(self.labels.balanced(), self.labels.games_used)
    }

    /// Asks for expressions, and keeps the good ones.
    pub async fn round(&mut self, sample: &Sample, proposer: &Proposer) -> anyhow::Result<()> {
        let mut keeper = self.keeper(sample)?;
        match proposer {
            Proposer::Search => {
                for expression in search::propose(sample, self.course.random("round", self.rounds))
                {
                    keeper.consider(expression);
                }
            }
            Proposer::Endpoint(endpoint) => {
                let library = self.library_of(&keeper, sample);
                let (game, vocabulary) = (&self.course.game, &sample.vocabulary);
                for text in endpoint.propose(game, vocabulary, &library, &self.feedback).await? {
                    let verdict = match Expression::parse(&text, vocabulary) {
                        Ok(expression) => keeper.consider(expression).to_string(),
                        Err(error) => format!("not an expression, {error}"),
                    };
                    self.feedback.push(format!("{text} -> {verdict}"));
                }
                self.feedback.drain(..self.feedback.len().saturating_sub(FEEDBACK));
            }
        }
        self.kept = keeper.kept().map(|(expression, _)| expression.to_string()).collect();
        self.rounds += 1;
        Ok(())
    }

    /// The concepts that are kept so far.
    pub fn library(&self, sample: &Sample) -> anyhow::Result<Library> {
        Ok(self.library_of(&self.keeper(sample)?, sample))
    }

    fn library_of(&self, keeper: &Keeper, sample: &Sample) -> Library {
        let concept = |(expression, delta): (&Expression, f64)| Concept {
            name: expression.name(),
            expression: expression.clone(),
            delta: (delta * 1e4).round() / 1e4,
        };
        let mut concepts = Vec::from_iter(keeper.kept().map(concept));
        concepts.sort_by(|one, other| other.delta.total_cmp(&one.delta));
        Library { labelled_by: self.course.engine.clone(), positions: sample.count(), concepts }
    }

    fn keeper<'a>(&self, sample: &'a Sample) -> anyhow::Result<Keeper<'a>> {
        let kept = self.kept.iter().map(|text| Expression::parse(text, &sample.vocabulary));
        let kept = kept.collect::<Result<_, _>>().context("the checkpoint has a faulty concept")?;
        Ok(Keeper::new(sample, kept))
    }
}
