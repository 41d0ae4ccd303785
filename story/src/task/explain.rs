//! Answering a reader's question about one move or position.

use plytale_chess::{Label, Line, Recall, Score, Side};
use shakmaty::Move;

use super::{Stepped, Task, attempt, of_unknown_progress};
use crate::{
    Settings,
    claim::{Claim, Grade, Headline},
    format::{Curiosity, Explanation, FORMAT, FollowUp},
    lines::threat::Threat,
    moment::{self, GoodMove, PlayedMove, ToldLines, likely_moves},
    search::{Asked, Candidate, Oracle, Search, is_clearly_above},
    tags::Tags,
    words,
};

/// Of each kind of follow-up question.
const MOST_ASKED: usize = 2;
/// If a pass costs less than this, nothing is threatened.
const HARMLESS_CP: i32 = 100;

/// Explains a move. Without one, it says what is threatened and what the best move does.
#[derive(Clone, Debug)]
pub struct Explain {
    /// A name for the question, in logs.
    pub id: String,
    /// The known moves up to the position. They show repetitions, and what was just taken.
    pub past: Line,
    /// A legal move in the position.
    pub played: Option<Move>,
    /// The side to address as "you".
    pub user: Option<Side>,
    /// They give the players' ratings, for Maia.
    pub tags: Tags,
}

impl Task for Explain {
    /// `None` if the position has no legal move.
    type Output = Option<Explanation>;

    fn step(&self, settings: &Settings, answers: &dyn Recall) -> Stepped<Self::Output> {
        attempt(Some(&self.tags), settings, answers, |oracle| {
            of_unknown_progress(self.answer(oracle))
        })
    }
}

impl Explain {
    fn answer(&self, oracle: &Oracle) -> Asked<Option<Explanation>> {
        let answer = match self.played {
            Some(played) => self.of_move(played, oracle)?,
            None => self.of_position(oracle)?,
        };
        let Some(mut answer) = answer else { return Ok(None) };
        answer.follow_ups = self.follow_ups(&answer, oracle)?;
        words::write_explanation(&mut answer, words::Language::ENGLISH);
        Ok(Some(answer))
    }

    fn of_move(&self, played: Move, oracle: &Oracle) -> Asked<Option<Explanation>> {
        let mut past = self.past.clone();
        past.push(played);
        let Some(judged) = PlayedMove::of_last_move(past, oracle)? else { return Ok(None) };
        let judged = PlayedMove { named: false, ..judged };
        let Some(choice) = &judged.choice else { return Ok(None) };
        let line = judged.past.suffix(self.past.len()).then(&judged.replies.best.line);
        let listed = choice.ranking.find(played).filter(|listed| listed.score >= judged.score());
        let own = listed.cloned().unwrap_or(Candidate::new(judged.score(), line));
        let grade = grade(choice.label, &own, &choice.ranking.best);
        let best = if grade == Grade::Good { &own } else { &choice.ranking.best };
        let Some(mut answer) = self.blank(best, oracle) else { return Ok(None) };
        (answer.played, answer.verdict) = (Some(judged.san.clone()), Some(grade));
        answer.score = own.score;

        let threat = match grade {
            Grade::Good | Grade::Equal => Threat::against(self.past.end(), oracle)?,
            _ => None,
        };
        let threat = threat.filter(|threat| threat.is_serious() && threat.outweighs(-own.score));
        let threatened = threat.map(|threat| Headline::Threatened { threat: Some(threat.claim()) });
        let opening = threatened.into_iter().chain([Headline::Graded { grade }]).collect();
        let good = GoodMove { earlier: &self.past, own: &own, ranking: &choice.ranking, opening };
        match grade {
            Grade::Good => answer.merit = good.compared(oracle)?,
            Grade::Equal => answer.merit = good.alone(oracle)?,
            _ => {
                let mut told = moment::tell(&judged, ToldLines::default(), self.user, oracle)?;
                // A move without a label is worse, but must not be called an error.
                if let (Grade::Playable, Some(verdict)) =
                    (grade, told.consequence.claims.first_mut())
                {
                    *verdict = Claim::Headline(Headline::Instead { san: judged.san.clone() });
                }
                (answer.score, answer.moment) = (judged.score(), Some(told));
            }
        }
        Ok(Some(answer))
    }

