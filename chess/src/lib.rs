//! Chess as Plytale needs it: validated positions, lines, scores, and the questions that an engine
//! answers. Pure: no I/O and no runtime.

pub mod concepts;
pub mod fortress;
pub mod material;
pub mod motifs;
pub mod openings;
pub mod passers;
pub mod pressure;
pub mod tactics;

mod answer;
mod band;
mod fen;
mod key;
mod label;
mod line;
mod names;
mod network;
mod notation;
mod notes;
mod packed;
mod phase;
mod position;
mod question;
mod retro;
mod score;
mod steady;
mod variation;

pub use answer::{Answer, Answers, Backed, Misfit, Recall};
pub use band::Band;
pub use fen::{Castling, FenError, ReadFen};
pub use key::{Key, NoQuestion, digest};
pub use label::{Label, label};
pub use line::Line;
pub use names::{Piece, Placed, Side, square};
pub use network::{Network, Permille, Weights};
pub use notation::{MoveError, read_move, spelled};
pub use notes::Notes;
pub use phase::Phase;
pub use position::{Draw, Ending, Position};
pub use question::{EngineId, Limits, Method, Question};
pub use score::Score;
pub use steady::Steady;
pub use variation::{Iteration, Variation};
