//! The `corpus` suite: public cases with published answers, in the folder `PUZZLESAT_CORPUS`.
//! Run it with `cargo test --release --test corpus`.
//!
//! The cases are other people's files, and are not in this repository. `bench/main.py` reads them too.
//!
//! | Folder | Holds | From |
//! |---|---|---|
//! | `queens/` | 24 blocked boards, and `index.csv` with `file,answer` | CSPLib problem 80 (Gent, Jefferson, Nightingale; ASP Competition), CC BY 4.0 |
//! | `stars/` | 21 Star Battles, and `index.csv` with `file,stars,solution` | The setters at janko.at, through SmilingWayne/puzzlekit-dataset |
//! | `genres/` | 240 pencil puzzles with their solutions, and links | The setters at janko.at, through SmilingWayne/puzzlekit-dataset; the setters that `links.csv` names, through approximatelabs/pencil-puzzle-bench |
//! | `sudoku/9x9/` | Lists | Gordon Royle; magictour; the Enjoy Sudoku forum; Project Euler; David Radcliffe; Tom Dillon |
//! | `sudoku/formats/` | Files of other programs | Richard Lawrence; SadMan Software; qqwing users; OpenSudoku; Fantomas42 |
//! | `sudoku/large/` | 12x12 to 225x225 | TU Dresden; rkkautsar; bitRAKE; ahenshaw; Colin Hong; Hakan Kjellerstrand |
//! | `sudoku/variants/` | 20 killers, 20 jigsaws and 35 f-puzzles links, and `index.csv` with `file,solution,credit` | The setters at janko.at, through SmilingWayne/puzzlekit-dataset; the setters that the index names, through the tests of dclamage/SudokuSolver |
//! | `sudoku/hard25/` | Ten 25x25 | Huw Lloyd and Martyn Amos |
//! | `packing/` | `index.csv` with `file,bin,goal,answer,certainty`, and `random100.csv` | |
//! | `packing/fit/` | Whether all pieces fit | Clautiaux, Carlier and Moukrim |
//! | `packing/strip/` | Strips | Hopper and Turton; Beasley; Christofides and Whitlock; Bengtsson |
//! | `packing/value/` | Knapsacks | Beasley; Christofides and Whitlock; Fekete and Schepers; Hadjiconstantinou |
//! | `packing/bins/` | Bin packings | Berkey and Wang |
//! | `packing/perfect/` | Strips 200 wide, without waste at height 200 | Hopper |
//! | `packing/knapsack/` | Larger knapsacks, and `index.csv` with `file,bin` | Egeblad and Pisinger |
//! | `packing/saw/` | Bin packings for a saw, and `index.csv` with `file,bin,best_three_stage` | Berkey and Wang; Martello and Vigo; values from PackingSolver's tables |
//! | `packing/cutlists/` | Real cut lists | SdWa5/3d; HotBlaster/PanelCut; bdfinst/cutlist; fkcurrie/plywood-nesting; ROADEF 2018 |
//! | `dimacs/` | Formulas with quirks | SATLIB; the DIMACS challenge; CaDiCaL's tests |

mod common;

use std::path::PathBuf;

use common::*;
use serde_json::Value;

fn corpus(path: &str) -> PathBuf {
    let root = std::env::var_os("PUZZLESAT_CORPUS")
        .expect("set PUZZLESAT_CORPUS to the folder of public cases");
    std::fs::canonicalize(root).unwrap().join(path)
}

fn files(folder: &str) -> Vec<String> {
    let names = corpus(folder)
        .read_dir()
        .unwrap()
        .map(|entry| format!("{folder}/{}", entry.unwrap().file_name().display()));
    names.collect()
}

fn lines(path: &str, separator: char) -> Vec<Vec<String>> {
    std::fs::read_to_string(corpus(path))
        .unwrap()
        .lines()
        .map(|line| line.split(separator).map(str::to_owned).collect())
        .collect()
}

fn rows(arguments: &str, path: &str) -> Vec<Value> {
    let shell = Shell::new();
    let mut command = shell.command(&format!("{arguments} --json"));
    command.arg(corpus(path));
    finish(command, "").rows()
}

fn digits(row: &Value) -> String {
    row["solution"].to_string().chars().filter(char::is_ascii_digit).collect()
}

#[test]
fn blocked_boards_are_decided_as_published() {
    for case in &lines("queens/index.csv", ',')[1..] {
        assert_eq!(
            rows("solve queens", &format!("queens/{}", case[0]))[0]["status"],
            case[1],
            "{}",
            case[0]
        );
    }
}

#[test]
fn star_battles_have_their_published_solutions_and_no_other() {
    for case in &lines("stars/index.csv", ',')[1..] {
        let row = &rows(
            &format!("solve stars --unique --stars {}", case[1]),
            &format!("stars/{}", case[0]),
        )[0];
        let stars = row["solution"]
            .as_array()
            .unwrap()
            .iter()
            .map(|star| format!("r{}c{}", star[0], star[1]));
        assert_eq!(stars.collect::<Vec<_>>().join(" "), case[2].trim(), "{}", case[0]);
        assert_eq!(row["unique"], true, "{}", case[0]);
    }
}

