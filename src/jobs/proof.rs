//! DRAT proofs that a puzzle has no solutions but the ones listed.

use std::io::Write;
use std::ops::ControlFlow;

use puzzlesat_encodings::dimacs::{self, Header};
use puzzlesat_encodings::{Amo, Formula, Lit, Model, Sink};
use puzzlesat_solver::backend;
use puzzlesat_solver::run::Run;
use puzzlesat_solver::sat::{blocking_clause, lowered};

use crate::output::OutputFile;
use crate::puzzle::plain;
use crate::puzzle::{Budget, Engine, Error, Options, Puzzle, Result};
use crate::puzzle::{admitted_model, checked_solution};

/// The most solutions that a proof can list.
const MAX_SOLUTIONS: u64 = 200_000;

/// Writes the puzzle's own formula with a blocking clause for each of its `solutions` solutions,
/// and a proof that this has no model. Nothing is deduced, split or assumed on the way.
pub(crate) fn write_proof<P: Puzzle>(
    puzzle: &P,
    solutions: u64,
    options: &Options,
    formula_file: OutputFile,
    proof_file: OutputFile,
) -> Result<()> {
    if solutions > 0 && P::methods().0.factor(puzzle).is_some() {
        return Err(Error::refused(
            "a proof cannot cover the factor of `c MUST MULTIPLY BY`; delete that line, or drop ‹proof›",
        ));
    }
    if solutions > MAX_SOLUTIONS {
        return Err(Error::refused(format!(
            "a proof lists every solution, and takes up to {MAX_SOLUTIONS}; drop ‹proof›"
        )));
    }
    if options.amo == Amo::LAZY {
        return Err(Error::refused("a proof needs every clause written out; use ‹amo auto›"));
    }
    let job = |run: &Run| {
        run.report(None, || "writing the proof".to_owned());
        let model = admitted_model(puzzle, &Budget::of(run))?;
        let header = Header::new(puzzle.name(), puzzle.instance(), model.map().clone());
        let check = |values: &[bool]| checked_solution(puzzle, &model, values).map(drop);
        prove(&model, &header, &check, solutions, [formula_file, proof_file], run)
    };
    Run::measure(&Options { engine: Engine::Sat, ..options.clone() }, job).0
}

fn prove(
    model: &Model,
    header: &Header,
    check: &dyn Fn(&[bool]) -> Result<()>,
    solutions: u64,
    [mut formula_file, mut proof_file]: [OutputFile; 2],
    run: &Run,
) -> Result<()> {
    let disagreement = |found: &str| {
        Error::Fault(format!("the answer has {solutions} solutions, but the proof found {found}"))
    };
    let mut blocked: Vec<Vec<Lit>> = Vec::new();
    if solutions > 0 {
        let _ = plain::each_assignment(model, run, &mut |values| {
            check(values)?;
            blocked.push(blocking_clause(model, values));
            let has_all = blocked.len() as u64 == solutions;
            Ok(if has_all { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
    }
    if blocked.len() as u64 != solutions {
        return Err(disagreement("fewer"));
    }
    let rules = lowered(model, run)?;
    let formula =
        checkable(rules.variables(), rules.clauses().chain(blocked.iter().map(Vec::as_slice)));
    let comment = format!("c the last {solutions} clauses each rule out one checked solution");
    (header.write(&mut formula_file))
        .and_then(|()| writeln!(formula_file, "{comment}"))
        .and_then(|()| dimacs::write_formula(&formula, &mut formula_file))
        .map_err(|cause| Error::io(formula_file.path(), cause))?;
    let is_refuted = backend::refute(&run.options.solver, &formula, &run.stop, &mut proof_file)?;
    if !is_refuted.map_err(|cause| Error::io(proof_file.path(), cause))? {
        return Err(disagreement("more"));
    }
    formula_file.commit()?;
    proof_file.commit()
}

/// The clauses as a formula. `rate` crashes on an empty clause, so that is written as a new
/// variable, which the first clause makes false.
fn checkable<'c>(variables: usize, clauses: impl Iterator<Item = &'c [Lit]>) -> Formula {
    let clauses: Vec<&[Lit]> = clauses.collect();
    let mut formula = Formula::new(variables);
    let falsehood = clauses.iter().any(|clause| clause.is_empty()).then(|| formula.fresh());
    falsehood.into_iter().for_each(|lit| formula.clause(&[!lit]));
    for clause in clauses {
        formula.clause(if clause.is_empty() { falsehood.as_slice() } else { clause });
    }
    formula
}
