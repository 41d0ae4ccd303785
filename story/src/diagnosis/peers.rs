//! The same figures for other players, which count only where they were measured in the same way.

use std::ops::RangeInclusive;

use plytale_chess::EngineId;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Comeback, FORMAT, Played, Summary, Unlike};
use crate::tags::Speed;

pub const BASELINE_DEPTH: u8 = 12;
const RATINGS: RangeInclusive<u16> = 800..=2199;
const BAND: u16 = 200;

/// Of rated rapid games on Lichess.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Baseline {
    pub format: u32,
    pub engine: EngineId,
    pub bands: Vec<Peers>,
    pub comebacks: Vec<Comeback>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Peers {
    pub from: u16,
    pub to: u16,
    /// Both players of each are in the band, and the summary counts it once for each of them.
    pub games: u32,
    pub summary: Summary,
}

/// The least rating of a band that the baseline covers.
pub fn band_of(rating: u16) -> Option<u16> {
    RATINGS.contains(&rating).then_some(rating / BAND * BAND)
}

impl Baseline {
    /// `sides` has both sides of each game.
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

    /// By the rating in the first of the games.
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
