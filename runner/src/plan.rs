//! What a caller says about a run, and what it hears back.

use plytale_aggregator::Event;
use plytale_fleet::{RunId, run::Status, store::Seal};
use plytale_settings::Lane;
use plytale_story::Settings;

/// One run's name, priority and settings. [`Runner::plan`](crate::Runner::plan) makes one, which may then be changed.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Its name on the fleet and in the store.
    pub id: RunId,
    /// Runs in the `users` lane go before those in the `nightly` lane.
    pub lane: Lane,
    /// What its output depends on.
    pub settings: Settings,
}

/// Follows a run. `()` is an observer that does nothing.
pub trait Observer {
    /// Progress, a finished or a failed item, or something in the input that is no item.
    fn event(&mut self, _event: Event) {}

    /// The fleet has all of the run's input, and goes on even if this program ends.
    fn submitted(&mut self, _run: &RunId, _seal: &Seal) {}

    /// The fleet is still working on the run.
    fn waiting(&mut self, _status: &Status) {}
}

impl Observer for () {}
