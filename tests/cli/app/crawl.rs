//! Every control and every line of some real games. The boards that a sentence may stand beside
//! are worked out here from the stories, with none of the page's own logic.

use std::collections::{BTreeSet, HashMap};

use plytale_chess::{Line, Position};
use plytale_story::{
    Game,
    format::{Explanation, Merit, Moment, Scene, Story},
};
use serde::Deserialize;

use super::App;
use crate::{api::send, browser::Browser, desk::Desk};

const GAMES: &str = r#"[White "Morphy"]
[Black "Allies"]

1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5
10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0

[White "Lasker"]
[Black "Thomas"]

1. d4 e6 2. Nf3 f5 3. Nc3 Nf6 4. Bg5 Be7 5. Bxf6 Bxf6 6. e4 fxe4 7. Nxe4 b6 8. Ne5 O-O 9. Bd3 Bb7
10. Qh5 Qe7 11. Qxh7+ Kxh7 12. Nxf6+ Kh6 13. Neg4+ Kg5 14. h4+ Kf4 15. g3+ Kf3 16. Be2+ Kg2 17. Rh2+ Kg1 18. Kd2# 1-0

[White "Reti"]
[Black "Tartakower"]

1. e4 c6 2. d4 d5 3. Nc3 dxe4 4. Nxe4 Nf6 5. Qd3 e5 6. dxe5 Qa5+ 7. Bd2 Qxe5 8. O-O-O Nxe4
9. Qd8+ Kxd8 10. Bg5+ Kc7 11. Bd8# 1-0
"#;
/// Of each kind, in each served game.
const QUESTIONS: u32 = 2;

type Pieces = BTreeSet<String>;

#[derive(Deserialize)]
struct Crawl {
    places: Vec<Place>,
    questions: Vec<String>,
}

#[derive(Debug, Deserialize)]
struct Place {
    hash: String,
    title: String,
    sentence: String,
    pieces: Pieces,
}

#[derive(Default)]
struct Known {
    boards: HashMap<String, Vec<Pieces>>,
    /// Where a line may leave from.
    positions: Vec<Position>,
    /// The steps' sentences and the engine's lines, all of which must be reached.
    owed: Vec<String>,
}

fn pieces(position: &Position) -> Pieces {
    position.board().iter().map(|(square, piece)| format!("{}{square}", piece.char())).collect()
}

fn after(fen: &str, moves: &str) -> Position {
    Line::read(fen.parse().expect("a FEN"), moves).expect("legal moves").end().clone()
}

fn without_numbers(line: &str) -> String {
    line.split(' ').filter(|word| !word.ends_with('.')).collect::<Vec<_>>().join(" ")
}

impl Known {
    fn add(&mut self, sentence: &str, position: Position) {
        self.boards.entry(sentence.to_owned()).or_default().push(pieces(&position));
        self.positions.push(position);
    }

    /// Its headline goes with the board after `shown`.
    fn scene(&mut self, scene: &Scene, shown: &str) {
        self.positions.push(after(&scene.fen, ""));
        self.add(&scene.headline, after(&scene.fen, shown));
        for (step, number) in scene.steps.iter().zip(1..) {
            let closing = scene.closing.iter().filter(|_| number == scene.steps.len());
            let text = closing.fold(step.text.clone(), |text, closing| format!("{text} {closing}"));
            for own in [&text, &step.text] {
                self.add(own, after(step.fen.as_deref().expect("a step's FEN"), ""));
            }
            self.owed.push(text);
        }
        self.owed.extend((!scene.engine_line.is_empty()).then(|| scene.engine_line.join(" ")));
    }

    fn moment(&mut self, moment: &Moment) {
        self.add(moment.summary.as_deref().unwrap_or_default(), after(&moment.fen_after, ""));
        self.scene(&moment.consequence, "");
        if let Some(own) = &moment.correct {
            self.scene(own, own.steps.first().map_or(&own.engine_line[0], |step| &step.san));
        }
    }

    fn merit(&mut self, merit: &Merit) {
        self.add(&merit.summary, after(&merit.fen, &merit.played));
        self.scene(&merit.scene, &merit.played);
        merit.alternative.iter().for_each(|other| self.scene(&other.scene, ""));
    }

    fn answer(&mut self, answer: &Explanation) {
        self.add(&answer.summary, after(&answer.fen, answer.played.as_deref().unwrap_or_default()));
        answer.moment.iter().for_each(|own| self.moment(own));
        answer.merit.iter().for_each(|own| self.merit(own));
    }

