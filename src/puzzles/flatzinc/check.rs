//! What each FlatZinc constraint means, on plain numbers. No model takes part in this.

use std::collections::HashSet;

use super::program::{Constraint, Program, set_text};
use crate::puzzle::Violations;

/// Names what these values break, as far as that rests on the variables that are known.
pub(super) fn violations(
    program: &Program,
    values: &[i64],
    is_known: &dyn Fn(usize) -> bool,
) -> Violations {
    let mut broken = Violations::default();
    for (number, (variable, &value)) in program.variables.iter().zip(values).enumerate() {
        let domain = variable.domain.as_ref().filter(|_| is_known(number));
        if let Some(domain) = domain.filter(|domain| !domain.contains(value)) {
            broken.add(|| format!("{} is {value}, outside {}", variable.name, set_text(domain)));
        }
    }
    for constraint in &program.constraints {
        let result = constraint.result.map_or(1, |result| result.value(values));
        if value(constraint, values) != Some(result) && constraint.variables().all(is_known) {
            broken.add(|| format!("{} is broken", program.describe(constraint)));
        }
    }
    broken
}

/// MiniZinc takes a negative power to be `1 div` the positive one.
pub(super) fn power(base: i64, exponent: i64) -> Option<i64> {
    match base {
        0 if exponent < 0 => None,
        -1..=1 if exponent != 0 => Some(if exponent % 2 == 0 { base * base } else { base }),
        _ if exponent < 0 => Some(0),
        _ => base.checked_pow(exponent.try_into().ok()?),
    }
}

/// The value of a built-in, if it has one. A relation is 1 or 0.
fn value(constraint: &Constraint, values: &[i64]) -> Option<i64> {
    let each = |position| constraint.list(position).iter().map(|term| term.value(values));
    let one = |position| constraint.list(position)[0].value(values);
    let entry = |position, index: i64| each(position).nth(index.try_into().ok()?);
    let excess = || {
        let products = each(0).zip(each(1)).map(|(a, x)| i128::from(a) * i128::from(x));
        products.fold(-i128::from(one(2)), i128::saturating_add)
    };
    Some(match constraint.name() {
        "int_eq" | "bool_eq_reif" => (one(0) == one(1)).into(),
        "int_ne" | "bool_xor" => (one(0) != one(1)).into(),
        "int_le" | "bool_le" => (one(0) <= one(1)).into(),
        "int_lt" | "bool_lt" => (one(0) < one(1)).into(),
        "bool2int" | "bool_eq" => one(0),
        "bool_not" => 1 - one(0),
        "bool_clause" => (each(0).any(|a| a == 1) || each(1).any(|b| b == 0)).into(),
        "int_lin_eq" | "bool_lin_eq" => (excess() == 0).into(),
        "int_lin_ne" => (excess() != 0).into(),
        "int_lin_le" | "bool_lin_le" => (excess() <= 0).into(),
        "array_bool_and" => each(0).all(|a| a == 1).into(),
        "array_bool_or" => each(0).any(|a| a == 1).into(),
        "array_bool_xor" => each(0).fold(0, |odd, a| odd ^ a),
        "set_in" => constraint.set(1).contains(one(0)).into(),
        "int_abs" => one(0).checked_abs()?,
        "int_plus" => one(0).checked_add(one(1))?,
        "int_times" => one(0).checked_mul(one(1))?,
        // Rust rounds towards 0, as MiniZinc does.
        "int_div" => one(0).checked_div(one(1))?,
        "int_mod" => one(0).checked_rem(one(1))?,
        "int_min" | "bool_and" => one(0).min(one(1)),
        "int_max" | "bool_or" => one(0).max(one(1)),
        "int_pow" => power(one(0), one(1))?,
        "array_int_minimum" => each(0).min()?,
        "array_int_maximum" => each(0).max()?,
        "puzzlesat_element2d" => {
            let (row, column, width) = (one(0) - one(2), one(1) - one(3), one(4));
            let column = Some(column).filter(|column| (0..width).contains(column))?;
            entry(5, row.checked_mul(width)?.checked_add(column)?)?
        }
        name if name.ends_with("_element") => entry(1, one(0) - 1)?,
        _ => {
            let lists = (0..constraint.arguments.len()).map(|position| each(position).collect());
            holds(constraint, &lists.collect::<Vec<_>>())?.into()
        }
    })
}

/// A global constraint, given the values of each argument.
fn holds(constraint: &Constraint, lists: &[Vec<i64>]) -> Option<bool> {
    let (x, count) = (&lists[0], lists[0].len());
    let at = |list: &[i64], index: i64| list.get(usize::try_from(index).ok()?).copied();
    let are_natural = |lists: &[Vec<i64>]| lists.iter().flatten().all(|&value| value >= 0);
    let mut pairs = (0..count).flat_map(|j| (0..j).map(move |i| [i, j]));
    let are_apart = |[i, j]: [usize; 2], starts: &[i64], lengths: &[i64]| {
        starts[i] + lengths[i] <= starts[j] || starts[j] + lengths[j] <= starts[i]
    };
    Some(match (constraint.name(), &lists[1..]) {
        ("fzn_all_different_int", _) => x.iter().collect::<HashSet<_>>().len() == count,
        ("fzn_lex_less_int" | "fzn_lex_less_bool", [y]) => x < y,
        ("fzn_lex_lesseq_int" | "fzn_lex_lesseq_bool", [y]) => x <= y,
        ("fzn_disjunctive_strict", sizes @ [lengths]) => {
            are_natural(sizes) && pairs.all(|pair| are_apart(pair, x, lengths))
        }
        ("puzzlesat_diffn", [y, widths, heights]) => {
            are_natural(&lists[2..])
                && pairs.all(|pair| are_apart(pair, x, widths) || are_apart(pair, y, heights))
        }
        ("fzn_cumulative", [lengths, uses, capacity]) => {
            let load = |time: i64| -> i128 {
                let running = (0..count).filter(|&i| (x[i]..x[i] + lengths[i]).contains(&time));
                running.map(|i| i128::from(uses[i])).sum()
            };
            are_natural(&lists[1..3]) && x.iter().all(|&start| load(start) <= capacity[0].into())
        }
        ("puzzlesat_table", [rows]) => rows.chunks(count).any(|row| row == x),
        ("puzzlesat_regular", [first, width, moves, start, _]) => {
            let end = x.iter().try_fold(start[0], |state, value| {
                let row = moves.chunks(width[0] as usize).nth((state - 1).try_into().ok()?)?;
                at(row, value - first[0]).filter(|&next| next != 0)
            });
            constraint.set(5).contains(end?)
        }
        ("puzzlesat_inverse", [first, y, first_of_y]) => {
            let undoes = |(index, value): (i64, &i64)| at(y, value - first_of_y[0]) == Some(index);
            y.len() == count && (first[0]..).zip(x).all(undoes)
        }
        ("puzzlesat_circuit", [first]) => {
            let tour = std::iter::successors(Some(first[0]), |node| at(x, node - first[0]));
            let back = tour.skip(1).take(count).position(|node| node == first[0]);
            count == 0 || count > 1 && back == Some(count - 1)
        }
        _ => return None,
    })
}
