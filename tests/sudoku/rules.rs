//! The variants' rules: each against brute force by its checker, and through every job.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use proptest::prelude::*;
use puzzlesat::ndarray::Array2;
use puzzlesat::{Engine, Puzzle, Status, Sudoku, count, explain, solve};

use crate::common::*;

type Grid = Array2<u16>;

/// One of each rule, for a 4x4 grid, with the number of its solutions. The numbers come from a
/// separate script that tried the rule's definition on all Latin squares.
const RULES: &[(&str, usize)] = &[
    ("regions AAAB CABB CCDB CDDD", 96),
    ("regions .... .... .... ....", 576),
    ("extra-region r2c2 r2c3 r3c2 r3c3", 168),
    ("diagonals", 48),
    ("diagonal+", 48),
    ("diagonal- odd r1c1 r2c2", 8),
    ("disjoint-groups", 168),
    ("anti-knight", 24),
    ("anti-king regions .... .... .... ....", 0),
    ("even r1c1 r2c3", 96),
    ("pencil-marks 1 2 4 r1c1 r3c3", 162),
    ("minimum r2c2 minimum r2c3", 12),
    ("maximum r1c2", 84),
    ("cage 7 r1c2 r1c3 r2c3", 36),
    ("cage r2c1 r2c2 r3c2", 144),
    ("cage r1c1 r1c2 r1c3 r1c4 r2c1", 0),
    ("clone r1c1 r1c2 = r3c3 r3c4", 48),
    ("quadruple 1 1 3 r2c2 r2c3 r3c2 r3c3", 20),
    ("quadruple 1 2 2 4 r1c2 r1c3 r2c2 r2c3", 8),
    ("difference r1c1 r1c2", 144),
    ("difference 2 r2c2 r3c2 ratio 3 r1c1 r1c2", 24),
    ("ratio r1c2 r1c3", 96),
    ("xv V r2c1 r3c1", 96),
    ("non-consecutive", 0),
    (
        "non-consecutive difference r1c2 r1c3 difference r1c2 r2c2 difference r1c3 r2c3 difference r2c2 r2c3 difference r3c1 r4c1 difference r3c4 r4c4",
        2,
    ),
    ("negative-ratio 4", 8),
    ("negative-xv", 8),
    ("thermo r1c1 r2c2 r2c3", 24),
    ("slow-thermo r1c2 r2c3 r3c2 r4c3", 73),
    ("arrow r1c1 r1c2 r2c3", 24),
    ("arrow r1c1 r1c2 = r2c3 r3c4 r4c3 r3c2", 4),
    ("palindrome r1c2 r2c2 r2c3", 144),
    ("between r1c1 r2c2 r3c3 r3c4", 24),
    ("renban r1c2 r1c3 r2c3", 72),
    ("whispers r1c1 r1c2 r1c3", 48),
    ("region-sum r2c1 r2c2 r2c3 r3c3 r3c4", 16),
    ("region-sum r1c2 r1c3 r2c3 r2c2", 0),
    ("region-sum r1c2 r1c3 r2c3 r2c2 r1c2", 128),
    ("entropic r1c1 r1c2 r1c3 r2c3", 72),
    ("modular r1c1 r2c2 r3c3", 72),
    ("zipper r1c1 r1c2 r1c3", 48),
    ("zipper r2c1 r2c2 r3c2 r3c3", 44),
    ("row-indexer r1c2 r3c1", 76),
    ("column-indexer r1c2 r2c2", 72),
    ("box-indexer r2c3", 144),
    ("little-killer 8 r1c2 r2c3 r3c4", 42),
    ("little-killer 5 r5c2 UR", 96),
    ("sandwich 3 r2c0", 48),
    ("sandwich 0 c1 sandwich 5 r1", 24),
    ("x-sum 6 r0c2", 48),
    ("x-sum 10 r1c5 x-sum 1 r5c1", 18),
    ("skyscraper 2 r1c0 skyscraper 3 r5c2", 51),
];

/// The grids that keep `clues` and in which no row or column repeats a value.
fn latin_squares(clues: &Grid) -> Vec<Grid> {
    let (size, mut found, mut open) = (clues.nrows(), Vec::new(), vec![clues.clone()]);
    while let Some(grid) = open.pop() {
        let Some((cell, _)) = grid.indexed_iter().find(|cell| *cell.1 == 0) else {
            found.push(grid);
            continue;
        };
        for value in 1..=size as u16 {
            if !grid.row(cell.0).iter().chain(grid.column(cell.1)).any(|&other| other == value) {
                let mut fuller = grid.clone();
                fuller[cell] = value;
                open.push(fuller);
            }
        }
    }
    found
}

