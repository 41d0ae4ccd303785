//! A scratch folder to run the binary in, with its own settings and cache.

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::PathBuf,
    process::{Command, Output, Stdio},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;

/// A mate, a lost queen, and a game whose first position is in neither of the others.
pub const GAMES: &str = r#"[White "One"]
[Black "Two"]

1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4 4. Nxe5 Qg5 5. Nxf7 Qxg2 6. Rf1 Qxe4+ 7. Be2 Nf3# 0-1

[White "Two"]
[Black "Three"]

1. d4 d5 2. Bg5 e6 3. Bxd8 Kxd8 *

[White "Two"]
[Black "One"]

1. e4 e5 2. Qh5 Nf6 3. Nc3 Nc6 4. Nf3 Nxh5 5. Bc4 Qg5 6. Nxg5 h6 *
"#;
/// The board after 1. d4, which only the second of the games reaches.
pub const SECOND_GAME_ONLY: &str = "rnbqkbnr/pppppppp/8/8/3P4/";

/// It only keeps a broken build from hanging the suite.
pub const PATIENCE: Duration = Duration::from_secs(180);

const SETTINGS: &str = r#"
profile = "tiny"
cache = "cache.sqlite"
engines = 2
fleet.store = "store"
telemetry.listen = "127.0.0.1:0"
profiles.tiny = { scan_depth = 5, confirm_depth = 7, lines_depth = 7, branch_depth = 6, node_cap = 50000, hash_mb = 1 }
"#;

pub struct Desk {
    folder: TempDir,
    variables: Vec<(String, String)>,
}

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Ran {
        let text = |bytes| String::from_utf8(bytes).expect("UTF-8");
        Ran {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn of(command: &mut Command) -> Ran {
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let child = command.spawn().expect("the binary runs");
        let (pid, (ended, end)) = (Pid::from_child(&child), mpsc::channel());
        thread::spawn(move || ended.send(child.wait_with_output()));
        let Ok(output) = end.recv_timeout(PATIENCE) else {
            let _ = kill_process(pid, Signal::KILL);
            panic!("{command:?} did not end");
        };
        output.expect("its output").into()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("no JSON: {}", self.stderr))
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Ran {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn warns(self, text: &str) -> Ran {
        assert!(self.stderr.contains(text), "no {text:?} in {:?}", self.stderr);
        self
    }
}

impl Desk {
    pub fn new() -> Desk {
        let desk =
            Desk { folder: tempfile::tempdir().expect("a scratch folder"), variables: Vec::new() };
        desk.write("plytale.toml", SETTINGS);
        desk.write("games.pgn", GAMES);
        desk
    }

    /// Adds to the settings.
    pub fn set(&self, toml: &str) {
        self.write("plytale.toml", format!("{}{toml}\n", self.read("plytale.toml")));
    }

    /// Sets a variable for every later command.
    pub fn export(&mut self, name: &str, value: &str) {
        self.variables.push((name.to_owned(), value.to_owned()));
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// At one stroke, as a role that is starting must not read half a file.
    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).with_file_name("")).expect("a writable folder");
        let draft = self.path(".draft");
        fs::write(&draft, text).expect("a writable folder");
        fs::rename(draft, self.path(name)).expect("a writable folder");
    }

    /// A file's text, which is empty if it is not there.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn record(&self, run: &str) -> Value {
        serde_json::from_str(&self.read(&format!("{run}/run.json"))).expect("a run's record")
    }

    pub fn stories(&self, run: &str) -> String {
        let stories = self.read(&format!("{run}/stories.jsonl"));
        assert!(!stories.is_empty(), "{run} has no stories");
        stories
    }

    /// Each with its story's id.
    pub fn moments(&self, run: &str) -> Vec<(Value, Value)> {
        let of_story = |line| {
            let story: Value = serde_json::from_str(line).expect("a story");
            let moments = story["moments"].as_array().cloned().expect("moments");
            moments.into_iter().map(move |moment| (story["id"].clone(), moment))
        };
        self.stories(run).lines().flat_map(of_story).collect()
    }

    /// The arguments are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_plytale"));
        for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("PLYTALE_")) {
            command.env_remove(name);
        }
        command.env("NO_PROXY", "127.0.0.1").envs(self.variables.clone());
        command.current_dir(self.folder.path()).args(arguments.split(' '));
        command
    }

    #[track_caller]
    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// Writes `./engine`: the real Stockfish, behind a script that runs `fault` in place of each
    /// search of a board. In `fault`, descriptor 3 is the engine's output.
    pub fn faulty_engine(&self, board: &str, fault: &str) {
        self.script(&format!(
            r#"exec 3>&1
            while IFS= read -r line; do
              [[ $line == position* ]] && position=$line
              if [[ $line == go* && $position == *"{board}"* ]]; then echo >>faults; {fault}; fi
              echo "$line"
            done | "$stockfish""#
        ));
    }

    /// Writes `./engine`, a script that notes its process id and can call `$stockfish`.
    pub fn script(&self, body: &str) {
        let stockfish = plytale_engine::discover(None).expect("a Stockfish");
        let start = format!("stockfish='{}'\necho $$ >>engines", stockfish.display());
        self.write("engine", format!("#!/usr/bin/env bash\n{start}\n{body}\n"));
        fs::set_permissions(self.path("engine"), fs::Permissions::from_mode(0o755)).expect("chmod");
    }

    /// The processes that `./engine` started and that are still running.
    pub fn live_engines(&self) -> usize {
        let groups = self.read("engines");
        let listing = Command::new("ps").args(["-A", "-o", "pgid=,stat="]).output().expect("ps");
        let is_live = |line: &&str| match line.split_whitespace().collect::<Vec<_>>()[..] {
            [group, state] => groups.lines().any(|own| own == group) && !state.starts_with('Z'),
            _ => false,
        };
        Ran::from(listing).stdout.lines().filter(is_live).count()
    }
}

/// Distinct games of arbitrary legal moves.
pub fn many_games(count: usize, plies: usize) -> String {
    let game = |round: usize| {
        let mut line = plytale_chess::Line::new(Default::default());
        while line.len() < plies && line.end().ending().is_none() {
            let legal = shakmaty::Position::legal_moves(line.end().chess());
            line.push(legal[(round + (round / 20 + 7) * line.len()) % legal.len()]);
        }
        format!(
            "[Event \"One of many games\"]\n[Round \"{round}\"]\n\n{} *\n\n",
            line.sans().join(" ")
        )
    };
    (0..count).map(game).collect()
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "waited in vain until {what}");
        thread::sleep(Duration::from_millis(25));
    }
}
