//! An item as it is kept while it waits to be told.

use plytale_chess::{FenError, Line, MoveError, Piece, Position, Side};
use serde::{Deserialize, Serialize};

use crate::{Game, Item, Named, format::GameRecord};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredItem {
    pub id: String,
    pub user: Option<Side>,
    pub game: Option<GameRecord>,
    pub named: Vec<StoredMoment>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StoredMoment {
    Played { fen: String, san: String },
    Reached { fen: String, san: String, captured: Option<Piece> },
}

#[derive(Debug, thiserror::Error)]
pub enum Damage {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("a move {0}")]
    Move(#[from] MoveError),
}

impl From<&Item> for StoredItem {
    fn from(item: &Item) -> StoredItem {
        let moment = |named: &Named| match named {
            Named::Played { before, played } => {
                StoredMoment::Played { fen: before.fen(), san: before.san(*played) }
            }
            Named::Reached { after, san, captured } => StoredMoment::Reached {
                fen: after.fen(),
                san: san.to_string(),
                captured: *captured,
            },
        };
        StoredItem {
            id: item.id.clone(),
            user: item.user,
            game: item.game.as_ref().map(Into::into),
            named: item.named.iter().map(moment).collect(),
        }
    }
}

impl TryFrom<&StoredItem> for Item {
    type Error = Damage;

    fn try_from(stored: &StoredItem) -> Result<Item, Damage> {
        let moment = |stored: &StoredMoment| match stored {
            StoredMoment::Played { fen, san } => {
                let before: Position = fen.parse()?;
                Ok(Named::Played { played: before.read_move(san)?, before })
            }
            StoredMoment::Reached { fen, san, captured } => {
                let san = san.parse().map_err(|_| MoveError::Unreadable)?;
                Ok(Named::Reached { after: fen.parse()?, san, captured: *captured })
            }
        };
        Ok(Item {
            id: stored.id.clone(),
            user: stored.user,
            game: stored.game.as_ref().map(Game::try_from).transpose()?,
            named: stored.named.iter().map(moment).collect::<Result<_, Damage>>()?,
        })
    }
}

impl TryFrom<&GameRecord> for Game {
    type Error = Damage;

    fn try_from(record: &GameRecord) -> Result<Game, Damage> {
        let start = record.fen.as_deref().map_or(Ok(Position::default()), str::parse)?;
        Ok(Game { tags: record.tags.clone(), moves: Line::read(start, &record.moves.join(" "))? })
    }
}
