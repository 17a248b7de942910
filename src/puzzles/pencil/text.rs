//! Instances as text: a size, and then the parts of the genre's layout. Also `.non` files.

use super::Pencil;
use super::clue::{Clue, Lattice, MAX_NUMBER, Vocabulary, WHITE, is_empty};
use super::genre::{Genre, MAX_SIDE, Part, Shape};
use super::size::{Side, Size, numbered};
use crate::input::grid::{self, Fields, GridLine};
use crate::input::shown;
use crate::present::{counted, joined};
use crate::puzzle::{Error, Result};

/// The words of a line.
pub(super) struct Row {
    pub line: usize,
    pub words: Vec<String>,
}

impl Row {
    /// Its cells, where a row has `width`: the words, or the characters of a lone one.
    pub fn cells(&self, width: usize) -> Vec<String> {
        match &self.words[..] {
            [word] if width != 1 => word.chars().take(MAX_SIDE + 2).map(String::from).collect(),
            words => words.to_vec(),
        }
    }

    fn exactly(&self, width: usize) -> Result<Vec<String>> {
        let cells = self.cells(width);
        match cells.len() == width {
            true => Ok(cells),
            false => {
                Err(self.error(format!("{width} cells are needed, but it has {}", cells.len())))
            }
        }
    }

    fn error(&self, problem: String) -> Error {
        Error::at_line(self.line, problem)
    }

    /// The size, if that is all that it says.
    pub fn size(&self) -> Option<Size> {
        let words = self.words.iter().flat_map(|word| word.split(['x', '×']));
        match words.map(str::parse).collect::<Result<Vec<usize>, _>>().ok()?[..] {
            [rows, columns] => Some(Size { rows, columns }),
            [rows, columns, most] if rows == columns && rows == most => {
                Some(Size { rows, columns })
            }
            _ => None,
        }
    }
}

/// The rows of a text. With `has_commas`, a comma is part of a word.
pub(super) fn rows(text: &str, has_commas: bool) -> Vec<Row> {
    let mut fields = Fields::default();
    let row = |GridLine { line, text }: GridLine| {
        let words: Vec<&str> = match text.trim_matches([' ', '\r']) {
            text if text.contains(['"', '\'']) && (has_commas || text.starts_with(['"', '\''])) => {
                text.split(['"', '\'']).skip(1).step_by(2).collect()
            }
            text if !has_commas && text.contains([',', ';', '\t']) => fields.of(text),
            text => text.split_whitespace().collect(),
        };
        Row { line, words: words.into_iter().map(|word| grid::unquoted(word).to_owned()).collect() }
    };
    grid::rows(text).into_iter().map(row).collect()
}

/// The grid of the tokens in which a genre's clues are written.
fn written(genre: &Genre, size: Size) -> Size {
    if genre.lattice == Lattice::Corners { size.corners() } else { size }
}

/// How many lines a part takes.
fn height(genre: &Genre, part: Part, size: Size) -> usize {
    match part {
        Part::Clues => written(genre, size).rows,
        Part::Rooms => size.rows,
        Part::Empty => 0,
        Part::Counts(_) => 1,
        Part::Runs(side) => size.views_from(side).len(),
    }
}

fn lines_needed(genre: &Genre, size: Size) -> usize {
    genre.layout.iter().map(|&part| height(genre, part, size)).sum()
}

/// The size that the first row states, or else that of the grids; and the rows of the layout.
fn sized<'r>(genre: &Genre, all: &'r [Row]) -> Result<(Size, &'r [Row])> {
    let needs = |problem: &str| Error::input(format!("{problem}; begin with a line ROWS COLUMNS"));
    let (first, last) = all.first().zip(all.last()).ok_or_else(|| needs("there is no grid"))?;
    let body = |rows: &'r [Row]| {
        let is_void = |row: &&Row| row.cells(0).iter().all(|cell| is_empty(cell));
        &rows[rows.iter().take_while(|row| genre.has(Part::Empty) && is_void(row)).count()..]
    };
    let has_runs = genre.has(Part::Runs(Side::North));
    let (width, rest) = (last.cells(0).len(), body(&all[1..]));
    let fits = |size: &Size| {
        size.rows.max(size.columns) <= MAX_SIDE
            && lines_needed(genre, *size) == rest.len()
            && last.cells(written(genre, *size).columns).len() == written(genre, *size).columns
    };
    let is_odd_one = has_runs || first.cells(0).len() != width || first.words.len() == 1;
    if let Some(size) = first.size().filter(|size| is_odd_one || fits(size)) {
        return Ok((size, rest));
    }
    let (rest, columns) =
        (body(all), width - usize::from(genre.lattice == Lattice::Corners && width > 0));
    let mut sizes = (1..=rest.len()).map(|rows| Size { rows, columns });
    let size = sizes.find(|&size| !has_runs && lines_needed(genre, size) == rest.len());
    Ok((size.ok_or_else(|| needs("the lines do not tell the size"))?, rest))
}

