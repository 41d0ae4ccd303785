//! How a move meets the other side's idea.

use plytale_chess::{Line, Piece, Placed, Position, material, passers, pressure};
use shakmaty::{Bitboard, Board, Color, Move, Role, Square, attacks};

use super::{Blow, probe};
use crate::{
    claim::{Cause, Chance, Defence, Headline, SquareName},
    oracle::{Asked, Oracle},
    point,
    purpose::is_taken,
};

/// The first move of a line, against a blow.
struct Reply<'a> {
    line: &'a Line,
    played: Move,
    side: Color,
    before: &'a Board,
    after: &'a Board,
    blow: &'a Blow,
    /// The blow's first move.
    strike: Move,
}

/// How the better move, which starts `line`, meets the refutation of the mistake.
pub fn find(
    line: &Line,
    blow: &Blow,
    cause: Option<&Cause>,
    oracle: &Oracle,
) -> Asked<Option<Headline>> {
    let Some(reply) = Reply::new(line, blow) else { return Ok(None) };
    // The reply to a trade only takes back, and there is nothing to meet.
    if let Some(
        cause @ (Cause::Trades { .. }
        | Cause::TradesOff { .. }
        | Cause::ReleasesTension
        | Cause::EntersPawnEnding),
    ) = cause
    {
        return Ok(reply.keeps(cause).map(|by| Headline::Meets { san: blow.san.clone(), by }));
    }
    let on_the_board = (reply.rescues(cause).filter(|_| !blow.mates))
        .or_else(|| reply.removes())
        .or_else(|| cause.and_then(|cause| reply.keeps(cause)))
        .or_else(|| reply.prevents());
    let by = match on_the_board {
        None => reply.answers(oracle)?.or_else(|| cause.and_then(|cause| reply.keeps_safe(cause))),
        found => found,
    };
    Ok(by.map(|by| Headline::Meets { san: blow.san.clone(), by }))
}

/// It gets a piece out of danger.
pub fn is_a_rescue(claim: &Headline) -> bool {
    matches!(
        claim,
        Headline::Meets {
            by: Defence::Saves { .. }
                | Defence::TradesOff { .. }
                | Defence::Defends { .. }
                | Defence::StepsAway { .. },
            ..
        }
    )
}

/// How the reply to a mistake, which starts `line`, takes away the chance that was missed.
pub fn of_chance(line: &Line, chance: &Blow) -> Option<Headline> {
    let is_still_there = |reply: &Reply| {
        let again = line.start().passed();
        again.is_none_or(|again| probe::again(&again, reply.strike).is_some())
    };
    let reply = Reply::new(line, chance).filter(is_still_there)?;
    let by = reply.rescues(None).or_else(|| reply.removes()).or_else(|| reply.prevents());
    by.map(|by| Headline::Meets { san: chance.san.clone(), by })
}

