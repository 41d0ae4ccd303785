//! Stories told from Stockfish's recorded answers. `make record` brings them up to date.

mod insights;
mod judging;
mod puzzles;
mod rechecks;
mod rules;
mod scenes;
mod surveys;
mod tape;
