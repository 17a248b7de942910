//! The variables and the decisions of the flat model.
//!
//! An integer is a decision by itself. Booleans could each be a yes-or-no decision, but an "exactly
//! one" over Booleans that no other decision has is a better one: 8 queens then have 8 decisions
//! and not 64, which makes blocking clauses short and lets the searches branch by row.

use super::survey::Survey;
use super::{Flattener, Halt};
use crate::model::{Block, Variable};
use crate::{Lit, Model, Rule};

static BOOLEAN: Rule = Rule::new("variable", "variable {} is true or false");

impl Flattener {
    /// Adds the blocks and the arrays that are new, in the order in which they were made.
    pub(super) fn add_variables(&mut self, whole: &Model) -> Result<(), Halt> {
        self.lits.resize(whole.variables(), None);
        let first_new = self.ints.len();
        self.ints.resize(whole.integers.len(), None);
        let survey = std::cell::LazyCell::new(|| Survey::of(whole));
        if whole.arrays[self.arrays..].iter().any(|array| array.domain.is_some()) {
            self.most_by_order = survey.most_by_order(whole);
        }
        for array in &whole.arrays[self.arrays..] {
            self.copy_blocks(whole, array.blocks_before)?;
            match &array.domain {
                Some(domain) => self.add_integers(array, domain, &survey, whole.has_subscripts)?,
                None if array.cells().len() > 0 => {
                    self.undecided.resize(self.flat.variables(), false);
                    self.copy_blocks(whole, array.blocks_before + 1)?;
                    self.undecided.resize(self.flat.variables(), array.is_shown);
                }
                None => {}
            }
        }
        self.arrays = whole.arrays.len();
        self.copy_blocks(whole, whole.map.blocks.len())?;
        for (number, own) in whole.integers.iter().enumerate().skip(first_new) {
            if own.is_given {
                let (by_value, by_order) =
                    (self.all_named(&own.by_value), self.all_named(&own.by_order));
                let variable = Variable { by_value, by_order, ..own.clone() };
                self.ints[number] = Some(self.flat.add_variable(variable));
            }
        }
        Ok(())
    }

    /// Those of expressions are left out: they get their literals when they are used.
    fn copy_blocks(&mut self, whole: &Model, end: usize) -> Result<(), Halt> {
        for block in
            whole.map.blocks[self.blocks.min(end)..end].iter().filter(|own| !own.is_inner())
        {
            self.make_room(block.len as u64)?;
            let first = self.flat.variables();
            self.flat.map.blocks.push(Block { first, ..block.clone() });
            let names = self.lits[block.first..][..block.len].iter_mut();
            names.zip(first..).for_each(|(name, variable)| *name = Some(Lit::positive(variable)));
        }
        self.blocks = self.blocks.max(end);
        Ok(())
    }

    pub(super) fn decide(&mut self, options: Vec<Lit>) -> Result<(), Halt> {
        self.spend(options.len())?;
        for option in &options {
            self.undecided.get_mut(option.variable()).into_iter().for_each(|flag| *flag = false);
        }
        self.flat.decide(self.tag, options);
        Ok(())
    }

    /// Whether an exactly-one of these distinct variables can be their decision.
    pub(super) fn are_undecided(&self, lits: &[Lit]) -> bool {
        let is_undecided = |lit: &Lit| self.undecided.get(lit.variable()) == Some(&true);
        !lits.is_empty() && lits.iter().all(is_undecided)
    }

    pub(super) fn decide_the_rest(&mut self) -> Result<(), Halt> {
        for (variable, _) in
            std::mem::take(&mut self.undecided).into_iter().enumerate().filter(|&(_, is)| is)
        {
            self.spend(2)?;
            self.flat.decide_whether(BOOLEAN.at([variable + 1]), Lit::positive(variable));
        }
        Ok(())
    }
}
