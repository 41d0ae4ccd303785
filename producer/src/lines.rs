//! Numbered lines of text, with any line ends and in bounded memory.

use std::io::{self, BufRead};

/// A told game of the greatest length, with a moment on every move, is smaller.
pub const LONGEST_LINE: usize = 32 << 20;

pub struct TextLine {
    pub number: u64,
    /// `None` for a line that is too long.
    pub text: Option<String>,
}

pub struct Lines {
    source: Box<dyn BufRead + Send>,
    number: u64,
    bytes_read: u64,
    after_carriage_return: bool,
    peeked: Option<TextLine>,
}

impl Lines {
    pub fn new(source: Box<dyn BufRead + Send>) -> Lines {
        Lines { source, number: 0, bytes_read: 0, after_carriage_return: false, peeked: None }
    }

    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    /// Passes over blank lines, and shows the next without taking it.
    pub fn peek_text(&mut self) -> io::Result<&str> {
        while let Some(line) = self.next_line()? {
            if line.text.as_ref().is_none_or(|text| !text.trim().is_empty()) {
                return Ok(self.peeked.insert(line).text.as_deref().unwrap_or_default().trim());
            }
        }
        Ok("")
    }

    pub fn next_line(&mut self) -> io::Result<Option<TextLine>> {
        if let Some(line) = self.peeked.take() {
            return Ok(Some(line));
        }
        let (mut bytes, mut length) = (Vec::new(), 0);
        loop {
            let buffer = self.source.fill_buf()?;
            if buffer.is_empty() && length == 0 {
                return Ok(None);
            }
            let start = usize::from(
                std::mem::take(&mut self.after_carriage_return) && buffer.starts_with(b"\n"),
            );
            let end = buffer[start..]
                .iter()
                .position(|byte| matches!(byte, b'\n' | b'\r'))
                .map(|at| start + at);
            let piece = &buffer[start..end.unwrap_or(buffer.len())];
            length += piece.len();
            if length <= LONGEST_LINE {
                bytes.extend_from_slice(piece);
            }
            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            let (taken, ended) =
                (end.map_or(buffer.len(), |end| end + 1), end.is_some() || buffer.is_empty());
            self.source.consume(taken);
            self.bytes_read += taken as u64;
            if ended {
                self.number += 1;
                let text = (length <= LONGEST_LINE).then(|| decode(bytes));
                return Ok(Some(TextLine { number: self.number, text }));
            }
        }
    }
}

/// UTF-8, or else Latin-1, which is what the PGN standard asks for.
fn decode(bytes: Vec<u8>) -> String {
    let text = String::from_utf8(bytes)
        .unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect());
    // Files that were joined have a byte order mark at the start of each part.
    text.strip_prefix('\u{feff}').map_or_else(|| text.clone(), str::to_owned)
}

pub fn too_long() -> String {
    format!("the line is longer than {} MiB", LONGEST_LINE >> 20)
}
