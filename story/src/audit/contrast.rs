//! The claim that a feature sets one move's lines apart from another's.

use shakmaty::{Color, Position as _};

use super::{Checked, Past, board::Replay, concept::holds};
use crate::claim::{Contrast, Course};

pub fn is_backed(claim: &Contrast, scene: &Replay, past: &Past) -> Checked<bool> {
    let replay = |line: &String| {
        let sans: Vec<String> = line.split(' ').map(str::to_owned).collect();
        Replay::new(&claim.fen, &sans)
    };
    let replay_all = |lines: &[String]| lines.iter().map(replay).collect::<Checked<Vec<_>>>();
    let (played, better) = (replay_all(&claim.played)?, replay_all(&claim.better)?);
    let (own, others) =
        if claim.after == Course::Played { (&played, &better) } else { (&better, &played) };
    let (Some(first), Some(other)) = (own.first(), others.first()) else { return Ok(false) };
    let count =
        |lines: &[Replay]| lines.iter().filter(|line| holds(claim.feature, line.end())).count();
    let share_a_move =
        |lines: &[Replay]| lines.iter().all(|line| line.moves[0] == lines[0].moves[0]);
    let is_of_this_move = match first.positions[0].board() == scene.positions[0].board() {
        true => scene.moves.first() == better[0].moves.first(),
        false => past.game.played(past.game.len()) == played[0].moves.first().copied(),
    };
    let gained = |gain| {
        let sign = if Color::from(claim.feature.side) == first.mover() { 1 } else { -1 };
        gain >= 1
            && 4 * own.iter().filter(|line| sign * line.sum(line.len()) >= gain).count()
                >= 3 * own.len()
    };
    let example = Replay::new(&claim.fen, &claim.example)?;
    Ok(4 * count(own) >= 3 * own.len()
        && 4 * count(others) <= others.len()
        && share_a_move(own)
        && share_a_move(others)
        && first.moves[0] != other.moves[0]
        && is_of_this_move
        && [claim.had, claim.at_once]
            == [0, 1].map(|ply| holds(claim.feature, &first.positions[ply]))
        && claim.gain.is_none_or(gained)
        && (example.len() == 0 || holds(claim.feature, example.end())))
}
