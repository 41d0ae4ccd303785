//! One game while it is being read: its tags, its main line, and its first fault.

use plytale_chess::Score;
use plytale_story::tags::{Tags, known};

use super::{
    lexer::{self, Token},
    mend::{self, Mended},
};
use crate::{clocks, game::Moves, limits, read::Read, text::quoted};

/// In bytes, with any marks after it.
const LONGEST_MOVE: usize = 32;

#[derive(Default)]
pub struct OpenGame {
    line: u64,
    tags: Tags,
    /// From the first move on.
    moves: Option<Moves>,
    /// How many words the main line has had, whether or not they could be played.
    words: usize,
    /// Those words, each with a space after it, for a second reading if a move is refused.
    written: String,
    /// The fault is a refused move, and nothing else is wrong.
    is_mendable: bool,
    first_number: Option<u32>,
    /// The number written before the next move.
    number: Option<u32>,
    /// How far the written numbers are from the true ones.
    offset: Option<i64>,
    depth: u64,
    /// Where the outermost open variation began.
    variation: u64,
    fault: Option<(u64, String)>,
    notes: Vec<String>,
    /// The seconds left after each word of the main line, up to the last that says so.
    clocks: Vec<Option<u32>>,
}

impl OpenGame {
    pub fn new(line: u64, notes: Vec<String>) -> OpenGame {
        OpenGame { line, notes, ..OpenGame::default() }
    }

    /// Whether a token belongs to the next game, this one having no result.
    pub fn ends_before(&self, token: &Token, after_blank_line: bool) -> bool {
        match *token {
            Token::Tag(name, _) => {
                self.words > 0
                    || ((name == "Event" || after_blank_line) && self.tags.contains_key(name))
            }
            Token::BrokenTag(text) => self.words > 0 && after_blank_line && text.contains('"'),
            Token::Number(1) => {
                self.depth == 0 && (self.words > 2 || (self.words == 2 && after_blank_line))
            }
            _ => false,
        }
    }

    pub fn in_variation(&self) -> bool {
        self.depth > 0
    }

    pub fn take(&mut self, token: Token, line: u64) {
        match token {
            Token::Tag(name, value) => self.tag(name, value, line),
            Token::BrokenTag(text) => {
                self.spoil(line, format!("the tag {} cannot be read", quoted(text)));
            }
            Token::OpenVariation if self.depth == 0 => (self.depth, self.variation) = (1, line),
            Token::OpenVariation => {
                self.depth += 1;
                if self.depth == limits::NESTING + 1 {
                    self.spoil(line, format!("variations nest deeper than {}", limits::NESTING));
                }
            }
            Token::CloseVariation if self.depth == 0 => {
                self.spoil(line, "\")\" closes no variation".to_owned());
            }
            Token::CloseVariation => self.depth -= 1,
            _ if self.depth > 0 => (),
            Token::Number(number) => {
                self.number = Some(number);
                self.first_number = self.first_number.or(self.number.filter(|_| self.words == 0));
            }
            Token::Word(name) => {
                self.words += 1;
                if self.fault.is_none() {
                    self.fault = self.play(name, line).err();
                    self.is_mendable = self.fault.is_some();
                }
                if self.words <= limits::PLIES && name.len() <= LONGEST_MOVE {
                    self.written.extend([name, " "]);
                } else {
                    self.is_mendable = false;
                }
            }
            Token::Result(_) | Token::OpenComment | Token::Comment(_) => (),
        }
    }

    pub fn note_score(&mut self, comment: &str) {
        if let Some(moves) = self.moves.as_mut().filter(|_| self.depth == 0) {
            let ply = moves.played().len();
            let is_new = moves.scores.last().is_none_or(|(last, _)| *last < ply);
            moves.scores.extend(score_in(comment).filter(|_| is_new).map(|score| (ply, score)));
        }
    }

    pub fn note_clock(&mut self, comment: &str) {
        let is_new = (self.clocks.len() + 1..=limits::PLIES).contains(&self.words);
        if let Some(seconds) = clocks::in_comment(comment).filter(|_| self.depth == 0 && is_new) {
            self.clocks.resize(self.words - 1, None);
            self.clocks.push(Some(seconds));
        }
    }

