//! Leaving alone what the mistake spoiled.

use plytale_chess::{Piece, Placed, passers, pressure};
use shakmaty::{Bitboard, Role, Square, attacks};

use super::EnemyMove;
use crate::{
    claim::{Cause, Defence, SquareName},
    lines::purpose::is_taken,
};

impl EnemyMove<'_> {
    pub(super) fn keeps(&self, cause: &Cause) -> Option<Defence> {
        match cause {
            Cause::Unguards { guard, square } => self.keeps_guard(*guard, *square),
            Cause::Abandons { guard, piece } => {
                self.keeps_guard(*guard, piece.square).filter(|_| self.moved() != Some(*piece))
            }
            Cause::CutsOff { guard, square } => self.keeps_guard(*guard, square.0),
            Cause::Opens { by, square, .. } => {
                let between = attacks::between(by.square, square.0);
                let stays =
                    between & self.before.by_color(self.side) & self.after.by_color(self.side);
                let piece = self.own(stays.single_square()?)?;
                Some(Defence::KeepsShut { piece, by: *by, square: *square })
            }
            Cause::TradesOff { gives: piece, .. } => self.keeps_on(*piece),
            Cause::AllowsTrade { gives: piece, .. } => self
                .keeps_on(*piece)
                .filter(|_| !self.strike.is_capture() || self.strike_again().is_none()),
            Cause::ReleasesTension => {
                self.keeps_on(Piece::Pawn).filter(|_| self.played.from() != self.blow.risked)
            }
            Cause::Weakens { .. } => (self.played.role() != Role::Pawn
                || !self.played.is_capture())
            .then_some(Defence::KeepsPawns),
            Cause::PinsItself { .. } => {
                let piece = self.own(self.blow.risked?)?;
                let is_free = pressure::pin_on(self.after, self.square_of(piece)).is_none();
                (is_free && !self.blow.mates && !self.played.is_castle())
                    .then_some(Defence::AvoidsPin { piece })
            }
            Cause::EntersPawnEnding => {
                let risked = self.own(self.blow.risked?)?.piece;
                self.keeps_on(risked).filter(|_| !matches!(risked, Piece::King | Piece::Pawn))
            }
            Cause::WalksOut => {
                let [was, is] =
                    [self.played.from()?, self.played.to()].map(|s| passers::height(self.side, s));
                (self.played.role() == Role::King && is <= was.max(2))
                    .then_some(Defence::KeepsKingBack)
            }
            Cause::OpensFile { file } => (self.played.from() != self.blow.risked
                || !self.played.is_capture())
            .then_some(Defence::KeepsClosed { file: *file }),
            Cause::Loosens => (!matches!(self.played.role(), Role::Pawn | Role::King))
                .then_some(Defence::KeepsCover),
            Cause::LeavesSquare { pawn } => {
                let is_there = Placed::on(self.after, pawn.square) == Some(*pawn);
                (is_there && !passers::outruns_king(self.after, pawn.square, !self.side))
                    .then_some(Defence::StaysInSquare { pawn: *pawn })
            }
            Cause::LinesUp { by, .. } => {
                let piece = self.own(self.blow.risked?)?;
                let now = self.square_of(piece);
                let is_off =
                    !self.after.attacks_to(now, !self.side, Bitboard::EMPTY).contains(by.square);
                (is_off && !self.played.is_castle())
                    .then_some(Defence::KeepsOffLine { piece, by: *by })
            }
            _ => None,
        }
    }

    /// Where one of its side's pieces stands after the move.
    fn square_of(&self, piece: Placed) -> Square {
        if self.moved() == Some(piece) { self.played.to() } else { piece.square }
    }

    fn keeps_guard(&self, guard: Placed, square: Square) -> Option<Defence> {
        let now = self.square_of(guard);
        let still = pressure::bearing(self.after, square, self.side).contains(now);
        let is_needed = self.played.from() != Some(square) && !self.blow.is_perpetual;
        (still && is_needed && !self.comes_anyway() && !is_taken(self.line, 1, now))
            .then_some(Defence::KeepsGuard { guard, square: SquareName(square) })
    }

    /// It moves the piece that the mistake did, to where that still guards a square of the blow.
    pub(super) fn stays_on_guard(&self) -> Option<Defence> {
        let guard = self.moved().filter(|moved| Some(moved.square) == self.blow.risked)?;
        let by_the_mistake = self.blow.struck.board().attacks_from(self.blow.risked_on?);
        let mut squares = self.blow.moves.iter().take(2).map(|played| played.to());
        let square = squares.find(|square| {
            self.before.attacks_from(guard.square).contains(*square)
                && !by_the_mistake.contains(*square)
        })?;
        self.keeps_guard(guard, square).filter(|_| self.blow.is_notable && !self.takes_the_risked())
    }

    /// The line must not trade the piece at once in another way.
    fn keeps_on(&self, piece: Piece) -> Option<Defence> {
        let is_traded = self.line.moves().take(3).any(|played| {
            played.is_capture()
                && [Some(played.role()), played.capture()].contains(&Some(piece.into()))
        });
        (!is_traded).then_some(Defence::KeepsOn { piece })
    }

    /// It does not put a piece where the mistake did, to be lost or driven from what it guards.
    pub(super) fn keeps_safe(&self) -> Option<Defence> {
        let (piece, victim) = (self.own(self.blow.risked?)?, self.blow.victim?);
        if Some(victim.square) != self.blow.risked_on {
            let is_driven =
                self.blow.hit_at_once.iter().any(|hit| Some(hit.square) == self.blow.risked_on);
            return self.keeps_guard(piece, victim.square).filter(|_| is_driven);
        }
        let is_safe =
            !pressure::hangs(self.after, self.square_of(piece)) && !self.played.is_castle();
        (is_safe && !matches!(piece.piece, Piece::King | Piece::Pawn))
            .then_some(Defence::KeepsSafe { piece })
    }
}
