//! Absolute values, products and divisions of integers with too many values to list.

use super::Function;
use super::function::can_multiply;
use crate::{Flattener, Halt, Int, Linear, Lit};

pub(super) fn abs(x: Int, out: &mut Flattener) -> Result<Int, Halt> {
    let result = out.int(Function::Abs.range(out.model(), &[x]).into());
    let is_positive = out.holds(x.at_least(0))?;
    with_sign(result, is_positive, x, out).map(|()| result)
}

/// Demands that `result` is `x` where the literal holds, and `-x` elsewhere.
fn with_sign(result: Int, keeps: Lit, x: Int, out: &mut Flattener) -> Result<(), Halt> {
    out.require(result.equals(x).only_if([keeps]))?;
    out.require(result.equals(-x).only_if([!keeps]))
}

/// Long multiplication in binary: each pair of digits that are both 1 adds its power of two.
pub(super) fn product(x: Int, y: Int, out: &mut Flattener) -> Result<Int, Halt> {
    if !can_multiply(out.model(), x, y) {
        return Err(Halt::TooLarge("a product inside an expression could pass 2^60".to_owned()));
    }
    let result = out.int(Function::Product.range(out.model(), &[x, y]).into());
    if let Some((few, other)) =
        [(x, y), (y, x)].into_iter().find(|&(few, _)| out.model().size(few) <= 3)
    {
        for (value, takes) in out.options(few)? {
            out.require(result.equals(other * value).only_if([takes]))?;
        }
    } else if out.least(x) < 0 || out.least(y) < 0 {
        let magnitudes = [Function::Abs.flatten(&[x], out)?, Function::Abs.flatten(&[y], out)?];
        let magnitude = Function::Product.flatten(&magnitudes, out)?;
        let signs = [out.holds(x.at_least(0))?, out.holds(y.at_least(0))?];
        let signs_agree = out.holds(Linear::sum(signs).differs_from(1))?;
        with_sign(result, signs_agree, magnitude, out)?;
    } else {
        let (x_digits, y_digits, mut parts) = (out.digits(x)?, out.digits(y)?, Linear::default());
        for (i, &x_digit) in x_digits.iter().enumerate() {
            for (j, &y_digit) in y_digits.iter().enumerate() {
                parts = parts + Int::from(out.all([x_digit, y_digit])?) * (1 << (i + j));
            }
        }
        out.require(parts.equals(result))?;
    }
    Ok(result)
}

pub(super) struct Division {
    pub quotient: Int,
    pub remainder: Int,
}

/// `x = y * quotient + remainder`, with the remainder from 0 up to, but without, `y`.
pub(super) fn division(x: Int, y: Int, out: &mut Flattener) -> Result<Division, Halt> {
    let [quotient, remainder] = [Function::Quotient, Function::Remainder]
        .map(|function| out.int(function.range(out.model(), &[x, y]).into()));
    let (is_positive, is_negative) = (out.holds(y.at_least(1))?, out.holds(y.at_most(-1))?);
    let is_zero = out.all([!is_positive, !is_negative])?;
    let multiple = Function::Product.flatten(&[quotient, y], out)?;
    out.require((multiple + remainder).equals(x).only_if([!is_zero]))?;
    for (sign, has_sign) in [(1, is_positive), (-1, is_negative)] {
        out.require((remainder * sign).at_least(0).only_if([has_sign]))?;
        out.require((remainder * sign + 1).at_most(y * sign).only_if([has_sign]))?;
    }
    [quotient, remainder]
        .iter()
        .try_for_each(|int| out.require(int.equals(0).only_if([is_zero])))?;
    Ok(Division { quotient, remainder })
}
