//! The constraints that give each function's result its value.
//!
//! Every variable that they add follows from the operands.

use std::collections::BTreeMap;

use super::{Function, arithmetic};
use crate::{Comparison, Domain, Flattener, Halt, Int, Linear, Lit};

/// A function of two variables is listed value by value if they have at most this many pairs.
const MAX_LISTED: u64 = 1 << 10;

impl Function {
    /// Its result in a flat model.
    pub fn flatten(self, operands: &[Int], out: &mut Flattener) -> Result<Int, Halt> {
        if let Some(value) = self.of_constants(out.model(), operands) {
            return Ok(value.into());
        }
        let pairs =
            operands.iter().fold(1, |all: u64, &int| all.saturating_mul(out.model().size(int)));
        let is_small = pairs <= MAX_LISTED && operands.iter().all(|&int| out.can_list(int));
        out.defining(|out| match (self, operands) {
            (Function::Sum, _) => out.sum(Linear::sum(operands)),
            (Function::Compare(allowed), _) => {
                let comparison =
                    Comparison { guard: Vec::new(), terms: operands.to_vec(), allowed };
                out.holds(comparison).map(Int::from)
            }
            (Function::All, _) => {
                out.all(operands.iter().filter_map(|int| int.as_lit())).map(Int::from)
            }
            (Function::Maximum, _) => maximum(operands, out),
            (Function::Element, _) => element(operands[0], &operands[1..], out),
            (Function::Abs, &[x]) if out.least(x) >= 0 => Ok(x),
            (Function::Abs, &[x]) if out.most(x) <= 0 => Ok(-x),
            (Function::Product, &[x, y]) if out.model().size(x) == 1 => Ok(y * out.least(x)),
            (Function::Product, &[x, y]) if out.model().size(y) == 1 => Ok(x * out.least(y)),
            _ if is_small => self.listed(operands, out),
            (Function::Abs, _) => arithmetic::abs(operands[0], out),
            (Function::Product, _) => arithmetic::product(operands[0], operands[1], out),
            (Function::Quotient, _) => {
                Ok(arithmetic::division(operands[0], operands[1], out)?.quotient)
            }
            (Function::Remainder, _) => {
                Ok(arithmetic::division(operands[0], operands[1], out)?.remainder)
            }
        })
    }

    /// One or two operands, value by value: each pair forces its result, and each result needs a
    /// value of either operand that can give it.
    fn listed(self, operands: &[Int], out: &mut Flattener) -> Result<Int, Halt> {
        let first = out.options(operands[0])?;
        let second = operands.get(1).map_or(Ok(vec![(0, Lit::TRUE)]), |&int| out.options(int))?;
        let mut ways = BTreeMap::<i64, Vec<[Lit; 2]>>::new();
        for &(x, x_lit) in &first {
            for &(y, y_lit) in &second {
                // Two values of one variable never meet, as in a square.
                if operands.get(1).is_none_or(|other| other.atom != operands[0].atom)
                    || x_lit == y_lit
                {
                    ways.entry(self.value(&[x, y])).or_default().push([x_lit, y_lit]);
                }
            }
        }
        let result = out.int(ways.keys().copied().collect());
        for ((_, takes), ways) in out.options(result)?.into_iter().zip(ways.values()) {
            ways.iter().try_for_each(|&[x, y]| out.clause([!x, !y, takes]))?;
            for side in 0..operands.len() {
                out.clause(ways.iter().map(|way| way[side]).chain([!takes]))?;
            }
        }
        Ok(result)
    }
}

/// The result is at least each operand, and no more than some.
fn maximum(operands: &[Int], out: &mut Flattener) -> Result<Int, Halt> {
    let result = out.int(Function::Maximum.range(out.model(), operands).into());
    operands.iter().try_for_each(|&int| out.require(result.at_least(int)))?;
    if !operands.iter().chain([&result]).all(|&int| out.model().is_by_order(int)) {
        let reached: Result<Vec<Lit>, Halt> =
            operands.iter().map(|&int| out.holds(result.at_most(int))).collect();
        return out.clause(reached?).map(|()| result);
    }
    for value in out.least(result) + 1..=out.most(result) {
        let reaches = |int: Int| !out.model().below(int, value);
        out.clause(Vec::from_iter(
            operands.iter().map(|&int| reaches(int)).chain([!reaches(result)]),
        ))?;
    }
    Ok(result)
}

fn element(index: Int, entries: &[Int], out: &mut Flattener) -> Result<Int, Halt> {
    let last = entries.len() as i64 - 1;
    let mut choices = Vec::new();
    for at in out.least(index).clamp(0, last)..=out.most(index).clamp(0, last) {
        let (from, to) =
            (if at == 0 { i64::MIN } else { at }, if at == last { i64::MAX } else { at });
        let is_chosen = out.holds(Linear::from(index).between(from..=to))?;
        choices.extend((is_chosen != Lit::FALSE).then_some((is_chosen, entries[at as usize])));
    }
    if let [(_, only)] = choices[..] {
        return Ok(only);
    }
    let model = out.model();
    let is_listed = choices.iter().all(|&(_, entry)| model.size(entry) <= 64);
    let mut takers = BTreeMap::<i64, Vec<Lit>>::new();
    for &(is_chosen, entry) in choices.iter().filter(|_| is_listed) {
        model
            .values(entry)
            .into_iter()
            .for_each(|value| takers.entry(value).or_default().push(is_chosen));
    }
    let domain = match is_listed {
        true => Domain::from_iter(takers.keys().copied()),
        false => Function::Element.range(model, &[&[index], entries].concat()).into(),
    };
    let result = out.int(domain);
    if is_listed && out.can_list(result) {
        for ((_, takes), choices) in out.options(result)?.into_iter().zip(takers.into_values()) {
            out.clause(choices.into_iter().chain([!takes]))?;
        }
    }
    choices.into_iter().try_for_each(|(is_chosen, entry)| {
        out.require(result.equals(entry).only_if([is_chosen]))
    })?;
    Ok(result)
}
