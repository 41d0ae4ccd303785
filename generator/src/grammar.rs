//! A puzzle as a sequence of tokens, each a man on a square, and the tokens that may come next.
//!
//! The solver is White. The sequence has the two kings, the man that makes the key move and the
//! square that it goes to. The other men follow in the order of [`MEN`], and then [`Token::END`].
//! Empty squares take no token, so a puzzle has about 22 tokens and not 64. With the key early,
//! the network builds the board around a move.

use shakmaty::{Bitboard, Board, Color, File, Piece, Rank, Role, Square, attacks};

const fn man(color: Color, role: Role) -> Piece {
    Piece { color, role }
}

/// The solver's pieces come last, so that whatever shields the other king from them is there already.
pub const MEN: [Piece; 12] = [
    man(Color::Black, Role::King),
    man(Color::White, Role::King),
    man(Color::Black, Role::Pawn),
    man(Color::White, Role::Pawn),
    man(Color::Black, Role::Knight),
    man(Color::Black, Role::Bishop),
    man(Color::Black, Role::Rook),
    man(Color::Black, Role::Queen),
    man(Color::White, Role::Knight),
    man(Color::White, Role::Bishop),
    man(Color::White, Role::Rook),
    man(Color::White, Role::Queen),
];
pub const TOKENS: usize = 64 * MEN.len();
/// Both armies, the key's two squares and the end.
pub const LONGEST: usize = 32 + 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Token(u16);

impl Token {
    /// A white pawn on a1, which no position has.
    pub const END: Token = Token(3 * 64);

