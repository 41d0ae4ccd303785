//! Looks up searches among the answers, and notes the ones that are missing.

use std::{cell::RefCell, collections::HashSet, num::NonZeroU8, rc::Rc};

use plytale_chess::{Answer, Answers, Limits, Line, Permille, Position, Question, Score};
use shakmaty::{ByColor, Move, Role};

use crate::{Item, Rules, Settings, tags};

/// How much deeper a position is searched when its neighbour sees a mate that it does not.
const MATE_EXTRA_DEPTH: u8 = 6;
const EVERY_MOVE_DEPTH: NonZeroU8 = NonZeroU8::new(8).expect("not zero");
const SAMPLE_DEPTH: NonZeroU8 = NonZeroU8::new(12).expect("not zero");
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
    /// What a side would do if the other passed.
    Threat,
}

/// One of the engine's lines, scored for the side that starts it.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub score: Score,
    pub line: Line,
}

impl Candidate {
    pub fn first(&self) -> Option<Move> {
        self.line.played(1)
    }
}

/// A position's lines, best first. A finished game has one, with no moves.
#[derive(Clone, Debug)]
pub struct Ranking {
    pub best: Candidate,
    others: Vec<Candidate>,
}

impl Ranking {
    /// The result of a game that ends here, if it does.
    pub fn of_ending(position: &Position) -> Option<Ranking> {
        position.ending().map(|ending| Ranking::only(Score::of_ending(ending), position))
    }

    fn only(score: Score, position: &Position) -> Ranking {
        Ranking { best: Candidate { score, line: Line::new(position.clone()) }, others: Vec::new() }
    }

    pub fn score(&self) -> Score {
        self.best.score
    }

    pub fn iter(&self) -> impl Iterator<Item = &Candidate> {
        std::iter::once(&self.best).chain(&self.others)
    }

    /// Takes a truer line for the best move, which may then be best no longer.
    pub fn replace_best(&mut self, truer: Candidate) {
        let place = self.others.partition_point(|other| other.score > truer.score);
        self.others.insert(place, truer);
        self.best = self.others.remove(0);
    }

    pub fn find(&self, first: Move) -> Option<&Candidate> {
        self.iter().find(|candidate| candidate.first() == Some(first))
    }

    pub fn within(&self, margin_cp: u16) -> impl Iterator<Item = &Candidate> {
        let least = self.score().centipawns() - i32::from(margin_cp);
        self.iter().filter(move |c| c.score.centipawns() >= least && !c.line.is_empty())
    }

    /// The moves that may stand in for the best: close to it, and no inaccuracy themselves.
    pub fn near_best<'a>(&'a self, rules: &Rules) -> impl Iterator<Item = &'a Candidate> + use<'a> {
        self.within(rules.candidate_margin_cp)
            .filter(|candidate| crate::judge::label(self.score(), candidate.score).is_none())
    }
}

/// What players of a rating do in a position, the likeliest move first.
pub struct Likely {
    pub rating: u16,
    pub moves: Vec<(Move, Permille)>,
}

pub struct Oracle<'a> {
    ratings: ByColor<Option<u16>>,
    pub settings: &'a Settings,
    answers: &'a Answers,
    missing: Rc<RefCell<Vec<Question>>>,
}

