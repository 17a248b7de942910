//! The output variables as text, JSON and a board, and back.

use std::collections::HashMap;
use std::time::Duration;

use rust_decimal::Decimal;
use serde_json::Value;

use super::program::{Constraint, Output, Program, Term};
use super::tokens::{Kind, Tokens};
use super::{FlatZinc, FlatZincSolution, check};
use crate::input::{shown, table};
use crate::present::{
    About, Layout, Notation, Present, Record, Style, Submitted, Table, counted, joined,
};
use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Error, Options, Outcome, Result, Status};
use crate::puzzles::custom::{self, draw_values};

const COLUMNS: [&str; 2] = ["variable", "value"];
/// How long `check` looks for values of the variables that a solution does not show.
const COMPLETION_TIME: Duration = Duration::from_secs(60);

/// The first output with two axes, or else the first array, or else all single values in a row.
pub(super) fn drawing(program: &Program, solution: Option<&FlatZincSolution>) -> Drawing {
    let values = solution.map_or(&[][..], FlatZincSolution::outputs);
    let outputs = || program.outputs.iter().enumerate().filter(|(_, own)| !own.cells.is_empty());
    let board = outputs().find(|(_, own)| own.axes.len() == 2);
    match board.or_else(|| outputs().find(|(_, own)| !own.axes.is_empty())) {
        Some((position, own)) => {
            let (shape, cells) =
                ([own.cells.len() / own.width(), own.width()], values.get(position));
            draw_values(&own.name, shape, cells.map_or(&[], Vec::as_slice), own.is_boolean)
        }
        None => draw_values("", [1, outputs().count().max(1)], &values.concat(), false),
    }
}

impl Output {
    fn width(&self) -> usize {
        self.shape().last().map_or(1, |&length| length.max(1))
    }

    fn json(&self, shape: &[usize], cells: &[i64]) -> Value {
        match shape {
            [] if self.is_boolean => (cells[0] == 1).into(),
            [] => cells[0].into(),
            [length, inner @ ..] => {
                let parts = cells.chunks((cells.len() / length.max(&1)).max(1));
                parts.map(|part| self.json(inner, part)).collect()
            }
        }
    }

    /// As a FlatZinc solver prints it, which is also how a MiniZinc data file has it.
    fn assignment(&self, cells: &[i64]) -> String {
        let cells = joined(cells.iter().map(|&cell| self.json(&[], &[cell])), ", ");
        let axes = joined(self.axes.iter().map(|[first, last]| format!("{first}..{last}")), ", ");
        match self.axes.len() {
            0 => format!("{} = {cells};", self.name),
            count => format!("{} = array{count}d({axes}, [{cells}]);", self.name),
        }
    }
}

impl About for FlatZinc {
    fn converted(&self, to: Notation) -> Result<String> {
        (to == Notation::Text)
            .then(|| format!("{}\n", self.text))
            .ok_or_else(|| to.refusal(&self.title()))
    }

    fn title(&self) -> String {
        let Program { variables, constraints, .. } = &*self.program;
        let constraints = counted(constraints.len(), "constraint");
        format!("{constraints} on {}", counted(variables.len(), "variable"))
    }
}

impl FlatZinc {
    fn shown<'s>(
        &'s self,
        solution: &'s FlatZincSolution,
    ) -> impl Iterator<Item = (&'s Output, &'s Vec<i64>)> {
        self.program.outputs.iter().zip(&solution.outputs)
    }

    /// The name of each cell of the outputs.
    fn cell_names(&self) -> impl Iterator<Item = String> {
        let outputs = self.program.outputs.iter();
        outputs.flat_map(|own| (0..own.cells.len()).map(|position| own.cell_name(position)))
    }

    /// The cells of all outputs in a row, from any form that is written.
    fn read_cells(&self, text: &str) -> Result<Vec<i64>> {
        let row = |row: &table::TitledCells| {
            Ok((
                row.cell("variable").unwrap_or_default().to_owned(),
                vec![row.number::<i64>("value")?],
            ))
        };
        let outputs = self.program.outputs.iter().map(|own| (own.name.clone(), own.cells.len()));
        let (given, wanted): (_, Vec<_>) = match table::rows(text, &COLUMNS, row) {
            Some(rows) => (rows?, self.cell_names().map(|name| (name, 1)).collect()),
            None => match assignments(text)? {
                given if given.len() > 1 => (given[1..].to_vec(), outputs.collect()),
                given => (given, vec![(String::new(), self.cell_names().count())]),
            },
        };
        let (mut cells, mut by_name) = (Vec::new(), HashMap::new());
        for (name, values) in &given {
            if by_name.insert(name, values).is_some() {
                return Err(Error::input(format!("`{}` is given twice", shown(name))));
            }
        }
        for (name, count) in wanted {
            let own = by_name.get(&name).filter(|own| own.len() == count).ok_or_else(|| {
                let what = if name.is_empty() { "the solution" } else { &name };
                Error::input(format!("{what} needs {}", counted(count, "value")))
            })?;
            cells.extend(own.iter());
        }
        Ok(cells)
    }

    /// The solution with these outputs. The other variables' values are searched for.
    fn completed(&self, cells: &[i64]) -> Result<Submitted<FlatZincSolution>> {
        let program = &*self.program;
        let terms = || program.outputs.iter().flat_map(|own| own.cells.iter().copied()).zip(cells);
        if cells.iter().any(|cell| cell.unsigned_abs() > super::tokens::MAX_MAGNITUDE as u64) {
            return Err(Error::input("a value is beyond 2^60"));
        }
        let mut values = vec![0; program.variables.len()];
        for (term, &cell) in terms() {
            term.variable().into_iter().for_each(|number| values[number] = cell);
        }
        let is_output = |number: usize| program.variables[number].is_output;
        let mut broken = check::violations(program, &values, &is_output);
        for ((term, cell), name) in terms().zip(self.cell_names()) {
            if term.value(&values) != *cell {
                broken.add(|| format!("{name} must be {}, not {cell}", term.value(&values)));
            }
        }
        let broken = broken.into_list();
        if !broken.is_empty() {
            return Ok(Err(broken));
        } else if (0..values.len()).all(is_output) {
            return Ok(Ok(self.solution(values)));
        }
        let fix = |(term, &cell): (Term, &i64)| Constraint::within(term, (cell..=cell).into(), 0);
        let fixed =
            self.under(program.constraints.iter().cloned().chain(terms().map(fix)).collect());
        let options = Options { time_limit: Some(COMPLETION_TIME), ..Options::default() };
        match crate::jobs::solve(&fixed, &options)? {
            Outcome { status: Status::Stopped, .. } => Err(Error::Stopped),
            Outcome { solution, .. } => Ok(solution.ok_or_else(|| {
                vec!["with these outputs, no values of the other variables fit".to_owned()]
            })),
        }
    }
}

