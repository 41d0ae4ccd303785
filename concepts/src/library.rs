//! A game's concepts, and their file.

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use crate::{
    game::Game,
    language::{Expression, Sides},
    stored,
    vocabulary::Vocabulary,
};

const FORMAT: &str = "plytale-concept-library";
pub const MOST_CONCEPTS: usize = 1000;
const LONGEST_NAME: usize = 1000;

/// A statement that tends to be true of the winning side.
#[derive(Clone, Debug, PartialEq)]
pub struct Concept {
    /// A heading for it.
    pub name: String,
    /// What it says.
    pub expression: Expression,
    /// The share of winning positions where it holds, less the share of losing ones.
    pub delta: f64,
}

/// The concepts of one game.
#[derive(Clone, Debug, PartialEq)]
pub struct Library {
    /// The engine that labelled the positions, with its network or its depth.
    pub labelled_by: String,
    /// How many labelled positions the deltas were measured on.
    pub positions: usize,
    /// The highest delta first.
    pub concepts: Vec<Concept>,
}

#[derive(Serialize, Deserialize)]
struct File {
    game: String,
    #[serde(default)]
    labelled_by: String,
    #[serde(default)]
    positions: usize,
    concepts: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    name: String,
    /// For a reader of the file. Plytale words a concept afresh, so that the words always fit.
    #[serde(skip_deserializing)]
    description: String,
    expression: String,
    delta: f64,
}

impl Entry {
    fn checked(self, vocabulary: &Vocabulary) -> anyhow::Result<Concept> {
        let expression =
            Expression::parse(&self.expression, vocabulary).context("in its expression")?;
        ensure!(self.delta > 0.0 && self.delta <= 1.0, "its delta must be above 0, and at most 1");
        let length = self.name.chars().count();
        ensure!((1..=LONGEST_NAME).contains(&length), "a name has 1 to {LONGEST_NAME} characters");
        Ok(Concept { name: self.name, expression, delta: self.delta })
    }
}

impl Library {
    /// Reads a library's file, which must be for the game `G`.
    pub fn read<G: Game>(text: &str) -> anyhow::Result<Library> {
        let File { game, labelled_by, positions, concepts } = stored::read(FORMAT, text)?;
        ensure!(game == G::NAME, "it is for the game {game:?}, and not for {}", G::NAME);
        ensure!(concepts.len() <= MOST_CONCEPTS, "it has more than {MOST_CONCEPTS} concepts");
        let vocabulary = G::vocabulary();
        let check = |(entry, number): (Entry, u32)| {
            entry.checked(&vocabulary).with_context(|| format!("concept {number}"))
        };
        let mut concepts: Vec<_> =
            concepts.into_iter().zip(1..).map(check).collect::<Result<_, _>>()?;
        concepts.sort_by(|one, other| other.delta.total_cmp(&one.delta));
        Ok(Library { labelled_by, positions, concepts })
    }

    /// Its file, as a library for the game `G`.
    pub fn write<G: Game>(&self) -> anyhow::Result<String> {
        let entry = |concept: &Concept| Entry {
            name: concept.name.clone(),
            description: concept.expression.description(Sides::ANY),
            expression: concept.expression.to_string(),
            delta: concept.delta,
        };
        let file = File {
            game: G::NAME.to_owned(),
            labelled_by: self.labelled_by.clone(),
            positions: self.positions,
            concepts: self.concepts.iter().map(entry).collect(),
        };
        stored::write(FORMAT, &file)
    }
}
