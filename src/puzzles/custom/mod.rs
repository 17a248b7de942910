//! A puzzle that a user states: a [`Model`] whose constraints have names.
//!
//! The checker evaluates each constraint on plain integers, so it shares nothing with the clauses.
//! A solution is the value of every cell of every array, in order; a Boolean is 0 or 1.

mod present;
mod solve;

use std::ops::Range;
use std::sync::Arc;

use puzzlesat_encodings::{Assignment, Choice, Int, Linear, Lit, Model, Tag};

pub use present::draw_values;
pub(crate) use present::{verdict, whole_bound};
pub use solve::Core;

use crate::input::shown;
use crate::present::joined;
use crate::puzzle::Violations;
use crate::puzzle::drawing::{Drawing, Mark, Role};
use crate::puzzle::strategy::Methods;
use crate::puzzle::{Budget, Culprit, Error, Puzzle, Result};
use puzzlesat_solver::budget::MAX_VARIABLES;
use puzzlesat_solver::count::fingerprint;

/// A model's blocks have six axes, of which an integer's values take one.
const MAX_AXES: usize = 5;
/// No sum may reach further from 0, so that comparing two cannot overflow.
const MAX_MAGNITUDE: u64 = 1 << 60;

/// A user's model.
#[derive(Clone)]
pub struct Custom {
    model: Model,
    arrays: Vec<Array>,
    statements: Vec<Statement>,
    /// Only solutions whose objective is this good or better count.
    bound: Option<i64>,
    /// What must hold in this job alone.
    assumptions: Vec<Lit>,
    core: Core,
    kept: solve::Kept,
    /// What journals know it by.
    identity: String,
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
    name: Arc<str>,
    tag: Tag,
    /// Its positions in the model.
    constraints: Range<usize>,
}

impl Default for Custom {
    fn default() -> Custom {
        let mut model = Model::new();
        model.use_subscripts();
        Custom::of(model, Vec::new(), Vec::new())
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
    fn of(model: Model, arrays: Vec<Array>, statements: Vec<Statement>) -> Custom {
        let (assumptions, core, kept, identity) = Default::default();
        Custom { model, arrays, statements, bound: None, assumptions, core, kept, identity }
    }

    /// A copy that will grow apart from this one, and so shares no solver with it.
    pub fn apart(&self) -> Custom {
        Custom::of(self.model.clone(), self.arrays.clone(), self.statements.clone())
    }

    /// The model as it stands, for a job under these `assumptions` in which only the arrays named in
    /// `project` tell solutions apart; and where a solve will leave its core.
    pub fn snapshot(
        &self,
        assumptions: Vec<Lit>,
        project: Option<&[String]>,
        identity: &str,
    ) -> (Custom, Core) {
        let (core, identity) = (Core::default(), fingerprint(identity.bytes()));
        let mut custom = Custom {
            assumptions,
            core: core.clone(),
            identity,
            kept: self.kept.clone(),
            ..self.apart()
        };
        if let Some(names) = project {
            custom.model.project(|array| names.iter().any(|name| name == array.name()));
        }
        (custom, core)
    }

    /// Adds an array, and returns its cells.
    pub fn add_array(
        &mut self,
        name: &str,
        shape: Vec<usize>,
        range: Option<[i64; 2]>,
    ) -> Result<Vec<Int>> {
        let bad =
            |problem: &str| Err(Error::input(format!("the array `{}` {problem}", shown(name))));
        let [least, most] = range.unwrap_or([0, 1]);
        let first_cell = self.arrays.last().map_or(0, |last| last.first_cell + last.cells());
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
        } else if cells > MAX_VARIABLES as usize - first_cell {
            return bad(&format!("takes the model past {MAX_VARIABLES} variables"));
        }
        let array = Array { name: name.to_owned(), shape, range, first_cell };
        let cells = match range {
            Some(_) => self.model.ints(name, &array.axes(), least..=most),
            None => self.model.bools(name, &array.axes()).iter().map(Int::from).collect(),
        };
        self.arrays.push(array);
        Ok(cells)
    }

