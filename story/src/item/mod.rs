//! What a story is told about.

mod stored;

use std::sync::Arc;

use plytale_chess::{Piece, Position, Side};
use serde::{Deserialize, Serialize};
use shakmaty::{Move, san::SanPlus};
pub use stored::{StoredItem, StoredMoment};

use crate::{
    Game,
    format::{FORMAT, Story, recheck::Check},
    tags::Tags,
};

/// A game, moments named by a story set, or both.
#[derive(Clone, Debug, Default)]
pub struct Item {
    /// Names the item and its story, and must differ from the others of its run.
    pub id: String,
    /// The side that is addressed as "you". With `None`, the sides are called White and Black.
    pub user: Option<Side>,
    /// The game to tell. `None` if there are only named moves.
    pub game: Option<Game>,
    /// The moves that are told even if they were good. They need not be from the game.
    pub named: Vec<Named>,
    /// The re-checks of its moments, which have those told on deeper searches than the run's.
    pub checks: Vec<Check>,
    /// Lines that someone else wrote. Only a re-check looks at them.
    pub outside: Vec<Outside>,
    /// The last story that was told of this item, if it is known.
    pub earlier: Option<Earlier>,
}

/// An item's last story, which stands in if telling it fails.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Earlier {
    /// The story as it was told then.
    pub story: Arc<Story>,
    /// Whether the story is kept and only the item's checks are made, with no fresh judging.
    pub kept: bool,
}

impl Earlier {
    /// A copy of the story that is marked as stale.
    pub fn stale(&self) -> Story {
        Story { stale: true, ..(*self.story).clone() }
    }
}

/// A moment that is told whatever its score drop.
#[derive(Clone, Debug)]
pub enum Named {
    /// A legal move in a position.
    Played {
        /// The position before the move.
        before: Position,
        /// The move, which must be legal there.
        played: Move,
    },
    /// Only the position after the move is known, so the move cannot be judged.
    Reached {
        /// The position after the move.
        after: Position,
        /// The move, as it was written.
        san: SanPlus,
        /// What the move took. `None` if it took nothing, or if that is not known.
        captured: Option<Piece>,
    },
}

impl Named {
    /// The position after the move, and the move's name.
    pub fn result(&self) -> (Position, String) {
        match self {
            Named::Played { before, played } => (before.after(*played), before.san(*played)),
            Named::Reached { after, san, .. } => (after.clone(), san.to_string()),
        }
    }
}

impl Item {
    /// Takes on a story that was told of this item, with the re-checks that it has had.
    pub fn remember(&mut self, story: Story) {
        let done = story.moments.iter().filter_map(|moment| moment.recheck.as_ref());
        done.for_each(|done| done.check.add_unless_among(&mut self.checks));
        self.earlier = Some(Earlier { story: story.into(), kept: false });
    }

    pub(crate) fn tags(&self) -> Option<&Tags> {
        self.game.as_ref().map(|game| &game.tags)
    }

    /// A story that says what it is of, and nothing more.
    pub fn empty_story(&self) -> Story {
        Story {
            format: FORMAT,
            id: self.id.clone(),
            user: self.user,
            game: self.game.as_ref().map(Into::into),
            accuracy: None,
            moves: Vec::new(),
            moments: Vec::new(),
            summary: None,
            summary_claims: Vec::new(),
            opening: None,
            highlights: Vec::new(),
            explanation: None,
            ranking: Vec::new(),
            surveys: Vec::new(),
            puzzle: None,
            stale: false,
        }
    }

    pub(crate) fn check_of(&self, fen_after: &str, played: &str) -> Option<&Check> {
        self.checks.iter().find(|check| check.is_of(fen_after, played))
    }

    /// Adds a check, in place of any that its moment has.
    pub fn add_check(&mut self, check: Check) {
        self.checks.retain(|own| !own.is_of(&check.fen_after, &check.played));
        self.checks.push(check);
    }

    /// A rough measure of the work in telling this item, in plies of a game.
    pub fn weight(&self) -> u64 {
        // A game has about one moment in eight plies, and its moments are most of the work.
        const PLIES_PER_MOMENT: usize = 8;
        let plies = self.game.as_ref().map_or(0, |game| game.moves.len());
        (plies + PLIES_PER_MOMENT * self.named.len()) as u64
    }
}

/// A line and a sum that a story set brings for one of its moments.
#[derive(Clone, Debug)]
pub struct Outside {
    /// The ply of the moment's move: 1 for White's first move.
    pub ply: u32,
    /// The position after that move, where the line starts.
    pub fen_after: String,
    /// The moment's move, in SAN.
    pub played: String,
    /// The moves that are said to punish it, as they were written. They may not be legal.
    pub line: Vec<String>,
    /// The material that the line is said to win for the punisher, in pawns, if a sum was given.
    pub net: Option<i32>,
}