impl<'a> Oracle<'a> {
    pub fn new(item: &Item, settings: &'a Settings, answers: &'a Answers) -> Oracle<'a> {
        let ratings =
            ByColor::new_with(|side| tags::rating(&item.game.as_ref()?.tags, side.into()));
        Oracle { ratings, settings, answers, missing: Rc::default() }
    }

    /// Asks with other settings, in the same round.
    pub fn with<'b>(&'b self, settings: &'b Settings) -> Oracle<'b> {
        Oracle {
            ratings: self.ratings,
            settings,
            answers: self.answers,
            missing: self.missing.clone(),
        }
    }

    /// A search as the engine gave it, if it has been made. This asks for nothing.
    pub fn answer(&self, position: &Position, search: Search) -> Option<&Answer> {
        self.answers.get(&Question::new(&self.settings.engine, self.limits(search), position, &[])?)
    }

    pub fn rules(&self) -> &Rules {
        &self.settings.rules
    }

    /// What was missing, each question once, in the order of asking.
    pub fn into_missing(self) -> Vec<Question> {
        let mut seen = HashSet::new();
        let mut missing = self.missing.take();
        missing.retain(|question| seen.insert(question.clone()));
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
            all(self.lines(position, search, &[])?.into_iter().map(|c| self.queened(c, search)))?
        {
            if candidates.iter().all(|earlier| earlier.first() != candidate.first()) {
                candidates.push(candidate);
            }
        }
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.score));
        let mut candidates = candidates.into_iter();
        Ok(match candidates.next() {
            Some(best) => Ranking { best, others: candidates.collect() },
            None => {
                Ranking::only(position.ending().map_or(Score::DRAW, Score::of_ending), position)
            }
        })
    }

    /// Puts the queen in place of an underpromotion that is only the engine's quirk.
    fn queened(&self, candidate: Candidate, search: Search) -> Asked<Candidate> {
        let Some(queening) = candidate.first().and_then(queening_instead) else {
            return Ok(candidate);
        };
        let queen = self.lines(candidate.line.start(), search, &[queening])?.into_iter().next();
        let as_good = |queen: &Candidate| match candidate.score {
            Score::Mates(_) => queen.score >= candidate.score,
            score => {
                queen.score.centipawns() + UNDERPROMOTION_MARGIN_CP >= score.centipawns()
                    && crate::judge::label(score, queen.score).is_none()
            }
        };
        Ok(queen.filter(as_good).unwrap_or(candidate))
    }

    /// The engine's own lines, with no underpromotion put right.
    pub fn lines(
        &self,
        position: &Position,
        search: Search,
        only: &[Move],
    ) -> Asked<Vec<Candidate>> {
        let limits = self.limits(search);
        let Some(question) = Question::new(&self.settings.engine, limits, position, only) else {
            return Ok(Vec::new());
        };
        let answer = self.look_up(question)?;
        let candidates = answer.variations.iter().map(|variation| {
            // An underpromotion further on has not been compared with the queen, so the line
            // stops before it. Whoever needs more asks on from there.
            let under =
                |uci: &shakmaty::uci::UciMove| uci.promotion().is_some_and(|r| r != Role::Queen);
            let trusted = 1 + variation.moves.iter().skip(1).take_while(|uci| !under(uci)).count();
            let moves = variation.moves.get(..trusted).unwrap_or_default();
            Candidate { score: variation.score, line: Line::replay(position.clone(), moves) }
        });
        Ok(candidates.collect())
    }

    /// By the network nearest to the mover's rating. `None` without networks, or without a move.
    pub fn predict(&self, past: &Line) -> Asked<Option<Likely>> {
        let (chess, Settings { engine, maia, .. }) = (past.end().chess(), self.settings);
        let own = self.ratings.get(past.end().turn()).unwrap_or(USUAL_RATING);
        let network = maia.iter().min_by_key(|network| network.rating.abs_diff(own));
        let question =
            network.and_then(|network| Question::prediction(engine, network.weights, past));
        let Some((network, question)) = network.zip(question) else { return Ok(None) };
        let likely = self.look_up(question)?.likely.iter();
        let moves = likely.filter_map(|(uci, share)| Some((uci.to_move(chess).ok()?, *share)));
        Ok(Some(Likely { rating: network.rating, moves: moves.collect() }))
    }

    fn look_up(&self, question: Question) -> Asked<&Answer> {
        self.answers.get(&question).ok_or_else(|| {
            self.missing.borrow_mut().push(question);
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
            Search::Onward => (profile.branch_depth, one),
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
