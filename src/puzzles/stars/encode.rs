//! The model of Star Battle.
//!
//! The square in row r and column c, from 1, is variable (r-1)k + c. With one star a row is a
//! decision, as for queens; with more, each square is. Two stars touch just when some block of
//! 2x2 squares holds both, so each such block holds at most one.

use puzzlesat_encodings::{Model, Rule, Tag};

use super::{Square, Stars};
use crate::present::{counted, printable};
use crate::puzzle::hint::cell_name;

static SQUARE: Rule = Rule::new("square", "row {}, column {} holds a star or not");
static APART: Rule = Rule::new(
    "apart",
    "stars may not touch, so the 2x2 squares from row {}, column {} hold at most one",
);

pub(super) fn model(puzzle: &Stars) -> Model {
    let (size, stars) = (puzzle.size(), puzzle.stars as u64);
    let mut model = Model::new();
    let grid = model.grid("star", [("row", size), ("column", size)]);
    let lit = |square: Square| grid.lit(square.into());
    if stars > 1 {
        for square @ (row, column) in puzzle.squares() {
            model.decide_whether(SQUARE.at([row + 1, column + 1]), lit(square));
        }
    }
    let mut holds_its_stars = |rule: &str, name: String, squares: Vec<Square>| {
        let tag: Tag =
            model.tag(rule, format!("{rule} {name} holds exactly {}", counted(stars, "star")));
        let lits = squares.into_iter().map(lit);
        match stars {
            1 if rule == "row" => model.decide(tag, lits),
            1 => model.exactly_one(tag, lits),
            _ => model.between(tag, lits.map(|lit| (lit, 1)), stars..=stars),
        }
    };
    for row in 0..size {
        holds_its_stars(
            "row",
            (row + 1).to_string(),
            (0..size).map(|column| (row, column)).collect(),
        );
    }
    for column in 0..size {
        holds_its_stars(
            "column",
            (column + 1).to_string(),
            (0..size).map(|row| (row, column)).collect(),
        );
    }
    for (name, squares) in puzzle.names.iter().zip(puzzle.members()) {
        // A picture has no letters, so a region is also known by its first square.
        let place = squares.first().map(|&square| format!(" (at {})", cell_name(square)));
        holds_its_stars("region", printable(name) + &place.unwrap_or_default(), squares);
    }
    for (row, column) in ndarray::indices((size - 1, size - 1)) {
        let block = [(row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1)];
        model.at_most_one(APART.at([row + 1, column + 1]), block.map(lit));
    }
    model
}