impl<'a> Reply<'a> {
    fn new(line: &'a Line, blow: &'a Blow) -> Option<Reply<'a>> {
        let (played, strike) = line.played(1).zip(blow.first())?;
        let (before, after) = (line.start().board(), line.position(1).board());
        Some(Reply { line, played, side: line.mover(), before, after, blow, strike })
    }

    fn position(&self) -> &Position {
        self.line.position(1)
    }

    /// The engine plays the blow all the same, so nothing has stopped it.
    fn comes_anyway(&self) -> bool {
        self.line.played(2).is_some()
            && self.line.played(2) == probe::again(self.position(), self.strike)
    }

    fn moved(&self) -> Option<Placed> {
        Placed::on(self.before, self.played.from()?)
    }

    fn own(&self, square: Square) -> Option<Placed> {
        Placed::on(self.before, square).filter(|_| self.before.color_at(square) == Some(self.side))
    }

    /// It sees to the piece that was hanging.
    fn rescues(&self, cause: Option<&Cause>) -> Option<Defence> {
        // The mistake may have moved that piece, to a square that was no better.
        let moved_in_vain = match cause {
            Some(Cause::StepsIntoCapture { piece, .. } | Cause::WalksInto { piece }) => {
                self.moved().filter(|moved| moved.piece == piece.piece)
            }
            Some(Cause::TakesGuarded { .. }) => self.moved(),
            _ => None,
        };
        let taken = self.own(self.strike.to()).filter(|_| self.strike.is_capture());
        let victim = self.blow.victim.filter(|victim| self.own(victim.square) == Some(*victim));
        let mut at_risk = victim.into_iter().chain(taken).chain(moved_in_vain);
        let piece = at_risk.find(|piece| pressure::hangs(self.before, piece.square))?;
        let to = self.played.to();
        if Some(piece) == self.moved() && !self.played.is_castle() {
            let is_trade = self.played.capture().map(material::value)
                >= Some(material::value(self.played.role()));
            return match pressure::hangs(self.after, to) || is_taken(self.line, 1, to) {
                true => is_trade.then_some(Defence::TradesOff { piece }),
                false => Some(Defence::Saves { piece }),
            };
        }
        if pressure::hangs(self.after, piece.square)
            || self.after.color_at(piece.square) != Some(self.side)
        {
            return None;
        }
        let [had, has] =
            [self.before, self.after].map(|b| point::count(b, piece.square, self.side));
        let attackers = pressure::bearing(self.before, piece.square, !self.side);
        match Placed::on(self.before, to) {
            Some(attacker) if attackers.contains(to) => Some(Defence::Removes { piece: attacker }),
            _ => self
                .blocks(attackers, piece.square)
                .or((has.defenders > had.defenders).then_some(Defence::Defends { piece })),
        }
    }

    /// It takes a piece that the blow needs.
    fn removes(&self) -> Option<Defence> {
        let piece =
            Placed::on(self.before, self.played.to()).filter(|_| self.played.is_capture())?;
        let is_used = |played: &Move| {
            played.from() == Some(piece.square) && Piece::from(played.role()) == piece.piece
        };
        self.blow.moves.iter().take(2).any(is_used).then_some(Defence::Removes { piece })
    }

    fn blocks(&self, attackers: Bitboard, square: Square) -> Option<Defence> {
        let is_cut = |by: &Square| {
            attacks::between(*by, square).contains(self.played.to())
                && self.before.attacks_from(*by).contains(square)
        };
        let by = attackers.into_iter().find(is_cut).filter(|_| !self.played.is_castle())?;
        Some(Defence::Blocks { by: Placed::on(self.before, by)?, square: SquareName(square) })
    }

    /// It leaves in place what the mistake moved.
    fn keeps(&self, cause: &Cause) -> Option<Defence> {
        let guards = |guard: Placed, square: Square| {
            let now = if self.moved() == Some(guard) { self.played.to() } else { guard.square };
            let still = pressure::bearing(self.after, square, self.side).contains(now);
            (still && !self.comes_anyway())
                .then_some(Defence::KeepsGuard { guard, square: SquareName(square) })
        };
        match cause {
            Cause::Unguards { guard, square } => guards(*guard, *square),
            Cause::Abandons { guard, piece } => {
                guards(*guard, piece.square).filter(|_| self.moved() != Some(*piece))
            }
            Cause::CutsOff { guard, square } => guards(*guard, square.0),
            Cause::Opens { by, square, .. } => {
                let between = attacks::between(by.square, square.0);
                let stays =
                    between & self.before.by_color(self.side) & self.after.by_color(self.side);
                Some(Defence::KeepsShut {
                    piece: self.own(stays.single_square()?)?,
                    by: *by,
                    square: *square,
                })
            }
            Cause::TradesOff { gives: piece, .. } => self.keeps_on(*piece),
            Cause::ReleasesTension => self.keeps_on(Piece::Pawn),
            Cause::EntersPawnEnding => self
                .own(self.blow.risked?)
                .and_then(|own| self.keeps_on(own.piece))
                .filter(|by| !matches!(by, Defence::KeepsOn { piece: Piece::King | Piece::Pawn })),
            Cause::OpensFile { file } => (self.played.from() != self.blow.risked)
                .then_some(Defence::KeepsClosed { file: *file }),
            Cause::Loosens => (self.played.role() != Role::Pawn)
                .then_some(Defence::KeepsCover)
                .filter(|_| self.played.role() != Role::King),
            Cause::LeavesSquare { pawn } => {
                let is_there = Placed::on(self.after, pawn.square) == Some(*pawn);
                (is_there && !passers::outruns_king(self.after, pawn.square, !self.side))
                    .then_some(Defence::StaysInSquare { pawn: *pawn })
            }
            _ => None,
        }
    }

    /// The line must not trade the piece at once in another way.
    fn keeps_on(&self, piece: Piece) -> Option<Defence> {
        let is_traded = self.line.moves().take(3).any(|played| {
            played.is_capture()
                && [Some(played.role()), played.capture()].contains(&Some(piece.into()))
        });
        (!is_traded).then_some(Defence::KeepsOn { piece })
    }

    /// It takes a square, a line or a target away from the blow.
    fn prevents(&self) -> Option<Defence> {
        let is_gone = !self.comes_anyway();
        let blocks = || {
            let mut moves = self.blow.moves.iter().take(if self.blow.mates { 2 } else { 1 });
            moves.find_map(|m| {
                self.blocks(Bitboard::from(m.from()?) & self.before.by_color(!self.side), m.to())
            })
        };
        let unpins = || {
            let is_freed = |piece: &&Placed| {
                self.own(piece.square) == Some(**piece)
                    && self.after.color_at(piece.square) == Some(self.side)
                    && pressure::pin_on(self.before, piece.square).is_some()
                    && pressure::pin_on(self.after, piece.square).is_none()
            };
            self.blow.hit.iter().find(is_freed).map(|piece| Defence::Unpins { piece: *piece })
        };
        let covers = || {
            let is_covered = |square: &Square| {
                let [had, has] = [self.before, self.after]
                    .map(|b| pressure::bearing(b, *square, self.side).count());
                has > had && *square != self.played.to() && (is_gone || *square != self.strike.to())
            };
            let mut squares =
                self.blow.squares().filter(|square| *square != self.strike.to() || self.deters());
            squares.find(is_covered).map(|square| Defence::Covers { square: SquareName(square) })
        };
        let steps_away = || {
            let piece = self.moved().filter(|moved| {
                self.blow.hit.contains(moved) || Some(*moved) == self.blow.victim
            })?;
            Some(Defence::StepsAway { piece })
        };
        let is_sound = !is_taken(self.line, 1, self.played.to())
            || !pressure::hangs(self.after, self.played.to());
        unpins()
            .or_else(blocks)
            .or_else(|| covers().filter(|_| is_sound))
            .or_else(steps_away)
            .or_else(|| self.makes_room())
    }

    /// The blow's first move would now lose its piece, or be traded off.
    fn deters(&self) -> bool {
        let Some(strike) = probe::again(self.position(), self.strike) else { return true };
        let struck = self.position().after(strike);
        let took = strike.capture().map_or(0, material::value);
        material::best_capture(struck.chess(), strike.to()).is_some_and(|back| back >= took)
    }

    fn makes_room(&self) -> Option<Defence> {
        let (king, left) = (self.after.king_of(self.side)?, self.played.from()?);
        if self.played.role() == Role::King {
            return self
                .moved()
                .filter(|_| self.blow.mates)
                .map(|piece| Defence::StepsAway { piece });
        }
        let is_safe = self.after.attacks_to(left, !self.side, self.after.occupied()).is_empty();
        (self.blow.mates && king.distance(left) == 1 && is_safe)
            .then_some(Defence::MakesRoom { square: SquareName(left) })
    }

    /// The blow can still be played, and is then punished.
    fn answers(&self, oracle: &Oracle) -> Asked<Option<Defence>> {
        let strike = probe::again(self.position(), self.strike).filter(|_| !self.comes_anyway());
        let tried = probe::best_of(self.position(), strike.as_slice(), oracle)?;
        let is_plain = |(line, chance): &(Line, Chance)| {
            matches!(chance, Chance::Mate { .. })
                || line.len() <= 4 && (line.sum(line.len()) <= -2 || line.len() == 2)
        };
        let punished =
            tried.as_ref().and_then(|tried| probe::punishment(tried, 0)).filter(is_plain);
        Ok(punished.map(|(line, chance)| Defence::Answers { line: line.sans(), chance }))
    }

    /// It does not put a piece where the mistake did.
    fn keeps_safe(&self, cause: &Cause) -> Option<Defence> {
        let (Cause::StepsIntoCapture { .. } | Cause::TakesGuarded { .. } | Cause::WalksInto { .. }) =
            cause
        else {
            return None;
        };
        let piece = self
            .own(self.blow.risked?)
            .filter(|piece| piece.piece != Piece::King && self.blow.victim.is_some())?;
        let now = if self.moved() == Some(piece) { self.played.to() } else { piece.square };
        (!pressure::hangs(self.after, now) && !self.played.is_castle())
            .then_some(Defence::KeepsSafe { piece })
    }
}
