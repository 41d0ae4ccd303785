//! The whole explanation: what the move did, how it is punished, and what the better move does.

use plytale_chess::{Piece, Side};

use super::{
    Language, Script, cause, concept, deed, defence, headline,
    phrase::{Phrase, Value, numbered, one_move, rest, say, square_of},
    play::{self, Play, Reach},
    standing,
};
use crate::{
    claim::{Cause, Defence, FORCING, Headline, NOTABLE, Verdict},
    format::{Lead, Moment},
};

const MOST_WORDS: usize = 45;

/// How much a summary says. Each level leaves out what the one after it does, and more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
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

impl Detail {
    /// The fullest text that has at most so many words in English, so that every language says
    /// the same.
    pub fn fitting(most: usize, language: Language, say: impl Fn(Detail) -> Vec<Phrase>) -> String {
        let details = [Detail::All, Detail::Refutation, Detail::Line, Detail::FirstMoves];
        let is_a_word = |token: &&str| token.contains(char::is_alphanumeric);
        let fits = |sentences: &Vec<Phrase>| {
            Language::ENGLISH.paragraph(sentences).split_whitespace().filter(is_a_word).count()
                <= most
        };
        let fullest = details.into_iter().map(&say).find(fits);
        language.paragraph(&fullest.unwrap_or_else(|| say(Detail::Names)))
    }

    pub fn reach(self, from: Detail) -> Reach {
        if self >= from { Reach::Line } else { Reach::FirstMove }
    }
}

pub fn of_moment(moment: &Moment, user: Option<Side>, language: Language) -> String {
    let cost = Script::of(&moment.consequence, !moment.side, user);
    let better = moment.correct.as_ref().map(|scene| Script::of(scene, moment.side, user));
    let reason = moment.reason.as_ref();
    let same_as = reason.and_then(|reason| reason.same_as.as_ref());
    let again = same_as.map(|it| say!("same-idea", earlier = numbered(it.ply, &it.played)));
    Detail::fitting(MOST_WORDS, language, |detail| {
        let played = &moment.played;
        let words = SummaryWords { played, cost: &cost, better: better.as_ref(), detail };
        let own = match reason.map(|reason| reason.lead) {
            Some(Lead::Missed) => words.missed(),
            _ => words.allowed(),
        };
        again.iter().cloned().chain(own).collect()
    })
}

/// The one sentence of a moment's summary that holds its reason.
pub fn gist(moment: &Moment, user: Option<Side>) -> Option<Phrase> {
    let cost = Script::of(&moment.consequence, !moment.side, user);
    let better = moment.correct.as_ref().map(|scene| Script::of(scene, moment.side, user));
    let (played, detail) = (&moment.played, Detail::Line);
    let words = SummaryWords { played, cost: &cost, better: better.as_ref(), detail };
    let is_missed = moment.reason.as_ref()?.lead == Lead::Missed;
    if is_missed { words.missed() } else { words.harm() }.into_iter().next()
}

pub struct SummaryWords<'a> {
    pub played: &'a str,
    pub cost: &'a Script<'a>,
    pub better: Option<&'a Script<'a>>,
    pub detail: Detail,
}

/// What a good move does, in the parts that a sentence about it needs.
pub struct Purport {
    pub play: Play,
    /// Moves that go on from a defence, and what they do.
    pub sequel: Option<(Value, Phrase)>,
    /// Sentences that follow.
    pub more: Option<Phrase>,
}

