//! An engine that is replaced when it fails, a bounded number of times for each question.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use plytale_chess::{Answer, EngineId, Limits, Method, Question, Weights};
use plytale_settings::{Config, ConfigError, Driver};

use crate::{
    maia::{Maia, MaiaError},
    stockfish::{Engine, Fault},
    tables::{Tables, TablesError},
};

/// Why a [`Searcher`] could not answer a question, or could not start its engine.
#[derive(Debug, thiserror::Error)]
pub enum GaveUp {
    /// The engine failed in every attempt that `driver.attempts` allows.
    #[error("the engine failed on {subject} in each of {attempts} attempts: {last}")]
    Engine {
        /// The FEN of the question, or "starting" if the engine was only asked to identify itself.
        subject: String,
        /// How many attempts were made.
        attempts: u8,
        /// What went wrong in the last attempt.
        last: Fault,
    },
    /// A prediction by Maia failed. It is tried only once.
    #[error(transparent)]
    Maia(#[from] MaiaError),
    /// A look in the tablebases failed. It is tried only once.
    #[error(transparent)]
    Tables(#[from] TablesError),
}

/// Answers questions one at a time, with an engine that it replaces after a fault. It starts the
/// engine's process when that is first needed, so a run from the cache starts only one.
pub struct Searcher {
    path: PathBuf,
    driver: Driver,
    engine: Option<Engine>,
    maia: Arc<Maia>,
    tables: Arc<Tables>,
    on_fault: fn(),
}

impl Searcher {
    /// Makes a searcher for the engine at `path`, without Maia or tablebases. It starts nothing
    /// yet.
    pub fn new(path: &Path, driver: Driver) -> Searcher {
        Searcher {
            path: path.into(),
            driver,
            engine: None,
            maia: Arc::default(),
            tables: Arc::default(),
            on_fault: || (),
        }
    }

    /// Gives it Maia's networks, so that it answers predictions too.
    pub fn with(self, maia: Maia) -> Searcher {
        Searcher { maia: maia.into(), ..self }
    }

    /// Gives it tablebases, so that it answers questions for them too.
    pub fn with_tables(self, tables: Tables) -> Searcher {
        Searcher { tables: tables.into(), ..self }
    }

    /// Makes the searcher that the settings describe, with its engine at `path`.
    pub fn configured(path: &Path, config: &Config) -> Result<Searcher, ConfigError> {
        let maia = Maia::open(config.maia.as_deref())?;
        let tables = Tables::open(config.syzygy.as_deref())?;
        Ok(Searcher::new(path, config.driver).with(maia).with_tables(tables))
    }

    /// Makes it call `on_fault` each time that it throws an engine away.
    pub fn counting_faults(self, on_fault: fn()) -> Searcher {
        Searcher { on_fault, ..self }
    }

    /// Makes a second searcher with an engine process of its own. The two share Maia's networks and
    /// the tablebases.
    pub fn another(&self) -> Searcher {
        Searcher {
            maia: self.maia.clone(),
            tables: self.tables.clone(),
            on_fault: self.on_fault,
            ..Searcher::new(&self.path, self.driver)
        }
    }

    /// Says why no search for the `expected` engine can work here: the engine does not start, or it
    /// is another one. `None` if all is well.
    pub async fn defect(&mut self, expected: &EngineId) -> Option<String> {
        match self.identify().await {
            Ok(found) => (found != *expected).then(|| Fault::Replaced(found).to_string()),
            Err(error) => Some(error.to_string()),
        }
    }

    /// The engine's name and networks, as it reports them. It starts the engine if none is running.
    pub async fn identify(&mut self) -> Result<EngineId, GaveUp> {
        let mut attempts = self.attempts();
        loop {
            match self.take_engine().await {
                Ok(engine) => return Ok(self.engine.insert(engine).id().clone()),
                Err(fault) => attempts.spend(fault, "starting")?,
            }
        }
    }

    /// Answers a question with the engine, Maia or the tablebases, as the question asks. A search
    /// that fails is tried again on a new process, until the attempts are spent.
    pub async fn answer(&mut self, question: &Question) -> Result<Answer, GaveUp> {
        let limits = match question.method() {
            Method::Search(limits) => limits,
            Method::Predict(weights) => return Ok(self.predict(weights, question).await?),
            Method::Tables => return Ok(self.look_up(question).await?),
        };
        let mut attempts = self.attempts();
        loop {
            match self.search(question, limits).await {
                Ok(answer) => return Ok(answer),
                Err(fault) => attempts.spend(fault, question.fen())?,
            }
        }
    }

    /// Off the runtime, which serves the other engines meanwhile.
    async fn predict(&self, weights: Weights, question: &Question) -> Result<Answer, MaiaError> {
        let (maia, question) = (self.maia.clone(), question.clone());
        let predicting = tokio::task::spawn_blocking(move || maia.predict(weights, &question));
        predicting.await.unwrap_or(Err(MaiaError::Crashed))
    }

    /// Off the runtime too, as it reads files.
    async fn look_up(&self, question: &Question) -> Result<Answer, TablesError> {
        let (tables, question) = (self.tables.clone(), question.clone());
        let looking = tokio::task::spawn_blocking(move || tables.answer(&question));
        looking.await.unwrap_or(Err(TablesError::Crashed))
    }

    /// The engine is put back only after a whole answer, so one that fails or is given up is killed.
    async fn search(&mut self, question: &Question, limits: Limits) -> Result<Answer, Fault> {
        let mut engine = self.take_engine().await?;
        // The file can be upgraded under a run, and one run never mixes two engines' answers.
        if engine.id() != question.engine() {
            return Err(Fault::Replaced(engine.id().clone()));
        }
        let answer = engine.search(question, limits).await?;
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
        Attempts { made: 0, allowed: self.driver.attempts.get(), on_fault: self.on_fault }
    }
}

struct Attempts {
    made: u8,
    allowed: u8,
    on_fault: fn(),
}

impl Attempts {
    fn spend(&mut self, fault: Fault, subject: &str) -> Result<(), GaveUp> {
        self.made += 1;
        (self.on_fault)();
        tracing::warn!(%fault, subject, attempt = self.made, "the engine failed");
        if self.made < self.allowed {
            return Ok(());
        }
        Err(GaveUp::Engine { subject: subject.to_owned(), attempts: self.made, last: fault })
    }
}
