//! Star Battle on the list of puzzles.

use puzzlesat_solver::run::Run;

use super::{Stars, generate};
use crate::jobs::arguments::{Arguments, Kind, Parameter, Source, one_of};
use crate::jobs::family::{Description, Entries, Entry, Family, Form, Generated, Label};
use crate::jobs::instance::Instance;
use crate::present::interactive::Panel;
use crate::puzzle::hint::Grade;
use crate::puzzle::{Puzzle, Result};
use crate::puzzles::pencil::link::is_link;

pub(crate) struct StarBattles;

const STARS: Parameter = Parameter::new(
    "stars",
    Kind::Word("N"),
    "The stars in each row, column and region [default: 1]",
);
const STARS_OF_A_BOARD: Parameter = Parameter {
    help: "The stars in each row, column and region [default: as the file states, or the least that gives one solution]",
    ..STARS
};

const DESCRIPTION: Description = Description {
    name: "stars",
    summary: "Star Battle: place stars in every row, column and region, so that none touch",
    instance: Parameter::new(
        "regions",
        Kind::File,
        "a file with a row of region letters a line, the rows joined by /, or a puzz.link URL",
    ),
    parameters: &[STARS_OF_A_BOARD],
    generator: &[
        Parameter::new("size", Kind::Word("N"), "The number of rows"),
        STARS,
        Parameter::new("grade", one_of!(Grade), "How hard it is for a person [default: any]")
            .repeatable(),
    ],
    example: "AABBB/AABBC/DDBCC/DDEEC/DEEEC",
    generator_example: "6",
    ending: "txt",
    has_lists: false,
    patience: None,
};

impl Family for StarBattles {
    fn description(&self) -> &'static Description {
        &DESCRIPTION
    }

    fn panel(&self) -> &'static Panel {
        &super::interactive::PANEL
    }

    fn read<'a>(&'a self, arguments: &'a Arguments) -> Result<Entries<'a>> {
        let stars = arguments.number("stars")?;
        let entry = move |source: &Source| {
            let word = source.as_str();
            let is_typed = word.contains(['/', '\n']) && !word.contains('.') || !source.can_open();
            let puzzle = match is_typed && !source.is_file() {
                _ if is_link(word) => Stars::read(word, stars),
                true => Stars::read(&word.replace('/', "\n"), stars),
                false => source.read(|text| match text.trim().contains('\n') {
                    true => Stars::read(text, stars),
                    false => Stars::read(&text.replace('/', "\n"), stars),
                }),
            };
            Entry::new(Label::of(source), puzzle)
        };
        Ok(Box::new(DESCRIPTION.required(arguments)?.iter().map(entry)))
    }

    fn has_positions(&self) -> bool {
        true
    }

    fn restore(&self, stored: &str) -> Result<Instance> {
        Stars::restore(stored).map(Instance::new)
    }

    fn generate(&self, arguments: &Arguments, _: Form, run: &Run) -> Result<Generated> {
        let (size, stars) = (DESCRIPTION.size_to_generate(arguments)?, arguments.number("stars")?);
        let puzzle = generate::unique(size, stars.unwrap_or(1), arguments.parsed("grade")?, run)?;
        let mut generated = Generated::random(size, puzzle.written(""));
        generated.record.add("stars", puzzle.stars);
        Ok(Generated {
            csv: Some(puzzle.written(",")),
            drawing: Some(puzzle.draw(None)),
            ..generated
        })
    }
}
