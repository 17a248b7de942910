//! A sandwich sum: of the values that stand between a line's crusts, its 1 and its highest value.

use std::sync::Arc;

use puzzlesat_encodings::Lit;

use super::outside::{FORM, Outside};
use super::unfinished::totals;
use super::{Faults, Grid, GridModel, GridRule, Kind, unless, values};
use crate::puzzle::drawing::Mark;

pub(super) static SANDWICH: Kind = Kind {
    names: &["sandwich", "sandwich-sum"],
    form: FORM,
    read: |words, _| Ok(Arc::new(Sandwich(Outside::read(words)?))),
};

struct Sandwich(Outside);

impl GridRule for Sandwich {
    fn post(&self, out: &mut GridModel) {
        let (cells, size, sum) = (self.0.cells(), out.size, self.0.number);
        out.because(format!(
            "the values between 1 and {size} in {} add up to {sum}",
            self.0.line()
        ));
        if size == 1 {
            return out.clause([Lit::constant(sum == 0)]);
        }
        let (low, high) = (out.places(&cells, 1), out.places(&cells, size));
        let mut crusts: Vec<[Lit; 2]> =
            low.iter().zip(&high).map(|(&low, &high)| [low, high]).collect();
        let before = out.any_before("crust-before", &crusts);
        crusts.reverse();
        let after = out.any_before("crust-after", &crusts);
        let inside = out.fresh("inside", size);
        for (at, &inside) in inside.iter().enumerate() {
            out.define_any(!inside, &[!before[at], !after[size - 1 - at]]);
        }
        // With a filling of this many cells, either crust leaves two places for the other.
        let filling = out.number("filling", 0..size - 1);
        for (own, other) in [(&low, &high), (&high, &low)] {
            for (at, &crust) in own.iter().enumerate() {
                for (length, lit) in out.options(filling) {
                    let places = [at.checked_sub(length + 1), Some(at + length + 1)];
                    let places = places.into_iter().filter_map(|place| other.get(place?).copied());
                    out.clause([!crust, !lit].into_iter().chain(places));
                }
            }
        }
        out.combination(&cells, &inside, filling, sum);
    }

    fn check(&self, grid: &Grid) -> Faults {
        let cells = self.0.cells();
        let held = values(grid, &cells);
        let is_filling = |value: &&usize| **value != 1 && **value != cells.len();
        let filling = held.iter().skip_while(is_filling).skip(1).take_while(is_filling);
        unless(filling.sum::<usize>() == self.0.number, &cells)
    }

    fn check_unfinished(&self, grid: &Grid) -> Faults {
        let cells = self.0.cells();
        let place = |crust: usize| values(grid, &cells).iter().position(|&value| value == crust);
        match (place(1), place(cells.len())) {
            (Some(one), Some(other)) if one != other => {
                let (first, last) = (one.min(other), one.max(other));
                unless(
                    totals(grid, &cells[first + 1..last]).contains(&self.0.number),
                    &cells[first..=last],
                )
            }
            _ => Vec::new(),
        }
    }

    fn draw(&self) -> Vec<Mark> {
        vec![self.0.draw()]
    }
}
