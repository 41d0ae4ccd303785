//! Seeing to a piece that hangs, or taking the one that would strike.

use plytale_chess::{Piece, Placed, material, pressure};
use shakmaty::Move;

use super::EnemyMove;
use crate::{
    claim::{Cause, Defence},
    lines::{point, purpose::is_taken},
};

impl EnemyMove<'_> {
    /// It sees to the piece that was hanging.
    pub(super) fn rescues(&self, cause: Option<&Cause>) -> Option<Defence> {
        // The mistake may have moved that piece, to a square that was no better.
        let moved_in_vain = match cause {
            Some(Cause::StepsIntoCapture { piece, .. }) => {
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
        let attackers = pressure::bearing(self.before, piece.square, !self.side);
        let attacker = Placed::on(self.before, to).filter(|_| attackers.contains(to));
        let removal = |attacker: Placed| match self.strike.from() == Some(attacker.square) {
            true => Defence::Removes { piece: attacker },
            false => Defence::RemovesAttacker { piece: attacker, of: piece },
        };
        if Some(piece) == self.moved() && !self.played.is_castle() {
            let is_trade = self.played.capture().map(material::value)
                >= Some(material::value(self.played.role()));
            return match pressure::hangs(self.after, to) || is_taken(self.line, 1, to) {
                true => is_trade.then_some(Defence::TradesOff { piece }),
                false => Some(attacker.map_or(Defence::Saves { piece }, removal)),
            };
        }
        if pressure::hangs(self.after, piece.square)
            || self.after.color_at(piece.square) != Some(self.side)
        {
            return None;
        }
        let [had, has] =
            [self.before, self.after].map(|b| point::count(b, piece.square, self.side));
        (attacker.map(removal))
            .or_else(|| self.blocks(attackers, piece.square))
            .or((has.defenders > had.defenders && !is_taken(self.line, 1, to))
                .then_some(Defence::Defends { piece }))
    }

    /// It takes a piece that the blow needs.
    pub(super) fn removes(&self) -> Option<Defence> {
        let piece =
            Placed::on(self.before, self.played.to()).filter(|_| self.played.is_capture())?;
        let is_used = |played: &Move| {
            played.from() == Some(piece.square) && Piece::from(played.role()) == piece.piece
        };
        // A plan does not depend on any one piece, as a combination or an attack on the king does.
        let is_a_plan = !self.blow.is_concrete && !self.blow.is_an_attack;
        let is_needed = !is_a_plan && self.blow.moves.iter().take(2).any(is_used)
            || self.blow.is_concrete && self.blow.backers.contains(piece.square);
        match self.strike.from() == Some(piece.square) {
            true => Some(Defence::Removes { piece }),
            // A move that only gets out of check depends on nothing.
            false => {
                (is_needed && !self.blow.answers_check).then_some(Defence::RemovesHelper { piece })
            }
        }
    }
}
