//! Boards of any size, as a list of their placed pieces and blocked squares.

use super::drawn::{Cell, read_row};
use super::{check_caption, is_prose};
use crate::input::grid::{self, Fields, GridLine};
use crate::input::shown;
use crate::puzzle::{Error, Result};
use crate::puzzles::chessboard::{Chessboard, Square};

/// The number of a line such as `size 8` or `size = 8`.
fn size_of(row: &GridLine) -> Option<i64> {
    let mut words = grid::words(stated_size(row)?);
    grid::number(words.next()?).filter(|_| words.next().is_none())
}

/// What follows the word `size` at the start of a line.
pub(super) fn stated_size<'r>(row: &'r GridLine) -> Option<&'r str> {
    let text = row.text.trim_start_matches([' ', '\t', '"', ',', ';']);
    let rest = text.get(4..).filter(|_| text[..4].eq_ignore_ascii_case("size"))?;
    Some(rest.trim_start_matches([' ', ':', '=']))
}

/// What a line such as `Q 1 5` says.
pub(super) fn entry(row: &GridLine) -> Option<(Cell, [i64; 2])> {
    let mut words = grid::words(&row.text);
    let cell = Cell::of(words.next()?.parse().ok()?).filter(|&cell| cell != Cell::Free)?;
    let place = [grid::number(words.next()?)?, grid::number(words.next()?)?];
    words.next().is_none().then_some((cell, place))
}

/// A size above a drawn board is only its title.
pub(super) fn is_list(rows: &[GridLine]) -> bool {
    let Some(at) = rows.iter().position(|row| size_of(row).is_some()) else { return false };
    let next = rows[at + 1..].iter().find(|row| grid::words(&row.text).next().is_some());
    next.or(rows[..at].last()).is_none_or(|row| {
        entry(row).is_some() || read_row(&row.text, &mut Fields::default()).is_err()
    })
}

pub(super) fn read_list(
    rows: &[GridLine],
    diagonals: bool,
    notes: &mut Vec<String>,
) -> Result<Chessboard> {
    let (at, size) =
        rows.iter().enumerate().find_map(|(at, row)| Some((at, size_of(row)?))).unwrap_or_default();
    let board = empty(size, diagonals).map_err(|error| error.or_at_line(rows[at].line))?;
    let (mut placed, mut blocked, mut prose) = (Vec::new(), Vec::new(), Vec::new());
    for row in rows[..at].iter().chain(&rows[at + 1..]) {
        let problem = match entry(row) {
            Some((cell, place)) => {
                let square =
                    board.square_at(place, 1).map_err(|error| error.or_at_line(row.line))?;
                if cell == Cell::Piece {
                    placed.push(square)
                } else {
                    blocked.push(square)
                }
                continue;
            }
            None if grid::words(&row.text).next().is_none() => continue,
            None if size_of(row).is_some() => {
                "this is a second size; a file holds one board".to_owned()
            }
            // A line with a number below the size might be meant as a square, or as a rule.
            None if is_prose(&row.text)
                && (row.line < rows[at].line || !row.text.contains(char::is_numeric)) =>
            {
                prose.push(row);
                continue;
            }
            None => format!(
                "`{}` is not understood; write `Q 1 5` for a placed piece or `x 2 7` for a blocked square",
                shown(row.text.trim())
            ),
        };
        return Err(Error::at_line(row.line, problem));
    }
    prose.iter().try_for_each(|row| check_caption(row, board.size))?;
    notes.extend(grid::passed_over(&prose));
    board.with_placed(placed)?.with_blocked(blocked)
}

fn empty(size: i64, diagonals: bool) -> Result<Chessboard> {
    Chessboard::empty(usize::try_from(size).unwrap_or(0), diagonals)
}

pub(super) fn is_parameters(text: &str) -> bool {
    text.lines()
        .any(|line| line.trim_start_matches([' ', '\t', '\u{feff}']).starts_with("letting "))
}

/// An Essence parameter file of CSPLib: the size `n`, and pairs that are either `blocks`, which
/// count from 1, or the placed queens `init`, which count from 0.
pub(super) fn read_parameters(text: &str, diagonals: bool) -> Result<Chessboard> {
    let mut statements: Vec<(usize, &str, Vec<i64>)> = Vec::new();
    for (line, text) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        let text = text.split('$').next().unwrap_or_default();
        if text.trim_start().starts_with("language ") {
            continue;
        }
        let mut words = text.split('=').flat_map(grid::words).filter(|&word| word != "be");
        while let Some(word) = words.next() {
            match (word, grid::number(word), statements.last_mut()) {
                ("letting", ..) => {
                    statements.push((line, words.next().unwrap_or_default(), Vec::new()))
                }
                (_, Some(number), Some(statement)) => statement.2.push(number),
                _ => {
                    return Err(Error::at_line(
                        line,
                        format!("`{}` is not a whole number", shown(word)),
                    ));
                }
            }
        }
    }
    let sizes: Vec<_> = statements.extract_if(.., |statement| statement.1 == "n").collect();
    let mut board = match &sizes[..] {
        [(line, _, size)] if size.len() == 1 => {
            empty(size[0], diagonals).map_err(|error| error.or_at_line(*line))?
        }
        _ => return Err(Error::input("the file needs one size, such as `letting n = 8`")),
    };
    for (line, name, numbers) in statements {
        let squares = |first: i64| -> Result<Vec<Square>> {
            let (pairs, []) = numbers.as_chunks() else {
                return Err(Error::input(format!(
                    "`{name}` must list pairs of a row and a column"
                )));
            };
            pairs.iter().map(|&pair| board.square_at(pair, first)).collect()
        };
        let changed = match name {
            "blocks" => squares(1).and_then(|squares| board.with_blocked(squares)),
            "init" => squares(0).and_then(|squares| board.with_placed(squares)),
            _ => Err(Error::input(format!("`{}` is none of n, blocks and init", shown(name)))),
        };
        board = changed.map_err(|error| error.or_at_line(line))?;
    }
    Ok(board)
}
