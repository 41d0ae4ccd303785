//! The sets of squares that shogi concepts are made of.

use haitaka::{
    BitBoard, Board, Color, File, Piece, Rank, Square, get_bishop_moves, get_lance_moves,
    get_rook_moves, gold_attacks, king_attacks, knight_attacks, pawn_attacks, prom_zone,
    silver_attacks,
};

use crate::{
    squares::Squares,
    view::{Amount, Sets, Table, View},
    vocabulary::{
        Kind::{Men, Places, Single, Tally},
        Quality, Thing, Vocabulary,
    },
};

#[rustfmt::skip]
static THINGS: &Table<Thing, Army, Amount> = &[
    (Thing::new("material", Tally, ["point of material", "points of material"], "on the board and in hand. A pawn is 1, a lance 3, a knight 4, a silver 5, a gold and all that promote to one 6, a bishop 8, a rook or horse 10, and a dragon 12").in_bulk("material"),
        |own| own.board_material().plus(own.in_hand(value))),
    (Thing::new("board_material", Men, ["point of material on the board", "points of material on the board"], "").in_bulk("material on the board"), Army::board_material),
    (Thing::new("hand", Tally, ["piece in hand besides pawns", "pieces in hand besides pawns"], ""),
        |own| Amount::default().plus(own.in_hand(|piece| (piece != Piece::Pawn).into()))),
    (Thing::new("hand_pawns", Tally, ["pawn in hand", "pawns in hand"], ""),
        |own| Amount::default().plus(own.in_hand(|piece| (piece == Piece::Pawn).into()))),
    (Thing::new("pawns", Men, ["pawn on the board", "pawns on the board"], "unpromoted"), |own| Amount::of(own.of(&[Piece::Pawn]))),
    (Thing::new("generals", Men, ["general on the board", "generals on the board"], "golds and unpromoted silvers"), |own| Amount::of(own.of(&[Piece::Gold, Piece::Silver]))),
    (Thing::new("knights", Men, ["knight on the board", "knights on the board"], "unpromoted"), |own| Amount::of(own.of(&[Piece::Knight]))),
    (Thing::new("major_pieces", Men, ["major piece on the board", "major pieces on the board"], "rooks and bishops, promoted or not"),
        |own| Amount::of(own.of(&[Piece::Rook, Piece::Bishop, Piece::PRook, Piece::PBishop]))),
    (Thing::new("promoted", Men, ["promoted piece", "promoted pieces"], ""),
        |own| Amount::of(own.men(|piece| piece.is_promoted()))),
    (Thing::new("control", Places, ["controlled square", "controlled squares"], "it attacks the square more often than the enemy does"),
        |own| Amount::of(those(|at| own.attackers[at as usize].len() > own.enemies[at as usize].len()))),
    (Thing::new("major_moves", Places, ["square open to its major pieces", "squares open to its major pieces"], "one of them attacks it, and none of its own pieces stands there"),
        |own| Amount::of(own.reached_by(|piece| matches!(piece.unpromote(), Piece::Rook | Piece::Bishop)))),
    (Thing::new("escapes", Tally, ["escape square for its king", "escape squares for its king"], "beside the king, and neither attacked nor taken by its own piece"),
        |own| Amount::of(own.reached_by(|piece| piece == Piece::King) & those(|at| own.enemies[at as usize].is_empty()))),
    (Thing::new("castled_king", Single, ["castled king", ""], "in its own camp, off the three middle files, with two generals within two squares"),
        |own| Amount::single(own.castled_king())),
];

#[rustfmt::skip]
static QUALITIES: &Table<Quality, Army, BitBoard> = &[
    (Quality::new("central", Places, ["on the three middle files", "off the three middle files"], ""), |_| middle_files()),
    (Quality::new("home", Places, ["in its own camp", "outside its own camp"], "its first three ranks"), |own| prom_zone(!own.side)),
    (Quality::new("advanced", Places, ["on the middle rank or beyond", "short of the middle rank"], ""),
        |own| those(|at| at.relative_to(own.side).rank() <= Rank::E)),
    (Quality::new("enemy_camp", Places, ["in the enemy camp", "outside the enemy camp"], "the last three ranks"), |own| prom_zone(own.side)),
    (Quality::new("near_own_king", Places, ["near its own king", "away from its own king"], "within two squares"), |own| own.near_king(own.side)),
    (Quality::new("near_enemy_king", Places, ["near the enemy king", "away from the enemy king"], "within two squares"), |own| own.near_king(!own.side)),
    (Quality::new("protected", Men, ["under protection", "without protection"], ""), |own| those(|at| !own.attackers[at as usize].is_empty())),
    (Quality::new("attacked", Men, ["under attack", "free from attack"], ""), |own| those(|at| !own.enemies[at as usize].is_empty())),
    (Quality::new("threatened", Men, ["under threat", "free from threat"], "attacked by something cheaper, or attacked and not protected"), |own| those(|at| own.is_threatened(at))),
];

pub fn vocabulary() -> Vocabulary {
    Vocabulary::of(THINGS, QUALITIES)
}

