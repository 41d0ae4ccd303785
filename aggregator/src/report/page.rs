//! The HTML around a page's data. Users' text is only ever in that data, which the script sets as text.

use serde_json::Value;

pub const SCRIPT: &str = "plytale.js";
pub const STYLE: &str = "plytale.css";
pub const CSS: &str = concat!(
    include_str!("assets/page.css"),
    include_str!("assets/board.css"),
    include_str!("assets/figures.css"),
    include_str!("assets/booklet.css"),
    include_str!("assets/overrides.css")
);
/// Each after those that it imports.
const MODULES: [&str; 13] = [
    include_str!("assets/dom.js"),
    include_str!("assets/pieces.js"),
    include_str!("assets/board.js"),
    include_str!("assets/graph.js"),
    include_str!("assets/moment.js"),
    include_str!("assets/game.js"),
    include_str!("assets/index.js"),
    include_str!("assets/statistics.js"),
    include_str!("assets/picking.js"),
    include_str!("assets/practice.js"),
    include_str!("assets/booklet.js"),
    include_str!("assets/diagnosis.js"),
    include_str!("assets/main.js"),
];

pub enum Assets {
    /// In files of a report, after this path.
    At {
        root: &'static str,
        has_booklet: bool,
    },
    Inline,
}

/// Browsers load no modules from a disk, so they are joined into one plain script.
pub fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    let lines = lines
        .filter(|line| !line.starts_with("import "))
        .map(|line| line.trim_start_matches("export "));
    format!("\"use strict\";\n(() => {{\n{}\n}})();\n", lines.collect::<Vec<_>>().join("\n"))
}

pub fn html(page: &str, title: &str, data: &Value, assets: Assets) -> String {
    let site = match assets {
        Assets::At { root, has_booklet } => {
            serde_json::json!({"root": root, "hasBooklet": has_booklet})
        }
        Assets::Inline => Value::Null,
    };
    // With no `<` in it, nothing in the data can end its element.
    let data = serde_json::json!({"page": page, "title": title, "site": site, "data": data})
        .to_string()
        .replace('<', "\\u003c");
    let (style, script) = match assets {
        Assets::At { root: path, .. } => (
            format!(r#"<link rel="stylesheet" href="{path}{STYLE}">"#),
            format!(r#"<script src="{path}{SCRIPT}"></script>"#),
        ),
        Assets::Inline => {
            (format!("<style>{CSS}</style>"), format!("<script>{}</script>", script()))
        }
    };
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Plytale</title>
<link rel="icon" href="data:,">
{style}
<body>
<noscript>This page is drawn by JavaScript, which is turned off.</noscript>
<script type="application/json" id="data">{data}</script>
{script}
</html>
"#
    )
}
