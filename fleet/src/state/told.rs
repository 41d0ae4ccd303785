//! What the cache keeps of a told item: its memo, and for another build the list of its answers.
//! With those fetched at once, it is told in one round.
//! The list is a guess: what it lacks is asked for as ever, and what is stale is not looked at.

use std::collections::HashMap;

use plytale_cache::Memo;
use plytale_chess::{Answer, Answers, Key, Question, digest};
use plytale_story::Settings;

use super::{State, to_json};
use crate::Result;

/// The cached answers that an item was last told from, fetched all at once.
#[derive(Default)]
pub struct Prefetched(HashMap<Key, Vec<u8>>);

impl Prefetched {
    /// A question's answer, if it is among them. It is not checked against the question.
    pub fn get(&self, question: &Question) -> Option<Answer> {
        // Working out a key takes a hash, which most rounds can do without.
        if self.0.is_empty() {
            return None;
        }
        Answer::from_bytes(self.0.get(&question.key())?)
    }

    /// How many answers were fetched.
    pub fn count(&self) -> usize {
        self.0.len()
    }
}

impl State {
    /// The cached story under a `Memo::key`. `None` if it is missing, damaged or another build's.
    pub async fn memo(&self, key: &str) -> Result<Option<Memo>> {
        let bytes: Vec<u8> =
            self.command(redis::cmd("GET").arg(self.shards.of_name(key).memo(key))).await?;
        Ok(Memo::from_bytes(&bytes))
    }

    /// Caches a told story under its `Memo::key`, for `fleet.cache_seconds`.
    pub async fn put_memo(&self, key: &str, memo: &Memo) -> Result<()> {
        self.cache(self.shards.of_name(key).memo(key), memo.to_bytes()).await
    }

    async fn cache(&self, key: String, bytes: Vec<u8>) -> Result<()> {
        self.command(redis::cmd("SET").arg((key, bytes, "EX", self.settings.cache_seconds.get())))
            .await
    }

    /// Fetches the answers that are listed for the item with this id, and are still cached.
    ///
    /// Empty if the item has no list for this engine and profile.
    pub async fn prefetch(&self, item: &str, settings: &Settings) -> Result<Prefetched> {
        let list: Vec<u8> =
            self.command(redis::cmd("GET").arg(self.list_of(item, settings))).await?;
        let keys: Vec<Key> = list.as_chunks().0.iter().map(|bytes| Key::from(*bytes)).collect();
        let entries = self.entries(&keys).await?;
        Ok(Prefetched(
            keys.into_iter().zip(entries).filter_map(|(key, entry)| Some((key, entry?))).collect(),
        ))
    }

    /// Lists which answers the item with this id was told from, for [`State::prefetch`] to fetch.
    pub async fn list_answers(
        &self,
        item: &str,
        settings: &Settings,
        answers: &Answers,
    ) -> Result<()> {
        let list: Vec<u8> =
            answers.iter().flat_map(|(question, _)| question.key().as_bytes().to_vec()).collect();
        self.cache(self.list_of(item, settings), list).await
    }

    fn list_of(&self, item: &str, settings: &Settings) -> String {
        let name = digest(to_json(&(item, &settings.engine, settings.profile)));
        self.shards.of_name(&name).answers_of(&name)
    }
}
