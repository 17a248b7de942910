//! The geometry of a grid. A cell is its number in reading order, from 0.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// One of a cell's four sides, or the direction through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Side {
    North,
    South,
    West,
    East,
}

impl Side {
    pub const ALL: [Side; 4] = [Side::North, Side::South, Side::West, Side::East];

    /// Its bit among the exits of a cell.
    pub const fn bit(self) -> u32 {
        1 << self as u32
    }

    pub fn opposite(self) -> Side {
        Side::ALL[self as usize ^ 1]
    }

    pub fn letter(self) -> char {
        ['n', 's', 'w', 'e'][self as usize]
    }

    /// The step across and down.
    pub fn offset(self) -> [f32; 2] {
        [[0.0, -1.0], [0.0, 1.0], [-1.0, 0.0], [1.0, 0.0]][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Size {
    pub rows: usize,
    pub columns: usize,
}

/// A row or a column, as it is seen from one side of the grid.
pub(crate) struct View {
    pub side: Side,
    /// Which row or column, from 0.
    pub number: usize,
    /// From that side inwards.
    pub cells: Vec<usize>,
}

impl View {
    /// Such as `row 3`.
    pub fn name(&self) -> String {
        let is_column = matches!(self.side, Side::North | Side::South);
        format!("{} {}", if is_column { "column" } else { "row" }, self.number + 1)
    }

    /// Where its clue stands, such as `left of row 3`.
    pub fn place(&self) -> String {
        format!("{} {}", ["above", "below", "left of", "right of"][self.side as usize], self.name())
    }
}

impl Size {
    pub fn area(self) -> usize {
        self.rows * self.columns
    }

    pub fn cells(self) -> Range<usize> {
        0..self.area()
    }

    pub fn cell(self, row: usize, column: usize) -> usize {
        row * self.columns + column
    }

    /// Row and column, from 0.
    pub fn split(self, cell: usize) -> [usize; 2] {
        [cell / self.columns, cell % self.columns]
    }

    /// Row and column as a sentence has them, from 1.
    pub fn place(self, cell: usize) -> [usize; 2] {
        [cell / self.columns + 1, cell % self.columns + 1]
    }

    /// The same, followed by one more number.
    pub fn place_and(self, cell: usize, number: u32) -> [usize; 3] {
        [cell / self.columns + 1, cell % self.columns + 1, number as usize]
    }

    pub fn name(self, cell: usize) -> String {
        let [row, column] = self.place(cell);
        format!("row {row}, column {column}")
    }

    /// As a drawing has it.
    pub fn xy(self, cell: usize) -> [u32; 2] {
        [(cell % self.columns) as u32, (cell / self.columns) as u32]
    }

    /// Where a half turn of the grid takes a cell.
    pub fn turned(self, cell: usize) -> usize {
        self.area() - 1 - cell
    }

    pub fn step(self, cell: usize, side: Side) -> Option<usize> {
        match side {
            Side::North => cell.checked_sub(self.columns),
            Side::South if cell + self.columns < self.area() => Some(cell + self.columns),
            Side::West if !cell.is_multiple_of(self.columns) => Some(cell - 1),
            Side::East if !(cell + 1).is_multiple_of(self.columns) => Some(cell + 1),
            _ => None,
        }
    }

    /// The cell so many rows down and columns across.
    pub fn moved(self, cell: usize, [down, across]: [isize; 2]) -> Option<usize> {
        let [row, column] = self.split(cell);
        let (row, column) = (row.checked_add_signed(down)?, column.checked_add_signed(across)?);
        (row < self.rows && column < self.columns).then(|| self.cell(row, column))
    }

    /// Where a half turn about a place of the lattice of points takes a cell.
    pub fn turned_about(self, point: usize, cell: usize) -> Option<usize> {
        let (width, own) = (2 * self.columns - 1, self.split(cell));
        let point = [point / width, point % width];
        self.moved(cell, [0, 1].map(|axis| point[axis] as isize - 2 * own[axis] as isize))
    }

    /// The cells that share a side with this one.
    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        Side::ALL.into_iter().filter_map(move |side| self.step(cell, side))
    }

    /// The cells within so many moves of a king, with the cell itself.
    pub fn near(self, cell: usize, moves: usize) -> impl Iterator<Item = usize> {
        let [row, column] = self.split(cell);
        let span = move |at: usize, end: usize| at.saturating_sub(moves)..end.min(at + moves + 1);
        span(row, self.rows)
            .flat_map(move |row| span(column, self.columns).map(move |at| self.cell(row, at)))
    }

    /// How many moves a king takes from one cell to the other.
    pub fn distance(self, from: usize, to: usize) -> usize {
        let (from, to) = (self.split(from), self.split(to));
        from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1]))
    }

    /// The cells beyond this one, up to the edge.
    pub fn ray(self, cell: usize, side: Side) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(self.step(cell, side), move |&at| self.step(at, side))
    }

    /// Each two cells that share a side.
    pub fn pairs(self) -> impl Iterator<Item = [usize; 2]> {
        self.cells().flat_map(move |cell| {
            let later = [self.step(cell, Side::East), self.step(cell, Side::South)];
            later.into_iter().flatten().map(move |other| [cell, other])
        })
    }

    /// The 2x2 cells from this one, in reading order.
    pub fn square(self, cell: usize) -> Option<[usize; 4]> {
        let (right, below) = (self.step(cell, Side::East)?, self.step(cell, Side::South)?);
        Some([cell, right, below, below + 1])
    }

    pub fn squares(self) -> impl Iterator<Item = [usize; 4]> {
        self.cells().filter_map(move |cell| self.square(cell))
    }

    /// The grid whose cells are the corners of this one.
    pub fn corners(self) -> Size {
        Size { rows: self.rows + 1, columns: self.columns + 1 }
    }

    /// The cells at a corner in reading order, with `None` beyond the edge.
    pub fn around_corner(self, corner: usize) -> [Option<usize>; 4] {
        let [row, column] = self.corners().split(corner);
        [[1, 1], [1, 0], [0, 1], [0, 0]].map(|[up, left]| {
            let (row, column) = (row.checked_sub(up)?, column.checked_sub(left)?);
            (row < self.rows && column < self.columns).then(|| self.cell(row, column))
        })
    }

    /// The one, two or four cells under a place of the lattice of points.
    pub fn under(self, point: usize) -> Vec<usize> {
        let (row, column) = (point / (2 * self.columns - 1), point % (2 * self.columns - 1));
        self.rectangle([[row / 2, column / 2], [row.div_ceil(2), column.div_ceil(2)]]).collect()
    }

    /// The places in [`Size::views`] of those from one side.
    pub fn views_from(self, side: Side) -> Range<usize> {
        let Size { rows, columns } = self;
        let ends = [0, columns, 2 * columns, 2 * columns + rows, 2 * (columns + rows)];
        ends[side as usize]..ends[side as usize + 1]
    }

    /// From the top, the bottom, the left and the right.
    pub fn views(self) -> impl Iterator<Item = View> {
        Side::ALL.into_iter().flat_map(move |side| {
            (0..self.views_from(side).len()).map(move |number| {
                let first = match side {
                    Side::North => number,
                    Side::South => self.cell(self.rows - 1, number),
                    Side::West => self.cell(number, 0),
                    Side::East => self.cell(number, self.columns - 1),
                };
                let cells = [first].into_iter().chain(self.ray(first, side.opposite())).collect();
                View { side, number, cells }
            })
        })
    }

    /// The columns and then the rows.
    pub fn lines(self) -> impl Iterator<Item = View> {
        self.views().filter(|view| matches!(view.side, Side::North | Side::West))
    }

    /// The connected parts of the cells that are `kept`, where only neighbours that are `joined`
    /// count. Each begins with its first cell.
    pub fn parts(
        self,
        kept: &dyn Fn(usize) -> bool,
        joined: &dyn Fn(usize, usize) -> bool,
    ) -> Vec<Vec<usize>> {
        let mut unseen: Vec<bool> = self.cells().map(kept).collect();
        let mut parts = Vec::new();
        for first in self.cells() {
            if !std::mem::take(&mut unseen[first]) {
                continue;
            }
            let (mut part, mut done) = (vec![first], 0);
            while let Some(&cell) = part.get(done) {
                for next in self.neighbours(cell) {
                    if unseen[next] && joined(cell, next) {
                        unseen[next] = false;
                        part.push(next);
                    }
                }
                done += 1;
            }
            parts.push(part);
        }
        parts
    }

    /// The connected parts of the cells that are `kept`.
    pub fn islands(self, kept: &dyn Fn(usize) -> bool) -> Vec<Vec<usize>> {
        self.parts(kept, &|_, _| true)
    }

    /// The connected parts in which all cells have one value.
    pub fn patches(self, values: &[u32]) -> Vec<Vec<usize>> {
        self.parts(&|_| true, &|a, b| values[a] == values[b])
    }

    /// The least and the greatest row and column of some cells.
    pub fn bounds(self, cells: &[usize]) -> [[usize; 2]; 2] {
        let along = |axis: usize| cells.iter().map(move |&cell| self.split(cell)[axis]);
        [
            [0, 1].map(|at| along(at).min().unwrap_or(0)),
            [0, 1].map(|at| along(at).max().unwrap_or(0)),
        ]
    }

    /// The cells from one row and column to another, both included.
    pub fn rectangle(self, [from, to]: [[usize; 2]; 2]) -> impl Iterator<Item = usize> + Clone {
        (from[0]..=to[0]).flat_map(move |row| self.cell(row, from[1])..=self.cell(row, to[1]))
    }
}

/// The cells of each number, for numbers from 0.
pub(crate) fn members(numbers: &[u32]) -> Vec<Vec<usize>> {
    let mut members = vec![Vec::new(); numbers.iter().max().map_or(0, |&most| most as usize + 1)];
    numbers.iter().enumerate().for_each(|(cell, &number)| members[number as usize].push(cell));
    members
}

/// Names as numbers from 0, in the order in which they are first met.
pub(crate) fn numbered<T: Eq + std::hash::Hash>(names: impl IntoIterator<Item = T>) -> Vec<u32> {
    let mut numbers = std::collections::HashMap::new();
    let number = |name| {
        let next = numbers.len() as u32;
        *numbers.entry(name).or_insert(next)
    };
    names.into_iter().map(number).collect()
}
