//! Fairy-Stockfish, spoken to in USI.

use std::{collections::BTreeMap, num::NonZeroUsize, path::Path};

use anyhow::{bail, ensure};
use haitaka::{Board, Color, GameStatus, Move};

use super::notation::read_move;
use crate::{
    game::{Care, Ranked, Search},
    games::engines::{Engine, Engines, find},
};

pub const FULL_DEPTH: u8 = 8;
const QUICK_DEPTH: u8 = 6;
/// So many of the engine's points count as one of ours. Scores swing about twice as far as in chess.
pub const SCALE: i32 = 2;
/// Contempt would add to the score of whichever side is to move. The table is cleared for each search, so it is small.
const SETTINGS: &str = "setoption name UCI_Variant value shogi\nsetoption name Contempt value 0\n\
    setoption name Hash value 1\nisready\n";
/// A new game leaves the tables of the engine's thread as they are, and one search in five would
/// then depend on the searches before it. Setting the number of threads makes a new one.
const FORGET: &str = "setoption name Threads value 1\nusinewgame\n";

/// The engines, and their name.
pub async fn start(
    program: Option<&Path>,
    count: Option<NonZeroUsize>,
) -> anyhow::Result<(Engines, String)> {
    // Debian installs games outside root's PATH.
    let usual = ["fairy-stockfish".into(), "/usr/games/fairy-stockfish".into()];
    Engines::start(find("Fairy-Stockfish", program, &usual)?, &[], count, greet).await
}

async fn greet(engine: &mut Engine) -> anyhow::Result<String> {
    let mut name = String::new();
    let introduction = |line: &str| {
        name.extend(line.strip_prefix("id name "));
        ensure!(
            !line.starts_with("Unknown command"),
            "it does not speak USI, as a shogi engine does"
        );
        Ok((line == "usiok").then_some(()))
    };
    engine.ask("usi\n", introduction).await?;
    engine.ask(SETTINGS, |line| Ok((line == "readyok").then_some(()))).await?;
    Ok(name)
}

/// What an engine adds to its scores without cause.
#[derive(Clone, Copy)]
pub struct Bias {
    /// For being Black. Fairy-Stockfish 11 gives about 50 in any position, which would make a
    /// concept's label depend on its colour.
    black: i32,
    /// For having the move, in a quick search and in a full one. It would make every move look like a mistake.
    turn: [i32; 2],
}

/// Half of what that engine's own best move seems to lose: the median in 200 quiet positions of self-play.
const TURN_BIAS: (&str, [i32; 2]) = ("Fairy-Stockfish 11", [45, 33]);

pub async fn bias(engines: &mut Engines, name: &str) -> anyhow::Result<Bias> {
    let turn = if name.starts_with(TURN_BIAS.0) { TURN_BIAS.1 } else { [0, 0] };
    let start = Board::startpos();
    let boards = Vec::from_iter([Some(start.clone()), start.null_move()].into_iter().flatten());
    let look = async |engine: &mut _, board: &Board| search(engine, board, 1, 1).await;
    match &engines.each(&boards, look).await?.concat()[..] {
        [black, white] => Ok(Bias { black: (black.score - white.score) / 2, turn }),
        _ => bail!("the engine does not play shogi"),
    }
}

pub async fn rank(
    engine: &mut Engine,
    board: &Board,
    Search { lines, care }: Search,
    Bias { black, turn: [quick, full] }: Bias,
) -> anyhow::Result<Vec<Ranked<Move>>> {
    let (depth, turn) = if care == Care::Full { (FULL_DEPTH, full) } else { (QUICK_DEPTH, quick) };
    let mut ranking = search(engine, board, lines, depth).await?;
    for own in ranking.iter_mut().filter(|own| own.score.abs() < Ranked::<Move>::WON) {
        own.score -= turn + if board.side_to_move() == Color::Black { black } else { -black };
        own.score /= SCALE;
    }
    Ok(ranking)
}

async fn search(
    engine: &mut Engine,
    board: &Board,
    lines: u8,
    depth: u8,
) -> anyhow::Result<Vec<Ranked<Move>>> {
    if board.status() != GameStatus::Ongoing {
        return Ok(Vec::new());
    }
    let commands = format!(
        "{FORGET}setoption name MultiPV value {lines}\nposition sfen {board}\ngo depth {depth}\n"
    );
    let mut latest = BTreeMap::new();
    let report = |line: &str| {
        latest.extend(variation(line));
        Ok(line.starts_with("bestmove").then_some(()))
    };
    engine.ask(&commands, report).await?;
    // An engine may drop a pawn with mate, which the rules forbid.
    let legal =
        |(text, score): (String, i32)| Some(Ranked::new(read_move(board, &text).ok()?, score));
    ensure!(!latest.is_empty(), "it gave no line for {board}");
    Ok(latest.into_values().filter_map(legal).collect())
}

/// The number of an `info` line's variation, its first move and its score.
fn variation(line: &str) -> Option<(u8, (String, i32))> {
    let after = |name| line.split(' ').skip_while(move |word| *word != name).nth(1);
    let score = match (after("cp"), after("mate")) {
        (Some(points), _) => points.parse().ok()?,
        (_, Some(plies)) if plies.starts_with('-') => -Ranked::<Move>::WON,
        (_, plies) => plies.map(|_| Ranked::<Move>::WON)?,
    };
    Some((after("multipv").unwrap_or("1").parse().ok()?, (after("pv")?.to_owned(), score)))
}
