//! Sudoku of any size, with square or rectangular boxes, and with any of the variants' rules.

mod alphabet;
mod bitmask;
mod candidates;
mod check;
mod digits;
mod draw;
mod edit;
mod encode;
pub(crate) mod family;
pub(crate) mod generate;
mod hint;
mod interactive;
mod killer;
mod matching;
mod pairs;
mod present;
pub(crate) mod read;
mod rules;
mod solve;
mod textbook;
mod write;

use ndarray::Array2;
use puzzlesat_encodings::{Assignment, Choice, Model};
use serde::{Deserialize, Serialize};

pub(crate) use alphabet::Alphabet;
pub(crate) use candidates::Candidates;
pub(crate) use digits::Digits;

use self::rules::Rules;
use crate::puzzle::drawing::{Drawing, Mark, Role};
use crate::puzzle::strategy::Methods;
use crate::puzzle::{Budget, Culprit, Error, Options, Outcome, Puzzle, Result, Status};

/// The most rows that a grid may have.
pub(crate) const MAX_SIZE: usize = 256;

/// A Sudoku: every row, column and box must hold each value once, and any further
/// [rules](Sudoku::with_rules) must hold too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sudoku {
    /// Values from 1; 0 is a blank.
    pub(crate) clues: Array2<u16>,
    pub(crate) box_rows: usize,
    pub(crate) box_columns: usize,
    pub(crate) alphabet: Alphabet,
    pub(crate) rules: Rules,
    reading: Reading,
}

/// How a puzzle was read. It does not make two puzzles differ.
#[derive(Clone, Debug, Default, Eq)]
struct Reading {
    notes: Vec<String>,
    /// Whether the boxes are wide only by default, and might have been meant tall.
    has_guessed_boxes: bool,
    /// Why to refuse the puzzle, unless its rules leave exactly one solution: a link's prose or
    /// drawings may stand for one more.
    doubt: Option<String>,
}

impl PartialEq for Reading {
    fn eq(&self, _: &Reading) -> bool {
        true
    }
}

impl Sudoku {
    /// A puzzle with these clues, where 0 is a blank. Boxes are as near to square as the size
    /// allows, and wider than high.
    pub fn new(clues: Array2<u16>) -> Result<Sudoku> {
        let (rows, columns) = default_box(clues.nrows())?;
        Sudoku::with_boxes(clues, rows, columns)
    }

    /// A puzzle with these clues, and boxes of this many rows and columns.
    pub fn with_boxes(clues: Array2<u16>, box_rows: usize, box_columns: usize) -> Result<Sudoku> {
        let size = clues.nrows();
        check_size(size)?;
        if clues.ncols() != size {
            return Err(Error::input(format!(
                "{size} rows of {} cells are not a square",
                clues.ncols()
            )));
        }
        if box_rows.checked_mul(box_columns) != Some(size) {
            return Err(Error::input(format!(
                "a {box_rows}x{box_columns} box does not suit {size} rows; rows times columns must be {size}"
            )));
        }
        // Finding the highest is much quicker than the search for its place.
        if usize::from(clues.fold(0, |highest, &value| value.max(highest))) > size
            && let Some((at, value)) =
                clues.iter().enumerate().find(|cell| usize::from(*cell.1) > size)
        {
            let (row, column) = (at / size + 1, at % size + 1);
            return Err(Error::input(format!(
                "row {row}, column {column}: {value} is not between 1 and {size}"
            )));
        }
        let clues = if clues.is_standard_layout() {
            clues
        } else {
            clues.as_standard_layout().into_owned()
        };
        let (alphabet, rules, reading) = Default::default();
        Ok(Sudoku { clues, box_rows, box_columns, alphabet, rules, reading })
    }

    /// A grid with no clues.
    pub fn empty(size: usize) -> Result<Sudoku> {
        check_size(size)?;
        Sudoku::new(Array2::zeros((size, size)))
    }

    /// The number of rows, of columns and of values.
    pub fn size(&self) -> usize {
        self.clues.nrows()
    }

    /// The clues, where 0 is a blank.
    pub fn clues(&self) -> &Array2<u16> {
        &self.clues
    }

