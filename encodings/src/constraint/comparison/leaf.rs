//! One term of a comparison as its clauses see it: renamed, and shifted to start at 0.

use crate::sink::emit;
use crate::sum::totalizer::Unary;
use crate::{Int, Lit, Model, Sink};

pub(super) enum Leaf {
    /// Each value, ascending, with the literal for taking it.
    ByValue(Vec<(i64, Lit)>),
    ByOrder(Unary),
}

impl Leaf {
    /// The term by its view by order if it has one, unless `by_value`; and its least value.
    pub fn new(
        model: &Model,
        term: Int,
        by_value: bool,
        rename: &dyn Fn(Lit) -> Lit,
    ) -> (Leaf, i64) {
        let Some(own) = model.variable(term).filter(|own| !by_value && !own.by_order.is_empty())
        else {
            let mut options = model.options(term);
            options.iter_mut().for_each(|(_, lit)| *lit = rename(*lit));
            let taken = options.iter().find(|&&(_, lit)| lit == Lit::TRUE).copied();
            options.retain(|&option| option.1 != Lit::FALSE && taken.is_none_or(|it| it == option));
            let least = options.first().map_or(0, |&(value, _)| value);
            options.iter_mut().for_each(|(value, _)| *value -= least);
            return (Leaf::ByValue(options), least);
        };
        let last = own.by_order.len() - 1;
        // The term's values ascend, which under a negative factor means that the variable's fall.
        let step = |at: usize| match (at, term.factor > 0) {
            (0, rises) => (if rises { 0 } else { last }, Lit::TRUE),
            (_, true) => (at, !rename(own.by_order[at - 1])),
            (_, false) => (last - at, rename(own.by_order[last - at])),
        };
        let (mut steps, mut least) = (Vec::with_capacity(last + 1), 0);
        for (rank, reached) in (0..=last).map(step).take_while(|&(_, lit)| lit != Lit::FALSE) {
            let value = term.at(own.domain.value(rank));
            if reached == Lit::TRUE {
                steps.clear();
                least = value;
            }
            steps.push((value.abs_diff(least), reached));
        }
        (Leaf::ByOrder(Unary(steps)), least)
    }

    pub fn top(&self) -> i64 {
        match self {
            Leaf::ByValue(options) => options.last().map_or(0, |&(value, _)| value),
            Leaf::ByOrder(Unary(steps)) => steps.last().map_or(0, |&(value, _)| value as i64),
        }
    }

    /// If it has two values: the literal of the greater, and that value.
    pub fn weighted_lit(&self) -> Option<(Lit, u64)> {
        match self {
            Leaf::ByValue(options) if options.len() == 2 => Some((options[1].1, self.top() as u64)),
            Leaf::ByOrder(Unary(steps)) if steps.len() == 2 => Some((steps[1].1, steps[1].0)),
            _ => None,
        }
    }

    /// "At least v" for each value. A leaf by value gets new variables for that.
    pub fn in_unary(self, sink: &mut dyn Sink) -> Unary {
        match (self.weighted_lit(), self) {
            (_, Leaf::ByOrder(unary)) => unary,
            (Some((lit, weight)), _) => Unary(vec![(0, Lit::TRUE), (weight, lit)]),
            (None, Leaf::ByValue(options)) => {
                let mut unary = Unary(vec![(0, Lit::TRUE)]);
                unary.0.extend(options[1..].iter().map(|&(value, _)| (value as u64, sink.fresh())));
                unary.0[1..].windows(2).for_each(|pair| sink.clause(&[!pair[1].1, pair[0].1]));
                channel(options.iter().map(|&(_, lit)| lit), |rank| unary.step(rank), sink);
                unary
            }
        }
    }
}

/// Ties the two views of an integer together: it takes a value just when it has `reached` that
/// value's rank, and not the next.
pub(crate) fn channel(
    by_value: impl Iterator<Item = Lit>,
    reached: impl Fn(usize) -> Lit,
    sink: &mut dyn Sink,
) {
    for (rank, takes) in by_value.enumerate() {
        if rank % 1024 == 1023 && sink.is_closed() {
            return;
        }
        let (reached, passed) = (reached(rank), reached(rank + 1));
        emit(sink, [!takes, reached]);
        emit(sink, [!takes, !passed]);
        emit(sink, [!reached, passed, takes]);
    }
}
