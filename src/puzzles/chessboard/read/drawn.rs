//! Boards that are drawn a line per row.

use super::{check_caption, is_prose};
use crate::input::grid::{self, Fields, GridLine};
use crate::input::shown;
use crate::input::table::DELIMITERS;
use crate::puzzle::{Error, Result};
use crate::puzzles::chessboard::{Chessboard, MAX_DRAWN_SIZE};

const LEGEND: &str = ". for free, Q or R for placed, x for blocked";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cell {
    Free,
    /// An empty field: a free square, or a spreadsheet's padding.
    Empty,
    Piece,
    Blocked,
}

impl Cell {
    pub fn of(symbol: char) -> Option<Cell> {
        match symbol {
            '.' | '·' | '_' | '-' => Some(Cell::Free),
            'Q' | 'q' | 'R' | 'r' | '♛' | '♕' | '♜' | '♖' => Some(Cell::Piece),
            'x' | 'X' | '×' => Some(Cell::Blocked),
            _ => None,
        }
    }
}

/// The squares of a row, or the text that is none. Spaces, quotes and borders mean nothing.
pub(super) fn read_row(row: &str, splitter: &mut Fields) -> Result<Vec<Cell>, String> {
    let fields = splitter.of(row);
    let mut cells = Vec::new();
    let mut is_table = fields.len() > 1;
    for field in fields {
        let start = cells.len();
        for word in grid::words(field) {
            match grid::number(word) {
                Some(0) => cells.push(Cell::Free),
                Some(1) => cells.push(Cell::Piece),
                _ => {
                    for symbol in word.chars() {
                        match Cell::of(symbol) {
                            Some(cell) => cells.push(cell),
                            None if symbol == '…' => cells.extend([Cell::Free; 3]),
                            None => return Err(symbol.to_string()),
                        }
                    }
                }
            }
        }
        is_table &= cells.len() <= start + 1;
        cells.extend((cells.len() == start).then_some(Cell::Empty));
    }
    if !is_table {
        cells.retain(|&cell| cell != Cell::Empty);
    }
    Ok(cells)
}

pub(super) fn read(
    rows: &[GridLine],
    diagonals: bool,
    notes: &mut Vec<String>,
) -> Result<Chessboard> {
    let (mut drawn, mut prose, mut splitter) = (Vec::new(), Vec::new(), Fields::default());
    for row in rows {
        match read_row(&row.text, &mut splitter) {
            Ok(cells) if cells.is_empty() => {}
            Ok(cells) if cells.len() > MAX_DRAWN_SIZE + 1 || drawn.len() > 2 * MAX_DRAWN_SIZE => {
                return Err(too_large(row.line));
            }
            Ok(cells) => drawn.push((row, cells)),
            Err(_) if is_prose(&row.text) && !has_squares(row) => prose.push(row),
            Err(symbol) => return Err(not_a_square(row, &symbol)),
        }
    }
    drop_padding(&mut drawn, &prose, notes)?;
    prose.iter().try_for_each(|row| check_size(row, drawn.len()))?;
    let (Some((first, cells)), Some((last, _))) = (drawn.first(), drawn.last()) else {
        return Err(Error::input(format!(
            "no board found; draw a line per row, with {LEGEND}; or list it, from a line such as `size 8`"
        )));
    };
    if let Some(row) = prose.iter().find(|row| first.line < row.line && row.line < last.line) {
        return Err(not_a_square(
            row,
            &read_row(&row.text, &mut splitter).err().unwrap_or_default(),
        ));
    }
    let size = cells.len();
    if size > MAX_DRAWN_SIZE {
        return Err(too_large(first.line));
    }
    let mut board = Chessboard::empty(size, diagonals)?;
    for (at, (row, cells)) in drawn.iter().enumerate() {
        if cells.len() != size {
            let problem = format!("this row has {} squares, but the first has {size}", cells.len());
            return Err(Error::at_line(row.line, problem));
        }
        if at == size {
            let problem =
                format!("this is row {}, but rows have {size} squares; a board is square", at + 1);
            return Err(Error::at_line(row.line, problem));
        }
        for (column, cell) in cells.iter().enumerate() {
            match cell {
                Cell::Piece => board.placed.push((at, column)),
                Cell::Blocked => board.blocked.push((at, column)),
                Cell::Free | Cell::Empty => {}
            }
        }
    }
    if drawn.len() < size {
        let problem = format!(
            "the board ends after {} rows of {size} squares; a board is square",
            drawn.len()
        );
        return Err(Error::at_line(last.line, problem));
    }
    if drawn.iter().any(|row| row.0.text.contains('1')) {
        notes.push(format!(
            "a 1 is read as a placed {}; write x for a blocked square",
            board.noun()
        ));
    }
    prose.iter().try_for_each(|row| check_caption(row, size))?;
    notes.extend(grid::passed_over(&prose));
    Ok(board)
}

