//! `plytale puzzles train`.

use std::time::{Duration, Instant};

use plytale_generator::{Corpus, Recipe, Shape, Training};

use super::model::{self, Folder};
use crate::{
    args::Train,
    exit::{Exit, Stopped, Usage},
    folder::is_taken,
    running::unless_stopped,
    terminal::{self, Progress, generator as text},
};

const STEPS: u32 = 4000;
const BATCH: u16 = 256;
const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(300);

pub async fn run(args: Train) -> anyhow::Result<Exit> {
    let started = Instant::now();
    let (folder, earlier) = Folder::open(&args.out, Training::from_bytes)?;
    let old = earlier.as_ref().map(Training::recipe);
    let usual = old.map_or(Shape::USUAL, |old| old.shape);
    let shape =
        Shape::new(args.width.unwrap_or(usual.width()), args.layers.unwrap_or(usual.layers()));
    let shape = shape.map_err(Usage::new)?;
    let (corpus, skipped) = model::corpus(&args.inputs)?;
    let recipe = Recipe {
        seed: args.seed.or(old.map(|old| old.seed)).unwrap_or(1),
        shape,
        steps: args.steps.or(old.map(|old| old.steps)).unwrap_or(STEPS),
        batch: args.batch.or(old.map(|old| old.batch)).unwrap_or(BATCH),
        corpus: corpus.digest(),
    };
    if let Some(what) = old.and_then(|old| old.difference(&recipe)) {
        return Err(is_taken(&args.out, &format!("a training with {what}")).into());
    }
    terminal::warn(&text::corpus(&corpus));

    let mut training = earlier.map_or_else(|| Training::new(recipe, &corpus), Ok)?;
    let (first, last, progress) = (training.steps(), training.recipe().steps, Progress::new());
    let stepping = async {
        let mut saved = Instant::now();
        report(&training, &corpus, &progress)?;
        while training.steps() < last {
            let loss = training.step(&corpus)?;
            let share = f64::from(training.steps() - first) / f64::from(last - first);
            progress.show(Some(share), &text::step(training.steps(), last, loss));
            if args.minutes.is_some_and(|most| started.elapsed() >= most) {
                break;
            }
            if saved.elapsed() >= BETWEEN_CHECKPOINTS {
                folder.save(&training.to_bytes()?, &training.generator(&corpus))?;
                report(&training, &corpus, &progress)?;
                saved = Instant::now();
            }
            // A signal is taken here, between two steps.
            tokio::task::yield_now().await;
        }
        Ok(())
    };
    let outcome = unless_stopped(stepping, "The same command carries on from this step.").await;
    if outcome.as_ref().err().is_none_or(|error| error.is::<Stopped>()) {
        folder.save(&training.to_bytes()?, &training.generator(&corpus))?;
    }
    outcome?;
    if training.steps() > first {
        report(&training, &corpus, &progress)?;
    }
    drop(progress);
    terminal::print(&text::written(&folder.weights(), last - training.steps()));
    Ok(Exit::after(1, skipped))
}

fn report(training: &Training, corpus: &Corpus, progress: &Progress) -> anyhow::Result<()> {
    let line = text::held_out(training.steps(), training.held_out_loss(corpus)?);
    progress.above(|| terminal::warn(&line));
    Ok(())
}
