//! What a diagnosis has to say to its player, before it is put into words.

use plytale_chess::EngineId;

use super::survey::Tactic;
use crate::tags::Speed;

#[derive(Clone, Copy, Debug)]
pub enum Focus {
    Tactic(Tactic),
    Clock { lost_on_time: u32, losses: u32 },
}

/// A way in which a player's games are not like the baseline's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unlike {
    Speed(Speed),
    Depth(u8),
    Site,
    Rating(Option<u16>),
    Engine(EngineId),
}
