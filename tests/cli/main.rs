//! The binary, end to end, with a real Stockfish.

mod desk;
mod engine_faults;
mod schemas;
mod stopping;
mod telling;
mod usage;
