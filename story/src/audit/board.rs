//! The audit's own view of the board.

use shakmaty::{
    Bitboard, Board, CastlingMode, Chess, Color, Move, Position as _, Role, Square, fen::Fen,
    san::SanPlus,
};

use super::{Checked, Fault, ensure};

pub struct Replay {
    /// The start, and the position after each move.
    pub positions: Vec<Chess>,
    pub moves: Vec<Move>,
}

impl Replay {
    pub fn new<'a>(fen: &str, sans: impl IntoIterator<Item = &'a String>) -> Checked<Replay> {
        let start =
            fen.parse::<Fen>().ok().and_then(|fen| fen.into_position(CastlingMode::Chess960).ok());
        let mut chess: Chess = start.ok_or_else(|| Fault(format!("{fen} is no position")))?;
        let mut replay = Replay { positions: vec![chess.clone()], moves: Vec::new() };
        for san in sans {
            let played =
                san.parse::<SanPlus>().ok().and_then(|parsed| parsed.san.to_move(&chess).ok());
            let played = played.ok_or_else(|| Fault(format!("{san} is not legal")))?;
            let written = SanPlus::from_move_and_play_unchecked(&mut chess, played).to_string();
            ensure(written == *san, || format!("{san} is written {written}"))?;
            replay.positions.push(chess.clone());
            replay.moves.push(played);
        }
        Ok(replay)
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    pub fn mover(&self) -> Color {
        self.positions[0].turn()
    }

    pub fn end(&self) -> &Chess {
        &self.positions[self.len()]
    }

    /// The mover's lead in material after a ply.
    pub fn lead(&self, ply: usize) -> i32 {
        let board = self.positions[ply].board();
        let count = |color| {
            Role::ALL.iter().map(|role| worth(*role) * men(board, color, *role)).sum::<i32>()
        };
        count(self.mover()) - count(!self.mover())
    }

    pub fn sum(&self, ply: usize) -> i32 {
        self.lead(ply) - self.lead(0)
    }

    /// Nothing changes hands in the next two plies, as far as the line goes.
    pub fn rests(&self, ply: usize) -> bool {
        self.moves.iter().skip(ply).take(2).all(|next| !next.is_capture() && !next.is_promotion())
    }
}

pub fn worth(role: Role) -> i32 {
    [1, 3, 3, 5, 9, 0][role as usize - 1]
}

pub fn men(board: &Board, color: Color, role: Role) -> i32 {
    board.by_piece(role.of(color)).count() as i32
}

pub fn attackers(board: &Board, square: Square, color: Color) -> Bitboard {
    board.attacks_to(square, color, board.occupied())
}

/// The piece on `from` attacks one on `to` that is the king, dearer than itself, or undefended.
pub fn threatens(board: &Board, from: Square, to: Square) -> bool {
    let (Some(attacker), Some(target)) = (board.piece_at(from), board.piece_at(to)) else {
        return false;
    };
    attacker.color != target.color
        && board.attacks_from(from).contains(to)
        && (target.role == Role::King
            || (attacker.role != Role::King && worth(target.role) > worth(attacker.role))
            || attackers(board, to, target.color).is_empty())
}

pub fn is_threatened(board: &Board, square: Square) -> bool {
    board.occupied().into_iter().any(|from| threatens(board, from, square))
}

pub fn after(chess: &Chess, played: Move) -> Chess {
    let mut next = chess.clone();
    next.play_unchecked(played);
    next
}

/// What a move nets when both sides go on capturing on its square for as long as that pays.
pub fn swap(chess: &Chess, played: Move) -> i32 {
    let next = after(chess, played);
    let replies = next.capture_moves().into_iter().filter(|reply| reply.to() == played.to());
    let best_reply = replies.map(|reply| swap(&next, reply)).fold(0, i32::max);
    played.capture().map_or(0, worth) + played.promotion().map_or(0, |role| worth(role) - 1)
        - best_reply
}

/// Whether the side to move, having played `played`, mates within `moves` in all.
pub fn mates_with(chess: &Chess, played: Move, moves: u16) -> bool {
    let next = after(chess, played);
    if moves <= 1 || next.is_checkmate() {
        return next.is_checkmate();
    }
    let defences = next.legal_moves();
    !defences.is_empty()
        && next.halfmoves() < 100
        && defences.iter().all(|defence| can_mate(&after(&next, *defence), moves - 1))
}

pub fn can_mate(chess: &Chess, moves: u16) -> bool {
    let mut tries = chess.legal_moves();
    if moves > 1 {
        // Checks first: one of them is nearly always the mate.
        tries.sort_by_cached_key(|played| !after(chess, *played).is_check());
    }
    chess.halfmoves() < 100 && tries.iter().any(|played| mates_with(chess, *played, moves))
}
