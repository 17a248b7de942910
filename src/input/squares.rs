//! The squares that someone's solution puts pieces on, in any of the usual forms: a table with
//! `row` and `column`, a drawn board, a 0-1 matrix, pairs, cells such as `r1c2`, or a column per row.
//!
//! Rows and columns count from 1, unless a 0 among them shows otherwise.

use super::grid::{self, GridLine};
use super::{shown, table};
use crate::puzzle::{Error, Result};

/// A row and a column, from 0.
pub(crate) type Square = (usize, usize);
/// Squares of the board in row-major order, or why what was understood cannot be a solution.
pub(crate) type Squares = Result<Vec<Square>, String>;

/// How a column per row says that a row is empty.
const EMPTY: i64 = -1;

/// What a solution should look like.
pub(crate) struct Expected<'e> {
    /// The rows and columns of the board.
    pub size: usize,
    /// The pieces on it.
    pub pieces: usize,
    /// For a row of a drawn board, whether each square holds a piece.
    pub drawn_row: &'e dyn Fn(&str) -> Option<Vec<bool>>,
    /// A solution to show in a message.
    pub example: &'static str,
}

impl Expected<'_> {
    /// Text that is not understood is an error.
    pub fn read(&self, text: &str, notes: &mut Vec<String>) -> Result<Squares> {
        let pair = |row: &table::TitledCells| Ok([row.number("row")?, row.number("column")?]);
        if let Some(pairs) = table::rows(text, &["row", "column"], pair) {
            return Ok(self.of_pairs(pairs?, notes));
        }
        let rows = grid::rows(text);
        let (mut lists, mut drawn, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for row in rows.iter().filter(|row| grid::words(&row.text).next().is_some()) {
            match numbers(&row.text) {
                Some(list) => lists.push((row, list)),
                None => match (self.drawn_row)(&row.text) {
                    Some(squares) => drawn.push((row, squares)),
                    None => others.push(row),
                },
            }
        }
        let is_drawn = !drawn.is_empty() && drawn.len() >= lists.len();
        match is_drawn {
            true => others.extend(lists.iter().map(|list| list.0)),
            false => others.extend(drawn.iter().map(|squares| squares.0)),
        }
        // Our own verdict ends in its time.
        others.retain(|row| !row.text.trim_end().ends_with("s)"));
        let used: Vec<usize> = match is_drawn {
            true => drawn.iter().map(|row| row.0.line).collect(),
            false => lists.iter().map(|row| row.0.line).collect(),
        };
        let is_inside = |row: &GridLine| {
            used.first() < Some(&row.line) && !used.is_empty() && Some(&row.line) < used.last()
        };
        if let Some(row) = others.iter().find(|row| is_inside(row) || is_damaged(row)) {
            let text = shown(row.text.trim());
            return Err(Error::at_line(
                row.line,
                format!("`{text}` is not understood; {}", self.advice()),
            ));
        }
        notes.extend(grid::passed_over(&others));
        match is_drawn {
            true => Ok(self.of_matrix(drawn.into_iter().map(|row| row.1).collect())),
            false => self.of_lists(lists.into_iter().map(|row| row.1).collect(), text, notes),
        }
    }

    fn advice(&self) -> String {
        format!("write a solution as in {}", self.example)
    }

    fn of_lists(
        &self,
        lists: Vec<Vec<i64>>,
        text: &str,
        notes: &mut Vec<String>,
    ) -> Result<Squares> {
        let Some(first) = lists.first() else {
            return Err(Error::input(format!("no solution found; {}", self.advice())));
        };
        let has_cells = grid::words(text).take(100).any(|word| cell(word).is_some());
        let is_paired = lists.iter().all(|list| list.len() == 2 && !list.contains(&EMPTY));
        // On a board of two rows, only the brackets can tell pairs from a matrix or from columns.
        let is_tuple = text.contains("(0,") || text.contains("(1,") || text.contains("(2,");
        let is_pairs = is_paired && (self.size != 2 || is_tuple);
        let is_binary = lists.iter().flatten().all(|number| (0..=1).contains(number));
        if is_binary && lists.len() > 1 && first.len() > 1 && !is_pairs && !has_cells {
            let row = |list: Vec<i64>| list.into_iter().map(|number| number == 1).collect();
            return Ok(self.of_matrix(lists.into_iter().map(row).collect()));
        }
        let is_pairs = is_pairs || is_paired && (lists.len() > 1 || text.contains("[["));
        let numbers = lists.concat();
        // A list of the wrong length is a wrong solution. Several lists, or `2413`, are another form.
        let is_list = match (&numbers[..], text.matches('[').count()) {
            (&[lone], _) => lone <= self.size as i64,
            (_, 0) => lists.len() == 1 || lists.len() == numbers.len(),
            (_, brackets) => brackets == 1,
        };
        // numpy wraps a long list over several lines.
        let is_wrapped = numbers.len() == self.size && text.matches('[').count() == 1;
        if has_cells || is_pairs && !is_wrapped {
            let pairs = numbers.chunks_exact(2).map(|pair| [pair[0], pair[1]]);
            return Ok(self.of_pairs(pairs.collect(), notes));
        }
        if numbers.len() != self.size && !is_list || self.pieces > self.size {
            return Err(Error::input(format!(
                "these numbers are not understood; {}",
                self.advice()
            )));
        }
        Ok(self.of_columns(numbers, notes))
    }

    fn of_matrix(&self, rows: Vec<Vec<bool>>) -> Squares {
        self.has_rows(rows.len())?;
        if let Some(row) = rows.iter().position(|row| row.len() != self.size) {
            return Err(format!(
                "row {} of the solution does not have {} squares",
                row + 1,
                self.size
            ));
        }
        let squares =
            (0..self.size).flat_map(|row| (0..self.size).map(move |column| (row, column)));
        Ok(squares.filter(|&(row, column)| rows[row][column]).collect())
    }

    fn of_pairs(&self, pairs: Vec<[i64; 2]>, notes: &mut Vec<String>) -> Squares {
        let first = self.first_index(pairs.as_flattened(), "rows and columns", notes);
        let on_board =
            |at: i64| usize::try_from(at.checked_sub(first)?).ok().filter(|&at| at < self.size);
        let square = |[row, column]: [i64; 2]| {
            on_board(row).zip(on_board(column)).ok_or_else(|| {
                format!("row {row}, column {column} is off the board; both count from {first}")
            })
        };
        let mut squares = pairs.into_iter().map(square).collect::<Squares>()?;
        squares.sort_unstable();
        Ok(squares)
    }

    fn of_columns(&self, mut columns: Vec<i64>, notes: &mut Vec<String>) -> Squares {
        self.has_rows(columns.len())?;
        // With fewer pieces than rows, 0 is an empty row, unless the pieces only add up without that.
        let filled = columns.iter().filter(|&&column| column != EMPTY).count();
        if self.pieces < self.size && filled != self.pieces {
            columns.iter_mut().filter(|column| **column == 0).for_each(|column| *column = EMPTY);
        }
        let first = self.first_index(&columns, "columns", notes);
        let square =
            |(row, column): (usize, i64)| match usize::try_from(column.saturating_sub(first)) {
                Ok(column) if column < self.size => Ok((row, column)),
                _ if column == 0 => {
                    Err(format!("row {} has column 0, but columns count from 1", row + 1))
                }
                _ => Err(format!("the piece in row {}, column {column} is off the board", row + 1)),
            };
        columns.into_iter().enumerate().filter(|row| row.1 != EMPTY).map(square).collect()
    }

    /// 0 if the numbers have it and stay below the size, and otherwise 1.
    fn first_index(&self, numbers: &[i64], what: &str, notes: &mut Vec<String>) -> i64 {
        let is_from_zero = numbers.contains(&0) && !numbers.contains(&(self.size as i64));
        notes.extend(
            is_from_zero.then(|| format!("the solution has a 0, so its {what} count from 0")),
        );
        i64::from(!is_from_zero)
    }

    fn has_rows(&self, rows: usize) -> Result<(), String> {
        match rows == self.size {
            true => Ok(()),
            false => Err(format!("the solution has {rows} rows, but the board has {}", self.size)),
        }
    }
}

