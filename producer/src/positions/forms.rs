//! The ways to write a position on a line: FEN, EPD, JSON, and a row of Lichess's puzzles.

use plytale_chess::motifs::Theme;
use plytale_story::{
    puzzle::{FORMAT, ID_TAG, LastMove},
    tags::Tags,
};
use serde::Deserialize;
use serde_json::Value;

use crate::json;

const LONGEST_ID: usize = 200;

#[derive(Default)]
pub struct Given {
    pub fen: String,
    /// The opponent's move from `fen`, after which the puzzle starts.
    pub last_move: Option<String>,
    pub key: Option<String>,
    pub tags: Tags,
    /// Those of its themes that we know.
    pub themes: Vec<Theme>,
}

/// Where a row has what we read.
pub struct Columns {
    fen: usize,
    id: Option<usize>,
    moves: Option<usize>,
    url: Option<usize>,
    themes: Option<usize>,
    /// The first move is the opponent's, as in Lichess's rows. Otherwise it is the key.
    leads_in: bool,
    separator: u8,
}

impl Columns {
    /// For a file with no header, as Lichess's older ones are.
    pub const LICHESS: Columns = Columns {
        id: Some(0),
        fen: 1,
        moves: Some(2),
        url: Some(8),
        themes: Some(7),
        leads_in: true,
        separator: b',',
    };

    pub fn of_header(text: &str) -> Option<Columns> {
        b",;\t".iter().find_map(|&separator| {
            let names = cells(text, separator)?;
            let is =
                |own: &str, name: &str| own.replace([' ', '_', '-'], "").eq_ignore_ascii_case(name);
            let find = |name: &str| names.iter().position(|own| is(own, name));
            let leads_in = find("PuzzleId").is_some() || names.iter().any(|own| own == "Moves");
            let id = find("PuzzleId").or(find("id"));
            Some(Columns {
                fen: find("FEN")?,
                id,
                moves: find("Moves"),
                url: find("GameUrl"),
                themes: find("Themes"),
                leads_in,
                separator,
            })
        })
    }
}

pub fn read(text: &str, columns: &Columns) -> Result<Given, String> {
    let (first, separator) =
        (text.split(' ').next().unwrap_or_default(), char::from(columns.separator));
    // An EPD's operations may have separators too.
    let starts_with_a_board = first.matches('/').count() == 7 && !first.contains(separator);
    let is_row = (text.contains(separator) || text.starts_with('"'))
        && (columns.fen == 0 || !starts_with_a_board);
    let given = match text {
        _ if text.starts_with('{') => object(text)?,
        _ if is_row => row(text, columns)?,
        _ => epd(text)?,
    };
    match given.tags.get(ID_TAG) {
        Some(id) if id.len() > LONGEST_ID => {
            Err(format!("the id is longer than {LONGEST_ID} bytes"))
        }
        _ => Ok(given),
    }
}

fn tags<const N: usize>(pairs: [(&str, Option<&str>); N]) -> Tags {
    let known = |(name, value): (&str, Option<&str>)| {
        Some((name.to_owned(), value.filter(|value| !value.is_empty())?.to_owned()))
    };
    pairs.into_iter().filter_map(known).collect()
}

fn cells(text: &str, separator: u8) -> Option<csv::StringRecord> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(separator)
        .has_headers(false)
        .trim(csv::Trim::All)
        .buffer_capacity(text.len() + 1);
    builder.from_reader(text.as_bytes()).into_records().next()?.ok()
}

fn row(text: &str, columns: &Columns) -> Result<Given, String> {
    let cells = cells(text, columns.separator).unwrap_or_default();
    let cell = |column: Option<usize>| cells.get(column?);
    let fen = cells.get(columns.fen).ok_or("the row has no FEN")?.to_owned();
    let tags = tags([(ID_TAG, cell(columns.id)), ("Site", cell(columns.url))]);
    let moves = columns.moves.map(|column| cells.get(column).unwrap_or_default());
    let themes = themes(cell(columns.themes).unwrap_or_default().into());
    with_moves(Given { fen, tags, themes, ..Given::default() }, moves, columns.leads_in)
}

