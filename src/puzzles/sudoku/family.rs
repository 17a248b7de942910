//! Sudoku on the list of puzzles.

use ndarray::Array2;
use puzzlesat_solver::run::Run;

use super::generate::{ClueSymmetry, Made, SudokuPlan, generate};
use super::read::{self, Draft, Zero};
use super::{Sudoku, check_size, killer, rules};
use crate::input::shown;
use crate::jobs::arguments::{Arguments, Kind, Parameter, Source, one_of};
use crate::jobs::family::{Description, Entries, Entry, Family, Form, Generated, Label};
use crate::jobs::instance::Instance;
use crate::present::interactive::Panel;
use crate::present::{About, Layout, Present, counted};
use crate::puzzle::hint::Grade;
use crate::puzzle::{Error, Result};

pub(crate) struct Sudokus;

const BOX: Parameter = Parameter::new("box", Kind::Word("RxC"), "The rows and columns of a box");

const RULE: Parameter = Parameter::new(
    "rule",
    Kind::Word("TEXT"),
    "A variant's rule, such as diagonals or 'cage 15 r1c1 r1c2'",
)
.repeatable();

const DESCRIPTION: Description = Description {
    name: "sudoku",
    summary: "Fill a grid so that each row, column and box holds every value once",
    instance: Parameter::new(
        "grid",
        Kind::File,
        "a file, the puzzle as one string, or ‹size N› for an empty grid",
    ),
    parameters: &[
        Parameter::new(
            "size",
            Kind::Word("N"),
            "The number of rows; with no instance, an empty grid",
        ),
        BOX,
        RULE,
        Parameter::new(
            "zero",
            Kind::Choice(|| vec!["blank", "value"]),
            "What 0 stands for, where the grid does not settle it",
        ),
    ],
    generator: &[
        Parameter::new("size", Kind::Word("N"), "The number of rows"),
        BOX,
        RULE,
        Parameter::new(
            "clues",
            Kind::Word("N"),
            "Exactly this many clues [default: as few as are found]",
        ),
        Parameter::new(
            "symmetry",
            one_of!(ClueSymmetry),
            "The pattern of the clues [default: none]",
        )
        .implying("rotational"),
        Parameter::switch(
            "killer",
            "Cages that cover the grid, and no givens unless `--clues` asks",
        ),
        Parameter::new(
            "grade",
            one_of!(Grade),
            "How hard it is for a person; a list gives ‹puzzles› of each [default: any]",
        )
        .repeatable(),
    ],
    example: "1....2....3....4",
    generator_example: "--size 6",
    ending: "txt",
    has_lists: true,
    patience: None,
};

impl Family for Sudokus {
    fn description(&self) -> &'static Description {
        &DESCRIPTION
    }

    fn panel(&self) -> &'static Panel {
        &super::interactive::PANEL
    }

    fn read<'a>(&'a self, arguments: &'a Arguments) -> Result<Entries<'a>> {
        let layout = layout(arguments)?;
        if let (true, Some(empty)) = (arguments.sources.is_empty(), empty_size(&layout)) {
            return Ok(Entry::new(Label::Size(empty), Ok(empty_grid(empty, &layout)?)).alone());
        }
        let sources = DESCRIPTION.required(arguments)?;
        Ok(Box::new(sources.iter().flat_map(move |source| entries(source, layout.clone()))))
    }

    fn restore(&self, stored: &str) -> Result<Instance> {
        Sudoku::restore(stored).map(Instance::new)
    }

    fn generate(&self, arguments: &Arguments, form: Form, run: &Run) -> Result<Generated> {
        let layout = layout(arguments)?;
        let size = arguments.largest_size().or(empty_size(&layout)).unwrap_or(9);
        let symmetry = arguments.parsed("symmetry")?.unwrap_or(ClueSymmetry::None);
        let (clues, grade) = (arguments.number("clues")?, arguments.parsed("grade")?);
        let plan = SudokuPlan { clues, symmetry, grade };
        let generate = if arguments.has("killer") { killer::generate } else { generate };
        let Made { puzzle, method, grading } = generate(&empty_grid(size, &layout)?, &plan, run)?;
        let (boxes, clues) = ((puzzle.box_rows, puzzle.box_columns), puzzle.filled().count());
        let mut record =
            Label::Size(size).record().with("box", boxes).with("clues", clues).with("unique", true);
        puzzle.add_solution(&mut record, "puzzle", &puzzle.clues);
        let rules = puzzle.rules();
        record.add_some("rules", Some(&rules).filter(|rules| !rules.is_empty()));
        let usual = if form.is_listed && size == 9 { Layout::Line } else { Layout::Board };
        let mut caption = format!("{}, {}", puzzle.title(), counted(clues, "clue"));
        if let Some(grading) = grading {
            record.add("rating", grading.rating).add("grade", grading.grade);
            caption += &format!(": {}", grading.in_short());
        }
        Ok(Generated {
            csv: Some(as_table(&puzzle.written(Layout::Matrix))),
            text: puzzle.written(form.layout.unwrap_or(usual)),
            record,
            drawing: Some(puzzle.captioned(None, caption)),
            method,
        })
    }
}