    /// The puzzle with these rules as well, written as they are in a file. A line names every cell
    /// that it passes, or says `jump`.
    ///
    /// ```
    /// let killer = puzzlesat::Sudoku::empty(4)?.with_rules("diagonals\ncage 3 r1c1 r1c2")?;
    /// let count = puzzlesat::count(&killer, &puzzlesat::Options::default())?;
    /// assert_eq!(count.count, Some(8u8.into()));
    /// # Ok::<(), puzzlesat::Error>(())
    /// ```
    pub fn with_rules(self, text: &str) -> Result<Sudoku> {
        self.stating(rules::typed_statements(text)?)
    }

    /// Its rules beyond rows, columns and boxes, each as a line that [`Sudoku::with_rules`] reads.
    pub fn rules(&self) -> Vec<String> {
        self.rules.statements().map(rules::Statement::typed).collect()
    }

    /// Whether it has only rows, columns and boxes, as all fast paths assume.
    pub(crate) fn is_plain(&self) -> bool {
        self.rules.is_empty()
    }

    /// The same boxes, alphabet and rules with other clues, which the caller vouches for.
    pub(crate) fn with_clues(&self, clues: Array2<u16>) -> Sudoku {
        let (alphabet, rules) = (self.alphabet.clone(), self.rules.clone());
        Sudoku { clues, alphabet, rules, reading: Reading::default(), ..*self }
    }

    /// The puzzle with tall boxes in place of wide ones, if nobody has said which are meant.
    fn with_turned_boxes(&self) -> Option<Sudoku> {
        self.reading.has_guessed_boxes.then(|| {
            let (box_rows, box_columns) = (self.box_columns, self.box_rows);
            let plain = Sudoku {
                box_rows,
                box_columns,
                rules: Rules::default(),
                ..self.with_clues(self.clues.clone())
            };
            plain.stating(self.rules.statements().cloned().collect()).ok()
        })?
    }

    /// Refuses a puzzle that seems to have a rule which could not be read.
    fn check_doubt(&self, options: &Options) -> Result<()> {
        let Some(doubt) = &self.reading.doubt else { return Ok(()) };
        let outcome = crate::jobs::solve_asking(self, true, &options.limits())?;
        match (outcome.unique, outcome.status) {
            (Some(true), _) => Ok(()),
            (Some(false), _) | (_, Status::Unsatisfiable) => Err(Error::input(doubt)),
            _ => Err(Error::Stopped),
        }
    }

    /// The cells with a clue, in reading order.
    fn filled(&self) -> impl Iterator<Item = ((usize, usize), u16)> {
        self.clues.indexed_iter().filter(|cell| *cell.1 != 0).map(|(cell, &value)| (cell, value))
    }

    /// The box of a cell, counted row by row.
    pub(crate) fn box_of(&self, row: usize, column: usize) -> usize {
        row / self.box_rows * self.box_rows + column / self.box_columns
    }

    pub(crate) fn restore(stored: &str) -> Result<Sudoku> {
        let Stored { boxes: [rows, columns], alphabet, clues, rules } = super::restore(stored)?;
        let size = clues.len().isqrt();
        let clues = Array2::from_shape_vec((size, size), clues)
            .map_err(|_| Error::input("the stored grid is not square"))?;
        Sudoku { alphabet, ..Sudoku::with_boxes(clues, rows, columns)? }
            .stating(rules::statements_in(&rules.join("\n"))?)
    }
}

/// The form in dumps and journals.
#[derive(Serialize, Deserialize)]
struct Stored {
    boxes: [usize; 2],
    alphabet: Alphabet,
    clues: Vec<u16>,
    /// Left out of a plain Sudoku, whose text must stay as older journals have it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rules: Vec<String>,
}

impl Sudoku {
    /// For each cell, the values that it holds in at least one solution, in ascending order.
    /// After a stop, they are those of the solutions that were found until then.
    pub fn candidates(&self, options: &Options) -> Result<Outcome<Array2<Vec<u16>>>> {
        let narrowed = |values: &Vec<i64>| values.iter().map(|&value| value as u16).collect();
        crate::jobs::candidates(self, options)?.outcome.try_map(|found| Ok(found.map(narrowed)))
    }
}

