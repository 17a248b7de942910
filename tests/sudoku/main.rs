//! Sudoku of many sizes, against known answers and the plain engines.

#[path = "../common/mod.rs"]
mod common;
mod doubts;
mod reading;
mod rules;
mod setting;

use common::*;
use proptest::prelude::*;
use puzzlesat::ndarray::Array2;
use puzzlesat::{Engine, Puzzle, Status, Sudoku, count, explain, solve};

fn full_grid(size: usize) -> Array2<u16> {
    solve(&Sudoku::empty(size).unwrap(), &with_engine(Engine::Auto)).unwrap().solution.unwrap()
}

/// Keeps about `percent` of the cells, scattered by a multiplicative hash.
fn thinned(grid: &Array2<u16>, percent: u64, seed: u64) -> Sudoku {
    let is_kept = |cell: usize| {
        ((cell as u64 + 1).pow(2).wrapping_add(seed).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32)
            % 100
            < percent
    };
    Sudoku::new(Array2::from_shape_fn(grid.dim(), |at| {
        if is_kept(at.0 * grid.ncols() + at.1) { grid[at] } else { 0 }
    }))
    .unwrap()
}

#[test]
fn the_example_has_its_one_solution() {
    let sudoku: Sudoku = EXAMPLE_SUDOKU.parse().unwrap();
    for engine in general_engines().filter(|&engine| engine != Engine::BruteForce) {
        let outcome = solve_unique(&sudoku, &with_engine(engine)).unwrap();
        assert_eq!(outcome.solution.unwrap().row(0).to_vec(), [8, 4, 9, 7, 5, 2, 1, 3, 6]);
        assert_eq!(outcome.unique, Some(true), "{engine}");
    }
}

#[test]
fn the_empty_4x4_grid_has_288_solutions() {
    for engine in general_engines() {
        assert_eq!(
            figures(&count(&Sudoku::empty(4).unwrap(), &with_engine(engine)).unwrap()),
            [Some(288), None, None],
            "{engine}"
        );
    }
}

#[test]
fn sparse_half_filled_and_dense_grids_solve() {
    for (size, percent, method) in [
        (18, 0, "sat-bands"),
        (34, 20, "sat-bands"),
        (36, 15, "sat-bands"),
        (25, 45, "sat"),
        (36, 95, "propagation"),
    ] {
        let outcome =
            solve(&thinned(&full_grid(size), percent, 1), &with_engine(Engine::Auto)).unwrap();
        assert_eq!(outcome.status, Status::Solved);
        assert!(outcome.method.starts_with(method), "{size} at {percent}%: {}", outcome.method);
    }
    assert_eq!(
        solve_unique(&Sudoku::empty(36).unwrap(), &with_engine(Engine::Auto)).unwrap().unique,
        Some(false)
    );
}

#[test]
fn a_search_thousands_of_cells_deep_needs_no_stack() {
    let sudoku = thinned(&full_grid(81), 76, 1);
    let on_small_stack = std::thread::Builder::new().stack_size(256 << 10);
    let status = on_small_stack
        .spawn(move || solve(&sudoku, &with_engine(Engine::ExactCover)).unwrap().status);
    assert_eq!(status.unwrap().join().unwrap(), Status::Solved);
}

#[test]
fn clashing_clues_are_named() {
    let outcome =
        solve(&"1..1............".parse::<Sudoku>().unwrap(), &with_engine(Engine::Auto)).unwrap();
    assert_eq!(outcome.status, Status::Unsatisfiable);
    assert_eq!(
        outcome.reason.unwrap(),
        "row 1, column 1 and row 1, column 4 both hold 1 in one row"
    );
}

#[test]
fn the_checker_rejects_every_changed_cell() {
    let sudoku: Sudoku = EXAMPLE_SUDOKU.parse().unwrap();
    let solution = solve(&sudoku, &with_engine(Engine::Auto)).unwrap().solution.unwrap();
    for (cell, value) in puzzlesat::ndarray::indices((9, 9))
        .into_iter()
        .flat_map(|cell| (0..=10).map(move |value| (cell, value)))
    {
        let mut changed = solution.clone();
        changed[cell] = value;
        assert_eq!(sudoku.check(&changed).is_empty(), changed == solution);
    }
    // Shifted rows satisfy rows and columns, but not boxes.
    let latin = Array2::from_shape_fn((9, 9), |(row, column)| ((row + column) % 9 + 1) as u16);
    assert!(
        Sudoku::empty(9).unwrap().check(&latin).iter().all(|rule| rule.ends_with("in one box"))
    );
    assert!(!sudoku.check(&full_grid(9)).is_empty());
}