    fn matches(&self, place: &Place, game: &Line) -> bool {
        let Place { title, sentence, .. } = place;
        let is = |position: &Position| pieces(position) == place.pieces;
        // The ply of the game that a text such as "12... Nf6?" starts by naming.
        let named = |text: &str| {
            let (number, rest) = text.split_once('.')?;
            let ply = 2 * number.parse::<usize>().ok()? - usize::from(!rest.starts_with('.'));
            rest.trim_start_matches(['.', ' '])
                .starts_with(game.sans().get(ply - 1)?)
                .then_some(ply)
        };
        if let Some(boards) = self.boards.get(sentence) {
            boards.contains(&place.pieces)
        } else if let Some(rest) = sentence.strip_prefix("You played ") {
            named(rest).is_some_and(|ply| is(game.position(ply - 1)))
        } else if let Some((_, line)) =
            sentence.split_once(": ").filter(|_| !sentence.starts_with("This"))
        {
            let played = |from: &Position| Line::read(from.clone(), &without_numbers(line)).ok();
            self.positions.iter().filter_map(played).any(|line| is(line.end()))
        } else if let Some(san) = sentence.strip_suffix(" is the engine's first choice.") {
            self.positions
                .iter()
                .any(|from| from.read_move(san).is_ok_and(|own| is(&from.after(own))))
        } else if sentence.starts_with("This is where the game ended.") {
            is(game.end())
        } else if title == "Start" {
            is(game.start())
        } else {
            named(title).is_some_and(|ply| {
                sentence.starts_with(&game.sans()[ply - 1]) && is(game.position(ply))
            })
        }
    }
}

fn check(browser: &Browser, story: &Story, mut ask: impl FnMut(&str) -> Explanation) {
    let script = include_str!("crawl.js").trim_end().trim_end_matches(';');
    let crawl: Crawl =
        serde_json::from_value(browser.call(script, QUESTIONS.into())).expect("a crawl");
    assert_eq!(browser.console(), serde_json::json!([]));

    let game = Game::try_from(story.game.as_ref().expect("a game")).expect("a game").moves;
    let mut known = Known::default();
    story.moments.iter().for_each(|own| known.moment(own));
    story.highlights.iter().for_each(|own| known.merit(own));
    let owed = std::mem::take(&mut known.owed);
    crawl.questions.iter().for_each(|question| known.answer(&ask(question)));
    let rank =
        |own: &&Moment| (Some(own.side) == story.user, (10.0 * own.lost.unwrap_or(0.0)) as u32);
    let worst = story.moments.iter().max_by_key(rank);
    let worst = worst.map_or(game.end().clone(), |own| after(&own.fen_after, ""));
    known.add(story.summary.as_deref().expect("a summary"), worst);

    for place in &crawl.places {
        assert!(known.matches(place, &game), "another board at {}: {place:?}", place.hash);
    }
    let is_reached = |text: &String| {
        let as_line = |place: &Place| without_numbers(&place.sentence).ends_with(text);
        crawl.places.iter().any(|place| place.sentence == *text || as_line(place))
    };
    assert!(crawl.places.len() > game.len());
    assert_eq!(owed.iter().find(|text| !is_reached(text)), None);
}

/// Each game is told to its loser.
fn story_set(desk: &Desk) -> Vec<Story> {
    desk.write("real.pgn", GAMES);
    desk.run("tell real.pgn --out plain").exits(0);
    desk.write("real.jsonl", desk.stories("plain").replace(r#""user":null"#, r#""user":"black""#));
    desk.run("tell real.jsonl --out out").exits(0);
    desk.stories("out").lines().map(|line| serde_json::from_str(line).expect("a story")).collect()
}

#[test]
fn from_a_disk() {
    let desk = Desk::new();
    let (stories, browser) = (story_set(&desk), Browser::start(&desk));
    desk.run("report out").exits(0);
    for story in &stories {
        browser.open(
            &desk.path(&format!("out/report/games/{}.html", plytale_chess::digest(&story.id))),
        );
        check(&browser, story, |question| panic!("a disk has asked {question}"));
    }
}

#[test]
fn served() {
    let desk = Desk::new();
    let (stories, app) = (story_set(&desk), App::open(&desk, "real.jsonl"));
    let (browser, client) =
        (Browser::start(&desk), reqwest::blocking::Client::builder().no_proxy());
    let client = client.build().unwrap();
    for story in &stories {
        browser.visit("about:blank");
        browser.visit(&format!("{}#game={}", app.url, story.id));
        browser.wait_for(".errors", "");
        check(&browser, story, |question| {
            let request = client.post(format!("{}v1/explain", app.url)).body(question.to_owned());
            serde_json::from_value(send(request).1).expect("an explanation")
        });
    }
}
