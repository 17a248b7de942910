//! Raises the least loss that is still possible, by cores (OLL; Andres et al., 2012, and Morgado,
//! Dodaro and Marques-Silva, 2014).
//!
//! The solver is asked for a solution that pays no cost at all. It answers with a **core**: some
//! costs of which one must be paid. The lightest of their weights is then certain, and is taken off
//! each. Paying a second of them becomes a new cost, then a third, and so on. So the loss of any
//! solution stays what is certain plus the costs that it pays, and one that pays none is optimal.
//!
//! The heavy costs come first, as their cores prove most (**stratification**). And cores are counted
//! only once no more are left among the other costs (Berg and Järvisalo, 2017), which keeps them short.
//!
//! Where the [linear relaxation](super::prices) proves more than the first cores have, the search
//! starts anew from the costs that it leaves.

use puzzlesat_encodings::{Lit, Sink, Tally};

use super::prices::{Priced, Slack, priced};
use super::questions::Questions;
use crate::Result;
use crate::backend::{Effort, Verdict};
use crate::sat::shrink;

/// A core up to this long is shrunk, with this effort to show that a member can go.
const LONGEST_SHRUNK: usize = 100;
const SHRINKING: Effort = Effort(20);

/// The relaxation is tried after this much work.
const BEFORE_PRICES: u64 = 1000;
/// A slack is counted only if that takes no more clauses than about this.
const MOST_SLACK_CLAUSES: u64 = 50_000;

/// A literal that adds its weight to the loss where it holds.
struct Cost {
    lit: Lit,
    weight: u64,
    /// If it is the highest output so far of a core's tally: that core, and the next count.
    next: Option<(usize, usize)>,
}

/// Literals of which some must hold, and each further one costs `weight`.
struct Core {
    tally: Tally,
    weight: u64,
}

pub struct Cores {
    costs: Vec<Cost>,
    cores: Vec<Core>,
    /// How many of the cores have become costs.
    counted: usize,
    /// No solution that is still wanted loses less.
    certain: u64,
    /// Lighter costs may be paid, for now.
    stratum: u64,
    /// All weights count in this fraction of 1.
    scale: u64,
    has_tried_prices: bool,
}

impl Cores {
    pub fn new(terms: Vec<(Lit, u64)>) -> Cores {
        let costs = terms.into_iter().map(|(lit, weight)| Cost { lit, weight, next: None });
        let mut search = Cores {
            costs: costs.collect(),
            cores: Vec::new(),
            counted: 0,
            certain: 0,
            stratum: u64::MAX,
            scale: 1,
            has_tried_prices: false,
        };
        search.lower_stratum();
        search
    }

    fn from_prices(priced: Priced, questions: &mut Questions) -> Cores {
        let Priced { scale, certain, reduced_costs, slacks } = priced;
        let mut search = Cores::new(reduced_costs);
        for Slack { terms, least, price } in slacks {
            let total: u64 = terms.iter().map(|&(_, weight)| weight).sum();
            if least + 1 == total {
                let lit = questions.session.fresh();
                let unless = terms.iter().map(|&(term, _)| !term);
                questions.session.clause(&Vec::from_iter(unless.chain([lit])));
                search.costs.push(Cost { lit, weight: price, next: None });
            } else if total.saturating_mul(least + 1) <= MOST_SLACK_CLAUSES {
                let copies = |&(lit, weight): &(Lit, u64)| vec![lit; weight as usize];
                let tally = Tally::new(&Vec::from_iter(terms.iter().flat_map(copies)));
                search.cores.push(Core { tally, weight: price });
                search.charge(search.cores.len() - 1, least as usize + 1, questions);
            }
        }
        (search.counted, search.stratum) = (search.cores.len(), u64::MAX);
        search.lower_stratum();
        questions.prove_loss(certain.div_ceil(scale));
        Cores { scale, certain, has_tried_prices: true, ..search }
    }

