//! What a reader makes of one game or one story.

use plytale_chess::Side;
use plytale_story::{Game, Item, Named, format::Story, recheck::Outside, tags::Tags};

use crate::game::Moves;

#[derive(Debug)]
pub struct Read {
    /// Where it starts, or where its fault is.
    pub line: u64,
    pub id: Option<String>,
    /// As far as they were read, so that filters apply to a game that is skipped too.
    pub tags: Tags,
    pub content: Result<Content, String>,
    pub notes: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Content {
    pub user: Option<Side>,
    pub moves: Option<Moves>,
    pub named: Vec<Named>,
    pub outside: Vec<Outside>,
    /// The story, when it is one that we told.
    pub told: Option<Box<Story>>,
}

impl Read {
    pub fn refusal(line: u64, reason: String) -> Read {
        Read { line, id: None, tags: Tags::new(), content: Err(reason), notes: Vec::new() }
    }

    pub fn game(line: u64, tags: Tags, moves: Result<Moves, String>, notes: Vec<String>) -> Read {
        let content = moves.map(|moves| Content { moves: Some(moves), ..Content::default() });
        Read { line, id: None, tags, content, notes }
    }

    /// Filters are about games, and pass a story that has none and a fault that has no tags.
    pub fn is_game(&self) -> bool {
        self.content.as_ref().map_or(!self.tags.is_empty(), |content| content.moves.is_some())
    }
}

/// An item that has been checked. Its positions are worked out only if it is to be told.
#[derive(Debug)]
pub struct Checked {
    pub id: String,
    pub tags: Tags,
    pub content: Content,
    /// A digest of its moves and moments.
    pub fingerprint: [u8; 32],
}

impl From<Checked> for Item {
    fn from(Checked { id, tags, content, .. }: Checked) -> Item {
        let game = content.moves.map(|moves| Game { tags, moves: moves.into() });
        let Content { user, named, outside, told, .. } = content;
        let mut item = Item { id, user, game, named, outside, ..Item::default() };
        told.into_iter().for_each(|story| item.remember(*story));
        item
    }
}
