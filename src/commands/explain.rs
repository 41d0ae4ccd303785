//! `plytale explain`.

use std::path::Path;

use anyhow::Context;
use plytale_settings::Config;
use plytale_story::{format::Story, words};

use crate::{
    args::Explain,
    exit::{Exit, Usage},
    running, terminal,
};

pub async fn run(args: Explain, config: Config) -> anyhow::Result<Exit> {
    let Explain { stories, question, json, language, search, place } = args;
    let config = place.over(search.over(config.for_explaining()));
    config.chosen_profile().map_err(Usage::new)?;
    running::refuse_fleet_flags(&place)?;
    let story = match stories.zip(question.id.as_deref()) {
        Some((stories, id)) => Some(find(&stories, id, &config).await?),
        None => None,
    };
    let task = question.task(story.as_ref()).map_err(Usage::new)?;
    let runner = running::runner(&place, &config)?;
    let answer = running::unless_stopped(runner.one(task), "Nothing was explained.").await?;
    let mut answer = answer.context("the engine found no move")?;
    words::write_explanation(&mut answer, language.lang);
    match json {
        true => terminal::print(&(serde_json::to_string(&answer)? + "\n")),
        false => terminal::print(&terminal::explanation::text(&answer, language.lang)),
    }
    Ok(Exit::Done)
}

async fn find(name: &Path, id: &str, config: &Config) -> anyhow::Result<Story> {
    let mut found = None;
    let keep = |story: &Story| {
        if story.id == id {
            found = Some(story.clone());
        }
        Ok(Ok(()))
    };
    super::report::each(&super::stories(name, false, config).await?, keep).await?;
    Ok(found.ok_or_else(|| Usage::new(format!("{} has no story {id:?}", name.display())))?)
}
