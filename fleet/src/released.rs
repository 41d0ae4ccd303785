//! The names and functions of earlier releases, at their old paths.

pub mod broker {
    pub use crate::broker::Handled as Verdict;
}

pub mod cache {
    pub use plytale_cache::{CacheError, SqliteCache};
}

pub mod config {
    pub use plytale_settings::*;
}

pub mod memo {
    pub use plytale_cache::Memo;
}

pub mod run {
    pub use crate::run::RunState as Stage;
}

pub mod state {
    use plytale_chess::Answers;
    use plytale_story::Settings;

    pub use crate::state::{JobClaim as Claim, Prefetched as Shelf};
    use crate::{Result, state::State};

    #[doc(hidden)]
    impl State {
        pub async fn shelf(&self, item: &str, settings: &Settings) -> Result<Shelf> {
            self.prefetch(item, settings).await
        }

        pub async fn shelve(
            &self,
            item: &str,
            settings: &Settings,
            answers: &Answers,
        ) -> Result<()> {
            self.list_answers(item, settings, answers).await
        }
    }
}

pub mod store {
    pub use plytale_chess::digest;

    pub use crate::store::RunItem as Task;
}

pub mod telemetry {
    use plytale_settings::Config;
    use plytale_telemetry::TelemetryError;
    pub use plytale_telemetry::{Audience, JobOutcome, METRICS, Metrics, Trace};

    pub use crate::probes::serve_probes;
    use crate::{FleetError, Result};

    pub struct Telemetry {
        _running: plytale_telemetry::Telemetry,
    }

    impl Telemetry {
        pub fn start(service: &str, audience: Audience, config: &Config) -> Result<Telemetry> {
            match plytale_telemetry::Telemetry::start(service, audience, config) {
                Ok(running) => Ok(Telemetry { _running: running }),
                Err(TelemetryError { key, cause }) => Err(FleetError::Setting { key, cause }),
            }
        }
    }
}

/// Jobs one at a time, on a single Redis.
mod single_jobs {
    use plytale_chess::Question;

    use crate::{
        ItemRef, Queue, Result, Servers,
        state::{JobClaim, Millis, Settlement, State},
    };

    #[doc(hidden)]
    impl State {
        pub async fn claim(
            &self,
            question: &Question,
            worker: &str,
            message: (&Queue, Millis),
        ) -> Result<JobClaim> {
            let claim = self.claim_bundle(&question.clone().into(), worker, message).await?;
            let cached = self.cached(std::slice::from_ref(question)).await?.pop().flatten();
            Ok(match (claim, cached) {
                (JobClaim::Yours { waiters, .. }, Some(answer)) => {
                    JobClaim::Answered(answer, waiters)
                }
                (claim, _) => claim,
            })
        }

        pub async fn release(
            &self,
            question: &Question,
            worker: &str,
            at_fault: bool,
        ) -> Result<()> {
            self.release_bundle(&question.clone().into(), worker, at_fault).await
        }
    }

    #[doc(hidden)]
    impl Servers {
        pub async fn give_turn(&self) -> Result<()> {
            self.give_turn_after(None).await
        }

        pub async fn settle(
            &self,
            question: &Question,
            settlement: Settlement<'_>,
            waiters: Vec<ItemRef>,
        ) -> Result<()> {
            let bundle = &question.clone().into();
            match settlement {
                Settlement::Searched(own) => {
                    self.deliver(bundle, &[(question, own)], &[], waiters).await
                }
                Settlement::Known(own) => {
                    self.deliver(bundle, &[], &[(question, own)], waiters).await
                }
                Settlement::Failed(reason) => self.fail(bundle, reason, waiters).await,
            }
        }
    }
}
