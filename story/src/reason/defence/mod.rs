//! How a move meets the other side's idea.

mod keep;
mod prevent;
mod rescue;

use plytale_chess::{Draw, Ending, Line, Placed, Position, material, pressure};
use shakmaty::{Board, Color, Move, Role, Square};

use super::{Blow, probe};
use crate::{
    claim::{Cause, Chance, Defence, Headline},
    search::{Asked, Oracle},
};

/// The first move of a line, against a blow.
struct EnemyMove<'a> {
    line: &'a Line,
    played: Move,
    side: Color,
    before: &'a Board,
    after: &'a Board,
    blow: &'a Blow,
    /// The blow's first move.
    strike: Move,
}

/// How the better move, which starts `line`, meets the refutation of the mistake. `is_mated` says
/// that it only puts a mate off.
pub fn find(
    line: &Line,
    blow: &Blow,
    cause: Option<&Cause>,
    is_mated: bool,
    oracle: &Oracle,
) -> Asked<Option<Headline>> {
    let Some(reply) = EnemyMove::new(line, blow) else { return Ok(None) };
    let by = match cause {
        // The reply to a trade only takes back, and there is nothing to meet.
        Some(cause) if cause.is_a_trade() => reply.keeps(cause),
        _ => match reply.acts(cause) {
            None => match cause
                .and_then(|cause| reply.keeps(cause))
                .or_else(|| reply.keeps_safe())
                .or_else(|| reply.stays_on_guard())
            {
                None if matches!(cause, Some(Cause::GivesTempo { .. })) => None,
                None => reply
                    .answers(oracle)?
                    .or_else(|| reply.takes_back_better())
                    .or_else(|| reply.gains_time()),
                kept => kept,
            },
            found => found,
        },
    };
    let by = by.or((blow.mates && !is_mated).then_some(Defence::AvoidsMate));
    Ok(by.map(|by| Headline::Meets { san: blow.san.clone(), by }))
}

/// Whether the board alone shows what a move does against a blow.
pub fn is_plain(line: &Line, blow: &Blow, cause: Option<&Cause>) -> bool {
    EnemyMove::new(line, blow).is_some_and(|reply| reply.acts(cause).is_some())
}

/// It gets a piece out of danger.
pub fn is_a_rescue(claim: &Headline) -> bool {
    matches!(
        claim,
        Headline::Meets {
            by: Defence::Saves { .. } | Defence::TradesOff { .. } | Defence::Defends { .. },
            ..
        }
    )
}

/// How the reply to a mistake, which starts `line`, takes away the material that was there to win.
pub fn of_chance(line: &Line, chance: &Blow) -> Option<Headline> {
    let is_still_there = |reply: &EnemyMove| {
        let again = line.start().passed();
        chance.is_perpetual
            || again.is_none_or(|again| probe::again(&again, reply.strike).is_some())
    };
    let reply =
        EnemyMove::new(line, chance).filter(|_| chance.is_concrete).filter(is_still_there)?;
    let is_at_once = |by: &Defence| match by {
        Defence::Covers { stops, .. } => *stops,
        _ => true,
    };
    let quietly = || reply.prevents().filter(|by| is_at_once(by) && !reply.played.is_capture());
    let by = match chance.is_perpetual {
        true => reply.escapes_checks(),
        false => reply.rescues(None).or_else(quietly),
    };
    by.map(|by| Headline::Meets { san: chance.san.clone(), by })
}

