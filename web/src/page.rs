//! The HTML around a page's data. Users' text is only ever in that data, which the script sets as text.

use plytale_story::words::Language;
use serde_json::Value;

use crate::script::{self, START};

pub const SCRIPT: &str = "plytale.js";
pub const STYLE: &str = "plytale.css";
pub const CSS: &str = concat!(
    include_str!("../assets/page.css"),
    include_str!("../assets/board.css"),
    include_str!("../assets/figures.css"),
    include_str!("../assets/booklet.css"),
    include_str!("../assets/overrides.css")
);

pub enum Assets {
    /// In files of a report, after this path.
    At {
        root: &'static str,
        has_booklet: bool,
    },
    Inline,
}

pub fn html(page: &str, title: &str, data: &Value, assets: Assets, language: Language) -> String {
    let site = match assets {
        Assets::At { root, has_booklet } => {
            serde_json::json!({"root": root, "hasBooklet": has_booklet})
        }
        Assets::Inline => Value::Null,
    };
    // With no `<` in it, nothing in the data can end its element.
    let data = serde_json::json!({"page": page, "title": title, "site": site, "labels": language.page_labels(), "data": data})
        .to_string()
        .replace('<', "\\u003c");
    let (style, script) = match assets {
        Assets::At { root: path, .. } => (
            format!(r#"<link rel="stylesheet" href="{path}{STYLE}">"#),
            format!(r#"<script src="{path}{SCRIPT}"></script>"#),
        ),
        Assets::Inline => (
            format!("<style>{CSS}</style>"),
            format!(r#"<script type="importmap">{}</script>"#, script::import_map()),
        ),
    };
    format!(
        r#"<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Plytale</title>
<link rel="icon" href="data:,">
{style}
<body>
<noscript>This page is drawn by JavaScript, which is turned off.</noscript>
<script type="application/json" id="data">{data}</script>
{script}
{START}
</html>
"#
    )
}
