//! FlatZinc on the list of puzzles, and random Latin squares in it.

use puzzlesat_solver::run::Run;
use rand::Rng;

use super::FlatZinc;
use crate::jobs::arguments::{Arguments, Kind, Parameter, Source};
use crate::jobs::family::{Description, Entries, Entry, Family, Form, Generated, Label};
use crate::jobs::instance::Instance;
use crate::present::interactive::Panel;
use crate::present::joined;
use crate::puzzle::{Error, Result};

const MAX_SIZE: usize = 200;
/// Latin squares are hardest to complete with about this share of their cells empty.
const HOLES: f64 = 0.42;

pub(crate) struct Models;

const DESCRIPTION: Description = Description {
    name: "flatzinc",
    summary: "Solve any MiniZinc model, compiled to FlatZinc",
    instance: Parameter::new("model", Kind::File, "a FlatZinc file"),
    parameters: &[],
    generator: &[Parameter::new("size", Kind::Word("N"), "The rows of a Latin square to complete")],
    example: "",
    generator_example: "5",
    ending: "fzn",
    has_lists: false,
    patience: None,
};

const TWO_PLUS_TWO: &str = "% TWO + TWO = FOUR
var 1..9: T :: output_var;
var 0..9: W :: output_var;
var 0..9: O :: output_var;
var 1..9: F :: output_var;
var 0..9: U :: output_var;
var 0..9: R :: output_var;
constraint fzn_all_different_int([T, W, O, F, U, R]);
constraint int_lin_eq([200, 20, -98, -1000, -10, -1], [T, W, O, F, U, R], 0);
solve satisfy;
";

const PANEL: Panel = Panel {
    title: "FlatZinc",
    searches: &["mrv", "backtracking", "forward-checking", "arc-consistency"],
    examples: &[("TWO + TWO", &[("model", TWO_PLUS_TWO)])],
    ..Panel::PLAIN
};

impl Family for Models {
    fn description(&self) -> &'static Description {
        &DESCRIPTION
    }

    fn panel(&self) -> &'static Panel {
        &PANEL
    }

    fn read<'a>(&'a self, arguments: &'a Arguments) -> Result<Entries<'a>> {
        let entry = |file: &Source| Entry::new(Label::of(file), file.read(str::parse::<FlatZinc>));
        Ok(Box::new(DESCRIPTION.required(arguments)?.iter().map(entry)))
    }

    fn restore(&self, stored: &str) -> Result<Instance> {
        stored.parse::<FlatZinc>().map(Instance::new)
    }

    /// A cyclic Latin square, shuffled, with holes in it.
    fn generate(&self, arguments: &Arguments, _: Form, run: &Run) -> Result<Generated> {
        let (size, mut rng) = (DESCRIPTION.size_to_generate(arguments)?, run.rng());
        if !(1..=MAX_SIZE).contains(&size) {
            return Err(Error::refused(format!("a Latin square has 1 to {MAX_SIZE} rows")));
        }
        let [rows, columns, symbols] =
            [(); 3].map(|()| rand::seq::index::sample(&mut rng, size, size).into_vec());
        let (mut text, mut cells) = (String::new(), Vec::new());
        for (row, column) in ndarray::indices((size, size)) {
            let mut cell = (1 + symbols[(rows[row] + columns[column]) % size]).to_string();
            if rng.random_bool(HOLES) {
                cell = format!("r{}c{}", row + 1, column + 1);
                text += &format!("var 1..{size}: {cell};\n");
            }
            cells.push(cell);
        }
        text += &format!(
            "array [1..{}] of var int: square :: output_array([1..{size}, 1..{size}]) = [{}];\n",
            cells.len(),
            joined(&cells, ", ")
        );
        let across = cells.chunks(size).map(|row| joined(row, ", "));
        let down = (0..size).map(|column| joined(cells[column..].iter().step_by(size), ", "));
        for line in across.chain(down) {
            text += &format!("constraint fzn_all_different_int([{line}]);\n");
        }
        Ok(Generated::random(size, text + "solve satisfy;\n"))
    }
}
