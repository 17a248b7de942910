//! Files as people and spreadsheets save them, input past the limits, and names that look like code.

mod common;

use common::{EXAMPLE_SUDOKU, Shell};
use puzzlesat::{Chessboard, Puzzle};

fn board(drawing: &str) -> String {
    Chessboard::queens_from(drawing).unwrap().instance()
}

#[test]
fn padding_and_fences_are_no_part_of_a_board() {
    for saved in [
        ".,Q,.,\n.,.,.,\nx,.,.,",
        "My board,,\n,,\n.,Q,.\n.,.,.\nx,.,.",
        "My board;;;\n;;;\n.;Q;.;\n.;.;.;\nx;.;.;",
        "```text\n.Q.\n...\nx..\n```",
    ] {
        assert_eq!(board(saved), board(".Q.\n...\nx.."), "{saved}");
    }
}

#[test]
fn empty_fields_are_squares_where_free_ones_are_not_spelled_out() {
    assert_eq!(board(",Q,\n,x,\n,,"), board(".Q.\n.x.\n..."));
    assert_eq!(board(".,Q,\n,x,\n,,"), board(".Q.\n.x.\n..."));
}

#[test]
fn check_reads_the_table_that_solve_wrote_however_it_is_saved_again() {
    let shell = Shell::new();
    shell.write("formula.cnf", "p cnf 3 2\n1 0\n-1 3 0\n");
    let sudoku = format!("sudoku {EXAMPLE_SUDOKU}");
    let pack = "pack --bin 4x2 top=1.5x2 side=2.5x2";
    for instance in ["queens 6", "rooks 4 --pieces 2", &sudoku, "cnf formula.cnf", pack] {
        shell.run(&format!("solve {instance} -o solution.csv")).exits(0);
        let table = shell.read("solution.csv");
        let (header, body) = table.split_once('\n').unwrap();
        for saved in [
            table.clone(),
            table.replace(',', ";").replace(".5;", ",5;"),
            table.replace(',', "\t"),
            table.replace(',', ", "),
            format!("sep=,\nMy plan,,\n,,\n{}\n,,\n  \n{body}", header.to_uppercase()),
        ] {
            shell.write("saved.csv", saved);
            shell.run(&format!("check {instance} --solution saved.csv")).exits(0);
        }
    }
}

#[test]
fn a_wrong_table_is_invalid_and_a_damaged_one_names_its_line() {
    let shell = Shell::new();
    shell.write("formula.cnf", "p cnf 1 1\n1 0\n");
    for (instance, table, code, words) in [
        ("queens 4", "column,row\n2.0,1\n4,2\n1,3\n3,4", 0, "valid"),
        ("queens 4", "row,column\n1,2\n2,4\n3,1\n5,3", 1, "row 5, column 3 is off the board"),
        ("queens 4", "Title\nrow,column\n1,2\n2,n/a", 2, "line 4: the column `n/a`"),
        ("cnf formula.cnf", "variable,value\n1,0", 1, "clause 1 is false"),
        ("cnf formula.cnf", "variable,value\n0,1", 2, "line 2"),
    ] {
        shell.write("table.csv", table);
        shell.run(&format!("check {instance} --solution table.csv")).exits(code).says(words);
    }
}

#[test]
fn names_that_look_like_markup_or_formulas_stay_text() {
    let shell = Shell::new();
    shell.write("list.csv", "name,width,height\n<b>&,4,2\n=1+1,4,2\n");
    shell.run("solve pack --bin 4x4 list.csv -o plan.svg").exits(0);
    let svg = shell.read("plan.svg");
    assert!(svg.contains("&lt;b&gt;&amp;") && svg.contains("=1+1") && !svg.contains("<b>"));
    shell.run("solve pack --bin 4x4 list.csv -o plan.csv").exits(0);
    let plan = shell.read("plan.csv");
    assert!(plan.contains("\n<b>&,") && plan.contains("\n'=1+1,"), "{plan}");
    shell.run("check pack --bin 4x4 list.csv --solution plan.csv").exits(0);
}

#[test]
fn input_at_a_limit_is_read_and_one_step_more_is_refused() {
    let shell = Shell::new();
    for (arguments, accepted, refused) in [
        ("solve pack --bin Nx1 1x1", "1000000000", "1000000001"),
        ("solve pack --bin 1x1 Nx1", "0.000001", "0.0000001"),
        ("solve pack --bin Nx1 0.000001x1", "1000", "1001"),
        ("solve pack --bin 1x1 1x1@N", "1000000000000", "1000000000001"),
        ("solve pack --bin 1x1 2x2:N", "100000", "100001"),
        ("solve pack --bin Nx2 T4", "2000", "2001"),
        ("solve pack --bin 3x2 T4 --kerf N", "20", "21"),
        ("solve pack --bin 1 1x1000000000:N --goal height", "2", "3"),
        ("count rooks N", "10000", "10001"),
    ] {
        shell.run(&arguments.replace('N', accepted)).exits(0);
        shell.run(&arguments.replace('N', refused)).exits(2);
    }
}

#[test]
fn a_size_above_a_sudoku_and_question_marks_in_it_change_nothing() {
    let read = |text: &str| text.parse::<puzzlesat::Sudoku>().unwrap().clues().clone();
    let rows: Vec<&str> = (0..9).map(|row| &EXAMPLE_SUDOKU[9 * row..][..9]).collect();
    let grid = rows.join("\n");
    for saved in [format!("9\n{grid}"), format!("3\n{grid}"), grid.replace('0', "?")] {
        assert_eq!(read(&saved), read(EXAMPLE_SUDOKU), "{saved}");
    }
    assert_eq!(read("????\n12??\n????\n???3"), read("....12.........3"));
    assert_eq!(read(&format!("16\n{}", format!("{}\n", ". ".repeat(16)).repeat(16))).len(), 256);
}

#[test]
fn clauses_that_lack_their_zeros_are_not_run_together() {
    let shell = Shell::new();
    shell.pipe("p cnf 2 2\n1 2\n-1 -2\n", "count cnf -").exits(2).says("line 2: this clause");
    shell.pipe("p cnf 2 2\n1 2 0\n-1 -2\n", "count cnf -").exits(0).says("2 models");
    shell.pipe("p cnf 2 1\n1\n2 0\n", "count cnf -").exits(0).says("3 models");
}
