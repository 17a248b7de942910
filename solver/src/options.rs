//! How a job is run.

use std::convert::Infallible;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use puzzlesat_encodings::{Amo, Encoding, IntEncoding, SumEncoding};

/// Settings for one job. Start from [`Options::default`] and set fields.
#[derive(Clone, Debug)]
pub struct Options {
    /// What searches.
    pub engine: Engine,
    /// Which SAT solver the SAT engine uses.
    pub solver: Solver,
    /// The at-most-one encoding.
    pub amo: Amo,
    /// The at-most-k encoding.
    pub sum: SumEncoding,
    /// How a model's integers are encoded.
    pub ints: IntEncoding,
    /// For a model with an objective: asks for the solutions that are this good or better, in place
    /// of the optimal ones.
    pub bound: Option<i64>,
    /// One formula for the whole puzzle: no blocks, windows, cubes or extra constraints.
    pub whole: bool,
    /// Covers encoding too.
    pub time_limit: Option<Duration>,
    /// 0 is every core.
    pub threads: usize,
    /// One seed and one thread always give the same answer.
    pub seed: u64,
    /// Makes `solve` draw its solution uniformly, by [`Engine::Frontier`].
    pub random: bool,
    /// The order in which [`Engine::Fringe`] expands nodes.
    pub fringe: Fringe,
    /// The bytes that the lists of [`Engine::Fringe`], or the states of [`Engine::Frontier`], may take.
    pub memory_limit: usize,
    /// Lets another thread end the job, as a time limit would.
    pub interrupt: Option<Interrupt>,
    /// Hears how long jobs are going, from any thread.
    pub progress: Option<Listener>,
    /// A lower limit than the library's own on any one formula or model, for a shared server.
    #[doc(hidden)]
    pub most_clauses: Option<u64>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            engine: Engine::Auto,
            solver: Solver::Auto,
            amo: Amo::AUTO,
            sum: SumEncoding::Auto,
            ints: IntEncoding::Auto,
            bound: None,
            whole: false,
            time_limit: None,
            threads: 0,
            seed: 0,
            random: false,
            fringe: Fringe::Depth,
            memory_limit: 1 << 30,
            interrupt: None,
            progress: None,
            most_clauses: None,
        }
    }
}

impl Options {
    #[doc(hidden)]
    pub fn encoding(&self) -> Encoding {
        Encoding::new(self.amo, self.sum)
    }
}

