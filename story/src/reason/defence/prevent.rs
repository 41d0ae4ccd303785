//! Taking a square, a line or a target away from a blow.

use plytale_chess::{Piece, Placed, Position, material, passers::height, pressure, tactics};
use shakmaty::{Bitboard, Move, Role, Square, attacks};

use super::EnemyMove;
use crate::{
    claim::{Defence, SquareName},
    lines::{point, purpose::is_taken},
};

impl EnemyMove<'_> {
    pub(super) fn prevents(&self) -> Option<Defence> {
        let is_sound = !is_taken(self.line, 1, self.played.to());
        (self.unpins())
            .or_else(|| self.avoids_fork())
            .or_else(|| self.steps_away().filter(|_| self.moved() == self.blow.victim))
            .or_else(|| self.spoils_the_line_up().filter(|_| self.saves_the_queen()))
            .or_else(|| self.bars_pawn())
            .or_else(|| self.blocks_the_way())
            .or_else(|| {
                self.covers()
                    .filter(|_| !self.chases_the_risked())
                    .filter(|_| is_sound && (self.blow.is_concrete || !self.position().is_check()))
            })
            .or_else(|| self.steps_away())
            .or_else(|| self.spoils_the_line_up())
            .or_else(|| self.gives_retreat())
            .or_else(|| self.makes_room())
    }

    /// The moves of the blow that matter: all of a combination's, and only the first of a plan's.
    fn key_moves(&self) -> impl Iterator<Item = &Move> {
        self.blow.moves.iter().take(if self.blow.is_concrete { 3 } else { 1 })
    }

    fn unpins(&self) -> Option<Defence> {
        let is_freed = |piece: &&Placed| {
            self.own(piece.square) == Some(**piece)
                && self.after.color_at(piece.square) == Some(self.side)
                && pressure::pin_on(self.before, piece.square).is_some()
                && pressure::pin_on(self.after, piece.square).is_none()
        };
        self.blow.hit.iter().find(is_freed).map(|piece| Defence::Unpins { piece: *piece })
    }

    fn saves_the_queen(&self) -> bool {
        self.blow.is_concrete && !self.blow.mates && self.played.role() == Role::Queen
    }

    fn bars_pawn(&self) -> Option<Defence> {
        let is_push = self.strike.role() == Role::Pawn && !self.strike.is_capture();
        (is_push && self.played.to() == self.strike.to() && !self.played.is_castle())
            .then_some(Defence::BarsPawn { square: SquareName(self.played.to()) })
    }

    pub(super) fn blocks(&self, attackers: Bitboard, square: Square) -> Option<Defence> {
        let is_cut = |by: &Square| {
            attacks::between(*by, square).contains(self.played.to())
                && self.before.attacks_from(*by).contains(square)
        };
        let by = attackers.into_iter().find(is_cut).filter(|_| !self.played.is_castle())?;
        Some(Defence::Blocks { by: Placed::on(self.before, by)?, square: SquareName(square) })
    }

    /// It stands in the way of a piece that strikes, or of one that backs up the first strike.
    fn blocks_the_way(&self) -> Option<Defence> {
        let enemies = self.before.by_color(!self.side);
        let mut moves = self.key_moves();
        let striker = moves.find_map(|m| self.blocks(Bitboard::from(m.from()?) & enemies, m.to()));
        striker.or_else(|| {
            self.blocks(self.blow.backers & enemies, self.strike.to())
                .filter(|_| self.blow.is_concrete)
        })
    }

    fn covers(&self) -> Option<Defence> {
        let is_covered = |square: Square| {
            let [had, has] =
                [self.before, self.after].map(|b| pressure::bearing(b, square, self.side));
            let is_by_the_move = has.contains(self.played.to())
                && !self.played.from().is_some_and(|from| had.contains(from));
            // A piece that has just left a square does not need it guarded.
            (has.count() > had.count()
                && (has.contains(self.played.to()) || self.played.role() != Role::King)
                || is_by_the_move)
                && ![Some(self.played.to()), self.played.from(), self.blow.risked_on]
                    .contains(&Some(square))
        };
        self.blow.squares().filter(|(square, _)| is_covered(*square)).find_map(|(square, san)| {
            let is_the_strike = square == self.strike.to();
            let stops = is_the_strike && self.deters();
            let is_kept_off =
                !self.line.moves().skip(1).step_by(2).take(3).any(|m| m.to() == square);
            (stops && self.blow.mates
                || is_kept_off
                    && (stops
                        || self.blow.is_notable
                            && height(!self.side, square) > 3
                            && (!self.strike.is_capture() || !is_the_strike)))
                .then(|| Defence::Covers {
                    square: SquareName(square),
                    against: san.to_owned(),
                    stops,
                    uncovered: self.uncovered_guard(square),
                })
        })
    }

    /// A square's new defender, where that is not the piece that moves.
    fn uncovered_guard(&self, square: Square) -> Option<Piece> {
        let [had, has] = [self.before, self.after].map(|b| pressure::bearing(b, square, self.side));
        let new = point::in_order(has & !had, self.side);
        let guard = new.first().filter(|_| !has.contains(self.played.to()))?;
        self.after.role_at(*guard).map(Piece::from)
    }

    /// The blow only chases the piece from where the mistake put it.
    fn chases_the_risked(&self) -> bool {
        let chased = self.blow.struck.board().attacks_from(self.strike.to());
        !self.blow.is_concrete
            && self.strike.role() == Role::Pawn
            && self.blow.risked_on.is_some_and(|square| chased.contains(square))
    }

    /// The blow's first move would now lose material, or could no longer mate.
    fn deters(&self) -> bool {
        let Some(strike) = self.strike_again() else { return self.position().is_check() };
        let struck = self.position().after(strike);
        let took = strike.capture().map_or(0, material::value);
        let back = material::best_capture(struck.chess(), strike.to());
        back.is_some_and(|back| back > took || self.blow.mates)
    }

    fn avoids_fork(&self) -> Option<Defence> {
        let is_forked = |piece: &Placed| {
            let is_the_risked = Some(piece.square) == self.blow.risked;
            let mut forked = self.blow.forked.iter();
            forked
                .any(|own| own == piece || is_the_risked && Some(own.square) == self.blow.risked_on)
        };
        let piece = self.moved().filter(|piece| is_forked(piece) && !self.blow.mates)?;
        self.is_out_of_reach().then_some(Defence::AvoidsFork { piece })
    }

    /// The piece that moves is safe, and the blow's first move would not attack it.
    fn is_out_of_reach(&self) -> bool {
        let now =
            self.played.castling_side().map_or(self.played.to(), |side| side.king_to(self.side));
        let occupied = self.after.occupied() & !Bitboard::from_iter(self.strike.from());
        let reach = attacks::attacks(self.strike.to(), self.strike.role().of(!self.side), occupied);
        let is_safe = !pressure::hangs(self.after, now) && !is_taken(self.line, 1, now);
        !reach.contains(now) && now != self.strike.to() && is_safe
    }

    /// The piece that moves is one that the blow hits, here or where the mistake put it.
    fn target(&self) -> Option<Placed> {
        let is_hit = |piece: &Placed| {
            // Beside a piece that falls, one that is attacked in passing does not matter.
            let in_passing = self.blow.hit_at_once.iter().filter(|_| self.blow.victim.is_none());
            let mut targets = in_passing.chain(
                self.blow
                    .victim
                    .iter()
                    .filter(|v| self.blow.hit.contains(v) || v.piece == Piece::Pawn),
            );
            let is_the_risked = Some(piece.square) == self.blow.risked
                && Some(self.strike.to()) != self.blow.risked_on;
            targets.any(|target| {
                target == piece || is_the_risked && Some(target.square) == self.blow.risked_on
            })
        };
        self.moved().filter(is_hit)
    }

    fn steps_away(&self) -> Option<Defence> {
        let is_taken_by_it =
            self.strike.is_capture() && self.played.from() == Some(self.strike.to());
        let piece = self
            .target()
            .or(self.moved().filter(|_| is_taken_by_it))
            .filter(|own| own.piece != Piece::Pawn || self.blow.victim == Some(*own))?;
        let struck = self.blow.struck.board().attacks_from(self.strike.to());
        let is_hit_at_once = is_taken_by_it
            || [Some(piece.square), self.blow.risked_on]
                .into_iter()
                .flatten()
                .any(|at| struck.contains(at));
        let defence = if is_hit_at_once {
            Defence::StepsAway { piece }
        } else {
            Defence::Withdraws { piece }
        };
        self.is_out_of_reach().then_some(defence)
    }

    /// A discovered attack or a pin needs a piece behind one screen. The move takes that piece off
    /// the line, or adds a screen.
    fn spoils_the_line_up(&self) -> Option<Defence> {
        let (from, to) = (self.played.from()?, self.played.to());
        self.blow.line_ups.iter().filter(|_| !self.played.is_castle()).find_map(|(by, square)| {
            let (by, piece) = (Placed::on(self.before, *by)?, self.own(*square)?);
            let between = attacks::between(by.square, *square);
            match () {
                _ if self.before.color_at(by.square) == Some(self.side) => None,
                _ if from == *square => (!attacks::aligned(by.square, from, to))
                    .then_some(Defence::LeavesLine { piece, by }),
                _ => (between.contains(to) && !between.contains(from) && !self.played.is_capture())
                    .then_some(Defence::Screens { piece, by }),
            }
        })
    }

    /// A piece that the blow traps gets a square.
    fn gives_retreat(&self) -> Option<Defence> {
        let piece = self.blow.trapped.filter(|piece| self.own(piece.square) == Some(*piece))?;
        let is_safe = |board: &shakmaty::Board, square: Square| {
            let mut fled = board.clone();
            fled.discard_piece_at(piece.square);
            fled.set_piece_at(square, Role::from(piece.piece).of(self.side));
            board.attacks_from(piece.square).contains(square)
                && board.role_at(square).is_none()
                && tactics::threats_to(&fled, square).is_empty()
        };
        let mut squares = point::in_order(Bitboard::FULL, self.side).into_iter();
        let square = squares.find(|s| is_safe(self.after, *s) && !is_safe(self.before, *s))?;
        (self.moved() != Some(piece) && !self.played.is_capture())
            .then_some(Defence::GivesRetreat { piece, square: SquareName(square) })
    }

    fn struck_again(&self) -> Option<Position> {
        self.strike_again().map(|strike| self.position().after(strike))
    }

    fn makes_room(&self) -> Option<Defence> {
        let (king, left) = (self.after.king_of(self.side)?, self.played.from()?);
        if let Some(piece) = self.moved().filter(|moved| moved.piece == Piece::King) {
            let is_in_check = self.line.start().is_check();
            let is_clear = self.struck_again().is_none_or(|struck| !struck.is_check());
            return (self.blow.mates && !is_in_check && self.blow.struck.is_check() && is_clear)
                .then_some(Defence::StepsAway { piece });
        }
        let struck = self.struck_again();
        let board = struck.as_ref().map_or(self.after, Position::board);
        let is_safe = board.attacks_to(left, !self.side, board.occupied().without(king)).is_empty();
        (self.blow.mates && king.distance(left) == 1 && is_safe)
            .then_some(Defence::MakesRoom { square: SquareName(left) })
    }
}
