//! The server's parts, and the loops that run beside its routes.

use std::{future::pending, sync::Arc, time::Duration};

use async_channel::Receiver;
use plytale_aggregator::fleet::watch_publications;
use plytale_fleet::{Lane, Servers, store::Store};
use plytale_runner::{Runner, Teller, fleet::connect};
use plytale_settings::Config;
use tokio::{net::TcpListener, sync::Semaphore};
use tokio_util::sync::CancellationToken;

use super::{
    batches, connections,
    errands::Errands,
    routes,
    state::{Api, Posted},
    uploads::Uploads,
    webhook::{self, Webhook},
};
use crate::exit::Usage;

/// So many questions are searched at once, and as many more may wait.
const QUESTIONS_AT_ONCE: usize = 16;
/// The same for steps of diagnoses, which take seconds each.
const SURVEYS_AT_ONCE: usize = 4;

pub struct Server {
    api: Arc<Api>,
    runner: Runner,
    posted: Receiver<Posted>,
    webhook: Option<Webhook>,
}

impl Server {
    /// Checks the settings, and without a fleet the engine.
    pub async fn start(mut config: Config, on_fleet: bool) -> anyhow::Result<Server> {
        config.check_for_stories().map_err(Usage::new)?;
        let explaining = config.clone().for_explaining();
        explaining.chosen_profile().map_err(Usage::new)?;
        let webhook = Webhook::of(&config.api).map_err(Usage::new)?;
        // A client is better served by a quick 503 than by a long wait.
        config.fleet.patience_seconds = config.fleet.patience_seconds.min(5);
        let fleet = connect(&config)?;
        let runner = match on_fleet {
            true => Runner::on_fleet(fleet.clone(), config.clone()),
            false => Runner::here(config.clone()),
        };
        if !on_fleet {
            // This starts the engine, so that a broken one is named before any batch comes.
            runner.plan(Lane::Users, None).await?;
        }
        // The bounds on connections and on buffered bytes keep this short.
        let (batches, posted) = async_channel::unbounded();
        let api = Arc::new(Api {
            teller: (!on_fleet).then(|| Teller::new(fleet.clone())),
            uploads: Uploads::new(&config.api),
            // A stream holds its connection, and other requests must still find one.
            streams: Semaphore::new(config.api.max_connections.get().div_ceil(2)).into(),
            downloads: Arc::default(),
            questions: Errands::new(QUESTIONS_AT_ONCE),
            surveys: Errands::new(SURVEYS_AT_ONCE),
            erasures: Default::default(),
            upgraded: Default::default(),
            stopping: Default::default(),
            fleet,
            config,
            explaining,
            batches,
        });
        Ok(Server { api, runner, posted, webhook })
    }

    pub fn store(&self) -> &Store {
        &self.api.fleet.store
    }

    /// `None` without a fleet.
    pub fn fleet_servers(&self) -> Option<Servers> {
        self.api.teller.is_none().then(|| self.api.fleet.servers.clone())
    }

    /// Serves until `drain`, and then until the requests in hand are answered.
    pub async fn run(self, listener: TcpListener, drain: CancellationToken) -> anyhow::Result<()> {
        let Server { api, runner, posted, webhook } = self;
        let telling = async {
            let Some(teller) = &api.teller else { return pending().await };
            // On a fleet the aggregators watch them.
            let pause = Duration::from_secs(api.config.fleet.sweep_seconds.get().into());
            tokio::join!(teller.serve(&runner), watch_publications(&api.fleet.store, pause)).0
        };
        let closing = async {
            drain.cancelled().await;
            api.stopping.cancel();
        };
        let chores = async {
            tokio::join!(
                closing,
                api.upgrade(),
                api.questions.serve(&runner),
                api.surveys.serve(&runner),
                webhook::report_all(webhook, &api),
                api.erasures.serve(&api.fleet, api.teller.is_none(), &api.config)
            )
        };
        let (routes, limits) = (routes::all(api.clone()), api.config.api.clone());
        tokio::select! {
            served = tokio::spawn(connections::serve(listener, routes, limits, drain.clone())) => Ok(served?),
            taken = batches::take_all(&api, posted, &runner) => taken,
            never = telling => match never {},
            (.., never) = chores => match never {},
        }
    }
}
