//! Positions that a side cannot win, however far ahead an engine says that it is.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shakmaty::{Bitboard, Board, Chess, Color, File, Position as _, Role, Square, attacks};

use crate::passers;

/// Why a side cannot win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Fortress {
    /// No pawn can move, and no piece can ever attack anything.
    Locked,
    /// Its only pawns are on one rook's file, its bishop cannot cover the corner, and the bare
    /// enemy king is there.
    WrongBishop,
}

/// What keeps `side` from winning, if anything does.
pub fn against(chess: &Chess, side: Color) -> Option<Fortress> {
    let board = chess.board();
    if has_wrong_bishop(board, side) {
        Some(Fortress::WrongBishop)
    } else {
        (is_locked(board, side) && chess.en_passant_moves().is_empty()).then_some(Fortress::Locked)
    }
}

fn has_wrong_bishop(board: &Board, side: Color) -> bool {
    let (pawns, bishops) = (board.by_piece(side.pawn()), board.by_piece(side.bishop()));
    let Some((pawn, king)) = pawns.first().zip(board.king_of(!side)) else { return false };
    let corner = passers::queening_square(side, pawn);
    board.occupied() == pawns | bishops | board.kings()
        && matches!(pawn.file(), File::A | File::H)
        && pawns.is_subset(Bitboard::from_file(pawn.file()))
        && bishops.any()
        && bishops.into_iter().all(|bishop| bishop.is_light() != corner.is_light())
        && king.distance(corner) <= 1
}

/// The defender holds by stepping to and fro with its king, and takes nothing that is offered.
fn is_locked(board: &Board, side: Color) -> bool {
    let (pawns, own_pawns) = (board.pawns(), board.by_piece(side.pawn()));
    let is_blocked =
        |pawn: Square| pawn.offset(side.fold_wb(8, -8)).is_some_and(|next| pawns.contains(next));
    if own_pawns.is_empty() || !own_pawns.into_iter().all(is_blocked) {
        return false;
    }
    let guarded_by = |color: Color| {
        let own = board.by_piece(color.pawn()).into_iter();
        own.fold(Bitboard::EMPTY, |all, pawn| all | attacks::pawn_attacks(color, pawn))
    };
    let mut attacked = guarded_by(side);
    for start in board.by_color(side) & !pawns {
        let Some(piece) = board.piece_at(start) else { continue };
        let barred = if piece.role == Role::King { guarded_by(!side) } else { Bitboard::EMPTY };
        let (mut reached, mut next) = (Bitboard::EMPTY, Bitboard::from(start));
        while let Some(square) = next.pop_front() {
            let seen = attacks::attacks(square, piece, pawns) & !barred;
            reached.add(square);
            attacked |= seen;
            next |= seen & !pawns & !reached;
        }
    }
    let can_wait = |king| (attacks::king_attacks(king) & !board.occupied() & !attacked).any();
    (attacked & board.by_color(!side)).is_empty() && board.king_of(!side).is_some_and(can_wait)
}
