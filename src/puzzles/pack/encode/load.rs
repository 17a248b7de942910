//! Load constraints for the order model, since clauses on pairs cannot count area.
//!
//! The pieces that cross a column stack to at most the bin's height, and what all the columns fall
//! short by adds up to the spare area. The same holds for rows. The sums are unary.

use puzzlesat_encodings::{Int, Linear, Lit, Model, Rule};

use super::rectangles::Item;
use crate::puzzles::pack::task::Task;

static CROSSES: Rule = Rule::new("load", "copy {} crosses line {} exactly when its edges say so");
static LOAD: Rule = Rule::new("load", "line {} carries no more than its length");
static WASTE: Rule = Rule::new("waste", "the lines' shortfalls fit the spare area");

/// An axis gets its sums only if they make at most about this many clauses.
const MAX_CLAUSES: u64 = 3_000_000;
/// Shortfalls are rounded down so that the spare area is at most this many steps.
const WASTE_STEPS: u64 = 64;

pub fn constrain(task: &Task, model: &mut Model, items: &[Item]) {
    let Some(spare) = u128::from(task.room()).checked_sub(task.required_area()) else {
        return model.clause(WASTE.at([]), []);
    };
    let ways = items.iter().map(|item| item.orientations.len() as u64).sum::<u64>();
    for axis in 0..2 {
        let (lines, length) = (u64::from(task.frame()[axis]), u64::from(task.frame()[1 - axis]));
        let per_line =
            length.saturating_mul(length).saturating_mul(ways.div_ceil(6)).min(4 << ways.min(40));
        if lines.saturating_mul(per_line + 3 * ways) > MAX_CLAUSES || length > MAX_CLAUSES / lines {
            continue;
        }
        let spare = spare as u64;
        let counts_waste = 5 * spare <= task.room();
        let step = spare.div_ceil(WASTE_STEPS).max(1);
        let mut shortfalls = Vec::new();
        for line in 0..lines {
            let terms = crossing(model, items, axis, line);
            if counts_waste {
                let loads = Vec::from_iter(length.saturating_sub(spare) as i64..=length as i64);
                let load =
                    model.int_by_order(["column-load", "row-load"][axis], line as usize, &loads);
                let lengths = terms.into_iter().map(|(lit, length)| Int::from(lit) * length as i64);
                model.require(LOAD.at([line as usize + 1]), Linear::sum(lengths).equals(load));
                let falls_short =
                    |steps: u64| model.below(load, (length - steps * step + 1) as i64);
                shortfalls.extend((1..=length / step).map(|steps| (falls_short(steps), 1)));
            } else {
                model.between(LOAD.at([line as usize + 1]), terms, 0..=length);
            }
        }
        if counts_waste {
            model.between(WASTE.at([]), shortfalls, 0..=spare / step);
        }
    }
}

/// For each copy and orientation, "it crosses this line", with the length that it takes up there.
fn crossing(model: &mut Model, items: &[Item], axis: usize, line: u64) -> Vec<(Lit, u64)> {
    let mut terms = Vec::new();
    for (number, item) in items.iter().enumerate() {
        for (orientation, way) in item.orientations.iter().enumerate() {
            let has_begun = item.starts_before(model, axis, line + 1);
            let has_ended = item.ends_by(model, way, axis, line);
            let open: Vec<Lit> = [way.lit, has_begun, !has_ended]
                .into_iter()
                .filter(|&lit| lit != Lit::TRUE)
                .collect();
            let crosses = match open[..] {
                _ if has_begun == has_ended => Lit::FALSE,
                [] => Lit::TRUE,
                [only] => only,
                _ => {
                    let (line, tag) = (line as usize, CROSSES.at([number + 1, line as usize + 1]));
                    let axes =
                        [("copy", number + 1), ("orientation", 2), ("axis", 2), ("line", line + 1)];
                    let crosses =
                        model.sparse("crosses", axes, [[number, orientation, axis, line]])[0];
                    open.iter().for_each(|&lit| model.clause(tag, [!crosses, lit]));
                    model.clause(tag, open.iter().map(|&lit| !lit).chain([crosses]));
                    crosses
                }
            };
            terms.push((crosses, way.size[1 - axis].into()));
        }
    }
    terms
}
