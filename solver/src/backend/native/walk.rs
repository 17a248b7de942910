//! Phases from local search (probSAT; Balint and Schöning, 2012).
//!
//! The walk gives every variable its saved phase. It then mends a broken constraint by flipping one
//! of its variables, most likely one that breaks few others. The assignment that broke the fewest
//! becomes the new phases. Propagators are left out, since phases need not be right.

use puzzlesat_encodings::Lit;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Native;
use super::simplify::Allowance;
use super::tuning::{SIMPLIFY_TICKS_PER_LITERAL, WALK_BASE, WALK_PERCENT};

/// A clause needs one true literal. An at-most-one, over its negated members, needs all but one.
struct Constraint {
    start: usize,
    end: usize,
    /// Its place in `broken`, while it is there.
    place: usize,
}

#[derive(Default)]
struct Walk {
    lits: Vec<Lit>,
    constraints: Vec<Constraint>,
    /// By constraint: its true literals, less those that it needs.
    slack: Vec<i32>,
    /// By literal.
    occurrences: Vec<Vec<u32>>,
    broken: Vec<u32>,
    values: Vec<bool>,
}

impl Native {
    /// Walks for a share of the ticks that were `searched`.
    pub(super) fn walk(&mut self, searched: u64) {
        if searched < self.tuning.wait(SIMPLIFY_TICKS_PER_LITERAL * self.size()) {
            return;
        }
        let mut allowance = self.allowance(searched, WALK_PERCENT);
        let Some(mut walk) = self.start_walk(&mut allowance) else { return };
        let mut random = ChaCha8Rng::seed_from_u64(self.seed ^ self.conflicts);
        let (mut fewest, mut flipped, mut choices) = (walk.broken.len(), Vec::new(), Vec::new());
        while !walk.broken.is_empty() && allowance.spend(1) {
            let chosen = walk.broken[random.random_range(0..walk.broken.len())];
            let Constraint { start, end, .. } = walk.constraints[chosen as usize];
            let mut total = 0.0;
            choices.clear();
            for &lit in walk.lits[start..end].iter().filter(|lit| !lit.holds(&walk.values)) {
                let losers = &walk.occurrences[(!lit).index()];
                allowance.spend(1 + losers.len() / 4);
                let breaks =
                    losers.iter().filter(|&&loser| walk.slack[loser as usize] <= 0).count();
                total += WALK_BASE.powi(-(breaks.min(60) as i32));
                choices.push((total, lit));
            }
            let drawn = random.random::<f32>() * total;
            let Some(&(_, lit)) = choices.iter().find(|&&(sum, _)| sum >= drawn) else { break };
            allowance.spend(walk.flip(lit) / 2);
            flipped.push(lit);
            if walk.broken.len() < fewest {
                fewest = walk.broken.len();
                flipped
                    .drain(..)
                    .for_each(|lit| self.phases.saved[lit.variable()] = !lit.is_negative());
            }
        }
    }

    /// The constraints that the trail leaves open, unless the solver must stop first.
    fn start_walk(&self, allowance: &mut Allowance) -> Option<Walk> {
        let Native { trail, clauses, groups, .. } = self;
        let occurrences = vec![Vec::new(); 2 * trail.variables()];
        let mut walk = Walk { occurrences, values: self.phases.saved.clone(), ..Walk::default() };
        let mut add = |lits: &[Lit], needed: usize| {
            let met = lits.iter().filter(|&&lit| trail.is_true(lit)).count();
            if met < needed {
                walk.add(lits.iter().copied().filter(|&lit| trail.is_open(lit)), needed - met);
            }
            allowance.has_time(lits.len()).then_some(())
        };
        self.watches.binaries().try_for_each(|pair| add(&pair, 1))?;
        clauses.live_given().try_for_each(|clause| add(clauses.lits(clause), 1))?;
        for group in 0..groups.len() {
            let negated: Vec<Lit> = groups.members(group).iter().map(|&member| !member).collect();
            add(&negated, negated.len().saturating_sub(1))?;
        }
        Some(walk)
    }
}

impl Walk {
    fn add(&mut self, lits: impl Iterator<Item = Lit>, needed: usize) {
        let (number, start) = (self.constraints.len() as u32, self.lits.len());
        self.lits.extend(lits);
        let lits = &self.lits[start..];
        lits.iter().for_each(|lit| self.occurrences[lit.index()].push(number));
        let met = lits.iter().filter(|lit| lit.holds(&self.values)).count();
        self.slack.push(met as i32 - needed as i32);
        self.constraints.push(Constraint { start, end: self.lits.len(), place: self.broken.len() });
        if met < needed {
            self.broken.push(number);
        }
    }

    /// Makes a false literal true. Returns how many constraints that touched.
    fn flip(&mut self, lit: Lit) -> usize {
        self.values[lit.variable()] = !lit.is_negative();
        let [winners, losers] = [lit, !lit].map(|lit| &self.occurrences[lit.index()]);
        for &winner in winners {
            self.slack[winner as usize] += 1;
            if self.slack[winner as usize] == 0 {
                let place = self.constraints[winner as usize].place;
                self.broken.swap_remove(place);
                if let Some(&moved) = self.broken.get(place) {
                    self.constraints[moved as usize].place = place;
                }
            }
        }
        for &loser in losers {
            self.slack[loser as usize] -= 1;
            if self.slack[loser as usize] == -1 {
                self.constraints[loser as usize].place = self.broken.len();
                self.broken.push(loser);
            }
        }
        winners.len() + losers.len()
    }
}
