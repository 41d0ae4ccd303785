//! The published schemas are the types' own, and real output fits them.

use std::{env, fs};

use plytale_aggregator::RunRecord;
use plytale_story::{diagnosis::Diagnosis, format::Story, puzzle::Puzzle};
use schemars::schema_for;
use serde_json::Value;

use crate::desk::Desk;

#[test]
fn the_schemas_are_current_and_fit_a_real_run() {
    let desk = Desk::new();
    desk.run("tell games.pgn --out out --player one").exits(0);
    desk.write(
        "rated.pgn",
        "[Event \"Rated\"]\n[White \"A\"]\n[TimeControl \"600\"]\n\n1. e4 e5 2. Qh5 Nf6 3. Nc3 *",
    );
    desk.run("diagnose --player A rated.pgn --out own").exits(0);
    let puzzles = desk.run("puzzles mine out --json").exits(0).stdout;
    assert!(!puzzles.is_empty());
    let stories = desk.stories("out");
    let stories = stories.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let kinds: [(_, _, Vec<Value>); 4] = [
        (
            "puzzle",
            schema_for!(Puzzle),
            puzzles.lines().map(|line| serde_json::from_str(line).unwrap()).collect(),
        ),
        (
            "diagnosis",
            schema_for!(Diagnosis),
            vec![serde_json::from_str(&desk.read("own/diagnosis.json")).unwrap()],
        ),
        ("story", schema_for!(Story), stories),
        ("run", schema_for!(RunRecord), vec![desk.record("out")]),
    ];
    for (name, schema, values) in kinds {
        let path = format!("{}/docs/{name}.schema.json", env!("CARGO_MANIFEST_DIR"));
        let text = serde_json::to_string_pretty(&schema).unwrap() + "\n";
        if env::var_os("WRITE_SCHEMAS").is_some() {
            fs::write(&path, &text).unwrap();
        }
        assert!(fs::read_to_string(&path).unwrap() == text, "run `make schemas`");
        let validator = jsonschema::validator_for(schema.as_value()).unwrap();
        values.iter().for_each(|value| validator.validate(value).unwrap());
    }
}
