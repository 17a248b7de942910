//! A partial assignment with a trail, so that it can be taken back.
//!
//! Setting a literal updates a counter in each constraint that it is in: for a group, how many
//! options are left and how many are taken; for a sum, the weight that still fits. The counters
//! always match the trail, and undoing a literal reverses exactly those updates. Propagation reads
//! the trail as a queue: each literal on it may rule out others, which join the trail in turn.

use puzzlesat_encodings::{Lit, Tag};

use super::{Index, Poller, bounds};
use crate::Result;

/// The strength of propagation: how far the consequences of a literal are followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strength {
    /// Only check it against what is already set.
    Back,
    /// Also rule out what clashes with it, and fail when a decision has no option left.
    Forward,
    /// Also fail when any exactly-one has no option left.
    Cover,
    /// Also take every last option.
    Full,
}

/// Why a literal cannot be set.
#[derive(Clone, Copy, Debug)]
pub enum Clash {
    /// It breaks this constraint.
    Broken(Tag),
    /// It was ruled out before.
    RuledOut,
    /// It leaves this exactly-one with no option.
    Empty(Tag),
}

#[derive(Clone, Copy)]
struct Tally {
    /// Literals that are not false.
    size: u32,
    /// Literals that are true.
    taken: u32,
}

#[derive(Clone)]
pub struct State<'i> {
    index: &'i Index<'i>,
    /// By literal: whether it is set.
    holds: Vec<bool>,
    trail: Vec<Lit>,
    tallies: Vec<Tally>,
    slack: Vec<i64>,
    /// Required groups that fell to one option or none since the last look.
    narrow: Vec<u32>,
    /// Comparisons with a variable that was set since they were last looked at.
    woken: Vec<u32>,
    broken: Option<Tag>,
    /// For a trace: the places on the trail of the literals that a sum or a comparison forced.
    reasons: Option<Vec<(usize, Tag)>>,
}

