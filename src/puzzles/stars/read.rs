//! Reads a board of regions: a row a line, as letters or numbers, separated or not.

use std::collections::HashMap;

use ndarray::Array2;

use super::{MAX_SIZE, Origin, Stars, Stored, number};
use crate::input::grid::{self, GridLine};
use crate::input::shown;
use crate::present::{counted, joined};
use crate::puzzle::{Error, Result};

impl Stars {
    /// `stars` overrides the number that the text states.
    pub(super) fn read(text: &str, stars: Option<usize>) -> Result<Stars> {
        let rows = grid::rows(text);
        let rows = rows.iter().filter(|row| number::labelled(&row.text).is_none());
        let rows: Vec<(&GridLine, Vec<String>)> =
            rows.map(|row| (row, cells(&row.text))).filter(|row| !row.1.is_empty()).collect();
        let board = board_rows(&rows)?;
        let mut puzzle =
            Stars::of_names(rows[board.clone()].iter().map(|row| row.1.clone()).collect())?;
        let others = rows[..board.start].iter().chain(&rows[board.end..]);
        let mut captions: Vec<&GridLine> = others.map(|row| row.0).collect();
        let first = number::stated(text, &captions, puzzle.size())?;
        captions.retain(|row| {
            !number::is_figures(&row.text) && number::in_title(&row.text, puzzle.size()).is_none()
        });
        puzzle.notes.extend(grid::passed_over(&captions));
        if let Some((stated, asked)) = first.zip(stars).filter(|(stated, asked)| stated != asked) {
            puzzle.notes.push(format!(
                "the file says {}, but ‹stars {asked}› wins",
                counted(stated, "star")
            ));
        }
        match stars.or(first) {
            Some(stars) => puzzle.with_stars(stars),
            None => Ok(Stars { origin: Origin::Unstated, ..puzzle }),
        }
    }

    pub(super) fn restore(stored: &str) -> Result<Stars> {
        let Stored { stars, rows } = crate::puzzles::restore(stored)?;
        Stars::of_names(rows)?.with_stars(stars)
    }

    /// A puzzle of one star, from the name of each square's region.
    pub(super) fn of_names(rows: Vec<Vec<String>>) -> Result<Stars> {
        let size = rows.len();
        if !(1..=MAX_SIZE).contains(&size) || rows.iter().any(|row| row.len() != size) {
            return Err(Error::input(format!(
                "a board of stars is square, with 1 to {MAX_SIZE} rows"
            )));
        }
        let (mut names, mut numbers) = (Vec::new(), HashMap::new());
        let regions = Array2::from_shape_fn((size, size), |(row, column)| {
            *numbers.entry(&rows[row][column]).or_insert_with(|| {
                names.push(rows[row][column].clone());
                names.len() - 1
            })
        });
        if names.len() != size {
            let mut problem =
                format!("a board of {size} rows needs {size} regions, but has {}", names.len());
            let mut areas = vec![(0, 0); names.len()];
            for (at, &region) in regions.iter().enumerate() {
                areas[region] = (areas[region].0 + 1, at);
            }
            let least = areas.iter().map(|area| area.0).min();
            let smallest = names.iter().zip(&areas).filter(|region| Some(region.1.0) == least);
            let places = smallest.take(3).map(|(name, (_, at))| {
                format!("`{}`, in row {}, column {}", shown(name), at / size + 1, at % size + 1)
            });
            if names.len() > size {
                problem += &format!("; the smallest is {}", joined(places, "; or "));
            }
            return Err(Error::input(problem));
        }
        let mut puzzle =
            Stars { stars: 1, origin: Origin::Stated, regions, names, notes: Vec::new() };
        if let Some(region) = (0..size).find(|&region| !puzzle.is_connected(region)) {
            let name = shown(&puzzle.names[region]);
            puzzle
                .notes
                .push(format!("region {name} is in several parts, which count as one region"));
        }
        Ok(puzzle)
    }
}

pub(super) fn cells(row: &str) -> Vec<String> {
    grid::cells(row, MAX_SIZE)
}

/// Which rows are the board. Its width is the commonest one, and what surrounds it is a caption.
fn board_rows(rows: &[(&GridLine, Vec<String>)]) -> Result<std::ops::Range<usize>> {
    let mut widths = [0; MAX_SIZE + 2];
    rows.iter().for_each(|row| widths[row.1.len()] += 1);
    let size = (0..widths.len()).max_by_key(|&width| widths[width]).unwrap_or(0);
    let fits = |row: &(&GridLine, Vec<String>)| row.1.len() == size;
    let (Some(mut first), Some(last)) = (rows.iter().position(fits), rows.iter().rposition(fits))
    else {
        return Err(Error::input(
            "no board found; write a line per row, with a letter or number for each square's region",
        ));
    };
    // A title can be as wide as the board by chance, but then it has words where rows have letters.
    let is_wordy = |row: &(&GridLine, Vec<String>)| {
        row.1.iter().any(|cell| cell.len() > 3) || row.0.text.contains(char::is_lowercase)
    };
    while last - first >= size
        && (!fits(&rows[first]) || is_wordy(&rows[first]) && !is_wordy(&rows[last]))
    {
        first += 1;
    }
    let height = last + 1 - first;
    // A short board may have lost its first or last row to a slip.
    let around = if height < size {
        first.saturating_sub(1)..rows.len().min(last + 2)
    } else {
        first..last + 1
    };
    let (row, problem) = match rows[around].iter().rfind(|row| !fits(row)) {
        _ if size > MAX_SIZE => {
            (first, format!("a board of stars has at most {MAX_SIZE} squares per row"))
        }
        Some((row, cells)) => {
            let problem =
                format!("this row has {}, but most have {size}", counted(cells.len(), "square"));
            return Err(Error::at_line(row.line, problem));
        }
        None if height > size => (
            first + size,
            format!(
                "this is row {}, but rows have {size} squares; a file holds one square board",
                size + 1
            ),
        ),
        None if height < size => (
            last,
            format!(
                "the board ends after {} of {size} squares; a board is square",
                counted(height, "row")
            ),
        ),
        None => return Ok(first..last + 1),
    };
    Err(Error::at_line(rows[row].0.line, problem))
}