/// Refuses a title such as `size 6` that the drawn rows do not bear out.
fn check_size(title: &GridLine, rows: usize) -> Result<()> {
    let stated = super::listed::stated_size(title).unwrap_or_default();
    let mut sides = stated.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<usize>);
    let problem = match rows {
        _ if sides.all(|side| side == rows) => return Ok(()),
        0 => "a board is square, so its size is one number, as in `size 8`".to_owned(),
        _ => {
            format!("this size is not that of the {rows} rows that are drawn; correct or delete it")
        }
    };
    Err(Error::at_line(title.line, problem))
}

/// Many people draw a blocked square as `#`, which would cut its row short as a comment.
pub(super) fn refuse_hashes(text: &str) -> Result<()> {
    let is_drawn = |c: char| Cell::of(c).is_some() || " \t,;|#".contains(c);
    let is_row =
        |line: &str| line.contains('#') && line.contains('.') && line.chars().all(is_drawn);
    // A row may be commented out, but then `#` only starts it.
    let has_hash = |line: &str| is_row(line) && line.trim_start().rfind('#') > Some(0);
    text.lines().position(has_hash).map_or(Ok(()), |at| {
        Err(Error::at_line(at + 1, "`#` starts a comment; write x for a blocked square"))
    })
}

/// A spreadsheet pads a board with empty fields, and some programs end every row in a delimiter.
fn drop_padding(
    rows: &mut Vec<(&GridLine, Vec<Cell>)>,
    prose: &[&GridLine],
    notes: &mut Vec<String>,
) -> Result<()> {
    let spelled =
        |cells: &[Cell]| cells.iter().rposition(|&cell| cell != Cell::Empty).map_or(0, |at| at + 1);
    // Empty fields are no squares if the board spells out its free ones, and is whole without them.
    let filled =
        || rows.iter().map(|row| &row.1[..spelled(&row.1)]).filter(|cells| !cells.is_empty());
    let size = filled().count();
    if filled().all(|cells| cells.len() == size && !cells.contains(&Cell::Empty))
        && filled().any(|cells| cells.contains(&Cell::Free))
    {
        rows.retain(|row| spelled(&row.1) > 0);
        rows.iter_mut().for_each(|row| row.1.truncate(size));
        return Ok(());
    }
    // Empty rows among the titles are no part of the board.
    let start = rows.iter().find(|row| spelled(&row.1) > 0).map_or(0, |row| row.0.line);
    let title = prose.iter().map(|row| row.line).rfind(|&line| line < start);
    rows.retain(|row| Some(row.0.line) > title);
    let (height, width) = (rows.len(), rows.first().map_or(0, |row| row.1.len()));
    let surplus = height.saturating_sub(width);
    let is_empty = |row: &&(&GridLine, Vec<Cell>)| spelled(&row.1) == 0;
    let above = if title.is_some() { rows.iter().take_while(is_empty).count() } else { 0 };
    let below = rows.iter().rev().take_while(is_empty).count();
    if (1..=above + below).contains(&surplus) {
        if above > 0 && below > 0 && surplus < above + below {
            let problem =
                "empty rows stand above and below the board, so its first row is in doubt";
            return Err(Error::at_line(
                rows[0].0.line,
                format!("{problem}; write . for its free squares"),
            ));
        }
        rows.drain(..above.min(surplus));
        rows.truncate(width);
        notes.push(format!(
            "the board is read as {width}x{width}, without the empty rows around it"
        ));
    } else if height + 1 == width
        && rows.iter().all(|row| {
            row.1.len() == width && row.0.text.trim_end_matches(' ').ends_with(DELIMITERS)
        })
    {
        notes.push(format!(
            "every row ends in a delimiter, so the board is read as {height}x{height}"
        ));
        rows.iter_mut().for_each(|row| row.1.truncate(height));
    }
    Ok(())
}

/// Whether a line with words in it is rather a row with a stray cell.
fn has_squares(row: &GridLine) -> bool {
    let is_square = |word: &&str| word.parse().ok().and_then(Cell::of).is_some();
    let words = grid::words(&row.text);
    2 * words.clone().filter(is_square).count() > words.count()
}

fn not_a_square(row: &GridLine, symbol: &str) -> Error {
    let advice = match super::listed::entry(row) {
        Some(_) => "a list of squares starts with a line such as `size 8`".to_owned(),
        None => format!("use {LEGEND}"),
    };
    Error::at_line(row.line, format!("{} is not a square; {advice}", shown(symbol)))
}

fn too_large(line: usize) -> Error {
    let advice = "list a larger one, as `size 5000` and then lines such as `Q 1 5` and `x 2 7`";
    Error::at_line(
        line,
        format!("a drawn board has at most {MAX_DRAWN_SIZE} squares per row; {advice}"),
    )
}
