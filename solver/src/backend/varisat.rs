//! varisat, a clause-learning solver from crates.io.
//!
//! It has no way to be stopped, but a proof writer that fails ends a solve. So a writer that
//! counts and discards its bytes is attached wherever a limit can come.

use std::io::{self, Write};

use puzzlesat_encodings::{Formula, Lit, Sink};
use varisat::{ExtendFormula, ProofFormat};

use super::{Backend, Branching, LOADED_PER_POLL, Limits, Verdict};
use crate::run::Stop;
use crate::{Error, Result};

/// The proof also names each variable twice and lists the model. That is no effort.
const PROOF_BYTES_PER_VARIABLE: u64 = 16;

pub struct Varisat<'w> {
    solver: varisat::Solver<'w>,
    variables: usize,
    stop: Stop,
    buffer: Vec<varisat::Lit>,
}

impl Varisat<'_> {
    pub fn new(variables: usize, branching: &Branching, limits: Limits) -> Result<Self> {
        let Limits { stop, learnt_bytes, .. } = limits;
        let mut solver = varisat::Solver::new();
        if stop.can_come() || learnt_bytes.is_some() {
            let overhead = PROOF_BYTES_PER_VARIABLE * variables as u64;
            let bytes_left = learnt_bytes.unwrap_or(u64::MAX).saturating_add(overhead);
            let tripwire = Tripwire { stop: stop.clone(), bytes_left, inner: io::sink() };
            solver.write_proof(tripwire, ProofFormat::Varisat);
        }
        let mut backend = Varisat { solver, variables, stop, buffer: Vec::new() };
        if let Branching::InOrder { .. } = branching {
            // varisat orders variables by their first clause, and drops a tautology afterwards.
            for lit in (0..variables).map(Lit::positive) {
                if lit.variable() % LOADED_PER_POLL == LOADED_PER_POLL - 1 {
                    backend.stop.check()?;
                }
                backend.clause(&[lit, !lit]);
            }
        }
        Ok(backend)
    }

    fn convert(&mut self, lits: &[Lit]) {
        self.buffer.clear();
        self.buffer.extend(lits.iter().map(|lit| varisat::Lit::from_code(lit.index())));
    }
}

impl Sink for Varisat<'_> {
    fn fresh(&mut self) -> Lit {
        self.variables += 1;
        Lit::positive(self.variables - 1)
    }

    fn clause(&mut self, lits: &[Lit]) {
        self.convert(lits);
        self.solver.add_clause(&self.buffer);
    }
}

impl Backend for Varisat<'static> {
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Verdict> {
        if self.stop.is_due() {
            return Ok(Verdict::GaveUp);
        }
        self.convert(assumptions);
        self.solver.assume(&self.buffer);
        Ok(match self.solver.solve() {
            Ok(true) => {
                let mut values = vec![false; self.variables];
                for lit in self.solver.model().unwrap_or_default() {
                    values[lit.index()] = lit.is_positive();
                }
                Verdict::Satisfiable(values)
            }
            Ok(false) => Verdict::Unsatisfiable,
            // Only the proof writer can fail.
            Err(_) => Verdict::GaveUp,
        })
    }
}

/// Solves `formula` once, writing a DRAT proof. Returns whether it is unsatisfiable.
pub fn refute(formula: &Formula, stop: &Stop, proof: &mut dyn Write) -> Result<io::Result<bool>> {
    let mut solver = varisat::Solver::new();
    let tripwire = Tripwire { stop: stop.clone(), bytes_left: u64::MAX, inner: &mut *proof };
    solver.write_proof(tripwire, ProofFormat::Drat);
    let mut backend =
        Varisat { solver, variables: formula.variables(), stop: stop.clone(), buffer: Vec::new() };
    for (at, clause) in formula.clauses().enumerate() {
        if at % LOADED_PER_POLL == 0 {
            stop.check()?;
        }
        backend.clause(clause);
    }
    let answer =
        backend.solver.solve().and_then(|found| backend.solver.close_proof().map(|()| found));
    drop(backend);
    match answer {
        // varisat writes nothing when loading alone refutes the formula.
        Ok(false) => Ok(proof.write_all(b"0\n").map(|()| true)),
        Ok(true) => Ok(Ok(false)),
        Err(_) if stop.is_due() => Err(Error::Stopped),
        Err(failure) => Ok(Err(io::Error::other(failure.to_string()))),
    }
}

struct Tripwire<W> {
    stop: Stop,
    bytes_left: u64,
    inner: W,
}

impl<W: Write> Write for Tripwire<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes_left = self.bytes_left.saturating_sub(bytes.len() as u64);
        if self.bytes_left == 0 || self.stop.is_due() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.inner.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
