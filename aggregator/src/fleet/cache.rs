//! The fleet's cache: Redis, and the store for answers that took long to get.

use std::{panic::resume_unwind, sync::Arc};

use plytale_cache::Memo;
use plytale_chess::{Answer, Answers, Question};
use plytale_fleet::{FleetError, Result, run::Fleet, state::Prefetched, store::RunItem};

use crate::{
    given::Given,
    round::{Cache, CachedAnswers, LookUp},
};

pub struct OnServers<'a> {
    fleet: &'a Fleet,
    run_item: &'a RunItem,
    given: &'a Given,
    prefetched: Arc<Prefetched>,
}

impl<'a> OnServers<'a> {
    pub fn new(fleet: &'a Fleet, run_item: &'a RunItem, given: &'a Given) -> OnServers<'a> {
        OnServers { fleet, run_item, given, prefetched: Arc::default() }
    }

    pub async fn keep_expensive(
        &self,
        answers: impl Iterator<Item = (&Question, &Answer)>,
    ) -> Result<()> {
        for (question, answer) in answers {
            if self.run_item.is_expensive(question, &self.given.settings) {
                self.fleet.store.keep_answer(question, answer).await?;
            }
        }
        Ok(())
    }
}

impl Cache for OnServers<'_> {
    type Error = FleetError;

    /// Without one, it fetches the answers that another build has made one from.
    async fn output(&mut self) -> Result<Option<Memo>> {
        let state = &self.fleet.servers.state;
        let memo = state.memo(&self.given.memo_key()).await?;
        if memo.is_none() {
            self.prefetched =
                Arc::new(state.prefetch(&self.run_item.item.id, &self.given.settings).await?);
        }
        Ok(memo)
    }

    /// Off the runtime, which must stay free for heartbeats.
    async fn lend<T: Send + 'static>(
        &mut self,
        step: impl FnOnce(LookUp) -> T + Send + 'static,
    ) -> Result<T> {
        let prefetched = self.prefetched.clone();
        let stepping =
            tokio::task::spawn_blocking(move || step(&|question| prefetched.get(question)));
        Ok(stepping.await.unwrap_or_else(|crash| resume_unwind(crash.into_panic())))
    }

    async fn fetch(&mut self, questions: &[Question]) -> Result<Vec<Option<Answer>>> {
        let mut answers = self.fleet.servers.state.cached(questions).await?;
        for (question, answer) in questions.iter().zip(&mut answers) {
            if answer.is_none() && self.run_item.is_expensive(question, &self.given.settings) {
                *answer = self.fleet.store.answer(question).await?;
            }
        }
        Ok(answers)
    }

    async fn keep(
        &mut self,
        output: &Memo,
        answers: &Answers,
        cached: &CachedAnswers,
    ) -> Result<()> {
        let state = &self.fleet.servers.state;
        self.keep_expensive(cached.iter().map(|(question, answer)| (question, &**answer))).await?;
        if !self.given.keeps_answers() && self.prefetched.count() != answers.count() {
            state.list_answers(&self.run_item.item.id, &self.given.settings, answers).await?;
        }
        state.put_memo(&self.given.memo_key(), output).await
    }
}
