//! Counts the variables that no clause mentions by arithmetic, and applies a preprocessor's factor.

use num_bigint::BigUint;
use puzzlesat_encodings::dimacs::Factor;
use puzzlesat_solver::count::CountPlan;
use puzzlesat_solver::run::Run;

use crate::puzzle::plain;
use crate::puzzle::strategy::{Counting, Strategy};
use crate::puzzle::{Count, Error, Result};
use crate::puzzles::cnf::Cnf;

/// The count's decimal digits take quadratic time, so its length has a limit.
const MAX_UNUSED: usize = 1_000_000;

pub struct CnfStrategy;

impl Strategy<Cnf> for CnfStrategy {
    fn counting<'p>(&self, _: &'p Cnf) -> Counting<'p, Vec<bool>> {
        Counting { prefers_sat: true, ..Counting::default() }
    }

    fn factor<'p>(&self, cnf: &'p Cnf) -> Option<&'p Factor> {
        cnf.factor.as_ref()
    }

    fn count(&self, cnf: &Cnf, plan: &CountPlan, run: &Run) -> Result<Option<Count>> {
        if let Some(line) = cnf.first_weight {
            return Err(Error::at_line(
                line,
                "this is a weight, and only whole models are counted; delete the weights to count each as one, or use a weighted counter",
            ));
        }
        let factor = cnf.factor.as_ref().map(value).transpose()?;
        let (reduced, unused) = cnf.without_unused();
        if unused > MAX_UNUSED {
            return Err(Error::refused(format!(
                "{unused} variables are in no clause, and the limit for a count is {MAX_UNUSED}; correct the `p` line"
            )));
        }
        // A journal holds plain sums, with no factor to multiply them by.
        if factor.is_some() && plan.needs_cubes() {
            return Err(Error::refused(
                "journals and shards cannot carry the factor of `c MUST MULTIPLY BY`; count without them, or delete that line and multiply the total yourself",
            ));
        }
        if unused == 0 && factor.is_none() || plan.needs_cubes() {
            return Ok(None);
        }
        let mut count = plain::count(&reduced, None, plan, run)?;
        count.count = count.count.map(|count| (count << unused) * factor.unwrap_or(1u8.into()));
        Ok(Some(count))
    }
}

fn value(factor: &Factor) -> Result<BigUint> {
    let value = match factor {
        Factor::PowerOfTwo(exponent) => {
            (*exponent as usize <= MAX_UNUSED).then(|| BigUint::from(1u8) << exponent)
        }
        // A decimal digit is over three bits.
        Factor::Digits(digits) => Some(digits)
            .filter(|digits| digits.len() <= MAX_UNUSED / 3)
            .and_then(|digits| digits.parse().ok()),
    };
    value.ok_or_else(|| {
        Error::refused(format!(
            "the factor of `c MUST MULTIPLY BY` is over 2**{MAX_UNUSED}; delete that line and multiply the count yourself"
        ))
    })
}