    pub fn new(piece: Piece, square: Square) -> Token {
        let kind = MEN.iter().take_while(|own| **own != piece).count();
        Token((64 * kind + usize::from(square)) as u16)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    fn piece(self) -> Piece {
        MEN[self.index() / 64]
    }

    fn square(self) -> Square {
        Square::new(u32::from(self.0 % 64))
    }
}

/// The tokens of a board with White's key move. They may be some that a [`Draft`] would refuse.
pub fn tokens(board: &Board, from: Square, to: Square) -> Vec<Token> {
    let on = |square: Square| board.piece_at(square).map(|piece| Token::new(piece, square));
    let kings = [Color::Black, Color::White].map(|side| board.king_of(side).and_then(on));
    let key = [on(from), board.piece_at(from).map(|piece| Token::new(piece, to))];
    let others = (board.occupied() & !board.kings()).without(from);
    let mut others = Vec::from_iter(others.into_iter().filter_map(on));
    others.sort();
    kings.into_iter().chain(key).flatten().chain(others).chain([Token::END]).collect()
}

/// The start of a sequence.
#[derive(Clone)]
pub struct Draft {
    pub board: Board,
    tokens: Vec<Token>,
}

impl Draft {
    pub fn new() -> Draft {
        Draft { board: Board::empty(), tokens: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    pub fn last(&self) -> Option<Token> {
        self.tokens.last().copied()
    }

    pub fn is_complete(&self) -> bool {
        self.last() == Some(Token::END)
    }

    /// The man that makes the key move, and the square that it goes to.
    pub fn target(&self) -> Option<(Piece, Square)> {
        let target = self.tokens.get(3).filter(|token| **token != Token::END);
        target.map(|token| (token.piece(), token.square()))
    }

    pub fn push(&mut self, token: Token) {
        if token != Token::END && self.len() != 3 {
            self.board.set_piece_at(token.square(), token.piece());
        }
        self.tokens.push(token);
    }

    /// The tokens that may come next, of which there is always one. They keep out nearly all that
    /// is illegal, and material that needs a promotion.
    pub fn allowed(&self) -> Vec<Token> {
        let all = |piece: Piece, squares: Bitboard| {
            squares.into_iter().map(move |square| Token::new(piece, square))
        };
        let allowed: Vec<Token> = match self.tokens[..] {
            [.., Token::END] => Vec::new(),
            [] => all(MEN[0], Bitboard::FULL).collect(),
            [_] => all(MEN[1], !self.near_their_king()).collect(),
            [_, king] => {
                let movers = MEN[2..].iter().filter(|piece| piece.color.is_white());
                let placed = movers.flat_map(|piece| all(*piece, self.squares_for_mover(*piece)));
                placed.chain([king]).collect()
            }
            [_, _, mover] => all(mover.piece(), self.targets(mover)).collect(),
            [_, _, mover, target, ref others @ ..] => self.others(mover, target, others.last()),
        };
        if allowed.is_empty() { vec![Token::END] } else { allowed }
    }

    /// Whether an allowed token uses up the last man that could shield their king from the key's man.
    /// It is too dear to ask of every token, so it is asked only of one that is drawn.
    pub fn is_dead_end(&self, token: Token) -> bool {
        let mut next = self.clone();
        next.push(token);
        let is_open = |mover: &Token| next.king_checked_from(mover.square()).is_some();
        next.tokens.get(2).is_some_and(is_open) && next.allowed() == [Token::END]
    }

    fn others(&self, mover: Token, target: Token, last: Option<&Token>) -> Vec<Token> {
        let (from, to) = (mover.square(), target.square());
        let is_a_push = mover.piece().role == Role::Pawn && from.file() == to.file();
        let mut allowed = Vec::new();
        for piece in &MEN[2..] {
            let mut squares = self.room_for(*piece) & !attacks::between(from, to);
            if piece.color.is_white() {
                squares &= !self.checking(*piece, self.board.occupied());
            }
            if piece.color.is_white() || is_a_push {
                squares.discard(to);
            }
            let tokens = squares.into_iter().map(|square| Token::new(*piece, square));
            allowed.extend(tokens.filter(|token| Some(token) > last));
        }
        match self.king_checked_from(from) {
            None => allowed.push(Token::END),
            // The mover's line to the king must be blocked, so the last chance of that is not passed over.
            Some(king) => {
                let blocks = |token: &Token| attacks::between(from, king).contains(token.square());
                allowed.truncate(allowed.iter().rposition(blocks).map_or(0, |index| index + 1));
            }
        }
        allowed
    }

    /// A line to the king can still be blocked, but a check from close by cannot.
    fn squares_for_mover(&self, piece: Piece) -> Bitboard {
        self.room_for(piece) & !self.checking(piece, Bitboard::FULL)
    }

    fn targets(&self, mover: Token) -> Bitboard {
        let from = mover.square();
        let mut targets = self.board.attacks_from(from);
        match mover.piece().role {
            Role::King => targets &= !self.near_their_king(),
            Role::Pawn => {
                targets.extend(from.offset(8));
                targets.extend(from.offset(16).filter(|_| from.rank() == Rank::Second));
            }
            _ => (),
        }
        targets & !self.board.kings()
    }

    /// The empty squares for one more of this man.
    fn room_for(&self, piece: Piece) -> Bitboard {
        let own = self.board.by_piece(piece);
        let within = |area: Bitboard, most: usize| match (own & area).count() < most {
            true => area,
            false => Bitboard::EMPTY,
        };
        let room = match piece.role {
            Role::Pawn => {
                let files = File::ALL.map(|file| within(Bitboard::from_file(file), 2));
                let files = files.into_iter().fold(Bitboard::EMPTY, |all, file| all | file);
                within(Bitboard::FULL, 8) & files & !Bitboard::BACKRANKS
            }
            Role::Bishop => within(Bitboard::LIGHT_SQUARES, 1) | within(Bitboard::DARK_SQUARES, 1),
            Role::Knight | Role::Rook => within(Bitboard::FULL, 2),
            Role::Queen | Role::King => within(Bitboard::FULL, 1),
        };
        room & !self.board.occupied()
    }

    /// The squares from which a man of White's gives check.
    fn checking(&self, piece: Piece, occupied: Bitboard) -> Bitboard {
        let from_king = |king| attacks::attacks(king, piece.role.of(Color::Black), occupied);
        self.their_king().map_or(Bitboard::EMPTY, from_king)
    }

    fn king_checked_from(&self, square: Square) -> Option<Square> {
        self.their_king().filter(|king| self.board.attacks_from(square).contains(*king))
    }

    fn near_their_king(&self) -> Bitboard {
        self.their_king().map_or(Bitboard::EMPTY, |king| attacks::king_attacks(king).with(king))
    }

    fn their_king(&self) -> Option<Square> {
        self.board.king_of(Color::Black)
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    #[test]
    fn whatever_is_allowed_gives_no_check_and_reads_back() {
        let mut random = Rng::with_seed(1);
        for _ in 0..500 {
            let mut draft = Draft::new();
            while !draft.is_complete() {
                // An early token leaves room for many more.
                let among = if draft.len() < 4 { TOKENS } else { 30 };
                let allowed = draft.allowed().into_iter().filter(|own| !draft.is_dead_end(*own));
                let Some(token) = random.choice(Vec::from_iter(allowed.take(among))) else { break };
                draft.push(token);
            }
            assert!(draft.len() <= LONGEST);
            let Some((_, to)) = draft.target() else { continue };
            let (board, from) = (&draft.board, draft.tokens[2].square());
            assert_eq!(tokens(board, from, to), draft.tokens);
            let king = draft.their_king().expect("a king");
            let checkers = board.attacks_to(king, Color::White, board.occupied());
            assert!(checkers.is_empty(), "{board}");
        }
    }
}
