//! The checker for Sudoku. It sees neither the model nor the candidates.

use ndarray::Array2;

use super::Sudoku;
use super::rules::{Statement, names};
use crate::present::joined;
use crate::puzzle::Violations;
use crate::puzzle::words::place;

pub fn violations(sudoku: &Sudoku, grid: &Array2<u16>) -> Vec<String> {
    let size = sudoku.size();
    if grid.dim() != (size, size) {
        return vec![format!(
            "the grid has {} rows of {} cells, but the puzzle has {size} of {size}",
            grid.nrows(),
            grid.ncols()
        )];
    }
    let mut broken = Violations::default();
    let rows = grid.as_standard_layout();
    let [values, clues] = [rows.as_slice(), sudoku.clues.as_slice()].map(Option::unwrap_or_default);
    // A pass without branches comes first, since a processor takes many cells at once in it.
    let fits = |(&value, &clue): (&u16, &u16)| {
        (value != 0) & (value <= size as u16) & ((clue == 0) | (clue == value))
    };
    let misfits = values.iter().zip(clues).filter(|&cell| !fits(cell)).count();
    let cells = values.iter().zip(clues).enumerate();
    for (at, (&value, &clue)) in cells.filter(|cell| !fits(cell.1)).take(misfits) {
        let cell = (at / size, at % size);
        if value == 0 {
            broken.add(|| format!("{} is empty", place(cell)));
        } else if usize::from(value) > size {
            broken.add(|| format!("{} holds {value}, which is past {size}", place(cell)));
        } else {
            let symbol = |value| sudoku.alphabet.symbol(value);
            broken.add(|| {
                format!("{} holds {}, but its clue is {}", place(cell), symbol(value), symbol(clue))
            });
        }
    }
    sudoku.add_repeats(grid, &mut broken);
    sudoku
        .for_each_broken_rule(grid, |rule, cells| broken.add(|| sudoku.breach(grid, rule, cells)));
    broken.into_list()
}

impl Sudoku {
    /// Names the clues that repeat a value within a unit.
    pub(crate) fn clashing_clues(&self) -> Vec<String> {
        let mut broken = Violations::default();
        self.add_repeats(&self.clues, &mut broken);
        broken.into_list()
    }

    /// Says that the values in these cells break a rule.
    pub(super) fn breach(
        &self,
        grid: &Array2<u16>,
        rule: &Statement,
        cells: &[(usize, usize)],
    ) -> String {
        let values = joined(cells.iter().map(|&cell| self.alphabet.symbol(grid[cell])), " ");
        format!("the rule `{}` is broken by {values} in {}", rule.in_short(), names(cells))
    }

    fn add_repeats(&self, grid: &Array2<u16>, broken: &mut Violations) {
        self.for_each_repeat(grid, |cells, unit| {
            broken.add(|| {
                let ([first, second], value) =
                    (cells.map(place), self.alphabet.symbol(grid[cells[0]]));
                format!("{first} and {second} both hold {value} in one {unit}")
            })
        });
    }

    /// Reports each variant's rule that a grid breaks, and where. Only a full grid is judged.
    pub(crate) fn for_each_broken_rule(
        &self,
        grid: &Array2<u16>,
        report: impl FnMut(&Statement, &[(usize, usize)]),
    ) {
        if !self.is_plain() && grid.iter().all(|&value| (1..=self.size()).contains(&value.into())) {
            self.rules.for_each_fault(grid, report);
        }
    }

    /// Whether each row, column and box holds every value. This quick test on bit masks spares a
    /// right grid the search for places to blame.
    fn has_full_units(&self, grid: &Array2<u16>) -> bool {
        const BITS: usize = u32::BITS as usize;
        let size = self.size();
        let Some(values) = grid.as_slice().filter(|_| size < BITS) else { return false };
        let every_value = ((1 << size) - 1) << 1;
        let (mut columns, mut in_all) = ([0u32; BITS], every_value);
        for band in values.chunks(size * self.box_rows) {
            // What each column holds within this band.
            let mut parts = [0u32; BITS];
            for row in band.chunks(size) {
                let mut in_row = 0;
                for (&value, part) in row.iter().zip(&mut parts) {
                    let bit = 1u32.wrapping_shl(value.into());
                    (in_row, *part) = (in_row | bit, *part | bit);
                }
                in_all &= in_row;
            }
            for of_box in parts[..size].chunks(self.box_columns) {
                in_all &= of_box.iter().fold(0, |in_box, part| in_box | part);
            }
            columns.iter_mut().zip(parts).for_each(|(column, part)| *column |= part);
        }
        columns[..size].iter().fold(in_all, |in_all, column| in_all & column) == every_value
    }

    /// Reports two cells that hold the same value, and the kind of unit that they share.
    pub(crate) fn for_each_repeat(
        &self,
        grid: &Array2<u16>,
        mut report: impl FnMut([(usize, usize); 2], &str),
    ) {
        if self.has_full_units(grid) {
            return;
        }
        let size = self.size();
        // Beside regions the boxes are only the rows again.
        let kinds = if self.rules.has_regions() { 2 } else { 3 };
        let mut seen_at: Vec<Option<(u8, u8)>> = vec![None; 3 * size * size];
        // A box's number is a part for its row plus one for its column, so no cell needs a division.
        let stacks: Vec<usize> = (0..size).map(|column| self.box_of(0, column)).collect();
        for row in 0..size {
            let band = self.box_of(row, 0);
            for (column, stack) in stacks.iter().enumerate() {
                let digit = usize::from(grid[(row, column)]).wrapping_sub(1);
                let units = [row, size + column, 2 * size + band + stack];
                for kind in 0..3 {
                    if digit < size
                        && kind < kinds
                        && let Some(earlier) =
                            seen_at[units[kind] * size + digit].replace((row as u8, column as u8))
                    {
                        report(
                            [(earlier.0.into(), earlier.1.into()), (row, column)],
                            ["row", "column", "box"][kind],
                        );
                    }
                }
            }
        }
    }
}