impl<'a> EnemyMove<'a> {
    fn new(line: &'a Line, blow: &'a Blow) -> Option<EnemyMove<'a>> {
        let (played, strike) = line.played(1).zip(blow.first())?;
        let (before, after) = (line.start().board(), line.position(1).board());
        Some(EnemyMove { line, played, side: line.mover(), before, after, blow, strike })
    }

    fn position(&self) -> &Position {
        self.line.position(1)
    }

    /// The blow's first move, if it can still be played.
    fn strike_again(&self) -> Option<Move> {
        probe::again(self.position(), self.strike)
    }

    /// The engine plays the blow all the same, at once or a move later, so nothing has stopped it.
    fn comes_anyway(&self) -> bool {
        let mut replies = self.line.moves().skip(1).step_by(2).take(2);
        replies.any(|reply| probe::is_same(reply, self.strike))
    }

    fn moved(&self) -> Option<Placed> {
        Placed::on(self.before, self.played.from()?)
    }

    fn own(&self, square: Square) -> Option<Placed> {
        Placed::on(self.before, square).filter(|_| self.before.color_at(square) == Some(self.side))
    }

    /// What it does against the blow, as far as the board shows.
    fn acts(&self, cause: Option<&Cause>) -> Option<Defence> {
        (self.plays_on())
            .or_else(|| self.escapes_checks())
            .or_else(|| self.rescues(cause).filter(|_| !self.blow.mates))
            .or_else(|| self.removes())
            .or_else(|| {
                self.prevents().filter(|_| !self.takes_the_risked() && !self.checks_the_risked())
            })
    }

    /// It keeps out of a draw by rule.
    fn plays_on(&self) -> Option<Defence> {
        match self.blow.ending? {
            Ending::Draw(Draw::FiftyMoves) => {
                self.played.is_zeroing().then_some(Defence::RestartsCount)
            }
            Ending::Draw(Draw::Repetition) => {
                let (start, moves) = self.position().repeating_past();
                let mut past = moves.iter().scan(start.clone(), |position, played| {
                    Some(std::mem::replace(position, position.after(*played)))
                });
                past.all(|old| old.chess() != self.position().chess())
                    .then_some(Defence::AvoidsRepetition)
            }
            _ => None,
        }
    }

    /// Against a perpetual check, the enemy soon has no check left that is worth giving.
    fn escapes_checks(&self) -> Option<Defence> {
        let mut replies = (2..=self.line.len().min(8)).step_by(2);
        let calm = replies.find(|ply| !self.line.position(*ply).is_check())?;
        (self.blow.is_perpetual && self.line.start().is_check())
            .then(|| Defence::EscapesChecks { line: self.line.prefix(calm).sans() })
    }

    /// The blow takes the piece where the mistake put it, so after another move there is no such blow.
    fn takes_the_risked(&self) -> bool {
        let is_the_loss = self.blow.victim.is_none_or(|victim| victim.square == self.strike.to());
        self.strike.is_capture() && Some(self.strike.to()) == self.blow.risked_on && is_the_loss
    }

    /// The blow is a check only because the mistake put the king there.
    fn checks_the_risked(&self) -> bool {
        let again = self.line.start().passed().and_then(|passed| {
            probe::again(&passed, self.strike).map(|strike| passed.after(strike).is_check())
        });
        let is_kings = self.blow.risked == self.before.king_of(self.side);
        is_kings && self.blow.struck.is_check() && !self.strike.is_capture() && again == Some(false)
    }

    /// The enemy's pieces that the move puts in danger.
    fn threatened(&self) -> impl Iterator<Item = Placed> {
        let now = pressure::hanging(self.after, !self.side).into_iter();
        now.filter(|piece| !pressure::hangs(self.before, piece.square))
    }

    /// The other side must see to a check or to a piece before it can strike.
    fn gains_time(&self) -> Option<Defence> {
        let is_forcing = self.position().is_check()
            || self.threatened().any(|piece| pressure::at_stake(self.after, piece.square) >= 2);
        (self.blow.is_concrete && is_forcing && !self.comes_anyway() && !self.takes_the_risked())
            .then_some(Defence::GainsTime)
    }

    /// The blow comes all the same, and now has an answer that it did not have after the mistake.
    fn takes_back_better(&self) -> Option<Defence> {
        let strike =
            self.strike_again().filter(|strike| strike.is_capture() && !self.takes_the_risked())?;
        let (_, ply) = self
            .line
            .moves()
            .zip(1..)
            .take(4)
            .find(|(own, ply)| ply % 2 == 0 && probe::is_same(*own, strike))?;
        let answer = self.line.played(ply + 1).filter(|answer| answer.to() == strike.to())?;
        let mut tried = Line::new(self.position().clone());
        tried.push(strike);
        tried.push(probe::again(tried.end(), answer)?);
        probe::again(&self.blow.struck, answer)
            .is_none()
            .then(|| Defence::Answers { line: tried.sans(), chance: None })
    }

    /// The blow can still be played, and then has an answer that the move has prepared.
    fn answers(&self, oracle: &Oracle) -> Asked<Option<Defence>> {
        let strike =
            self.strike_again().filter(|_| !self.comes_anyway() && !self.takes_the_risked());
        // Without its check it is another move.
        let strike = strike.filter(|strike| {
            self.position().after(*strike).is_check() || !self.blow.struck.is_check()
        });
        let Some(tried) = probe::best_of(self.position(), strike.as_slice(), oracle)? else {
            return Ok(None);
        };
        // A move that makes a threat has not met the blow just because the threat is carried out.
        let is_an_answer = |answer: &Move| {
            let is_the_threat = self.threatened().any(|piece| piece.square == answer.to());
            let is_forcing = tried.line.position(1).is_check() || tried.line.position(2).is_check();
            answer.to() == self.strike.to() || self.blow.is_concrete && is_forcing && !is_the_threat
        };
        let Some(answer) = tried.line.played(2).filter(is_an_answer) else { return Ok(None) };
        let is_a_trade = self.strike.capture().is_some_and(|taken| taken != Role::Pawn);
        let is_sound = answer.to() != self.strike.to()
            || material::after_exchange(tried.line.position(1).chess(), answer) > 0;
        let is_short = |(line, chance): &(Line, Chance)| {
            matches!(chance, Chance::Mate { .. })
                || line.len() <= 4 && (line.sum(line.len()) <= -2 || line.len() == 2)
        };
        if let Some((line, chance)) = probe::punishment(&tried, i32::from(self.strike.is_capture()))
            .filter(is_short)
            .filter(|_| !is_a_trade && is_sound)
        {
            return Ok(Some(Defence::Answers { line: line.sans(), chance: Some(chance) }));
        }
        let is_new = probe::again(&self.blow.struck, answer).is_none();
        let is_to_the_point = tried.line.position(1).is_check() || answer.is_capture();
        Ok((self.blow.is_concrete && is_new && is_to_the_point)
            .then(|| Defence::Answers { line: tried.line.prefix(2).sans(), chance: None }))
    }
}
