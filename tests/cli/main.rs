//! The binary, end to end, with a real Stockfish.

mod api;
mod browser;
mod desk;
mod diagnosis;
mod engine_faults;
mod erasing;
mod explaining;
mod fleet;
mod inputs;
mod maia;
mod moments;
mod pruning;
mod puzzles;
mod rechecking;
mod regenerating;
mod released;
mod report;
mod role;
mod saving;
mod schemas;
mod sites;
mod stopping;
mod telling;
mod traces;
mod usage;
mod web;
