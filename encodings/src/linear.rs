//! Picks the encoding of a bound on a weighted sum.

use crate::{Amo, Lit, Sink, adder, totalizer};

/// A totalizer may take this many clauses, or this many per term, before the adder replaces it.
const UNARY_CLAUSES: u64 = 400_000;
const UNARY_CLAUSES_PER_TERM: u64 = 200;

/// Demands `least <= sum <= most`. The terms have positive weights and hold no constants.
pub fn between(terms: &[(Lit, u64)], least: u64, most: u64, amo: Amo, sink: &mut dyn Sink) {
    let total = total(terms);
    if least > total.min(most) {
        return sink.clause(&[]);
    }
    at_most(terms.to_vec(), most, amo, sink);
    at_most(negated(terms), total - least, amo, sink);
}

fn total(terms: &[(Lit, u64)]) -> u64 {
    terms.iter().map(|term| term.1).sum()
}

fn negated(terms: &[(Lit, u64)]) -> Vec<(Lit, u64)> {
    terms.iter().map(|&(lit, weight)| (!lit, weight)).collect()
}

fn at_most(mut terms: Vec<(Lit, u64)>, most: u64, amo: Amo, sink: &mut dyn Sink) {
    terms.retain(|&(lit, weight)| {
        if weight > most {
            sink.clause(&[!lit]);
        }
        weight <= most
    });
    if total(&terms) <= most {
        return;
    }
    // Equal weights side by side keep the tree's nodes small.
    terms.sort_by_key(|term| term.1);
    let excess = total(&terms) - most;
    if excess <= terms[0].1 {
        return sink.clause(&terms.iter().map(|term| !term.0).collect::<Vec<_>>());
    }
    if terms[0].1 + terms[1].1 > most {
        return amo.at_most_one(&terms.iter().map(|term| term.0).collect::<Vec<_>>(), sink);
    }
    let allowed = UNARY_CLAUSES.max(UNARY_CLAUSES_PER_TERM * terms.len() as u64);
    if totalizer::clauses(&terms, excess.min(most + 1)) > allowed {
        adder::at_most(&terms, most, sink);
    } else if excess <= most {
        // Counting what must be left out needs the lower cap.
        totalizer::at_least(&negated(&terms), excess, sink);
    } else {
        totalizer::at_most(&terms, most, sink);
    }
}
