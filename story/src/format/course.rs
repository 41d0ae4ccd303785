//! The statements about a whole game.

use plytale_chess::{Score, Side};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ReasonKind;

/// One statement of a game's summary. A `ply` is that of one of the story's moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum GameClaim {
    /// How the game went and ended: "The game was about level until move 22, and Black won."
    Course {
        /// How it ended.
        finish: Finish,
        /// The ply of its last move.
        ply: u32,
        /// How the score ran; null if there is nothing to say of it.
        shape: Option<Shape>,
    },
    /// The loser's time ran out while the board had not decided the game.
    Clock {
        /// The side that lost on time.
        side: Side,
        /// That side's score at the end.
        score: Score,
    },
    /// The moment after which the loser stayed worse to the end: "The turning point was 23...Nf6."
    TurningPoint {
        /// The moment's ply.
        ply: u32,
        /// The time that its player had left after it, where that was very short.
        seconds: Option<u32>,
    },
    /// The moment after which a side that was winning never was again, in a game that it did not
    /// win.
    WinLetGo {
        /// The moment's ply.
        ply: u32,
        /// The time that its player had left after it, where that was very short.
        seconds: Option<u32>,
    },
    /// The loser ended clearly worse, with no move labelled a mistake or a blunder.
    Gradual {
        /// The side that lost.
        side: Side,
    },
    /// How the game stood when it ended, where no move decided it.
    End {
        /// White's score.
        score: Score,
    },
    /// The one thing to take away from a game that was lost on time.
    TimeLesson,
    /// The one thing to take away.
    Lesson {
        /// The ply of the moment that teaches it.
        ply: u32,
        /// The kind of that moment's reason; null if the lesson is about the clock.
        kind: Option<ReasonKind>,
    },
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "by", content = "winner", rename_all = "kebab-case")]
pub enum Finish {
    /// This side gave checkmate.
    Mate(Side),
    /// This side won on time.
    Time(Side),
    /// This side won in any other way.
    Win(Side),
    /// It was drawn.
    Draw,
    /// It has no result.
    Open,
}

/// How the score ran through a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Shape {
    /// Neither side was more than slightly better before this ply.
    LevelUntil {
        /// The first move after which one side was.
        ply: u32,
    },
    /// Neither side was ever clearly better.
    Level,
    /// A clear advantage passed from one side to the other more than once.
    Swings {
        /// How often it did.
        count: u8,
    },
    /// A side was winning, and did not win.
    Turned {
        /// The side that was winning.
        side: Side,
        /// The move after which its score was highest.
        ply: u32,
    },
}

impl Finish {
    /// The side that won, if one did.
    pub fn winner(self) -> Option<Side> {
        match self {
            Finish::Mate(side) | Finish::Time(side) | Finish::Win(side) => Some(side),
            Finish::Draw | Finish::Open => None,
        }
    }
}
