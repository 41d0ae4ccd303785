//! A diagram as SVG. All of its text is Plytale's own, so nothing needs escaping.

use plytale_chess::Side;

use super::{Diagram, Style};
use crate::language::Marks;

/// The width of a square.
const CELL: usize = 40;

impl Diagram {
    /// The colour of the side to move's marks, which are solid frames.
    pub const OWN_COLOUR: &str = "#0b57d0";
    /// The colour of its opponent's, which are dashed.
    pub const THEIR_COLOUR: &str = "#c5221f";

    /// As an `svg` element.
    pub fn svg(&self, marks: Marks) -> String {
        let (columns, rows) = (self.columns.len(), self.rows.len());
        let at = |column: usize, row: usize, shapes: &str| {
            let [x, y] = [column, row].map(|own| own * CELL + CELL / 2);
            format!(r#"<g transform="translate({x} {y})">{shapes}</g>"#)
        };
        let label = |name: String| format!(r##"<text font-size="16" fill="#555">{name}</text>"##);
        let mut body = String::new();
        for (column, name) in self.columns.iter().enumerate() {
            body += &at(column + 1, rows, &label(name.to_string()));
        }
        for (row, name) in self.rows.iter().enumerate() {
            body += &at(0, row, &label(name.clone()));
            for column in 0..columns {
                let square = row * columns + column;
                let shapes = self.ground(column, row) + &self.man(square) + &frames(square, marks);
                body += &at(column + 1, row, &shapes);
            }
        }
        let [width, height] = [columns, rows].map(|own| (own + 1) * CELL);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" text-anchor="middle" dominant-baseline="central" font-family="sans-serif">{body}</svg>"#
        )
    }

    fn ground(&self, column: usize, row: usize) -> String {
        let square = |paint: &str| format!(r#"<path d="M-20-20h40v40h-40z" {paint}/>"#);
        match self.style {
            Style::Chess if (column + row).is_multiple_of(2) => square(r##"fill="#f0e4cc""##),
            Style::Chess => square(r##"fill="#c2a47c""##),
            Style::Shogi => square(r##"fill="#ecd09a" stroke="#654""##),
            Style::Go => {
                let reach = |is_edge: bool| if is_edge { 0 } else { 20 };
                let (left, right) = (reach(column == 0), reach(column + 1 == self.columns.len()));
                let (up, down) = (reach(row == 0), reach(row + 1 == self.rows.len()));
                square(r##"fill="#ecd09a" shape-rendering="crispEdges""##)
                    + &format!(r##"<path d="M-{left} 0H{right}M0-{up}V{down}" stroke="#654"/>"##)
            }
        }
    }

    fn man(&self, square: usize) -> String {
        let Some((side, letters)) = self.men[square] else { return String::new() };
        let fill = if side == Side::White { "#fff" } else { "#222" };
        match self.style {
            Style::Go => format!(r##"<circle r="18" fill="{fill}" stroke="#222"/>"##),
            Style::Chess => {
                let mut glyphs = "KQRBNP".chars().zip("♚♛♜♝♞♟".chars());
                let glyph =
                    glyphs.find(|(own, _)| letters.starts_with(*own)).map_or('?', |own| own.1);
                // The selector keeps the pawn from being drawn as an emoji.
                format!(
                    r##"<text font-size="34" fill="{fill}" stroke="#222" stroke-width="1.6" paint-order="stroke">{glyph}&#xFE0E;</text>"##
                )
            }
            Style::Shogi => {
                let turn = if side == Side::White { 180 } else { 0 };
                let ink = if side == Side::White { "#222" } else { "#fff" };
                format!(
                    r##"<path d="M0-17l11 5l4 28h-30l4-28z" fill="{fill}" stroke="#222" transform="rotate({turn})"/><text font-size="15" fill="{ink}">{letters}</text>"##
                )
            }
        }
    }
}

fn frames(square: usize, marks: Marks) -> String {
    let frame = |colour: &str, dashes: &str| {
        format!(
            r#"<path d="M-18-18h36v36h-36z" fill="none" stroke="{colour}" stroke-width="3.5" stroke-dasharray="{dashes}"/>"#
        )
    };
    let own = marks.own.contains(square).then(|| frame(Diagram::OWN_COLOUR, "none"));
    let their = marks.their.contains(square).then(|| frame(Diagram::THEIR_COLOUR, "6 6"));
    own.into_iter().chain(their).collect()
}
