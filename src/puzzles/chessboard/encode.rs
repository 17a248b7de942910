//! The model of queens and rooks.
//!
//! A variable says that a piece stands on a square, and each row is a decision. With fewer pieces
//! than rows, a row may also choose to stay empty, and the empty rows are counted.
//!
//! A small board is modelled as in textbooks: the square in row r and column c, from 1, is variable
//! (r-1)k + c, and placed pieces and blocked squares are unit clauses. A larger board with such
//! givens has variables for its open squares alone, and one more that stands for all placed pieces.

use puzzlesat_encodings::{Lit, Model, Rule};
use puzzlesat_solver::budget::Reader;

use super::open::{Line, Open, Spot};
use super::refute::Contradiction;
use super::{Chessboard, Square};
use crate::puzzle::{Budget, Result};

/// Up to this many rows, every square has a variable, so that traces and explanations show them all.
const TEXTBOOK_ROWS: usize = 100;
/// The same for a dump, whose readers may count on the textbook's numbers.
const DUMPED_TEXTBOOK_ROWS: usize = 1000;

/// The name of the variable that stands for all placed pieces.
pub(super) const GIVENS: &str = "placed";

static ROW: Rule = Rule::new("row", "row {} holds exactly one piece");
static ROW_OR_EMPTY: Rule = Rule::new("row", "row {} holds at most one piece");
static COLUMN: Rule = Rule::new("column", "column {} holds exactly one piece");
static COLUMN_OR_EMPTY: Rule = Rule::new("column", "column {} holds at most one piece");
static FALLING: Rule = Rule::new(
    "diagonal",
    "queens may not share a diagonal, so the one down and right from row {}, column {} holds at most one",
);
static RISING: Rule = Rule::new(
    "diagonal",
    "queens may not share a diagonal, so the one down and left from row {}, column {} holds at most one",
);
static PLACED: Rule = Rule::new("placed", "a piece stands in row {}, column {}");
static ALL_PLACED: Rule = Rule::new("placed", "the placed pieces stand");
static BLOCKED: Rule = Rule::new("blocked", "row {}, column {} is blocked");
static PIECES: Rule = Rule::new("pieces", "the board holds {} pieces");

pub fn model(board: &Chessboard, budget: &Budget) -> Result<Model> {
    let textbook_rows =
        if budget.is_for(Reader::File) { DUMPED_TEXTBOOK_ROWS } else { TEXTBOOK_ROWS };
    if board.is_empty() || board.size <= textbook_rows || board.numbers_every_square {
        of_every_square(board, budget)
    } else {
        of_open_squares(board, budget)
    }
}

/// How many of a model's variables are squares. They come first.
pub fn square_count(model: &Model) -> usize {
    let is_square = |variable: usize| {
        model.map().choice(Lit::positive(variable)).is_some_and(|choice| choice.index().len() == 2)
    };
    (0..model.variables()).rfind(|&variable| is_square(variable)).map_or(0, |last| last + 1)
}

