//! A scene's line in one breath, for the summary.

use plytale_chess::{
    Draw, Piece, Placed,
    concepts::{Feature, Valence},
    motifs::Motif,
};

use super::{
    Script,
    closing::LONGEST_MATE_GIVEN,
    concept, deed, headline, joined,
    spoils::{self, Form},
    standing,
};
use crate::claim::{Closing, Defence, FORCING, Headline, NOTABLE, Point, Purpose, Scope, Spoils};

/// More moves in a row are hard to follow without a board.
const LONGEST_RUN: usize = 5;

/// From this interest on, what a move does explains a gain.
const TACTICAL: u8 = 56;

/// "Nh6+" and "forks the king and the rook, winning the exchange".
pub struct Play {
    /// One move, or the few that lead up to the point.
    pub moves: String,
    pub does: Option<String>,
    /// A sentence on what follows.
    pub then: Option<String>,
}

/// How much of a line is told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    FirstMove,
    Line,
}

/// `victim` is a piece that the sentence has just said can be taken.
pub fn of(script: &Script, reach: Reach, victim: Option<Placed>) -> Play {
    let teller = Teller { script, reach, victim };
    script.find(|claim| teller.of_claim(claim)).unwrap_or_else(|| teller.plain())
}

struct Teller<'a> {
    script: &'a Script<'a>,
    reach: Reach,
    victim: Option<Placed>,
}