pub fn view(board: &Board) -> View {
    let turn = board.side_to_move();
    let [own, their] = [turn, !turn].map(|side| {
        let [attackers, enemies] = [side, !side].map(|side| attackers(board, side));
        Sets::of(&Army { board: board.clone(), side, attackers, enemies }, THINGS, QUALITIES)
    });
    View { own, their }
}

/// Along the rows from the top left, as Black sees the board.
pub fn in_reading_order() -> impl Iterator<Item = Square> {
    let row = |rank| File::ALL.into_iter().rev().map(move |file| Square::new(file, rank));
    Rank::ALL.into_iter().flat_map(row)
}

impl From<BitBoard> for Squares {
    fn from(squares: BitBoard) -> Squares {
        let number = |at: Square| 9 * at.rank() as usize + 8 - at.file() as usize;
        squares.into_iter().map(number).collect()
    }
}

/// The board as one side sees it.
struct Army {
    board: Board,
    side: Color,
    /// For each square, the side's pieces that attack it.
    attackers: Vec<Vec<Piece>>,
    enemies: Vec<Vec<Piece>>,
}

impl Army {
    fn of(&self, pieces: &[Piece]) -> BitBoard {
        self.men(|piece| pieces.contains(&piece))
    }

    fn men(&self, is_wanted: impl Fn(Piece) -> bool) -> BitBoard {
        self.board.colors(self.side) & those(|at| self.board.piece_on(at).is_some_and(&is_wanted))
    }

    fn board_material(&self) -> Amount {
        let own = |piece| (self.board.colored_pieces(self.side, piece), value(piece));
        Amount::weighed(Piece::ALL.map(own))
    }

    fn in_hand(&self, worth: fn(Piece) -> i32) -> i32 {
        let hand = Piece::ALL.into_iter().zip(self.board.hand(self.side));
        hand.map(|(piece, count)| worth(piece) * i32::from(*count)).sum()
    }

    fn reached_by(&self, is_wanted: fn(Piece) -> bool) -> BitBoard {
        those(|at| self.attackers[at as usize].iter().any(|piece| is_wanted(*piece)))
            & !self.board.colors(self.side)
    }

    fn near_king(&self, side: Color) -> BitBoard {
        let ring = king_attacks(side, self.board.king(side));
        ring.into_iter().fold(ring, |all, square| all | king_attacks(side, square))
    }

    fn castled_king(&self) -> BitBoard {
        let generals = self.of(&[Piece::Gold, Piece::Silver]) & self.near_king(self.side);
        let king = self.of(&[Piece::King]) & prom_zone(!self.side) & !middle_files();
        if generals.len() >= 2 { king } else { BitBoard::EMPTY }
    }

    fn is_threatened(&self, square: Square) -> bool {
        let worth = self.board.piece_on(square).map_or(0, value);
        let is_loose = self.attackers[square as usize].is_empty();
        let gains = |enemy: &Piece| is_loose || (*enemy != Piece::King && value(*enemy) < worth);
        self.enemies[square as usize].iter().any(gains)
    }
}

fn value(piece: Piece) -> i32 {
    match piece {
        Piece::King => 0,
        Piece::Pawn => 1,
        Piece::Lance => 3,
        Piece::Knight => 4,
        Piece::Silver => 5,
        Piece::Gold | Piece::Tokin | Piece::PLance | Piece::PKnight | Piece::PSilver => 6,
        Piece::Bishop => 8,
        Piece::Rook | Piece::PBishop => 10,
        Piece::PRook => 12,
    }
}

fn those(is_wanted: impl Fn(Square) -> bool) -> BitBoard {
    let wanted = Square::ALL.into_iter().filter(|square| is_wanted(*square));
    wanted.fold(BitBoard::EMPTY, |all, square| all | square.bitboard())
}

fn middle_files() -> BitBoard {
    File::Four.bitboard() | File::Five.bitboard() | File::Six.bitboard()
}

fn attackers(board: &Board, side: Color) -> Vec<Vec<Piece>> {
    let (mut attackers, occupied) = (vec![Vec::new(); Square::NUM], board.occupied());
    for from in board.colors(side) {
        let Some(piece) = board.piece_on(from) else { continue };
        let attacked = match piece {
            Piece::Pawn => pawn_attacks(side, from),
            Piece::Lance => get_lance_moves(side, from, occupied),
            Piece::Knight => knight_attacks(side, from),
            Piece::Silver => silver_attacks(side, from),
            Piece::Bishop => get_bishop_moves(side, from, occupied),
            Piece::Rook => get_rook_moves(side, from, occupied),
            Piece::King => king_attacks(side, from),
            Piece::PBishop => get_bishop_moves(side, from, occupied) | king_attacks(side, from),
            Piece::PRook => get_rook_moves(side, from, occupied) | king_attacks(side, from),
            _ => gold_attacks(side, from),
        };
        attacked.into_iter().for_each(|to| attackers[to as usize].push(piece));
    }
    attackers
}