fn of_every_square(board: &Chessboard, budget: &Budget) -> Result<Model> {
    let size = board.size;
    admit_every_square(board, budget)?;
    let mut model = Model::new();
    let grid = model.grid(board.noun(), [("row", size), ("column", size)]);
    let lit = |square: Square| {
        if board.is_blocked(square) { Lit::FALSE } else { grid.lit(square.into()) }
    };
    let empty = (!board.is_full()).then(|| model.grid("empty", [("row", size)]));
    for row in 0..size {
        budget.check_time()?;
        // Blocked squares stay in their row, so that every variable belongs to a decision.
        let squares = (0..size).map(|column| {
            if budget.is_for(Reader::Search) { grid.lit([row, column]) } else { lit((row, column)) }
        });
        match empty {
            None => model.decide(ROW.at([row + 1]), squares),
            Some(empty) => {
                model.decide(ROW_OR_EMPTY.at([row + 1]), squares.chain([empty.lit([row])]))
            }
        }
    }
    for column in 0..size {
        let squares = (0..size).map(|row| lit((row, column)));
        match empty {
            None => model.exactly_one(COLUMN.at([column + 1]), squares),
            Some(_) => model.at_most_one(COLUMN_OR_EMPTY.at([column + 1]), squares),
        }
    }
    if board.diagonals {
        let top = (0..size).map(|column| (0, column));
        for (row, column) in top.clone().chain((1..size).map(|row| (row, 0))) {
            budget.check_time()?;
            model.at_most_one(
                FALLING.at([row + 1, column + 1]),
                (row..size).zip(column..size).map(lit),
            );
        }
        for (row, column) in top.chain((1..size).map(|row| (row, size - 1))) {
            model.at_most_one(
                RISING.at([row + 1, column + 1]),
                (row..size).zip((0..=column).rev()).map(lit),
            );
        }
    }
    if let Some(empty) = empty {
        count_empty_rows(&mut model, board, (0..size).map(|row| empty.lit([row])));
    }
    for &(row, column) in &board.placed {
        model.clause(PLACED.at([row + 1, column + 1]), [grid.lit([row, column])]);
    }
    for (row, column) in board.blocked.squares() {
        model.clause(BLOCKED.at([row + 1, column + 1]), [!grid.lit([row, column])]);
    }
    Ok(model)
}

fn of_open_squares(board: &Chessboard, budget: &Budget) -> Result<Model> {
    if let Some(contradiction) = board.contradiction(|| budget.check_time())? {
        // The constraint that has no square left is all that matters, however large the rest is.
        let mut model = Model::new();
        let tag = match contradiction {
            Contradiction::DeadLine(Line::Row(row)) => ROW.at([row as usize + 1]),
            Contradiction::DeadLine(Line::Column(column)) => COLUMN.at([column as usize + 1]),
            Contradiction::Pieces(_) => PIECES.at([board.pieces]),
        };
        model.exactly_one(tag, []);
        return Ok(model);
    }
    let open = Open::new(board);
    // Counting first refuses a board that is too open before its squares take memory.
    let mut squares = 0;
    for (done, &row) in (1..).zip(&open.rows) {
        squares += open.in_row(row).count() as u64;
        if admit(board, squares, 0, 0, budget).is_err() {
            squares = squares / done * open.rows.len() as u64 + done;
            break;
        }
    }
    admit(board, squares, squares, open.rows.len() as u64, budget)?;
    let spots: Vec<Spot> = open.rows.iter().flat_map(|&row| open.in_row(row)).collect();
    budget.check_time()?;
    let mut model = with_squares(board, &spots);
    let mut empty = Vec::new();
    if !board.is_full() {
        let rows = open.rows.iter().map(|&row| [row as usize]);
        empty = model.sparse("empty", [("row", board.size)], rows);
        let mut lits = (0..).map(Lit::positive).zip(&spots).peekable();
        for (&row, &empty) in open.rows.iter().zip(&empty) {
            let squares = std::iter::from_fn(|| Some(lits.next_if(|next| next.1[0] == row)?.0));
            model.decide(ROW_OR_EMPTY.at([row as usize + 1]), squares.chain([empty]));
        }
    }
    post_lines(&mut model, &open, &spots, |_| board.is_full());
    if !board.is_full() {
        count_empty_rows(&mut model, board, empty.into_iter());
    }
    let givens = model.grid(GIVENS, [("board", 1)]);
    model.decide(ALL_PLACED.at([]), [givens.lit([0])]);
    Ok(model)
}

/// A model with no constraint yet, whose variable i is the square `spots[i]`.
pub(super) fn with_squares(board: &Chessboard, spots: &[Spot]) -> Model {
    let mut model = Model::new();
    let axes = [("row", board.size), ("column", board.size)];
    model.sparse(board.noun(), axes, spots.iter().map(|spot| spot.map(|line| line as usize)));
    model
}

