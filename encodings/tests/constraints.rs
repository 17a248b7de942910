//! Each constraint and expression, under each encoding of integers, allows just the values that its
//! definition does. The checker sees every candidate, and the clauses a fixed sample of them.

use std::collections::BTreeSet;

use puzzlesat_encodings::{
    Assignment, Encoding, Formula, Int, IntEncoding, Linear, Lit, Model, Tag, Target,
};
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
        let (yes, no): (Vec<Cells>, Vec<Cells>) = (0..1 << 13).map(candidate).partition(is_meant);
        for (all, expected) in [(&yes, true), (&no, false)] {
            for cells in all {
                let values = model.evaluate(cells).unwrap();
                let is_met =
                    model.constraints().iter().all(|posted| values.meet(&posted.constraint));
                assert_eq!(is_met, expected, "the checker, on {cells:?}");
            }
        }
        let sample =
            |all: &[Cells]| Vec::from_iter(all.iter().step_by(all.len() / 150 * 2 + 1).cloned());
        let targets = IntEncoding::ALL.iter().map(|&ints| Target { ints, ..Target::default() });
        for target in targets.chain([Target { is_search: true, ..Target::default() }]) {
            let mut oracle = Oracle::new(&model, &target, -1);
            sample(&yes)
                .iter()
                .for_each(|cells| assert!(oracle.allows(cells), "{} on {cells:?}", target.ints));
            sample(&no)
                .iter()
                .for_each(|cells| assert!(!oracle.allows(cells), "{} on {cells:?}", target.ints));
        }
    }
}

/// Says whether a model's clauses allow a solution. Its integers, which start at `least`, come first.
struct Oracle<'m> {
    whole: &'m Model,
    flat: Model,
    least: i64,
    solver: varisat::Solver<'static>,
}

fn theirs(lit: &Lit) -> varisat::Lit {
    varisat::Lit::from_dimacs(lit.to_dimacs() as isize)
}

