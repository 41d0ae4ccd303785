//! `plytale concepts measure`.

use plytale_concepts::{Episodes, Part, measure};
use plytale_settings::Config;
use serde_json::json;

use super::{
    engine::{Start, start},
    files,
};
use crate::{
    args::Measure,
    exit::Exit,
    folder::WorkFolder,
    running::unless_stopped,
    terminal::{self, Progress, concepts as text},
};

const EPISODES: &str = "episodes.json";

pub async fn run<G: Start>(args: Measure, config: Config) -> anyhow::Result<Exit> {
    let library = files::library::<G>(args.library.as_deref())?;
    let (games, skipped) = files::games::<G>(&args.inputs, args.out.as_deref(), Part::HeldOut)?;
    let mut game: G = start(&args.game, config).await?;
    let folder = args.out.as_deref().map(WorkFolder::open).transpose()?;
    let (course, wanted) = (games.course(&game, args.seed), usize::from(args.episodes));
    let mut episodes = Episodes::new(course.clone());
    if let Some(folder) = &folder {
        let earlier = folder.read(EPISODES, |bytes| Episodes::read(str::from_utf8(bytes)?))?;
        episodes = earlier.unwrap_or(episodes);
        if let Some(what) = episodes.course().difference(&course) {
            return Err(folder.is_taken(&format!("episodes with {what}")).into());
        }
    }

    let drawing = async {
        let progress = Progress::new();
        while episodes.count() < wanted && episodes.draw(&mut game, &games).await? {
            if let Some(folder) = &folder {
                folder.write(EPISODES, episodes.write()?)?;
            }
            let count = episodes.count();
            progress.show(Some(count as f64 / wanted as f64), &format!("{count} episodes"));
        }
        Ok(())
    };
    let advice = match folder {
        Some(_) => "The same command carries on from here.",
        None => "With --out DIR, the episodes would have been kept.",
    };
    unless_stopped(drawing, advice).await?;

    let (rows, count) = (measure::<G>(&library, &episodes, wanted)?, episodes.count().min(wanted));
    if count < wanted {
        terminal::warn(&format!("The held-out games gave only {count} of the {wanted} episodes."));
    }
    let made_up = episodes.made_up(wanted);
    if args.json {
        let (game, engine) = (course.game, course.engine);
        terminal::print_json(
            &json!({ "game": game, "engine": engine, "episodes": count, "made_up": made_up, "rows": rows }),
        )?;
    } else {
        terminal::print(&text::measured(&rows, count, made_up, &course.engine));
    }
    Ok(Exit::after(1, skipped))
}
