//! What is left of a board once its placed pieces stand.
//!
//! A line is a row or a column. It is open while it has no piece. A square is open if its row and
//! column are, no piece attacks it, and it is not blocked. Nothing here takes memory per square.

use super::{Chessboard, Columns};
use crate::puzzle::Result;

/// A row and a column, in half the room of a [`Square`](super::Square).
pub(super) type Spot = [u32; 2];

/// A row or a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Line {
    Row(u32),
    Column(u32),
}

/// A set of small numbers. At a bit each, the diagonals of a huge board stay in the cache.
#[derive(Clone)]
pub(super) struct Bits(Vec<u64>);

impl Bits {
    pub fn new(len: usize) -> Bits {
        Bits(vec![0; len.div_ceil(64)])
    }

    #[inline]
    pub fn has(&self, at: usize) -> bool {
        self.0[at / 64] >> (at % 64) & 1 == 1
    }

    /// Returns whether the number was in the set before.
    #[inline]
    pub fn set(&mut self, at: usize, value: bool) -> bool {
        let (word, bit) = (&mut self.0[at / 64], 1 << (at % 64));
        let had = *word & bit != 0;
        *word = if value { *word | bit } else { *word & !bit };
        had
    }
}

#[derive(Clone)]
pub(super) struct Open<'b> {
    pub board: &'b Chessboard,
    /// The open rows, ascending at first.
    pub rows: Vec<u32>,
    /// The open columns, ascending at first.
    pub columns: Vec<u32>,
    /// The diagonals that hold a queen, as [`Open::diagonals_of`] numbers them.
    taken: Bits,
}

impl<'b> Open<'b> {
    pub fn new(board: &'b Chessboard) -> Open<'b> {
        let mut used = [Bits::new(board.size), Bits::new(board.size)];
        for &(row, column) in &board.placed {
            used[0].set(row, true);
            used[1].set(column, true);
        }
        let [rows, columns] = used.map(|used| {
            let mut lines: Vec<u32> = (0..board.size as u32).collect();
            lines.retain(|&line| !used.has(line as usize));
            lines
        });
        let mut open = Open { board, rows, columns, taken: Bits::new(4 * board.size) };
        for &(row, column) in &board.placed {
            open.mark([row as u32, column as u32], true);
        }
        open
    }

    /// The placed pieces, as the start of a solution.
    pub fn placed_columns(&self) -> Columns {
        let mut columns = vec![None; self.board.size];
        self.board.placed.iter().for_each(|&(row, column)| columns[row] = Some(column as u32));
        columns
    }

    /// The rising and the falling diagonal of a square, as distinct numbers below four times the size.
    #[inline]
    pub fn diagonals_of(&self, [row, column]: Spot) -> [usize; 2] {
        [(row + column) as usize, 3 * self.board.size + row as usize - column as usize]
    }

    /// Notes that a piece now stands on a square, or no longer does. Its lines are the caller's to update.
    #[inline]
    pub fn mark(&mut self, spot: Spot, stands: bool) {
        if self.board.diagonals {
            for diagonal in self.diagonals_of(spot) {
                self.taken.set(diagonal, stands);
            }
        }
    }

    /// Whether the square of an open row and an open column is open.
    #[inline]
    pub fn admits(&self, spot: Spot) -> bool {
        !self.is_attacked(spot) & !self.board.is_blocked((spot[0] as usize, spot[1] as usize))
    }

    #[inline]
    fn is_attacked(&self, spot: Spot) -> bool {
        let [rising, falling] = self.diagonals_of(spot);
        self.taken.has(rising) | self.taken.has(falling)
    }

    /// The open squares of an open row, from the left. The columns must be ascending.
    pub fn in_row(&self, row: u32) -> impl Iterator<Item = Spot> {
        let from = |column: u32| self.columns.partition_point(|&open| open < column);
        let gaps = self.board.blocked.gaps(row as usize);
        gaps.flat_map(move |gap| &self.columns[from(gap.start)..from(gap.end)])
            .map(move |&column| [row, column])
            .filter(|&spot| !self.is_attacked(spot))
    }

    /// The open lines that have at most `few` open squares, each with those squares; rows first.
    /// The columns must be ascending.
    pub fn scarce_lines(
        &self,
        few: usize,
        check_time: impl Fn() -> Result<()>,
    ) -> Result<Vec<(Line, Vec<Spot>)>> {
        let Chessboard { size, blocked, diagonals, .. } = self.board;
        // A queen attacks at most two squares of a line along its diagonals.
        let attacked = if *diagonals { 2 * (size - self.columns.len()) } else { 0 };
        if blocked.len() + ((attacked + few) as u64) < self.rows.len() as u64 {
            return Ok(Vec::new());
        }
        // Where nearly all is blocked, listing what is not is quicker than looking down each column.
        let is_sparse = blocked.len() > (*size as u64).pow(2) / 10 * 9;
        let mut by_column: Vec<Spot> = Vec::new();
        if is_sparse {
            by_column.extend(self.rows.iter().flat_map(|&row| self.in_row(row)));
            by_column.sort_unstable_by_key(|&[row, column]| [column, row]);
        }
        let (mut scarce, mut spots) = (Vec::new(), Vec::new());
        let rows = self.rows.iter().map(|&row| Line::Row(row));
        let columns = self.columns.iter().map(|&column| Line::Column(column));
        for (at, line) in rows.chain(columns).enumerate() {
            if at % 64 == 0 {
                check_time()?;
            }
            spots.clear();
            match line {
                Line::Row(row) => spots.extend(self.in_row(row).take(few + 1)),
                Line::Column(column) if is_sparse => {
                    let from = &by_column[by_column.partition_point(|spot| spot[1] < column)..];
                    spots.extend(from.iter().take_while(|spot| spot[1] == column).take(few + 1));
                }
                Line::Column(column) => {
                    let all = self.rows.iter().map(|&row| [row, column]);
                    spots.extend(all.filter(|&spot| self.admits(spot)).take(few + 1));
                }
            }
            if spots.len() <= few {
                scarce.push((line, spots.clone()));
            }
        }
        Ok(scarce)
    }
}
