//! What a site needs to draw a step with no chess of its own: the move, the board and the marks.

use plytale_chess::{Line, Placed, motifs::Motif};
use serde_json::Value;
use shakmaty::{Position as _, Square, uci::UciMove};

use crate::{
    claim::{Claim, Point, Purpose, SquareName, ThreatLine},
    format::{Arrow, ArrowKind, Marks, Scene},
};

/// Fills in each step's `uci`, `fen` and `marks` from the scene's claims. Stories from before
/// those fields lack them.
pub fn add(scene: &mut Scene) {
    let sans: Vec<&str> = scene.steps.iter().map(|step| step.san.as_str()).collect();
    let line = scene.fen.parse().ok().and_then(|start| Line::read(start, &sans.join(" ")).ok());
    let Some(line) = line else { return };
    for ((step, played), ply) in scene.steps.iter_mut().zip(line.moves()).zip(1..) {
        let purposes = scene.claims.iter().filter_map(|claim| match claim {
            Claim::Step { ply: own, purpose } if *own == ply => Some(purpose),
            _ => None,
        });
        let uci = UciMove::from_move(played, line.start().chess().castles().mode());
        step.uci = Some(uci.to_string());
        step.fen = Some(line.position(ply).fen());
        step.marks = Some(marks(uci, purposes, &line, ply));
    }
}

fn marks<'a>(
    uci: UciMove,
    purposes: impl Iterator<Item = &'a Purpose>,
    line: &Line,
    ply: usize,
) -> Marks {
    let (mut all, mut squares) = (Vec::new(), Vec::new());
    if let UciMove::Normal { from, to, .. } = uci {
        all.push(Arrow { from: SquareName(from), to: SquareName(to), kind: ArrowKind::Move });
    }
    for purpose in purposes {
        for arrow in arrows(purpose, line, ply).unwrap_or_default() {
            if all.iter().all(|known| (known.from, known.to) != (arrow.from, arrow.to)) {
                squares.push(arrow.to.0);
                all.push(arrow);
            }
        }
        squares.extend(serde_json::to_value(purpose).iter().flat_map(named_squares));
    }
    squares.sort();
    squares.dedup();
    Marks { arrows: all, squares: squares.into_iter().map(SquareName).collect() }
}

/// Every kind of claim calls the place of a piece or a feature `square`.
fn named_squares(claim: &Value) -> Vec<Square> {
    match claim {
        Value::Array(items) => items.iter().flat_map(named_squares).collect(),
        Value::Object(fields) => {
            let own = fields.get("square").and_then(Value::as_str).and_then(|it| it.parse().ok());
            own.into_iter().chain(fields.values().flat_map(named_squares)).collect()
        }
        _ => Vec::new(),
    }
}

fn kind(purpose: &Purpose) -> ArrowKind {
    match purpose {
        Purpose::Check | Purpose::Checkmate => ArrowKind::Check,
        Purpose::Threatens(_) => ArrowKind::Threat,
        Purpose::Tactic(Motif::Pin { .. } | Motif::RelativePin { .. } | Motif::Skewer { .. })
        | Purpose::Point(
            Point::Pins { .. } | Point::Skewers { .. } | Point::GuardIsPinned { .. },
        ) => ArrowKind::Through,
        _ => ArrowKind::Attack,
    }
}

/// What a ply aims at.
fn arrows(purpose: &Purpose, line: &Line, ply: usize) -> Option<Vec<Arrow>> {
    let (to, after) = (line.played(ply)?.to(), line.position(ply));
    let arrow =
        |from, to| Arrow { from: SquareName(from), to: SquareName(to), kind: kind(purpose) };
    let at = |targets: &[Placed]| targets.iter().map(|target| arrow(to, target.square)).collect();
    let king = after.board().king_of(after.turn())?;
    // From the piece that moved, or else from one that it uncovered.
    let aimed = |square| {
        let attackers = after.board().attacks_to(square, !after.turn(), after.board().occupied());
        Some(to)
            .filter(|to| attackers.contains(*to))
            .or(attackers.first())
            .map(|by| arrow(by, square))
    };
    // The line piece that a pin or a skewer comes from.
    let through = |front: &Placed, behind| {
        let attackers =
            after.board().attacks_to(front.square, !after.turn(), after.board().occupied());
        let mut aligned = attackers
            .into_iter()
            .filter(|by| shakmaty::attacks::between(*by, behind).contains(front.square));
        aligned.next().map(|by| vec![arrow(by, behind)])
    };
    Some(match purpose {
        Purpose::Fork { targets } => at(targets),
        Purpose::Point(Point::Attacks { targets, .. }) => {
            targets.iter().filter_map(|t| aimed(t.square)).collect()
        }
        Purpose::Point(
            Point::Traps { target }
            | Point::Presses { target }
            | Point::AttacksPinned { pinned: target, .. },
        ) => vec![aimed(target.square)?],
        Purpose::Point(Point::AimsAt { square }) => vec![aimed(square.0)?],
        Purpose::Attack { by, target, .. } | Purpose::Tactic(Motif::Discovered { by, target }) => {
            vec![arrow(by.square, target.square)]
        }
        Purpose::Check | Purpose::Checkmate => {
            after.chess().checkers().into_iter().map(|by| arrow(by, king)).collect()
        }
        Purpose::Tactic(Motif::Pin { pinned, .. }) => through(pinned, king)?,
        Purpose::Tactic(
            Motif::RelativePin { pinned: front, behind } | Motif::Skewer { front, behind },
        )
        | Purpose::Point(
            Point::Pins { pinned: front, behind }
            | Point::Skewers { front, behind }
            | Point::GuardIsPinned { guard: front, behind },
        ) => through(front, behind.square)?,
        Purpose::Threatens(ThreatLine { line, .. }) => {
            let threat = after.passed()?.read_move(line.first()?).ok()?;
            vec![arrow(threat.from()?, threat.to())]
        }
        _ => return None,
    })
}
