//! Puzzles for other programs: the CSV of Lichess's database, and PGN.

use std::io;

use plytale_chess::Line;
use plytale_story::{
    puzzle::{ID_TAG, Puzzle, Ranked},
    tags::known,
};
use shakmaty::{Position as _, uci::UciMove};

use super::{
    correct,
    tree::{self, Node},
};

const HEADER: &str =
    "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n";

/// With the ids of those that are left out, as no move leads to their position. The columns that
/// only players can fill stay empty.
pub fn csv(ranked: &[Ranked]) -> io::Result<(Vec<u8>, Vec<String>)> {
    let (mut rows, mut left_out) = (csv::Writer::from_writer(Vec::from(HEADER)), Vec::new());
    for Ranked { puzzle, .. } in ranked {
        let Some(line) = from_the_move_before(puzzle) else {
            left_out.push(puzzle.id.clone());
            continue;
        };
        let mode = line.start().chess().castles().mode();
        let moves: Vec<String> =
            line.moves().map(|m| UciMove::from_move(m, mode).to_string()).collect();
        let link = ["Link", "Site"].into_iter().filter_map(|tag| known(&puzzle.tags, tag));
        let link = link.into_iter().find(|link| link.starts_with("https://")).unwrap_or_default();
        let (id, fen, themes) = (as_text(&puzzle.id), line.start().fen(), themes(puzzle)?);
        rows.write_record([
            &id,
            &fen,
            &moves.join(" "),
            "",
            "",
            "",
            "",
            &themes,
            &as_text(link),
            "",
        ])?;
    }
    Ok((rows.into_inner().map_err(|error| error.into_error())?, left_out))
}

/// A row starts with the opponent's move. Where none is known, any that leads here stands in.
fn from_the_move_before(puzzle: &Puzzle) -> Option<Line> {
    let solution = puzzle.line()?;
    let last = match &puzzle.last_move {
        Some(last) => last.line()?,
        None => solution.start().a_way_here()?,
    };
    Line::read(last.start().clone(), &[last.sans(), solution.sans()].concat().join(" ")).ok()
}

fn themes(puzzle: &Puzzle) -> serde_json::Result<String> {
    let names: Vec<String> = serde_json::from_value(serde_json::to_value(&puzzle.themes)?)?;
    Ok(names.join(" "))
}

/// On one line, and with a quote before what a spreadsheet would take for a formula.
fn as_text(text: &str) -> String {
    let text = text.replace(plytale_story::tags::is_steering, " ");
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

/// A game for each, with the task before the first move and the story as comments.
pub fn pgn(ranked: &[Ranked]) -> String {
    let game = |(Ranked { puzzle, .. }, number): (&Ranked, u64)| {
        let mut tags = puzzle.tags.clone();
        tags.remove("Result");
        tags.extend([
            ("Event".to_owned(), format!("Puzzle {number}")),
            (ID_TAG.to_owned(), puzzle.id.clone()),
            ("Themes".to_owned(), themes(puzzle).ok()?),
            ("Score".to_owned(), puzzle.score.to_string()),
        ]);
        let moves = puzzle.story.as_ref().map_or_else(|| Node::line(&puzzle.solution), correct);
        Some(tree::game(
            &tags,
            &puzzle.fen.parse().ok()?,
            std::slice::from_ref(&puzzle.task),
            &moves,
        ))
    };
    ranked.iter().zip(1..).filter_map(game).collect()
}