/// Declares an enum whose variants have fixed names, with `ALL`, `name`, `Display` and `FromStr`.
#[macro_export]
macro_rules! named {
    ($(#[$doc:meta])* $type:ident { $($(#[$variant_doc:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $type {
            $($(#[$variant_doc])* #[serde(rename = $name)] $variant,)*
        }

        impl $type {
            /// Every variant.
            pub const ALL: &'static [$type] = &[$($type::$variant,)*];

            /// The name on the command line and in JSON.
            pub fn name(self) -> &'static str {
                match self {
                    $($type::$variant => $name,)*
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(name: &str) -> $crate::Result<$type> {
                $type::ALL.iter().copied().find(|known| known.name() == name).ok_or_else(|| {
                    $crate::Error::input(format!("{name:?} is none of {}", [$($name,)*].join(", ")))
                })
            }
        }
    };
}
pub use named;

named! {
    /// A method of search.
    Engine {
        /// SAT first, and another method for a packing or a count that it does not soon finish.
        Auto = "auto",
        /// A SAT solver makes every choice.
        Sat = "sat",
        /// Generate and test.
        BruteForce = "brute-force",
        /// Decisions in order, each value checked against earlier ones.
        Backtracking = "backtracking",
        /// Backtracking that prunes later domains, and backs up when one is empty.
        ForwardChecking = "forward-checking",
        /// Forward checking with the smallest domain first.
        Mrv = "mrv",
        /// Tree search with explicit fringe and closed lists.
        Fringe = "fringe",
        /// Algorithm X.
        ExactCover = "exact-cover",
        /// Backtracking on bit masks, for queens and plain 9x9 Sudoku.
        Bitmask = "bitmask",
        /// Local search. It finds one solution, and never proves that there is none.
        MinConflicts = "min-conflicts",
        /// MRV that maintains arc consistency, by AC-3.
        ArcConsistency = "arc-consistency",
        /// A plain SAT solver for teaching: unit propagation and backtracking.
        Dpll = "dpll",
        /// A plain SAT solver for teaching, which learns clauses and backjumps.
        Cdcl = "cdcl",
        /// Counts without visiting the solutions, by merging equal states.
        Frontier = "frontier",
    }
}

impl Engine {
    /// Whether it is one of the SAT solvers that can show their steps.
    #[doc(hidden)]
    pub fn is_teaching(self) -> bool {
        matches!(self, Engine::Dpll | Engine::Cdcl)
    }

    #[doc(hidden)]
    pub fn is_sat(self) -> bool {
        matches!(self, Engine::Auto | Engine::Sat)
    }

    /// The name under which the engine answers when it works on the whole model.
    #[doc(hidden)]
    pub fn method(self) -> &'static str {
        if self.is_sat() { "sat" } else { self.name() }
    }
}

named! {
    /// Which node a fringe search expands next.
    Fringe {
        /// The newest.
        Depth = "depth",
        /// The oldest.
        Breadth = "breadth",
        /// The deepest, and among those the one that leaves the most values open.
        Best = "best",
    }
}

/// A SAT solver.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solver {
    /// The fastest built-in one, which is [`Solver::Native`].
    Auto,
    /// varisat.
    Varisat,
    /// batsat, which also counts conflicts and decisions.
    Batsat,
    /// Our own, which keeps at-most-ones whole and enumerates inside its search.
    Native,
    /// A program that follows the SAT competition's conventions, or minisat. Unless a file has
    /// this very name, it is split like shell words into the program and its arguments.
    Program(PathBuf),
}

impl FromStr for Solver {
    type Err = Infallible;

    /// Any name but those of the built-in solvers is a program.
    fn from_str(name: &str) -> Result<Solver, Infallible> {
        let built_in = [Solver::Auto, Solver::Varisat, Solver::Batsat, Solver::Native];
        let known = built_in.into_iter().find(|solver| solver.to_string() == name);
        Ok(known.unwrap_or_else(|| Solver::Program(name.into())))
    }
}

impl fmt::Display for Solver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Solver::Auto => f.pad("auto"),
            Solver::Varisat => f.pad("varisat"),
            Solver::Batsat => f.pad("batsat"),
            Solver::Native => f.pad("native"),
            Solver::Program(path) => f.pad(&path.to_string_lossy()),
        }
    }
}

/// A flag shared by its clones. Raising it ends the jobs that hold one.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// Asks the jobs to stop.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the flag was raised.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Where a long job stands.
#[derive(Clone, Debug)]
pub struct Progress {
    /// A short line for people, such as `best 79, bound 83`.
    pub message: String,
    /// Steps done and steps in all, where they are known.
    pub steps: Option<(u64, u64)>,
}

/// A function that hears [`Progress`].
#[derive(Clone)]
pub struct Listener(pub(crate) Arc<dyn Fn(Progress) + Send + Sync>);

impl Listener {
    /// Wraps a function.
    pub fn new(listen: impl Fn(Progress) + Send + Sync + 'static) -> Listener {
        Listener(Arc::new(listen))
    }
}

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Listener")
    }
}

impl Options {
    /// The same options, with what is left of a time limit that began then.
    #[doc(hidden)]
    pub fn since(&self, started: std::time::Instant) -> Options {
        let time_limit = self.time_limit.map(|limit| limit.saturating_sub(started.elapsed()));
        Options { time_limit, ..self.clone() }
    }

    /// Only the limits, for a search of our own that the user's choice of method is not about.
    #[doc(hidden)]
    pub fn limits(&self) -> Options {
        let Options { time_limit, threads, most_clauses, .. } = *self;
        let interrupt = self.interrupt.clone();
        Options { time_limit, threads, most_clauses, interrupt, ..Options::default() }
    }
}
