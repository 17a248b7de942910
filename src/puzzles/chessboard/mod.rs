//! Queens and rooks: place pieces so that none attacks another.
//!
//! A solution gives each row its column, from 0, or `None` for an empty row.

mod blocked;
mod check;
mod encode;
pub(crate) mod family;
mod generate;
mod interactive;
mod open;
pub(crate) mod present;
mod read;
mod refute;
pub(crate) mod solve;
mod stored;
mod symmetry;

use puzzlesat_encodings::{Assignment, Choice, Lit, Model};

pub(crate) use crate::input::squares::Square;
use crate::puzzle::drawing::{Board, Drawing, Mark, Role};
use crate::puzzle::strategy::Methods;
use crate::puzzle::{Budget, Culprit, Error, Puzzle, Result};
use blocked::Blocked;

/// The most rows that a board may have.
pub(crate) const MAX_SIZE: usize = 20_000_000;
/// The most rows that a drawn board may have.
pub(crate) const MAX_DRAWN_SIZE: usize = 4000;

/// For each row its column.
pub(crate) type Columns = Vec<Option<u32>>;

/// A board to fill with queens or rooks, so that none attacks another.
///
/// A solution gives each row its column, from 0, or `None` for an empty row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chessboard {
    pub(crate) size: usize,
    /// Queens attack along diagonals; rooks do not.
    pub(crate) diagonals: bool,
    pub(crate) pieces: usize,
    /// In row-major order.
    pub(crate) placed: Vec<Square>,
    blocked: Blocked,
    /// Whether the model has a variable for every square, however few are open.
    numbers_every_square: bool,
    notes: Notes,
}

/// How a board's file was read. Boards are equal whatever their notes.
#[derive(Clone, Debug, Default, Eq)]
struct Notes(Vec<String>);

impl PartialEq for Notes {
    fn eq(&self, _: &Notes) -> bool {
        true
    }
}

impl Chessboard {
    /// An empty board for `size` queens.
    pub fn queens(size: usize) -> Result<Chessboard> {
        Chessboard::empty(size, true)
    }

    /// An empty board for `size` rooks.
    pub fn rooks(size: usize) -> Result<Chessboard> {
        Chessboard::empty(size, false)
    }

    /// Asks for this many pieces, placed ones included, instead of one per row.
    pub fn with_pieces(self, pieces: usize) -> Chessboard {
        Chessboard { pieces, ..self }
    }

    /// Places pieces on these squares, each a row and a column from 0. Pieces that attack each
    /// other make a board with no solution; a square that is blocked or off the board is an error.
    ///
    /// ```
    /// let board = puzzlesat::Chessboard::queens(8)?.with_placed([(0, 0)])?.with_blocked([(1, 4)])?;
    /// assert_eq!(puzzlesat::count(&board, &Default::default())?.count, Some(3u8.into()));
    /// # Ok::<(), puzzlesat::Error>(())
    /// ```
    pub fn with_placed(
        mut self,
        squares: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Chessboard> {
        let placed = std::mem::take(&mut self.placed).into_iter().chain(squares);
        Chessboard { placed: self.in_order(placed)?, ..self }.with_no_piece_blocked()
    }

    /// Blocks these squares, each a row and a column from 0. Nothing may stand on a blocked square,
    /// but attacks pass through it.
    pub fn with_blocked(
        self,
        squares: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Chessboard> {
        let more = self.in_order(squares)?;
        if more.is_empty() {
            return Ok(self);
        }
        Chessboard { blocked: self.blocked.with(more), ..self }.with_no_piece_blocked()
    }

    /// The squares of the placed pieces, in row-major order.
    pub fn placed(&self) -> &[(usize, usize)] {
        &self.placed
    }

    /// The blocked squares, in row-major order.
    pub fn blocked(&self) -> impl Iterator<Item = (usize, usize)> {
        self.blocked.squares()
    }

    /// The number of rows and of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    pub(crate) fn empty(size: usize, diagonals: bool) -> Result<Chessboard> {
        if !(1..=MAX_SIZE).contains(&size) {
            return Err(Error::input(format!("a board has 1 to {MAX_SIZE} rows, not {size}")));
        }
        Ok(Chessboard {
            size,
            diagonals,
            pieces: size,
            placed: Vec::new(),
            blocked: Blocked::none(size),
            numbers_every_square: false,
            notes: Notes::default(),
        })
    }

    /// The square in a row and a column that count from `first`.
    fn square_at(&self, [row, column]: [i64; 2], first: i64) -> Result<Square> {
        let lines = first..first + self.size as i64;
        if lines.contains(&row) && lines.contains(&column) {
            return Ok(((row - first) as usize, (column - first) as usize));
        }
        let last = lines.end - 1;
        Err(Error::input(format!(
            "row {row}, column {column} is off the board; both go from {first} to {last}"
        )))
    }

    /// Squares of the board in row-major order, each once.
    fn in_order(&self, squares: impl IntoIterator<Item = Square>) -> Result<Vec<Square>> {
        let signed = |line: usize| i64::try_from(line).unwrap_or(i64::MAX);
        let on_board = |(row, column): Square| self.square_at([row, column].map(signed), 0);
        let mut squares = squares.into_iter().map(on_board).collect::<Result<Vec<_>>>()?;
        squares.sort_unstable();
        squares.dedup();
        Ok(squares)
    }

    fn with_no_piece_blocked(self) -> Result<Chessboard> {
        match self.placed.iter().find(|&&square| self.is_blocked(square)) {
            Some((row, column)) => Err(Error::input(format!(
                "row {}, column {} is both placed and blocked; drop one of the two",
                row + 1,
                column + 1
            ))),
            None => Ok(self),
        }
    }

    #[inline]
    pub(crate) fn is_blocked(&self, square: Square) -> bool {
        !self.blocked.is_empty() && self.blocked.contains(square)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.placed.is_empty() && self.blocked.is_empty()
    }

    /// Whether every row and every column gets a piece.
    pub(crate) fn is_full(&self) -> bool {
        self.pieces == self.size
    }

    pub(crate) fn noun(&self) -> &'static str {
        if self.diagonals { "queen" } else { "rook" }
    }