impl Puzzle for Sudoku {
    type Solution = Array2<u16>;

    fn name(&self) -> &'static str {
        "sudoku"
    }

    fn encode(&self, budget: &Budget) -> Result<Model> {
        encode::model(self, budget)
    }

    fn decode(&self, assignment: Assignment) -> Result<Array2<u16>, String> {
        let mut grid = Array2::zeros(self.clues.dim());
        for [row, column, value] in assignment.chosen(encode::BLOCK) {
            match grid.get_mut((row, column)) {
                Some(cell) if *cell == 0 && value < self.size() => *cell = value as u16 + 1,
                _ => {
                    return Err(format!("row {}, column {} holds two values", row + 1, column + 1));
                }
            }
        }
        // Only the textbook's model has variables for the clues.
        grid.zip_mut_with(&self.clues, |value, &clue| {
            *value = if *value == 0 { clue } else { *value }
        });
        Ok(grid)
    }

    fn check(&self, grid: &Array2<u16>) -> Vec<String> {
        check::violations(self, grid)
    }

    fn draw(&self, grid: Option<&Array2<u16>>) -> Drawing {
        self.picture(grid.unwrap_or(&self.clues), &[])
    }

    fn instance(&self) -> String {
        let (alphabet, clues) = (self.alphabet.clone(), self.clues.iter().copied().collect());
        let boxes = [self.box_rows, self.box_columns];
        let rules = self.rules.statements().map(ToString::to_string).collect();
        serde_json::to_string(&Stored { boxes, alphabet, clues, rules }).unwrap_or_default()
    }

    fn draw_choice(&self, choice: Choice, role: Role) -> Option<Mark> {
        let (cell, value) = encode::placement(choice)?;
        Some(if role == Role::Pruned {
            draw::shade(cell, role)
        } else {
            self.mark(cell, value, role)
        })
    }

    fn name_choice(&self, choice: Choice) -> String {
        let Some(((row, column), value)) = encode::placement(choice) else {
            return self.rules.name_auxiliary(choice).unwrap_or_else(|| choice.to_string());
        };
        format!("{} in row {}, column {}", self.alphabet.symbol(value), row + 1, column + 1)
    }

    /// The clues in reading order, and then the rules.
    fn givens(&self) -> Vec<Culprit> {
        let clue = |((row, column), value)| {
            Culprit::at(format!("the clue {}", self.alphabet.symbol(value)), row, column)
        };
        self.filled().map(clue).chain(self.rules.culprits()).collect()
    }

    fn keeping(&self, givens: &[usize]) -> Option<Sudoku> {
        let all: Vec<_> = self.filled().collect();
        let mut kept = Array2::zeros(self.clues.dim());
        givens.iter().filter_map(|&at| all.get(at)).for_each(|&(cell, value)| kept[cell] = value);
        let rules = self.rules.keeping(givens.iter().filter_map(|at| at.checked_sub(all.len())));
        Some(Sudoku { rules, ..self.with_clues(kept) })
    }

    fn draw_conflict(&self, givens: &[usize]) -> Drawing {
        self.picture(&self.clues, givens)
    }

    fn textbook(&self, budget: &Budget) -> Result<(Model, usize)> {
        Ok((textbook::model(self, budget)?, self.size().pow(3)))
    }

    fn methods() -> Methods<Self> {
        Methods(&solve::SudokuStrategy)
    }
}

pub(crate) fn check_size(size: usize) -> Result<()> {
    if (1..=MAX_SIZE).contains(&size) {
        return Ok(());
    }
    Err(Error::input(format!("a Sudoku has 1 to {MAX_SIZE} rows, not {size}")))
}

/// The rows and columns of a box when nobody says.
pub(crate) fn default_box(size: usize) -> Result<(usize, usize)> {
    check_size(size)?;
    let rows = (1..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows)).unwrap_or(1);
    if rows == 1 && size > 1 {
        return Err(Error::input(format!(
            "a grid of {size} rows has no boxes, since {size} is prime; give it regions, or for a Latin square give ‹box 1x{size}›"
        )));
    }
    Ok((rows, size / rows))
}
