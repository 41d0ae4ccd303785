//! The worker: takes questions, puts them to a Stockfish process, and survives that process.

mod discover;
mod engine;
mod jobs;
pub mod maia;
mod process;
mod searcher;
mod service;
pub mod tables;
pub mod uci;

use async_channel::{Receiver, Sender};
pub use discover::{NoEngine, discover};
pub use engine::Fault;
use plytale_chess::Question;
use plytale_fleet::message::Outcome;
pub use searcher::{GaveUp, Searcher};
pub use service::{WorkerError, serve};

/// Answers questions with one engine until either channel closes.
pub async fn work(mut searcher: Searcher, jobs: Receiver<Question>, outcomes: Sender<Outcome>) {
    while let Ok(question) = jobs.recv().await {
        let result =
            searcher.answer(&question).await.map(Into::into).map_err(|error| error.to_string());
        if outcomes.send(Outcome { question, result }).await.is_err() {
            break;
        }
    }
}
