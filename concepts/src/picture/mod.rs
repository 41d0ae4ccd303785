//! A board with a concept's squares marked, as text or as SVG.

mod svg;

use plytale_chess::Side;

use crate::{language::Marks, squares::Squares};

/// A position, ready to be drawn.
#[derive(Clone, Debug)]
pub struct Diagram {
    pub(crate) style: Style,
    /// The names of the columns from the left, and of the rows from the top.
    pub(crate) columns: Vec<char>,
    pub(crate) rows: Vec<String>,
    /// For each square, the owner and the letters of what stands on it.
    pub(crate) men: Vec<Option<(Side, &'static str)>>,
    /// What is not on the board, such as the pieces in hand.
    pub note: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Chess,
    Go,
    Shogi,
}

impl Diagram {
    /// The squares' names, as in `e4`.
    pub(crate) fn names(&self, squares: Squares) -> Vec<String> {
        let width = self.columns.len();
        let name = |at| format!("{}{}", self.columns[at % width], self.rows[at / width]);
        squares.iter().map(name).collect()
    }

    /// In letters, for a terminal. The side to move's marks are `[ ]`, its opponent's `( )`, and those of both `{ }`.
    pub fn text(&self, marks: Marks) -> String {
        let width = if self.style == Style::Shogi { 2 } else { 1 };
        let heading = self.columns.iter().map(|name| format!(" {name:>width$} "));
        let mut lines = vec![format!("   {}", heading.collect::<String>())];
        for (row, name) in self.rows.iter().enumerate() {
            let cell = |square: usize| {
                let [open, close] = match (marks.own.contains(square), marks.their.contains(square))
                {
                    (true, true) => ['{', '}'],
                    (true, false) => ['[', ']'],
                    (false, true) => ['(', ')'],
                    (false, false) => [' ', ' '],
                };
                format!("{open}{:>width$}{close}", self.letters(square))
            };
            let squares = row * self.columns.len()..(row + 1) * self.columns.len();
            lines.push(format!("{name:>2} {}", squares.map(cell).collect::<String>()));
        }
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }

    /// The side that moves first has the capitals, as in FEN and SFEN.
    fn letters(&self, square: usize) -> String {
        match (self.men[square], self.style) {
            (None, _) => ".".to_owned(),
            (Some((Side::Black, letters)), Style::Chess)
            | (Some((Side::White, letters)), Style::Shogi) => letters.to_lowercase(),
            (Some((_, letters)), _) => letters.to_owned(),
        }
    }
}
