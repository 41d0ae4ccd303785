//! The three games: their rules, their named sets of squares, and their engines.

mod chess;
mod engines;
mod go;
mod shogi;

pub use chess::Chess;
pub use go::Go;
pub use shogi::Shogi;
