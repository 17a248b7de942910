//! Seeded random runs, with every wait cut so short that small formulas meet all techniques.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use puzzlesat_encodings::{Formula, Partial};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::tuning::Technique;
use super::*;
use crate::Solver;
use crate::backend::{Effort, open};
use crate::run::Stop;

const VARIABLES: usize = 70;

fn unlimited() -> Limits {
    Limits::new(Effort::UNLIMITED, &Stop::default())
}

/// Each third solver lacks one technique, so that none can hide the fault of another.
fn hasty(variables: usize, seed: u64) -> Native {
    let mut solver = Native::new(variables, &Branching::Free, unlimited());
    solver.tuning.haste = 9 + (seed % 4) as u32;
    if seed.is_multiple_of(3) {
        solver.tuning.switch_off(Technique::ALL[seed as usize / 3 % Technique::ALL.len()]);
    }
    solver
}

fn lits(count: usize, variables: usize, random: &mut ChaCha8Rng) -> Vec<Lit> {
    (0..count)
        .map(|_| Lit::positive(random.random_range(0..variables)).negated_if(random.random()))
        .collect()
}

/// Random clauses, among them gates, equivalences and pairwise at-most-ones.
fn clauses(count: usize, random: &mut ChaCha8Rng) -> Vec<Vec<Lit>> {
    let mut clauses = Vec::new();
    for _ in 0..count {
        let some = lits(5, VARIABLES, random);
        let (a, b, c) = (some[0], some[1], some[2]);
        match random.random_range(0..200) {
            0..3 => clauses.extend([vec![a, !b], vec![!a, b]]),
            3..7 => clauses.extend([vec![!a, b], vec![!a, c], vec![a, !b, !c]]),
            7 => clauses.extend(
                (0..5)
                    .flat_map(|i| (0..i).map(move |j| (i, j)))
                    .map(|(i, j)| vec![some[i], some[j]]),
            ),
            8..100 => clauses.push(some[..4].to_vec()),
            _ => clauses.push(vec![a, b, c]),
        }
    }
    clauses
}

fn projections(solver: &mut dyn Backend, shown: usize) -> Vec<Vec<bool>> {
    let options: Vec<Lit> = (0..shown).map(Lit::positive).flat_map(|lit| [lit, !lit]).collect();
    let mut found = Vec::new();
    let verdict = solver.enumerate(&options, &mut |values| {
        found.push(values[..shown].to_vec());
        Ok(ControlFlow::Continue(()))
    });
    assert_eq!(verdict.unwrap(), Verdict::Unsatisfiable);
    found.sort();
    found
}

#[test]
fn adding_assuming_solving_and_counting_agree_with_varisat() {
    let (mut eliminated, mut cores) = (0, 0);
    for seed in 0..seeds(66) {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut ours = hasty(VARIABLES, seed);
        ours.use_threads(if seed % 5 == 4 { 4 } else { 1 }, seed);
        let mut theirs = open(&Solver::Varisat, VARIABLES, &Branching::Free, unlimited()).unwrap();
        let (mut all, mut groups) = (Vec::new(), Vec::new());
        for step in 0..10 {
            for clause in clauses(if step == 0 { 190 } else { 8 }, random) {
                ours.clause(&clause);
                theirs.clause(&clause);
                all.push(clause);
            }
            if random.random_ratio(1, 6) {
                groups.push(lits(random.random_range(2..7), VARIABLES, random));
                ours.at_most_one(groups.last().unwrap());
                theirs.at_most_one(groups.last().unwrap());
            }
            ours.prefer(&lits(step % 3, VARIABLES, random));
            let mut assumed = lits(step % 4, VARIABLES, random);
            for _ in 0..2 {
                let expected = theirs.solve(&assumed).unwrap().map(drop);
                let verdict = ours.solve(&assumed).unwrap();
                assert_eq!(verdict.clone().map(drop), expected, "seed {seed}");
                if let Some(values) = verdict.found() {
                    let met = |lits: &[Lit]| lits.iter().filter(|lit| lit.holds(&values)).count();
                    assert!(all.iter().all(|clause| met(clause) > 0), "seed {seed}");
                    assert!(groups.iter().all(|group| met(group) < 2), "seed {seed}");
                    assert_eq!(met(&assumed), assumed.len(), "seed {seed}");
                } else {
                    let core = ours.core(&assumed);
                    assert!(core.iter().all(|lit| assumed.contains(lit)), "seed {seed}");
                    assert_eq!(theirs.solve(&core).unwrap(), Verdict::Unsatisfiable, "seed {seed}");
                    cores += usize::from(!core.is_empty());
                }
                assumed.pop();
                assumed.extend(lits(1, VARIABLES, random));
                eliminated += ours.eliminated.count();
            }
        }
        assert_eq!(projections(&mut ours, 6), projections(&mut *theirs, 6), "seed {seed}");
    }
    assert!(eliminated > 100 && cores > 10, "{eliminated} eliminated, {cores} cores");
}

