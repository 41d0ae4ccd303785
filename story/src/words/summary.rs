//! The whole explanation: what the move did, how it is punished, and what the better move does.

use plytale_chess::{Piece, Side};

use super::{
    Script, concept, deed, headline, joined, mechanism,
    play::{self, Play, Reach},
    standing, the,
};
use crate::{
    claim::{Cause, Defence, FORCING, Headline, NOTABLE, Verdict},
    format::{Lead, Moment, SameIdea, Scene},
};

const MOST_WORDS: usize = 45;

/// How much a summary says. Each level leaves out what the one after it does, and more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Detail {
    /// Only the moves' names.
    Names,
    /// One move for each side.
    FirstMoves,
    /// The line that holds the reason.
    Line,
    /// Why the natural defence fails.
    Refutation,
    /// The other scene's line, and the threat's origin.
    All,
}

/// A moment's summary, in at most 45 words.
pub fn summary(moment: &Moment, user: Option<Side>) -> String {
    let cost = script(&moment.consequence, !moment.side, user);
    let better = moment.correct.as_ref().map(|scene| script(scene, moment.side, user));
    let reason = moment.reason.as_ref();
    let same_as = reason.and_then(|reason| reason.same_as.as_ref());
    let text = |detail| {
        let summary =
            SummaryWords { played: &moment.played, cost: &cost, better: better.as_ref(), detail };
        let mut sentences = Vec::from_iter(same_as.map(again));
        sentences.extend(match reason.map(|reason| reason.lead) {
            Some(Lead::Missed) => summary.missed(),
            _ => summary.allowed(),
        });
        sentences.join(" ")
    };
    let details = [Detail::All, Detail::Refutation, Detail::Line, Detail::FirstMoves];
    let fitting =
        details.into_iter().map(text).find(|text| text.split_whitespace().count() <= MOST_WORDS);
    fitting.unwrap_or_else(|| text(Detail::Names))
}

fn script(scene: &Scene, mover: Side, user: Option<Side>) -> Script<'_> {
    Script::new(
        &scene.claims,
        scene.steps.iter().map(|step| step.san.as_str()).collect(),
        mover,
        user,
    )
}

fn again(earlier: &SameIdea) -> String {
    let dots = if earlier.ply % 2 == 1 { "." } else { "..." };
    format!("Same idea as {}{dots}{}.", earlier.ply.div_ceil(2), earlier.played)
}

struct SummaryWords<'a> {
    played: &'a str,
    cost: &'a Script<'a>,
    better: Option<&'a Script<'a>>,
    detail: Detail,
}

