//! Every encoding allows exactly the assignments that its constraint allows.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puzzlesat_encodings::{Amo, Encoding, Formula, Int, Linear, Lit, Model, Rule, SumEncoding};
use varisat::ExtendFormula;

static RULE: Rule = Rule::new("rule", "a test rule");

/// Answers whether a formula can extend an assignment of its first variables.
struct Oracle(varisat::Solver<'static>);

impl Oracle {
    fn new(formula: &Formula) -> Oracle {
        let mut solver = varisat::Solver::new();
        for clause in formula.clauses() {
            let convert = |lit: &Lit| varisat::Lit::from_dimacs(lit.to_dimacs() as isize);
            solver.add_clause(&clause.iter().map(convert).collect::<Vec<_>>());
        }
        Oracle(solver)
    }

    fn allows(&mut self, values: impl IntoIterator<Item = (usize, bool)>) -> bool {
        let lits: Vec<_> =
            values.into_iter().map(|(at, value)| varisat::Lit::from_index(at, value)).collect();
        self.0.assume(&lits);
        self.0.solve().unwrap()
    }
}

fn lowered(model: &Model, encoding: impl Into<Encoding>) -> Formula {
    let mut formula = Formula::new(model.variables());
    encoding.into().lower(model, &mut formula);
    formula
}

fn assignments(variables: usize) -> impl Iterator<Item = Vec<bool>> {
    (0..1u32 << variables).map(move |bits| (0..variables).map(|at| bits >> at & 1 == 1).collect())
}

fn choices(count: usize) -> (Model, Vec<Lit>) {
    let mut model = Model::new();
    model.grid("x", [("index", count)]);
    (model, (0..count).map(Lit::positive).collect())
}

/// The meaning of a model, worked out with no encoding.
fn holds(model: &Model, values: &[bool]) -> bool {
    model.broken(values).next().is_none()
}

fn assert_equivalent(model: &Model, encoding: impl Into<Encoding>) {
    let encoding = encoding.into();
    let mut oracle = Oracle::new(&lowered(model, encoding));
    for values in assignments(model.variables()) {
        let allowed = oracle.allows(values.iter().copied().enumerate());
        assert_eq!(allowed, holds(model, &values), "{encoding:?} on {values:?} of {model:?}");
    }
}

#[test]
fn one_of_agrees_on_every_assignment() {
    for (&amo, count) in Amo::ALL.iter().flat_map(|amo| (0..=10).map(move |count| (amo, count))) {
        let (mut at_most, lits) = choices(count);
        let mut exactly = at_most.clone();
        at_most.at_most_one(RULE.at([]), lits.clone());
        exactly.exactly_one(RULE.at([]), lits);
        assert_equivalent(&at_most, amo);
        assert_equivalent(&exactly, amo);
    }
}

/// Allowing none and each single literal, and refuting each pair whatever the rest is, covers all
/// 2^n assignments. From 50 literals on, product and commander recurse twice.
#[test]
fn at_most_one_agrees_where_recursion_runs() {
    for &amo in Amo::ALL {
        for count in (11..=66).chain([100, 130]) {
            let (mut model, lits) = choices(count);
            model.at_most_one(RULE.at([]), lits);
            let formula = lowered(&model, amo);
            assert_eq!(formula.len() as u64, amo.clauses(count as u64), "{amo} on {count}");
            let mut oracle = Oracle::new(&formula);
            for first in 0..=count {
                assert!(oracle.allows((0..count).map(|at| (at, at == first))), "{amo} on {count}");
                for second in first + 1..count {
                    assert!(!oracle.allows([(first, true), (second, true)]), "{amo} on {count}");
                }
            }
        }
    }
}

#[test]
fn sums_agree_on_every_range() {
    for (&sum, count) in SumEncoding::ALL.iter().flat_map(|sum| (0..=7).map(move |n| (sum, n))) {
        for (least, most) in (0..=8).flat_map(|least| (0..=8).map(move |most| (least, most))) {
            let (mut model, lits) = choices(count);
            model.between(RULE.at([]), lits.iter().map(|&lit| (lit, 1)), least..=most);
            assert_equivalent(&model, Encoding::new(Amo::AUTO, sum));
        }
    }
}

#[test]
fn sums_with_weights_agree_on_every_bound() {
    let weights = [1, 1, 2, 3, 3, 5, 8];
    for (&sum, most) in SumEncoding::ALL.iter().flat_map(|sum| (0..=23).map(move |k| (sum, k))) {
        let (mut model, lits) = choices(weights.len());
        model.between(RULE.at([]), lits.into_iter().zip(weights), 0..=most);
        assert_equivalent(&model, Encoding::new(Amo::AUTO, sum));
    }
}

#[test]
fn adder_agrees_around_its_bound() {
    let weights: Vec<u64> =
        (1..=80u64).map(|at| at.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 24).collect();
    for seed in 1..20u64 {
        let chosen = |at: usize| (weights[at] / seed).is_multiple_of(2);
        let sum: u64 = (0..80).filter(|&at| chosen(at)).map(|at| weights[at]).sum();
        for (range, expected) in
            [(sum..=sum, true), (0..=sum - 1, false), (sum + 1..=u64::MAX, false)]
        {
            let (mut model, lits) = choices(80);
            model.between(RULE.at([]), lits.into_iter().zip(weights.clone()), range);
            let formula = lowered(&model, Amo::AUTO);
            assert!(formula.len() < 100_000);
            assert_eq!(Oracle::new(&formula).allows((0..80).map(|at| (at, chosen(at)))), expected);
        }
    }
}

#[test]
fn no_more_rooks_are_conceivable_than_rows() {
    let (mut model, rooks) = choices(12 * 12);
    for line in 0..12 {
        model.at_most_one(RULE.at([]), rooks[line * 12..][..12].iter().copied());
        model.at_most_one(RULE.at([]), rooks[line..].iter().step_by(12).copied());
    }
    model.maximise(Linear::sum(rooks));
    assert_eq!(model.best_conceivable(), Some(12));
}

type RawConstraint = (u8, Vec<(usize, bool, u64)>, u64, u64);

fn random_model(raw: &[RawConstraint], domains: [Vec<i64>; 2]) -> Model {
    let (mut model, mut lits) = choices(4);
    lits.push(Lit::TRUE);
    let [a, b] = [0, 1].map(|index| model.int_by_order("n", index, &domains[index]));
    for (kind, terms, low, high) in raw {
        let terms = terms.iter().map(|&(at, negate, weight)| (lits[at].negated_if(negate), weight));
        let mut plain = terms.clone().map(|term| term.0);
        match kind {
            0 => model.exactly_one(RULE.at([]), plain),
            1 => model.at_most_one(RULE.at([]), plain),
            2 => model.clause(RULE.at([]), plain),
            3 => model.between(RULE.at([]), terms, *low..=low + high),
            4 => {
                let sum = Linear::sum(terms.map(|(lit, weight)| Int::from(lit) * weight as i64));
                let demand = (sum + b * (*high as i64 % 3 - 1)).equals(a);
                model.require(RULE.at([]), if low % 2 == 0 { demand } else { !demand });
            }
            _ => {
                let guard = [(); 2].map(|()| plain.next().unwrap_or(Lit::TRUE));
                model.require(RULE.at([]), (a + *low as i64).at_most(b).only_if(guard));
            }
        }
    }
    model
}

fn model_strategy() -> impl Strategy<Value = Model> {
    let terms = prop::collection::vec((0..5usize, any::<bool>(), 0..5u64), 0..6);
    let domain = || prop::collection::btree_set(0..8i64, 1..4).prop_map(Vec::from_iter);
    (prop::collection::vec((0..6u8, terms, 0..5u64, 0..6u64), 1..3), domain(), domain())
        .prop_map(|(raw, a, b)| random_model(&raw, [a, b]))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_models_keep_their_solutions(model in model_strategy(), amo in prop::sample::select(Amo::ALL)) {
        assert_equivalent(&model, amo);
        prop_assert_eq!(Encoding::from(amo).estimate(&model, u64::MAX, &|| false), lowered(&model, amo).len() as u64);
    }

    #[test]
    fn no_solution_beats_the_best_conceivable(mut model in model_strategy(), weights in [-4..5i64, -4..5, -4..5, -4..5]) {
        model.maximise(Linear::sum((0..4).map(|at| Linear::from(Lit::positive(at)) * weights[at])));
        let solutions = assignments(model.variables()).filter(|values| holds(&model, values));
        let best = solutions.map(|values| model.objective().unwrap().value(&values)).max();
        prop_assert!(best <= model.best_conceivable());
    }

    #[test]
    fn fixing_variables_keeps_the_rest(model in model_strategy(), fixed in 0..16usize, to in 0..16usize) {
        let name = |at: usize| match fixed >> at & 1 {
            1 => Lit::constant(to >> at & 1 == 1),
            _ => Lit::positive(at),
        };
        let names: Vec<Lit> = (0..model.variables()).map(name).collect();
        let mut formula = Formula::new(model.variables());
        Encoding::default().lower_renamed(&model, &names, &mut formula);
        let mut oracle = Oracle::new(&formula);
        for values in assignments(model.variables()) {
            let meant: Vec<bool> = names.iter().map(|name| name.holds(&values)).collect();
            prop_assert_eq!(oracle.allows(values.iter().copied().enumerate()), holds(&model, &meant));
        }
    }
}
