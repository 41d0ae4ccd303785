//! From a file's bytes to text: compression and UTF-16 are recognised by content, not by name.
//! Only in a folder does a name matter: `input/folder.rs` lists the endings that are picked there.

use std::{
    io::{self, Cursor, Read},
    sync::Arc,
};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::limits;

pub type Bytes = Box<dyn Read + Send>;

/// The first bytes of the text, and all of it from the start.
pub fn text(raw: Bytes) -> io::Result<(Vec<u8>, Bytes)> {
    let (head, raw) = peek(raw, 8)?;
    let unpacked: Bytes = match head[..] {
        [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(raw)),
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => Box::new(bzip2::read::MultiBzDecoder::new(raw)),
        // The second is a skippable frame, with which pzstd begins.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            let mut decoder = zstd::Decoder::new(raw)?;
            decoder.window_log_max(limits::ZSTD_WINDOW_LOG)?;
            Box::new(decoder)
        }
        _ => raw,
    };
    let (head, unpacked) = peek(unpacked, 8)?;
    let refuse = |what| Err(io::Error::other(format!("the file is {what}")));
    let encoding = match head[..] {
        [b'P', b'K', 3, 4, ..] => {
            return refuse("a zip archive, which is read only from a file of its own");
        }

        [0xfd, b'7', b'z', ..] | [b'7', b'z', 0xbc, ..] => {
            return refuse("in xz or 7z: unpack it first");
        }
        [0xff, 0xfe, ..] | [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
        _ => None,
    };
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(encoding).utf8_passthru(true).strip_bom(true);
    let (head, text) = peek(Box::new(decoder.build(unpacked)), 512)?;
    if head.contains(&0) { refuse("not text") } else { Ok((head, text)) }
}

fn peek(mut bytes: Bytes, length: u64) -> io::Result<(Vec<u8>, Bytes)> {
    let mut head = Vec::new();
    (&mut bytes).take(length).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(bytes))))
}

/// Whether an input, once unpacked, is past a number of bytes or of lines. One that breaks off is
/// measured as far as it goes.
pub fn is_past(input: Arc<[u8]>, most_bytes: usize, most_lines: usize) -> bool {
    let Ok((_, mut text)) = text(Box::new(Cursor::new(input))) else { return false };
    let (mut buffer, mut bytes, mut lines) = (vec![0; 64 << 10], 0, 0);
    while let Ok(read @ 1..) = text.read(&mut buffer) {
        (bytes, lines) =
            (bytes + read, lines + memchr::memchr_iter(b'\n', &buffer[..read]).count());
        if bytes > most_bytes || lines > most_lines {
            return true;
        }
    }
    false
}