#[test]
fn generated_puzzles_are_unique_and_at_9x9_minimal() {
    let shell = Shell::new();
    for arguments in [
        "--size 4",
        "--size 6 --box 3x2",
        "--size 9",
        "--size 16 --symmetry quarter",
        "--size 25",
        "--clues 40 --symmetry",
    ] {
        let made = shell.run(&format!("generate sudoku --seed 3 {arguments}")).exits(0).out;
        assert_eq!(made, shell.run(&format!("generate sudoku --seed 3 {arguments}")).out);
        shell.pipe(&made, "solve sudoku - --unique --whole").exits(0).says("is unique");
    }
    let sudoku: Sudoku = shell.run("generate sudoku --seed 7").out.parse().unwrap();
    for (cell, _) in sudoku.clues().indexed_iter().filter(|clue| *clue.1 != 0) {
        let mut fewer = sudoku.clues().clone();
        fewer[cell] = 0;
        assert_eq!(
            solve_unique(&Sudoku::new(fewer).unwrap(), &with_engine(Engine::ExactCover))
                .unwrap()
                .unique,
            Some(false)
        );
    }
    let sudoku: Sudoku =
        shell.run("generate sudoku --seed 7 --clues 31 --symmetry").out.parse().unwrap();
    assert_eq!(sudoku.clues().iter().filter(|&&clue| clue != 0).count(), 31);
    assert!(
        sudoku
            .clues()
            .indexed_iter()
            .all(|((row, column), &clue)| (clue == 0)
                == (sudoku.clues()[(8 - row, 8 - column)] == 0))
    );
}

/// A thinned grid, perhaps with one cell set at random.
fn random_sudoku(size: usize, percent: std::ops::Range<u64>) -> impl Strategy<Value = Sudoku> {
    let grid = full_grid(size);
    (percent, any::<u32>(), prop::option::of((0..size, 0..size, 1..=size as u16))).prop_map(
        move |(percent, seed, changed)| {
            let mut clues = thinned(&grid, percent, u64::from(seed) << 20).clues().clone();
            changed.into_iter().for_each(|(row, column, value)| clues[(row, column)] = value);
            Sudoku::new(clues).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn engines_list_the_same_grids(sudoku in prop_oneof![random_sudoku(4, 20..60), random_sudoku(6, 45..70)]) {
        let sorted = |engine| {
            let mut grids: Vec<Vec<u16>> = listed(&sudoku, &with_engine(engine)).into_iter().map(Vec::from_iter).collect();
            grids.sort();
            grids
        };
        for engine in general_engines() {
            prop_assert_eq!(sorted(engine), sorted(Engine::Backtracking), "{}", engine);
        }
    }

    #[test]
    fn deductions_lose_no_solution(sudoku in prop_oneof![random_sudoku(9, 40..50), random_sudoku(18, 58..66)]) {
        let counted = |engine| figures(&count(&sudoku, &with_engine(engine)).unwrap());
        prop_assert_eq!(counted(Engine::Sat), counted(Engine::ExactCover));
    }

    #[test]
    fn explanations_are_minimal(sudoku in random_sudoku(9, 35..45)) {
        let explanation = explain(&sudoku, &with_engine(Engine::Auto)).unwrap();
        let blamed: Vec<(usize, usize)> = explanation.conflict.iter().map(|culprit| culprit.cell.unwrap()).collect();
        let is_solvable = |kept: &[(usize, usize)]| {
            let clues = Array2::from_shape_fn((9, 9), |cell| if kept.contains(&cell) { sudoku.clues()[cell] } else { 0 });
            solve(&Sudoku::new(clues).unwrap(), &options(|options| options.whole = true)).unwrap().solution.is_some()
        };
        prop_assert_eq!(is_solvable(&blamed), explanation.status == Status::Solved);
        prop_assert!((0..blamed.len()).all(|at| is_solvable(&[&blamed[..at], &blamed[at + 1..]].concat())));
    }
}

#[test]
fn two_equal_clues_are_explained_without_solving_the_rest_of_a_huge_grid() {
    let mut clues = puzzlesat::ndarray::Array2::zeros((256, 256));
    (clues[(0, 0)], clues[(0, 200)], clues[(9, 9)]) = (5, 5, 7);
    let explanation = puzzlesat::explain(&Sudoku::new(clues).unwrap(), &options(|_| {})).unwrap();
    let cells: Vec<_> = explanation.conflict.iter().map(|culprit| culprit.cell).collect();
    assert_eq!(cells, [Some((0, 0)), Some((0, 200))]);
    assert_eq!(explanation.stats.formulas, None);
}
