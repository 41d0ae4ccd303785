//! Attacks on pieces, and the captures that come of them.

use plytale_chess::{Piece, Placed, concepts, material, pressure, tactics};
use shakmaty::{Bitboard, Board, Position as _, Role, attacks};

use super::{Finder, Ply, count};
use crate::claim::Point;

pub const FINDERS: &[Finder] = &[
    traps,
    attacks_pinned,
    skewers,
    guard_is_pinned,
    attacks,
    hits,
    threatens_to_trap,
    pins,
    outnumbers,
    trades,
    offers_trade,
    simplifies,
    faces,
    presses,
    eyes,
];

/// The men that the move makes it possible to win, dearest first.
fn targets(ply: &Ply) -> Vec<Placed> {
    let mut targets = ply.enemies(Bitboard::FULL);
    targets.retain(|target| {
        let is_direct = ply.after.attacks_from(ply.to).contains(target.square);
        let is_new = ply.adds_to(target.square) || ply.newly_seen().contains(target.square);
        // A piece that takes in a trade is gone before its own attack counts.
        let is_spent = is_direct && ply.is_taken() && ply.played.is_capture();
        let is_an_offer =
            ply.role() == target.piece.into() && is_direct && offers_trade(ply).is_some();
        !is_an_offer
            && is_new
            && !is_spent
            && pressure::hangs(ply.after, target.square)
            && !pressure::hangs(ply.before, target.square)
    });
    targets
}

fn attacks(ply: &Ply) -> Option<Point> {
    let mut targets = targets(ply);
    // A pawn is often attacked in passing. Beside a piece, it counts if the line goes for it.
    let is_heeded = |pawn: &Placed| {
        let is_near_king = ply.enemy_king().is_some_and(|king| king.distance(pawn.square) == 1);
        is_near_king || ply.follow_ups().any(|next| next.to() == pawn.square)
    };
    let is_alone = targets.iter().all(|target| target.piece == Piece::Pawn);
    let is_safe = !pressure::hangs(ply.after, ply.to);
    targets.retain(|t| t.piece != Piece::Pawn || is_heeded(t) || is_alone || is_safe);
    targets.truncate(2);
    if let Some(double) = double_attack(ply, &targets) {
        return Some(double);
    }
    let first = *targets.first()?;
    let is_own = |target: &Placed| {
        ply.played.is_castle()
            || pressure::bearing(ply.after, target.square, ply.side).contains(ply.to)
    };
    if is_own(&first) {
        targets.retain(is_own);
        return Some(Point::Attacks { targets, uncovered: None });
    }
    let on_it = |board: &Board| board.attacks_to(first.square, ply.side, board.occupied());
    let by = Placed::on(ply.after, (on_it(ply.after) & !on_it(ply.before)).first()?)?;
    Some(Point::Attacks { targets: vec![first], uncovered: Some(by) })
}

/// A knight attacks a piece that must move, and a bishop that it may then take.
fn hits(ply: &Ply) -> Option<Point> {
    let first = *targets(ply).first().filter(|first| first.piece != Piece::Pawn)?;
    let bishops = ply.enemies(ply.newly_seen() & ply.after.bishops());
    let second = bishops.into_iter().find(|second| *second != first)?;
    (ply.role() == Role::Knight && ply.stays() && ply.newly_seen().contains(first.square))
        .then_some(Point::Hits { first, second })
}

fn double_attack(ply: &Ply, targets: &[Placed]) -> Option<Point> {
    let pieces = targets.iter().filter(|target| target.piece != Piece::Pawn);
    let is_direct = |target: &&Placed| ply.after.attacks_from(ply.to).contains(target.square);
    let (direct, hidden): (Vec<&Placed>, Vec<&Placed>) = pieces.partition(is_direct);
    let (direct, uncovered) = (**direct.first()?, **hidden.first()?);
    let attackers = ply.after.attacks_to(uncovered.square, ply.side, ply.after.occupied());
    let by = attackers
        .into_iter()
        .find(|by| attacks::between(*by, uncovered.square).contains(ply.from))?;
    Some(Point::DoubleAttack { direct, by: Placed::on(ply.after, by)?, uncovered })
}

fn attacks_pinned(ply: &Ply) -> Option<Point> {
    targets(ply).into_iter().filter(|target| target.piece != Piece::Pawn).find_map(|pinned| {
        let pin = pressure::pin_on(ply.after, pinned.square)?;
        let was_pinned = pressure::pin_on(ply.before, pinned.square) == Some(pin);
        was_pinned.then_some(Point::AttacksPinned { pinned, behind: pin.behind })
    })
}

