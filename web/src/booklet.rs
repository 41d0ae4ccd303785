//! What the page of puzzles shows.

use plytale_chess::motifs::Theme;
use plytale_story::words::Language;
use plytale_story::{puzzle::Ranked, words};
use serde_json::{Value, json};

use crate::{
    frames, game,
    page::{self, Assets},
};

/// More would make a page slow to open.
const MOST_SHOWN: usize = 200;

/// The file name of the booklet of puzzles.
pub const BOOKLET_PAGE: &str = "puzzles.html";

/// The HTML of a booklet of the first 200 puzzles, as one file that needs no other.
pub fn booklet_page(puzzles: &[Ranked]) -> String {
    page::html("booklet", "Puzzles", &data(puzzles), Assets::Inline, Language::ENGLISH)
}

pub fn data(ranked: &[Ranked]) -> Value {
    let shown: Vec<Value> = ranked.iter().filter_map(puzzle).take(MOST_SHOWN).collect();
    json!({"puzzles": shown, "total": ranked.len()})
}

fn puzzle(Ranked { puzzle, best_of }: &Ranked) -> Option<Value> {
    let line = puzzle.line()?;
    let names = |themes: &[Theme]| {
        themes.iter().map(|theme| words::diagnosis::theme(*theme)).collect::<Vec<_>>()
    };
    let turns = (0..line.len()).step_by(2).map(|ply| frames::choices(&line.suffix(ply)));
    let last = puzzle.last_move.as_ref().and_then(|last| last.line());
    Some(json!({
        "id": puzzle.id,
        "task": puzzle.task,
        "players": puzzle.players(),
        "score": puzzle.score,
        "themes": names(&puzzle.themes),
        "bestOf": names(best_of),
        "lastMove": last.and_then(|last| frames::of(&last).pop()),
        "frames": frames::of(&line),
        "turns": turns.collect::<Vec<_>>(),
        "story": puzzle.story.as_ref().and_then(|story| game::scene(story, Vec::new(), game::Reader::default())),
    }))
}
