//! A greedy player that stands in for an engine. It is weak, but quick, and the same for either
//! colour, which Stockfish is not.

use plytale_chess::{Answer, Ending, Line, Position, Question, Score, Variation, material};
use shakmaty::{Move, Position as _, Square, uci::UciMove};

const PLIES: usize = 10;

pub fn answer(question: &Question) -> Answer {
    let start = question.position().expect("a question holds a position");
    let mut firsts = ranked(&start);
    let only = question.searchmoves();
    firsts.retain(|first| only.is_empty() || only.contains(&UciMove::from_chess960(*first)));
    firsts.truncate(question.limits().expect("a search").multipv.get().into());
    let mut variations: Vec<Variation> =
        firsts.into_iter().map(|first| variation(&start, first)).collect();
    variations.sort_by_key(|variation| std::cmp::Reverse(variation.score));
    Answer { depth: 1, nodes: 1, variations, ..Answer::default() }
}

fn variation(start: &Position, first: Move) -> Variation {
    let mut line = Line::new(start.clone());
    line.push(first);
    while line.len() < PLIES && line.end().ending().is_none() {
        line.push(ranked(line.end())[0]);
    }
    // Only a mate in one is sure to be forced.
    let score = match (line.end().ending(), line.len()) {
        (Some(Ending::Checkmate), 1) => Score::Mates(1),
        (Some(Ending::Checkmate), 2) => Score::Mated(1),
        _ => Score::Cp(100 * material::lead(line.end().board(), start.turn()) as i16),
    };
    Variation { score, moves: line.moves().map(UciMove::from_chess960).collect() }
}

fn ranked(position: &Position) -> Vec<Move> {
    let relative = |square: Square| if position.turn().is_white() { square } else { square.flip_vertical() } as u32;
    let mut moves = position.chess().legal_moves().to_vec();
    moves.sort_by_cached_key(|played| {
        let mates = position.chess().clone().play(*played).is_ok_and(|after| after.is_checkmate());
        let (from, to) = (played.from().map_or(0, relative), relative(played.to()));
        let shuffled = (from * 64 + to).wrapping_mul(2_654_435_761);
        (!mates, -material::after_exchange(position.chess(), *played), shuffled, played.promotion())
    });
    moves
}
