//! Gives an integer a view when a constraint first asks for it, and ties its views together.

use super::{Flattener, Halt};
use crate::constraint::channel;
use crate::model::{Atom, Variable};
use crate::{Comparison, Domain, Int, Lit, Model, Rule, Sink};

static VIEWS: Rule = Rule::new("integer", "an integer's literals agree on its value");

impl Flattener {
    /// A new inner variable.
    pub fn lit(&mut self) -> Lit {
        let lit = self.flat.inner_lit();
        if self.is_defining && self.target.decides_expressions {
            self.flat.decide_whether(self.tag, lit);
        }
        lit
    }

    /// A new inner integer, which must have a value to take.
    pub fn int(&mut self, domain: Domain) -> Int {
        match domain.size() {
            0 | 1 => domain.least().into(),
            _ => self.flat.add_variable(Variable::new(domain)),
        }
    }

    /// The least value that an integer can take.
    pub fn least(&self, int: Int) -> i64 {
        self.flat.least(int)
    }

    /// The greatest value that it can take.
    pub fn most(&self, int: Int) -> i64 {
        self.flat.most(int)
    }

    /// Each value of an integer, ascending, with the literal for taking it.
    pub fn options(&mut self, int: Int) -> Result<Vec<(i64, Lit)>, Halt> {
        self.view_by_value(int)?;
        self.spend(self.flat.size(int) as usize)?;
        Ok(self.flat.options(int))
    }

    /// `int == value`, if a view is the way to have it.
    pub(super) fn viewed_value(&mut self, int: Int, value: i64) -> Result<Option<Lit>, Halt> {
        self.view_by_value(int)?;
        Ok(self.flat.value_lit(int, value))
    }

    /// `int <= bound`, if a view is the way to have it.
    pub(super) fn viewed_bound(&mut self, int: Int, bound: i64) -> Result<Option<Lit>, Halt> {
        self.view_for_sums(int)?;
        Ok(self.flat.order_lit(int, bound))
    }

    /// Makes the views that the clauses of a simplified comparison will read.
    pub(super) fn prepare(&mut self, comparison: &Comparison) -> Result<(), Halt> {
        let is_by_value = comparison.terms.len() <= 2 && comparison.allowed.is_equation();
        comparison.terms.iter().try_for_each(|&term| match is_by_value {
            true => self.view_by_value(term),
            false => self.view_for_sums(term),
        })
    }

    fn view_for_sums(&mut self, int: Int) -> Result<(), Halt> {
        match self.flat.variable(int) {
            Some(own) if self.target.is_search || own.domain.size() <= 2 => self.view_by_value(int),
            Some(own) if !own.is_given && own.by_order.is_empty() => {
                let mut at_most = self.view_lits(own.domain.size() - 1, 5)?;
                at_most.push(Lit::TRUE);
                self.flat.chain(&at_most);
                self.variable_mut(int).by_order = at_most;
                self.tie(int)
            }
            _ => Ok(()),
        }
    }

    fn view_by_value(&mut self, int: Int) -> Result<(), Halt> {
        let lacks = |own: &&Variable| own.by_value.is_empty() && own.domain.size() > 1;
        let Some(own) = self.flat.variable(int).filter(lacks) else { return Ok(()) };
        let is_first = own.by_order.is_empty();
        let by_value = self.view_lits(own.domain.size(), 1)?;
        match (is_first, self.is_defining && self.target.decides_expressions) {
            (true, true) => self.flat.decide(VIEWS.at([]), by_value.iter().copied()),
            (true, false) => self.flat.exactly_one(VIEWS.at([]), by_value.iter().copied()),
            (false, _) => {}
        }
        self.variable_mut(int).by_value = by_value;
        self.tie(int)
    }

    /// New variables, each of which will take about `cost` literals.
    fn view_lits(&mut self, count: u64, cost: usize) -> Result<Vec<Lit>, Halt> {
        self.make_room(count)?;
        self.spend(count as usize * cost)?;
        Ok((0..count).map(|_| self.flat.inner_lit()).collect())
    }

    fn variable_mut(&mut self, int: Int) -> &mut Variable {
        let Atom::Variable(number) = int.atom else { unreachable!("only variables have views") };
        &mut self.flat.integers[number as usize]
    }

    /// Ties the two views of an integer together, once it has both.
    fn tie(&mut self, int: Int) -> Result<(), Halt> {
        let Variable { by_value, by_order, .. } = self.variable_mut(int).clone();
        if by_value.is_empty() || by_order.is_empty() {
            return Ok(());
        }
        self.spend(16 * by_value.len())?;
        let reached =
            |rank: usize| rank.checked_sub(1).map_or(Lit::TRUE, |before| !by_order[before]);
        let mut sink = Clauses { model: &mut self.flat, is_stopped: &*self.target.is_stopped };
        channel(by_value.into_iter(), reached, &mut sink);
        if sink.is_closed() { Err(Halt::Stopped) } else { Ok(()) }
    }
}

/// Posts what an encoder makes.
struct Clauses<'m> {
    model: &'m mut Model,
    is_stopped: &'m dyn Fn() -> bool,
}

impl Sink for Clauses<'_> {
    fn fresh(&mut self) -> Lit {
        self.model.inner_lit()
    }

    fn clause(&mut self, lits: &[Lit]) {
        self.model.clause(VIEWS.at([]), lits.iter().copied());
    }

    fn is_closed(&mut self) -> bool {
        (self.is_stopped)()
    }
}
