//! Constraints that make their clauses on demand, inside a solver.
//!
//! Some constraints, such as "these cells are connected", take far more clauses than a search ever
//! looks at. A propagator watches the partial assignment instead, and names a clause only when that
//! clause would force a literal or fail (lazy clause generation; Ohrimenko, Stuckey and Codish, 2009).

use crate::Lit;

/// A solver's partial assignment.
#[derive(Clone, Copy)]
pub struct Partial<'s>(&'s [i8]);

impl<'s> Partial<'s> {
    /// By [`Lit::index`]: positive if the literal is true, negative if false, and 0 if open.
    pub fn new(values: &'s [i8]) -> Partial<'s> {
        Partial(values)
    }

    /// Whether a literal, or a constant, is true.
    #[inline]
    pub fn is_true(self, lit: Lit) -> bool {
        self.0.get(lit.index()).map_or(lit == Lit::TRUE, |&value| value > 0)
    }

    /// Whether it is false.
    #[inline]
    pub fn is_false(self, lit: Lit) -> bool {
        self.is_true(!lit)
    }
}

/// One constraint inside a solver. It keeps no state from one call of `propagate` to the next, so
/// it never hears of backtracking.
pub trait Propagator: Send {
    /// Adds to `implied` literals that must hold and are not true yet. One that is false, or
    /// [`Lit::FALSE`], is a conflict. The solver calls this when unit propagation has settled and a
    /// watched variable has changed, but may skip calls.
    fn propagate(&mut self, values: Partial, implied: &mut Vec<Lit>);

    /// Adds to `reason` true literals that together force the literal at this `position` of the last
    /// `implied`. They may repeat, or be [`Lit::TRUE`]. The solver asks before it assigns anything.
    fn explain(&mut self, values: Partial, position: usize, reason: &mut Vec<Lit>);

    /// The final check, which is never skipped. Every variable has a value, and a conflict must be
    /// reported unless the constraint holds.
    fn check(&mut self, values: Partial, implied: &mut Vec<Lit>) {
        self.propagate(values, implied);
    }

    /// Another for the same constraint, for a solver on another thread.
    fn fork(&self) -> Box<dyn Propagator>;
}
