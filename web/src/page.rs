//! The HTML around a page's view. Users' text is only ever in that view, which the script sets as text.

use std::collections::BTreeMap;

use plytale_story::{format::Story, puzzle::Ranked, stats::Statistics, words::Language};
use serde::Serialize;
use serde_json::json;

use crate::{
    script::{self, START},
    view::{Booklet, DiagnosisView, Heading, Review},
};

pub const SCRIPT: &str = "plytale.js";
pub const STYLE: &str = "plytale.css";
pub const CSS: &str = concat!(
    include_str!("../assets/style/page.css"),
    include_str!("../assets/style/board.css"),
    include_str!("../assets/style/stage.css"),
    include_str!("../assets/style/review.css"),
    include_str!("../assets/style/lists.css"),
    include_str!("../assets/style/figures.css"),
);

/// A view that has sentences, by the code of each language. A disk has nobody to ask for another.
type InEach<T> = BTreeMap<&'static str, T>;

#[derive(Serialize)]
#[serde(tag = "page", content = "data", rename_all = "lowercase")]
pub enum Page {
    App,
    Game(InEach<Review>),
    Index(Vec<Link>),
    Statistics(Statistics),
    Diagnosis(Box<DiagnosisView>),
    Booklet(InEach<Booklet>),
}

/// A game in a report's index.
#[derive(Serialize)]
pub struct Link {
    pub href: String,
    pub heading: Heading,
}

pub enum Assets {
    /// In files of a report, after this path.
    At {
        root: &'static str,
        has_booklet: bool,
    },
    Inline,
}

impl Page {
    pub fn game(story: &Story) -> Page {
        Page::Game(in_each(|language| Review::of(story, language)))
    }

    pub fn booklet(puzzles: &[Ranked]) -> Page {
        Page::Booklet(in_each(|language| Booklet::of(puzzles, language)))
    }

    /// Without a language, it opens in the browser's.
    pub fn html(&self, assets: Assets, language: Option<Language>) -> String {
        let mut given = json!(self);
        given["language"] = json!(language.map(Language::code));
        let (style, script) = match assets {
            Assets::At { root, has_booklet } => {
                given["report"] = json!({"root": root, "has_booklet": has_booklet});
                (
                    format!(r#"<link rel="stylesheet" href="{root}{STYLE}">"#),
                    format!(r#"<script src="{root}{SCRIPT}"></script>"#),
                )
            }
            Assets::Inline => (
                format!("<style>{CSS}</style>"),
                format!(r#"<script type="importmap">{}</script>"#, script::import_map()),
            ),
        };
        // With no `<` in it, nothing in the data can end its element.
        let given = given.to_string().replace('<', "\\u003c");
        let language = language.unwrap_or_default();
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
<script type="application/json" id="data">{given}</script>
{script}
{START}
</html>
"#
        )
    }
}

fn in_each<T>(view: impl Fn(Language) -> T) -> InEach<T> {
    Language::all().map(|language| (language.code(), view(language))).collect()
}
