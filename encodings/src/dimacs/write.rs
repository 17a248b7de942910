//! Streams formulas to DIMACS text.

use std::io::{self, Write};

use super::header::{Header, write_wrapped};
use super::write_name;
use crate::sink::Counter;
use crate::{Encoding, Formula, Lit, Model, RuleSize, Sink, SumEncoding};

/// Writes a flat model with its header and projection. No clause is stored: one pass counts them
/// for the `p` line, and a second writes them. With `names`, each variable gets a comment of its
/// own. It fails with [`io::ErrorKind::TimedOut`] once `is_stopped`.
pub fn write(
    model: &Model,
    encoding: Encoding,
    header: &Header,
    names: bool,
    is_stopped: &dyn Fn() -> bool,
    out: &mut dyn Write,
) -> io::Result<Vec<RuleSize>> {
    header.write(out)?;
    write_encoding(encoding, out)?;
    for variable in (0..model.variables()).filter(|_| names) {
        write_name(variable + 1, model.map().choice(Lit::positive(variable)), out)?;
    }
    let mut census = Counter::new(model.variables(), u64::MAX, is_stopped);
    encoding.lower(model, &mut census);
    if is_stopped() {
        return Err(io::ErrorKind::TimedOut.into());
    }
    writeln!(out, "p cnf {} {}", census.variables, census.clauses)?;
    write_projection(model.decisions().flatten().copied(), model.variables(), out)?;
    let mut writer = Writer::new(model.variables(), out);
    let sizes = encoding.lower(model, &mut writer);
    writer.finish().map(|()| sizes)
}

/// Writes the comments that name the encodings.
pub fn write_encoding(encoding: Encoding, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "c amo {}", encoding.amo)?;
    match encoding.sum {
        SumEncoding::Auto => Ok(()),
        sum => writeln!(out, "c sum {sum}"),
    }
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

/// Writes `c p show` lines for the variables of these literals, in a formula of `variables`. Some
/// counters want them after the `p` line.
pub fn write_projection(
    lits: impl Iterator<Item = Lit>,
    variables: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut shown = vec![false; variables];
    lits.filter(|lit| !lit.is_constant()).for_each(|lit| shown[lit.variable()] = true);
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