/// `PUZZLESAT_TEST_SEEDS` asks for a longer run.
fn seeds(usual: u64) -> u64 {
    std::env::var("PUZZLESAT_TEST_SEEDS").map_or(usual, |seeds| seeds.parse().unwrap())
}

/// Whether making `lemma` false leads to a conflict by unit propagation.
fn follows(lemma: &[Lit], clauses: &[Vec<Lit>]) -> bool {
    let mut is_false = [false; 2 * VARIABLES];
    lemma.iter().for_each(|lit| is_false[lit.index()] = true);
    loop {
        let before = is_false;
        for clause in clauses {
            let mut left = clause.iter().filter(|lit| !is_false[lit.index()]);
            match (left.next(), left.next()) {
                (None, _) => return true,
                (Some(&unit), None) => is_false[(!unit).index()] = true,
                _ => {}
            }
        }
        if before == is_false {
            return false;
        }
    }
}

#[test]
fn every_derived_clause_follows_by_unit_propagation() {
    let as_set = |lits: &[Lit]| Vec::from_iter(BTreeSet::from_iter(lits.iter().copied()));
    let mut refuted = 0;
    for seed in 0..seeds(33) {
        let given = clauses(330, &mut ChaCha8Rng::seed_from_u64(seed));
        let (mut formula, mut proof) = (Formula::new(VARIABLES), Vec::new());
        given.iter().for_each(|clause| formula.clause(clause));
        let is_refuted = hasty(VARIABLES, seed).prove(&formula, &mut proof).unwrap().unwrap();
        let mut known: Vec<Vec<Lit>> = given.iter().map(|clause| as_set(clause)).collect();
        for line in String::from_utf8(proof).unwrap().lines() {
            let numbers = line.split(' ').filter_map(|word| word.parse().ok());
            let lemma = as_set(&numbers.filter_map(Lit::from_dimacs).collect::<Vec<_>>());
            if line.starts_with('d') {
                known.swap_remove(known.iter().position(|clause| *clause == lemma).unwrap());
            } else {
                assert!(follows(&lemma, &known), "seed {seed}: {line}");
                known.push(lemma);
            }
        }
        assert_eq!(known.last().unwrap().is_empty(), is_refuted, "seed {seed}");
        refuted += usize::from(is_refuted);
    }
    assert!(refuted > 5, "{refuted}");
}

/// At most `most` of `lits` are true. A lazy one says nothing before the final check.
#[derive(Clone)]
struct AtMost {
    lits: Vec<Lit>,
    most: usize,
    is_lazy: bool,
}

impl Propagator for AtMost {
    fn propagate(&mut self, values: Partial, implied: &mut Vec<Lit>) {
        if !self.is_lazy {
            self.check(values, implied);
        }
    }

