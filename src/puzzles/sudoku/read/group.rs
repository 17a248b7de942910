//! The second stage: groups a stream of rows into grids, looking at most two grids ahead.

use std::collections::VecDeque;
use std::iter::Fuse;

use super::assemble::Piece;
use super::row::{Doubt, LONGEST_UNSEPARATED_ROW, Row};
use super::scan::{Item, Items};
use super::style::{Role, SAMPLE_ROWS, Style};
use super::{Layout, grid};
use crate::input::shown;
use crate::puzzle::Error;
use crate::puzzles::sudoku::{MAX_SIZE, default_box};

pub(super) struct Grouper<I> {
    items: Fuse<I>,
    ahead: Items,
    ready: VecDeque<Piece>,
    layout: Layout,
    /// The boxes that the input itself last stated.
    stated_boxes: Option<(usize, usize)>,
    has_used_boxes: bool,
    /// Those in a line such as `2 3`, which holds for the next grid only.
    next_boxes: Option<(usize, usize)>,
    /// Whether the last rows were whole puzzles, so that the end of a list is read like its start.
    in_list: bool,
}

impl<I: Iterator<Item = Item>> Iterator for Grouper<I> {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        while self.ready.is_empty() {
            match self.take_item()? {
                Item::Break => self.in_list = false,
                Item::Boxes(boxes, line) => {
                    let unused = self.stated_boxes.filter(|_| !self.has_used_boxes);
                    (self.stated_boxes, self.has_used_boxes, self.in_list) = (boxes, false, false);
                    if let Some((rows, columns)) = unused.filter(|_| unused != boxes) {
                        let cause = format!(
                            "this replaces the boxes of {rows}x{columns}, which no grid has used; keep one"
                        );
                        return Some(Piece::Grid(line, Err(Error::at_line(line, cause))));
                    }
                }
                Item::Piece(piece) => {
                    self.in_list &= matches!(piece, Piece::Grid(..));
                    return Some(piece);
                }
                Item::Row(row) if self.is_surely_whole(&row) => self.add_whole(row),
                row @ Item::Row(_) => {
                    self.ahead.push_front(row);
                    self.read_rows();
                }
            }
        }
        self.ready.pop_front()
    }
}

impl<I: Iterator<Item = Item>> Grouper<I> {
    pub fn new(items: I, layout: Layout) -> Self {
        let (ahead, ready) = Default::default();
        Grouper {
            items: items.fuse(),
            ahead,
            ready,
            layout,
            stated_boxes: None,
            has_used_boxes: false,
            next_boxes: None,
            in_list: false,
        }
    }

    fn take_item(&mut self) -> Option<Item> {
        self.ahead.pop_front().or_else(|| self.items.next())
    }

    /// The next item, if it is a row that could be part of a grid.
    fn take_row(&mut self) -> Option<Row> {
        match self.take_item()? {
            Item::Row(row) if !self.is_surely_whole(&row) => Some(row),
            other => {
                self.ahead.push_front(other);
                None
            }
        }
    }

    fn put_back(&mut self, rows: Vec<Row>) {
        rows.into_iter().rev().for_each(|row| self.ahead.push_front(Item::Row(row)));
    }

    fn is_surely_whole(&self, row: &Row) -> bool {
        let width = row.cells.len();
        // A row of the largest grid may have a label, or a separator at its end.
        let longest_row = if row.unseparated { LONGEST_UNSEPARATED_ROW } else { MAX_SIZE + 1 };
        row.doubt != Doubt::Border
            && self.layout.size != Some(width)
            && (width > longest_row
                || (self.layout.size.is_some() && self.layout.size == row.side()))
    }

    /// Adds a row that is too long for a grid. If more like it follow than the largest grid has,
    /// and none repeats a clue as whole puzzles do, they are one grid past the limit.
    fn add_whole(&mut self, first: Row) {
        let width = first.cells.len();
        if width <= MAX_SIZE || self.layout.size.is_some() || repeats_a_clue(&first) {
            return self.add(vec![first], None);
        }
        let (line, mut rows, mut count) = (first.line, vec![first], 1);
        while let Some(item) = self.take_item() {
            match item {
                Item::Row(row)
                    if row.cells.len() == width && (count > MAX_SIZE || !repeats_a_clue(&row)) =>
                {
                    count += 1;
                    rows.extend((count <= MAX_SIZE).then_some(row));
                }
                other => {
                    self.ahead.push_front(other);
                    break;
                }
            }
        }
        match count > MAX_SIZE {
            true => self.ready.push_back(Piece::Grid(line, Err(grid::too_large(line)))),
            false => rows.into_iter().for_each(|row| self.add(vec![row], None)),
        }
    }

