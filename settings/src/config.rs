//! Settings: the defaults, then `plytale.toml`, then `PLYTALE_*` variables. Flags come on top.

use std::{
    collections::BTreeMap,
    env,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use config::{Environment, File, FileFormat};
use plytale_chess::{EngineId, Network};
use plytale_story::{Profile, Rules, Settings, Work, diff::Gate};
use serde::{Deserialize, Serialize};

use crate::{
    ApiSettings, ConfigError, Driver, FleetSettings, Sites, TelemetrySettings, networks_in,
    table_men_in, user_folder, with_home,
};

/// The name of the settings file, which is looked for in the working folder.
pub const FILE: &str = "plytale.toml";
const PREFIX: &str = "PLYTALE";

/// All the settings. Each field but `earlier_networks` is a key or a table of `plytale.toml`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    /// The name of the profile to search with, which must be one of `profiles`.
    pub profile: String,
    /// The name of the profile that `explain` searches with, as a reader is waiting for its answer.
    pub explain_profile: String,
    /// The Stockfish to run. When it is not given, one is looked for on this machine.
    pub engine: Option<PathBuf>,
    /// How many engines run at once. When it is not given, there is one for each core.
    pub engines: Option<NonZeroUsize>,
    /// The SQLite file of answers and told stories. See [`Config::cache_file`] for the default.
    pub cache: Option<PathBuf>,
    /// A folder of Maia's weights.
    pub maia: Option<PathBuf>,
    /// The networks that earlier stories were told with. They stand in when `maia` is not given.
    #[serde(skip)]
    pub earlier_networks: Vec<Network>,
    /// A folder of Syzygy tablebases.
    pub syzygy: Option<PathBuf>,
    /// What to log, as a `tracing` filter such as `warn` or `debug`.
    pub log: Option<String>,
    /// When an engine counts as hung, and how often a search is tried.
    pub driver: Driver,
    /// How games are downloaded from Lichess and Chess.com.
    pub sites: Sites,
    /// How much a run may change the stories, and still be published.
    #[serde(default)]
    pub gate: Gate,
    /// Where the HTTP API listens, and what it accepts.
    pub api: ApiSettings,
    /// The fleet's servers, store and time limits.
    pub fleet: FleetSettings,
    /// Where metrics are served, and where traces are sent.
    pub telemetry: TelemetrySettings,
    /// What is told, and how much proof it needs.
    pub rules: Rules,
    /// The profiles by name: `quick`, `standard`, `production`, and any of the user's own.
    pub profiles: BTreeMap<String, Profile>,
}

impl Default for Config {
    fn default() -> Config {
        let profiles = [
            ("quick", Profile::QUICK),
            ("standard", Profile::STANDARD),
            ("production", Profile::PRODUCTION),
        ];
        Config {
            profile: "standard".to_owned(),
            explain_profile: "quick".to_owned(),
            engine: None,
            engines: None,
            cache: None,
            maia: None,
            earlier_networks: Vec::new(),
            syzygy: None,
            log: None,
            driver: Driver::default(),
            sites: Sites::default(),
            gate: Gate::default(),
            api: ApiSettings::default(),
            fleet: FleetSettings::default(),
            telemetry: TelemetrySettings::default(),
            rules: Rules::default(),
            profiles: profiles.map(|(name, profile)| (name.to_owned(), profile)).into(),
        }
    }
}

impl Config {
    /// Reads the working folder's file and this process's environment.
    pub fn load() -> Result<Config, ConfigError> {
        let lossy = |text: std::ffi::OsString| text.to_string_lossy().into_owned();
        Config::layered(
            Path::new(FILE),
            env::vars_os().map(|(name, value)| (lossy(name), lossy(value))),
        )
    }

    /// Lays a file, if it exists, over the defaults, and then the `PLYTALE_*` variables over that.
    /// Each layer is checked as it is laid on, so that an error can name its origin.
    pub fn layered(
        file: &Path,
        variables: impl IntoIterator<Item = (String, String)>,
    ) -> Result<Config, ConfigError> {
        let invalid =
            |origin: &str, cause: String| ConfigError::Invalid { origin: origin.to_owned(), cause };
        let mut config = Config::default();
        let name = file.display().to_string();
        match std::fs::read_to_string(file) {
            Ok(text) => {
                let toml = File::from_str(text.trim_start_matches('\u{feff}'), FileFormat::Toml);
                config = config.under(toml).map_err(|cause| invalid(&name, cause))?;
            }
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => (),
            Err(error) => return Err(invalid(&name, error.to_string())),
        }
        let ours = |(name, value): &(String, String)| {
            name.starts_with(&format!("{PREFIX}_")) && !value.is_empty()
        };
        for (name, value) in variables.into_iter().filter(ours).collect::<BTreeMap<_, _>>() {
            let variable = Environment::with_prefix(PREFIX).prefix_separator("_").separator("__");
            let layer = variable.source(Some([(name.clone(), value)].into()));
            config = config.under(layer).map_err(|cause| invalid(&name, cause))?;
        }
        for path in [&mut config.engine, &mut config.cache, &mut config.maia, &mut config.syzygy] {
            *path = path.as_deref().map(with_home);
        }
        Ok(config)
    }

