//! Expensive answers, under `answers/`, so that a flushed cache does not cost a night.

use object_store::{ObjectStoreExt, path::Path};
use plytale_chess::{Answer, Question};

use super::Store;
use crate::Result;

impl Store {
    /// A question's answer, if the store keeps it. One that is damaged is a miss.
    pub async fn answer(&self, question: &Question) -> Result<Option<Answer>> {
        let answer = self.get(&path(question)).await?.and_then(|bytes| Answer::from_bytes(&bytes));
        Ok(answer.filter(|answer| answer.fits(question).is_ok()))
    }

    /// Saves an answer, unless the store has one of the same size for that question.
    pub async fn keep_answer(&self, question: &Question, answer: &Answer) -> Result<()> {
        let (path, bytes) = (path(question), answer.to_bytes());
        let kept = tokio::time::timeout(self.limit, self.objects.head(&path)).await;
        if !matches!(kept, Ok(Ok(kept)) if kept.size == bytes.len() as u64) {
            self.put(&path, bytes).await?;
        }
        Ok(())
    }
}

fn path(question: &Question) -> Path {
    let key = question.key().to_string();
    format!("answers/{}/{key}", &key[..2]).into()
}
