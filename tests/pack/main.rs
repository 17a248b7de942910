//! Packing against known answers and brute force.

mod brute_force;
mod columns;
#[path = "../common/mod.rs"]
mod common;
mod counting;
mod cut_lists;
mod known;
mod random;
mod saw;
mod tilings;
mod workshop;