    pub fn spoil(&mut self, line: u64, reason: String) {
        self.fault.get_or_insert((line, reason));
        self.is_mendable = false;
    }

    fn tag(&mut self, name: &str, value: String, line: u64) {
        // A number above the tags is a title.
        (self.first_number, self.number) = (None, None);
        if name.len() + value.len() > limits::TAG_BYTES {
            self.spoil(
                line,
                format!("a tag is longer than {}", limits::in_words(limits::TAG_BYTES)),
            );
        } else if self.tags.len() == limits::TAGS {
            self.spoil(line, format!("the game has more than {} tags", limits::TAGS));
        } else {
            let usual = ["FEN", "Variant", "White", "Black", "Result"];
            let name = usual.into_iter().find(|tag| tag.eq_ignore_ascii_case(name)).unwrap_or(name);
            self.tags.insert(name.to_owned(), value);
        }
    }

    fn play(&mut self, name: &str, line: u64) -> Result<(), (u64, String)> {
        let moves = match &mut self.moves {
            Some(moves) => moves,
            None => {
                let start = self.start()?;
                self.moves.insert(start)
            }
        };
        if let Some(written) = self.number.take() {
            let offset = i64::from(written) - i64::from(moves.number());
            if self.offset.replace(offset).is_some_and(|before| before != offset)
                && self.notes.len() < 3
            {
                self.notes.push(format!("the move numbers jump to {written} on line {line}"));
            }
        }
        moves.play(name).map_err(|reason| (line, reason))
    }

    fn start(&mut self) -> Result<Moves, (u64, String)> {
        let late =
            self.first_number.filter(|first| *first > 1 && known(&self.tags, "FEN").is_none());
        let start = match late {
            Some(first) => Err(format!("the game starts at move {first} and has no FEN tag")),
            None => Moves::start(None, &self.tags, &mut self.notes),
        };
        start.map_err(|reason| (self.line, reason))
    }

    pub fn finish(mut self, result: Option<&str>) -> Read {
        if self.depth > 0 {
            self.spoil(self.variation, "the variation that opens here is never closed".to_owned());
        }
        let moves = match (self.fault.take(), self.moves.take()) {
            (Some((line, reason)), Some(moves)) if self.is_mendable => {
                let words: Vec<&str> = self.written.split_terminator(' ').collect();
                match mend::moves(moves, &words) {
                    Mended::Read(moves, note) => {
                        self.notes.push(note);
                        Ok(*moves)
                    }
                    Mended::Letters(cause) => Err((line, format!("{reason}: {cause}"))),
                    Mended::No => Err((line, reason)),
                }
            }
            (Some(fault), _) => Err(fault),
            (None, Some(moves)) => Ok(moves),
            (None, None) => self.start(),
        };
        let decided = known(&self.tags, "Result").is_some_and(|result| result != "*");
        if decided && result.is_none() && moves.is_ok() {
            self.notes.push("the moves end without a result, so they may be cut short".to_owned());
        }
        let tagged = known(&self.tags, "Result").and_then(lexer::result);
        if let Some(result) = tagged.or(result.filter(|result| !decided && *result != "*")) {
            self.tags.insert("Result".to_owned(), result.to_owned());
        }
        clocks::add(&mut self.tags, self.clocks);
        let line = moves.as_ref().err().map_or(self.line, |(line, _)| *line);
        Read::game(line, self.tags, moves.map_err(|(_, reason)| reason), self.notes)
    }
}

/// As in `[%eval -0.35]`, `[%eval #-3]` or `[%eval 0.2,24]`.
fn score_in(comment: &str) -> Option<Score> {
    let text = comment.split_once("[%eval ")?.1.split([']', ',']).next()?.trim();
    Some(match text.strip_prefix('#') {
        Some(mate) => Score::Mates(mate.trim_start_matches(['-', '+']).parse().ok()?)
            .negated_if(mate.starts_with('-')),
        None => Score::Cp((100.0 * text.parse::<f64>().ok()?).round() as i16),
    })
}