    /// Adds what `post` does as one named constraint, which applies where the whole `guard` holds.
    pub fn state(&mut self, name: String, guard: &[Lit], post: impl FnOnce(&mut Model, Tag)) {
        let first = self.model.constraints().len();
        let tag = self.model.tag(&rule_of(&name), format!("{name} holds"));
        self.model.only_if_all(guard, |model| post(model, tag));
        let constraints = first..self.model.constraints().len();
        self.statements.push(Statement { name: name.into(), tag, constraints });
    }

    /// Gives the constraint that was stated at this position another name.
    pub fn rename(&mut self, position: usize, name: String) {
        if let Some(statement) = self.statements.get_mut(position) {
            self.model.reword(statement.tag, format!("{name} holds"));
            statement.name = name.into();
        }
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

    /// The objective's value in a solution, and what makes that better.
    fn objective(&self, cells: &[i64]) -> Option<[i64; 2]> {
        let (objective, values) = (self.model.objective()?, self.model.evaluate(cells).ok()?);
        Some([objective.total(|term| values.of(term)), objective.step()])
    }

    fn name_literal(&self, choice: Choice, holds: bool) -> String {
        let side = |yes, no| if holds { yes } else { no };
        let Some(array) = self.array_of(&choice) else {
            return format!("{}{choice}", side("", "~"));
        };
        let (cell, value) = (array.cell_name(choice.index()), choice.value());
        match array.range.and(choice.axes().last()) {
            None => format!("{}{cell}", side("", "~")),
            Some("value") => format!("{cell} {} {value}", side("=", "!=")),
            Some("at-most") => format!("{cell} {} {value}", side("<=", ">")),
            Some(_) => format!("bit {value} of {cell} is {}", side("1", "0")),
        }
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
        let tag = model.tag("assumption", "the assumptions hold");
        self.assumptions.iter().for_each(|&lit| model.clause(tag, [lit]));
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
        for Statement { name, constraints, .. } in &self.statements {
            let own = &self.model.constraints()[constraints.clone()];
            if !own.iter().all(|posted| values.meet(&posted.constraint)) {
                broken.add(|| format!("{name} is broken"));
            }
        }
        if self.assumptions.iter().any(|&lit| values.of(lit) == 0) {
            broken.add(|| "an assumption is broken".to_owned());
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

    /// Only the program that made the model can read a dump back.
    fn instance(&self) -> String {
        self.identity.clone()
    }

    fn draw_choice(&self, choice: Choice, role: Role) -> Option<Mark> {
        let array = self.array_of(&choice)?;
        let is_a_value = array.range.is_none() || choice.axes().last() == Some("value");
        present::choice(self, array, choice.index(), role).filter(|_| is_a_value)
    }

    fn name_choice(&self, choice: Choice) -> String {
        self.name_literal(choice, true)
    }

    fn name_opposite(&self, choice: Choice) -> String {
        self.name_literal(choice, false)
    }

    fn methods() -> Methods<Self> {
        Methods(&solve::Growing)
    }

    fn givens(&self) -> Vec<Culprit> {
        let culprit = |statement: &Statement| Culprit {
            rule: Some("constraint"),
            ..Culprit::described(statement.name.to_string())
        };
        self.statements.iter().map(culprit).collect()
    }

    /// An objective rules nothing out, so it goes.
    fn keeping(&self, givens: &[usize]) -> Option<Custom> {
        let (mut positions, mut statements) = (Vec::new(), Vec::new());
        for statement in givens.iter().map(|&at| &self.statements[at]) {
            let first = positions.len();
            positions.extend(statement.constraints.clone());
            statements.push(Statement { constraints: first..positions.len(), ..statement.clone() });
        }
        let part = Custom::of(self.model.subset(positions), self.arrays.clone(), statements);
        Some(Custom { assumptions: self.assumptions.clone(), ..part })
    }
}
