//! Positions and moves as Leela's networks number them, with the mover at the bottom.

use plytale_chess::Line;
use shakmaty::{Bitboard, CastlingSide, Color, Move, Position as _, Role, Square};

pub const PLANES: usize = 112;
const POSITIONS: usize = 8;
/// Six for each side's pieces, and one that says whether the position has been there before.
const PER_POSITION: usize = 13;

fn seen_by(side: Color, square: Square) -> Square {
    side.fold_wb(square, square.flip_vertical())
}

pub fn input(past: &Line) -> Vec<f64> {
    let (now, mut planes) = (past.end().chess(), vec![0.0; PLANES * 64]);
    let mover = now.turn();
    let mut fill = |plane: usize, squares: Bitboard, value: f64| {
        squares.into_iter().for_each(|at| planes[64 * plane + seen_by(mover, at) as usize] = value);
    };
    // Nothing comes before a game. Before any other start, that position stands in.
    let is_from_the_start = *past.start().chess() == Default::default();
    for back in (0..POSITIONS).filter(|back| *back <= past.len() || !is_from_the_start) {
        let ply = past.len().saturating_sub(back);
        let (chess, first) = (past.position(ply).chess(), PER_POSITION * back);
        let pieces =
            [mover, !mover].into_iter().flat_map(|side| Role::ALL.map(|role| role.of(side)));
        pieces
            .zip(first..)
            .for_each(|(piece, plane)| fill(plane, chess.board().by_piece(piece), 1.0));
        let repeats = (0..ply).any(|earlier| past.position(earlier).chess() == chess);
        fill(first + 12, Bitboard::FULL, repeats.into());
    }
    let may = |side, wing| f64::from(now.castles().has(side, wing));
    let whole = [
        may(mover, CastlingSide::QueenSide),
        may(mover, CastlingSide::KingSide),
        may(!mover, CastlingSide::QueenSide),
        may(!mover, CastlingSide::KingSide),
        mover.is_black().into(),
        now.halfmoves().into(),
        0.0,
        1.0,
    ];
    for (value, plane) in whole.into_iter().zip(POSITIONS * PER_POSITION..) {
        fill(plane, Bitboard::FULL, value);
    }
    planes
}

/// A move's place in the policy: a plane for its kind, and the square that it leaves.
/// Castling is the king's move to its rook, and a knight's promotion is the pawn's plain move.
pub fn output(played: Move, mover: Color) -> usize {
    const LINES: [(i32, i32); 8] =
        [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
    const JUMPS: [(i32, i32); 8] =
        [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
    let [from, to] = [played.from().unwrap_or(played.to()), played.to()].map(|s| seen_by(mover, s));
    let (files, ranks) = (to.file() - from.file(), to.rank() - from.rank());
    let promotion =
        [Role::Rook, Role::Bishop, Role::Queen].iter().position(|r| Some(*r) == played.promotion());
    let plane = match (promotion, JUMPS.iter().position(|jump| *jump == (files, ranks))) {
        (Some(piece), _) => 64 + 3 * (files + 1) as usize + piece,
        (None, Some(jump)) => 56 + jump,
        (None, None) => {
            let line = LINES.iter().position(|line| *line == (files.signum(), ranks.signum()));
            7 * line.unwrap_or(0) + (from.distance(to) as usize).saturating_sub(1)
        }
    };
    64 * plane + from as usize
}
