//! Whether a told concept also separates continuations that the teller never saw.
//!
//! A property's score is the least of three rates: true after the better move, false after the
//! played one, and false where the better move is followed by a later slip.

use std::{collections::HashMap, num::NonZeroU8, thread};

use anyhow::Context;
use fastrand::Rng;
use plytale_chess::{
    Answer, EngineId, Limits, Line, Position, Question,
    concepts::{Concept, Feature, Features},
};
use plytale_engine::{Searcher, discover};
use plytale_settings::Driver;
use plytale_story::{
    claim::{Claim, Contrast, Course, Headline},
    format::{Moment, Rung},
};
use shakmaty::{Move, Position as _};
use tokio::runtime::Runtime;

use crate::share;

const MOMENTS: usize = 120;
const WALKS: usize = 8;
const PLIES: usize = 8;
const DEPTH: u8 = 9;
const GOOD_CP: i32 = 50;
const SLIP_CP: i32 = 100;
/// How often a walk is drawn again because it ends where one of the teller's samples does.
const REDRAWS: usize = 8;

/// That a feature is there, or that it is not.
type Property = (Feature, bool);

pub fn report(moments: &[Moment]) -> anyhow::Result<()> {
    let contrast = |moment: &'_ Moment| {
        moment.consequence.claims.iter().find_map(|claim| match claim {
            Claim::Headline(Headline::Contrast(contrast)) => Some(Contrast::clone(contrast)),
            _ => None,
        })
    };
    let told: Vec<_> = moments.iter().filter_map(contrast).collect();
    let untold = moments.iter().filter(|moment| moment.consequence.rung == Rung::Score).count();
    let chosen = Rng::with_seed(1).choose_multiple(told.iter(), MOMENTS);
    let measure_all = |contrasts: &[&Contrast]| {
        let mut walker = Walker::new()?;
        contrasts
            .iter()
            .map(|contrast| walker.measure(contrast))
            .collect::<anyhow::Result<Vec<_>>>()
    };
    let halves = thread::scope(|scope| {
        let threads: Vec<_> =
            chosen.chunks(MOMENTS / 2).map(|half| scope.spawn(|| measure_all(half))).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().expect("no panic"))
            .collect::<anyhow::Result<Vec<_>>>()
    });
    let rows = halves?.concat();
    let mean = |index: usize| rows.iter().map(|row| row[index]).sum::<f64>() / rows.len() as f64;
    println!("{} of the {} moments that are told by a contrast", rows.len(), told.len());
    println!("ours {:.3}, material alone {:.3}, a random concept {:.3}", mean(0), mean(1), mean(2));
    println!(
        "our rates: {:.2} after the better move, {:.2} after the played one, {:.2} after a slip",
        mean(4),
        mean(5),
        mean(6)
    );
    println!(
        "ours {:.3}, with the {untold} on the score rung as 0",
        mean(0) * share(told.len(), told.len() + untold)
    );
    println!(
        "{:.1}% of the walks could not be kept apart from the teller's samples",
        100.0 * mean(3)
    );
    Ok(())
}

struct Walker {
    runtime: Runtime,
    searcher: Searcher,
    engine: EngineId,
    known: HashMap<Question, Answer>,
    random: Rng,
}

