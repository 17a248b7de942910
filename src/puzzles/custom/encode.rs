//! The model of a user's statements.
//!
//! Every cell must be settled by the decisions, since they tell solutions apart. An integer is a
//! decision by itself. Booleans could each be a yes-or-no decision, but an "exactly one" over
//! Booleans that no other decision has is a better one: 8 queens then have 8 decisions and not 64,
//! which is what makes blocking clauses short and lets the searches branch by row.

use puzzlesat_encodings::{Linear, Lit, Model, Rule, Tag, ValueInt};

use super::{Array, Custom, Demand, Operator, Statement, Sum};
use crate::core::{Budget, Result};
use crate::present::joined;

/// What ties each value of an integer into a comparison or an all-different.
const CLAUSES_PER_VALUE: u64 = 4;

static BOOLEAN: Rule = Rule::new("variable", "variable {} is true or false");

pub fn model(custom: &Custom, budget: &Budget) -> Result<Model> {
    let clauses = custom.statements.iter().map(|statement| least_clauses(custom, statement));
    let clauses = clauses.fold(0, u64::saturating_add);
    budget.admit_clauses(custom.variables() as u64, clauses, "use smaller arrays or ranges")?;
    let mut model = Model::new();
    let mut is_decided = vec![false; custom.variables()];
    for array in &custom.arrays {
        declare(array, &mut model);
        if let Some([least, _]) = array.range {
            model.count_values_from(least);
            is_decided[array.first_variable..][..array.cells() * array.width()].fill(true);
            for (offset, index) in ndarray::indices(&array.shape[..]).into_iter().enumerate() {
                budget.check_time()?;
                let name = array.cell_name(ndarray::Dimension::slice(&index));
                let tag = model.tag(&array.name, format!("{name} has one value"));
                model.decide(
                    tag,
                    int(custom, array.first_cell + offset).options().iter().map(|option| option.1),
                );
            }
        }
    }
    for statement in &custom.statements {
        budget.check_time()?;
        let tag = model.tag(&rule_of(&statement.name), format!("{} holds", statement.name));
        match as_decision(statement, &mut is_decided) {
            Some(lits) => model.decide(tag, lits),
            None => post(custom, tag, &statement.guard, &statement.demand, &mut model),
        }
    }
    for variable in (0..custom.variables()).filter(|&variable| !is_decided[variable]) {
        model.decide_whether(BOOLEAN.at([variable + 1]), Lit::positive(variable));
    }
    if let Some(objective) = &custom.objective {
        match objective.sign {
            1 => model.maximise(linear(custom, &objective.sum)),
            _ => model.minimise(linear(custom, &objective.sum)),
        }
        custom.bound.into_iter().for_each(|bound| model.bound(bound));
    }
    Ok(model)
}

/// A name without its numbers: "row 1" and "row 2" are one rule in the table of sizes.
fn rule_of(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphabetic() && c != '_');
    let rule = joined(words.filter(|word| !word.is_empty()), " ");
    if rule.is_empty() { "constraint".to_owned() } else { rule }
}

/// About how many clauses a statement takes at least. Building it takes as many steps.
fn least_clauses(custom: &Custom, statement: &Statement) -> u64 {
    let sums = statement.demand.sums();
    let cells = sums.iter().flat_map(|sum| &sum.cells);
    let values: u64 = cells.map(|&(cell, _)| custom.array_of_cell(cell).width() as u64).sum();
    let is_plain = sums.iter().all(|sum| sum.cells.len() + sum.lits.len() <= 1);
    let pairs = if is_plain { 1 } else { sums.len().saturating_sub(1).max(1) };
    values.saturating_mul(CLAUSES_PER_VALUE * pairs as u64)
}

