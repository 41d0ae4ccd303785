//! Discovering concepts, measuring them and explaining moves with them.

use std::num::NonZeroUsize;

use plytale_concepts::{Care, Game, Search, games::Shogi};
use serde_json::{Value, json};

use crate::{
    desk::{Desk, Ran},
    fleet::rig::Rig,
    web::{Web, reply},
};

const DISCOVER: &str = "concepts discover odds.pgn --game chess --positions 16";
/// 4. Nxe5 gives a knight for a pawn.
const LOST_KNIGHT: &str = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. Nxe5 *";

const ITALIAN: &str = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. d3 Nf6 5. O-O d6";

/// Quiet games in which one side starts a pawn or two down.
fn write_odds(desk: &Desk) {
    let game = |[black, white]: [&str; 2]| {
        format!(
            "[FEN \"rnbqkbnr/{black}/8/8/8/8/{}/RNBQKBNR w KQkq - 0 1\"]\n\n\
             {ITALIAN} 6. h3 O-O 7. Nc3 h6 8. Be3 Be6 9. Qd2 Qd7 10. Kh2 Kh7 *\n\n",
            white.to_uppercase()
        )
    };
    let both = |pawns| game([pawns, "pppppppp"]) + &game(["pppppppp", pawns]);
    desk.write("odds.pgn", ["2pppppp", "p1pppppp", "1p1ppppp"].map(both).concat());
}

fn json_in(desk: &Desk, name: &str) -> Value {
    serde_json::from_str(&desk.read(name)).expect(name)
}

fn library(game: &str, name: &str, expression: &str) -> String {
    let concepts = [json!({"name": name, "expression": expression, "delta": 0.5})];
    json!({"format": "plytale-concept-library", "version": 1, "game": game, "concepts": concepts})
        .to_string()
}

#[test]
fn a_discovery_is_the_same_on_the_fleet_and_when_it_is_resumed() {
    let rig = Rig::new();
    let (desk, _roles) = (&rig.desk, [rig.start("worker"), rig.start("aggregator")]);
    write_odds(desk);
    desk.run(&format!("{DISCOVER} --rounds 2 --out whole")).exits(0);
    let library = json_in(desk, "whole/library.json");
    assert!(library["labelled_by"].as_str().unwrap().starts_with("Stockfish"));
    assert!(library["concepts"][0]["delta"].as_f64() > Some(0.5));

    desk.run(&format!("{DISCOVER} --rounds 1 --out parts --fleet")).exits(0);
    desk.run("concepts discover odds.pgn --game chess --rounds 2 --out parts").exits(0);
    assert_eq!(json_in(desk, "parts/library.json"), library);
    assert_eq!(desk.read("parts/discovery.json"), desk.read("whole/discovery.json"));
    desk.run(&format!("{DISCOVER} --seed 2 --out parts"))
        .exits(2)
        .warns("a discovery with the seed 1");
    desk.write("parts/discovery.json", "{");
    desk.run(&format!("{DISCOVER} --out parts")).exits(1).warns("cannot read parts/discovery.json");
}

