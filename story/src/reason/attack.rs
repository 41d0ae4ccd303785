//! An attack on the king as the reason.

use plytale_chess::{Line, Piece};
use shakmaty::Role;

use super::{
    Idea, IdeaKind, capped,
    idea::BestPlay,
    probe,
    steps::{Steps, settled},
};
use crate::{
    claim::{Chance, Headline, Point, Purpose},
    lines::{point, threat::Threat},
    search::{Asked, Oracle},
};

/// Checks, threats and captures around the king. With the queens lifted off the board, a
/// score that rests on an attack falls.
pub fn idea(
    play: &BestPlay,
    line: &Line,
    steps: &Steps,
    rest: i32,
    oracle: &Oracle,
) -> Asked<Option<Idea>> {
    let later = line.position(line.len().min(4)).board();
    let checks_on =
        [1, 3].into_iter().all(|ply| ply <= line.len() && line.position(ply).is_check());
    let has_queen = later.by_piece(line.mover().queen()).any();
    if !point::can_attack(later, line.mover()) || !has_queen && !checks_on {
        return Ok(None);
    }
    // A move that goes for material is told as that, whatever it does to the king on its way.
    let goes_for_material = |purpose: &Purpose| match purpose {
        Purpose::Point(Point::Attacks { targets, .. }) => {
            line.position(1).is_check() && targets.iter().any(|t| t.piece != Piece::Pawn)
        }
        Purpose::Capture { piece } => *piece != Piece::Pawn && !line.recaptures(2),
        _ => false,
    };
    let trades_queens = line.position(line.len().min(4)).board().queens().is_empty()
        && line.start().board().queens().any();
    if trades_queens || steps.0.first().is_some_and(|first| first.iter().any(goes_for_material)) {
        return Ok(None);
    }
    let in_centre = has_queen && point::is_king_in_the_centre(line.start(), !line.mover());
    let blows: Vec<i32> = steps.0.iter().map(|purposes| blow_to_the_king(purposes)).collect();
    let threat = Threat::made(line, 1, play.best.score, oracle)?;
    let force = blows.iter().zip([4, 4, 3, 2]).map(|(blow, nearness)| blow * nearness).sum::<i32>()
        + if threat.is_some_and(|threat| threat.mates()) { 8 } else { 0 }
        + if in_centre && blows.first() > Some(&0) { 5 } else { 0 };
    let Some(first) = blows.iter().take(2).position(|blow| *blow > 1).filter(|_| force >= 13)
    else {
        return Ok(None);
    };
    let lift = |board: &mut shakmaty::Board| {
        board.queens().into_iter().for_each(|q| board.discard_piece_at(q))
    };
    let has_both = line.start().board().by_role(Role::Queen).count() == 2;
    let calm = match has_both {
        true => probe::edited(line.start(), lift, oracle)?,
        false => None,
    };
    let by_signs = rest * force.min(24) / 30;
    let by_probe = calm.map(|calm| (capped(play.best.score) - capped(calm)).clamp(0, rest));
    let weight = by_probe.map_or(by_signs, |by_probe| (2 * by_signs + by_probe) / 3);
    let later = &blows[first + 1..blows.len().min(3)];
    let next = later.iter().rposition(|blow| *blow > 1).or(later.iter().position(|blow| *blow > 0));
    let shown = settled(line, 2 * next.map_or(first, |next| first + next + 1) + 1);
    let claim = Headline::KingAttack { line: line.prefix(shown).sans(), in_centre };
    Ok((shown > 2 * first)
        .then(|| Idea::new(IdeaKind::Attack, weight, line, shown).claiming(claim)))
}

fn blow_to_the_king(purposes: &[Purpose]) -> i32 {
    let force = |purpose: &Purpose| match purpose {
        Purpose::Threatens(threat) if matches!(threat.chance, Chance::Mate { .. }) => 4,
        Purpose::Point(Point::StripsKing | Point::Storms { hits: Some(_) }) => 3,

        Purpose::Point(Point::AimsAt { .. } | Point::OpensFile { at_king: true, .. }) => 2,
        Purpose::Check | Purpose::Point(Point::BarsCastling) => 2,
        Purpose::Point(Point::StopsCastling) => 1,
        Purpose::Point(Point::NearsKing | Point::Storms { hits: None }) => 1,
        _ => 0,
    };
    purposes.iter().map(force).sum::<i32>().min(4)
}
