//! A puzzle as the network sees it: with White to move, and no castling or en passant.

use fastrand::Rng;
use plytale_chess::{Position, motifs::Theme};
use shakmaty::{Board, CastlingMode, Chess, Color, Move, Setup, Square};

use crate::grammar::{self, Draft, Token};

#[derive(Clone)]
pub struct Example {
    pub board: Board,
    from: Square,
    to: Square,
    pub themes: Vec<Theme>,
}

/// A sequence to learn, and the theme that the network is told it has.
pub struct Lesson {
    pub tokens: Vec<Token>,
    pub theme: Option<Theme>,
}

/// A position's board with the side to move as White.
pub fn as_white(position: &Position) -> Board {
    let mut board = position.board().clone();
    if position.turn() == Color::Black {
        board.mirror();
    }
    board
}

/// The same board from the other wing. Without castling, it is the same puzzle.
pub fn other_wing(board: &Board) -> Board {
    let mut board = board.clone();
    board.flip_horizontal();
    board
}

impl Example {
    /// `None` for a puzzle that the network could not write.
    pub fn new(position: &Position, key: Move, themes: Vec<Theme>) -> Option<Example> {
        let turned = |square: Square| position.turn().fold_wb(square, square.flip_vertical());
        let (from, to) = (turned(key.from()?), turned(key.to()));
        let example = Example { board: as_white(position), from, to, themes };
        let mut draft = Draft::new();
        let is_written = example.lesson(None).tokens.into_iter().all(|token| {
            let is_allowed = draft.allowed().contains(&token);
            draft.push(token);
            is_allowed
        });
        (is_written && !key.is_en_passant()).then_some(example)
    }

    pub fn position(&self) -> Option<Position> {
        let setup = Setup { board: self.board.clone(), ..Setup::empty() };
        setup.position::<Chess>(CastlingMode::Standard).ok().map(Position::from)
    }

    pub fn lesson(&self, theme: Option<Theme>) -> Lesson {
        Lesson { tokens: grammar::tokens(&self.board, self.from, self.to), theme }
    }

    /// On either wing. With `is_themed` it has one of its themes, if it has any that are `known`.
    pub fn varied(&self, is_themed: bool, known: &[Theme], random: &mut Rng) -> Lesson {
        let themes =
            Vec::from_iter(self.themes.iter().filter(|own| is_themed && known.contains(own)));
        let theme = themes.get(random.u32(..themes.len().max(1) as u32) as usize).map(|own| **own);
        if random.bool() {
            return self.lesson(theme);
        }
        let [from, to] = [self.from, self.to].map(Square::flip_horizontal);
        Lesson { tokens: grammar::tokens(&other_wing(&self.board), from, to), theme }
    }
}
