//! One move: what it takes first, then check, then what it is for, then the sum.

use plytale_chess::{Piece, material, motifs::Motif};

use super::{
    Script, deed, defence, headline,
    names::Voice,
    phrase::{Phrase, one_move, say, signed},
    script::pin_made,
};
use crate::claim::{Headline, Point, Purpose};

/// One step of a script.
struct StepWords<'a> {
    purposes: &'a [&'a Purpose],
    piece: Piece,
    san: &'a str,
    actor: Voice,
    /// What the step before it took.
    lost: Option<Piece>,
}

pub fn sentences(script: &Script, ply: usize) -> Vec<Phrase> {
    let (mover, san) = (script.mover, script.san(ply));
    let actor = if ply % 2 == 1 { mover } else { mover.other() };
    let lost = script.purposes(ply - 1).iter().find_map(|purpose| match purpose {
        Purpose::Capture { piece } => Some(*piece),
        _ => None,
    });
    let step =
        StepWords { purposes: script.purposes(ply), piece: script.piece(ply), san, actor, lost };
    let draws = script.find(|claim| match claim {
        Headline::DrawnLine { line, by } if line.len() == ply => {
            Some(say!("draws-by", rule = headline::rule(*by)))
        }
        _ => None,
    });
    let met = script.defence().filter(|_| ply == 1);
    let meets = draws.or(met.and_then(|(san, by)| defence::act(by, san)));
    let (clause, point) = step.clause(meets, met.map(|(san, by)| defence::of(by, san)));
    let sum = step.purposes.iter().find_map(|purpose| match purpose {
        Purpose::Sum { net: 0 } => Some(say!("net-zero")),
        Purpose::Sum { net } => Some(say!("net", net = signed(*net), side = mover)),
        _ => None,
    });
    if step.has(Purpose::Conditional) {
        return vec![match sum {
            Some(sum) => say!("step-if-with-sum", clause, sum),
            None => say!("step-if", clause),
        }];
    }
    let refuted = script.refuted.filter(|refuted| refuted.ply == ply + 1);
    let sentences = [
        Some(say!("sentence", clause)),
        point.map(|deed| say!("step-also", deed, piece = step.piece)),
        step.has(Purpose::Sacrifice).then(|| say!("step-is-sacrifice")),
        step.has(Purpose::OnlyLegalMove).then(|| say!("step-is-only-move")),
        sum.map(|clause| say!("sentence", clause)),
        step.has(Purpose::Checkmate).then(|| say!("step-is-mate")),
        refuted.and_then(|refuted| deed::refutation(refuted, mover)),
    ];
    sentences.into_iter().flatten().collect()
}

