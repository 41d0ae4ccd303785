//! Training, tuning and running the puzzle generator.

#[path = "../../generator/tests/rooks/mod.rs"]
mod rooks;

use std::{fs, process::Stdio};

use plytale_chess::Position;
use plytale_story::puzzle::evolution::is_plausible;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::{
    desk::{Desk, Ran, wait_until},
    fleet::rig::Rig,
    puzzles::lines,
};

const TINY: &str = "puzzles train known --width 32 --layers 1 --batch 4";

fn write_known(desk: &Desk) {
    let row = |(position, key): (Position, _)| {
        let (fen, key) = (position.fen(), position.san(key));
        format!("{}\n", json!({"fen": fen, "key": key, "themes": ["pin", "unheardOf"]}))
    };
    desk.write("known", rooks::hanging_rooks().take(80).map(row).collect::<String>());
}

fn bytes(desk: &Desk, path: &str) -> Vec<u8> {
    fs::read(desk.path(path)).expect(path)
}

fn losses(ran: &Ran) -> Vec<f64> {
    let loss =
        |line: &str| line.split_once("held-out loss is ")?.1.trim_end_matches('.').parse().ok();
    ran.stderr.lines().filter_map(loss).collect()
}

#[test]
fn a_training_lowers_its_loss_and_resumes_to_the_same_weights() {
    let desk = Desk::new();
    write_known(&desk);
    let whole = losses(&desk.run(&format!("{TINY} --steps 30 --out whole")).exits(0));
    assert!(matches!(whole[..], [first, last] if last < 0.9 * first), "{whole:?}");

    let paused = desk.run(&format!("{TINY} --steps 30 --minutes 0 --out parts")).exits(0);
    assert!(paused.stdout.contains("With 29 steps left"), "{}", paused.stdout);
    desk.run("puzzles train known --out parts").exits(0);
    for file in ["generator", "checkpoint"] {
        let [one, other] =
            ["whole", "parts"].map(|own| bytes(&desk, &format!("{own}/{file}.safetensors")));
        assert!(one == other, "the {file}s differ");
    }

    desk.run("puzzles train known --seed 2 --out parts")
        .exits(2)
        .warns("a training with the seed 1");
    desk.run("puzzles train known --width 33 --out new").exits(2).warns("a multiple of 32");
    desk.run("puzzles generate --weights whole/generator.safetensors --theme fork --out new")
        .exits(2)
        .warns("have no theme \"fork\". They know pin\n");
    desk.write("known", Vec::from_iter(desk.read("known").lines().take(40)).join("\n"));
    desk.run("puzzles train known --out parts").exits(2).warns("a training with other puzzles");
    desk.write("few", "r6k/5Qpp/8/8/8/8/rq4PP/5RK1 w - - 0 1");
    desk.run("puzzles train few --out new")
        .exits(1)
        .warns("it has no key move")
        .warns("at least 20");
}

#[test]
fn a_signal_leaves_a_checkpoint_of_the_last_step() {
    let desk = Desk::new();
    write_known(&desk);
    let mut command = desk.command(&format!("{TINY} --steps 1000000 --out long"));
    let log = fs::File::create(desk.path("log")).unwrap();
    let training = command.stderr(log).stdout(Stdio::null()).spawn().unwrap();
    wait_until("it has begun", || desk.read("log").contains("Step 0:"));
    kill_process(Pid::from_child(&training), Signal::INT).unwrap();
    Ran::from(training.wait_with_output().unwrap()).exits(130);
    assert!(desk.read("log").contains("carries on from this step"));
    let again = desk.run("puzzles train known --minutes 0 --out long").exits(0);
    assert!(!again.stderr.contains("Step 0:") && losses(&again).len() == 2, "{}", again.stderr);
}

#[test]
fn a_damaged_or_foreign_file_is_refused_by_name_and_left_alone() {
    let desk = Desk::new();
    write_known(&desk);
    desk.run(&format!("{TINY} --steps 1 --out model")).exits(0);
    let mut damaged = bytes(&desk, "model/generator.safetensors");
    *damaged.last_mut().unwrap() ^= 1;
    desk.write("bad.safetensors", damaged);
    for (file, cause) in [
        ("bad.safetensors", "it is damaged"),
        ("games.pgn", "it is not a file of Plytale's puzzle generator"),
        ("model/checkpoint.safetensors", "it holds the checkpoint of a training"),
        ("missing", "No such file"),
    ] {
        let ran = desk.run(&format!("puzzles generate --weights {file} --out out"));
        ran.exits(1).warns(&format!("cannot read {file}: {cause}"));
    }
    assert!(!desk.path("out").exists());

    desk.run("puzzles tune known --out model").exits(1).warns("not the checkpoint of a tuning");
    desk.write("model/checkpoint.safetensors", "mine");
    desk.run("puzzles train known --out model").exits(1).warns("cannot read model/checkpoint");
    assert_eq!(desk.read("model/checkpoint.safetensors"), "mine");
    fs::remove_file(desk.path("model/checkpoint.safetensors")).unwrap();
    desk.run("puzzles train known --out model").exits(2).warns("holds another generator");
}

#[test]
fn generated_puzzles_are_told_repeat_on_the_fleet_and_seed_an_evolution() {
    let rig = Rig::new();
    let (desk, _roles) = (&rig.desk, [rig.start("worker"), rig.start("aggregator")]);
    let generate = "puzzles generate --count 64 --seed 3 --theme fork";
    let finds = lines(&desk.run(&format!("{generate} --out here --json")).exits(0).stdout);
    assert!(!finds.is_empty());
    for find in &finds {
        let position: Position = find["fen"].as_str().unwrap().parse().unwrap();
        assert!(find["unique"] == true && is_plausible(position.board()), "{find}");
        assert!(find["themes"].as_array().unwrap().contains(&Value::from("fork")));
        assert!(
            find["solution"].as_array().unwrap().len() > 1 && find["story"]["steps"].is_array()
        );
    }
    assert_eq!(desk.read("here/puzzles.csv").lines().count(), 1 + finds.len());
    desk.run(&format!("{generate} --out there --fleet")).exits(0);
    assert_eq!(lines(&desk.read("there/puzzles.jsonl")), finds);
    desk.run("puzzles evolve here/puzzles.jsonl --population 2 --generations 0 --out next")
        .exits(0);
}

#[test]
fn a_tuning_changes_the_weights_and_resumes_on_the_fleet_to_the_same_ones() {
    let rig = Rig::new();
    let (desk, _roles) = (&rig.desk, [rig.start("worker"), rig.start("aggregator")]);
    write_known(desk);
    desk.run(&format!("{TINY} --steps 60 --out model")).exits(0);
    let tune = "puzzles tune known --weights model/generator.safetensors";
    let whole = desk.run(&format!("{tune} --count 64 --rounds 2 --out whole")).exits(0);
    assert!(whole.stderr.contains("Round 2: of 64 samples"), "{}", whole.stderr);
    desk.run(&format!("{tune} --count 64 --rounds 1 --out parts")).exits(0);
    let after_one = bytes(desk, "parts/generator.safetensors");
    desk.run(&format!("{tune} --rounds 2 --out parts --fleet")).exits(0);
    let [start, whole, parts] =
        ["model", "whole", "parts"].map(|own| bytes(desk, &format!("{own}/generator.safetensors")));
    assert_eq!([whole == parts, whole == after_one, after_one == start], [true, false, false]);
    desk.run("puzzles tune known --out parts").exits(2).warns("other weights to start from");
}
