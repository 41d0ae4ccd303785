//! The shallow searches that a coach's questions come to.

use plytale_chess::{Line, Position, Score};
use shakmaty::{Bitboard, Board, CastlingMode, Chess, EnPassantMode, Move, Position as _};

use super::{MovePair, capped, gain::is_direct, gift};
use crate::{
    claim::Chance,
    lines::{HORIZON, Reading, gain, is_won_outright, spoils},
    search::{Asked, Candidate, Oracle, Search},
};

/// A refutation that takes longer is no short answer to "why not?".
const LONGEST_REFUTATION: usize = 5;

/// A mate needs only its first move told, and so may be longer.
const LONGEST_MATE: usize = 11;

/// What would have happened if the mover had passed.
pub struct Pass {
    line: Line,
    /// How much worse the mistake is than passing, in centipawns.
    pub harm: i32,
    pub is_mated: bool,
}

impl Pass {
    pub fn first(&self) -> Option<Move> {
        self.line.played(1)
    }
}

/// `reply` is the other side's score after the mistake. There is no passing in check.
pub fn pass(choice: &MovePair, reply: Score, oracle: &Oracle) -> Asked<Option<Pass>> {
    let Some(passed) = choice.before().passed().filter(|_| oracle.rules().explain) else {
        return Ok(None);
    };
    let Candidate { score, line, .. } = oracle.rank(&passed, Search::Threat)?.best;
    Ok(Some(Pass {
        line,
        is_mated: matches!(score, Score::Mates(_)),
        harm: capped(reply) - capped(score),
    }))
}

/// The best of some moves, if the rules allow probes.
pub fn best_of(position: &Position, moves: &[Move], oracle: &Oracle) -> Asked<Option<Candidate>> {
    if oracle.rules().explain { oracle.best_of(position, moves) } else { Ok(None) }
}

/// The same move in another position, if it is legal there and still takes what it took.
pub fn again(position: &Position, played: Move) -> Option<Move> {
    let is_it =
        |legal: &Move| is_same(*legal, played) && (legal.is_capture() || !played.is_capture());
    position.chess().legal_moves().into_iter().find(is_it)
}

/// The same piece goes the same way.
pub fn is_same(one: Move, other: Move) -> bool {
    let way = |played: Move| (played.role(), played.from(), played.to(), played.promotion());
    way(one) == way(other)
}

/// How a move is punished in a few plies: the line up to there, and the mate or the material.
/// What the move itself took must be won back, and `more` besides.
pub fn punishment(tried: &Candidate, more: i32) -> Option<(Line, Chance)> {
    let answer = tried.line.suffix(tried.line.len().min(1));
    if let Score::Mated(moves) = tried.score {
        return (answer.mates()
            && answer.len() <= LONGEST_MATE
            && answer.len() < 2 * usize::from(moves))
        .then(|| (tried.line.clone(), Chance::Mate { moves }));
    }
    let owed = (tried.line.sum(tried.line.len().min(1)) + more).max(1);
    let payoff = Reading::of(&answer, owed - 1)?.payoff;
    let payoff =
        if is_won_outright(&answer, 1) && answer.sum(1) >= owed.max(3) { 1 } else { payoff };
    // A shallow line is believed only as far as it is forcing, and gives nothing away by choice.
    let is_forced = is_direct(&answer, payoff) && gift::plies_before(&answer, payoff) == payoff;
    let chance = Chance::Material { spoils: spoils(&answer.prefix(payoff)) };
    (payoff <= LONGEST_REFUTATION && is_forced).then(|| (tried.line.prefix(payoff + 1), chance))
}

/// Whether a move that is tried gets mated, or loses so many points of material before long.
pub fn loses(tried: &Candidate, points: i32) -> bool {
    let answer = tried.line.suffix(tried.line.len().min(1));
    let took = tried.line.sum(tried.line.len().min(1));
    // Pawns come and go at the far end of a shallow line.
    let horizon = if points > 1 { HORIZON } else { LONGEST_REFUTATION };
    matches!(tried.score, Score::Mated(_)) || gain(&answer, 1..=horizon) >= Some(took + points)
}

/// The score of the side to move on an edited board, if that is a quiet and legal position.
pub fn edited(
    position: &Position,
    edit: impl Fn(&mut Board),
    oracle: &Oracle,
) -> Asked<Option<Score>> {
    let mut setup = position.chess().to_setup(EnPassantMode::Legal);
    edit(&mut setup.board);
    setup.ep_square = None;
    setup.castling_rights &= setup.board.rooks();
    setup.promoted = Bitboard::EMPTY;
    let chess = setup.position::<Chess>(CastlingMode::Chess960).ok();
    // Through a FEN, which is where an engine's positions are validated.
    let valid = chess.and_then(|chess| Position::from(chess).fen().parse::<Position>().ok());
    let quiet = valid.filter(|valid| !valid.is_check() && oracle.rules().explain);
    quiet.map(|quiet| Ok(oracle.rank(&quiet, Search::Threat)?.score())).transpose()
}
