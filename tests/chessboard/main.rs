//! Queens and rooks against known counts and brute force.

#[path = "../common/mod.rs"]
mod common;
mod large;
mod reading;
mod stars;

use std::collections::BTreeSet;

use common::*;
use proptest::prelude::*;
use puzzlesat::encodings::Amo;
use puzzlesat::{Chessboard, Engine, Fringe, Puzzle, Solver, Status, count, explain, solve};

/// OEIS A000170 and A002562.
const QUEENS: [[u64; 2]; 12] = [
    [1, 1],
    [0, 0],
    [0, 0],
    [2, 1],
    [10, 2],
    [4, 1],
    [40, 6],
    [92, 12],
    [352, 46],
    [724, 92],
    [2680, 341],
    [14200, 1787],
];

fn counted(board: &Chessboard, options: &puzzlesat::Options) -> [u64; 2] {
    let [all, families, _] = figures(&count(board, options).unwrap());
    [all.unwrap(), families.unwrap()]
}

#[test]
fn every_engine_gives_the_known_counts() {
    for engine in general_engines().chain([Engine::Bitmask]) {
        let largest = match engine {
            Engine::BruteForce => 7,
            Engine::Bitmask | Engine::ExactCover | Engine::Sat => 12,
            _ => 9,
        };
        for (size, known) in (1..=largest).zip(QUEENS) {
            let threaded = options(|options| (options.engine, options.threads) = (engine, 3));
            assert_eq!(
                counted(&Chessboard::queens(size).unwrap(), &threaded),
                known,
                "{engine} on {size}"
            );
        }
    }
    assert_eq!(
        counted(&Chessboard::queens(14).unwrap(), &with_engine(Engine::Bitmask)),
        [365_596, 45_752]
    );
    assert_eq!(
        counted(&Chessboard::queens(8).unwrap().with_pieces(5), &with_engine(Engine::Sat))[0],
        46_736
    );
}

#[test]
fn every_encoding_and_solver_counts_alike() {
    for (&amo, solver, whole) in
        Amo::ALL.iter().flat_map(|amo| [(amo, Solver::Varisat, true), (amo, Solver::Batsat, false)])
    {
        let options =
            options(|options| (options.amo, options.solver, options.whole) = (amo, solver, whole));
        assert_eq!(counted(&Chessboard::queens(9).unwrap(), &options), QUEENS[8], "{amo}");
    }
}

#[test]
fn rooks_count_by_enumeration_and_by_formula() {
    for (size, known) in (1..).zip([
        [1, 1],
        [2, 1],
        [6, 2],
        [24, 7],
        [120, 23],
        [720, 115],
        [5040, 694],
        [40_320, 5282],
    ]) {
        assert_eq!(counted(&Chessboard::rooks(size).unwrap(), &with_engine(Engine::Auto)), known);
    }
    let thirty = count(&Chessboard::rooks(30).unwrap(), &with_engine(Engine::Auto)).unwrap();
    assert_eq!(
        (thirty.method, thirty.count.unwrap().to_string()),
        ("formula", "265252859812191058636308480000000".into())
    );
}

#[test]
fn the_textbook_counters_hold() {
    for (engine, assignments) in
        [(Engine::Backtracking, 876), (Engine::ForwardChecking, 88), (Engine::Mrv, 75)]
    {
        let outcome = solve(&Chessboard::queens(8).unwrap(), &with_engine(engine)).unwrap();
        assert_eq!((outcome.stats.assignments, outcome.stats.clauses), (Some(assignments), None));
    }
}

#[test]
fn every_fringe_order_counts_alike_and_memory_ends_the_search() {
    for &fringe in Fringe::ALL {
        let mut options =
            options(|options| (options.engine, options.fringe) = (Engine::Fringe, fringe));
        let counted = count(&Chessboard::queens(8).unwrap(), &options).unwrap();
        assert_eq!(
            (figures(&counted)[0], counted.stats.closed_peak, counted.stats.closed_hits),
            (Some(92), Some(2057), Some(0))
        );
        options.memory_limit = 50_000;
        assert_eq!(
            count(&Chessboard::queens(20).unwrap(), &options).unwrap().status,
            Status::Stopped
        );
    }
}

