//! An engine that is replaced when it fails, a bounded number of times for each question.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use plytale_chess::{Answer, EngineId, Question};
use plytale_fleet::config::Driver;

use crate::engine::{Engine, Fault};

#[derive(Debug, thiserror::Error)]
#[error("the engine failed on {subject} in each of {attempts} attempts: {last}")]
pub struct GaveUp {
    subject: String,
    attempts: u8,
    last: Fault,
}

/// Starts its process when it is first needed, so a run from the cache starts only one.
pub struct Searcher {
    path: PathBuf,
    driver: Driver,
    engine: Option<Engine>,
}

impl Searcher {
    pub fn new(path: &Path, driver: Driver) -> Searcher {
        Searcher { path: path.into(), driver, engine: None }
    }

    pub async fn identify(&mut self) -> Result<EngineId, GaveUp> {
        let mut attempts = self.attempts();
        loop {
            match self.engine().await {
                Ok(engine) => return Ok(engine.id().clone()),
                Err(fault) => attempts.spend(fault, "starting")?,
            }
        }
    }

    pub async fn answer(&mut self, question: &Question) -> Result<Answer, GaveUp> {
        let mut attempts = self.attempts();
        loop {
            match self.search(question).await {
                Ok(answer) => return Ok(answer),
                Err(fault) => {
                    self.engine = None;
                    attempts.spend(fault, question.fen())?;
                }
            }
        }
    }

    async fn search(&mut self, question: &Question) -> Result<Answer, Fault> {
        let engine = self.engine().await?;
        // The file can be upgraded under a run, and one run never mixes two engines' answers.
        if engine.id() != question.engine() {
            return Err(Fault::Replaced(engine.id().clone()));
        }
        engine.search(question).await
    }

    async fn engine(&mut self) -> Result<&mut Engine, Fault> {
        let patience = Duration::from_secs(self.driver.hang_seconds.get().into());
        let engine = match self.engine.take() {
            Some(engine) => engine,
            None => Engine::start(&self.path, patience).await?,
        };
        Ok(self.engine.insert(engine))
    }

    fn attempts(&self) -> Attempts {
        Attempts { made: 0, allowed: self.driver.attempts.get() }
    }
}

struct Attempts {
    made: u8,
    allowed: u8,
}

impl Attempts {
    fn spend(&mut self, fault: Fault, subject: &str) -> Result<(), GaveUp> {
        self.made += 1;
        tracing::warn!(%fault, subject, attempt = self.made, "the engine failed");
        if self.made < self.allowed {
            return Ok(());
        }
        Err(GaveUp { subject: subject.to_owned(), attempts: self.made, last: fault })
    }
}
