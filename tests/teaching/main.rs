//! Models of one's own, traces, dumps and audits.

mod audits;
#[path = "../common/mod.rs"]
mod common;
mod dumps;
mod models;
mod selectors;
mod traces;
