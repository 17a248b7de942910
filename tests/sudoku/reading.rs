//! Each form of a puzzle gives the right clues, each slip the right error, and nothing is dropped
//! without a note.

use puzzlesat::{Puzzle, Sudoku};
use serde_json::{Value, json};

use crate::common::*;

pub const LINE: &str = "1..4..2......3.2";
const CLUES: [u16; 16] = [1, 0, 0, 4, 0, 0, 2, 0, 0, 0, 0, 0, 0, 3, 0, 2];
/// A 4x4 puzzle with a clue, a player's value, a diagonal and a cage, as lz-string packs it.
pub const CODE: &str = "N4IgzglgXgpiBcAWANCALhNAbO8QBUAfgJwAJBtMhFQHNiIATBAbSdADcBDLAV1wEYaENjAB2CNMV4BfZMBlzZUgLrJW89YpVrFOuVoUH5ITj1wAmZSpD0IHagHsRXANTjJMVAGsIWHMQDGdrisIP4wvmDMIABKfADCAMxUMfGIIFYmvAggAOwgylJAA";

#[track_caller]
pub fn read(text: &str) -> Sudoku {
    text.parse().unwrap_or_else(|error| panic!("{text}\n{error}"))
}

#[track_caller]
pub fn refuses(text: &str, words: &str) {
    let error = text.parse::<Sudoku>().expect_err(text).to_string();
    assert!(error.contains(words), "{text}\n{error}");
}

fn solved(text: &str, options: &str) -> Ran {
    Shell::new().pipe(text, &format!("solve sudoku - --json {options}"))
}

/// For each entry, the size of its puzzle or its error.
fn outcomes(text: &str, options: &str) -> Vec<String> {
    let outcome = |row: &Value| match (row["status"].as_str(), row["solution"].as_array()) {
        (Some("error"), _) => row["message"].as_str().unwrap().replace("standard input: ", ""),
        (_, solution) => solution.map_or("none".to_owned(), |rows| rows.len().to_string()),
    };
    solved(text, options).rows().iter().map(outcome).collect()
}

fn notes(text: &str) -> String {
    let rows = solved(text, "").rows();
    let all = rows.iter().flat_map(|row| row["notes"].as_array().cloned().unwrap_or_default());
    all.map(|note| format!("{}\n", note.as_str().unwrap())).collect()
}

/// A filled grid whose rows are `symbols`, shifted.
fn filled(symbols: &str, separator: &str) -> String {
    let symbols: Vec<String> = symbols.chars().map(String::from).collect();
    let row = |shift| [&symbols[shift..], &symbols[..shift]].concat().join(separator) + "\n";
    (0..symbols.len()).map(row).collect()
}

