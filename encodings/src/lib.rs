//! A constraint model and its CNF encodings.
//!
//! This crate knows no puzzle and no solver. A [`Model`] becomes clauses in two steps:
//! [`Model::flatten`] gives each integer its literals and restates each global constraint in basic
//! ones, and [`Encoding::lower`] streams the clauses of those into any [`Sink`].
//!
//! ```
//! use puzzlesat_encodings::{Amo, Encoding, Formula, Model, Target};
//!
//! let mut model = Model::new();
//! let colours = model.ints("colour", &[("vertex", 2)], 1..=3);
//! let tag = model.tag("edge", "the two vertices differ in colour");
//! model.all_different(tag, &colours);
//!
//! let flat = model.flatten(&Target::default()).unwrap();
//! let mut formula = Formula::new(flat.variables());
//! Encoding::from(Amo::PAIRWISE).lower(&flat, &mut formula);
//! assert_eq!(formula.len(), 11);
//! ```

mod amo;
mod constraint;
pub mod dimacs;
mod expression;
mod flatten;
mod lit;
mod lower;
mod model;
mod propagator;
mod sink;
mod sum;

pub use amo::Amo;
pub use constraint::{Between, Comparison, Constraint, Global, Instance, Lits, Tabulated};
pub use flatten::{Flattener, Halt, IntEncoding, Target};
pub use lit::Lit;
pub use lower::{Encoding, RuleSize, Size};
pub use model::{
    Array, Assignment, Choice, Domain, Grid, Int, Linear, Model, Objective, Posted, Rule, Tag,
    Values, VariableMap,
};
pub use propagator::{Partial, Propagator};
pub use sink::{Formula, Sink};
pub use sum::{Loss, SumEncoding, Tally};