/// The values after each `name =` or `"name":`. First come those before any name.
fn assignments(text: &str) -> Result<Vec<(String, Vec<i64>)>> {
    // A result's last line ends in its time, and a FlatZinc solver's are rules.
    let is_verdict = |line: &str| line.trim_end().ends_with("s)") || line.starts_with("=====");
    let text = joined(text.lines().map(|line| if is_verdict(line) { "" } else { line }), "\n");
    let (mut tokens, mut given) = (Tokens::new(&text)?, vec![(String::new(), Vec::new())]);
    while tokens.kind != Kind::End {
        let (kind, line, word) = (tokens.kind, tokens.line, tokens.advance()?);
        let value = match (kind, word) {
            _ if tokens.takes("=")? || tokens.takes(":")? => {
                given.push((word.trim_matches('"').to_owned(), Vec::new()));
                None
            }
            (Kind::Int(_), _) if tokens.takes("..")? => tokens.int().map(|_| None)?,
            (Kind::Int(value), _) => Some(value),
            (_, "true" | "false") => Some((word == "true").into()),
            (Kind::Other, _) => None,
            _ if word.starts_with("array") => None,
            _ => return Err(Error::at_line(line, format!("`{}` is no value", shown(word)))),
        };
        given.last_mut().into_iter().for_each(|(_, values)| values.extend(value));
    }
    Ok(given)
}

impl Present for FlatZinc {
    fn add_solution(&self, record: &mut Record, key: &str, solution: &FlatZincSolution) {
        let mut object = Record::default();
        for (own, cells) in self.shown(solution) {
            object.add(&own.name, own.json(&own.shape(), cells));
        }
        record.add(key, object);
    }

    fn text(&self, solution: &FlatZincSolution, style: Style) -> String {
        let assignments = self.shown(solution).map(|(own, cells)| own.assignment(cells));
        let rows = self.shown(solution).flat_map(|(own, cells)| cells.chunks(own.width()));
        match style.layout {
            Layout::Board => assignments.map(|line| line + "\n").collect(),
            Layout::Line => joined(assignments, " ") + "\n",
            Layout::Matrix => rows.map(|row| joined(row, " ") + "\n").collect(),
        }
    }

    fn table<'t>(&'t self, solution: &'t FlatZincSolution) -> Table<'t> {
        let cells = self.cell_names().zip(solution.outputs.iter().flatten());
        let rows = cells.map(|(name, value)| vec![name, value.to_string()]);
        Table { header: COLUMNS.to_vec(), rows: Box::new(rows) }
    }

    fn lists(text: &str) -> Vec<Vec<&str>> {
        let ruled = text.split("==========").next().unwrap_or(text).split("----------");
        vec![ruled.collect(), text.split("\n\n").collect(), text.lines().collect()]
    }

    fn read_solution(&self, text: &str, _: &mut Vec<String>) -> Result<Submitted<Self::Solution>> {
        self.completed(&self.read_cells(text)?)
    }

    fn verdict(&self, outcome: &Outcome<FlatZincSolution>) -> String {
        custom::verdict(&outcome.summary())
    }

    fn decision_problem(
        &self,
        bound: Option<Decimal>,
        options: &Options,
    ) -> Result<Option<(FlatZinc, Decimal)>> {
        let solve = || Ok(crate::jobs::solve(self, options)?.summary());
        let bound = custom::whole_bound(self.has_goal(), bound, &solve)?;
        Ok(bound.map(|bound| (FlatZinc { bound: Some(bound), ..self.clone() }, bound.into())))
    }

    fn counterexamples(&self, outcome: &Outcome<FlatZincSolution>) -> Option<FlatZinc> {
        Some(match outcome.solution.as_ref().zip(self.program.goal) {
            Some((best, goal)) => {
                let bound = Some(goal.objective.value(&best.values) + goal.step);
                FlatZinc { bound, ..self.clone() }
            }
            None => self.under(self.program.constraints.clone()),
        })
    }
}
