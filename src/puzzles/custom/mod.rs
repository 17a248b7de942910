//! A puzzle that a user states: a [`Model`] whose constraints have names.
//!
//! The checker evaluates each constraint on plain integers, so it shares nothing with the clauses.
//! A solution is the value of every cell of every array, in order; a Boolean is 0 or 1.

mod present;

use std::ops::Range;

use puzzlesat_encodings::{Assignment, Choice, Int, Linear, Lit, Model, Tag};

pub use present::draw_values;
pub(crate) use present::{verdict, whole_bound};

use crate::input::shown;
use crate::present::joined;
use crate::puzzle::Violations;
use crate::puzzle::drawing::{Drawing, Mark, Role};
use crate::puzzle::{Budget, Culprit, Error, Puzzle, Result};
use puzzlesat_solver::budget::MAX_VARIABLES;
use puzzlesat_solver::count::fingerprint;

/// A model's blocks have six axes, of which an integer's values take one.
const MAX_AXES: usize = 5;
/// No sum may reach further from 0, so that comparing two cannot overflow.
const MAX_MAGNITUDE: u64 = 1 << 60;

/// A user's model.
#[derive(Clone, Debug)]
pub struct Custom {
    model: Model,
    arrays: Vec<Array>,
    /// Those of all arrays in a row.
    cells: Vec<Int>,
    statements: Vec<Statement>,
    /// Only solutions whose objective is this good or better count.
    bound: Option<i64>,
}

#[derive(Clone, Debug)]
struct Array {
    name: String,
    shape: Vec<usize>,
    /// The least and the greatest value of its integers; `None` for Booleans.
    range: Option<[i64; 2]>,
    first_cell: usize,
}

/// One constraint as the user made it.
#[derive(Clone, Debug)]
struct Statement {
    /// What explanations, traces and the checker call it.
    name: String,
    /// Its positions in the model.
    constraints: Range<usize>,
}

impl Default for Custom {
    fn default() -> Custom {
        let mut model = Model::new();
        model.use_subscripts();
        Custom { model, arrays: Vec::new(), cells: Vec::new(), statements: Vec::new(), bound: None }
    }
}

impl Array {
    fn cells(&self) -> usize {
        self.shape.iter().product()
    }

    fn axes(&self) -> Vec<(&'static str, usize)> {
        let names: &[&str] = match self.shape.len() {
            0 if self.range.is_none() => return vec![("index", 1)],
            0 | 1 => &["index"],
            2 => &["row", "column"],
            _ => &["i", "j", "k", "l", "m"],
        };
        names.iter().copied().zip(self.shape.iter().copied()).collect()
    }

    /// Such as `queen[1, 4]`, as the user would index it.
    fn cell_name(&self, index: &[usize]) -> String {
        if self.shape.is_empty() {
            self.name.clone()
        } else {
            format!("{}{:?}", self.name, &index[..self.shape.len()])
        }
    }
}

impl Custom {
    /// Adds an array, and returns the numbers of its first cell and of its first variable.
    pub fn add_array(
        &mut self,
        name: &str,
        shape: Vec<usize>,
        range: Option<[i64; 2]>,
    ) -> Result<[usize; 2]> {
        let bad =
            |problem: &str| Err(Error::input(format!("the array `{}` {problem}", shown(name))));
        let [least, most] = range.unwrap_or([0, 1]);
        let cells = shape.iter().fold(1, |all: usize, &length| all.saturating_mul(length));
        if name.is_empty()
            || name.contains(|c: char| c.is_whitespace() || c.is_control() || c == '(')
        {
            return bad("needs one word for its name");
        } else if self.arrays.iter().any(|array| array.name == name) {
            return bad("exists already; give each its own name");
        } else if shape.len() > MAX_AXES || cells == 0 {
            return bad(&format!("needs up to {MAX_AXES} axes, none of them empty"));
        } else if least > most {
            return bad(&format!("has an empty range: {least} is above {most}"));
        } else if least.unsigned_abs().max(most.unsigned_abs()) > MAX_MAGNITUDE {
            return bad("has values past 2^60");
        } else if cells > MAX_VARIABLES as usize - self.cells.len() {
            return bad(&format!("takes the model past {MAX_VARIABLES} variables"));
        }
        let firsts = [self.cells.len(), self.model.variables()];
        let array = Array { name: name.to_owned(), shape, range, first_cell: self.cells.len() };
        match range {
            Some(_) => self.cells.extend(self.model.ints(name, &array.axes(), least..=most)),
            None => self.cells.extend(self.model.bools(name, &array.axes()).iter().map(Int::from)),
        }
        self.arrays.push(array);
        Ok(firsts)
    }

