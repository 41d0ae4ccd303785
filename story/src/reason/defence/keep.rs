//! Leaving alone what the mistake spoiled.

use plytale_chess::{Piece, Placed, passers, pressure};
use shakmaty::{Bitboard, Role, Square, attacks};

use super::Reply;
use crate::{
    claim::{Cause, Defence, SquareName},
    purpose::is_taken,
};

impl Reply<'_> {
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
            Cause::TradesOff { gives: piece, .. } | Cause::AllowsTrade { gives: piece, .. } => {
                self.keeps_on(*piece)
            }
            Cause::ReleasesTension => self.keeps_on(Piece::Pawn),
            Cause::EntersPawnEnding => {
                let risked = self.own(self.blow.risked?)?.piece;
                self.keeps_on(risked).filter(|_| !matches!(risked, Piece::King | Piece::Pawn))
            }
            Cause::OpensFile { file } => (self.played.from() != self.blow.risked)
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
                let now = if self.moved() == Some(piece) { self.played.to() } else { piece.square };
                let is_off =
                    !self.after.attacks_to(now, !self.side, Bitboard::EMPTY).contains(by.square);
                (is_off && !self.played.is_castle())
                    .then_some(Defence::KeepsOffLine { piece, by: *by })
            }
            Cause::StepsIntoCapture { .. }
            | Cause::TakesGuarded { .. }
            | Cause::WalksInto { .. } => self.keeps_safe(),
            _ => None,
        }
    }

    fn keeps_guard(&self, guard: Placed, square: Square) -> Option<Defence> {
        let now = if self.moved() == Some(guard) { self.played.to() } else { guard.square };
        let still = pressure::bearing(self.after, square, self.side).contains(now);
        (still && !self.comes_anyway() && !is_taken(self.line, 1, now) && !self.blow.is_perpetual)
            .then_some(Defence::KeepsGuard { guard, square: SquareName(square) })
    }

    /// The line must not trade the piece at once in another way.
    fn keeps_on(&self, piece: Piece) -> Option<Defence> {
        let is_traded = self.line.moves().take(3).any(|played| {
            played.is_capture()
                && [Some(played.role()), played.capture()].contains(&Some(piece.into()))
        });
        (!is_traded).then_some(Defence::KeepsOn { piece })
    }

    /// It does not put a piece where the mistake did.
    fn keeps_safe(&self) -> Option<Defence> {
        let piece = self.own(self.blow.risked?).filter(|piece| {
            !matches!(piece.piece, Piece::King | Piece::Pawn) && self.blow.victim.is_some()
        })?;
        let now = if self.moved() == Some(piece) { self.played.to() } else { piece.square };
        (!pressure::hangs(self.after, now) && !self.played.is_castle())
            .then_some(Defence::KeepsSafe { piece })
    }
}
