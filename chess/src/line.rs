//! Legal moves played out from a position, with the material sum after each.

use shakmaty::{Color, Move, Position as _, uci::UciMove};

use crate::{MoveError, Position, material};

/// Legal moves played out from a position. Plies are numbered from 1, and ply 0 is the start.
#[derive(Clone, Debug)]
pub struct Line {
    start: Position,
    plies: Vec<Ply>,
}

#[derive(Clone, Debug)]
struct Ply {
    played: Move,
    after: Position,
    sum: i32,
}

impl Line {
    /// A line with no moves yet.
    pub fn new(start: Position) -> Line {
        Line { start, plies: Vec::new() }
    }

    /// Plays an engine's moves for as long as they are legal and the game goes on.
    pub fn replay(start: Position, moves: &[UciMove]) -> Line {
        let mut line = Line { start, plies: Vec::with_capacity(moves.len()) };
        for uci in moves {
            let Ok(legal) = uci.to_move(line.end().chess()) else { break };
            line.push(legal);
            if line.end().ending().is_some() {
                break;
            }
        }
        line
    }

    /// Reads moves in SAN or UCI, separated by spaces.
    pub fn read(start: Position, moves: &str) -> Result<Line, MoveError> {
        let mut line = Line::new(start);
        for text in moves.split_whitespace() {
            line.push(line.end().read_move(text)?);
        }
        Ok(line)
    }

    /// Adds a move, which must be legal at the end of the line.
    pub fn push(&mut self, legal: Move) {
        self.append(legal, self.end().after(legal));
    }

    /// This line and then another, which must start where this one ends.
    pub fn then(&self, rest: &Line) -> Line {
        debug_assert_eq!(self.end().chess(), rest.start.chess());
        let plies = Vec::with_capacity(self.len() + rest.len());
        let mut line = Line { start: self.start.clone(), plies };
        line.plies.extend_from_slice(&self.plies);
        for ply in &rest.plies {
            line.append(ply.played, ply.after.clone());
        }
        line
    }

    fn append(&mut self, played: Move, after: Position) {
        let sign = if self.len().is_multiple_of(2) { 1 } else { -1 };
        let sum = self.sum(self.len()) + sign * material::gain(played);
        self.plies.push(Ply { played, after, sum });
    }

    /// The first plies, or all of a shorter line.
    pub fn prefix(&self, plies: usize) -> Line {
        Line { start: self.start.clone(), plies: self.plies.iter().take(plies).cloned().collect() }
    }

    /// What follows a ply, as a line of its own. Panics past the end of the line.
    pub fn suffix(&self, after: usize) -> Line {
        let mut line = Line::new(self.position(after).clone());
        for ply in &self.plies[after..] {
            line.append(ply.played, ply.after.clone());
        }
        line
    }

    /// Whether a ply captures on the square where the ply before it captured.
    pub fn recaptures(&self, ply: usize) -> bool {
        let taken_on = |ply| self.played(ply).filter(|m| m.is_capture()).map(Move::to);
        ply > 1 && taken_on(ply).is_some() && taken_on(ply) == taken_on(ply - 1)
    }

    /// The number of plies.
    pub fn len(&self) -> usize {
        self.plies.len()
    }

    /// Whether it has no moves.
    pub fn is_empty(&self) -> bool {
        self.plies.is_empty()
    }

    /// Whether it ends with its mover giving mate.
    pub fn mates(&self) -> bool {
        self.len() % 2 == 1 && self.end().chess().is_checkmate()
    }

    /// The side that moves first, to which the sums belong.
    pub fn mover(&self) -> Color {
        self.start.turn()
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move, or the start if there are no moves.
    pub fn end(&self) -> &Position {
        self.position(self.len())
    }

    /// The position after a ply. Panics past the end of the line.
    pub fn position(&self, ply: usize) -> &Position {
        ply.checked_sub(1).map_or(&self.start, |index| &self.plies[index].after)
    }

    /// The mover's net gain of material after a ply, in pawns. Panics past the end of the line.
    pub fn sum(&self, ply: usize) -> i32 {
        ply.checked_sub(1).map_or(0, |index| self.plies[index].sum)
    }

    /// The move at a ply, counted from 1. It is `None` for ply 0 and past the end of the line.
    pub fn played(&self, ply: usize) -> Option<Move> {
        self.plies.get(ply.checked_sub(1)?).map(|ply| ply.played)
    }

    /// The moves of both sides, in the order played.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.plies.iter().map(|ply| ply.played)
    }

    /// The moves in SAN, with marks for check and mate and no move numbers.
    pub fn sans(&self) -> Vec<String> {
        self.moves().enumerate().map(|(before, played)| self.position(before).san(played)).collect()
    }
}
