//! The games that discovery and measuring draw on: records from files, or the engine against itself.

use std::ops::Range;

use anyhow::ensure;
use fastrand::Rng;
use plytale_producer::Input;

use crate::{
    analyst::Analyst,
    game::{Game, Ranked, Record, Search},
    stored::{Course, number_of},
    walk::good_move,
};

/// One game in so many is held out.
const GAMES_PER_HELD_OUT: u64 = 4;
/// No more are read, as they are held in memory.
const MOST_RECORDS: usize = 50_000;
/// The openings of many games are the same, so positions are taken from this ply on.
pub const FIRST_PLY: usize = 10;

const LONGEST_SELF_PLAY: usize = 150;
/// A game of self-play ends once a side is so far ahead.
const DECIDED: i32 = 600;
/// One move in so many is any of the engine's choices, however bad, so that there are mistakes.
const MOVES_PER_LAPSE: u32 = 6;

/// Which games are wanted. Only its moves decide which part a game is in, so no seed can make
/// a discovery see the games that it is measured on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Three games in four.
    Discovery,
    /// The rest.
    HeldOut,
}

/// A row of games.
pub struct Games<G: Game> {
    part: Part,
    /// `None` for self-play, which has no end.
    records: Option<Vec<Record<G>>>,
    digest: String,
}

impl<G: Game> Games<G> {
    /// The engine's games against itself.
    pub fn self_play(part: Part) -> Games<G> {
        Games { part, records: None, digest: "self-play".to_owned() }
    }

    /// One part of the games in some files. A faulty game is left out, and `skip` is told why.
    pub fn read(
        inputs: &[Input],
        part: Part,
        mut skip: impl FnMut(anyhow::Error),
    ) -> anyhow::Result<Games<G>> {
        let (mut records, mut all) = (Vec::new(), 0);
        for input in inputs {
            let read = G::read_records(input, |record| {
                match record {
                    Ok(record) => {
                        let number = fingerprint(&record);
                        let is_held_out = number.is_multiple_of(GAMES_PER_HELD_OUT);
                        let is_wanted = is_held_out == (part == Part::HeldOut);
                        records.extend(is_wanted.then_some((number, record)));
                        all += 1;
                    }
                    Err(fault) => skip(fault),
                }
                records.len() < MOST_RECORDS
            });
            read.unwrap_or_else(&mut skip);
        }
        ensure!(all > 0, "the input has no game of {}", G::NAME);
        ensure!(!records.is_empty(), "the input has too few games: only one in four is held out");
        // This shuffles them, whatever the order of the files. Of games that begin alike, one is enough.
        records.sort_by_key(|(number, _)| *number);
        records.dedup_by_key(|(number, _)| *number);
        let (numbers, records): (Vec<u64>, Vec<_>) = records.into_iter().unzip();
        Ok(Games {
            part,
            records: Some(records),
            digest: plytale_chess::digest(format!("{numbers:?}")),
        })
    }

    /// The course of work on these games.
    pub fn course(&self, game: &G, seed: u64) -> Course {
        Course { game: G::NAME.to_owned(), engine: game.engine(), games: self.digest.clone(), seed }
    }

    /// `None` for self-play.
    pub(crate) fn count(&self) -> Option<usize> {
        self.records.as_ref().map(Vec::len)
    }

    /// The games with these numbers, as far as there are any.
    pub(crate) async fn some(
        &self,
        numbers: Range<usize>,
        course: &Course,
        analyst: &mut Analyst<'_, G>,
    ) -> anyhow::Result<Vec<Record<G>>> {
        let Some(records) = &self.records else {
            let purpose = match self.part {
                Part::Discovery => "discovery game",
                Part::HeldOut => "held-out game",
            };
            return play(numbers.map(|number| course.random(purpose, number)), analyst).await;
        };
        Ok(records.iter().take(numbers.end).skip(numbers.start).cloned().collect())
    }
}

fn fingerprint<G: Game>(record: &Record<G>) -> u64 {
    // Fewer plies would not tell games apart, and more would take long to replay.
    const PLIES: usize = 40;
    let opening = record.moves.iter().take(PLIES);
    let reached = opening.fold(record.start.clone(), |at, played| G::play(&at, *played));
    number_of(&G::write_position(&reached))
}

/// One game for each source of random numbers, side by side.
async fn play<G: Game>(
    randoms: impl Iterator<Item = Rng>,
    analyst: &mut Analyst<'_, G>,
) -> anyhow::Result<Vec<Record<G>>> {
    let start = G::Position::default();
    let mut going = Vec::from_iter(randoms.enumerate().map(|(at, own)| (at, own, start.clone())));
    let mut records = vec![Record::<G> { start, moves: Vec::new() }; going.len()];
    for _ in 0..LONGEST_SELF_PLAY {
        let positions = Vec::from_iter(going.iter().map(|(.., position)| position.clone()));
        let mut rankings = analyst.rank(&positions, Search::CHOICES).await?.into_iter();
        going.retain_mut(|(index, random, position)| {
            let ranking = rankings.next().unwrap_or_default();
            let Some(played) = next_move(&ranking, random) else { return false };
            records[*index].moves.push(played);
            *position = G::play(position, played);
            true
        });
    }
    Ok(records)
}

fn next_move<M: Copy>(ranking: &[Ranked<M>], random: &mut Rng) -> Option<M> {
    ranking.first().filter(|best| best.score.abs() < DECIDED)?;
    match random.u32(..MOVES_PER_LAPSE) {
        0 => random.choice(ranking).map(|own| own.played),
        _ => good_move(ranking, random),
    }
}
