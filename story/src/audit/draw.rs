//! The claims that a game is drawn.

use plytale_chess::{Draw, fortress::Fortress};
use shakmaty::{Bitboard, Board, Chess, Color, File, Position as _, Role, Square, attacks};

use super::{
    Past,
    board::{Replay, attackers, way},
};

/// Whether a line, which starts where the known game ends, is drawn by a rule at its end.
pub fn by_rule(by: Draw, line: &Replay, past: &Past) -> bool {
    let end = line.end();
    match by {
        Draw::Stalemate => end.is_stalemate(),
        Draw::InsufficientMaterial => end.is_insufficient_material(),
        Draw::FiftyMoves => end.halfmoves() >= 100,
        Draw::Repetition => {
            let earlier = (0..past.game.len()).map(|ply| past.game.position(ply).chess());
            earlier.chain(&line.positions).filter(|chess| is_alike(chess, end)).count() >= 3
        }
    }
}

fn is_alike(one: &Chess, other: &Chess) -> bool {
    (one.board(), one.turn(), one.castles().castling_rights(), one.legal_moves().len())
        == (
            other.board(),
            other.turn(),
            other.castles().castling_rights(),
            other.legal_moves().len(),
        )
}

/// Whether `strong` cannot win.
pub fn is_fortress(by: Fortress, board: &Board, strong: Color) -> bool {
    let pawns = board.by_piece(strong.pawn());
    match by {
        Fortress::WrongBishop => {
            let is_held = |pawn: Square| {
                let corner = way(pawn, strong).last().copied().unwrap_or(pawn);
                matches!(corner.file(), File::A | File::H)
                    && board.king_of(!strong).is_some_and(|king| king.distance(corner) <= 1)
                    && board
                        .bishops()
                        .into_iter()
                        .all(|bishop| bishop.is_dark() != corner.is_dark())
            };
            (board.knights() | board.rooks_and_queens()).is_empty()
                && pawns.into_iter().all(is_held)
        }
        Fortress::Locked => {
            let is_stuck = |pawn: Square| {
                way(pawn, strong).first().is_some_and(|next| board.pawns().contains(*next))
            };
            pawns.into_iter().all(is_stuck)
                && board.by_color(strong).into_iter().all(|from| !gets_in(board, from, strong))
        }
    }
}

/// Whether any number of moves, with only the pawns in the way, lets a man attack an enemy.
fn gets_in(board: &Board, start: Square, color: Color) -> bool {
    let Some(piece) = board.piece_at(start) else { return false };
    let is_barred = |to: Square| {
        piece.role == Role::King && (attackers(board, to, !color) & board.pawns()).any()
    };
    let (mut seen, mut open) = (Bitboard::from(start), vec![start]);
    while let Some(from) = open.pop() {
        for to in
            attacks::attacks(from, piece, board.pawns()).into_iter().filter(|to| !is_barred(*to))
        {
            if board.color_at(to) == Some(!color) {
                return true;
            }
            if piece.role != Role::Pawn && !board.pawns().contains(to) && !seen.contains(to) {
                seen.add(to);
                open.push(to);
            }
        }
    }
    false
}
