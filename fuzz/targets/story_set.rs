//! Any bytes as a story set, or as a site's JSON.

#![no_main]

use plytale_producer::{Batch, Input, Selection, produce};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (inputs, (sender, _entries)) =
        (vec![Input::from_bytes("set.json", bytes)], async_channel::unbounded());
    let _ = produce(&[Batch { inputs, selection: Selection::default() }], &sender);
});
