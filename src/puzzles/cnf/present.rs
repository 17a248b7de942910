//! Models of a formula as text and JSON.

use puzzlesat_encodings::Lit;
use puzzlesat_encodings::dimacs::{Answer, Factor, MAX_VARIABLES, read_answer};

use crate::input::shown;
use crate::input::table::{self, TitledCells};
use crate::present::record::Each;
use crate::present::{
    About, Layout, Notation, Present, Record, Style, Submitted, Table, counted, joined,
};
use crate::puzzle::{Error, Puzzle, Result};
use crate::puzzles::cnf::Cnf;

const COLUMNS: [&str; 2] = ["variable", "value"];

fn literals(values: &[bool]) -> impl Iterator<Item = i64> + Clone {
    values
        .iter()
        .enumerate()
        .map(|(variable, &value)| Lit::positive(variable).negated_if(!value).to_dimacs())
}

fn literal_of_row(row: &TitledCells) -> Result<Lit> {
    match (row.number("variable")?, row.number::<u8>("value")?) {
        (variable @ 1..=MAX_VARIABLES, value @ 0..=1) => {
            Ok(Lit::positive(variable - 1).negated_if(value == 0))
        }
        _ => Err(Error::input("expected a variable from 1, and a value of 0 or 1")),
    }
}

/// The literals of our table, or of a solver's answer.
fn read_literals(text: &str) -> Result<Vec<Lit>> {
    if let Some(lits) = table::rows(text, &COLUMNS, literal_of_row) {
        return lits;
    }
    match read_answer(if text == "[]" { "0" } else { text })? {
        Answer::Satisfiable(lits) => Ok(lits),
        _ => Err(Error::input("the answer holds no model")),
    }
}

impl About for Cnf {
    fn title(&self) -> String {
        format!(
            "{} on {}",
            counted(self.formula.len(), "clause"),
            counted(self.formula.variables(), "variable")
        )
    }

    fn solution_noun(&self) -> &'static str {
        "model"
    }

    fn notes(&self) -> &[String] {
        &self.warnings
    }

    fn converted(&self, to: Notation) -> Result<String> {
        let is_held = to == Notation::Text && self.first_weight.is_none();
        is_held.then(|| self.instance()).ok_or_else(|| to.refusal(&self.title()))
    }

    fn count_notes(&self) -> Vec<String> {
        let note = |factor: &Factor| {
            let factor = shown(&factor.to_string());
            format!(
                "each model stands for {factor}, says `c MUST MULTIPLY BY`; a count includes that factor, and a list does not"
            )
        };
        self.factor.iter().map(note).collect()
    }

    fn clause_ratio(&self) -> Option<(usize, f64)> {
        let variables = self.formula.variables();
        (variables > 0).then(|| (variables, self.formula.len() as f64 / variables as f64))
    }
}

impl Present for Cnf {
    fn add_solution(&self, record: &mut Record, key: &str, values: &Vec<bool>) {
        record.add(key, Each(literals(values)));
    }

    fn text(&self, values: &Vec<bool>, style: Style) -> String {
        let ended: Vec<i64> = literals(values).chain([0]).collect();
        match style.layout {
            Layout::Board => {
                ended.chunks(12).map(|line| format!("v {}\n", joined(line, " "))).collect()
            }
            Layout::Line => joined(ended, " ") + "\n",
            Layout::Matrix => joined(values.iter().map(|&value| u8::from(value)), " ") + "\n",
        }
    }

    fn table<'t>(&'t self, values: &'t Vec<bool>) -> Table<'t> {
        let rows = (1..).zip(values).map(|(variable, &value): (usize, _)| {
            vec![variable.to_string(), u8::from(value).to_string()]
        });
        Table { header: COLUMNS.to_vec(), rows: Box::new(rows) }
    }

    /// A solver's `v` lines make up one model together.
    fn lists(text: &str) -> Vec<Vec<&str>> {
        let lines = text.lines().filter(|line| !line.starts_with('v'));
        vec![text.split("\n\n").collect(), lines.collect()]
    }

    fn read_solution(&self, text: &str, _: &mut Vec<String>) -> Result<Submitted<Vec<bool>>> {
        let variables = self.formula.variables();
        let bits: Option<Vec<bool>> = text
            .split_whitespace()
            .map(|word| matches!(word, "0" | "1").then_some(word == "1"))
            .collect();
        if let Some(bits) = bits.filter(|bits| bits.len() == variables) {
            return Ok(Ok(bits));
        }
        let mut values = vec![None; variables];
        for lit in read_literals(text)? {
            let problem =
                match values.get_mut(lit.variable()).map(|value| value.replace(!lit.is_negative()))
                {
                    None => "is not in the formula",
                    Some(earlier) if earlier == Some(lit.is_negative()) => "is set both ways",
                    Some(_) => continue,
                };
            return Ok(Err(vec![format!("variable {} {problem}", lit.variable() + 1)]));
        }
        Ok(Ok(values.into_iter().map(Option::unwrap_or_default).collect()))
    }
}
