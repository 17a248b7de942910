//! The battery that every back end passes: seeded random formulas, against brute force.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use puzzlesat_encodings::Amo;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

const VARIABLES: usize = 9;
/// Solutions are told apart by the variables before this one.
const SHOWN: usize = 6;

/// The built-in solvers with many formulas each. Outside ones can be named in a variable.
fn solvers() -> Vec<(Solver, u64)> {
    let named = std::env::var("PUZZLESAT_TEST_SOLVERS").unwrap_or_default();
    let outside = named.split_whitespace().map(|name| (Solver::Program(name.into()), 8));
    [Solver::Varisat, Solver::Batsat, Solver::Native]
        .into_iter()
        .map(|solver| (solver, 300))
        .chain(outside)
        .collect()
}

fn opened(solver: &Solver, variables: usize, seed: u64, limits: Limits) -> Box<dyn Backend> {
    let branching =
        if seed & 2 == 0 { Branching::Free } else { Branching::InOrder { pinned: 2..5 } };
    open(solver, variables, &branching, limits).unwrap()
}

fn unlimited() -> Limits {
    Limits::new(Effort::UNLIMITED, &Stop::default())
}

/// A back end, and the assignments that meet all that it was told.
struct Trial {
    backend: Box<dyn Backend>,
    models: Vec<Vec<bool>>,
    random: ChaCha8Rng,
}

impl Trial {
    fn new(solver: &Solver, seed: u64) -> Trial {
        let values = |bits: usize| (0..VARIABLES).map(|at| bits >> at & 1 == 1).collect();
        Trial {
            backend: opened(solver, VARIABLES, seed, unlimited()),
            models: (0..1 << VARIABLES).map(values).collect(),
            random: ChaCha8Rng::seed_from_u64(seed),
        }
    }

    /// A variable may come twice, with either sign.
    fn lits(&mut self, lengths: Range<usize>) -> Vec<Lit> {
        let random = &mut self.random;
        let lit = |random: &mut ChaCha8Rng| {
            Lit::positive(random.random_range(0..VARIABLES)).negated_if(random.random_bool(0.3))
        };
        (0..random.random_range(lengths)).map(|_| lit(random)).collect()
    }

    fn constrain(&mut self) {
        let true_ones =
            |lits: &[Lit], values: &[bool]| lits.iter().filter(|l| l.holds(values)).count();
        let (clause, group) = (self.lits(1..5), self.lits(2..5));
        self.backend.add_clause(&clause);
        Amo::LAZY.at_most_one(&group, &mut *self.backend);
        self.models
            .retain(|values| true_ones(&clause, values) > 0 && true_ones(&group, values) < 2);
    }

    fn models_with(&self, assumed: &[Lit]) -> impl Iterator<Item = &Vec<bool>> {
        self.models.iter().filter(move |values| assumed.iter().all(|lit| lit.holds(values)))
    }
}

#[test]
fn assumptions_hold_for_one_solve_and_constraints_for_good() {
    for (solver, trials) in solvers() {
        for seed in 0..trials {
            let mut trial = Trial::new(&solver, seed);
            for _ in 0..6 {
                trial.constrain();
                let assumed = trial.lits(0..3);
                let verdict = trial.backend.solve(&assumed).unwrap();
                let mut models = trial.models_with(&assumed);
                match verdict {
                    Verdict::Satisfiable(found) => {
                        assert!(models.any(|model| found.starts_with(model)), "{solver} {seed}")
                    }
                    verdict => assert_eq!((verdict, models.next()), (Verdict::Unsatisfiable, None)),
                }
            }
        }
    }
}

#[test]
fn an_enumeration_visits_each_projection_once() {
    let options: Vec<Lit> = (0..SHOWN).map(Lit::positive).flat_map(|lit| [lit, !lit]).collect();
    for (solver, trials) in solvers() {
        for seed in 0..trials {
            let mut trial = Trial::new(&solver, seed);
            (0..2 + seed % 3).for_each(|_| trial.constrain());
            let mut found = Vec::new();
            let verdict = trial.backend.enumerate(&options, &mut |values| {
                found.push(values[..SHOWN].to_vec());
                Ok(ControlFlow::Continue(()))
            });
            assert_eq!(verdict.unwrap(), Verdict::Unsatisfiable);
            let expected = trial.models.iter().map(|values| values[..SHOWN].to_vec());
            found.sort();
            assert_eq!(found, Vec::from_iter(BTreeSet::from_iter(expected)), "{solver} {seed}");
        }
    }
}

/// These formulas are too large for brute force, but take the restarts and the forgetting that
/// small ones never reach.
#[test]
fn all_agree_on_hard_random_formulas() {
    const VARIABLES: usize = 130;
    let options: Vec<Lit> =
        (0..VARIABLES).step_by(17).map(Lit::positive).flat_map(|lit| [lit, !lit]).collect();
    for seed in 0..8 {
        let count = |solver: Solver| {
            let (mut random, mut count) = (ChaCha8Rng::seed_from_u64(seed), 0);
            let mut backend = opened(&solver, VARIABLES, seed, unlimited());
            for at in 0..500 {
                let lits = [(); 3].map(|()| {
                    Lit::positive(random.random_range(0..VARIABLES)).negated_if(random.random())
                });
                if at < 5 { backend.at_most_one(&lits) } else { backend.clause(&lits) }
            }
            let verdict = backend.enumerate(&options, &mut |_| {
                count += 1;
                Ok(ControlFlow::Continue(()))
            });
            (verdict.unwrap(), count)
        };
        assert_eq!(
            [Solver::Batsat, Solver::Native].map(count).to_vec(),
            vec![count(Solver::Varisat); 2]
        );
    }
}

#[test]
fn a_long_clause_means_what_it_says() {
    let clause: Vec<Lit> = (0..LONG_CLAUSE + 100).map(Lit::positive).collect();
    let denied: Vec<Lit> = clause.iter().map(|&lit| !lit).collect();
    for (solver, _) in solvers() {
        let mut backend = opened(&solver, clause.len(), 0, unlimited());
        backend.add_clause(&clause);
        assert!(backend.solve(&denied[1..]).unwrap().found().unwrap()[0]);
        assert_eq!(backend.solve(&denied).unwrap(), Verdict::Unsatisfiable);
    }
}

#[test]
fn each_limit_ends_a_hopeless_solve() {
    const HOLES: usize = 20;
    let sits = |pigeon: usize, hole: usize| Lit::positive(pigeon * HOLES + hole);
    let soon = || Stop::default().within(Duration::from_millis(20));
    for (solver, _) in solvers() {
        for limits in
            [Limits::new(Effort(20), &Stop::default()), Limits::new(Effort::UNLIMITED, &soon())]
        {
            let mut backend = opened(&solver, (HOLES + 1) * HOLES, 0, limits);
            for pigeon in 0..=HOLES {
                backend.clause(&Vec::from_iter((0..HOLES).map(|hole| sits(pigeon, hole))));
            }
            for hole in 0..HOLES {
                backend.at_most_one(&Vec::from_iter((0..=HOLES).map(|pigeon| sits(pigeon, hole))));
            }
            assert_eq!(backend.solve(&[]).unwrap(), Verdict::GaveUp, "{solver}");
        }
    }
}
