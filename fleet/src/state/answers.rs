//! Answers in Redis: one by one in the cache, and in packs with the items that use them.

use std::collections::HashMap;

use futures_util::future::try_join_all;
use plytale_chess::{Answer, Answers, Key, Question};
use redis::Pipeline;

use super::State;
use crate::Result;

/// Each question's text with its answer's bytes. Redis moves a pack whole, and never looks inside.
type Pack = Vec<(String, Vec<u8>)>;

/// Empty if there are no answers.
pub fn pack<'a>(answers: impl IntoIterator<Item = (&'a Question, &'a Answer)>) -> Vec<u8> {
    let entry =
        |(question, answer): (&Question, &Answer)| (question.to_string(), answer.to_bytes());
    let pack: Pack = answers.into_iter().map(entry).collect();
    if pack.is_empty() { Vec::new() } else { postcard::to_allocvec(&pack).expect("text and bytes") }
}

/// Takes in one of an item's fields. What is damaged is left out, and so is asked for again.
pub fn unpack(field: String, bytes: Vec<u8>, answers: &mut Answers) {
    let pack: Pack = match field.starts_with('#') {
        true => postcard::from_bytes(&bytes).unwrap_or_default(),
        false => vec![(field, bytes)],
    };
    for (text, bytes) in pack {
        if let Some((question, answer)) = text.parse().ok().zip(Answer::from_bytes(&bytes)) {
            let _ = answers.insert(question, answer.into());
        }
    }
}

impl State {
    /// Each question's cached answer, in order. A damaged entry is a miss.
    pub async fn cached(&self, questions: &[Question]) -> Result<Vec<Option<Answer>>> {
        let entries = self.entries(&Vec::from_iter(questions.iter().map(Question::key))).await?;
        let checked = |(question, entry): (&Question, Option<Vec<u8>>)| {
            Answer::from_bytes(&entry?).filter(|answer| answer.fits(question).is_ok())
        };
        Ok(questions.iter().zip(entries).map(checked).collect())
    }

    /// Caches answers, for `fleet.cache_seconds`.
    pub async fn cache_answers(&self, answers: &[(&Question, &Answer)]) -> Result<()> {
        let mut of_shard: HashMap<String, Pipeline> = HashMap::new();
        for (question, answer) in answers {
            let (key, lifetime) = (question.key(), self.settings.cache_seconds.get());
            let keys = self.shards.of_answer(key);
            let commands = of_shard.entry(keys.unused()).or_default();
            commands.set_ex(keys.answer(key), answer.to_bytes(), lifetime.into()).ignore();
        }
        try_join_all(of_shard.values().map(|commands| self.pipeline(commands))).await.map(drop)
    }

    pub(super) async fn entries(&self, keys: &[Key]) -> Result<Vec<Option<Vec<u8>>>> {
        if keys.is_empty() {
            return Ok(Vec::new());
        }
        let names = keys.iter().map(|key| self.shards.of_answer(*key).answer(*key));
        self.command(redis::cmd("MGET").arg(Vec::from_iter(names))).await
    }
}