fn pins(ply: &Ply) -> Option<Point> {
    let seen = ply.enemies(ply.after.attacks_from(ply.to)).into_iter().filter(|_| ply.stays());
    seen.filter(|pinned| pinned.piece != Piece::Pawn).find_map(|pinned| {
        let behind = pinned_to(ply, pinned)?;
        pressure::pin_on(ply.before, pinned.square)
            .is_none()
            .then_some(Point::Pins { pinned, behind })
    })
}

/// What the piece that moved pins another to. A queen is pinned even by a piece that she can take.
fn pinned_to(ply: &Ply, pinned: Placed) -> Option<Placed> {
    let plain = pressure::pin_on(ply.after, pinned.square).filter(|pin| pin.by.square == ply.to);
    plain.map(|pin| pin.behind).or_else(|| {
        let behind = pressure::behind(ply.after, ply.to, pinned.square)?;
        let is_held = pinned.piece == Piece::Queen && behind.piece == Piece::King;
        (is_held && ply.role() != Role::Queen && tactics::is_defended(ply.after, ply.to))
            .then_some(behind)
    })
}

fn skewers(ply: &Ply) -> Option<Point> {
    targets(ply).into_iter().filter(|_| ply.stays()).find_map(|front| {
        let behind = pressure::behind(ply.after, ply.to, front.square)?;
        let mut cleared = ply.after.clone();
        cleared.discard_piece_at(front.square);
        let value = |piece: Placed| material::value(piece.piece.into());
        (value(front) >= value(behind).max(3) && pressure::hangs(&cleared, behind.square))
            .then_some(Point::Skewers { front, behind })
    })
}

fn traps(ply: &Ply) -> Option<Point> {
    let trapped = concepts::trapped_pieces(ply.line.position(ply.number).chess());
    let is_free = |target: &Placed| {
        pressure::pin_on(ply.after, target.square).is_none() && pinned_to(ply, *target).is_none()
    };
    // A piece that another can shield or avenge is not lost, and the line shows which it is.
    let falls = |target: &Placed| {
        let fled = ply.reply().filter(|reply| reply.from() == Some(target.square));
        let square = fled.map_or(target.square, |fled| fled.to());
        ply.follow_ups().take(2).any(|next| next.is_capture() && next.to() == square)
    };
    // The defender may give another piece for the pawn that does the trapping.
    let is_bought_off = ply.is_taken()
        && ply.role() == Role::Pawn
        && ply.reply().is_some_and(|reply| reply.role() != Role::Pawn)
        && ply.line.recaptures(ply.number + 2);
    // A piece that a pawn traps can often be taken at leisure.
    let is_by_a_pawn =
        |target: &Placed| ply.role() == Role::Pawn && ply.newly_seen().contains(target.square);
    let is_lost = |target: &Placed| {
        is_by_a_pawn(target) && !gets_away(ply, *target)
            || targets(ply).contains(target) && falls(target)
    };
    let target = trapped.into_iter().find(|target| is_free(target) && is_lost(target))?;
    (ply.stays() || is_bought_off).then_some(Point::Traps { target })
}

/// The line shows the piece stepping to safety, as it can once a threat elsewhere has freed a square.
fn gets_away(ply: &Ply, target: Placed) -> bool {
    let mut later = ply.line.moves().zip(1..).skip(ply.number);
    let first =
        later.find(|(own, _)| own.to() == target.square || own.from() == Some(target.square));
    first.is_some_and(|(flight, number)| {
        !flight.is_capture() && !pressure::hangs(ply.line.position(number).board(), flight.to())
    })
}

/// A pawn's second step would trap a piece, and the line shows that the enemy must see to it.
fn threatens_to_trap(ply: &Ply) -> Option<Point> {
    let again = ply.line.position(ply.number).passed().filter(|_| ply.role() == Role::Pawn)?;
    let pushes = again.chess().legal_moves().into_iter().filter(|m| m.role() == Role::Pawn);
    let is_new = |push: &_| !ply.line.position(ply.number - 1).chess().is_legal(*push);
    pushes.filter(|push| !push.is_capture() && !push.is_promotion() && is_new(push)).find_map(
        |push| {
            let pushed = again.after(push);
            let is_hit = |t: &Placed| pushed.board().attacks_from(push.to()).contains(t.square);
            let is_free = |t: &Placed| pressure::pin_on(pushed.board(), t.square).is_none();
            let mut trapped = concepts::trapped_pieces(pushed.chess()).into_iter();
            let target = trapped.find(|target| is_hit(target) && is_free(target))?;
            (ply.stays() && !pressure::hangs(pushed.board(), push.to()))
                .then(|| Point::ThreatensToTrap { target, san: again.san(push) })
        },
    )
}

