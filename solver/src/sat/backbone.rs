//! What all solutions share: the **backbone**.
//!
//! One solver is asked again and again for a solution in which some literal that is still thought
//! fixed is false. Each answer drops at least one, and the last, that there is no such solution,
//! proves all the others at once. The demand only tightens, so what the solver has learnt stays valid.

use puzzlesat_encodings::{Lit, Model};

use super::Session;
use crate::Result;
use crate::backend::{Effort, Verdict};
use crate::run::Run;

/// Drops from `fixed` each literal that is false in some solution, once `check` has accepted that
/// solution. Says whether the rest are proved to hold in all, which `effort` may not suffice for.
/// After a stop, too, whatever was dropped was rightly dropped.
pub fn backbone(
    model: &Model,
    fixed: &mut Vec<Lit>,
    effort: Effort,
    run: &Run,
    check: &dyn Fn(&[bool]) -> Result<()>,
) -> Result<bool> {
    let mut session = Session::open(model, None, effort, run)?;
    while !fixed.is_empty() {
        run.stop.check()?;
        let differences = Vec::from_iter(fixed.iter().map(|&lit| !lit));
        session.add_clause(&differences);
        // A solution that differs in many at once saves questions.
        session.prefer(differences);
        let values = match session.solve()? {
            Verdict::Satisfiable(values) => values,
            Verdict::Unsatisfiable => break,
            Verdict::GaveUp => return Ok(false),
        };
        check(&values)?;
        fixed.retain(|lit| lit.holds(&values));
    }
    Ok(true)
}
