//! The pages' JavaScript modules, in a form that loads from a disk.
//!
//! Browsers fetch no module from a `file:` address. So an import map gives each module's name a
//! `data:` address, which holds its source as it is.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::{Map, Value, json};

macro_rules! modules {
    ($($name:literal),*) => {
        [$((concat!("plytale/", $name), include_str!(concat!("../assets/", $name)))),*]
    };
}

const MODULES: &[(&str, &str)] = &modules![
    "board.js",
    "booklet.js",
    "diagnosis.js",
    "dom.js",
    "game.js",
    "graph.js",
    "index.js",
    "main.js",
    "moment.js",
    "picking.js",
    "pieces.js",
    "practice.js",
    "statistics.js"
];
/// `<` is escaped so that nothing in a module can end the element that holds the map.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'<');

/// The element that starts a page. It must come after the import map.
pub const START: &str = r#"<script type="module">import "plytale/main.js";</script>"#;

pub fn import_map() -> Value {
    let entry = |(name, source): &(&str, &str)| {
        let encoded = utf8_percent_encode(source, ESCAPED);
        (name.to_string(), format!("data:text/javascript;charset=utf-8,{encoded}").into())
    };
    json!({"imports": MODULES.iter().map(entry).collect::<Map<_, _>>()})
}

/// An import map cannot be a file of its own, so a report's pages share a script that adds it.
pub fn for_a_folder() -> String {
    format!(
        r#"const map = document.createElement("script");
map.type = "importmap";
map.textContent = JSON.stringify({});
document.head.append(map);
"#,
        import_map()
    )
}
