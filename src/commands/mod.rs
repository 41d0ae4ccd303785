//! What each command does.

pub mod check;
pub mod manage;
pub mod roles;
pub mod submit;
pub mod tell;
