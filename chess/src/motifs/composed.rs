//! The themes of composed puzzles: ideas that surprise, whatever they win.

use shakmaty::{Bitboard, Chess, Move, Position as _, Role, Square, attacks};

use super::{Ply, Theme};
use crate::{Line, Score, material};

/// How far past a solution its line may bear a theme out.
const SEQUEL: usize = 12;
/// A tour or a bind is where a solution leads, so it may begin this many plies after it.
const OUTCOME: usize = 4;
/// A withdrawal attacks when the side that makes it is at least this much better.
const ATTACKING_CP: i32 = 50;

/// The themes of a solution, which is the first plies of `line`. `score` is the solver's.
pub fn composed_themes(line: &Line, solution: usize, score: Score) -> Vec<Theme> {
    let line = &line.prefix(solution + SEQUEL);
    let up_to = |last: usize, holds: fn(&Ply) -> bool| {
        let mut plies = line.moves().zip(1..=last).step_by(2);
        plies.any(|(played, number)| holds(&Ply { line, number, played, last: None }))
    };
    let at_a_ply = |holds| up_to(solution, holds);
    let found = [
        (Theme::AttackingWithdrawal, score.centipawns() >= ATTACKING_CP && at_a_ply(withdraws)),
        (Theme::KnightOnTheRim, at_a_ply(goes_to_the_rim)),
        (Theme::SacrificeToStalemate, sacrifices_to_stalemate(line)),
        (Theme::Novotny, at_a_ply(is_novotny)),
        (Theme::UnprotectedPosition, at_a_ply(is_unprotected)),
        (Theme::Paralysis, up_to(solution + OUTCOME, paralyses)),
        (Theme::Bristol, at_a_ply(is_bristol)),
        (Theme::KingOnTour, up_to(solution + OUTCOME, starts_a_tour)),
        (Theme::Switchback, switches_back(&line.prefix(solution))),
    ];
    found.into_iter().filter_map(|(theme, holds)| holds.then_some(theme)).collect()
}

impl Ply<'_> {
    /// Where a move starts that is made by choice, and neither takes nor checks.
    fn quiet_from(&self) -> Option<Square> {
        let is_forcing = material::gain(self.played) > 0 || self.gives_check();
        let is_forced = self.line.position(self.number - 1).is_check();
        self.played.from().filter(|_| !is_forcing && !is_forced && !self.played.is_castle())
    }

    fn chess(&self) -> &Chess {
        self.line.position(self.number).chess()
    }
}

fn is_piece(role: Role) -> bool {
    !matches!(role, Role::Pawn | Role::King)
}

/// A piece goes two ranks back or more, and away from the other king.
fn withdraws(ply: &Ply) -> bool {
    let (mover, to) = (ply.line.mover(), ply.played.to());
    let height = |square: Square| mover.relative_rank(square.rank()) as i32;
    ply.quiet_from().zip(ply.after().king_of(!mover)).is_some_and(|(from, king)| {
        is_piece(ply.played.role())
            && height(from) - height(to) >= 2
            && to.distance(king) >= from.distance(king) + 2
    })
}

fn goes_to_the_rim(ply: &Ply) -> bool {
    let is_rim = matches!(ply.played.to().file().char(), 'a' | 'h');
    ply.played.role() == Role::Knight && is_rim && ply.quiet_from().is_some()
}

/// Taking what the solver offers stalemates it, whether or not the line takes.
fn sacrifices_to_stalemate(line: &Line) -> bool {
    (1..=line.len()).step_by(2).any(|ply| {
        let position = line.position(ply);
        position.chess().capture_moves().into_iter().any(|takes| {
            line.sum(ply) - material::gain(takes) <= -2
                && position.after(takes).chess().is_stalemate()
        })
    })
}

/// A man is offered on a square where it cuts the lines of two pieces, which can both take it.
fn is_novotny(ply: &Ply) -> bool {
    let (to, board) = (ply.played.to(), ply.after());
    let is_cut = |from: Square| {
        (ply.before().attacks_from(from) & attacks::ray(from, to))
            .into_iter()
            .any(|beyond| attacks::between(from, beyond).contains(to))
    };
    let takers = ply.chess().capture_moves().into_iter().filter(|takes| takes.to() == to);
    let cut = takers
        .filter_map(Move::from)
        .filter(|from| board.sliders().contains(*from) && is_cut(*from));
    ply.quiet_from().is_some()
        && cut.count() >= 2
        && material::best_capture(ply.chess(), to).is_some_and(|gain| gain > 0)
}

