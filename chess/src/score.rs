//! An evaluation, from one side's point of view.

use std::{cmp::Ordering, fmt, ops::Neg};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Ending;

/// An evaluation of a position for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Score {
    /// This side's advantage in centipawns, which are hundredths of a pawn. It is negative when the
    /// side is worse.
    Cp(i16),
    /// This side gives mate in this many of its own moves. 0 is mate on the board.
    Mates(u16),
    /// This side is mated in this many of its opponent's moves. 0 is mate on the board.
    Mated(u16),
}

impl Score {
    /// The score of a drawn game, which is the same as that of a dead level position.
    pub const DRAW: Score = Score::Cp(0);
    /// A win by the tablebases with no mate in sight, on Stockfish's scale.
    pub const TABLE_WIN: Score = Score::Cp(20_000);

    /// The score of a finished game, for the side to move.
    pub fn of_ending(ending: Ending) -> Score {
        match ending {
            Ending::Checkmate => Score::Mated(0),
            Ending::Draw(_) => Score::DRAW,
        }
    }

    /// One scale for comparing scores, on which mates lie beyond all centipawns.
    pub fn centipawns(self) -> i32 {
        const MATE: i32 = 200_000;
        match self {
            Score::Cp(cp) => cp.into(),
            Score::Mates(moves) => MATE - i32::from(moves),
            Score::Mated(moves) => i32::from(moves) - MATE,
        }
    }

    /// Lichess's winning chances, from -1 to 1.
    pub fn chances(self) -> f64 {
        chances(self.centipawns())
    }

    /// Lichess's Win%, from 0 to 100. Ten pawns and mate count the same.
    pub fn win_percent(self) -> f64 {
        50.0 + 50.0 * chances(self.centipawns().clamp(-1000, 1000))
    }

    /// The same score as the other side sees it, when `theirs` is true.
    pub fn negated_if(self, theirs: bool) -> Score {
        if theirs { -self } else { self }
    }
}

fn chances(cp: i32) -> f64 {
    2.0 / (1.0 + (-0.003_682_08 * f64::from(cp)).exp()) - 1.0
}

impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        match self {
            Score::Cp(cp) => Score::Cp(cp.saturating_neg()),
            Score::Mates(moves) => Score::Mated(moves),
            Score::Mated(moves) => Score::Mates(moves),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Score) -> Ordering {
        self.centipawns().cmp(&other.centipawns())
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Score) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// As in PGN's `[%eval]`: `0.35`, `#3`, `#-1`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Score::Cp(cp) => write!(f, "{:.2}", f64::from(*cp) / 100.0),
            Score::Mates(moves) => write!(f, "#{moves}"),
            Score::Mated(moves) => write!(f, "#-{moves}"),
        }
    }
}
