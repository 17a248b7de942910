//! Hints, grades, puzzles to order and booklets, and the bitmask engine that makes them quick.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use puzzlesat::ndarray::Array2;
use puzzlesat::{
    Engine, Grade, HintExtent, HintPlan, HintStatus, Hints, Status, Sudoku, SudokuPlan, count,
    grade, hint, list, solve,
};
use serde_json::json;

use crate::common::*;

const SMALL: &str = "1.....2..3.....4";

fn generated(empty: &Sudoku, seed: u64, grade: Option<Grade>) -> Sudoku {
    let mut plan = SudokuPlan::default();
    plan.grade = grade;
    empty.generate(&plan, &options(|options| options.seed = seed)).unwrap()
}

fn all_hints(sudoku: &Sudoku, progress: Option<&Array2<u16>>) -> Hints {
    let mut plan = HintPlan::default();
    (plan.extent, plan.drawings) = (HintExtent::All, 0);
    hint(sudoku, progress, &plan, &options(|_| ())).unwrap()
}

#[track_caller]
fn assert_sound(advice: &Hints, solution: &Array2<u16>) {
    for step in &advice.hints {
        let holds = |at: &puzzlesat::Candidate| solution[(at.row, at.column)] == at.value;
        assert!(step.places.iter().all(holds) && !step.removes.iter().any(holds), "{}", step.text);
        assert!(step.places.len() + step.removes.len() > 0, "{}", step.text);
    }
}

/// The techniques of a walk that must fill every blank, and agree with the solution.
#[track_caller]
fn walk_to_the_end(sudoku: &Sudoku) -> Vec<&'static str> {
    let (advice, solved) =
        (all_hints(sudoku, None), solve_unique(sudoku, &options(|_| ())).unwrap());
    assert_eq!((advice.status, solved.unique), (HintStatus::Solved, Some(true)));
    assert_sound(&advice, &solved.solution.unwrap());
    let placed: usize = advice.hints.iter().map(|step| step.places.len()).sum();
    assert_eq!(placed, sudoku.clues().iter().filter(|&&clue| clue == 0).count());
    advice.hints.iter().map(|step| step.technique).collect()
}

#[test]
fn hints_solve_random_puzzles_by_every_family_of_techniques() {
    let puzzles = (0..120).map(|seed| generated(&Sudoku::empty(9).unwrap(), seed, None));
    let used: BTreeSet<&str> = puzzles.flat_map(|sudoku| walk_to_the_end(&sudoku)).collect();
    for technique in [
        "hidden single",
        "naked single",
        "locked candidates (pointing)",
        "locked candidates (claiming)",
        "naked pair",
        "hidden pair",
        "X-wing",
        "skyscraper",
        "XY-wing",
        "unique rectangle",
        "alternating inference chain",
    ] {
        assert!(used.contains(technique), "{technique} is not among {used:?}");
    }
}

#[test]
fn hints_and_the_generator_heed_any_boxes_and_rules() {
    let empty = |size, rules| Sudoku::empty(size).unwrap().with_rules(rules).unwrap();
    for (seed, empty) in (0..).zip([
        empty(8, ""),
        empty(16, ""),
        Sudoku::with_boxes(Array2::zeros((6, 6)), 1, 6).unwrap(),
        empty(6, "diagonals"),
        empty(6, "anti-knight"),
        empty(6, "cage 9 r1c1 r1c2 r2c1\nthermo r3c1 r3c2 r4c3\narrow r5c5 r5c6 r6c6"),
    ]) {
        let sudoku = generated(&empty, seed, None);
        assert_eq!(sudoku.rules(), empty.rules());
        walk_to_the_end(&sudoku);
    }
    let refusal =
        empty(4, "odd r1c1\neven r1c1").generate(&SudokuPlan::default(), &options(|_| ()));
    assert!(refusal.unwrap_err().to_string().contains("no grid keeps"));
}

#[test]
fn a_hint_holds_in_every_solution_and_stops_where_they_part() {
    for seed in 0..12 {
        let mut clues = generated(&Sudoku::empty(6).unwrap(), seed, None).clues().clone();
        *clues.iter_mut().find(|clue| **clue != 0).unwrap() = 0;
        let sudoku = Sudoku::new(clues).unwrap();
        let (advice, solutions) = (all_hints(&sudoku, None), listed(&sudoku, &options(|_| ())));
        assert_eq!((advice.status, advice.unique), (HintStatus::Ambiguous, Some(false)));
        solutions.iter().for_each(|solution| assert_sound(&advice, solution));
        let is_fixed = |cell| solutions.iter().all(|other| other[cell] == solutions[0][cell]);
        let fixed =
            sudoku.clues().indexed_iter().filter(|&(cell, &clue)| clue == 0 && is_fixed(cell));
        assert_eq!(advice.hints.iter().map(|step| step.places.len()).sum::<usize>(), fixed.count());
        assert_eq!(all_hints(&sudoku, solutions.last()).status, HintStatus::Solved);
        assert_eq!(grade(&sudoku, &options(|_| ())).unwrap().grade, None);
    }
}

