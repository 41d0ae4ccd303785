//! A scene's line in one breath, for the summary.

use plytale_chess::{
    Draw, Piece, Placed,
    concepts::{Feature, Valence},
    motifs::Motif,
};

use super::{
    Script,
    closing::LONGEST_MATE_GIVEN,
    concept,
    deed::{self, both},
    headline,
    phrase::{Phrase, Value, rest, say, square_of},
    spoils::{self, Verb},
    standing,
};
use crate::claim::{Closing, Defence, FORCING, Headline, NOTABLE, Point, Purpose, Scope, Spoils};

/// More moves in a row are hard to follow without a board.
const LONGEST_RUN: usize = 5;
/// From this interest on, what a move does explains a gain.
const TACTICAL: u8 = 56;

/// "Nh6+" and "forks the king and the rook, and wins the exchange".
pub struct Play {
    /// One move, or the few that lead up to the point.
    pub moves: Value,
    pub is_one_move: bool,
    pub does: Option<Phrase>,
    /// A sentence on what follows.
    pub then: Option<Phrase>,
}

impl Play {
    /// The moves with what they do, to end a sentence.
    pub fn line(&self) -> Phrase {
        deed::line(self.moves.clone(), self.does.clone())
    }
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

fn can(deed: Phrase) -> Phrase {
    say!("can", deed)
}

impl Teller<'_> {
    fn of_claim(&self, claim: &Headline) -> Option<Play> {
        let script = self.script;
        Some(match claim {
            Headline::Mate { moves, line } => self.mate(*moves, line),
            Headline::Sum { spoils, scope, .. } => self.proved_gain(spoils, *scope),
            Headline::LongGain { spoils, .. } => {
                self.gain(headline::long_gain(spoils, script), false)
            }
            Headline::Leads { line, feature } => {
                let result = concept::result(*feature, script.mover);
                match script.deed(1).filter(|(_, interest)| *interest >= FORCING) {
                    _ if line.len() > script.sans.len() => {
                        self.run(self.furthest(), self.with_verdict(can(result), *feature))
                    }
                    Some((deed, _)) => self.first(both(deed, can(result))),
                    None if self.fits(line.len()) => {
                        self.run(line.len(), self.with_verdict(result, *feature))
                    }
                    None => self.first(self.with_verdict(can(result), *feature)),
                }
            }
            Headline::Perpetual { .. } => {
                let plies = if script.san(1).contains('+') || !self.fits(3) { 1 } else { 3 };
                self.run(plies, say!("holds-by-perpetual"))
            }
            Headline::DrawnLine { line, by: Draw::Stalemate } if self.reach == Reach::Line => {
                self.run(line.len(), say!("is-stalemate"))
            }
            Headline::DrawnLine { line, by } => {
                let plies = if self.fits(line.len()) { line.len() } else { 1 };
                self.run(plies, say!("draws-by", rule = headline::rule(*by)))
            }
            Headline::Fortress { by, .. } => self.first(headline::fortress(*by)),
            _ => return None,
        })
    }

