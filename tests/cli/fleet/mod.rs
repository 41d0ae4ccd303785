//! The fleet, on real RabbitMQ and Redis.

mod faults;
mod inbox;
mod invariants;
mod managing;
mod nights;
pub mod rig;
mod security;
pub mod servers;
mod state;
mod telemetry;