/// The Sudoku in a link, if it is one to a site for them.
pub(crate) fn linked(url: &str) -> Option<Result<Instance>> {
    let read = || read::one(url, layout(&Arguments::default())?).map(Instance::new);
    read::is_link(url).then(read)
}

/// With commas in the rows of numbers.
fn as_table(text: &str) -> String {
    let line = |line: &str| match line.starts_with(|c: char| c.is_ascii_digit()) {
        true => line.replace(' ', ","),
        false => line.to_owned(),
    };
    text.split_inclusive('\n').map(line).collect()
}

/// The puzzle that a word spells out, or those of the file that it names.
fn entries(source: &Source, layout: read::Layout) -> Entries<'_> {
    let word = source.as_str();
    // The smallest grid has 16 cells, so a shorter word with letters is a mistyped name.
    let is_spelled_out = read::is_link(word) || word.starts_with('{') || word.contains('\n');
    let is_name = !is_spelled_out
        && (word.contains(['/', '\\'])
            || word.chars().count() < 16 && word.contains(char::is_alphabetic));
    if !(source.is_file() || is_name && source.can_open()) {
        let layout = read::Layout { is_typed: !is_spelled_out, ..layout };
        let puzzle =
            read::one(word, layout).map_err(|error| match source.can_open() && !is_spelled_out {
                true => error.within(format!("`{}` is neither a file nor a Sudoku", shown(word))),
                false => error,
            });
        let label = puzzle
            .as_ref()
            .map_or_else(|_| Label::Text(shown(word)), |sudoku| Label::Size(sudoku.size()));
        return Entry::new(label, puzzle).alone();
    }
    match source.open() {
        Ok(file) => {
            Box::new(read::puzzles(file, layout).map(move |read::Entry { line, puzzle }| {
                let puzzle = puzzle.map_err(|error| error.or_at_line(line).within(source.name()));
                Entry::new(Label::Text([word, ":", &line.to_string()].concat()), puzzle)
            }))
        }
        Err(error) => Entry { label: Label::of(source), instance: Err(error) }.alone(),
    }
}

fn layout(arguments: &Arguments) -> Result<read::Layout> {
    let boxes = arguments.read("box", |text| {
        let sides = text
            .split_once(['x', 'X', '×'])
            .and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
        sides
            .filter(|&(rows, columns)| rows > 0 && columns > 0)
            .ok_or("expected rows and columns, such as 2x3")
    })?;
    let zero = arguments.read("zero", |text| match text {
        "blank" => Ok(Zero::Blank),
        "value" => Ok(Zero::Value),
        _ => Err(Error::input("expected blank or value")),
    })?;
    let rules = arguments.each("rule", rules::typed_statements)?.concat();
    let size = arguments.number("size")?;
    size.map(check_size).transpose()?;
    Ok(read::Layout { size, boxes, zero, rules, is_typed: false })
}

fn empty_size(layout: &read::Layout) -> Option<usize> {
    layout.size.or(layout.boxes.map(|(rows, columns)| rows.saturating_mul(columns)))
}

fn empty_grid(size: usize, layout: &read::Layout) -> Result<Sudoku> {
    check_size(size)?;
    Draft::new(Array2::zeros((size, size))).finish(Vec::new(), layout, Vec::new())
}