/// The example as nine lines, with its third row changed.
fn example_with(blank: &str, change: impl Fn(&str) -> String) -> String {
    let row = |at: usize| EXAMPLE_SUDOKU[9 * at..][..9].replace('0', blank);
    (0..9).map(|at| if at == 2 { change(&row(at)) } else { row(at) } + "\n").collect()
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
        "4 4\n1 - - 4\n- - 2 -\n- - - -\n- 3 - 2",
        "2,2\n1..4\n..2.\n....\n.3.2",
        "+-----+-----+\n| 1   |   4 |\n|     | 2   |\n+-----+-----+\n|     |     |\n|   3 |   2 |\n+-----+-----+",
        "1   |   4\n    | 2\n----+----\n    |\n  3 |   2",
        "1  4\n  2 \n    \n 3 2",
        "4 4\n| 1   |   4 |\n|     | 2   |\n|     |     |\n|   3 |   2 |",
        "|1 | 4|\n|  |2 |\n|  |  |\n| 3| 2|",
        "[[1,-1,-1,4],[-1,-1,2,-1],[-1,-1,-1,-1],[-1,3,-1,2]]",
        "1.0,-1.0,-1.0,4.0\n-1,-1,2,-1\n-1,-1,-1,-1\n-1,3,-1,2",
        "1,-,-,4\n-,-,2,-\n-,-,-,-\n-,3,-,2",
        "1,0;0,0;0,0;4,0\n0,0;0,0;2,0;0,0\n0,0;0,0;0,0;0,0\n0,0;3,0;0,0;2,0",
        "\"1\",\"\",\"\",\"4\"\n\"\",\"\",\"2\",\"\"\n\"\",\"\",\"\",\"\"\n\"\",\"3\",\"\",\"2\"",
        "1..4,,,\n..2.,,,\n....,,,\n.3.2,,,",
        "1.000e+00 0.000e+00 0.000e+00 4.000e+00\n0 0 2 0\n0 0 0 0\n0 3 0 2",
        "   0  1  2  3\n0  1  0  0  4\n1  0  0  2  0\n2  0  0  0  0\n3  0  3  0  2",
        "[[np.int64(1), np.int64(0), np.int64(0), np.int64(4)], [0,0,2,0], [0,0,0,0], [0,3,0,2]]",
        "array([[ 1., nan, nan,  4.],\n [nan, nan, 2., nan],\n [nan, nan, nan, nan],\n [nan, 3., nan, 2.]])",
        "[\n {\n  \"grid\": \"1..4..2......3.2\"\n }\n]",
        "<?xml version='1.0'?><puzzles>\n<puzzle id='1'>1..4..2......3.2</puzzle>\n</puzzles>",
    ] {
        assert_eq!(read(text).clues().as_slice().unwrap(), CLUES, "{text}");
    }
    for blanks in ["-,-,-,-\n", "- - - -\n", "----\n"] {
        assert_eq!(read(&blanks.repeat(4)), Sudoku::empty(4).unwrap(), "{blanks}");
    }
}

#[test]
fn slips_are_errors_with_their_line_and_spare_the_other_puzzles() {
    let nine = format!("12{}", ".".repeat(79));
    let grid = "1..4\n..2.\n....\n.3.2\n";
    for (text, expected) in [
        (String::new(), vec!["line 1: no Sudoku found"]),
        ("1..\n..2.\n....\n.3.2".into(), vec!["line 1: this row has 3 cells"]),
        ("1..4\n..5.\n....\n.3.2".into(), vec!["line 2: row 2, column 3: `5`"]),
        ("1 . . 4\n. . o .\n. . . .\n. 3 . 2".into(), vec!["line 2: row 2, column 3: `o`"]),
        (format!("{grid}...."), vec!["line 1: the grid from here to line 5 has 5 rows"]),
        (format!("1..4\n..2.\n....\n\n{grid}"), vec!["line 1: the grid from here to line 3", "4"]),
        (format!("{}\n{nine}", &nine[1..]), vec!["line 1: 80 cells", "9"]),
        (format!("{nine}\n&{}\n{nine}", &nine[1..]), vec!["9", "line 2: row 1, column 1", "9"]),
        (format!("{LINE}\n{}\n{LINE}", &LINE[1..]), vec!["4", "line 2: 15 cells", "4"]),
        (format!("id,puzzle\n1,\n2,{nine}"), vec!["line 2: the puzzle column", "9"]),
        (
            format!("{{\"puzzle\":[[1\n{{\"puzzle\":\"{nine}\"}}"),
            vec!["line 1: the JSON that starts here", "9"],
        ),
        (filled("123456789", ",").replacen('1', "one", 1), vec!["line 1: row 1, column 1: `one`"]),
        (
            filled("012345678", " "),
            vec!["line 1: row 1, column 1: `0` could be a blank or a value"],
        ),
        (
            format!("{LINE}\nzigzag 3 r1c1 r1c2\n{LINE}"),
            vec!["line 2: `zigzag` is not a known rule", "4"],
        ),
        (
            format!("<a><game data='{nine}'/>\n<game data='12'/><b>"),
            vec!["9", "line 2: 2 cells", "line 2: the XML"],
        ),
    ] {
        let found = outcomes(&text, "");
        assert_eq!(found.len(), expected.len(), "{text}\n{found:?}");
        assert!(found.iter().zip(expected).all(|(f, e)| f.starts_with(e)), "{text}\n{found:?}");
    }
}

