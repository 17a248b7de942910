//! Works out a puzzle's alphabet, and turns its cells into values from 1.

use ndarray::Array2;

use super::Zero;
use super::cell::Cell;
use super::row::Row;
use crate::puzzle::{Error, Result};
use crate::puzzles::sudoku::Alphabet;

/// `rows` hold `size * size` cells between them.
pub(super) fn read(
    rows: &[Row],
    size: usize,
    zero: Option<Zero>,
    notes: &mut Vec<String>,
) -> Result<(Array2<u16>, Alphabet)> {
    let census = Census::of(rows, size);
    let zero = zero.map_or_else(|| census.meaning_of_zero(rows, size, notes), Ok)?;
    let alphabet = census.alphabet(size, zero);
    if matches!(&alphabet, Alphabet::Characters(symbols) if symbols.len() < size) {
        return Err(Error::input(format!(
            "there are too few letters for {size} values; use numbers"
        )));
    }
    let mut clues = Vec::with_capacity(size * size);
    let is_as_written = alphabet == Alphabet::Numbers
        && !census.has_symbols
        && usize::from(census.highest_number) <= size;
    for row in rows {
        if is_as_written {
            clues.extend(row.cells.iter().map(|cell| cell.number()));
            continue;
        }
        for &cell in &row.cells {
            match value(cell, &alphabet, zero) {
                Some(value) if usize::from(value) <= size => clues.push(value),
                _ => return Err(not_a_value(cell, row, clues.len(), size, &alphabet)),
            }
        }
    }
    // Another program's code may have as many characters as a puzzle has cells.
    let is_everywhere = |value: &u16| clues.iter().filter(|&clue| clue == value).count() > size;
    if let [row] = rows
        && census.letters > 0
        && let Some(value) = (1..=size as u16).find(is_everywhere)
    {
        let (symbol, cure) =
            (alphabet.symbol(value), "write each cell as a value, or . for a blank");
        let cause = format!("`{symbol}` comes more often than a {size}x{size} Sudoku can hold it");
        return Err(Error::at_line(row.line, format!("{cause}; {cure}")));
    }
    let clues = Array2::from_shape_vec((size, size), clues)
        .map_err(|error| Error::Fault(format!("a Sudoku was read out of shape: {error}")))?;
    Ok((clues, alphabet))
}

fn value(cell: Cell, alphabet: &Alphabet, zero: Zero) -> Option<u16> {
    let place = |symbols: &[char], symbol: char| {
        let exact = symbols.iter().position(|&known| known == symbol);
        let folded = || symbols.iter().position(|known| known.eq_ignore_ascii_case(&symbol));
        exact.or_else(folded).map(|place| place as u16 + 1)
    };
    let blank_if_x = || (!cell.is_letter()).then_some(0);
    match (cell, alphabet) {
        (Cell::Empty | Cell::Dash | Cell::Blank, _) => Some(0),
        (Cell::Unreadable, _) => None,
        (Cell::Number(number), Alphabet::Numbers) => Some(number),
        (Cell::Number(number), Alphabet::NumbersFromZero) => Some(number + 1),
        (Cell::Number(0), _) if zero == Zero::Blank => Some(0),
        (Cell::Number(number), Alphabet::Characters(symbols)) => {
            place(symbols, char::from_digit(number.into(), 10)?)
        }
        (Cell::Letter(letter), Alphabet::Characters(symbols)) => {
            place(symbols, letter.into()).or_else(blank_if_x)
        }
        (Cell::Letter(_), _) => blank_if_x(),
    }
}

fn not_a_value(cell: Cell, row: &Row, index: usize, size: usize, alphabet: &Alphabet) -> Error {
    let written = match cell {
        Cell::Number(number) => number.to_string(),
        Cell::Letter(letter) => char::from(letter).to_string(),
        _ => row.unreadable.clone().unwrap_or_default(),
    };
    let message = format!(
        "row {}, column {}: `{written}` is not a value of a {size}x{size} puzzle; write {} to {}, or . for a blank",
        index / size + 1,
        index % size + 1,
        alphabet.symbol(1),
        alphabet.symbol(size as u16),
    );
    Error::at_line(row.line, message)
}

/// Which kinds of symbol a puzzle uses.
#[derive(Default)]
struct Census {
    zeros: usize,
    /// Numbers other than 0.
    numbers: usize,
    highest_number: u16,
    /// Those that could be a value. Any other, such as an O for a zero, is a slip.
    letters: usize,
    lower_case_letters: usize,
    highest_letter: usize,
    has_blanks: bool,
    /// Whether any cell is a letter, or unreadable.
    has_symbols: bool,
}