    /// An ending is no reason until the reader hears who wins it.
    fn with_verdict(&self, deed: Phrase, feature: Feature) -> Phrase {
        let score = self.script.closings.iter().find_map(|closing| match closing {
            Closing::Swing { score, .. } | Closing::Standing { score } => Some(*score),
            _ => None,
        });
        match score.filter(|_| feature.concept.valence() == Valence::Neutral) {
            Some(score) => say!("where", deed, clause = standing::state(score, self.script.mover)),
            None => deed,
        }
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

    fn first(&self, does: Phrase) -> Play {
        self.run(1, does)
    }

    fn run(&self, plies: usize, does: Phrase) -> Play {
        let moves = self.script.moves(1, plies.max(1));
        Play { moves, is_one_move: plies <= 1, does: Some(does), then: None }
    }

    /// A threat that arises only within the line is not what the line is about.
    fn only_parries(&self, ply: usize) -> bool {
        let most = self.script.purposes(ply).iter().max_by_key(|purpose| purpose.interest());
        ply > 1 && matches!(most, Some(Purpose::Stops(_)))
    }

    /// The mover's most telling step within reach, an earlier one counting for more.
    fn key(&self, from: usize) -> Option<(usize, Phrase, u8)> {
        let plies = (from..=self.script.sans.len()).step_by(2).filter(|ply| self.fits(*ply));
        let deeds = plies
            .filter(|ply| !self.only_parries(*ply))
            .filter_map(|ply| self.script.deed(ply).map(|(deed, interest)| (ply, deed, interest)));
        deeds.max_by_key(|(ply, _, interest)| i32::from(*interest) - 5 * *ply as i32)
    }

    fn mate(&self, moves: u16, line: &[String]) -> Play {
        let script = self.script;
        let on_back_rank =
            script.purposes(line.len()).contains(&&Purpose::Tactic(Motif::BackRankMate));
        let mate = if on_back_rank { say!("back-rank-mate") } else { say!("mate") };
        if moves == 1 {
            return self.first(say!("is-mate", mate));
        }
        let takes_a_piece = script.purposes(1).iter().find_map(|purpose| match purpose {
            Purpose::Capture { piece } if *piece != Piece::Pawn => Some(say!("takes", piece)),
            _ => None,
        });
        let idea = script.deed(1).filter(|(_, interest)| *interest >= 50).map(|(deed, _)| deed);
        let forces = say!("forces", mate);
        let deed = idea.or(takes_a_piece).map_or(forces.clone(), |idea| both(idea, forces));
        self.first(match self.reach {
            Reach::FirstMove => deed,
            Reach::Line if moves < LONGEST_MATE_GIVEN => {
                say!("with-line", deed, moves = rest(line))
            }
            Reach::Line => {
                say!("with-line-begun", deed, moves = script.moves(2, script.sans.len()))
            }
        })
    }

    /// The pieces are counted from the start of the exchange, and on the road that loses least.
    fn proved_gain(&self, told: &Spoils, scope: Scope) -> Play {
        let (script, least) = (self.script, self.script.least());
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
        let is_all_of_it = |victim: &Placed| {
            let ends = [1, script.sans.len()].map(|ply| square_of(script.san(ply)));
            spoils == Some(&Spoils { won: vec![victim.piece], ..Spoils::default() })
                && ends.iter().all(|square| *square == victim.square.to_string())
                && !is_at_least
                && self.tactic().is_none()
        };
        let wins = match (self.victim.filter(is_all_of_it), spoils) {
            (Some(victim), _) => say!("wins-it", piece = victim.piece),
            (_, Some(spoils)) if is_at_least => spoils::gain(spoils, Verb::WinsAtLeast),
            (_, Some(spoils)) => spoils::wins(spoils),
            (_, None) => Verb::Wins.material(),
        };
        self.gain(wins, !is_possible)
    }

    /// The step that makes a gain work, if it needs one.
    fn tactic(&self) -> Option<(usize, Phrase)> {
        let is_quiet = !self.script.san(1).contains(['x', '+']);
        let (ply, deed, interest) = self.key(1)?;
        // Where the sentence has said that the piece hangs, the rest of the line is detail.
        let is_detail = self.victim.is_some() && !is_quiet && (ply > 1 || interest < 80);
        let is_promotion = self.script.san(ply).contains('=');
        ((interest >= TACTICAL || ply == 1 && is_quiet) && !is_promotion && !is_detail)
            .then_some((ply, deed))
    }

    fn gain(&self, wins: Phrase, is_proved: bool) -> Play {
        let plies = self.script.sans.len();
        let Some((key, deed)) = self.tactic() else {
            // A capture that can be taken back at once has won nothing yet.
            let is_retaken = self.script.refuted.and_then(|refuted| refuted.line.first());
            let is_retaken = plies == 1
                && is_retaken
                    .is_some_and(|tried| square_of(tried) == square_of(self.script.san(1)));
            let does = if is_proved || self.fits(plies) && !is_retaken { wins } else { can(wins) };
            let explained = self.why_it_is_free(&does);
            let is_told = self.fits(plies)
                && (plies <= 3 || !is_proved || self.victim.is_none() && explained.is_none());
            return self.run(if is_told { plies } else { 1 }, explained.unwrap_or(does));
        };
        let deed = both(deed, if is_proved { wins } else { can(wins) });
        match key < plies && self.reach == Reach::Line && plies - key < LONGEST_RUN {
            true => {
                self.run(key, say!("with-line", deed, moves = self.script.moves(key + 1, plies)))
            }
            false => self.run(key, deed),
        }
    }

    /// A gain with its ground, unless the sentence has given that already.
    fn why_it_is_free(&self, deed: &Phrase) -> Option<Phrase> {
        let square = square_of(self.script.san(1));
        let why = self.script.purposes(1).iter().find_map(|purpose| match purpose {
            Purpose::Tactic(Motif::Hanging) => Some(say!("as-undefended", deed, square)),
            Purpose::Point(Point::Outnumbers { count }) => {
                Some(say!("as-outnumbered", deed, square, contest = count))
            }
            _ => None,
        });
        why.filter(|_| self.script.cause().is_none())
    }

    /// A run of checks and captures up to its point, or else the first move and what comes next.
    fn plain(&self) -> Play {
        let (script, last) = (self.script, self.furthest());
        let is_all_checks = (1..=last).step_by(2).all(|ply| script.san(ply).contains('+'));
        let (does, own) = script.deeds(1).unzip();
        let is_a_sacrifice = script.purposes(1).contains(&&Purpose::Sacrifice);
        let is_a_run = last > 1 && self.is_forcing(last) && (own < Some(FORCING) || is_a_sacrifice);
        let is_a_run = is_a_run && !self.only_parries(last);
        match script.deeds(last).filter(|_| is_a_run) {
            Some((_, interest))
                if is_all_checks && interest < NOTABLE && (last > 3 || is_a_sacrifice) =>
            {
                self.run(last, say!("chases-king"))
            }
            Some((deed, interest)) if interest >= 55 || is_a_sacrifice || own < Some(NOTABLE) => {
                self.run(last, deed)
            }
            _ => Play { moves: script.moves(1, 1), is_one_move: true, does, then: self.next() },
        }
    }

    fn next(&self) -> Option<Phrase> {
        let script = self.script;
        let (first, own) = script.deed(1).unzip();
        let only_gains_time = script.defence().is_some_and(|(_, by)| *by == Defence::GainsTime);
        let is_a_plan = |ply| {
            let purposes = script.purposes(ply);
            let is_in_return = |purpose: &&Purpose| {
                matches!(purpose, Purpose::Recapture | Purpose::Point(Point::Trades { .. }))
            };
            purposes.iter().any(|purpose| purpose.is_a_plan())
                || script.san(ply).contains('x') && !purposes.iter().any(is_in_return)
        };
        let (ply, ..) = self.key(3).filter(|(ply, deed, interest)| {
            Some(deed) != first.as_ref()
                && (only_gains_time || is_a_plan(*ply) && (own < Some(72) || *interest >= FORCING))
        })?;
        let (between, next) = (script.moves(2, ply - 1), script.moves(ply, ply));
        Some(say!("and-next", between, next, deed = script.deeds(ply)?.0))
    }
}
