//! A question's state: its cached answer, its lease and its waiters.

use std::time::Duration;

use plytale_chess::{Answer, Question};

use super::{BATCH, Millis, State, script};
use crate::{ItemRef, Lane, Queue, Result};

/// What a worker finds when it tries to take a job.
#[derive(Debug, PartialEq, Eq)]
pub enum JobClaim {
    /// Nobody waits for it.
    Unwanted,
    /// The cache has the answer, which these waiters lack.
    Answered(Answer, Vec<ItemRef>),
    /// Another worker has it, for this much longer unless it renews its lease.
    Held(Duration),
    /// The worker holds the lease, and is to answer the question.
    Yours {
        /// How often it has been started, this time included.
        tries: u64,
        /// The items that wait for the answer, or 500 of them if there are more.
        waiters: Vec<ItemRef>,
        /// The time since the job's message was sent.
        queued_for: Duration,
    },
}

/// What a question's waiters are given.
pub enum Settlement<'a> {
    /// A new answer, for the cache too.
    Searched(&'a Answer),
    /// An answer that is in the cache already, and does not count as a search.
    Known(&'a Answer),
    /// Why there is no answer. Every waiting item fails with this reason.
    Failed(&'a str),
}

pub struct Settled {
    pub at: Millis,
    /// Items that now wait for nothing.
    pub answered: Vec<ItemRef>,
    pub still_waiting: Vec<ItemRef>,
}

impl State {
    /// Each question's cached answer, in order. A damaged entry is a miss, and is removed.
    pub async fn cached(&self, questions: &[Question]) -> Result<Vec<Option<Answer>>> {
        let keys: Vec<String> = questions.iter().map(|q| self.keys.answer(q.key())).collect();
        let entries: Vec<Option<Vec<u8>>> = self.command(redis::cmd("MGET").arg(&keys)).await?;
        let mut answers = Vec::new();
        for (question, entry) in questions.iter().zip(entries) {
            answers.push(match entry {
                Some(bytes) => self.checked(question, &bytes).await?,
                None => None,
            });
        }
        Ok(answers)
    }

    /// Takes a job for `worker`, or renews its lease. Its message was put in `queue` at `sent`.
    pub async fn claim(
        &self,
        question: &Question,
        worker: &str,
        (queue, sent): (&Queue, Millis),
    ) -> Result<JobClaim> {
        let mut call = script!("claim");
        call.key(&self.job_keys(question)[..]);
        call.arg((question.to_string(), worker, self.lease(), self.keys.queue(queue), sent, BATCH));
        loop {
            let (kind, now, number, answer, waiters): (String, Millis, u64, Vec<u8>, Vec<String>) =
                self.invoke(&call).await?;
            let (waiters, queued_for) =
                (items(waiters), Duration::from_millis(now.saturating_sub(sent)));
            return Ok(match kind.as_str() {
                "yours" => JobClaim::Yours { tries: number, waiters, queued_for },
                "held" => JobClaim::Held(Duration::from_millis(number)),
                "answered" => match self.checked(question, &answer).await? {
                    Some(answer) => JobClaim::Answered(answer, waiters),
                    None => continue,
                },
                _ => JobClaim::Unwanted,
            });
        }
    }

    /// Gives a job up for another worker. The attempt counts only if the job was `at_fault`.
    pub async fn release(&self, question: &Question, worker: &str, at_fault: bool) -> Result<()> {
        let mut call = script!("release");
        call.key(self.keys.job(question.key())).arg((worker, if at_fault { 0 } else { -1 }));
        self.invoke(&call).await
    }

    pub(crate) async fn settle(
        &self,
        question: &Question,
        settlement: &Settlement<'_>,
        waiters: &[ItemRef],
    ) -> Result<Settled> {
        let (kind, outcome, nodes) = match settlement {
            Settlement::Searched(answer) => ("searched", answer.to_bytes(), answer.nodes),
            Settlement::Known(answer) => ("known", answer.to_bytes(), 0),
            Settlement::Failed(reason) => ("failed", reason.as_bytes().to_vec(), 0),
        };
        let (mut call, lifetime) = (script!("settle"), self.settings.cache_seconds.get());
        call.key(&self.job_keys(question)[..]);
        call.key(&Lane::BOTH.map(|lane| self.keys.sent(&Queue::Answered(lane)))[..]);
        call.arg((question.to_string(), kind, outcome, nodes.min(1 << 50), lifetime, BATCH));
        for item in waiters {
            call.key((self.keys.item(item), self.keys.needs(item), self.keys.run(&item.run)));
            call.arg(item.to_string());
        }
        let (at, answered, left) = self.invoke(&call).await?;
        Ok(Settled { at, answered: items(answered), still_waiting: items(left) })
    }

    fn job_keys(&self, question: &Question) -> [String; 6] {
        let (keys, key) = (&self.keys, question.key());
        let [users, nightly] =
            Lane::BOTH.map(|lane| keys.sent(&Queue::Jobs(lane, question.engine().clone())));
        [keys.job(key), keys.waiters(key), keys.answer(key), users, nightly, keys.marks()]
    }

    async fn checked(&self, question: &Question, bytes: &[u8]) -> Result<Option<Answer>> {
        let answer = Answer::from_bytes(bytes).filter(|answer| answer.fits(question).is_ok());
        if answer.is_none() {
            self.command::<()>(redis::cmd("DEL").arg(self.keys.answer(question.key()))).await?;
        }
        Ok(answer)
    }
}

fn items(names: Vec<String>) -> Vec<ItemRef> {
    names.iter().filter_map(|name| name.parse().ok()).collect()
}