fn guard_is_pinned(ply: &Ply) -> Option<Point> {
    let guards = ply.after.attacks_to(ply.to, !ply.side, ply.after.occupied());
    let (guard, pin) = ply.enemies(guards).into_iter().find_map(|guard| {
        let pin = pressure::pin_on(ply.after, guard.square)?;
        let is_off_the_line = !attacks::aligned(pin.by.square, guard.square, ply.to);
        is_off_the_line.then_some((guard, pin))
    })?;
    // The pin matters only if the guard would otherwise have won the exchange.
    let matters =
        guards.count() == 1 || material::value(guard.piece.into()) < material::value(ply.role());
    let is_taken_by_it = ply.reply().is_some_and(|reply| reply.from() == Some(guard.square));
    let is_bold = ply.played.capture().map_or(0, material::value) <= material::value(ply.role());
    (ply.played.is_capture() && matters && is_bold && (!ply.is_taken() || is_taken_by_it))
        .then_some(Point::GuardIsPinned { guard, behind: pin.behind })
}

fn outnumbers(ply: &Ply) -> Option<Point> {
    let taken = ply.before.role_at(ply.to).filter(|_| !ply.line.recaptures(ply.number))?;
    let count = count(ply.before, ply.to, !ply.side);
    (count.defenders > 0
        && count.attackers > count.defenders
        && material::value(taken) <= material::value(ply.role())
        && pressure::hangs(ply.before, ply.to))
    .then_some(Point::Outnumbers { count })
}

fn trades(ply: &Ply) -> Option<Point> {
    let takes = ply.played.capture().filter(|_| !ply.line.recaptures(ply.number))?;
    let is_even = material::value(takes) == material::value(ply.role());
    (is_even
        && ply.is_taken()
        && !pressure::hangs(ply.before, ply.to)
        && !ply.played.is_promotion())
    .then_some(Point::Trades { takes: takes.into() })
}

fn offers_trade(ply: &Ply) -> Option<Point> {
    let twins = ply.newly_seen() & ply.after.by_piece(ply.role().of(!ply.side));
    let is_offer = ply.role() != Role::Pawn && !ply.played.is_capture() && twins.any();
    (is_offer && tactics::is_defended(ply.after, ply.to) && !pressure::hangs(ply.after, ply.to))
        .then(|| Point::OffersTrade { of: ply.role().into() })
}

fn simplifies(ply: &Ply) -> Option<Point> {
    let is_a_trade =
        ply.role() != Role::Pawn && trades(ply).or_else(|| offers_trade(ply)).is_some();
    (is_a_trade && material::lead(ply.before, ply.side) >= 2 - i32::from(ply.role() == Role::Queen))
        .then_some(Point::Simplifies)
}

fn faces(ply: &Ply) -> Option<Point> {
    let royals = ply.after.by_color(!ply.side) & (ply.after.kings() | ply.after.queens());
    let is_faced = |target: &Placed| {
        let screen =
            (attacks::between(ply.to, target.square) & ply.after.occupied()).single_square();
        let is_own_piece = |screen| super::officers(ply.after, ply.side).contains(screen);
        ply.after.attacks_to(target.square, ply.side, Bitboard::EMPTY).contains(ply.to)
            && !attacks::aligned(ply.from, ply.to, target.square)
            && screen.is_some_and(is_own_piece)
    };
    let target = tactics::dearest_first(ply.after, royals, !ply.side).into_iter().find(is_faced)?;
    ply.stays().then_some(Point::Faces { target })
}

fn presses(ply: &Ply) -> Option<Point> {
    let is_pressed = |target: &Placed| {
        let count = count(ply.after, target.square, !ply.side);
        let is_used = ply.follow_ups().any(|next| next.to() == target.square);
        ply.adds_to(target.square) && (is_used || count.attackers >= count.defenders.max(2))
    };
    let target = ply.enemies(Bitboard::FULL).into_iter().find(is_pressed)?;
    ply.stays().then_some(Point::Presses { target })
}

fn eyes(ply: &Ply) -> Option<Point> {
    let target = *ply.enemies(ply.newly_seen()).first()?;
    (ply.stays() && !ply.played.is_capture()).then_some(Point::Eyes { target })
}
