//! A job's text, and then any lines as an engine's output for it.

#![no_main]

use plytale_chess::Question;
use plytale_engine::uci::{Blocks, Output, commands, parse};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let Some(Ok(question)) = lines.next().map(str::parse::<Question>) else { return };
    let Some(limits) = question.limits() else { return };
    assert_eq!(commands(&question, limits).lines().count(), 3, "a job adds no command of its own");
    let mut blocks = Blocks::new(limits);
    for line in lines {
        if let Ok(Output::Line(info)) = parse(line) {
            blocks.push(info);
        }
    }
    let _ = blocks.into_answer().map(|answer| answer.fits(&question));
});
