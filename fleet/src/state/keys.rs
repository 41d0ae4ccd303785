//! The one place where Redis keys are made. Only `answer` and `preview` keys expire, so only
//! they can be evicted.

use plytale_chess::{Key, digest};

use crate::{ItemRef, Lane, Queue, RunId, names::VERSION};

/// The keys of one shard.
pub struct Keys {
    namespace: String,
    prefix: String,
}

impl Keys {
    pub fn new(namespace: &str, hash_tag: Option<u16>) -> Keys {
        let tag = hash_tag.map(|tag| format!("{{{tag}}}:")).unwrap_or_default();
        Keys { namespace: namespace.to_owned(), prefix: format!("{namespace}:v{VERSION}:{tag}") }
    }

    fn key(&self, own: std::fmt::Arguments) -> String {
        format!("{}{own}", self.prefix)
    }

    /// String: a cached answer.
    pub fn answer(&self, key: Key) -> String {
        self.key(format_args!("answer:{key}"))
    }

    /// String: the keys of the answers that an item was last told from.
    pub fn answers_of(&self, digest: &str) -> String {
        self.key(format_args!("answer:of:{digest}"))
    }

    /// String: a told story.
    pub fn memo(&self, key: &str) -> String {
        self.key(format_args!("answer:told:{key}"))
    }

    /// A hash: who holds a bundle, until when, and how often it has been started. And a set: the
    /// items that wait for it.
    pub fn of_bundle(&self, text: &str) -> [String; 2] {
        let key = digest(text);
        [self.key(format_args!("job:{key}")), self.key(format_args!("waiters:{key}"))]
    }

    /// Sorted set: what should be in a queue, by when it was sent.
    pub fn sent(&self, queue: &Queue) -> String {
        self.key(format_args!("sent:{}", self.queue(queue)))
    }

    /// Hash: for each queue, the time up to which its messages have left it. Under `front`, how many
    /// items go ahead of the others.
    pub fn marks(&self) -> String {
        self.key(format_args!("marks"))
    }

    pub fn queue(&self, queue: &Queue) -> String {
        queue.name(&self.namespace)
    }

    /// Hash: an open item's counts, and its answers in packs named `#1`, `#2` and so on.
    /// The first release put each answer under its question's text.
    pub fn item(&self, item: &ItemRef) -> String {
        self.key(format_args!("item:{}:{}", item.run, item.index))
    }

    /// Set: the bundles that an item waits for.
    pub fn needs(&self, item: &ItemRef) -> String {
        self.key(format_args!("needs:{}:{}", item.run, item.index))
    }

    /// String: what can be shown of an open item's story.
    pub fn preview(&self, item: &ItemRef) -> String {
        self.key(format_args!("preview:{}:{}", item.run, item.index))
    }

    /// Sorted set: the open items of the users' lane, in the order of their turns.
    pub fn turns(&self) -> String {
        self.key(format_args!("turns"))
    }

    /// A pattern for all the keys of one kind, such as `item`.
    pub fn all(&self, kind: &str) -> String {
        self.key(format_args!("{kind}:*"))
    }

    /// Hash: a live run's manifest, counts and tally.
    pub fn run(&self, run: &RunId) -> String {
        self.key(format_args!("run:{run}"))
    }

    /// Sorted set: the run's open items, by their progress.
    pub fn open(&self, run: &RunId) -> String {
        self.key(format_args!("open:{run}"))
    }

    /// Hash: the run's failed items.
    pub fn failed(&self, run: &RunId) -> String {
        self.key(format_args!("failed:{run}"))
    }

    /// Set: a lane's live runs.
    pub fn runs(&self, lane: Lane) -> String {
        self.key(format_args!("runs:{lane}"))
    }

    /// What the scripts about a whole run are given. The third is the list of items to retry, and
    /// the last has each owner's latest turn.
    pub fn of_run(&self, run: &RunId, lane: Lane) -> [String; 8] {
        let (again, due) =
            (self.key(format_args!("again:{run}")), self.sent(&Queue::Answered(lane)));
        let (runs, owners) = (self.runs(lane), self.key(format_args!("owners")));
        [self.run(run), self.open(run), again, due, runs, self.failed(run), self.turns(), owners]
    }

    /// Sorted sets: the live roles, the engines that workers have had, and what roles are waiting out.
    pub fn presence(&self) -> [String; 3] {
        ["roles", "engines", "troubles"].map(|name| self.key(format_args!("{name}")))
    }

    pub fn unused(&self) -> String {
        self.key(format_args!("unused"))
    }
}