fn declare(array: &Array, model: &mut Model) {
    let names: &[&str] = match array.shape.len() {
        0 | 1 => &["index"],
        2 => &["row", "column"],
        _ => &["i", "j", "k", "l", "m"],
    };
    let mut axes: Vec<(&str, usize)> =
        names.iter().copied().zip(array.shape.iter().copied()).collect();
    axes.extend(array.range.map(|_| ("value", array.width())));
    match axes[..] {
        [] => _ = model.grid(&array.name, [("index", 1)]),
        [a] => _ = model.grid(&array.name, [a]),
        [a, b] => _ = model.grid(&array.name, [a, b]),
        [a, b, c] => _ = model.grid(&array.name, [a, b, c]),
        [a, b, c, d] => _ = model.grid(&array.name, [a, b, c, d]),
        [a, b, c, d, e] => _ = model.grid(&array.name, [a, b, c, d, e]),
        [a, b, c, d, e, f, ..] => _ = model.grid(&array.name, [a, b, c, d, e, f]),
    }
}

/// The literals of an "exactly one" whose variables are distinct and undecided. They become decided.
fn as_decision(statement: &Statement, is_decided: &mut [bool]) -> Option<Vec<Lit>> {
    let Demand::Compare(Sum { lits, cells, constant: -1 }, Operator::Equal) = &statement.demand
    else {
        return None;
    };
    let mut variables: Vec<usize> = lits.iter().map(|term| term.0.variable()).collect();
    variables.sort_unstable();
    let is_plain =
        statement.guard.is_empty() && cells.is_empty() && lits.iter().all(|term| term.1 == 1);
    let is_free = variables.is_sorted_by(|a, b| a < b)
        && variables.iter().all(|&variable| !is_decided[variable]);
    (is_plain && is_free && !lits.is_empty()).then(|| {
        variables.iter().for_each(|&variable| is_decided[variable] = true);
        lits.iter().map(|term| term.0).collect()
    })
}

fn post(custom: &Custom, tag: Tag, guard: &[Lit], demand: &Demand, model: &mut Model) {
    if let [first, rest @ ..] = guard {
        return model.only_if(*first, |model| post(custom, tag, rest, demand, model));
    }
    match demand {
        Demand::Compare(sum, operator) => {
            let sum = linear(custom, sum);
            model.require(
                tag,
                match operator {
                    Operator::Equal => sum.equals(0),
                    Operator::Unequal => sum.differs_from(0),
                    Operator::AtMost => sum.at_most(0),
                    Operator::AtLeast => sum.at_least(0),
                },
            );
        }
        Demand::AllDifferent(sums) => {
            match sums.iter().map(|sum| as_int(custom, sum)).collect::<Option<Vec<ValueInt>>>() {
                Some(ints) => model.all_different(tag, &ints),
                None => {
                    for (at, sum) in sums.iter().enumerate() {
                        for earlier in &sums[..at] {
                            model.require(
                                tag,
                                linear(custom, sum).differs_from(linear(custom, earlier)),
                            );
                        }
                    }
                }
            }
        }
    }
}

fn int(custom: &Custom, cell: usize) -> ValueInt {
    let array = custom.array_of_cell(cell);
    let first = array.first_variable + (cell - array.first_cell) * array.width();
    let [least, most] = array.range.unwrap_or_default();
    ValueInt::new((least..=most).zip((first..).map(Lit::positive)))
}

/// A sum of at most one variable, such as `x + 3`, as an integer with a literal for each value.
fn as_int(custom: &Custom, sum: &Sum) -> Option<ValueInt> {
    let options = match (&sum.lits[..], &sum.cells[..]) {
        ([], []) => vec![(0, Lit::TRUE)],
        (&[(lit, factor)], []) if factor != 0 => vec![(0, !lit), (factor, lit)],
        ([], &[(cell, factor)]) if factor != 0 => {
            int(custom, cell).options().iter().map(|&(value, lit)| (value * factor, lit)).collect()
        }
        _ => return None,
    };
    Some(ValueInt::new(options.into_iter().map(|(value, lit)| (value + sum.constant, lit))))
}

fn linear(custom: &Custom, sum: &Sum) -> Linear {
    let lits = sum.lits.iter().map(|&(lit, factor)| Linear::from(lit) * factor);
    let cells = sum.cells.iter().map(|&(cell, factor)| Linear::from(int(custom, cell)) * factor);
    Linear::sum(lits.chain(cells)) + sum.constant
}
