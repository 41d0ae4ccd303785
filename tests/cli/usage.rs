//! Slips in a command get one message, before any search.

use crate::desk::Desk;

#[test]
fn each_slip_is_named() {
    let desk = Desk::new();
    for (arguments, status, text) in [
        ("games.pgn --engine ./none", 1, "Run `make engine`"),
        ("missing.pgn", 1, "cannot read missing.pgn"),
        ("games.pgn --profile deep", 2, "choose from production, quick, standard, tiny"),
        ("games.pgn --player four", 1, "the input has \"One\", \"Three\", \"Two\""),
        ("games.pgn --cache games.pgn", 1, "cannot use the cache games.pgn"),
    ] {
        let ran = desk.run(&format!("tell --out out {arguments}")).exits(status).warns(text);
        assert_eq!(ran.stderr.lines().count(), 1, "{}", ran.stderr);
        assert!(!desk.path("out").exists());
    }
    desk.write("plytale.toml", "depth = 3");
    desk.run("tell games.pgn --out out").exits(2).warns("plytale.toml").warns("depth");
}

#[test]
fn the_example_program_tells_a_game() {
    let desk = Desk::new();
    let plytale = desk.command("");
    let program = std::path::Path::new(plytale.get_program()).with_file_name("examples/tell");
    let mut example = std::process::Command::new(program);
    example.arg("e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7#").current_dir(desk.path(""));
    example.envs(plytale.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let printed = crate::desk::Ran::of(&mut example).exits(0).stdout;
    assert!(printed.contains("Move 3: Nf6") && printed.contains("Qxf7#"), "{printed}");
}
