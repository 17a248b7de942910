//! What a job cost.

use puzzlesat_encodings::RuleSize;
use serde::{Serialize, Serializer};

use crate::Solver;

macro_rules! stats {
    ($($(#[$doc:meta])* $field:ident: $type:ty,)*) => {
        /// Times and counters. A counter that the engine does not keep is `None`.
        /// Where a job solves many formulas, their figures are added up.
        #[derive(Clone, Debug, Default, PartialEq, Serialize)]
        pub struct Stats {
            /// Wall time of the whole job.
            pub seconds: f64,
            $($(#[$doc])* #[serde(skip_serializing_if = "Option::is_none")] pub $field: Option<$type>,)*
            /// Auxiliary variables and clauses per rule.
            #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "serialize_rules")]
            pub rules: Vec<RuleSize>,
            /// The SAT solvers that ran, each once; never [`Solver::Auto`].
            #[serde(skip)]
            pub solvers: Vec<Solver>,
        }

        impl Stats {
            /// Every counter by its name, whether or not it was kept.
            #[doc(hidden)]
            pub fn counters(&self) -> Vec<(&'static str, Option<f64>)> {
                vec![$((stringify!($field), self.$field.map(|figure| figure as f64)),)*]
            }

            /// Adds another part of the same job.
            #[doc(hidden)]
            pub fn absorb(&mut self, other: &Stats) {
                $(if let Some(more) = other.$field {
                    *self.$field.get_or_insert_default() += more;
                })*
                for solver in &other.solvers {
                    if !self.solvers.contains(solver) {
                        self.solvers.push(solver.clone());
                    }
                }
                for more in &other.rules {
                    match self.rules.iter_mut().find(|known| known.rule == more.rule) {
                        Some(known) => {
                            known.size.variables += more.size.variables;
                            known.size.clauses += more.size.clauses;
                        }
                        None => self.rules.push(*more),
                    }
                }
            }
        }
    };
}

stats! {
    /// Time spent making clauses and loading them, over all threads.
    encode_seconds: f64,
    /// Time spent inside SAT solvers, over all threads.
    solve_seconds: f64,
    /// Formulas given to a SAT solver.
    formulas: u64,
    /// Their variables.
    variables: u64,
    /// Their clauses, without blocking clauses.
    clauses: u64,
    /// The cubes that a count or a tiling was split into.
    cubes: u64,
    /// The symmetries that a count used, the identity included, if it used any.
    symmetries: u64,
    /// A SAT solver's conflicts.
    conflicts: u64,
    /// A SAT solver's decisions.
    decisions: u64,
    /// Values that a search tried, rejected ones included.
    assignments: u64,
    /// Placed values that a search took back.
    backtracks: u64,
    /// The most nodes on the fringe at once.
    fringe_peak: u64,
    /// The most nodes on the closed list at once.
    closed_peak: u64,
    /// Nodes skipped because the closed list had them.
    closed_hits: u64,
    /// The states of the frontier engine, over all steps of all its sweeps.
    states: u64,
}

impl Stats {
    /// The time since `started`, and no counters.
    #[doc(hidden)]
    pub fn since(started: std::time::Instant) -> Stats {
        Stats { seconds: started.elapsed().as_secs_f64(), ..Stats::default() }
    }

    /// Whether any formula reached a SAT solver.
    #[doc(hidden)]
    pub fn has_solver_run(&self) -> bool {
        self.formulas.is_some_and(|formulas| formulas > 0)
    }

    #[doc(hidden)]
    pub fn of_split(cubes: usize, symmetries: usize) -> Stats {
        Stats {
            cubes: Some(cubes as u64),
            symmetries: (symmetries > 1).then_some(symmetries as u64),
            ..Stats::default()
        }
    }
}

fn serialize_rules<S: Serializer>(rules: &[RuleSize], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(rules.iter().map(|entry| {
        serde_json::json!({"rule": entry.rule, "variables": entry.size.variables, "clauses": entry.size.clauses})
    }))
}
