//! The claims about how a mistake came about.

use plytale_chess::{Piece, Placed};
use shakmaty::{
    Board, Color, File, Move, Position as _, Role, Square, attacks::between, san::SanPlus,
};

use super::{
    Checked, Past,
    board::{
        Replay, after, attackers, fen, height, is_passed, loot, mobility, queue, screens, stands,
        way, wins_the_race, worth,
    },
    concept,
    headline::accounts_for,
    point::is_count,
    tactic::is_a_threat,
};
use crate::claim::{Cause, PriorMove, TradeFlaw};

pub fn holds(cause: &Cause, replay: &Replay, past: &Past) -> Checked<bool> {
    let Some((mistake, reply)) = past.game.played(past.game.len()).zip(replay.moves.first()) else {
        return Ok(false);
    };
    let before = past.game.position(past.game.len() - 1).chess();
    let (old, new, us) = (before.board(), replay.positions[0].board(), before.turn());
    let (Some(from), Some(king)) = (mistake.from(), new.king_of(us)) else { return Ok(false) };
    let (to, role) = (mistake.to(), mistake.role());
    let (theirs, ours) = (|p: &Placed| stands(new, *p, !us), |p: &Placed| stands(new, *p, us));
    let hangs = |p: &Placed| ours(p) && loot(new, p.square) > 0;
    let sees = |p: &Placed, square: Square| queue(new, square, !us).contains(p.square) && theirs(p);
    let left = |guard: &Placed, square: Square| {
        guard.square == from
            && stands(old, *guard, us)
            && queue(old, square, us).contains(from)
            && !new.attacks_from(to).contains(square)
    };
    let is_used =
        |square: Square| replay.moves.iter().step_by(2).any(|played| played.to() == square);
    Ok(match cause {
        Cause::IgnoresThreat(threat) => {
            let first = threat.line.first().and_then(|san| san.parse::<SanPlus>().ok());
            let is_it = |first: SanPlus| {
                first.san.to_move(&replay.positions[0]).is_ok_and(|m| m == *reply)
                    || lands(&first, *reply)
            };
            is_a_threat(threat, before) && first.is_some_and(is_it)
        }
        Cause::Unguards { guard, square } => left(guard, *square) && is_used(*square),
        Cause::LeavesLoose(piece) => {
            ours(piece)
                && worth(piece.piece.into()) > 1
                && attackers(new, piece.square, us).is_empty()
        }
        Cause::LeavesHanging { piece, count, since } => {
            hangs(piece)
                && loot(old, piece.square) > 0
                && is_count(*count, new, piece.square, us)
                && since.as_ref().is_none_or(|last| made_the_threat(last, *piece, past))
        }
        Cause::SavesOne { saved, left } => {
            role == Role::from(*saved) && loot(old, from) > 0 && loot(new, to) == 0 && hangs(left)
        }
        Cause::StepsIntoCapture { piece, by, count } => {
            piece.square == to && hangs(piece) && sees(by, to) && is_count(*count, new, to, us)
        }
        Cause::TakesGuarded { took, by, count } => {
            took.square == to
                && stands(old, *took, !us)
                && sees(by, to)
                && is_count(*count, new, to, us)
        }
        Cause::Abandons { guard, piece } => left(guard, piece.square) && hangs(piece),
        Cause::Opens { by, square, exposed } => {
            sees(by, square.0)
                && between(by.square, square.0).contains(from)
                && new.role_at(square.0) == exposed.map(Role::from)
        }
        Cause::CutsOff { guard, square } => {
            ours(guard)
                && old.attacks_from(guard.square).contains(square.0)
                && between(guard.square, square.0).contains(to)
        }
        Cause::WalksInto { piece } => {
            let is_lined_up = |chess: &shakmaty::Chess| {
                let board = chess.board();
                board.attacks_to(to, !us, board.occupied() & !board.by_color(us)).any()
            };
            piece.square == to && ours(piece) && replay.positions.iter().skip(1).any(is_lined_up)
        }
        Cause::GivesTempo { piece } => {
            piece.square == to && ours(piece) && loot(replay.positions[1].board(), to) > 0
        }
        Cause::TakesFlight { square } => {
            let end = replay.end();
            square.0 == to
                && end.is_checkmate()
                && end.board().king_of(us).is_some_and(|king| king.distance(to) == 1)
        }
        Cause::Loosens => {
            role == Role::Pawn && king.file().distance(from.file()) <= 1 && king.distance(from) <= 2
        }
        Cause::WalksOut => {
            let is_ahead = |pawn: Square| {
                pawn.file().distance(to.file()) < 2 && height(us, pawn) > height(us, to)
            };
            role == Role::King
                && height(us, to) >= 3
                && height(us, to) > height(us, from)
                && new.by_piece((!us).queen()).any()
                && !new.by_piece(us.pawn()).into_iter().any(is_ahead)
        }
        Cause::OpensFile { file } => {
            let is_on_it = |square: Square| square.file() == File::from(*file);
            role == Role::Pawn
                && is_on_it(from)
                && !new.by_piece(us.pawn()).into_iter().any(is_on_it)
        }
        Cause::EntersPawnEnding => {
            let has_pieces = |board: &Board| board.occupied() != board.pawns() | board.kings();
            mistake.is_capture()
                && has_pieces(old)
                && replay.positions.iter().take(2).any(|chess| !has_pieces(chess.board()))
        }
        Cause::Trades { line, spoils } => {
            let run = Replay::new(&fen(before), line)?;
            run.moves.first() == Some(&mistake) && accounts_for(spoils, &run)
        }
        Cause::TradesOff { gives, takes, flaw } => {
            is_traded(mistake, *gives, *takes, replay)
                && flaw.is_none_or(|flaw| is_flawed(flaw, old, from, to))
        }
        Cause::AllowsTrade { gives, takes, flaw } => replay.positions.iter().any(|chess| {
            chess.capture_moves().iter().any(|capture| {
                let ends = [capture.from().unwrap_or(capture.to()), capture.to()];
                let [own, other] = if chess.turn() == us { ends } else { [ends[1], ends[0]] };
                let roles = [own, other].map(|square| chess.board().role_at(square));
                roles == [*gives, *takes].map(|piece| Some(piece.into()))
                    && is_flawed(*flaw, chess.board(), own, other)
            })
        }),
        Cause::PinsItself { piece, behind } => {
            piece.square == to && ours(piece) && ours(behind) && screens(new, to, behind.square)
        }
        Cause::LinesUp { piece, by } => {
            let between = between(by.square, to) & new.occupied();
            piece.square == to
                && ours(piece)
                && theirs(by)
                && new.attacks_to(to, !us, new.occupied() ^ between).contains(by.square)
                && between.count() == 1
        }
        Cause::CastlesIntoStorm => {
            let storms = |played: &Move| {
                played.role() == Role::Pawn && played.to().file().distance(king.file()) <= 2
            };
            mistake.is_castle() && replay.moves.iter().step_by(2).any(storms)
        }
        Cause::ReleasesTension => is_traded(mistake, Piece::Pawn, Piece::Pawn, replay),
        Cause::ShutsIn { piece } if piece.piece == Piece::Pawn => {
            ours(piece) && way(piece.square, us).first() == Some(&to)
        }
        Cause::ShutsIn { piece } => {
            ours(piece) && mobility(new, piece.square) < mobility(old, piece.square).min(3)
        }
        Cause::Sidelines { piece } => {
            let is_aside =
                height(us, to) < height(us, from) || matches!(to.file(), File::A | File::H);
            piece.square == to && ours(piece) && is_aside && mobility(new, to) < mobility(old, from)
        }
        Cause::LosesTime { undeveloped } => at_home(new, us) == usize::from(*undeveloped),
        Cause::ReleasesPin { piece } => {
            let is_pinned = |board: &Board| {
                let is_dearer = |at: &Square| {
                    board.role_at(*at).is_some_and(|role| {
                        role == Role::King || worth(role) > worth(piece.piece.into())
                    })
                };
                let behind = board.by_color(!us).into_iter().filter(is_dearer);
                behind.filter(|behind| screens(board, piece.square, *behind)).count()
            };
            theirs(piece)
                && old.attacks_from(from).contains(piece.square)
                && is_pinned(new) < is_pinned(old)
        }
        Cause::Weakens { feature } => {
            let mut soon = replay.positions[0].capture_moves().into_iter().flat_map(|capture| {
                let taken = after(&replay.positions[0], capture);
                let back: Vec<_> =
                    taken.capture_moves().iter().map(|back| after(&taken, *back)).collect();
                back.into_iter().chain([taken])
            });
            role == Role::Pawn
                && !concept::holds(*feature, before)
                && (concept::holds(*feature, &replay.positions[0])
                    || soon.any(|chess| concept::holds(*feature, &chess)))
        }
        Cause::TakesKnightSquare => {
            let knights = attackers(old, to, us) & old.knights();
            role == Role::Pawn && knights.into_iter().any(|knight| height(us, knight) == 1)
        }
        Cause::GrabsPawn => mistake.capture() == Some(Role::Pawn),
        // What the move is worth is the engine's word.
        Cause::TooSlow => !mistake.is_capture() && !replay.positions[0].is_check(),
        Cause::LeavesSquare { pawn } => {
            is_passed(new, *pawn, !us)
                && wins_the_race(new, pawn.square, !us)
                && !wins_the_race(old, pawn.square, us)
        }
        Cause::Strays { pawn } => {
            new.role_at(pawn.square) == Some(Role::Pawn)
                && to.distance(pawn.square) > from.distance(pawn.square)
        }
        Cause::Unblocks { pawn } => {
            is_passed(new, *pawn, !us) && way(pawn.square, !us).first() == Some(&from)
        }
        Cause::GivesUpCastling => {
            before.castles().has_color(us) && role == Role::King && !mistake.is_castle()
        }
        Cause::EmptyThreat { target } => {
            theirs(target)
                && new.attacks_from(to).contains(target.square)
                && reply.from() == Some(target.square)
        }
    })
}

