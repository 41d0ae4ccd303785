//! Reading and writing single moves.

use shakmaty::{
    Chess, Move, Position as _, Role, Square,
    san::{San, SanError, SanPlus},
    uci::UciMove,
};

use crate::Position;

/// Why a text names no single legal move. The message is worded to follow the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    /// It is not written as a move in any notation that is read.
    #[error("is not a move")]
    Unreadable,
    /// It is written as a move, but no legal move matches it.
    #[error("is illegal")]
    Illegal,
    /// More than one legal move matches it.
    #[error("is ambiguous")]
    Ambiguous,
}

impl Position {
    /// See [`read_move`].
    pub fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        read_move(self.chess(), text)
    }

    /// One of this position's legal moves in SAN, with a mark for check or mate.
    pub fn san(&self, legal: Move) -> String {
        SanPlus::from_move(self.chess().clone(), legal).to_string()
    }
}

/// Reads a move in SAN, UCI, long or figurine notation, with any marks such as `?!` after it.
pub fn read_move(chess: &Chess, text: &str) -> Result<Move, MoveError> {
    let san = spelled(text).ok_or(MoveError::Unreadable)?;
    let strictly = |san: San| {
        san.to_move(chess).map_err(|error| match error {
            SanError::IllegalSan => MoveError::Illegal,
            SanError::AmbiguousSan => MoveError::Ambiguous,
        })
    };
    let strict = strictly(san);
    let (Err(MoveError::Illegal), San::Normal { role, file, rank, capture, to, promotion }) =
        (strict, san)
    else {
        return strict;
    };
    match (file, rank) {
        // With both squares given the piece's letter can be left out, and a king can castle.
        (Some(file), Some(rank)) => {
            let from = Square::from_coords(file, rank);
            let fits = |legal: &Move| {
                (role == Role::Pawn || chess.board().role_at(from) == Some(role))
                    && (!capture || legal.is_capture())
            };
            let legal = UciMove::Normal { from, to, promotion }.to_move(chess).ok();
            legal.filter(fits).ok_or(MoveError::Illegal)
        }
        // A capture may lack its x, but a bare "d5" is never one.
        _ if !capture && (role != Role::Pawn || file.is_some()) => {
            strictly(San::Normal { role, file, rank, capture: true, to, promotion })
        }
        _ => strict,
    }
}

/// Reads a move's name without a position, in any notation that [`read_move`] takes. It is `None`
/// if the text is not written as a move.
pub fn spelled(text: &str) -> Option<San> {
    let mut bytes = text.as_bytes();
    while let [rest @ .., b'!' | b'?' | b'+' | b'#'] = bytes {
        bytes = rest;
    }
    San::from_ascii(bytes).ok().or_else(|| San::from_ascii(respelled(text).as_bytes()).ok())
}

fn respelled(text: &str) -> String {
    let text = text.trim().trim_end_matches(|c| "!?+#‡†‼⁇⁈⁉±∓⩲⩱∞=-−/".contains(c));
    let text = text.trim_end_matches("e.p.").trim_end_matches("ep");
    let letter = |c| match c {
        '♔' | '♚' => Some('K'),
        '♕' | '♛' => Some('Q'),
        '♖' | '♜' => Some('R'),
        '♗' | '♝' => Some('B'),
        '♘' | '♞' => Some('N'),
        '♙' | '♟' | '\u{fe0e}' | '\u{fe0f}' | '=' | '/' | '(' | ')' | ':' => None,
        '-' | '‐'..='―' | '−' => None,
        '×' => Some('x'),
        '0' | 'o' => Some('O'),
        other => Some(other),
    };
    let mut plain: String = text.chars().filter_map(letter).collect();
    match plain.as_bytes() {
        b"OO" => "O-O".to_owned(),
        b"OOO" => "O-O-O".to_owned(),
        [.., b'1' | b'8', piece] if b"QRBNK".contains(&piece.to_ascii_uppercase()) => {
            plain.insert(plain.len() - 1, '=');
            plain
        }
        _ => plain,
    }
}
