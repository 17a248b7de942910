//! FlatZinc that is written by hand. The suite `minizinc` has what MiniZinc writes.

use puzzlesat::FlatZinc;

use crate::common::*;

/// The outputs of every solution, sorted.
fn solutions(text: &str) -> Vec<Vec<i64>> {
    let model: FlatZinc = format!("{text} solve satisfy;").parse().unwrap();
    let mut all: Vec<_> =
        listed(&model, &options(|_| {})).iter().map(|each| each.outputs().concat()).collect();
    all.sort();
    all
}

#[test]
fn arithmetic_is_that_of_minizinc() {
    let pairs = || (-3..=3i64).flat_map(|x| (-3..=3i64).map(move |y| [x, y]));
    let power = |x: i64, y: i64| match y {
        0.. => Some(x.pow(y as u32)),
        _ => 1i64.checked_div(x.pow(-y as u32)),
    };
    type Function = fn(i64, i64) -> Option<i64>;
    let functions: [(_, Function); 4] = [
        ("div", i64::checked_div),
        ("mod", i64::checked_rem),
        ("times", i64::checked_mul),
        ("pow", power),
    ];
    for (name, function) in functions {
        for (domain, annotation) in [("int", ""), ("-2..4", ""), ("-2..4", ":: defines_var(z)")] {
            let all = pairs().filter_map(|[x, y]| Some(vec![x, y, function(x, y)?]));
            let all =
                Vec::from_iter(all.filter(|row| domain == "int" || (-2..=4).contains(&row[2])));
            let model = format!(
                "var -3..3: x :: output_var; var -3..3: y :: output_var;
                 var {domain}: z :: output_var; constraint int_{name}(x, y, z) {annotation};"
            );
            assert_eq!(solutions(&model), all, "{model}");
        }
    }
}

#[test]
fn declarations_keep_their_meaning() {
    for (model, values) in [
        ("var 1..3: x :: output_var; var 1..9: y; constraint int_lt(x, y);", &[1, 2, 3][..]),
        ("var 1..9: y; var {2, 0xA, 0o7}: x :: output_var = y;", &[2, 7]),
        ("var 1..9: x :: output_var; array [1..2] of var 8..12: a = [x, 12];", &[8, 9]),
        ("var 1..9: x :: output_var; var 2..1: empty;", &[]),
        ("var int: x :: output_var; constraint int_lt(-2, x); constraint int_lin_le([2], [x], 1);", &[-1, 0]),
        ("var 1..5: y; var int: x :: output_var; constraint int_div(y, 2, x);", &[0, 1, 2]),
        (
            "var 0..9: x :: output_var; var {3, 8, 9}: y; % y = 2 x + 1
             constraint int_lin_eq([2, -1], [x, y], -1) :: defines_var(y) :: a(\"; \\\")\", [b(1.5e-3)]);",
            &[1, 4],
        ),
        (
            "var -2..2: x :: output_var; var -2..2: y;
             constraint int_abs(x, y) :: defines_var(y); constraint int_abs(y, x) :: defines_var(x);",
            &[0, 1, 2],
        ),
    ] {
        assert_eq!(solutions(model).concat(), values, "{model}");
    }
}

#[test]
fn bad_input_gets_its_line_and_cause() {
    for (item, cause) in [
        ("var float: y;", "floats are not supported"),
        ("var 0.0..1.0: y;", "floats are not supported"),
        ("var set of 1..3: y;", "set variables"),
        ("var int: y;", "`y` has no bounds"),
        ("var 1..3: x;", "declared twice"),
        ("var 1..99999999999999999999: y;", "no number from"),
        ("array [1..2] of int: a = [1];", "does not fit `a`"),
        ("constraint int_eq(x, y);", "`y` is not declared"),
        ("constraint int_eq(x);", "wrong number of arguments"),
        ("constraint int_eq(x 1);", "expected `)`, not `1`"),
        ("constraint bool_not(x, true);", "argument 1 of `bool_not` must be a Boolean"),
        ("constraint int_lin_le([1], [x, x], 1);", "wrong lengths"),
        ("constraint int_lin_le([1000000000000000000], [x], 1);", "could reach 2^59"),
        ("constraint gecode_nooverlap(x);", "is not known"),
        (&format!("constraint int_eq(x, 1) :: a{};", "([".repeat(100_000)), "closing bracket"),
    ] {
        let read = format!("var 1..9: x;\n{item}\nsolve satisfy;").parse::<FlatZinc>();
        let message = read.unwrap_err().to_string();
        assert!(message.starts_with("line 2: ") && message.contains(cause), "{message}");
    }
}

const PAIR: &str = "var 1..3: a; var 1..3: b; var 2..6: sum;
array [1..2] of var int: x :: output_array([0..1]) = [a, b];
constraint int_lt(a, b);
constraint int_lin_eq([1, 1, -1], [a, b, sum], 0) :: defines_var(sum);
constraint int_ne(sum, 4);
";

#[test]
fn jobs_speak_in_the_models_names() {
    let shell = Shell::new();
    shell.write("best.fzn", format!("{PAIR}solve maximize sum;"));
    let best = shell.json("solve flatzinc best.fzn", 0);
    assert_eq!(
        (&best["solution"], &best["objective"]),
        (&serde_json::json!({"x": [2, 3]}), &5.into())
    );
    for (solution, code, words) in
        [("1 2", 0, "valid"), ("2 1", 1, "int_lt(x[0], x[1]) on line 3"), ("1 3", 1, "no values")]
    {
        shell.pipe(solution, "check flatzinc best.fzn --solution -").exits(code).says(words);
    }
    shell.write("none.fzn", format!("{PAIR}constraint int_le(b, 1);\nsolve satisfy;"));
    let clash =
        shell.run("explain flatzinc none.fzn").says("line 3").says("int_le(x[1], 1) on line 6");
    assert!(!clash.out.contains("int_ne"), "{}", clash.out);
}

#[test]
fn a_search_is_called_complete_only_if_it_is() {
    let shell = Shell::new();
    let [low, high] = ["1, 2", "2, 3"].map(|x| format!("x = array1d(0..1, [{x}]);\n----------\n"));
    let run = |flags: &str, end: &str| {
        shell.pipe(&format!("{PAIR}{end};"), &format!("fzn {flags} -")).exits(0).out
    };
    for flags in ["", "-n 1"] {
        assert!([&low, &high].contains(&&run(flags, "solve satisfy")));
    }
    let all = run("-a", "solve satisfy");
    assert!(
        [format!("{low}{high}==========\n"), format!("{high}{low}==========\n")].contains(&all)
    );
    assert_eq!(run("", "solve minimize sum"), format!("{low}==========\n"));
    assert_eq!(run("-a", "constraint int_eq(a, 3); solve satisfy"), "=====UNSATISFIABLE=====\n");
}
