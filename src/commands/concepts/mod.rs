//! `plytale concepts`.

mod discover;
mod engine;
mod explain;
mod files;
mod measure;

use engine::Start;
use plytale_concepts::games::{Chess, Go, Shogi};
use plytale_settings::Config;

use crate::{
    args::{Concepts, GameName},
    exit::Exit,
    terminal::{self, concepts as text},
};

pub async fn run(command: Concepts, config: Config) -> anyhow::Result<Exit> {
    let game = match &command {
        Concepts::Discover(args) => args.game.name,
        Concepts::Measure(args) => args.game.name,
        Concepts::Explain(args) => args.game.name,
        Concepts::List(args) => args.game,
    };
    match game {
        GameName::Chess => run_for::<Chess>(command, config).await,
        GameName::Go => run_for::<Go>(command, config).await,
        GameName::Shogi => run_for::<Shogi>(command, config).await,
    }
}

async fn run_for<G: Start>(command: Concepts, config: Config) -> anyhow::Result<Exit> {
    match command {
        Concepts::Discover(args) => discover::run::<G>(args, config).await,
        Concepts::Measure(args) => measure::run::<G>(args, config).await,
        Concepts::Explain(args) => explain::run::<G>(args, config).await,
        Concepts::List(args) => {
            terminal::print(&match args.vocabulary {
                true => G::vocabulary().listing(),
                false => text::library(&files::library::<G>(args.library.as_deref())?, usize::MAX),
            });
            Ok(Exit::Done)
        }
    }
}
