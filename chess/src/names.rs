//! Sides, pieces and squares as they are written in files.

use std::{fmt, ops::Not};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shakmaty::{Board, Color, Role, Square};

/// One of the two players, by colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The side with the white pieces.
    #[serde(alias = "White")]
    White,
    /// The side with the black pieces.
    #[serde(alias = "Black")]
    Black,
}

impl From<Color> for Side {
    fn from(color: Color) -> Side {
        color.fold_wb(Side::White, Side::Black)
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Color {
        Color::from_white(side == Side::White)
    }
}

impl Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        Side::from(!Color::from(self))
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Color::from(*self).fold_wb("White", "Black"))
    }
}

/// A kind of piece, of either colour. Sums of material use the values given here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Piece {
    /// A pawn, the unit of material.
    Pawn,
    /// A knight, worth three pawns.
    Knight,
    /// A bishop, worth three pawns.
    Bishop,
    /// A rook, worth five pawns.
    Rook,
    /// A queen, worth nine pawns.
    Queen,
    /// A king, which does not count as material.
    King,
}

impl From<Role> for Piece {
    fn from(role: Role) -> Piece {
        match role {
            Role::Pawn => Piece::Pawn,
            Role::Knight => Piece::Knight,
            Role::Bishop => Piece::Bishop,
            Role::Rook => Piece::Rook,
            Role::Queen => Piece::Queen,
            Role::King => Piece::King,
        }
    }
}

impl From<Piece> for Role {
    fn from(piece: Piece) -> Role {
        match piece {
            Piece::Pawn => Role::Pawn,
            Piece::Knight => Role::Knight,
            Piece::Bishop => Role::Bishop,
            Piece::Rook => Role::Rook,
            Piece::Queen => Role::Queen,
            Piece::King => Role::King,
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Piece::Pawn => "pawn",
            Piece::Knight => "knight",
            Piece::Bishop => "bishop",
            Piece::Rook => "rook",
            Piece::Queen => "queen",
            Piece::King => "king",
        })
    }
}

/// A piece on its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Placed {
    /// The kind of piece, without its colour.
    pub piece: Piece,
    /// Where it stands, such as `e4`.
    #[serde(with = "square")]
    #[schemars(with = "String")]
    pub square: Square,
}

impl Placed {
    /// The piece on a square, or `None` if the square is empty.
    pub fn on(board: &Board, square: Square) -> Option<Placed> {
        board.role_at(square).map(|role| Placed { piece: role.into(), square })
    }
}

/// Stores a square as its name, such as `e4`. It is for use with `#[serde(with = "square")]`.
pub mod square {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};
    use shakmaty::Square;

    /// Writes a square as its name.
    pub fn serialize<S: Serializer>(square: &Square, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(square)
    }

    /// Reads a square from its name, and fails on any other text.
    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Square, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
