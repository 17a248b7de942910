//! Reads a board of regions: a row a line, as letters or numbers, separated or not.

use std::collections::HashMap;

use ndarray::Array2;

use super::{LINK_NAME, MAX_SIZE, Origin, Stars, Stored, number};
use crate::input::grid::{self, GridLine};
use crate::input::shown;
use crate::present::{counted, joined};
use crate::puzzle::{Error, Result};
use crate::puzzles::pencil::link::{self, Link, Reader};
use crate::puzzles::pencil::size::{Size, numbered};

impl Stars {
    /// `stars` overrides the number that the text states.
    pub(super) fn read(text: &str, stars: Option<usize>) -> Result<Stars> {
        if link::is_link(text) {
            let puzzle = Stars::of_link(&Link::parse(text)?)?;
            let stars = stars.unwrap_or(puzzle.stars);
            return puzzle.with_stars(stars);
        }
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

    /// Its body is the number of stars, and after a slash the borders.
    pub(crate) fn of_link(link: &Link) -> Result<Stars> {
        if link.name != LINK_NAME {
            let name = shown(link.name);
            return Err(Error::input(format!(
                "the link is of {name}, not stars; the puzzle `link` takes any genre"
            )));
        }
        check_size(link.size.rows, link.size.rows == link.size.columns)?;
        let parts = link.body.split_once('/').or(Some((link.body, "")));
        let parts = parts.and_then(|(stars, borders)| Some((stars.parse().ok()?, Reader(borders))));
        let (stars, mut reader) =
            parts.ok_or_else(|| Error::input("the link lacks the number of stars"))?;
        let (regions, _) = reader.rooms(link.size)?;
        reader.finish()?;
        Stars::of_regions(link.size, &regions)?.with_stars(stars)
    }

    pub(super) fn to_link(&self) -> Result<String> {
        let borders = link::write_rooms(self.grid(), &self.rooms(), &Default::default())?;
        Ok(Link { name: LINK_NAME, size: self.grid(), body: &format!("{}/{borders}", self.stars) }
            .url())
    }

    /// The regions get letters from the top, or numbers if there are too many.
    pub(super) fn of_regions(size: Size, regions: &[u32]) -> Result<Stars> {
        let name = |&region: &u32| match char::from_digit(region + 10, 36) {
            Some(letter) if size.rows <= 26 => letter.to_ascii_uppercase().to_string(),
            _ => (region + 1).to_string(),
        };
        let regions = numbered(regions);
        Stars::of_names(
            regions.chunks(size.columns.max(1)).map(|row| row.iter().map(name).collect()).collect(),
        )
    }

    pub(super) fn restore(stored: &str) -> Result<Stars> {
        let Stored { stars, rows } = crate::puzzles::restore(stored)?;
        Stars::of_names(rows)?.with_stars(stars)
    }

    /// A puzzle of one star, from the name of each square's region.
    pub(super) fn of_names(rows: Vec<Vec<String>>) -> Result<Stars> {
        let size = rows.len();
        check_size(size, rows.iter().all(|row| row.len() == size))?;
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
        let (rooms, mut parts) = (puzzle.rooms(), vec![0; size]);
        puzzle.grid().patches(&rooms).iter().for_each(|part| parts[rooms[part[0]] as usize] += 1);
        if let Some(region) = parts.iter().position(|&count| count > 1) {
            let name = shown(&puzzle.names[region]);
            puzzle
                .notes
                .push(format!("region {name} is in several parts, which count as one region"));
        }
        Ok(puzzle)
    }
}

fn check_size(rows: usize, is_square: bool) -> Result<()> {
    match is_square && (1..=MAX_SIZE).contains(&rows) {
        true => Ok(()),
        false => {
            Err(Error::input(format!("a board of stars is square, with 1 to {MAX_SIZE} rows")))
        }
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
