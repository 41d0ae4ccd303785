//! The answers that a story was told from, kept beside it. With them, telling it again needs
//! neither a cache nor an engine.

use std::collections::BTreeMap;

use plytale_chess::{Answer, Answers, Question};
use plytale_story::Settings;

use super::{Digest, FORMAT, Store, pack, parts::Part, to_json};
use crate::{FleetError, Result};

/// Half of a question's key. One story has too few questions for two to share it.
type ShortKey = [u8; 8];
/// Postcard's encoding of the version, the keys and their answers. Apart, the answers pack better.
type Packed = (u32, Vec<ShortKey>, Vec<Vec<u8>>);

/// The answers that one story was last told from, by one engine and profile.
#[derive(Clone, Debug, Default)]
pub struct KeptAnswers(BTreeMap<ShortKey, Vec<u8>>);

impl KeptAnswers {
    /// A question's answer, if it is among them. It is not checked against the question.
    pub fn get(&self, question: &Question) -> Option<Answer> {
        // Working out a key takes a hash, which a new story can do without.
        if self.0.is_empty() {
            return None;
        }
        Answer::from_bytes(self.0.get(&short_key(question))?)
    }

    /// What is to take their place once a story has been told from `used`. `None` if they hold all
    /// of those. A re-check uses only a few, so with `is_partial` the others stay.
    pub fn after(&self, used: &Answers, is_partial: bool) -> Option<KeptAnswers> {
        let used = used.iter().map(|(question, answer)| (short_key(question), answer.to_bytes()));
        let used: BTreeMap<_, _> = used.collect();
        if used.iter().all(|(key, answer)| self.0.get(key) == Some(answer)) {
            return None;
        }
        let others = self.0.clone().into_iter().filter(|_| is_partial);
        Some(KeptAnswers(others.chain(used).collect()))
    }
}

impl Store {
    /// The answers of the story with this id. Empty if there are none, or they are damaged.
    pub async fn kept_answers(&self, id: &str, settings: &Settings) -> Result<KeptAnswers> {
        let bytes = match self.part(&Digest::of(id), &part(settings)).await {
            Err(FleetError::Damaged { .. }) => None,
            found => found?,
        };
        let packed = bytes.and_then(|bytes| postcard::from_bytes::<Packed>(&bytes).ok());
        let (_, keys, answers) = packed.filter(|own| own.0 <= FORMAT).unwrap_or_default();
        Ok(KeptAnswers(keys.into_iter().zip(answers).collect()))
    }

    /// Whether the story with this id has answers by this engine and profile.
    pub async fn has_kept_answers(&self, id: &str, settings: &Settings) -> Result<bool> {
        self.has(&part(settings).path(&Digest::of(id))).await
    }

    /// Stores a story's answers, in place of those by the same engine and profile.
    pub async fn keep_answers(
        &self,
        id: &str,
        settings: &Settings,
        kept: KeptAnswers,
    ) -> Result<()> {
        let (keys, answers) = kept.0.into_iter().unzip();
        let bytes =
            postcard::to_allocvec::<Packed>(&(FORMAT, keys, answers)).expect("bytes and lists");
        self.put(&part(settings).path(&Digest::of(id)), pack(&bytes)).await
    }
}

pub(super) fn part(settings: &Settings) -> Part {
    Part::Answers(Digest::of(to_json(&(&settings.engine, settings.profile))))
}

fn short_key(question: &Question) -> ShortKey {
    let key = question.key();
    std::array::from_fn(|index| key.as_bytes()[index])
}
