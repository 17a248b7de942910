//! DIMACS out and in.

use puzzlesat_encodings::dimacs::{self, Answer, Header};
use puzzlesat_encodings::{Amo, Assignment, Lit, Model, Rule};

static RULE: Rule = Rule::new("rule", "a test rule");

fn numbers<'a>(lits: impl IntoIterator<Item = &'a Lit>) -> Vec<i64> {
    lits.into_iter().map(|lit| lit.to_dimacs()).collect()
}

fn clauses(text: &str) -> Vec<Vec<i64>> {
    dimacs::read(text).unwrap().formula.clauses().map(numbers).collect()
}

#[test]
fn a_dump_reads_back_with_its_header_and_projection() {
    let mut model = Model::new();
    let dense = model.grid("dense", [("row", 2), ("column", 40)]);
    let sparse = model.sparse("sparse", [("row", 9), ("column", 9)], [[0, 1], [0, 2], [8, 8]]);
    model.decide(RULE.at([]), (0..40).map(|column| dense.lit([1, column])));
    model.at_most_one(RULE.at([]), sparse);
    let header = Header::new("toy", "100% naïve\n text ".repeat(9), model.map().clone());
    let mut bytes = Vec::new();
    dimacs::write(&model, Amo::LADDER.into(), &header, true, &|| false, &mut bytes).unwrap();
    let text = String::from_utf8(bytes).unwrap();

    assert!(text.lines().filter(|line| line.starts_with('c')).all(|line| line.len() <= 78));
    assert!(text.contains("c var 83 sparse row=9 column=9\n"));
    let read = dimacs::read_header(&text).unwrap();
    assert_eq!(read, header);
    let chosen: Vec<[usize; 2]> =
        Assignment::new(&read.map, &[true; 83]).chosen("sparse").collect();
    assert_eq!(chosen, [[0, 1], [0, 2], [8, 8]]);
    let problem = dimacs::read(&text).unwrap();
    assert!(problem.warnings.is_empty());
    assert_eq!(numbers(&problem.projection.unwrap()), Vec::from_iter(41..=80));
}

#[test]
fn damaged_and_future_headers_are_refused() {
    for text in [
        "p cnf 1 0\n",
        "c puzzlesat-format 3\n",
        "c puzzlesat-format 1\nc block a first=2 count=1 i=1\n",
        "c puzzlesat-format 1\nc block a first=1 count=2 i=9\nc cells 4\n",
        "c puzzlesat-format 1\nc block a first=1 count=2 i=9\nc cells 0-99999999999\n",
    ] {
        assert!(dimacs::read_header(text).is_err(), "{text}");
    }
}

#[test]
fn quirks_of_published_files_read_like_clean_ones() {
    for text in [
        "p cnf 3 2\n1 -2 0\n3 0\n",
        "\u{feff}c hello\r\np  cnf\t3 2 \r\n 1\t-2\r\n0 3 0\r\n%\r\n0\r\n",
        "p cnf 3 2\n1 -2 0\nc independent of all\n3",
    ] {
        assert_eq!(clauses(text), [vec![1, -2], vec![3]], "{text}");
    }
    assert_eq!(clauses("p cnf 0 1\n0\n"), [Vec::<i64>::new()]);
    assert_eq!(dimacs::read("p cnf 1 5\n1 2 0\n").unwrap().warnings.len(), 2);
}

#[test]
fn errors_name_their_line() {
    for (text, line) in [
        ("1 2 0\n", 1),
        ("p cnf 2 1\n1 x 0\n", 2),
        ("c\np wcnf 1 1 1\n", 2),
        ("p cnf 1 1\n\n9999999999 0", 3),
    ] {
        assert_eq!(dimacs::read(text).unwrap_err().line, line, "{text}");
    }
}

#[test]
fn answers_come_in_three_forms() {
    for text in
        ["banner\ns SATISFIABLE\nv 1 -2\nv 3 0\n", "SAT\n1 -2 3 0\n", "1 -2 3", "[1, -2, 3]"]
    {
        let Ok(Answer::Satisfiable(lits)) = dimacs::read_answer(text) else { panic!("{text}") };
        assert_eq!(numbers(&lits), [1, -2, 3]);
    }
    assert_eq!(dimacs::read_answer("UNSAT\n"), Ok(Answer::Unsatisfiable));
    assert_eq!(dimacs::read_answer("s UNKNOWN\n"), Ok(Answer::Unknown));
    for text in ["", "s SATISFIABLE\n", "1 0\n2 0\n", "SAT\nUNSAT\n"] {
        assert!(dimacs::read_answer(text).is_err(), "{text}");
    }
}
