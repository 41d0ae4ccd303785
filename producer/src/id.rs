//! Ids that are the same wherever and however a game is saved.

use plytale_story::{Game, Item, Named};
use sha2::{Digest, Sha256};
use shakmaty::uci::UciMove;

/// The tags that tell apart two games with the same moves.
const TAGS: [&str; 5] = ["White", "Black", "Date", "UTCTime", "Round"];

/// A game's id. Stored stories are matched by it, so these bytes must not change.
pub fn of_game(game: &Game) -> String {
    let mut digest = Sha256::new();
    for name in TAGS {
        let is_known = |value: &&String| !value.chars().all(|c| "?.-".contains(c));
        digest.update(game.tags.get(name).filter(is_known).map_or("", String::as_str));
        digest.update("\n");
    }
    digest.update(game.moves.start().fen());
    for played in game.moves.moves() {
        digest.update(format!(" {}", UciMove::from_chess960(played)));
    }
    format!("{:016x}", first_bits(digest))
}

/// Tells an item that comes again from another with the same id.
pub fn content(item: &Item) -> u64 {
    let mut digest = Sha256::new();
    digest.update(item.game.as_ref().map(of_game).unwrap_or_default());
    for named in &item.named {
        digest.update(match named {
            Named::Played { before, played } => {
                format!("|{} {}", before.fen(), UciMove::from_chess960(*played))
            }
            Named::Reached { after, san, captured } => {
                format!("|{} {san} {captured:?}", after.fen())
            }
        });
    }
    first_bits(digest)
}

fn first_bits(digest: Sha256) -> u64 {
    let bytes = digest.finalize();
    u64::from_be_bytes(std::array::from_fn(|index| bytes[index]))
}