    /// Adds the grid of this size with these rows, or else the one that is all in the first row.
    fn add(&mut self, mut rows: Vec<Row>, size: Option<usize>) {
        let (line, stated) = (rows[0].line, self.next_boxes.take().or(self.stated_boxes));
        let has_used_boxes = std::mem::replace(&mut self.has_used_boxes, true);
        let mut notes: Vec<String> =
            rows.iter_mut().flat_map(|row| std::mem::take(&mut row.notes)).collect();
        let draft = match size {
            Some(size) => grid::of_rows(&rows, size, &self.layout, &mut notes),
            None => grid::of_line(&rows[0], &self.layout, &mut notes),
        };
        let draft = draft.and_then(|mut draft| {
            let size = draft.clues.nrows();
            match stated {
                Some((rows, columns)) if rows.checked_mul(columns) == Some(size) => {
                    draft.boxes = stated
                }
                Some((rows, columns)) if !has_used_boxes => {
                    let cause = format!("boxes of {rows}x{columns} do not suit {size} rows");
                    return Err(Error::input(format!(
                        "{cause}; correct the line that states them"
                    )));
                }
                // A list may go on with grids of another size.
                Some((rows, columns)) => notes.push(format!(
                    "boxes of {rows}x{columns} do not suit {size} rows, and are not used"
                )),
                None => {}
            }
            Ok(draft)
        });
        self.ready.push_back(Piece::Grid(line, draft));
        self.ready.extend(notes.into_iter().map(|note| Piece::Note(line, note)));
    }

    /// Reads a grid or a stretch of a list. Always uses up at least one row.
    fn read_rows(&mut self) {
        let sample: Vec<Row> = std::iter::from_fn(|| self.take_row()).take(SAMPLE_ROWS).collect();
        let style = Style::of(&sample.iter().collect::<Vec<_>>());
        self.put_back(sample);
        let size = self.layout.size.unwrap_or(style.width).clamp(1, MAX_SIZE + 1);
        let mut rows = self.gather(&style, 2 * size + 1);
        if rows.is_empty() {
            return;
        }
        self.in_list = self.is_list(&rows, style.width);
        if self.in_list {
            let is_alone = rows.len() == 1;
            for row in rows.into_iter().filter(|row| !row.is_void() || is_alone) {
                self.add(vec![row], None);
            }
            return;
        }
        let size =
            grid::drop_frame(&mut rows).filter(|_| self.layout.size.is_none()).unwrap_or(size);
        let rest = grid::split_off_first(&mut rows, size);
        self.put_back(rest);
        let Some(last) = rows.last() else { return };
        // A grid that ends early may have a row so mistyped that it was taken for words.
        let words = match self.ahead.front() {
            Some(Item::Piece(Piece::Words(line, text))) => Some((*line, text)),
            Some(Item::Row(row)) if row.doubt == Doubt::Title => Some((row.line, &row.text)),
            _ => None,
        };
        let is_short = rows.len() < size && rows.iter().all(|row| row.cells.len() == size);
        match words.filter(|words| is_short && words.0 == last.line + 1) {
            Some((line, text)) => {
                let (text, count) = (shown(text), rows.len());
                let cause = format!(
                    "`{text}` is not a row, and the grid above has only {count} of its {size}"
                );
                self.ready.push_back(Piece::Grid(rows[0].line, Err(Error::at_line(line, cause))));
            }
            None => self.add(rows, Some(size)),
        }
    }

    fn gather(&mut self, style: &Style, most: usize) -> Vec<Row> {
        let mut rows = Vec::new();
        let mut after_border = false;
        while rows.len() < most
            && let Some(mut row) = self.take_row()
        {
            style.trim(&mut row);
            match style.role(&row) {
                Role::Border => after_border = true,
                role if !rows.is_empty()
                    && (matches!(role, Role::Title) || row.states_size(style.width)) =>
                {
                    self.put_back(vec![row]);
                    break;
                }
                _ if row.states_size(style.width) => {
                    let pair = row.numbers.and_then(|(rows, columns)| Some((rows, columns?)));
                    self.next_boxes = pair
                        .filter(|&(rows, columns)| rows * columns == style.width)
                        .or(self.next_boxes);
                    break;
                }
                Role::Title => {
                    self.ready.push_back(Piece::Words(row.line, row.text));
                    break;
                }
                Role::Row => {
                    row.after_border |= after_border;
                    row.after_gap |= std::mem::take(&mut after_border);
                    rows.push(row);
                }
            }
        }
        rows
    }

    /// Whether each of these rows is a puzzle, as 16 cells may be a 4x4 or a row of a 16x16.
    fn is_list(&self, rows: &[Row], width: usize) -> bool {
        let side = width.isqrt();
        let boxes = self.layout.boxes.or(self.stated_boxes);
        let boxed_size = boxes.map(|(rows, columns)| rows.saturating_mul(columns));
        if side * side != width || side < 2 || self.layout.size.or(boxed_size) == Some(width) {
            return false;
        }
        if self.layout.size.or(boxed_size) == Some(side) {
            return true;
        }
        let most =
            |test: fn(&Row) -> bool| 2 * rows.iter().filter(|row| test(row)).count() > rows.len();
        let is_square = rows.len() == width && !self.in_list;
        match rows {
            // Its size may be prime if regions follow, but nine cells are rather a lone row.
            [_] => side > 3,
            _ => {
                default_box(side).is_ok()
                    && most(Row::could_be_whole)
                    && (!is_square || most(repeats_a_clue))
            }
        }
    }
}

fn repeats_a_clue(row: &Row) -> bool {
    let mut clues: Vec<usize> = row.cells.iter().map(|cell| cell.rank()).collect();
    clues.sort_unstable();
    clues.windows(2).any(|pair| pair[0] > 0 && pair[0] == pair[1])
}
