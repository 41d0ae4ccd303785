//! An engine that is replaced when it fails, a bounded number of times for each question.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use plytale_chess::{Answer, EngineId, Question};
use plytale_fleet::{config::Driver, telemetry::METRICS};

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

    /// A second one like this.
    pub fn another(&self) -> Searcher {
        Searcher::new(&self.path, self.driver)
    }

    /// Why this cannot search any position for an engine, if it cannot.
    pub(crate) async fn defect(&mut self, expected: &EngineId) -> Option<String> {
        match self.identify().await {
            Ok(found) => (found != *expected).then(|| Fault::Replaced(found).to_string()),
            Err(error) => Some(error.to_string()),
        }
    }

    pub async fn identify(&mut self) -> Result<EngineId, GaveUp> {
        let mut attempts = self.attempts();
        loop {
            match self.take_engine().await {
                Ok(engine) => return Ok(self.engine.insert(engine).id().clone()),
                Err(fault) => attempts.spend(fault, "starting")?,
            }
        }
    }

    pub async fn answer(&mut self, question: &Question) -> Result<Answer, GaveUp> {
        let mut attempts = self.attempts();
        loop {
            match self.search(question).await {
                Ok(answer) => return Ok(answer),
                Err(fault) => attempts.spend(fault, question.fen())?,
            }
        }
    }

    /// The engine is put back only after a whole answer, so one that fails or is given up is killed.
    async fn search(&mut self, question: &Question) -> Result<Answer, Fault> {
        let mut engine = self.take_engine().await?;
        // The file can be upgraded under a run, and one run never mixes two engines' answers.
        if engine.id() != question.engine() {
            return Err(Fault::Replaced(engine.id().clone()));
        }
        let answer = engine.search(question).await?;
        self.engine = Some(engine);
        Ok(answer)
    }

    async fn take_engine(&mut self) -> Result<Engine, Fault> {
        let patience = Duration::from_secs(self.driver.hang_seconds.get().into());
        match self.engine.take() {
            Some(engine) => Ok(engine),
            None => Engine::start(&self.path, patience).await,
        }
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
        METRICS.engine_restarts.inc();
        tracing::warn!(%fault, subject, attempt = self.made, "the engine failed");
        if self.made < self.allowed {
            return Ok(());
        }
        Err(GaveUp { subject: subject.to_owned(), attempts: self.made, last: fault })
    }
}
