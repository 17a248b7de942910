//! Which cell and value a model's variables stand for.

use std::collections::BTreeMap;

use ndarray::Array2;
use puzzlesat_encodings::{Choice, Lit, Model};

use super::drawing::Drawing;

/// A variable of a model's board.
pub(crate) struct Entry<'m> {
    pub lit: Lit,
    pub choice: Choice<'m>,
    /// Row and column, from 0.
    pub cell: (usize, usize),
    /// `None` where the cell is a Boolean.
    pub value: Option<i64>,
}

/// The variables of the board: the first block with the axes `row` and `column`, or else the first
/// of all. The last axis of a cell runs across, and the others down.
pub(crate) fn entries(model: &Model) -> impl Iterator<Item = Entry<'_>> {
    let all = move || {
        let lits = (0..model.variables()).map(Lit::positive);
        lits.filter_map(move |lit| Some((lit, model.map().choice(lit)?)))
    };
    let is_grid = |choice: &Choice| choice.axes().take(2).eq(["row", "column"]);
    let choices = || all().map(|(_, choice)| choice);
    let board = choices().find(is_grid).or_else(|| choices().next());
    let has_values = board.is_some_and(|board| {
        board.axes().last() == Some("value") || is_grid(&board) && board.index().len() == 3
    });
    let is_on_board = move |choice: &Choice| {
        board.is_some_and(|board| board.name() == choice.name() && board.axes().eq(choice.axes()))
    };
    all().filter(move |(_, choice)| is_on_board(choice)).map(move |(lit, choice)| {
        let place = &choice.index()[..choice.index().len() - usize::from(has_values)];
        let (&column, down) = place.split_last().unwrap_or((&0, &[]));
        let row = down.iter().zip(choice.lens()).fold(0, |row, (at, len)| row * len + at);
        Entry { lit, choice, cell: (row, column), value: has_values.then(|| choice.value()) }
    })
}

/// One way for a cell to get its value.
#[derive(Clone, Copy)]
pub(crate) struct Filling {
    pub value: i64,
    pub lit: Lit,
}

/// A puzzle as cells that hold values.
pub(crate) struct Cells {
    pub model: Model,
    /// In a solution, just one filling of each cell holds.
    pub fillings: Array2<Vec<Filling>>,
    pub notation: Notation,
}

/// How the values of cells are written.
#[derive(Default)]
pub(crate) struct Notation {
    /// For the values that text does not write as numbers.
    pub symbols: BTreeMap<i64, String>,
    /// Whether a value only numbers its symbol, and 0 is none, so that JSON has the symbols too.
    pub is_by_name: bool,
    /// What text can show of a drawing, for a puzzle with pencil marks.
    pub for_text: Option<fn(Drawing) -> Drawing>,
}

impl Cells {
    /// The model's board. A Boolean holds 0 or 1.
    pub fn of(model: Model) -> Cells {
        let shape =
            entries(&model).fold((0, 0), |(rows, columns), Entry { cell: (row, column), .. }| {
                (rows.max(row + 1), columns.max(column + 1))
            });
        let mut fillings = Array2::<Vec<Filling>>::default(shape);
        for Entry { lit, cell, value, .. } in entries(&model) {
            fillings[cell].extend(value.is_none().then_some(Filling { value: 0, lit: !lit }));
            fillings[cell].push(Filling { value: value.unwrap_or(1), lit });
        }
        Cells { model, fillings, notation: Notation::default() }
    }
}
