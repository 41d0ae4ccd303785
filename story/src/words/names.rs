//! The things that sentences are about: sides, pieces, counts and lists.

use plytale_chess::{Piece, Placed, Side};

use super::phrase::{Phrase, Value, say};
use crate::claim::Contest;

/// How a side is spoken of: "you" and "they" with a user, "White" and "Black" without.
#[derive(Clone, Copy)]
pub struct Voice {
    side: Side,
    user: Option<Side>,
}

impl Voice {
    pub fn new(side: Side, user: Option<Side>) -> Voice {
        Voice { side, user }
    }

    pub fn other(self) -> Voice {
        Voice { side: !self.side, ..self }
    }

    pub fn of(self, side: Side) -> Voice {
        Voice { side, ..self }
    }
}

impl From<Voice> for Value {
    fn from(Voice { side, user }: Voice) -> Value {
        Value::Phrase(match (user, side) {
            (Some(user), _) if user == side => say!("you"),
            (Some(_), _) => say!("they"),
            (None, Side::White) => say!("white"),
            (None, Side::Black) => say!("black"),
        })
    }
}

impl From<Piece> for Value {
    fn from(piece: Piece) -> Value {
        Value::Phrase(match piece {
            Piece::Pawn => say!("pawn"),
            Piece::Knight => say!("knight"),
            Piece::Bishop => say!("bishop"),
            Piece::Rook => say!("rook"),
            Piece::Queen => say!("queen"),
            Piece::King => say!("king"),
        })
    }
}

/// "the b4 bishop", or "the queen".
impl From<Placed> for Value {
    fn from(Placed { piece, square }: Placed) -> Value {
        Value::Phrase(match piece {
            Piece::King | Piece::Queen => say!("the-piece", piece),
            _ => say!("the-piece-on", piece, square),
        })
    }
}

/// "attacked twice and defended once".
impl From<Contest> for Value {
    fn from(count: Contest) -> Value {
        let [attackers, defenders] = [count.attackers, count.defenders].map(number);
        say!("contest", attackers, defenders).into()
    }
}

/// A small number, as a word.
pub fn number(count: u8) -> Phrase {
    say!("number", count)
}

/// "the passed d-pawn".
pub fn passed(pawn: &Placed) -> Phrase {
    say!("the-passed-pawn", file = pawn.square.file())
}

/// "a", "a and b", "a, b and c". `None` if there is nothing to list.
pub fn listed<T: Clone + Into<Value>>(items: &[T]) -> Option<Value> {
    Some(match items {
        [] => return None,
        [only] => only.into(),
        [first, second] => say!("list", first, second).into(),
        [first, rest @ ..] => say!("longer-list", first, rest = listed(rest)?).into(),
    })
}

/// "the knights on c3 and d5", or "the king and the f5 rook".
pub fn all(pieces: &[Placed]) -> Option<Value> {
    match pieces {
        [one, two] if one.piece == two.piece && one.piece != Piece::Queen => {
            let (piece, first, second) = (one.piece, one.square, two.square);
            Some(say!("two-alike", piece, first, second).into())
        }
        _ => listed(pieces),
    }
}
