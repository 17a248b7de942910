//! An arrow: its values add up to the one in its circle. A pill is a circle of several cells, which
//! are read as the digits of one number.

use std::sync::Arc;

use puzzlesat_encodings::Linear;

use super::unfinished::{overlap, totals};
use super::{
    Cell, Context, Faults, Grid, GridModel, GridRule, Kind, Read, Words, marks, names, total,
    unless, values,
};
use crate::puzzle::Error;
use crate::puzzle::drawing::{Mark, Paint, Stroke};

const MAX_PILL_CELLS: usize = 6;

pub(super) static ARROW: Kind = Kind { names: &["arrow"], form: "CIRCLE [=] CELLS", read };

struct Arrow {
    pill: Vec<Cell>,
    shaft: Vec<Cell>,
}

fn read(words: &mut Words, context: &Context) -> Read {
    let (pill, shaft) = match words.before_equals() {
        Some(mut pill) => (pill.cells(1)?, words.path(1)?),
        None => {
            let mut cells = words.cells(2)?;
            (vec![cells.remove(0)], cells)
        }
    };
    if pill.len() > MAX_PILL_CELLS || (pill.len() > 1 && context.size > 9) {
        return Err(Error::input(format!(
            "a pill has up to {MAX_PILL_CELLS} cells, in a grid of up to 9 rows"
        )));
    }
    Ok(Arc::new(Arrow { pill, shaft }))
}

impl GridRule for Arrow {
    fn post(&self, out: &mut GridModel) {
        out.because(format!("the arrow {} adds up to {}", names(&self.shaft), names(&self.pill)));
        let number = out
            .ints(&self.pill)
            .into_iter()
            .fold(Linear::default(), |high, digit| high * 10 + digit);
        out.require(out.sum(&self.shaft).equals(number));
    }

    fn check(&self, grid: &Grid) -> Faults {
        let number = values(grid, &self.pill).iter().fold(0, |high, digit| 10 * high + digit);
        unless(total(grid, &self.shaft) == number, &[&self.pill[..], &self.shaft].concat())
    }

    fn check_unfinished(&self, grid: &Grid) -> Faults {
        let number = |blank: usize| {
            let digits = values(grid, &self.pill).into_iter();
            digits.fold(0, |high, digit| 10 * high + if digit == 0 { blank } else { digit })
        };
        let may_agree = overlap(&[number(1)..=number(grid.nrows()), totals(grid, &self.shaft)]);
        unless(may_agree, &[&self.pill[..], &self.shaft].concat())
    }

    fn draw(&self) -> Vec<Mark> {
        let first = self.shaft[0];
        let distance =
            |cell: &&Cell| cell.0.abs_diff(first.0).pow(2) + cell.1.abs_diff(first.1).pow(2);
        let start = self.pill.iter().min_by_key(distance).unwrap_or(&first);
        let mut arrow =
            marks::line(&[&[*start], &self.shaft[..]].concat(), marks::THIN, Paint::Grey);
        arrow.spots[0] = marks::towards(arrow.spots[0], arrow.spots[1], marks::CIRCLE / 2.0);
        let mut drawn = vec![Stroke { arrow: true, ..arrow }.into()];
        match self.pill[..] {
            [cell] => drawn.push(marks::circle(cell, Paint::White)),
            _ => {
                let layers = [
                    (marks::CIRCLE, Paint::Grey),
                    (marks::CIRCLE - 2.0 * marks::THIN, Paint::White),
                ];
                drawn.extend(
                    layers.map(|(width, paint)| Mark::from(marks::line(&self.pill, width, paint))),
                );
            }
        }
        drawn
    }
}
