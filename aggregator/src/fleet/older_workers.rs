//! Getting steady answers from workers of the first release, which cannot stop a search early.
//!
//! A deep search passes through each shallower one's result. So the search to the full depth shows
//! where the rule would have stopped, and a search to that depth gives the same lines. This costs
//! more engine time, but a story does not depend on who answered.

use std::{num::NonZeroU8, sync::Arc};

use plytale_chess::{Answers, Question, Recall};

use crate::{
    given::Given,
    round::{self, Cache, CachedAnswers, Round, RoundEnd},
};

/// Carries a round on until it is over, or all that it asks for is plain.
pub async fn go_on<C: Cache>(
    mut round: Round,
    given: &Arc<Given>,
    cache: &mut C,
) -> Result<Round, C::Error> {
    while let RoundEnd::Needs(needs) = &mut round.end {
        let (mut answered, plain) = stand_ins(&needs.questions, &round.answers);
        answered.retain(|(question, answer)| {
            round.answers.insert(question.clone(), answer.clone()).is_ok()
        });
        if answered.is_empty() {
            needs.questions = plain;
            break;
        }
        let earlier = [round.cached, answered].concat();
        round = round::run(given, round.answers, false, cache).await?;
        round.cached.extend(earlier);
    }
    Ok(round)
}

/// The answers that follow from those at hand, and the plain questions to ask for the others.
fn stand_ins(questions: &[Question], answers: &Answers) -> (CachedAnswers, Vec<Question>) {
    let (mut answered, mut plain) = (Vec::new(), Vec::new());
    for question in questions {
        let next = stand_in(question, answers);
        match answers.recall(&next) {
            Some(answer) => answered.push((question.clone(), answer)),
            None if plain.contains(&next) => (),
            None => plain.push(next),
        }
    }
    (answered, plain)
}

fn stand_in(question: &Question, answers: &Answers) -> Question {
    let Some((rule, limits)) = question.steady().zip(question.limits()) else {
        return question.clone();
    };
    let full = question.at_depth(limits.depth);
    let stop = answers.get(&full).and_then(|answer| rule.first_met_in(&answer.iterations()));
    stop.and_then(NonZeroU8::new).map_or(full, |depth| question.at_depth(depth))
}
