//! What a diagnosis has to say to its player, before it is put into words.

use plytale_chess::EngineId;

use super::survey::Tactic;
use crate::tags::Speed;

/// One thing that a player is advised to work on.
#[derive(Clone, Copy, Debug)]
pub enum Focus {
    /// A tactic that the player keeps missing or allowing.
    Tactic(Tactic),
    /// The player often loses on time.
    Clock {
        /// How many games were lost on time.
        lost_on_time: u32,
        /// How many games were lost in all.
        losses: u32,
    },
}

/// A way in which a player's games are not like the baseline's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unlike {
    /// The games are of this speed, and not rapid.
    Speed(Speed),
    /// The games were searched to this depth, and not to the baseline's.
    Depth(u8),
    /// Some of the games are not from Lichess.
    Site,
    /// The baseline has no band for this rating. `None` if the player's rating is not known.
    Rating(Option<u16>),
    /// Some of the games were not searched by this engine, which is the baseline's.
    Engine(EngineId),
}
