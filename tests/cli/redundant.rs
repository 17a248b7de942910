//! `solve --redundant`.

use serde_json::{Value, json};

use crate::common::Shell;

#[test]
fn a_clue_is_redundant_just_where_the_count_without_it_is_one() {
    let (shell, grid) = (Shell::new(), "12.4.4...1..4..1");
    let is_spare = |&at: &usize| {
        let rest = format!("{}.{}", &grid[..at], &grid[at + 1..]);
        rest != grid && shell.json(&format!("count sudoku {rest}"), 0)["count"] == "1"
    };
    let cell = |at: usize| json!({"row": at / 4 + 1, "column": at % 4 + 1});
    let expected = Vec::from_iter((0..16).filter(is_spare).map(cell));
    assert!((1..7).contains(&expected.len()));
    for solver in ["auto", "varisat"] {
        let row = shell.json(&format!("solve sudoku {grid} --redundant --solver {solver}"), 0);
        assert_eq!(row["redundant"], Value::from(expected.clone()));
    }
}

#[test]
fn a_puzzle_with_two_solutions_gets_the_second_and_no_list() {
    let row = Shell::new().json("solve sudoku 12.............. --redundant", 0);
    assert_eq!(row["unique"], false);
    assert!(row["second_solution"].is_array() && row.get("redundant").is_none());
}