impl Census {
    fn of(rows: &[Row], size: usize) -> Census {
        let mut census = Census::default();
        let cells = || rows.iter().flat_map(|row| row.cells.iter().copied());
        // Most grids have only numbers and blanks, which are counted without a branch.
        cells().for_each(|cell| {
            census.zeros += usize::from(cell == Cell::Number(0));
            census.numbers += usize::from(cell.number() > 0);
            census.highest_number = census.highest_number.max(cell.number());
            census.has_blanks |= cell.is_blank();
            census.has_symbols |= matches!(cell, Cell::Letter(_) | Cell::Unreadable);
        });
        if !census.has_symbols {
            return census;
        }
        for cell in cells() {
            match cell {
                Cell::Letter(letter) if cell.is_letter() && cell.rank() - 9 <= size => {
                    census.letters += 1;
                    census.lower_case_letters += usize::from(letter.is_ascii_lowercase());
                    census.highest_letter = census.highest_letter.max(cell.rank());
                }
                Cell::Letter(_) => census.has_blanks |= !cell.is_letter(),
                _ => {}
            }
        }
        census
    }

    fn meaning_of_zero(&self, rows: &[Row], size: usize, notes: &mut Vec<String>) -> Result<Zero> {
        if self.zeros == 0 {
            return Ok(Zero::Blank);
        }
        let highest = self.highest_letter.max(self.highest_number.into());
        let repeats = self.zeros > size || zero_repeats(rows, size);
        let cells = rows.iter().flat_map(|row| row.cells.iter().map(|&cell| (row.line, cell)));
        let first = cells.enumerate().find(|(_, (_, cell))| *cell == Cell::Number(0));
        let (index, line) = first.map_or((0, 0), |(index, (line, _))| (index, line));
        let place = || format!("row {}, column {}", index / size + 1, index % size + 1);
        let meaning = match self.has_blanks {
            false if highest >= size || repeats => Some(Zero::Blank),
            false => (self.letters > 0).then_some(Zero::Value),
            // One zero among other blanks is most likely a slip, unless the values are hexadecimal.
            true if self.zeros == 1 && (self.letters == 0 || highest >= size) => None,
            true if highest < size => (!repeats).then_some(Zero::Value),
            // Values from 0 are rare in small grids, so there the highest value settles it alone.
            true => (highest > size || repeats || size <= 9).then_some(Zero::Blank),
        };
        match meaning {
            Some(zero) if self.has_blanks && self.letters == 0 => {
                let word = if zero == Zero::Blank {
                    "a blank, like the other blanks"
                } else {
                    "the lowest value"
                };
                notes.push(format!("`0`, first in {}, is read as {word}", place()));
                Ok(zero)
            }
            Some(zero) => Ok(zero),
            None => Err(Error::at_line(
                line,
                format!(
                    "{}: `0` could be a blank or a value; correct it, or give ‹zero blank› or ‹zero value›",
                    place()
                ),
            )),
        }
    }

    fn alphabet(&self, size: usize, zero: Zero) -> Alphabet {
        // Where digits and letters don't go together, the rarer kind is the slip.
        let can_mix = size > 9 && self.highest_number <= 9;
        if self.letters == 0 || (!can_mix && self.numbers >= self.letters) {
            return if zero == Zero::Value { Alphabet::NumbersFromZero } else { Alphabet::Numbers };
        }
        let digits = match zero {
            Zero::Value => "0123456789",
            Zero::Blank if can_mix && self.numbers > 0 => "123456789",
            Zero::Blank => "",
        };
        let (upper, lower) = ('A'..='Z', 'a'..='z');
        let one_case_is_enough = size <= digits.len() + upper.clone().count();
        let letters = if one_case_is_enough && 2 * self.lower_case_letters > self.letters {
            lower.chain(upper)
        } else {
            upper.chain(lower)
        };
        Alphabet::Characters(digits.chars().chain(letters).take(size).collect())
    }
}

fn zero_repeats(rows: &[Row], size: usize) -> bool {
    let (mut in_row, mut in_column) = (vec![false; size], vec![false; size]);
    let cells = rows.iter().flat_map(|row| &row.cells).enumerate();
    cells.filter(|(_, cell)| **cell == Cell::Number(0)).any(|(index, _)| {
        std::mem::replace(&mut in_row[index / size], true)
            || std::mem::replace(&mut in_column[index % size], true)
    })
}