#[test]
fn a_stray_character_is_named_with_its_row() {
    refuses(&example_with("0", |row| row.replace('0', "O")), "line 3: row 3, column 1: `O`");
    refuses(&example_with("O", str::to_owned), "line 1: row 1, column 1: `O`");
    refuses(&example_with(".", |row| row.replacen('.', "0", 1)), "line 3: row 3, column 1: `0`");
    refuses("1.3.\n..0.\n....\n.3..", "line 2: row 2, column 3: `0`");
    for blank in [".", "0"] {
        for at in 0..=9 {
            let text = example_with(blank, |row| format!("{},{}", &row[..at], &row[at..]));
            refuses(&text, "line 3: row 3");
            refuses(&text, "`,`");
        }
    }
    for at in [5, 36, 40, 70] {
        refuses(&format!("{},{}", &EXAMPLE_SUDOKU[..at], &EXAMPLE_SUDOKU[at..]), "`,`");
    }
    refuses("1,0,0,4\n0,0,,2,0\n0,0,0,0\n0,3,0,2", "row 2 has 5 cells");
    refuses("1234\n341\n2143\n4321", "line 2: this row has 3 cells");
    refuses(&filled("123456789", ",").replacen('1', "#REF!", 1), "row 1, column 1: `#REF!`");
    refuses("1..4\nsee below\n....\n.3.2", "line 2: `see below`");
}

#[test]
fn a_line_that_could_be_a_rule_is_refused() {
    for (rule, cause) in [
        ("zigzag 3 r1c1 r1c2", "line 2: `zigzag`"),
        ("anti-queen", "line 2: `anti-queen`"),
        ("<b>cage</b> 3 r1c1 r1c2", "line 2: `<b>cage</b>`"),
        ("windoku", "line 2: `windoku`"),
        ("cage 15", "line 2: `cage 15`"),
        ("cage 3 r1c1 r1c5", "r1c5 lies outside"),
        ("cage 3 r1c1 r1c1", "names r1c1 twice"),
        ("cage 3 4 r1c1 r1c2", "`4` has no place"),
        ("thermo r1c1 r1x2", "`r1x2` is not a cell"),
        ("ratio r1c1 r1c2 r1c3", "only two cells"),
        ("sandwich 3 r0c0", "a place beside the grid"),
        ("little-killer 3 r1c1 r2c2", "a whole diagonal"),
        ("regions\nAABB\nAABB\nCCDD\nCCCD", "region C, which starts at r3c1, has 5 cells"),
        ("regions\nAABB\nAAB", "line 4: row 2 of the regions"),
    ] {
        refuses(&format!("{LINE}\n{rule}"), cause);
    }
    refuses(&format!("{LINE} zigzag r1c1"), "`zigzag`");
    refuses(&format!("diagonals\n{LINE}"), "line 1: a rule follows its grid");
}

#[test]
fn rules_are_read_however_they_are_written() {
    let expected = read(LINE).with_rules("anti-knight\ncage 3 r1c1 r1c2").unwrap();
    assert_eq!(expected.rules(), ["anti-knight", "cage 3 r1c1 r1c2"]);
    for text in [
        format!("Killer\n{LINE}\n\nAnti Knight # always\nKillerCage 3 R1C1 R1C2"),
        format!("{LINE} antiknight; cage 3 r1c1 r1c2"),
        "1,,,4\n,,2,\n,,,\n,3,,2\nanti-knight,,,\ncage,3,r1c1,r1c2".to_owned(),
        format!("rules,puzzle\n\"anti-knight; cage 3 r1c1 r1c2\",{LINE}"),
        format!("puzzle,solution\n{LINE} anti-knight cage 3 r1c1 r1c2,"),
        json!({"puzzle": LINE, "rules": expected.rules()}).to_string(),
        "[[1,0,0,4],[0,0,2,0],[0,0,0,0],[0,3,0,2]] anti-knight\ncage 3 r1c1 r1c2".to_owned(),
    ] {
        assert_eq!(read(&text), expected, "{text}");
    }
    // Regions need no boxes, so the size may be prime.
    let regions = "regions\n1 1 1 2 2\n1 1 2 2 2\n3 3 3 3 3\n4 4 4 5 5\n4 4 5 5 5";
    assert_eq!(read(&format!("{}\n{regions}", ".".repeat(25))).size(), 5);
    // Each puzzle of a list has its own rules.
    assert_eq!(
        outcomes("1...............\neven r1c1\n1...............\nodd r1c1", ""),
        ["none", "4"]
    );
}