impl Teller<'_> {
    fn of_claim(&self, claim: &Headline) -> Option<Play> {
        let script = self.script;
        Some(match claim {
            Headline::Mate { moves, line } => self.mate(*moves, line),
            Headline::Sum { spoils, scope, .. } => self.proved_gain(spoils, *scope),
            Headline::LongGain { spoils, .. } => {
                self.gain(&|form| headline::long_gain(spoils, form, script), false)
            }
            Headline::Leads { line, feature } => {
                let result = |form| concept::result(*feature, script.mover, form);
                let verdict = self.verdict(*feature);
                match script.deed(1).filter(|(_, interest)| *interest >= FORCING) {
                    _ if line.len() > script.sans.len() => {
                        self.run(self.furthest(), format!("can {}{verdict}", result(Form::Win)))
                    }
                    Some((deed, _)) => {
                        self.first(joined(&deed, &format!("can {}", result(Form::Win))))
                    }
                    None if self.fits(line.len()) => {
                        self.run(line.len(), result(Form::Wins) + &verdict)
                    }
                    None => self.first(format!("can {}{verdict}", result(Form::Win))),
                }
            }
            Headline::Perpetual { .. } => {
                let plies = if script.san(1).contains('+') || !self.fits(3) { 1 } else { 3 };
                self.run(plies, "holds the draw by perpetual check".to_owned())
            }
            Headline::DrawnLine { line, by: Draw::Stalemate } if self.reach == Reach::Line => {
                self.run(line.len(), "is stalemate".to_owned())
            }
            Headline::DrawnLine { line, by } => {
                let plies = if self.fits(line.len()) { line.len() } else { 1 };
                self.run(plies, format!("draws by {}", headline::rule(*by)))
            }
            Headline::Fortress { by, .. } => {
                self.first(format!("leads to {}", headline::fortress(*by)))
            }
            _ => return None,
        })
    }

    /// An ending is no reason until the reader hears who wins it.
    fn verdict(&self, feature: Feature) -> String {
        let score = self.script.closings.iter().find_map(|closing| match closing {
            Closing::Swing { score, .. } | Closing::Standing { score } => Some(*score),
            _ => None,
        });
        let score = score.filter(|_| feature.concept.valence() == Valence::Neutral);
        score.map_or(String::new(), |score| {
            format!(", where {}", standing::state(score, self.script.mover))
        })
    }

    /// A reader can follow more moves in a row when each of the mover's takes or checks.
    fn fits(&self, plies: usize) -> bool {
        match self.reach {
            Reach::FirstMove => plies <= 1,
            Reach::Line => plies <= LONGEST_RUN + 2 * usize::from(self.is_forcing(plies)),
        }
    }

    /// Whether each of the mover's moves before a ply takes or checks.
    fn is_forcing(&self, plies: usize) -> bool {
        (1..plies).step_by(2).all(|ply| self.script.san(ply).contains(['x', '+']))
    }

    /// The last of the mover's steps within reach.
    fn furthest(&self) -> usize {
        (1..=self.script.sans.len()).step_by(2).filter(|ply| self.fits(*ply)).last().unwrap_or(1)
    }

    fn moves(&self, from: usize, to: usize) -> String {
        (from..=to).map(|ply| self.script.san(ply)).collect::<Vec<_>>().join(" ")
    }

    fn first(&self, does: String) -> Play {
        self.run(1, does)
    }

    fn run(&self, plies: usize, does: String) -> Play {
        Play { moves: self.moves(1, plies.max(1)), does: Some(does), then: None }
    }

    /// The mover's most telling step within reach, an earlier one counting for more.
    fn key(&self, from: usize) -> Option<(usize, String, u8)> {
        let plies = (from..=self.script.sans.len()).step_by(2).filter(|ply| self.fits(*ply));
        let deeds = plies
            .filter_map(|ply| self.script.deed(ply).map(|(deed, interest)| (ply, deed, interest)));
        deeds.max_by_key(|(ply, _, interest)| i32::from(*interest) - 5 * *ply as i32)
    }

    fn mate(&self, moves: u16, line: &[String]) -> Play {
        let has = |motif| self.script.purposes(line.len()).contains(&&Purpose::Tactic(motif));
        let mate = if has(Motif::BackRankMate) { "a back-rank mate" } else { "mate" };
        if moves == 1 {
            return self.first(format!("is {mate}"));
        }
        let takes_a_piece = self.script.purposes(1).iter().find_map(|purpose| match purpose {
            Purpose::Capture { piece } if *piece != Piece::Pawn => {
                Some(format!("takes the {piece}"))
            }
            _ => None,
        });
        let idea =
            self.script.deed(1).filter(|(_, interest)| *interest >= 50).map(|(deed, _)| deed);
        let forces = format!("forces {mate}");
        let does = idea.or(takes_a_piece).map_or(forces.clone(), |idea| joined(&idea, &forces));
        let way = match self.reach {
            Reach::FirstMove => String::new(),
            Reach::Line if moves < LONGEST_MATE_GIVEN => {
                format!(" ({})", line.get(1..).unwrap_or_default().join(" "))
            }
            Reach::Line => format!(" ({} and so on)", self.moves(2, self.script.sans.len())),
        };
        self.first(does + &way)
    }

    /// The pieces are counted from the start of the exchange, and on the road that loses least.
    fn proved_gain(&self, told: &Spoils, scope: Scope) -> Play {
        let script = self.script;
        let least = script.find(|claim| {
            if let Headline::Least { spoils, .. } = claim { Some(spoils) } else { None }
        });
        // Where a road loses other things or much less, the steps' own gain is told as a possible one.
        let is_unlike = least.is_none_or(|least| least.net() < 2 && told.net() >= 2);
        let is_counted_back = script.has(
            |claim| matches!(claim, Headline::Exchange { balance, .. } if *balance < told.net()),
        );
        let is_possible = scope == Scope::Possible
            || headline::is_at_least(scope)
                && is_unlike
                && !is_counted_back
                && script.overall().is_none();
        let is_at_least = headline::is_at_least(scope) && !is_possible;
        let spoils = script.overall().or(if is_at_least { least } else { Some(told) });
        let is_it = |spoils: &Spoils| {
            let falls_there = |victim: Placed| {
                let ends = [1, script.sans.len()].map(|ply| deed::square_of(script.san(ply)));
                ends.iter().all(|square| *square == victim.square.to_string())
            };
            *spoils
                == Spoils {
                    won: Vec::from_iter(self.victim.map(|victim| victim.piece)),
                    ..Spoils::default()
                }
                && self.victim.is_some_and(falls_there)
                && !is_at_least
                && self.tactic().is_none()
        };
        let wins = |form: Form| match spoils {
            Some(spoils) if is_it(spoils) => format!("{} it", form.win()),
            Some(spoils) if is_at_least => {
                spoils::gain(spoils, &format!("{} at least", form.win()), form)
            }
            Some(spoils) => spoils::wins(spoils, form),
            None => format!("{} material", form.win()),
        };
        self.gain(&wins, !is_possible)
    }

    /// The step that makes a gain work, if it needs one.
    fn tactic(&self) -> Option<(usize, String)> {
        let is_quiet = !self.script.san(1).contains(['x', '+']);
        let (ply, deed, interest) = self.key(1)?;
        // Where the sentence has said that the piece hangs, the rest of the line is detail.
        let is_detail = self.victim.is_some() && !is_quiet && (ply > 1 || interest < 80);
        let is_promotion = self.script.san(ply).contains('=');
        ((interest >= TACTICAL || ply == 1 && is_quiet) && !is_promotion && !is_detail)
            .then_some((ply, deed))
    }

    fn gain(&self, wins: &dyn Fn(Form) -> String, is_proved: bool) -> Play {
        let plies = self.script.sans.len();
        let Some((key, deed)) = self.tactic() else {
            let does = if is_proved || self.fits(plies) {
                wins(Form::Wins)
            } else {
                format!("can {}", wins(Form::Win))
            };
            let is_told = self.fits(plies)
                && (plies <= 3
                    || !is_proved
                    || self.victim.is_none() && self.why_it_is_free().is_empty());
            return self.run(if is_told { plies } else { 1 }, does + &self.why_it_is_free());
        };
        let is_given = key < plies && self.reach == Reach::Line && plies - key < LONGEST_RUN;
        let rest =
            if is_given { format!(" ({})", self.moves(key + 1, plies)) } else { String::new() };
        let gain = if is_proved { wins(Form::Wins) } else { format!("can {}", wins(Form::Win)) };
        self.run(key, joined(&deed, &gain) + &rest)
    }

    /// Nothing where the sentence has said so already.
    fn why_it_is_free(&self) -> String {
        let square = deed::square_of(self.script.san(1));
        let why = self.script.purposes(1).iter().find_map(|purpose| match purpose {
            Purpose::Tactic(Motif::Hanging) => Some(format!(", as nothing defends {square}")),
            Purpose::Point(Point::Outnumbers { count }) => {
                Some(format!(", as {square} is {}", deed::counted(*count)))
            }
            _ => None,
        });
        why.filter(|_| self.script.cause().is_none()).unwrap_or_default()
    }

    /// A run of checks and captures up to its point, or else the first move and what comes next.
    fn plain(&self) -> Play {
        let (script, last) = (self.script, self.furthest());
        let is_all_checks = (1..=last).step_by(2).all(|ply| script.san(ply).contains('+'));
        let (first, own) = script.deeds(1).unzip();
        let is_a_sacrifice = script.purposes(1).contains(&&Purpose::Sacrifice);
        let is_a_run = last > 1 && self.is_forcing(last) && (own < Some(FORCING) || is_a_sacrifice);
        match script.deeds(last).filter(|_| is_a_run) {
            Some((_, interest))
                if is_all_checks && interest < NOTABLE && (last > 3 || is_a_sacrifice) =>
            {
                self.run(last, "chases the king with checks".to_owned())
            }
            Some((deed, interest)) if interest >= 55 || is_a_sacrifice || own < Some(NOTABLE) => {
                self.run(last, deed)
            }
            _ => Play { moves: self.moves(1, 1), does: first, then: self.next() },
        }
    }

    fn next(&self) -> Option<String> {
        let (first, own) = self.script.deed(1).unwrap_or_default();
        let only_gains_time =
            self.script.defence().is_some_and(|(_, by)| *by == Defence::GainsTime);
        let is_a_plan = |ply| {
            let purposes = self.script.purposes(ply);
            let is_in_return = |purpose: &&Purpose| {
                matches!(purpose, Purpose::Recapture | Purpose::Point(Point::Trades { .. }))
            };
            purposes.iter().any(|purpose| purpose.is_a_plan())
                || self.script.san(ply).contains('x') && !purposes.iter().any(is_in_return)
        };
        let (ply, ..) = self.key(3).filter(|(ply, deed, interest)| {
            *deed != first
                && (only_gains_time || is_a_plan(*ply) && (own < 72 || *interest >= FORCING))
        })?;
        let (deed, _) = self.script.deeds(ply)?;
        Some(format!("After {}, {} {deed}.", self.moves(2, ply - 1), self.script.san(ply)))
    }
}
