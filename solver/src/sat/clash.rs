//! Shrinks a clash of assumptions until no member can go.
//!
//! Each member is left out in turn. If the rest still clashes, the solver's core of it is kept,
//! which often drops many others as well (clause-set refinement; Marques-Silva and Lynce, 2011).

use puzzlesat_encodings::{Lit, Partial, Propagator};

use crate::Result;

/// `core_of` gives a part of some literals that clashes, in their order, or `None` if it sees no
/// clash. Members are tried from the last. After an error, too, `clash` still clashes.
pub fn shrink(
    clash: &mut Vec<Lit>,
    mut core_of: impl FnMut(&[Lit]) -> Result<Option<Vec<Lit>>>,
) -> Result<()> {
    // The members from here on are needed.
    let mut untried = clash.len();
    while let Some(last) = untried.checked_sub(1) {
        untried = last;
        if let Some(core) = core_of(&[&clash[..last], &clash[last + 1..]].concat())? {
            let mut members = core.iter().peekable();
            untried = clash[..last].iter().filter(|lit| members.next_if_eq(lit).is_some()).count();
            *clash = core;
        }
    }
    Ok(())
}

/// A propagator that works only where its selector holds.
pub(super) struct Selected {
    pub selector: Lit,
    pub inner: Box<dyn Propagator>,
}

impl Propagator for Selected {
    fn propagate(&mut self, values: Partial, implied: &mut Vec<Lit>) {
        if values.is_true(self.selector) {
            self.inner.propagate(values, implied);
        }
    }

    fn explain(&mut self, values: Partial, position: usize, reason: &mut Vec<Lit>) {
        self.inner.explain(values, position, reason);
        reason.push(self.selector);
    }

    fn check(&mut self, values: Partial, implied: &mut Vec<Lit>) {
        if values.is_true(self.selector) {
            self.inner.check(values, implied);
        }
    }

    fn fork(&self) -> Box<dyn Propagator> {
        Box::new(Selected { selector: self.selector, inner: self.inner.fork() })
    }
}
