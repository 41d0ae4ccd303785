//! Positions to score as puzzles, one to a line. Each becomes a game that ends in its position.

mod forms;

use forms::{Columns, Given};
use plytale_chess::{Castling, Line, Position, digest, motifs::Theme};
use plytale_fleet::message::{Entry, Place, Remark};
use plytale_story::{
    Game, Item,
    puzzle::{ID_TAG, KEY_TAG},
};

use crate::{Input, limits, text::quoted};

/// Far more than a position takes, even with its story.
const LONGEST_LINE: usize = 1 << 20;

/// Reads every input in order, for as long as `take` says to go on. Blocks.
pub fn read_positions(inputs: &[Input], mut take: impl FnMut(Entry) -> bool) {
    read_themed_positions(inputs, |entry, _| take(entry));
}

/// The same, with the themes that the input gives to each position.
pub fn read_themed_positions(inputs: &[Input], mut take: impl FnMut(Entry, &[Theme]) -> bool) {
    let total: Option<u64> = inputs.iter().map(Input::size).sum();
    let (mut done, mut count, mut going) = (0, 0u64, true);
    for input in inputs {
        each_line(input, |line, given, bytes| {
            let place = Place { file: input.name().to_owned(), line };
            let id = given.as_ref().ok().and_then(|given| given.tags.get(ID_TAG).cloned());
            let (remark, mut notes) =
                (|reason| Remark { place: place.clone(), id: id.clone(), reason }, Vec::new());
            let themes = given.as_ref().map(|given| given.themes.clone()).unwrap_or_default();
            let entry = match given.and_then(|given| game(given, &mut notes)) {
                Ok(game) => {
                    count += 1;
                    // A position that comes twice is answered twice, so its name cannot be the id.
                    let item = Box::new(Item {
                        id: count.to_string(),
                        game: Some(game),
                        ..Item::default()
                    });
                    let share_read =
                        total.map(|total| ((done + bytes) as f64 / total.max(1) as f64).min(1.0));
                    Entry::Item { item, place: place.clone(), share_read }
                }
                Err(reason) => Entry::Skipped(remark(reason)),
            };
            going = notes
                .into_iter()
                .map(remark)
                .map(Entry::Note)
                .chain([entry])
                .all(|own| take(own, &themes));
            going
        });
        if !going {
            return;
        }
        done += input.size().unwrap_or(0);
    }
}

/// Hands on each line's number, what it gives and the bytes read so far.
fn each_line(input: &Input, mut take: impl FnMut(u64, Result<Given, String>, u64) -> bool) {
    let mut read = 0;
    let mut all = || {
        let (mut lines, mut columns, mut is_empty) = (input.lines()?, Columns::LICHESS, true);
        while let Some((number, text)) = lines.next_line()? {
            read = number;
            let given = match text
                .as_deref()
                .map(str::trim)
                .filter(|text| text.len() <= LONGEST_LINE)
            {
                None => Err(format!("the line is longer than {}", limits::in_words(LONGEST_LINE))),
                Some(text) if text.trim_matches([',', ';']).is_empty() || text.starts_with('#') => {
                    continue;
                }
                Some(text) if let Some(header) = Columns::of_header(text) => {
                    columns = header;
                    continue;
                }
                Some(text) => forms::read(text, &columns),
            };
            is_empty = false;
            lines.restart_search();
            if !take(number, given, lines.bytes_read()) {
                break;
            }
        }
        std::io::Result::Ok(is_empty)
    };
    match all() {
        Ok(false) => true,
        Ok(true) => take(1, Err("the file holds no position".to_owned()), 0),
        Err(error) => {
            take(read + 1, Err(format!("the rest of the file cannot be read: {error}")), 0)
        }
    };
}

fn game(given: Given, notes: &mut Vec<String>) -> Result<Game, String> {
    let Given { fen, last_move, key, mut tags, .. } = given;
    let read = Position::read_fen(&fen, Castling::Detect).map_err(|error| error.to_string())?;
    notes.extend(
        read.dropped_castling_right
            .then(|| "a castling right that cannot hold is dropped".to_owned()),
    );
    let mut moves = Line::new(read.position);
    if let Some(text) = last_move {
        let played = moves.end().read_move(&text);
        moves.push(played.map_err(|error| format!("the first move, {}, {error}", quoted(&text)))?);
    }
    let position = moves.end();
    if position.ending().is_some() {
        return Err("the game is over in this position".to_owned());
    }
    if let Some(text) = key {
        match position.read_move(&text) {
            Ok(key) => _ = tags.insert(KEY_TAG.to_owned(), position.san(key)),
            Err(error) => notes.push(format!("the given key, {}, {error}", quoted(&text))),
        }
    }
    tags.entry(ID_TAG.to_owned()).or_insert_with(|| format!("{:.8}", digest(position.fen())));
    Ok(Game { tags, moves })
}
