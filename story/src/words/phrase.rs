//! What is to be said, in no language yet: a message's name, and the values of its variables.

use std::sync::Arc;

use plytale_chess::{Piece, concepts::Column};
use shakmaty::{File, Square};

use crate::claim::SquareName;

/// A sentence, or a part of one that a [`Language`](super::Language) inflects and puts in place.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub id: &'static str,
    pub variables: Arc<[(&'static str, Value)]>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Phrase(Phrase),
    /// Moves in SAN, whose piece letters are the language's own in prose.
    Moves(String),
    /// The same in every language, as a square is.
    Text(String),
    Number(i64),
}

/// A [`Phrase`]: `say!("does-pin", pinned, behind = other.piece)`.
macro_rules! say {
    ($id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::words::phrase::Phrase {
            id: $id,
            variables: [$((stringify!($name), say!(@ $name $($value)?).into())),*].into(),
        }
    };
    (@ $name:ident) => { $name };
    (@ $name:ident $value:expr) => { $value };
}
pub(super) use say;

pub fn one_move(san: &str) -> Value {
    Value::Moves(san.to_owned())
}

pub fn moves(sans: &[String]) -> Value {
    Value::Moves(sans.join(" "))
}

/// A line's first move.
pub fn first(sans: &[String]) -> Value {
    moves(sans.get(..1).unwrap_or_default())
}

/// A line without its first move.
pub fn rest(sans: &[String]) -> Value {
    moves(sans.get(1..).unwrap_or_default())
}

/// "12...Nf6".
pub fn numbered(ply: u32, san: &str) -> Value {
    let dots = if ply % 2 == 1 { "." } else { "..." };
    Value::Moves(format!("{}{dots}{san}", ply.div_ceil(2)))
}

/// "+3" or "-2".
pub fn signed(net: i32) -> Value {
    Value::Text(format!("{net:+}"))
}

/// Where a move lands.
pub fn square_of(san: &str) -> &str {
    let end = san.rfind(|c: char| c.is_ascii_digit()).map_or(0, |digit| digit + 1);
    san.get(end.saturating_sub(2)..end).unwrap_or_default()
}

pub fn piece_of(san: &str) -> Piece {
    let letter = san.chars().next().filter(char::is_ascii_uppercase);
    letter.and_then(shakmaty::Role::from_char).map_or(Piece::Pawn, Piece::from)
}

impl From<Phrase> for Value {
    fn from(phrase: Phrase) -> Value {
        Value::Phrase(phrase)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Text(text.to_owned())
    }
}

impl From<Square> for Value {
    fn from(square: Square) -> Value {
        Value::Text(square.to_string())
    }
}

impl From<SquareName> for Value {
    fn from(name: SquareName) -> Value {
        name.0.into()
    }
}

impl From<File> for Value {
    fn from(file: File) -> Value {
        Value::Text(file.char().into())
    }
}

impl From<Column> for Value {
    fn from(column: Column) -> Value {
        File::from(column).into()
    }
}

/// A match on a claim gives its fields by reference.
impl<T: Clone + Into<Value>> From<&T> for Value {
    fn from(value: &T) -> Value {
        value.clone().into()
    }
}

macro_rules! numbers {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Value {
            fn from(number: $kind) -> Value {
                Value::Number(i64::try_from(number).unwrap_or(i64::MAX))
            }
        }
    )*};
}
numbers!(u8, u16, u32, usize);
