//! A user's puzzle as text, JSON and a board.

use rust_decimal::Decimal;

use super::{Array, Custom};
use crate::present::{About, Layout, Present, Record, Style, Submitted, Table, counted, joined};
use crate::puzzle::drawing::{Board, Drawing, Mark, Role};
use crate::puzzle::{Error, Options, Outcome, Puzzle, Result, Status};

/// An array whose name holds one of these words is drawn with that figure.
const FIGURES: [(&str, char); 7] = [
    ("queen", '♛'),
    ("rook", '♜'),
    ("knight", '♞'),
    ("bishop", '♝'),
    ("king", '♚'),
    ("pawn", '♟'),
    ("star", '★'),
];

/// Rows of values as a board: figures where Booleans are true, or else the numbers.
pub fn draw_values(
    name: &str,
    [rows, columns]: [usize; 2],
    values: &[i64],
    is_boolean: bool,
) -> Drawing {
    let (width, height) = (columns as u32, rows as u32);
    let board =
        if is_boolean { Board::Chess } else { Board::Boxes { rows: height, columns: width } };
    let mut drawing = Drawing::new(width, height, board);
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| [x, y])).zip(values);
    let shown = cells.filter(|cell| !is_boolean || *cell.1 != 0);
    drawing.marks.extend(
        shown.map(|(at, &value)| mark(name, at, (!is_boolean).then_some(value), Role::Found)),
    );
    drawing
}

fn mark(name: &str, at: [u32; 2], number: Option<i64>, role: Role) -> Mark {
    let glyph = FIGURES
        .iter()
        .find(|figure| name.to_lowercase().contains(figure.0))
        .map_or('●', |figure| figure.1);
    match (number, role) {
        (None, Role::Pruned) => Mark::Text { at, text: "×".into(), role },
        (Some(number), _) => Mark::Text { at, text: number.to_string().into(), role },
        (None, _) => Mark::Figure { at, glyph, role },
    }
}

impl Array {
    /// Its last axis runs across, and all the others down.
    fn rows_and_columns(&self) -> [usize; 2] {
        let columns = self.shape.last().copied().unwrap_or(1);
        [self.cells() / columns, columns]
    }

    fn of<'v>(&self, values: &'v [i64]) -> &'v [i64] {
        values.get(self.first_cell..self.first_cell + self.cells()).unwrap_or_default()
    }
}

impl Custom {
    /// The array that stands for the puzzle in pictures: the first with two axes, or else the first.
    fn board(&self) -> Option<&Array> {
        self.arrays.iter().find(|array| array.shape.len() == 2).or(self.arrays.first())
    }

    fn bounded(&self, bound: i64) -> Custom {
        Custom { bound: Some(bound), ..self.clone() }
    }
}

pub(super) fn drawing(custom: &Custom, values: Option<&Vec<i64>>) -> Drawing {
    let Some(array) = custom.board() else { return Drawing::new(1, 1, Board::Chess) };
    let values = values.map_or(&[][..], |values| array.of(values));
    draw_values(&array.name, array.rows_and_columns(), values, array.range.is_none())
}

pub(super) fn choice(custom: &Custom, array: &Array, index: &[usize], role: Role) -> Option<Mark> {
    custom.board().filter(|board| board.name == array.name)?;
    if role == Role::Pruned && array.range.is_some() {
        return None;
    }
    let cell = array.shape.iter().zip(index).fold(0, |cell, (length, at)| cell * length + at);
    let [_, columns] = array.rows_and_columns();
    let number = array.range.zip(index.last()).map(|([least, _], &offset)| least + offset as i64);
    Some(mark(&array.name, [cell % columns, cell / columns].map(|at| at as u32), number, role))
}

impl About for Custom {
    fn title(&self) -> String {
        let names = joined(self.arrays.iter().take(3).map(|array| &array.name), ", ");
        format!("{names} under {}", counted(self.statements.len(), "constraint"))
    }
}

impl Present for Custom {
    fn add_solution(&self, record: &mut Record, key: &str, values: &Vec<i64>) {
        record.add(key, values);
    }

    fn text(&self, values: &Vec<i64>, style: Style) -> String {
        let rows = |array: &Array| -> String {
            array
                .of(values)
                .chunks(array.rows_and_columns()[1])
                .map(|row| joined(row, " ") + "\n")
                .collect()
        };
        match style.layout {
            Layout::Board => self
                .arrays
                .iter()
                .map(|array| format!("{}:\n{}", array.name, rows(array)))
                .collect(),
            Layout::Line => joined(values, " ") + "\n",
            Layout::Matrix => self.board().map(rows).unwrap_or_default(),
        }
    }

    fn table<'t>(&'t self, values: &'t Vec<i64>) -> Table<'t> {
        let rows = self.arrays.iter().flat_map(|array| {
            let row = |(index, value): (ndarray::IxDyn, &i64)| {
                vec![array.cell_name(ndarray::Dimension::slice(&index)), value.to_string()]
            };
            ndarray::indices(&array.shape[..]).into_iter().zip(array.of(values)).map(row)
        });
        Table { header: vec!["variable", "value"], rows: Box::new(rows) }
    }

    fn read_solution(&self, text: &str, _: &mut Vec<String>) -> Result<Submitted<Vec<i64>>> {
        let values = serde_json::from_str(text)
            .map_err(|why| Error::input(format!("expected a list of whole numbers: {why}")));
        values.map(Ok)
    }

    fn verdict(&self, outcome: &Outcome<Vec<i64>>) -> String {
        verdict(&outcome.summary())
    }

    fn decision_problem(
        &self,
        bound: Option<Decimal>,
        options: &Options,
    ) -> Result<Option<(Custom, Decimal)>> {
        let solve = || Ok(crate::jobs::solve(self, options)?.summary());
        let bound = whole_bound(self.model.objective().is_some(), bound, &solve)?;
        Ok(bound.map(|bound| (self.bounded(bound), bound.into())))
    }

    fn counterexamples(&self, outcome: &Outcome<Vec<i64>>) -> Option<Custom> {
        match outcome.solution.as_ref().and_then(|best| self.objective(best)) {
            Some([best, step]) => Some(self.bounded(best + step)),
            None => self.keeping(&Vec::from_iter(0..self.statements.len())),
        }
    }
}

/// What a solution of a model achieves.
pub(crate) fn verdict(outcome: &Outcome<()>) -> String {
    match outcome.objective.zip(outcome.bound) {
        Some((best, bound)) if best == bound => format!("objective {best}; optimal"),
        Some((best, bound)) => format!("objective {best}; best so far, and the bound is {bound}"),
        None => "solved".to_owned(),
    }
}

/// Where a model's objective is bounded: as asked, or else at the optimum that `solve` proves.
pub(crate) fn whole_bound(
    has_objective: bool,
    bound: Option<Decimal>,
    solve: &dyn Fn() -> Result<Outcome<()>>,
) -> Result<Option<i64>> {
    let bound = match (has_objective, bound) {
        (false, None) => return Ok(None),
        (false, Some(_)) => {
            return Err(Error::refused("the model has no objective to bound; drop ‹bound›"));
        }
        (true, Some(bound)) => bound,
        (true, None) => match solve()? {
            Outcome { status: Status::Optimal, objective: Some(best), .. } => best,
            Outcome { status: Status::Unsatisfiable, .. } => return Ok(None),
            _ => return Err(Error::Stopped),
        },
    };
    let whole = Some(bound).filter(Decimal::is_integer).and_then(|bound| i64::try_from(bound).ok());
    whole.map(Some).ok_or_else(|| Error::input("‹bound› must be a whole number"))
}
