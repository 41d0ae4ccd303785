//! The first stage: looking searches up among the answers, and noting the ones that are missing.

mod exact;
mod ranking;
mod shortlist;
mod stage;
mod steady;

use std::{cell::RefCell, collections::HashSet, num::NonZeroU8, rc::Rc, sync::Arc};

pub use ranking::{Candidate, Ranking, is_clearly_above, is_near};
pub use stage::Stage;

use plytale_chess::{Answer, Limits, Line, Notes, Permille, Position, Question, Recall, Score};
use shakmaty::{ByColor, Move, Role};

use crate::{
    Rules, Settings,
    tags::{self, Tags},
};

/// How much deeper a position is searched when its neighbour sees a mate that it does not.
const MATE_EXTRA_DEPTH: u8 = 6;
const EVERY_MOVE_DEPTH: NonZeroU8 = NonZeroU8::new(8).expect("not zero");
pub const SAMPLE_DEPTH: NonZeroU8 = NonZeroU8::new(12).expect("not zero");
/// For a player whose rating is not known.
const USUAL_RATING: u16 = 1500;
/// An underpromotion must beat the queen by this much to be worth teaching.
const UNDERPROMOTION_MARGIN_CP: i32 = 150;

/// An answer is missing, and has been asked for.
#[derive(Clone, Copy, Debug)]
pub struct Pending;

pub type Asked<T> = Result<T, Pending>;

/// Collects like `Result`, but runs every element, so that all of them get to ask.
pub fn all<T>(asks: impl IntoIterator<Item = Asked<T>>) -> Asked<Vec<T>> {
    asks.into_iter().collect::<Vec<_>>().into_iter().collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Search {
    Scan,
    /// Between the scan and a confirmation, for a move that is judged and not told.
    Review,
    Confirm,
    /// The candidate lines at a moment.
    Lines,
    /// A second look for a mate.
    MateAgain,
    /// The choices at one ply inside a line.
    Branches,
    /// More plies for a line that stops short.
    Onward,
    /// A shallow look at all the moves, none of them pruned.
    EveryMove,
    /// The two best ways on, in a sample of the play after a move.
    Sample,
    /// What a side would do if the other passed, and the other probes for a reason.
    Threat,
}

impl Search {
    fn stage(self) -> Stage {
        match self {
            Search::Scan | Search::Threat | Search::EveryMove => Stage::Scan,
            Search::Confirm | Search::MateAgain => Stage::Confirm,
            Search::Lines | Search::Branches => Stage::Lines,
            Search::Review | Search::Onward => Stage::Onward,
            Search::Sample => Stage::Sample,
        }
    }
}

/// What players of a rating do in a position, the likeliest move first.
pub struct Likely {
    pub rating: u16,
    pub moves: Vec<(Move, Permille)>,
}

/// Copies of it ask in the same round.
#[derive(Clone)]
pub struct Oracle<'a> {
    ratings: ByColor<Option<u16>>,
    pub settings: &'a Settings,
    /// Whether searches go to their full depth, whatever the settings allow.
    is_thorough: bool,
    /// How much of each line is played out.
    most_plies: usize,
    answers: &'a dyn Recall,
    missing: Rc<RefCell<Vec<(Question, Stage)>>>,
    used: Rc<RefCell<Vec<Arc<Answer>>>>,
}

