//! Running rounds off the runtime, on as many threads as there are engines.

use std::collections::BTreeMap;

use plytale_cache::{CacheError, Memo, SqliteCache};
use plytale_chess::{Answer, Answers, Question};
use tokio::{runtime::Handle, task::JoinSet};

use super::{Index, Open};
use crate::{
    RunError,
    given::Given,
    round::{self, Cache, CachedAnswers, LookUp, Round},
};

/// An item that is back from its round.
pub struct Returned {
    pub index: Index,
    pub open: Box<Open>,
    pub round: Round,
}

pub struct Threads {
    /// A connection for each thread that is free.
    free: Vec<SqliteCache>,
    /// Earlier items go first.
    ready: BTreeMap<Index, Box<Open>>,
    busy: JoinSet<(SqliteCache, Result<Returned, RunError>)>,
}

impl Threads {
    pub fn new(cache: &SqliteCache, count: usize) -> Result<Threads, CacheError> {
        let free = (0..count).map(|_| cache.another()).collect::<Result<_, _>>()?;
        Ok(Threads { free, ready: BTreeMap::new(), busy: JoinSet::new() })
    }

    pub fn add(&mut self, index: Index, open: Box<Open>) {
        self.ready.insert(index, open);
        self.start();
    }

    /// `None` when no item is in a round. Safe to cancel.
    pub async fn next(&mut self) -> Option<Result<Returned, RunError>> {
        let ended = self.busy.join_next().await?;
        let (cache, returned) =
            ended.unwrap_or_else(|crash| std::panic::resume_unwind(crash.into_panic()));
        self.free.push(cache);
        self.start();
        Some(returned)
    }

    fn start(&mut self) {
        let Some(first) = self.ready.first_entry() else { return };
        let Some(file) = self.free.pop() else { return };
        let (index, mut open) = first.remove_entry();
        self.busy.spawn_blocking(move || {
            let answers = std::mem::take(&mut open.answers);
            let is_first = answers.count() == 0;
            let mut cache = InFile { file: &file, given: &open.given };
            let round =
                Handle::current().block_on(round::run(&open.given, answers, is_first, &mut cache));
            (file, round.map(|round| Returned { index, open, round }))
        });
    }
}

/// The cache file, on a thread that may block.
struct InFile<'a> {
    file: &'a SqliteCache,
    given: &'a Given,
}

impl Cache for InFile<'_> {
    type Error = RunError;

    async fn output(&mut self) -> Result<Option<Memo>, RunError> {
        Ok(self.file.memo(&self.given.memo_key())?)
    }

    async fn lend<T>(&mut self, step: impl FnOnce(LookUp) -> T) -> Result<T, RunError> {
        Ok(self.file.reading(step)?)
    }

    /// The whole file was at hand.
    async fn fetch(&mut self, questions: &[Question]) -> Result<Vec<Option<Answer>>, RunError> {
        Ok(vec![None; questions.len()])
    }

    async fn keep(
        &mut self,
        output: &Memo,
        _: &Answers,
        _: &CachedAnswers,
    ) -> Result<(), RunError> {
        Ok(self.file.put_memo(&self.given.memo_key(), output)?)
    }
}