impl SummaryWords<'_> {
    /// A clause whose subject is the mistake.
    fn does(&self, deed: Phrase) -> Phrase {
        say!("move-does", moves = one_move(self.played), deed)
    }

    /// The same as a sentence. It starts with a move, which must not be capitalised.
    fn plainly(&self, deed: Phrase) -> Phrase {
        say!("blame", blame = self.does(deed))
    }

    /// "Nf6 leaves the b4 bishop hanging: Qxb4 wins it. Better was a5, which defends the b4 bishop."
    fn allowed(&self) -> Vec<Phrase> {
        let mut sentences = self.harm();
        sentences.extend(self.exact());
        let Some(better) = self.better.filter(|better| !better.sans.is_empty()) else {
            return sentences;
        };
        let Purport { play, sequel, more } = purport(better, self.detail);
        sentences.push(match (sequel, &play.does) {
            (Some((moves, then)), Some(deed)) => {
                say!("better-was-with-sequel", first = &play.moves, deed, moves, then)
            }
            _ => say!("better-was", line = play.line()),
        });
        sentences.extend(more);
        sentences.extend(still_loses(better).filter(|_| self.detail >= Detail::Line));
        sentences
    }

    /// What the mistake does, and how it is punished.
    pub fn harm(&self) -> Vec<Phrase> {
        let cost = self.cost;
        if cost.sans.is_empty() {
            return self.without_a_line();
        }
        if self.detail == Detail::Names {
            return vec![self.plainly(say!("allows", line = deed::line(cost.moves(1, 1), None)))];
        }
        let victim = cost.cause().and_then(cause::victim);
        let play = play::of(cost, self.detail.reach(Detail::Line), victim);
        let contrast = cost.find(|claim| match claim {
            Headline::Contrast(claim) => Some(concept::contrast(claim, cost.mover, false)),
            _ => None,
        });
        let (line, mut also) = (play.line(), None);
        let opening = match (cost.cause(), contrast, attacked_king(cost)) {
            (Some(own), ..) if cause::names_the_reply(own) => {
                self.plainly(cause::of(own, cost.moves(1, 1), line))
            }
            (Some(own @ Cause::GivesTempo { .. }), ..)
                if cost.deed(1).is_some_and(|(_, interest)| interest < 72) =>
            {
                let is_alone = play.then.is_none() && cost.piece(1) != Piece::Pawn;
                let too = cost.purposes(1).iter().find(|own| own.is_positional() && is_alone);
                let too = too.and_then(|too| deed::of(too, cost.piece(1), cost.san(1), cost.mover));
                also = too.map(|deed| say!("also-does", moves = cost.moves(1, 1), deed));
                say!("blame", blame = self.blame(own))
            }
            (Some(Cause::GivesTempo { .. }), ..) => self.plainly(say!("walks-into", line)),
            (Some(own @ (Cause::TooSlow | Cause::GrabsPawn)), _, Some(king)) => {
                let deed = say!("allows-attack", king);
                punished(say!("blame-and", blame = self.blame(own), deed), &play)
            }
            (Some(Cause::TooSlow), ..) => {
                say!("too-slow-for", played = one_move(self.played), line)
            }
            (Some(Cause::GrabsPawn), ..) => say!("grabs-but", played = one_move(self.played), line),
            (Some(own @ Cause::Trades { line, .. }), ..) => {
                say!("bad-trade", blame = self.blame(own), moves = rest(line))
            }
            (Some(own), ..) => punished(self.blame(own), &play),
            (None, Some(contrast), _) => punished(self.does(contrast), &play),
            (None, None, Some(king)) => punished(self.does(say!("allows-attack", king)), &play),
            (None, None, None) => self.plainly(say!("allows", line)),
        };
        let sentences = [Some(opening), also, refutation(cost, self.detail), play.then];
        sentences.into_iter().flatten().collect()
    }

    /// The mistake and its cause, as the start of a sentence.
    fn blame(&self, own: &Cause) -> Phrase {
        let reply = self.cost.moves(1, 1);
        match own {
            Cause::LeavesHanging { piece: own, count, since: Some(prior) }
                if self.detail == Detail::All =>
            {
                let last = one_move(&prior.san);
                let blame = self.does(cause::leaves_it(own.piece, *count));
                match prior.uncovered {
                    true => say!("uncovered-and-left", last, own, blame),
                    false => say!("attacked-and-left", last, own, blame),
                }
            }
            _ => self.does(cause::of(own, reply.clone(), deed::line(reply, None))),
        }
    }

    fn without_a_line(&self) -> Vec<Phrase> {
        let (played, mover) = (&one_move(self.played), self.cost.mover);
        let verdict = match self.cost.headlines.first() {
            Some(Headline::Verdict { verdict: Verdict::Sound, .. }) => say!("was-good", played),
            Some(Headline::Instead { .. }) => say!("would-be-worse", other = played),
            _ => say!("was-mistake", played),
        };
        let told: Option<Vec<Phrase>> =
            self.cost.headlines.iter().rev().find_map(|claim| match claim {
                Headline::Draw { by } => {
                    Some(vec![say!("move-draws", played, rule = headline::rule(*by))])
                }
                Headline::Checkmate => Some(vec![say!("move-mates", played)]),
                Headline::Score { score, was: Some(was) } => {
                    Some(vec![verdict.clone(), standing::swing(*score, *was, mover)])
                }
                _ => None,
            });
        told.unwrap_or(vec![verdict])
    }

    fn exact(&self) -> Option<Phrase> {
        exact(self.cost)
    }

    /// "O-O-O misses Qxb4, which wins a bishop. Now Bxc3 trades off the attacked bishop."
    fn missed(&self) -> Vec<Phrase> {
        let cost = self.cost;
        let Some(better) = self.better.filter(|_| self.detail > Detail::Names) else {
            let named = cost.find(|claim| match claim {
                Headline::Missed { line, chance, .. } => Some(headline::missed(line, chance, None)),
                Headline::PassesUp { san, .. } => Some(deed::line(one_move(san), None)),
                _ => None,
            });
            return named
                .map_or_else(|| self.allowed(), |line| vec![self.plainly(say!("misses", line))]);
        };
        let play = play::of(better, self.detail.reach(Detail::Line), None);
        let own = cost.cause().filter(|own| !cause::names_the_reply(own));
        let aside = own.filter(|_| !cost.gains() && self.detail >= Detail::Line);
        let blame = |deed: Phrase| match aside {
            Some(own) => say!("blame-and", blame = self.blame(own), deed),
            None => self.does(deed),
        };
        let contrast = better.find(|claim| match claim {
            Headline::Contrast(claim) => Some(concept::contrast(claim, better.mover, true)),
            _ => None,
        });
        let line = deed::line(play.moves.clone(), contrast.or(play.does.clone()));
        let chance = match attacked_king(better) {
            Some(king) => punished(blame(say!("misses-attack", king)), &play),
            None => say!("blame", blame = blame(say!("misses", line))),
        };
        let refuted = refutation(better, self.detail);
        [Some(chance), refuted, play.then, self.instead(), self.exact()]
            .into_iter()
            .flatten()
            .chain(self.sequel_of_instead())
            .collect()
    }

    /// The reply's own play, where that is worth telling beside the chance that was missed.
    fn notable_reply(&self) -> Option<Play> {
        let cost = self.cost;
        let play = play::of(cost, self.detail.reach(Detail::All), None);
        let interest = cost.deed(1).map_or(0, |(_, interest)| interest);
        // Beside a gain that was missed, what the reply guards on its way is no news.
        let is_idle = self.better.is_some_and(Script::gains)
            && (NOTABLE + 2..FORCING - 10).contains(&interest);
        let is_notable = cost.gains() || interest >= NOTABLE && !is_idle || !play.is_one_move;
        (is_notable && play.does.is_some() && cost.defence().is_none()).then_some(play)
    }

    /// How the game goes on when the chance has passed.
    fn instead(&self) -> Option<Phrase> {
        let cost = self.cost;
        if let Some((san, by)) = cost.defence() {
            return Some(say!("now", moves = cost.moves(1, 1), deed = defence::of(by, san)));
        }
        let play = self.notable_reply()?;
        let is_quiet = play.is_one_move
            && !cost.san(1).contains(['x', '+'])
            && !self.played.contains('+')
            && !cost.gains();
        Some(match is_quiet {
            true => say!("gives-time-for", line = play.line()),
            false => say!("now", moves = play.moves, deed = play.does?),
        })
    }

    fn sequel_of_instead(&self) -> Option<Phrase> {
        let goes_on = self.cost.deed(3).is_some_and(|(_, interest)| interest > NOTABLE + 6);
        self.notable_reply()?.then.filter(|_| goes_on)
    }
}

