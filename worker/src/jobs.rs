//! One engine's bundles of jobs on a fleet: claim, search, settle, and only then ack.

use std::time::Duration;

use futures_util::future::try_join;
use plytale_chess::{Answer, Question};
use plytale_engine::{GaveUp, Searcher};
use plytale_fleet::{
    Bundle, ItemRef, Lane, Queue, Result, Servers, Stop,
    broker::{Body, Handled, Received},
    state::{JobClaim, Role},
};
use plytale_telemetry::{JobOutcome, METRICS, Trace};
use tokio::time::{Instant, sleep, timeout};
use tracing::Instrument;

/// How long a stopping worker tries to give up its lease, which would soon run out anyway.
const RELEASE_TIMEOUT: Duration = Duration::from_secs(1);
const LOOK_AGAIN: Duration = Duration::from_millis(200);

pub struct Seat<'a> {
    servers: &'a Servers,
    stop: &'a Stop,
    searcher: Searcher,
    /// Why its engine cannot search anything any more.
    pub broken: Option<String>,
}

struct Delivery<'a> {
    bundle: Bundle,
    queue: &'a Queue,
    lane: Lane,
    message: Received,
    /// Each delivery has its own, so that a twin of one that is still being settled finds it held.
    holder: String,
}

/// A bundle's jobs, by where they stand.
#[derive(Default)]
struct Jobs {
    /// Another item has had them searched since they were sent.
    known: Vec<(Question, Answer)>,
    searched: Vec<(Question, Answer)>,
    /// The last one is next.
    left: Vec<Question>,
}

enum SearchEnd {
    Ended(Result<(), GaveUp>),
    /// It has been answered elsewhere, or nobody waits any more.
    Needless,
    Stopped,
}

