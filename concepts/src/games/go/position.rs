//! A Go position, its moves, and its text. The rules are `goban`'s, with simple ko and no suicide.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use anyhow::{Context, bail, ensure};
use goban::{
    pieces::stones::{Color, Stone},
    rules::{self, JAPANESE, game::Game as Rules},
};
use plytale_chess::Side;

const SIZES: RangeInclusive<usize> = 5..=19;
/// The most that KataGo takes.
const LARGEST_KOMI: f64 = 150.0;
/// Go has no column I.
pub const COLUMNS: &str = "ABCDEFGHJKLMNOPQRST";

/// A position of Go.
#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pub(super) size: usize,
    /// Along the rows from the top left.
    pub(super) stones: Vec<Option<Side>>,
    pub(super) turn: Side,
    /// What White gets besides, in whole or half points.
    pub(super) komi: f64,
    /// Those that Black has taken, and those that White has.
    prisoners: [u16; 2],
    /// Where the side to move may not take back at once.
    ko: Option<usize>,
}

/// A move of Go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// No stone.
    Pass,
    /// A stone on the point with this number.
    At(usize),
}

impl Default for Position {
    fn default() -> Position {
        let (size, turn) = (19, Side::Black);
        Position {
            size,
            stones: vec![None; size * size],
            turn,
            komi: 7.5,
            prisoners: [0; 2],
            ko: None,
        }
    }
}

impl Position {
    pub(super) fn empty(size: usize, komi: f64) -> anyhow::Result<Position> {
        ensure!(SIZES.contains(&size), "a board has {} to {} lines", SIZES.start(), SIZES.end());
        ensure!(komi.abs() <= LARGEST_KOMI, "the komi must be within {LARGEST_KOMI} points");
        let (stones, komi) = (vec![None; size * size], (komi * 2.0).round() / 2.0);
        Ok(Position { size, stones, komi, ..Position::default() })
    }

    /// Sets a point without a move.
    pub(super) fn set(&mut self, point: usize, stone: Option<Side>) {
        (self.stones[point], self.ko) = (stone, None);
    }

    /// Refuses stones that no game could have left so.
    pub(super) fn checked(self) -> anyhow::Result<Position> {
        let stones = (0..self.stones.len()).filter(|point| self.stones[*point].is_some());
        let (mut breathes, mut waiting) = (vec![false; self.stones.len()], Vec::new());
        waiting.extend(stones.clone().filter(|own| self.beside(*own).any(|at| self.is_empty(at))));
        while let Some(point) = waiting.pop() {
            if !std::mem::replace(&mut breathes[point], true) {
                waiting
                    .extend(self.beside(point).filter(|at| self.stones[*at] == self.stones[point]));
            }
        }
        match stones.into_iter().find(|point| !breathes[*point]) {
            Some(point) => bail!("the stone on {} has no liberty", self.name(Move::At(point))),
            None => Ok(self),
        }
    }

    pub(super) fn is_empty(&self, point: usize) -> bool {
        self.stones[point].is_none()
    }

    /// The stones that a side has taken.
    pub(super) fn prisoners(&self, side: Side) -> u16 {
        self.prisoners[usize::from(side == Side::White)]
    }

    pub(super) fn beside(&self, point: usize) -> impl Iterator<Item = usize> + use<> {
        let (size, column) = (self.size, point % self.size);
        let steps = [
            point.checked_sub(size),
            (column > 0).then(|| point - 1),
            (column + 1 < size).then_some(point + 1),
            Some(point + size).filter(|below| *below < size * size),
        ];
        steps.into_iter().flatten()
    }

    /// The points where the side to move may play.
    pub(super) fn legal_points(&self) -> Vec<usize> {
        let point = |(row, column): (u8, u8)| usize::from(row) * self.size + usize::from(column);
        self.rules().legals().map(point).filter(|point| Some(*point) != self.ko).collect()
    }