/// A quiet move puts its piece where it can be won, or leaves a rook or more to be won.
fn is_unprotected(ply: &Ply) -> bool {
    let wins = |takes: Move| {
        let least = if takes.to() == ply.played.to() { 2 } else { material::value(Role::Rook) };
        material::after_exchange(ply.chess(), takes) >= least
    };
    ply.quiet_from().is_some() && ply.chess().capture_moves().into_iter().any(wins)
}

/// After a quiet move, a rook or queen that could move is left in peace with no safe move, and
/// still has none a move later.
fn paralyses(ply: &Ply) -> bool {
    let stuck = |number: usize| {
        let chess = ply.line.position(number.min(ply.line.len())).chess();
        let is_defenders_turn = number <= ply.line.len() && !chess.is_check();
        let (board, mut stuck) = (chess.board(), chess.us() & chess.board().rooks_and_queens());
        let safe =
            chess.legal_moves().into_iter().filter(|m| material::after_exchange(chess, *m) >= 0);
        safe.filter_map(Move::from).for_each(|from| stuck.discard(from));
        let is_in_peace = |square: &Square| crate::tactics::threats_to(board, *square).is_empty();
        stuck
            .into_iter()
            .filter(|square| is_defenders_turn && is_in_peace(square))
            .collect::<Bitboard>()
    };
    // One that only its own men shut in is undeveloped.
    let has_room = |square: Square| {
        (ply.after().attacks_from(square) & !ply.after().by_color(!ply.line.mover())).count() >= 2
    };
    ply.quiet_from().is_some()
        && (stuck(ply.number) & stuck(ply.number + 2)).into_iter().any(has_room)
}

/// A piece clears a line for one behind it: it goes to the line's end, or the other follows it.
fn is_bristol(ply: &Ply) -> bool {
    let (line, to) = (ply.line, ply.played.to());
    let Some(from) = ply.quiet_from().filter(|_| ply.after().sliders().contains(to)) else {
        return false;
    };
    let (ray, cleared) = (attacks::ray(from, to), attacks::between(from, to).with(from));
    let is_behind = |square: Square| square == from || attacks::between(square, to).contains(from);
    let is_the_end = ray.into_iter().all(|beyond| !attacks::between(from, beyond).contains(to));
    // A pawn may become the follower on the square that was left.
    let promotes = line.played(ply.number + 2).is_some_and(|m| m.is_promotion() && m.to() == from);
    let board = line.position(ply.number + if promotes { 2 } else { 0 }).board();
    let followers = board.attacks_to(to, line.mover(), board.occupied()) & board.sliders();
    followers.into_iter().filter(|square| is_behind(*square)).any(|follower| {
        let mut later = line.moves().skip(ply.number + 1).step_by(2);
        is_the_end || later.any(|m| m.from() == Some(follower) && cleared.contains(m.to()))
    })
}

/// Within four moves the king walks three squares away, against a queen.
fn starts_a_tour(ply: &Ply) -> bool {
    let own = ply.line.moves().skip(ply.number - 1).step_by(2).take(4);
    let walk: Vec<Square> =
        own.filter(|m| m.role() == Role::King && !m.is_castle()).map(Move::to).collect();
    let start = ply.played.from().filter(|_| ply.played.role() == Role::King);
    ply.after().by_piece((!ply.line.mover()).queen()).any()
        && start.is_some_and(|start| walk.iter().any(|square| square.distance(start) >= 3))
}

/// A piece of either side goes straight back to its square, takes nothing there, and repeats nothing.
fn switches_back(line: &Line) -> bool {
    let moves: Vec<Move> = line.moves().collect();
    moves.iter().zip(1..).any(|(out, ply)| {
        let mut own = moves.iter().zip(1..).skip(ply + 1).step_by(2);
        own.find(|(next, _)| next.from() == Some(out.to())).is_some_and(|(back, end)| {
            is_piece(out.role())
                && (back.role(), Some(back.to())) == (out.role(), out.from())
                && !back.is_capture()
                && (ply - 1..end)
                    .all(|earlier| line.position(earlier).board() != line.position(end).board())
                && (ply..end).any(|between| line.sum(between) != line.sum(between - 1))
        })
    })
}
