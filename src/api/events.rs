//! A run as server-sent events. The stream is worked out from how the run stands, so any server
//! can give it, and a client that connects late or again is sent all that it has missed.

use std::{
    collections::{BTreeSet, HashMap, HashSet, VecDeque},
    convert::Infallible,
    sync::Arc,
    time::Duration,
};

use axum::{
    extract::State,
    response::{
        Response, Sse,
        sse::{Event, KeepAlive},
    },
};
use futures_util::{StreamExt, stream};
use plytale_fleet::{
    RunId,
    store::{CHUNK, Listed, Served, StoredRun},
};
use plytale_story::{
    format::{JudgedMove, Moment},
    task::Preview,
    words::{self, Language},
};
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::OwnedSemaphorePermit;

use super::{
    error::{ApiError, Reply},
    language::Wanted,
    parameters::Named,
    state::Api,
    stories::{self, Made},
};

const POLL: Duration = Duration::from_millis(250);
/// So many finished items are read in one look.
const AT_ONCE: usize = 16;

struct Follower {
    api: Arc<Api>,
    run: RunId,
    language: Language,
    _permit: OwnedSemaphorePermit,
    ready: VecDeque<Event>,
    last_progress: Value,
    /// Every item before this index has been reported, but for those that are `awaited`.
    next: u64,
    awaited: BTreeSet<u64>,
    /// For each unfinished item whose labels have been sent: its id, and the moments sent so far.
    shown: HashMap<u64, (String, HashSet<String>)>,
    chunk: Option<(u64, Vec<Listed>)>,
    is_over: bool,
}

pub async fn stream(
    State(api): State<Arc<Api>>,
    Named(run): Named<String>,
    wanted: Wanted,
) -> Reply<Response> {
    let permit = api.streams.clone().try_acquire_owned();
    let _permit = permit.map_err(|_| ApiError::busy("too many event streams are open"))?;
    let (run, stopping) = (api.resolve(&run).await?, api.stopping.clone());
    let (ready, last_progress, next, awaited, shown, chunk, is_over) = Default::default();
    let mut follower = Follower {
        api,
        run,
        language: wanted.0,
        _permit,
        ready,
        last_progress,
        next,
        awaited,
        shown,
        chunk,
        is_over,
    };
    // So that a run which is not there gets a status of its own.
    follower.look().await?;
    let events = stream::unfold(follower, async |mut follower| {
        follower.next_event().await.map(|event| (Ok::<_, Infallible>(event), follower))
    });
    let events = events.take_until(stopping.cancelled_owned());
    Ok(wanted.reply(Sse::new(events).keep_alive(KeepAlive::default())))
}

impl Follower {
    async fn next_event(&mut self) -> Option<Event> {
        while self.ready.is_empty() && !self.is_over {
            if let Err(error) = self.look().await {
                self.send("error", error);
                self.is_over = true;
            }
            if self.ready.is_empty() {
                tokio::time::sleep(POLL).await;
            }
        }
        self.ready.pop_front()
    }

    async fn look(&mut self) -> Reply<()> {
        // Read in this order, a run that has ended has no item that is not accounted for.
        let status = self.api.status(&self.run).await?;
        let opened = self.api.open_run(&self.run).await?;
        let progress = json!({
            "state": status.state, "items": status.items, "told": status.told, "failed": status.failed,
            "progress": (status.progress * 100.0).floor() / 100.0, "place": status.place, "problems": status.problems,
        });
        if std::mem::replace(&mut self.last_progress, progress.clone()) != progress {
            let mut progress = progress;
            progress["seconds_left"] = json!(status.seconds_left);
            self.send("progress", progress);
        }
        let finished = self.newly_finished(&opened, status.items, status.state.is_live());
        for &index in &finished {
            self.report(&opened, index).await?;
        }
        if status.state.is_live() {
            for (index, preview) in self.api.previews(&opened).await? {
                self.preview(index, &preview).await?;
            }
        } else if finished.is_empty() {
            self.send("end", status);
            self.is_over = true;
        }
        Ok(())
    }

    fn newly_finished(&mut self, run: &StoredRun, items: u64, is_live: bool) -> Vec<u64> {
        let is_finished = |index: u64| !is_live || !run.unfinished.has(index);
        let mut finished: Vec<u64> =
            self.awaited.extract_if(.., |it| is_finished(*it)).take(AT_ONCE).collect();
        let begun = if is_live { run.unfinished.from } else { items };
        while self.next < begun && finished.len() < AT_ONCE {
            match is_finished(self.next) {
                true => finished.push(self.next),
                false => _ = self.awaited.insert(self.next),
            }
            self.next += 1;
        }
        finished
    }

    async fn report(&mut self, run: &StoredRun, index: u64) -> Reply<()> {
        let Some(listed) = self.listed(index).await? else { return Ok(()) };
        match stories::listed(&self.api, run, index, &listed).await? {
            Some(Served::Told(told)) => {
                let story = words::worded(&stories::read(&told)?, self.language).into_owned();
                let (id, summary) = (story.id.clone(), story.summary.clone());
                let whole = Preview::from(story);
                self.show(index, &id, &whole.moves, whole.moments.into_iter());
                self.send(
                    "story",
                    json!({"id": id, "summary": summary, "made": Made::from(&told)}),
                );
            }
            Some(Served::NotTold(_, item, why)) => {
                self.send("failed", json!({"id": item.id, "reason": why}))
            }
            _ => (),
        }
        self.shown.remove(&index);
        Ok(())
    }

    async fn preview(&mut self, index: u64, preview: &Preview) -> Reply<()> {
        let (id, sent) = match self.shown.get(&index) {
            Some((id, sent)) => (id.clone(), sent.len()),
            // It has been reported whole.
            None if index < self.next && !self.awaited.contains(&index) => return Ok(()),
            None => {
                let Some(listed) = self.listed(index).await? else { return Ok(()) };
                let Some(own) = self.api.fleet.store.item(&listed).await? else { return Ok(()) };
                (own.item.id, 0)
            }
        };
        let language = self.language;
        self.show(
            index,
            &id,
            &preview.moves,
            (sent..).map_while(|at| preview.worded(at, language)),
        );
        Ok(())
    }

    /// Sends what has not been sent of a story's labels and moments.
    fn show(
        &mut self,
        index: u64,
        id: &str,
        moves: &[JudgedMove],
        moments: impl Iterator<Item = Moment>,
    ) {
        let mut sent = self.shown.remove(&index).map(|(_, sent)| sent).unwrap_or_else(|| {
            self.send("labels", json!({"id": id, "moves": moves}));
            HashSet::new()
        });
        for moment in moments.filter(|own| sent.insert(format!("{} {}", own.fen_after, own.played)))
        {
            self.send("moment", json!({"id": id, "moment": moment}));
        }
        self.shown.insert(index, (id.to_owned(), sent));
    }

    async fn listed(&mut self, index: u64) -> Reply<Option<Listed>> {
        let number = index / CHUNK;
        if self.chunk.as_ref().is_none_or(|(held, _)| *held != number) {
            self.chunk =
                self.api.fleet.store.listed(&self.run, number).await?.map(|it| (number, it));
        }
        Ok(self.chunk.as_ref().and_then(|(_, items)| items.get((index % CHUNK) as usize).cloned()))
    }

    fn send(&mut self, name: &str, data: impl Serialize) {
        self.ready.extend(Event::default().event(name).json_data(data));
    }
}
