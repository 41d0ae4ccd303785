//! PGN as the standard's export format has it, from a tree of moves.

use plytale_chess::Position;
use plytale_story::tags::{CLOCKS, Tags};

const WIDTH: usize = 79;
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

#[derive(Clone, Default)]
pub struct Node {
    pub san: String,
    pub glyph: Option<u8>,
    pub comments: Vec<String>,
    /// Lines that are played in its place.
    pub variations: Vec<Vec<Node>>,
}

impl Node {
    pub fn line<'a>(sans: impl IntoIterator<Item = &'a String>) -> Vec<Node> {
        sans.into_iter().map(|san| Node { san: san.clone(), ..Node::default() }).collect()
    }
}

pub fn game(tags: &Tags, start: &Position, opening: &[String], moves: &[Node]) -> String {
    let mut tags = tags.clone();
    tags.retain(|name, value| match name.as_str() {
        "FEN" | "SetUp" | "Annotator" | CLOCKS => false,
        "Result" => ["1-0", "0-1", "1/2-1/2"].contains(&value.as_str()),
        _ => {
            name.starts_with(|c: char| c.is_ascii_alphabetic())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        }
    });
    let roster = ROSTER
        .map(|(name, unknown)| (name.to_owned(), tags.remove(name).unwrap_or(unknown.to_owned())));
    let has_own_start = start.fen() != Position::default().fen();
    if has_own_start {
        tags.extend([("SetUp".to_owned(), "1".to_owned()), ("FEN".to_owned(), start.fen())]);
    }
    if shakmaty::Position::castles(start.chess()).mode().is_chess960() {
        tags.insert("Variant".to_owned(), "Chess960".to_owned());
    } else if let Some(variant) = tags.get_mut("Variant") {
        // Sites have many names for plain chess, and other programs refuse those that they do not know.
        *variant = if has_own_start { "From Position" } else { "Standard" }.to_owned();
    }
    tags.insert("Annotator".to_owned(), "Plytale".to_owned());
    let mut words = Vec::new();
    comment(opening, &mut words);
    line(moves, start.ply(), &mut words);
    words.push(roster[6].1.clone());
    let escaped = |value: &str| {
        value
            .replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace(plytale_story::tags::is_steering, " ")
    };
    let head = roster
        .into_iter()
        .chain(tags)
        .map(|(name, value)| format!("[{name} \"{}\"]\n", escaped(&value)));
    format!("{}\n{}\n\n", head.collect::<String>(), wrapped(&words))
}

fn line(moves: &[Node], first_ply: u32, words: &mut Vec<String>) {
    let mut is_interrupted = true;
    for (node, ply) in moves.iter().zip(first_ply..) {
        let number = match ply % 2 {
            1 => format!("{}. ", ply.div_ceil(2)),
            _ if is_interrupted => format!("{}... ", ply / 2),
            _ => String::new(),
        };
        words.push(number + &node.san);
        words.extend(node.glyph.map(|glyph| format!("${glyph}")));
        comment(&node.comments, words);
        for variation in node.variations.iter().filter(|variation| !variation.is_empty()) {
            words.push("(".to_owned());
            line(variation, ply, words);
            words.push(")".to_owned());
        }
        is_interrupted = !node.comments.is_empty() || !node.variations.is_empty();
    }
}

/// A brace would end the comment. A command such as `[%eval 0.3]` stays in one piece.
fn comment(sentences: &[String], words: &mut Vec<String>) {
    let start = words.len();
    for text in sentences {
        let text =
            text.replace('{', "(").replace('}', ")").replace(plytale_story::tags::is_steering, " ");
        match text.starts_with("[%") {
            true => words.push(text),
            false => words.extend(text.split_whitespace().map(str::to_owned)),
        }
    }
    if let Some(first) = words.get_mut(start) {
        first.insert_str(0, "{ ");
        words.push("}".to_owned());
    }
}

/// No line begins with `%` or `[`, which some readers take for an escape or a tag.
fn wrapped(words: &[String]) -> String {
    let (mut text, mut width) = (String::new(), 0);
    for word in words {
        if width + 1 + word.len() > WIDTH && width > 0 && !word.starts_with(['%', '[']) {
            text.push('\n');
            width = 0;
        } else if width > 0 {
            text.push(' ');
        }
        text += word;
        width += word.len() + 1;
    }
    text
}