#[test]
fn sizes_around_each_change_of_method_solve() {
    for size in (4..60).chain(145..155).chain([400, 1001, 30_000]) {
        for board in [
            Chessboard::queens(size).unwrap(),
            Chessboard::rooks(size).unwrap().with_pieces(size / 2 + 1),
        ] {
            let outcome = solve(&board, &options(|options| options.seed = size as u64)).unwrap();
            assert_eq!(outcome.status, Status::Solved, "{size}");
            assert_eq!(outcome.method == "sat-blocks", size >= 150);
        }
    }
    assert_eq!(
        solve_unique(&Chessboard::queens(5000).unwrap(), &with_engine(Engine::Auto))
            .unwrap()
            .unique,
        Some(false)
    );
}

#[test]
fn blocks_keep_placed_pieces_and_avoid_blocked_squares() {
    let symbol = |row: usize, column: usize| match (
        row < 40 && column == 2 * row,
        ((row * 400 + column).pow(2) % 100_003).is_multiple_of(5),
    ) {
        (true, _) => 'Q',
        (_, true) => 'x',
        _ => '.',
    };
    let drawing: String = (0..400)
        .flat_map(|row| (0..400).map(move |column| symbol(row, column)).chain(['\n']))
        .collect();
    let outcome =
        solve(&Chessboard::queens_from(&drawing).unwrap(), &with_engine(Engine::Auto)).unwrap();
    assert_eq!((outcome.method, outcome.solution.unwrap()[39]), ("sat-blocks", Some(78)));
}

#[test]
fn the_checker_rejects_damaged_solutions() {
    let board = Chessboard::queens_from(".Q..\n....\n....\n...x").unwrap();
    let broken = |columns: [u32; 4]| {
        board.check(&columns.map(|column| column.checked_sub(1)).into()).join("; ")
    };
    assert_eq!(broken([2, 4, 1, 3]), "");
    for (columns, words) in [
        ([3, 1, 4, 2], "placed in row 1, column 2 is missing"),
        ([2, 4, 1, 4], "blocked square"),
        ([2, 4, 1, 1], "share a column"),
        ([2, 3, 1, 3], "row 1, column 2 and row 2, column 3 share a diagonal"),
        ([2, 4, 1, 5], "off the board"),
        ([2, 4, 1, 0], "needs 4 queens, but has 3"),
    ] {
        assert!(broken(columns).contains(words), "{columns:?}: {}", broken(columns));
    }
}

#[test]
fn boards_read_as_people_save_them() {
    let clean = Chessboard::queens_from(".Q..\n....\nx...\n....").unwrap();
    for saved in [
        "\u{feff}My board\r\n\r\n. Q . .\r\n. . . .\r\nX . . . # here\r\n. . . .\r\n",
        ",Q,,\n,,,\nx,,,\n,,,\n,,,\n",
        ".q..\n….\nx…\n….",
    ] {
        assert_eq!(Chessboard::queens_from(saved).unwrap(), clean, "{saved}");
    }
    for (damaged, line) in [
        ("..\n.\n", "line 2"),
        ("..\n.o\n", "line 2"),
        ("...\n...\n", "line 2"),
        ("..\n..\n..\n", "line 3"),
    ] {
        assert!(
            Chessboard::queens_from(damaged).unwrap_err().to_string().starts_with(line),
            "{damaged}"
        );
    }
}