/// What the better move does: how it meets the other side's idea, and what it does besides.
pub fn purport(better: &Script, detail: Detail) -> Purport {
    let only = |does: Option<Phrase>| {
        let play = Play { moves: better.moves(1, 1), is_one_move: true, does, then: None };
        Purport { play, sequel: None, more: None }
    };
    if detail == Detail::Names {
        return only(None);
    }
    let Some((san, by)) = better.defence() else {
        let play = play::of(better, detail.reach(Detail::All), None);
        let more = refutation(better, detail).or(play.then.clone());
        return Purport { play, sequel: None, more: more.filter(|_| detail == Detail::All) };
    };
    let (meets, interest) = (defence::of(by, san), |ply| better.deed(ply).map_or(0, |it| it.1));
    let is_notable =
        by.only_keeps() || better.sans.len() > 1 || interest(1) > NOTABLE || better.gains();
    let reach = if better.sans.len() > 1 { detail.reach(Detail::All) } else { Reach::FirstMove };
    let play = play::of(better, reach, None);
    let takes_it = matches!(
        by,
        Defence::Removes { .. } | Defence::RemovesAttacker { .. } | Defence::RemovesHelper { .. }
    );
    match play.does.filter(|_| is_notable && detail >= Detail::Line) {
        Some(_) if !play.is_one_move && interest(better.sans.len()) < NOTABLE => only(Some(meets)),
        Some(more) if !play.is_one_move => {
            Purport { sequel: Some((play.moves, more)), ..only(Some(meets)) }
        }
        Some(more) if by.only_keeps() || (80..90).contains(&interest(1)) => {
            Purport { more: play.then, ..only(Some(deed::both(more, meets))) }
        }
        Some(more) if better.gains() || !takes_it => only(Some(deed::both(meets, more))),
        _ => only(Some(meets)),
    }
}