impl<'m> Oracle<'m> {
    fn new(whole: &'m Model, target: &Target, least: i64) -> Oracle<'m> {
        let flat = whole.clone().flatten(target).unwrap();
        let (mut formula, mut solver) = (Formula::new(flat.variables()), varisat::Solver::new());
        Encoding::default().lower(&flat, &mut formula);
        formula
            .clauses()
            .for_each(|clause| solver.add_clause(&Vec::from_iter(clause.iter().map(theirs))));
        Oracle { whole, flat, least, solver }
    }

    fn allows(&mut self, cells: &[i64]) -> bool {
        let lits = (0..self.flat.variables()).map(Lit::positive);
        let spelled: Vec<Lit> =
            lits.map_while(|lit| Some(lit.negated_if(!self.spelled(lit, cells)?))).collect();
        let values: Vec<bool> = spelled.iter().map(|lit| !lit.is_negative()).collect();
        self.solver.assume(&Vec::from_iter(spelled.iter().map(theirs)));
        // Values that flattening has ruled out have no variables, and so do not read back.
        let reads_back =
            self.whole.read(Assignment::new(self.flat.map(), &values)).as_deref() == Ok(cells);
        reads_back && self.solver.solve().unwrap()
    }

    /// The value of a variable in a solution, by its name; `None` for an inner one.
    fn spelled(&self, lit: Lit, cells: &[i64]) -> Option<bool> {
        let choice = self.flat.map().choice(lit).filter(|choice| !choice.is_inner())?;
        let (first, last) = (choice.index()[0], *choice.index().last()? as i64);
        let offset = cells[first] - self.least;
        Some(match choice.axes().last()? {
            "value" => offset == last,
            "at-most" => offset <= last,
            "binary-digit" => offset >> last & 1 == 1,
            _ => cells[4 + first] == 1,
        })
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

fn floor_div(x: i64, y: i64) -> i64 {
    if y == 0 { 0 } else { (x as f64 / y as f64).floor() as i64 }
}

/// The value of each expression of two integers, in the order of [`expressions`].
fn meanings(x: i64, y: i64) -> [i64; 9] {
    let remainder = if y == 0 { 0 } else { x - y * floor_div(x, y) };
    let entry = [7, x, -y][(y - 1).clamp(0, 2) as usize];
    [
        (x - y).abs(),
        x * y,
        x * x,
        floor_div(x, y),
        remainder,
        floor_div(x, -3),
        x.max(y).max(1),
        x.min(-y),
        entry,
    ]
}

fn expressions(m: &mut Model, x: Int, y: Int) -> [Int; 9] {
    let difference = m.int(x - y);
    [
        m.abs(difference),
        m.product(x, y).unwrap(),
        m.product(x, x).unwrap(),
        m.quotient(x, y),
        m.remainder(x, y),
        m.quotient(x, (-3).into()),
        m.maximum(&[x, y, 1.into()]),
        m.minimum(&[x, -y]),
        m.element(&[7.into(), x, -y], y - 1),
    ]
}

#[test]
fn expressions_agree() {
    for which in 0..9 {
        agrees(
            |m, tag, x, b| {
                let value = expressions(m, x[0], x[1] * 2 - 2)[which];
                let is_equal = m.holds(value.equals(x[2] + x[3]));
                let differs = m.xor(is_equal, b[0]);
                m.assert(tag, !differs);
            },
            |x, b| i64::from(meanings(x[0], 2 * x[1] - 2)[which] == x[2] + x[3]) == b[0],
        );
    }
    agrees(
        |m, tag, x, b| {
            let (both, low) = (m.all([b[0], !b[1]]), m.holds(x[0].at_most(x[1])));
            let (either, other) = (m.any([both, low]), m.any([b[2], b[3], !low]));
            let all = m.all([either, other]);
            m.assert(tag, all);
        },
        |x, b| (b[0] > b[1] || x[0] <= x[1]) && (b[2] + b[3] > 0 || x[0] > x[1]),
    );
}

/// These ranges are too wide to list, so the results come from adders and orders.
#[test]
fn wide_expressions_agree() {
    for (reach, ints) in
        [(40, IntEncoding::Auto), (1_000_000, IntEncoding::Auto), (20, IntEncoding::Log)]
    {
        for which in 0..9 {
            let mut model = Model::new();
            let x = model.ints("x", &[("index", 3)], -reach * reach..=reach * reach);
            let tag = model.tag("test", "it holds");
            x[..2]
                .iter()
                .for_each(|&int| model.require(tag, Linear::from(int).between(-reach..=reach)));
            let bounded = [0, 1].map(|at| {
                let at_least = model.maximum(&[x[at], (-reach).into()]);
                model.minimum(&[at_least, reach.into()])
            });
            let value = expressions(&mut model, bounded[0], bounded[1])[which];
            model.require(tag, value.equals(x[2]));
            let mut oracle =
                Oracle::new(&model, &Target { ints, ..Target::default() }, -reach * reach);
            let probes = [-reach, -reach / 3, -1, 0, 2, reach / 2 + 1, reach];
            for (a, b) in probes.iter().flat_map(|&a| probes.map(|b| (a, b))) {
                let right = meanings(a, b)[which];
                assert!(oracle.allows(&[a, b, right]), "expression {which} of {a} and {b}");
                assert!(!oracle.allows(&[a, b, right - 1]), "expression {which} of {a} and {b}");
            }
        }
    }
}

#[test]
fn tables_and_automata_agree() {
    let rows = vec![vec![0, 1, 2], vec![2, 1, 0], vec![-1, -1, 9], vec![0, 1, 2], vec![1, 1, 1]];
    agrees(
        |m, tag, x, _| m.table(tag, &x[..3], rows.clone()),
        |x, _| rows.contains(&x[..3].to_vec()),
    );
    let pairs: Vec<Vec<i64>> = rows.iter().map(|row| row[1..].to_vec()).collect();
    agrees(
        |m, tag, x, b| m.table(tag, &[b[0].into(), x[0]], pairs.clone()),
        |x, b| pairs.contains(&vec![b[0], x[0]]),
    );
    // It guesses where "1, 2" begins.
    let mut moves = vec![[0, 1, 1], [1, 2, 2]];
    moves.extend((-1..=2).flat_map(|value| [[0, value, 0], [2, value, 2]]));
    agrees(
        |m, tag, x, _| m.regular(tag, x, moves.clone(), 0, vec![2]),
        |x, _| x.windows(2).any(|pair| pair == [1, 2]),
    );
}

#[test]
fn permutations_and_orders_agree() {
    agrees(
        |m, tag, x, _| m.inverse(tag, &x[..2], &x[2..]),
        |x, _| x == [0, 1, 0, 1] || x == [1, 0, 1, 0],
    );
    for cut in 1..4 {
        agrees(
            |m, tag, x, _| m.lex_at_most(tag, &x[..cut], &x[cut..]),
            |x, _| x[..cut] <= x[cut..],
        );
    }
    let is_tour = |next: &[i64]| {
        let tour: Vec<i64> = std::iter::successors(Some(0), |&at| next.get(at as usize).copied())
            .take(next.len() + 1)
            .collect();
        tour.get(next.len()) == Some(&0) && BTreeSet::from_iter(&tour).len() == next.len()
    };
    agrees(
        |m, tag, x, _| m.circuit(tag, &Vec::from_iter(x.iter().map(|&x| x + 1))),
        |x, _| is_tour(&Vec::from_iter(x.iter().map(|x| x + 1))),
    );
    agrees(|m, tag, x, _| m.circuit(tag, &x[..3]), |x, _| is_tour(&x[..3]));
    agrees(|m, tag, x, _| m.circuit(tag, &x[..1]), |x, _| x[0] == 0);
}

#[test]
fn schedules_agree() {
    let apart =
        |a: i64, a_length: i64, b: i64, b_length: i64| a + a_length <= b || b + b_length <= a;
    agrees(
        |m, tag, x, _| m.no_overlap(tag, &x[..3], &[2.into(), 1.into(), x[3]]),
        |x, _| {
            x[3] >= 0
                && apart(x[0], 2, x[1], 1)
                && apart(x[0], 2, x[2], x[3])
                && apart(x[1], 1, x[2], x[3])
        },
    );
    agrees(
        |m, tag, x, b| {
            m.no_overlap_2d(
                tag,
                &x[..2],
                &x[2..],
                &[2.into(), Int::from(b[0]) + 1],
                &[3.into(), 2.into()],
            )
        },
        |x, b| apart(x[0], 2, x[1], b[0] + 1) || apart(x[2], 3, x[3], 2),
    );
    // With the greater step, the horizon is too long for a sum at each moment.
    for step in [1, 30] {
        agrees(
            |m, tag, x, b| {
                let lengths = [(2 * step).into(), step.into(), Int::from(b[0]) * 2 * step];
                let starts = [x[0] * step, x[1] * step, x[2] * step];
                m.cumulative(
                    tag,
                    &starts,
                    &lengths,
                    &[1.into(), x[3], 2.into()],
                    Int::from(b[1]) + 2,
                );
            },
            |x, b| {
                let load = |at: i64| {
                    let tasks = [[x[0], 2, 1], [x[1], 1, x[3]], [x[2], 2 * b[0], 2]];
                    tasks
                        .iter()
                        .map(|&[start, length, used]| {
                            used * i64::from((start..start + length).contains(&at))
                        })
                        .sum::<i64>()
                };
                x[3] >= 0 && (-1..4).all(|at| load(at) <= b[1] + 2)
            },
        );
    }
}

/// Eight literals: the Booleans, and whether each integer is positive.
fn eight(m: &mut Model, x: &[Int], b: &[Lit]) -> Vec<Lit> {
    b.iter().copied().chain(x.iter().map(|x| m.holds(x.at_least(1)))).collect()
}

fn as_bits(x: &[i64], b: &[i64]) -> u32 {
    b.iter()
        .copied()
        .chain(x.iter().map(|&x| i64::from(x >= 1)))
        .rev()
        .fold(0, |bits, bit| 2 * bits + bit as u32)
}

#[test]
fn graphs_agree() {
    // On a ring, what is connected is one arc: it has at most two ends.
    let ring: Vec<[usize; 2]> = (0..8).map(|at| [at, (at + 1) % 8]).collect();
    agrees(
        |m, tag, x, b| {
            let nodes = eight(m, x, b);
            m.connected(tag, &nodes, &ring)
        },
        |x, b| (as_bits(x, b) as u8 ^ (as_bits(x, b) as u8).rotate_left(1)).count_ones() <= 2,
    );
    // Two triangles, joined by two edges.
    let edges = [[0, 1], [1, 2], [2, 0], [30, 40], [40, 50], [50, 30], [0, 30], [1, 40]];
    let cycles = [0b0000_0111, 0b0011_1000, 0b1100_1001, 0b1100_1110, 0b1111_0001, 0b1111_0110];
    agrees(
        |m, tag, x, b| {
            let lits = eight(m, x, b);
            m.single_loop(tag, &lits, &edges)
        },
        |x, b| cycles.contains(&as_bits(x, b)),
    );
}
