//! Sudoku of any size, with square or rectangular boxes.

mod alphabet;
pub(crate) mod read;

use ndarray::Array2;

pub(crate) use alphabet::Alphabet;

use crate::{Error, Result};

/// The most rows that a grid may have.
pub(crate) const MAX_SIZE: usize = 256;

/// A Sudoku: every row, column and box must hold each value once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sudoku {
    /// Values from 1; 0 is a blank.
    pub(crate) clues: Array2<u16>,
    pub(crate) box_rows: usize,
    pub(crate) box_columns: usize,
    pub(crate) alphabet: Alphabet,
}

impl Sudoku {
    /// A puzzle with these clues, where 0 is a blank. Boxes are as near to square as the size
    /// allows, and wider than high.
    pub fn new(clues: Array2<u16>) -> Result<Sudoku> {
        let (rows, columns) = default_box(clues.nrows())?;
        Sudoku::with_boxes(clues, rows, columns)
    }

    /// A puzzle with these clues, and boxes of this many rows and columns.
    pub fn with_boxes(clues: Array2<u16>, box_rows: usize, box_columns: usize) -> Result<Sudoku> {
        let size = clues.nrows();
        check_size(size)?;
        if clues.ncols() != size {
            return Err(Error::input(format!(
                "{size} rows of {} cells are not a square",
                clues.ncols()
            )));
        }
        if box_rows.checked_mul(box_columns) != Some(size) {
            return Err(Error::input(format!(
                "a {box_rows}x{box_columns} box does not suit {size} rows; rows times columns must be {size}"
            )));
        }
        if let Some(((row, column), value)) =
            clues.indexed_iter().find(|cell| usize::from(*cell.1) > size)
        {
            let (row, column) = (row + 1, column + 1);
            return Err(Error::input(format!(
                "row {row}, column {column}: {value} is not between 1 and {size}"
            )));
        }
        let clues = if clues.is_standard_layout() {
            clues
        } else {
            clues.as_standard_layout().into_owned()
        };
        Ok(Sudoku { clues, box_rows, box_columns, alphabet: Alphabet::Numbers })
    }

    /// A grid with no clues.
    pub fn empty(size: usize) -> Result<Sudoku> {
        check_size(size)?;
        Sudoku::new(Array2::zeros((size, size)))
    }

    /// The number of rows, of columns and of values.
    pub fn size(&self) -> usize {
        self.clues.nrows()
    }

    /// The clues, where 0 is a blank.
    pub fn clues(&self) -> &Array2<u16> {
        &self.clues
    }
}

pub(crate) fn check_size(size: usize) -> Result<()> {
    if (1..=MAX_SIZE).contains(&size) {
        return Ok(());
    }
    Err(Error::input(format!("a Sudoku has 1 to {MAX_SIZE} rows, not {size}")))
}

/// The rows and columns of a box when nobody says.
pub(crate) fn default_box(size: usize) -> Result<(usize, usize)> {
    check_size(size)?;
    let rows = (1..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows)).unwrap_or(1);
    if rows == 1 && size > 1 {
        return Err(Error::input(format!(
            "a grid of {size} rows has no boxes, since {size} is prime; for a Latin square, give --box 1x{size}"
        )));
    }
    Ok((rows, size / rows))
}
