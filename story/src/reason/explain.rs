//! From an idea of each side's to one explanation: which of them leads, and what each scene says.

use plytale_chess::{Line, Piece, Placed, material};

use shakmaty::Move;

use super::{
    Account, Accounts, Blow, Case, Idea, IdeaKind, MovePair, capped, cause, defence, gift, idea,
    natural, probe, steps,
};
use crate::{
    claim::{Cause, Chance, Defence, Headline, NOTABLE, Purpose},
    format::{Lead, Reason},
    lines::{Reading, first_rest, point, spoils},
    search::{Asked, Candidate, Oracle},
};

/// From this share of the drop on, an idea is told in full even if it does not lead.
const SERIOUS_PERCENT: u8 = 30;
/// Where one move is mated, another with such a score is usually mated just beyond the search.
const HOPELESS_CP: i32 = -700;

pub fn explain(
    case: &Case,
    allowed: &Idea,
    missed: Option<&Idea>,
    oracle: &Oracle,
) -> Asked<Accounts> {
    let score = case.replies.score();
    let Some((choice, missed)) = case.choice.zip(missed) else {
        let refuted = natural::refuted(allowed, score, case.past, oracle)?;
        let reason = Reason::of(Lead::Allowed, allowed, None, case.share(allowed));
        return Ok(Accounts {
            reason,
            cost: Account { refuted, ..Account::of(allowed.clone()) },
            better: None,
        });
    };
    let passed = probe::pass(&choice, score, oracle)?;
    let lead = lead(case, allowed, missed, passed.as_ref());
    let (risked, risked_on) = (choice.mistake.from(), Some(choice.mistake.to()));
    let mut blow = Blow { risked, risked_on, ..Blow::of(allowed) };
    // A piece that was traded for its equal has not been lost.
    blow.victim.take_if(|victim| {
        Some(victim.square) == risked_on
            && material::gain(choice.mistake) >= material::value(victim.piece.into())
    });
    let chance = (lead == Lead::Missed).then_some(missed.theme);
    let cause = cause::find(&choice, allowed, &blow, passed.as_ref(), chance, oracle)?;

    let weighed = Weighed { case, choice, lead, allowed, missed, blow, cause };
    let (mut cost, mut better) = (weighed.cost(), weighed.better(oracle)?);
    let refuted = natural::refuted(&cost.idea, score, case.past, oracle);
    better.refuted = natural::refuted(&better.idea, choice.better.score, choice.earlier, oracle)?;
    cost.refuted = refuted?;

    let leading = if lead == Lead::Allowed { &cost.idea } else { &better.idea };
    let reason = Reason::of(lead, leading, weighed.cause.as_ref(), case.share(leading));
    Ok(Accounts { reason, cost, better: Some(better) })
}

/// The two ideas, once it is known which of them leads.
struct Weighed<'a> {
    case: &'a Case<'a>,
    choice: MovePair<'a>,
    lead: Lead,
    allowed: &'a Idea,
    missed: &'a Idea,
    blow: Blow,
    cause: Option<Cause>,
}

