//! Readers' questions.

use std::sync::Arc;

use anyhow::Context;
use axum::{body::Body, extract::State, response::Response};
use plytale_story::{
    format::Explanation,
    words::{self, Language},
};

use super::{
    caller::Caller,
    error::{ApiError, Reply},
    language::Wanted,
    state::Api,
    stories,
};
use crate::question::Question;

const QUESTION_BYTES: usize = 16 << 10;

pub async fn ask(
    State(api): State<Arc<Api>>,
    caller: Caller,
    wanted: Wanted,
    body: Body,
) -> Reply<Response> {
    Ok(wanted.json(answer(&api, &caller, body, wanted.0).await?))
}

pub async fn answer(
    api: &Api,
    caller: &Caller,
    body: Body,
    language: Language,
) -> Reply<Explanation> {
    let question: Question = api.uploads.json(body, QUESTION_BYTES, "question").await?;
    let story = match &question.id {
        Some(id) => {
            Some(stories::read(&stories::told(api, caller, question.run.as_deref(), id).await?)?)
        }
        None => None,
    };
    let task = question.task(story.as_ref()).map_err(ApiError::bad)?;
    let answer = api.questions.one(task, &api.explaining).await?;
    let mut answer = answer.context("the engine found no move")?;
    if language != Language::ENGLISH {
        words::write_explanation(&mut answer, language);
    }
    Ok(answer)
}