#[test]
fn sudoku_lists_have_their_published_answers() {
    for (name, puzzles) in [
        ("royle17_first5000.txt", 5000),
        ("puzzles3_magictour_top1465", 1465),
        ("puzzles6_forum_hardest_1106", 375),
    ] {
        let rows = rows("solve sudoku --unique", &format!("sudoku/9x9/{name}"));
        assert_eq!(rows.iter().filter(|row| row["unique"] == true).count(), puzzles, "{name}");
    }
    let euler = rows("solve sudoku", "sudoku/9x9/p096_sudoku.txt");
    assert_eq!(
        euler.iter().map(|row| digits(row)[..3].parse::<u32>().unwrap()).sum::<u32>(),
        24702
    );
    for (path, separator, skipped, arguments) in [
        ("sudoku/9x9/kaggle_3m_sample.csv", ',', 1, "solve"),
        ("sudoku/formats/solution_expert.csv", ',', 1, "solve"),
        ("sudoku/9x9/tdoku_test_puzzles", ':', 0, "count"),
    ] {
        let answer = |row: &Value| row["count"].as_str().map_or_else(|| digits(row), str::to_owned);
        let published: Vec<String> =
            lines(path, separator)[skipped..].iter().map(|line| line[1].clone()).collect();
        assert_eq!(
            rows(&format!("{arguments} sudoku"), path).iter().map(answer).collect::<Vec<_>>(),
            published,
            "{path}"
        );
    }
}

#[test]
fn variant_sudoku_have_their_published_solutions_and_no_other() {
    let cases = lines("sudoku/variants/index.csv", ',');
    assert_eq!(cases[1..].len(), 75);
    for case in &cases[1..] {
        let row = &rows("solve sudoku --unique", &format!("sudoku/variants/{}", case[0]))[0];
        assert_eq!((&digits(row), &row["unique"]), (&case[1], &Value::Bool(true)), "{}", case[0]);
    }
}

#[test]
fn every_sudoku_file_is_read_and_decided() {
    for path in ["sudoku/formats", "sudoku/large", "sudoku/hard25"].into_iter().flat_map(files) {
        let expected = if path.ends_with("table12-1.txt") { "unsatisfiable" } else { "solved" };
        let rows = rows("solve sudoku --time-limit 600", &path);
        assert!(!rows.is_empty() && rows.iter().all(|row| row["status"] == expected), "{path}");
    }
}

#[test]
fn no_packing_answer_or_bound_contradicts_the_index() {
    for case in &lines("packing/index.csv", ',')[1..] {
        let [file, bin, goal, answer, _] = &case[..] else { panic!("{case:?}") };
        let limit = if goal == "all" { 600 } else { 1 };
        let row = &rows(
            &format!("solve pack --bin {bin} --goal {goal} --time-limit {limit}"),
            &format!("packing/{file}"),
        )[0];
        if goal == "all" {
            assert_eq!(row["status"], *answer, "{file}");
            continue;
        }
        let [objective, bound] = ["objective", "bound"].map(|key| row[key].as_u64().unwrap());
        match answer.strip_prefix("<=") {
            Some(best_known) => assert!(bound <= best_known.parse().unwrap(), "{file}"),
            None => assert!(
                (objective.min(bound)..=objective.max(bound)).contains(&answer.parse().unwrap()),
                "{file}"
            ),
        }
    }
}

#[test]
fn cut_lists_pack_and_the_random_hundred_fit() {
    for path in files("packing/cutlists") {
        let row =
            &rows("solve pack --bin 3000x2000mm --rotate --goal bins --time-limit 1", &path)[0];
        assert_eq!(row["unplaced"], serde_json::json!([]), "{path}");
    }
    assert_eq!(
        rows("solve pack --bin 1000x1000 --engine sat", "packing/random100.csv")[0]["objective"],
        100
    );
    assert_eq!(rows("solve pack --bin 60x60", "packing/random100.csv")[0]["objective"], 82);
}

#[test]
fn dimacs_files_are_decided_as_published() {
    for path in files("dimacs") {
        let has_none = ["aim-100", "dubois20", "hole6", "pret60_25", "uuf50", "false"]
            .iter()
            .any(|name| path.contains(name));
        assert_eq!(
            rows("solve cnf", &path)[0]["status"],
            if has_none { "unsatisfiable" } else { "solved" },
            "{path}"
        );
    }
    assert_eq!(rows("count cnf", "dimacs/aim-50-1_6-yes1-4.cnf")[0]["count"], "1");
}

