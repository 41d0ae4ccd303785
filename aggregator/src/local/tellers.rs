//! Calling `tell` off the runtime, on as many threads as there are engines.

use std::{collections::BTreeMap, sync::Arc};

use plytale_chess::Backed;
use plytale_fleet::{
    cache::{CacheError, SqliteCache},
    memo::Memo,
};
use plytale_story::{Needs, Settings, Telling, tell};
use tokio::task::JoinSet;

use super::{Index, Open};

/// What one call of `tell` has come to.
pub struct Round {
    pub index: Index,
    pub open: Box<Open>,
    pub cache_hits: u64,
    pub result: Result<Box<Memo>, Needs>,
}

pub struct Tellers {
    settings: Arc<Settings>,
    /// A connection for each thread that is free.
    free: Vec<SqliteCache>,
    /// Earlier items go first.
    ready: BTreeMap<Index, Box<Open>>,
    busy: JoinSet<(SqliteCache, Result<Round, CacheError>)>,
}

impl Tellers {
    pub fn new(
        settings: &Settings,
        cache: &SqliteCache,
        threads: usize,
    ) -> Result<Tellers, CacheError> {
        let free = (0..threads).map(|_| cache.another()).collect::<Result<_, _>>()?;
        Ok(Tellers {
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
            self.busy.spawn_blocking(move || {
                let round = round(index, open, &settings, &cache);
                (cache, round)
            });
        }
    }
}

fn round(
    index: Index,
    mut open: Box<Open>,
    settings: &Settings,
    cache: &SqliteCache,
) -> Result<Round, CacheError> {
    let key = |open: &Open| Memo::key(&(&open.item).into(), settings);
    if open.answers.count() == 0
        && let Some(memo) = cache.memo(&key(&open))?
    {
        return Ok(Round { index, open, cache_hits: memo.answers, result: Ok(memo.into()) });
    }
    let (telling, (answers, found)) = cache.reading(|look_up| {
        let answers = Backed::new(std::mem::take(&mut open.answers), look_up);
        (tell(&open.item, settings, &answers), answers.into_parts())
    })?;
    let result = match telling {
        Telling::Told(story) => {
            let memo = Memo::new(*story, answers.count());
            cache.put_memo(&key(&open), &memo)?;
            Ok(memo.into())
        }
        Telling::Needs(needs) => {
            open.answers = answers;
            Err(needs)
        }
    };
    Ok(Round { index, open, cache_hits: found.len() as u64, result })
}