    fn check(&mut self, values: Partial, implied: &mut Vec<Lit>) {
        let met = self.lits.iter().filter(|&&lit| values.is_true(lit)).count();
        if met > self.most {
            implied.push(Lit::FALSE);
        } else if met == self.most {
            let open =
                self.lits.iter().filter(|&&lit| !values.is_true(lit) && !values.is_false(lit));
            implied.extend(open.map(|&lit| !lit));
        }
    }

    fn explain(&mut self, values: Partial, _: usize, reason: &mut Vec<Lit>) {
        reason.extend(self.lits.iter().filter(|&&lit| values.is_true(lit)).take(self.most + 1));
        reason.push(Lit::TRUE);
    }

    fn fork(&self) -> Box<dyn Propagator> {
        Box::new(self.clone())
    }
}

#[test]
fn propagators_agree_with_brute_force() {
    const FEW: usize = 10;
    for seed in 0..seeds(150) {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut solver = hasty(FEW, seed);
        solver.use_threads(1 + usize::from(seed % 7 == 0), seed);
        let values = |bits: usize| (0..FEW).map(|at| bits >> at & 1 == 1).collect();
        let mut models: Vec<Vec<bool>> = (0..1 << FEW).map(values).collect();
        let met =
            |lits: &[Lit], values: &[bool]| lits.iter().filter(|lit| lit.holds(values)).count();
        for _ in 0..3 {
            for clause in [(); 4].map(|()| lits(3, FEW, random)) {
                solver.clause(&clause);
                models.retain(|values| met(&clause, values) > 0);
            }
            let (watched, most) = (lits(6, FEW, random), random.random_range(0..5));
            models.retain(|values| met(&watched, values) <= most);
            solver.propagator(
                &watched,
                Box::new(AtMost { lits: watched.clone(), most, is_lazy: random.random() }),
            );
            let assumed = lits(2, FEW, random);
            let allows = |lits: &[Lit]| models.iter().any(|values| met(lits, values) == lits.len());
            match solver.solve(&assumed).unwrap().found() {
                Some(values) => assert!(models.contains(&values) && met(&assumed, &values) == 2),
                None => {
                    assert!(!allows(&assumed) && !allows(&solver.core(&assumed)), "seed {seed}")
                }
            }
        }
        let shown = FEW - seed as usize % 4;
        let expected = BTreeSet::from_iter(models.iter().map(|values| values[..shown].to_vec()));
        assert_eq!(projections(&mut solver, shown), Vec::from_iter(expected), "seed {seed}");
    }
}

#[test]
fn a_solve_goes_on_under_new_limits() {
    const HOLES: usize = 6;
    let mut sits: Vec<Lit> = (0..(HOLES + 1) * HOLES).map(Lit::positive).collect();
    sits.shuffle(&mut ChaCha8Rng::seed_from_u64(0));
    let little = || Limits::new(Effort(2), &Stop::default());
    let mut solver = hasty(sits.len(), 1);
    sits.chunks(HOLES).for_each(|pigeon| solver.clause(pigeon));
    for hole in 0..HOLES {
        solver.at_most_one(&Vec::from_iter(sits[hole..].iter().copied().step_by(HOLES)));
    }
    let mut solve = || solver.renew(little()).then(|| solver.solve(&[]).unwrap());
    assert_eq!(solve(), Some(Verdict::GaveUp));
    assert!((0..1000).any(|_| solve() == Some(Verdict::Unsatisfiable)));
}

#[test]
fn preferred_values_come_first() {
    let mut solver = Native::new(9, &Branching::InOrder { pinned: 0..5 }, unlimited());
    for wanted in [0b1_0110_1101, 0b0_1100_0110] {
        let values: Vec<bool> = (0..9).map(|at| wanted >> at & 1 == 1).collect();
        solver.prefer(&Vec::from_iter((0..9).map(|at| Lit::positive(at).negated_if(!values[at]))));
        assert_eq!(solver.solve(&[]).unwrap(), Verdict::Satisfiable(values));
    }
}
