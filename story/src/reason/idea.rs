//! The candidate reasons in one side's best play, each with the part of the drop that it carries.

use std::cmp::Reverse;

use plytale_chess::{Line, Position, material, motifs::Motif};
use shakmaty::Role;

use super::{DECIDED_CP, Lead, capped, draw, feature, probe};
use crate::{
    claim::{Chance, FORCING, Headline, NOTABLE, Point, Purpose},
    line::{LONGEST_TOLD, Reading, evidence, extend, gain, spoils},
    oracle::{Asked, Candidate, Oracle},
    point, purpose,
    threat::Threat,
};

/// What a point of material does to Stockfish's score, in centipawns.
pub const POINT_CP: i32 = 130;
/// How far into the engine's line a gain is still believed.
const FAR: usize = 16;
/// The most plies that are shown of a line which proves nothing.
pub const LONGEST_SKETCH: usize = 5;

/// What an idea is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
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
    Play,
    Nothing,
}

impl Theme {
    pub fn is_concrete(self) -> bool {
        matches!(self, Theme::Mate | Theme::Material | Theme::Draw)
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
    /// A mate, material, or the draw that the mistake itself brought about.
    pub theme: Theme,
    /// A re-check holds the scene to this line.
    pub is_pinned: bool,
    pub tactic: Option<(usize, Motif)>,
}

#[derive(Clone)]
pub struct Idea {
    pub theme: Theme,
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
    pub(super) fn new(theme: Theme, weight: i32, line: &Line, shown: usize) -> Idea {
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

    /// Only what its first move does.
    pub(super) fn first_move(self) -> Idea {
        match self.is_pinned || self.is_forced && self.shown == 1 {
            true => self,
            false => {
                Idea::new(Theme::Play, self.weight, &self.line, 1).claiming(Headline::FirstStep)
            }
        }
    }
}

/// One side's best play, beside the course that the game takes after the other move.
pub struct Play<'a> {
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

impl Play<'_> {
    /// Heaviest first, and among equals the simplest.
    pub fn ideas(&self, oracle: &Oracle) -> Asked<Vec<Idea>> {
        let mut ideas = Vec::from_iter(self.forced.as_ref().map(|forced| self.of_forced(forced)));
        if self.best.line.is_empty() {
            return Ok(ideas);
        }
        let line = extend(self.best.line.clone(), 0, oracle)?;
        ideas.extend(draw::idea(self, &line, oracle)?);
        let has_gain = ideas.iter().any(|idea| idea.theme == Theme::Material);
        ideas.extend(
            self.gain(&line).filter(|idea| !has_gain || idea.weight >= 2 * ideas[0].weight),
        );
        ideas.extend(self.capture(&line).filter(|_| !has_gain));
        // Whatever material leaves unexplained is open to the other ideas.
        let carried = ideas.iter().map(|idea| idea.weight).max().unwrap_or(0);
        let steps = Steps::of(&line);
        if carried < self.drop * 2 / 5 {
            let rest = self.drop - carried;
            let attack = self.attack(&line, &steps, rest, oracle);
            ideas.extend(feature::ideas(self, &line, &steps, rest, oracle)?);
            ideas.extend(attack?);
        }
        ideas.push(steps.play(&line));
        ideas.sort_by_key(|idea| Reverse((idea.is_pinned, idea.weight)));
        Ok(ideas)
    }

    fn of_forced(&self, forced: &Forced) -> Idea {
        let gained = (forced.net - self.debt - self.anyway).max(1) * POINT_CP;
        let weight = match forced.theme {
            Theme::Draw => 100 * DECIDED_CP,
            Theme::Mate => 2 * self.drop + 20 * POINT_CP,
            _ if forced.chance.is_some() => gained,
            _ => gained * 9 / 10,
        };
        Idea {
            is_forced: true,
            is_pinned: forced.is_pinned,
            chance: forced.chance.clone(),
            tactic: forced.tactic,
            ..Idea::new(forced.theme, weight, &forced.line, forced.shown)
        }
    }

