//! What each function means, and which values it can take.

use std::ops::RangeInclusive;

use crate::constraint::Allowed;
use crate::{Int, Model};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Function {
    Sum,
    /// 1 if the sum is allowed, and 0 if not.
    Compare(Allowed),
    /// 1 if every operand is.
    All,
    Abs,
    Product,
    Quotient,
    Remainder,
    Maximum,
    /// The first operand is an index into the others.
    Element,
}

impl Function {
    /// Its meaning.
    pub fn value(self, operands: &[i64]) -> i64 {
        let rounded_down = |x: i64, y: i64| x / y - i64::from(x % y != 0 && (x < 0) != (y < 0));
        match self {
            Function::Sum => operands.iter().sum(),
            Function::Compare(allowed) => (allowed.distance(operands.iter().sum()) == 0).into(),
            Function::All => operands.iter().all(|&value| value == 1).into(),
            Function::Abs => operands[0].abs(),
            Function::Product => operands[0] * operands[1],
            Function::Quotient | Function::Remainder if operands[1] == 0 => 0,
            Function::Quotient => rounded_down(operands[0], operands[1]),
            Function::Remainder => {
                operands[0] - operands[1] * rounded_down(operands[0], operands[1])
            }
            Function::Maximum => operands.iter().copied().max().unwrap_or(0),
            Function::Element => {
                operands[1 + operands[0].clamp(0, operands.len() as i64 - 2) as usize]
            }
        }
    }

    /// Its value, if no operand has a choice.
    pub fn of_constants(self, model: &Model, operands: &[Int]) -> Option<i64> {
        let constant = |&int: &Int| (model.size(int) == 1).then(|| model.least(int));
        Some(self.value(&operands.iter().map(constant).collect::<Option<Vec<_>>>()?))
    }

    /// A range that holds all its values.
    pub fn range(self, model: &Model, operands: &[Int]) -> RangeInclusive<i64> {
        let ends = |int: Int| [model.least(int), model.most(int)];
        let hull = |values: &mut dyn Iterator<Item = i64>| {
            let widen = |[low, high]: [i64; 2], value: i64| [low.min(value), high.max(value)];
            let [low, high] = values.fold([i64::MAX, i64::MIN], widen);
            low..=high
        };
        // These functions are monotone between 0 and the ends, so their extremes are at or beside those.
        let corners = |int: Int| {
            let [least, most] = ends(int);
            [least, most, -1, 0, 1].into_iter().filter(move |value| (least..=most).contains(value))
        };
        let (least, most) = (|&int: &Int| model.least(int), |&int: &Int| model.most(int));
        match self {
            Function::Sum => operands.iter().map(least).sum()..=operands.iter().map(most).sum(),
            Function::Compare(_) | Function::All => 0..=1,
            Function::Abs => hull(&mut corners(operands[0]).map(i64::abs)),
            Function::Product | Function::Quotient => {
                let pairs =
                    corners(operands[0]).flat_map(|x| corners(operands[1]).map(move |y| [x, y]));
                hull(&mut pairs.map(|pair| self.value(&pair)))
            }
            Function::Remainder => {
                let ([x_least, x_most], [y_least, y_most]) = (ends(operands[0]), ends(operands[1]));
                let top = if x_least >= 0 { x_most.min(y_most - 1) } else { y_most - 1 };
                (y_least + 1).min(0)..=top.max(0)
            }
            Function::Maximum => {
                operands.iter().map(least).max().unwrap_or(0)
                    ..=operands.iter().map(most).max().unwrap_or(0)
            }
            Function::Element => hull(&mut operands[1..].iter().flat_map(|&entry| ends(entry))),
        }
    }
}

/// Whether a product stays within ±2⁶⁰.
pub(super) fn can_multiply(model: &Model, x: Int, y: Int) -> bool {
    let reach =
        |int: Int| i128::from(model.least(int)).abs().max(i128::from(model.most(int)).abs());
    model.fits(&[x]) && model.fits(&[y]) && reach(x) * reach(y) <= 1 << 60
}
