//! What can go wrong.

/// The result of this crate's functions.
pub type Result<T> = std::result::Result<T, Error>;

/// Those about a file read well after the file's name.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file is another program's.
    #[error("it is not a file of Plytale's puzzle generator")]
    Foreign,
    /// The file is ours, but for another use.
    #[error("it holds {found}, and not {wanted}")]
    OtherKind {
        /// What the file holds.
        found: &'static str,
        /// What was expected.
        wanted: &'static str,
    },
    /// The file has this later version of the format.
    #[error("it has format {0}, from a newer Plytale")]
    Newer(u32),
    /// The file is not as it was written.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// A network cannot have this size.
    #[error("{0}")]
    Shape(&'static str),
    /// There is too little to learn from.
    #[error("{usable} of the puzzles can be learned from, and at least {least} are needed")]
    TooFew {
        /// How many there are.
        usable: usize,
        /// How many there must be.
        least: usize,
    },
    /// The generator had too few examples of the theme that is asked for.
    #[error("these weights have not learned that theme")]
    UnknownTheme,
    /// The loss has stopped being a number.
    #[error("the training has diverged")]
    Diverged,
    /// A tensor operation has failed, as when a GPU has no memory left.
    #[error("the network has failed: {0}")]
    Network(#[from] candle_core::Error),
}
