//! Stories told from Stockfish's recorded answers. `make record` brings them up to date.

mod draws;
mod explaining;
mod forgeries;
mod insights;
mod judging;
mod overviews;
mod puzzles;
mod reasons;
mod rechecks;
mod rules;
mod scenes;
mod stopping;
mod surveys;
mod tape;
