//! The checker for Star Battle. It never sees the model.

use super::{Square, Stars};
use crate::present::counted;
use crate::puzzle::Violations;
use crate::puzzle::words::place;

pub(super) fn violations(puzzle: &Stars, stars: &[Square]) -> Vec<String> {
    let (size, mut broken) = (puzzle.size(), Violations::default());
    let mut found = [vec![0; size], vec![0; size], vec![0; size]];
    for &star in stars {
        match puzzle.regions.get(star) {
            Some(&region) => {
                (0..3).for_each(|kind| found[kind][[star.0, star.1, region][kind]] += 1)
            }
            None => broken.add(|| format!("the star in {} is off the board", place(star))),
        }
    }
    for (kind, found) in ["row", "column", "region"].into_iter().zip(found) {
        for (unit, found) in found.into_iter().enumerate().filter(|unit| unit.1 != puzzle.stars) {
            let name =
                if kind == "region" { puzzle.names[unit].clone() } else { (unit + 1).to_string() };
            broken.add(|| {
                format!("{kind} {name} needs {}, but has {found}", counted(puzzle.stars, "star"))
            });
        }
    }
    for [first, second] in touching(stars) {
        broken.add(|| match first == second {
            true => format!("the star in {} is given twice", place(first)),
            false => format!("the stars in {} and {} touch", place(first), place(second)),
        });
    }
    broken.into_list()
}

/// The pairs of stars that touch or coincide.
pub(super) fn touching(stars: &[Square]) -> Vec<[Square; 2]> {
    let mut stars = stars.to_vec();
    stars.sort_unstable();
    let mut pairs: Vec<_> =
        stars.windows(2).filter(|two| two[0] == two[1]).map(|two| [two[0]; 2]).collect();
    stars.dedup();
    for &star @ (row, column) in &stars {
        let later = [
            (row, column + 1),
            (row + 1, column.wrapping_sub(1)),
            (row + 1, column),
            (row + 1, column + 1),
        ];
        let others = later.into_iter().filter(|other| stars.binary_search(other).is_ok());
        pairs.extend(others.map(|other| [star, other]));
    }
    pairs
}
