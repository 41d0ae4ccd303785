//! Why a move was bad: the difference between it and the best move that the score depends on.
//!
//! Each side's best play gives some [`Idea`]s, and each idea is weighed by how much of the score's
//! drop it accounts for. The heaviest leads the story. The board and a few shallow searches then
//! say what the mistake did to bring it about, and how the better move differs.

mod attack;
mod blow;
mod cause;
mod defence;
mod draw;
mod feature;
mod gain;
mod idea;
mod kind;
mod natural;
mod probe;
mod quiet_cause;
mod repeat;
mod steps;
mod trade;

use blow::Blow;
pub use idea::{Forced, Idea, Theme};
pub use kind::{Lead, Reason, ReasonKind, SameIdea};
use plytale_chess::{Line, Placed, Position, Score};
pub use repeat::{idea_numbers, link};
use shakmaty::Move;

use crate::{
    claim::{Cause, Chance, Headline, NOTABLE, Purpose, Refuted},
    line::{LeadIn, last_at_rest},
    oracle::{Asked, Candidate, Oracle, Ranking},
    point,
};

/// Beyond this the game is decided, and a bigger score explains nothing more.
const DECIDED_CP: i32 = 1000;
/// The drop that is assumed when the position before the move is not known.
const UNKNOWN_DROP_CP: i32 = 300;

/// A mistake, and the searches around it.
pub struct Case<'a> {
    /// The known moves up to and including the mistake.
    pub past: &'a Line,
    pub replies: &'a Ranking,
    /// The captures that end with the mistake.
    pub lead_in: &'a LeadIn,
    /// Unknown when only the position after the mistake is.
    pub choice: Option<Choice<'a>>,
}

/// The mistake beside the better move.
#[derive(Clone, Copy)]
pub struct Choice<'a> {
    /// The mistake, and then the best reply's line.
    pub played: &'a Line,
    pub mistake: Move,
    pub better: &'a Candidate,
    /// Every move that may be told as the better one, best first.
    pub alternatives: &'a [&'a Candidate],
    /// The known moves before the mistake.
    pub earlier: &'a Line,
    /// The captures just before the mistake.
    pub lead_in: &'a LeadIn,
}

/// What each side could make of the moment, the heaviest idea first.
pub struct Ideas {
    /// The other side's, after the mistake.
    pub allowed: Vec<Idea>,
    /// The mover's, in its place. Empty when the better move is not known.
    pub missed: Vec<Idea>,
}

/// One reason, and what each scene says to prove it.
pub struct Explanation {
    pub reason: Reason,
    pub cost: Account,
    pub better: Option<Account>,
}

/// One scene's part in an explanation.
pub struct Account {
    pub idea: Idea,
    /// The claims that go before the idea's own, and those that go after.
    pub before: Vec<Headline>,
    pub after: Vec<Headline>,
    pub refuted: Option<Refuted>,
}

impl Case<'_> {
    /// How much the mistake lost, in centipawns.
    fn drop(&self) -> i32 {
        let left = capped(-self.replies.score());
        let drop = self.choice.map(|choice| capped(choice.better.score) - left);
        drop.unwrap_or(UNKNOWN_DROP_CP).max(100)
    }

    /// An idea's part in the drop, in percent.
    fn share(&self, idea: &Idea) -> u8 {
        (100 * i64::from(idea.weight) / i64::from(self.drop())).clamp(0, 100) as u8
    }
}

impl Choice<'_> {
    fn before(&self) -> &Position {
        self.played.start()
    }

    fn after(&self) -> &Position {
        self.played.position(1)
    }
}

fn capped(score: Score) -> i32 {
    score.centipawns().clamp(-DECIDED_CP, DECIDED_CP)
}

