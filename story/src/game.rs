//! A game, as it is played through and as it is stored.

use std::collections::BTreeMap;

use plytale_chess::{FenError, Line, MoveError, Position};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A game whose moves are known to be legal.
#[derive(Clone, Debug)]
pub struct Game {
    /// Its PGN tags, by name.
    pub tags: BTreeMap<String, String>,
    /// Its starting position and its moves.
    pub moves: Line,
}

/// A game as it is stored, with its position and moves as text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct GameRecord {
    /// Its PGN tags, by name, such as `White` and `Result`.
    #[serde(default)]
    pub tags: BTreeMap<String, String>,
    /// The position that the game starts from; null for the usual one.
    pub fen: Option<String>,
    /// Its moves in SAN, one for each ply.
    pub moves: Vec<String>,
}

impl From<&Game> for GameRecord {
    fn from(game: &Game) -> GameRecord {
        let fen = Some(game.moves.start().fen()).filter(|fen| *fen != Position::default().fen());
        GameRecord { tags: game.tags.clone(), fen, moves: game.moves.sans() }
    }
}

/// Why a stored game or item cannot be read back.
#[derive(Debug, thiserror::Error)]
pub enum Damage {
    /// A FEN cannot be read, or its position is impossible.
    #[error(transparent)]
    Fen(#[from] FenError),
    /// A move cannot be read, or cannot be played in its position.
    #[error("a move {0}")]
    Move(#[from] MoveError),
}

impl TryFrom<&GameRecord> for Game {
    type Error = Damage;

    fn try_from(record: &GameRecord) -> Result<Game, Damage> {
        let start = record.fen.as_deref().map_or(Ok(Position::default()), str::parse)?;
        Ok(Game { tags: record.tags.clone(), moves: Line::read(start, &record.moves.join(" "))? })
    }
}
