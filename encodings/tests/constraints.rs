//! Each constraint, flattened and lowered, allows exactly the values that its definition does.

use std::collections::BTreeSet;

use puzzlesat_encodings::{Assignment, Encoding, Formula, Int, Linear, Lit, Model, Tag, Target};
use varisat::ExtendFormula;

/// The values of a solution: four integers from -1 to 2, four Booleans, and a guard.
type Cells = Vec<i64>;

/// Holds what `post` states of the integers and Booleans to `meaning`: plain and guarded.
fn agrees(
    post: impl Fn(&mut Model, Tag, &[Int], &[Lit]),
    meaning: impl Fn(&[i64], &[i64]) -> bool,
) {
    for is_guarded in [false, true] {
        let mut model = Model::new();
        let ints = model.ints("x", &[("index", 4)], -1..=2);
        let lits = model.bools("b", &[("index", 5)]);
        let (tag, guard) =
            (model.tag("test", "it holds"), if is_guarded { lits[4] } else { Lit::TRUE });
        model.only_if(guard, |model| post(model, tag, &ints, &lits[..4]));
        let candidate = |code: i64| -> Cells {
            let ints = (0..4).map(|at| (code >> (2 * at) & 3) - 1);
            ints.chain((8..13).map(|at| code >> at & 1)).collect()
        };
        let is_meant =
            |cells: &Cells| is_guarded && cells[8] == 0 || meaning(&cells[..4], &cells[4..8]);
        let expected: BTreeSet<Cells> = (0..1 << 13).map(candidate).filter(is_meant).collect();
        for cells in (0..1 << 13).step_by(3).map(candidate) {
            let values = model.evaluate(&cells).unwrap();
            let is_met = model.constraints().iter().all(|posted| values.meet(&posted.constraint));
            assert_eq!(is_met, expected.contains(&cells), "the checker, on {cells:?}");
        }
        for is_search in [false, true] {
            let flat = model.clone().flatten(&Target { is_search, ..Target::default() }).unwrap();
            assert_same(&model, &flat, &expected, (0..1 << 13).step_by(7).map(candidate));
        }
    }
}

/// Asks a solver, for each sample, whether the clauses allow just that solution.
fn assert_same(
    whole: &Model,
    flat: &Model,
    expected: &BTreeSet<Cells>,
    samples: impl Iterator<Item = Cells>,
) {
    let mut formula = Formula::new(flat.variables());
    Encoding::default().lower(flat, &mut formula);
    let theirs = |lit: Lit| varisat::Lit::from_dimacs(lit.to_dimacs() as isize);
    let mut solver = varisat::Solver::new();
    formula.clauses().for_each(|clause| {
        solver.add_clause(&Vec::from_iter(clause.iter().map(|&lit| theirs(lit))))
    });
    for cells in samples.chain(expected.iter().step_by(expected.len() / 200 + 1).cloned()) {
        let values: Vec<bool> =
            (0..flat.variables()).map(|at| spelled(flat, at, &cells) == Some(true)).collect();
        assert_eq!(whole.read(Assignment::new(flat.map(), &values)).as_ref(), Ok(&cells));
        let known = (0..flat.variables()).filter_map(|at| Some((at, spelled(flat, at, &cells)?)));
        solver.assume(&Vec::from_iter(
            known.map(|(at, value)| theirs(Lit::positive(at).negated_if(!value))),
        ));
        assert_eq!(solver.solve().unwrap(), expected.contains(&cells), "the clauses, on {cells:?}");
    }
}

/// The value of a variable in a solution, by its name; `None` for an inner one.
fn spelled(flat: &Model, variable: usize, cells: &[i64]) -> Option<bool> {
    let choice = flat.map().choice(Lit::positive(variable))?;
    match (choice.axes().last()?, choice.index()) {
        _ if choice.is_inner() => None,
        ("value", &[cell, value]) => Some(cells[cell] + 1 == value as i64),
        (_, index) => Some(cells[4 + index[0]] == 1),
    }
}

#[test]
fn comparisons_agree() {
    for bound in -2..=3 {
        agrees(
            |m, tag, x, _| m.require(tag, (x[0] * -2).at_most(bound)),
            |x, _| -2 * x[0] <= bound,
        );
        agrees(
            |m, tag, x, _| m.require(tag, (x[0] - x[1] * 2).equals(bound)),
            |x, _| x[0] - 2 * x[1] == bound,
        );
        agrees(
            |m, tag, x, b| m.require(tag, (Linear::sum(x) - b[0] + x[0]).differs_from(bound)),
            |x, b| x.iter().sum::<i64>() - b[0] + x[0] != bound,
        );
        agrees(
            |m, tag, x, b| {
                let lits =
                    [m.holds((x[0] + x[1] - x[2]).at_least(bound)), !m.is(x[3], bound), b[0]];
                m.exactly_one(tag, lits);
            },
            |x, b| i64::from(x[0] + x[1] - x[2] >= bound) + i64::from(x[3] != bound) + b[0] == 1,
        );
    }
}

#[test]
fn all_different_agrees() {
    let differ = |values: &[i64]| BTreeSet::from_iter(values).len() == values.len();
    agrees(|m, tag, x, _| m.all_different(tag, x), |x, _| differ(x));
    agrees(
        |m, tag, x, b| {
            m.all_different(tag, [x[0] - x[1], x[2] + x[3], b[0].into(), x[0].into(), 2.into()])
        },
        |x, b| differ(&[x[0] - x[1], x[2] + x[3], b[0], x[0], 2]),
    );
}