static ORDER_4: LazyLock<Vec<Grid>> = LazyLock::new(|| latin_squares(&Array2::zeros((4, 4))));

/// A 6x6 puzzle with 134 solutions, and those.
static SIX: LazyLock<(Sudoku, Vec<Grid>)> = LazyLock::new(|| {
    let sudoku: Sudoku = ".5..3.\n3....1\n..4..5\n.2....\n.1....\n......".parse().unwrap();
    let grids = listed(&sudoku, &with_engine(Engine::ExactCover));
    (sudoku, grids)
});

fn as_set<'g>(grids: impl IntoIterator<Item = &'g Grid>) -> BTreeSet<Vec<u16>> {
    grids.into_iter().map(|grid| grid.iter().copied().collect()).collect()
}

fn accepted(sudoku: &Sudoku, grids: &[Grid]) -> BTreeSet<Vec<u16>> {
    as_set(grids.iter().filter(|grid| sudoku.check(grid).is_empty()))
}

fn four(rules: &str) -> Sudoku {
    Sudoku::empty(4).unwrap().with_rules(rules).unwrap()
}

#[test]
fn every_rule_has_the_solutions_that_its_checker_accepts() {
    for &(rule, solutions) in RULES {
        let sudoku = four(rule);
        let expected = accepted(&sudoku, &ORDER_4);
        assert_eq!(expected.len(), solutions, "{rule}");
        for engine in [Engine::Sat, Engine::Mrv] {
            assert_eq!(
                as_set(&listed(&sudoku, &with_engine(engine))),
                expected,
                "{rule} by {engine}"
            );
        }
        assert_eq!(
            figures(&count(&sudoku, &options(|_| {})).unwrap())[0],
            Some(solutions as u64),
            "{rule}"
        );
        assert_eq!(four(&sudoku.rules().join("\n")), sudoku);
        assert_ne!(sudoku.draw(None), Sudoku::empty(4).unwrap().draw(None), "{rule}");
        sudoku.draw(None).to_svg().unwrap();
    }
}

#[test]
fn rules_that_no_4x4_grid_keeps_hold_on_latin_squares_of_order_5() {
    let mut clues = Array2::zeros((5, 5));
    clues.row_mut(0).assign(&puzzlesat::ndarray::arr1(&[1, 3, 5, 2, 4]));
    let (all, latin) = (latin_squares(&clues), Sudoku::with_boxes(clues, 1, 5).unwrap());
    for rule in ["anti-king", "non-consecutive", "entropic r2c1 r2c2 r3c3 r4c3"] {
        let sudoku = latin.clone().with_rules(rule).unwrap();
        let expected = accepted(&sudoku, &all);
        assert!((1..all.len()).contains(&expected.len()), "{rule}");
        assert_eq!(as_set(&listed(&sudoku, &options(|_| {}))), expected, "{rule}");
    }
}

#[test]
fn every_known_rule_is_tested() {
    let refusal = Sudoku::empty(4).unwrap().with_rules("zigzag").unwrap_err().to_string();
    let tested: Vec<String> = RULES.iter().flat_map(|rule| four(rule.0).rules()).collect();
    for name in refusal.split_once("The rules are ").unwrap().1.split(", ") {
        assert!(tested.iter().any(|rule| rule.split(' ').next() == Some(name)), "{name}");
    }
}

