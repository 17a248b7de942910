//! Refuses models and formulas that are too large, before they take memory.

use std::sync::Arc;

use puzzlesat_encodings::{Amo, Encoding, Halt, IntEncoding, Model, Target};

use crate::run::{Run, Stop};
use crate::{Engine, Error, Options, Result, Solver};

/// The most variables in a model.
pub const MAX_VARIABLES: u64 = 20_000_000;
/// The most clauses that go to a solver in one formula; varisat needs about 3 GB for them.
pub const MAX_CLAUSES: u64 = 60_000_000;
/// A flat model may have this many literals for each clause that its formula may have.
const LITERALS_PER_CLAUSE: u64 = 2;
/// The most clauses in a dump, which is about 20 GB of text.
const MAX_DUMPED_CLAUSES: u64 = 1_000_000_000;

/// Who will read a model. A puzzle may suit its model to the reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    /// A SAT solver.
    Solver,
    /// A search engine, so that no clauses are made.
    Search,
    /// Another tool, through a file. It knows nothing of the puzzle's symmetries.
    File,
}

/// The room that `Puzzle::encode` has. A small puzzle can ignore it.
#[derive(Clone, Debug)]
pub struct Budget {
    reader: Reader,
    options: Options,
    max_clauses: u64,
    stop: Stop,
    has_propagators: bool,
}

impl Budget {
    /// For the job's own engine.
    #[doc(hidden)]
    pub fn of(run: &Run) -> Budget {
        match run.options.engine.is_sat() {
            true => Budget::for_clauses(run, MAX_CLAUSES),
            // A lesson is about the very formula that a dump shows.
            false if run.options.engine.is_teaching() => {
                Budget::new(run, Reader::File, MAX_CLAUSES)
            }
            false => Budget::new(run, Reader::Search, u64::MAX),
        }
    }

    #[doc(hidden)]
    pub fn for_clauses(run: &Run, max_clauses: u64) -> Budget {
        Budget::new(run, Reader::Solver, max_clauses)
    }

    #[doc(hidden)]
    pub fn for_dump(run: &Run) -> Budget {
        Budget::new(run, Reader::File, MAX_DUMPED_CLAUSES)
    }

    #[doc(hidden)]
    pub fn new(run: &Run, reader: Reader, max_clauses: u64) -> Budget {
        let max_clauses = max_clauses.min(run.options.most_clauses.unwrap_or(u64::MAX));
        Budget {
            reader,
            options: run.options.clone(),
            max_clauses,
            stop: run.stop.clone(),
            has_propagators: false,
        }
    }

    #[doc(hidden)]
    pub fn is_for(&self, reader: Reader) -> bool {
        self.reader == reader
    }

    #[doc(hidden)]
    pub fn stop(&self) -> &Stop {
        &self.stop
    }

    /// What the user asked for.
    #[doc(hidden)]
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The at-most-one encoding that will be used, for estimates.
    pub fn amo(&self) -> Amo {
        self.options.amo
    }

    /// Refuses a model of about this size if it is past a limit. `advice` names the way out.
    pub fn admit(&self, variables: u64, clauses: u64, advice: &str) -> Result<()> {
        self.check_time()?;
        let max_variables = MAX_VARIABLES.min(self.options.most_clauses.unwrap_or(u64::MAX));
        let limit = if clauses > self.max_clauses {
            format!("{} clauses", roughly(self.max_clauses))
        } else if variables > max_variables {
            format!("{} variables", roughly(max_variables))
        } else {
            return Ok(());
        };
        let (variables, clauses) = (roughly(variables), roughly(clauses));
        let size = match self.is_for(Reader::Search) {
            true => format!("the model would have about {variables} variables"),
            false => {
                format!("one formula would have about {variables} variables and {clauses} clauses")
            }
        };
        Err(Error::refused(format!("{size}, and the limit is {limit}; {advice}")))
    }

    /// For a model that only goes to a solver, and is never read as plain clauses.
    #[doc(hidden)]
    pub fn with_propagators(self) -> Budget {
        let is_native = matches!(self.options.solver, Solver::Auto | Solver::Native);
        Budget { has_propagators: is_native && self.is_for(Reader::Solver), ..self }
    }

    /// For a job that speaks of single values, so that each needs its variable.
    #[doc(hidden)]
    pub fn by_value(mut self) -> Budget {
        self.options.ints = IntEncoding::Direct;
        self
    }

    /// What a model is flattened for.
    #[doc(hidden)]
    pub fn target(&self) -> Target {
        let stop = self.stop.clone();
        Target {
            ints: self.options.ints,
            has_propagators: self.has_propagators,
            is_search: self.is_for(Reader::Search),
            decides_expressions: self.options.engine == Engine::Frontier,
            variables: MAX_VARIABLES.min(self.options.most_clauses.unwrap_or(u64::MAX)),
            size: LITERALS_PER_CLAUSE * MAX_CLAUSES.min(self.max_clauses),
            is_stopped: Arc::new(move || stop.is_due()),
        }
    }

    /// The model as engines read it.
    #[doc(hidden)]
    pub fn flatten(&self, model: Model) -> Result<Model> {
        if model.is_flat() { Ok(model) } else { Ok(model.flatten(&self.target())?) }
    }

    /// [`Error::Stopped`] once the job must end.
    pub fn check_time(&self) -> Result<()> {
        self.stop.check()
    }

    /// Refuses a finished model whose formula would be too large.
    #[doc(hidden)]
    pub fn admit_model(&self, model: &Model) -> Result<()> {
        if self.is_for(Reader::Search) {
            return Ok(());
        }
        let encoding = self.options.encoding();
        let advice = match encoding == Encoding::default() {
            true => "try a smaller instance",
            false => "use ‹amo auto› and ‹sum auto›, or a smaller instance",
        };
        let clauses = encoding.estimate(model, self.max_clauses, &|| self.stop.is_due());
        self.admit(model.variables() as u64, clauses, advice)
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Error {
        match halt {
            Halt::Stopped => Error::Stopped,
            Halt::TooLarge(why) => Error::refused(format!("{why}; use smaller arrays or ranges")),
        }
    }
}

/// A large number in words, such as `1.7 billion`.
fn roughly(number: u64) -> String {
    let scales = [(1e15, "quadrillion"), (1e12, "trillion"), (1e9, "billion"), (1e6, "million")];
    match scales.iter().find(|scale| number as f64 >= scale.0) {
        Some((scale, word)) => format!("{} {word}", (number as f64 / scale * 10.0).round() / 10.0),
        None => number.to_string(),
    }
}
