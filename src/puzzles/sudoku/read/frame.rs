//! A grid whose blanks are spaces. Only the columns in which its values stand say where they belong,
//! so its lines are held back until all are known.

use super::cell::Cell;
use super::row::{LONGEST_UNSEPARATED_ROW, common};
use crate::input::grid::is_bar;
use crate::puzzles::sudoku::MAX_SIZE;

pub(super) const SPACES_ARE_BLANKS: &str = "spaces are read as blanks";

/// The lines of such a grid so far, each with its number.
#[derive(Default)]
pub(super) struct Frame {
    lines: Vec<(usize, String)>,
    /// Whether its rows have a bar at both ends.
    is_closed: bool,
}

impl Frame {
    /// Holds back a row that shows no blank, or one border after such a row.
    pub fn takes(&mut self, text: &str, line: usize) -> bool {
        let is_taken = match self.lines.last() {
            None => {
                self.is_closed = is_closed_row(text);
                self.is_row(text) && !text.trim().is_empty()
            }
            Some(_) if self.lines.len() == 2 * MAX_SIZE => false,
            Some((_, last)) => self.is_row(text) || (self.is_row(last) && is_border(text)),
        };
        if is_taken {
            self.lines.push((line, text.to_owned()));
        }
        is_taken
    }

    fn is_row(&self, text: &str) -> bool {
        let is_open_row = (2..=LONGEST_UNSEPARATED_ROW).contains(&text.len())
            && text.chars().all(|c| matches!(c, '1'..='9' | ' ' | '|'));
        if self.is_closed { is_closed_row(text) } else { is_open_row && !is_closed_row(text) }
    }

    /// The lines that were held back, and whether a dot was put for each blank that is only spaces.
    pub fn finish(&mut self) -> (Vec<(usize, String)>, bool) {
        let mut lines = std::mem::take(&mut self.lines);
        if lines.is_empty() {
            return (lines, false);
        }
        let rows: Vec<&mut String> =
            lines.iter_mut().map(|line| &mut line.1).filter(|text| self.is_row(text)).collect();
        let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        let closed_by = |&(left, right): &(&str, &str)| {
            let all =
                rows.iter().map(|row| dotted(&format!("{left}{row:width$}{right}"), rows.len()));
            // Blanks only at the ends of rows are rather cells that were forgotten.
            let has_blank = |row: &String| {
                self.is_closed && row.contains('.')
                    || row.trim_end_matches(['.', ' ', '|']).contains('.')
            };
            all.collect::<Option<Vec<String>>>()
                .filter(|all| all.len() > 3 && all.iter().any(has_blank))
        };
        let ends: &[_] = if self.is_closed { &[("", "")] } else { &[("| ", " |"), ("|", "|")] };
        let dotted = ends.iter().find_map(closed_by);
        let is_dotted = dotted.is_some();
        rows.into_iter().zip(dotted.unwrap_or_default()).for_each(|(row, dotted)| *row = dotted);
        (lines, is_dotted)
    }
}

fn is_closed_row(text: &str) -> bool {
    let is_wall = |c: char| is_bar(c) && !"{}()/".contains(c);
    let inner = text.trim().strip_prefix(is_wall).and_then(|rest| rest.strip_suffix(is_wall));
    inner.is_some_and(|inner| {
        inner.chars().all(|c| c.is_ascii_alphanumeric() || c == ' ' || is_wall(c))
    })
}

fn is_border(text: &str) -> bool {
    text.contains(['-', '=', '─', '━', '═']) && !text.contains(char::is_alphanumeric)
}

/// The row as `size` cells of equal width, if it divides that way.
fn dotted(row: &str, size: usize) -> Option<String> {
    let boxes: Vec<&str> = row.trim().split(is_bar).filter(|part| !part.is_empty()).collect();
    let width = common(boxes.iter().map(|part| part.len()))?;
    let cells = size.is_multiple_of(boxes.len()).then(|| size / boxes.len())?;
    // Cells one character wide fill their box; wider ones leave a space before the next bar.
    let stride = Some(width / cells).filter(|&stride| stride > 1 || width == cells)?;
    let mut dotted = String::from("|");
    for part in boxes {
        for cell in (0..cells).map(|at| part[at * stride..][..stride].trim()) {
            (Cell::of_token(cell) != Cell::Unreadable).then_some(())?;
            dotted.extend([" ", if cell.is_empty() { "." } else { cell }]);
        }
        dotted += " |";
        let is_cut =
            |at: usize| stride > 1 && !part[at * stride - 1..].chars().take(2).any(|c| c == ' ');
        (part[cells * stride..].trim().is_empty() && !(1..cells).any(is_cut)).then_some(())?;
    }
    Some(dotted)
}
