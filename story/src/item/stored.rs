//! An item as it is kept while it waits to be told.

use plytale_chess::{MoveError, Piece, Position, Side};
use serde::{Deserialize, Serialize};

use crate::{
    Damage, Earlier, Game, Item, Named, PlayerName,
    format::{GameRecord, Story, recheck::Check},
};

/// An [`Item`] in the form that can be serialised. It leaves out the item's `outside` lines.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredItem {
    /// Names the item and its story.
    pub id: String,
    /// The side that is addressed as "you", if there is one.
    pub user: Option<Side>,
    /// The game to tell. `None` if there are only named moves.
    pub game: Option<GameRecord>,
    /// The moves that are told even if they were good.
    pub named: Vec<StoredMoment>,
    /// The re-checks of its moments, which have those told on deeper searches than the run's.
    pub checks: Vec<Check>,
    /// The last story that was told of this item, if it is known.
    pub earlier: Option<Earlier>,
}

impl StoredItem {
    /// The name of the player who is addressed as "you", if the game's tags give it.
    pub fn user_name(&self) -> Option<PlayerName> {
        PlayerName::of(&self.game.as_ref()?.tags, self.user?)
    }

    /// The id that it takes where its own belongs to the same game as told to someone else.
    pub fn id_by_user(id: &str, user: Option<Side>) -> String {
        let whom = user.map_or("both".to_owned(), |side| side.to_string().to_lowercase());
        format!("{id}-{whom}")
    }

    /// Whether both stand for the same game and moments, told to the same side.
    pub fn has_source_of(&self, other: &StoredItem) -> bool {
        (self.user, &self.game, &self.named) == (other.user, &other.game, &other.named)
    }
}

/// What a story was told from.
impl From<&Story> for StoredItem {
    fn from(story: &Story) -> StoredItem {
        let named = story.moments.iter().filter(|moment| moment.named).map(|moment| {
            let (san, captured) = (moment.played.clone(), moment.captured);
            match moment.fen.clone() {
                Some(fen) => StoredMoment::Played { fen, san },
                None => StoredMoment::Reached { fen: moment.fen_after.clone(), san, captured },
            }
        });
        let checks =
            story.moments.iter().filter_map(|moment| Some(moment.recheck.as_ref()?.check.clone()));
        StoredItem {
            id: story.id.clone(),
            user: story.user,
            game: story.game.clone(),
            named: named.collect(),
            checks: checks.collect(),
            earlier: None,
        }
    }
}

/// A [`Named`] move, with its position and move as text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StoredMoment {
    /// A move, with the position that it was played in.
    Played {
        /// The position before the move.
        fen: String,
        /// The move, in SAN.
        san: String,
    },
    /// A move for which only the position after it is known.
    Reached {
        /// The position after the move.
        fen: String,
        /// The move, in SAN.
        san: String,
        /// What the move took. `None` if it took nothing, or if that is not known.
        captured: Option<Piece>,
    },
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
            checks: item.checks.clone(),
            earlier: item.earlier.clone(),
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
            checks: stored.checks.clone(),
            outside: Vec::new(),
            earlier: stored.earlier.clone(),
        })
    }
}
