//! Star Battle against known counts and brute force.

use rand::{Rng, SeedableRng};
use serde_json::{Value, json};

use crate::common::*;

fn striped(size: u8) -> String {
    (b'A'..b'A' + size)
        .map(|letter| char::from(letter).to_string().repeat(size.into()) + "\n")
        .collect()
}

fn counted(shell: &Shell, board: &str, flags: &str) -> [Value; 2] {
    let row = &shell.pipe(board, &format!("count stars - {flags} --json")).rows()[0];
    [row["count"].clone(), row["count_up_to_symmetry"].clone()]
}

#[test]
fn rows_for_regions_give_the_known_counts() {
    let shell = Shell::new();
    // Permutations with no neighbours in succession (OEIS A002464). Rows stay rows under four symmetries.
    for engine in ["sat", "backtracking", "mrv", "exact-cover"] {
        assert_eq!(counted(&shell, &striped(6), &format!("--engine {engine}"))[0], "90");
    }
    let by_search = counted(&shell, &striped(7), "--engine mrv");
    assert_eq!((&by_search[0], &by_search), (&json!("646"), &counted(&shell, &striped(7), "")));
    assert_eq!(counted(&shell, &striped(8), "--stars 2"), ["2", "1"]);
    assert_eq!(
        counted(&shell, &striped(9), "--stars 2"),
        counted(&shell, &striped(9), "--stars 2 --engine mrv")
    );
    shell.pipe(&striped(15), "solve stars - --stars 4").exits(1).says("at least 16 rows");
}

/// The ways to put one star in each row from `columns.len()` on.
fn brute_force(regions: &[Vec<u8>], columns: &[usize]) -> usize {
    let Some(row) = regions.get(columns.len()) else { return 1 };
    let fits = |&column: &usize| {
        columns.last().is_none_or(|last| last.abs_diff(column) > 1)
            && columns
                .iter()
                .zip(regions)
                .all(|(&other, above)| other != column && above[other] != row[column])
    };
    (0..row.len())
        .filter(fits)
        .map(|column| brute_force(regions, &[columns, &[column]].concat()))
        .sum()
}

#[test]
fn random_regions_count_as_brute_force_does() {
    let (shell, mut random) = (Shell::new(), rand_chacha::ChaCha8Rng::seed_from_u64(1));
    for size in (4..8).cycle().take(12) {
        let region =
            |row: u8, column: u8, other: u8| b'A' + if row == column { row } else { other };
        let regions: Vec<Vec<u8>> = (0..size)
            .map(|row| {
                (0..size).map(|column| region(row, column, random.random_range(0..size))).collect()
            })
            .collect();
        let board = String::from_utf8(regions.join(&b'\n')).unwrap();
        assert_eq!(
            counted(&shell, &board, "")[0],
            brute_force(&regions, &[]).to_string(),
            "{board}"
        );
    }
}

#[test]
fn generated_puzzles_have_one_solution() {
    let shell = Shell::new();
    for arguments in ["1", "4", "8 --seed 3", "9 --stars 2"] {
        let board = shell.run(&format!("generate stars {arguments}")).exits(0).out;
        assert_eq!(counted(&shell, &board, "--engine mrv")[0], "1", "{board}");
        assert!(!shell.pipe(&board, "solve stars -").err.contains("several parts"));
    }
    shell.run("generate stars 7 --stars 2").exits(2).says("at least 8 rows");
}

#[test]
fn boards_read_as_people_save_them() {
    let shell = Shell::new();
    let solution = |board: &str| {
        shell.pipe(board, "solve stars - --unique --json").exits(0).rows()[0]["solution"].clone()
    };
    for saved in [
        "BABB\nBBBB\nCCDD\nCCDD",
        "Puzzle\r\n\r\n2 1 2 2\r\n2 2 2 2\r\n3 3 4 4\r\n3 3 4 4\r\n",
        "Easy\nBABB\nBBBB\nCCDD\nCCDD\nby me",
        "My puzzle;;;;\n20;1;20;20.0;\n20;20;20;20;\n3;3;4;4;\n3;3;4;4;\n;;;;",
        "array([[1, 0, 1, 1],\n [1, 1, 1, 1],\n [2, 2, 3, 3],\n [2, 2, 3, 3]])",
        "stars 1\n1011\n1111\n2233\n2233",
    ] {
        assert_eq!(solution(saved), json!([[1, 2], [2, 4], [3, 1], [4, 3]]), "{saved}");
    }
    for (damaged, words) in [
        ("BABB\nBBB\nCCDD\nCCDD", "line 2: this row has 3 squares"),
        ("BAB\nBBBB\nCCDD\nCCDD", "line 1: this row has 3 squares"),
        ("BABB\nBBBB\nCCDD", "ends after 3 rows"),
        ("BABB\nBBBB\nCCDD\nCCDD\n\nBABB", "line 6: this is row 5"),
        ("BABB\nBBBB\nCCDD\nCCD0", "or `0`, in row 4, column 4"),
        ("", "no board found"),
    ] {
        shell.pipe(damaged, "solve stars -").exits(2).says(words);
    }
}

