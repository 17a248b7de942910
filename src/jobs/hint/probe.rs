//! Finds a short argument by unit propagation, for a core to start from.
//!
//! Each literal that the solution falsifies is assumed in turn. If propagation then runs into a
//! conflict, the clauses that led there are traced back, and their rules make a core. A solver's own
//! cores are larger, since it does not propagate breadth first.

use puzzlesat_encodings::Lit;
use puzzlesat_solver::run::Stop;

use super::rules::{Rules, distinct};
use crate::puzzle::Result;

struct Prober<'r> {
    rules: &'r Rules,
    /// By literal: the open clauses that have it.
    watchers: Vec<Vec<usize>>,
    values: Vec<Option<bool>>,
    /// By variable: the clause that set it.
    reasons: Vec<Option<usize>>,
    trail: Vec<Lit>,
}

/// The literal that the fewest rules imply by propagation or by a failed probe, with those rules.
pub(super) fn shortest(rules: &Rules, stop: &Stop) -> Result<Option<(Lit, Vec<usize>)>> {
    let variables = rules.known.len();
    let mut prober = Prober {
        rules,
        watchers: vec![Vec::new(); 2 * variables],
        values: rules.known.clone(),
        reasons: vec![None; variables],
        trail: Vec::new(),
    };
    for (at, (clause, _)) in rules.clauses.iter().enumerate() {
        if clause.iter().all(|&lit| rules.value(lit) != Some(true)) {
            clause.iter().for_each(|lit| prober.watchers[lit.index()].push(at));
            prober.visit(at);
        }
    }
    prober.propagate(0);
    let (root, mut best) = (prober.trail.len(), None::<(Lit, Vec<usize>)>);
    for variable in (0..rules.truth.len()).filter(|&at| rules.known[at].is_none()) {
        if rules.candidate(variable).is_none() {
            continue;
        }
        stop.check()?;
        let lit = rules.true_lit(variable);
        let cause = prober.reasons[variable].or_else(|| {
            prober.set(!lit, None);
            prober.propagate(root)
        });
        let core = cause.map(|clause| prober.rules_behind(clause));
        for undone in prober.trail.drain(root..) {
            (prober.values[undone.variable()], prober.reasons[undone.variable()]) = (None, None);
        }
        // Of two cores of one size, the one that fills a cell helps more.
        let cost = |lit: Lit, core: &[usize]| (core.len(), lit.is_negative());
        if let Some(core) = core
            && best.as_ref().is_none_or(|best| cost(lit, &core) < cost(best.0, &best.1))
        {
            best = Some((lit, core));
        }
    }
    Ok(best)
}

impl Prober<'_> {
    fn set(&mut self, lit: Lit, reason: Option<usize>) {
        self.values[lit.variable()] = Some(!lit.is_negative());
        self.reasons[lit.variable()] = reason;
        self.trail.push(lit);
    }

    /// Sets a clause's last literal, if it has just one left. Returns whether it has none.
    fn visit(&mut self, clause: usize) -> bool {
        let is_false = |lit: &Lit| self.values[lit.variable()] == Some(lit.is_negative());
        let mut left = self.rules.clauses[clause].0.iter().filter(|lit| !is_false(lit));
        match (left.next(), left.next()) {
            (None, _) => return true,
            (Some(&last), None) if self.values[last.variable()].is_none() => {
                self.set(last, Some(clause));
            }
            _ => {}
        }
        false
    }

    /// Draws the consequences of the trail from `next` on. Returns the clause that fails, if any.
    fn propagate(&mut self, mut next: usize) -> Option<usize> {
        while let Some(&lit) = self.trail.get(next) {
            next += 1;
            for at in 0..self.watchers[(!lit).index()].len() {
                let clause = self.watchers[(!lit).index()][at];
                if self.visit(clause) {
                    return Some(clause);
                }
            }
        }
        None
    }

    /// The rules of a clause, and of all those that set its variables.
    fn rules_behind(&self, clause: usize) -> Vec<usize> {
        let (mut seen, mut waiting) = (vec![false; self.values.len()], vec![clause]);
        let mut found = Vec::new();
        while let Some(clause) = waiting.pop() {
            let (lits, rule) = &self.rules.clauses[clause];
            found.extend(Some(*rule).filter(|&rule| !self.rules.stated[rule].is_cell));
            let unseen =
                lits.iter().filter(|lit| !std::mem::replace(&mut seen[lit.variable()], true));
            waiting.extend(unseen.filter_map(|lit| self.reasons[lit.variable()]));
        }
        distinct(found)
    }
}
