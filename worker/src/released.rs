//! The names and functions of earlier releases, at their old paths.

use async_channel::{Receiver, Sender};
use plytale_chess::Question;
pub use plytale_engine::{Fault, GaveUp, NoEngine, Searcher, discover, maia, tables, uci};
use plytale_fleet::message::Outcome;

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