    fn of_position(&self, oracle: &Oracle) -> Asked<Option<Explanation>> {
        let position = self.past.end();
        let passed = position.passed().map(|passed| oracle.rank(&passed, Search::Threat));
        let ranking = oracle.play_on(position, Search::Lines)?;
        let (best, theirs) = (&ranking.best, -ranking.score());
        let is_harmless = passed.transpose()?.is_some_and(|passed| {
            !matches!(passed.score(), Score::Mates(_))
                && passed.score().centipawns() - theirs.centipawns() < HARMLESS_CP
        });
        // A pass can cost much for no reason that can be shown, and then nothing is said.
        let threatened = match Threat::against(position, oracle)? {
            Some(threat) if threat.mates() || threat.outweighs(theirs) => {
                Some(Some(threat.claim()))
            }
            None if is_harmless => Some(None),
            _ => None,
        };
        let threatened = threatened.map(|threat| Headline::Threatened { threat });
        let opening = threatened.into_iter().chain([Headline::Best]).collect();
        let Some(answer) = self.blank(best, oracle) else { return Ok(None) };
        let good = GoodMove { earlier: &self.past, own: best, ranking: &ranking, opening };
        Ok(Some(Explanation { merit: good.compared(oracle)?, ..answer }))
    }

    fn blank(&self, best: &Candidate, oracle: &Oracle) -> Option<Explanation> {
        let position = self.past.end();
        Some(Explanation {
            format: FORMAT,
            fen: position.fen(),
            side: position.turn().into(),
            user: self.user,
            played: None,
            verdict: None,
            best: position.san(best.first()?),
            score: best.score,
            profile: oracle.settings.profile_name.clone(),
            depth: oracle.settings.profile.lines_depth.get(),
            summary: String::new(),
            moment: None,
            merit: None,
            follow_ups: Vec::new(),
        })
    }

    /// The best move, the other likely ones, and the likely ways to leave the told line.
    fn follow_ups(&self, answer: &Explanation, oracle: &Oracle) -> Asked<Vec<FollowUp>> {
        let asked = answer.played.as_ref().unwrap_or(&answer.best);
        let told = answer.moment.iter().filter_map(|moment| moment.consequence.steps.first());
        let line: Vec<String> =
            [asked].into_iter().chain(told.map(|step| &step.san)).cloned().collect();
        let ask = |kind, line: &[String], known: &[&String]| {
            let Ok(moves) = Line::read(self.past.end().clone(), &line.join(" ")) else {
                return Ok(Vec::new());
            };
            let follow_up = |(played, share): (Move, Option<plytale_chess::Permille>)| FollowUp {
                kind,
                line: line.to_vec(),
                played: moves.end().san(played),
                percent: share.map(|share| share.percent()),
                text: String::new(),
            };
            let likely = likely_moves(&self.past.then(&moves), oracle)?.into_iter().map(follow_up);
            Ok(likely.filter(|it| !known.contains(&&it.played)).take(MOST_ASKED).collect())
        };
        let others = ask(Curiosity::WhyNot, &[], &[asked, &answer.best]);
        let replies = ask(Curiosity::WhatIf, &line, &[])?;
        let best = (*asked != answer.best).then(|| FollowUp {
            kind: Curiosity::WhyBest,
            line: Vec::new(),
            played: answer.best.clone(),
            percent: None,
            text: String::new(),
        });
        Ok(best.into_iter().chain(others?).chain(replies).collect())
    }
}

fn grade(label: Option<Label>, own: &Candidate, best: &Candidate) -> Grade {
    match label {
        Some(Label::Blunder) => Grade::Blunder,
        Some(Label::Mistake) => Grade::Mistake,
        Some(Label::Inaccuracy) => Grade::Inaccuracy,
        None if own.first() == best.first() || own.score > best.score => Grade::Good,
        None if matches!(own.score, Score::Mates(_)) && own.score == best.score => Grade::Good,
        None if is_clearly_above(best.score, own.score) => Grade::Playable,
        None => Grade::Equal,
    }
}