#[test]
fn what_is_not_used_is_noted() {
    let nine = EXAMPLE_SUDOKU;
    for (text, words) in [
        (format!("{LINE}\nBy Stephen King"), "line 2: `By Stephen King`"),
        (format!("Killer\n{LINE}\ncage 3 r1c1 r1c2"), "line 1: `Killer`"),
        (format!("{LINE}\nlevel 3"), "line 2: `level 3`"),
        (nine.replace('0', " "), "spaces are read as blanks"),
        (example_with(" ", str::to_owned), "spaces are read as blanks"),
        ("EASY\n1..4\n..2.\n....\n.3.2".to_owned(), "line 1: `EASY`"),
        ("My 4x4\n1..4\n..2.\n....\n.3.2".to_owned(), "line 1: `My 4x4`"),
        (format!("{nine} 7.2 tough"), "`7.2 tough` beside the puzzle"),
        (format!("puzzle,variant\n{nine},classic"), "`variant`"),
        (format!("{{\"puzzle\":\"{nine}\",\"cages\":[]}}"), "`cages`"),
        (format!("[Puzzle]\n{nine}\n[State]\n{nine}"), "[State]"),
        (format!("# box 2x2\n{LINE}\n{nine}"), "boxes of 2x2 do not suit 9 rows"),
        ("A,B,C,D\n1,,,4\n,,2,\n,,,\n,3,,2".to_owned(), "labels"),
        ("0...\n..2.\n.0..\n.3..".to_owned(), "is read as the lowest value"),
    ] {
        assert!(notes(&text).contains(words), "{text}\n{}", notes(&text));
    }
    assert_eq!(notes(&format!("# a comment\n{nine}\n\n{nine}")), "");
    let rated: String = (1..9).map(|rating| format!("{nine} {rating}.5\n")).collect();
    assert_eq!(notes(&rated).lines().count(), 2);
    assert_eq!(outcomes(&format!("{nine} {nine},{nine}"), ""), ["9"; 3]);
}

#[test]
fn saved_games_give_their_clues() {
    let expected = read(EXAMPLE_SUDOKU);
    // The player has entered 8 in the first cell.
    let hodoku = format!(":0000:x:+8{}:::", EXAMPLE_SUDOKU[1..].replace('0', "."));
    let cells = |middle: &str| -> String {
        let cell = |(at, digit)| match (at, digit) {
            (0, _) => format!("8|{middle}|1|"),
            (_, digit) => format!("{digit}|{middle}|{}|", u8::from(digit == '0')),
        };
        EXAMPLE_SUDOKU.chars().enumerate().map(cell).collect()
    };
    let game =
        |version, middle| format!("<game data=\"version: {version}&#10;{}\"/>", cells(middle));
    for text in [hodoku, game(1, "-"), game(1, "1,2,"), game(3, "5"), game(5, "0|12|0")] {
        assert_eq!(read(&text), expected, "{text}");
        assert!(notes(&text).contains("a player entered"), "{text}");
    }
    assert_eq!(read(&EXAMPLE_SUDOKU.replace('0', "+")), expected);
    let game = format!("<game data=\"{EXAMPLE_SUDOKU}\"/>");
    let folder = format!(
        "<?xml version=\"1.0\"?><opensudoku>{game}{game}<!-- {game} -->{game}</opensudoku>"
    );
    assert_eq!(outcomes(&folder, ""), ["9"; 3]);
}

#[test]
fn lists_are_told_from_grids() {
    let sparse = format!("1{}\n", ".".repeat(15));
    let lone = |row: &str| format!("1{}\n{}", &row[1..], format!("{row}\n").repeat(row.len() - 1));
    for (text, options, expected) in [
        (format!("{EXAMPLE_SUDOKU}\n").repeat(81), "", vec!["9"; 81]),
        (format!("{LINE}\n").repeat(16), "", vec!["4"; 16]),
        (json!(vec![json!({"puzzle": LINE}); 3]).to_string(), "", vec!["4"; 3]),
        (sparse.repeat(49), "", vec!["4"; 49]),
        (sparse.repeat(16), "", vec!["none"]),
        (sparse.repeat(16), "--size 4", vec!["4"; 16]),
        (lone(".........").repeat(3), "", vec!["9"; 3]),
        (lone("....") + "\n" + &lone("......"), "", vec!["4", "6"]),
    ] {
        assert_eq!(outcomes(&text, options), expected, "{text}");
    }
}

