//! Lines as boards to step through, so that the page needs no chess of its own.

use plytale_chess::{Line, Position, Side};
use plytale_story::words::Language;
use serde::Serialize;
use shakmaty::{Move, Position as _, Square, uci::UciMove};

#[derive(Serialize)]
pub struct Frame {
    /// The first field of a FEN.
    board: String,
    /// The move that led here, as in "12... Nf6".
    #[serde(skip_serializing_if = "String::is_empty")]
    label: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    uci: String,
    /// The square of a king in check.
    #[serde(skip_serializing_if = "Option::is_none")]
    check: Option<String>,
    /// The first mover's material gain so far, in words.
    #[serde(skip_serializing_if = "String::is_empty")]
    sum: String,
    /// Each as two squares, such as "e4f6".
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub arrows: Vec<String>,
}

pub fn read<'a>(fen: &str, sans: impl IntoIterator<Item = &'a String>) -> Option<Line> {
    let sans: Vec<&str> = sans.into_iter().map(String::as_str).collect();
    Line::read(fen.parse().ok()?, &sans.join(" ")).ok()
}

pub fn numbered(ply: u32, san: &str) -> String {
    format!("{}{} {san}", ply.div_ceil(2), if ply % 2 == 1 { "." } else { "..." })
}

pub fn arrow(from: Square, to: Square) -> String {
    format!("{from}{to}")
}

/// As a player makes it on a board.
fn uci(position: &Position, played: Move) -> String {
    UciMove::from_move(played, position.chess().castles().mode()).to_string()
}

/// The start, and the board after each move.
pub fn of(line: &Line) -> Vec<Frame> {
    let frame = |ply: usize| {
        let (position, before) = (line.position(ply), line.position(ply.saturating_sub(1)));
        let king = position.board().king_of(position.turn()).filter(|_| position.is_check());
        let played = line.played(ply);
        Frame {
            board: position.board().to_string(),
            label: played
                .map(|played| numbered(before.ply(), &before.san(played)))
                .unwrap_or_default(),
            uci: played.map(|played| uci(before, played)).unwrap_or_default(),
            check: king.map(|king| king.to_string()),
            sum: String::new(),
            arrows: Vec::new(),
        }
    };
    (0..=line.len()).map(frame).collect()
}

/// The same, with a language's piece letters.
pub fn worded(line: &Line, language: Language) -> Vec<Frame> {
    let word = |frame: Frame| Frame { label: language.moves(&frame.label), ..frame };
    of(line).into_iter().map(word).collect()
}

/// The same, with the material that the line has won at each board.
pub fn counted(line: &Line, user: Option<Side>, language: Language) -> Vec<Frame> {
    let sum = |ply| language.net(line.sum(ply), line.mover().into(), user);
    let count = |(ply, frame)| Frame { sum: sum(ply), ..frame };
    worded(line, language).into_iter().enumerate().map(count).collect()
}

/// The legal moves at a line's start, and those that solve it: its first, and any mate.
pub fn choices(line: &Line) -> serde_json::Value {
    let (start, legal) = (line.start(), line.start().chess().legal_moves());
    let solves = |m: &&Move| line.played(1) == Some(**m) || start.after(**m).chess().is_checkmate();
    let text =
        |moves: Vec<&Move>| moves.iter().map(|m| uci(start, **m)).collect::<Vec<_>>().join(" ");
    serde_json::json!({
        "mover": plytale_chess::Side::from(start.turn()),
        "legal": text(legal.iter().collect()),
        "right": text(legal.iter().filter(solves).collect()),
    })
}
