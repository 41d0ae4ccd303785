//! Episodes: mistakes from held-out games, each with the positions that its two moves lead to.

use std::{collections::HashSet, ops::RangeInclusive, slice};

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::{
    analyst::Analyst,
    game::{Game, Ranked, Record, Search},
    records::{FIRST_PLY, Games},
    stored::{self, Course},
    walk::{PLIES, Walk, compared, continuations},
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
/// So many moves of a game are tried for a made-up mistake, each up to so many turns too early.
const EARLY_MOVES: usize = 32;
const TURNS_EARLY: usize = 20;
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
    /// The game did not have this move here.
    #[serde(default)]
    pub is_made_up: bool,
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

    /// How many of the first so many have a made-up mistake.
    pub fn made_up(&self, count: usize) -> usize {
        self.episodes.iter().take(count).filter(|own| own.is_made_up).count()
    }

    /// Looks for an episode in the next game. Returns false if there is no game left.
    /// Strong players make few mistakes, so after the last game each is read again for a made-up one.
    pub async fn draw<G: Game>(&mut self, game: &mut G, games: &Games<G>) -> anyhow::Result<bool> {
        let again = games.count().and_then(|count| self.games_read.checked_sub(count));
        let (analyst, number) = (&mut Analyst::new(game), again.unwrap_or(self.games_read));
        let next = games.some(number..number + 1, &self.course, analyst).await?;
        let Some(record) = next.first() else { return Ok(false) };
        let random = &mut self.course.random("episode", self.games_read);
        let moves = match again {
            None => {
                record.positions().into_iter().zip(record.moves.clone()).skip(FIRST_PLY).collect()
            }
            Some(_) => too_early(record, random),
        };
        let mut mistakes = mistakes(moves, analyst).await?;
        random.shuffle(&mut mistakes);
        for (position, played) in mistakes.into_iter().take(MISTAKES_TRIED) {
            if let Some(episode) = episode(&position, played, analyst, random).await? {
                self.episodes.push(Episode { is_made_up: again.is_some(), ..episode });
                break;
            }
        }
        self.games_read += 1;
        Ok(true)
    }
}

/// Positions of a game, each with a later move of the same side. That is more natural than any legal move.
fn too_early<G: Game>(record: &Record<G>, random: &mut Rng) -> Vec<(G::Position, G::Move)> {
    let positions = record.positions().into_iter().enumerate().skip(FIRST_PLY);
    let drawn = random.choose_multiple(positions, EARLY_MOVES);
    let with_move = |(ply, position)| {
        let legal = G::moves(&position);
        let later = record.moves.iter().skip(ply + 2).step_by(2).take(TURNS_EARLY);
        let played = random.choice(Vec::from_iter(later.filter(|own| legal.contains(own))))?;
        Some((position, *played))
    };
    drawn.into_iter().filter_map(with_move).collect()
}

/// Those that look like mistakes at a glance.
async fn mistakes<G: Game>(
    moves: Vec<(G::Position, G::Move)>,
    analyst: &mut Analyst<'_, G>,
) -> anyhow::Result<Vec<(G::Position, G::Move)>> {
    let both = moves.iter().flat_map(|(before, played)| [before.clone(), G::play(before, *played)]);
    let best = analyst.best(&Vec::from_iter(both), Search::GLANCE).await?;
    let mistake = |((position, played), best): (_, &[Option<Ranked<G::Move>>])| {
        let (before, reply) = best[0].zip(best[1])?;
        let is_mistake = before.played != played && LOSS.contains(&(before.score + reply.score));
        (is_mistake && UNDECIDED.contains(&before.score)).then_some((position, played))
    };
    Ok(moves.into_iter().zip(best.chunks(2)).filter_map(mistake).collect())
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
    let both = compared(start, [best.played, played], analyst).await?;
    let [(better, Some(high)), (worse, Some(low))] = both else { return Ok(None) };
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
        is_made_up: false,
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
