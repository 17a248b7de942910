//! `solve --candidates`, for the puzzles other than Sudoku.

use serde_json::json;

use crate::common::Shell;

#[test]
fn a_square_lists_whether_it_may_be_empty_and_whether_it_may_be_taken() {
    let shell = Shell::new();
    // The two solutions are 2413 and 3142.
    let row = shell.json("solve queens 4 --candidates", 0);
    assert_eq!(row["candidates"][0], json!([[0], [0, 1], [0, 1], [0]]));
    assert_eq!(row["candidates"][1], json!([[0, 1], [0], [0], [0, 1]]));
    assert_eq!(row["unique"], false);
    assert_eq!(shell.json("solve queens 3 --candidates", 1)["status"], "unsatisfiable");
}

#[test]
fn a_formula_is_one_row_of_variables() {
    let shell = Shell::new();
    shell.write("f.cnf", "p cnf 4 3\n1 2 0\n1 -2 0\n-1 -3 0\n");
    let row = shell.json("solve cnf f.cnf --candidates", 0);
    assert_eq!(row["candidates"], json!([[[1], [0, 1], [0], [0, 1]]]));
}

#[test]
fn a_packing_lists_the_pieces_of_its_optimal_solutions() {
    let shell = Shell::new();
    shell.write("p.csv", "name,width,height\nlong,3,1\nshort,2,1\n");
    let row = shell.json("solve pack p.csv --bin 4x1 --goal area --candidates", 0);
    assert_eq!(row["status"], "optimal");
    assert_eq!(row["candidates"], json!([[[null, "long"], ["long"], ["long"], [null, "long"]]]));
    // Two ways to lay two dominoes cover the same cells.
    shell.write("d.csv", "name,width,height,quantity\nd,2,1,2\n");
    let row = shell.json("solve pack d.csv --bin 2x2 --goal all --rotate --candidates", 0);
    assert_eq!(row["candidates"], json!([[["d"], ["d"]], [["d"], ["d"]]]));
    assert_eq!(row["unique"], false);
}
