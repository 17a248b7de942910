//! Every job on every genre of pencil puzzles. The models are held to brute force in the library's
//! own tests.

use crate::common::*;

const SLITHERLINK: &str = "slitherlink 1..3/...3/.32./1..1";

/// As the help lists them.
fn genres(shell: &Shell) -> Vec<String> {
    let help = shell.run("solve --help").out;
    let list = help.split("Pencil puzzles:").nth(1).unwrap().split("\n\n").next().unwrap();
    let words = list.split_whitespace().filter(|word| !["and", "placing:"].contains(word));
    let names = words.filter(|word| word.starts_with(char::is_lowercase));
    let names = Vec::from_iter(names.map(|name| name.trim_end_matches(',').to_owned()));
    assert_eq!(names.len(), 24, "{list}");
    names
}

#[test]
fn a_generated_puzzle_has_one_solution_to_which_hints_lead() {
    let shell = Shell::new();
    for genre in genres(&shell) {
        let size = if ["kenken", "skyscrapers", "hidato"].contains(&&*genre) { "4" } else { "4x6" };
        let made = shell.json(&format!("generate {genre} {size} --seed 1"), 0);
        shell.write("p.txt", made["text"].as_str().unwrap());
        assert_eq!(
            shell.json(&format!("count {genre} p.txt --engine sat"), 0)["count"],
            "1",
            "{made}"
        );
        let hints = shell.run(&format!("hint {genre} p.txt --all --json")).exits(0).rows();
        assert_eq!(hints.last().unwrap()["status"], "solved", "{made}");
        assert!(hints.iter().all(|hint| hint["technique"] != "search"), "{made}");
        let solution = shell.json(&format!("solve {genre} p.txt -o p.svg"), 0)["solution"].clone();
        let found = shell.json(&format!("solve {genre} p.txt --candidates"), 0);
        let only = |cell: &serde_json::Value| cell.as_array().unwrap().len() == 1;
        let rows = found["candidates"].as_array().unwrap();
        assert!(rows.iter().flat_map(|row| row.as_array().unwrap()).all(only), "{found}");
        assert_eq!(rows.len(), solution.as_array().unwrap().len());
    }
}

#[test]
fn a_generated_puzzle_has_its_grade_and_symmetric_clues() {
    let shell = Shell::new();
    for grade in ["easy", "hard"] {
        let made = shell.json(&format!("generate slitherlink 5 --grade {grade} --seed 2"), 0);
        let graded = shell.json(&format!("grade link {}", made["link"].as_str().unwrap()), 0);
        assert_eq!(graded["grade"], grade);
        let cells = made["text"].as_str().unwrap().split_whitespace().skip(2);
        let is_empty = Vec::from_iter(cells.map(|cell| cell == "-"));
        assert!(is_empty.contains(&true) && is_empty.iter().eq(is_empty.iter().rev()), "{made}");
    }
    shell.run("generate slitherlink 2").exits(2).says("3 to 50 rows");
    shell.run("generate kenken 4x5").exits(2).says("is square");
    shell.run("generate masyu 4xfive").exits(2).says("is no size");
}

#[test]
fn clues_are_blamed_and_called_redundant() {
    let shell = Shell::new();
    let blamed = shell.run("explain slitherlink 3.../..../.2../1.03").out;
    assert!(blamed.contains("the clue 0 in row 4, column 3"), "{blamed}");
    assert!(blamed.contains("the clue 3 in row 4, column 4") && !blamed.contains("clue 2"));
    let spare = shell.json("solve nonogram 1x2/1/1/2 --redundant", 0);
    assert_eq!(spare["redundant"].as_array().unwrap().len(), 3, "{spare}");
}

#[test]
fn a_hint_goes_on_from_a_players_marks() {
    let shell = Shell::new();
    shell.run(&format!("hint {SLITHERLINK}")).exits(0).says("the line");
    shell.write("wrong.txt", "x - - -\n- - - -\n- - - -\n- - - -\n");
    shell.run(&format!("hint {SLITHERLINK} --progress wrong.txt")).says("r1c1");
}

#[test]
fn in_a_grid_of_digits_a_one_is_shaded_whatever_its_clue() {
    let shell = Shell::new();
    shell.write("answer.txt", "1 0\n0 0\n");
    shell.run("check hitori 11/23 --solution answer.txt").exits(0);
}

#[test]
fn links_hold_any_genre_or_are_refused_by_name() {
    let shell = Shell::new();
    for puzzle in [SLITHERLINK, "stars BABB/BBBB/CCDD/CCDD", "sudoku 1.....2..3.....4"] {
        let url = shell.run(&format!("convert {puzzle} --to link")).exits(0).out;
        let solution =
            |instance: &str| shell.json(&format!("solve {instance}"), 0)["solution"].clone();
        assert_eq!(solution(&format!("link {}", url.trim())), solution(puzzle));
    }
    for (instance, words) in [
        ("link https://puzz.link/p?tapa/3/3/o", "`tapa`"),
        ("link http://pzv.jp/p.html?masyu/f/3/3/000", "variant `f`"),
        ("link https://puzz.link/p?slither/999/3/0", "1 to 200 rows"),
        ("masyu https://puzz.link/p?slither/3/3/o", "not masyu"),
        ("slitherlink 1../.7./...", "line 2: `7`"),
        ("slitherlink missing/puzzle", "missing/puzzle"),
    ] {
        shell.run(&format!("solve {instance}")).exits(2).says(words);
    }
}
