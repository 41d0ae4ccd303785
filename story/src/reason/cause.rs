//! What the mistake did to let the other side's idea work, from the attacks before and after it.

use plytale_chess::{Line, Piece, Placed, material, pressure, tactics};
use shakmaty::{
    Board, Color, Move, Role, Square,
    attacks::{aligned, between},
};

use super::{
    Blow, Idea, IdeaKind, MovePair,
    probe::{self, Pass},
    quiet_cause,
};
use crate::{
    claim::{Cause, PriorMove, SquareName},
    lines::{point, threat::Threat},
    search::{Asked, Oracle},
};

/// A move that is this much worse than passing has done harm of its own, in centipawns.
const HARM_CP: i32 = 100;

/// The mistake on the board.
pub struct Slip<'a> {
    pub choice: &'a MovePair<'a>,
    pub side: Color,
    pub from: Square,
    pub to: Square,
    pub before: &'a Board,
    pub after: &'a Board,
    /// The piece that moved, where it stood.
    pub mover: Placed,
}

/// `missed` is the theme of the chance that was missed, if that leads the story.
pub fn find(
    choice: &MovePair,
    idea: &Idea,
    blow: &Blow,
    passed: Option<&Pass>,
    missed: Option<IdeaKind>,
    oracle: &Oracle,
) -> Asked<Option<Cause>> {
    let (before, after) = (choice.before().board(), choice.after().board());
    let origin = choice.mistake.from().and_then(|from| Placed::on(before, from));
    let (Some(mover), Some(reply)) = (origin, blow.first()) else { return Ok(None) };
    let (side, to) = (choice.before().turn(), choice.mistake.to());
    let slip = Slip { choice, side, from: mover.square, to, before, after, mover };

    let is_tactical = matches!(idea.theme, IdeaKind::Mate | IdeaKind::Material);
    if let Some(chance) = missed.filter(|_| !(is_tactical && idea.is_forced)) {
        return Ok(quiet_cause::of_missed_chance(&slip, idea, passed, chance));
    }
    let threat = Threat::against(choice.before(), oracle)?.filter(|threat| {
        threat.line.played(1).and_then(|first| probe::again(choice.after(), first)) == Some(reply)
            && threat.outweighs(-choice.better.score)
            && (threat.mates() || !blow.mates)
            && (is_tactical || choice.better.line.played(2) != Some(reply))
    });
    let ignored = threat.map(|threat| Cause::IgnoresThreat(threat.claim()));
    // What would have come after a pass as well was not brought about by this move.
    let was_coming = passed.is_some_and(|passed| {
        passed.first().is_some_and(|first| probe::is_same(first, reply)) && passed.harm < HARM_CP
    });
    let by_lines = || {
        slip.opens(blow)
            .or_else(|| slip.unguards(blow, &idea.line))
            .or_else(|| slip.opens_file(blow))
            .filter(|_| {
                if blow.mates { !passed.is_some_and(|passed| passed.is_mated) } else { !was_coming }
            })
    };
    // A long mate is told by what makes it possible.
    let is_a_long_mate_after_a_gift =
        reply.capture().is_some_and(|taken| taken != Role::Pawn) && !idea.line.prefix(5).mates();
    let falls_anyway = (choice.better.line.moves().skip(1).step_by(2).take(2))
        .any(|other| other.is_capture() && other.to() == reply.to());
    let walks_in = || slip.walks_into(blow, is_tactical);
    Ok(match is_tactical {
        true => (slip.hangs(blow, idea).filter(|_| !blow.mates || is_a_long_mate_after_a_gift))
            .or(ignored)
            .or_else(|| slip.takes_flight(&idea.line.prefix(idea.shown)))
            .or_else(|| slip.lines_up(blow))
            .or_else(walks_in)
            .or_else(by_lines)
            .or_else(|| slip.pins_itself())
            .or_else(|| quiet_cause::of_tactic(&slip, idea)),
        false => (quiet_cause::of_trade_or_race(&slip, idea))
            .or_else(|| quiet_cause::shuts_in(&slip))
            .or_else(|| {
                slip.hangs(blow, idea).filter(|_| !idea.line.recaptures(2) && !falls_anyway)
            })
            .or_else(|| quiet_cause::of_the_king(&slip, idea, passed))
            .or_else(|| slip.pins_itself())
            .or_else(|| by_lines().filter(|_| !blow.is_perpetual))
            .or_else(|| {
                walks_in().map(|tempo| {
                    quiet_cause::sidelines(&slip)
                        .or_else(|| quiet_cause::grabs_pawn(&slip))
                        .unwrap_or(tempo)
                })
            })
            .or(ignored.filter(|_| !reply.is_capture() || !idea.line.recaptures(2)))
            .or_else(|| quiet_cause::of_position(&slip, idea, passed)),
    })
}

