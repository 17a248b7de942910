//! Packing against known answers and brute force.

mod brute_force;
#[path = "../common/mod.rs"]
mod common;
mod known;
mod random;
