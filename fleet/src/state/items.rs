//! An open item's state: its answers so far, and the questions that it waits for.

use std::{collections::HashMap, sync::Arc};

use plytale_chess::{Answer, Answers, Question};
use plytale_story::stats::Tally;

use super::{Admission, Millis, State, from_json, script, to_json};
use crate::{
    Haste, ItemRef, Queue, Result,
    broker::Received,
    message::Remark,
    store::{Manifest, RunItem},
};

/// An item's request for the answers that its next round needs.
#[derive(Clone, Copy)]
pub struct Ask<'a> {
    /// The item that is to wait for the answers.
    pub item: &'a ItemRef,
    /// Not used. Redis is given no item's content, so that it holds no name.
    #[doc(hidden)]
    pub task: &'a RunItem,
    /// The questions that it needs answered, all for the run's engine.
    pub questions: &'a [Question],
    /// Answers from the cache that the item does not hold yet.
    pub found: &'a [(Question, Arc<Answer>)],
    /// The share of the item's work that is done, from 0 to 1.
    pub progress: f64,
}

pub struct JobsToSend<'a> {
    pub at: Millis,
    /// The item waits for nothing after all.
    pub answered: bool,
    pub to_send: Vec<&'a Question>,
    /// The questions that it waits for, if those go ahead of the others in the lane.
    pub ahead: Option<(Haste, Vec<&'a Question>)>,
}

/// What Redis holds about an open item, as read for an aggregator's round.
pub struct Opened {
    /// The lane and settings of the item's run.
    pub manifest: Manifest,
    /// The item's content, if the first release left it there. The store has it in any case.
    pub task: Option<RunItem>,
    /// The answers that the item has gathered so far.
    pub answers: Answers,
    /// Why one of its questions has no answer.
    pub failure: Option<String>,
    /// How many aggregators have had it since it last asked, and not finished with it.
    pub tries: u64,
    /// How many searches were made for this item. One that items share counts for only one of them.
    pub searches: u64,
    /// The nodes of those searches.
    pub nodes: u64,
}

/// How an item ended.
pub enum Finish<'a> {
    /// Its story is in the store, or it has been erased.
    Told,
    /// It could not be told, for the reason in this remark.
    Failed(&'a Remark),
    /// Its run was cancelled before it was told.
    Cancelled,
}

impl State {
    /// Reads the item that a message announced. `None` when it is no longer to be told.
    pub async fn open_item(&self, item: &ItemRef, message: &Received) -> Result<Option<Opened>> {
        let (keys, queue, mut call) = (&self.keys, Queue::Answered(item.lane), script!("open"));
        call.key((
            keys.run(&item.run),
            keys.open(&item.run),
            keys.item(item),
            keys.sent(&queue),
            keys.marks(),
        ));
        call.arg((
            item.to_string(),
            item.index,
            self.lease(),
            keys.queue(&queue),
            message.sent,
            message.redelivered,
        ));
        let reply: Option<(String, HashMap<String, Vec<u8>>)> = self.invoke(&call).await?;
        let Some((manifest, mut fields)) = reply else { return Ok(None) };

        let mut text =
            |name| fields.remove(name).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let [tries, searches, nodes] = ["tries", "searches", "nodes"]
            .map(|name| text(name).and_then(|n| n.parse().ok()).unwrap_or(0));
        let (failure, task) =
            (text("failed"), text("task").and_then(|json| serde_json::from_str(&json).ok()));
        let mut answers = Answers::default();
        for (text, bytes) in fields {
            let pair = text.parse().ok().zip(Answer::from_bytes(&bytes));
            if pair
                .is_none_or(|(question, answer)| answers.insert(question, answer.into()).is_err())
            {
                self.command::<()>(redis::cmd("HDEL").arg(keys.item(item)).arg(text)).await?;
            }
        }
        let manifest = from_json("a run's manifest", manifest.as_bytes())?;
        Ok(Some(Opened { manifest, task, answers, failure, tries, searches, nodes }))
    }

    pub(crate) async fn ask<'a>(&self, ask: &Ask<'a>) -> Result<Option<JobsToSend<'a>>> {
        let (keys, Ask { item, questions, .. }, mut call) = (&self.keys, *ask, script!("ask"));
        let Some(first) = questions.first() else { return Ok(None) };
        call.key((keys.run(&item.run), keys.open(&item.run), keys.item(item), keys.needs(item)));
        call.key(keys.sent(&Queue::Answered(item.lane)));
        call.key(keys.sent(&Queue::Jobs(item.lane, first.engine().clone())));
        call.key((keys.runs(item.lane), keys.turns(), keys.marks()));
        call.arg((item.to_string(), item.index, ask.progress));
        for question in questions {
            let key = question.key();
            call.key((keys.answer(key), keys.waiters(key))).arg(question.to_string());
        }
        for (question, answer) in ask.found {
            call.arg((question.to_string(), answer.to_bytes()));
        }
        type Reply = (Millis, bool, Vec<usize>, String, Vec<usize>);
        let reply: Option<Reply> = self.invoke(&call).await?;
        let chosen =
            |indices: Vec<usize>| indices.iter().filter_map(|it| questions.get(*it)).collect();
        Ok(reply.map(|(at, answered, to_send, haste, unanswered)| {
            let haste = Haste::BOTH.into_iter().find(|own| own.to_string() == haste);
            let ahead = haste.map(|haste| (haste, chosen(unanswered)));
            JobsToSend { at, answered, to_send: chosen(to_send), ahead }
        }))
    }

    /// Ends an item, adds `tally` to its run's, and admits the next items.
    ///
    /// `None` when the item was finished before, and nothing has been counted again.
    pub async fn finish(
        &self,
        item: &ItemRef,
        how: Finish<'_>,
        tally: &Tally,
    ) -> Result<Option<Admission>> {
        if !matches!(how, Finish::Told) {
            self.stop_waiting(item).await?;
        }
        let failure = match how {
            Finish::Told => String::new(),
            Finish::Failed(remark) => to_json(remark),
            Finish::Cancelled => "cancelled".to_owned(),
        };
        let mut call = script!("finish");
        call.key(&self.keys.of_run(&item.run, item.lane)[..]);
        call.key((self.keys.item(item), self.keys.needs(item), self.keys.preview(item)));
        call.arg(self.admission_arguments(&item.run, item.lane)).arg((item.index, failure));
        tally.iter().for_each(|count| _ = call.arg(count));
        self.admitting(&call, &item.run, item.lane).await
    }

    /// The questions stay queued for their other waiters. A worker drops one that has none.
    async fn stop_waiting(&self, item: &ItemRef) -> Result<()> {
        let leave = async |question: Question| {
            let waiters = self.keys.waiters(question.key());
            self.command::<()>(redis::cmd("SREM").arg(waiters).arg(item.to_string())).await
        };
        let needs = self.needs(item).await?;
        futures_util::future::try_join_all(needs.into_iter().map(leave)).await.map(drop)
    }

    /// The questions that an item waits for.
    pub(crate) async fn needs(&self, item: &ItemRef) -> Result<Vec<Question>> {
        let texts: Vec<String> =
            self.command(redis::cmd("SMEMBERS").arg(self.keys.needs(item))).await?;
        Ok(texts.iter().filter_map(|text| text.parse().ok()).collect())
    }
}
