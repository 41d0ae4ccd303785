//! A game, as it is played through and as it is stored.

use std::collections::BTreeMap;

use plytale_chess::{FenError, Line, MoveError, Position};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug)]
pub struct Game {
    pub tags: BTreeMap<String, String>,
    pub moves: Line,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct GameRecord {
    #[serde(default)]
    pub tags: BTreeMap<String, String>,
    /// Where the game starts; null for the usual position.
    pub fen: Option<String>,
    pub moves: Vec<String>,
}

impl From<&Game> for GameRecord {
    fn from(game: &Game) -> GameRecord {
        let fen = Some(game.moves.start().fen()).filter(|fen| *fen != Position::default().fen());
        GameRecord { tags: game.tags.clone(), fen, moves: game.moves.sans() }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Damage {
    #[error(transparent)]
    Fen(#[from] FenError),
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
