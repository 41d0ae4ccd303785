//! Redis and RabbitMQ together: each step is recorded in the first, then announced on the second.
//! A message that is lost in between is found by the sweep.

use std::{collections::HashSet, sync::Arc, time::Duration};

use futures_util::future::try_join;
use plytale_chess::{Answer, Question};
use plytale_settings::FleetSettings;

use crate::{
    Bundle, FleetError, Haste, ItemRef, Lane, Patience, Queue, Result,
    broker::{Body, Broker},
    names::check_name,
    state::{Ask, Millis, Outcome, State, Workload, pack},
};

/// A nightly bundle holds so many times the work of a user's, as nobody is waiting for it.
const NIGHTLY_BUNDLES: u64 = 4;
/// A reader's question waits for an engine to finish its bundle. So bundles are small enough for
/// some engine to do that about this often.
const MILLISECONDS_PER_ENGINE: u64 = 30;

/// For a bundle. With no engine yet, the fleet is taken to be a large one.
fn most_work(milliseconds: u64, lane: Lane, engines: u64) -> Duration {
    let usual = if lane == Lane::Nightly { NIGHTLY_BUNDLES * milliseconds } else { milliseconds };
    let prompt = if engines == 0 { usual } else { MILLISECONDS_PER_ENGINE * engines };
    Duration::from_millis(usual.min(prompt))
}

/// Clients of Redis and the broker, which are all that a worker needs. Clones share them.
#[derive(Clone)]
pub struct Servers {
    /// Redis, where each step is recorded first.
    pub state: Arc<State>,
    /// RabbitMQ, where each step is then announced.
    pub broker: Arc<Broker>,
    /// The settings that both were made from, with the fleet's limits and time-outs.
    pub settings: Arc<FleetSettings>,
}

impl Servers {
    /// Checks the settings. Each server is connected to when it is first needed.
    pub fn new(settings: &FleetSettings, patience: Patience) -> Result<Servers> {
        check_name(&settings.namespace).map_err(|error| FleetError::Setting {
            key: "fleet.namespace",
            cause: error.to_string(),
        })?;
        Ok(Servers {
            state: State::new(settings, patience)?.into(),
            broker: Broker::new(settings, patience)?.into(),
            settings: settings.clone().into(),
        })
    }

    /// Has an item wait for its questions, and sends those that are not on their way already.
    pub async fn ask(&self, ask: Ask<'_>) -> Result<()> {
        self.ask_under(ask, Workload::default()).await
    }

    /// The same, with what is known of the work that the item's jobs will be among.
    pub async fn ask_under(&self, ask: Ask<'_>, workload: Workload) -> Result<()> {
        let bundles = self.bundles(&ask, workload).await?;
        let Some(asked) = self.state.ask(&ask, &bundles).await? else { return Ok(()) };
        if asked.answered {
            return self.announce(std::slice::from_ref(ask.item), asked.at).await;
        }
        let Some(engine) = bundles.first().map(Bundle::engine) else { return Ok(()) };
        if let Some(haste) = asked.haste {
            self.send(&Queue::Ahead(haste, engine.clone()), &bundles, asked.at).await?;
        }
        self.send(&Queue::Jobs(ask.item.lane, engine.clone()), asked.to_send, asked.at).await
    }

    async fn bundles(&self, ask: &Ask<'_>, workload: Workload) -> Result<Vec<Bundle>> {
        let Some(engine) = ask.questions.first().map(Question::engine) else {
            return Ok(Vec::new());
        };
        let engines = self.state.engines_for(engine, ask.item.lane).await? as u64;
        let most = match self.state.has_older_workers(engine).await? {
            true => Duration::ZERO,
            false => most_work(self.settings.bundle_milliseconds.into(), ask.item.lane, engines),
        };
        let share = u32::try_from(engines / workload.open_items.max(1)).unwrap_or(u32::MAX);

        // Packed anew, a question that is on its way would be in two bundles.
        let mut pending = workload.pending;
        pending.retain(|own| own.questions().iter().any(|it| ask.questions.contains(it)));
        let on_their_way: HashSet<&Question> = pending.iter().flat_map(Bundle::questions).collect();
        let new = Vec::from_iter(ask.questions.iter().filter(|own| !on_their_way.contains(own)));
        let bundles = Bundle::pack(self.state.shard_of(ask.item), &new, most, share);
        // A job that no worker could read would be waited for without end.
        for text in bundles.iter().map(Bundle::text) {
            text.parse::<Bundle>().map_err(|error| FleetError::damaged(text, error))?;
        }
        Ok(pending.into_iter().chain(bundles).collect())
    }

