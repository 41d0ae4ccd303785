//! Any bytes as an input file.

#![no_main]

use plytale_producer::{Batch, Input, Selection, produce, read_positions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let selection = Selection { latest: (bytes.len() % 3).try_into().ok(), ..Selection::default() };
    read_positions(&[Input::from_bytes("input", bytes)], |_| true);
    let (sender, _entries) = async_channel::unbounded();
    let _ =
        produce(&[Batch { inputs: vec![Input::from_bytes("input", bytes)], selection }], &sender);
});
