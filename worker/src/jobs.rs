//! One engine's jobs on a fleet: claim, search, settle, and only then ack.

use std::time::Duration;

use plytale_chess::{Answer, Question};
use plytale_engine::{GaveUp, Searcher};
use plytale_fleet::{
    ItemRef, Lane, Queue, Result, Servers, Stop,
    broker::{Body, Handled, Received},
    state::{JobClaim, Role, Settlement},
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

struct Job<'a> {
    question: Question,
    queue: &'a Queue,
    lane: Lane,
    message: Received,
    /// Each job has its own, so that a twin of one that is still being settled finds it held.
    holder: String,
}

enum SearchEnd {
    Ended(Result<Answer, GaveUp>),
    /// It has been answered elsewhere, or nobody waits any more.
    Needless(JobClaim),
    Stopped,
}

impl<'a> Seat<'a> {
    pub fn new(servers: &'a Servers, stop: &'a Stop, searcher: Searcher) -> Seat<'a> {
        Seat { servers, stop, searcher, broken: None }
    }

    pub async fn handle(&mut self, queue: &Queue, message: Received) -> Result<Handled> {
        let (text, lane, engine) = match (&message.body, queue) {
            (Body::Job(text), Queue::Jobs(lane, engine)) => (text, lane, engine),
            (Body::Job(text), Queue::Ahead(_, engine)) => (text, &Lane::Users, engine),
            _ => return Ok(Handled::Dead("the message is no job".to_owned())),
        };
        let question = match text.parse::<Question>() {
            Ok(question) if question.engine() == engine => question,
            Ok(_) => return Ok(Handled::Dead("the job is for another engine".to_owned())),
            Err(error) => return Ok(Handled::Dead(format!("the job cannot be read: {error}"))),
        };
        let span = tracing::info_span!("search", key = %question.key(), fen = question.fen(), depth = question.limits().map(|limits| limits.depth.get()));
        let span = Trace::adopt(message.trace.as_ref(), span);
        let job = Job { question, queue, lane: *lane, message, holder: Role::fresh_id() };
        let (outcome, handled) = self.work(&job).instrument(span).await?;
        METRICS.jobs(job.lane, outcome).inc();
        Ok(handled)
    }

    async fn work(&mut self, job: &Job<'_>) -> Result<(JobOutcome, Handled)> {
        let mut claim = job.claim(self.servers).await?;
        // This may be the holder's own message. Its lease shows whether it is still alive.
        if let (JobClaim::Held(left), true) = (&claim, job.message.redelivered) {
            let outwaiting = job.outwait(self.servers, *left);
            match self.stop.drain.run_until_cancelled(outwaiting).await {
                Some(later) => claim = later?,
                None => return self.hand_back(job, false).await,
            }
        }
        let JobClaim::Yours { tries, waiters, queued_for } = claim else {
            return self.skip(job, claim).await;
        };
        let allowed = u64::from(self.servers.settings.attempts.get());
        if tries > allowed {
            let reason = format!(
                "{allowed} workers started the search of {} and none finished it",
                job.question.fen()
            );
            return self.fail(job, reason, waiters).await;
        }
        METRICS.retries.inc_by(u64::from(tries > 1));
        METRICS.queue_wait_seconds.observe(queued_for.as_secs_f64());

        let started = Instant::now();
        match self.search(job).await? {
            SearchEnd::Ended(Ok(answer)) => {
                METRICS.search_seconds.observe(started.elapsed().as_secs_f64());
                METRICS.nodes.inc_by(answer.nodes);
                let (servers, question) = (self.servers.clone(), job.question.clone());
                let settling = async move {
                    servers.settle(&question, Settlement::Searched(&answer), waiters).await
                };
                Ok((JobOutcome::Searched, Handled::done_after(settling)))
            }
            SearchEnd::Ended(Err(error)) => {
                // A worker whose engine is gone must not use up the attempts of every job.
                self.broken = self.searcher.defect(job.question.engine()).await;
                match &self.broken {
                    None if tries == allowed => {
                        return self.fail(job, error.to_string(), waiters).await;
                    }
                    None => tracing::warn!(%error, tries, "handing a job back"),
                    Some(_) => self.stop.drain.cancel(),
                }
                self.hand_back(job, self.broken.is_none()).await
            }
            SearchEnd::Needless(claim) => self.skip(job, claim).await,
            SearchEnd::Stopped => self.hand_back(job, false).await,
        }
    }

    /// The search goes on if the broker's channel closes, since the answer goes to Redis. So a
    /// job that outlasts the consumer timeout is finished by its first worker, and does not loop.
    async fn search(&mut self, job: &Job<'_>) -> Result<SearchEnd> {
        let renewing = async {
            loop {
                sleep(Duration::from_secs(self.servers.settings.lease_seconds.get().into()) / 3)
                    .await;
                if let claim @ (JobClaim::Unwanted | JobClaim::Answered(..)) =
                    job.claim(self.servers).await?
                {
                    return Ok(SearchEnd::Needless(claim));
                }
            }
        };
        tokio::select! {
            result = self.searcher.answer(&job.question) => Ok(SearchEnd::Ended(result)),
            needless = renewing => needless,
            () = self.stop.now.cancelled() => Ok(SearchEnd::Stopped),
        }
    }

    async fn skip(&self, job: &Job<'_>, claim: JobClaim) -> Result<(JobOutcome, Handled)> {
        if let JobClaim::Answered(answer, waiters) = claim {
            METRICS.cache_hits.inc();
            self.servers.settle(&job.question, Settlement::Known(&answer), waiters).await?;
        }
        Ok((JobOutcome::Skipped, Handled::Done))
    }

    async fn fail(
        &self,
        job: &Job<'_>,
        reason: String,
        waiters: Vec<ItemRef>,
    ) -> Result<(JobOutcome, Handled)> {
        self.servers.settle(&job.question, Settlement::Failed(&reason), waiters).await?;
        Ok((JobOutcome::Failed, Handled::Dead(reason)))
    }

    async fn hand_back(&self, job: &Job<'_>, at_fault: bool) -> Result<(JobOutcome, Handled)> {
        let releasing = self.servers.state.release(&job.question, &job.holder, at_fault);
        timeout(RELEASE_TIMEOUT, releasing).await.unwrap_or(Ok(()))?;
        Ok((JobOutcome::Returned, Handled::Again))
    }
}

impl Job<'_> {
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
        servers.state.claim(&self.question, &self.holder, (self.queue, self.message.sent)).await
    }
}
