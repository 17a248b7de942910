//! Streams formulas to DIMACS text.

use std::io::{self, Write};

use super::header::{Header, write_wrapped};
use crate::sink::Counter;
use crate::{Amo, Formula, Lit, Model, RuleSize, Sink, lower};

/// Writes a model with its header and projection. No clause is stored: one pass counts them for
/// the `p` line, and a second writes them. With `names`, each variable gets a comment of its own.
pub fn write(
    model: &Model,
    amo: Amo,
    header: &Header,
    names: bool,
    out: &mut dyn Write,
) -> io::Result<Vec<RuleSize>> {
    header.write(out)?;
    writeln!(out, "c amo {amo}")?;
    if names {
        for lit in (0..model.variables()).map(Lit::positive) {
            if let Some(choice) = model.map().choice(lit) {
                writeln!(out, "c var {} {choice}", lit.to_dimacs())?;
            }
        }
    }
    let mut counter = Counter::new(model.variables(), u64::MAX);
    lower(model, amo, &mut counter);
    write_projection(model, out)?;
    writeln!(out, "p cnf {} {}", counter.variables, counter.clauses)?;
    let mut writer = Writer::new(model.variables(), out);
    let sizes = lower(model, amo, &mut writer);
    writer.finish().map(|()| sizes)
}

/// Writes the `p` line and the clauses of a formula.
pub fn write_formula(formula: &Formula, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "p cnf {} {}", formula.variables(), formula.len())?;
    let mut writer = Writer::new(formula.variables(), out);
    for clause in formula.clauses() {
        if writer.is_closed() {
            break;
        }
        writer.clause(clause);
    }
    writer.finish()
}

fn write_projection(model: &Model, out: &mut dyn Write) -> io::Result<()> {
    let mut shown = vec![false; model.variables()];
    model.decisions().flatten().for_each(|lit| shown[lit.variable()] = true);
    if !shown.contains(&true) {
        return writeln!(out, "c p show 0");
    }
    let numbers = (1..).zip(shown).filter(|entry| entry.1).map(|entry: (usize, _)| entry.0);
    write_wrapped("c p show", numbers, " 0", out)
}

struct Writer<'w> {
    variables: usize,
    buffer: Vec<u8>,
    out: &'w mut dyn Write,
    result: io::Result<()>,
}

impl<'w> Writer<'w> {
    const BUFFER: usize = 1 << 16;

    fn new(variables: usize, out: &'w mut dyn Write) -> Self {
        Writer { variables, buffer: Vec::new(), out, result: Ok(()) }
    }

    fn drain(&mut self) {
        if self.result.is_ok() {
            self.result = self.out.write_all(&self.buffer);
        }
        self.buffer.clear();
    }

    fn finish(mut self) -> io::Result<()> {
        self.drain();
        self.result.and_then(|()| self.out.flush())
    }
}

impl Sink for Writer<'_> {
    fn fresh(&mut self) -> Lit {
        self.variables += 1;
        Lit::positive(self.variables - 1)
    }

    fn clause(&mut self, lits: &[Lit]) {
        let mut digits = itoa::Buffer::new();
        for lit in lits {
            self.buffer.extend_from_slice(digits.format(lit.to_dimacs()).as_bytes());
            self.buffer.push(b' ');
        }
        self.buffer.extend_from_slice(b"0\n");
        if self.buffer.len() >= Self::BUFFER {
            self.drain();
        }
    }

    fn is_closed(&mut self) -> bool {
        self.result.is_err()
    }
}