/// Allows one piece on each line and diagonal through the squares of [`with_squares`], and demands
/// one on each such line that `needs` it. The squares of a row must be neighbours in `spots`.
pub(super) fn post_lines(
    model: &mut Model,
    open: &Open,
    spots: &[Spot],
    needs: impl Fn(Line) -> bool,
) {
    let mut first = 0;
    for row in spots.chunk_by(|a, b| a[0] == b[0]) {
        let (lits, number) =
            ((first..first + row.len()).map(Lit::positive), row[0][0] as usize + 1);
        match needs(Line::Row(row[0][0])) {
            true => model.decide(ROW.at([number]), lits),
            false => model.at_most_one(ROW_OR_EMPTY.at([number]), lits),
        }
        first += row.len();
    }
    let last = open.board.size - 1;
    for direction in 0..if open.board.diagonals { 3 } else { 1 } {
        let line = |spot: Spot| match direction {
            0 => spot[1] as usize,
            _ => open.diagonals_of(spot)[direction - 1],
        };
        // The line in the high half and the variable in the low half sort as one number.
        let mut keyed: Vec<u64> = (0..)
            .zip(spots)
            .map(|(variable, &spot)| (line(spot) as u64) << 32 | variable)
            .collect();
        keyed.sort_unstable();
        for members in keyed.chunk_by(|a, b| a >> 32 == b >> 32) {
            let lits = members.iter().map(|&key| Lit::positive(key as u32 as usize));
            let [row, column] = spots[members[0] as u32 as usize].map(|line| line as usize);
            let (left, right) = (row.min(column), row.min(last - column));
            match direction {
                0 if needs(Line::Column(column as u32)) => {
                    model.exactly_one(COLUMN.at([column + 1]), lits)
                }
                _ if members.len() == 1 => {}
                0 => model.at_most_one(COLUMN_OR_EMPTY.at([column + 1]), lits),
                1 => model.at_most_one(RISING.at([row - right + 1, column + right + 1]), lits),
                _ => model.at_most_one(FALLING.at([row - left + 1, column - left + 1]), lits),
            }
        }
    }
}

fn count_empty_rows(model: &mut Model, board: &Chessboard, empty: impl Iterator<Item = Lit>) {
    let tag = PIECES.at([board.pieces]);
    match board.size.checked_sub(board.pieces).map(|rows| rows as u64) {
        Some(rows) => model.between(tag, empty.map(|lit| (lit, 1)), rows..=rows),
        None => model.clause(tag, []),
    }
}

pub(super) fn admit_every_square(board: &Chessboard, budget: &Budget) -> Result<()> {
    let size = board.size as u64;
    admit(board, size * size, size * size - board.blocked.len(), size, budget)
}

/// Refuses a model that is too large, judged by the `squares` that are spread over its `rows`.
fn admit(
    board: &Chessboard,
    variables: u64,
    squares: u64,
    rows: u64,
    budget: &Budget,
) -> Result<()> {
    let share = squares as f64 / (rows * rows).max(1) as f64;
    let line = |length: u64| budget.amo().clauses((length as f64 * share) as u64) as f64;
    // Diagonals come in every length; a sample of the lengths is close enough.
    let step = rows.div_ceil(100).max(1);
    let diagonals = (1..=rows).step_by(step as usize).map(line).sum::<f64>() * (4 * step) as f64;
    let clauses = 2.0 * rows as f64 * line(rows) + if board.diagonals { diagonals } else { 0.0 };
    let advice = match budget.options().whole && !budget.is_for(Reader::Search) {
        true => {
            "`solve` without ‹whole› works in blocks at any size, and ‹amo product› makes the fewest clauses"
        }
        false => {
            "use a smaller board; only `solve` works at any size, in blocks or by ‹engine min-conflicts›"
        }
    };
    budget.admit(variables, clauses as u64, advice)
}
