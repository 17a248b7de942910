//! The values are one of some rows.
//!
//! Each row has a variable that forces its values, and each value needs a row that has it. Unit
//! propagation then removes every value that no row supports (Bacchus, 2007). Two integers need no
//! variables for that: a value's supports are values of the other.

use std::collections::BTreeMap;

use crate::{Flattener, Global, Halt, Int, Lit, Model, Tag};

#[derive(Debug)]
struct Table {
    /// Sorted, and each once.
    rows: Vec<Vec<i64>>,
}

impl Model {
    /// Demands that the values of the integers are one of the rows.
    ///
    /// # Panics
    /// If a row is not as long as the integers.
    pub fn table(&mut self, tag: Tag, ints: &[Int], mut rows: Vec<Vec<i64>>) {
        assert!(
            rows.iter().all(|row| row.len() == ints.len()),
            "a row has a value for each integer"
        );
        rows.sort_unstable();
        rows.dedup();
        self.global(tag, Table { rows }, ints);
    }
}

impl Global for Table {
    fn holds(&self, values: &[i64]) -> bool {
        self.rows.binary_search_by(|row| row[..].cmp(values)).is_ok()
    }

    fn reads_values(&self) -> bool {
        true
    }

    fn flatten(&self, ints: &[Int], out: &mut Flattener) -> Result<(), Halt> {
        let is_pair = ints.len() == 2 && ints.iter().all(|&int| out.can_list(int));
        let (mut supports, mut chosen) = (vec![BTreeMap::new(); ints.len()], Vec::new());
        for row in &self.rows {
            let lits = ints.iter().zip(row).map(|(&int, &value)| out.is(int, value));
            let lits = lits.collect::<Result<Vec<Lit>, Halt>>()?;
            out.spend(lits.len())?;
            if lits.contains(&Lit::FALSE) {
                continue;
            }
            let is_chosen = if is_pair { Lit::TRUE } else { out.lit() };
            chosen.push(is_chosen);
            for (at, &value) in row.iter().enumerate() {
                let own: &mut Vec<Lit> = supports[at].entry(value).or_default();
                own.push(if is_pair { lits[1 - at] } else { is_chosen });
                if !is_pair {
                    out.clause([!is_chosen, lits[at]])?;
                }
            }
        }
        out.clause(chosen)?;
        ints.iter().zip(supports).try_for_each(|(&int, supports)| support(int, supports, out))
    }
}

/// Demands, of each value that an integer takes, one of its supports.
pub(super) fn support(
    int: Int,
    mut supports: BTreeMap<i64, Vec<Lit>>,
    out: &mut Flattener,
) -> Result<(), Halt> {
    // This only adds strength where the rows force the values, so a wide integer can go without.
    for (value, takes) in if out.can_list(int) { out.options(int)? } else { Vec::new() } {
        out.clause(supports.remove(&value).into_iter().flatten().chain([!takes]))?;
    }
    Ok(())
}