    /// Asks one question, and says whether `effort` was enough for it.
    pub fn step(&mut self, effort: Effort, questions: &mut Questions) -> Result<bool> {
        if !self.has_tried_prices && questions.work() >= BEFORE_PRICES {
            self.has_tried_prices = true;
            let (terms, known) = (questions.loss.terms(), questions.least_loss());
            if let Some(priced) = priced(questions.model, &terms, known, &questions.run.stop)? {
                *self = Cores::from_prices(priced, questions);
            }
            return Ok(true);
        }
        // A better solution cannot afford a cost above what is left of the gap (**hardening**).
        let affordable = ((questions.best_loss() - 1) * self.scale).saturating_sub(self.certain);
        self.costs.retain(|cost| {
            if cost.weight > affordable {
                questions.session.add_clause(&[!cost.lit]);
            }
            (1..=affordable).contains(&cost.weight)
        });
        self.costs.sort_by_key(|cost| std::cmp::Reverse(cost.weight));
        let heavy = self.costs.iter().take_while(|cost| cost.weight >= self.stratum);
        let unpaid: Vec<Lit> = heavy.map(|cost| !cost.lit).collect();
        match questions.ask(&unpaid, effort)? {
            Verdict::Unsatisfiable => {
                let core = shrunk(questions.session.core(&unpaid), questions)?;
                self.relax(core, questions);
            }
            // With more costs to avoid, a core is easier to find.
            verdict if self.counted < self.cores.len() || unpaid.len() < self.costs.len() => {
                if self.counted == self.cores.len() {
                    self.lower_stratum();
                }
                (self.counted..self.cores.len()).for_each(|core| self.charge(core, 2, questions));
                self.counted = self.cores.len();
                return Ok(verdict != Verdict::GaveUp);
            }
            Verdict::GaveUp => return Ok(false),
            // If this solution has not closed the gap, it pays for a slack that was not counted.
            Verdict::Satisfiable(()) => {
                *self = Cores { has_tried_prices: true, ..Cores::new(questions.loss.terms()) };
            }
        }
        Ok(true)
    }

    /// Lets in the next lighter costs, down to half the weight of the heaviest of them.
    fn lower_stratum(&mut self) {
        let weights = self.costs.iter().map(|cost| cost.weight);
        self.stratum = weights.filter(|&weight| weight < self.stratum).max().unwrap_or(0) / 2 + 1;
    }

    /// Makes it a cost that `count` members of a core are paid.
    fn charge(&mut self, core: usize, count: usize, questions: &mut Questions) {
        let Core { tally, weight } = &mut self.cores[core];
        let lit = tally.at_least(count, &mut questions.session);
        if lit != Lit::FALSE {
            self.costs.push(Cost { lit, weight: *weight, next: Some((core, count + 1)) });
        }
    }

    /// Takes in that one of these costs must be paid, each of which is given as its negation.
    fn relax(&mut self, mut unpaid: Vec<Lit>, questions: &mut Questions) {
        unpaid.sort_unstable();
        let is_member = |cost: &&mut Cost| {
            cost.weight >= self.stratum && unpaid.binary_search(&!cost.lit).is_ok()
        };
        let mut members: Vec<&mut Cost> = self.costs.iter_mut().filter(is_member).collect();
        let Some(weight) = members.iter().map(|cost| cost.weight).min() else {
            return questions.prove_loss(questions.best_loss());
        };
        members.iter_mut().for_each(|cost| cost.weight -= weight);
        let paid: Vec<Lit> = members.iter().map(|cost| cost.lit).collect();
        let next: Vec<_> = members.into_iter().filter_map(|cost| cost.next.take()).collect();
        next.into_iter().for_each(|(core, count)| self.charge(core, count, questions));
        questions.session.add_clause(&paid);
        self.cores.push(Core { tally: Tally::new(&paid), weight });
        self.certain += weight;
        questions.prove_loss(self.certain.div_ceil(self.scale));
    }
}

/// Drops the members that a core plainly does not need, from the last, which is the lightest.
fn shrunk(mut core: Vec<Lit>, questions: &mut Questions) -> Result<Vec<Lit>> {
    if (2..=LONGEST_SHRUNK).contains(&core.len()) {
        shrink(&mut core, |rest| {
            let clashes = questions.ask(rest, SHRINKING)? == Verdict::Unsatisfiable;
            Ok(clashes.then(|| questions.session.core(rest)))
        })?;
    }
    Ok(core)
}
