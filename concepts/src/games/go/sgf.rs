//! Go records in SGF. Only a game's main line is read.

use anyhow::{Context, anyhow, bail, ensure};
use plytale_chess::Side;
use sgf_parse::{
    Color, SgfNode,
    go::{self, Point, Prop},
};

use super::position::{Move, Position};

/// The parser's trees are dropped by recursion, so a longer game could overflow the stack.
const MOST_NODES: usize = 5000;

/// Each game of a collection, with the line that it starts on. Text between games is ignored, as the standard asks.
pub fn games(text: &str) -> Vec<(usize, anyhow::Result<&str>)> {
    let (mut games, mut line) = (Vec::new(), 1);
    let (mut start, mut depth, mut nodes) = ((0, 0), 0usize, 0);
    let (mut is_in_value, mut is_escaped) = (false, false);
    for (index, sign) in text.char_indices() {
        line += usize::from(sign == '\n');
        match sign {
            _ if is_escaped => is_escaped = false,
            '\\' if is_in_value => is_escaped = true,
            ']' => is_in_value = false,
            _ if is_in_value => (),
            '(' if depth == 0 && text[index + 1..].trim_start().starts_with(';') => {
                (start, depth, nodes) = ((index, line), 1, 0);
            }
            _ if depth == 0 => (),
            '[' => is_in_value = true,
            ';' => nodes += 1,
            '(' => depth += 1,
            ')' if depth > 1 => depth -= 1,
            ')' => {
                let too_long = || anyhow!("the game has more than {MOST_NODES} nodes");
                let game = (nodes <= MOST_NODES).then(|| &text[start.0..=index]);
                games.push((start.1, game.ok_or_else(too_long)));
                depth = 0;
            }
            _ => (),
        }
    }
    games.extend((depth > 0).then(|| (start.1, Err(anyhow!("the game has no closing bracket")))));
    games
}

/// One game's first position and moves. Where a side moves twice, the other has passed.
pub fn read(game: &str) -> anyhow::Result<(Position, Vec<Move>)> {
    let roots = go::parse(game).context("it is not a game of Go in SGF")?;
    let root = roots.first().context("it has no game")?;
    let mut start = board(root)?;
    let (mut position, mut moves) = (start.clone(), Vec::new());
    for node in root.main_variation() {
        for property in node.properties() {
            if set_up(&mut start, property)? {
                ensure!(moves.is_empty(), "stones are added or removed after move {}", moves.len());
            }
        }
        let (side, played) = match node.get_move() {
            Some(Prop::B(played)) => (Side::Black, played),
            Some(Prop::W(played)) => (Side::White, played),
            _ => continue,
        };
        if moves.is_empty() {
            start.turn = side;
            position = start.clone().checked()?;
        }
        let (passes, number) = ((position.turn != side).then_some(Move::Pass), moves.len() + 1);
        let played = match played {
            // Old records write a pass as the point after the last of a full board.
            go::Move::Pass | go::Move::Move(Point { x: 19, y: 19 }) => Move::Pass,
            go::Move::Move(at) => {
                Move::At(point(&start, at).with_context(|| format!("move {number}"))?)
            }
        };
        for played in passes.into_iter().chain([played]) {
            let illegal = || format!("move {number}, {}, is not legal", start.name(played));
            position = position.after(played).with_context(illegal)?;
            moves.push(played);
        }
    }
    Ok((start.checked()?, moves))
}

fn board(root: &SgfNode<Prop>) -> anyhow::Result<Position> {
    let size = match root.get_property("SZ") {
        Some(Prop::SZ((width, height))) if width == height => usize::from(*width),
        Some(_) => bail!("its SZ is not the size of a square board"),
        None => Position::default().size,
    };
    let komi = match root.get_property("KM") {
        Some(Prop::KM(komi)) => *komi,
        Some(_) => bail!("its KM is not a number"),
        None => 0.0,
    };
    Position::empty(size, komi)
}

/// Returns whether the property has put stones on the board, or taken any off.
fn set_up(position: &mut Position, property: &Prop) -> anyhow::Result<bool> {
    let (points, stone) = match property {
        Prop::AB(points) => (points, Some(Side::Black)),
        Prop::AW(points) => (points, Some(Side::White)),
        Prop::AE(points) => (points, None),
        Prop::PL(color) => {
            position.turn = if *color == Color::White { Side::White } else { Side::Black };
            return Ok(false);
        }
        Prop::Invalid(name, values) if ["B", "W", "AB", "AW", "AE"].contains(&name.as_str()) => {
            bail!("{name}[{:.20}] is not a point", values.join("]["))
        }
        _ => return Ok(false),
    };
    for at in points {
        position.set(point(position, at)?, stone);
    }
    Ok(true)
}

fn point(position: &Position, at: &Point) -> anyhow::Result<usize> {
    let (column, row) = (usize::from(at.x), usize::from(at.y));
    ensure!(column.max(row) < position.size, "a point is off the board");
    Ok(row * position.size + column)
}