/// The puzzle has yet to be [validated](Pencil::validated).
pub(crate) fn read(genre: &'static Genre, text: &str) -> Result<Pencil> {
    let is_non = |line: &str| matches!(line.trim(), "rows" | "columns");
    if genre.has(Part::Runs(Side::North)) && text.lines().any(is_non) {
        return read_non(genre, text);
    }
    let is_stub =
        |row: &Row| genre.has(Part::Rooms) && row.words.first().is_some_and(|own| own == "border");
    let (stubs, all): (Vec<Row>, Vec<Row>) =
        rows(text, genre.vocabulary == Vocabulary::Sums).into_iter().partition(is_stub);
    let (size, mut rest) = sized(genre, &all)?;
    let mut puzzle = Pencil::blank(genre, size).map_err(|error| error.or_at_line(all[0].line))?;
    let needed = lines_needed(genre, size);
    if rest.len() != needed {
        let (Size { rows, columns }, lines) = (size, counted(needed, "line"));
        let problem = format!("{} on {rows}x{columns} takes {lines} after the size", genre.name);
        let row = rest.get(needed).unwrap_or(&all[all.len() - 1]);
        return Err(row.error(format!("{problem}, but there are {}", rest.len())));
    }
    for &part in genre.layout {
        let own;
        (own, rest) = rest.split_at(height(genre, part, size));
        read_part(&mut puzzle, part, own)?;
    }
    let form = "`border` takes two cells that share a side, such as r1c2 r1c3";
    for row in stubs {
        puzzle.stubs.insert(stub(size, &row.words[1..]).ok_or_else(|| row.error(form.to_owned()))?);
    }
    Ok(puzzle)
}

fn stub(size: Size, words: &[String]) -> Option<[usize; 2]> {
    let cell = |word: &String| {
        let (row, column) = word.strip_prefix('r')?.split_once('c')?;
        let step = |text: &str| text.parse::<isize>().ok()?.checked_sub(1);
        size.moved(0, [step(row)?, step(column)?])
    };
    let [a, b] = words else { return None };
    let (a, b) = (cell(a)?, cell(b)?);
    size.neighbours(a).any(|next| next == b).then_some([a.min(b), a.max(b)])
}

fn read_part(puzzle: &mut Pencil, part: Part, rows: &[Row]) -> Result<()> {
    let (genre, size) = (puzzle.genre, puzzle.size);
    let bad = |row: &Row, token: &str, expected: &str| {
        row.error(format!("`{}` is not understood; write {expected}, or - for none", shown(token)))
    };
    match part {
        Part::Empty => {}
        Part::Rooms => {
            let names =
                rows.iter().map(|row| row.exactly(size.columns)).collect::<Result<Vec<_>>>()?;
            if let Some(at) = names.iter().position(|row| row.iter().any(|name| is_empty(name))) {
                return Err(rows[at].error("every cell needs the name of its room".to_owned()));
            }
            puzzle.rooms = numbered(names.iter().flatten());
        }
        Part::Clues => {
            let places = genre.lattice.of(size);
            for (down, row) in rows.iter().enumerate() {
                for (across, token) in row.exactly(written(genre, size).columns)?.iter().enumerate()
                {
                    let bad = || bad(row, token, &genre.vocabulary.expected());
                    if genre.lattice != Lattice::Points {
                        puzzle.clues[places.cell(down, across)] =
                            genre.vocabulary.read(token).ok_or_else(bad)?;
                    } else if !is_empty(token) {
                        let shift: usize = token.parse().ok().filter(|&n| n < 4).ok_or_else(bad)?;
                        let (down, across) = (2 * down + shift / 2, 2 * across + shift % 2);
                        if down >= places.rows || across >= places.columns {
                            return Err(row.error("a dot lies on the grid's edge".to_owned()));
                        }
                        puzzle.clues[places.cell(down, across)] = Clue::Number(WHITE);
                    }
                }
            }
        }
        Part::Counts(side) => {
            let views = size.views_from(side);
            let vocabulary =
                Vocabulary::Numbers(u32::from(genre.shape == Shape::Square), MAX_NUMBER);
            for (token, view) in rows[0].exactly(views.len())?.iter().zip(views) {
                let clue =
                    vocabulary.read(token).ok_or_else(|| bad(&rows[0], token, "a number"))?;
                puzzle.outside[view] = clue.number().map(|number| vec![number]);
            }
        }
        Part::Runs(side) => {
            for (row, view) in rows.iter().zip(size.views_from(side)) {
                puzzle.outside[view] = runs(row.line, &row.words.join(" "))?;
            }
        }
    }
    Ok(())
}