#[test]
fn a_wrong_entry_is_told_from_the_givens() {
    let shell = Shell::new();
    let mistakes = |puzzle: &str, progress: &str| {
        let row = shell.json(&format!("hint sudoku {puzzle} --progress {progress}"), 1);
        assert_eq!(row["status"], "invalid");
        row["mistakes"].clone()
    };
    assert_eq!(mistakes(SMALL, "14....2..3.....4"), json!([{"row": 1, "column": 2}]));
    assert_eq!(mistakes(SMALL, "2.....2..3.....4"), json!([{"row": 1, "column": 1}]));
    // With several solutions, an entry is wrong if none has it, or else entries clash.
    assert_eq!(mistakes("1...............", "12.1............"), json!([{"row": 1, "column": 4}]));
    assert_eq!(
        mistakes("1...............", "12.2....3......."),
        json!([{"row": 1, "column": 2}, {"row": 1, "column": 4}])
    );
    assert_eq!(shell.json("hint sudoku 11..............", 1)["status"], "unsatisfiable");
    let next = shell.json(&format!("hint sudoku {SMALL} --progress .2.............."), 0);
    assert_ne!(next["places"], json!([{"row": 1, "column": 2, "value": 2}]));
    shell
        .run(&format!("hint sudoku {EXAMPLE_SUDOKU} --progress {SMALL}"))
        .exits(2)
        .says("--progress");
    shell.run("hint pack --bin 2x2 1x1").exits(2).says("no hints");
}

#[test]
fn stars_get_hints_from_their_rules_alone() {
    let shell = Shell::new();
    shell.run("generate stars 7 --seed 1 -o stars.txt").exits(0);
    let solved = shell.json("solve stars stars.txt --unique", 0);
    assert_eq!(solved["unique"], true);
    let stars = solved["solution"].as_array().unwrap();
    let (steps, mut placed) = (shell.run("hint stars stars.txt --all --json").exits(0).rows(), 0);
    for (step, key) in steps.iter().flat_map(|step| [(step, "places"), (step, "removes")]) {
        for at in step[key].as_array().unwrap() {
            assert_eq!(
                stars.contains(&json!([at["row"], at["column"]])),
                key == "places",
                "{step}"
            );
            placed += usize::from(key == "places");
        }
        let text = step["text"].as_str().unwrap();
        assert!(text.contains(step["rules"][0].as_str().unwrap()));
        assert!(
            text.starts_with("Since") || text.starts_with("Suppose") && text.contains("broken")
        );
    }
    assert_eq!(placed, 7);
}

#[test]
fn a_hint_that_is_pencilled_in_does_not_come_again() {
    let shell = Shell::new();
    let first = shell.json("hint queens 6 --place 1,2", 0);
    let word = |at: &serde_json::Value| format!("r{}c{}", at["row"], at["column"]);
    let removed: Vec<String> = first["removes"].as_array().unwrap().iter().map(word).collect();
    let next =
        shell.json(&format!("hint queens 6 --place 1,2 --ruled-out {}", removed.join(",")), 0);
    assert!(next["removes"].as_array().unwrap().iter().all(|at| !removed.contains(&word(at))));
    let wrong = shell.json("hint queens 6 --place 1,2 --ruled-out r2c4", 1);
    assert_eq!(wrong["mistakes"], json!([{"row": 2, "column": 4}]));
    // With several solutions, marks are wrong only together.
    shell.run("hint queens 4 --ruled-out r1c2").exits(0);
    shell.run("hint queens 4 --ruled-out r1c2,r1c3").exits(1).says("cannot all be right");
    shell.run(&format!("hint sudoku {SMALL} --ruled-out r1c2=9")).exits(2).says("no place");
    shell.run(&format!("hint sudoku {SMALL} --filled 12")).exits(2).says("r1c2=5");
}

