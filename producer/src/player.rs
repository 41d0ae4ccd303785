//! The player whom stories address as "you".

use std::collections::BTreeSet;

use plytale_chess::Side;
use plytale_story::Item;

use crate::{Input, InputError, quoted};

const NAMES_SHOWN: usize = 20;

#[derive(Clone, Debug)]
pub struct Player(String);

#[derive(Debug, thiserror::Error)]
#[error("no game has the player {name}; {seen}")]
pub struct NoSuchPlayer {
    name: String,
    seen: String,
}

impl Player {
    pub fn new(name: &str) -> Player {
        Player(name.trim().to_owned())
    }

    pub(crate) fn side_in(&self, item: &Item) -> Option<Side> {
        let wanted = self.0.to_lowercase();
        names(item).find(|(_, name)| name.trim().to_lowercase() == wanted).map(|(side, _)| side)
    }

    /// Reads ahead to the player's first game, so that a slip in the name costs no engine time.
    /// A pipe cannot be read twice, and is taken on trust.
    pub fn look_for(&self, inputs: &[Input]) -> Result<Option<NoSuchPlayer>, InputError> {
        let mut seen = BTreeSet::new();
        for input in inputs {
            if input.size().is_none() {
                return Ok(None);
            }
            let mut reader = input.reader()?;
            while let Some(read) = reader.next_read()? {
                let Ok(item) = read.item else { continue };
                if self.side_in(&item).is_some() {
                    return Ok(None);
                }
                if seen.len() <= NAMES_SHOWN {
                    seen.extend(names(&item).map(|(_, name)| quoted(name)));
                }
            }
        }
        let more = if seen.len() > NAMES_SHOWN { " and more" } else { "" };
        let shown = seen.into_iter().take(NAMES_SHOWN).collect::<Vec<_>>().join(", ");
        let seen = match shown.as_str() {
            "" => "the input names no players".to_owned(),
            _ => format!("the input has {shown}{more}"),
        };
        Ok(Some(NoSuchPlayer { name: quoted(&self.0), seen }))
    }
}

fn names(item: &Item) -> impl Iterator<Item = (Side, &str)> {
    let name = |side: Side| Some((side, item.game.as_ref()?.tags.get(&side.to_string())?.as_str()));
    [Side::White, Side::Black].into_iter().filter_map(name)
}