    /// The first move takes what it can keep, whatever the engine does with it later.
    fn capture(&self, line: &Line) -> Option<Idea> {
        let first = line.played(1).filter(|first| first.is_capture())?;
        let plies = (1..=line.len()).take_while(|ply| *ply == 1 || line.recaptures(*ply)).last()?;
        let (sum, won) = (line.sum(plies), line.prefix(plies));
        let takes_back = self.lead == Lead::Missed
            && self.debt > 0
            && self
                .rival
                .and_then(|rival| rival.played(1))
                .is_some_and(|other| other.to() != first.to());
        let gained = if takes_back {
            (sum - self.rival?.sum(1)).max(1)
        } else {
            sum - self.debt - self.anyway
        };
        if sum < 1
            || gained < 1
            || material::after_exchange(line.start().chess(), first) < sum
            || gained == 1 && !takes_back
        {
            return None;
        }
        let mut idea = Idea::new(Theme::Material, gained * POINT_CP * 9 / 10, line, plies);
        idea.claims.push(Headline::LongGain { line: won.sans(), spoils: spoils(&won) });
        idea.claims.extend((sum <= self.debt).then_some(Headline::Regains));
        Some(idea)
    }

    /// Material in the engine's own line, which no roads have tested.
    fn gain(&self, line: &Line) -> Option<Idea> {
        // The better move may only win back what the mistake leaves with the other side.
        let had_back =
            self.rival.filter(|_| self.lead == Lead::Missed).map(crate::line::last_at_rest);
        let owed = had_back.map_or(self.debt, |back| back.clamp(0, self.debt));
        let near = Reading::of(line, owed + self.anyway).map(|read| (read.payoff, read.held));
        let (plies, sum) = near.or_else(|| {
            let sum = gain(line, 1..=FAR).filter(|sum| *sum >= self.debt + self.anyway + 2)?;
            Some((evidence(line, 1, sum)? - 2, sum))
        })?;
        let won = line.prefix(plies);
        let lead = material::lead(won.end().board(), line.mover());
        // A pawn that the score does not show is paid for, or comes back.
        let is_backed = capped(self.best.score) >= 70 * lead.min(4) - 60 || lead <= 0;
        let is_near = plies <= LONGEST_TOLD;
        let percent = match (is_backed, is_near) {
            (true, true) => 85,
            (true, false) => 45,
            (false, _) => 25,
        };
        let weight = (sum - owed - self.anyway) * POINT_CP * percent / 100;
        let spoils = spoils(&won);
        // A new queen that far off is a race, which the passed pawn tells better than a tally.
        if !is_near && !spoils.promoted.is_empty() || won.sum(plies) < 1 {
            return None;
        }
        let shown = if is_near { plies } else { Steps::of(line).worth_showing(LONGEST_SKETCH) };
        let regains = won.sum(plies) <= self.debt;
        let mut idea = Idea::new(Theme::Material, weight, line, shown);
        idea.claims.push(Headline::LongGain { line: won.sans(), spoils });
        idea.claims.extend(regains.then_some(Headline::Regains));
        Some(idea)
    }

