//! Short searches that a request waits for. One loop runs them side by side, as it owns the runner.

use async_channel::{Receiver, Sender};
use futures_util::{FutureExt, StreamExt, future::LocalBoxFuture};
use plytale_fleet::Lane;
use plytale_runner::{Plan, Runner};
use plytale_settings::Config;
use plytale_story::task::Portable;
use tokio::sync::oneshot;

use super::error::{ApiError, Reply};

type Errand = Box<dyn for<'a> FnOnce(&'a Runner) -> LocalBoxFuture<'a, ()> + Send>;

pub struct Errands {
    sender: Sender<Errand>,
    waiting: Receiver<Errand>,
    at_once: usize,
}

impl Errands {
    /// As many may wait as are run at once.
    pub fn new(at_once: usize) -> Errands {
        let (sender, waiting) = async_channel::bounded(at_once);
        Errands { sender, waiting, at_once }
    }

    pub async fn serve(&self, runner: &Runner) {
        self.waiting.clone().for_each_concurrent(self.at_once, |errand| errand(runner)).await;
    }

    /// Has some work done with the runner. It is dropped if the client goes.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl AsyncFnOnce(&Runner) -> anyhow::Result<T> + Send + 'static,
    ) -> Reply<T> {
        let (mut reply, outcome) = oneshot::channel();
        let errand: Errand = Box::new(move |runner| {
            let working = async move {
                tokio::select! {
                    outcome = work(runner) => drop(reply.send(outcome)),
                    () = reply.closed() => (),
                }
            };
            working.boxed_local()
        });
        let busy = || ApiError::busy("too many questions are arriving");
        self.sender.try_send(errand).map_err(|_| busy())?;
        Ok(outcome.await.map_err(|_| busy())??)
    }

    /// Runs one task, at the profile that `config` has chosen.
    pub async fn one<T>(&self, task: T, config: &Config) -> Reply<T::Output>
    where
        T: Portable + Send + 'static,
        T::Output: Send,
    {
        let config = config.clone();
        self.run(async move |runner| runner.one_as(task, plan(runner, &config).await?).await).await
    }
}

async fn plan(runner: &Runner, config: &Config) -> anyhow::Result<Plan> {
    let mut plan = runner.plan(Lane::Users, None).await?;
    plan.settings.profile = config.chosen_profile()?;
    plan.settings.profile_name.clone_from(&config.profile);
    Ok(plan)
}
