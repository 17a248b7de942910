//! The command, as scripts and people use it.

mod check;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod failures;
mod journals;
mod manual;
mod stored;