/// `None` for a line whose runs are not told.
fn runs(line: usize, text: &str) -> Result<Option<Vec<u32>>> {
    if text.trim() == "?" {
        return Ok(None);
    }
    let length = |word: &str| {
        word.parse().ok().filter(|&length| length <= MAX_NUMBER).ok_or_else(|| {
            Error::at_line(
                line,
                format!("`{}` is no length of a run; 0 is for no runs", shown(word)),
            )
        })
    };
    let words = grid::words(text).filter(|word| !matches!(*word, "0" | "-"));
    words.map(length).collect::<Result<_>>().map(Some)
}

/// Keys with their values, a line each. After `rows` and `columns` come their runs.
fn read_non(genre: &'static Genre, text: &str) -> Result<Pencil> {
    let lines: Vec<&str> = text.trim_start_matches('\u{feff}').lines().map(str::trim).collect();
    let find =
        |key: &str| lines.iter().position(|line| line.split_whitespace().next() == Some(key));
    let required = |key: &str| find(key).ok_or_else(|| Error::input(format!("`{key}` is missing")));
    if let Some(at) = find("color") {
        return Err(Error::at_line(at + 1, "nonograms in several colours are not supported"));
    }
    let side = |key: &str| {
        let at = required(key)?;
        let side = lines[at][key.len()..].trim().parse();
        side.map_err(|_| Error::at_line(at + 1, format!("`{key}` needs a whole number")))
    };
    let size = Size { rows: side("height")?, columns: side("width")? };
    let mut puzzle = Pencil::blank(genre, size)?;
    for (key, side) in [("rows", Side::West), ("columns", Side::North)] {
        let (first, views) = (required(key)? + 1, size.views_from(side));
        let own = lines[first..].iter().take_while(|line| !line.starts_with(char::is_alphabetic));
        let mut own: Vec<(usize, &&str)> = (first + 1..).zip(own).collect();
        // An empty line is one with no runs, unless there are enough without it.
        if own.iter().filter(|(_, line)| !line.is_empty()).count() >= views.len() {
            own.retain(|(_, line)| !line.is_empty());
        }
        while own.len() > views.len() && own.pop_if(|(_, line)| line.is_empty()).is_some() {}
        if own.len() != views.len() {
            let problem = format!("{} {key} are needed, but {} follow", views.len(), own.len());
            return Err(Error::at_line(first, problem));
        }
        for ((line, text), view) in own.into_iter().zip(views) {
            puzzle.outside[view] = runs(line, text)?;
        }
    }
    Ok(puzzle)
}

/// Rows of tokens, with their columns lined up.
pub(super) fn grid_text(tokens: &[String], columns: usize) -> String {
    let width = tokens.iter().map(|token| token.chars().count()).max().unwrap_or(1);
    let row =
        |row: &[String]| joined(row.iter().map(|token| format!("{token:>width$}")), " ") + "\n";
    tokens.chunks(columns).map(row).collect()
}

/// As [`read`] takes it back.
pub(crate) fn write(puzzle: &Pencil) -> String {
    let (genre, size @ Size { rows, columns }) = (puzzle.genre, puzzle.size);
    let mut text = match genre.has(Part::Counts(Side::East)) {
        true => format!("{rows} {columns} {rows}\n"),
        false => format!("{rows} {columns}\n"),
    };
    let numbers = |view: usize, absent: &str| match puzzle.outside[view].as_deref() {
        None => absent.to_owned(),
        Some([]) => "0".to_owned(),
        Some(numbers) => joined(numbers, " "),
    };
    let dot = |cell: usize| {
        let (places, [row, column]) = (genre.lattice.of(size), size.split(cell));
        let shift = (0..4).find(|shift| {
            let (row, column) = (2 * row + shift / 2, 2 * column + shift % 2);
            row < places.rows
                && column < places.columns
                && puzzle.clues[places.cell(row, column)].is_some()
        });
        shift.map_or("-".to_owned(), |shift| shift.to_string())
    };
    for &part in genre.layout {
        let (tokens, columns): (Vec<String>, usize) = match part {
            Part::Clues if genre.lattice == Lattice::Points => {
                (size.cells().map(dot).collect(), columns)
            }
            Part::Clues | Part::Empty => {
                let tokens = puzzle.clues.iter().map(|&clue| genre.vocabulary.write(clue));
                (tokens.collect(), written(genre, size).columns)
            }
            Part::Rooms => {
                (puzzle.rooms.iter().map(|room| (room + 1).to_string()).collect(), columns)
            }
            Part::Counts(side) => {
                (size.views_from(side).map(|at| numbers(at, "-")).collect(), MAX_SIDE)
            }
            Part::Runs(side) => {
                text.extend(size.views_from(side).map(|at| numbers(at, "?") + "\n"));
                continue;
            }
        };
        text += &grid_text(&tokens, columns);
    }
    for stub in &puzzle.stubs {
        let [[a, b], [c, d]] = stub.map(|cell| size.place(cell));
        text += &format!("border r{a}c{b} r{c}c{d}\n");
    }
    text
}
