//! What a role counts, for Prometheus.

use std::sync::LazyLock;

use plytale_settings::Lane;
use prometheus_client::{
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::{Metric, Registry},
};

/// This process's metrics, which a role serves at `/metrics`.
pub static METRICS: LazyLock<Metrics> = LazyLock::new(Metrics::new);

type Labels = Vec<(&'static str, String)>;
type Labelled<M> = Family<Labels, M>;

/// The counters, gauges and histograms of one process. Their names start with `plytale_`.
pub struct Metrics {
    registry: Registry,
    jobs: Labelled<Counter>,
    items: Labelled<Counter>,
    queues: Labelled<Gauge>,
    runs: Labelled<Gauge>,
    idle: Labelled<Gauge>,
    requests: Labelled<Counter>,
    request_seconds: Family<Labels, Histogram, fn() -> Histogram>,
    story_seconds: Family<Labels, Histogram, fn() -> Histogram>,
    published: Labelled<Gauge>,
    held_back: Labelled<Gauge>,
    /// How long a worker took to answer each job that it answered.
    pub search_seconds: Histogram,
    /// The time from sending a job to the start of its search.
    pub queue_wait_seconds: Histogram,
    /// The positions that a worker's engines visited, in the searches that gave an answer.
    pub nodes: Counter,
    /// Answers that a worker or an aggregator took from the fleet's cache.
    pub cache_hits: Counter,
    /// Jobs that a worker started after an earlier attempt had failed or gone silent.
    pub retries: Counter,
    /// Engine processes that were thrown away after a fault.
    pub engine_restarts: Counter,
    /// Messages that were given up, and rejected to the dead-letter queue.
    pub dead_letters: Counter,
    /// Lost messages that the sweep sent again.
    pub resent: Counter,
}

/// What became of a job that a worker took from its queue.
#[derive(Clone, Copy)]
pub enum JobOutcome {
    /// The worker found its answer.
    Searched,
    /// It needed no search: it had an answer, nobody waited for it, or another worker held it.
    Skipped,
    /// It went back to its queue, because the search failed or the worker is stopping.
    Returned,
    /// Its attempts are spent, so the items that wait for it fail.
    Failed,
}

impl Metrics {
    fn new() -> Metrics {
        fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let mut registry = Registry::with_prefix("plytale");
        // From 2 ms to over half an hour.
        let (r, seconds) = (&mut registry, || Histogram::new(exponential_buckets(0.002, 4.0, 11)));
        let metrics = Metrics {
            jobs: add(r, "jobs", "Jobs that this worker took", Family::default()),
            items: add(r, "items", "Items that this aggregator finished", Family::default()),
            queues: add(r, "queue_messages", "Messages that wait in a queue", Family::default()),
            runs: add(r, "live_runs", "Runs that have not ended", Family::default()),
            idle: add(
                r,
                "run_idle_seconds",
                "The longest that a live run has not moved",
                Family::default(),
            ),
            requests: add(r, "requests", "Requests to the API", Family::default()),
            request_seconds: add(
                r,
                "request_seconds",
                "The time to answer a request",
                Family::<_, _, fn() -> Histogram>::new_with_constructor(seconds),
            ),
            story_seconds: add(
                r,
                "story_seconds",
                "The time from a run's submission to one of its stories",
                // From a second to a day and a half.
                Family::<_, _, fn() -> Histogram>::new_with_constructor(|| {
                    Histogram::new(exponential_buckets(1.0, 2.0, 18))
                }),
            ),
            published: add(
                r,
                "latest_age_seconds",
                "The time since the latest run was submitted",
                Family::default(),
            ),
            held_back: add(
                r,
                "held_back",
                "1 if the gate has refused a run since the last publication",
                Family::default(),
            ),
            search_seconds: add(r, "search_seconds", "The time of a search", seconds()),
            queue_wait_seconds: add(
                r,
                "queue_wait_seconds",
                "A job's time in its queue",
                seconds(),
            ),
            nodes: add(r, "nodes", "Nodes searched", Counter::default()),
            cache_hits: add(r, "cache_hits", "Answers taken from the cache", Counter::default()),
            retries: add(
                r,
                "job_retries",
                "Jobs started again after a failure",
                Counter::default(),
            ),
            engine_restarts: add(
                r,
                "engine_restarts",
                "Engines thrown away after a fault",
                Counter::default(),
            ),
            dead_letters: add(r, "dead_letters", "Messages given up", Counter::default()),
            resent: add(
                r,
                "resent_messages",
                "Lost messages that the sweep sent again",
                Counter::default(),
            ),
            registry,
        };
        // A series that begins at 1 shows no increase.
        for lane in Lane::BOTH {
            use JobOutcome::{Failed, Returned, Searched, Skipped};
            [Searched, Skipped, Returned, Failed]
                .into_iter()
                .for_each(|outcome| _ = metrics.jobs(lane, outcome));
            [true, false].into_iter().for_each(|told| _ = metrics.items(lane, told));
        }
        metrics
    }

    /// The counter of a lane's jobs that ended this way on this worker.
    pub fn jobs(&self, lane: Lane, outcome: JobOutcome) -> Counter {
        let outcome = match outcome {
            JobOutcome::Searched => "searched",
            JobOutcome::Skipped => "skipped",
            JobOutcome::Returned => "returned",
            JobOutcome::Failed => "failed",
        };
        self.jobs
            .get_or_create(&vec![("lane", lane.to_string()), ("outcome", outcome.into())])
            .clone()
    }

    /// The counter of a lane's items that this aggregator finished: those that were told, or if
    /// `told` is false, those that failed.
    pub fn items(&self, lane: Lane, told: bool) -> Counter {
        let outcome = if told { "told" } else { "failed" };
        self.items
            .get_or_create(&vec![("lane", lane.to_string()), ("outcome", outcome.into())])
            .clone()
    }

    /// Records how many messages wait in the queue with this name.
    pub fn set_queue(&self, name: String, messages: u32) {
        self.queues.get_or_create(&vec![("queue", name)]).set(messages.into());
    }

    /// Records how many runs of a lane have not ended, and the longest that one has stood still.
    pub fn set_runs(&self, lane: Lane, live: usize, idle_seconds: u64) {
        let labels = vec![("lane", lane.to_string())];
        self.runs.get_or_create(&labels).set(live.try_into().unwrap_or(i64::MAX));
        self.idle.get_or_create(&labels).set(idle_seconds.try_into().unwrap_or(i64::MAX));
    }

    /// Records that a story was told, so long after its run was submitted.
    pub fn count_story(&self, lane: Lane, seconds: i64) {
        self.story_seconds
            .get_or_create(&vec![("lane", lane.to_string())])
            .observe(seconds.max(0) as f64);
    }

    /// Records how old the published run is, if there is one, and whether a newer one is held back.
    pub fn set_published(&self, age_seconds: Option<i64>, is_held_back: bool) {
        // These have no labels. As families, they stay out of the page of a role that never sets them.
        if let Some(age) = age_seconds {
            self.published.get_or_create(&Vec::new()).set(age);
        }
        self.held_back.get_or_create(&Vec::new()).set(is_held_back.into());
    }

    /// Records a request to the API, by its route's pattern.
    pub fn count_request(&self, route: &str, status: u16, seconds: f64) {
        let route = ("route", route.to_owned());
        self.requests.get_or_create(&vec![route.clone(), ("status", status.to_string())]).inc();
        self.request_seconds.get_or_create(&vec![route]).observe(seconds);
    }

    /// All the metrics, in the OpenMetrics text format.
    pub fn text(&self) -> String {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry)
            .expect("a string takes any text");
        text
    }
}
