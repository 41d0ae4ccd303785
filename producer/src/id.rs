//! Ids that are the same wherever and however a game is saved. Stored stories are matched by
//! them, so these bytes must not change.

use plytale_chess::Position;
use plytale_story::{
    Game, Named,
    tags::{Tags, known},
};
use sha2::{Digest, Sha256};
use shakmaty::{Chess, Move, Position as _};

use crate::read::Content;

/// A digest of an item's moves and moments.
pub fn fingerprint(content: &Content) -> [u8; 32] {
    let mut digest = Sha256::new();
    if let Some(moves) = &content.moves {
        add_moves(&mut digest, moves.start_position(), moves.played().iter().copied());
    }
    for named in &content.named {
        match named {
            Named::Played { before, played } => {
                digest.update(format!("|{} ", before.fen()));
                digest.update(code(played));
            }
            Named::Reached { after, san, captured } => {
                let captured = captured.map(|piece| piece.to_string()).unwrap_or_default();
                digest.update(format!("|{} {san} {captured}", after.fen()));
            }
        }
    }
    digest.finalize().into()
}

/// The id that a game gets when its input gives it none.
pub fn id_of(game: &Game) -> String {
    let mut digest = Sha256::new();
    add_moves(&mut digest, game.moves.start(), game.moves.moves());
    of(&game.tags, &digest.finalize().into())
}

fn add_moves(digest: &mut Sha256, start: &Position, moves: impl Iterator<Item = Move>) {
    digest.update(if is_usual(start) { String::new() } else { start.fen() } + "\n");
    moves.for_each(|played| digest.update(code(&played)));
}

/// Adds the tags that tell apart two games with the same moves.
pub fn of(tags: &Tags, fingerprint: &[u8; 32]) -> String {
    let tag = |name| known(tags, name);
    // Lichess words the event differently in each kind of export, and its link says enough.
    let linked = tag("Site").and_then(|site| site.strip_prefix("https://lichess.org/"));
    let event = tag("Event").filter(|_| linked.is_none_or(|game| game.contains('/')));
    let date = tag("UTCDate").or(tag("Date"));
    let mut digest = Sha256::new_with_prefix(fingerprint);
    let others = ["Site", "Link", "White", "Black", "UTCTime", "Round"].map(tag);
    for value in [event, date].into_iter().chain(others) {
        digest.update(value.unwrap_or_default());
        digest.update("\n");
    }
    format!("{:016x}", first_bits(&digest.finalize().into()))
}

pub fn first_bits(digest: &[u8; 32]) -> u64 {
    u64::from_be_bytes(std::array::from_fn(|index| digest[index]))
}

fn is_usual(start: &Position) -> bool {
    *start.chess() == Chess::new() && start.ply() == 1 && start.chess().halfmoves() == 0
}

fn code(played: &Move) -> [u8; 3] {
    let promotion = played.promotion().map_or(0, |role| role as u8);
    [played.from().map_or(0, |from| from as u8), played.to() as u8, promotion]
}
