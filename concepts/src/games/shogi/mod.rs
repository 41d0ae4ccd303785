//! Shogi, searched by Fairy-Stockfish. The rules are `haitaka`'s, and repetition is not judged.

mod notation;
mod sets;
mod usi;

use std::{num::NonZeroUsize, path::Path};

use anyhow::Context;
use haitaka::{Board, Color, Move, Piece};
use plytale_chess::Side;
use plytale_producer::Input;

use super::engines::Engines;
use crate::{
    game::{Game, Ranked, Record, Search},
    picture::{Diagram, Style},
    view::View,
    vocabulary::Vocabulary,
};

/// Shogi, with Fairy-Stockfish.
pub struct Shogi {
    engines: Engines,
    name: String,
    bias: usi::Bias,
}

/// A position of shogi.
#[derive(Clone, Debug)]
pub struct Position(Board);

impl Default for Position {
    fn default() -> Position {
        Position(Board::startpos())
    }
}

impl Shogi {
    /// Starts so many engines, or one for each core. The program defaults to the installed Fairy-Stockfish.
    pub async fn start(
        program: Option<&Path>,
        count: Option<NonZeroUsize>,
    ) -> anyhow::Result<Shogi> {
        let (mut engines, name) = usi::start(program, count).await?;
        let bias = usi::bias(&mut engines, &name).await?;
        Ok(Shogi { engines, name, bias })
    }
}

impl Game for Shogi {
    const NAME: &'static str = "shogi";
    const ENDINGS: &'static [&'static str] = &[".usi", ".zip"];
    const HUNDRED: (f64, &'static str) = (100.0 * usi::SCALE as f64, "points");
    const LIBRARY: &'static str = include_str!("../../../libraries/shogi.json");

    type Position = Position;
    type Move = Move;

    /// Of a game, the last position.
    fn read_position(text: &str) -> anyhow::Result<Position> {
        let (start, moves) = notation::game(text)?;
        Ok(moves.into_iter().fold(Position(start), |at, played| Shogi::play(&at, played)))
    }

    fn write_position(position: &Position) -> String {
        position.0.to_string()
    }

    fn read_records(
        input: &Input,
        mut take: impl FnMut(anyhow::Result<Record<Shogi>>) -> bool,
    ) -> anyhow::Result<()> {
        let text = input.text()?;
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
            let game = notation::game(line).with_context(|| format!("{}:{number}", input.name()));
            if !take(game.map(|(start, moves)| Record { start: Position(start), moves })) {
                break;
            }
        }
        Ok(())
    }

    fn turn(position: &Position) -> Side {
        side(position.0.side_to_move())
    }

    fn moves(position: &Position) -> Vec<Move> {
        notation::legal_moves(&position.0)
    }

    fn play(position: &Position, played: Move) -> Position {
        let mut board = position.0.clone();
        board.play_unchecked(played);
        Position(board)
    }

    fn read_move(position: &Position, text: &str) -> anyhow::Result<Move> {
        notation::read_move(&position.0, text)
    }

    fn write_move(_: &Position, played: Move) -> String {
        played.to_string()
    }

    fn is_forcing(Position(board): &Position, played: Move) -> bool {
        !board.checkers().is_empty() || board.occupied().has(played.to()) || played.is_promotion()
    }

    fn vocabulary() -> Vocabulary {
        sets::vocabulary()
    }

    fn view(position: &Position) -> View {
        sets::view(&position.0)
    }

    fn diagram(Position(board): &Position) -> Diagram {
        let man = |square| Some((side(board.color_on(square)?), letters(board.piece_on(square)?)));
        let hand = |color| {
            let held =
                Piece::ALL.into_iter().rev().filter(|piece| board.has_in_hand(color, *piece));
            let held = held.map(|piece| match board.num_in_hand(color, piece) {
                1 => letters(piece).to_owned(),
                count => format!("{count}{}", letters(piece)),
            });
            Vec::from_iter(held).join(" ")
        };
        let [black, white] = [Color::Black, Color::White].map(|color| {
            Some(hand(color)).filter(|own| !own.is_empty()).unwrap_or("nothing".into())
        });
        Diagram {
            style: Style::Shogi,
            columns: ('1'..='9').rev().collect(),
            rows: ('a'..='i').map(String::from).collect(),
            men: sets::in_reading_order().map(man).collect(),
            note: format!("In hand: Black has {black}, and White has {white}."),
        }
    }

    fn engine(&self) -> String {
        format!("{} at depth {}, less its biases", self.name, usi::FULL_DEPTH)
    }

    async fn rank(
        &mut self,
        positions: &[Position],
        search: Search,
    ) -> anyhow::Result<Vec<Vec<Ranked<Move>>>> {
        let bias = self.bias;
        let rank =
            async |engine: &mut _, own: &Position| usi::rank(engine, &own.0, search, bias).await;
        self.engines.each(positions, rank).await
    }
}

fn side(color: Color) -> Side {
    if color == Color::White { Side::White } else { Side::Black }
}

fn letters(piece: Piece) -> &'static str {
    ["P", "L", "N", "S", "B", "R", "G", "K", "+P", "+L", "+N", "+S", "+B", "+R"][piece as usize]
}