impl Slip<'_> {
    fn is_castling(&self) -> bool {
        self.choice.mistake.is_castle()
    }

    pub fn moved(&self) -> Option<Placed> {
        Placed::on(self.after, self.to).filter(|_| !self.is_castling())
    }

    /// The piece that the line takes can simply be won, and why.
    fn hangs(&self, blow: &Blow, idea: &Idea) -> Option<Cause> {
        let first = blow.first().filter(|first| first.is_capture());
        let taken = first.and_then(|first| Placed::on(self.after, first.to()));
        // A pawn that falls on the way to a piece is not the story.
        let taken = taken.filter(|taken| {
            taken.piece != Piece::Pawn
                || blow.victim.is_none_or(|victim| victim.piece == Piece::Pawn)
        });
        let mut at_risk: Vec<Placed> = taken.into_iter().chain(blow.victim).collect();
        at_risk.sort_by_key(|piece| -material::value(piece.piece.into()));
        let piece = at_risk.into_iter().find(|p| pressure::hangs(self.after, p.square))?;
        let (square, count) = (piece.square, point::count(self.after, piece.square, self.side));
        let takers = self.after.attacks_to(square, !self.side, self.after.occupied());
        let taker = blow.moves.iter().filter(|m| m.to() == square).find_map(|m| m.from());
        let cheapest = tactics::dearest_first(self.after, takers, !self.side).pop();
        let by = taker
            .filter(|from| takers.contains(*from))
            .and_then(|from| Placed::on(self.after, from))
            .or(cheapest)?;
        if Some(piece) == self.moved() {
            return match Placed::on(self.before, square) {
                Some(took) => {
                    let is_loss =
                        material::after_exchange(self.choice.before().chess(), self.choice.mistake)
                            < 0;
                    (is_loss && idea.theme == IdeaKind::Material).then_some(Cause::TakesGuarded {
                        took,
                        by,
                        count,
                    })
                }
                None => Some(Cause::StepsIntoCapture { piece, by, count }),
            };
        }
        let stood = Placed::on(self.before, square) == Some(piece);
        let guarded = pressure::bearing(self.before, square, self.side).contains(self.from);
        let guards = self.moved().is_some()
            && pressure::bearing(self.after, square, self.side).contains(self.to);
        if stood
            && pressure::at_stake(self.before, square)
                >= pressure::at_stake(self.after, square).min(2)
        {
            let is_saved = pressure::hangs(self.before, self.from)
                && self.moved().is_some_and(|moved| !pressure::hangs(self.after, moved.square));
            return Some(match is_saved {
                true => Cause::SavesOne { saved: self.mover.piece, left: piece },
                false => Cause::LeavesHanging { piece, count, since: self.last_attack(piece) },
            });
        }
        if between(by.square, square).contains(self.from) {
            return Some(Cause::Opens {
                by,
                square: SquareName(square),
                exposed: Some(piece.piece),
            });
        }
        match stood && guarded && !guards {
            true => Some(Cause::Abandons { guard: self.mover, piece }),
            false => self.cuts_off(square),
        }
    }

    /// The other side's last move, if that is what attacked a piece.
    fn last_attack(&self, piece: Placed) -> Option<PriorMove> {
        let past = self.choice.earlier;
        let last = past.played(past.len())?;
        let older = past.position(past.len() - 1);
        let [old, new] =
            [older.board(), self.before].map(|b| pressure::bearing(b, piece.square, !self.side));
        (!pressure::hangs(older.board(), piece.square) && (new & !old).any() && !last.is_castle())
            .then(|| PriorMove { san: older.san(last), uncovered: !new.contains(last.to()) })
    }

    fn cuts_off(&self, square: Square) -> Option<Cause> {
        let guards = self.before.attacks_to(square, self.side, self.before.occupied());
        let mut guards =
            tactics::dearest_first(self.before, guards.without(self.from), self.side).into_iter();
        let guard = guards.find(|guard| between(guard.square, square).contains(self.to))?;
        let covers_it = self.after.attacks_from(self.to).contains(square);
        (!self.is_castling() && !covers_it)
            .then_some(Cause::CutsOff { guard, square: SquareName(square) })
    }

    /// One of the line's moves, or the check that it gives, passes over the square that was left.
    fn opens(&self, blow: &Blow) -> Option<Cause> {
        blow.moves.iter().take(if blow.is_concrete { 2 } else { 1 }).find_map(|played| {
            let by = Placed::on(self.after, played.from()?)
                .filter(|by| by.piece == played.role().into())?;
            let is_open = self.after.attacks_from(by.square).contains(played.to());
            let exposed = self.after.role_at(played.to()).map(Piece::from);
            (is_open && between(by.square, played.to()).contains(self.from) && !self.is_castling())
                .then_some(Cause::Opens { by, square: SquareName(played.to()), exposed })
        })
    }

    /// A pawn's capture leaves its file to the enemy's queen or rook.
    fn opens_file(&self, blow: &Blow) -> Option<Cause> {
        let file = self.from.file();
        let is_open =
            self.after.by_piece(self.side.pawn()).into_iter().all(|pawn| pawn.file() != file);
        let uses_it = |played: &Move| {
            matches!(played.role(), Role::Rook | Role::Queen) && played.to().file() == file
        };
        (self.mover.piece == Piece::Pawn && is_open && blow.moves.iter().take(2).any(uses_it))
            .then(|| Cause::OpensFile { file: file.into() })
    }

    /// With the piece in its place, one of the line's moves would have lost material.
    fn unguards(&self, blow: &Blow, line: &Line) -> Option<Cause> {
        let was_barred = |played: Move, ply: usize| {
            let position = line.position(ply).board();
            let mut guarded = position.clone();
            if position.role_at(self.from).is_some() {
                return false;
            }
            guarded.set_piece_at(self.from, Role::from(self.mover.piece).of(self.side));
            let took = played.capture().map_or(0, material::value);
            let is_free = pressure::at_stake(position, played.to()) <= took;
            let needs_it = pressure::at_stake(&guarded, played.to())
                > pressure::at_stake(position, played.to());
            is_free && needs_it && pressure::at_stake(&guarded, played.to()) >= took
        };
        let is_alone = |square| {
            self.after
                .attacks_to(square, self.side, self.after.occupied())
                .without(self.after.kings())
                .is_empty()
        };
        let tactical = blow.mates || blow.victim.is_some();
        let mut moves = blow.moves.iter().zip((1..).step_by(2)).take(if tactical { 3 } else { 1 });
        moves.find_map(|(played, ply)| {
            let square = played.to();
            let left = self.before.attacks_from(self.from).contains(square)
                && !self.after.attacks_from(self.to).contains(square)
                && square != self.to
                && !self.is_castling();
            match left && (blow.mates && ply <= 3 || was_barred(*played, ply)) {
                true => Some(Cause::Unguards { guard: self.mover, square }),
                false => self.cuts_off(square).filter(|_| tactical && ply == 1 && is_alone(square)),
            }
        })
    }

    fn lines_up(&self, blow: &Blow) -> Option<Cause> {
        let (by, _) = blow.line_ups.iter().find(|(by, target)| {
            let screens = between(*by, *target) & self.after.occupied();
            *target == self.to
                && screens.single_square().and_then(|s| self.after.color_at(s)) == Some(!self.side)
                && !aligned(*by, self.from, self.to)
        })?;
        let piece = self
            .moved()
            .filter(|moved| moved.piece != Piece::Rook || blow.victim == Some(*moved))?;
        Some(Cause::LinesUp { piece, by: Placed::on(self.after, *by)? })
    }

    fn pins_itself(&self) -> Option<Cause> {
        let piece = self.moved().filter(|moved| moved.piece != Piece::Pawn)?;
        let pin = pressure::pin_on(self.after, self.to)?;
        let better = self.choice.better.line.position(1).board();
        let is_avoided =
            self.choice.better.first().is_some_and(|m| pressure::pin_on(better, m.to()).is_none());
        (is_avoided && pressure::pin_on(self.before, self.from).is_none())
            .then_some(Cause::PinsItself { piece, behind: pin.behind })
    }

    fn walks_into(&self, blow: &Blow, is_tactical: bool) -> Option<Cause> {
        let hit = if is_tactical { &blow.hit } else { &blow.hit_at_once };
        let piece = self.moved().filter(|moved| hit.contains(moved) && !blow.mates)?;
        match is_tactical {
            true => Some(Cause::WalksInto { piece }),
            false => (piece.piece != Piece::Pawn && pressure::hangs(blow.struck.board(), self.to))
                .then_some(Cause::GivesTempo { piece }),
        }
    }

    /// Without the piece that moved, the king could step to its square and would not be mated.
    fn takes_flight(&self, line: &Line) -> Option<Cause> {
        let end = line.end().board();
        let king =
            end.king_of(self.side).filter(|king| line.mates() && king.distance(self.to) == 1)?;
        let is_there =
            Placed::on(end, self.to) == self.moved() && end.color_at(self.to) == Some(self.side);
        let is_safe = end.attacks_to(self.to, !self.side, end.occupied().without(king)).is_empty();
        (is_there && is_safe).then_some(Cause::TakesFlight { square: SquareName(self.to) })
    }
}