impl StepWords<'_> {
    fn has(&self, wanted: Purpose) -> bool {
        self.purposes.contains(&&wanted)
    }

    /// The clause with the move's name, and the point if that has no room in it. Against the
    /// enemy's idea, `meets` is what the piece does, and `keeps` what the move achieves.
    fn clause(&self, meets: Option<Phrase>, keeps: Option<Phrase>) -> (Phrase, Option<Phrase>) {
        let StepWords { piece, san, actor: side, .. } = *self;
        let (played, own) = (one_move(san), say!("own-piece", side, piece));
        let made = pin_made(self.purposes);
        let points =
            self.purposes.iter().copied().filter(|own| own.is_the_point() && Some(*own) != made);
        let mut points = points.map(|own| match own {
            Purpose::Tactic(Motif::Pin { .. } | Motif::RelativePin { .. }) => made.unwrap_or(own),
            _ => own,
        });
        let (point, second) = (points.next(), points.next());
        let [said, second] = [point, second].map(|point| deed::of(point?, piece, san, side));
        let by_piece = |deed: Phrase| say!("step", own = &own, deed, played = &played);
        if let Some(action) = self.trade().or_else(|| self.action().map(by_piece)) {
            return (action, said.or(second));
        }
        let passer = say!("own-passed-pawn", side);
        let clause = match (point, said, meets, keeps) {
            (Some(Purpose::Point(Point::Runs { outruns })), ..) => {
                let deed = if *outruns { say!("runs-out-of-reach") } else { say!("advances") };
                say!("step", own = passer, deed, played)
            }
            // These name the piece themselves.
            (Some(Purpose::Develops), ..) => say!("step-develops", side, piece, played),
            (Some(Purpose::Point(Point::Centralises)), ..) => {
                say!("step-centralises", side, piece, played)
            }
            (Some(Purpose::Point(Point::Activates)), ..) => {
                say!("step-activates", side, piece, played)
            }
            (_, Some(deed), ..) => by_piece(deed),
            _ if self.has(Purpose::Checkmate) => by_piece(say!("ends-the-game")),
            (.., Some(meets), _) => by_piece(meets),
            (.., Some(deed)) => say!("step-keeps", side, piece, deed, played),
            _ => say!("step-goes-on", played),
        };
        (clause, second)
    }

    /// An even trade, which is the player's doing and not the piece's.
    fn trade(&self) -> Option<Phrase> {
        let takes = self.purposes.iter().find_map(|purpose| match purpose {
            Purpose::Point(Point::Trades { takes }) => Some(*takes),
            _ => None,
        });
        let takes = takes.filter(|_| !self.has(Purpose::Recapture))?;
        let (side, piece, played) = (self.actor, self.piece, one_move(self.san));
        let what = match takes == piece {
            true => say!("traded-alike", piece),
            false => say!("traded-unlike", piece, takes),
        };
        Some(match self.check() {
            Some(check) => say!("step-trades-with-check", side, what, check, played),
            None => say!("step-trades", side, what, played),
        })
    }

    /// What anyone can see: a capture, a promotion, a check, a flight.
    fn action(&self) -> Option<Phrase> {
        let deeds = self.purposes.iter().filter_map(|purpose| self.visible(purpose));
        Some(match (deeds.reduce(deed::both), self.check()) {
            (deed, None) => return deed,
            (None, Some(check)) => say!("gives-check", check),
            (Some(deed), Some(check)) if self.has(Purpose::OutOfCheck) => {
                say!("and-checks-back", deed, check)
            }
            (Some(deed), Some(check)) => say!("with-check", deed, check),
        })
    }

    fn check(&self) -> Option<Phrase> {
        let special = self.purposes.iter().find_map(|purpose| match purpose {
            Purpose::Tactic(Motif::DoubleCheck) => Some(say!("double-check")),
            Purpose::Tactic(Motif::DiscoveredCheck { by }) => {
                Some(say!("discovered-check", piece = by.piece))
            }
            _ => None,
        });
        self.has(Purpose::Check).then(|| special.unwrap_or(say!("check")))
    }

    fn visible(&self, purpose: &Purpose) -> Option<Phrase> {
        Some(match purpose {
            Purpose::Castles => say!("castles"),
            Purpose::Capture { piece } => self.capture(*piece),
            Purpose::Promotion { piece } => say!("promotes-to", piece),
            Purpose::OutOfCheck => deed::of(purpose, self.piece, self.san, self.actor)?,
            Purpose::Escape if !self.has(Purpose::Check) => say!("escapes"),
            _ => return None,
        })
    }

    fn capture(&self, piece: Piece) -> Phrase {
        let count = self.purposes.iter().find_map(|purpose| match purpose {
            Purpose::Point(Point::Outnumbers { count }) => Some(*count),
            _ => None,
        });
        match count {
            _ if self.has(Purpose::Recapture) && self.lost.map(worth) == Some(worth(piece)) => {
                say!("takes-back")
            }
            _ if self.has(Purpose::Recapture) => say!("takes-in-return", piece),
            Some(contest) => say!("takes-outnumbered", piece, contest),
            None if self.has(Purpose::Tactic(Motif::Hanging)) => say!("takes-undefended", piece),
            None => say!("takes", piece),
        }
    }
}

fn worth(piece: Piece) -> i32 {
    material::value(piece.into())
}