    /// Sends ahead the jobs of the item whose turn has come, now that another is finished. In a
    /// Redis Cluster, that one must be named.
    pub async fn give_turn_after(&self, finished: Option<&ItemRef>) -> Result<()> {
        let (at, Some(item)) = self.state.newly_in_front(finished).await? else { return Ok(()) };
        let needs = self.state.needs(&item).await?;
        let bundles: Vec<Bundle> = needs.iter().filter_map(|text| text.parse().ok()).collect();
        let Some(engine) = bundles.first().map(Bundle::engine) else { return Ok(()) };
        self.send(&Queue::Ahead(Haste::Turn, engine.clone()), &bundles, at).await
    }

    async fn send(
        &self,
        queue: &Queue,
        bundles: impl IntoIterator<Item = &Bundle>,
        at: Millis,
    ) -> Result<()> {
        let bodies = bundles.into_iter().map(|bundle| Body::Job(bundle.text().to_owned()));
        self.broker.publish(queue, bodies.collect(), at).await
    }

    /// Gives a bundle's answers to every waiter, starting with the ones that are known. Each of its
    /// questions is in one of the lists. Those that were `searched` go to the cache too.
    pub async fn deliver(
        &self,
        bundle: &Bundle,
        searched: &[(&Question, &Answer)],
        known: &[(&Question, &Answer)],
        waiters: Vec<ItemRef>,
    ) -> Result<()> {
        let nodes = searched.iter().fold(0u64, |sum, (_, answer)| sum.saturating_add(answer.nodes));
        let content = pack(searched.iter().chain(known).copied());
        let outcome = Outcome { is_failure: false, content, cost: (searched.len() as u64, nodes) };
        try_join(self.state.cache_answers(searched), self.hand_out(bundle, outcome, waiters))
            .await
            .map(drop)
    }

    /// Fails every item that waits for a bundle, with this reason.
    pub async fn fail(&self, bundle: &Bundle, reason: &str, waiters: Vec<ItemRef>) -> Result<()> {
        let outcome = Outcome { is_failure: true, content: reason.into(), cost: (0, 0) };
        self.hand_out(bundle, outcome, waiters).await
    }

    /// Lets a bundle's waiters go on without its answers, so that they ask anew.
    pub async fn withdraw(&self, bundle: &Bundle) -> Result<()> {
        self.deliver(bundle, &[], &[], Vec::new()).await
    }

    async fn hand_out(
        &self,
        bundle: &Bundle,
        mut outcome: Outcome,
        mut waiters: Vec<ItemRef>,
    ) -> Result<()> {
        loop {
            let settled = self.state.settle(bundle, &outcome, &waiters).await?;
            self.announce(&settled.answered, settled.at).await?;
            if settled.still_waiting.is_empty() {
                return Ok(());
            }
            if settled.is_counted {
                outcome.cost = (0, 0);
            }
            waiters = settled.still_waiting;
        }
    }

    /// Calls an aggregator to each of these items.
    pub async fn announce(&self, items: &[ItemRef], at: Millis) -> Result<()> {
        for lane in Lane::BOTH {
            let own = items.iter().filter(|item| item.lane == lane);
            let bodies = own.map(|item| Body::Answered(item.to_string())).collect();
            self.broker.publish(&Queue::Answered(lane), bodies, at).await?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_engines_get_small_bundles() {
        let sizes = |lane| [0, 2, 20, 100].map(|engines| most_work(500, lane, engines).as_millis());
        assert_eq!(sizes(Lane::Users), [500, 60, 500, 500]);
        assert_eq!(sizes(Lane::Nightly), [2000, 60, 600, 2000]);
        assert_eq!(most_work(0, Lane::Users, 2), Duration::ZERO);
    }
}
