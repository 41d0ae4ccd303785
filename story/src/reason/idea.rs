//! The candidate reasons in one side's best play, each with the part of the drop that it carries.

use std::cmp::Reverse;

use plytale_chess::{Line, Position, material, motifs::Motif};

use super::{
    DECIDED_CP, attack, capped, draw, feature, gain, probe,
    steps::{self, Steps},
};
use crate::{
    claim::{Chance, Headline},
    format::Lead,
    lines::extend,
    search::{Asked, Candidate, Oracle},
};

/// What a point of material does to Stockfish's score, in centipawns.
pub const POINT_CP: i32 = 130;
/// From this score on, a pawn more or less is not what decides the game.
const WON_CP: i32 = 450;
/// A move that is this close to the best is as good, in centipawns.
pub const AS_GOOD_CP: i32 = 30;

/// What an idea is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IdeaKind {
    Mate,
    Material,
    Draw,
    Attack,
    Passer,
    Trade,
    Structure,
    /// Better squares, or a concept that most lines share.
    Activity,
    /// Only what the next moves do.
    BestPlay,
    Nothing,
}

impl IdeaKind {
    pub fn is_concrete(self) -> bool {
        matches!(self, IdeaKind::Mate | IdeaKind::Material | IdeaKind::Draw)
    }
}

/// A line that has been searched to its mate, or tested on every road.
#[derive(Clone)]
pub struct Forced {
    /// With what the engine has after it.
    pub line: Line,
    pub shown: usize,
    /// The mate or the gain and its moves, if it is proved.
    pub chance: Option<(Vec<String>, Chance)>,
    pub net: i32,
    /// How far its first move scores below the best, in centipawns.
    pub gap: i32,
    /// A mate, material, or the draw that the mistake itself brought about.
    pub theme: IdeaKind,
    /// A re-check holds the scene to this line.
    pub is_pinned: bool,
    pub tactic: Option<(usize, Motif)>,
}

#[derive(Clone)]
pub struct Idea {
    pub theme: IdeaKind,
    /// Its part in the drop, in centipawns.
    pub weight: i32,
    /// The steps, and what the engine has after them.
    pub line: Line,
    pub shown: usize,
    pub claims: Vec<Headline>,
    /// It is the [`Forced`] line, whose scene has claims of its own.
    pub is_forced: bool,
    pub(super) is_pinned: bool,
    pub(super) chance: Option<(Vec<String>, Chance)>,
    pub(super) tactic: Option<(usize, Motif)>,
}

impl Idea {
    pub(super) fn new(theme: IdeaKind, weight: i32, line: &Line, shown: usize) -> Idea {
        Idea {
            theme,
            weight,
            line: line.clone(),
            shown: shown.min(line.len()),
            claims: Vec::new(),
            is_forced: false,
            is_pinned: false,
            chance: None,
            tactic: None,
        }
    }

    pub(super) fn claiming(mut self, claim: Headline) -> Idea {
        self.claims.push(claim);
        self
    }

    /// Only what its first move does, and what it takes to make sense of that move.
    pub(super) fn brief(self) -> Idea {
        match self.is_pinned || self.is_forced && self.shown == 1 {
            true => self,
            false => Idea::plain(&self.line, self.weight),
        }
    }

    /// Beside the reason that leads, checks and threats are shown without being called an attack.
    pub(super) fn unlabelled(mut self) -> Idea {
        for claim in
            self.claims.iter_mut().filter(|claim| matches!(claim, Headline::KingAttack { .. }))
        {
            *claim = Headline::FirstStep;
        }
        self
    }

    /// It makes threats, and is worth following for some moves.
    pub(super) fn is_sharp(&self) -> bool {
        self.weight >= 85
            && matches!(self.claims[..], [Headline::FirstStep | Headline::KingAttack { .. }])
    }

    pub(super) fn plain(line: &Line, weight: i32) -> Idea {
        // A bare check says nothing until its sequel is shown.
        let is_a_bare_check =
            line.played(1).is_some_and(|first| !first.is_capture()) && line.position(1).is_check();
        let shown = if is_a_bare_check && steps::is_forcing(line, 3) { 3 } else { 1 };
        Idea::new(IdeaKind::BestPlay, weight, line, steps::repaid(line, shown))
            .claiming(Headline::FirstStep)
    }
}

