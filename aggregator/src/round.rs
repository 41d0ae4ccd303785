//! One round of one task: look in the cache, step the task, and keep what it makes.
//!
//! Both schedulers use it. They differ only in their [`Cache`], and in how they get the answers
//! that a round ends by asking for.

use std::{
    any::Any,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use plytale_cache::Memo;
use plytale_chess::{Answer, Answers, Backed, Question};
use plytale_fleet::FleetError;
use plytale_story::{
    format::Story,
    task::{Needs, Stepped},
};

use crate::given::Given;

pub type LookUp<'a> = &'a dyn Fn(&Question) -> Option<Answer>;
pub type CachedAnswers = Vec<(Question, Arc<Answer>)>;

/// The cache, as one task sees it.
pub trait Cache {
    type Error: From<FleetError>;

    /// The task's output, if an earlier run has left it.
    async fn output(&mut self) -> Result<Option<Memo>, Self::Error>;

    /// Runs `step` where it may block, with a way to look up the answers that are at hand.
    async fn lend<T: Send + 'static>(
        &mut self,
        step: impl FnOnce(LookUp) -> T + Send + 'static,
    ) -> Result<T, Self::Error>;

    /// The answers that were not at hand, and are worth asking a server for.
    async fn fetch(&mut self, questions: &[Question]) -> Result<Vec<Option<Answer>>, Self::Error>;

    /// Keeps a finished task's output. It was made from `answers`, and this round found `cached`.
    async fn keep(
        &mut self,
        output: &Memo,
        answers: &Answers,
        cached: &CachedAnswers,
    ) -> Result<(), Self::Error>;
}

pub struct Round {
    pub end: RoundEnd,
    /// All that the task has so far.
    pub answers: Answers,
    /// Those of them that this round took from the cache.
    pub cached: CachedAnswers,
    /// How many searches the cache saved.
    pub cache_hits: u64,
}

pub enum RoundEnd {
    Done(Box<Memo>),
    /// The cache has none of these.
    Needs(Needs),
    /// Why the task fails. The other tasks of its run go on.
    Crashed(String),
}

/// Steps a task for as long as the cache has every answer. Its output is looked for only in its first round.
pub async fn run<C: Cache>(
    given: &Arc<Given>,
    mut answers: Answers,
    is_first: bool,
    cache: &mut C,
) -> Result<Round, C::Error> {
    let mut cached = Vec::new();
    if is_first
        && let Some(memo) = cache.output().await?.and_then(|memo| memo.named(&given.item))
        && !given.owes_answers().await?
    {
        let cache_hits = memo.answers;
        return Ok(Round { end: RoundEnd::Done(memo.into()), answers, cached, cache_hits });
    }
    let end = loop {
        let (own, kept) = (given.clone(), given.kept_answers().await?);
        let (stepped, at_hand);
        (stepped, (answers, at_hand)) = cache
            .lend(move |look_up| step(&own, answers, &|it| kept.get(it).or_else(|| look_up(it))))
            .await?;
        cached.extend(at_hand);
        match stepped {
            Err(reason) => break RoundEnd::Crashed(reason),
            Ok(Stepped::Done(story)) => {
                let memo = Memo::new(story, answers.count());
                given.keep_answers(&answers).await?;
                cache.keep(&memo.nameless(), &answers, &cached).await?;
                break RoundEnd::Done(memo.into());
            }
            Ok(Stepped::Needs(needs)) => {
                let fetched = cache.fetch(&needs.questions).await?;
                let missing = take_in(needs, fetched, &mut answers, &mut cached);
                if !missing.questions.is_empty() {
                    break RoundEnd::Needs(missing);
                }
            }
        }
    };
    Ok(Round { end, answers, cache_hits: cached.len() as u64, cached })
}

fn step(
    given: &Given,
    answers: Answers,
    look_up: LookUp,
) -> (Result<Stepped<Story>, String>, (Answers, CachedAnswers)) {
    let answers = Backed::new(answers, look_up).with_notes(given.notes.clone());
    let stepping = AssertUnwindSafe(|| (given.step)(&given.item, &given.settings, &answers));
    let stepped = catch_unwind(stepping).map_err(|panic| crash_reason(&*panic));
    (stepped, answers.into_parts())
}

fn crash_reason(panic: &(dyn Any + Send)) -> String {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(panic.downcast_ref().copied());
    format!("telling it crashed: {}", message.unwrap_or_default())
}

/// Adds each fetched answer that fits its question, and returns what is still needed.
fn take_in(
    needs: Needs,
    fetched: Vec<Option<Answer>>,
    answers: &mut Answers,
    cached: &mut CachedAnswers,
) -> Needs {
    let mut missing = Needs { questions: Vec::new(), stages: Vec::new(), ..needs };
    for ((question, stage), answer) in needs.questions.into_iter().zip(needs.stages).zip(fetched) {
        match answer.map(Arc::new) {
            Some(answer) if answers.insert(question.clone(), answer.clone()).is_ok() => {
                cached.push((question, answer));
            }
            _ => {
                missing.questions.push(question);
                missing.stages.push(stage);
            }
        }
    }
    missing
}
