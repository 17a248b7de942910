//! A model's constraints, filed by literal.

use puzzlesat_encodings::{Constraint, Lit, Model, Posted, Tabulated, Tag};

use crate::Result;
use crate::run::Stop;

/// Literals handled between two looks at the clock: well under a millisecond's worth.
const WORK_PER_POLL: usize = 1 << 14;

/// Looks at the clock in proportion to the work done, so that no size of model outruns a limit.
pub struct Poller<'s> {
    stop: &'s Stop,
    work: usize,
}

impl<'s> Poller<'s> {
    pub fn new(stop: &'s Stop) -> Poller<'s> {
        Poller { stop, work: 0 }
    }

    /// Counts the handling of this many literals.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work + 1;
        if self.work < WORK_PER_POLL {
            return Ok(());
        }
        self.work = 0;
        self.stop.check()
    }
}

/// Lists of varying length in one array.
pub struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Files each item under its row, keeping their order.
    fn collect(
        rows: usize,
        entries: impl Iterator<Item = (usize, T)> + Clone,
        poller: &mut Poller,
    ) -> Result<Lists<T>> {
        let mut starts = vec![0u32; rows + 2];
        entries.clone().try_for_each(|(row, _)| {
            starts[row + 2] += 1;
            poller.spend(0)
        })?;
        if entries.clone().next().is_none() {
            // Zeroed memory that is never written costs nothing.
            return Ok(Lists { starts, items: Vec::new() });
        }
        for row in 2..starts.len() {
            starts[row] += starts[row - 1];
        }
        let mut items = vec![T::default(); starts[rows + 1] as usize];
        entries.into_iter().try_for_each(|(row, item)| {
            items[starts[row + 1] as usize] = item;
            starts[row + 1] += 1;
            poller.spend(0)
        })?;
        Ok(Lists { starts, items })
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[T] {
        &self.items[self.starts[row] as usize..self.starts[row + 1] as usize]
    }
}

/// At most one of the literals holds; exactly one if it is required.
pub struct Group<'m> {
    pub lits: &'m [Lit],
    pub is_required: bool,
    pub is_decision: bool,
    pub tag: Tag,
}

/// A pseudo-Boolean constraint: the weights of the true terms may not exceed the capacity. A clause
/// or a lower bound is such a bound on the negated literals.
pub struct PseudoBoolean {
    /// Heaviest first.
    pub terms: Vec<(Lit, i64)>,
    pub capacity: i64,
    pub tag: Tag,
}

impl PseudoBoolean {
    fn new(terms: impl Iterator<Item = (Lit, u64)>, capacity: i64, tag: Tag) -> PseudoBoolean {
        let mut terms: Vec<_> = terms.map(|(lit, weight)| (lit, weight as i64)).collect();
        terms.sort_by_key(|term| -term.1);
        PseudoBoolean { terms, capacity, tag }
    }
}

/// Constraints in the three forms that propagation works on, and for each literal those it is in.
pub struct Index<'m> {
    pub groups: Vec<Group<'m>>,
    /// The groups that are decisions, in order.
    pub decisions: Vec<usize>,
    /// The groups that are required, decisions included.
    pub required: Vec<usize>,
    pub variables: usize,
    /// Whether the groups and sums are the whole model, and the decisions settle every variable.
    pub is_complete: bool,
    pub sums: Vec<PseudoBoolean>,
    pub comparisons: Vec<(Tabulated, Tag)>,
    pub groups_of: Lists<u32>,
    pub sums_of: Lists<(u32, i64)>,
    /// By variable, where the others are by literal.
    pub comparisons_of: Lists<u32>,
    pub(super) stop: Stop,
}

impl<'m> Index<'m> {
    /// The index for splitting into cubes. Constraints on order-encoded integers are left to the
    /// solver, so it may prune less than it could. Journals depend on the cubes that follow.
    pub fn new(model: &'m Model, stop: &Stop) -> Result<Index<'m>> {
        Index::of_some(model, stop, |posted| match &posted.constraint {
            Constraint::Linear(comparison) => model.is_by_value(comparison),
            _ => true,
        })
    }

    /// Whether the model has only groups, and taking the decisions settles it.
    pub fn is_cover(&self) -> bool {
        self.is_complete && self.sums.is_empty()
    }

    pub fn of_some(
        model: &'m Model,
        stop: &Stop,
        keep: impl Fn(&Posted) -> bool,
    ) -> Result<Index<'m>> {
        assert!(model.is_flat(), "a model is flattened before an engine reads it");
        let (mut groups, mut sums, mut comparisons) = (Vec::new(), Vec::new(), Vec::new());
        let (mut poller, mut has_all) = (Poller::new(stop), true);
        let mut decided = vec![false; model.variables()];
        for posted @ &Posted { tag, is_decision, ref constraint } in model.constraints() {
            if !keep(posted) {
                has_all = false;
                continue;
            }
            poller.spend(model.lits(constraint).len())?;
            match constraint {
                Constraint::ExactlyOne(lits) => {
                    if is_decision {
                        lits.iter().for_each(|lit| decided[lit.variable()] = true);
                    }
                    groups.push(Group { lits, is_required: true, is_decision, tag })
                }
                Constraint::AtMostOne(lits) => {
                    groups.push(Group { lits, is_required: false, is_decision, tag })
                }
                Constraint::Clause(lits) => {
                    let negated = lits.iter().map(|&lit| (!lit, 1));
                    sums.push(PseudoBoolean::new(negated, lits.len() as i64 - 1, tag));
                }
                Constraint::Between(between) => {
                    let (terms, least, most) = (between.terms(), between.least, between.most);
                    let total: u64 = between.weights.iter().sum();
                    if most < total {
                        sums.push(PseudoBoolean::new(terms.clone(), most as i64, tag));
                    }
                    if least > 0 {
                        let spare = total.checked_sub(least).map_or(-1, |spare| spare as i64);
                        sums.push(PseudoBoolean::new(
                            terms.map(|term| (!term.0, term.1)),
                            spare,
                            tag,
                        ));
                    }
                }
                Constraint::Linear(comparison) => {
                    comparisons.push((model.tabulate(comparison), tag))
                }
                Constraint::Global(_) => has_all = false,
            }
        }
        let literals = 2 * model.variables();
        let members = groups
            .iter()
            .zip(0..)
            .flat_map(|(group, at)| group.lits.iter().map(move |lit| (lit.index(), at)));
        let terms = sums
            .iter()
            .zip(0..)
            .flat_map(|(sum, at)| sum.terms.iter().map(move |term| (term.0.index(), (at, term.1))));
        let compared = comparisons.iter().zip(0..).flat_map(|((comparison, _), at)| {
            let options = comparison.terms.iter().flatten();
            let lits = options.map(|option| &option.1).chain(&comparison.guard);
            lits.map(move |lit| (lit.variable(), at))
        });
        Ok(Index {
            decisions: (0..groups.len()).filter(|&at| groups[at].is_decision).collect(),
            required: (0..groups.len()).filter(|&at| groups[at].is_required).collect(),
            variables: model.variables(),
            is_complete: has_all && comparisons.is_empty() && !decided.contains(&false),
            groups_of: Lists::collect(literals, members, &mut poller)?,
            sums_of: Lists::collect(literals, terms, &mut poller)?,
            comparisons_of: Lists::collect(model.variables(), compared, &mut poller)?,
            groups,
            sums,
            comparisons,
            stop: stop.clone(),
        })
    }
}
