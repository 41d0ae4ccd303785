//! Continuations: good moves at random, on to a quiet position.

use std::collections::HashSet;

use fastrand::Rng;

use crate::{
    analyst::Analyst,
    game::{Game, Ranked, Record, Search},
};

/// A continuation has at least this many plies, counting the move that it starts with.
pub const PLIES: usize = 8;
const MOST_PLIES: usize = 16;
/// A good move scores no more than this below the best.
pub const GOOD: i32 = 50;
/// The first tries at a set of continuations are few, in case they all fail.
const FIRST_TRIES: usize = 4;
/// The search for continuations ends when fewer than one try in so many succeeds.
const TRIES_PER_SUCCESS: usize = 4;

/// A line of play, and where it has got to.
pub struct Walk<G: Game> {
    pub line: Record<G>,
    pub end: G::Position,
}

impl<G: Game> Walk<G> {
    pub fn new(start: &G::Position, moves: &[G::Move]) -> Walk<G> {
        let end = moves.iter().fold(start.clone(), |at, played| G::play(&at, *played));
        Walk { line: Record { start: start.clone(), moves: moves.to_vec() }, end }
    }

    pub fn then(&self, played: G::Move) -> Walk<G> {
        let mut line = self.line.clone();
        line.moves.push(played);
        Walk { line, end: G::play(&self.end, played) }
    }

    fn copy(&self) -> Walk<G> {
        Walk { line: self.line.clone(), end: self.end.clone() }
    }
}

/// Each of two moves as the start of a walk, with its score. There is none if the game is then over.
pub async fn compared<G: Game>(
    start: &G::Position,
    moves: [G::Move; 2],
    analyst: &mut Analyst<'_, G>,
) -> anyhow::Result<[(Walk<G>, Option<i32>); 2]> {
    let walks = moves.map(|own| Walk::<G>::new(start, &[own]));
    let ends = walks.each_ref().map(|walk| walk.end.clone());
    let mut replies = analyst.best(&ends, Search::VERDICT).await?.into_iter();
    Ok(walks.map(|walk| (walk, replies.next().flatten().map(|reply| -reply.score))))
}

pub fn good_move<M: Copy>(ranking: &[Ranked<M>], random: &mut Rng) -> Option<M> {
    let best = ranking.first()?.score;
    let good = Vec::from_iter(ranking.iter().filter(|own| best - own.score <= GOOD));
    random.choice(good).map(|own| own.played)
}

/// Up to `count` continuations of the beginnings, which are taken in turn. They end in different
/// quiet positions, with the first mover to move again and a score for that side that `is_wanted`.
pub async fn continuations<G: Game>(
    beginnings: &[Walk<G>],
    count: usize,
    is_wanted: impl Fn(i32) -> bool,
    analyst: &mut Analyst<'_, G>,
    random: &mut Rng,
) -> anyhow::Result<Vec<Walk<G>>> {
    let (mut found, mut ends, mut tried) = (Vec::new(), HashSet::new(), 0);
    let mut beginnings = beginnings.iter().cycle();
    while found.len() < count && tried < TRIES_PER_SUCCESS * (found.len() + 1) {
        let tries = if tried == 0 { FIRST_TRIES.min(count) } else { count - found.len() };
        let walks = beginnings.by_ref().take(tries).map(Walk::copy).collect();
        for (walk, score) in finish(walks, analyst, random).await? {
            if is_wanted(score) && ends.insert(G::write_position(&walk.end)) {
                found.push(walk);
            }
        }
        tried += tries;
    }
    Ok(found)
}

/// Those that come to rest, each with its last score. The game may end first, or stay sharp.
async fn finish<G: Game>(
    mut going: Vec<Walk<G>>,
    analyst: &mut Analyst<'_, G>,
    random: &mut Rng,
) -> anyhow::Result<Vec<(Walk<G>, i32)>> {
    let mut finished = Vec::new();
    while !going.is_empty() {
        let ends = Vec::from_iter(going.iter().map(|walk| walk.end.clone()));
        let rankings = analyst.rank(&ends, Search::CHOICES).await?;
        for (walk, ranking) in std::mem::take(&mut going).into_iter().zip(rankings) {
            let (Some(best), plies) = (ranking.first(), walk.line.moves.len()) else { continue };
            if plies >= PLIES && plies.is_multiple_of(2) && !G::is_forcing(&walk.end, best.played) {
                finished.push((walk, best.score));
            } else if plies < MOST_PLIES {
                going.extend(good_move(&ranking, random).map(|played| walk.then(played)));
            }
        }
    }
    Ok(finished)
}