/// Collects and weighs the candidate reasons. `forced` are the lines that are already proved to
/// mate or win material, after the mistake and in its place.
pub fn ideas(case: &Case, forced: [Option<Forced>; 2], oracle: &Oracle) -> Asked<Ideas> {
    let [loss, win] = forced;
    let allowed = idea::Play {
        best: &case.replies.best,
        forced: loss,
        debt: case.lead_in.debt + i32::from(case.lead_in.took_unknown()),
        anyway: case.choice.map_or(0, |choice| {
            let takes_back = choice.lead_in.square == Some(choice.mistake.to());
            let owed = if takes_back { choice.lead_in.debt.min(choice.played.sum(1)) } else { 0 };
            let better = &choice.better.line;
            (owed - last_at_rest(better).max(last_at_rest(&better.prefix(steps::LONGEST_RUN))))
                .max(0)
        }),
        origin: case.choice.as_ref().map_or(case.past.end(), Choice::before),
        rival: case.choice.map(|choice| &choice.better.line),
        drop: case.drop(),
        lead: Lead::Allowed,
    };
    let missed = case.choice.as_ref().map(|choice| {
        let debt = choice.lead_in.debt;
        let play = idea::Play {
            best: choice.better,
            forced: win,
            debt,
            anyway: (soon_and_for_good(choice.played) - debt).max(0),
            origin: choice.before(),
            rival: Some(choice.played),
            drop: case.drop(),
            lead: Lead::Missed,
        };
        play.ideas(oracle)
    });
    let (allowed, missed) = (allowed.ideas(oracle), missed.transpose());
    let mut ideas = Ideas { allowed: allowed?, missed: missed?.unwrap_or_default() };
    feature::add_contrast(&mut ideas, case, oracle)?;
    Ok(ideas)
}

/// What a line's mover gains in its first moves, and still has later.
fn soon_and_for_good(line: &Line) -> i32 {
    last_at_rest(line).min(last_at_rest(&line.prefix(steps::LONGEST_RUN)))
}

