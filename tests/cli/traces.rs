//! Looking for a name in all that has been stored.

use std::{fs, path::Path};

use crate::fleet::rig::Rig;

const ZSTD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];

/// In any case, and inside any zstd frame that starts anywhere in the bytes.
pub fn has(bytes: &[u8], name: &str) -> bool {
    let unpacked = |at: usize| {
        let mut text = Vec::new();
        // A frame that is cut short still gives what it has.
        let _ = zstd::stream::copy_decode(&bytes[at..], &mut text);
        text
    };
    let mut frames = bytes.windows(4).enumerate().filter(|(_, own)| *own == ZSTD_MAGIC);
    bytes.windows(name.len()).any(|own| own.eq_ignore_ascii_case(name.as_bytes()))
        || frames.any(|(at, _)| has(&unpacked(at), name))
}

/// The files under a path, each with its size.
pub fn files(path: &Path) -> Vec<(String, u64)> {
    let found = walkdir::WalkDir::new(path).sort_by_file_name().into_iter().flatten();
    let sized = |own: walkdir::DirEntry| {
        Some((own.path().to_str()?.to_owned(), own.metadata().ok()?.len()))
    };
    found.filter(|own| own.file_type().is_file()).filter_map(sized).collect()
}

/// The files of the store and of the cache that have the name, in their bytes or their path.
pub fn in_files(desk: &Path, name: &str) -> Vec<String> {
    let places = ["store", "cache.sqlite", "cache.sqlite-wal"];
    let all = places.iter().flat_map(|place| files(&desk.join(place))).map(|(path, _)| path);
    all.filter(|path| has(path.as_bytes(), name) || has(&fs::read(path).unwrap_or_default(), name))
        .collect()
}

/// The keys of Redis that have the name.
pub fn in_redis(rig: &Rig, name: &str) -> Vec<String> {
    let has_it = |key: &String| {
        let value = |command: &[&str]| rig.redis.ask::<redis::Value>(command).ok();
        let values = [
            value(&["GET", key]),
            value(&["HVALS", key]),
            value(&["SMEMBERS", key]),
            value(&["ZRANGE", key, "0", "-1"]),
        ];
        let texts = values
            .into_iter()
            .flatten()
            .flat_map(|own| own.into_sequence().unwrap_or_else(|one| vec![one]));
        has(key.as_bytes(), name)
            || texts
                .into_iter()
                .any(|own| matches!(own, redis::Value::BulkString(bytes) if has(&bytes, name)))
    };
    rig.redis::<Vec<String>>(&["KEYS", "*"]).into_iter().filter(has_it).collect()
}
