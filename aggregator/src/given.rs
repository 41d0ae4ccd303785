//! What stays the same through all of a task's rounds, with the answers that the store keeps for it.

use std::sync::Arc;

use plytale_cache::Memo;
use plytale_chess::{Answers, Notes, Recall};
use plytale_fleet::{
    Result,
    store::{KeptAnswers, Store},
};
use plytale_story::{Item, Settings, Work, format::Story, task::Stepped};
use tokio::sync::OnceCell;

/// The step of a packed task. Only a test has another than [`plytale_story::task::step_packed`].
pub type StepFn = fn(&Item, &Settings, &dyn Recall) -> Stepped<Story>;

/// How a run uses the answers that a store keeps with each story.
#[derive(Clone)]
pub struct Keeping {
    /// The store.
    pub store: Arc<Store>,
    /// Whether the run's stories are for the store, so that it leaves their answers there too.
    pub writes: bool,
}

pub struct Given {
    pub item: Item,
    pub settings: Arc<Settings>,
    pub step: StepFn,
    /// What its rounds so far have finished, so that the next need not do it again.
    pub notes: Arc<Notes>,
    keeping: Option<Keeping>,
    kept: OnceCell<Arc<KeptAnswers>>,
}

impl Given {
    pub fn new(
        item: Item,
        settings: Arc<Settings>,
        step: StepFn,
        keeping: Option<Keeping>,
    ) -> Given {
        // Only stories are regenerated.
        let keeping = keeping.filter(|_| settings.rules.work == Work::Stories);
        Given { item, settings, step, notes: Arc::default(), keeping, kept: OnceCell::new() }
    }

    /// A memo that was made with no thought of the store does not show that it has the answers.
    pub fn memo_key(&self) -> String {
        let key = Memo::key(&(&self.item).into(), &self.settings);
        if self.keeps_answers() { key + "-kept" } else { key }
    }

    pub fn keeps_answers(&self) -> bool {
        self.written_to().is_some()
    }

    /// Whether the task must be stepped even if it has a memo, so that the store gets its answers.
    pub async fn owes_answers(&self) -> Result<bool> {
        match self.written_to() {
            Some(store) => Ok(!store.has_kept_answers(&self.item.id, &self.settings).await?),
            None => Ok(false),
        }
    }

    pub async fn kept_answers(&self) -> Result<Arc<KeptAnswers>> {
        let Some(Keeping { store, .. }) = &self.keeping else { return Ok(Arc::default()) };
        let read = async || store.kept_answers(&self.item.id, &self.settings).await.map(Arc::new);
        self.kept.get_or_try_init(read).await.cloned()
    }

    /// Has the store keep the answers that the story was told from, unless it does.
    pub async fn keep_answers(&self, used: &Answers) -> Result<()> {
        let Some(store) = self.written_to() else { return Ok(()) };
        let is_a_check = self.item.earlier.as_ref().is_some_and(|earlier| earlier.kept);
        match self.kept_answers().await?.after(used, is_a_check) {
            Some(kept) => store.keep_answers(&self.item.id, &self.settings, kept).await,
            None => Ok(()),
        }
    }

    fn written_to(&self) -> Option<&Store> {
        self.keeping.as_ref().filter(|keeping| keeping.writes).map(|keeping| &*keeping.store)
    }
}
