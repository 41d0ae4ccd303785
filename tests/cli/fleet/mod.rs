//! The fleet, on real RabbitMQ and Redis.

mod bucket;
mod bundles;
mod chaos;
mod cluster;
mod connections;
mod faults;
mod inbox;
mod invariants;
mod managing;
mod nights;
mod proxy;
pub mod rig;
mod security;
pub mod servers;
mod stalls;
mod state;
mod telemetry;