/// Follows the hints for a file's puzzles, and holds each against the solution. The hardest take
/// seconds each, so a walk is cut short unless `PUZZLESAT_HINT_SECONDS` gives it more time.
fn assert_hints_are_sound(puzzle: &str, path: &str) {
    let usual = if path.contains("9x9") { "0.03" } else { "0.3" };
    let seconds = std::env::var("PUZZLESAT_HINT_SECONDS").unwrap_or(usual.to_owned());
    let mut steps =
        rows(&format!("hint {puzzle} --all --time-limit {seconds}"), path).into_iter().peekable();
    for solved in rows(&format!("solve {puzzle}"), path) {
        let holds = |at: &Value| {
            let [row, column] = ["row", "column"].map(|key| at[key].as_u64().unwrap() as usize);
            match puzzle {
                "sudoku" => solved["solution"][row - 1][column - 1] == at["value"],
                _ => solved["solution"]
                    .as_array()
                    .unwrap()
                    .contains(&serde_json::json!([row, column])),
            }
        };
        let mut status = Value::Null;
        while let Some(step) = steps.next_if(|step| step["instance"] == solved["instance"]) {
            let all = |key: &str| step[key].as_array().unwrap().iter();
            assert!(all("places").all(holds) && !all("removes").any(holds), "{step}");
            status = step["status"].clone();
        }
        assert!(
            status == solved["status"] || status == "ambiguous" || status == "stopped",
            "{}: {status}",
            solved["instance"]
        );
    }
}

#[test]
fn no_hint_contradicts_a_solution() {
    let variants =
        ["killer", "jigsaw", "fpuzzles"].map(|kind| files(&format!("sudoku/variants/{kind}")));
    let lists = files("sudoku/9x9").into_iter().chain(["sudoku/rated.txt".to_owned()]);
    for path in lists.chain(variants.concat()).filter(|path| !path.ends_with("index.csv")) {
        assert_hints_are_sound("sudoku", &path);
    }
    for case in &lines("stars/index.csv", ',')[1..] {
        assert_hints_are_sound(
            &format!("stars --stars {}", case[1]),
            &format!("stars/{}", case[0]),
        );
    }
}

#[test]
fn grades_follow_the_published_ratings() {
    let theirs =
        lines("sudoku/rated.txt", ' ').into_iter().map(|line| line[1].parse::<f64>().unwrap());
    let ours = rows("grade sudoku", "sudoku/rated.txt");
    let is_near =
        |(row, theirs): &(&Value, f64)| (row["rating"].as_f64().unwrap() - theirs).abs() < 0.25;
    assert!(ours.iter().zip(theirs).filter(is_near).count() >= ours.len() * 9 / 10);
}

#[test]
fn bit_masks_agree_with_sat_on_the_lists() {
    for path in files("sudoku/9x9") {
        let [masks, sat] = ["bitmask", "sat"].map(|engine| {
            let counts = rows(&format!("count sudoku --engine {engine}"), &path);
            counts.iter().map(|row| row["count"].clone()).collect::<Vec<_>>()
        });
        assert_eq!(masks, sat, "{path}");
    }
}

/// The rows of `genres/FILE`; with `GENRE=NAME`, only those of that one.
fn of_genres(file: &str) -> Vec<Vec<String>> {
    let mut all = lines(&format!("genres/{file}"), ',').split_off(1);
    all.retain(|case| std::env::var("GENRE").ok().is_none_or(|name| name == case[0]));
    assert!(!all.is_empty());
    all
}

#[test]
fn pencil_puzzles_have_their_published_solutions() {
    let (shell, mut stopped) = (Shell::new(), Vec::new());
    for case in of_genres("index.csv") {
        let (genre, file) = (&case[0], format!("genres/{}", case[1]));
        let published = corpus(&file.replace(".txt", ".solution"));
        std::fs::copy(published, shell.path("published.txt")).unwrap();
        std::fs::copy(corpus(&file), shell.path("puzzle.txt")).unwrap();
        // Where the published solution is valid and there is just one, the two are the same.
        for instance in ["puzzle.txt", &case[8]].into_iter().filter(|word| !word.is_empty()) {
            let checked = shell.run(&format!("check {genre} {instance} --solution published.txt"));
            assert_eq!(checked.code, 0, "{file} {instance}: {}{}", checked.out, checked.err);
        }
        let row = &rows(&format!("solve {genre} --unique --time-limit 10 --threads 1"), &file)[0];
        match row["status"].as_str() {
            Some("stopped") => stopped.push(file),
            Some("solved") => assert!(row["unique"] == true || case[4] != "yes", "{file}"),
            _ => panic!("{file}: {row}"),
        }
    }
    assert!(stopped.len() <= 6, "{stopped:?}");
}

#[test]
fn posted_links_have_one_solution() {
    let shell = Shell::new();
    for case in of_genres("links.csv") {
        let row = shell.json(&format!("solve link {} --unique", case[1]), 0);
        assert_eq!(row["unique"], true, "{}", case[1]);
    }
}
