//! How often Maia's first choice is the move played, how well its shares fit, and its speed.

use std::{path::Path, time::Instant};

use anyhow::Context;
use plytale_chess::{EngineId, Question};
use plytale_engine::maia::Maia;
use plytale_producer::{Batch, Input, Selection, produce};
use plytale_settings::networks_in;
use plytale_story::tags;
use shakmaty::uci::UciMove;

use crate::share;

const POSITIONS: usize = 5000;
const OPENING_PLIES: usize = 10;

/// Each position is drawn evenly from all those after the opening, in every game.
pub fn report(data: &Path) -> anyhow::Result<()> {
    let (folder, engine) = (data.join("maia"), EngineId::new("none", &[]));
    let (networks, maia) = (networks_in(&folder)?, Maia::open(Some(&folder))?);
    let inputs = vec![Input::new(&data.join("games/rapid-evals.pgn"))?];
    let (sender, entries) = async_channel::unbounded();
    produce(&[Batch { inputs, selection: Selection::default() }], &sender)?;
    let entries = std::iter::from_fn(|| entries.try_recv().ok());
    let games: Vec<_> = entries.filter_map(|entry| entry.into_item().ok()?.0.game).collect();
    let places = games
        .iter()
        .flat_map(|game| (OPENING_PLIES..game.moves.len()).map(move |plies| (game, plies)));
    let places = fastrand::Rng::with_seed(1).choose_multiple(places, POSITIONS);

    // For each tenth of probability: the moves in it, their summed shares, and how many were played.
    let (mut right, mut tenths, mut times) = (0, [(0, 0, 0); 10], Vec::new());
    for (game, plies) in &places {
        let past = game.moves.prefix(*plies);
        let rating = tags::rating(&game.tags, past.end().turn().into()).context("no rating")?;
        let nearest = networks.iter().min_by_key(|(network, _)| network.rating.abs_diff(rating));
        let weights = nearest.context("no network")?.0.weights;
        let question = Question::prediction(&engine, weights, &past).context("no move")?;
        let started = Instant::now();
        let likely = maia.predict(weights, &question)?.likely;
        times.push(started.elapsed());
        let played = game.moves.played(plies + 1).map(UciMove::from_chess960);
        right += usize::from(likely.first().map(|(first, _)| *first) == played);
        for (uci, permille) in likely {
            let tenth = &mut tenths[usize::from(permille.0 / 100).min(9)];
            *tenth = (
                tenth.0 + 1,
                tenth.1 + usize::from(permille.0),
                tenth.2 + usize::from(Some(uci) == played),
            );
        }
    }
    times.sort();
    println!(
        "first choice played: {right} of {}, {:.1}%",
        places.len(),
        100.0 * share(right, places.len())
    );
    println!(
        "a prediction: median {:.1?}, 95th percentile {:.1?}",
        times[times.len() / 2],
        times[times.len() * 95 / 100]
    );
    for (moves, predicted, played) in tenths {
        println!(
            "{moves:>6} moves: predicted {:>4.1}%, played {:>4.1}%",
            share(predicted, moves) / 10.0,
            100.0 * share(played, moves)
        );
    }
    Ok(())
}
