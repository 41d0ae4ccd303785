//! PGN: where one game ends and the next begins.
//!
//! The reader is our own because `pgn-reader` drops a token that it cannot read without a word,
//! which would tell a different game, and gives no line numbers.

mod game;
mod letters;
mod lexer;
mod mend;

use std::{collections::VecDeque, io};

use game::OpenGame;
use lexer::{Lexer, Token};
use plytale_chess::spelled;

use crate::{
    limits,
    read::Read,
    text::{Lines, quoted, too_long},
};

/// How many games are taken from one line before they are handed on.
const READY: usize = 64;

#[derive(Default)]
pub struct Games {
    keeps_scores: bool,
    current: Option<OpenGame>,
    /// Where the open comment began, and its length so far.
    comment: Option<(u64, usize)>,
    after_blank_line: bool,
    /// A note on text between games, which goes with the next game.
    passed_over: Option<String>,
    ready: VecDeque<Read>,
    /// A line that holds many games, and how much of it has been taken.
    long_line: Option<(u64, String, usize)>,
}

/// The first game of a text that is in memory.
pub fn first_game(text: &str) -> Option<Read> {
    let mut games = Games::default();
    for (line, number) in text.lines().zip(1..) {
        games.take_line(number, line);
        if !games.ready.is_empty() {
            break;
        }
    }
    games.end();
    games.ready.pop_front()
}

impl Games {
    pub fn new(keeps_scores: bool) -> Games {
        Games { keeps_scores, ..Games::default() }
    }

    pub fn next_read(&mut self, lines: &mut Lines) -> io::Result<Option<Read>> {
        while self.ready.is_empty() {
            if let Some((number, text, from)) = self.long_line.take() {
                let left = self.take_tokens(number, &text[from..]);
                let taken = text.len() - left;
                self.long_line = (left > 0).then_some((number, text, taken));
                continue;
            }
            match lines.next_line()? {
                Some((number, Some(text))) => {
                    let left = self.take_line(number, &text);
                    self.long_line =
                        (left > 0).then(|| (number, text[text.len() - left..].to_owned(), 0));
                }
                Some((number, None)) => {
                    self.game(number).spoil(number, too_long("line"));
                    // Whatever the line held, a tag after it begins another game.
                    self.game(number).take(Token::Word(""), number);
                    self.comment = None;
                }
                None => {
                    self.end();
                    break;
                }
            }
        }
        Ok(self.ready.pop_front())
    }

    /// Returns how many bytes are left for later.
    fn take_line(&mut self, number: u64, text: &str) -> usize {
        if text.trim().is_empty() {
            self.after_blank_line = true;
            return 0;
        }
        // A comment that was never closed must not swallow the games after it.
        let opens_game = || match Lexer::new(text, false).next() {
            Some(Token::Tag(name, _)) => name == "Event" || self.after_blank_line,
            _ => false,
        };
        if self.comment.is_some() && opens_game() && !text.contains('}') {
            self.end();
        }
        self.take_tokens(number, text)
    }

    fn take_tokens(&mut self, line: u64, text: &str) -> usize {
        let mut lexer = Lexer::new(text, self.comment.is_some());
        loop {
            let rest = lexer.rest();
            if self.current.is_none() && !lexer.in_comment {
                if self.ready.len() >= READY {
                    return rest.len();
                } else if is_prose(rest) {
                    self.pass_over(line, rest);
                    return 0;
                }
            }
            let Some(token) = lexer.next() else { break };
            self.take(token, line);
            self.after_blank_line = false;
        }
        self.comment = self.comment.filter(|_| lexer.in_comment);
        0
    }

    fn take(&mut self, token: Token, line: u64) {
        if self.current.as_ref().is_some_and(|game| game.ends_before(&token, self.after_blank_line))
        {
            self.finish(None);
        }
        match (token, &mut self.comment) {
            (Token::OpenComment, _) => self.comment = Some((line, 0)),
            (Token::Comment(more), Some((start, length))) => {
                *length += more.len();
                self.current.iter_mut().for_each(|game| game.note_clock(more));
                if let Some(game) = self.current.as_mut().filter(|_| self.keeps_scores) {
                    game.note_score(more);
                }
                if let (start, true) = (*start, *length > limits::COMMENT_BYTES) {
                    let limit = limits::in_words(limits::COMMENT_BYTES);
                    self.game(start).spoil(start, format!("a comment is longer than {limit}"));
                }
            }
            (Token::Result(result), _)
                if !self.current.as_ref().is_some_and(OpenGame::in_variation) =>
            {
                self.finish(Some(result));
            }
            (token, _) => self.game(line).take(token, line),
        }
    }

    /// A title needs no remark, but text with moves in it may have been meant as a game.
    fn pass_over(&mut self, line: u64, text: &str) {
        if Lexer::new(text, false).take(1000).filter(is_move).count() >= 2 {
            let note = || format!("line {line} is no game, and was passed over: {}", quoted(text));
            self.passed_over.get_or_insert_with(note);
        }
    }

    fn game(&mut self, line: u64) -> &mut OpenGame {
        self.current
            .get_or_insert_with(|| OpenGame::new(line, Vec::from_iter(self.passed_over.take())))
    }

    fn finish(&mut self, result: Option<&str>) {
        self.ready.extend(self.current.take().map(|game| game.finish(result)));
    }

    fn end(&mut self) {
        if let Some((line, _)) = self.comment.take() {
            self.game(line).spoil(line, "the comment that opens here is never closed".to_owned());
        }
        self.finish(None);
        self.ready.extend(self.passed_over.take().map(|note| Read::refusal(1, note)));
    }
}

fn is_move(token: &Token) -> bool {
    matches!(token, Token::Word(word) if spelled(word).is_some() || letters::is_a_move(word))
}

/// Whether text between games is a title or the like, and not the start of a game.
fn is_prose(text: &str) -> bool {
    if text.starts_with("[Event \"") {
        return false;
    }
    let mut tokens = Lexer::new(text, false).take(16);
    match tokens.next() {
        None | Some(Token::Tag(..) | Token::OpenComment | Token::Result(_)) => false,
        Some(Token::BrokenTag(text)) => !text.contains('"'),
        // "1. Sf3 d5" is a game that cannot be read, and "1. Club championship" is a title.
        Some(Token::Number(_)) => {
            let words: Vec<Token> = tokens.collect();
            !words.is_empty() && !words.iter().any(|t| is_move(t) || *t == Token::OpenComment)
        }
        Some(first) => {
            !is_move(&first)
                || tokens.next().is_some_and(|t| matches!(t, Token::Word(_)) && !is_move(&t))
        }
    }
}
