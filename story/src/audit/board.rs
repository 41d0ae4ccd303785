//! The audit's own view of the board.

use plytale_chess::Placed;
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

pub fn stands(board: &Board, placed: Placed, color: Color) -> bool {
    board.piece_at(placed.square) == Some(Role::from(placed.piece).of(color))
}

/// The pieces of a colour that could take on a square one after the other, from behind too.
pub fn queue(board: &Board, square: Square, color: Color) -> Bitboard {
    let mut rest = board.clone();
    let mut found = attackers(board, square, color) & board.kings();
    while let Some(next) = (attackers(&rest, square, color) & !found).first() {
        rest.discard_piece_at(next);
        found.add(next);
    }
    found
}

/// What capturing on a square nets for the other colour, whoever is to move. A check that is on
/// the board already does not stop a capture.
pub fn loot(board: &Board, square: Square) -> i32 {
    let Some(victim) = board.piece_at(square).filter(|piece| piece.role != Role::King) else {
        return 0;
    };
    let danger = |board: &Board| {
        board
            .king_of(!victim.color)
            .map_or(Bitboard::EMPTY, |king| attackers(board, king, victim.color))
    };
    let mut most = 0;
    for (from, taker) in
        board.iter().filter(|(from, _)| attackers(board, square, !victim.color).contains(*from))
    {
        let mut next = board.clone();
        next.discard_piece_at(from);
        next.set_piece_at(square, taker);
        let old = if taker.role == Role::King { Bitboard::EMPTY } else { danger(board) };
        if (danger(&next) & !old).is_empty() {
            most = most.max(worth(victim.role) - loot(&next, square));
        }
    }
    most
}

/// An enemy piece would attack the one on `behind` if the one on `front` were gone, and does not now.
pub fn screens(board: &Board, front: Square, behind: Square) -> bool {
    let Some(own) = board.color_at(behind).filter(|own| board.color_at(front) == Some(*own)) else {
        return false;
    };
    let without = board.attacks_to(behind, !own, board.occupied().without(front));
    (without & !attackers(board, behind, !own)).any()
}

/// A square's rank from 1, as a colour counts.
pub fn height(color: Color, square: Square) -> u32 {
    color.relative_rank(square.rank()) as u32 + 1
}

pub fn is_passed(board: &Board, pawn: Placed, color: Color) -> bool {
    let bars = |other: Square| {
        other.file().distance(pawn.square.file()) <= 1
            && height(color, other) > height(color, pawn.square)
    };
    board.piece_at(pawn.square) == Some(color.pawn())
        && !board.by_piece((!color).pawn()).into_iter().any(bars)
}

/// The squares in front of a pawn, the last one last.
pub fn way(pawn: Square, color: Color) -> Vec<Square> {
    std::iter::successors(Some(pawn), |at| at.offset(color.fold_wb(8, -8))).skip(1).collect()
}

/// The rule of the square, on a clear way.
pub fn wins_the_race(board: &Board, pawn: Square, to_move: Color) -> bool {
    let Some(color) = board.color_at(pawn) else { return false };
    let way = way(pawn, color);
    let (Some(goal), Some(king)) = (way.last(), board.king_of(!color)) else { return false };
    let king_moves = way.len().min(5) as u32 + u32::from(to_move != color);
    way.iter().all(|square| board.role_at(*square).is_none()) && king.distance(*goal) > king_moves
}

/// The squares that a piece reaches, where no enemy pawn would take it.
pub fn mobility(board: &Board, from: Square) -> usize {
    let Some(own) = board.color_at(from) else { return 0 };
    let is_open = |to: &Square| {
        board.color_at(*to) != Some(own) && (attackers(board, *to, !own) & board.pawns()).is_empty()
    };
    board.attacks_from(from).into_iter().filter(is_open).count()
}

/// The position with the other side to move.
pub fn passed(chess: &Chess) -> Option<Chess> {
    chess.clone().swap_turn().ok()
}

pub fn fen(chess: &Chess) -> String {
    Fen::from_position(chess, shakmaty::EnPassantMode::Legal).to_string()
}
