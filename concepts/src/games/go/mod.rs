//! Go, scored by KataGo's network.

mod katago;
mod position;
mod sets;
mod sgf;

use std::{num::NonZeroUsize, path::Path};

use anyhow::{Context, ensure};
use plytale_chess::Side;
use plytale_producer::Input;
use position::{COLUMNS, Move, Position};

use super::engines::Engines;
use crate::{
    game::{Game, Ranked, Record, Search},
    picture::{Diagram, Style},
    view::View,
    vocabulary::Vocabulary,
};

/// Go, with KataGo.
pub struct Go {
    engines: Engines,
    name: String,
}

impl Go {
    /// Starts so many KataGos, or one for each core. The program and the network default to the installed ones.
    pub async fn start(
        program: Option<&Path>,
        network: Option<&Path>,
        count: Option<NonZeroUsize>,
    ) -> anyhow::Result<Go> {
        let (engines, name) = katago::start(program, network, count).await?;
        Ok(Go { engines, name })
    }
}

impl Game for Go {
    const NAME: &'static str = "go";
    const ENDINGS: &'static [&'static str] = &[".sgf", ".zip"];
    const HUNDRED: (f64, &'static str) = (katago::POINTS_PER_HUNDRED, "points");
    const LIBRARY: &'static str = include_str!("../../../libraries/go.json");

    type Position = Position;
    type Move = Move;

    /// Of a game in SGF, the last position.
    fn read_position(text: &str) -> anyhow::Result<Position> {
        let Some((_, game)) = sgf::games(text).into_iter().next() else { return text.parse() };
        let (start, moves) = sgf::read(game?)?;
        Ok(moves.into_iter().fold(start, |at, played| Go::play(&at, played)))
    }

    fn write_position(position: &Position) -> String {
        position.to_string()
    }

    fn read_records(
        input: &Input,
        mut take: impl FnMut(anyhow::Result<Record<Go>>) -> bool,
    ) -> anyhow::Result<()> {
        let text = input.text()?;
        let games = sgf::games(&text);
        if games.is_empty() {
            take(Err(anyhow::anyhow!("{}: it has no game in SGF", input.name())));
        }
        for (line, game) in games {
            let record = game.and_then(sgf::read).map(|(start, moves)| Record { start, moves });
            if !take(record.with_context(|| format!("{}:{line}", input.name()))) {
                break;
            }
        }
        Ok(())
    }

    fn turn(position: &Position) -> Side {
        position.turn
    }

    fn moves(position: &Position) -> Vec<Move> {
        position.legal_points().into_iter().map(Move::At).chain([Move::Pass]).collect()
    }

    fn play(position: &Position, played: Move) -> Position {
        position.after(played).expect("the move is legal")
    }

    fn read_move(position: &Position, text: &str) -> anyhow::Result<Move> {
        let played = position.named(text);
        let played =
            played.with_context(|| format!("{text:?} is not a point such as D4, or pass"))?;
        ensure!(position.after(played).is_some(), "{text:?} is not legal here");
        Ok(played)
    }

    fn write_move(position: &Position, played: Move) -> String {
        position.name(played)
    }

    fn is_forcing(position: &Position, played: Move) -> bool {
        Go::play(position, played).prisoners(position.turn) > position.prisoners(position.turn)
    }

    fn vocabulary() -> Vocabulary {
        sets::vocabulary()
    }

    fn view(position: &Position) -> View {
        sets::view(position)
    }

    fn diagram(position: &Position) -> Diagram {
        let man = |side: Side| (side, if side == Side::White { "O" } else { "X" });
        let [black, white] = [Side::Black, Side::White].map(|side| position.prisoners(side));
        Diagram {
            style: Style::Go,
            columns: COLUMNS.chars().take(position.size).collect(),
            rows: (1..=position.size).rev().map(|row| row.to_string()).collect(),
            men: position.stones.iter().map(|stone| stone.map(man)).collect(),
            note: format!(
                "Prisoners: Black has taken {black}, and White {white}. Komi: {}.",
                position.komi
            ),
        }
    }

    fn engine(&self) -> String {
        self.name.clone()
    }

    /// Every search is one look of the network, whatever its care.
    async fn rank(
        &mut self,
        positions: &[Position],
        search: Search,
    ) -> anyhow::Result<Vec<Vec<Ranked<Move>>>> {
        let rank =
            async |engine: &mut _, own: &Position| katago::rank(engine, own, search.lines).await;
        self.engines.each(positions, rank).await
    }
}
