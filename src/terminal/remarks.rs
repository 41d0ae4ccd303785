//! What is said about input that is skipped or mended, up to a screenful.

use plytale_fleet::message::Entry;

const SHOWN: usize = 20;

pub struct Remarks {
    count: usize,
    /// Where the rest can be found. If that is nowhere, all are shown.
    elsewhere: &'static str,
}

impl Remarks {
    pub fn new(elsewhere: &'static str) -> Remarks {
        Remarks { count: 0, elsewhere }
    }

    pub fn about(&mut self, entry: &Entry) -> Option<String> {
        match entry {
            Entry::Skipped(remark) => self.add(format!("skipped {remark}")),
            Entry::Note(remark) => self.add(format!("note: {remark}")),
            Entry::Item { .. } | Entry::Duplicate | Entry::Filtered => None,
        }
    }

    pub fn warn(&mut self, entry: &Entry) {
        self.about(entry).inspect(|text| super::warn(text));
    }

    pub fn add(&mut self, text: String) -> Option<String> {
        self.count += 1;
        match self.count {
            count if count <= SHOWN || self.elsewhere.is_empty() => Some(text),
            count if count == SHOWN + 1 => {
                Some(format!("There are more: {} lists them.", self.elsewhere))
            }
            _ => None,
        }
    }
}
