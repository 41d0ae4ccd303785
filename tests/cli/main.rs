//! The binary, end to end, with a real Stockfish.

mod desk;
mod engine_faults;
mod fleet;
mod inputs;
mod schemas;
mod sites;
mod stopping;
mod telling;
mod usage;
mod web;
