//! Gives an integer a view when a constraint first asks for it, and ties its views together.
//!
//! By value suits constraints that speak of single values, and by order suits sums; both take a
//! variable per value. By bits takes a few dozen at most but propagates poorly, so it is for wide
//! ranges (Zhou and Kjellerstrand, 2017).

use std::fmt;
use std::str::FromStr;

use super::{Flattener, Halt};
use crate::constraint::{MAX_PAIRS_OF_THREE, channel};
use crate::model::{Atom, Variable};
use crate::sum::adder;
use crate::{Comparison, Domain, Int, Linear, Lit, Model, Rule, Sink};

pub(super) static VIEWS: Rule = Rule::new("integer", "an integer's literals agree on its value");

/// With this few values, an integer gets a view by value whatever it is used for.
pub(super) const FEW_VALUES: u64 = 32;
/// With more, it gets none unless it has to.
pub(super) const MOST_BY_VALUE: u64 = 1 << 12;
/// With more, long sums take it by bits.
pub(super) const MOST_BY_ORDER: u64 = 1 << 10;

/// How integers are encoded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IntEncoding {
    /// Each by its range and its use.
    #[default]
    Auto,
    /// A variable "equal to v" for each value.
    Direct,
    /// A variable "at most v" for each value.
    Order,
    /// A variable for each binary digit.
    Log,
}

impl IntEncoding {
    /// Every encoding.
    pub const ALL: &'static [IntEncoding] = &[Self::Auto, Self::Direct, Self::Order, Self::Log];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        ["auto", "direct", "order", "log"][self as usize]
    }
}

impl fmt::Display for IntEncoding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for IntEncoding {
    type Err = String;

    fn from_str(name: &str) -> Result<IntEncoding, String> {
        let known = Self::ALL.iter().copied().find(|known| known.name() == name);
        known.ok_or_else(|| {
            format!("unknown encoding {name:?}; choose from auto, direct, order, log")
        })
    }
}

