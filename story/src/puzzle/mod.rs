//! Positions with one surprising solution: solving, scoring, ranking and composing them.

pub mod evolution;

mod mining;
mod ranking;
mod solution;
mod surprise;

pub use mining::candidates;
use plytale_chess::{
    Line, Score,
    motifs::{self, Theme},
};
pub use ranking::{Ranked, distinct, ranked};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use solution::Solution;
pub use surprise::Surprise;

use crate::{
    Game, Work,
    claim::Headline,
    format::Scene,
    judge::Band,
    ladder,
    line::LeadIn,
    oracle::{Asked, Oracle},
    tags::{self, Tags},
    words,
};

/// The version of this format. Adding a field does not change it.
pub const FORMAT: u32 = 1;
/// The tags in which a position brings its name, and the key move that its source gives.
pub const ID_TAG: &str = "PuzzleId";
pub const KEY_TAG: &str = "Key";

/// A position and what the engine makes of it as a puzzle: one line of `puzzles.jsonl`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Puzzle {
    pub format: u32,
    pub id: String,
    /// With the solver to move.
    pub fen: String,
    /// The first move of the solution.
    pub key: String,
    /// Each of the solver's moves in the solution is the only good one.
    pub unique: bool,
    /// How counter-intuitive the key is, from 0 to 1.
    pub score: f64,
    /// Why it is not unique.
    pub flaw: Option<Flaw>,
    pub goal: Goal,
    pub task: String,
    /// From the key to the solver's last move, with the best defence.
    pub solution: Vec<String>,
    /// The solver's moves that were searched, from the key on.
    pub choices: Vec<Choice>,
    pub surprise: Surprise,
    pub themes: Vec<Theme>,
    /// The solution in sentences; null unless it is unique.
    pub story: Option<Scene>,
    /// The move that led here, where that is known.
    pub last_move: Option<LastMove>,
    /// The key that the input gave.
    pub given_key: Option<String>,
    /// The tags of its game.
    pub tags: Tags,
    pub profile: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct LastMove {
    /// Before the move.
    pub fen: String,
    pub san: String,
}

/// What the key achieves, from the most to the least.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    /// In this many moves. A longer mate is a win.
    Mate(u16),
    Win,
    Advantage,
    /// A draw, or a game that is still open.
    Hold,
    /// Nothing: the game is lost.
    Resist,
}

impl From<Score> for Goal {
    fn from(score: Score) -> Goal {
        if let Score::Mates(moves @ ..=3) = score {
            Goal::Mate(moves)
        } else {
            Goal::short_of_mate(score)
        }
    }
}

impl Goal {
    fn short_of_mate(score: Score) -> Goal {
        match Band::from(score) {
            Band::Winning => Goal::Win,
            Band::ClearlyBetter => Goal::Advantage,
            Band::ClearlyWorse | Band::Losing => Goal::Resist,
            _ => Goal::Hold,
        }
    }
}

/// `at` counts the solver's moves from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Flaw {
    OnlyLegalMove,
    Lost,
    /// Another move is too close to the best.
    Second {
        at: usize,
        san: String,
    },
    /// A search further on takes the key's lead away.
    Refuted {
        at: usize,
    },
}

/// The best move at one of the solver's turns, and the next best. Scores are the solver's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Choice {
    pub best: Scored,
    pub second: Option<Scored>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Scored {
    pub san: String,
    pub score: Score,
}

/// The puzzle at the end of a game. `None` if there is no move to make, or the sieve drops it.
pub(crate) fn of(game: &Game, oracle: &Oracle) -> Asked<Option<Puzzle>> {
    let (past, start) = (&game.moves, game.moves.end());
    let is_sieve = oracle.rules().work == Work::Keys;
    // Uniqueness rests on the second move, so that needs the full depth too.
    let plain = oracle.settings.plain();
    let oracle = &oracle.with(if is_sieve { oracle.settings } else { &plain });
    let Some(first) = Solution::key(start, oracle)? else { return Ok(None) };
    if is_sieve && !first.is_promising() {
        return Ok(None);
    }
    let surprise = Surprise::of(past, &first, oracle);
    let first_line = first.line.clone();
    let found = if is_sieve { first } else { first.followed(oracle)? };
    let (key, end_score) = (&found.choices[0], found.end_score);
    let story = match key.second.clone().filter(|_| found.flaw.is_none() && !is_sieve) {
        Some(Scored { san, score }) => {
            let (opening, scores) =
                (Headline::Key { second: san, score }, (key.best.score, end_score));
            Some(ladder::solution(past, (&found.line, found.told()), opening, scores, oracle)?)
        }
        None => None,
    };
    let surprise = surprise?.with_material_of(&found);
    let (goal, mut tags) = (found.goal(), game.tags.clone());
    let before = past.len().checked_sub(1).map(|ply| past.suffix(ply));
    Ok(Some(Puzzle {
        format: FORMAT,
        id: tags.remove(ID_TAG).unwrap_or_default(),
        fen: start.fen(),
        key: key.best.san.clone(),
        unique: found.flaw.is_none(),
        score: surprise.score(),
        goal,
        task: words::puzzle::task(goal, start.turn().into()),
        solution: found.line.prefix(found.plies).sans(),
        surprise,
        themes: themes(&found, &first_line, past),
        story,
        last_move: before
            .map(|last| LastMove { fen: last.start().fen(), san: last.sans().concat() }),
        given_key: tags.remove(KEY_TAG),
        tags,
        profile: oracle.settings.profile_name.clone(),
        flaw: found.flaw,
        choices: found.choices,
    }))
}

/// `first_line` is the key's search's. Where the defence is hopeless, a later search may give up
/// sooner than that one did.
fn themes(found: &Solution, first_line: &Line, past: &Line) -> Vec<Theme> {
    let (score, last) =
        (found.choices[0].best.score, LeadIn::up_to(past, past.len()).last_capture());
    let agrees = first_line.moves().take(found.plies).eq(found.line.moves().take(found.plies));
    let lines = [Some(&found.line), agrees.then_some(first_line)];
    // A motif of the last move shows only in the move after it.
    let motifs = motifs::find(&found.line.prefix(found.plies + 2), last).into_iter();
    let mut themes: Vec<Theme> = (motifs.filter(|(ply, _)| *ply <= found.plies))
        .map(|(_, motif)| motif.theme())
        .chain(found.line.prefix(found.plies).mates().then_some(Theme::Mate))
        .chain(
            lines
                .into_iter()
                .flatten()
                .flat_map(|line| motifs::composed_themes(line, found.plies, score)),
        )
        .collect();
    themes.sort();
    themes.dedup();
    themes
}

impl LastMove {
    pub fn line(&self) -> Option<Line> {
        Line::read(self.fen.parse().ok()?, &self.san).ok().filter(|line| line.len() == 1)
    }
}

impl Puzzle {
    /// `None` if a stored one has been damaged.
    pub fn line(&self) -> Option<Line> {
        Line::read(self.fen.parse().ok()?, &self.solution.join(" "))
            .ok()
            .filter(|line| !line.is_empty())
    }

    /// The players of its game.
    pub fn players(&self) -> Option<String> {
        let [white, black] = ["White", "Black"].map(|side| tags::known(&self.tags, side));
        Some(format!("{} – {}", white?, black?))
    }
}
