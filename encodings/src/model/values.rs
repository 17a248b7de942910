//! Judges a solution by the meaning of each constraint. No encoding takes part in this.

use super::{Assignment, Atom, Int, Model, Posted};
use crate::{Constraint, Lit};

/// The value of everything in a model, in one solution.
#[derive(Clone, Debug)]
pub struct Values {
    lits: Vec<bool>,
    integers: Vec<i64>,
}

impl Values {
    /// The value of an integer; of a literal, 1 or 0.
    pub fn of(&self, int: impl Into<Int>) -> i64 {
        let int = int.into();
        int.at(match int.atom {
            Atom::Lit(lit) => lit.holds(&self.lits).into(),
            Atom::Variable(number) => self.integers[number as usize],
        })
    }

    /// Whether they meet a constraint.
    pub fn meet(&self, constraint: &Constraint) -> bool {
        constraint.violation(&|int| self.of(int)) == 0
    }

    fn set(&mut self, atom: Atom, value: i64) {
        match atom {
            Atom::Lit(lit) => self.lits[lit.variable()] = value != 0,
            Atom::Variable(number) => self.integers[number as usize] = value,
        }
    }
}

impl Model {
    /// The cells of all [arrays](Model::arrays) in a row, from an assignment to any flat form of
    /// this model; or why it is none.
    pub fn read(&self, assignment: Assignment) -> Result<Vec<i64>, String> {
        let (values, mut blocks) = (assignment.values(), assignment.map().blocks.iter());
        let mut cells = Vec::new();
        for array in self.arrays.iter().filter(|array| array.cells().len() > 0) {
            let block = blocks.find(|block| block.name == array.name);
            let block = block.filter(|block| block.axes.starts_with(&array.axes));
            let block = block.ok_or("the formula is that of another model")?;
            let Some(domain) = &array.domain else {
                cells.extend(
                    values[block.first..][..block.len].iter().map(|&value| i64::from(value)),
                );
                continue;
            };
            for number in block.numbers(&values) {
                let lacks = || format!("a cell of {} does not have exactly one value", array.name);
                cells.push(domain.least().saturating_add_unsigned(number.ok_or_else(lacks)?));
            }
        }
        Ok(cells)
    }

    /// All that follows from these cells of the arrays, or why they are not this model's.
    pub fn evaluate(&self, cells: &[i64]) -> Result<Values, String> {
        let count: usize = self.arrays.iter().map(|array| array.cells().len()).sum();
        if cells.len() != count {
            return Err(format!("the model has {count} cells, not {}", cells.len()));
        }
        let (lits, integers) = (vec![false; self.variables()], vec![0; self.integers.len()]);
        let (mut values, mut cells) = (Values { lits, integers }, cells.iter());
        for array in &self.arrays {
            let domain = array.domain.clone().unwrap_or((0..=1).into());
            for (cell, &value) in array.cells().zip(&mut cells) {
                if !domain.contains(value) {
                    let (name, least, most) = (&array.name, domain.least(), domain.most());
                    return Err(format!(
                        "{name} holds {value}, which is not from {least} to {most}"
                    ));
                }
                values.set(cell.atom, value);
            }
        }
        let mut operands = Vec::new();
        for definition in &self.definitions {
            operands.clear();
            operands.extend(definition.operands.iter().map(|&operand| values.of(operand)));
            values.set(definition.result, definition.function.value(&operands));
        }
        Ok(values)
    }

    /// In a flat model, how far the values of the variables are from meeting a constraint.
    pub fn violation(&self, constraint: &Constraint, values: &[bool]) -> u64 {
        constraint.violation(&|int| self.value(int, values))
    }

    /// The constraints of a flat model that the values of the variables break.
    pub fn broken<'m>(&'m self, values: &'m [bool]) -> impl Iterator<Item = &'m Posted> {
        self.constraints.iter().filter(|posted| self.violation(&posted.constraint, values) > 0)
    }

    /// In a flat model, the literals that settle whether a constraint holds.
    pub fn lits<'c>(&self, constraint: &'c Constraint) -> std::borrow::Cow<'c, [Lit]> {
        let (guard, ints) = match constraint {
            Constraint::Clause(lits)
            | Constraint::AtMostOne(lits)
            | Constraint::ExactlyOne(lits) => {
                return lits[..].into();
            }
            Constraint::Between(between) => return between.lits[..].into(),
            Constraint::Linear(comparison) => (&comparison.guard, &comparison.terms),
            Constraint::Global(instance) => (&instance.guard, &instance.operands),
        };
        let options = ints.iter().flat_map(|&int| self.parts(int)).flatten().map(|(_, lit)| lit);
        guard.iter().copied().chain(options.filter(|lit| !lit.is_constant())).collect()
    }
}