/// A rule of any kind for a 6x6 grid, on random cells and with random numbers.
fn random_rule() -> impl Strategy<Value = String> {
    // `@` is some cells, `~` a line of them, `:` a pair, `^` a place outside, `#` a small number
    // and `$` a sum. `&` is a pill.
    let forms = [
        "cage $ @",
        "cage @",
        "thermo ~",
        "slow-thermo ~",
        "arrow ~",
        "arrow & = jump r6c1 r6c2 jump r5c4 r4c5 r3c6",
        "palindrome ~",
        "between ~",
        "renban ~",
        "whispers ~",
        "whispers # ~",
        "region-sum ~",
        "entropic ~",
        "modular ~",
        "zipper ~",
        "odd :",
        "even :",
        "pencil-marks # 5 :",
        "minimum :",
        "maximum :",
        "clone :",
        "difference # :",
        "ratio :",
        "xv # :",
        "row-indexer :",
        "column-indexer :",
        "box-indexer :",
        "sandwich # ^",
        "sandwich $ ^",
        "x-sum $ ^",
        "skyscraper # ^",
        "little-killer $ r0c5 dl",
        "quadruple # 2 r4c4 r4c5 r5c4 r5c5",
        "extra-region @",
        "diagonal+",
        "negative-ratio 6",
    ];
    let cells = prop::sample::subsequence(Vec::from_iter(0..36usize), 2..6).prop_shuffle();
    (prop::sample::select(forms.to_vec()), cells, 1..=6u8, 5..18u8, 0..4usize).prop_map(
        |(form, cells, number, sum, side)| {
            let names: Vec<String> =
                cells.iter().map(|at| format!("r{}c{}", at / 6 + 1, at % 6 + 1)).collect();
            let line = cells[0] % 6 + 1;
            let (row, column) = [(line, 0), (line, 7), (0, line), (7, line)][side];
            let placed = form.replace('@', &names.join(" ")).replace(':', &names[..2].join(" "));
            placed
                .replace('~', &names.join(" jump "))
                .replace('&', &names[..2].join(" jump "))
                .replace('^', &format!("r{row}c{column}"))
                .replace('#', &number.to_string())
                .replace('$', &sum.to_string())
        },
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn random_rules_beside_clues_agree_with_their_checkers(rules in prop::collection::vec(random_rule(), 1..3)) {
        let sudoku = SIX.0.clone().with_rules(&rules.join("\n")).unwrap();
        prop_assert_eq!(as_set(&listed(&sudoku, &options(|options| options.whole = true))), accepted(&sudoku, &SIX.1));
    }
}

#[test]
fn sums_too_rich_to_list_their_combinations_still_hold() {
    let sudoku = crate::thinned(&crate::full_grid(16), 70, 3);
    let grid = solve(&sudoku, &options(|_| {})).unwrap().solution.unwrap();
    let half: u16 = grid.row(0).iter().take(8).sum();
    let cells = "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8";
    let all = listed(&sudoku, &options(|_| {}));
    for sum in [half, half + 1] {
        let caged =
            sudoku.clone().with_rules(&format!("cage {sum} {cells} x-sum {} r2", sum - 8)).unwrap();
        assert_eq!(as_set(&listed(&caged, &options(|_| {}))), accepted(&caged, &all));
        let caged = sudoku.clone().with_rules(&format!("cage {sum} {cells}")).unwrap();
        assert_eq!(as_set(&listed(&caged, &options(|_| {}))), accepted(&caged, &all));
    }
}

#[test]
fn no_fast_path_forgets_a_rule() {
    // Deductions alone fill this grid, with 8 in its first cell.
    let sudoku: Sudoku = format!("{EXAMPLE_SUDOKU}\nodd r1c1").parse().unwrap();
    for engine in general_engines().filter(|&engine| engine != Engine::BruteForce) {
        assert_eq!(
            solve_unique(&sudoku, &with_engine(engine)).unwrap().status,
            Status::Unsatisfiable,
            "{engine}"
        );
    }
    // Without rules, this one would be split into bands.
    let large =
        Sudoku::empty(18).unwrap().with_rules("cage 3 r1c1 r1c2 thermo r9c9 r9c10 r9c11").unwrap();
    let outcome = solve(&large, &options(|_| {})).unwrap();
    assert_eq!((outcome.status, outcome.method), (Status::Solved, "sat"));
}

#[test]
fn an_explanation_blames_only_the_rules_that_clash() {
    let blamed = |text: &str| -> Vec<String> {
        let explanation = explain(&text.parse::<Sudoku>().unwrap(), &options(|_| {})).unwrap();
        explanation.conflict.into_iter().map(|culprit| culprit.description).collect()
    };
    assert_eq!(
        blamed("4..............2\ndiagonals\ncage 3 r1c1 r1c2\nthermo r3c1 r3c2"),
        ["the clue 4 in row 1, column 1", "the rule `cage 3 r1c1 r1c2`"]
    );
    assert_eq!(blamed("1...............\ncage 9 r4c1 r4c2"), ["the rule `cage 9 r4c1 r4c2`"]);
    // Without its dot the pair stays excused, or the negative constraint would be blamed alone.
    let sudoku = four(&format!(
        "{} negative-xv",
        (1..=4)
            .map(|row| format!("xv v r{row}c1 r{row}c2 xv v r{row}c3 r{row}c4 "))
            .collect::<String>()
    ));
    let all = as_set(&listed(&sudoku, &options(|_| {})));
    let fewer = as_set(&listed(&sudoku.keeping(&[8]).unwrap(), &options(|_| {})));
    assert!(!all.is_empty() && all.is_subset(&fewer));
}

#[test]
fn the_commands_heed_rules() {
    let shell = Shell::new();
    shell.write("x.txt", format!("{}\ndiagonals\nsandwich 5 r1", ".".repeat(16)));
    let solutions = shell.json("count sudoku x.txt", 0)["count"].clone();
    assert_eq!(solutions, "8");
    assert_eq!(
        shell.json("count sudoku --size 4 --rule diagonals --rule sandwich,5,r1", 0)["count"],
        solutions
    );
    assert_eq!(shell.json("count sudoku x.txt --journal j", 0)["count"], solutions);
    shell.run("count sudoku --size 4 --journal j").exits(2);
    shell
        .run("check sudoku x.txt --solution 1234341221434321")
        .exits(1)
        .says("the rule `diagonals` is broken");

    // A dump carries its rules, so that a plain grid does not pass for its solution.
    shell.run("dimacs sudoku x.txt -o x.cnf").exits(0);
    let model = |grid: &str| {
        let true_ones = grid
            .bytes()
            .enumerate()
            .map(|(at, digit)| format!("{} ", 4 * at + usize::from(digit - b'0')));
        format!("s SATISFIABLE\nv {}0\n", true_ones.collect::<String>())
    };
    shell.write("plain.model", model("1234341221434321"));
    shell.run("decode x.cnf plain.model").says("the rule `diagonals` is broken");
    shell.write("x.model", model("1234341243212143"));
    shell.run("decode x.cnf x.model").exits(0);
    shell.run("solve sudoku x.txt --rule even,r1c1,r1c4 --proof p --formula f").exits(1);
    assert!(shell.read("f").contains("p cnf") && !shell.read("p").is_empty());

    let made = shell.run("generate sudoku --size 6 --seed 1 --rule anti-king").exits(0).out;
    shell.pipe(&made, "solve sudoku - --unique").exits(0).says("is unique");
    assert!(made.ends_with("anti-king\n"));
    shell.run("solve sudoku --size 4 --rule zigzag").exits(2).says("`zigzag` is not a known rule");
}

#[test]
fn candidates_are_the_values_of_all_solutions() {
    for rules in ["", "thermo r5c3 r6c3 r6c4", "cage 7 r1c1 r2c2 r2c3 even r6c6", "odd r4c2"] {
        let sudoku = SIX.0.clone().with_rules(rules).unwrap();
        let grids = accepted(&sudoku, &SIX.1);
        let held =
            |at: usize| Vec::from_iter(grids.iter().map(|grid| grid[at]).collect::<BTreeSet<_>>());
        let expected = (!grids.is_empty()).then(|| (0..36).map(held).collect());
        let found = sudoku.candidates(&options(|_| {})).unwrap();
        assert_eq!(found.solution.map(Vec::from_iter), expected, "{rules}");
    }
    let shell = Shell::new();
    let command = "solve sudoku 12343412........ --rule thermo,r3c1,r4c1 --candidates";
    let row = shell.json(command, 0);
    assert_eq!(row["candidates"][2], serde_json::json!([[2], [1, 3], [4], [1, 3]]));
    assert_eq!(row["unique"], false);
    shell.run(&format!("{command} -o c.svg -o c.csv")).exits(0).says("{13}");
    assert!(shell.read("c.csv").contains("3,2,1 3"));
}

#[test]
fn a_link_and_a_text_read_back_with_the_same_solutions() {
    let shell = Shell::new();
    let converted = |arguments: &str, to: &str| -> Sudoku {
        shell.run(&format!("convert sudoku {arguments} --to {to}")).exits(0).out.parse().unwrap()
    };
    let refused = ["difference 2 r2c2 r3c3", "xv 7 r1c1 r1c2", "thermo r1c1 jump r1c4"];
    for rules in RULES.iter().map(|rule| rule.0).chain(refused) {
        let (sudoku, arguments) =
            (four(rules), format!("--size 4 --rule {}", rules.replace(' ', ",")));
        assert_eq!(converted(&arguments, "text").rules(), sudoku.rules());
        if refused.contains(&rules) || rules == "negative-ratio 4" {
            shell.run(&format!("convert sudoku {arguments} --to link")).exits(2).says("--to text");
        } else {
            let read = converted(&arguments, "link");
            assert_eq!(accepted(&read, &ORDER_4), accepted(&sudoku, &ORDER_4), "{rules}");
        }
    }
    let mut clues = Array2::zeros((6, 6));
    clues[(0, 1)] = 5;
    for to in ["link", "text"] {
        let tall = converted(&format!(".5{} --box 3x2", ".".repeat(34)), to);
        assert_eq!(tall, Sudoku::with_boxes(clues.clone(), 3, 2).unwrap());
    }
}
