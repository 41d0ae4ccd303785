//! One move: what it takes first, then check, then what it is for, then the sum.

use plytale_chess::{Piece, material, motifs::Motif};

use super::{Script, Voice, capitalised, deed, headline, listed, mechanism};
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

pub fn text(script: &Script, ply: usize) -> String {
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
            Some(format!("draws by {}", headline::rule(*by)))
        }
        _ => None,
    });
    let meets = script.defence().filter(|_| ply == 1).and_then(|(_, by)| mechanism::act(by));
    let meets = draws.or(meets);
    let keeps = script.defence().filter(|_| ply == 1).map(|(san, by)| mechanism::defence(by, san));
    let (main, point) = step.sentence(meets, keeps);
    let sum = step.purposes.iter().find_map(|purpose| match purpose {
        Purpose::Sum { net: 0 } => Some("net 0".to_owned()),
        Purpose::Sum { net } => Some(format!("net {net:+} for {}", mover.them())),
        _ => None,
    });
    if step.has(Purpose::Conditional) {
        return sum.map_or(format!("If {main} …"), |sum| format!("If {main}, that is {sum}."));
    }
    let sentences = [
        Some(main),
        point.map(|point| format!("it {point}")),
        step.has(Purpose::Sacrifice).then(|| "it is a sacrifice".to_owned()),
        step.has(Purpose::OnlyLegalMove).then(|| "it is the only legal move".to_owned()),
        sum,
        step.has(Purpose::Checkmate).then(|| "checkmate".to_owned()),
    ];
    let sentences = sentences.into_iter().flatten().map(|text| capitalised(&text) + ".");
    let refuted = script.refuted.filter(|refuted| refuted.ply == ply + 1);
    sentences
        .chain(refuted.map(|refuted| deed::refutation(refuted, mover)))
        .collect::<Vec<_>>()
        .join(" ")
}

impl StepWords<'_> {
    fn has(&self, wanted: Purpose) -> bool {
        self.purposes.contains(&&wanted)
    }

    /// The sentence with the move's name, and the point if that has no room in it. Against the
    /// enemy's idea, `meets` is what the piece does, and `keeps` what the move achieves.
    fn sentence(&self, meets: Option<String>, keeps: Option<String>) -> (String, Option<String>) {
        let StepWords { piece, san, actor, .. } = *self;
        let mut subject = format!("{} {piece}", actor.their());
        let point = self.purposes.iter().find(|purpose| purpose.is_the_point());
        let second = self.purposes.iter().filter(|purpose| purpose.is_the_point()).nth(1);
        let [mut said, second] = [point, second].map(|point| deed::of(point?, piece, san, actor));
        let deed = match (self.action(), point) {
            (Some(action), _) if self.has(Purpose::Point(Point::Trades { takes: piece })) => {
                subject = actor.they();
                actor.conjugated(&action)
            }
            (Some(action), _) => action,
            (None, Some(Purpose::Point(Point::Runs { outruns }))) => {
                (subject, said) = (format!("{} passed pawn", actor.their()), None);
                if *outruns { "runs, out of the king's reach" } else { "advances" }.to_owned()
            }
            // These name the piece themselves.
            (
                None,
                Some(Purpose::Develops | Purpose::Point(Point::Centralises | Point::Activates)),
            ) => {
                subject = actor.they();
                let deed = said.take().unwrap_or_default();
                actor.conjugated(&deed)
            }
            (None, _) => match (said.take(), meets) {
                (Some(deed), _) => deed,
                (None, _) if self.has(Purpose::Checkmate) => "ends the game".to_owned(),
                (None, Some(meets)) => meets,
                (None, None) => match keeps {
                    Some(keeps) => format!("move {keeps}"),
                    None => return (format!("play can go on with {san}"), None),
                },
            },
        };
        (format!("{subject} {deed} ({san})"), said.or(second))
    }

    /// What anyone can see: a capture, a promotion, a check, a flight.
    fn action(&self) -> Option<String> {
        let deeds: Vec<String> =
            self.purposes.iter().filter_map(|purpose| self.visible(purpose)).collect();
        let deed = listed(&deeds);
        if !self.has(Purpose::Check) {
            return (!deed.is_empty()).then_some(deed);
        }
        let check = self.purposes.iter().find_map(|purpose| match purpose {
            Purpose::Tactic(Motif::DoubleCheck) => Some("double check".to_owned()),
            Purpose::Tactic(Motif::DiscoveredCheck { by }) => {
                Some(format!("a discovered check from the {}", by.piece))
            }
            _ => None,
        });
        let check = check.as_deref().unwrap_or("check");
        Some(match deeds.len() {
            0 => format!("gives {check}"),
            _ if self.has(Purpose::OutOfCheck) => format!("{deed} and gives {check} itself"),
            1 if !deed.contains(',') => format!("{deed} with {check}"),
            _ => format!("{deed}, with {check}"),
        })
    }

    fn visible(&self, purpose: &Purpose) -> Option<String> {
        Some(match purpose {
            Purpose::Castles => "castles".to_owned(),
            Purpose::Capture { piece } => self.capture(*piece),
            Purpose::Promotion { piece } => format!("promotes to a {piece}"),
            Purpose::OutOfCheck => deed::of(purpose, self.piece, self.san, self.actor)?,
            Purpose::Escape if !self.has(Purpose::Check) => "escapes the attack".to_owned(),
            _ => return None,
        })
    }

    fn capture(&self, taken: Piece) -> String {
        let count = self.purposes.iter().find_map(|purpose| match purpose {
            Purpose::Point(Point::Outnumbers { count }) => Some(*count),
            _ => None,
        });
        match count {
            _ if self.has(Purpose::Recapture) && self.lost.map(worth) == Some(worth(taken)) => {
                "takes back".to_owned()
            }
            _ if self.has(Purpose::Recapture) => format!("takes the {taken} in return"),
            _ if self.has(Purpose::Point(Point::Trades { takes: taken })) => {
                if taken == self.piece {
                    format!("trades {taken}s")
                } else {
                    format!("trades itself for the {taken}")
                }
            }
            Some(count) => format!("takes the {taken}, {}", deed::counted(count)),
            None if self.has(Purpose::Tactic(Motif::Hanging)) => {
                format!("takes the undefended {taken}")
            }
            None => format!("takes the {taken}"),
        }
    }
}

fn worth(piece: Piece) -> i32 {
    material::value(piece.into())
}
