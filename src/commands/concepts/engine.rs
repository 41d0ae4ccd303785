//! From the flags to a game's running engine.

use plytale_concepts::{
    Game,
    games::{Chess, Go, Shogi},
};
use plytale_fleet::Lane;
use plytale_settings::Config;

use crate::{
    args::{GameFlags, GameName},
    exit::Usage,
    running::runner_on,
};

pub trait Start: Game {
    async fn start_by(flags: &GameFlags, config: Config) -> anyhow::Result<Self>;
}

pub async fn start<G: Start>(flags: &GameFlags, config: Config) -> anyhow::Result<G> {
    if flags.name != GameName::Chess && (flags.fleet || flags.cache.is_some()) {
        return Err(Usage::new("--fleet and --cache are only for chess").into());
    }
    if flags.name != GameName::Go && flags.network.is_some() {
        return Err(Usage::new("--network is only for Go").into());
    }
    G::start_by(flags, Config { engines: flags.engines.or(config.engines), ..config }).await
}

impl Start for Chess {
    async fn start_by(flags: &GameFlags, config: Config) -> anyhow::Result<Chess> {
        let config = Config {
            engine: flags.engine.clone().or(config.engine),
            cache: flags.cache.clone().or(config.cache),
            maia: None,
            syzygy: None,
            ..config
        };
        Chess::start(runner_on(flags.fleet, &config)?, flags.lane.unwrap_or(Lane::Users)).await
    }
}

impl Start for Go {
    async fn start_by(flags: &GameFlags, config: Config) -> anyhow::Result<Go> {
        Go::start(flags.engine.as_deref(), flags.network.as_deref(), config.engines).await
    }
}

impl Start for Shogi {
    async fn start_by(flags: &GameFlags, config: Config) -> anyhow::Result<Shogi> {
        Shogi::start(flags.engine.as_deref(), config.engines).await
    }
}
