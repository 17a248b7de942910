//! An incremental totalizer (Martins, Joshi, Manquinho and Lynce, 2014).
//!
//! It is the tree of a totalizer, whose outputs are made one at a time as they are asked for. A
//! count that never gets far then takes a linear number of clauses.

use crate::sink::emit;
use crate::{Lit, Sink};

/// Counts true literals, as far as anyone has asked.
pub struct Tally {
    inputs: usize,
    /// By count, from 0: a literal that holds if at least that many inputs do.
    outputs: Vec<Lit>,
    halves: Option<Box<[Tally; 2]>>,
}

impl Tally {
    /// It has no clauses yet.
    pub fn new(lits: &[Lit]) -> Tally {
        if lits.len() <= 1 {
            let outputs = [&[Lit::TRUE], lits].concat();
            return Tally { inputs: lits.len(), outputs, halves: None };
        }
        let (left, right) = lits.split_at(lits.len() / 2);
        let halves = Some(Box::new([left, right].map(Tally::new)));
        Tally { inputs: lits.len(), outputs: vec![Lit::TRUE], halves }
    }

    /// A literal that holds if at least `count` of the inputs do. Nothing else forces it.
    pub fn at_least(&mut self, count: usize, sink: &mut dyn Sink) -> Lit {
        if let Some([left, right]) = self.halves.as_deref_mut() {
            for sum in self.outputs.len()..=count.min(self.inputs) {
                let output = sink.fresh();
                for own in sum.saturating_sub(right.inputs)..=sum.min(left.inputs) {
                    let [a, b] = [left.at_least(own, sink), right.at_least(sum - own, sink)];
                    emit(sink, [!a, !b, output]);
                }
                self.outputs.push(output);
            }
        }
        self.outputs.get(count).copied().unwrap_or(Lit::FALSE)
    }
}