impl<'a> Oracle<'a> {
    pub fn new(tags: Option<&Tags>, settings: &'a Settings, answers: &'a dyn Recall) -> Oracle<'a> {
        let ratings = ByColor::new_with(|side| tags::rating(tags?, side.into()));
        let (missing, used) = (Rc::default(), Rc::default());
        let (is_thorough, most_plies) = (false, usize::MAX);
        Oracle { ratings, settings, is_thorough, most_plies, answers, missing, used }
    }

    /// The same oracle, with other settings.
    pub fn with<'b>(&'b self, settings: &'b Settings) -> Oracle<'b> {
        Oracle { settings, ..self.clone() }
    }

    /// The same oracle, giving only the start of each line.
    pub fn brief(&self, most_plies: usize) -> Oracle<'_> {
        Oracle { most_plies, ..self.clone() }
    }

    /// A search as the engine gave it, if this telling has used it. This asks for nothing, and
    /// must not see what a cache happens to hold.
    pub fn answer(&self, position: &Position, search: Search) -> Option<Arc<Answer>> {
        let question = Question::new(&self.settings.engine, self.limits(search), position, &[])?;
        self.answers
            .recall(&question)
            .filter(|answer| self.used.borrow().iter().any(|used| Arc::ptr_eq(used, answer)))
    }

    /// Where work can be left for the next step, if the scheduler keeps it.
    pub fn notes(&self) -> Option<&'a Notes> {
        self.answers.notes()
    }

    pub fn rules(&self) -> &Rules {
        &self.settings.rules
    }

    /// What was missing, each question once, in the order of asking and with what it was first for.
    pub fn into_missing(self) -> Vec<(Question, Stage)> {
        let mut seen = HashSet::new();
        let mut missing = self.missing.take();
        missing.retain(|(question, _)| seen.insert(question.clone()));
        missing
    }

    /// Ranks the moves of a position, unless the game ends in it.
    pub fn rank(&self, position: &Position, search: Search) -> Asked<Ranking> {
        Ranking::of_ending(position).map_or_else(|| self.play_on(position, search), Ok)
    }

    /// Ranks the moves even where a draw could be claimed, as real games go on from there.
    pub fn play_on(&self, position: &Position, search: Search) -> Asked<Ranking> {
        let mut candidates: Vec<Candidate> = Vec::new();
        for candidate in
            all(self.lines(position, search)?.into_iter().map(|c| self.queened(c, search)))?
        {
            if candidates.iter().all(|earlier| earlier.first() != candidate.first()) {
                candidates.push(candidate);
            }
        }
        Ok(Ranking::of(candidates, position))
    }

    /// A shallow search for the best of some of a position's legal moves.
    pub fn best_of(&self, position: &Position, moves: &[Move]) -> Asked<Option<Candidate>> {
        if moves.is_empty() {
            return Ok(None);
        }
        Ok(self.searched(position, self.limits(Search::Threat), moves, Stage::Scan)?.pop())
    }

    /// Puts the queen in place of an underpromotion that is only the engine's quirk.
    fn queened(&self, candidate: Candidate, search: Search) -> Asked<Candidate> {
        let Some(queening) = candidate.first().and_then(queening_instead) else {
            return Ok(candidate);
        };
        let queen = self
            .searched(candidate.line.start(), self.limits(search), &[queening], search.stage())?
            .into_iter()
            .next();
        let as_good = |queen: &Candidate| match candidate.score {
            Score::Mates(_) => queen.score >= candidate.score,
            score => {
                queen.score.centipawns() + UNDERPROMOTION_MARGIN_CP >= score.centipawns()
                    && plytale_chess::label(score, queen.score).is_none()
            }
        };
        Ok(queen.filter(as_good).unwrap_or(candidate))
    }

    fn searched(
        &self,
        position: &Position,
        limits: Limits,
        only: &[Move],
        stage: Stage,
    ) -> Asked<Vec<Candidate>> {
        let Some(question) = Question::new(&self.settings.engine, limits, position, only) else {
            return Ok(Vec::new());
        };
        let answer = self.search(question, stage)?;
        let candidates = answer.variations.iter().map(|variation| {
            // An underpromotion further on has not been compared with the queen, so the line
            // stops before it. Whoever needs more asks on from there.
            let under =
                |uci: &shakmaty::uci::UciMove| uci.promotion().is_some_and(|r| r != Role::Queen);
            let trusted = 1 + variation.moves.iter().skip(1).take_while(|uci| !under(uci)).count();
            let moves = variation.moves.get(..trusted.min(self.most_plies)).unwrap_or_default();
            Candidate::new(variation.score, Line::replay(position.clone(), moves))
        });
        self.corrected(candidates.collect(), position, only.is_empty())
    }

    /// By the network nearest to the mover's rating. `None` without networks, or without a move.
    pub fn predict(&self, past: &Line) -> Asked<Option<Likely>> {
        let (chess, Settings { engine, maia, .. }) = (past.end().chess(), self.settings);
        let own = self.ratings.get(past.end().turn()).unwrap_or(USUAL_RATING);
        let network = maia.iter().min_by_key(|network| network.rating.abs_diff(own));
        let question =
            network.and_then(|network| Question::prediction(engine, network.weights, past));
        let Some((network, question)) = network.zip(question) else { return Ok(None) };
        let answer = self.look_up(question, Stage::Prediction)?;
        let moves = answer
            .likely
            .iter()
            .filter_map(|(uci, share)| Some((uci.to_move(chess).ok()?, *share)));
        Ok(Some(Likely { rating: network.rating, moves: moves.collect() }))
    }

    fn look_up(&self, question: Question, stage: Stage) -> Asked<Arc<Answer>> {
        let answer = self.answers.recall(&question);
        self.used.borrow_mut().extend(answer.clone());
        answer.ok_or_else(|| {
            self.missing.borrow_mut().push((question, stage));
            Pending
        })
    }

    pub fn limits(&self, search: Search) -> Limits {
        let (profile, one) = (&self.settings.profile, NonZeroU8::MIN);
        let (depth, multipv) = match search {
            Search::Scan => (profile.scan_depth, one),
            Search::Confirm => (profile.confirm_depth, one),
            Search::Lines => (profile.lines_depth, profile.lines),
            Search::MateAgain => (profile.confirm_depth.saturating_add(MATE_EXTRA_DEPTH), one),
            Search::Branches => (profile.branch_depth, self.rules().roads),
            Search::EveryMove => (profile.scan_depth.min(EVERY_MOVE_DEPTH), NonZeroU8::MAX),
            Search::Review | Search::Onward => (profile.branch_depth, one),
            Search::Sample => (profile.scan_depth.min(SAMPLE_DEPTH), one.saturating_add(1)),
            Search::Threat => (profile.scan_depth, one),
        };
        Limits { hash_mb: profile.hash_mb, depth, node_cap: profile.node_cap, multipv }
    }
}

fn queening_instead(played: Move) -> Option<Move> {
    match played {
        Move::Normal { role, from, capture, to, promotion: Some(under) }
            if under != Role::Queen =>
        {
            Some(Move::Normal { role, from, capture, to, promotion: Some(Role::Queen) })
        }
        _ => None,
    }
}
