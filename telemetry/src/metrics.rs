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

pub static METRICS: LazyLock<Metrics> = LazyLock::new(Metrics::new);

type Labelled<M> = Family<Vec<(&'static str, String)>, M>;

pub struct Metrics {
    registry: Registry,
    jobs: Labelled<Counter>,
    items: Labelled<Counter>,
    queues: Labelled<Gauge>,
    runs: Labelled<Gauge>,
    idle: Labelled<Gauge>,
    pub search_seconds: Histogram,
    pub queue_wait_seconds: Histogram,
    pub nodes: Counter,
    pub cache_hits: Counter,
    pub retries: Counter,
    pub engine_restarts: Counter,
    pub dead_letters: Counter,
    pub resent: Counter,
}

#[derive(Clone, Copy)]
pub enum JobOutcome {
    Searched,
    /// It was answered, unwanted or another worker's.
    Skipped,
    Returned,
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

    pub fn items(&self, lane: Lane, told: bool) -> Counter {
        let outcome = if told { "told" } else { "failed" };
        self.items
            .get_or_create(&vec![("lane", lane.to_string()), ("outcome", outcome.into())])
            .clone()
    }

    pub fn set_queue(&self, name: String, messages: u32) {
        self.queues.get_or_create(&vec![("queue", name)]).set(messages.into());
    }

    pub fn set_runs(&self, lane: Lane, live: usize, idle_seconds: u64) {
        let labels = vec![("lane", lane.to_string())];
        self.runs.get_or_create(&labels).set(live.try_into().unwrap_or(i64::MAX));
        self.idle.get_or_create(&labels).set(idle_seconds.try_into().unwrap_or(i64::MAX));
    }

    /// In the OpenMetrics text format.
    pub fn text(&self) -> String {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry)
            .expect("a string takes any text");
        text
    }
}
