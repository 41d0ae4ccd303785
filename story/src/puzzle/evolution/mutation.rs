//! Small random changes to a position.

use fastrand::Rng;
use plytale_chess::{Line, Position};
use shakmaty::{
    Bitboard, Board, CastlingMode, Chess, Color, Position as _, Role, Setup, Square, attacks,
};

const MOST_CHANGES: u32 = 3;
const ONE_PRELUDE_IN: u32 = 4;

/// `None` when the changes leave no legal position. A mutant has no castling rights.
pub fn mutant(parent: &Position, random: &mut Rng) -> Option<Position> {
    let (mut board, changes) = match random.u32(..ONE_PRELUDE_IN) {
        0 => (prelude(parent, random)?, 0..=1),
        _ => (parent.board().clone(), 1..=MOST_CHANGES),
    };
    for _ in 0..random.u32(changes) {
        change(&mut board, random)?;
    }
    let setup = Setup { board, turn: parent.turn(), ..Setup::empty() };
    let chess: Chess = setup.position(CastlingMode::Standard).ok()?;
    (chess.board() != parent.board()).then(|| chess.into())
}

/// The board a move earlier, as a composer adds an introduction: a check, and the answer to it.
fn prelude(parent: &Position, random: &mut Rng) -> Option<Board> {
    let mut pick = |ways: Vec<Line>| {
        ways.get(random.u32(..ways.len().max(1) as u32) as usize).map(|way| way.start().clone())
    };
    let checked = pick(parent.ways_here().filter(|way| way.start().is_check()).collect())?;
    let is_quiet = |way: &Line| way.sum(1) == 0;
    pick(checked.ways_here().take_while(is_quiet).collect()).map(|start| start.board().clone())
}

fn change(board: &mut Board, random: &mut Rng) -> Option<()> {
    let (empty, men) = (!board.occupied(), board.occupied() & !board.kings());
    // As often as they stand on a board.
    let roles =
        [Role::Pawn, Role::Pawn, Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
    let role = roles[random.u32(..roles.len() as u32) as usize];
    match random.u32(..10) {
        // A step, or a move of its own, leaves a piece looking as if it had been played there.
        0..=5 => {
            let from = any(board.occupied(), random)?;
            let to = any((attacks::king_attacks(from) | board.attacks_from(from)) & empty, random)?;
            let piece = board.remove_piece_at(from)?;
            board.set_piece_at(to, piece);
        }
        6 => board.discard_piece_at(any(men, random)?),
        7 => {
            let square = any(men, random)?;
            board.set_piece_at(square, role.of(board.color_at(square)?));
        }
        _ => board.set_piece_at(any(empty, random)?, role.of(Color::from_white(random.bool()))),
    }
    Some(())
}

fn any(squares: Bitboard, random: &mut Rng) -> Option<Square> {
    squares.into_iter().nth(random.u32(..squares.count().max(1) as u32) as usize)
}
