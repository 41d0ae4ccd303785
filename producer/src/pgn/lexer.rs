//! The tokens of one line of PGN.

#[derive(Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Tag(&'a str, String),
    /// The rest of a line that opens like a tag and is none.
    BrokenTag(&'a str),
    Number(u32),
    /// What should be a move.
    Word(&'a str),
    /// As the standard spells it.
    Result(&'static str),
    OpenVariation,
    CloseVariation,
    OpenComment,
    /// It may go on in the next line.
    Comment(&'a str),
}

/// Passes over annotations.
pub struct Lexer<'a> {
    rest: &'a str,
    /// A brace comment is open.
    pub in_comment: bool,
}

const DASHES: [char; 6] = ['-', '–', '—', '−', '‑', ':'];
/// A web page turns straight quotes into curly ones.
const QUOTES: [char; 4] = ['"', '“', '”', '„'];

impl<'a> Lexer<'a> {
    pub fn new(line: &'a str, in_comment: bool) -> Lexer<'a> {
        let escaped = !in_comment && line.starts_with('%');
        Lexer { rest: if escaped { "" } else { line }, in_comment }
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn tag(&mut self) -> Token<'a> {
        let whole = std::mem::take(&mut self.rest);
        let read = || {
            let (name, rest) = whole[1..].split_once(QUOTES)?;
            let name = name.trim();
            // Programs forget to escape quotes, so the value ends at the quote before a bracket.
            let closings = memchr::memchr_iter(b']', rest.as_bytes()).take(64);
            let mut ends =
                closings.filter_map(|at| Some((rest[..at].trim_end().strip_suffix(QUOTES)?, at)));
            let first = ends.next()?;
            let unescaped = |(value, _): &(&str, usize)| {
                value.bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 0
            };
            let (value, at) =
                Some(first).filter(unescaped).or_else(|| ends.find(unescaped)).unwrap_or(first);
            let is_name = !name.is_empty() && !name.contains(char::is_whitespace);
            is_name.then(|| (name, unescape(value), &rest[at + 1..]))
        };
        let Some((name, value, rest)) = read() else { return Token::BrokenTag(whole) };
        self.rest = rest;
        Token::Tag(name, value)
    }

    fn comment(&mut self) -> Token<'a> {
        let bytes = self.rest.as_bytes();
        // Some programs escape a brace. That is believed only if another closes the comment.
        let is_escaped = |&at: &usize| {
            let later = &bytes[at + 1..];
            bytes[..at].ends_with(b"\\")
                && memchr::memchr2(b'{', b'}', later).is_some_and(|next| later[next] == b'}')
        };
        let end = memchr::memchr_iter(b'}', bytes).find(|at| !is_escaped(at));
        self.in_comment = end.is_none();
        Token::Comment(self.advance(end.map_or(bytes.len(), |end| end + 1)))
    }

    fn word(&mut self) -> Option<Token<'a>> {
        if let Some((length, result)) = spaced_result(self.rest) {
            self.advance(length);
            return Some(Token::Result(result));
        }
        let digits = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        let after_dots = self.rest[digits..].trim_start_matches(['.', '…']);
        if after_dots.len() < self.rest.len() - digits && !self.rest.starts_with("0.5") {
            let number = self.rest[..digits].parse().ok();
            self.rest = after_dots;
            return number.map(Token::Number);
        }
        let mut length = word_length(self.rest);
        if matches!(self.rest.as_bytes()[length..], [b'(', b'Q' | b'R' | b'B' | b'N', b')', ..]) {
            length += 3;
        }
        let word = self.advance(length);
        match word.as_bytes()[0] {
            b'a'..=b'h' | b'N' | b'B' | b'R' | b'Q' | b'K' | b'O'
                if word != "e.p." && length > 1 =>
            {
                Some(Token::Word(word))
            }
            _ if digits == length && word != "0000" => word.parse().ok().map(Token::Number),
            _ if let Some(result) = result(word) => Some(Token::Result(result)),
            _ => (!is_annotation(word)).then_some(Token::Word(word)),
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        if self.in_comment && !self.rest.is_empty() {
            return Some(self.comment());
        }
        loop {
            self.rest = self.rest.trim_ascii_start();
            let token = match *self.rest.as_bytes().first()? {
                b';' => return None,
                b'[' => return Some(self.tag()),
                b'{' => Token::OpenComment,
                b'(' => Token::OpenVariation,
                b')' => Token::CloseVariation,
                b'*' => Token::Result("*"),
                ..b' ' | 0x80.. if self.rest.starts_with(is_space) => {
                    self.rest = self.rest.trim_start_matches(is_space);
                    continue;
                }
                _ => match self.word() {
                    Some(token) => return Some(token),
                    None => continue,
                },
            };
            self.in_comment = token == Token::OpenComment;
            self.advance(1);
            return Some(token);
        }
    }
}

/// With the invisible ones of a web page, and the end-of-file mark of DOS.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{1a}')
}

fn word_length(text: &str) -> usize {
    let ends_word = |&(at, byte): &(usize, u8)| match byte {
        b' ' | b'{' | b'}' | b'(' | b')' | b';' | b'[' | b'$' | b'*' => true,
        ..b' ' | 0xc0.. => text[at..].starts_with(is_space),
        _ => false,
    };
    text.bytes().enumerate().skip(1).find(ends_word).map_or(text.len(), |(at, _)| at)
}

/// A result such as "1 - 0" at the start of a text, and its length.
fn spaced_result(text: &str) -> Option<(usize, &'static str)> {
    let white = ["1/2", "½", "0.5", "1", "0"].into_iter().find(|score| text.starts_with(score))?;
    let black = text[white.len()..].trim_start().strip_prefix(DASHES)?.trim_start();
    let length = text.len() - black.len() + word_length(black);
    Some((length, result(&text[..length])?))
}

pub fn result(word: &str) -> Option<&'static str> {
    let is_half = |score| matches!(score, "1/2" | "½" | "0.5");
    let (white, black) = word.split_once(DASHES).unwrap_or((word, word));
    match (white.trim(), black.trim()) {
        ("1", "0") => Some("1-0"),
        ("0", "1") => Some("0-1"),
        (white, black) => (is_half(white) && is_half(black)).then_some("1/2-1/2"),
    }
}

fn is_annotation(word: &str) -> bool {
    let is_glyph = word.strip_prefix('$').is_some_and(|number| number.parse::<u8>().is_ok());
    let is_marks = word != "--" && word.chars().all(|c| "!?+-−–=/#±∓⩲⩱∞‼⁇⁈⁉□⨀→↑⇆∆".contains(c));
    // N marks a novelty, and D a diagram. Some programs put a backslash before a glyph.
    is_glyph || is_marks || matches!(word, "e.p." | "ep" | "N" | "D" | "TN" | "\\")
}

fn unescape(value: &str) -> String {
    if value.bytes().all(|byte| byte != b'\\' && byte.is_ascii()) {
        return value.to_owned();
    }
    let (mut text, mut chars) = (String::with_capacity(value.len()), value.chars().peekable());
    while let Some(c) = chars.next() {
        let escaped = chars.next_if(|next| c == '\\' && (*next == '\\' || QUOTES.contains(next)));
        text.push(escaped.unwrap_or(if c == '\u{a0}' { ' ' } else { c }));
    }
    text
}
