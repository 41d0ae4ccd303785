//! Erasing users. An erasure reads the whole store, so all the names that are waiting share one,
//! and it goes on when its client has stopped waiting.

use std::{
    collections::BTreeMap,
    convert::Infallible,
    time::{Duration, Instant},
};

use axum::{Json, http::StatusCode};
use plytale_fleet::run::Fleet;
use plytale_settings::Config;
use plytale_story::PlayerName;
use schemars::JsonSchema;
use serde::Serialize;
use tokio::sync::watch;

use super::{
    error::{ApiError, Reply},
    parameters::Named,
};

/// How long a request waits. Proxies tend to give up after half a minute.
const PATIENCE: Duration = Duration::from_secs(20);
/// How long an outcome waits for its client to ask again. A later request is a new erasure.
const OUTCOME_KEPT: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Erasures(watch::Sender<BTreeMap<PlayerName, Stage>>);

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Waiting,
    Erasing,
    Ended { is_done: bool, at: Instant },
}

/// How an erasure stands.
#[derive(Serialize, JsonSchema)]
pub struct Erasure {
    /// False while it is going on. Repeat the request every few seconds until this is true.
    erased: bool,
}

pub async fn ask(
    erasures: &Erasures,
    Named(name): Named<String>,
) -> Reply<(StatusCode, Json<Erasure>)> {
    let name: PlayerName = name.parse().map_err(ApiError::bad)?;
    erasures.0.send_modify(|all| {
        all.retain(
            |_, stage| !matches!(stage, Stage::Ended { at, .. } if at.elapsed() > OUTCOME_KEPT),
        );
        all.entry(name.clone()).or_insert(Stage::Waiting);
    });
    let mut changes = erasures.0.subscribe();
    let is_going =
        |all: &BTreeMap<_, _>| matches!(all.get(&name), Some(Stage::Waiting | Stage::Erasing));
    let _ = tokio::time::timeout(PATIENCE, changes.wait_for(|all| !is_going(all))).await;
    let mut outcome = None;
    erasures.0.send_modify(|all| {
        if let Some(&Stage::Ended { is_done, .. }) = all.get(&name) {
            outcome = all.remove(&name).map(|_| is_done);
        }
    });
    match outcome {
        Some(true) => Ok((StatusCode::OK, Json(Erasure { erased: true }))),
        Some(false) => Err(ApiError::busy("the erasure could not be finished")),
        None => Ok((StatusCode::ACCEPTED, Json(Erasure { erased: false }))),
    }
}

impl Erasures {
    pub async fn serve(&self, fleet: &Fleet, on_fleet: bool, config: &Config) -> Infallible {
        let mut changes = self.0.subscribe();
        loop {
            let _ =
                changes.wait_for(|all| all.values().any(|stage| *stage == Stage::Waiting)).await;
            let names = self.move_on(Stage::Waiting, Stage::Erasing);
            let outcome = plytale_runner::erase(fleet, &names, on_fleet, config).await;
            match &outcome {
                Ok(found) => {
                    tracing::info!(users = names.len(), found.stories, found.mentions, "erased")
                }
                Err(error) => {
                    tracing::error!(error = format!("{error:#}"), "an erasure has failed")
                }
            }
            self.move_on(
                Stage::Erasing,
                Stage::Ended { is_done: outcome.is_ok(), at: Instant::now() },
            );
        }
    }

    fn move_on(&self, from: Stage, to: Stage) -> Vec<PlayerName> {
        let mut names = Vec::new();
        self.0.send_modify(|all| {
            for (name, stage) in all.iter_mut().filter(|(_, stage)| **stage == from) {
                *stage = to;
                names.push(name.clone());
            }
        });
        names
    }
}