#[test]
fn an_endpoint_proposes_and_hears_what_became_of_its_proposals() {
    let web = Web::serve(|_, earlier| {
        let content = "Here you are:\n1. `own(pawns) >= 0`\n- own(prawns) > 2\nlead(material) >= 1\nlead(mobility) >= 1";
        match earlier {
            1 => reply("429 Too Many Requests", r#"{"error": {"message": "Slow down."}}"#),
            3 => reply("200 OK", "<html>"),
            _ => reply(
                "200 OK",
                &json!({"choices": [{"message": {"content": content}}]}).to_string(),
            ),
        }
    });
    let mut desk = Desk::new();
    write_odds(&desk);
    desk.export("MODEL_KEY", "secret");
    let ask = format!(
        "{DISCOVER} --out out --endpoint {}/v1/ --model small --key-variable MODEL_KEY",
        web.url
    );
    desk.run(&format!("{ask} --rounds 2")).exits(1).warns("429 Too Many Requests: Slow down.");
    desk.run(&format!("{ask} --rounds 2")).exits(0);
    desk.run(&format!("{ask} --rounds 3")).exits(1).warns("not a chat completion");

    let second = &web.requests()[2];
    assert!(second.path == "/v1/chat/completions" && second.headers.contains("bearer secret"));
    let body: Value = serde_json::from_slice(&second.body).unwrap();
    let [rules, feedback] = [0, 1].map(|own| body["messages"][own]["content"].as_str().unwrap());
    assert!(body["model"] == "small" && rules.contains("passed_pawns"));
    assert!(feedback.contains("own(pawns) >= 0 -> dropped, as it is true of 100.0%"), "{feedback}");
    assert!(feedback.contains("there is no thing \"prawns\"") && feedback.contains("-> kept"));
    assert!(desk.read("out/library.json").contains("\"lead(m"));
    assert!(!desk.read("out/discovery.json").contains("secret"));
}

#[test]
fn a_lost_knight_is_explained_by_material_in_words_and_on_a_board() {
    let desk = Desk::new();
    desk.write("game.pgn", LOST_KNIGHT);
    desk.write("own.json", library("chess", "<b>Level", "lead(material) >= 0"));
    let explain = "concepts explain game.pgn --game chess --ply 7";
    let found =
        desk.run(&format!("{explain} --library own.json --json --html page.html")).exits(0).json();
    assert!(found["summary"].as_str().unwrap().contains("rates Nxe5 about"), "{found}");
    let concept = &found["concepts"][0];
    assert_eq!(concept["description"], "White has at least as much material as Black.");
    assert!(concept["after_best"][0].as_u64() > Some(4) && concept["after_move"][0] == 0);
    assert_eq!(concept["line"][0], found["best"]);
    let page = desk.read("page.html");
    assert!(page.contains("<svg") && page.contains("&lt;b>Level") && !page.contains("<b>Level"));

    let first_with = |expression| {
        desk.write("other.json", library("chess", "Other", expression));
        let found = desk.run(&format!("{explain} --library other.json --json")).exits(0).json();
        found["concepts"][0].clone()
    };
    for needless in [
        "own(queens) >= 5 or lead(material) >= 0",
        "lead(material) >= 0 and own(pawns) >= 1",
        "lead(material + 0.1 * rooks) >= 0",
    ] {
        let shorter = first_with(needless);
        assert_eq!(shorter["description"], concept["description"]);
        assert_eq!(shorter["name"], "Material");
    }
    let sum = first_with("lead(rooks + 3 * minor_pieces) >= 0");
    assert!(sum["evidence"].to_string().contains("most difference is minor pieces"), "{sum}");
    assert_eq!(sum["caption"], "White has exactly as many minor pieces as Black.");

    let text = desk.run(explain).exits(0).stdout;
    assert!(text.contains("\n1. Material\n") && text.contains("a  b  c  d  e  f  g  h"));
    assert_eq!(text.matches("This is true").count(), 1, "one point is made once: {text}");
    let best = desk.run(&format!("{explain} --move {}", found["best"].as_str().unwrap())).exits(0);
    assert!(best.stdout.ends_with("is the engine's move.\n"));
    desk.run(&format!("{explain} --move Ke3")).exits(2).warns("--move");
    desk.run(&format!("{explain}0")).exits(2).warns("the game has 7 moves");
}

#[test]
fn episodes_are_kept_and_a_concept_that_is_never_true_scores_nothing() {
    let desk = Desk::new();
    // Each gives a pawn away, and is among the games that are held out.
    let endings = ["6. h3 b5", "6. a3 b5", "6. h3 O-O 7. Nc3 d5"];
    desk.write("gambits.pgn", endings.map(|own| format!("{ITALIAN} {own} *\n\n")).concat());
    let measure = "concepts measure gambits.pgn --game chess --episodes 1 --out out --json";
    let rows = desk.run(measure).exits(0).json()["rows"].take();
    let names = [0, 1, 2, 3].map(|row| rows[row]["explainer"].as_str().unwrap());
    assert_eq!(names, ["library", "hand-written", "material", "random"]);
    let episode = &json_in(&desk, "out/episodes.json")["episodes"][0];
    let sizes =
        ["positives", "negatives", "nearby"].map(|own| episode[own].as_array().unwrap().len());
    assert_eq!(sizes, [12, 12, 8]);

    desk.write("never.json", library("chess", "Never", "own(pawns) > 8"));
    let never = desk.run(&format!("{measure} --library never.json")).exits(0).json();
    assert_eq!(never["rows"][0]["explainability"]["mean"], 0.0);
    assert_eq!(never["rows"][2]["explainability"], rows[2]["explainability"]);
    desk.run(&format!("{measure} --seed 2")).exits(2).warns("episodes with the seed 1");
}

#[test]
fn a_game_without_a_mistake_gives_one_that_is_marked_as_made_up() {
    let desk = Desk::new();
    // Until a6 has been played, b5 would give a pawn away.
    desk.write("sound.pgn", format!("{ITALIAN} 6. c3 a6 7. Re1 b5 *"));
    let ran = desk.run("concepts measure sound.pgn --game chess --episodes 2 --out out").exits(0);
    assert!(ran.stdout.contains("so 1 had to be made up"), "{}", ran.stdout);
    ran.warns("only 1 of the 2 episodes");
    let episode = &json_in(&desk, "out/episodes.json")["episodes"][0];
    assert!(episode["worse"] == "b5" && episode["is_made_up"] == true);
    assert!(episode["position"].to_string().contains("/ppp2ppp/"), "{episode}");
}

#[test]
fn faulty_files_and_engines_are_named() {
    let desk = Desk::new();
    desk.write("bad.json", library("go", "Pawns", "own(pawns) > 1"));
    desk.run("concepts list --game go --library bad.json")
        .exits(1)
        .warns("bad.json: concept 1: in its expression: at character 5");
    desk.write("bad.sgf", "\n(;B[aa];W[aa])");
    desk.run("concepts discover bad.sgf --game go --out out").exits(1).warns("bad.sgf:2: move 2");
    let packed = zstd::encode_all(desk.read("bad.sgf").as_bytes(), 0).unwrap();
    desk.write("games/bad.sgf.zst", packed);
    desk.run("concepts discover games --game go --out out").exits(1).warns(".zst:2: move 2");

    let go = "concepts explain --game go --position (;SZ[9]) --move E5 --network bad.sgf";
    let shogi = "concepts explain --game shogi --position startpos --move 7g7f";
    desk.script("exit 1");
    for command in [go, shogi] {
        desk.run(&format!("{command} --engine ./none")).exits(1).warns("./none is not a program");
        desk.run(&format!("{command} --engine ./engine")).exits(1).warns("ended without an answer");
    }
    desk.script("exec \"$stockfish\"");
    desk.run(&format!("{shogi} --engine ./engine")).exits(1).warns("does not speak USI");
    desk.script("echo usiok; echo readyok; grep -q '^go'");
    desk.run(&format!("{shogi} --engine ./engine"))
        .exits(1)
        .warns("engine has failed: it has ended");
    write_odds(&desk);
    desk.faulty_engine("", "kill 0");
    desk.run(&format!("{DISCOVER} --out out --engine ./engine"))
        .exits(1)
        .warns("a search has failed");
    assert_eq!(desk.live_engines(), 0);
}

/// Discovers twice, with different numbers of engines.
fn discovers(desk: &Desk, arguments: &str, engine: &str) {
    let discover = format!("concepts discover {arguments} --positions 4 --rounds 1");
    desk.run(&format!("{discover} --out one --engines 1")).exits(0);
    desk.run(&format!("{discover} --out two --engines 2")).exits(0);
    assert_eq!(desk.read("one/discovery.json"), desk.read("two/discovery.json"));
    assert!(json_in(desk, "one/library.json")["labelled_by"].to_string().contains(engine));
}

/// Explains a move of Black's that gives something away.
fn explains(desk: &Desk, game: &str, position: &str, blunder: &str) {
    let mut explain =
        desk.command(&format!("concepts explain --game {game} --move {blunder} --json"));
    let found = Ran::of(explain.args(["--position", position])).exits(0).json();
    assert!(found["summary"].to_string().contains("points worse"), "{found}");
    assert!(found["concepts"][0]["description"].to_string().contains("Black"), "{found}");
}

#[test]
#[ignore = "`make test-games` installs KataGo and runs this"]
fn go_with_katago() {
    let desk = Desk::new();
    let moves =
        ";B[pd];W[dp];B[pp];W[dd];B[fc];W[cf];B[jd];W[qn];B[nq];W[pj];B[qh];W[jp];B[cn];W[fq]";
    // The komi decides who is winning.
    for komi in [-5, -4, -3, 17, 18, 19] {
        desk.write(&format!("games/{komi}.sgf"), format!("(;KM[{komi}]{moves})"));
    }
    discovers(&desk, "games --game go", "network g170-b6c96");
    explains(&desk, "go", "(;KM[6.5];B[pd];W[dp];B[pp];W[dd])", "A1");
}

#[test]
#[ignore = "`make test-games` installs Fairy-Stockfish and runs this"]
fn shogi_with_fairy_stockfish() {
    let desk = Desk::new();
    let moves = "7g7f 3c3d 6g6f 4c4d 7i6h 3a4b 6h6g 4b4c 6i7h 4a3b 5g5f 5c5d 3i4h 7a6b 5i6i 5a4a";
    let game = |[white, black]: [&str; 2]| {
        let black = black.to_uppercase();
        format!("{white}/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/{black} b - 1 moves {moves}\n")
    };
    // One side starts without its lances, and a knight or two.
    let both = |row| game([row, "lnsgkgsnl"]) + &game(["lnsgkgsnl", row]);
    desk.write("odds.usi", ["2sgkgsn1", "1nsgkgs2", "2sgkgs2"].map(both).concat());
    discovers(&desk, "odds.usi --game shogi", "Fairy-Stockfish");
    explains(&desk, "shogi", "startpos moves 7g7f 3c3d", "8h3c+");
}

#[tokio::test]
#[ignore = "`make test-games` installs Fairy-Stockfish and runs this"]
async fn a_shogi_search_does_not_depend_on_those_before_it() {
    let mut positions = vec![Default::default()];
    for ply in 0..60 {
        let moves = Shogi::moves(&positions[ply]);
        positions.push(Shogi::play(&positions[ply], moves[7 * ply % moves.len()]));
    }
    let scores = async |positions: &[_]| {
        let mut shogi = Shogi::start(None, NonZeroUsize::new(1)).await.unwrap();
        let rankings = shogi.rank(positions, Search { lines: 3, care: Care::Quick }).await.unwrap();
        Vec::from_iter(rankings.iter().map(|own| own[0].score))
    };
    let forwards = scores(&positions).await;
    positions.reverse();
    assert!(scores(&positions).await.iter().rev().eq(&forwards));
}
