//! Writing positions, one token at a time.

use std::ops::Range;

use candle_core::Result;
use fastrand::Rng;
use plytale_chess::Position;
use sha2::{Digest, Sha256};
use shakmaty::{CastlingMode, Chess, Setup};

use crate::{
    batch::Batch,
    cores,
    grammar::{Draft, Token},
    network::{Memory, Network},
};

/// So many are written side by side. A sample always has the same neighbours, so that its sums are
/// rounded alike however many samples are asked for.
const GROUP: u64 = 64;
/// Below 1, the network leaves out more of what it is unsure of.
const TEMPERATURE: f64 = 0.8;

/// Random numbers of their own for each use of a seed.
pub fn random(seed: u64, purpose: &str, number: u64) -> Rng {
    let hash = Sha256::digest(format!("{seed} {purpose} {number}"));
    Rng::with_seed(hash.iter().fold(0, |seed, byte| seed << 8 | u64::from(*byte)))
}

/// The samples of a seed that have these numbers. An illegal one is `None`.
pub fn sample(
    network: &Network,
    seed: u64,
    numbers: Range<u64>,
    theme: u32,
) -> Result<Vec<Option<Position>>> {
    let groups = Vec::from_iter(numbers.start / GROUP..numbers.end.div_ceil(GROUP));
    let written =
        cores::each(&groups, |group| write(network, theme, &mut random(seed, "samples", *group)))?;
    let written = written.into_iter().flatten().skip((numbers.start % GROUP) as usize);
    Ok(written.take(numbers.count()).collect())
}

fn write(network: &Network, theme: u32, random: &mut Rng) -> Result<Vec<Option<Position>>> {
    let (mut drafts, mut memory) = (vec![Draft::new(); GROUP as usize], Memory::default());
    let mut open = Vec::from_iter(&mut drafts);
    while !open.is_empty() {
        let mut batch = Batch::default();
        open.iter().for_each(|draft| batch.push(draft, theme));
        let scores = network.scores(&batch.into_inputs()?, open.len(), &mut memory)?;
        for (draft, scores) in open.iter_mut().zip(scores.to_vec2::<f32>()?) {
            draft.push(next_token(draft, &scores, random));
        }
        let going_on = open.iter().zip(0..).filter(|(draft, _)| !draft.is_complete());
        let going_on = Vec::from_iter(going_on.map(|(_, index)| index));
        if (1..open.len()).contains(&going_on.len()) {
            memory.keep(going_on)?;
        }
        open.retain(|draft| !draft.is_complete());
    }
    Ok(drafts.into_iter().map(|draft| position(draft, random.bool())).collect())
}

fn next_token(draft: &Draft, scores: &[f32], random: &mut Rng) -> Token {
    let mut allowed = draft.allowed();
    loop {
        let token = draw(&allowed, scores, random);
        allowed.retain(|other| *other != token);
        if allowed.is_empty() || !draft.is_dead_end(token) {
            return token;
        }
    }
}

fn draw(allowed: &[Token], scores: &[f32], random: &mut Rng) -> Token {
    let score = |token: &Token| f64::from(scores[token.index()]) / TEMPERATURE;
    let highest = allowed.iter().map(score).fold(f64::MIN, f64::max);
    let weights = Vec::from_iter(allowed.iter().map(|token| (score(token) - highest).exp()));
    let mut left = random.f64() * weights.iter().sum::<f64>();
    let drawn = allowed.iter().zip(weights).find(|(_, weight)| {
        left -= weight;
        left < 0.0
    });
    drawn.map_or(Token::END, |(token, _)| *token)
}

/// `None` unless it is legal, has a move to make, and can be reached by a move.
fn position(draft: Draft, is_for_black: bool) -> Option<Position> {
    let mut setup = Setup { board: draft.board, ..Setup::empty() };
    if is_for_black {
        setup.mirror();
    }
    let position = Position::from(setup.position::<Chess>(CastlingMode::Standard).ok()?);
    (position.ending().is_none() && position.a_way_here().is_some()).then_some(position)
}
