//! The same figures for other players, which count only where they were measured in the same way.

use std::ops::RangeInclusive;

use plytale_chess::EngineId;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Comeback, FORMAT, Played, Summary, Unlike};
use crate::tags::Speed;

/// The depth at which a baseline's games are searched. Only a diagnosis at this depth is compared.
pub const BASELINE_DEPTH: u8 = 12;
const RATINGS: RangeInclusive<u16> = 800..=2199;
const BAND: u16 = 200;

/// The figures that a player is compared with, from rated rapid games on Lichess: `baseline.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Baseline {
    /// The version of this format. Adding a field does not change it.
    pub format: u32,
    /// The engine that searched the games.
    pub engine: EngineId,
    /// The figures for each band of 200 rating points that has games, the lowest band first.
    pub bands: Vec<Peers>,
    /// How often a side that fell behind did not lose, with a row for each deficit.
    pub comebacks: Vec<Comeback>,
}

/// The figures for the players in one band of ratings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Peers {
    /// The lowest rating in the band.
    pub from: u16,
    /// The highest rating in the band.
    pub to: u16,
    /// How many games were measured. Both players of each are in the band.
    pub games: u32,
    /// The counts over those games. Each game counts twice, once for each player.
    pub summary: Summary,
}

/// The lowest rating of the band that a rating is in. `None` outside 800 to 2199.
pub fn band_of(rating: u16) -> Option<u16> {
    RATINGS.contains(&rating).then_some(rating / BAND * BAND)
}

impl Baseline {
    /// Sorts games into bands by rating, and counts each band. `sides` has both sides of each game.
    pub fn new(engine: EngineId, sides: &[Played], comebacks: Vec<Comeback>) -> Baseline {
        let band = |from: u16| {
            let summary = Summary::of(
                sides.iter().filter(|side| side.rating.and_then(band_of) == Some(from)),
            );
            (summary.games > 0).then(|| Peers {
                from,
                to: from + BAND - 1,
                games: summary.games / 2,
                summary,
            })
        };
        let bands = RATINGS.step_by(BAND.into()).filter_map(band).collect();
        Baseline { format: FORMAT, engine, bands, comebacks }
    }

    /// The band of the first rating that the games give, or else each way in which the games are
    /// unlike the baseline's.
    pub fn peers_for(
        &self,
        speed: Speed,
        depth: u8,
        games: &[Played],
    ) -> Result<Peers, Vec<Unlike>> {
        let rating = games.iter().find_map(|game| game.rating);
        let band = self.bands.iter().find(|band| Some(band.from) == rating.and_then(band_of));
        let unlike = [
            (speed != Speed::Rapid).then_some(Unlike::Speed(speed)),
            (depth != BASELINE_DEPTH).then_some(Unlike::Depth(depth)),
            games.iter().any(|game| !game.on_lichess).then_some(Unlike::Site),
            band.is_none().then_some(Unlike::Rating(rating)),
            games
                .iter()
                .any(|game| game.engine != self.engine)
                .then(|| Unlike::Engine(self.engine.clone())),
        ];
        let unlike: Vec<Unlike> = unlike.into_iter().flatten().collect();
        band.filter(|_| unlike.is_empty()).cloned().ok_or(unlike)
    }
}

impl Baseline {
    /// What `plytale baseline` made of Lichess's open database.
    pub fn built_in() -> Baseline {
        serde_json::from_str(include_str!("baseline.json"))
            .expect("a baseline that a test has read")
    }
}
