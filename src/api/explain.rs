//! Readers' questions. One loop answers them side by side, as it owns the runner.

use anyhow::Context;
use async_channel::Receiver;
use futures_util::StreamExt;
use plytale_fleet::Lane;
use plytale_runner::Runner;
use plytale_settings::Config;
use plytale_story::{format::Explanation, task::Explain};
use tokio::sync::oneshot;

/// So many questions are searched at once, and as many more may wait.
pub const AT_ONCE: usize = 16;

pub struct Request {
    pub task: Explain,
    pub reply: oneshot::Sender<anyhow::Result<Explanation>>,
}

pub async fn answer_all(requests: Receiver<Request>, runner: &Runner, config: &Config) {
    let reply = async |Request { task, mut reply }| {
        let answer = tokio::select! {
            answer = answer(task, runner, config) => answer,
            // The client has gone.
            () = reply.closed() => return,
        };
        let _ = reply.send(answer);
    };
    requests.for_each_concurrent(AT_ONCE, reply).await;
}

async fn answer(task: Explain, runner: &Runner, config: &Config) -> anyhow::Result<Explanation> {
    let mut plan = runner.plan(Lane::Users, None).await?;
    plan.settings.profile = config.chosen_profile()?;
    plan.settings.profile_name.clone_from(&config.profile);
    runner.one_as(task, plan).await?.context("the engine found no move")
}
