//! `plytale concepts discover`.

use std::env;

use plytale_concepts::{Discovery, Endpoint, Part, Proposer};
use plytale_settings::Config;

use super::{
    engine::{Start, start},
    files,
};
use crate::{
    args::Discover,
    exit::{Exit, Usage},
    folder::WorkFolder,
    running::unless_stopped,
    terminal::{self, Progress, concepts as text},
};

const CHECKPOINT: &str = "discovery.json";
const LIBRARY: &str = "library.json";
const POSITIONS: usize = 4000;
const CARRYING_ON: &str = "The same command carries on from here.";

pub async fn run<G: Start>(args: Discover, config: Config) -> anyhow::Result<Exit> {
    let proposer = proposer(&args)?;
    let (games, skipped) = files::games::<G>(&args.inputs, Some(&args.out), Part::Discovery)?;
    let mut game: G = start(&args.game, config).await?;
    let folder = WorkFolder::open(&args.out)?;
    let earlier = folder.read(CHECKPOINT, |bytes| Discovery::read(str::from_utf8(bytes)?))?;
    let seed = args.seed.or(earlier.as_ref().map(|own| own.course().seed)).unwrap_or(1);
    let (course, positions) = (games.course(&game, seed), args.positions.map(|own| own as usize));
    let mut discovery = match earlier {
        None if folder.file(LIBRARY).exists() => {
            return Err(folder.is_taken("another library").into());
        }
        None => Discovery::new(course, positions.unwrap_or(POSITIONS)),
        Some(earlier) => {
            let (_, wanted) = earlier.labelled();
            let other_size = positions.filter(|own| *own != wanted);
            let other_size = other_size.map(|_| format!("--positions {wanted}"));
            if let Some(what) = earlier.course().difference(&course).or(other_size) {
                return Err(folder.is_taken(&format!("a discovery with {what}")).into());
            }
            earlier
        }
    };

    let work = async {
        let progress = Progress::new();
        while discovery.label(&mut game, &games).await? {
            folder.write(CHECKPOINT, discovery.write()?)?;
            let (count, wanted) = discovery.labelled();
            progress
                .show(Some(count as f64 / wanted as f64), &format!("{count} positions labelled"));
        }
        drop((progress, game));

        let (sample, progress) = (discovery.sample::<G>()?, Progress::new());
        while discovery.rounds() < args.rounds {
            discovery.round(&sample, &proposer).await?;
            folder.write(CHECKPOINT, discovery.write()?)?;
            let done = discovery.rounds();
            progress.show(Some(done as f64 / args.rounds as f64), &format!("round {done}"));
            // The search never waits, and Ctrl-C is heard only while something does.
            tokio::task::yield_now().await;
        }
        discovery.library(&sample)
    };
    let library = unless_stopped(work, CARRYING_ON).await?;
    folder.write(LIBRARY, library.write::<G>()?)?;
    terminal::print(&text::discovered(&library, discovery.labelled().1, &folder.file(LIBRARY)));
    Ok(Exit::after(1, skipped))
}

fn proposer(args: &Discover) -> Result<Proposer, Usage> {
    let Some((address, model)) = args.endpoint.as_ref().zip(args.model.clone()) else {
        return Ok(Proposer::Search);
    };
    let read = |name| {
        env::var(name).map_err(|_| Usage::new("the variable that --key-variable names is not set"))
    };
    let key = args.key_variable.as_ref().map(read).transpose()?;
    Endpoint::new(address, model, key).map(Proposer::Endpoint).map_err(Usage::new)
}
