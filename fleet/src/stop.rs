//! How a long-running role is told to end.

use tokio_util::sync::CancellationToken;

/// The two signals that stop a role, first gently and then at once. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    /// Take no more work.
    pub drain: CancellationToken,
    /// Hand back the work in hand.
    pub now: CancellationToken,
}