impl<'i> State<'i> {
    /// The state with only the model's facts set, or `None` if they clash.
    pub fn root(index: &'i Index<'i>, look: Strength) -> Result<Option<State<'i>>> {
        State::start(index, look, false).map(|(state, fits)| fits.ok().map(|()| state))
    }

    /// The same, with the state even if it clashes. If asked, it keeps [reasons](State::reason).
    pub fn start(
        index: &'i Index<'i>,
        look: Strength,
        keeps_reasons: bool,
    ) -> Result<(State<'i>, Result<(), Clash>)> {
        let mut state = State {
            index,
            holds: vec![false; 2 * index.variables],
            trail: Vec::new(),
            tallies: index
                .groups
                .iter()
                .map(|group| Tally { size: group.lits.len() as u32, taken: 0 })
                .collect(),
            slack: index.sums.iter().map(|sum| sum.capacity).collect(),
            narrow: index.required.iter().map(|&group| group as u32).collect(),
            woken: (0..index.comparisons.len() as u32).collect(),
            broken: None,
            reasons: keeps_reasons.then(Vec::new),
        };
        if let Some(sum) = index.sums.iter().find(|sum| sum.capacity < 0) {
            return Ok((state, Err(Clash::Broken(sum.tag))));
        }
        let mut poller = Poller::new(&index.stop);
        for sum in 0..index.sums.len() {
            poller.spend(index.sums[sum].terms.len())?;
            state.enforce(sum);
        }
        let mut next = 0;
        loop {
            let before = state.mark();
            match state.advance(&mut next, look) {
                Ok(true) => poller.spend(state.mark() - before)?,
                ended => return Ok((state, ended.map(drop))),
            }
        }
    }

    pub fn index(&self) -> &'i Index<'i> {
        self.index
    }

    #[inline]
    pub fn value(&self, lit: Lit) -> Option<bool> {
        let holds = self.holds[lit.index()];
        (holds || self.holds[(!lit).index()]).then_some(holds)
    }

    /// The value of each variable; open ones are false.
    pub fn values(&self) -> Vec<bool> {
        self.holds.iter().step_by(2).copied().collect()
    }

    /// A point to come back to with [`State::undo`].
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// The literals set since `mark`, in order.
    pub fn since(&self, mark: usize) -> &[Lit] {
        &self.trail[mark..]
    }

    /// The constraint that forced the literal at this place on the trail, unless that was a group.
    pub fn reason(&self, place: usize) -> Option<Tag> {
        let reasons = self.reasons.as_ref()?;
        reasons.binary_search_by_key(&place, |reason| reason.0).ok().map(|at| reasons[at].1)
    }

    pub fn open_variables(&self) -> usize {
        self.index.variables - self.trail.len()
    }

    /// The positive literal of each open variable.
    pub fn open_lits(&self) -> impl Iterator<Item = Lit> {
        (0..self.index.variables).map(Lit::positive).filter(|&lit| self.value(lit).is_none())
    }

    pub fn is_settled(&self, group: usize) -> bool {
        self.tallies[group].taken > 0
    }

    /// The weight that a sum still has room for.
    pub fn slack(&self, sum: usize) -> i64 {
        self.slack[sum]
    }

    /// How many options a group has left.
    pub fn size(&self, group: usize) -> u32 {
        self.tallies[group].size
    }

    pub fn open_options(&self, group: usize) -> impl Iterator<Item = Lit> {
        self.index.groups[group].lits.iter().copied().filter(|&lit| self.value(lit).is_none())
    }

    /// A cube for each option that a group has left.
    pub fn cubes_of(&self, group: usize) -> Vec<Vec<Lit>> {
        self.open_options(group).map(|option| vec![option]).collect()
    }

    pub fn open_decisions(&self) -> impl Iterator<Item = usize> {
        self.index.decisions.iter().copied().filter(|&group| !self.is_settled(group))
    }

    /// The decisions that have this literal as an option.
    pub fn decisions_of(&self, lit: Lit) -> impl Iterator<Item = usize> {
        let groups = self.index.groups_of.row(lit.index()).iter().map(|&group| group as usize);
        groups.filter(|&group| self.index.groups[group].is_decision)
    }

    pub fn is_option_of_open_decision(&self, lit: Lit) -> bool {
        self.decisions_of(lit).any(|group| !self.is_settled(group))
    }

    /// The required groups that have no true literal yet.
    pub fn open_groups(&self) -> impl Iterator<Item = usize> {
        self.index.required.iter().copied().filter(|&group| !self.is_settled(group))
    }

    /// The first of the open required groups with the fewest options.
    pub fn tightest_group(&self) -> Option<usize> {
        self.open_groups().min_by_key(|&group| self.size(group))
    }

    /// The first of the open decisions with the fewest options.
    pub fn smallest_decision(&self) -> Option<usize> {
        self.open_decisions().min_by_key(|&group| self.size(group))
    }

    /// Sets `lit` and what follows from it. After a clash, only [`State::undo`] makes sense.
    pub fn assume(&mut self, lit: Lit, look: Strength) -> Result<(), Clash> {
        if self.holds[lit.index()] {
            return Ok(());
        }
        let groups = self.index.groups_of.row(lit.index());
        if let Some(&full) = groups.iter().find(|&&group| self.is_settled(group as usize)) {
            return Err(Clash::Broken(self.index.groups[full as usize].tag));
        }
        if self.holds[(!lit).index()] {
            return Err(Clash::RuledOut);
        }
        let mark = self.mark();
        self.set(lit);
        self.propagate(mark, look)
    }

    /// Sets a cube with all that follows. Returns whether that worked.
    pub fn assume_all(&mut self, cube: &[Lit]) -> bool {
        cube.iter().all(|&lit| self.assume(lit, Strength::Full).is_ok())
    }

    /// Some way to set the variables that are still open, if there is one. They are no decisions,
    /// so one way is as good as another.
    pub fn completion(&self) -> Result<Option<Vec<bool>>> {
        let (mut state, mut poller) = (self.clone(), Poller::new(&self.index.stop));
        // A weaker propagation may have left consequences undrawn.
        state.narrow.extend(self.open_groups().map(|group| group as u32));
        let mut fits = state.propagate(0, Strength::Full).is_ok();
        // Each variable that is set to false and has yet to be tried as true, with its mark.
        let (mut untried, mut from) = (Vec::new(), 0);
        loop {
            let lit = if fits {
                let mut lits = (from..self.index.variables).map(Lit::positive);
                let Some(lit) = lits.find(|&lit| state.value(lit).is_none()) else {
                    return Ok(Some(state.values()));
                };
                untried.push((lit, state.mark()));
                !lit
            } else {
                let Some((lit, mark)) = untried.pop() else { return Ok(None) };
                state.undo(mark);
                lit
            };
            let before = state.mark();
            (from, fits) = (lit.variable(), state.assume(lit, Strength::Full).is_ok());
            poller.spend(state.mark() - before)?;
        }
    }

    pub fn undo(&mut self, mark: usize) {
        let index = self.index;
        for lit in self.trail.drain(mark..) {
            self.holds[lit.index()] = false;
            for &group in index.groups_of.row(lit.index()) {
                self.tallies[group as usize].taken -= 1;
            }
            for &group in index.groups_of.row((!lit).index()) {
                self.tallies[group as usize].size += 1;
            }
            for &(sum, weight) in index.sums_of.row(lit.index()) {
                self.slack[sum as usize] += weight;
            }
        }
        self.narrow.clear();
        self.woken.clear();
        if let Some(reasons) = &mut self.reasons {
            reasons.truncate(reasons.partition_point(|reason| reason.0 < mark));
        }
        self.broken = None;
    }

    #[inline]
    fn set(&mut self, lit: Lit) {
        let index = self.index;
        self.holds[lit.index()] = true;
        self.trail.push(lit);
        for &group in index.groups_of.row(lit.index()) {
            self.tallies[group as usize].taken += 1;
            if self.tallies[group as usize].taken > 1 {
                self.broken = Some(index.groups[group as usize].tag);
            }
        }
        for &group in index.groups_of.row((!lit).index()) {
            let tally = &mut self.tallies[group as usize];
            tally.size -= 1;
            if tally.size <= 1 && tally.taken == 0 {
                self.narrow.push(group);
            }
        }
        for &(sum, weight) in index.sums_of.row(lit.index()) {
            self.slack[sum as usize] -= weight;
            if self.slack[sum as usize] < 0 {
                self.broken.get_or_insert(index.sums[sum as usize].tag);
            }
        }
    }

    fn force(&mut self, lit: Lit, tag: Tag) {
        self.reasons.iter_mut().for_each(|reasons| reasons.push((self.trail.len(), tag)));
        self.set(lit);
    }

    /// Rules out the terms that a sum has no room for.
    fn enforce(&mut self, sum: usize) {
        for &(lit, weight) in &self.index.sums[sum].terms {
            if weight <= self.slack[sum] {
                break;
            }
            if self.value(lit).is_none() {
                self.force(!lit, self.index.sums[sum].tag);
            }
        }
    }

    fn propagate(&mut self, mut next: usize, look: Strength) -> Result<(), Clash> {
        while self.advance(&mut next, look)? {}
        Ok(())
    }

    /// Takes one step of propagation, the cheapest first, and says whether there was one. `next` is
    /// the first literal on the trail whose consequences are not drawn yet.
    #[inline]
    fn advance(&mut self, next: &mut usize, look: Strength) -> Result<bool, Clash> {
        if let Some(&lit) = self.trail.get(*next) {
            *next += 1;
            self.rule_out(lit, look);
        } else if let Some(lit) = self.last_option(look)? {
            self.set(lit);
        } else if !self.woken.is_empty() {
            self.compare(look)?;
        } else {
            return Ok(false);
        }
        self.broken.map_or(Ok(true), |tag| Err(Clash::Broken(tag)))
    }

    fn compare(&mut self, look: Strength) -> Result<(), Clash> {
        let mut woken = std::mem::take(&mut self.woken);
        woken.sort_unstable();
        woken.dedup();
        for (comparison, tag) in woken.iter().map(|&at| &self.index.comparisons[at as usize]) {
            for lit in bounds::consequences(comparison, self).ok_or(Clash::Broken(*tag))? {
                if look != Strength::Back && self.value(lit).is_none() {
                    self.force(lit, *tag);
                }
            }
        }
        Ok(())
    }

    /// Looks through the narrow groups for an empty one, or for a literal that one of them needs.
    fn last_option(&mut self, look: Strength) -> Result<Option<Lit>, Clash> {
        while let Some(at) = self.narrow.pop() {
            let (group, tally) = (&self.index.groups[at as usize], self.tallies[at as usize]);
            let counts = match look {
                Strength::Back => false,
                Strength::Forward => group.is_decision,
                Strength::Cover | Strength::Full => group.is_required,
            };
            match tally.size {
                0 if counts => return Err(Clash::Empty(group.tag)),
                1 if counts && look == Strength::Full && tally.taken == 0 => {
                    return Ok(self.open_options(at as usize).next());
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// Rules out what clashes with a literal that is set.
    #[inline]
    fn rule_out(&mut self, lit: Lit, look: Strength) {
        let index = self.index;
        for &group in index.groups_of.row(lit.index()) {
            let group = &index.groups[group as usize];
            if look != Strength::Back || group.is_decision {
                for &other in group.lits {
                    if self.value(other).is_none() {
                        self.set(!other);
                    }
                }
            }
        }
        if look != Strength::Back {
            index.sums_of.row(lit.index()).iter().for_each(|term| self.enforce(term.0 as usize));
        }
        if !index.comparisons.is_empty() {
            self.woken.extend(index.comparisons_of.row(lit.variable()));
        }
    }
}