    fn under(&self, layer: impl config::Source + Send + Sync + 'static) -> Result<Config, String> {
        let merged = config::Config::try_from(self)
            .and_then(|below| config::Config::builder().add_source(below).add_source(layer).build())
            .and_then(config::Config::try_deserialize::<Config>);
        let merged = merged.map_err(|error| without_values(&error.to_string()))?;
        for (name, profile) in &merged.profiles {
            profile.check().map_err(|cause| format!("profiles.{name}: {cause}"))?;
        }
        Ok(merged)
    }

    /// The profile that `profile` names. It fails if there is none of that name.
    pub fn chosen_profile(&self) -> Result<Profile, ConfigError> {
        self.profiles.get(&self.profile).copied().ok_or_else(|| ConfigError::NoProfile {
            name: self.profile.clone(),
            known: self.profiles.keys().cloned().collect::<Vec<_>>().join(", "),
        })
    }

    /// Refuses settings under which no stories or judgements would be written.
    pub fn check_for_stories(&self) -> Result<(), ConfigError> {
        if !matches!(self.rules.work, Work::Stories | Work::Judgements) {
            return Err(ConfigError::Invalid {
                origin: "`rules.work`".to_owned(),
                cause: "it is `stories` or `judgements` here; for the others, run `plytale diagnose` or `plytale puzzles`".to_owned(),
            });
        }
        self.chosen_profile().map(drop)
    }

    /// These settings, with the profile, rules and networks that earlier stories were told with.
    pub fn as_told(mut self, told: Settings) -> Config {
        self.choose_profile(told.profile_name, told.profile);
        Config { rules: told.rules, earlier_networks: told.maia, ..self }
    }

    /// These settings, with `explain_profile` as the profile.
    #[must_use]
    pub fn for_explaining(self) -> Config {
        Config { profile: self.explain_profile.clone(), ..self }
    }

    /// The settings of a diagnosis. They leave out all that would make two players' figures unlike.
    pub fn for_surveying(mut self, depth: std::num::NonZeroU8) -> Config {
        let profile = Profile { scan_depth: depth, branch_depth: depth, ..Profile::STANDARD };
        self.choose_profile(format!("depth-{depth}"), profile);
        Config { rules: Rules::default(), maia: None, syzygy: None, ..self }
    }

    /// Chooses a profile, in place of any that has its name.
    pub fn choose_profile(&mut self, name: String, profile: Profile) {
        self.profiles.insert(name.clone(), profile);
        self.profile = name;
    }

    /// Takes over the networks of earlier stories, and each of their rules that is not set here.
    pub fn inherit(&mut self, told: &Settings) -> serde_json::Result<()> {
        let [own, usual, earlier] =
            [self.rules, Rules::default(), told.rules].map(serde_json::to_value);
        let (own, usual, mut rules) = (own?, usual?, earlier?);
        for (name, value) in own.as_object().into_iter().flatten() {
            if *value != usual[name] {
                rules[name] = value.clone();
            }
        }
        // What a run was for is not one of its rules.
        self.rules = Rules { work: self.rules.work, ..serde_json::from_value(rules)? };
        self.earlier_networks.clone_from(&told.maia);
        Ok(())
    }

    /// Fixes all that a run's stories depend on: this engine, the profile, the rules and Maia's
    /// networks.
    pub fn pin(&self, engine: EngineId) -> Result<Settings, ConfigError> {
        let (profile_name, profile) = (self.profile.clone(), self.chosen_profile()?);
        let maia = match self.maia.as_deref() {
            Some(folder) => networks_in(folder)?.into_iter().map(|(network, _)| network).collect(),
            None => self.earlier_networks.clone(),
        };
        let table_men = self.syzygy.as_deref().map(table_men_in).transpose()?;
        let rules = Rules { table_men: table_men.unwrap_or(self.rules.table_men), ..self.rules };
        Ok(Settings { engine, profile_name, profile, rules, maia })
    }

    /// How many engines to run: `engines`, or else one for each core that CPU affinity and cgroup
    /// quotas allow.
    pub fn engine_count(&self) -> NonZeroUsize {
        self.engines
            .or_else(|| std::thread::available_parallelism().ok())
            .unwrap_or(NonZeroUsize::MIN)
    }

    /// The cache's path: `cache`, or else `plytale/cache.sqlite` in `XDG_CACHE_HOME` or `~/.cache`.
    pub fn cache_file(&self) -> Result<PathBuf, ConfigError> {
        let usual = || Some(user_folder("XDG_CACHE_HOME", ".cache")?.join("cache.sqlite"));
        self.cache.clone().or_else(usual).ok_or(ConfigError::NoHome)
    }
}

/// An error quotes the line or the value at fault, which may hold a password.
fn without_values(error: &str) -> String {
    let is_excerpt = |line: &&str| {
        line.trim_start_matches([' ', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9'])
            .starts_with('|')
    };
    let said = error
        .lines()
        .filter(|line| !is_excerpt(line) && !line.is_empty())
        .collect::<Vec<_>>()
        .join(": ");
    match (said.find('"'), said.rfind('"')) {
        (Some(from), Some(to)) if from < to => format!("{}…{}", &said[..=from], &said[to..]),
        _ => said,
    }
}