/// Every solution, by trying each column, or none, in each row.
fn brute_force(
    squares: &[Vec<char>],
    diagonals: bool,
    pieces: usize,
) -> BTreeSet<Vec<Option<u32>>> {
    let size = squares.len();
    let candidates = (0..(size + 1).pow(size as u32)).map(|code| -> Vec<Option<u32>> {
        (0..size as u32)
            .map(|row| ((code / (size + 1).pow(row) % (size + 1)) as u32).checked_sub(1))
            .collect()
    });
    let is_solution = |columns: &Vec<Option<u32>>| {
        let at: Vec<(usize, usize)> = columns
            .iter()
            .enumerate()
            .filter_map(|(row, column)| Some((row, (*column)? as usize)))
            .collect();
        let attack = |a: &(usize, usize), b: &(usize, usize)| {
            a.1 == b.1 || diagonals && a.0.abs_diff(b.0) == a.1.abs_diff(b.1)
        };
        at.len() == pieces
            && at
                .iter()
                .all(|a| squares[a.0][a.1] != 'x' && at.iter().all(|b| a == b || !attack(a, b)))
            && at.iter().filter(|a| squares[a.0][a.1] == 'Q').count()
                == squares.iter().flatten().filter(|&&square| square == 'Q').count()
    };
    candidates.filter(is_solution).collect()
}

fn board_of(squares: &[Vec<char>], diagonals: bool, pieces: usize) -> Chessboard {
    let drawing: String = squares.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
    if diagonals { Chessboard::queens_from(&drawing) } else { Chessboard::rooks_from(&drawing) }
        .unwrap()
        .with_pieces(pieces)
}

fn random_squares(placed: u32) -> impl Strategy<Value = Vec<Vec<char>>> {
    (1..=5usize).prop_flat_map(move |size| {
        prop::collection::vec(
            prop::collection::vec(
                prop_oneof![24 => Just('.'), 3 => Just('x'), placed => Just('Q')],
                size,
            ),
            size,
        )
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn engines_list_what_brute_force_finds(squares in random_squares(1), diagonals: bool, fewer in prop_oneof![Just(0usize), 0..4usize]) {
        let pieces = squares.len().saturating_sub(fewer);
        let (board, expected) = (board_of(&squares, diagonals, pieces), brute_force(&squares, diagonals, pieces));
        let families = counted(&board, &with_engine(Engine::Backtracking))[1];
        for engine in general_engines().chain((diagonals && pieces == squares.len()).then_some(Engine::Bitmask)) {
            let mut found = listed(&board, &with_engine(engine));
            found.sort();
            prop_assert_eq!(found, Vec::from_iter(expected.clone()), "{}", engine);
            let [all, up_to_symmetry, _] = figures(&count(&board, &with_engine(engine)).unwrap());
            prop_assert_eq!((all, up_to_symmetry.unwrap_or(families)), (Some(expected.len() as u64), families), "{}", engine);
            let outcome = solve_unique(&board, &with_engine(engine)).unwrap();
            prop_assert_eq!(outcome.unique, (!expected.is_empty()).then_some(expected.len() == 1));
        }
    }

    #[test]
    fn explanations_are_minimal(squares in random_squares(5)) {
        let explanation = explain(&board_of(&squares, true, squares.len()), &with_engine(Engine::Auto)).unwrap();
        let blamed: Vec<(usize, usize)> = explanation.conflict.iter().filter_map(|culprit| culprit.cell).collect();
        let is_solvable = |kept: &[(usize, usize)]| {
            let mut squares = squares.clone();
            squares.iter_mut().flatten().filter(|square| **square == 'Q').for_each(|square| *square = '.');
            kept.iter().for_each(|&(row, column)| squares[row][column] = 'Q');
            !brute_force(&squares, true, squares.len()).is_empty()
        };
        prop_assert_eq!(explanation.status == Status::Solved, !brute_force(&squares, true, squares.len()).is_empty());
        if explanation.status == Status::Unsatisfiable {
            prop_assert!(!explanation.conflict.is_empty() && !is_solvable(&blamed));
            prop_assert!((0..blamed.len()).all(|at| is_solvable(&[&blamed[..at], &blamed[at + 1..]].concat())));
        }
    }
}
