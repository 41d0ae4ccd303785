//! Reading and writing single moves.

use shakmaty::{
    Move,
    san::{SanError, SanPlus},
    uci::UciMove,
};

use crate::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("is not a move")]
    Unreadable,
    #[error("is illegal")]
    Illegal,
    #[error("is ambiguous")]
    Ambiguous,
}

impl Position {
    /// Reads a move in SAN or UCI, with any marks such as `?!` after it.
    pub fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        let text = text.trim().trim_end_matches(['!', '?', '+', '#']);
        // UCI first: as SAN, `g1f3` would be a pawn's move.
        if let Ok(uci @ UciMove::Normal { .. }) = text.parse() {
            return uci.to_move(self.chess()).map_err(|_| MoveError::Illegal);
        }
        let text = match text.as_bytes() {
            b"0-0" => "O-O",
            b"0-0-0" => "O-O-O",
            [.., b'1' | b'8', piece @ (b'Q' | b'R' | b'B' | b'N')] => {
                &format!("{}={}", &text[..text.len() - 1], char::from(*piece))
            }
            _ => text,
        };
        let san: SanPlus = text.parse().map_err(|_| MoveError::Unreadable)?;
        san.san.to_move(self.chess()).map_err(|error| match error {
            SanError::IllegalSan => MoveError::Illegal,
            SanError::AmbiguousSan => MoveError::Ambiguous,
        })
    }

    pub fn san(&self, legal: Move) -> String {
        SanPlus::from_move(self.chess().clone(), legal).to_string()
    }
}
