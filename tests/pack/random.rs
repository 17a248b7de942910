//! Seeded random instances: every engine and encoding must agree with brute force.

use proptest::prelude::*;
use puzzlesat::{Decimal, Engine, Goal, Pack, PackEncoding, Status, count, solve};

use crate::brute_force::Case;
use crate::common::*;

/// Costs are compared with brute force among the cutting plans.
fn goal() -> impl Strategy<Value = Goal> {
    prop::sample::select(
        Goal::ALL.iter().copied().filter(|&goal| goal != Goal::Cost).collect::<Vec<_>>(),
    )
}

const RECTANGLES: [&str; 8] = ["X", "XX", "X/X", "XXX", "X/X/X", "XX/XX", "XXX/XXX", "XX/XX/XX"];
const DRAWN: [&str; 6] = ["XX", "X./XX", "XX/X.", "XXX/.X.", ".XX/XX.", "XX./.XX"];

fn case(shapes: &'static [&'static str], holes: bool) -> impl Strategy<Value = Case> {
    let pieces = prop::collection::vec((prop::sample::select(shapes), 1..=2usize, 1..=3u64), 1..=3);
    let bin = (2..=4usize, 2..=4usize, 0..30usize);
    (bin, pieces, goal(), any::<[bool; 2]>(), 0..4i32).prop_map(
        move |((width, height, hole), mut pieces, goal, [rotate, flip], kerf)| {
            let symbol =
                |cell: usize| if holes && cell == hole && goal != Goal::Height { '.' } else { 'X' };
            let rows: Vec<String> =
                (0..height).map(|y| (0..width).map(|x| symbol(y * width + x)).collect()).collect();
            while pieces.iter().map(|piece| piece.1).sum::<usize>()
                > if goal == Goal::Bins { 3 } else { 4 }
            {
                pieces.pop();
            }
            Case {
                bin: rows.join("/"),
                pieces,
                goal,
                rotate,
                flip,
                kerf: i32::from(kerf == 0 && goal != Goal::Tile),
            }
        },
    )
}

fn built(case: &Case, encoding: PackEncoding) -> Pack {
    let words: Vec<String> = case
        .pieces
        .iter()
        .map(|(shape, copies, value)| format!("{shape}:{copies}@{value}"))
        .collect();
    let bin = if case.goal == Goal::Height {
        case.bin.find('/').unwrap().to_string()
    } else {
        case.bin.clone()
    };
    let builder = Pack::builder().bin(&bin).pieces(&words.join(" ")).kerf(&case.kerf.to_string());
    builder.goal(case.goal).rotate(case.rotate).flip(case.flip).encoding(encoding).build().unwrap()
}

fn assert_agrees(case: &Case, encodings: &[PackEncoding]) {
    let answer = case.answer();
    let objective = answer.objective.map(Decimal::from);
    let by_sat = encodings.iter().flat_map(|&encoding| {
        [(Engine::Auto, false), (Engine::Sat, false), (Engine::Sat, true)]
            .map(|way| (encoding, way))
    });
    let by_search = [
        Engine::Backtracking,
        Engine::ForwardChecking,
        Engine::Mrv,
        Engine::Fringe,
        Engine::Frontier,
        Engine::ExactCover,
    ]
    .map(|engine| (PackEncoding::Auto, (engine, false)));
    let by_brute_force = (case.bin.len() <= 11 && !matches!(case.goal, Goal::Bins | Goal::Height))
        .then_some((PackEncoding::Auto, (Engine::BruteForce, false)));
    for (encoding, (engine, whole)) in by_sat.chain(by_search).chain(by_brute_force) {
        let (pack, options) = (
            built(case, encoding),
            options(|options| (options.engine, options.whole) = (engine, whole)),
        );
        let context = format!("{case:?} by {engine}, {encoding}, whole: {whole}");
        let outcome = solve(&pack, &options).unwrap();
        assert_eq!(
            (outcome.status == Status::Unsatisfiable, outcome.objective, outcome.bound),
            (answer.counts[0] == 0, objective, objective),
            "{context}"
        );
        assert_eq!(figures(&count(&pack, &options).unwrap()), answer.counts.map(Some), "{context}");
        if engine == Engine::Auto {
            assert_eq!(listed(&pack, &options).len() as u64, answer.counts[0], "{context}");
            // A shard forces cubes, and with them the use of symmetry.
            let plan = plan(|plan| plan.shard = "1/1".parse().ok());
            assert_eq!(
                figures(&plan.count(&pack, &options).unwrap()),
                answer.counts.map(Some),
                "{context}"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn rectangles_agree_with_brute_force(case in case(&RECTANGLES, false)) {
        assert_agrees(&case, &[PackEncoding::Cells, PackEncoding::Order]);
    }

    #[test]
    fn polyominoes_and_holes_agree_with_brute_force(case in case(&DRAWN, true)) {
        assert_agrees(&case, &[PackEncoding::Cells]);
    }

    /// Too large for brute force, so that bounds, shrinking and the choice of subsets have work to do.
    #[test]
    fn the_tuned_search_agrees_with_one_plain_formula(
        pieces in prop::collection::vec((1..=7u32, 1..=7u32, 1..=2u32, 1..30u32), 3..=5),
        size in [7..=10u32, 7..=10u32],
        goal in goal(),
        rotate: bool,
    ) {
        let words: Vec<String> = pieces.iter().map(|(width, height, copies, value)| format!("{width}x{height}:{copies}@{value}")).collect();
        let bin = if goal == Goal::Height { size[0].to_string() } else { format!("{}x{}", size[0], size[1]) };
        let builder = Pack::builder().bin(&bin).pieces(&words.join(" ")).goal(goal).rotate(rotate);
        let tuned = solve(&builder.clone().build().unwrap(), &with_engine(Engine::Auto)).unwrap();
        // Area bounds are shared with the tuned search, so the plain formula is asked directly.
        let plain = builder.encoding(PackEncoding::Order).build().unwrap();
        let step = if matches!(goal, Goal::Height | Goal::Bins) { -Decimal::ONE } else { Decimal::ONE };
        let better = tuned.objective.map_or(plain.clone(), |best| plain.with_bound(best + step).unwrap());
        let first = puzzlesat::list(&better, &options(|options| options.whole = true), |_| std::ops::ControlFlow::Break(())).unwrap();
        prop_assert_eq!(first.status == Status::Partial, tuned.status == Status::Solved);
    }
}
