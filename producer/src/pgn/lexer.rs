//! The tokens of one line of PGN.

#[derive(Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Tag(&'a str, String),
    /// The rest of a line that opens like a tag and is none.
    BrokenTag(&'a str),
    /// What should be a move.
    Word(&'a str),
    Result,
    OpenVariation,
    CloseVariation,
}

/// Passes over comments, move numbers and annotations.
pub struct Lexer<'a> {
    rest: &'a str,
    /// A brace comment is open. It can run over lines.
    pub in_comment: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(line: &'a str, in_comment: bool) -> Lexer<'a> {
        let escaped = !in_comment && line.starts_with('%');
        Lexer { rest: if escaped { "" } else { line }, in_comment }
    }

    fn tag(&mut self) -> Token<'a> {
        let whole = std::mem::take(&mut self.rest);
        let read = || {
            let (name, rest) = whole[1..].split_once('"')?;
            let name = name.trim();
            // Programs forget to escape quotes, so the value ends at the quote before a bracket.
            let closes = |(at, _): &(usize, &str)| rest[at + 1..].trim_start().starts_with(']');
            let unescaped = |(at, _): &(usize, &str)| {
                rest[..*at].bytes().rev().take_while(|b| *b == b'\\').count() % 2 == 0
            };
            let mut ends = rest.match_indices('"').filter(closes);
            let (end, _) = ends.clone().find(unescaped).or_else(|| ends.next())?;
            let is_name = !name.is_empty() && !name.contains(char::is_whitespace);
            is_name.then_some((name, unescape(&rest[..end]), &rest[end + 1..].trim_start()[1..]))
        };
        let Some((name, value, rest)) = read() else { return Token::BrokenTag(whole) };
        self.rest = rest;
        Token::Tag(name, value)
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            if self.in_comment {
                self.rest = self.rest.split_once('}')?.1;
                self.in_comment = false;
            }
            self.rest = self.rest.trim_start();
            let first = self.rest.chars().next()?;
            let ends_word =
                |(at, c): &(usize, char)| *at > 0 && (c.is_whitespace() || "{}();[$".contains(*c));
            let length = match first {
                ';' => return None,
                '[' => return Some(self.tag()),
                '{' | '(' | ')' => 1,
                _ => self.rest.char_indices().find(ends_word).map_or(self.rest.len(), |(at, _)| at),
            };
            let word;
            (word, self.rest) = self.rest.split_at(length);
            match word {
                "{" => self.in_comment = true,
                "(" => return Some(Token::OpenVariation),
                ")" => return Some(Token::CloseVariation),
                "1-0" | "0-1" | "1/2-1/2" | "*" | "0.5-0.5" | "½-½" | "1/2" => {
                    return Some(Token::Result);
                }
                _ => match without_number(word) {
                    name if is_annotation(name) => (),
                    name => return Some(Token::Word(name)),
                },
            }
        }
    }
}

fn without_number(word: &str) -> &str {
    match word.trim_start_matches(|c: char| c.is_ascii_digit()) {
        rest if rest.is_empty() || rest.starts_with(['.', '…']) => {
            rest.trim_start_matches(['.', '…'])
        }
        _ => word,
    }
}

fn is_annotation(word: &str) -> bool {
    let is_glyph = word.strip_prefix('$').is_some_and(|number| number.parse::<u8>().is_ok());
    is_glyph || word == "e.p." || (word != "--" && word.chars().all(|c| "!?+-=/±∓⩲⩱∞".contains(c)))
}

fn unescape(value: &str) -> String {
    let (mut text, mut chars) = (String::with_capacity(value.len()), value.chars().peekable());
    while let Some(c) = chars.next() {
        text.push(chars.next_if(|next| c == '\\' && matches!(next, '\\' | '"')).unwrap_or(c));
    }
    text
}