#[test]
fn the_checker_and_explain_name_the_rules() {
    let shell = Shell::new();
    for (solution, code, words) in [
        ("r1c2 r2c4 r3c1 r4c3", 0, "valid"),
        (".Q..\n...Q\nQ...\n..Q.", 0, "valid"),
        ("3,1,4,2", 1, "region A needs 1 star, but has 0"),
        ("[[1,2],[2,3],[3,1],[4,4]]", 1, "row 1, column 2 and row 2, column 3 touch"),
        ("r1c2 r2c4 r3c1", 1, "row 4 needs 1 star"),
    ] {
        shell
            .pipe(solution, "check stars BABB/BBBB/CCDD/CCDD --solution -")
            .exits(code)
            .says(words);
    }
    shell
        .run("explain stars ABCC/CCCC/DDDD/DDDD")
        .exits(0)
        .says("region A (at r1c1) holds exactly 1 star");
}

const TWO_STARS: &str = "ABBBBBCCDD\nAABBEECDDD\nAEBEEECCCD\nAEEEDEECDD\nEEDDDDFFFD\n\
                         EGGGGDDDDD\nGGGDDDDDDD\nHHHDDDDDDD\nHDDDIDDDDJ\nHDIIIDDJJJ\n";

#[test]
fn the_number_of_stars_is_read_wherever_it_is_stated() {
    // With rows for regions no number gives one solution, so only the line can make it 2.
    let read = |text: String| puzzlesat::Stars::from_text(&text, &options(|_| {}));
    let board = striped(9);
    for line in [
        "9\n2",
        "9 9 2",
        "9,2",
        "2",
        "2★",
        "9x9/2*",
        "Stars: 2",
        "# 9x9, two stars",
        "A 2-star one",
    ] {
        assert_eq!(read(format!("{line}\n{board}")).unwrap().stars(), 2, "{line}");
        assert_eq!(read(format!("{board}{line}")).unwrap().stars(), 2, "{line}");
    }
    for line in ["", "9 9", "Puzzle 2", "Difficulty: 2 stars", "*****"] {
        assert_eq!(read(format!("{line}\n{board}")).unwrap().stars(), 1, "{line}");
    }
    for (line, words) in [
        ("9 8", "line 1: `9 8` is not the size"),
        ("37", "line 1: `37`"),
        ("★★", "line 1: `★★`"),
        ("9 9 2\n# stars 1", "line 2: this is a second number"),
    ] {
        let message = read(format!("{line}\n{board}")).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn an_unstated_number_is_the_least_with_one_solution() {
    let shell = Shell::new();
    let ran = shell.pipe(TWO_STARS, "solve stars - --unique --json").says("2 stars is the least");
    assert_eq!([&ran.rows()[0]["stars"], &ran.rows()[0]["unique"]], [&json!(2), &json!(true)]);
    assert_eq!(counted(&shell, TWO_STARS, "")[0], "1");
    shell.write("two.txt", TWO_STARS);
    let solved = shell.run("solve stars two.txt").says("# 2 stars").out;
    shell.pipe(&solved, "check stars two.txt --solution -").exits(0);
    assert!(shell.run("dimacs stars two.txt").out.contains(r#""stars":2"#));
    shell.run("solve stars two.txt --stars 1 --unique").says("not unique");
    shell.run("solve stars two.txt --time-limit 0.000001").exits(3);
    let no_time = options(|options| options.time_limit = Some(std::time::Duration::ZERO));
    let stopped = puzzlesat::Stars::from_text(TWO_STARS, &no_time);
    assert!(matches!(stopped, Err(puzzlesat::Error::Stopped)));
}
