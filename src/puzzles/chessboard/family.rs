//! Queens and rooks on the list of puzzles.

use puzzlesat_solver::run::Run;

use super::{Chessboard, MAX_SIZE, Square, generate};
use crate::input::{grid, shown};
use crate::jobs::arguments::{Arguments, Kind, Parameter, Source, range};
use crate::jobs::family::{Description, Entries, Entry, Family, Form, Generated, Label};
use crate::jobs::instance::Instance;
use crate::present::interactive::Panel;
use crate::puzzle::{Error, Puzzle, Result};
use crate::render::board_text;

pub(crate) struct Boards {
    diagonals: bool,
}

pub(crate) const QUEENS: Boards = Boards { diagonals: true };
pub(crate) const ROOKS: Boards = Boards { diagonals: false };

const OF_QUEENS: Description = Description {
    name: "queens",
    summary: "Place queens so that none attacks another",
    instance: Parameter::new(
        "size",
        Kind::Word("K"),
        "a size such as 8, a range such as 4..8, or a board file",
    ),
    parameters: &[
        Parameter::new("pieces", Kind::Word("M"), "Place this many pieces instead of one per row"),
        Parameter::new("place", Kind::Word("R,C"), "A piece stands in this row and column, from 1")
            .repeatable(),
        Parameter::new(
            "block",
            Kind::Word("R,C"),
            "No piece may stand in this row and column, from 1",
        )
        .repeatable(),
    ],
    generator: &[
        Parameter::new("size", Kind::Word("N"), "The number of rows"),
        Parameter::new(
            "blocked",
            Kind::Word("N"),
            "How many squares to block [default: a quarter]",
        ),
        Parameter::new("placed", Kind::Word("N"), "How many pieces to place [default: 0]"),
    ],
    example: "6",
    generator_example: "12 --blocked 60",
    ending: "txt",
    has_lists: false,
    patience: None,
};

const OF_ROOKS: Description = Description {
    name: "rooks",
    summary: "Place rooks so that none attacks another",
    example: "4",
    generator_example: "6 --blocked 12",
    ..OF_QUEENS
};

impl Family for Boards {
    fn description(&self) -> &'static Description {
        if self.diagonals { &OF_QUEENS } else { &OF_ROOKS }
    }

    fn panel(&self) -> &'static Panel {
        if self.diagonals { &super::interactive::OF_QUEENS } else { &super::interactive::OF_ROOKS }
    }

    fn read<'a>(&'a self, arguments: &'a Arguments) -> Result<Entries<'a>> {
        // A range that ends past the limit is refused before its first board is solved.
        if let Some(size) = arguments.largest_size().filter(|&size| size > MAX_SIZE) {
            Chessboard::empty(size, self.diagonals)?;
        }
        let pieces = arguments.number("pieces")?;
        let entry = move |label: Label, board: Result<Chessboard>| {
            let completed = |board: Chessboard| {
                let [placed, blocked] = ["place", "block"]
                    .map(|name| arguments.each(name, |word| board.square_of(word)));
                let pieces = pieces.unwrap_or(board.size);
                board.with_pieces(pieces).with_placed(placed?)?.with_blocked(blocked?)
            };
            Entry::new(label, board.and_then(completed))
        };
        let of_source = move |source: &'a Source| -> Entries<'a> {
            let word = source.as_str();
            let may_be_file =
                source.is_file() || source.can_open() && word.contains(char::is_alphabetic);
            let board = match range(word) {
                Ok(sizes) => {
                    let empty = move |size| {
                        entry(Label::Size(size), Chessboard::empty(size, self.diagonals))
                    };
                    return Box::new(sizes.map(empty));
                }
                Err(_) if may_be_file => source.read(|text| Chessboard::read(text, self.diagonals)),
                Err(why) => Err(Error::input(format!("`{}`: {why}", shown(word)))),
            };
            entry(Label::of(source), board).alone()
        };
        Ok(Box::new(self.description().required(arguments)?.iter().flat_map(of_source)))
    }

    fn has_positions(&self) -> bool {
        true
    }

    fn restore(&self, stored: &str) -> Result<Instance> {
        Chessboard::restore(stored, self.diagonals).map(Instance::new)
    }

    fn generate(&self, arguments: &Arguments, _: Form, run: &Run) -> Result<Generated> {
        let empty =
            Chessboard::empty(self.description().size_to_generate(arguments)?, self.diagonals)?;
        let placed = arguments.number("placed")?.unwrap_or(0);
        let blocked = arguments.number("blocked")?.unwrap_or(empty.size * empty.size / 4);
        let drawing = generate::board(&empty, placed, blocked, run)?.draw(None);
        let text = board_text(&drawing, usize::MAX)
            .ok_or_else(|| Error::refused("the board is too large to write"))?;
        Ok(Generated {
            csv: Some(text.replace(' ', ",")),
            drawing: Some(drawing),
            ..Generated::random(empty.size, text)
        })
    }
}

impl Chessboard {
    /// The square that a word such as `2,5` names.
    fn square_of(&self, word: &str) -> Result<Square> {
        match grid::words(word).map(grid::number).collect::<Vec<_>>()[..] {
            [Some(row), Some(column)] => self.square_at([row, column], 1),
            _ => Err(Error::input("expected a row and a column, such as 2,5")),
        }
    }
}