pub fn refutation(script: &Script, detail: Detail) -> Option<Phrase> {
    let refuted = script.refuted.filter(|it| detail >= Detail::Refutation && it.ply == 2)?;
    // A reader sees for themselves that a capture is simply taken back.
    let is_plain = matches!(&refuted.line[..], [tried, reply]
        if tried.contains('x') && square_of(tried) == square_of(reply) && !reply.ends_with('#'));
    deed::refutation(refuted, script.mover).filter(|_| !is_plain)
}

pub fn exact(script: &Script) -> Option<Phrase> {
    script.find(|claim| match claim {
        Headline::Exact { result, was } => Some(standing::exact(*result, *was, script.mover)),
        _ => None,
    })
}

pub fn still_loses(better: &Script) -> Option<Phrase> {
    better.find(|claim| match claim {
        Headline::StillLoses { spoils, .. } => {
            Some(say!("that-does", deed = headline::still_loses(spoils)))
        }
        _ => None,
    })
}

fn attacked_king(script: &Script) -> Option<Phrase> {
    script.find(|claim| match claim {
        Headline::KingAttack { in_centre, .. } => Some(headline::king(*in_centre)),
        _ => None,
    })
}

/// A sentence that blames a move, and goes on to the play that shows why.
fn punished(blame: Phrase, play: &Play) -> Phrase {
    match &play.does {
        Some(deed) => say!("blame-and-play", blame, moves = &play.moves, deed),
        None => say!("blame-and-move", blame, moves = &play.moves),
    }
}