    /// Adds what `post` does as one named constraint, which applies where the whole `guard` holds.
    pub fn state(&mut self, name: String, guard: &[Lit], post: impl FnOnce(&mut Model, Tag)) {
        let (first, tag) = (
            self.model.constraints().len(),
            self.model.tag(&rule_of(&name), format!("{name} holds")),
        );
        self.model.only_if_all(guard, |model| post(model, tag));
        self.statements
            .push(Statement { name, constraints: first..self.model.constraints().len() });
    }

    /// The sum, unless its numbers are too large.
    pub fn admit(&self, sum: Linear) -> Result<Linear> {
        match self.model.fits((sum.clone() * 2).terms()) {
            true => Ok(sum),
            false => Err(Error::input("a sum may reach 2^60 at most; use smaller numbers")),
        }
    }

    /// The model.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The model, for expressions and the objective. Constraints go through [`Custom::state`].
    pub fn model_mut(&mut self) -> &mut Model {
        &mut self.model
    }

    /// The cell of this number.
    pub fn cell(&self, number: usize) -> Option<Int> {
        self.cells.get(number).copied()
    }

    /// The objective's value in a solution, and what makes that better.
    fn objective(&self, cells: &[i64]) -> Option<[i64; 2]> {
        let (objective, values) = (self.model.objective()?, self.model.evaluate(cells).ok()?);
        Some([objective.total(|term| values.of(term)), objective.step()])
    }

    fn array_of(&self, choice: &Choice) -> Option<&Array> {
        self.arrays.iter().find(|array| array.name == choice.name())
    }
}

/// A name without its numbers: "row 1" and "row 2" are one rule in the table of sizes.
fn rule_of(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphabetic() && c != '_');
    let rule = joined(words.filter(|word| !word.is_empty()), " ");
    if rule.is_empty() { "constraint".to_owned() } else { rule }
}

impl Puzzle for Custom {
    type Solution = Vec<i64>;

    fn name(&self) -> &'static str {
        "model"
    }

    fn encode(&self, _: &Budget) -> Result<Model> {
        let mut model = self.model.clone();
        self.bound.into_iter().for_each(|bound| model.bound(bound));
        Ok(model)
    }

    fn decode(&self, assignment: Assignment) -> Result<Vec<i64>, String> {
        self.model.read(assignment)
    }

    fn check(&self, cells: &Vec<i64>) -> Vec<String> {
        let values = match self.model.evaluate(cells) {
            Ok(values) => values,
            Err(why) => return vec![why],
        };
        let mut broken = Violations::default();
        for Statement { name, constraints } in &self.statements {
            let own = &self.model.constraints()[constraints.clone()];
            if !own.iter().all(|posted| values.meet(&posted.constraint)) {
                broken.add(|| format!("{name} is broken"));
            }
        }
        if let Some((bound, [value, step])) =
            self.bound.and_then(|bound| Some((bound, self.objective(cells)?)))
            && value.saturating_sub(bound).signum() == -step
        {
            broken.add(|| format!("the objective does not reach {bound}"));
        }
        broken.into_list()
    }

    fn draw(&self, values: Option<&Vec<i64>>) -> Drawing {
        present::drawing(self, values)
    }

    /// The statements may be megabytes, and only the program that made them can read a dump back.
    fn instance(&self) -> String {
        fingerprint(format!("{:?} {:?}", self.arrays, self.model.constraints()).into_bytes())
    }

    fn draw_choice(&self, choice: Choice, role: Role) -> Option<Mark> {
        present::choice(self, self.array_of(&choice)?, choice.index(), role)
    }

    fn name_choice(&self, choice: Choice) -> String {
        let Some(array) = self.array_of(&choice) else { return choice.to_string() };
        let (cell, offset) =
            (array.cell_name(choice.index()), choice.index().last().copied().unwrap_or(0));
        array.range.map_or(cell.clone(), |[least, _]| format!("{cell} = {}", least + offset as i64))
    }

    fn name_opposite(&self, choice: Choice) -> String {
        let name = self.name_choice(choice);
        name.rsplit_once(" = ")
            .map_or_else(|| format!("~{name}"), |(cell, value)| format!("{cell} != {value}"))
    }

    fn givens(&self) -> Vec<Culprit> {
        let culprit = |statement: &Statement| Culprit {
            rule: Some("constraint"),
            ..Culprit::described(statement.name.clone())
        };
        self.statements.iter().map(culprit).collect()
    }

    /// An objective rules nothing out, so it goes.
    fn keeping(&self, givens: &[usize]) -> Option<Custom> {
        let (mut positions, mut statements) = (Vec::new(), Vec::new());
        for Statement { name, constraints } in givens.iter().map(|&at| &self.statements[at]) {
            let first = positions.len();
            positions.extend(constraints.clone());
            statements.push(Statement { name: name.clone(), constraints: first..positions.len() });
        }
        let (arrays, cells) = (self.arrays.clone(), self.cells.clone());
        Some(Custom { model: self.model.subset(positions), arrays, cells, statements, bound: None })
    }
}
