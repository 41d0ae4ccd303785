//! Readers' questions. One loop answers them side by side, as it owns the runner.

use std::sync::Arc;

use anyhow::Context;
use async_channel::Receiver;
use axum::{body::Body, extract::State, response::Response};
use futures_util::StreamExt;
use plytale_fleet::Lane;
use plytale_runner::Runner;
use plytale_settings::Config;
use plytale_story::{format::Explanation, task::Explain, words};
use tokio::sync::oneshot;

use super::{
    error::{ApiError, Reply},
    language::Wanted,
    state::{Api, Asked},
    stories,
};
use crate::question::Question;

const QUESTION_BYTES: usize = 16 << 10;
/// So many questions are searched at once, and as many more may wait.
pub const AT_ONCE: usize = 16;

pub async fn ask(State(api): State<Arc<Api>>, wanted: Wanted, body: Body) -> Reply<Response> {
    let body = api.uploads.read(body, QUESTION_BYTES).await?.bytes;
    let question: Question = serde_json::from_slice(&body)
        .map_err(|error| ApiError::bad(format!("the body is no question: {error}")))?;
    let story = match &question.id {
        Some(id) => Some(stories::read(&stories::told(&api, question.run.as_deref(), id).await?)?),
        None => None,
    };
    let task = question.task(story.as_ref()).map_err(ApiError::bad)?;
    let (reply, answer) = oneshot::channel();
    let busy = || ApiError::busy("too many questions are arriving");
    api.questions.try_send(Asked { task, reply }).map_err(|_| busy())?;
    let mut answer = answer.await.map_err(|_| busy())??;
    if wanted.0 != words::Language::ENGLISH {
        words::write_explanation(&mut answer, wanted.0);
    }
    Ok(wanted.json(answer))
}

pub async fn answer_all(requests: Receiver<Asked>, runner: &Runner, config: &Config) {
    let reply = async |Asked { task, mut reply }| {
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
