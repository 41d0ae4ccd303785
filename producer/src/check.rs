//! What an input holds, found without an engine.

use plytale_fleet::message::{Entry, Intake};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::{Batch, NoMatch, batch};

/// What the inputs hold: how much can be told, and what was left out.
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct Report {
    /// Games and stories that can be told.
    pub items: u64,
    /// The plies of their games.
    pub plies: u64,
    /// The moments that story sets name.
    pub named_moments: u64,
    /// The SHA-256 of the items' moves and moments, in order. Tags and notation leave it alone.
    pub digest: String,
    /// What was skipped, repeated, filtered out or mended.
    #[serde(flatten)]
    pub intake: Intake,
}

/// Reads the batches and counts what they hold, without an engine. `observe` sees every entry that
/// is not an item.
pub fn check(batches: &[Batch], mut observe: impl FnMut(&Entry)) -> Result<Report, NoMatch> {
    let (mut report, mut digest) = (Report::default(), Sha256::new());
    batch::read(batches, |entry| {
        match entry.into_item() {
            Ok((item, ..)) => {
                let plies = item.content.moves.as_ref().map_or(0, |moves| moves.played().len());
                report.items += 1;
                report.plies += plies as u64;
                report.named_moments += item.content.named.len() as u64;
                digest.update(item.fingerprint);
            }
            Err(other) => {
                observe(&other);
                report.intake.count(other);
            }
        }
        true
    })?;
    Ok(Report { digest: format!("{:x}", digest.finalize()), ..report })
}
