//! Whatever could change the answer is understood or refused.

use puzzlesat::{Puzzle, Sudoku};
use serde_json::{Value, json};

use crate::common::*;
use crate::reading::{CODE, LINE, read, refuses};

const GRID: &str = "1..4\n..2.\n....\n.3.2";

fn f_puzzles(fields: Value) -> Value {
    let mut puzzle = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4]});
    puzzle.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    puzzle
}

#[test]
fn words_that_may_be_a_rule_are_refused() {
    let nine = EXAMPLE_SUDOKU;
    for text in [
        format!("{GRID}\nKnights may not meet"),
        format!("Sudoku X\n{GRID}"),
        format!("Anti-King puzzle\n{GRID}\nanti-knight"),
        format!("{GRID}\nThe corners sum to ten."),
        format!("{nine} 7.2 windoku"),
        format!("puzzle,variant\n{nine},X"),
        format!("type,puzzle\njigsaw,{nine}"),
        json!({"puzzle": nine, "cages": [1]}).to_string(),
        format!("[Puzzle]\n{nine}\n[Cages]\n3 1 2"),
        format!("<?xml version='1.0'?><p><grid>{nine}</grid><cage sum='3'/></p>"),
    ] {
        refuses(&text, "may state a rule that the puzzle lacks");
        Shell::new().pipe(&text, "solve sudoku - --rule no-other-rules --json").says("\"method\"");
    }
    assert_eq!(read(&format!("Each row and column must hold 1 to 4.\n{GRID}")), read(LINE));
    // A title belongs to the grid below it.
    let list = format!("{GRID}\n\nKiller\n{GRID}\ncage 3 r1c1 r1c2");
    Shell::new().pipe(&list, "solve sudoku -").exits(0);
}

#[test]
fn numbers_that_do_not_fit_the_grid_are_refused() {
    refuses(&format!("9x9\n{GRID}"), "line 1: `9x9` is not the size");
    refuses(&format!("# box 2x3\n{GRID}"), "boxes of 2x3 do not suit 4 rows");
    refuses(&format!("{}3 2", "......\n".repeat(6)), "line 7: 2 cells");
    refuses("0...\n..2.\n.0..\n.3..\ncage 3 r1c1 r1c2", "this grid counts from 0");
    let regions: String = ('A'..='I').flat_map(|label| [label; 9]).collect();
    refuses(&format!("{EXAMPLE_SUDOKU} {regions}"), "may be its regions");
}

#[test]
fn a_grid_past_the_limit_is_not_taken_for_a_list() {
    for (size, blank) in [(289, " 0"), (324, "."), (257, ",0")] {
        let row = format!("1{}\n", blank.repeat(size - 1));
        refuses(&row.repeat(size), "1 to 256 rows");
    }
    refuses(&".".repeat(289 * 289), "1 to 256 rows");
}

#[test]
fn a_typed_line_names_its_cells_or_says_that_it_jumps() {
    let empty = || Sudoku::empty(4).unwrap();
    for name in "thermo slow-thermo arrow palindrome between renban whispers region-sum entropic modular zipper".split(' ') {
        let error = empty().with_rules(&format!("{name} r1c1 r1c4")).unwrap_err().to_string();
        assert!(error.contains("(r1c2 r1c3)"), "{error}");
        let spelled = empty().with_rules(&format!("{name} r1c1 jump r1c4")).unwrap();
        let stored = read(&format!("{}\n{name} r1c1 r1c4", ".".repeat(16)));
        assert_eq!(spelled.instance(), stored.instance());
        assert!(!stored.instance().contains("jump"));
        assert_eq!(empty().with_rules(&stored.rules().join("\n")).unwrap(), stored);
        let marks = serde_json::to_string(&stored.draw(None)).unwrap();
        assert!(marks.contains("\"dashed\":true"), "{name}");
    }
    empty().with_rules("arrow r1c1 r1c2 = r2c1 r3c1 arrow r4c3 r4c4 = r3c2").unwrap();
    let shell = Shell::new();
    shell.run("count sudoku --size 4 --rule thermo,r4c4,r1c1").exits(2).says("r3c3 r2c2");
    shell.run("count sudoku --size 4 --rule thermo,r1c1,jump,r1c4").says("144 solutions");
}

#[test]
fn links_are_read_or_refused_by_name() {
    for start in [
        "fpuz",
        "https://sudokupad.app/fpuz",
        "https://beta.sudokupad.app/sudoku/fpuz",
        "https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles",
    ] {
        assert_eq!(read(&format!("{start}{CODE}?setting-nogrid=1")), read(CODE), "{start}");
    }
    for (link, name) in [
        (format!("https://sudokupad.app/scl{CODE}"), "`scl`"),
        (format!("ctc{CODE}"), "`ctc`"),
        (format!("https://sudokumaker.app/?puzzle={CODE}"), "SudokuMaker"),
        ("https://sudokupad.app/abc123".to_owned(), "a short link"),
        ("2x2:a1b2_3c4f".to_owned(), "game ID"),
        (format!("3x3k:zzzc,{},9_12a7b", "_a__aa___a".repeat(10)), "game ID"),
    ] {
        Shell::new().run(&format!("solve sudoku {link}")).exits(2).says(name);
    }
    refuses(&format!("id {}", "_a__aa___a".repeat(10)), "more often than");
}

#[test]
fn fog_labels_and_plain_prose_bind_nothing() {
    let cage = |value: &str| json!([{"cells": ["R1C1", "R2C3"], "value": value}]);
    for (fields, rules) in [
        (json!({"negative": ["foglight"], "foglight": ["R1C1"], "fogofwar": ["R2C2"]}), ""),
        (json!({"killercage": cage("FOGLIGHT"), "cage": [{"value": "title: Mist"}]}), ""),
        (json!({"killercage": cage("?")}), "cage r1c1 r2c3"),
        (json!({"killercage": cage("A")}), "cage r1c1 r2c3"),
        (json!({"ruleset": "Normal sudoku rules apply."}), ""),
        (
            json!({"ruleset": "Cages sum to their clue.", "killercage": cage("3")}),
            "cage 3 r1c1 r2c3",
        ),
    ] {
        assert_eq!(read(&f_puzzles(fields).to_string()).rules().join(";"), rules);
    }
}

#[test]
fn prose_cannot_matter_where_the_solution_is_unique() {
    let mut puzzle = f_puzzles(json!({"ruleset": "Anti-knight rules apply."}));
    refuses(&puzzle.to_string(), "its prose `Anti-knight rules apply`");
    for (at, value) in [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3].into_iter().enumerate() {
        puzzle["grid"][at / 4][at % 4] = json!({"value": value, "given": true});
    }
    Shell::new().pipe(&puzzle.to_string(), "solve sudoku -").exits(0).says("not enforced");
}
