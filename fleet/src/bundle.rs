//! Jobs that travel and settle together, so that the servers' cost follows the engines' time.

use std::{str::FromStr, time::Duration};

use plytale_chess::{EngineId, Method, NoQuestion, Question};

/// Less work than this is not worth a message of its own, even when engines are idle.
const LEAST_WORK: Duration = Duration::from_millis(30);
/// So that a message stays small, however shallow its searches are.
const MOST_JOBS: usize = 200;
const SHARD: &str = "shard ";

/// The jobs of one message, all for one engine. A deep search is alone in its bundle.
///
/// Its text has a line for each question, so a bundle of one is what every release can read. In a
/// Redis Cluster, a first line says which shard its waiters are in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bundle {
    shard: usize,
    questions: Vec<Question>,
    text: String,
}

impl Bundle {
    /// `questions` is not empty.
    fn new(shard: usize, questions: Vec<Question>) -> Bundle {
        let heading = (shard > 0).then(|| format!("{SHARD}{shard}"));
        let lines = heading.into_iter().chain(questions.iter().map(Question::to_string));
        Bundle { shard, text: Vec::from_iter(lines).join("\n"), questions }
    }

    /// Its questions, of which there is at least one.
    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    /// The engine whose workers it goes to.
    pub fn engine(&self) -> &EngineId {
        self.questions[0].engine()
    }

    /// Whether a worker of the first release can read it: one question, searched to its full depth.
    pub fn is_plain(&self) -> bool {
        matches!(&self.questions[..], [only] if only.steady().is_none())
    }

    /// What it is called in its message and in Redis.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Counts the jobs in a bundle's text, without reading them.
    pub(crate) fn jobs_in(text: &str) -> u64 {
        text.lines().filter(|line| !line.starts_with(SHARD)).count() as u64
    }

    pub(crate) fn shard(&self) -> usize {
        self.shard
    }

    /// Deals questions out in their order, into bundles of up to `most` work. If that would leave
    /// some of `engines` idle, the bundles are smaller.
    pub(crate) fn pack(
        shard: usize,
        questions: &[&Question],
        most: Duration,
        engines: u32,
    ) -> Vec<Bundle> {
        let work = |question: &&Question| expected_work(question);
        let total: Duration = questions.iter().map(work).filter(|own| *own < most).sum();
        let most = most.min((total / engines.max(1)).max(LEAST_WORK));
        let mut bundles: Vec<(Duration, Vec<Question>)> = Vec::new();
        for question in questions {
            let own = work(question);
            let has_room = |(sum, others): &&mut (Duration, Vec<Question>)| {
                *sum + own <= most && others.len() < MOST_JOBS
            };
            match bundles.iter_mut().find(has_room) {
                Some((sum, others)) => {
                    *sum += own;
                    others.push((*question).clone());
                }
                None => bundles.push((own, vec![(*question).clone()])),
            }
        }
        bundles.into_iter().map(|(_, questions)| Bundle::new(shard, questions)).collect()
    }
}

impl From<Question> for Bundle {
    fn from(question: Question) -> Bundle {
        Bundle::new(0, vec![question])
    }
}

/// Each question is validated like any input.
impl FromStr for Bundle {
    type Err = NoQuestion;

    fn from_str(text: &str) -> Result<Bundle, NoQuestion> {
        let heading = text.strip_prefix(SHARD).and_then(|rest| rest.split_once('\n'));
        let (shard, lines) = heading.unwrap_or(("0", text));
        let shard = shard.parse().map_err(|_| NoQuestion)?;
        let questions: Vec<Question> =
            lines.split('\n').map(str::parse).collect::<Result<_, _>>()?;
        let is_for_one_engine = questions.iter().all(|own| own.engine() == questions[0].engine());
        is_for_one_engine.then(|| Bundle { shard, questions, text: text.into() }).ok_or(NoQuestion)
    }
}

/// A guess from the limits alone, for a core that searches about a million nodes a second.
fn expected_work(question: &Question) -> Duration {
    /// For clearing the hash, and for a prediction or a look at the tablebases.
    const OVERHEAD: Duration = Duration::from_millis(2);
    const NODES_AT_DEPTH_12: f64 = 20_000.0;
    const GROWTH_PER_PLY: f64 = 1.6;
    let Method::Search(limits) = question.method() else { return 5 * OVERHEAD };
    let full = f64::from(limits.depth.get());
    let depth = question.steady().map_or(full, |rule| full.midpoint(rule.from.get().into()));
    let line = NODES_AT_DEPTH_12 * GROWTH_PER_PLY.powf(depth - 12.0);
    let nodes = (line * f64::from(limits.multipv.get())) as u64;
    OVERHEAD + Duration::from_micros(nodes.min(limits.node_cap))
}

#[cfg(test)]
mod tests {
    use plytale_chess::{Limits, Position};
    use shakmaty::Position as _;

    use super::*;

    const HALF_A_SECOND: Duration = Duration::from_millis(500);

    /// Of the 20 positions after one move.
    fn questions(depth: u8) -> Vec<Question> {
        let (depth, multipv) = (depth.try_into().expect("a depth"), 1.try_into().expect("one"));
        let limits = Limits { hash_mb: 16, depth, node_cap: u64::MAX, multipv };
        let (start, engine) = (Position::default(), EngineId::new("Engine", &[]));
        let ask = |played| Question::new(&engine, limits, &start.after(played), &[]);
        start.chess().legal_moves().into_iter().filter_map(ask).collect()
    }

    fn sizes(questions: &[Question], most: Duration, engines: u32) -> Vec<usize> {
        let bundles = Bundle::pack(0, &Vec::from_iter(questions), most, engines);
        bundles.iter().map(|bundle| bundle.questions().len()).collect()
    }

    #[test]
    fn the_number_of_messages_follows_the_work() {
        assert_eq!(sizes(&questions(12), HALF_A_SECOND, 0), [20]);
        assert_eq!(sizes(&questions(15), HALF_A_SECOND, 0), [5; 4]);
        assert_eq!(sizes(&questions(200), HALF_A_SECOND, 0), [1; 20]);
        assert_eq!(sizes(&questions(1), Duration::ZERO, 0), [1; 20]);
        let mixed = [&questions(12)[..2], &questions(32)[..2], &questions(10)[..3]].concat();
        assert_eq!(sizes(&mixed, HALF_A_SECOND, 0), [5, 1, 1]);
    }

    #[test]
    fn idle_engines_each_get_a_part() {
        assert_eq!(sizes(&questions(12), HALF_A_SECOND, 4), [5; 4]);
        assert_eq!(sizes(&questions(1), HALF_A_SECOND, 1000).len(), 2);
    }

    #[test]
    fn a_text_is_read_back_and_one_job_has_its_questions_text() {
        let questions = questions(12);
        for shard in [0, 7] {
            let bundle = Bundle::new(shard, questions.clone());
            assert_eq!(bundle.text().parse(), Ok(bundle));
        }
        assert_eq!(Bundle::from(questions[0].clone()).text(), questions[0].to_string());
        let mixed =
            format!("{}\n{}", questions[0], questions[1].to_string().replace("Engine", "Other"));
        for text in ["", "shard 1\n", "shard x", &mixed] {
            assert_eq!(text.parse::<Bundle>(), Err(NoQuestion));
        }
    }
}
