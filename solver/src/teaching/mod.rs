//! The `dpll` and `cdcl` engines: plain solvers on the real formula, whose every move can be shown.

mod clauses;
mod solver;

use std::ops::ControlFlow;

use puzzlesat_encodings::{Lit, Model};

pub use clauses::{Clauses, Meaning, refuse_lazy};
pub use solver::{Listener, Move, Setting, Solver, Why};

use crate::propagate::{Poller, Visitor};
use crate::run::Run;
use crate::{Engine, Result, Stats};

/// Visits the solutions in `cube`, which is in the model's literals. `Continue` means that there
/// are no more. `listen` hears every move; a solution only after `visit` has checked it.
pub fn search(
    model: &Model,
    clauses: &Clauses,
    cube: &[Lit],
    run: &Run,
    listen: &mut Listener,
    visit: &mut Visitor,
) -> Result<ControlFlow<()>> {
    // Solutions differ in these variables alone.
    let mut is_counted = vec![false; clauses.meanings.len()];
    let options = || model.decisions().flatten().map(|lit| lit.renamed(&clauses.names));
    options().filter(|lit| !lit.is_constant()).for_each(|lit| is_counted[lit.variable()] = true);
    // They are guessed first, and as true: placing a piece says far more than ruling a square out.
    let variables = (0..is_counted.len()).map(Lit::positive);
    let (counted, others): (Vec<Lit>, Vec<Lit>) =
        variables.partition(|lit| is_counted[lit.variable()]);
    let guesses = counted.into_iter().chain(others.into_iter().map(|lit| !lit)).collect();
    let mut solver = Solver::new(run.options.engine == Engine::Cdcl, guesses);

    let mut poller = Poller::new(&run.stop);
    let mut search = || {
        let units = cube.iter().map(|lit| [lit.renamed(&clauses.names)]).collect::<Vec<_>>();
        for clause in clauses.formula.clauses().chain(units.iter().map(|unit| &unit[..])) {
            poller.spend(clause.len())?;
            solver.add(clause, listen)?;
        }
        let listen: &mut Listener = &mut |solver, step| {
            // Choosing a decision, and analysing a conflict, each look at every variable.
            poller.spend(if let Move::Propagate(..) = step { 1 } else { is_counted.len() })?;
            listen(solver, step)
        };
        while solver.solve(listen)? {
            let holds = |lit: Lit| {
                lit == Lit::TRUE || !lit.is_constant() && solver.value(lit) == Some(true)
            };
            let flow = visit(&clauses.names.iter().map(|&name| holds(name)).collect::<Vec<_>>())?;
            let taken: Vec<Lit> = options().filter(|&lit| lit != Lit::TRUE && holds(lit)).collect();
            listen(&solver, Move::Solution)?;
            if flow.is_break() {
                return Ok(flow);
            }
            solver.leave(&taken, |lit| is_counted[lit.variable()], listen)?;
        }
        Ok(ControlFlow::Continue(()))
    };
    let ended = search();
    let (decisions, conflicts) = (Some(solver.decisions), Some(solver.conflicts));
    run.record(&Stats { decisions, conflicts, formulas: Some(1), ..clauses.stats() });
    ended
}
