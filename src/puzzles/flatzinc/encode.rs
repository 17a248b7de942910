//! The variables of the model.
//!
//! MiniZinc gives each part of an expression a variable, and a constraint that defines it. Here
//! those become expressions again, which are shared, need no search and never count. Only the other
//! variables become decisions, each an array without axes under its own name.

use puzzlesat_encodings::{Domain, Int, Linear, Model, Rule, Tag};

use super::bounds;
use super::program::{Constraint, Program, Term, is_range};
use super::read::MAX_ENTRIES;
use crate::input::shown;
use crate::puzzle::{Error, Result};

static DOMAIN: Rule = Rule::new("domain", "the variable on line {} keeps to its domain");
/// How the array of a variable that is no output is named. It is a keyword, so no output has it.
pub(super) const HIDDEN: &str = "var[";

/// A program's model, and what each variable is in it.
#[derive(Debug)]
pub(super) struct Encoded {
    pub model: Model,
    pub ints: Vec<Int>,
}

pub(super) struct Encoder<'p> {
    pub model: Model,
    /// How many more powers may be listed.
    pub room: usize,
    pub program: &'p Program,
    domains: Vec<Option<Domain>>,
    ints: Vec<Option<Int>>,
    /// By variable: the position of the constraint that defines it, if any.
    definers: Vec<Option<usize>>,
    /// By variable: how often constraints name it.
    mentions: Vec<usize>,
    /// By variable: whether its value follows from the decisions that are outputs.
    is_shown: Vec<bool>,
    /// The terms of an objective that is defined as a sum.
    objective: Option<Linear>,
}

pub(super) fn encode(program: &Program) -> Result<Encoded> {
    let count = program.variables.len();
    let mut encoder = Encoder {
        model: Model::new(),
        room: MAX_ENTRIES / 10,
        program,
        domains: bounds::domains(program),
        ints: vec![None; count],
        definers: definers(program),
        mentions: vec![0; count],
        is_shown: vec![false; count],
        objective: None,
    };
    let mentioned = program.constraints.iter().flat_map(Constraint::variables);
    mentioned.for_each(|number| encoder.mentions[number] += 1);
    encoder.add_variables()?;
    let mut is_definition = vec![false; program.constraints.len()];
    encoder.definers.iter().flatten().for_each(|&position| is_definition[position] = true);
    for (position, constraint) in program.constraints.iter().enumerate() {
        let tag = constraint.builtin.rule.at([constraint.line, position]);
        let posted = encoder.post(tag, constraint, is_definition[position]);
        posted.map_err(|error| error.or_at_line(constraint.line))?;
    }
    if let Some(goal) = program.goal {
        let sum = encoder.objective.take().unwrap_or_else(|| encoder.int(goal.objective).into());
        let sum = encoder.fitting(sum)?;
        if goal.step > 0 { encoder.model.maximise(sum) } else { encoder.model.minimise(sum) }
    }
    let Encoder { mut model, ints, .. } = encoder;
    if model.arrays().iter().any(|array| array.name().starts_with(HIDDEN)) {
        model.project(|array| !array.name().starts_with(HIDDEN));
    }
    Ok(Encoded { model, ints: ints.into_iter().flatten().collect() })
}

/// What `defines_var` says comes first. MiniZinc leaves many a definition unmarked.
fn definers(program: &Program) -> Vec<Option<usize>> {
    let mut definers = vec![None; program.variables.len()];
    for (position, constraint) in program.constraints.iter().enumerate().rev() {
        let Some(number) = defined_by(constraint) else { continue };
        let variable = &program.variables[number];
        if constraint.defines == Some(number) {
            definers[number] = Some(position);
        } else if !variable.is_output || variable.domain.is_none() {
            definers[number].get_or_insert(position);
        }
    }
    definers
}

/// The variable that a constraint can be solved for.
fn defined_by(constraint: &Constraint) -> Option<usize> {
    match (constraint.result, constraint.name()) {
        (Some(result), _) => result.variable(),
        (None, "int_lin_eq") => {
            let own = Term::Variable(constraint.defines?);
            let terms = constraint.numbers(0).into_iter().zip(constraint.list(1));
            let factors: Vec<i64> =
                terms.filter(|term| *term.1 == own).map(|term| term.0).collect();
            constraint.defines.filter(|_| matches!(factors[..], [1 | -1]))
        }
        _ => None,
    }
}

