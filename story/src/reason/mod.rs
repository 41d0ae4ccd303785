//! The fourth stage: why a move was bad. That is the difference between it and the best move that the score depends on.
//!
//! Each side's best play gives some [`Idea`]s, and each idea is weighed by how much of the score's
//! drop it accounts for. The heaviest leads the story. The board and a few shallow searches then
//! say what the mistake did to bring it about, and how the better move differs.

mod attack;
mod blow;
mod cause;
mod defence;
mod draw;
mod explain;
mod feature;
mod gain;
mod gift;
mod idea;
mod kind;
mod natural;
mod probe;
mod quiet_cause;
mod repeat;
mod steps;
mod trade;

use blow::Blow;
pub use explain::explain;
pub use idea::{Forced, Idea, IdeaKind};
use plytale_chess::{Line, Position, Score};
pub use repeat::{idea_numbers, link};
use shakmaty::Move;

use crate::{
    claim::{Headline, Refuted},
    format::{Lead, Reason},
    lines::{LeadIn, last_at_rest},
    search::{Asked, Candidate, Oracle, Ranking},
};

/// Beyond this the game is decided, and a bigger score explains nothing more.
const DECIDED_CP: i32 = 1000;
/// The drop that is assumed when the position before the move is not known.
const UNKNOWN_DROP_CP: i32 = 300;
/// Ideas are weighed against at least this much.
const LEAST_DROP_CP: i32 = 100;

/// A mistake, and the searches around it.
pub struct Case<'a> {
    /// The known moves up to and including the mistake.
    pub past: &'a Line,
    pub replies: &'a Ranking,
    /// The captures that end with the mistake.
    pub lead_in: &'a LeadIn,
    /// Unknown when only the position after the mistake is.
    pub choice: Option<MovePair<'a>>,
}

/// The mistake beside the better move.
#[derive(Clone, Copy)]
pub struct MovePair<'a> {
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
pub struct Accounts {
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

impl Account {
    fn of(idea: Idea) -> Account {
        Account { idea, before: Vec::new(), after: Vec::new(), refuted: None }
    }
}

impl Case<'_> {
    /// How much the mistake lost, in centipawns.
    fn drop(&self) -> i32 {
        let left = capped(-self.replies.score());
        let drop = self.choice.map(|choice| capped(choice.better.score) - left);
        drop.unwrap_or(UNKNOWN_DROP_CP).max(LEAST_DROP_CP)
    }

    /// An idea's part in the drop, in percent.
    fn share(&self, idea: &Idea) -> u8 {
        (100 * i64::from(idea.weight) / i64::from(self.drop())).clamp(0, 100) as u8
    }
}

impl MovePair<'_> {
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
    let allowed = idea::BestPlay {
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
        origin: case.choice.as_ref().map_or(case.past.end(), MovePair::before),
        rival: case.choice.map(|choice| &choice.better.line),
        drop: case.drop(),
        lead: Lead::Allowed,
    };
    let missed = case.choice.as_ref().map(|choice| {
        let debt = choice.lead_in.debt;
        let play = idea::BestPlay {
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

/// What a good move can be said to do, with no other move beside it. The heaviest comes first.
pub fn of_good_move(
    own: &Candidate,
    forced: Option<Forced>,
    earlier: &Line,
    oracle: &Oracle,
) -> Asked<Vec<Idea>> {
    let debt = LeadIn::up_to(earlier, earlier.len()).debt;
    let (origin, lead) = (earlier.end(), Lead::Missed);
    let drop = LEAST_DROP_CP;
    idea::BestPlay { best: own, forced, debt, anyway: 0, origin, rival: None, drop, lead }
        .ideas(oracle)
}

/// One of those ideas, with the natural reply that fails to it.
pub fn account(idea: Idea, score: Score, earlier: &Line, oracle: &Oracle) -> Asked<Account> {
    Ok(Account { refuted: natural::refuted(&idea, score, earlier, oracle)?, ..Account::of(idea) })
}

/// What a line's mover gains in its first moves, and still has later.
fn soon_and_for_good(line: &Line) -> i32 {
    last_at_rest(line).min(last_at_rest(&line.prefix(steps::LONGEST_RUN)))
}
