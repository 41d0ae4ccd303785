//! The natural reply that the engine avoids. Why it fails is often the whole point of a move.

use plytale_chess::{Line, Piece, Score, material};
use shakmaty::{Move, Position as _, Square};

use super::{
    Idea, IdeaKind, capped,
    gift::{self, Gift},
    probe,
    steps::is_forcing,
};
use crate::{
    claim::{Chance, Point, Purpose, Refuted, SquareName},
    lines::point,
    search::{Asked, Oracle, all},
};

/// A likely move must be this much worse for the defender than the engine's own, in centipawns, and
/// a capture or a retreat no more than this much better.
const WORSE_CP: i32 = 40;
/// From this score on, a refutation that is too long to show has still left no doubt.
const DECISIVE_CP: i32 = 250;
/// This is enough where the engine's own defence does better.
const CLEAR_CP: i32 = 150;
/// A refutation that takes nothing must have a point of at least this interest.
const LEAST_INTEREST: u8 = 55;

/// The first natural defence against an idea that has a short refutation. `past` leads up to the idea.
pub fn refuted(idea: &Idea, score: Score, past: &Line, oracle: &Oracle) -> Asked<Option<Refuted>> {
    let plies = (2..=idea.shown.min(5) + 1).step_by(2).filter(|ply| *ply <= idea.line.len());
    let found = all(plies.map(|ply| at(idea, ply, score, past, oracle)))?;
    Ok(found.into_iter().flatten().next())
}

fn at(
    idea: &Idea,
    ply: usize,
    score: Score,
    past: &Line,
    oracle: &Oracle,
) -> Asked<Option<Refuted>> {
    let (line, position) = (&idea.line, idea.line.position(ply - 1));
    let mut moves = captures(line, ply);
    let takes = !moves.is_empty();
    if !takes {
        moves = gift::shunned_flights(line, ply);
    }
    if moves.is_empty() && ply < idea.shown {
        moves.extend(Gift::at(line, ply).into_iter().flat_map(|gift| gift.safe_moves));
    }
    let is_obvious = !moves.is_empty();
    if moves.is_empty() && ply == 2 && idea.theme != IdeaKind::Mate {
        let likely = oracle.predict(&past.then(&line.prefix(1)))?;
        let first = likely.and_then(|likely| likely.moves.first().map(|(played, _)| *played));
        moves.extend(first.filter(|first| line.played(ply) != Some(*first)));
    }
    let Some(tried) = probe::best_of(position, &moves, oracle)? else { return Ok(None) };
    // A shallow search sees less of a big advantage than a deep one.
    let margin = if is_obvious { -WORSE_CP - capped(score).max(0) / 3 } else { WORSE_CP };
    let is_worse =
        matches!(tried.score, Score::Mated(_)) || capped(-tried.score) >= capped(score) + margin;
    let (Some(played), Some(answer), true) = (tried.first(), tried.line.played(2), is_worse) else {
        return Ok(None);
    };
    let refuted = |plies: usize| Refuted {
        ply,
        line: tried.line.prefix(plies).sans(),
        chance: None,
        point: None,
        score: None,
        duty: None,
    };
    if let Some((shown, chance)) = probe::punishment(&tried, 0) {
        let is_at_once = shown.len() == 2 || matches!(chance, Chance::Mate { .. });
        let duty = duty(&tried.line, played, answer.to()).filter(|_| is_at_once);
        return Ok(Some(Refuted { chance: Some(chance), duty, ..refuted(shown.len()) }));
    }
    // Attacking a piece once more is no answer to its retreat.
    let least_interest = if takes { LEAST_INTEREST } else { LEAST_INTEREST + 11 };
    let is_a_blow = |point: &Purpose| *point != Purpose::Point(Point::StopsCastling);
    let mut points = point::of(&tried.line, 2).into_iter().filter(is_a_blow);
    if let Some(Purpose::Point(point)) = points.next().filter(|p| p.interest() >= least_interest) {
        return Ok(Some(Refuted { point: Some(point), ..refuted(2) }));
    }
    let least = if takes {
        DECISIVE_CP.min(capped(score) + WORSE_CP).max(CLEAR_CP)
    } else {
        2 * DECISIVE_CP
    };
    let is_decisive = is_obvious && capped(-tried.score) >= least && is_forcing(&tried.line, 2);
    let plies = if is_forcing(&tried.line, 4) { 4 } else { 2 };
    Ok(is_decisive.then(|| Refuted { score: Some(-tried.score), ..refuted(plies) }))
}

/// The captures on the square where one seems to pay best, if the line does not take there.
fn captures(line: &Line, ply: usize) -> Vec<Move> {
    let (chess, last) = (line.position(ply - 1).chess(), line.played(ply - 1));
    let takes_back =
        |played: &Move| last.is_some_and(|last| last.is_capture() && last.to() == played.to());
    let gain = |played: &Move| material::after_exchange(chess, *played);
    let mut captures = chess.capture_moves().to_vec();
    captures.retain(|played| gain(played) >= if takes_back(played) { 0 } else { 2 });
    let place = |square: Square| (square.file(), line.mover().relative_rank(square.rank()));
    let square = captures.iter().max_by_key(|m| (gain(m), place(m.to()))).map(|best| best.to());
    let mut own = line.moves().skip(ply - 1).step_by(2).take(2);
    let is_played = own.any(|played| played.is_capture() && Some(played.to()) == square);
    captures.retain(|played| Some(played.to()) == square && !is_played);
    captures
}

/// The square that the defender's piece guarded before its move, and no longer does.
fn duty(line: &Line, played: Move, square: Square) -> Option<(Piece, SquareName)> {
    let guarded = line.start().board().attacks_from(played.from()?).contains(square);
    let guards = line.position(1).board().attacks_from(played.to()).contains(square);
    (guarded && !guards && square != played.to() && played.is_capture())
        .then_some((played.role().into(), SquareName(square)))
}