/// How many of a colour's knights and bishops are on its first rank.
fn at_home(board: &Board, color: Color) -> usize {
    let is_at_home = |(square, piece): &(Square, shakmaty::Piece)| {
        piece.color == color && worth(piece.role) == 3 && height(color, *square) == 1
    };
    board.iter().filter(is_at_home).count()
}

/// The same piece to the same square, whether or not it takes there.
pub fn lands(san: &SanPlus, played: Move) -> bool {
    matches!(san.san, shakmaty::san::San::Normal { role, to, .. } if (role, to) == (played.role(), played.to()))
}

fn is_traded(mistake: Move, gives: Piece, takes: Piece, replay: &Replay) -> bool {
    (mistake.role(), mistake.capture()) == (gives.into(), Some(takes.into()))
        && replay.positions[0].capture_moves().iter().any(|reply| reply.to() == mistake.to())
}

/// `own` holds the erring side's piece, and `other` the one that it is traded for.
fn is_flawed(flaw: TradeFlaw, board: &Board, own: Square, other: Square) -> bool {
    let Some((us, king)) = board.color_at(own).and_then(|us| Some((us, board.king_of(!us)?)))
    else {
        return false;
    };
    let signed = |(_, piece): (Square, shakmaty::Piece)| {
        worth(piece.role) * if piece.color == us { 1 } else { -1 }
    };
    let is_fixed = |pawn: &Square| {
        let ahead = way(*pawn, !us).first().and_then(|ahead| board.role_at(*ahead));
        pawn.is_dark() == other.is_dark() && ahead == Some(Role::Pawn)
    };
    match flaw {
        TradeFlaw::Behind => board.iter().map(signed).sum::<i32>() < 0,
        TradeFlaw::Undeveloped => height(!us, other) == 1 && height(us, own) > 1,
        TradeFlaw::BadBishop => {
            board.bishops().contains(other)
                && board.by_piece((!us).pawn()).into_iter().filter(is_fixed).count() >= 2
        }
        TradeFlaw::Pinned => {
            board.by_color(!us).into_iter().any(|behind| screens(board, other, behind))
        }
        TradeFlaw::KingInCentre => {
            board.queens().contains(other) && matches!(king.file(), File::D | File::E)
        }
        TradeFlaw::BishopPair => {
            board.bishops().contains(own)
                && board.knights().contains(other)
                && board.bishops().count() == 4
        }
        TradeFlaw::Active => mobility(board, own) > mobility(board, other),
        TradeFlaw::WeakSquares { are_dark } => {
            let pawns = board.by_piece(us.pawn()).into_iter();
            let central = pawns.filter(|pawn| (File::C..=File::F).contains(&pawn.file()));
            let lean: i32 =
                central.map(|pawn| if pawn.is_dark() == are_dark { -1 } else { 1 }).sum();
            board.bishops().contains(own) && own.is_dark() == are_dark && lean > 0
        }
        TradeFlaw::Lagging => at_home(board, !us) >= at_home(board, us) + 2,
        TradeFlaw::Attacker => board.attacks_from(own).into_iter().any(|s| s.distance(king) == 1),
    }
}

fn made_the_threat(last: &PriorMove, piece: Placed, past: &Past) -> bool {
    let Some(ply) = past.game.len().checked_sub(2) else { return false };
    Replay::new(&fen(past.game.position(ply).chess()), [&last.san]).is_ok_and(|replay| {
        let (old, new) = (replay.positions[0].board(), replay.end().board());
        new == past.game.position(ply + 1).board()
            && loot(old, piece.square) == 0
            && last.uncovered
                != queue(new, piece.square, replay.mover()).contains(replay.moves[0].to())
    })
}
