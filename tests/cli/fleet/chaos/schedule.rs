//! A seed's faults.

use std::time::Duration;

use fastrand::Rng;

use crate::fleet::proxy::Harm;

/// The producer, two workers and two aggregators.
pub const COMMANDS: [&str; 5] = [
    "submit games.pgn --run run",
    "worker --engines 2",
    "worker --engines 1",
    "aggregator",
    "aggregator",
];

#[derive(Clone, Copy, Debug)]
pub enum Way {
    Redis,
    Broker,
    Store,
}

/// A process is named by its place in [`COMMANDS`]. Each time is how long the fault lasts.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// It is started again afterwards, as a supervisor would.
    Kill(usize, Duration),
    Terminate(usize, Duration),
    Stop(usize, Duration),
    /// Without a process it is on every one's way, and then harms all connections.
    Harm(Option<usize>, Way, Harm),
    FillRedis(Duration),
    FillStore(Duration),
    /// Redis crashes, and comes back without the writes of this last stretch.
    RollBackRedis(Duration),
    CrashBroker {
        loses_leaders: bool,
    },
}

/// Each with the share of the run's searches after which it comes.
pub fn of(seed: u64) -> Vec<(f64, Fault)> {
    let mut rng = Rng::with_seed(seed);
    let mut faults: Vec<_> =
        (0..rng.usize(4..=8)).map(|_| (rng.f64() * 1.1 - 0.1, fault(&mut rng))).collect();
    faults.sort_by(|one, other| one.0.total_cmp(&other.0));
    faults
}

fn fault(rng: &mut Rng) -> Fault {
    // Some are shorter than the roles' time-out and lease of two seconds, and some are longer.
    let (process, time) = (rng.usize(..COMMANDS.len()), Duration::from_millis(rng.u64(100..5000)));
    let way = [Way::Redis, Way::Redis, Way::Broker, Way::Broker, Way::Store][rng.usize(..5)];
    let whose = rng.bool().then_some(process);
    match rng.u8(..100) {
        0..14 => Fault::Kill(process, time),
        14..19 => Fault::Terminate(process, time),
        19..32 => Fault::Stop(process, time),
        32..44 => Fault::Harm(whose, way, Harm::Stall(time)),
        44..56 => Fault::Harm(whose, way, Harm::Cut),
        56..74 => Fault::Harm(whose, way, Harm::BlackHole),
        74..82 => Fault::FillRedis(time),
        82..89 => Fault::FillStore(time),
        89..98 => Fault::RollBackRedis(time),
        _ => Fault::CrashBroker { loses_leaders: rng.bool() },
    }
}