impl<'a> Seat<'a> {
    pub fn new(servers: &'a Servers, stop: &'a Stop, searcher: Searcher) -> Seat<'a> {
        Seat { servers, stop, searcher, broken: None }
    }

    pub async fn handle(&mut self, queue: &Queue, message: Received) -> Result<Handled> {
        let (text, lane, engine) = match (&message.body, queue) {
            (Body::Job(text), Queue::Jobs(lane, engine)) => (text, *lane, engine),
            (Body::Job(text), Queue::Ahead(_, engine)) => (text, Lane::Users, engine),
            _ => return Ok(Handled::Dead("the message is no job".to_owned())),
        };
        let bundle = match text.parse::<Bundle>() {
            Ok(bundle) if bundle.engine() == engine => bundle,
            Ok(_) => return Ok(Handled::Dead("the job is for another engine".to_owned())),
            Err(error) => return Ok(Handled::Dead(format!("the job cannot be read: {error}"))),
        };
        let (first, jobs) = (&bundle.questions()[0], bundle.questions().len());
        let span = tracing::info_span!("search", jobs, key = %first.key(), fen = first.fen(), depth = first.limits().map(|limits| limits.depth.get()));
        let span = Trace::adopt(message.trace.as_ref(), span);
        let delivery = Delivery { bundle, queue, lane, message, holder: Role::fresh_id() };
        self.work(delivery).instrument(span).await
    }

    async fn work(&mut self, delivery: Delivery<'_>) -> Result<Handled> {
        let questions = delivery.bundle.questions();
        let (mut claim, cached) =
            try_join(delivery.claim(self.servers), self.servers.state.cached(questions)).await?;
        // This may be the holder's own message. Its lease shows whether it is still alive.
        if let (JobClaim::Held(left), true) = (&claim, delivery.message.redelivered) {
            let outwaiting = delivery.outwait(self.servers, *left);
            match self.stop.drain.run_until_cancelled(outwaiting).await {
                Some(later) => claim = later?,
                None => return self.hand_back(&delivery, &Jobs::default(), false).await,
            }
        }
        let JobClaim::Yours { tries, waiters, queued_for } = claim else {
            delivery.count(JobOutcome::Skipped, questions.len());
            return Ok(Handled::Done);
        };
        let mut jobs = Jobs::of(questions, cached);
        let allowed = u64::from(self.servers.settings.attempts.get());
        if let Some(next) = jobs.left.last().filter(|_| tries > allowed) {
            let reason = format!(
                "{allowed} workers started the search of {} and none finished it",
                next.fen()
            );
            return self.fail(&delivery, &jobs, reason, waiters).await;
        }
        METRICS.retries.inc_by(u64::from(tries > 1));
        METRICS.queue_wait_seconds.observe(queued_for.as_secs_f64());

        match self.search(&delivery, &mut jobs).await? {
            SearchEnd::Ended(Ok(())) => Ok(self.deliver(delivery, jobs, waiters)),
            SearchEnd::Ended(Err(error)) => {
                // A worker whose engine is gone must not use up the attempts of every job.
                self.broken = self.searcher.defect(delivery.bundle.engine()).await;
                match &self.broken {
                    None if tries == allowed => {
                        return self.fail(&delivery, &jobs, error.to_string(), waiters).await;
                    }
                    None => tracing::warn!(%error, tries, "handing a job back"),
                    Some(_) => self.stop.drain.cancel(),
                }
                self.hand_back(&delivery, &jobs, self.broken.is_none()).await
            }
            SearchEnd::Needless => {
                delivery.count(JobOutcome::Skipped, jobs.left.len());
                jobs.save(self.servers).await.map(|()| Handled::Done)
            }
            SearchEnd::Stopped => self.hand_back(&delivery, &jobs, false).await,
        }
    }

    /// The searches go on if the broker's channel closes, since the answers go to Redis. So a
    /// job that outlasts the consumer timeout is finished by its first worker, and does not loop.
    async fn search(&mut self, delivery: &Delivery<'_>, jobs: &mut Jobs) -> Result<SearchEnd> {
        let searching = async {
            while let Some(question) = jobs.left.last() {
                let started = Instant::now();
                let answer = self.searcher.answer(question).await?;
                METRICS.search_seconds.observe(started.elapsed().as_secs_f64());
                METRICS.nodes.inc_by(answer.nodes);
                delivery.count(JobOutcome::Searched, 1);
                jobs.searched.extend(jobs.left.pop().zip(Some(answer)));
            }
            Ok(())
        };
        let renewing = async {
            loop {
                sleep(self.servers.settings.lease() / 3).await;
                if delivery.claim(self.servers).await? == JobClaim::Unwanted {
                    return Ok(SearchEnd::Needless);
                }
            }
        };
        tokio::select! {
            result = searching => Ok(SearchEnd::Ended(result)),
            needless = renewing => needless,
            () = self.stop.now.cancelled() => Ok(SearchEnd::Stopped),
        }
    }

    fn deliver(&self, delivery: Delivery<'_>, jobs: Jobs, waiters: Vec<ItemRef>) -> Handled {
        METRICS.cache_hits.inc_by(jobs.known.len() as u64);
        delivery.count(JobOutcome::Skipped, jobs.known.len());
        let (servers, bundle) = (self.servers.clone(), delivery.bundle);
        Handled::done_after(async move {
            servers
                .deliver(&bundle, &borrowed(&jobs.searched), &borrowed(&jobs.known), waiters)
                .await
        })
    }

    async fn fail(
        &self,
        delivery: &Delivery<'_>,
        jobs: &Jobs,
        reason: String,
        waiters: Vec<ItemRef>,
    ) -> Result<Handled> {
        jobs.save(self.servers).await?;
        self.servers.fail(&delivery.bundle, &reason, waiters).await?;
        delivery.count(JobOutcome::Failed, 1);
        Ok(Handled::Dead(reason))
    }

    async fn hand_back(
        &self,
        delivery: &Delivery<'_>,
        jobs: &Jobs,
        at_fault: bool,
    ) -> Result<Handled> {
        let releasing = async {
            jobs.save(self.servers).await?;
            self.servers.state.release_bundle(&delivery.bundle, &delivery.holder, at_fault).await
        };
        timeout(RELEASE_TIMEOUT, releasing).await.unwrap_or(Ok(()))?;
        delivery
            .count(JobOutcome::Returned, delivery.bundle.questions().len() - jobs.searched.len());
        Ok(Handled::Again)
    }
}

impl Jobs {
    fn of(questions: &[Question], cached: Vec<Option<Answer>>) -> Jobs {
        let mut jobs = Jobs::default();
        for (question, cached) in questions.iter().cloned().zip(cached).rev() {
            match cached {
                Some(answer) => jobs.known.push((question, answer)),
                None => jobs.left.push(question),
            }
        }
        jobs
    }

    /// Caches what has been searched of an unfinished bundle, so that the next worker need not.
    async fn save(&self, servers: &Servers) -> Result<()> {
        servers.state.cache_answers(&borrowed(&self.searched)).await
    }
}

fn borrowed(answers: &[(Question, Answer)]) -> Vec<(&Question, &Answer)> {
    answers.iter().map(|(question, answer)| (question, answer)).collect()
}

impl Delivery<'_> {
    /// Claims it until its holder is done, or has had time to renew its lease.
    async fn outwait(&self, servers: &Servers, left: Duration) -> Result<JobClaim> {
        let until = Instant::now() + left;
        loop {
            sleep(LOOK_AGAIN).await;
            let is_last = Instant::now() > until;
            match self.claim(servers).await? {
                JobClaim::Held(_) if !is_last => (),
                claim => return Ok(claim),
            }
        }
    }

    async fn claim(&self, servers: &Servers) -> Result<JobClaim> {
        servers
            .state
            .claim_bundle(&self.bundle, &self.holder, (self.queue, self.message.sent))
            .await
    }

    fn count(&self, outcome: JobOutcome, jobs: usize) {
        METRICS.jobs(self.lane, outcome).inc_by(jobs as u64);
    }
}