#[test]
fn killers_are_made_to_a_grade_and_solved_by_their_own_techniques() {
    let (shell, mut used) = (Shell::new(), BTreeSet::new());
    for (size, wanted) in [(6, Grade::Easy), (6, Grade::Medium), (6, Grade::Hard), (9, Grade::Easy)]
    {
        let command = format!("generate sudoku --killer --size {size} --grade {wanted} --seed 1");
        let killer: Sudoku = shell.run(&command).exits(0).out.parse().unwrap();
        let rules = killer.rules();
        let caged: Vec<&str> = rules.iter().flat_map(|cage| cage.split(' ').skip(2)).collect();
        assert_eq!((caged.len(), BTreeSet::from_iter(&caged).len()), (size * size, size * size));
        assert!(killer.clues().iter().all(|&clue| clue == 0));
        assert_eq!(grade(&killer, &options(|_| ())).unwrap().grade, Some(wanted));
        used.extend(walk_to_the_end(&killer));
    }
    assert!(used.contains("cage combination") && used.contains("rule of 45"), "{used:?}");
    assert_eq!(shell.json("generate sudoku --killer --size 4 --clues 3", 0)["clues"], 3);
    shell.run("generate sudoku --killer --size 25").exits(2).says("4 to 16");
}

#[test]
fn puzzles_are_made_to_each_grade() {
    let mut ratings = Vec::new();
    for &wanted in Grade::ALL {
        let sudoku = generated(&Sudoku::empty(9).unwrap(), 5, Some(wanted));
        let grading = grade(&sudoku, &options(|_| ())).unwrap();
        assert_eq!(grading.grade, Some(wanted));
        ratings.push(grading.rating);
        if wanted == Grade::Easy {
            assert!(walk_to_the_end(&sudoku).iter().all(|&used| used == "hidden single"));
        }
    }
    assert!(ratings.is_sorted(), "{ratings:?}");
    let shell = Shell::new();
    let made = shell.run("generate sudoku --size 12 --grade easy --seed 1").exits(0).out;
    assert_eq!(shell.pipe(&made, "grade sudoku - --json").exits(0).rows()[0]["grade"], "easy");
    assert_eq!(shell.json("generate sudoku --seed 1", 0)["method"], "bitmask");
    shell.run("generate sudoku --size 4 --grade expert").exits(2).says("no expert puzzle");
}

#[test]
fn a_booklet_numbers_its_puzzles_and_their_answers() {
    let shell = Shell::new();
    shell.run("generate sudoku --puzzles 7 --grade easy --seed 1 -o seven.txt").exits(0);
    shell.run("draw sudoku seven.txt --answers -o week.svg -o week.pdf").exits(0);
    let svg = shell.read("week.svg");
    assert!(
        svg.contains("7. 9x9 Sudoku: easy") && svg.contains("Answers") && svg.contains("3 / 3")
    );
    assert!(std::fs::read(shell.path("week.pdf")).unwrap().starts_with(b"%PDF"));
    shell.run("draw queens 4..5 --answers -o queens.svg").exits(0).says("2 puzzles");
    shell.run("draw queens 4").exits(2).says("-o");
}

#[test]
fn bit_masks_find_the_solutions_that_sat_does() {
    let (masks, sat) = (with_engine(Engine::Bitmask), with_engine(Engine::Sat));
    let mut counts = BTreeSet::new();
    for seed in 0..40 {
        // A clue is dropped, or changed, which mostly leaves no solution.
        let mut clues = generated(&Sudoku::empty(9).unwrap(), seed, None).clues().clone();
        let clue = clues.iter_mut().filter(|clue| **clue != 0).nth(seed as usize % 17).unwrap();
        *clue = [0, *clue % 9 + 1, *clue][seed as usize % 3];
        let sudoku = Sudoku::new(clues).unwrap();
        let expected = count(&sudoku, &sat).unwrap().count.unwrap();
        let found: BTreeSet<Vec<u16>> =
            listed(&sudoku, &masks).into_iter().map(|grid| grid.into_iter().collect()).collect();
        assert_eq!(expected, found.len().into());
        assert_eq!(count(&sudoku, &masks).unwrap().count, Some(expected));
        let solved = solve_unique(&sudoku, &masks).unwrap();
        assert_eq!(
            (solved.method, solved.unique),
            ("bitmask", found.first().map(|_| found.len() == 1))
        );
        counts.insert(found.len().min(2));
    }
    assert_eq!(counts.len(), 3);
    let (mut hurried, empty) = (masks.clone(), Sudoku::empty(9).unwrap());
    hurried.time_limit = Some(std::time::Duration::from_millis(20));
    assert_eq!(count(&empty, &hurried).unwrap().status, Status::Stopped);
    assert_eq!(list(&empty, &masks, |_| ControlFlow::Break(())).unwrap().status, Status::Partial);
    assert!(solve(&Sudoku::empty(6).unwrap(), &masks).is_err());
    assert!(solve(&empty.with_rules("diagonals").unwrap(), &masks).is_err());
}