#[test]
fn the_alphabet_is_kept() {
    for symbols in ["0123456789ABCDEF", "123456789abcdefg", "abcdefghijklmnopqrstuvwxy", "ABCD"] {
        let rows = filled(symbols, "");
        for text in [filled(symbols, ","), rows.replace('\n', ""), rows] {
            let sudoku = read(&text);
            let first_row: String = sudoku.givens()[..symbols.len()]
                .iter()
                .map(|clue| &clue.description[9..10])
                .collect();
            assert_eq!((first_row.as_str(), sudoku.clues()[(0, 0)]), (symbols, 1));
        }
    }
    let grid = "0 1 2 3\n2 3 0 1\n1 0 3 2\n3 2 1 0";
    for (zero, first) in [("blank", 4), ("value", 1)] {
        assert_eq!(solved(grid, &format!("--zero {zero}")).rows()[0]["solution"][0][0], first);
    }
}

#[test]
fn boxes_come_from_comments_numbers_json_or_borders() {
    let row = "[0,0,0,0,0,0]";
    for (text, boxes) in [
        ("......\n".repeat(6), [2, 3]),
        (format!("# box 3x2\n{}", ".".repeat(36)), [3, 2]),
        (format!("Boxes: 3x2\n{}", "......\n".repeat(6)), [3, 2]),
        (format!("# box 1x5\n{}", ".".repeat(25)), [1, 5]),
        (format!("3 2\n{}", "......\n".repeat(6)), [3, 2]),
        (format!("12 12\n{}", "............\n".repeat(12)), [3, 4]),
        ("| . . | . . | . . |\n".repeat(6), [3, 2]),
        (format!("{{\"puzzle\":[{}],\"box\":[3,2]}}", [row; 6].join(",")), [3, 2]),
    ] {
        let stored: Value = serde_json::from_str(&read(&text).instance()).unwrap();
        assert_eq!(stored["boxes"], json!(boxes), "{text}");
    }
}

#[test]
fn tall_boxes_are_offered_where_only_they_have_a_solution() {
    let tall = "14253.\n2536.4\n361.25\n41.263\n5.6341\n.34152";
    solved(tall, "").exits(1).says("none with boxes of 2x3, but --box 3x2 has one");
    solved(tall, "--box 3x2").exits(0);
    assert!(!solved(tall, "--box 2x3").exits(1).out.contains("3x2"));
    assert!(!solved(&tall.replace("14253.", "11253."), "").exits(1).out.contains("3x2"));
}

#[test]
fn links_codes_and_json_of_f_puzzles_are_read() {
    let expected = read("1...............").with_rules("diagonal+ cage 7 r1c3 r1c4").unwrap();
    for text in [
        CODE.to_owned(),
        format!("https://www.f-puzzles.com/?load={CODE}"),
        format!("https://f-puzzles.com/?load={}&x=1", CODE.replace('+', "%2B").replace('/', "%2F")),
        format!("https://sudokupad.app/fpuzzles{CODE}"),
    ] {
        assert_eq!(read(&text), expected, "{text}");
        assert_eq!(notes(&text).lines().count(), 1, "{text}");
        Shell::new().run(&format!("solve sudoku {text}")).exits(0);
    }
    refuses(&CODE[..CODE.len() - 12], "cut off");
    refuses("https://f-puzzles.com/?id=abcdefgh", "a short link");
    refuses(
        include_str!("../fixtures/sudoku/four-million-letters.txt"),
        "over 4 million characters",
    );
}

