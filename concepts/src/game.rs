//! All that the method knows of a game.

use plytale_chess::Side;
use plytale_producer::Input;

use crate::{picture::Diagram, view::View, vocabulary::Vocabulary};

/// A game for two. The functions are its rules, and a value is its running engine.
pub trait Game: Sized {
    /// As in `--game`.
    const NAME: &'static str;
    /// How the names of its records' files end.
    const ENDINGS: &'static [&'static str];
    /// What a score of 100 comes to, in the unit that the game's players count in.
    const HUNDRED: (f64, &'static str);
    /// The text of the library that is built in.
    const LIBRARY: &'static str;

    /// A legal position. The default is where a game starts.
    type Position: Clone + Default + Send + Sync;
    /// A move, which is legal in the position that it was got from.
    type Move: Copy + PartialEq;

    /// Reads what [`Game::write_position`] writes, and what the game's players would.
    fn read_position(text: &str) -> anyhow::Result<Self::Position>;
    /// The position on one line.
    fn write_position(position: &Self::Position) -> String;
    /// Hands on each game of a file, or where and why it is faulty, while `take` returns true.
    fn read_records(
        input: &Input,
        take: impl FnMut(anyhow::Result<Record<Self>>) -> bool,
    ) -> anyhow::Result<()>;

    /// The side to move.
    fn turn(position: &Self::Position) -> Side;
    /// The legal moves.
    fn moves(position: &Self::Position) -> Vec<Self::Move>;
    /// The position after a legal move.
    fn play(position: &Self::Position, played: Self::Move) -> Self::Position;
    /// Reads a move, and refuses one that is not legal.
    fn read_move(position: &Self::Position, text: &str) -> anyhow::Result<Self::Move>;
    /// A move as the game's players write it.
    fn write_move(position: &Self::Position, played: Self::Move) -> String;
    /// Whether a move takes, promotes or meets a check. A position is *quiet* if its best move does not.
    fn is_forcing(position: &Self::Position, played: Self::Move) -> bool;

    /// The names of the game's sets of squares.
    fn vocabulary() -> Vocabulary;
    /// Those sets in a position.
    fn view(position: &Self::Position) -> View;
    /// The position, ready to be drawn.
    fn diagram(position: &Self::Position) -> Diagram;
    /// For each concept that people have written for the game, whether it holds in each position.
    fn hand_written(_positions: &[Self::Position]) -> Vec<Vec<bool>> {
        Vec::new()
    }

    /// The engine's name and version, with its network or its depth.
    fn engine(&self) -> String;
    /// Each position's best moves, the best first, and none if the game is over. The same position
    /// and search always give the same answer.
    fn rank(
        &mut self,
        positions: &[Self::Position],
        search: Search,
    ) -> impl Future<Output = anyhow::Result<Vec<Vec<Ranked<Self::Move>>>>>;
}

/// What is asked of an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Search {
    /// How many moves to give at most.
    pub lines: u8,
    /// How hard to look.
    pub care: Care,
}

/// How hard an engine looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Care {
    /// For playing games out, which takes many searches.
    Quick,
    /// For a label, and for comparing the two moves of an explanation.
    Full,
}

impl Search {
    /// A first look at a position's score.
    pub(crate) const GLANCE: Search = Search { lines: 1, care: Care::Quick };
    /// The moves among which a continuation chooses.
    pub(crate) const CHOICES: Search = Search { lines: 3, care: Care::Quick };
    pub(crate) const VERDICT: Search = Search { lines: 1, care: Care::Full };
}

/// One of a position's best moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ranked<M> {
    /// The move.
    pub played: M,
    /// For the side that plays it, on a scale where 100 is worth as much as a pawn in chess.
    pub score: i32,
}

impl<M> Ranked<M> {
    /// The score of a forced win. No score is higher.
    pub const WON: i32 = 10_000;

    pub(crate) fn new(played: M, score: i32) -> Ranked<M> {
        Ranked { played, score: score.clamp(-Self::WON, Self::WON) }
    }
}

/// A game that was played.
pub struct Record<G: Game> {
    /// Its first position.
    pub start: G::Position,
    /// Its moves, which are legal.
    pub moves: Vec<G::Move>,
}

impl<G: Game> Record<G> {
    /// The position before each move, and the last one.
    pub fn positions(&self) -> Vec<G::Position> {
        let mut positions = vec![self.start.clone()];
        for (ply, played) in self.moves.iter().enumerate() {
            positions.push(G::play(&positions[ply], *played));
        }
        positions
    }
}

impl<G: Game> Clone for Record<G> {
    fn clone(&self) -> Record<G> {
        Record { start: self.start.clone(), moves: self.moves.clone() }
    }
}
