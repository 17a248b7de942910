//! FlatZinc, the language that MiniZinc compiles its models to.

mod bounds;
mod builtins;
mod check;
mod encode;
pub(crate) mod family;
mod present;
mod program;
mod read;
mod tokens;

use std::str::FromStr;
use std::sync::Arc;

use puzzlesat_encodings::{Assignment, Choice, Model, Tag};
use puzzlesat_solver::optimise;
use puzzlesat_solver::run::{Run, unless_stopped};

use self::encode::{Encoded, HIDDEN};
use self::program::{Constraint, Program};
use crate::puzzle::checked_solution;
use crate::puzzle::drawing::Drawing;
use crate::puzzle::plain::Plain;
use crate::puzzle::strategy::Strategy;
use crate::puzzle::{Budget, Culprit, Error, Options, Puzzle, Result, Stats, Status};

/// A model in FlatZinc. Its solutions differ only if its output variables do.
///
/// ```
/// let model: puzzlesat::FlatZinc =
///     "var 1..9: x :: output_var; constraint int_times(x, x, 49); solve satisfy;".parse()?;
/// let solution = puzzlesat::solve(&model, &Default::default())?.solution.unwrap();
/// assert_eq!(solution.outputs(), [[7]]);
/// # Ok::<(), puzzlesat::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FlatZinc {
    text: Arc<str>,
    program: Arc<Program>,
    /// Only a part of a file's constraints can fail to have one.
    encoded: Result<Arc<Encoded>, String>,
    /// Only solutions whose objective is this good or better count.
    bound: Option<i64>,
}

/// A solution of a [`FlatZinc`] model.
#[derive(Clone, Debug)]
pub struct FlatZincSolution {
    outputs: Vec<Vec<i64>>,
    /// Of every variable, for the checker.
    values: Vec<i64>,
}

impl FlatZincSolution {
    /// The cells of each output variable or array, in the file's order. A Boolean is 0 or 1.
    pub fn outputs(&self) -> &[Vec<i64>] {
        &self.outputs
    }
}

impl PartialEq for FlatZincSolution {
    fn eq(&self, other: &FlatZincSolution) -> bool {
        self.outputs == other.outputs
    }
}

impl FromStr for FlatZinc {
    type Err = Error;

    fn from_str(text: &str) -> Result<FlatZinc> {
        let program = read::program(text)?;
        let encoded = Ok(Arc::new(encode::encode(&program)?));
        Ok(FlatZinc { text: text.into(), program: Arc::new(program), encoded, bound: None })
    }
}

impl FlatZinc {
    /// The same variables under other constraints, and with no objective.
    fn under(&self, constraints: Vec<Constraint>) -> FlatZinc {
        let (variables, outputs) = (self.program.variables.clone(), self.program.outputs.clone());
        let program = Program { variables, constraints, outputs, goal: None };
        let encoded = encode::encode(&program).map(Arc::new).map_err(|error| error.to_string());
        FlatZinc { text: self.text.clone(), program: Arc::new(program), encoded, bound: None }
    }

    fn solution(&self, values: Vec<i64>) -> FlatZincSolution {
        let outputs = self.program.outputs.iter();
        let outputs = outputs.map(|own| own.cells.iter().map(|cell| cell.value(&values)).collect());
        FlatZincSolution { outputs: outputs.collect(), values }
    }

    /// Whether a constraint may be blamed. Those that bound a `var int` are part of its declaration.
    fn is_given(&self, constraint: &Constraint) -> bool {
        !self.program.mentions_unbounded(constraint)
    }

    pub(crate) fn has_goal(&self) -> bool {
        self.program.goal.is_some()
    }

    /// The objective, negated if it is minimised, so that more is better.
    pub(crate) fn score(&self, solution: &FlatZincSolution) -> Option<i64> {
        self.program.goal.map(|goal| goal.step * goal.objective.value(&solution.values))
    }

    /// Optimises, and lets `hear` know of each solution on the way, the best among them.
    pub(crate) fn optimise(
        &self,
        options: &Options,
        hear: &(dyn Fn(FlatZincSolution) + Sync),
    ) -> Result<(Status, Stats)> {
        let (status, stats) = Run::measure(options, |run| {
            let model = Plain.model(self, run)?;
            let model = optimise::narrowed(&model, run)?.unwrap_or(model);
            let tell = |values: &[bool]| checked_solution(self, &model, values).map(hear);
            let best = optimise::solve(&model, &tell, run)?.ok_or(Error::Stopped)?;
            best.solution.iter().try_for_each(|values| tell(values)).map(|()| best.status)
        });
        Ok((unless_stopped(status)?.unwrap_or(Status::Stopped), stats))
    }
}

impl Puzzle for FlatZinc {
    type Solution = FlatZincSolution;

    fn name(&self) -> &'static str {
        "flatzinc"
    }

    fn encode(&self, _: &Budget) -> Result<Model> {
        let mut model = self.encoded.clone().map_err(Error::refused)?.model.clone();
        self.bound.into_iter().for_each(|bound| model.bound(bound));
        Ok(model)
    }

    fn decode(&self, assignment: Assignment) -> Result<FlatZincSolution, String> {
        let Encoded { model, ints } = &*self.encoded.clone()?;
        let values = model.evaluate(&model.read(assignment)?)?;
        Ok(self.solution(ints.iter().map(|&int| values.of(int)).collect()))
    }

    fn check(&self, solution: &FlatZincSolution) -> Vec<String> {
        if solution.values.len() != self.program.variables.len() {
            return vec!["this is a solution of another model".to_owned()];
        }
        let mut broken = check::violations(&self.program, &solution.values, &|_| true);
        if let Some((bound, goal)) = self.bound.zip(self.program.goal)
            && self.score(solution) < Some(bound.saturating_mul(goal.step))
        {
            broken.add(|| format!("the objective does not reach {bound}"));
        }
        broken.into_list()
    }

    fn draw(&self, solution: Option<&FlatZincSolution>) -> Drawing {
        present::drawing(&self.program, solution)
    }

    fn instance(&self) -> String {
        self.text.to_string()
    }

    fn name_choice(&self, choice: Choice) -> String {
        let name = choice.name();
        let own = name.strip_prefix(HIDDEN).and_then(|name| name.strip_suffix(']')).unwrap_or(name);
        let text = choice.to_string().replacen(name, own, 1);
        text.replacen(" value=", " = ", 1).replacen(" at-most=", " <= ", 1)
    }

    fn name_opposite(&self, choice: Choice) -> String {
        let name = self.name_choice(choice);
        let opposite = name.replacen(" = ", " != ", 1).replacen(" <= ", " > ", 1);
        if opposite == name { format!("not {name}") } else { opposite }
    }

    fn name_rule(&self, tag: Tag) -> Option<String> {
        let constraint = self.program.constraints.get(tag.numbers()[1] as usize)?;
        (tag.rule() == &constraint.builtin.rule)
            .then(|| format!("{} holds", self.program.describe(constraint)))
    }

    fn givens(&self) -> Vec<Culprit> {
        let culprit = |constraint: &Constraint| Culprit {
            rule: Some(constraint.name()),
            ..Culprit::described(self.program.describe(constraint))
        };
        self.program.constraints.iter().filter(|own| self.is_given(own)).map(culprit).collect()
    }

    fn keeping(&self, givens: &[usize]) -> Option<FlatZinc> {
        let (all, mut kept): (Vec<_>, Vec<_>) =
            self.program.constraints.iter().partition(|own| self.is_given(own));
        kept.extend(givens.iter().map(|&position| all[position]));
        Some(self.under(kept.into_iter().cloned().collect()))
    }
}