impl Weighed<'_> {
    fn is_serious(&self, idea: &Idea) -> bool {
        self.case.share(idea) >= SERIOUS_PERCENT && idea.theme != IdeaKind::BestPlay
    }

    /// The better move wins something, and needs no small print on what else it does.
    fn better_wins(&self) -> bool {
        let missed = self.missed;
        let is_sure = missed.chance.is_some() && missed.weight > 2 * idea::POINT_CP;
        self.is_serious(missed)
            && missed.theme.is_concrete()
            && (self.lead == Lead::Missed || is_sure || missed.shown <= 3)
    }

    /// A side idea is kept short, so that the story stays about one thing.
    fn cost(&self) -> Account {
        let (allowed, missed, leads) = (self.allowed, self.missed, self.lead == Lead::Allowed);
        let is_aside = !leads && !self.is_serious(allowed) && !allowed.is_pinned;
        let escape = defence::of_chance(&allowed.line, &Blow::of(missed)).filter(|_| is_aside);
        let is_outshone = !leads
            && missed.theme.is_concrete()
            && !allowed.theme.is_concrete()
            && !matches!(allowed.theme, IdeaKind::Passer | IdeaKind::Trade);
        let idea = match &self.cause {
            Some(Cause::Trades { line, .. }) if !allowed.is_forced => {
                let weight = allowed.weight.max(self.case.drop() / 2);
                Idea::new(IdeaKind::Trade, weight, &allowed.line, line.len() - 1)
            }
            _ if escape.is_some() => Idea::plain(&allowed.line, allowed.weight),
            _ if is_outshone && (missed.weight > idea::POINT_CP || !allowed.is_sharp()) => {
                allowed.clone().brief()
            }
            _ if leads => allowed.clone(),
            _ => allowed.clone().unlabelled(),
        };
        let is_passed_up = !leads || self.better_wins() && idea.is_forced;
        let passed_up = is_passed_up.then(|| passed_up(&self.choice, missed, self.lead)).flatten();
        // The headline starts with the reason that leads.
        let (first, last) =
            if leads || idea.is_forced { (None, passed_up) } else { (passed_up, None) };
        Account {
            before: self.cause.clone().map(Headline::Cause).into_iter().chain(first).collect(),
            after: last.into_iter().chain(escape).collect(),
            ..Account::of(idea)
        }
    }

    fn better(&self, oracle: &Oracle) -> Asked<Account> {
        let (blow, cause) = (&self.blow, self.cause.as_ref());
        let is_mated = capped(self.choice.better.score) <= HOPELESS_CP;
        if self.lead == Lead::Missed || self.better_wins() || self.missed.is_pinned {
            let is_needed = self.lead == Lead::Allowed
                || self.is_serious(self.allowed)
                || cause.is_some_and(Cause::is_a_trade);
            let found =
                is_needed.then(|| defence::find(&self.missed.line, blow, cause, is_mated, oracle));
            let is_told = |claim: &Headline| {
                !self.better_wins() || defence::is_a_rescue(claim) && self.missed.shown <= 3
            };
            let before = found.transpose()?.flatten().into_iter().filter(is_told).collect();
            return Ok(Account { before, ..Account::of(self.missed.clone()) });
        }
        let plainer = plainest_defence(&self.choice, blow, cause, oracle)?;
        let idea = plainer
            .map_or(self.missed.clone().unlabelled(), |plainer| Idea::plain(&plainer.line, 0));
        // A side that is still well ahead only gives something back.
        let loss = least_loss(&idea.line, blow).filter(|_| capped(self.choice.better.score) < 100);
        // A piece that falls all the same has not been saved.
        let is_true = |claim: &Headline| loss.is_none() || !defence::is_a_rescue(claim);
        let defence = defence::find(&idea.line, blow, cause, is_mated, oracle)?.filter(is_true);
        let is_short_play = idea.shown <= 3
            && loss.is_none()
            && matches!(idea.claims[..], [Headline::FirstStep | Headline::KingAttack { .. }]);
        let idea = match &defence {
            // The move only puts the blow off, and the next one must see to it.
            Some(Headline::Meets { by: Defence::GainsTime, .. })
                if sees_to_it(&idea.line, blow) =>
            {
                let shown = steps::settled(&idea.line, 3);
                Idea { shown, ..Idea::plain(&idea.line, idea.weight) }
            }
            Some(_) if !blow.is_concrete && idea.is_sharp() && self.is_serious(&idea) => idea,
            // A move that only keeps out of trouble needs a point of its own.
            Some(Headline::Meets { by, .. })
                if by.only_keeps() && is_short_play && steps::is_forcing(&idea.line, 1) =>
            {
                idea
            }
            Some(_) => idea.brief(),
            None if blow.is_concrete && !is_short_play => idea.brief(),
            None => idea,
        };
        Ok(Account {
            before: Vec::from_iter(defence),
            after: Vec::from_iter(loss),
            ..Account::of(idea)
        })
    }
}

/// Whether a line's second move for its mover meets a blow.
fn sees_to_it(line: &Line, blow: &Blow) -> bool {
    line.len() > 2 && defence::is_plain(&line.suffix(2), blow, None)
}

/// What even the better move, which starts `line`, loses by force.
fn least_loss(line: &Line, blow: &Blow) -> Option<Headline> {
    let answer = line.suffix(line.len().min(1));
    let payoff = Reading::of(&answer, line.sum(line.len().min(1)))?.payoff + 1;
    let lost = line.prefix(first_rest(line, payoff).filter(|rest| *rest <= steps::LONGEST_RUN)?);
    let is_by_force = (2..=payoff).step_by(2).all(|ply| steps::is_forcing(line, ply));
    let is_a_pawn = blow.victim.is_some_and(|victim| victim.piece == Piece::Pawn);
    let least = if is_a_pawn { 1 } else { 2 };
    (blow.is_concrete
        && is_by_force
        && lost.sum(lost.len()) <= -least
        && gift::plies_before(&answer, payoff - 1) == payoff - 1)
        .then(|| Headline::StillLoses { line: lost.sans(), spoils: spoils(&lost).reversed() })
}

