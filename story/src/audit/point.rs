//! The claims about what one move is for.

use plytale_chess::{Piece, Placed};
use shakmaty::{
    Bitboard, Board, Chess, Color, File, Position as _, Role, Square, attacks, san::SanPlus,
};

use super::{
    board::{
        self, Replay, attackers, height, is_passed, loot, mobility, queue, screens, stands, way,
        wins_the_race, worth,
    },
    tactic::is_trapped,
};
use crate::claim::{Contest, Point};

/// Whether so many pieces bear on a square that `owner` holds.
pub fn is_count(count: Contest, board: &Board, square: Square, owner: Color) -> bool {
    [count.attackers, count.defenders].map(usize::from)
        == [!owner, owner].map(|c| queue(board, square, c).count())
}

pub fn holds(point: &Point, ply: usize, replay: &Replay) -> bool {
    let (played, chess) = (replay.moves[ply - 1], &replay.positions[ply]);
    let (old, new, us) = (replay.positions[ply - 1].board(), chess.board(), !chess.turn());
    let (Some(from), Some(king)) = (played.from(), new.king_of(!us)) else { return false };
    let (to, role) = (played.to(), played.role());
    let (theirs, ours) = (|p: &Placed| stands(new, *p, !us), |p: &Placed| stands(new, *p, us));
    let sees = |square: Square| new.attacks_from(to).contains(square);
    let joins = |square: Square| queue(new, square, us).count() > queue(old, square, us).count();
    let newly_sees = |square: Square| sees(square) && !old.attacks_from(from).contains(square);
    let is_hit = |p: &Placed| {
        theirs(p) && (joins(p.square) || newly_sees(p.square)) && loot(new, p.square) > 0
    };
    let is_pin = |front: &Placed, behind: &Placed| {
        theirs(front) && theirs(behind) && screens(new, front.square, behind.square)
    };
    let is_rescued = |p: &Placed| ours(p) && loot(old, p.square) > 0 && loot(new, p.square) == 0;
    let has_no_pawn = |file: File| (new.by_piece(us.pawn()) & Bitboard::from_file(file)).is_empty();
    let nears = |square: Square| to.distance(square) < from.distance(square);
    match point {
        Point::Attacks { targets, uncovered } => {
            // The piece that moved may stand behind another on the same line.
            let is_by_it = |target: &Placed| match uncovered {
                Some(by) => ours(by) && new.attacks_from(by.square).contains(target.square),
                None if played.is_castle() => true,
                None => new.piece_at(to).is_some_and(|own| {
                    attacks::attacks(to, own, shakmaty::Bitboard::EMPTY).contains(target.square)
                }),
            };
            !targets.is_empty() && targets.iter().all(|target| is_hit(target) && is_by_it(target))
        }
        Point::DoubleAttack { direct, by, uncovered } => {
            is_hit(direct)
                && sees(direct.square)
                && is_hit(uncovered)
                && ours(by)
                && attacks::between(by.square, uncovered.square).contains(from)
                && new.attacks_from(by.square).contains(uncovered.square)
        }
        Point::TakesPasser { pawn } => pawn.square == to && is_passed(old, *pawn, !us),
        Point::Eyes { target } => theirs(target) && newly_sees(target.square),
        Point::BreaksThrough => {
            let passers = |board: &Board| {
                let pawns = board.by_piece(us.pawn()).into_iter();
                pawns
                    .filter(|at| is_passed(board, Placed { piece: Piece::Pawn, square: *at }, us))
                    .count()
            };
            let mut hit = (new.attacks_from(to) & new.by_piece((!us).pawn())).into_iter();
            role == Role::Pawn
                && hit.any(|other| {
                    let mut traded = new.clone();
                    [other, to].into_iter().for_each(|square| traded.discard_piece_at(square));
                    passers(&traded) > passers(old)
                })
        }
        Point::Simplifies => {
            let offers = new.by_piece(role.of(!us)).into_iter().any(sees);
            let lead = replay.lead(ply - 1) * if us == replay.mover() { 1 } else { -1 };
            lead > 0 && (offers || played.capture().map(worth) == Some(worth(role)))
        }
        Point::Faces { target } => {
            let screens = attacks::between(to, target.square) & new.occupied();
            theirs(target)
                && screens.count() == 1
                && new.attacks_to(target.square, us, new.occupied() ^ screens).contains(to)
        }
        Point::Hits { first, second } => is_hit(first) && theirs(second) && sees(second.square),
        Point::BarsCastling => {
            let can = |chess: &Chess| chess.legal_moves().iter().filter(|m| m.is_castle()).count();
            board::passed(&replay.positions[ply - 1])
                .is_some_and(|passed| can(&passed) > can(chess))
        }
        Point::GuardsBackRank => {
            role == Role::Rook
                && height(us, to) == 1
                && new.king_of(us).is_some_and(|own| height(us, own) == 1)
        }
        Point::LeavesBackRank => role == Role::King && height(us, from) == 1 && height(us, to) == 2,
        Point::Buries { piece } => {
            theirs(piece) && mobility(new, piece.square) < mobility(old, piece.square).min(3)
        }
        Point::Closes => {
            let hits_a_pawn =
                |board: &Board, at| (board.attacks_from(at) & board.by_piece((!us).pawn())).any();
            role == Role::Pawn
                && hits_a_pawn(old, from)
                && !hits_a_pawn(new, to)
                && way(to, us).first().is_some_and(|ahead| new.pawns().contains(*ahead))
        }
        Point::KingAdvances => role == Role::King && height(us, to) > height(us, from),
        Point::Presses { target } => theirs(target) && joins(target.square),
        Point::Pins { pinned, behind } => {
            is_pin(pinned, behind)
                && attacks::between(to, behind.square).contains(pinned.square)
                && sees(pinned.square)
        }
        Point::Skewers { front, behind } => {
            is_pin(front, behind) && is_hit(front) && sees(front.square)
        }
        Point::AttacksPinned { pinned, behind } => is_pin(pinned, behind) && is_hit(pinned),
        Point::Traps { target } => is_trapped(chess, *target),
        Point::ThreatensToTrap { target, san } => board::passed(chess).is_some_and(|again| {
            let push = san.parse::<SanPlus>().ok().and_then(|san| san.san.to_move(&again).ok());
            push.is_some_and(|push| is_trapped(&board::after(&again, push), *target))
        }),
        Point::GuardIsPinned { guard, behind } => {
            is_pin(guard, behind) && new.attacks_from(guard.square).contains(to)
        }
        Point::Outnumbers { count } => {
            played.is_capture()
                && count.attackers > count.defenders
                && is_count(*count, old, to, !us)
        }
        Point::Trades { takes } => {
            played.capture() == Some((*takes).into())
                && worth((*takes).into()) == worth(role)
                && chess.capture_moves().iter().any(|reply| reply.to() == to)
        }
        Point::OffersTrade { of } => {
            role == Role::from(*of)
                && new.by_piece(role.of(!us)).into_iter().any(sees)
                && attackers(new, to, us).any()
        }
        Point::Defends { piece } => is_rescued(piece) && joins(piece.square),
        Point::Shields { piece } => {
            is_rescued(piece)
                && attackers(old, piece.square, !us)
                    .into_iter()
                    .any(|by| attacks::between(by, piece.square).contains(to))
        }
        Point::Unpins { piece } => ours(piece) && is_unpinned(old, new, *piece),
        Point::AvoidsTrade => {
            let is_hit = |board: &Board, at| (attackers(board, at, !us) & board.knights()).any();
            role == Role::Bishop && is_hit(old, from) && !is_hit(new, to)
        }
        Point::Leaves { piece } => ours(piece) && loot(new, piece.square) > 0,
        Point::AimsAt { square } => king.distance(square.0) == 1 && joins(square.0),
        Point::NearsKing => nears(king) && attacks::king_attacks(king).into_iter().any(newly_sees),
        Point::StripsKing => {
            played.capture() == Some(Role::Pawn)
                && king.file().distance(to.file()) <= 1
                && king.distance(to) <= 2
                && height(!us, to) > height(!us, king)
        }
        Point::Storms { hits } => {
            role == Role::Pawn
                && king.file().distance(to.file()) <= 2
                && hits.is_none_or(|pawn| theirs(&pawn) && sees(pawn.square))
        }
        Point::HuntsPasser { pawn } => is_passed(new, *pawn, !us) && newly_sees(pawn.square),
        Point::TakesCentre => role == Role::Pawn && off_centre(to) == 1,
        Point::Prepares { san } => {
            let is_safe = |chess: &Chess| {
                let next = san.parse::<SanPlus>().ok().and_then(|san| san.san.to_move(chess).ok());
                next.is_some_and(|next| board::swap(chess, next) >= 0)
            };
            board::passed(chess).is_some_and(|again| is_safe(&again))
                && !is_safe(&replay.positions[ply - 1])
        }
        Point::StopsCastling => {
            chess.castles().has_color(!us) && (chess.is_check() || king.distance(to) == 1)
        }
        Point::KingStepsAside { from: by } => {
            let lines_up =
                |square| old.attacks_to(square, !us, Bitboard::EMPTY).contains(by.square);
            role == Role::King && theirs(by) && lines_up(from) && !lines_up(to)
        }
        Point::OpensFile { file, at_king } => {
            let file = File::from(*file);
            role == Role::Pawn
                && from.file() == file
                && has_no_pawn(file)
                && (!at_king || king.file().distance(file) <= 1)
        }
        Point::TakesFile { file } => {
            role == Role::Rook && to.file() == File::from(*file) && has_no_pawn(to.file())
        }
        Point::Challenges { pawn } => {
            role == Role::Pawn && pawn.piece == Piece::Pawn && theirs(pawn) && sees(pawn.square)
        }
        Point::Invades => height(us, to) >= 5 && height(us, to) > height(us, from),
        Point::MakesPasser { pawn } => {
            let origin = if pawn.square == to { from } else { pawn.square };
            is_passed(new, *pawn, us) && !is_passed(old, Placed { square: origin, ..*pawn }, us)
        }
        Point::Runs { outruns } => {
            is_passed(new, Placed { piece: Piece::Pawn, square: to }, us)
                && (!outruns || wins_the_race(new, to, !us))
        }
        Point::Blockades { pawn } => {
            is_passed(new, *pawn, !us) && way(pawn.square, !us).first() == Some(&to)
        }
        Point::Watches { pawn } => {
            let way = way(pawn.square, !us);
            let follows = role == Role::King && way.last().is_some_and(|goal| nears(*goal));
            is_passed(new, *pawn, !us) && (follows || way.into_iter().any(sees))
        }
        Point::Escorts { pawn } => {
            is_passed(new, *pawn, us)
                && (sees(pawn.square) || way(pawn.square, us).into_iter().take(1).any(sees))
        }
        Point::Opposition => {
            let gap = [king.file().distance(to.file()), king.rank().distance(to.rank())];
            role == Role::King && matches!(gap, [0, 2] | [2, 0])
        }
        Point::Approaches { pawn } => role == Role::King && theirs(pawn) && nears(pawn.square),
        Point::Centralises => off_centre(to) < off_centre(from),
        Point::Frees { piece } => {
            ours(piece) && mobility(new, piece.square) > mobility(old, piece.square)
        }
        Point::GainsSpace => role == Role::Pawn && height(us, to) >= 4,
        Point::Activates => mobility(new, to) > mobility(old, from),
        Point::HeadsFor { square } | Point::Covers { square } => newly_sees(square.0),
        Point::Supports { piece } => ours(piece) && joins(piece.square),
    }
}

/// A dearer piece stood behind it on an enemy's line, and no longer does.
pub fn is_unpinned(old: &Board, new: &Board, piece: Placed) -> bool {
    let is_dearer = |role: Role| role == Role::King || worth(role) > worth(piece.piece.into());
    let is_freed = |square: Square| {
        let pinners = |board: &Board| {
            super::concept::pinners(board, piece.square, square).collect::<Vec<_>>()
        };
        screens(old, piece.square, square)
            && (!screens(new, piece.square, square)
                || pinners(old) != pinners(new)
                || old.role_at(square) != new.role_at(square))
    };
    old.iter().any(|(square, behind)| is_dearer(behind.role) && is_freed(square))
}

fn off_centre(square: Square) -> i32 {
    (2 * square.file() as i32 - 7).abs().max((2 * square.rank() as i32 - 7).abs())
}
