//! Which workers and aggregators are alive.

use std::{convert::Infallible, sync::Arc, time::Duration};

use plytale_chess::EngineId;
use serde::{Deserialize, Serialize};
use tokio::{sync::Mutex, time::Instant};

use super::{State, script, to_json};
use crate::{Lane, Result, pulse, trouble::Trouble};

/// A running worker or aggregator, as it lists itself in Redis.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "role", rename_all = "lowercase")]
pub enum Role {
    /// A process that runs engines and answers questions.
    Worker {
        /// Tells this process from the others.
        id: String,
        /// The engine whose jobs it takes.
        engine: EngineId,
        /// How many processes of that engine it runs.
        engines: usize,
        /// The lanes that it serves, the most urgent first.
        lanes: Vec<Lane>,
    },
    /// A process that runs the items' rounds and stores their stories.
    Aggregator {
        /// Tells this process from the others.
        id: String,
    },
}

impl Role {
    /// A random id of 16 hex digits, for a process or for the holder of a job.
    pub fn fresh_id() -> String {
        format!("{:016x}", fastrand::u64(..))
    }
}

/// Who is at work in a fleet.
pub struct Presence {
    /// The workers and aggregators that have reported within the length of a lease.
    pub roles: Vec<Role>,
    /// Every engine that a worker has had in the last year, the latest first.
    pub engines: Vec<EngineId>,
    /// What roles are waiting out, such as a store that is full.
    pub troubles: Vec<String>,
}

impl Presence {
    /// How many processes of an engine are serving a lane.
    pub fn engines_for(&self, wanted: &EngineId, lane: Lane) -> usize {
        let count = |role: &Role| match role {
            Role::Worker { engine, engines, lanes, .. }
                if engine == wanted && lanes.contains(&lane) =>
            {
                *engines
            }
            _ => 0,
        };
        self.roles.iter().map(count).sum()
    }

    /// The engine that most of a lane's workers have, or else the one that a worker had last.
    pub fn usual_engine(&self, lane: Lane) -> Option<&EngineId> {
        self.engines.iter().rev().max_by_key(|engine| self.engines_for(engine, lane))
    }

    /// How many aggregators are alive.
    pub fn aggregators(&self) -> usize {
        self.roles.iter().filter(|role| matches!(role, Role::Aggregator { .. })).count()
    }
}

/// A role as it stands in the list.
#[derive(Serialize, Deserialize)]
struct Listed {
    #[serde(flatten)]
    role: Role,
    /// It reads every [`Bundle`](crate::Bundle). A worker of the first release does not say so.
    #[serde(default)]
    bundles: bool,
}

/// Every round asks who is at work, which seldom changes.
const STAFF_LIFETIME: Duration = Duration::from_secs(1);

pub(super) type RecentStaff = Mutex<Option<(Instant, Arc<Staff>)>>;

pub(super) struct Staff {
    presence: Presence,
    /// The engines of which some worker reads only plain bundles.
    older: Vec<EngineId>,
}

impl State {
    /// Reads which roles are alive. It writes nothing, so it works when Redis is full.
    pub async fn presence(&self) -> Result<Presence> {
        Ok(self.read_staff().await?.presence)
    }

    /// Whether a worker with this engine is of the first release, and so can be sent only
    /// [plain](crate::Bundle::is_plain) bundles. The answer may be a second old.
    pub async fn has_older_workers(&self, engine: &EngineId) -> Result<bool> {
        Ok(self.recent_staff().await?.older.contains(engine))
    }

    pub(crate) async fn engines_for(&self, engine: &EngineId, lane: Lane) -> Result<usize> {
        Ok(self.recent_staff().await?.presence.engines_for(engine, lane))
    }

    async fn recent_staff(&self) -> Result<Arc<Staff>> {
        let mut recent = self.staff.lock().await;
        if let Some((_, staff)) = recent.as_ref().filter(|(at, _)| at.elapsed() < STAFF_LIFETIME) {
            return Ok(staff.clone());
        }
        let staff = Arc::new(self.read_staff().await?);
        Ok(recent.insert((Instant::now(), staff)).1.clone())
    }

    async fn read_staff(&self) -> Result<Staff> {
        let (roles, engines, mut troubles): (Vec<String>, Vec<String>, Vec<String>) =
            self.invoke(script!("present").key(&self.shards.first().presence()[..])).await?;
        troubles.sort();
        let listed: Vec<Listed> =
            roles.iter().filter_map(|json| serde_json::from_str(json).ok()).collect();
        let older = listed.iter().filter_map(|own| match own {
            Listed { role: Role::Worker { engine, .. }, bundles: false } => Some(engine.clone()),
            _ => None,
        });
        let older = older.collect();
        let presence = Presence {
            roles: listed.into_iter().map(|own| own.role).collect(),
            engines: engines.iter().filter_map(|json| serde_json::from_str(json).ok()).collect(),
            troubles,
        };
        Ok(Staff { presence, older })
    }

    /// Keeps a role listed, until this future is dropped and its lease runs out.
    pub async fn stay_present(&self, role: &Role) -> Infallible {
        let (name, engine) = match role {
            Role::Worker { engine, .. } => ("a worker", to_json(engine)),
            Role::Aggregator { .. } => ("an aggregator", String::new()),
        };
        let reporting = async {
            loop {
                let mut call = script!("presence");
                call.key(&self.shards.first().presence()[..]).arg((
                    to_json(&Listed { role: role.clone(), bundles: true }),
                    self.lease(),
                    &engine,
                ));
                for trouble in Trouble::all() {
                    call.arg(format!("{name} {trouble}"));
                }
                if let Err(error) = self.invoke::<()>(&call).await {
                    tracing::warn!(%error, "cannot report for duty");
                }
                tokio::time::sleep(self.settings.lease() / 3).await;
            }
        };
        pulse::watched("reporting for duty", reporting).await
    }
}
