//! What is holding a run up. One that has not moved for a minute always has a cause.

use std::time::Duration;

use super::Fleet;
use crate::{
    Queue, Result,
    state::{Snapshot, Wait},
};

/// After this long without new items, a producer is probably gone.
const PRODUCER_SILENCE: Duration = Duration::from_secs(30);
/// A run is still when it has not moved for a minute, or for four leases if that is less.
const STILL: Duration = Duration::from_secs(60);
const STILL_LEASES: u32 = 4;
/// A fleet can have as many troubles as it has roles.
const MOST_TROUBLES: usize = 5;

impl Fleet {
    pub(super) async fn problems(&self, live: &Snapshot) -> Result<Vec<String>> {
        let (state, lease) = (&self.servers.state, self.servers.settings.lease());
        // Every other sign would only be a result of this.
        if let Some(refusal) = state.refusal().await {
            return Ok(vec![format!("the roles {refusal}")]);
        }
        let presence = state.presence().await?;
        let (engine, lane) = (&live.manifest.settings.engine, live.manifest.lane);
        let checks = [
            (
                presence.engines_for(engine, lane) == 0 && !live.open.is_empty(),
                format!("no worker in the {lane} lane has the run's engine, {engine}"),
            ),
            (presence.aggregators() == 0, "no aggregator is running".to_owned()),
            (
                !live.sealed && live.unfed > PRODUCER_SILENCE,
                "its input is unfinished: if `submit` has stopped, run it again with this id"
                    .to_owned(),
            ),
        ];
        let mut problems: Vec<String> =
            checks.into_iter().filter_map(|(holds, problem)| holds.then_some(problem)).collect();
        // One role's trouble does not hold up a run that others keep moving.
        if live.idle >= lease.min(STILL) {
            problems.extend(presence.troubles.into_iter().take(MOST_TROUBLES));
        }
        if problems.is_empty() && live.idle >= STILL.min(STILL_LEASES * lease) {
            problems.push(self.wait(live).await?);
        }
        Ok(problems)
    }

    async fn wait(&self, live: &Snapshot) -> Result<String> {
        let lane = live.manifest.lane;
        let name = |queue| self.servers.broker.queue_name(&queue);
        Ok(match self.servers.state.wait_of(live).await? {
            _ if live.open.is_empty() && !live.sealed => "it is waiting for more input".to_owned(),
            Wait::Search => {
                "it is waiting for a long search, which a worker is still running".to_owned()
            }
            Wait::Worker { ahead } => format!(
                "no worker has taken its jobs from {}, where {ahead} others are ahead of them",
                name(Queue::Jobs(lane, live.manifest.settings.engine.clone()))
            ),
            Wait::Aggregator => {
                format!(
                    "it is waiting for an aggregator to take it from {}",
                    name(Queue::Answered(lane))
                )
            }
        })
    }
}