/// One side's best play, beside the course that the game takes after the other move.
pub struct BestPlay<'a> {
    pub best: &'a Candidate,
    pub forced: Option<Forced>,
    /// What it must win back before it has gained.
    pub debt: i32,
    /// What it gains in the other course too.
    pub anyway: i32,
    /// Before either move.
    pub origin: &'a Position,
    /// The other course, from `origin`.
    pub rival: Option<&'a Line>,
    pub drop: i32,
    pub lead: Lead,
}

impl BestPlay<'_> {
    /// Heaviest first, and among equals the simplest.
    pub fn ideas(&self, oracle: &Oracle) -> Asked<Vec<Idea>> {
        let mut ideas = Vec::from_iter(self.forced.as_ref().map(|forced| self.of_forced(forced)));
        if self.best.line.is_empty() {
            return Ok(ideas);
        }
        let line = extend(self.best.line.clone(), 0, oracle)?;
        ideas.extend(draw::idea(self, &line, oracle)?);
        let is_a_gain = |idea: &Idea| idea.theme == IdeaKind::Material && !idea.is_pinned;
        let proved = ideas.iter().position(is_a_gain).map(|index| ideas.remove(index));
        ideas.extend(gain::ideas(self, &line, proved, oracle)?);
        // Whatever material leaves unexplained is open to the other ideas.
        let carried = ideas.iter().map(|idea| idea.weight).max().unwrap_or(0);
        let steps = Steps::of(&line);
        let is_plain_loss = |idea: &Idea| {
            idea.theme == IdeaKind::Material && idea.shown <= 3 && idea.weight > 3 * POINT_CP / 2
        };
        if carried < self.drop * 2 / 5 && !ideas.iter().any(is_plain_loss) {
            let rest = self.drop - carried;
            let attack = attack::idea(self, &line, &steps, rest, oracle);
            ideas.extend(feature::ideas(self, &line, &steps, rest, oracle)?);
            ideas.extend(attack?);
        }
        ideas.push(steps.play(&line));
        // A reply that comes after the better move too is not what the mistake allowed.
        let comes_anyway = self.lead == Lead::Allowed
            && (self.rival.and_then(|rival| rival.played(2)).zip(line.played(1)))
                .is_some_and(|(there, here)| probe::is_same(there, here));
        for idea in ideas.iter_mut().filter(|idea| comes_anyway && !idea.theme.is_concrete()) {
            idea.weight /= 2;
        }
        ideas.sort_by_key(|idea| Reverse((idea.is_pinned, idea.weight)));
        Ok(ideas)
    }

    fn of_forced(&self, forced: &Forced) -> Idea {
        let gained = (forced.net - self.debt - self.anyway).max(1) * POINT_CP;
        // A gain that the engine passes over for something better is the less the reason.
        let doubt = (forced.gap - AS_GOOD_CP).clamp(0, gained * 2 / 3);
        // A pawn is a token of something else if it falls slowly, in a won game, or off the best line.
        let is_a_token = gained == POINT_CP
            && forced.shown > 1
            && (!gain::is_direct(&forced.line, forced.shown)
                || capped(self.best.score) >= WON_CP
                || gain::is_a_gambit(self, &forced.line)
                || forced.line.played(1) != self.best.first()
                    && (forced.gap > AS_GOOD_CP || forced.shown > 3));
        let weight = match forced.theme {
            IdeaKind::Draw => 100 * DECIDED_CP,
            IdeaKind::Mate => 2 * self.drop + 20 * POINT_CP,
            _ if gain::is_for_show(self, &forced.line, forced.shown) => 0,
            _ if is_a_token => 0,
            // The side that wins the pawn is still worse, so the pawn is paid for.
            _ if gained == POINT_CP
                && capped(self.best.score) < -30
                && material::lead(self.origin.board(), forced.line.mover()) >= 0 =>
            {
                gained / 2
            }
            _ if forced.chance.is_some() => gained - doubt,
            _ => gained * 9 / 10 - doubt,
        };
        Idea {
            is_forced: true,
            is_pinned: forced.is_pinned,
            chance: forced.chance.clone(),
            tactic: forced.tactic,
            ..Idea::new(forced.theme, weight, &forced.line, forced.shown)
        }
    }
}
