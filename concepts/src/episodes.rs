//! Episodes: mistakes from held-out games, each with the positions that its two moves lead to.

use std::{collections::HashSet, ops::RangeInclusive, slice};

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::{
    analyst::Analyst,
    game::{Game, Ranked, Record, Search},
    records::{FIRST_PLY, Games},
    stored::{self, Course},
    walk::{PLIES, Walk, continuations},
};

const FORMAT: &str = "plytale-concept-episodes";
/// So many continuations of each move are shown to an explainer.
pub const SUPPORT: usize = 4;
/// So many of each of the three kinds are kept from it.
const HELD_OUT: usize = 8;
/// What a mistake loses. A greater loss is nearly always of material, and needs no concept.
const LOSS: RangeInclusive<i32> = 100..=300;
/// The score before it.
const UNDECIDED: RangeInclusive<i32> = -250..=250;
/// A game gives one episode, from the first of so many mistakes that has enough continuations.
const MISTAKES_TRIED: usize = 4;
/// A slip leaves the score no further than this below that of the mistake.
const SLIP_MARGIN: i32 = 100;
const SLIPS_AT_ONCE: usize = 16;
const SLIP_ROUNDS: usize = 6;

/// A mistake and the engine's move, with positions in the game's own notation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Episode {
    pub position: String,
    pub better: String,
    pub worse: String,
    /// The ends of the better move's continuations. The first [`SUPPORT`] are shown.
    pub positives: Vec<String>,
    /// The same for the mistake.
    pub negatives: Vec<String>,
    /// Ends where the better move was followed by a slip.
    pub nearby: Vec<String>,
}

/// The episodes that have been drawn so far. They do not depend on any library.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Episodes {
    course: Course,
    games_read: usize,
    pub(crate) episodes: Vec<Episode>,
}

impl Episodes {
    /// None yet.
    pub fn new(course: Course) -> Episodes {
        Episodes { course, games_read: 0, episodes: Vec::new() }
    }

    /// Reads their file. Drawing goes on as if it had never stopped.
    pub fn read(text: &str) -> anyhow::Result<Episodes> {
        stored::read(FORMAT, text)
    }

    /// Their file.
    pub fn write(&self) -> anyhow::Result<String> {
        stored::write(FORMAT, self)
    }

    /// What they depend on.
    pub fn course(&self) -> &Course {
        &self.course
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.episodes.len()
    }

    /// Looks for an episode in the next game. Returns false if there is no game left.
    pub async fn draw<G: Game>(&mut self, game: &mut G, games: &Games<G>) -> anyhow::Result<bool> {
        let (analyst, number) = (&mut Analyst::new(game), self.games_read);
        let next = games.some(number..number + 1, &self.course, analyst).await?;
        let Some(record) = next.first() else { return Ok(false) };
        let random = &mut self.course.random("episode", number);
        let mut mistakes = mistakes(record, analyst).await?;
        random.shuffle(&mut mistakes);
        for (position, played) in mistakes.into_iter().take(MISTAKES_TRIED) {
            if let Some(episode) = episode(&position, played, analyst, random).await? {
                self.episodes.push(episode);
                break;
            }
        }
        self.games_read += 1;
        Ok(true)
    }
}

/// The moves that look like mistakes at a glance.
async fn mistakes<G: Game>(
    record: &Record<G>,
    analyst: &mut Analyst<'_, G>,
) -> anyhow::Result<Vec<(G::Position, G::Move)>> {
    let positions = Vec::from_iter(record.positions().into_iter().skip(FIRST_PLY));
    let best = analyst.best(&positions, Search::GLANCE).await?;
    let moves = positions.into_iter().zip(record.moves.iter().skip(FIRST_PLY).copied());
    let mistake = |((position, played), best): (_, &[Option<Ranked<G::Move>>])| {
        let (before, reply) = best[0].zip(best[1])?;
        let is_mistake = before.played != played && LOSS.contains(&(before.score + reply.score));
        (is_mistake && UNDECIDED.contains(&before.score)).then_some((position, played))
    };
    Ok(moves.zip(best.windows(2)).filter_map(mistake).collect())
}

/// `None` if the mistake does not stand a second look, or has too few continuations that bear it out.
async fn episode<G: Game>(
    start: &G::Position,
    played: G::Move,
    analyst: &mut Analyst<'_, G>,
    random: &mut Rng,
) -> anyhow::Result<Option<Episode>> {
    let [Some(best)] = analyst.best(slice::from_ref(start), Search::CHOICES).await?[..] else {
        return Ok(None);
    };
    let [better, worse] = [best.played, played].map(|own| Walk::<G>::new(start, &[own]));
    let replies = analyst.best(&[better.end.clone(), worse.end.clone()], Search::VERDICT).await?;
    let [Some(to_better), Some(to_worse)] = replies[..] else { return Ok(None) };
    let (high, low) = (-to_better.score, -to_worse.score);
    if !LOSS.contains(&(high - low)) {
        return Ok(None);
    }

    let (middle, count) = ((high + low) / 2, SUPPORT + HELD_OUT);
    let mut negatives = continuations(&[worse], count, |own| own < middle, analyst, random).await?;
    if negatives.len() < count {
        return Ok(None);
    }
    let mut positives =
        continuations(&[better], count, |own| own > middle, analyst, random).await?;
    if positives.len() < count {
        return Ok(None);
    }
    let slips = slips(&positives, low - SLIP_MARGIN..=middle, analyst, random).await?;
    let nearby = continuations(&slips, HELD_OUT, |own| own < middle, analyst, random).await?;
    random.shuffle(&mut positives);
    random.shuffle(&mut negatives);

    let [positives, negatives, nearby] = [positives, negatives, nearby]
        .map(|walks| Vec::from_iter(walks.iter().map(|walk| G::write_position(&walk.end))));
    let distinct = HashSet::<_>::from_iter(positives.iter().chain(&negatives).chain(&nearby));
    Ok((distinct.len() == 2 * count + HELD_OUT).then(|| Episode {
        position: G::write_position(start),
        better: G::write_move(start, best.played),
        worse: G::write_move(start, played),
        positives,
        negatives,
        nearby,
    }))
}

/// Beginnings of the positives, each followed by a move of the first mover's that leaves such a score.
async fn slips<G: Game>(
    positives: &[Walk<G>],
    scores: RangeInclusive<i32>,
    analyst: &mut Analyst<'_, G>,
    random: &mut Rng,
) -> anyhow::Result<Vec<Walk<G>>> {
    let mut slips = Vec::new();
    for _ in 0..SLIP_ROUNDS {
        let any_move = |_| {
            let Record { start, moves } = &random.choice(positives)?.line;
            let before = Walk::<G>::new(start, &moves[..2 * random.usize(1..PLIES / 2)]);
            Some(before.then(random.choice(G::moves(&before.end))?))
        };
        let tries = Vec::from_iter((0..SLIPS_AT_ONCE).filter_map(any_move));
        let ends = Vec::from_iter(tries.iter().map(|walk| walk.end.clone()));
        for (walk, reply) in tries.into_iter().zip(analyst.best(&ends, Search::GLANCE).await?) {
            slips.extend(reply.is_some_and(|own| scores.contains(&-own.score)).then_some(walk));
        }
        if slips.len() >= HELD_OUT {
            break;
        }
    }
    Ok(slips)
}