impl SummaryWords<'_> {
    fn reach(&self, from: Detail) -> Reach {
        if self.detail >= from { Reach::Line } else { Reach::FirstMove }
    }

    /// "Nf6 leaves the b4 bishop hanging: Qxb4 wins it. Better was a5, which defends the b4 bishop."
    fn allowed(&self) -> Vec<String> {
        let mut sentences = self.harm();
        sentences.extend(self.exact());
        sentences.extend(self.better.and_then(|better| self.improvement(better)));
        sentences.extend(self.better.filter(|_| self.detail >= Detail::Line).and_then(|better| {
            better.find(|claim| match claim {
                Headline::StillLoses { spoils, .. } => {
                    Some(format!("That {}.", headline::still_loses(spoils)))
                }
                _ => None,
            })
        }));
        sentences
    }

    fn harm(&self) -> Vec<String> {
        let (played, cost) = (self.played, self.cost);
        if cost.sans.is_empty() {
            return vec![self.without_a_line()];
        }
        if self.detail == Detail::Names {
            return vec![format!("{played} allows {}.", cost.san(1))];
        }
        let play =
            play::of(cost, self.reach(Detail::Line), cost.cause().and_then(mechanism::victim));
        let contrast = cost.find(|claim| match claim {
            Headline::Contrast(claim) => Some(concept::contrast(claim, cost.mover, false)),
            _ => None,
        });
        let attacked = cost.find(|claim| match claim {
            Headline::KingAttack { in_centre, .. } => Some(headline::king(*in_centre)),
            _ => None,
        });
        let opening = match (cost.cause(), contrast) {
            (Some(cause), _) if mechanism::names_the_reply(cause) => {
                format!("{played} {}{}", mechanism::cause(cause, &play.moves), which(&play))
            }
            (Some(cause @ Cause::GivesTempo { .. }), _)
                if cost.deed(1).is_some_and(|(_, own)| own < 72) =>
            {
                let is_alone = play.then.is_none() && cost.piece(1) != Piece::Pawn;
                let too =
                    cost.purposes(1).iter().find(|purpose| purpose.is_positional() && is_alone);
                let too = too.and_then(|too| deed::of(too, cost.piece(1), cost.san(1), cost.mover));
                self.blame(cause)
                    + &too.map_or(String::new(), |too| format!(". {} also {too}", cost.san(1)))
            }
            (Some(Cause::GivesTempo { .. }), _) => {
                format!("{played} walks into {}{}", play.moves, which(&play))
            }
            (Some(cause @ (Cause::TooSlow | Cause::GrabsPawn)), _) if attacked.is_some() => {
                let king = attacked.unwrap_or_default();
                format!("{}, and allows an attack on {king}{}", self.blame(cause), punished(&play))
            }
            (Some(Cause::TooSlow), _) => {
                format!("{played} is too slow, and gives time for {}{}", play.moves, which(&play))
            }
            (Some(cause @ Cause::GrabsPawn), _) => {
                format!("{} but allows {}{}", self.blame(cause), play.moves, which(&play))
            }
            (Some(cause @ Cause::Trades { line, .. }), _) => {
                format!(
                    "{} ({}), a bad trade",
                    self.blame(cause),
                    line.get(1..).unwrap_or_default().join(" ")
                )
            }
            (Some(cause), _) => format!("{}{}", self.blame(cause), punished(&play)),
            (None, Some(contrast)) => format!("{played} {contrast}{}", punished(&play)),
            (None, None) => match attacked {
                Some(king) => format!("{played} allows an attack on {king}{}", punished(&play)),
                None => format!("{played} allows {}{}", play.moves, which(&play)),
            },
        };
        [Some(opening + "."), self.refutation(cost), play.then].into_iter().flatten().collect()
    }

    /// The mistake and its cause, as the start of a sentence.
    fn blame(&self, cause: &Cause) -> String {
        let played = self.played;
        match cause {
            Cause::LeavesHanging { piece, count, since: Some(last) }
                if self.detail == Detail::All =>
            {
                let attacked = if last.uncovered { "uncovered an attack on" } else { "attacked" };
                let state = mechanism::exposure(*count);
                format!("{} {attacked} {}, and {played} leaves it {state}", last.san, the(*piece))
            }
            _ => format!("{played} {}", mechanism::cause(cause, self.cost.san(1))),
        }
    }

    fn without_a_line(&self) -> String {
        let (played, mover) = (self.played, self.cost.mover);
        let told = self.cost.headlines.iter().rev().find_map(|claim| match claim {
            Headline::Draw { by } => {
                Some(format!("{played} ends the game in a draw, by {}.", headline::rule(*by)))
            }
            Headline::Checkmate => Some(format!("{played} ends the game in mate.")),
            Headline::Score { score, was: Some(was) } => {
                Some(format!("{played} was a mistake. {}", standing::swing(*score, *was, mover)))
            }
            _ => None,
        });
        let is_sound = self
            .cost
            .has(|claim| matches!(claim, Headline::Verdict { verdict: Verdict::Sound, .. }));
        told.unwrap_or_else(|| {
            format!("{played} was {}.", if is_sound { "a good move" } else { "a mistake" })
        })
    }

    fn exact(&self) -> Option<String> {
        self.cost.find(|claim| match claim {
            Headline::Exact { result, was } => {
                Some(standing::exact(*result, *was, self.cost.mover))
            }
            _ => None,
        })
    }

    fn refutation(&self, script: &Script) -> Option<String> {
        let refuted =
            script.refuted.filter(|refuted| self.detail >= Detail::Refutation && refuted.ply == 2);
        refuted.map(|refuted| deed::refutation(refuted, script.mover))
    }

    /// What the better move does, beside a mistake that allowed something.
    fn improvement(&self, better: &Script) -> Option<String> {
        let first = Some(better.san(1)).filter(|first| !first.is_empty())?;
        if self.detail == Detail::Names {
            return Some(format!("Better was {first}."));
        }
        let Some(defence) = better.defence().map(|(san, by)| mechanism::defence(by, san)) else {
            let play = play::of(better, self.reach(Detail::All), None);
            let sentence = format!("Better was {}{}.", play.moves, which(&play));
            let more = self.refutation(better).or(play.then).filter(|_| self.detail == Detail::All);
            return Some(
                [Some(sentence), more].into_iter().flatten().collect::<Vec<_>>().join(" "),
            );
        };
        let by = better.defence().map(|(_, by)| by);
        let is_minor = by.is_some_and(Defence::only_keeps);
        let is_notable = is_minor
            || better.sans.len() > 1
            || better.deed(1).is_some_and(|(_, interest)| interest > NOTABLE)
            || is_a_loss(better);
        let reach = if better.sans.len() > 1 { self.reach(Detail::All) } else { Reach::FirstMove };
        let play = play::of(better, reach, None);
        let more = play.does.filter(|_| is_notable && self.detail >= Detail::Line);
        Some(match more {
            Some(_)
                if play.moves != first
                    && better.deed(better.sans.len()).is_none_or(|(_, own)| own < NOTABLE) =>
            {
                format!("Better was {first}, which {defence}.")
            }
            Some(more) if play.moves != first => {
                format!("Better was {first}, which {defence}: {} {more}.", play.moves)
            }
            Some(more)
                if is_minor || better.deed(1).is_some_and(|(_, own)| (80..90).contains(&own)) =>
            {
                let then = play.then.map_or(String::new(), |then| format!(" {then}"));
                format!("Better was {first}, which {}.{then}", joined(&more, &defence))
            }
            Some(more)
                if is_a_loss(better)
                    || !matches!(
                        by,
                        Some(
                            Defence::Removes { .. }
                                | Defence::RemovesAttacker { .. }
                                | Defence::RemovesHelper { .. }
                        )
                    ) =>
            {
                format!("Better was {first}, which {}.", joined(&defence, &more))
            }
            _ => format!("Better was {first}, which {defence}."),
        })
    }

    /// "O-O-O misses Qxb4, which wins a bishop. Now Bxc3 trades off the attacked bishop."
    fn missed(&self) -> Vec<String> {
        let (played, cost) = (self.played, self.cost);
        let Some(better) = self.better.filter(|_| self.detail > Detail::Names) else {
            let named = cost.find(|claim| match claim {
                Headline::Missed { line, chance, .. } => Some(headline::missed(line, chance, None)),
                Headline::PassesUp { san, .. } => Some(san.clone()),
                _ => None,
            });
            return named
                .map_or_else(|| self.allowed(), |named| vec![format!("{played} misses {named}.")]);
        };
        let play = play::of(better, self.reach(Detail::Line), None);
        let cause = cost.cause().filter(|cause| !mechanism::names_the_reply(cause));
        let aside = cause.filter(|_| !is_a_loss(cost) && self.detail >= Detail::Line);
        let opening =
            aside.map_or(played.to_owned(), |cause| format!("{}, and", self.blame(cause)));
        let contrast = better.find(|claim| match claim {
            Headline::Contrast(claim) => {
                Some(format!(", which {}", concept::contrast(claim, better.mover, true)))
            }
            _ => None,
        });
        let attacked = better.find(|claim| match claim {
            Headline::KingAttack { in_centre, .. } => Some(headline::king(*in_centre)),
            _ => None,
        });
        let chance = match attacked {
            Some(king) => format!("{opening} misses an attack on {king}{}.", punished(&play)),
            None => format!(
                "{opening} misses {}{}.",
                play.moves,
                contrast.unwrap_or_else(|| which(&play))
            ),
        };
        let sentences =
            [Some(chance), self.refutation(better), play.then, self.instead(), self.exact()];
        sentences.into_iter().flatten().collect()
    }

    /// How the game goes on when the chance has passed.
    fn instead(&self) -> Option<String> {
        let cost = self.cost;
        if let Some((san, by)) = cost.defence() {
            return Some(format!("Now {} {}.", cost.san(1), mechanism::defence(by, san)));
        }
        let play = play::of(cost, self.reach(Detail::All), None);
        // Beside a gain that was missed, what the reply guards on its way is no news.
        let is_idle = self.better.is_some_and(is_a_loss)
            && cost
                .deed(1)
                .is_some_and(|(_, interest)| (NOTABLE + 2..FORCING - 10).contains(&interest));
        let is_notable = is_a_loss(cost)
            || cost.deed(1).is_some_and(|(_, interest)| interest >= NOTABLE) && !is_idle;
        let does = play.does.filter(|_| is_notable || play.moves != cost.san(1))?;
        let goes_on = cost.deed(3).is_some_and(|(_, interest)| interest > NOTABLE + 6);
        let then = play.then.filter(|_| goes_on).map_or(String::new(), |then| format!(" {then}"));
        let is_quiet = play.moves == cost.san(1)
            && !play.moves.contains(['x', '+'])
            && !self.played.contains('+')
            && !is_a_loss(cost);
        Some(match is_quiet {
            true => format!("That gives time for {}, which {does}.{then}", play.moves),
            false => format!("Now {} {does}.{then}", play.moves),
        })
    }
}

fn is_a_loss(cost: &Script) -> bool {
    cost.has(|claim| {
        matches!(claim, Headline::Sum { .. } | Headline::Mate { .. } | Headline::LongGain { .. })
    })
}

fn which(play: &Play) -> String {
    play.does.as_ref().map_or(String::new(), |does| format!(", which {does}"))
}

fn punished(play: &Play) -> String {
    match &play.does {
        Some(does) => format!(": {} {does}", play.moves),
        None => format!(", with {} to follow", play.moves),
    }
}
