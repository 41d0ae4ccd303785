//! The sets of squares that chess concepts are made of.

use plytale_chess::{material::value, tactics::threats_to};
use shakmaty::{Bitboard, Board, Color, File, Role, Square, attacks};

use crate::{
    squares::Squares,
    view::{Amount, Sets, Table, View},
    vocabulary::{
        Kind::{Men, Places, Single},
        Quality, Thing, Vocabulary,
    },
};

#[rustfmt::skip]
static THINGS: &Table<Thing, Army, Amount> = &[
    (Thing::new("material", Men, ["point of material", "points of material"], "a pawn is 1, a knight or bishop 3, a rook 5 and a queen 9").in_bulk("material"),
        |own| Amount::weighed(Role::ALL.map(|role| (own.of(role), value(role))))),
    (Thing::new("pawns", Men, ["pawn", "pawns"], ""), |own| Amount::of(own.of(Role::Pawn))),
    (Thing::new("passed_pawns", Men, ["passed pawn", "passed pawns"], ""),
        |own| Amount::of(own.of(Role::Pawn) & !beside_or_on(ahead(own.enemy_pawns, !own.side)))),
    (Thing::new("isolated_pawns", Men, ["isolated pawn", "isolated pawns"], ""),
        |own| Amount::of(own.of(Role::Pawn) & !beside(files(own.of(Role::Pawn))))),
    (Thing::new("doubled_pawns", Men, ["doubled pawn", "doubled pawns"], "a pawn with another of its side behind it"),
        |own| Amount::of(own.of(Role::Pawn) & ahead(own.of(Role::Pawn), own.side))),
    (Thing::new("pieces", Men, ["piece", "pieces"], "knights, bishops, rooks and queens"), |own| Amount::of(own.pieces())),
    (Thing::new("minor_pieces", Men, ["minor piece", "minor pieces"], "knights and bishops"),
        |own| Amount::of(own.of(Role::Knight) | own.of(Role::Bishop))),
    (Thing::new("knights", Men, ["knight", "knights"], ""), |own| Amount::of(own.of(Role::Knight))),
    (Thing::new("bishops", Men, ["bishop", "bishops"], ""), |own| Amount::of(own.of(Role::Bishop))),
    (Thing::new("rooks", Men, ["rook", "rooks"], ""), |own| Amount::of(own.of(Role::Rook))),
    (Thing::new("queens", Men, ["queen", "queens"], ""), |own| Amount::of(own.of(Role::Queen))),
    (Thing::new("control", Places, ["controlled square", "controlled squares"], "it attacks the square more often than the enemy does"),
        |own| Amount::of(own.controlled())),
    (Thing::new("mobility", Places, ["safe piece move", "safe piece moves"], "to a square that nothing cheaper attacks, and that is protected if it is attacked. Pins are ignored"),
        |own| Amount::weighed(own.pieces().into_iter().map(|from| (own.safe_moves(from), 1)))),
    (Thing::new("bishop_pair", Single, ["bishop pair", ""], "bishops on both colours"), |own| Amount::single(own.bishop_pair())),
    (Thing::new("sheltered_king", Single, ["sheltered king", ""], "on its first two ranks, off the d- and e-files, with two of its pawns at most two ranks ahead and a file away"),
        |own| Amount::single(own.sheltered_king())),
    (Thing::new("active_king", Single, ["king off its first two ranks", ""], ""),
        |own| Amount::single(own.of(Role::King) & own.ranks_from(3))),
];

#[rustfmt::skip]
static QUALITIES: &Table<Quality, Army, Bitboard> = &[
    (Quality::new("central", Places, ["in the centre", "outside the centre"], "c3 to f6"), |_| Bitboard(0x0000_3c3c_3c3c_0000)),
    (Quality::new("edge", Places, ["on the a- or h-file", "off the a- and h-files"], ""), |_| Bitboard::from_file(File::A) | Bitboard::from_file(File::H)),
    (Quality::new("home", Places, ["on its back rank", "off its back rank"], ""), |own| !own.ranks_from(2)),
    (Quality::new("advanced", Places, ["in the enemy half", "in its own half"], ""), |own| own.ranks_from(5)),
    (Quality::new("deep", Places, ["on the sixth rank or beyond", "short of the sixth rank"], ""), |own| own.ranks_from(6)),
    (Quality::new("near_own_king", Places, ["near its own king", "away from its own king"], "within two squares"), |own| own.near_king(own.side)),
    (Quality::new("near_enemy_king", Places, ["near the enemy king", "away from the enemy king"], "within two squares"), |own| own.near_king(!own.side)),
    (Quality::new("open_file", Places, ["on an open or half-open file", "on a file with its own pawns"], "it has no pawn there"), |own| !files(own.of(Role::Pawn))),
    (Quality::new("pawn_support", Places, ["with pawn support", "without pawn support"], "one of its pawns guards the square"), |own| own.attacks(own.of(Role::Pawn))),
    (Quality::new("hole", Places, ["out of reach of enemy pawns", "within reach of enemy pawns"], "none can attack the square by going straight on"),
        |own| !beside(ahead(own.enemy_pawns, !own.side))),
    (Quality::new("protected", Men, ["under protection", "without protection"], ""), |own| own.attacks(own.board.by_color(own.side))),
    (Quality::new("attacked", Men, ["under attack", "free from attack"], ""), |own| own.attacks(own.board.by_color(!own.side))),
    (Quality::new("threatened", Men, ["under threat", "free from threat"], "attacked by something cheaper, or attacked and not protected"),
        |own| own.those(own.board.by_color(own.side), |square| threats_to(&own.board, square).any())),
];