/// Explains the mistake by an idea of each side's.
pub fn explain(
    case: &Case,
    allowed: &Idea,
    missed: Option<&Idea>,
    oracle: &Oracle,
) -> Asked<Explanation> {
    let (mut allowed, score) = (allowed.clone(), case.replies.score());
    let Some((choice, mut missed)) = case.choice.zip(missed.cloned()) else {
        let refuted = natural::refuted(&allowed, score, case.past, oracle)?;
        let reason = Reason::of(Lead::Allowed, &allowed, None, case.share(&allowed));
        let cost = Account { idea: allowed, before: Vec::new(), after: Vec::new(), refuted };
        return Ok(Explanation { reason, cost, better: None });
    };
    let passed = probe::pass(&choice, case.replies.score(), oracle)?;
    let lead = lead(case, &allowed, &missed, passed.as_ref());
    let blow = Blow {
        risked: choice.mistake.from(),
        risked_on: Some(choice.mistake.to()),
        ..Blow::of(&allowed)
    };
    let chance = Blow::of(&missed);
    let is_serious = |idea: &Idea| case.share(idea) >= 30 && idea.theme != Theme::Play;
    let cause = cause::find(
        &choice,
        &allowed,
        &blow,
        passed.as_ref(),
        (lead == Lead::Missed).then_some(missed.theme),
        oracle,
    )?;

    if let Some(Cause::Trades { line, .. }) = cause.as_ref().filter(|_| !allowed.is_forced) {
        allowed = Idea::new(
            Theme::Trade,
            allowed.weight.max(case.drop() / 2),
            &allowed.line,
            line.len() - 1,
        );
    }
    // A move that wins something needs no small print on what else it does.
    let wins = is_serious(&missed)
        && missed.theme.is_concrete()
        && (lead == Lead::Missed
            || missed.chance.is_some() && missed.weight > idea::POINT_CP
            || missed.shown <= 3);
    if lead == Lead::Allowed && blow.is_concrete && !wins && !missed.is_pinned {
        let plainer = plainest_defence(&choice, &blow, cause.as_ref());
        missed = plainer.map_or(missed, |plainer| Idea::plain(&plainer.line, 0));
    }
    let defence = match lead == Lead::Allowed || is_serious(&allowed) {
        true => defence::find(&missed.line, &blow, cause.as_ref(), oracle)?,
        false => None,
    };
    let defence = defence.filter(|defence| !wins || defence::is_a_rescue(defence));
    let is_aside = lead == Lead::Missed && !is_serious(&allowed);
    let escape = defence::of_chance(&allowed.line, &chance).filter(|_| is_aside);
    // A side idea is kept short, so that the story stays about one thing.
    let is_sharp = |idea: &Idea| {
        idea.weight >= 85
            && matches!(idea.claims[..], [Headline::FirstStep | Headline::KingAttack { .. }])
    };
    let is_met = defence.as_ref().is_some_and(|claim| !defence::only_keeps(claim));
    if lead == Lead::Allowed && !wins && !missed.is_pinned {
        missed = match blow.is_concrete {
            true if is_met => Idea { shown: 1, ..missed.brief() },
            true if defence.is_some() || !is_sharp(&missed) || missed.shown > 3 => missed.brief(),
            false if defence.is_some() && !is_serious(&missed) => missed.brief(),
            _ => missed,
        };
    }
    let is_outshone = lead == Lead::Missed && chance.is_concrete && !allowed.theme.is_concrete();
    if escape.is_some() && !allowed.is_pinned {
        allowed = Idea { shown: allowed.shown.min(1), ..allowed.brief() };
    } else if is_outshone && (missed.weight > 3 * idea::POINT_CP || !is_sharp(&allowed)) {
        allowed = allowed.brief();
    }
    let refuted = natural::refuted(&allowed, score, case.past, oracle);
    let also_refuted = natural::refuted(&missed, choice.better.score, choice.earlier, oracle)?;

    let leading = if lead == Lead::Allowed { &allowed } else { &missed };
    let reason = Reason::of(lead, leading, cause.as_ref(), case.share(leading));
    let passed_up = (lead == Lead::Missed || wins && allowed.is_forced)
        .then(|| passed_up(&choice, &missed, lead))
        .flatten();
    // The headline starts with the reason that leads.
    let (first, last) = if lead == Lead::Missed && !allowed.is_forced {
        (passed_up, None)
    } else {
        (None, passed_up)
    };
    let cost = Account {
        before: cause.map(Headline::Cause).into_iter().chain(first).collect(),
        after: last.into_iter().chain(escape).collect(),
        idea: allowed,
        refuted: refuted?,
    };
    let better = Account {
        before: defence.into_iter().collect(),
        after: Vec::new(),
        idea: missed,
        refuted: also_refuted,
    };
    Ok(Explanation { reason, cost, better: Some(better) })
}

/// A move as good as the best whose defence a reader can see, where the best one's is hidden.
fn plainest_defence<'a>(
    choice: &Choice<'a>,
    blow: &Blow,
    cause: Option<&Cause>,
) -> Option<&'a Candidate> {
    let best = capped(choice.better.score);
    let is_as_good =
        |other: &&Candidate| capped(other.score) >= best - idea::AS_GOOD_CP - best.min(0).abs() / 8;
    let is_plain = |other: &&Candidate| defence::is_plain(&other.line, blow, cause);
    let found = choice.alternatives.iter().copied().filter(is_as_good).find(is_plain);
    found.filter(|found| found.first() != choice.better.first())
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
    // A move that only improves or defends is no chance that can be missed.
    let is_a_chance = missed.theme != Theme::Play
        || steps::is_forcing(&missed.line, 1)
        || point::of(&missed.line, 1).first().is_some_and(|point| point.interest() > NOTABLE + 6);
    if own + bonus >= against || !is_a_chance { Lead::Allowed } else { Lead::Missed }
}

/// What the consequence says of the better move.
fn passed_up(choice: &Choice, missed: &Idea, lead: Lead) -> Option<Headline> {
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