    /// Checks, threats and captures around the king. With the queens lifted off the board, a
    /// score that rests on an attack falls.
    fn attack(
        &self,
        line: &Line,
        steps: &Steps,
        rest: i32,
        oracle: &Oracle,
    ) -> Asked<Option<Idea>> {
        if !point::can_attack(line.position(line.len().min(4)).board(), line.mover()) {
            return Ok(None);
        }
        let blows: Vec<i32> = steps.0.iter().map(|purposes| blow_to_the_king(purposes)).collect();
        let threat = Threat::made(line, 1, self.best.score, oracle)?;
        let force =
            blows.iter().zip([4, 4, 3, 2]).map(|(blow, nearness)| blow * nearness).sum::<i32>()
                + if threat.is_some_and(|threat| threat.mates()) { 8 } else { 0 };
        let Some(first) = blows.iter().take(2).position(|blow| *blow > 1).filter(|_| force >= 13)
        else {
            return Ok(None);
        };
        let lift = |board: &mut shakmaty::Board| {
            board.queens().into_iter().for_each(|q| board.discard_piece_at(q))
        };
        let has_both = line.start().board().by_role(Role::Queen).count() == 2;
        let calm = match has_both {
            true => probe::edited(line.start(), lift, oracle)?,
            false => None,
        };
        let by_signs = rest * force.min(24) / 30;
        let by_probe = calm.map(|calm| (capped(self.best.score) - capped(calm)).clamp(0, rest));
        let weight = by_probe.map_or(by_signs, |by_probe| (2 * by_signs + by_probe) / 3);
        let next = blows.iter().take(3).skip(first + 1).position(|blow| *blow > 0);
        let shown = (2 * next.map_or(first, |next| first + next + 1) + 1).min(if first == 0 {
            3
        } else {
            5
        });
        let claim = Headline::KingAttack { line: line.prefix(shown).sans() };
        Ok(Some(Idea::new(Theme::Attack, weight, line, shown).claiming(claim)))
    }
}

fn blow_to_the_king(purposes: &[Purpose]) -> i32 {
    let force = |purpose: &Purpose| match purpose {
        Purpose::Threatens(menace) if matches!(menace.chance, Chance::Mate { .. }) => 4,
        Purpose::Point(Point::StripsKing) => 3,
        Purpose::Point(Point::AimsAt { .. } | Point::OpensFile { at_king: true, .. }) => 2,
        Purpose::Check | Purpose::Point(Point::StopsCastling) => 2,
        Purpose::Point(Point::NearsKing) => 1,
        _ => 0,
    };
    purposes.iter().map(force).sum::<i32>().min(4)
}

/// What each of the mover's first four moves does.
pub struct Steps(pub Vec<Vec<Purpose>>);

impl Steps {
    fn of(line: &Line) -> Steps {
        let of_ply = |ply| [purpose::purposes(line, ply, None), point::of(line, ply)].concat();
        Steps((1..=line.len().min(7)).step_by(2).map(of_ply).collect())
    }

    fn interest(&self, index: usize) -> u8 {
        let purposes = self.0.get(index).into_iter().flatten();
        // Taking back says nothing by itself.
        let takes_back = purposes.clone().any(|purpose| *purpose == Purpose::Recapture);
        let telling = purposes.filter(|p| !(takes_back && matches!(p, Purpose::Capture { .. })));
        telling.map(Purpose::interest).max().unwrap_or(0)
    }

    /// The plies up to the last move that adds something to the ones before it.
    pub fn worth_showing(&self, most: usize) -> usize {
        let [first, second, third] = [0, 1, 2].map(|index| self.interest(index));
        let plies = match () {
            _ if third >= FORCING && first.max(second) < FORCING => 5,
            _ if third >= NOTABLE + 4 && first.max(second) < NOTABLE => 5,
            _ if second >= FORCING || second > NOTABLE && first < 80 => 3,
            _ if second >= NOTABLE && first < NOTABLE => 3,
            _ => 1,
        };
        plies.min(most)
    }

    /// When nothing else carries the drop, the story says plainly how play goes on.
    fn play(&self, line: &Line) -> Idea {
        let shown = self.worth_showing(LONGEST_SKETCH);
        let interest =
            (0..=shown / 2).map(|index| self.interest(index).saturating_sub(6 * index as u8)).max();
        let (theme, weight) = match interest.unwrap_or(0) {
            72.. => (Theme::Play, 120),
            FORCING.. => (Theme::Play, 85),
            NOTABLE.. => (Theme::Play, 55),
            20.. => (Theme::Play, 25),
            _ => (Theme::Nothing, 0),
        };
        let idea = Idea::new(theme, weight, line, shown);
        if theme == Theme::Play { idea.claiming(Headline::FirstStep) } else { idea }
    }
}
