//! Large boards: completion, refutation, patterns, and min-conflicts.

use puzzlesat::{Chessboard, Engine, Error, Puzzle, Status, count, explain, solve};

use crate::common::*;

fn all_squares(size: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..size * size).map(move |at| (at / size, at % size))
}

/// A board with the queens of some solution placed, but for those in the rows that are `left_out`.
fn nearly_full(size: usize, left_out: impl Fn(usize) -> bool) -> Chessboard {
    let empty = Chessboard::queens(size).unwrap();
    let columns = solve(&empty, &with_engine(Engine::MinConflicts)).unwrap().solution.unwrap();
    let kept = (0..size).filter(|&row| !left_out(row));
    empty.with_placed(kept.map(|row| (row, columns[row].unwrap() as usize))).unwrap()
}

#[test]
fn a_nearly_full_board_has_a_small_model() {
    let one_missing = nearly_full(3000, |row| row == 1234);
    for engine in [Engine::Auto, Engine::Backtracking, Engine::ExactCover] {
        assert_eq!(solve_unique(&one_missing, &with_engine(engine)).unwrap().unique, Some(true));
        assert_eq!(figures(&count(&one_missing, &with_engine(engine)).unwrap())[0], Some(1));
    }
    let outcome =
        solve(&nearly_full(20_000, |row| row % 200 == 7), &with_engine(Engine::Sat)).unwrap();
    assert!(outcome.status == Status::Solved && outcome.stats.variables < Some(10_000));
}

#[test]
fn open_squares_count_as_the_whole_board_does() {
    // Rooks on the diagonal leave a board of six rows with all its solutions, and one mirroring.
    let rooks = Chessboard::rooks(150).unwrap().with_placed((6..150).map(|at| (at, at))).unwrap();
    for engine in [Engine::Sat, Engine::Mrv, Engine::ExactCover] {
        assert_eq!(
            figures(&count(&rooks, &with_engine(engine)).unwrap())[..2],
            [Some(720), Some(398)]
        );
        let fewer = rooks.clone().with_pieces(146).with_blocked([(0, 0)]).unwrap();
        assert_eq!(figures(&count(&fewer, &with_engine(engine)).unwrap())[0], Some(425));
    }
    // The same ten rows of queens, with the rest of the board placed or not.
    let board = nearly_full(400, |row| row % 40 == 0);
    let open = |(row, column): (usize, usize)| {
        board
            .placed()
            .iter()
            .all(|&(r, c)| r != row && c != column && r.abs_diff(row) != c.abs_diff(column))
    };
    let blocked = all_squares(400).filter(|&square| square.0 % 40 != 0 || !open(square));
    let bare = Chessboard::queens(400).unwrap().with_pieces(10).with_blocked(blocked).unwrap();
    let [placed, bare] = [board, bare].map(|board| listed(&board, &with_engine(Engine::Sat)).len());
    assert!(placed > 0 && placed == bare);
}

#[test]
fn a_dump_of_open_squares_decodes() {
    let shell = Shell::new();
    let board = nearly_full(5000, |row| row == 9);
    let lines =
        board.placed().iter().map(|(row, column)| format!("Q {} {}\n", row + 1, column + 1));
    shell.write("board.txt", format!("size 5000\n{}", lines.collect::<String>()));
    shell.run("dimacs queens board.txt -o board.cnf").exits(0);
    assert!(shell.read("board.cnf").contains("p cnf 2 "));
    shell.write("right", "s SATISFIABLE\nv 1 2 0\n");
    shell.write("wrong", "s SATISFIABLE\nv 1 -2 0\n");
    shell.run("decode board.cnf right").exits(0);
    shell.run("decode board.cnf wrong").exits(1).says("is missing");
}

#[test]
fn a_blocked_line_refutes_a_board_of_any_size() {
    let sat = with_engine(Engine::Auto);
    let column =
        Chessboard::queens(6000).unwrap().with_blocked((0..6000).map(|row| (row, 17))).unwrap();
    let outcome = solve(&column, &sat).unwrap();
    assert_eq!(outcome.status, Status::Unsatisfiable);
    assert!(outcome.reason.unwrap().contains("column 18"));
    assert_eq!(figures(&count(&column, &sat).unwrap())[0], Some(0));
    assert_eq!(
        explain(&column, &sat).unwrap().conflict[0].description,
        "column 18 holds exactly one piece"
    );
    assert_eq!(solve(&column.with_pieces(5999), &sat).unwrap().status, Status::Solved);

    let row = Chessboard::queens(6000)
        .unwrap()
        .with_blocked((1..6000).map(|column| (9, column)))
        .unwrap();
    assert_eq!(solve(&row, &sat).unwrap().solution.unwrap()[9], Some(0));
    let attacked = row.with_placed([(8, 1), (100, 200)]).unwrap();
    assert_eq!(explain(&attacked, &sat).unwrap().conflict[0].cell, Some((8, 1)));
    // Two rows that need the same column.
    let rivals = (1..6000).flat_map(|column| [(3, column), (9, column)]);
    let rivals = Chessboard::rooks(6000).unwrap().with_blocked(rivals).unwrap();
    assert_eq!(solve(&rivals, &sat).unwrap().status, Status::Unsatisfiable);
}