    pub(crate) fn figure(&self, (row, column): Square, role: Role) -> Mark {
        Mark::Figure {
            at: [column as u32, row as u32],
            glyph: if self.diagonals { '♛' } else { '♜' },
            role,
        }
    }

    /// The solution with pieces on these squares, unless two share a row.
    pub(crate) fn columns_of(
        &self,
        squares: impl IntoIterator<Item = Square>,
    ) -> Result<Columns, String> {
        let mut columns = vec![None; self.size];
        for (row, column) in squares {
            let slot =
                columns.get_mut(row).ok_or_else(|| format!("row {} is off the board", row + 1))?;
            if let Some(other) = slot.replace(u32::try_from(column).unwrap_or(u32::MAX)) {
                return Err(self.attack((row, other as usize), (row, column)));
            }
        }
        Ok(columns)
    }
}

pub(crate) fn squares(columns: &Columns) -> impl Iterator<Item = Square> + Clone {
    columns.iter().enumerate().filter_map(|(row, column)| Some((row, (*column)? as usize)))
}

impl Puzzle for Chessboard {
    type Solution = Vec<Option<u32>>;

    fn name(&self) -> &'static str {
        if self.diagonals { "queens" } else { "rooks" }
    }

    fn encode(&self, budget: &Budget) -> Result<Model> {
        encode::model(self, budget)
    }

    fn decode(&self, assignment: Assignment) -> Result<Columns, String> {
        let chosen = assignment.chosen(self.noun()).map(|[row, column]| (row, column));
        let has_givens = assignment.chosen::<1>(encode::GIVENS).next().is_some();
        self.columns_of(chosen.chain(self.placed.iter().copied().filter(|_| has_givens)))
    }

    fn check(&self, columns: &Columns) -> Vec<String> {
        if columns.len() != self.size {
            return vec![format!(
                "the solution has {} rows, but the board has {}",
                columns.len(),
                self.size
            )];
        }
        self.check_squares(squares(columns))
    }

    fn draw(&self, columns: Option<&Columns>) -> Drawing {
        let mut drawing = Drawing::new(self.size as u32, self.size as u32, Board::Chess);
        let blocked = |(row, column): Square| Mark::Shade {
            at: [column as u32, row as u32],
            role: Role::Blocked,
        };
        drawing.marks.extend(self.blocked().map(blocked));
        drawing.marks.extend(self.placed.iter().map(|&square| self.figure(square, Role::Given)));
        let found = columns
            .into_iter()
            .flat_map(squares)
            .filter(|square| self.placed.binary_search(square).is_err());
        drawing.marks.extend(found.map(|square| self.figure(square, Role::Found)));
        drawing
    }

    fn instance(&self) -> String {
        self.stored()
    }

    fn draw_choice(&self, choice: Choice, role: Role) -> Option<Mark> {
        let &[row, column] = choice.index() else { return None };
        Some(match role {
            Role::Pruned => Mark::Shade { at: [column as u32, row as u32], role },
            _ => self.figure((row, column), role),
        })
    }

    fn name_choice(&self, choice: Choice) -> String {
        match *choice.index() {
            [row, column] => format!("a {} in row {}, column {}", self.noun(), row + 1, column + 1),
            _ if choice.name() == encode::GIVENS => format!("the placed {}s", self.noun()),
            _ => format!("no {} in row {}", self.noun(), choice.index()[0] + 1),
        }
    }

    fn textbook(&self, budget: &Budget) -> Result<(Model, usize)> {
        let every_square = Chessboard { numbers_every_square: true, ..self.clone() };
        Ok((every_square.encode(budget)?, self.size * self.size))
    }

    fn symmetries(&self, model: &Model) -> Vec<Vec<Lit>> {
        // "This row is empty" has no image when rows become columns.
        if self.is_full() { self.variable_images(model) } else { Vec::new() }
    }

    fn givens(&self) -> Vec<Culprit> {
        self.placed
            .iter()
            .map(|&(row, column)| Culprit::at(format!("the {}", self.noun()), row, column))
            .collect()
    }

    fn keeping(&self, givens: &[usize]) -> Option<Chessboard> {
        Some(Chessboard {
            placed: givens.iter().map(|&at| self.placed[at]).collect(),
            ..self.clone()
        })
    }

    fn draw_conflict(&self, givens: &[usize]) -> Drawing {
        let mut blamed: Vec<Square> = givens.iter().map(|&at| self.placed[at]).collect();
        blamed.sort_unstable();
        let innocent = self
            .placed
            .iter()
            .copied()
            .filter(|square| blamed.binary_search(square).is_err())
            .collect();
        let mut drawing = Chessboard { placed: innocent, ..self.clone() }.draw(None);
        drawing.marks.extend(blamed.iter().map(|&square| self.figure(square, Role::Conflict)));
        self.mark_attacks(blamed.iter().copied(), &mut drawing);
        drawing
    }

    fn methods() -> Methods<Self> {
        Methods(&solve::ChessboardStrategy)
    }
}
