//! Reading a FEN into a validated position, and writing one.

use std::str::FromStr;

use shakmaty::{
    CastlingMode, Chess, Color, EnPassantMode, Position as _, PositionError, PositionErrorKinds,
    Setup,
    fen::{Fen, ParseFenError},
};

use crate::Position;

/// What the FEN's source says about castling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Castling {
    /// The source does not say Chess960, so castling is standard unless the FEN can only be
    /// Chess960.
    Detect,
    /// The source says that the game is Chess960.
    Chess960,
}

/// Why a FEN gives no position.
#[derive(Debug, thiserror::Error)]
pub enum FenError {
    /// The text is not written as a FEN.
    #[error("the FEN cannot be read ({0})")]
    Unreadable(#[from] ParseFenError),
    /// It has the board, but not the side to move.
    #[error("the FEN does not say whose move it is")]
    NoTurn,
    /// The position cannot arise in chess, for the reason given, such as "a king is missing".
    #[error("the position is impossible: {0}")]
    Impossible(&'static str),
}

/// A position read from a FEN, and whether a false castling right had to be dropped.
#[derive(Debug)]
pub struct ReadFen {
    /// The validated position, which has no past.
    pub position: Position,
    /// The FEN gave a castling right whose king or rook is not in place.
    pub dropped_castling_right: bool,
}

impl Position {
    /// Reads a FEN of two to six fields. False castling and en passant rights are dropped.
    pub fn read_fen(text: &str, castling: Castling) -> Result<ReadFen, FenError> {
        let fields: Vec<&str> = text.split_whitespace().collect();
        let setup = fields.join(" ").parse::<Fen>()?.into_setup();
        if fields.len() < 2 {
            return Err(FenError::NoTurn);
        }
        let names_files = fields.get(2).is_some_and(|f| f.chars().any(|c| !"KQkq-".contains(c)));
        let chess960 = castling == Castling::Chess960 || names_files || has_twin_castling(&setup);
        let rights = setup.castling_rights;
        let chess: Chess = setup
            .position(CastlingMode::from_chess960(chess960))
            .or_else(PositionError::ignore_invalid_castling_rights)
            .or_else(PositionError::ignore_invalid_ep_square)
            .map_err(|error| FenError::Impossible(impossibility(error.kinds())))?;
        let dropped_castling_right = chess.castles().castling_rights() != rights;
        Ok(ReadFen { position: chess.into(), dropped_castling_right })
    }

    /// The FEN, with all six fields. It names an en passant square only when the capture is legal,
    /// and gives Chess960 castling rights by their files.
    pub fn fen(&self) -> String {
        format!("{} {} {}", self.epd(), self.chess().halfmoves(), self.chess().fullmoves())
    }

    /// The first four fields. The en passant square is given only when the capture is legal, and
    /// Chess960 rights name their files, so that no reader can take them for stale standard ones.
    pub(crate) fn epd(&self) -> String {
        let setup = self.chess().to_setup(EnPassantMode::Legal);
        let standard = CastlingMode::detect(&setup).is_standard();
        let mut rights = String::new();
        for color in [Color::White, Color::Black] {
            for rook in (setup.castling_rights & color.backrank()).into_iter().rev() {
                let letter = match rook.file().char() {
                    'h' if standard => 'k',
                    'a' if standard => 'q',
                    file => file,
                };
                rights.push(color.fold_wb(letter.to_ascii_uppercase(), letter));
            }
        }
        let rights = if rights.is_empty() { "-" } else { &rights };
        let en_passant = setup.ep_square.map_or("-".to_owned(), |square| square.to_string());
        format!("{} {} {rights} {en_passant}", setup.board.board_fen(), setup.turn.char())
    }
}

impl FromStr for Position {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Position, FenError> {
        Position::read_fen(fen, Castling::Detect).map(|read| read.position)
    }
}

/// All four rights, with kings and rooks facing each other: a Chess960 array and no slip.
fn has_twin_castling(setup: &Setup) -> bool {
    let (rights, kings) = (setup.castling_rights, setup.board.kings());
    rights.count() == 4
        && CastlingMode::detect(setup).is_chess960()
        && rights.is_subset(setup.board.rooks())
        && rights == rights.flip_vertical()
        && kings == kings.flip_vertical()
}

fn impossibility(kinds: PositionErrorKinds) -> &'static str {
    [
        (PositionErrorKinds::EMPTY_BOARD, "the board is empty"),
        (PositionErrorKinds::MISSING_KING, "a king is missing"),
        (PositionErrorKinds::TOO_MANY_KINGS, "a side has more than one king"),
        (PositionErrorKinds::PAWNS_ON_BACKRANK, "a pawn stands on the first or last rank"),
        (PositionErrorKinds::OPPOSITE_CHECK, "the side not to move is in check"),
        (PositionErrorKinds::IMPOSSIBLE_CHECK, "no move could have given this check"),
        (PositionErrorKinds::TOO_MUCH_MATERIAL, "a side has more pieces than promotion allows"),
    ]
    .into_iter()
    .find(|(kind, _)| kinds.contains(*kind))
    .map_or("it belongs to another variant", |(_, cause)| cause)
}
