//! The claims about one move.

use plytale_chess::Placed;
use shakmaty::{Move, Position as _, Role};

use super::{
    Checked, Past,
    board::{Replay, is_threatened, swap, threatens},
    concept, ensure, is_way_out, point, tactic,
};
use crate::{
    claim::{Claim, Purpose},
    format::Scene,
};

/// A capture, a promotion, a check and a mate must be said.
pub fn is_complete(scene: &Scene, replay: &Replay, ply: usize) -> Checked {
    let (played, after) = (replay.moves[ply - 1], &replay.positions[ply]);
    let due = [
        played.capture().map(|role| Purpose::Capture { piece: role.into() }),
        played.promotion().map(|role| Purpose::Promotion { piece: role.into() }),
        after
            .is_check()
            .then(|| if after.is_checkmate() { Purpose::Checkmate } else { Purpose::Check }),
    ];
    due.into_iter().flatten().try_for_each(|purpose| {
        let claim = Claim::Step { ply, purpose };
        ensure(scene.claims.contains(&claim), || format!("this is left unsaid: {claim:?}"))
    })
}

pub fn holds(purpose: &Purpose, ply: usize, scene: &Scene, replay: &Replay, past: &Past) -> bool {
    let Some(&played) = ply.checked_sub(1).and_then(|index| replay.moves.get(index)) else {
        return false;
    };
    let (before, after) = (&replay.positions[ply - 1], &replay.positions[ply]);
    let stands =
        |placed: &Placed| after.board().role_at(placed.square) == Some(placed.piece.into());
    let mut roads = scene.roads.iter().filter(|road| road.ply == ply);
    let takers = || after.capture_moves().into_iter().filter(|reply| reply.to() == played.to());
    match purpose {
        Purpose::Moves { piece } => played.role() == Role::from(*piece),
        Purpose::Castles => played.is_castle(),
        Purpose::Capture { piece } => played.capture() == Some((*piece).into()),
        Purpose::Recapture => {
            let previous =
                |index: usize| Some(replay.moves[index]).filter(|m| m.is_capture()).map(Move::to);
            played.is_capture()
                && ply.checked_sub(2).map_or(past.last_capture, previous) == Some(played.to())
        }
        Purpose::Promotion { piece } => played.promotion() == Some((*piece).into()),
        Purpose::OutOfCheck => before.is_check(),
        Purpose::Escape => {
            played.from().is_some_and(|from| is_threatened(before.board(), from))
                && takers().all(|reply| swap(after, reply) <= 0)
        }
        Purpose::Check => after.is_check() && !after.is_checkmate(),
        Purpose::Checkmate => after.is_checkmate(),
        Purpose::Fork { targets } => tactic::is_fork(targets, played.to(), after),
        Purpose::Attack { by, target, uncovered } => {
            stands(by)
                && stands(target)
                && threatens(after.board(), by.square, target.square)
                && *uncovered == (by.square != played.to())
                && !(*uncovered && threatens(before.board(), by.square, target.square))
        }
        Purpose::Tactic(motif) => tactic::motif(*motif, ply, replay, past),
        Purpose::Threatens(threat) => tactic::is_a_threat(threat, after),
        Purpose::Stops(threat) => tactic::is_a_threat(threat, before),
        Purpose::Gains(feature) => {
            feature.side == before.turn().into()
                && concept::holds(*feature, after)
                && !concept::holds(*feature, before)
        }
        Purpose::Develops => {
            matches!(played.role(), Role::Knight | Role::Bishop)
                && played.from().is_some_and(|from| from.rank() == before.turn().backrank())
        }
        Purpose::Sacrifice => swap(before, played) < 0,
        Purpose::OnlyLegalMove => before.legal_moves().len() == 1,
        Purpose::Forced => roads.next().is_some_and(|road| road.told) && roads.next().is_none(),
        Purpose::Conditional => roads.any(is_way_out),
        Purpose::Point(claim) => point::holds(claim, ply, replay),
        Purpose::Sum { net } => *net == replay.sum(ply),
    }
}
