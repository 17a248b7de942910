//! Boards and solutions as people and programs write them.

use puzzlesat::Chessboard;

use crate::common::*;

#[test]
fn every_form_of_a_board_reads_alike() {
    let clean = Chessboard::queens(3).unwrap().with_placed([(0, 1)]).unwrap();
    let blocked = clean.clone().with_blocked([(2, 0), (2, 1)]).unwrap();
    for saved in [
        "size 3\nQ 1 2\nx 3 2\nx 3 1",
        "My board\nSize: 3;;\nx;3;1\nx;3.0;2\n;;\n\"q\";1;2 # the first\nx;3;1",
        "size 3\n.Q.\n...\nxx.",
        "Puzzle 12: 3 queens on 3x3\n.Q.\n...\nxx.",
        "language Essence 1.3\n$ a comment\nletting n be 3\nletting blocks = [[3,1],\n [3,2]]\nletting init = [[0,1]]",
        "array([['.', 'Q', '.'],\n       ['.', '.', '.'],\n       ['x', 'x', '.']], dtype='<U1')",
        "[[\"\",\"Q\",\"\"],[\"\",\"\",\"\"],[\"x\",\"x\",\"\"]]",
        ",Q,,\n,,,\nx,x,,",
        "My board,,\n,,\nSaved today,,\n,,\n,Q,\n,,\nx,x,",
    ] {
        assert_eq!(Chessboard::queens_from(saved).unwrap(), blocked, "{saved}");
    }
    for saved in [
        "[[0. 1. 0.]\n [0. 0.\n  0.]\n [0. 0. 0.]]",
        "0,1,0\n0,0,0\n0,0,0",
        "0,1,2\n0,1,0\n0,0,0\n0,0,0",
        ",0,1,2\n0,0,1,0\n1,0,0,0\n2,0,0,0",
    ] {
        assert_eq!(Chessboard::queens_from(saved).unwrap(), clean, "{saved}");
    }
}

#[test]
fn a_damaged_list_names_its_line_and_cause() {
    for (text, words) in [
        ("size 4\nQ 1 5", "line 2: row 1, column 5 is off the board"),
        ("size 4\nQ 0 1", "both go from 1 to 4"),
        ("size 4\nQ 1 2\nQ 2", "line 3: `Q 2` is not understood"),
        ("size 4\nQ 1 2\npieces 3", "line 3"),
        ("size 4\nQ 1 2\nsize 5", "line 3: this is a second size"),
        ("size 4\nQ 1 2\nx 1 2", "both placed and blocked"),
        ("Q 1 2\nx 2 2", "line 1: 2 is not a square; a list of squares starts with"),
        ("My board,\n,\nQ,\n,", "line 2: empty rows stand above and below"),
        (".,.,note\n.,.,note", "line 1: n is not a square"),
        ("size 6x8", "line 1: a board is square"),
        ("size 6\nQ.\n..", "line 1: this size is not that of the 2 rows"),
        ("Q..\n..#\n...", "line 2: `#` starts a comment"),
        ("Place 3 queens\n....\n....\n....\n....", "line 1: `Place 3 queens` may be the number"),
        ("pieces 3\nsize 4\nQ 1 2", "line 1: `pieces 3` may be the number"),
        ("..\n..\nblocked: 1,2", "line 3: `blocked: 1,2` may name squares"),
        ("Not on r1c2\n..\n..", "may name squares"),
        ("Board 8x8\n..\n..", "is not the size of the board"),
        ("size 99999999999", "a board has 1 to"),
        ("letting n = 4\nletting init = [[4,0]]", "line 2: row 4, column 0 is off the board"),
        ("letting n = 4\nletting walls = [[1,1]]", "line 2: `walls`"),
        ("letting blocks = [[1,1]]", "letting n = 8"),
    ] {
        let message = Chessboard::queens_from(text).unwrap_err().to_string();
        assert!(message.contains(words), "{text}: {message}");
    }
}

