//! Bounds far above real use, past which input is refused. They keep memory and time in bounds.

const MIB: usize = 1 << 20;

/// The longest tournament game had 538.
pub const PLIES: usize = 2000;
pub const MOMENTS: usize = PLIES;
pub const TAGS: usize = 256;
pub const TAG_BYTES: usize = 64 << 10;
pub const COMMENT_BYTES: usize = MIB;
/// Variations inside variations.
pub const NESTING: u64 = 256;
/// A line or one JSON value. A told game of the greatest length is smaller.
pub const LINE_BYTES: usize = 32 * MIB;
/// How much is searched for the end of one game before the file is given up. A small compressed
/// file can unpack to any size.
pub const SEARCH_BYTES: usize = 512 * MIB;
/// The same in lines, as even an empty one takes time.
pub const SEARCH_LINES: usize = 16 << 20;
/// The memory that a zstd file may ask for, as a power of two. Lichess's dumps need less.
pub const ZSTD_WINDOW_LOG: u32 = 27;
/// One reply from a site.
pub const REPLY_BYTES: usize = 512 * MIB;

pub fn in_words(bytes: usize) -> String {
    if bytes >= MIB { format!("{} MiB", bytes / MIB) } else { format!("{} KiB", bytes >> 10) }
}
