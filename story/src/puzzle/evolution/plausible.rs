//! Whether a board could be from a game between sensible players.

use plytale_chess::material;
use shakmaty::{Bitboard, Board, Color, File, Rank, Role};

/// A sacrifice or two may have been made already.
const GREATEST_LEAD: i32 = 6;

/// Whether a board could be from a sensible game: no lead of over six pawns, no promoted piece, no
/// unlikely pawns, and no king out of its own half against a queen and another piece.
pub fn is_plausible(board: &Board) -> bool {
    material::lead(board, Color::White).abs() <= GREATEST_LEAD
        && Color::ALL.into_iter().all(|side| {
            has_no_promoted_piece(board, side)
                && has_likely_pawns(board, side)
                && is_sheltered(board, side)
        })
}

fn has_no_promoted_piece(board: &Board, side: Color) -> bool {
    let own = |role: Role| board.by_piece(role.of(side));
    let shades = [Bitboard::LIGHT_SQUARES, Bitboard::DARK_SQUARES];
    own(Role::Queen).count() <= 1
        && own(Role::Rook).count() <= 2
        && own(Role::Knight).count() <= 2
        && shades.into_iter().all(|shade| (own(Role::Bishop) & shade).count() <= 1)
}

/// None is tripled, at most two are doubled, and each of those had something to take.
fn has_likely_pawns(board: &Board, side: Color) -> bool {
    let pawns = board.by_piece(side.pawn());
    let on_files = File::ALL.map(|file| (pawns & Bitboard::from_file(file)).count());
    let doubled = on_files.iter().filter(|count| **count == 2).count();
    let taken = 16usize.saturating_sub(board.by_color(!side).count());
    on_files.iter().all(|count| *count <= 2) && doubled <= taken.min(2)
}

/// Against a queen and more, a king stays in its own half.
fn is_sheltered(board: &Board, side: Color) -> bool {
    let pieces = board.by_color(!side) & !board.pawns() & !board.kings();
    let is_hunted = (pieces & board.queens()).any() && pieces.count() >= 2;
    !is_hunted
        || board.king_of(side).is_some_and(|king| side.relative_rank(king.rank()) <= Rank::Fourth)
}
