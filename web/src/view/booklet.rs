//! A booklet of puzzles.

use plytale_chess::motifs::Theme;
use plytale_story::{
    puzzle::Ranked,
    words::{self, Language},
};
use serde::Serialize;

use super::part::{Part, PartKind};

/// More would make a page slow to open.
const MOST_SHOWN: usize = 200;

#[derive(Serialize)]
pub struct Booklet {
    puzzles: Vec<Puzzle>,
    total: usize,
}

#[derive(Serialize)]
struct Puzzle {
    /// Its players, or else its id.
    source: String,
    task: String,
    score: f64,
    themes: Vec<Theme>,
    best_of: Vec<Theme>,
    fen: String,
    /// The squares that the move before went from and to.
    last_move: Vec<String>,
    solution: Vec<String>,
    story: Option<Part>,
}

impl Booklet {
    pub fn of(ranked: &[Ranked], language: Language) -> Booklet {
        let shown = ranked.iter().filter_map(|own| Puzzle::of(own, language)).take(MOST_SHOWN);
        Booklet { puzzles: shown.collect(), total: ranked.len() }
    }
}

impl Puzzle {
    fn of(ranked: &Ranked, language: Language) -> Option<Puzzle> {
        let (line, mut puzzle) = (ranked.puzzle.line()?, ranked.puzzle.clone());
        if language != Language::ENGLISH {
            words::write_puzzle_in(&mut puzzle, language);
        }
        let last = puzzle.last_move.as_ref().and_then(|last| last.line()?.played(1));
        let squares = last.into_iter().flat_map(|own| own.from().into_iter().chain([own.to()]));
        let story = puzzle.story.as_ref();
        Some(Puzzle {
            source: puzzle.players().unwrap_or_else(|| puzzle.id.clone()),
            story: story.and_then(|own| Part::of(PartKind::Merit, None, own, language)),
            task: puzzle.task,
            score: puzzle.score,
            themes: puzzle.themes,
            best_of: ranked.best_of.clone(),
            fen: line.start().fen(),
            last_move: squares.map(|square| square.to_string()).collect(),
            solution: line.sans(),
        })
    }
}
