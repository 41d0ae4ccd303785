//! What one move of a line does, read from the board and borne out by the moves that follow.

mod attack;
mod ending;
mod guard;
mod king;
mod quiet;

use std::cmp::Reverse;

pub use king::{can_attack, is_king_in_the_centre};
use plytale_chess::{Line, Placed, pressure, tactics};
use shakmaty::{Bitboard, Board, Color, Move, Role, Square};

use crate::{
    claim::{Contest, Point, Purpose},
    lines::purpose,
};

type Finder = fn(&Ply) -> Option<Point>;

/// The points of a ply, the most telling first.
pub fn of(line: &Line, number: usize) -> Vec<Purpose> {
    let Some(played) = line.played(number).filter(|played| !played.is_castle()) else {
        return Vec::new();
    };
    let (before, after) = (line.position(number - 1), line.position(number));
    if after.ending().is_some() {
        return Vec::new();
    }
    let ply = Ply {
        line,
        number,
        played,
        to: played.to(),
        from: played.from().unwrap_or(played.to()),
        side: before.turn(),
        before: before.board(),
        after: after.board(),
    };
    let groups = [attack::FINDERS, guard::FINDERS, king::FINDERS, ending::FINDERS, quiet::FINDERS];
    let found = groups.into_iter().flatten().filter_map(|finder| finder(&ply));
    let mut purposes: Vec<Purpose> = found.map(Purpose::Point).chain(king::mates(&ply)).collect();
    purposes.sort_by_key(|purpose| Reverse(purpose.interest()));
    purposes
}

/// How many pieces attack and defend a square for `owner`.
pub fn count(board: &Board, square: Square, owner: Color) -> Contest {
    let of = |side| pressure::bearing(board, square, side).count() as u8;
    Contest { attackers: of(!owner), defenders: of(owner) }
}

/// All but kings and pawns.
pub fn officers(board: &Board, side: Color) -> Bitboard {
    board.by_color(side) & !board.pawns() & !board.kings()
}

/// So few pieces are left that the kings come out.
pub fn is_ending(board: &Board) -> bool {
    let most = Color::ALL.map(|side| officers(board, side).count()).into_iter().max();
    most <= Some(if board.queens().any() { 1 } else { 2 })
}

/// Squares in an order that is the same for either colour.
pub fn in_order(squares: Bitboard, side: Color) -> Vec<Square> {
    let mut squares: Vec<Square> = squares.into_iter().collect();
    squares.sort_by_key(|square| (square.file(), side.relative_rank(square.rank())));
    squares
}

/// A move in its line.
struct Ply<'a> {
    line: &'a Line,
    number: usize,
    played: Move,
    from: Square,
    to: Square,
    side: Color,
    before: &'a Board,
    after: &'a Board,
}

/// How many of a side's later moves may bear out what a move is for.
const FOLLOW_UPS: usize = 3;

impl Ply<'_> {
    fn role(&self) -> Role {
        self.played.role()
    }

    fn reply(&self) -> Option<Move> {
        self.line.played(self.number + 1)
    }

    /// The same side's next moves.
    fn follow_ups(&self) -> impl Iterator<Item = Move> {
        self.line.moves().skip(self.number + 1).step_by(2).take(FOLLOW_UPS)
    }

    fn is_check(&self) -> bool {
        self.line.position(self.number).is_check()
    }

    /// The reply takes the piece that moved.
    fn is_taken(&self) -> bool {
        purpose::is_taken(self.line, self.number, self.to)
    }

    /// The piece that moved is there to stay, for now.
    fn stays(&self) -> bool {
        !self.is_taken() && (self.reply().is_some() || !pressure::hangs(self.after, self.to))
    }

    /// Whether the move adds one of its side's pieces to those that bear on a square.
    fn adds_to(&self, square: Square) -> bool {
        let [old, new] = [self.before, self.after].map(|b| pressure::bearing(b, square, self.side));
        new.count() > old.count()
    }

    /// The squares that the piece attacks now, and did not.
    fn newly_seen(&self) -> Bitboard {
        self.after.attacks_from(self.to) & !self.before.attacks_from(self.from)
    }

    /// The enemy's men among some squares, dearest first and without the king.
    fn enemies(&self, squares: Bitboard) -> Vec<Placed> {
        let men = squares & self.after.by_color(!self.side) & !self.after.kings();
        tactics::dearest_first(self.after, men, !self.side)
    }

    fn friends(&self, squares: Bitboard) -> Vec<Placed> {
        let men = squares & self.after.by_color(self.side) & !self.after.kings();
        tactics::dearest_first(self.after, men.without(self.to), self.side)
    }

    fn enemy_king(&self) -> Option<Square> {
        self.after.king_of(!self.side)
    }
}
