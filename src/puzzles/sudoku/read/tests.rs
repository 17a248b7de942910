//! Each form of a puzzle gives the right clues, and each slip the right error.

use super::*;

const LINE: &str = "1..4..2......3.2";
const CLUES: [u16; 16] = [1, 0, 0, 4, 0, 0, 2, 0, 0, 0, 0, 0, 0, 3, 0, 2];

/// For each entry, the size of its puzzle or its error.
fn outcomes(text: &str, layout: Layout) -> Vec<String> {
    let outcome =
        |entry: Entry| entry.puzzle.map_or_else(|e| e.to_string(), |p| p.size().to_string());
    puzzles(text.as_bytes(), layout).map(outcome).collect()
}

/// A filled grid whose rows are `symbols`, shifted.
fn filled(symbols: &str, separator: &str) -> String {
    let symbols: Vec<String> = symbols.chars().map(String::from).collect();
    let row = |shift| [&symbols[shift..], &symbols[..shift]].concat().join(separator) + "\n";
    (0..symbols.len()).map(row).collect()
}

#[test]
fn every_form_gives_the_same_clues() {
    for text in [
        LINE,
        "1004002000000302 # easy",
        "1..4..2......3.2:1:1234342121434312",
        "1,0,0,4,0,0,2,0,0,0,0,0,0,3,0,2",
        "1..4/..2./..../.3.2",
        "Grid 01\n1004\n0020\n0000\n0302",
        "EASY\n4x4\n1XX4\nXX2X\n\nXXXX\nX3X2\nsolved\nunique",
        "1--4\n--2-\n----\n-3-2",
        "1.|.4\n..|2.\n-----\n..|..\n.3|.2",
        "A..D\n..B.\n....\n.C.B",
        "Sudoku\n+-----+-----+\n| 1 . | . 4 |\n| . . | 2 . |\n+-----+-----+\n| . . | . . |\n| . 3 | . 2 |\n+-----+-----+\nsolved by sat in 0.002 s",
        "╔═╤═╗\n║ 1 │   ║   │ 4 ║\n║   │   ║ 2 │   ║\n║   │   ║   │   ║\n║   │ 3 ║   │ 2 ║",
        "1,,,4\n,,2,\n,,,\n,3,,2",
        ",1,,,4E+00,\n,,,2,,\n,,,,,\n,,3,,2,",
        "Puzzle;;;\n;;;\n1;;;4\n;;2;\n;;;\n;3;;2\n;;;\n;;;",
        "1\t\t\t4\n\t\t2\t\n\t\t\t\n\t3\t\t2",
        "1,0,0,4,\n0,0,2,0,\n0,0,0,0,\n0,3,0,2,",
        "A,B,C,D\n1,,,4\n,,2,\n,,,\n,3,,2",
        ",0,1,2,3\n0,1,0,0,4\n1,0,0,2,0\n2,0,0,0,0\n3,0,3,0,2",
        "array([[1, 0, 0,\n 4],\n [0, 0, 2, 0],\n [0, 0, 0, 0],\n [0, 3, 0, 2]], dtype=uint8)",
        "[[1. 0. 0. 4.]\n [0. 0. 2. 0.]\n [0. 0. 0. 0.]\n [0. 3. 0. 2.]]",
        "[\n[\n1,\nnull,\n0,\n4\n],\n[0,0,2,0],[0,0,0,0],[0,3,0,2]\n]",
        "[\"1..4\", \"..2.\", \"....\", \".3.2\"]",
        "n = 4;\nx = [| 1,_,_,4 | _,_,2,_ % two\n | _,_,_,_ | _,3,_,2 |];",
        "{\"solution\":[[1]],\"puzzle\":[[1,0,0,4],[0,0,2,0],[0,0,0,0],[0,3,0,2]]}",
        "{\"solution\":\"1..4..2......3.2\"}\n{\"status\":\"counted\",\"count\":\"1\"}",
        "note,start,Puzzle\n\"a, b #1\",1...............,1..4..2......3.2",
        "[Puzzle]\n1..4\n..2.\n....\n.3.2\n[State]\n12.4\n..2.\n....\n.3.2",
    ] {
        let sudoku: Sudoku = text.parse().unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(sudoku.clues.as_slice().unwrap(), CLUES, "{text}");
    }
}