    /// `None` if the move is not legal.
    pub(super) fn after(&self, played: Move) -> Option<Position> {
        let mut next = Position { turn: !self.turn, ko: None, ..self.clone() };
        let Move::At(point) = played else { return Some(next) };
        self.stones.get(point).filter(|_| Some(point) != self.ko)?;
        let (mut rules, (row, column)) = (self.rules(), self.coordinates(point));
        rules.try_play(rules::Move::Play(row, column)).ok()?;
        let is_taken = |at: &usize| {
            !self.is_empty(*at) && rules.goban().get_color(self.coordinates(*at)).is_none()
        };
        let taken = Vec::from_iter((0..self.stones.len()).filter(is_taken));
        next.stones[point] = Some(self.turn);
        taken.iter().for_each(|at| next.stones[*at] = None);
        let prisoners = &mut next.prisoners[usize::from(self.turn == Side::White)];
        *prisoners = prisoners.saturating_add(taken.len() as u16);
        if taken.len() == 1 && self.beside(point).all(|at| self.stones[at] == Some(!self.turn)) {
            next.ko = Some(taken[0]);
        }
        Some(next)
    }

    /// As in `Q16` or `pass`.
    pub(super) fn name(&self, played: Move) -> String {
        let Move::At(point) = played else { return "pass".to_owned() };
        let column = point % self.size;
        format!("{}{}", &COLUMNS[column..=column], self.size - point / self.size)
    }

    /// The move with that name, whether it is legal or not.
    pub(super) fn named(&self, text: &str) -> Option<Move> {
        let mut moves = (0..self.stones.len()).map(Move::At).chain([Move::Pass]);
        moves.find(|own| self.name(*own).eq_ignore_ascii_case(text.trim()))
    }

    fn coordinates(&self, point: usize) -> (u8, u8) {
        ((point / self.size) as u8, (point % self.size) as u8)
    }

    /// Made afresh each time, as a `goban` game keeps every earlier board and is slow to copy.
    fn rules(&self) -> Rules {
        let color = |side| if side == Side::White { Color::White } else { Color::Black };
        let mut builder = Rules::builder();
        builder.size((self.size as u8, self.size as u8)).turn(color(self.turn)).rule(JAPANESE);
        for (point, stone) in self.stones.iter().enumerate() {
            if let Some(side) = stone {
                builder.add(Stone { coord: self.coordinates(point), color: color(*side) });
            }
        }
        builder.build().expect("a game with no moves is always built")
    }
}

/// The rows, the side to move, the komi, Black's and White's prisoners, and the ko: `X..../...O./… b 6.5 0 0 -`.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = |stone: &Option<Side>| match stone {
            None => '.',
            Some(Side::Black) => 'X',
            Some(Side::White) => 'O',
        };
        let rows = self.stones.chunks(self.size).map(|row| String::from_iter(row.iter().map(sign)));
        let (turn, [black, white]) =
            (if self.turn == Side::White { 'w' } else { 'b' }, self.prisoners);
        let ko = self.ko.map_or("-".to_owned(), |point| self.name(Move::At(point)));
        write!(f, "{} {turn} {} {black} {white} {ko}", Vec::from_iter(rows).join("/"), self.komi)
    }
}

impl FromStr for Position {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Position> {
        let [rows, turn, komi, black, white, ko] = Vec::from_iter(text.split_whitespace())[..]
        else {
            bail!("a Go position is SGF, or a board and five more fields");
        };
        let komi = komi.parse().context("the komi is not a number")?;
        let mut position = Position::empty(rows.split('/').count(), komi)?;
        ensure!(rows.split('/').all(|row| row.len() == position.size), "the board is not square");
        for (stone, sign) in position.stones.iter_mut().zip(rows.chars().filter(|c| *c != '/')) {
            *stone = match sign {
                '.' => None,
                'X' => Some(Side::Black),
                'O' => Some(Side::White),
                _ => bail!("a point is X, O or a full stop, and not {sign:?}"),
            };
        }
        ensure!(matches!(turn, "b" | "w"), "the side to move is b or w");
        position.turn = if turn == "w" { Side::White } else { Side::Black };
        let [black, white] = [black, white].map(|own| own.parse().context("prisoners are a count"));
        position.prisoners = [black?, white?];
        position.ko = match position.named(ko) {
            Some(Move::At(point)) => Some(point),
            _ if ko == "-" => None,
            _ => bail!("the ko is a point or -"),
        };
        position.checked()
    }
}