/// From a list of names, or from one text with spaces between them.
fn themes(names: Value) -> Vec<Theme> {
    let names = match names {
        Value::Array(names) => names,
        Value::String(text) => text.split_whitespace().map(Value::from).collect(),
        _ => Vec::new(),
    };
    names.into_iter().filter_map(|name| serde_json::from_value(name).ok()).collect()
}

fn with_moves(given: Given, moves: Option<&str>, leads_in: bool) -> Result<Given, String> {
    let Some(moves) = moves else { return Ok(given) };
    let mut moves = moves.split_whitespace().map(str::to_owned);
    let last_move = leads_in.then(|| moves.next().ok_or("the row has no moves")).transpose()?;
    Ok(Given { last_move, key: given.key.or(moves.next()), ..given })
}

/// A FEN is an EPD with two numbers and no operations.
fn epd(text: &str) -> Result<Given, String> {
    let (mut rest, mut fields) = (text, Vec::new());
    while let Some(word) = rest.split([' ', '\t', ';']).next().filter(|word| !word.is_empty()) {
        let is_number = word.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        if fields.len() >= 6 || (fields.len() >= 4 && !is_number) {
            break;
        }
        fields.push(word);
        rest = rest[word.len()..].trim_start();
    }
    let mut is_quoted = false;
    let operations: Vec<&str> = (rest.split(|c| {
        is_quoted ^= c == '"';
        c == ';' && !is_quoted
    }))
    .collect();
    let operand = |code: &str| {
        let mut pairs = operations.iter().filter_map(|own| own.trim().split_once([' ', '\t']));
        pairs.find(|(own, _)| *own == code).map(|(_, operand)| operand.trim().trim_matches('"'))
    };
    if fields.len() == 4 {
        fields.extend([operand("hmvc").unwrap_or("0"), operand("fmvn").unwrap_or("1")]);
    }
    if operand("moves").is_some() {
        return Err(
            "moves after a FEN are not played: give the position that they lead to".to_owned()
        );
    }
    let key = operand("bm").filter(|moves| !moves.contains(' ')).map(str::to_owned);
    let tags = tags([(ID_TAG, operand("id"))]);
    Ok(Given { fen: fields.join(" "), key, tags, ..Given::default() })
}

/// Our own `puzzles.jsonl` is of this form too.
fn object(text: &str) -> Result<Given, String> {
    #[derive(Deserialize)]
    struct Object {
        format: Option<u32>,
        #[serde(alias = "FEN")]
        fen: String,
        id: Option<Value>,
        #[serde(rename = "PuzzleId")]
        lichess_id: Option<String>,
        #[serde(rename = "Moves")]
        moves: Option<String>,
        key: Option<String>,
        last_move: Option<Value>,
        tags: Option<Value>,
        #[serde(default)]
        themes: Value,
        #[serde(default, rename = "Themes")]
        lichess_themes: Value,
    }
    let Object {
        format,
        fen,
        id,
        lichess_id,
        moves,
        key,
        last_move,
        tags: own,
        themes: named,
        lichess_themes,
    } = json::parse(text)?;
    if let Some(format) = format.filter(|format| *format > FORMAT) {
        return Err(format!("the puzzle has format {format}, from a newer Plytale"));
    }
    let id = id.map(|id| id.as_str().map_or_else(|| id.to_string(), str::to_owned));
    // Other programs' fields of these names mean other things.
    let mut all: Tags = own.and_then(|own| serde_json::from_value(own).ok()).unwrap_or_default();
    all.extend(tags([(ID_TAG, id.as_deref().or(lichess_id.as_deref()))]));
    let leads_here = |last: &LastMove| last.line().is_some_and(|line| line.end().fen() == fen);
    let last = last_move.and_then(|last| serde_json::from_value(last).ok()).filter(leads_here);
    let (fen, last_move) = last.map_or((fen, None), |LastMove { fen, san }| (fen, Some(san)));
    let themes = [named, lichess_themes].map(themes).concat();
    with_moves(Given { fen, last_move, key, tags: all, themes }, moves.as_deref(), true)
}
