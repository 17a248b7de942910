//! `check` on whole lists and batches, and on packings that we would not make ourselves.

use crate::common::*;

fn verdicts(ran: &Ran) -> Vec<bool> {
    let verdicts = ran.out.lines().filter(|line| line.ends_with("(checker)"));
    verdicts.map(|line| !line.contains("invalid")).collect()
}

#[test]
fn every_solution_of_a_list_is_judged() {
    let shell = Shell::new();
    let pack = format!("pack --bin 4x4 {FIVE_PIECES}");
    for (instance, count) in [("queens 6", 4), ("sudoku 12343412........", 4), (&pack, 2)] {
        for format in ["--json", "--format line", "--format board", "--format matrix"] {
            let listed = shell.run(&format!("list {instance} {format}")).exits(0).out;
            let checked = shell.pipe(&listed, &format!("check {instance} --solution -")).exits(0);
            assert_eq!(verdicts(&checked), vec![true; count], "{instance} {format}");
        }
    }
    for list in ["{\"solution\":[2,4,1,3]}\n{\"solution\":[1,2,3,4]}", "2,4,1,3\n1,2,3,4"] {
        let checked = shell.pipe(list, "check queens 4 --solution -").exits(1);
        assert_eq!(verdicts(&checked), [true, false]);
    }
}

#[test]
fn several_instances_are_paired_with_their_solutions() {
    let shell = Shell::new();
    shell.run("generate sudoku --puzzles 3 --seed 1 -o three.txt").exits(0);
    for instances in ["queens 4..6", "sudoku three.txt"] {
        for format in ["--json", "--format line", "--format board", "--format matrix"] {
            let solved = shell.run(&format!("solve {instances} {format}")).exits(0).out;
            let checked = shell.pipe(&solved, &format!("check {instances} --solution -")).exits(0);
            assert_eq!(verdicts(&checked), [true; 3], "{instances} {format}");
        }
    }
    let solved = shell.run("solve queens 4..6 --json").out;
    shell.pipe(&solved, "check queens 4..5 --solution -").exits(2).says("more solutions");
    shell.pipe(&solved, "check queens 4..7 --solution -").exits(2).says("for 7: there is no");
}

#[test]
fn a_packing_may_lie_between_the_steps_of_its_sizes() {
    let shell = Shell::new();
    for (x, code, words) in [
        ("2.5", 0, "valid"),
        ("1.99", 1, "overlap"),
        ("3.01", 1, "not wholly inside"),
        ("-1", 1, "not wholly inside"),
        ("2.0000000000004", 2, "round them"),
    ] {
        let packing = format!("2x2@0,0,2,2; 2x2@{x},0,2,2");
        shell.pipe(&packing, "check pack --bin 5x4 2x2:2 --solution -").exits(code).says(words);
    }
}
