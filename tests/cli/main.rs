//! The command, as scripts and people use it.

mod candidates;
mod check;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod decoding;
mod enumeration;
mod experiments;
mod failures;
mod files;
mod flatzinc;
mod journals;
mod manual;
mod pdf;
mod pencil;
mod printing;
mod puzzles;
mod redundant;
mod released;
#[cfg(feature = "web")]
mod server;
mod solvers;
mod stored;
mod workbooks;
