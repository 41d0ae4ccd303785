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

const MOST_LISTED: usize = 10;

pub async fn run(args: Explain, config: Config) -> anyhow::Result<Exit> {
    let Explain { stories, question, json, language, search, place } = args;
    let config = place.over(search.over(config.for_explaining()));
    config.chosen_profile().map_err(Usage::new)?;
    running::refuse_fleet_flags(&place)?;
    let story = match stories {
        Some(stories) => Some(find(&stories, question.id.as_deref(), &config).await?),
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

/// The story with an id, or without an id the only story.
async fn find(name: &Path, id: Option<&str>, config: &Config) -> anyhow::Result<Story> {
    let (mut found, mut first) = (None, Vec::new());
    let keep = |story: &Story| {
        if found.is_none() && id.is_none_or(|id| story.id == id) {
            found = Some(story.clone());
        }
        if first.len() < MOST_LISTED {
            let players = story
                .game
                .iter()
                .flat_map(|game| ["White", "Black"].map(|side| game.tags.get(side)));
            let players: Vec<&str> = players.flatten().map(String::as_str).collect();
            first.push(format!("{} {}", story.id, players.join(" - ")).trim().to_owned());
        }
        Ok(Ok(()))
    };
    let (count, _) = super::report::each(&super::stories(name, false, config).await?, keep).await?;
    let lack = match id {
        _ if count == 0 => "holds no story: `plytale tell` makes them from games".to_owned(),
        Some(id) => format!("has no story {id:?}; its first: {}", first.join(", ")),
        None => {
            format!("has {count} stories, so choose one with --id; its first: {}", first.join(", "))
        }
    };
    let found = found.filter(|_| id.is_some() || count == 1);
    Ok(found.ok_or_else(|| Usage::new(format!("{} {lack}", name.display())))?)
}
