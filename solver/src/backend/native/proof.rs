//! DRAT proofs (Wetzler, Heule and Hunt, 2014).
//!
//! Each clause that the solver derives is written down, and follows from the earlier ones by unit
//! propagation. So does each step of a whole at-most-one, since binary clauses are never deleted
//! from the proof. Facts are written before any deletion, which might take their reasons.

use std::io::{self, Write};

use puzzlesat_encodings::{Formula, Lit, Sink};

use super::Native;
use crate::backend::{LOADED_PER_POLL, Verdict};
use crate::{Error, Result};

/// The proof is passed on after this many conflicts.
const CONFLICTS_PER_WRITE: u64 = 1000;

#[derive(Clone, Default)]
pub struct Proof {
    /// The lines that are not passed on yet, if a proof is wanted.
    text: Option<Vec<u8>>,
    /// How many facts are written.
    facts: usize,
}

impl Proof {
    #[inline]
    pub fn add(&mut self, lits: &[Lit]) {
        if let Some(text) = &mut self.text {
            write_line(lits, text);
        }
    }

    #[inline]
    pub fn delete(&mut self, lits: &[Lit]) {
        if let Some(text) = self.text.as_mut().filter(|_| lits.len() > 2) {
            text.extend(b"d ");
            write_line(lits, text);
        }
    }

    pub fn add_facts(&mut self, facts: &[Lit]) {
        let written = std::mem::replace(&mut self.facts, facts.len());
        facts[written..].iter().for_each(|&fact| self.add(&[fact]));
    }
}

fn write_line(lits: &[Lit], text: &mut Vec<u8>) {
    for lit in lits {
        // Writing to memory cannot fail.
        let _ = write!(text, "{} ", lit.to_dimacs());
    }
    text.extend(b"0\n");
}

impl Native {
    /// Solves `formula` once, writing a DRAT proof. Returns whether it is unsatisfiable.
    pub(in crate::backend) fn prove(
        &mut self,
        formula: &Formula,
        out: &mut dyn Write,
    ) -> Result<io::Result<bool>> {
        self.proof.text = Some(Vec::new());
        for (at, clause) in formula.clauses().enumerate() {
            if at % LOADED_PER_POLL == 0 {
                self.limits.stop.check()?;
            }
            self.clause(clause);
        }
        loop {
            let verdict = self.search(self.conflicts + CONFLICTS_PER_WRITE);
            if self.is_refuted {
                self.proof.add(&[]);
            }
            let text = self.proof.text.replace(Vec::new()).unwrap_or_default();
            match (out.write_all(&text), verdict) {
                (Ok(()), None) => {}
                (Ok(()), Some(Verdict::GaveUp)) => return Err(Error::Stopped),
                (written, _) => return Ok(written.map(|()| self.is_refuted)),
            }
        }
    }
}