#[test]
fn entries_of_f_puzzles_become_rules_notes_or_refusals() {
    let puzzle = |key: &str, value: Value| {
        let mut puzzle = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4]});
        match key.split_once('.') {
            Some((_, key)) => puzzle["grid"][0][1][key] = value,
            None => puzzle[key] = value,
        }
        format!("{puzzle:#}")
    };
    for (key, value, rules) in [
        ("antiking", json!(true), "anti-king"),
        ("antiking", json!(false), ""),
        ("negative", json!(["ratio", "xv"]), "negative-ratio; negative-xv"),
        (
            "killercage",
            json!([{"cells": ["R1C1"]}, {"cells": ["R2C1"], "value": 3}]),
            "cage r1c1; cage 3 r2c1",
        ),
        ("xv", json!([{"cells": ["R1C1", "R1C2"], "value": "V"}]), "xv v r1c1 r1c2"),
        (
            "arrow",
            json!([{"cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R2C2"]]}]),
            "arrow r1c1 r1c2 = r2c2",
        ),
        (
            "thermometer",
            json!([{"lines": [["R1C1", "R1C2"], ["R1C1", "R2C1"]]}]),
            "thermo r1c1 r1c2; thermo r1c1 r2c1",
        ),
        (
            "littlekillersum",
            json!([{"cell": "R0C3", "cells": ["R1C2"], "direction": "DL", "value": "5"}]),
            "little-killer 5 r0c3 dl",
        ),
        (
            "sandwichsum",
            json!([{"cell": "R0C1", "value": "0"}, {"cell": "R0C2"}]),
            "sandwich 0 r0c1",
        ),
        ("cell.givenPencilMarks", json!([1, 3]), "pencil-marks 1 3 r1c2"),
    ] {
        assert_eq!(read(&puzzle(key, value)).rules().join("; "), rules);
    }
    for (key, value, words) in [
        ("ruleset", json!("No two primes touch."), "prose"),
        ("line", json!([{"lines": [["R1C1", "R1C2"]]}]), "decorations are not enforced"),
        ("cell.c", json!("#D0D0FF"), "colours"),
    ] {
        let text = puzzle(key, value);
        refuses(&text, "may stand for another");
        solved(&text, "").exits(2).says("no-other-rules");
        assert!(notes(&format!("{text}\nno-other-rules")).contains(words), "{key}");
    }
    refuses(&puzzle("zigzag", json!([{"lines": []}])), "`zigzag` is not known");
    refuses(&puzzle("anticamel", json!(true)), "`anticamel` is not known");
    refuses(&puzzle("negative", json!(["odd"])), "`negative-odd` is not known");
    refuses(&puzzle("killercage", json!([{"cells": ["R1C1"], "value": "<3"}])), "`<3`");
    refuses(&puzzle("cell.region", json!(1)), "has 3 cells");
}

#[test]
fn check_reads_back_a_table_of_several() {
    let shell = Shell::new();
    let jigsaw = format!("{}\nregions AAAB CABB CCDB CDDD", ".".repeat(16));
    shell.write(
        "list.txt",
        format!("{EXAMPLE_SUDOKU}\n\n{jigsaw}\n\n{}", "............\n".repeat(12)),
    );
    shell.run("solve sudoku list.txt -o all.csv").exits(0);
    shell.write("all.txt", shell.run("solve sudoku list.txt").out);
    for (puzzles, solutions) in [("list.txt", "all.csv"), ("list.txt", "all.txt")] {
        let rows = shell
            .run(&format!("check sudoku {puzzles} --solution {solutions} --json"))
            .exits(0)
            .rows();
        assert_eq!(rows.iter().map(|row| &row["status"]).collect::<Vec<_>>(), ["valid"; 3]);
    }
    // The table keeps each puzzle's rules.
    let again = shell.run("solve sudoku all.csv --json").exits(0).rows();
    assert_eq!(
        again[1]["solution"],
        shell.run("solve sudoku list.txt --json").rows()[1]["solution"]
    );
}

