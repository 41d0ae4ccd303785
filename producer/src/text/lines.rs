//! Numbered lines of text, with any line ends and in bounded memory.

use std::{
    borrow::Cow,
    io::{self, BufRead, BufReader, Read},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use super::unpack::{self, Bytes};
use crate::limits;

pub struct Lines {
    source: BufReader<Counted>,
    /// The bytes taken from the file, before any unpacking.
    raw: Arc<AtomicU64>,
    head: Vec<u8>,
    line: Vec<u8>,
    number: u64,
    searched: Searched,
    after_carriage_return: bool,
}

impl Lines {
    pub fn new(bytes: Bytes) -> io::Result<Lines> {
        let file = Counted { bytes, count: Arc::default() };
        let raw = file.count.clone();
        let (head, bytes) = unpack::text(Box::new(file))?;
        let source = BufReader::with_capacity(64 << 10, Counted { bytes, count: Arc::default() });
        let line = Vec::new();
        Ok(Lines {
            source,
            raw,
            head,
            line,
            number: 0,
            searched: Searched::default(),
            after_carriage_return: false,
        })
    }

    /// How the text begins.
    pub fn head(&self) -> &[u8] {
        &self.head
    }

    /// How many lines have been read to their end.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// How far into the file the reading is, leaving out what has only been read ahead.
    pub fn bytes_read(&self) -> u64 {
        let unpacked = self.source.get_ref().count.load(Relaxed).max(1) as f64;
        let used = 1.0 - self.source.buffer().len() as f64 / unpacked;
        (self.raw.load(Relaxed) as f64 * used) as u64
    }

    pub fn restart_search(&mut self) {
        self.searched = Searched::default();
    }

    /// The next line's number, and its text unless it is too long.
    pub fn next_line(&mut self) -> io::Result<Option<(u64, Option<Cow<'_, str>>)>> {
        let find_end = |bytes: &[u8]| memchr::memchr2(b'\n', b'\r', bytes);
        let number = self.number + 1;
        let Some(length) = self.take_until(find_end)? else { return Ok(None) };
        self.number = number;
        Ok(Some((number, self.text(length).map(without_line_end))))
    }

    /// The text up to and including the byte at which `find_end` stops, or to the end of the file.
    pub fn next_piece(
        &mut self,
        mut find_end: impl FnMut(&[u8]) -> Option<usize>,
    ) -> io::Result<Option<Option<Cow<'_, str>>>> {
        let (mut lines, mut before) = (0, 0);
        let length = self.take_until(|bytes| {
            let end = find_end(bytes);
            for &byte in &bytes[..end.map_or(bytes.len(), |end| end + 1)] {
                lines += u64::from(byte == b'\r' || (byte == b'\n' && before != b'\r'));
                before = byte;
            }
            end
        });
        self.number += lines;
        Ok(length?.map(|length| self.text(length)))
    }

    fn take_until(
        &mut self,
        mut find_end: impl FnMut(&[u8]) -> Option<usize>,
    ) -> io::Result<Option<usize>> {
        self.line.clear();
        if std::mem::take(&mut self.after_carriage_return)
            && self.source.fill_buf()?.starts_with(b"\n")
        {
            self.source.consume(1);
        }
        let mut length = 0;
        loop {
            let buffer = self.source.fill_buf()?;
            if buffer.is_empty() {
                return Ok((length > 0).then_some(length));
            }
            let end = find_end(buffer);
            let piece = &buffer[..end.map_or(buffer.len(), |end| end + 1)];
            let taken = piece.len();
            length += taken;
            self.searched.add(taken, end.is_some())?;
            if length <= limits::LINE_BYTES {
                self.line.extend_from_slice(piece);
            }
            self.after_carriage_return = end.is_some() && piece.ends_with(b"\r");
            self.source.consume(taken);
            if end.is_some() {
                return Ok(Some(length));
            }
        }
    }

    /// UTF-8, or else Windows-1252, which includes the Latin-1 that the PGN standard asks for.
    fn text(&self, length: usize) -> Option<Cow<'_, str>> {
        // Files that were joined have a byte order mark at the start of each part.
        let bytes = self.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.line);
        let legacy = |_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0;
        (length <= limits::LINE_BYTES).then(|| str::from_utf8(bytes).map_or_else(legacy, Cow::from))
    }
}

fn without_line_end(text: Cow<str>) -> Cow<str> {
    match text {
        Cow::Borrowed(text) => text.trim_end_matches(['\n', '\r']).into(),
        Cow::Owned(text) => text.trim_end_matches(['\n', '\r']).to_owned().into(),
    }
}

pub fn too_long(what: &str) -> String {
    format!("the {what} is longer than {}", limits::in_words(limits::LINE_BYTES))
}

/// How much has been read in the search for one game's end.
#[derive(Default)]
struct Searched {
    bytes: usize,
    lines: usize,
}

impl Searched {
    fn add(&mut self, bytes: usize, ends_a_line: bool) -> io::Result<()> {
        self.bytes += bytes;
        self.lines += usize::from(ends_a_line);
        let limit = if self.bytes > limits::SEARCH_BYTES {
            limits::in_words(limits::SEARCH_BYTES)
        } else if self.lines > limits::SEARCH_LINES {
            format!("{} million lines", limits::SEARCH_LINES / 1_000_000)
        } else {
            return Ok(());
        };
        Err(io::Error::other(format!("no game or story ends within {limit}")))
    }
}

struct Counted {
    bytes: Bytes,
    count: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.bytes.read(buffer)?;
        self.count.fetch_add(read as u64, Relaxed);
        Ok(read)
    }
}
