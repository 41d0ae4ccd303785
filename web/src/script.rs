//! The pages' JavaScript modules, in a form that loads from a disk.
//!
//! Browsers fetch no module from a `file:` address. So an import map gives each module's name a
//! `data:` address, which holds its source as it is.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use plytale_story::words::Language;
use serde_json::{Map, Value, json};

macro_rules! modules {
    ($($name:literal),*) => {
        [$((concat!("plytale/", $name), include_str!(concat!("../assets/", $name)))),*]
    };
}

const MODULES: &[(&str, &str)] = &modules![
    "main.js",
    "app/home.js",
    "app/routes.js",
    "board/board.js",
    "board/input.js",
    "board/marks.js",
    "board/notation.js",
    "board/pieces.js",
    "board/rules.js",
    "board/stage.js",
    "diagnosis/coaching.js",
    "diagnosis/live.js",
    "diagnosis/page.js",
    "diagnosis/practice.js",
    "diagnosis/tactics.js",
    "diagnosis/won-and-lost.js",
    "lib/address.js",
    "lib/dom.js",
    "lib/reader.js",
    "lib/server.js",
    "lib/storage.js",
    "lib/widgets.js",
    "lib/words.js",
    "progress/keeper.js",
    "progress/panel.js",
    "progress/schedule.js",
    "report/booklet.js",
    "report/games.js",
    "report/statistics.js",
    "review/answers.js",
    "review/card.js",
    "review/graph.js",
    "review/live.js",
    "review/moves.js",
    "review/page.js",
    "review/places.js",
    "review/retry-screen.js",
    "review/retry.js",
    "review/screens.js",
    "review/summary.js"
];
/// `<` is escaped so that nothing in a module can end the element that holds the map.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'<');

/// The element that starts a page. It must come after the import map.
pub const START: &str = r#"<script type="module">import "plytale/main.js";</script>"#;

pub fn import_map() -> Value {
    let entry = |name: &str, source: &str| {
        let encoded = utf8_percent_encode(source, ESCAPED);
        (name.to_owned(), format!("data:text/javascript;charset=utf-8,{encoded}").into())
    };
    let messages = Language::all().map(|own| (own.code().to_owned(), json!(own.page_messages())));
    let messages = format!("export default {};", Value::Object(messages.collect()));
    let modules = MODULES.iter().map(|(name, source)| entry(name, source));
    let all: Map<_, _> = modules.chain([entry("plytale/messages.js", &messages)]).collect();
    json!({"imports": all})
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

#[cfg(test)]
mod tests {
    use super::*;

    /// The first argument of each call of `say`, where that is written out.
    fn said() -> Vec<&'static str> {
        let calls = MODULES.iter().flat_map(|(_, source)| source.split("say(\"").skip(1));
        calls.filter_map(|rest| rest.split('"').next()).collect()
    }

    #[test]
    fn every_message_that_a_module_says_is_there() {
        let (messages, said) = (Language::ENGLISH.page_messages(), said());
        let missing: Vec<_> = said.iter().filter(|id| !messages.contains_key(**id)).collect();
        assert!(said.len() > 100 && missing.is_empty(), "{missing:?}");
    }
}
