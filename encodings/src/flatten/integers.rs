//! An array of integers in the flat model: its block of variables, and its decisions.

use super::survey::Survey;
use super::views::{FEW_VALUES, MOST_BY_VALUE, width};
use super::{Flattener, Halt, IntEncoding};
use crate::model::{BY_BITS, BY_ORDER, BY_VALUE, Block, Variable};
use crate::{Array, Domain, Lit};

/// An array is not ordered value by value if that takes more variables than this.
const MOST_ORDERED: u64 = 1 << 21;

impl Flattener {
    pub(super) fn add_integers(
        &mut self,
        array: &Array,
        declared: &Domain,
        survey: &Survey,
        has_subscripts: bool,
    ) -> Result<(), Halt> {
        let variables = array.first..array.first + array.cells().len();
        // Cells that are declared one by one, as `x[1]` and `x[2]`, share a rule.
        let rule = array.name.split('[').next().unwrap_or_default();
        self.tag = self.flat.tag(rule, format!("each cell of {} has a value", array.name));
        if declared.size() == 0 || variables.is_empty() {
            variables.clone().for_each(|variable| self.ints[variable] = Some(0.into()));
            return variables.into_iter().try_for_each(|_| self.clause([]));
        }
        // Under `direct` the variables are numbered as in a textbook, where that is affordable.
        let in_full = declared.size().saturating_mul(variables.len() as u64);
        let is_textbook = self.ints() == IntEncoding::Direct && in_full <= self.target.variables;
        let domain = |variable| {
            if is_textbook { declared.clone() } else { declared.within(survey.range(variable)) }
        };
        let domains: Vec<Domain> = variables.clone().map(domain).collect();
        let span =
            domains.iter().map(|own| own.most().abs_diff(declared.least())).max().unwrap_or(0);
        let axis =
            self.choose_view(&domains, span, variables.clone().any(|at| survey.wants_values[at]));
        let count = |own: &Domain| if axis == BY_BITS { width(span).into() } else { own.size() };
        let len = domains.iter().map(count).fold(0, u64::saturating_add);
        self.make_room(len)?;

        let length = if axis == BY_BITS { width(span).into() } else { span + 1 };
        let places = domains.iter().zip(0..).flat_map(|(own, cell)| {
            own.values().map(move |value| cell * length + value.abs_diff(declared.least()))
        });
        let cells = (len != length * domains.len() as u64).then(|| places.collect());
        let (name, mut first) = (array.name.clone(), self.flat.variables());
        let axes = array.axes.iter().cloned().chain([(axis.to_owned(), length)]).collect();
        let least = Some(if axis == BY_BITS { 0 } else { declared.least() });
        self.flat.map.blocks.push(Block { name, axes, first, len: len as usize, cells, least });

        for (cell, domain) in domains.into_iter().enumerate() {
            let lits: Vec<Lit> =
                (first..).take(count(&domain) as usize).map(Lit::positive).collect();
            first += lits.len();
            let sentence = format!("{} has one value", array.cell_name(cell, has_subscripts));
            self.tag = self.flat.tag(rule, sentence);
            self.spend(if axis == BY_VALUE { lits.len() } else { 10 * lits.len() })?;
            match (axis, array.is_shown) {
                (BY_VALUE, true) => self.flat.decide(self.tag, lits.iter().copied()),
                (BY_VALUE, false) => self.flat.exactly_one(self.tag, lits.iter().copied()),
                (_, true) => lits.iter().for_each(|&lit| self.flat.decide_whether(self.tag, lit)),
                (_, false) => {}
            }
            let (has_gaps, mut variable) = (domain.has_gaps(), Variable::new(domain));
            match axis {
                BY_VALUE => variable.by_value = lits.clone(),
                BY_ORDER => variable.by_order = lits.clone(),
                _ => {}
            }
            let int = *self.ints[array.first + cell].insert(self.flat.add_variable(variable));
            match axis {
                BY_ORDER => self.flat.chain(&lits),
                BY_BITS => self.adopt_bits(int, lits, declared.least())?,
                _ => {}
            }
            if axis == BY_BITS && has_gaps {
                self.view_by_value(int)?;
            }
        }
        Ok(())
    }

    /// The view that an array's own variables are, as the name of their last axis.
    fn choose_view(&self, domains: &[Domain], span: u64, wants_values: bool) -> &'static str {
        let cells = domains.len() as u64;
        let widest = domains.iter().map(Domain::size).max().unwrap_or(0);
        let in_all = domains.iter().map(Domain::size).fold(0, u64::saturating_add);
        let suits_values =
            widest <= MOST_BY_VALUE.max(4 * cells) && in_all <= self.target.variables;
        match self.ints() {
            _ if (span + 1).checked_mul(cells).is_none() => BY_BITS,
            IntEncoding::Direct => BY_VALUE,
            IntEncoding::Order => BY_ORDER,
            IntEncoding::Log => BY_BITS,
            IntEncoding::Auto if widest <= FEW_VALUES || wants_values && suits_values => BY_VALUE,
            IntEncoding::Auto if widest <= self.most_by_order && in_all <= MOST_ORDERED => BY_ORDER,
            IntEncoding::Auto if domains[0].has_gaps() => BY_ORDER,
            IntEncoding::Auto => BY_BITS,
        }
    }
}
