//! A solver that outlives a job, and follows a model as it grows.
//!
//! A model only ever gains variables and constraints, so all that the solver has learnt stays true.

use std::any::Any;

use puzzlesat_encodings::{Amo, Encoding, Flattener, Lit, Model, Sink};

use super::clash::shrink;
use super::session::{Loader, Session, load_since};
use crate::backend::{Backend, Branching, Effort, Limits, Native, Verdict};
use crate::run::{Run, unless_stopped};
use crate::{Budget, Engine, Error, Options, Result, Solver, Stats};

/// A first core is shrunk by leaving out each member in turn, with this much effort for each.
const SHRINKING_EFFORT: Effort = Effort(200);

/// What a live solver says under some assumptions.
pub enum Answer {
    /// The values of the [flat model](Live::model).
    Solution(Vec<bool>),
    /// The positions of some assumptions that clash.
    Core(Vec<usize>),
}

pub struct Live {
    flattener: Flattener,
    /// The native solver and its names for the flat model's variables, between two solves.
    parked: Option<(Box<Native>, Vec<Lit>)>,
    /// How many of the flat model's constraints it has.
    loaded: usize,
    options: Options,
}

impl Live {
    /// Whether these options leave a job to the native solver.
    pub fn suits(options: &Options) -> bool {
        options.engine.is_sat() && matches!(options.solver, Solver::Auto | Solver::Native)
    }

    /// The `earlier` one if it can go on with this model under the run's options; else a new one.
    pub fn resume(earlier: Option<Live>, whole: &Model, run: &Run) -> Live {
        let options =
            Options { engine: Engine::Sat, solver: Solver::Native, ..run.options.clone() };
        let settings = |options: &Options| (options.encoding(), options.ints, options.seed);
        let target = Budget::of(&run.with_options(&options)).with_propagators().target();
        match earlier {
            Some(mut live)
                if settings(&live.options) == settings(&options)
                    && live.flattener.is_behind(whole) =>
            {
                live.flattener.retarget(target);
                Live { options, ..live }
            }
            _ => Live { flattener: Flattener::new(target), parked: None, loaded: 0, options },
        }
    }

    /// The flat model so far.
    pub fn model(&self) -> &Model {
        self.flattener.model()
    }

    /// Takes in what `whole` has gained, and solves it, whatever its objective. After an error it is
    /// of no more use.
    pub fn solve(&mut self, whole: &Model, assumptions: &[Lit], run: &Run) -> Result<Answer> {
        let run = &run.with_options(&self.options);
        let assumed = self.flattener.extend(whole, assumptions)?;
        let model = self.flattener.model();
        let mut session = match self.parked.take() {
            None => {
                Budget::of(run).admit_model(model)?;
                Session::open(model, None, Effort::UNLIMITED, run)?
            }
            Some((mut backend, mut names)) => {
                names.extend((names.len()..model.variables()).map(|_| backend.fresh()));
                let amo = if run.options.amo == Amo::AUTO { Amo::LAZY } else { run.options.amo };
                backend.renew(Limits::new(Effort::UNLIMITED, &run.stop));
                let (encoding, mut loader) =
                    (Encoding::new(amo, run.options.sum), Loader::new(&mut *backend));
                load_since(self.loaded, model, &names, encoding, &mut loader, &run.stop)?;
                let stats =
                    Stats { formulas: Some(1), solvers: vec![Solver::Native], ..Stats::default() };
                let mut session = Session::resumed(backend, names, stats, run);
                session.use_threads();
                session
            }
        };
        self.loaded = model.constraints().len();
        let answer = match session.solve_assuming(&assumed)? {
            Verdict::Satisfiable(values) => Answer::Solution(values),
            Verdict::GaveUp => return Err(Error::Stopped),
            Verdict::Unsatisfiable => {
                let mut core = session.core(&assumed);
                unless_stopped(shrink(&mut core, |rest| {
                    session.renew(SHRINKING_EFFORT);
                    let clashes = session.solve_assuming(rest)? == Verdict::Unsatisfiable;
                    Ok(clashes.then(|| session.core(rest)))
                }))?;
                // Two assumptions may be one literal, of which the first will do.
                let mut is_member = |at: &usize| {
                    core.iter()
                        .position(|lit| *lit == assumed[*at])
                        .map(|at| core.remove(at))
                        .is_some()
                };
                Answer::Core((0..assumed.len()).filter(&mut is_member).collect())
            }
        };
        let idle = Native::new(0, &Branching::Free, Limits::new(Effort::UNLIMITED, &run.stop));
        let (backend, names) = session.exchange(Box::new(idle));
        self.parked = (backend as Box<dyn Any>).downcast().ok().zip(Some(names));
        Ok(answer)
    }
}
