//! Where one JSON value ends and the next begins. An array is never held whole.

use std::io;

use crate::text::{Lines, too_long};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A value on each line, so a damaged one costs only itself.
    Lines,
    /// Objects over any number of lines: in an array, or one after another.
    Free,
    /// Chess.com's month: an array under the key `games`.
    Month,
}

impl Layout {
    /// `None` for what is not JSON. PGN can open with a bracket or a brace too.
    pub fn of(head: &[u8], name: &str) -> Option<Layout> {
        let text = String::from_utf8_lossy(head);
        let packed: String = text.split_whitespace().collect();
        let key = packed.strip_prefix("{\"").and_then(|rest| rest.split_once('"'));
        let mut lines = text.trim_start().split(['\n', '\r']).filter(|line| !line.is_empty());
        let spread = lines.nth(1).is_some_and(|second| !second.trim_start().starts_with('{'))
            && !text
                .trim_start()
                .lines()
                .next()
                .is_some_and(|first| first.trim_end().ends_with('}'));
        let by_line = [".jsonl", ".ndjson"].iter().any(|ending| name.ends_with(ending));
        match key {
            _ if packed.starts_with("[{") || packed == "[]" => Some(Layout::Free),
            Some(("games", rest)) if rest.starts_with(":[") => Some(Layout::Month),
            Some((_, rest)) if rest.starts_with(':') && spread => Some(Layout::Free),
            Some((_, rest)) if rest.starts_with(':') => Some(Layout::Lines),
            _ if by_line => Some(Layout::Lines),
            _ => name.ends_with(".json").then_some(Layout::Free),
        }
    }
}

pub struct Values {
    layout: Layout,
    started: bool,
    /// Arrays that are open around the values.
    arrays: u64,
    /// The brace that begins the next object has been taken.
    opened: bool,
}

type Found = (u64, Result<String, String>);

impl Values {
    pub fn new(layout: Layout) -> Values {
        Values { layout, started: false, arrays: 0, opened: false }
    }

    /// The next value's line, and its text or why there is none.
    pub fn next(&mut self, lines: &mut Lines) -> io::Result<Option<Found>> {
        if self.layout == Layout::Lines {
            return next_line(lines);
        }
        if !std::mem::replace(&mut self.started, true) && self.layout == Layout::Month {
            lines.next_piece(|bytes| memchr::memchr(b':', bytes))?;
        }
        if !std::mem::take(&mut self.opened) {
            let line = lines.number() + 1;
            let between = lines.next_piece(|bytes| memchr::memchr(b'{', bytes))?;
            let between =
                between.map(|text| text.unwrap_or("too long {".into())).unwrap_or_default();
            let count = |bracket| between.matches(bracket).count() as u64;
            self.arrays = (self.arrays + count('[')).saturating_sub(count(']'));
            self.opened = between.ends_with('{');
            let stray = between.find(|c: char| !c.is_whitespace() && !"[],{}".contains(c));
            if let Some(at) = stray.filter(|_| self.layout == Layout::Free || self.arrays > 0) {
                let line = line + between[..at].matches('\n').count() as u64;
                return Ok(Some((line, Err("this is not a JSON object".to_owned()))));
            }
            if !std::mem::take(&mut self.opened) {
                let cut = std::mem::take(&mut self.arrays) > 0;
                let reason = "the file is cut short: its array is never closed".to_owned();
                return Ok(cut.then(|| (lines.number() + 1, Err(reason))));
            }
        }
        let (line, mut object) =
            (lines.number() + 1, Object { in_array: self.arrays > 0, ..Object::default() });
        let rest = lines.next_piece(|bytes| object.end_in(bytes))?.unwrap_or(Some("".into()));
        if object.interrupted {
            self.opened = true;
            return Ok(Some((line, Err("the object that opens here is never closed".to_owned()))));
        }
        if !object.closed {
            self.arrays = 0;
            let reason =
                "the object that opens here is never closed, so the rest of the file is lost";
            return Ok(Some((line, Err(reason.to_owned()))));
        }
        Ok(Some((line, rest.map(|rest| format!("{{{rest}")).ok_or_else(|| too_long("object")))))
    }
}

fn next_line(lines: &mut Lines) -> io::Result<Option<Found>> {
    while let Some((number, text)) = lines.next_line()? {
        match text {
            Some(text) if text.trim().is_empty() => (),
            text => {
                return Ok(Some((number, text.map(Into::into).ok_or_else(|| too_long("line")))));
            }
        }
    }
    Ok(None)
}

/// Follows an object from just after its opening brace.
#[derive(Default)]
struct Object {
    inner: u64,
    in_string: bool,
    escaped: bool,
    closed: bool,
    in_array: bool,
    starts_line: bool,
    /// Outside an array, a brace at the very start of a line begins the next object.
    interrupted: bool,
}

impl Object {
    fn end_in(&mut self, bytes: &[u8]) -> Option<usize> {
        bytes.iter().position(|byte| {
            let starts_line = std::mem::replace(&mut self.starts_line, *byte == b'\n');
            self.interrupted = starts_line && *byte == b'{' && !self.in_array;
            match (std::mem::take(&mut self.escaped), self.in_string, byte) {
                // No string runs over a line, so a lost quote does not turn the rest inside out.
                (_, _, b'\n') => self.in_string = false,
                (true, ..) => (),
                (_, true, b'\\') => self.escaped = true,
                (_, _, b'"') => self.in_string = !self.in_string,
                (_, false, b'{') => self.inner += 1,
                (_, false, b'}') if self.inner == 0 => self.closed = true,
                (_, false, b'}') => self.inner -= 1,
                _ => (),
            }
            self.closed || self.interrupted
        })
    }
}
