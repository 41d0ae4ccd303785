//! Inaccuracy, mistake or blunder.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Score;

/// The verdict on a bad move, by how much it lowers its side's winning chances. They run from -1
/// (lost) to 1 (won).
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Label {
    /// The chances drop by at least 0.1 but less than 0.2. Or the move misses or allows a mate
    /// where the game is decided by ten pawns or more without it.
    Inaccuracy,
    /// The chances drop by at least 0.2 but less than 0.3. Or the move misses or allows a mate
    /// where the game is decided by more than seven pawns, but less than ten, without it.
    Mistake,
    /// The chances drop by 0.3 or more. Or the move misses or allows a mate where the game is not
    /// decided by more than seven pawns without it.
    Blunder,
}

/// The label of a move that takes its side's score from `before` to `after`, or `None` if it is not
/// bad enough for one.
pub fn label(before: Score, after: Score) -> Option<Label> {
    match (before, after) {
        // The result is the same, and the mate is only further off.
        (Score::Mates(_), Score::TABLE_WIN) => None,
        (_, Score::Mated(_)) if -before == Score::TABLE_WIN => None,
        (Score::Cp(_), Score::Cp(_)) => match before.chances() - after.chances() {
            0.3.. => Some(Label::Blunder),
            0.2.. => Some(Label::Mistake),
            0.1.. => Some(Label::Inaccuracy),
            _ => None,
        },
        (Score::Cp(had), Score::Mated(_)) => Some(by_margin(had.saturating_neg())),
        (Score::Mates(_), Score::Cp(left)) => Some(by_margin(left)),
        (Score::Mates(_), Score::Mated(_)) => Some(Label::Blunder),
        (Score::Mated(_), _) | (_, Score::Mates(_)) => None,
    }
}

/// A mate matters less where the game is decided by this margin without it.
fn by_margin(cp: i16) -> Label {
    match cp {
        1000.. => Label::Inaccuracy,
        701.. => Label::Mistake,
        _ => Label::Blunder,
    }
}
