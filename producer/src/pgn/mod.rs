//! PGN: where one game ends and the next begins, and each game's main line.
//!
//! The reader is our own because `pgn-reader` drops a token that it cannot read without a word,
//! which would tell a different game, and gives no line numbers.

mod lexer;

use std::{
    collections::{BTreeMap, VecDeque},
    io,
};

use lexer::{Lexer, Token};
use plytale_chess::Line;
use plytale_story::{Game, Item};
use shakmaty::san::SanPlus;

use crate::{
    Read, Refusal,
    game::{self, MOST_PLIES},
    id,
    lines::{self, Lines, TextLine},
    quoted,
};

#[derive(Default)]
pub struct Games {
    current: Option<Unchecked>,
    /// Where the open comment began.
    comment: Option<u64>,
    ready: VecDeque<Read>,
}

/// A game as it is written.
#[derive(Default)]
struct Unchecked {
    line: u64,
    tags: BTreeMap<String, String>,
    /// The main line, each move with its line.
    moves: Vec<(String, u64)>,
    depth: u64,
    /// Where the outermost open variation began.
    variation: u64,
    fault: Option<(u64, String)>,
}

impl Games {
    pub fn next_read(&mut self, lines: &mut Lines) -> io::Result<Option<Read>> {
        while self.ready.is_empty() {
            let Some(line) = lines.next_line()? else {
                self.abandon_comment();
                self.finish();
                break;
            };
            self.take(line);
        }
        Ok(self.ready.pop_front())
    }

    fn take(&mut self, TextLine { number, text }: TextLine) {
        let Some(text) = text else { return self.game(number).spoil(number, lines::too_long()) };
        // A comment that was never closed must not swallow the games after it.
        if text.starts_with("[Event \"") && self.abandon_comment() {
            self.finish();
        }
        let mut lexer = Lexer::new(&text, self.comment.is_some());
        for token in lexer.by_ref() {
            let between_games = self.current.is_none();
            match token {
                Token::Word(word) if between_games && is_prose(&text, word) => return,
                Token::Result if between_games => (),
                token => self.apply(token, number),
            }
        }
        let opened_here = self.comment.is_none() || text.contains('}');
        self.comment = if opened_here { lexer.in_comment.then_some(number) } else { self.comment };
    }

    fn apply(&mut self, token: Token, line: u64) {
        let starts_another = |game: &Unchecked| match token {
            Token::Tag(name, _) => {
                !game.moves.is_empty() || (name == "Event" && game.tags.contains_key(name))
            }
            _ => false,
        };
        if self.current.as_ref().is_some_and(starts_another) {
            self.finish();
        }
        let game = self.game(line);
        match token {
            Token::Tag(name, value) => drop(game.tags.insert(name.to_owned(), value)),
            Token::BrokenTag(text) => {
                game.spoil(line, format!("the tag {} cannot be read", quoted(text)))
            }
            Token::OpenVariation if game.depth == 0 => (game.depth, game.variation) = (1, line),
            Token::OpenVariation => game.depth += 1,
            Token::CloseVariation if game.depth == 0 => {
                game.spoil(line, "\")\" closes no variation".to_owned())
            }
            Token::CloseVariation => game.depth -= 1,
            Token::Word(_) | Token::Result if game.depth > 0 => (),
            // One move past the limit is enough to refuse the game.
            Token::Word(_) if game.moves.len() > MOST_PLIES => (),
            Token::Word(name) => game.moves.push((name.to_owned(), line)),
            Token::Result => self.finish(),
        }
    }

    fn game(&mut self, line: u64) -> &mut Unchecked {
        self.current.get_or_insert_with(|| Unchecked { line, ..Unchecked::default() })
    }

    fn abandon_comment(&mut self) -> bool {
        let Some(line) = self.comment.take() else { return false };
        self.game(line).spoil(line, "the comment that opens here is never closed".to_owned());
        true
    }

    fn finish(&mut self) {
        let Some(game) = self.current.take() else { return };
        let (start, mut notes) = (game.line, Vec::new());
        let (line, item) = match game.check(&mut notes) {
            Ok(game) => (
                start,
                Ok(Item {
                    id: id::of_game(&game),
                    user: None,
                    game: Some(game),
                    named: Vec::new(),
                }),
            ),
            Err((line, reason)) => (line, Err(Refusal { id: None, reason })),
        };
        self.ready.push_back(Read { line, item, notes });
    }
}

/// Whether a line between games is a title or the like, and not the start of a game without tags.
fn is_prose(line: &str, first_word: &str) -> bool {
    let is_move = first_word.trim_end_matches(['!', '?']).parse::<SanPlus>().is_ok();
    !is_move && !line.trim_start().starts_with("1.")
}

impl Unchecked {
    fn spoil(&mut self, line: u64, reason: String) {
        self.fault.get_or_insert((line, reason));
    }

    fn check(mut self, notes: &mut Vec<String>) -> Result<Game, (u64, String)> {
        if self.depth > 0 {
            self.spoil(self.variation, "the variation that opens here is never closed".to_owned());
        }
        self.fault.map_or(Ok(()), Err)?;
        let fen = self.tags.get("FEN").map(String::as_str).filter(|fen| !fen.trim().is_empty());
        let start = game::start(fen, &self.tags, notes).map_err(|reason| (self.line, reason))?;
        let mut moves = Line::new(start);
        for (name, line) in &self.moves {
            game::play(&mut moves, name).map_err(|reason| (*line, reason))?;
        }
        Ok(Game { tags: self.tags, moves })
    }
}
