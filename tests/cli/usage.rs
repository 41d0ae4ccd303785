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
