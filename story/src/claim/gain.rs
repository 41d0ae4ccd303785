//! What a line wins, or threatens to.

use plytale_chess::{Piece, Placed};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One side's gain in a line, in pieces. Like pieces that were traded for each other are left out,
/// and a promoted piece that is taken counts as a pawn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Spoils {
    /// The enemy pieces that the side takes.
    pub won: Vec<Piece>,
    /// The pieces that the side loses.
    pub given: Vec<Piece>,
    /// The pieces that the side's pawns promote to.
    pub promoted: Vec<Piece>,
    /// The pieces that the other side's pawns promote to.
    pub conceded: Vec<Piece>,
}

impl Spoils {
    /// The same, as the other side sees it.
    pub(crate) fn reversed(self) -> Spoils {
        Spoils {
            won: self.given,
            given: self.won,
            promoted: self.conceded,
            conceded: self.promoted,
        }
    }

    /// The gain in pawns, which is negative for a loss.
    pub fn net(&self) -> i32 {
        let value = |piece: &Piece| plytale_chess::material::value((*piece).into());
        let taken = |pieces: &[Piece]| pieces.iter().map(value).sum::<i32>();
        let made = |pieces: &[Piece]| taken(pieces) - pieces.len() as i32;
        taken(&self.won) - taken(&self.given) + made(&self.promoted) - made(&self.conceded)
    }
}

/// What a line achieves for the side that moves first in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "chance", rename_all = "kebab-case")]
pub enum Chance {
    /// The side forces mate.
    Mate {
        /// The most moves of its own that the side needs.
        moves: u16,
    },
    /// The side wins material.
    Material {
        /// What the side wins and gives in the line.
        spoils: Spoils,
    },
    /// The side takes this enemy piece, which has just captured.
    Recapture(Placed),
    /// The side holds the draw by perpetual check.
    Perpetual,
}

/// A threat: what one side would do if the other side passed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Menace")]
pub struct ThreatLine {
    /// The moves that carry it out, in SAN, starting with the threatening side's.
    pub line: Vec<String>,
    /// What those moves achieve.
    pub chance: Chance,
}

impl ThreatLine {
    pub(crate) fn is_of_a_pawn(&self) -> bool {
        matches!(&self.chance, Chance::Material { spoils } if spoils.net() <= 1)
    }
}
