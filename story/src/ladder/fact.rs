//! One thing that can be seen on the board after the first move, and was not there before.

use plytale_chess::{Ending, Line, Piece, Placed, Position, concepts, tactics};
use shakmaty::Role;

use super::{Draft, Part, Stage};
use crate::{
    claim::{Fact, Headline},
    format::Rung,
    oracle::{Asked, Oracle},
    purpose::is_taken,
};

/// The mistake ended the game.
pub fn game_over(stage: &Stage, _: &Oracle) -> Asked<Option<Draft>> {
    let ending = stage.start.ending().filter(|_| matches!(stage.part, Part::Consequence { .. }));
    let Some(ending) = ending else { return Ok(None) };
    let mut draft = Draft::new(stage, Rung::Fact, &Line::new(stage.start.clone()), 0);
    draft.headline.push(match ending {
        Ending::Checkmate => Headline::Checkmate,
        Ending::Draw(by) => Headline::Draw { by },
    });
    draft.headline.extend(stage.missed()?);
    Ok(Some(draft))
}

/// A mate or a proved gain that the mistake let go explains it better than any reply does.
pub fn missed(stage: &Stage, _: &Oracle) -> Asked<Option<Draft>> {
    Ok(stage.missed()?.map(|missed| Draft::of_fact(stage, &Line::new(stage.start.clone()), missed)))
}

pub fn weighty(stage: &Stage, _: &Oracle) -> Asked<Option<Draft>> {
    Ok(draft(stage, |fact| !matches!(fact, Fact::Loose(_))))
}

/// An attack on a piece is seldom the whole reason, so a contrast is tried before it.
pub fn slight(stage: &Stage, _: &Oracle) -> Asked<Option<Draft>> {
    let is_consequence = matches!(stage.part, Part::Consequence { .. });
    Ok(draft(stage, |fact| matches!(fact, Fact::Loose(_))).filter(|_| is_consequence))
}

fn draft(stage: &Stage, is_wanted: fn(&Fact) -> bool) -> Option<Draft> {
    let before = match stage.part {
        Part::Consequence { choice: Some((_, choices)), .. } => choices.best.line.start(),
        _ => stage.start,
    };
    let line = &stage.candidates.first()?.line;
    let fact = new_fact(line, before).filter(is_wanted)?;
    Some(Draft::of_fact(stage, line, Headline::Fact(fact)))
}

fn new_fact(line: &Line, before: &Position) -> Option<Fact> {
    let first = line.played(1)?;
    let (after, mover) = (line.position(1), line.mover());
    let (board, old) = (after.board(), before.board());
    // In the middle of an exchange, the board is about to change again.
    if line.played(2).is_some_and(|reply| reply.is_capture()) || after.ending().is_some() {
        return None;
    }
    let newly_hit = |piece: &Placed| {
        piece.piece != Piece::Pawn
            && (Placed::on(old, piece.square) != Some(*piece)
                || tactics::threats_to(old, piece.square).is_empty())
    };
    // The line must treat the attack as real, by moving the piece or losing it.
    let heeded = |piece: &Placed| {
        line.played(2).is_some_and(|reply| reply.from() == Some(piece.square))
            || is_taken(line, 2, piece.square)
    };
    let falls = |piece: &Placed| {
        (2..=4).step_by(2).any(|ply| ply <= line.len() && is_taken(line, ply, piece.square))
    };
    let trapped =
        concepts::trapped_pieces(after.chess()).into_iter().find(|p| newly_hit(p) && falls(p));
    let loose =
        || concepts::loose_pieces(board, !mover).into_iter().find(|p| newly_hit(p) && heeded(p));
    let passed = || {
        let had = concepts::far_passed_pawns(old, mover);
        let lasts = |pawn: &Placed| {
            !(1..=5).step_by(2).any(|ply| ply <= line.len() && is_taken(line, ply, pawn.square))
        };
        let pushed = |pawn: &Placed| first.to() == pawn.square || !had.contains(pawn);
        concepts::far_passed_pawns(board, mover)
            .into_iter()
            .find(|pawn| pushed(pawn) && lasts(pawn))
    };
    let bare = || {
        let attackers = board.by_piece(Role::Queen.of(mover)).any();
        attackers
            && concepts::has_pawn_cover(old, !mover)
            && !concepts::has_pawn_cover(board, !mover)
    };
    (trapped.map(Fact::Trapped))
        .or_else(|| passed().map(Fact::PassedPawn))
        .or_else(|| {
            bare().then(|| Fact::BareKing {
                already: !concepts::has_pawn_cover(line.start().board(), !mover),
            })
        })
        .or_else(|| loose().map(Fact::Loose))
}