#[test]
fn mangled_input_is_read_or_refused_and_never_a_fault() {
    use rand::{Rng, SeedableRng};
    let samples = [
        format!("{LINE} cage 3 r1c1 r1c2\nregions\nAAAB\nCABB\nCCDB\nCDDD\nbox-indexer r1c1 sandwich 2 r0c1"),
        "1..4\n..2.\n....\n.3.2\narrow r1c1 r1c2 = r2c2 r3c3\nzipper r1c1 r2c2 r1c1\nlittle-killer 3 r0c3 dl\nclone r1c1 r4c4".to_owned(),
        "....\n....\n....\n....\nx-sum 3 r2 skyscraper 2 r5c1 renban r1c1 r1c2 region-sum r2c2 r2c3 r3c3 between r1c1 r2c2 r3c3".to_owned(),
        "4 4\n+-----+-----+\n| 1   |   4 |\n|     | 2   |\n+-----+-----+\n|     |     |\n|   3 |   2 |".to_owned(),
        ",0,1,2,3\n0,1,,,4\n1,,,2,\n2,,,,\n3,,3,,2".to_owned(),
        format!("id;puzzle;rules\n1;{LINE};\"odd r1c1\"\n:0000:x:+8{}:::", &EXAMPLE_SUDOKU[1..]),
        "x = array([[1., nan, -1, 4],\n [0,0,2,0],[0,0,0,0],[0,3,0,2]], dtype=float32)".to_owned(),
        format!("[{{\"puzzle\":\"{LINE}\",\"box\":[2,2],\"rules\":[\"quadruple 1 r1c1 r1c2 r2c1 r2c2\"]}}]"),
        format!("<a b='é'><game data='version: 1&#10;{}'/>{LINE}</a>", "0|-|1|".repeat(81)),
        r#"{"grid":[[{"region":1,"givenPencilMarks":[1]},{}],[{"region":0},{"value":1,"given":true}]],"arrow":[{"cells":["R1C1"],"lines":[["R2C2"]]}],"negative":["ratio"]}"#.to_owned(),
        format!("https://f-puzzles.com/?load={CODE} x"),
    ];
    let pieces = [
        "0",
        "1",
        "9",
        "256",
        "4294967295",
        " ",
        "\n",
        ",",
        ";",
        "\t",
        ".",
        "-",
        "+",
        "|",
        "\"",
        "é",
        "│",
        "x",
        "=",
        "[",
        "]",
        "{",
        "}",
        "<",
        "r0c0",
        "r4c4",
    ];
    let rounds = std::env::var("PUZZLESAT_ROUNDS").map_or(1500, |rounds| rounds.parse().unwrap());
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(7);
    for _ in 0..rounds {
        let mut text: Vec<char> = samples[rng.random_range(..samples.len())].chars().collect();
        for _ in 0..rng.random_range(1..4) {
            let other: Vec<char> = samples[rng.random_range(..samples.len())].chars().collect();
            let added: Vec<char> = match rng.random_range(0..4) {
                0 => Vec::new(),
                1 => other[rng.random_range(..other.len())..].iter().take(20).copied().collect(),
                _ => pieces[rng.random_range(..pieces.len())].chars().collect(),
            };
            let start = rng.random_range(..=text.len());
            let length = [0, 1, 1, 5, 40][rng.random_range(..5usize)];
            text.splice(start..text.len().min(start + length), added);
        }
        let text = String::from_iter(text);
        let solved = std::panic::catch_unwind(|| {
            let sudoku: Sudoku = text.parse()?;
            sudoku.draw(None);
            puzzlesat::solve(&sudoku, &options(|_| {})).map(drop)
        });
        assert!(matches!(solved, Ok(Ok(()) | Err(puzzlesat::Error::Input { .. }))), "{text}");
    }
}

#[test]
fn a_rule_with_mistyped_cells_is_refused() {
    for rule in ["cage 3 r1c1-r1c2", "cage 3 r1c1r1c2", "cage 3 A1 A2", "r1c1=3"] {
        refuses(&format!("1..4\n..2.\n....\n.3.2\n{rule}"), "line 5");
    }
}

#[test]
fn spaces_after_commas_make_no_size_of_a_row() {
    assert_eq!(read("1, , , 4\n, , 2, \n, , , \n, 3, , 2"), read(LINE));
}

#[test]
fn boxes_that_are_replaced_before_any_grid_are_refused() {
    refuses(&format!("# box 2x2\n# box 1x4\n{LINE}"), "replaces the boxes of 2x2");
    assert_eq!(notes(&format!("# box 2x2\n{LINE}\n# box 1x4\n{LINE}")), "");
}