impl Walker {
    fn new() -> anyhow::Result<Walker> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let mut searcher = Searcher::new(&discover(None)?, Driver::default());
        let engine = runtime.block_on(searcher.identify())?;
        Ok(Walker { runtime, searcher, engine, known: HashMap::new(), random: Rng::with_seed(2) })
    }

    /// Ours, material's and a random concept's scores, the share of walks that were not new, and
    /// our three rates.
    fn measure(&mut self, contrast: &Contrast) -> anyhow::Result<[f64; 7]> {
        let start: Position = contrast.fen.parse()?;
        let read = |lines: &[String]| {
            lines.iter().map(|line| Line::read(start.clone(), line)).collect::<Result<Vec<_>, _>>()
        };
        let (better, played) = (read(&contrast.better)?, read(&contrast.played)?);
        let is_seen = |walk: &Line| {
            better.iter().chain(&played).any(|line| line.end().board() == walk.end().board())
        };
        let (mut held_out, mut seen) = ([(); 3].map(|()| Vec::new()), 0);
        for (kind, (first, slips)) in
            [(&better, false), (&played, false), (&better, true)].into_iter().enumerate()
        {
            for _ in 0..WALKS {
                let mut walk = self.walk(first[0].prefix(1), slips)?;
                for _ in 0..REDRAWS {
                    if is_seen(&walk) {
                        walk = self.walk(first[0].prefix(1), slips)?;
                    }
                }
                seen += usize::from(is_seen(&walk));
                held_out[kind].push(Features::of(walk.end().chess(), start.turn()));
            }
        }
        let taught = [&better, &played].map(|lines| {
            lines
                .iter()
                .map(|line| Features::of(line.end().chess(), start.turn()))
                .collect::<Vec<_>>()
        });
        let of = |ends: &[Features], there: bool| {
            ends.iter().flat_map(Features::iter).map(|feature| (feature, there)).collect::<Vec<_>>()
        };
        let mut all: Vec<Property> = Vec::new();
        for property in [of(&taught[0], true), of(&taught[1], false)].concat() {
            all.extend((!all.contains(&property)).then_some(property));
        }
        let material =
            all.iter().filter(|(feature, _)| matches!(feature.concept, Concept::Material { .. }));
        let material =
            material.max_by(|one, other| score(**one, &taught).total_cmp(&score(**other, &taught)));
        let ours = (contrast.feature, contrast.after == Course::Better);
        let rate = |index: usize| rate(ours, index, &held_out[index]);
        Ok([
            score(ours, &held_out),
            score(*material.context("every position has a balance")?, &held_out),
            all.iter().map(|property| score(*property, &held_out)).sum::<f64>() / all.len() as f64,
            share(seen, 3 * WALKS),
            rate(0),
            rate(1),
            rate(2),
        ])
    }

    /// Good moves at random, on until no capture is due, with one slip by the first mover if asked.
    fn walk(&mut self, mut line: Line, slips: bool) -> anyhow::Result<Line> {
        let slip_after = slips.then(|| 2 * self.random.usize(1..=3));
        while line.end().ending().is_none() && line.len() < 2 * PLIES {
            let is_slip = slip_after == Some(line.len());
            let ranked = self.ranked(line.end(), if is_slip { 12 } else { 3 })?;
            let gap = |(_, cp, _): &&(Move, i32, bool)| ranked[0].1 - cp;
            if line.len() >= PLIES && ranked[0].2 {
                break;
            }
            let mut choices: Vec<Move> = match is_slip {
                true => ranked.iter().filter(|m| gap(m) >= SLIP_CP).take(3).map(|m| m.0).collect(),
                false => ranked.iter().filter(|m| gap(m) <= GOOD_CP).map(|m| m.0).collect(),
            };
            if choices.is_empty() {
                choices = line.end().chess().legal_moves().to_vec();
                choices.retain(|legal| ranked.iter().all(|listed| listed.0 != *legal));
            }
            line.push(self.random.choice(choices).unwrap_or(ranked[0].0));
        }
        Ok(line)
    }

    /// Each move with its score, and whether its line begins with two plies that take nothing.
    fn ranked(&mut self, position: &Position, lines: u8) -> anyhow::Result<Vec<(Move, i32, bool)>> {
        let (depth, multipv) = (NonZeroU8::try_from(DEPTH)?, NonZeroU8::try_from(lines)?);
        let limits = Limits { hash_mb: 2, depth, node_cap: 1_000_000, multipv };
        let question = Question::new(&self.engine, limits, position, &[]).context("no move")?;
        if !self.known.contains_key(&question) {
            let answer = self.runtime.block_on(self.searcher.answer(&question))?;
            self.known.insert(question.clone(), answer);
        }
        let lines = self.known[&question].variations.iter().filter_map(|variation| {
            let line = Line::replay(position.clone(), &variation.moves).prefix(2);
            let is_quiet =
                line.moves().all(|played| !played.is_capture() && !played.is_promotion());
            Some((line.played(1)?, variation.score.centipawns(), is_quiet))
        });
        Ok(lines.collect())
    }
}

fn score(property: Property, sets: &[Vec<Features>]) -> f64 {
    sets.iter().enumerate().map(|(index, ends)| rate(property, index, ends)).fold(1.0, f64::min)
}

/// The first set is of positives, and the others of negatives.
fn rate((feature, there): Property, set: usize, ends: &[Features]) -> f64 {
    share(ends.iter().filter(|end| (end.has(feature) == there) == (set == 0)).count(), ends.len())
}