/// The numbers of a row that holds nothing else. A cell such as `r1c2`, or a line `Q 1 2`, is two.
fn numbers(row: &str) -> Option<Vec<i64>> {
    let (mut numbers, mut words) = (Vec::new(), grid::words(row).peekable());
    let is_listed = words.next_if(|word| matches!(*word, "Q" | "R")).is_some();
    for word in words {
        match word {
            "-" | "null" | "None" => numbers.push(EMPTY),
            _ => match grid::number(word) {
                Some(number) => numbers.push(number),
                None => numbers.extend(cell(word)?),
            },
        }
    }
    // A row of dashes with no comma is an empty row of a drawn board.
    let is_drawn = numbers.len() > 1 && !row.contains(|c: char| c == ',' || c.is_alphanumeric());
    let is_whole = !is_listed || numbers.len() == 2 && !numbers.contains(&EMPTY);
    (is_whole && !is_drawn).then_some(numbers)
}

fn cell(word: &str) -> Option<[i64; 2]> {
    let (row, column) = word.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    Some([row.parse().ok()?, column.parse().ok()?])
}

/// Whether a row that was not understood is mostly not words, and so was meant as part of a solution.
fn is_damaged(row: &GridLine) -> bool {
    let is_word =
        |word: &str| word.split(|c: char| !c.is_alphabetic()).any(|letters| letters.len() >= 2);
    let (words, numbers) =
        (grid::words(&row.text), grid::words(&row.text).filter_map(grid::number));
    let prose = words.filter(|word| is_word(word)).count();
    prose == 0 && row.text.contains(|c: char| c.is_alphanumeric() || c == '.')
        || numbers.count() > 2 * prose
}