#[test]
fn slips_are_errors_with_their_line_and_spare_the_other_puzzles() {
    let nine = format!("12{}", ".".repeat(79));
    let grid = "1..4\n..2.\n....\n.3.2\n";
    for (text, expected) in [
        (String::new(), vec!["no Sudoku found"]),
        ("1..\n..2.\n....\n.3.2".into(), vec!["line 1: this row has 3 cells"]),
        ("1..4\n..5.\n....\n.3.2".into(), vec!["line 2: row 2, column 3: `5`"]),
        ("1 . . 4\n. . o .\n. . . .\n. 3 . 2".into(), vec!["line 2: row 2, column 3: `o`"]),
        (format!("{grid}...."), vec!["line 1: the grid from here to line 5 has 5 rows"]),
        (format!("1..4\n..2.\n....\n\n{grid}"), vec!["line 1: the grid from here to line 3", "4"]),
        (format!("{}\n{nine}", &nine[1..]), vec!["line 1: 80 cells", "9"]),
        (format!("{nine}\n&{}\n{nine}", &nine[1..]), vec!["9", "line 2: row 1, column 1", "9"]),
        (format!("{LINE}\n{}\n{LINE}", &LINE[1..]), vec!["4", "line 2: 15 cells", "4"]),
        (format!("id,puzzle\n1,\n2,{nine}"), vec!["line 2: the puzzle column", "9"]),
        (format!("{{\"puzzle\":[[1\n{{\"puzzle\":\"{nine}\"}}"), vec!["line 1: a bracket", "9"]),
        (filled("123456789", ",").replacen('1', "one", 1), vec!["line 1: row 1, column 1: `one`"]),
        (filled("012345678", " "), vec!["line 1: 0 could be a blank or a value"]),
    ] {
        let found = outcomes(&text, Layout::default());
        assert_eq!(found.len(), expected.len(), "{text}\n{found:?}");
        assert!(found.iter().zip(expected).all(|(f, e)| f.starts_with(e)), "{text}\n{found:?}");
    }
}

#[test]
fn lists_are_told_from_grids() {
    let sparse = format!("1{}\n", ".".repeat(15));
    for (text, size, expected) in [
        (format!("{}\n", ".".repeat(81)).repeat(81), None, vec!["9"; 81]),
        (format!("{LINE}\n").repeat(16), None, vec!["4"; 16]),
        (sparse.repeat(49), None, vec!["4"; 49]),
        (sparse.repeat(16), None, vec!["16"]),
        (sparse.repeat(16), Some(4), vec!["4"; 16]),
        (filled("123456789", " ").repeat(3), None, vec!["9"; 3]),
        (filled("1234", "") + "\n" + &filled("123456", ""), None, vec!["4", "6"]),
    ] {
        assert_eq!(outcomes(&text, Layout { size, ..Layout::default() }), expected, "{text}");
    }
}

#[test]
fn the_alphabet_is_kept() {
    for symbols in ["0123456789ABCDEF", "123456789abcdefg", "abcdefghijklmnopqrstuvwxy", "ABCD"] {
        let rows = filled(symbols, "");
        for text in [filled(symbols, ","), rows.replace('\n', ""), rows] {
            let sudoku: Sudoku = text.parse().unwrap_or_else(|error| panic!("{text}\n{error}"));
            let first_row: String =
                sudoku.clues.row(0).iter().map(|&v| sudoku.alphabet.symbol(v)).collect();
            assert_eq!((first_row.as_str(), sudoku.clues[(0, 0)]), (symbols, 1));
        }
    }
    for (zero, first) in [(Zero::Blank, 0), (Zero::Value, 1)] {
        let layout = Layout { zero: Some(zero), ..Layout::default() };
        assert_eq!(one(&filled("0123", " "), layout).unwrap().clues[(0, 0)], first);
    }
}

#[test]
fn boxes_come_from_comments_json_or_borders() {
    let row = "[0,0,0,0,0,0]";
    for (text, expected) in [
        ("......\n".repeat(6), (2, 3)),
        (format!("# box 3x2\n{}", ".".repeat(36)), (3, 2)),
        (format!("# box 1x5\n{}", ".".repeat(25)), (1, 5)),
        ("| . . | . . | . . |\n".repeat(6), (3, 2)),
        (format!("{{\"puzzle\":[{}],\"box\":[3,2]}}", [row; 6].join(",")), (3, 2)),
    ] {
        let sudoku: Sudoku = text.parse().unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!((sudoku.box_rows, sudoku.box_columns), expected, "{text}");
    }
}

#[test]
fn an_endless_list_streams_on_another_thread() {
    struct Endless;
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            format!("{LINE}\n").as_bytes().read(buffer)
        }
    }
    let mut entries = puzzles(Endless, Layout::default());
    assert_eq!(std::thread::spawn(move || entries.nth(99)).join().unwrap().unwrap().line, 100);
}
