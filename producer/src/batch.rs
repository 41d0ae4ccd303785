//! From inputs to the items that are wanted: filters, ids and duplicates.

use std::{
    collections::{BTreeMap, HashMap, hash_map},
    hash::{BuildHasher, RandomState},
};

use plytale_chess::Side;
use plytale_fleet::message::{Entry, Place, Remark};
use plytale_story::{StoredItem, tags};

use crate::{
    Input, NoMatch, Selection, id,
    read::{Checked, Read},
    selection::LeftOut,
    text::quoted,
};

/// Inputs that one selection applies to, such as the files of a command or one player's download.
#[derive(Clone, Debug)]
pub struct Batch {
    /// The inputs, in the order in which they are read.
    pub inputs: Vec<Input>,
    /// Which of their games are wanted.
    pub selection: Selection,
}

/// Reads every batch in order, for as long as `take` says to go on.
pub fn read(batches: &[Batch], take: impl FnMut(Entry<Checked>) -> bool) -> Result<(), NoMatch> {
    let mut sieve = Sieve { take, going: true, seen: HashMap::new(), hasher: RandomState::new() };
    let total: Option<u64> = batches.iter().flat_map(|batch| &batch.inputs).map(Input::size).sum();
    let share = |bytes: f64| total.map(|total| (bytes / total.max(1) as f64).min(1.0));
    let (mut done, mut passed, mut no_match) = (0.0, 0u64, None);
    for Batch { inputs, selection } in batches {
        let (start, mut left_out, mut latest) = (done, LeftOut::default(), BTreeMap::new());
        for input in inputs {
            input.read(|read, bytes| {
                if read.is_game() && !selection.admits(&read.tags) {
                    left_out.add(&read.tags, selection);
                    return sieve.send(Entry::Filtered);
                }
                passed += u64::from(read.is_game() || read.content.is_ok());
                let most = selection.latest.filter(|_| read.is_game());
                let order = most.map(|most| (most, (tags::played_at(&read.tags), passed)));
                let entries = sieve.check(read, input, selection);
                match order.filter(|_| !matches!(entries.1, Entry::Duplicate)) {
                    None => sieve.send_all(entries, share(done + bytes as f64)),
                    Some((most, order)) => {
                        latest.insert(order, entries);
                        let dropped = latest.len() > most.get() && latest.pop_first().is_some();
                        !dropped || sieve.send(Entry::Filtered)
                    }
                }
            });
            if !sieve.going {
                return Ok(());
            }
            done += input.size().unwrap_or(0) as f64;
        }
        let mut latest: Vec<_> = latest.into_iter().collect();
        latest.sort_by_key(|((_, place_in_input), _)| *place_in_input);
        let step = (done - start) / latest.len() as f64;
        for ((_, entries), count) in latest.into_iter().zip(1u32..) {
            sieve.send_all(entries, share(start + step * f64::from(count)));
        }
        no_match = no_match.or(left_out.explanation(selection));
    }
    no_match.filter(|_| passed == 0).map_or(Ok(()), Err)
}

/// An item's notes, and what became of it.
type Entries = (Vec<Remark>, Entry<Checked>);

struct Sieve<F> {
    take: F,
    going: bool,
    /// A hash of each id, and of the content that it stands for, with the side that it is told to.
    seen: HashMap<u64, (u64, Option<Side>)>,
    hasher: RandomState,
}

impl<F: FnMut(Entry<Checked>) -> bool> Sieve<F> {
    fn check(&mut self, read: Read, input: &Input, selection: &Selection) -> Entries {
        let Read { line, id, tags, content, notes } = read;
        let place = || Place { file: input.name().to_owned(), line };
        let remark =
            |id: &Option<String>, reason| Remark { place: place(), id: id.clone(), reason };
        let mut content = match content {
            Ok(content) => content,
            Err(reason) => return (Vec::new(), Entry::Skipped(remark(&id, reason))),
        };
        let fingerprint = id::fingerprint(&content);
        let player = selection.player.as_ref().and_then(|player| player.side_in(&tags));
        content.user = player.or(content.user);
        let mut id = id.unwrap_or_else(|| id::of(&tags, &fingerprint));
        let own = (id::first_bits(&fingerprint), content.user);
        let before = self.seen.get(&self.hasher.hash_one(&id));
        // A game that is told to each of its players makes two stories.
        if let Some((bits, Some(user))) = before
            && (*bits, Some(!*user)) == own
        {
            id = StoredItem::id_by_user(&id, content.user);
        }
        match self.seen.entry(self.hasher.hash_one(&id)) {
            hash_map::Entry::Vacant(first) => first.insert(own),
            hash_map::Entry::Occupied(before) if before.get().0 == own.0 => {
                return (Vec::new(), Entry::Duplicate);
            }
            hash_map::Entry::Occupied(_) => {
                let reason = format!("another story has the id {}", quoted(&id));
                return (Vec::new(), Entry::Skipped(remark(&Some(id), reason)));
            }
        };
        let notes = notes.into_iter().map(|note| remark(&Some(id.clone()), note)).collect();
        let item = Box::new(Checked { id, tags, content, fingerprint });
        (notes, Entry::Item { item, place: place(), share_read: None })
    }

    fn send_all(&mut self, (notes, mut entry): Entries, share: Option<f64>) -> bool {
        if let Entry::Item { share_read, .. } = &mut entry {
            *share_read = share;
        }
        notes.into_iter().map(Entry::Note).chain([entry]).all(|entry| self.send(entry))
    }

    fn send(&mut self, entry: Entry<Checked>) -> bool {
        self.going = self.going && (self.take)(entry);
        self.going
    }
}
