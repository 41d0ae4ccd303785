//! One test's recorded answers: a file with a question and its answer on each line.

use std::{collections::BTreeMap, env, fs, path::PathBuf};

use plytale_chess::{
    Answer, Answers, EngineId, Line, Permille, Piece, Position, Question, Side, read_move,
};
use plytale_engine::Searcher;
use plytale_settings::Driver;
use plytale_story::{
    Game, Item, Named, Profile, Rules, Settings, Telling, audit,
    format::{Moment, Scene, Story},
    task::{Stepped, Task},
    tell,
};
use shakmaty::{Position as _, uci::UciMove};

pub const NEW: [&str; 3] = ["Stockfish 17.1", "nn-1c0000000000.nnue", "nn-37f18f62d772.nnue"];
pub const OLD: [&str; 2] = ["Stockfish 15.1", "nn-ad9b42354671.nnue"];

pub struct Tape {
    pub settings: Settings,
    /// With networks in the settings: a move that half of all players make where it is legal.
    pub likely: &'static str,
    file: PathBuf,
    recorded: BTreeMap<String, Answer>,
    used: BTreeMap<String, Answer>,
}

impl Tape {
    pub fn quick(name: &str) -> Tape {
        Tape::new(name, &NEW, Profile::QUICK)
    }

    pub fn standard(name: &str) -> Tape {
        Tape::new(name, &NEW, Profile::STANDARD)
    }

    pub fn new(name: &str, engine: &[&str], profile: Profile) -> Tape {
        let file = PathBuf::from(format!(
            "{}/tests/recorded/answers/{name}.jsonl",
            env!("CARGO_MANIFEST_DIR")
        ));
        let text = fs::read_to_string(&file).unwrap_or_default();
        let recorded = text
            .lines()
            .map(|line| serde_json::from_str::<(String, Answer)>(line).expect("a recording"));
        let networks: Vec<String> = engine[1..].iter().map(ToString::to_string).collect();
        let engine = EngineId::new(engine[0], &networks);
        let settings = Settings {
            engine,
            profile_name: "test".to_owned(),
            profile,
            // Most cases alter or cite the lines of one search.
            rules: Rules { shortlist: false, overview: false, ..Rules::default() },
            maia: Vec::new(),
        };
        Tape { settings, likely: "", file, recorded: recorded.collect(), used: BTreeMap::new() }
    }

    pub fn tell(&mut self, item: &Item) -> Story {
        self.tell_altered(item, |_, _| ())
    }

    /// For what an engine does only now and then: `alter` changes an answer on its way in.
    pub fn tell_altered(
        &mut self,
        item: &Item,
        alter: impl FnMut(&Question, &mut Answer),
    ) -> Story {
        let step = |settings: &Settings, answers: &Answers| match tell(item, settings, answers) {
            Telling::Told(story) => Ok(*story),
            Telling::Needs(needs) => Err(needs.questions),
        };
        self.answer(step, alter)
    }

    pub fn run<T: Task>(&mut self, task: &T) -> T::Output {
        let step = |settings: &Settings, answers: &Answers| match task.step(settings, answers) {
            Stepped::Done(output) => Ok(output),
            Stepped::Needs(needs) => Err(needs.questions),
        };
        self.answer(step, |_, _| ())
    }

    fn answer<T>(
        &mut self,
        step: impl Fn(&Settings, &Answers) -> Result<T, Vec<Question>>,
        mut alter: impl FnMut(&Question, &mut Answer),
    ) -> T {
        let mut answers = Answers::default();
        loop {
            let questions = match step(&self.settings, &answers) {
                Ok(output) => return output,
                Err(questions) => questions,
            };
            for question in questions {
                if question.limits().is_none() {
                    let answer = self.predict(&question);
                    answers.insert(question, answer.into()).expect("a legal move");
                    continue;
                }
                let text = question.to_string();
                let mut answer =
                    self.recorded.entry(text.clone()).or_insert_with(|| record(&question)).clone();
                self.used.insert(text, answer.clone());
                alter(&question, &mut answer);
                answers.insert(question, answer.into()).expect("the answer fits");
            }
        }
    }

    fn predict(&self, question: &Question) -> Answer {
        let chess = question.searched();
        let (played, share) = read_move(chess, self.likely)
            .map_or((chess.legal_moves()[0], 1), |played| (played, 500));
        Answer {
            likely: vec![(UciMove::from_chess960(played), Permille(share))],
            ..Answer::default()
        }
    }

    /// A move that is named with the position before it. Its side is the user.
    pub fn played(&mut self, fen: &str, name: &str) -> Moment {
        self.tell(&played(fen, name)).moments.remove(0)
    }

    /// A move that is named with the position after it. Its side is the user.
    pub fn reached(&mut self, fen_after: &str, name: &str, captured: Option<Piece>) -> Moment {
        self.tell(&reached(fen_after, name, captured)).moments.remove(0)
    }
}

impl Drop for Tape {
    fn drop(&mut self) {
        if env::var_os("RECORD_WITH").is_some() {
            let lines =
                self.used.iter().map(|pair| serde_json::to_string(&pair).expect("JSON") + "\n");
            fs::write(&self.file, lines.collect::<String>()).expect("a writable folder");
        }
    }
}

/// Asks whichever of the engines in RECORD_WITH the question is for.
fn record(question: &Question) -> Answer {
    let engines =
        env::var_os("RECORD_WITH").unwrap_or_else(|| panic!("run `make record` for {question}"));
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime");
    let ask = |path: PathBuf| {
        runtime.block_on(Searcher::new(&path, Driver::default()).answer(question)).ok()
    };
    let answer = env::split_paths(&engines)
        .find_map(ask)
        .unwrap_or_else(|| panic!("no engine for {question}"));
    Answer { on_the_way: Vec::new(), ..answer }
}

pub fn position(fen: &str) -> Position {
    fen.parse().expect("a legal position")
}

pub fn played(fen: &str, name: &str) -> Item {
    let before = position(fen);
    let (user, played) =
        (Some(before.turn().into()), before.read_move(name).expect("a legal move"));
    Item {
        id: "test".to_owned(),
        user,
        game: None,
        named: vec![Named::Played { before, played }],
        ..Item::default()
    }
}

pub fn reached(fen_after: &str, name: &str, captured: Option<Piece>) -> Item {
    let (after, san) = (position(fen_after), name.parse().expect("SAN"));
    let user = Some(!Side::from(after.turn()));
    Item {
        id: "test".to_owned(),
        user,
        game: None,
        named: vec![Named::Reached { after, san, captured }],
        ..Item::default()
    }
}

pub fn game(fen: Option<&str>, moves: &str) -> Item {
    let moves = Line::read(fen.map(position).unwrap_or_default(), moves).expect("legal moves");
    Item {
        id: "test".to_owned(),
        user: None,
        game: Some(Game { tags: BTreeMap::new(), moves }),
        ..Item::default()
    }
}

pub fn sans(scene: &Scene) -> Vec<&str> {
    scene.steps.iter().map(|step| step.san.as_str()).collect()
}

/// Whether the audit accepts a scene that follows some moves from a position.
pub fn passes(scene: &Scene, fen: &str, moves: &str) -> bool {
    let game = Line::read(position(fen), moves).expect("legal moves");
    let last = game.played(game.len()).filter(|played| played.is_capture());
    audit::scene(scene, &audit::Past { last_capture: last.map(|played| played.to()), game: &game })
        .is_ok()
}
