//! Calling `tell` off the runtime, on as many threads as there are engines.

use std::{
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use plytale_chess::{Backed, Recall};
use plytale_fleet::{
    cache::{CacheError, SqliteCache},
    memo::Memo,
};
use plytale_story::{Item, Needs, Settings, Telling};
use tokio::task::JoinSet;

use super::{Index, Open};

/// What one call of `tell` has come to.
pub struct Round {
    pub index: Index,
    pub open: Box<Open>,
    pub cache_hits: u64,
    pub result: Step,
}

pub enum Step {
    Told(Box<Memo>),
    Needs(Needs),
    /// Why the item fails. The other items go on.
    Crashed(String),
}

pub type Tell = fn(&Item, &Settings, &dyn Recall) -> Telling;

pub struct Tellers {
    tell: Tell,
    settings: Arc<Settings>,
    /// A connection for each thread that is free.
    free: Vec<SqliteCache>,
    /// Earlier items go first.
    ready: BTreeMap<Index, Box<Open>>,
    busy: JoinSet<(SqliteCache, Result<Round, CacheError>)>,
}

impl Tellers {
    pub fn new(
        tell: Tell,
        settings: &Settings,
        cache: &SqliteCache,
        threads: usize,
    ) -> Result<Tellers, CacheError> {
        let free = (0..threads).map(|_| cache.another()).collect::<Result<_, _>>()?;
        Ok(Tellers {
            tell,
            settings: settings.clone().into(),
            free,
            ready: BTreeMap::new(),
            busy: JoinSet::new(),
        })
    }

    pub fn add(&mut self, index: Index, open: Box<Open>) {
        self.ready.insert(index, open);
        self.start();
    }

    /// `None` when there is nothing to tell. Safe to cancel.
    pub async fn next(&mut self) -> Option<Result<Round, CacheError>> {
        let ended = self.busy.join_next().await?;
        let (cache, round) =
            ended.unwrap_or_else(|crash| std::panic::resume_unwind(crash.into_panic()));
        self.free.push(cache);
        self.start();
        Some(round)
    }

    fn start(&mut self) {
        if let Some(first) = self.ready.first_entry()
            && let Some(cache) = self.free.pop()
        {
            let ((index, open), settings) = (first.remove_entry(), self.settings.clone());
            let tell = self.tell;
            self.busy.spawn_blocking(move || {
                let round = round(tell, index, open, &settings, &cache);
                (cache, round)
            });
        }
    }
}

fn round(
    tell: Tell,
    index: Index,
    mut open: Box<Open>,
    settings: &Settings,
    cache: &SqliteCache,
) -> Result<Round, CacheError> {
    let key = |open: &Open| Memo::key(&(&open.item).into(), settings);
    if open.answers.count() == 0
        && let Some(memo) = cache.memo(&key(&open))?
    {
        return Ok(Round {
            index,
            open,
            cache_hits: memo.answers,
            result: Step::Told(memo.into()),
        });
    }
    let (telling, (answers, found)) = cache.reading(|look_up| {
        let answers = Backed::new(std::mem::take(&mut open.answers), look_up);
        let telling = catch_unwind(AssertUnwindSafe(|| tell(&open.item, settings, &answers)));
        (telling, answers.into_parts())
    })?;
    let result = match telling {
        Ok(Telling::Told(story)) => {
            let memo = Memo::new(*story, answers.count());
            cache.put_memo(&key(&open), &memo)?;
            Step::Told(memo.into())
        }
        Ok(Telling::Needs(needs)) => {
            open.answers = answers;
            Step::Needs(needs)
        }
        Err(panic) => {
            let said = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref().copied());
            Step::Crashed(format!("telling it crashed: {}", said.unwrap_or_default()))
        }
    };
    Ok(Round { index, open, cache_hits: found.len() as u64, result })
}