#[test]
fn the_command_places_blocks_and_notes() {
    let shell = Shell::new();
    shell.write("commas.csv", ",,,,\nQ,,,,\n,,,,\n,,,,\n");
    shell.write("blocked.param", "letting n = 4\nletting blocks = [[1,2]]\n");
    shell.write("titled.txt", "No corners\n.Q..\n....\n....\n....\n");
    for (instance, count, note) in [
        ("commas.csv", "1", "read as 4x4"),
        ("blocked.param", "1", "keep the placed"),
        ("titled.txt", "1", "line 1 was passed over"),
        ("8 --place 1,1 --block 2,5", "3", "keep the placed"),
        ("titled.txt --block 2,4", "0", "passed over"),
    ] {
        let ran = shell.run(&format!("count queens {instance} --json")).says(note);
        assert_eq!(ran.rows()[0]["count"], count, "{instance}");
    }
    shell.run("solve queens 8 --place 9,1").exits(2).says("off the board");
    shell.run("solve queens 8 --block 3").exits(2).says("such as 2,5");
}

#[test]
fn check_understands_what_programs_print() {
    let shell = Shell::new();
    for (solution, note) in [
        (
            "array([[0, 1, 0, 0],\n       [0, 0, 0, 1],\n       [1, 0, 0, 0],\n       [0, 0, 1, 0]])",
            "",
        ),
        ("[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]", ""),
        ("[[False, True, False, False], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1.0e+00, 0]]", ""),
        ("[(0,1),(1,3),(2,0),(3,2)]", "count from 0"),
        ("[(np.int64(0), np.int64(1)), (1, 3), (2, 0), (3, 2)]", "count from 0"),
        ("[[1,2],[2,4],[3,1],[4,3]]", ""),
        ("array([2, 4, 1, 3], dtype=int32)", ""),
        ("[2. 4.\n 1. 3.]", ""),
        ("1,3,0,2", "count from 0"),
        ("2,4,1,3,", ""),
        ("2\n4\n1\n3", ""),
        ("r1c2 r2c4 r3c1 r4c3", ""),
        ("size 4\nQ 1 2\nQ 2 4\nQ 3 1\nQ 4 3", ""),
        ("row,column\n0,1\n1,3\n2,0\n3,2", "count from 0"),
        ("Mine\n- Q - -\n- - - Q\nQ - - -\n- - Q -", "passed over"),
    ] {
        shell.pipe(solution, "check queens 4 --solution -").exits(0).says(note);
    }
    for (solution, code, words) in [
        ("0,1,2,3", 1, "share a diagonal"),
        ("2,4,0,3", 1, "columns count from 1"),
        ("2,4,1", 1, "has 3 rows"),
        ("2,4,1.5,3", 2, "not understood"),
        ("[2 4 ... 1 3]", 2, "not understood"),
        (".Q..\n...Q\nQ..o\n..Q.", 2, "line 3"),
    ] {
        shell.pipe(solution, "check queens 4 --solution -").exits(code).says(words);
    }
    for solution in ["2,0,0,1", "2,-,-,1", "[1, None, -1, 0]"] {
        shell.pipe(solution, "check rooks 4 --pieces 2 --solution -").exits(0);
    }
}

#[test]
fn check_reads_all_that_we_write() {
    let shell = Shell::new();
    for (command, instance) in [
        ("list", "queens 4"),
        ("solve", "queens 4..6"),
        ("list", "rooks 2"),
        ("list", "rooks 2 --pieces 1"),
        ("solve", "rooks 1..3"),
        ("list", "stars AAAAA/BBBBB/CCCCC/DDDDD/EEEEE"),
    ] {
        shell.run(&format!("{command} {instance} -o all.csv")).exits(0);
        shell.run(&format!("check {instance} --solution all.csv")).exits(0);
        for format in ["--json", "--format line", "--format board", "--format matrix"] {
            let written = shell.run(&format!("{command} {instance} {format}")).out;
            let checked = shell.pipe(&written, &format!("check {instance} --solution -"));
            assert_eq!(checked.code, 0, "{instance} {format}: {}{}", checked.out, checked.err);
        }
    }
}