pub fn vocabulary() -> Vocabulary {
    Vocabulary::of(THINGS, QUALITIES)
}

pub fn view(board: &Board, turn: Color) -> View {
    let [own, their] = [turn, !turn].map(|side| {
        let enemy_pawns = board.by_piece(Role::Pawn.of(!side));
        Sets::of(&Army { board: board.clone(), side, enemy_pawns }, THINGS, QUALITIES)
    });
    View { own, their }
}

impl From<Bitboard> for Squares {
    fn from(squares: Bitboard) -> Squares {
        squares.flip_vertical().into_iter().map(usize::from).collect()
    }
}

/// The board as one side sees it.
struct Army {
    board: Board,
    side: Color,
    enemy_pawns: Bitboard,
}

impl Army {
    fn of(&self, role: Role) -> Bitboard {
        self.board.by_piece(role.of(self.side))
    }

    fn pieces(&self) -> Bitboard {
        self.board.by_color(self.side) & !self.board.pawns() & !self.board.kings()
    }

    fn those(&self, squares: Bitboard, is_wanted: impl Fn(Square) -> bool) -> Bitboard {
        squares.into_iter().filter(|square| is_wanted(*square)).collect()
    }

    /// Counted from 1 at the side's own end.
    fn ranks_from(&self, first: u32) -> Bitboard {
        self.those(Bitboard::FULL, |own| {
            u32::from(self.side.relative_rank(own.rank())) + 1 >= first
        })
    }

    fn near_king(&self, side: Color) -> Bitboard {
        let king = self.board.king_of(side);
        self.those(Bitboard::FULL, |square| king.is_some_and(|king| king.distance(square) <= 2))
    }

    fn attacks(&self, men: Bitboard) -> Bitboard {
        men.into_iter().fold(Bitboard::EMPTY, |all, from| all | self.board.attacks_from(from))
    }

    fn attackers(&self, square: Square, side: Color) -> Bitboard {
        self.board.attacks_to(square, side, self.board.occupied())
    }

    fn controlled(&self) -> Bitboard {
        self.those(Bitboard::FULL, |square| {
            self.attackers(square, self.side).count() > self.attackers(square, !self.side).count()
        })
    }

    fn safe_moves(&self, from: Square) -> Bitboard {
        let worth = |square| self.board.role_at(square).map_or(0, value);
        self.those(self.board.attacks_from(from) & !self.board.by_color(self.side), |to| {
            let enemies = self.attackers(to, !self.side);
            let is_cheaper = |enemy| worth(enemy) < worth(from);
            enemies.is_empty()
                || (self.attackers(to, self.side).more_than_one()
                    && !(enemies & !self.board.kings()).into_iter().any(is_cheaper))
        })
    }

    fn bishop_pair(&self) -> Bitboard {
        let bishops = self.of(Role::Bishop);
        let has_both =
            (bishops & Bitboard::LIGHT_SQUARES).any() && (bishops & Bitboard::DARK_SQUARES).any();
        if has_both { bishops } else { Bitboard::EMPTY }
    }

    fn sheltered_king(&self) -> Bitboard {
        self.those(self.of(Role::King) & !self.ranks_from(3), |king| {
            let in_front = beside_or_on(ahead(king.into(), self.side)) & self.near_king(self.side);
            let shelter = self.of(Role::Pawn) & (in_front | attacks::king_attacks(king));
            !matches!(king.file(), File::D | File::E) && shelter.more_than_one()
        })
    }
}

/// The squares in front of some, as a side's pawns go.
fn ahead(squares: Bitboard, side: Color) -> Bitboard {
    (1..8).fold(Bitboard::EMPTY, |all, steps| all | squares.shift(side.fold_wb(8, -8) * steps))
}

fn files(squares: Bitboard) -> Bitboard {
    squares | ahead(squares, Color::White) | ahead(squares, Color::Black)
}

/// The squares to the left and the right of some.
fn beside(squares: Bitboard) -> Bitboard {
    let off = |file| squares & !Bitboard::from_file(file);
    off(File::A).shift(-1) | off(File::H).shift(1)
}

fn beside_or_on(squares: Bitboard) -> Bitboard {
    squares | beside(squares)
}