impl Encoder<'_> {
    pub fn int(&self, term: Term) -> Int {
        match term {
            Term::Constant(value) => value.into(),
            Term::Variable(number) => self.ints[number].expect("operands are added first"),
        }
    }

    /// The sum, unless it or one that is made of it could overflow.
    pub fn fitting(&self, sum: Linear) -> Result<Linear> {
        match self.model.fits((sum.clone() * 4).terms()) {
            true => Ok(sum),
            false => Err(too_large()),
        }
    }

    /// Adds each variable after those that define it. Chains can be long, so the stack is a list.
    fn add_variables(&mut self) -> Result<()> {
        let program = self.program;
        let mut is_waiting = vec![false; program.variables.len()];
        let mut stack: Vec<usize> = (0..program.variables.len()).rev().collect();
        while let Some(number) = stack.pop() {
            match self.definers[number].map(|position| &program.constraints[position]) {
                _ if self.ints[number].is_some() => {}
                None => self.decide(number)?,
                Some(definer) if is_waiting[number] => {
                    self.define(number, definer).map_err(|error| error.or_at_line(definer.line))?;
                }
                Some(definer) => {
                    is_waiting[number] = true;
                    stack.push(number);
                    let is_solved_for = |operand| operand == number && definer.result.is_none();
                    for operand in definer.operands().filter(|&own| !is_solved_for(own)) {
                        match self.ints[operand] {
                            Some(_) => {}
                            // The definitions go round in a circle.
                            None if is_waiting[operand] => self.decide(operand)?,
                            None => stack.push(operand),
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn decide(&mut self, number: usize) -> Result<()> {
        let variable = &self.program.variables[number];
        let domain = self.domains[number].clone().ok_or_else(|| {
            let name = shown(&variable.name);
            let message = format!("`{name}` has no bounds; give it a range, as in `var 0..100`");
            Error::at_line(variable.line, message)
        })?;
        let name = match variable.is_output {
            true => variable.name.clone(),
            false => format!("{HIDDEN}{}]", variable.name),
        };
        if domain.size() == 0 {
            self.model.clause(DOMAIN.at([variable.line]), []);
        }
        self.ints[number] = Some(match (domain.least(), domain.most()) {
            (least, most) if least == most => least.into(),
            (0, 1) => self.model.bools(&name, &[])[0].into(),
            _ => self.model.ints_in(&name, &[], domain)[0],
        });
        (self.definers[number], self.is_shown[number]) = (None, variable.is_output);
        Ok(())
    }

    fn define(&mut self, number: usize, definer: &Constraint) -> Result<()> {
        let variable = &self.program.variables[number];
        let sum = match definer.result {
            Some(_) if variable.is_boolean && definer.builtin.signature.contains('r') => {
                return self.decide(number);
            }
            Some(_) => self.value(definer)?.into(),
            None if variable.is_boolean => return self.decide(number),
            None => self.solved_for(Term::Variable(number), definer)?,
        };
        let (int, is_sum) = (self.model.int(self.fitting(sum.clone())?), sum.terms().len() > 2);
        if self.program.goal.is_some_and(|goal| goal.objective == Term::Variable(number)) {
            self.objective = Some(sum.clone());
        }
        let natural = Domain::from(self.model.least(int)..=self.model.most(int));
        let domain = self.domains[number].get_or_insert(natural).clone();
        let is_shown = definer.operands().all(|own| own == number || self.is_shown[own]);
        let is_used = self.mentions[number] > 1;
        // A sum with a far narrower domain than its terms allow takes fewer literals as a decision.
        let is_narrow = is_sum && is_used && domain.size() < self.model.size(int) / 3 * 2;
        if is_narrow || variable.is_output && !is_shown {
            return self.decide(number);
        }
        (self.ints[number], self.is_shown[number]) = (Some(int), is_shown);
        let tag = DOMAIN.at([variable.line]);
        match is_used || !is_range(&domain) {
            true => self.restrict(tag, int, &domain),
            false if self.is_within(int, &domain) => {}
            false => self.model.require(tag, sum.between(domain.least()..=domain.most())),
        }
        Ok(())
    }

    /// What an `int_lin_eq` makes a term, whose factor is 1 or -1.
    fn solved_for(&self, own: Term, equation: &Constraint) -> Result<Linear> {
        let (mut rest, mut sign) = (Linear::from(equation.number(2)), 1);
        for (factor, &term) in equation.numbers(0).into_iter().zip(equation.list(1)) {
            if term == own { sign = factor } else { rest = rest - self.int(term) * factor }
        }
        Ok(self.fitting(rest)? * sign)
    }

    fn is_within(&self, int: Int, set: &Domain) -> bool {
        set.least() <= self.model.least(int) && self.model.most(int) <= set.most()
    }

    /// Demands that an integer is in a set.
    pub fn restrict(&mut self, tag: Tag, int: Int, set: &Domain) {
        if !self.is_within(int, set) {
            self.model.require(tag, Linear::from(int).between(set.least()..=set.most()));
        }
        if is_range(set) {
            return;
        }
        // Banning the other values propagates best, but only the set's own are sure to be few.
        if self.model.size(int) > 16 * set.size() {
            let options: Vec<_> = set.values().map(|value| self.model.is(int, value)).collect();
            return self.model.clause(tag, options);
        }
        for value in self.model.values(int).into_iter().filter(|&value| !set.contains(value)) {
            self.model.require(tag, int.differs_from(value));
        }
    }
}

pub(super) fn too_large() -> Error {
    Error::input("the numbers could reach 2^59; give the variables narrower ranges")
}