/// A move as good as the best whose defence a reader can see, where the best one's is hidden.
fn plainest_defence(
    choice: &MovePair,
    blow: &Blow,
    cause: Option<&Cause>,
    oracle: &Oracle,
) -> Asked<Option<Candidate>> {
    let best = capped(choice.better.score);
    let least = best - idea::AS_GOOD_CP - best.min(0).abs() / 8;
    let is_plain = |other: &Candidate| defence::is_plain(&other.line, blow, cause);
    let found =
        choice.alternatives.iter().find(|other| capped(other.score) >= least && is_plain(other));
    let found = found.filter(|found| blow.is_concrete && found.first() != choice.better.first());
    let deep = found.map(|found| oracle.in_depth(found)).transpose()?;
    // Two searches of one move differ by some tenths of a pawn.
    Ok(deep.filter(|deep| capped(deep.score) >= least - idea::AS_GOOD_CP && is_plain(deep)))
}

/// Whether the story is about what the move allowed, or about what it missed.
fn lead(case: &Case, allowed: &Idea, missed: &Idea, passed: Option<&probe::Pass>) -> Lead {
    // A move that is clearly worse than passing did harm of its own.
    let harm = passed.map_or(0, |passed| passed.harm.clamp(0, case.drop()));
    let is_threatened = passed.is_some_and(|passed| passed.first() == allowed.line.played(1));
    let bonus = match allowed.theme {
        theme if theme.is_concrete() => allowed.weight / 4,
        _ => harm / 2 + if is_threatened { 30 } else { 0 },
    };
    // A weight that rests on signs is less sure than one that rests on material.
    let is_soft = allowed.theme.is_concrete() && !missed.theme.is_concrete();
    let against = if is_soft { missed.weight / 2 } else { missed.weight };
    let is_outshone = missed.theme.is_concrete() && !allowed.theme.is_concrete();
    let own = if is_outshone { allowed.weight * 2 / 3 } else { allowed.weight };
    let takes_the_same = case.choice.is_some_and(|choice| {
        choice.mistake.is_capture()
            && missed.line.played(1).map(Move::to) == Some(choice.mistake.to())
    });
    // A move that only improves or defends is no chance that can be missed.
    let is_a_chance = missed.theme != IdeaKind::BestPlay
        || steps::is_forcing(&missed.line, 1)
        || point::of(&missed.line, 1).first().is_some_and(|point| point.interest() > NOTABLE + 6);
    // A pawn that was missed does not explain a game that is lost.
    let is_too_small = case.share(missed) < 25 && allowed.weight > missed.weight;
    // A piece that simply falls matters more than a gain that is far off and not proved.
    let is_plainer = allowed.theme == IdeaKind::Material
        && allowed.shown <= 3
        && allowed.weight > 3 * idea::POINT_CP / 2
        && missed.theme == IdeaKind::Material
        && missed.chance.is_none()
        && missed.shown > 3;
    if own + bonus >= against
        || is_plainer
        || !is_a_chance
        || takes_the_same && missed.theme == IdeaKind::BestPlay
        || is_too_small
    {
        Lead::Allowed
    } else {
        Lead::Missed
    }
}

/// What the consequence says of the better move.
fn passed_up(choice: &MovePair, missed: &Idea, lead: Lead) -> Option<Headline> {
    let (fen, line) = (choice.before().fen(), missed.line.prefix(missed.shown).sans());
    let first = missed.line.played(1)?;
    let taken = Placed::on(choice.before().board(), first.to());
    let takes_back = choice.lead_in.square == Some(first.to()) && choice.mistake.to() != first.to();
    let found = match (&missed.chance, taken) {
        (Some(chance), _) => Some(chance.clone()),
        (None, Some(piece)) if takes_back => {
            Some((vec![line.first()?.clone()], Chance::Recapture(piece)))
        }
        _ => None,
    };
    match found {
        Some((line, chance)) => Some(Headline::Missed { fen, line, chance, tactic: missed.tactic }),
        None => {
            let shared = point::of(choice.played, 1);
            let point =
                match point::of(&missed.line, 1).into_iter().find(|own| !shared.contains(own)) {
                    Some(purpose @ Purpose::Point(_)) if purpose.interest() < NOTABLE => None,
                    Some(Purpose::Point(point)) => Some(point),
                    _ => None,
                };
            (lead == Lead::Missed)
                .then_some(Headline::PassesUp { san: line.first()?.clone(), point })
        }
    }
}
