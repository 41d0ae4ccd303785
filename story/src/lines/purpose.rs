//! What a move does, as far as the board and the rest of its line show.

use plytale_chess::{Line, Piece, Placed, material, pressure, tactics};
use shakmaty::{Move, Position as _, Role, Square};

use crate::claim::Purpose;

/// The purposes of one ply. `last_capture` is where the move before the line captured.
pub fn purposes(line: &Line, ply: usize, last_capture: Option<Square>) -> Vec<Purpose> {
    let Some(played) = line.played(ply) else { return Vec::new() };
    let (before, after) = (line.position(ply - 1), line.position(ply));
    let mut purposes = vec![match played {
        Move::Castle { .. } => Purpose::Castles,
        _ => Purpose::Moves { piece: played.role().into() },
    }];
    if let Some(taken) = played.capture() {
        purposes.push(Purpose::Capture { piece: taken.into() });
        if line.recaptures(ply) || (ply == 1 && last_capture == Some(played.to())) {
            purposes.push(Purpose::Recapture);
        }
    } else if before.is_check() {
        purposes.push(Purpose::OutOfCheck);
    } else if escapes(line, ply, played) {
        purposes.push(Purpose::Escape);
    }
    purposes.extend(played.promotion().map(|role| Purpose::Promotion { piece: role.into() }));
    if after.chess().is_checkmate() {
        purposes.retain(|purpose| *purpose != Purpose::Escape);
        purposes.push(Purpose::Checkmate);
        return purposes;
    }
    if after.is_check() {
        purposes.push(Purpose::Check);
    }
    if is_sacrifice(line, ply, played) {
        purposes.push(Purpose::Sacrifice);
    }
    if before.chess().legal_moves().len() == 1 {
        purposes.push(Purpose::OnlyLegalMove);
    }
    purposes
}

/// The fork or the new attack that a ply makes, if there is one that matters.
pub fn threat(line: &Line, ply: usize) -> Option<Purpose> {
    let played = line.played(ply).filter(|played| !played.is_castle())?;
    let (before, after) = (line.position(ply - 1).board(), line.position(ply));
    let (board, to) = (after.board(), played.to());
    if after.chess().is_checkmate() {
        return None;
    }
    let stays = |square| tactics::survives(after.chess(), square) && !is_taken(line, ply, square);
    // Some pawn is nearly always under attack. One matters when it falls.
    let falls = |square| [ply + 1, ply + 3].into_iter().any(|reply| is_taken(line, reply, square));
    let matters = |target: &Placed| target.piece != Piece::Pawn || falls(target.square);
    let mut targets = if stays(to) { tactics::targets(board, to) } else { Vec::new() };
    targets.retain(matters);
    if targets.len() >= 2 {
        return Some(Purpose::Fork { targets: targets[..2].to_vec() });
    }
    let is_new = |target: &Placed| {
        target.piece != Piece::King && tactics::threats_to(before, target.square).is_empty()
    };
    let direct = targets.into_iter().map(|target| (to, target));
    let others =
        tactics::dearest_first(board, board.by_color(!after.turn()).without(to), !after.turn());
    let uncovered = others.into_iter().map(|by| by.square).filter(|by| stays(*by)).flat_map(|by| {
        let hidden = move |target: &Placed| !before.attacks_from(by).contains(target.square);
        tactics::targets(board, by).into_iter().filter(hidden).map(move |target| (by, target))
    });
    let (by, target) =
        (direct.chain(uncovered).filter(|(_, target)| is_new(target) && matters(target)))
            .min_by_key(|(_, target)| -material::value(target.piece.into()))?;
    Some(Purpose::Attack { by: Placed::on(board, by)?, target, uncovered: by != to })
}

/// Whether the reply to a ply captures the piece on a square.
pub fn is_taken(line: &Line, ply: usize, square: Square) -> bool {
    let Some(reply) = line.played(ply + 1) else { return false };
    reply.is_capture()
        && line.position(ply + 1).board().color_at(square)
            != line.position(ply).board().color_at(square)
}

fn escapes(line: &Line, ply: usize, played: Move) -> bool {
    let (before, after) = (line.position(ply - 1).board(), line.position(ply).board());
    !matches!(played.role(), Role::King | Role::Pawn)
        && played.from().is_some_and(|from| tactics::threats_to(before, from).any())
        && tactics::threats_to(after, played.to()).is_empty()
        && !pressure::hangs(after, played.to())
        && !is_taken(line, ply, played.to())
}

/// The mover gives a piece that the line takes, and the exchange on its square does not return it.
fn is_sacrifice(line: &Line, ply: usize, played: Move) -> bool {
    let regained = line.recaptures(ply + 2) && line.sum(ply + 2) >= line.sum(ply - 1);
    ply % 2 == 1
        && !played.is_castle()
        && !played.is_promotion()
        && is_taken(line, ply, played.to())
        && material::gain(played) < material::value(played.role())
        && material::after_exchange(line.position(ply - 1).chess(), played) < 0
        && !regained
}