impl Flattener {
    /// A new inner variable.
    pub fn lit(&mut self) -> Lit {
        let lit = self.flat.inner_lit();
        if self.decides_inner() {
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

    /// Whether an integer's [options](Flattener::options) come at a fair price.
    pub fn can_list(&self, int: Int) -> bool {
        self.flat.variable(int).is_none_or(|own| match self.ints() {
            _ if !own.by_value.is_empty() => true,
            IntEncoding::Direct => true,
            IntEncoding::Log => own.domain.size() <= 2,
            _ => own.domain.size() <= MOST_BY_VALUE,
        })
    }

    /// Each value of an integer, ascending, with the literal for taking it.
    pub fn options(&mut self, int: Int) -> Result<Vec<(i64, Lit)>, Halt> {
        self.view_by_value(int)?;
        self.spend(self.flat.size(int) as usize)?;
        Ok(self.flat.options(int))
    }

    /// The literal for `int == value`, where many such will be asked for.
    pub fn is(&mut self, int: Int, value: i64) -> Result<Lit, Halt> {
        if self.can_list(int) {
            self.view_by_value(int)?;
        }
        self.flat.value_lit(int, value).map_or_else(|| self.holds(int.equals(value)), Ok)
    }

    /// The binary digits of an integer that is never negative, lowest first.
    pub(crate) fn digits(&mut self, int: Int) -> Result<Vec<Lit>, Halt> {
        let is_plain =
            |own: &&Variable| !own.by_bits.is_empty() && int.factor == 1 && int.at(own.base) == 0;
        if let Some(own) = self.flat.variable(int).filter(is_plain) {
            return Ok(own.by_bits.clone());
        }
        let digits: Vec<Lit> = (0..width(self.most(int) as u64)).map(|_| self.lit()).collect();
        let copy = match self.target.is_search {
            true => {
                Linear::sum(digits.iter().zip(0..).map(|(&digit, at)| Int::from(digit) * (1 << at)))
            }
            false => {
                let domain = Domain::from(0..=(1 << digits.len()) - 1);
                self.flat
                    .add_variable(Variable { by_bits: digits.clone(), ..Variable::new(domain) })
                    .into()
            }
        };
        self.defining(|out| out.require(copy.equals(int))).map(|()| digits)
    }

    /// A search branches on values, so it takes no other view.
    pub(super) fn ints(&self) -> IntEncoding {
        if self.target.is_search { IntEncoding::Direct } else { self.target.ints }
    }

    fn decides_inner(&self) -> bool {
        self.is_defining && self.target.decides_expressions
    }

    /// Makes the views that the clauses of a simplified comparison will read.
    pub(super) fn prepare(&mut self, comparison: &Comparison) -> Result<(), Halt> {
        let terms = &comparison.terms;
        let is_cheap = |&term: &Int| {
            let is_bare = self.flat.variable(term).is_some_and(|own| !own.has_view());
            let is_small =
                self.flat.size(term) <= if is_bare { 4 * FEW_VALUES } else { FEW_VALUES };
            self.flat.has_values(term) || self.ints() == IntEncoding::Auto && is_small
        };
        let is_short = terms.len() <= 2
            || terms.len() == 3 && self.flat.least_pairs(terms) <= MAX_PAIRS_OF_THREE;
        if comparison.allowed.is_equation() && is_short && terms.iter().all(is_cheap) {
            return terms.iter().try_for_each(|&term| self.view_by_value(term));
        }
        terms.iter().try_for_each(|&term| self.view_for_sums(term))?;
        if terms.iter().any(|&term| self.flat.is_by_bits(term)) {
            // In an adder, each value of a narrow integer would cost as much as a digit.
            for &term in terms {
                if self
                    .flat
                    .variable(term)
                    .is_some_and(|own| !own.is_given && own.domain.size() > FEW_VALUES)
                {
                    self.view_by_bits(term)?;
                }
            }
        }
        Ok(())
    }

    fn view_for_sums(&mut self, int: Int) -> Result<(), Halt> {
        let lacks =
            |own: &&Variable| !own.is_given && own.by_order.is_empty() && own.by_bits.is_empty();
        let Some(own) = self.flat.variable(int).filter(lacks) else { return Ok(()) };
        let size = own.domain.size();
        match self.ints() {
            _ if size <= 2 => self.view_by_value(int),
            IntEncoding::Direct => self.view_by_value(int),
            IntEncoding::Log => self.view_by_bits(int),
            IntEncoding::Auto
                if size > self.most_by_order
                    && own.by_value.is_empty()
                    && !own.domain.has_gaps() =>
            {
                self.view_by_bits(int)
            }
            IntEncoding::Auto | IntEncoding::Order => {
                let mut at_most = self.view_lits(size - 1, 5)?;
                at_most.push(Lit::TRUE);
                self.flat.chain(&at_most);
                self.variable_mut(int).by_order = at_most;
                self.tie_order(int)
            }
        }
    }

    pub(super) fn view_by_value(&mut self, int: Int) -> Result<(), Halt> {
        let lacks = |own: &&Variable| own.by_value.is_empty() && own.domain.size() > 1;
        let Some(own) = self.flat.variable(int).filter(lacks) else { return Ok(()) };
        // A view by order already leaves room for just one value.
        let needs_one = own.by_order.is_empty();
        let by_value = self.view_lits(own.domain.size(), 1)?;
        match (needs_one, self.decides_inner()) {
            (true, true) => self.flat.decide(VIEWS.at([]), by_value.iter().copied()),
            (true, false) => self.flat.exactly_one(VIEWS.at([]), by_value.iter().copied()),
            (false, _) => {}
        }
        self.variable_mut(int).by_value = by_value;
        self.tie_order(int)?;
        self.tie_bits(int)
    }

    fn view_by_bits(&mut self, int: Int) -> Result<(), Halt> {
        let own = self.variable_mut(int);
        if !own.by_bits.is_empty() {
            return Ok(());
        }
        let (least, most) = (own.domain.least(), own.domain.most());
        if own.has_view() || own.domain.has_gaps() {
            self.view_by_value(int)?;
        }
        let by_bits = self.view_lits(width(most.abs_diff(least)).into(), 8)?;
        self.adopt_bits(int, by_bits, least)
    }

    /// Makes these the digits of an integer's variable less `base`, and keeps them to its range.
    pub(super) fn adopt_bits(
        &mut self,
        int: Int,
        by_bits: Vec<Lit>,
        base: i64,
    ) -> Result<(), Halt> {
        let own = self.variable_mut(int);
        let range = own.domain.least().abs_diff(base)..=own.domain.most().abs_diff(base);
        (own.by_bits, own.base) = (by_bits.clone(), base);
        adder::within(&by_bits, range, &mut self.sink());
        self.tie_bits(int)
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

    /// Ties the views by value and by order together, once an integer has both.
    fn tie_order(&mut self, int: Int) -> Result<(), Halt> {
        let Variable { by_value, by_order, .. } = self.variable_mut(int).clone();
        if by_value.is_empty() || by_order.is_empty() {
            return Ok(());
        }
        self.spend(16 * by_value.len())?;
        let reached =
            |rank: usize| rank.checked_sub(1).map_or(Lit::TRUE, |before| !by_order[before]);
        let mut sink = self.sink();
        channel(by_value.into_iter(), reached, &mut sink);
        if sink.is_closed() { Err(Halt::Stopped) } else { Ok(()) }
    }

    /// The same for the views by value and by bits: each value spells itself.
    fn tie_bits(&mut self, int: Int) -> Result<(), Halt> {
        let Variable { domain, by_value, by_bits, base, .. } = self.variable_mut(int).clone();
        for (&takes, rank) in by_value.iter().zip(0..).filter(|_| !by_bits.is_empty()) {
            self.spend(5 * by_bits.len())?;
            for (at, &digit) in by_bits.iter().enumerate() {
                let is_zero = domain.value(rank).abs_diff(base) >> at & 1 == 0;
                self.flat.clause(VIEWS.at([]), [!takes, digit.negated_if(is_zero)]);
            }
        }
        Ok(())
    }

    fn sink(&mut self) -> impl Sink + '_ {
        Clauses { model: &mut self.flat, is_stopped: &*self.target.is_stopped }
    }
}

/// The binary digits that numbers up to this one take; at least one.
pub(super) fn width(most: u64) -> u32 {
    most.max(1).ilog2() + 1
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
