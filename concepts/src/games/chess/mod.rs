//! Chess, searched by Stockfish as tasks, here or on the fleet.

mod sets;

use std::{num::NonZeroU8, thread};

use anyhow::{anyhow, bail, ensure};
use plytale_chess::{Position, Side, concepts::Features};
use plytale_fleet::{Lane, message::Entry};
use plytale_producer::{Batch, Input, Selection};
use plytale_runner::Runner;
use plytale_story::{Profile, format::RankedMove, task::Rank};
use shakmaty::{Move, Position as _, Role, Square};

use crate::{
    game::{Care, Game, Ranked, Record, Search},
    picture::{Diagram, Style},
    view::View,
    vocabulary::Vocabulary,
};

const FULL_DEPTH: u8 = 12;
const QUICK_DEPTH: u8 = 9;

/// Chess, with Stockfish.
pub struct Chess {
    runner: Runner,
    lane: Lane,
    engine: String,
}

impl Chess {
    /// Searches with a runner. The depths are the method's own, whatever the runner's profile.
    pub async fn start(runner: Runner, lane: Lane) -> anyhow::Result<Chess> {
        let engine = runner.plan(lane, None).await?.settings.engine.to_string();
        Ok(Chess { runner, lane, engine })
    }
}

impl Game for Chess {
    const NAME: &'static str = "chess";
    const ENDINGS: &'static [&'static str] = Input::ENDINGS;
    const HUNDRED: (f64, &'static str) = (1.0, "pawns");
    const LIBRARY: &'static str = include_str!("../../../libraries/chess.json");

    type Position = Position;
    type Move = Move;

    fn read_position(text: &str) -> anyhow::Result<Position> {
        Ok(text.parse()?)
    }

    fn write_position(position: &Position) -> String {
        position.fen()
    }

    fn read_records(
        input: &Input,
        mut take: impl FnMut(anyhow::Result<Record<Chess>>) -> bool,
    ) -> anyhow::Result<()> {
        let batches = [Batch { inputs: vec![input.clone()], selection: Selection::default() }];
        let (sender, entries) = async_channel::bounded(64);
        thread::scope(|scope| {
            // Nothing is filtered, so the reading has no way to fail as a whole.
            scope.spawn(move || plytale_producer::produce(&batches, &sender));
            while let Ok(entry) = entries.recv_blocking() {
                let record = match entry {
                    Entry::Item { item, .. } => item.game.map(|game| {
                        let line = game.moves;
                        Ok(Record { start: line.start().clone(), moves: line.moves().collect() })
                    }),
                    Entry::Skipped(remark) => Some(Err(anyhow!("{remark}"))),
                    _ => None,
                };
                if record.is_some_and(|record| !take(record)) {
                    break;
                }
            }
            entries.close();
        });
        Ok(())
    }

    fn turn(position: &Position) -> Side {
        position.turn().into()
    }

    fn moves(position: &Position) -> Vec<Move> {
        position.chess().legal_moves().to_vec()
    }

    /// Without the past, so that a position's FEN is all that its score depends on.
    fn play(position: &Position, played: Move) -> Position {
        position.after(played).chess().clone().into()
    }

    fn read_move(position: &Position, text: &str) -> anyhow::Result<Move> {
        Ok(position.read_move(text)?)
    }

    fn write_move(position: &Position, played: Move) -> String {
        position.san(played)
    }

    fn is_forcing(position: &Position, played: Move) -> bool {
        position.is_check() || played.is_capture() || played.is_promotion()
    }

    fn vocabulary() -> Vocabulary {
        sets::vocabulary()
    }

    fn view(position: &Position) -> View {
        sets::view(position.board(), position.turn())
    }

    fn diagram(position: &Position) -> Diagram {
        let man = |square: &Square| {
            let piece = position.board().piece_at(square.flip_vertical())?;
            let letter = ["P", "N", "B", "R", "Q", "K"][piece.role as usize - Role::Pawn as usize];
            Some((piece.color.into(), letter))
        };
        Diagram {
            style: Style::Chess,
            columns: ('a'..='h').collect(),
            rows: (1..=8).rev().map(|rank: u8| rank.to_string()).collect(),
            men: Square::ALL.iter().map(man).collect(),
            note: String::new(),
        }
    }

    /// The features that stories use, each as present and as absent.
    fn hand_written(positions: &[Position]) -> Vec<Vec<bool>> {
        let all = Vec::from_iter(positions.iter().map(|own| Features::of(own.chess(), own.turn())));
        let mut seen = Vec::new();
        for feature in all.iter().flat_map(Features::iter) {
            seen.extend((!seen.contains(&feature)).then_some(feature));
        }
        let row = |feature, is_there| all.iter().map(|own| own.has(feature) == is_there).collect();
        seen.into_iter().flat_map(|feature| [row(feature, true), row(feature, false)]).collect()
    }

    fn engine(&self) -> String {
        format!("{} at depth {FULL_DEPTH}", self.engine)
    }

    async fn rank(
        &mut self,
        positions: &[Position],
        search: Search,
    ) -> anyhow::Result<Vec<Vec<Ranked<Move>>>> {
        let mut plan = self.runner.plan(self.lane, None).await?;
        ensure!(plan.settings.engine.to_string() == self.engine, "the fleet's engine has changed");
        let depth = if search.care == Care::Full { FULL_DEPTH } else { QUICK_DEPTH };
        let (lines_depth, lines) = (NonZeroU8::try_from(depth)?, search.lines.try_into()?);
        plan.settings.profile = Profile { lines_depth, lines, hash_mb: 1, ..Profile::QUICK };
        plan.settings.rules = Default::default();
        plan.settings.rules.shortlist = false;
        let task = |(index, position): (usize, &Position)| Rank {
            id: index.to_string(),
            position: position.clone(),
        };
        let tasks = positions.iter().enumerate().map(task).collect();
        let (rankings, record) = self.runner.all(tasks, plan, &mut ()).await?;
        if let Some(failure) = record.failed_items.first() {
            bail!("a search has failed: {}", failure.reason);
        }
        let read = |(position, ranking): (&Position, Option<Vec<RankedMove>>)| {
            let Some(ranking) = ranking else { bail!("the run was cancelled") };
            let ranked = |own: RankedMove| {
                Ok(Ranked::new(position.read_move(&own.uci)?, own.score.centipawns()))
            };
            ranking.into_iter().map(ranked).collect()
        };
        positions.iter().zip(rankings).map(read).collect()
    }
}