#[test]
fn blocks_survive_patterns() {
    let patterns: [fn(usize, usize) -> bool; 2] =
        [|row, column| (row + column) % 3 == 0, |row, column| (7 * row + 3 * column) % 4 == 0];
    for (at, pattern) in patterns.into_iter().enumerate() {
        let blocked = all_squares(200).filter(|&(row, column)| pattern(row, column));
        let board = Chessboard::queens(200).unwrap().with_blocked(blocked).unwrap();
        assert_eq!(solve(&board, &with_engine(Engine::Auto)).unwrap().method, "sat-blocks", "{at}");
    }
}

#[test]
fn blocks_give_each_row_a_choice_and_one_answer_on_any_threads() {
    let board = Chessboard::queens(20_000).unwrap().with_placed([(0, 5), (7, 9)]).unwrap();
    let [one, three] =
        [1, 3].map(|threads| solve(&board, &options(|options| options.threads = threads)).unwrap());
    assert!(one.solution.is_some() && one.solution == three.solution);
    assert!(one.stats.variables > Some(40_000) && one.stats.clauses > Some(20_000));
}

#[test]
fn min_conflicts_finds_solutions_and_never_denies_one() {
    let engine = with_engine(Engine::MinConflicts);
    for size in (4..12).chain([49, 50, 51, 5000]) {
        let board = Chessboard::queens(size).unwrap();
        let given = board.clone().with_blocked([(0, 0)]).unwrap().with_placed([(0, 1)]).unwrap();
        for board in [board.clone().with_pieces(size / 2), board, given] {
            let outcome = solve(&board, &engine).unwrap();
            assert_eq!(outcome.method, "min-conflicts");
            assert_eq!(board.check(&outcome.solution.unwrap()), [""; 0], "{size}");
        }
    }
    let pattern = all_squares(400).filter(|(row, column)| (row + column) % 5 == 0);
    let board = Chessboard::queens(400).unwrap().with_blocked(pattern).unwrap();
    assert!(solve(&board, &engine).unwrap().stats.assignments < Some(1_000_000));
    let attacking = Chessboard::queens(8).unwrap().with_placed([(0, 0), (1, 1)]).unwrap();
    for board in [Chessboard::queens(3).unwrap(), attacking] {
        assert_eq!(solve(&board, &engine).unwrap().status, Status::Stopped);
    }
    assert!(matches!(count(&Chessboard::queens(8).unwrap(), &engine), Err(Error::Refused(_))));

    let shell = Shell::new();
    shell.write("some.cnf", "p cnf 3 3\n1 2 0\n-1 3 0\n-3 0\n");
    shell.write("none.cnf", "p cnf 1 2\n1 0\n-1 0\n");
    for instance in [
        &*format!("sudoku {EXAMPLE_SUDOKU}"),
        "cnf some.cnf",
        "stars AABBB/AABBC/DDBCC/DDEEC/DEEEC",
    ] {
        assert_eq!(
            shell.json(&format!("solve {instance} --engine min-conflicts"), 0)["method"],
            "min-conflicts"
        );
    }
    for instance in ["cnf none.cnf", "sudoku 11..............", "pack --bin 3x3 2x2:2 --goal all"] {
        let ran = shell.run(&format!("solve {instance} --engine min-conflicts --json"));
        assert_eq!(ran.rows()[0]["status"], "stopped", "{instance}");
    }
}

#[test]
fn a_random_board_keeps_its_givens_and_has_a_solution() {
    let start = Chessboard::queens(12).unwrap().with_placed([(0, 3)]).unwrap();
    let board = start.randomised(2, 90, &options(|options| options.seed = 4)).unwrap();
    assert_eq!((board.placed().len(), board.placed()[0], board.blocked().count()), (3, (0, 3), 90));
    assert_eq!(solve(&board, &with_engine(Engine::Auto)).unwrap().status, Status::Solved);
    assert!(matches!(start.with_blocked([(12, 0)]), Err(Error::Input { .. })));
}
