//! From a game's tags and the names of its moves to a legal game.

use std::collections::BTreeMap;

use plytale_chess::{Castling, Line, MoveError, Position};

use crate::quoted;

/// The longest tournament game had 538.
pub const MOST_PLIES: usize = 2000;

/// The position that a game starts from.
pub fn start(
    fen: Option<&str>,
    tags: &BTreeMap<String, String>,
    notes: &mut Vec<String>,
) -> Result<Position, String> {
    let variant = tags.get("Variant").map_or("", String::as_str);
    let name: String = variant.to_lowercase().chars().filter(char::is_ascii_alphanumeric).collect();
    let castling = match name.as_str() {
        "" | "standard" | "chess" | "normal" | "classical" | "fromposition" => Castling::Detect,
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "frc" | "freestyle" => {
            Castling::Chess960
        }
        _ => return Err(format!("the variant {} is not chess or Chess960", quoted(variant))),
    };
    fen.map_or(Ok(Position::default()), |fen| position(fen, castling, notes))
}

pub fn position(
    fen: &str,
    castling: Castling,
    notes: &mut Vec<String>,
) -> Result<Position, String> {
    let read =
        Position::read_fen(fen, castling).map_err(|error| format!("{error}: {}", quoted(fen)))?;
    if read.dropped_castling_right {
        notes.push("a castling right was dropped, as its king or rook is not in place".to_owned());
    }
    Ok(read.position)
}

/// Plays one more move.
pub fn play(game: &mut Line, name: &str) -> Result<(), String> {
    if game.len() == MOST_PLIES {
        return Err(format!("the game is longer than {MOST_PLIES} plies"));
    }
    let played = game.end().read_move(name).map_err(|error| refusal(game.end(), name, error))?;
    game.push(played);
    Ok(())
}

/// Names a move as a player would look for it: "12... Nf6 is illegal".
pub fn refusal(position: &Position, name: &str, error: MoveError) -> String {
    let number = format!("{}{}", position.ply().div_ceil(2), position.turn().fold_wb(".", "..."));
    match error {
        _ if matches!(name, "--" | "Z0") => {
            format!("{number} {name} is a null move")
        }
        MoveError::Unreadable => format!("{number} {} {error}", quoted(name)),
        MoveError::Illegal | MoveError::Ambiguous => format!("{number} {} {error}", name.trim()),
    }
}
