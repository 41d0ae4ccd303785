//! What is said of a good move, and the answer to a reader's question.

use plytale_chess::Side;

use super::{
    Language, Script, Voice, deed, defence, headline, people,
    phrase::{Phrase, one_move, say},
    standing,
    summary::{self, Detail, Purport, SummaryWords},
};
use crate::{
    claim::{Degree, Grade, Headline, NOTABLE, People, Purpose, Standing},
    format::{Curiosity, Explanation, FollowUp, Lead, Merit, Rung},
};

const MOST_WORDS: usize = 55;

/// "Rad1 is a good move. It takes the open d-file. By contrast, Nxe5 allows Qa5+, which wins it."
pub fn of_merit(merit: &Merit, user: Option<Side>, language: Language) -> String {
    let own = Script::of(&merit.scene, merit.side, user);
    // The threat goes without saying where the move is said to meet it, or does better.
    let is_met =
        own.defence().is_some() || own.purposes(1).iter().any(|it| matches!(it, Purpose::Stops(_)));
    let names_threat = own.has(|claim| *claim == Headline::Best) || !is_met && !own.gains();
    let opening: Vec<Phrase> = (own.headlines.iter())
        .filter(|claim| {
            claim.names_first_step() || names_threat && matches!(claim, Headline::Threatened { .. })
        })
        .filter_map(|claim| headline::sentence(claim, &own))
        .collect();
    let finds = own.people.iter().find(|claim| matches!(claim, People::Finds { .. }));
    let finds = finds.filter(|_| merit.kind.is_some()).map(|it| people::sentence(it, false, &own));
    let text = Detail::fitting(MOST_WORDS, language, |detail| {
        [opening.clone(), does(&own, detail), alternative(merit, user, detail)].concat()
    });
    finds.iter().fold(text, |text, finds| format!("{text} {}", language.sentence(finds)))
}

fn does(own: &Script, detail: Detail) -> Vec<Phrase> {
    if own.has(|claim| matches!(claim, Headline::Mate { moves: 1, .. })) {
        return vec![say!("mates-at-once")];
    }
    let Purport { play, sequel, more } = summary::purport(own, detail.max(Detail::FirstMoves));
    let main = play.does.map(|deed| match sequel {
        Some((moves, then)) => say!("it-does-with-sequel", deed, moves, then),
        None if play.is_one_move => headline::it(deed),
        None => say!("blame", blame = say!("move-does", moves = play.moves, deed)),
    });
    // A reply that fails is worth a word only where the move seems to give something away, or wins.
    let is_sharp = own.gains() || own.purposes(1).contains(&&Purpose::Sacrifice);
    // The later moves are only an example, unless they win something or are the plan asked for.
    let goes_on = own.gains()
        || own.has(|claim| matches!(claim, Headline::KingAttack { .. } | Headline::Best));
    let more = summary::refutation(own, detail)
        .filter(|_| is_sharp)
        .or(more.filter(|_| goes_on && own.defence().is_none()));
    [main, more, summary::exact(own), summary::still_loses(own)].into_iter().flatten().collect()
}

fn alternative(merit: &Merit, user: Option<Side>, detail: Detail) -> Vec<Phrase> {
    let Some(other) = &merit.alternative else { return Vec::new() };
    let cost = Script::of(&other.scene, !merit.side, user);
    if other.lead == Lead::Missed && !cost.gains() {
        let escape = cost.defence().map(|(san, by)| {
            let between = one_move(&other.played);
            say!("and-next", between, next = cost.moves(1, 1), deed = defence::of(by, san))
        });
        let verdict = say!("lets-chance-go", other = one_move(&other.played));
        return [verdict].into_iter().chain(escape.filter(|_| detail >= Detail::Line)).collect();
    }
    let is_notable = cost.deed(1).is_some_and(|(_, interest)| interest > NOTABLE);
    if !is_notable && cost.headlines.iter().skip(1).all(|claim| **claim == Headline::FirstStep) {
        return vec![say!("would-be-worse", other = one_move(&other.played))];
    }
    let detail = detail.min(Detail::Refutation);
    let words = SummaryWords { played: &other.played, cost: &cost, better: None, detail };
    words.harm().into_iter().take(1).map(|sentence| say!("by-contrast", sentence)).collect()
}

/// The verdict, and then the summary of the moment or the merit.
pub fn of_explanation(answer: &Explanation, language: Language) -> String {
    let verdict = answer.verdict.zip(answer.played.as_deref());
    let verdict = verdict.map(|(grade, played)| headline::graded(grade, one_move(played)));
    let best = say!("best-is", line = deed::line(one_move(&answer.best), None));
    let (verdict, best) = (verdict.map(|it| language.sentence(&it)), language.sentence(&best));
    let parts = match (&answer.moment, &answer.merit) {
        (Some(moment), _) => {
            // In a decided game even a lost piece gets no label, but nobody would call that playable.
            let is_costly = answer.verdict == Some(Grade::Playable)
                && moment.consequence.rung <= Rung::Material;
            let told = moment.correct.as_ref().and_then(|scene| scene.steps.first());
            let best = told.is_none_or(|step| step.san != answer.best).then_some(best);
            vec![verdict.filter(|_| !is_costly), moment.summary.clone(), best]
        }
        (None, Some(merit)) if answer.verdict == Some(Grade::Equal) => {
            vec![Some(merit.summary.clone()), Some(best)]
        }
        (None, Some(merit)) => vec![Some(merit.summary.clone())],
        (None, None) => vec![verdict, Some(best).filter(|_| answer.verdict != Some(Grade::Good))],
    };
    // A verdict without a label says little until the reader knows that the game is decided.
    let is_unlabelled =
        matches!(answer.verdict, None | Some(Grade::Good | Grade::Equal | Grade::Playable));
    let stands = Standing::from(answer.score);
    let is_news = stands.degree == Degree::Decisive
        && (stands.is_behind || answer.verdict != Some(Grade::Good));
    let clause = standing::state(answer.score, Voice::new(answer.side, answer.user));
    let stands = (is_unlabelled && is_news).then(|| language.sentence(&say!("sentence", clause)));
    parts.into_iter().chain([stands]).flatten().collect::<Vec<_>>().join(" ")
}

pub fn question(follow_up: &FollowUp) -> Phrase {
    let other = one_move(&follow_up.played);
    match follow_up.kind {
        Curiosity::WhyBest => say!("ask-why-best", other),
        Curiosity::WhyNot => say!("ask-why-not", other),
        Curiosity::WhatIf => {
            let line =
                [follow_up.line.as_slice(), std::slice::from_ref(&follow_up.played)].concat();
            say!("ask-what-if", moves = super::phrase::moves(&line))
        }
    }
}
