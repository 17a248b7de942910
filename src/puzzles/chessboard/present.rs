//! Queens and rooks as text and JSON.

use crate::present::interactive::Interactive;
use crate::present::record::Each;
use crate::present::{
    About, Layout, Present, Record, SearchSpace, Style, Submitted, Table, counted, joined,
};
use crate::present::{Formulation, Notation};
use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Engine, Puzzle, Result};
use crate::puzzles::chessboard::Chessboard;
use crate::puzzles::chessboard::solve::formula::{binomial, falling};
use crate::puzzles::chessboard::{Columns, squares};
use crate::render::board_text;

/// A larger matrix would be hundreds of megabytes of zeros.
const MAX_MATRIX: usize = 10_000;

/// A board of more characters across is not written out.
const MAX_TEXT_WIDTH: usize = 4000;

impl About for Chessboard {
    fn interactive(&self) -> &dyn Interactive {
        self
    }

    fn title(&self) -> String {
        let pieces = counted(self.pieces, self.noun());
        if self.is_full() { pieces } else { format!("{pieces} on {0}x{0}", self.size) }
    }

    fn rules(&self) -> Vec<String> {
        let lines = if self.diagonals { "row, column or diagonal" } else { "row or column" };
        let pieces = counted(self.pieces, self.noun());
        let mut rules = vec![format!("Place {pieces} so that no two share a {lines}.")];
        if !self.placed.is_empty() {
            rules.push("Those in rings are placed already, and count too.".to_owned());
        }
        if !self.blocked.is_empty() {
            rules.push("A crossed square stays empty, but does not stop an attack.".to_owned());
        }
        rules
    }

    fn notes(&self) -> &[String] {
        &self.notes.0
    }

    /// A drawn board is for as many pieces as it has rows.
    fn converted(&self, to: Notation) -> Result<String> {
        let is_held = to == Notation::Text && self.is_full();
        let text = is_held.then(|| board_text(&self.draw(None), MAX_TEXT_WIDTH)).flatten();
        text.ok_or_else(|| to.refusal(&self.title()))
    }

    fn count_notes(&self) -> Vec<String> {
        let symmetries = self.turns().len() + 1;
        let note = format!(
            "the count up to symmetry uses only the turns and mirrorings that keep the placed pieces and blocked squares: {symmetries} of 8"
        );
        Vec::from_iter((symmetries < 8).then_some(note))
    }

    fn faster_counter(&self) -> Option<Engine> {
        let is_long = self.size >= self.placed.len() + 15
            && self.blocked.len() < (self.size as u64).pow(2) / 4;
        (self.diagonals && self.is_full() && is_long && self.size <= 32).then_some(Engine::Bitmask)
    }

    /// The ways to put the pieces on any squares, and in distinct rows and columns.
    fn search_spaces(&self) -> Vec<SearchSpace> {
        let (size, pieces) = (self.size as u64, self.pieces as u64);
        let is_small = size <= 1000 && pieces <= size;
        let [anywhere, by_lines] =
            if self.is_full() { ["C(k², k)", "k!"] } else { ["C(k², m)", "C(k, m)² m!"] };
        let squares = is_small.then(|| binomial(size * size, pieces));
        let lines = is_small.then(|| binomial(size, pieces) * falling(size, pieces));
        vec![
            SearchSpace { key: "bound_squares", formula: anywhere, size: squares },
            SearchSpace { key: "bound_permutations", formula: by_lines, size: lines },
        ]
    }

    /// On an empty board: a variable per row, and constraints on pairs.
    fn textbook_formulation(&self) -> Option<Formulation> {
        (self.is_empty() && self.is_full() && self.size <= 100).then(|| {
            let letter = if self.diagonals { 'Q' } else { 'R' };
            let domain: Vec<String> = (1..=self.size).map(|column| column.to_string()).collect();
            Formulation {
                variables: (1..=self.size)
                    .map(|row| (format!("{letter}{row}"), domain.clone()))
                    .collect(),
                constraints: textbook(self)
                    .into_iter()
                    .map(|pair| (pair.rule, pair.text))
                    .collect(),
            }
        })
    }
}

impl Present for Chessboard {
    fn mark_faults(&self, columns: &Columns, drawing: &mut Drawing) {
        self.mark_attacks(squares(columns), drawing);
    }

    fn add_solution(&self, record: &mut Record, key: &str, columns: &Columns) {
        record.add(key, Each(columns.iter().map(|column| column.map(|column| column + 1))));
    }

    fn text(&self, columns: &Columns, style: Style) -> String {
        let drawn = match style.layout {
            Layout::Board if 2 * self.size <= style.width + 1 => {
                board_text(&self.draw(Some(columns)), style.width)
            }
            Layout::Matrix if self.size <= MAX_MATRIX => {
                let row = |column: &Option<u32>| {
                    joined((0..self.size as u32).map(|at| u8::from(*column == Some(at))), " ")
                        + "\n"
                };
                Some(columns.iter().map(row).collect())
            }
            _ => None,
        };
        drawn.unwrap_or_else(|| line(columns))
    }

    fn table<'t>(&'t self, columns: &'t Columns) -> Table<'t> {
        let rows = squares(columns)
            .map(|(row, column)| vec![(row + 1).to_string(), (column + 1).to_string()]);
        Table { header: vec!["row", "column"], rows: Box::new(rows) }
    }

    fn read_solution(&self, text: &str, notes: &mut Vec<String>) -> Result<Submitted<Columns>> {
        Ok(match self.read_squares(text, notes)? {
            Ok(squares) => self
                .columns_of(squares.iter().copied())
                .map_err(|_| self.check_squares(squares.into_iter())),
            Err(why) => Err(vec![why]),
        })
    }
}

/// A column per row, as in `2,4,1,3`. On a huge board `format!` would take as long as the search.
fn line(columns: &Columns) -> String {
    let width = columns.len().max(1).ilog10() as usize + 2;
    let mut text = Vec::with_capacity(columns.len() * width);
    for column in columns {
        match column {
            // Writing to memory cannot fail.
            Some(column) => drop(serde_json::to_writer(&mut text, &(column + 1))),
            None => text.push(b'-'),
        }
        text.push(b',');
    }
    text.pop();
    text.push(b'\n');
    String::from_utf8(text).unwrap_or_default()
}

/// A constraint as textbooks write it, with a variable per row.
#[derive(serde::Serialize)]
pub(crate) struct PairConstraint {
    pub rule: &'static str,
    pub text: String,
    /// The two rows, from 1.
    pub between: [usize; 2],
}

pub(crate) fn textbook(board: &Chessboard) -> Vec<PairConstraint> {
    let letter = if board.diagonals { 'Q' } else { 'R' };
    let pairs = (1..=board.size).flat_map(|i| (i + 1..=board.size).map(move |j| [i, j]));
    let of_pair = |between @ [i, j]: [usize; 2]| {
        let diagonal = board.diagonals.then(|| ("diagonal", format!("|Q{i} − Q{j}| ≠ {}", j - i)));
        let both = [("column", format!("{letter}{i} ≠ {letter}{j}"))].into_iter().chain(diagonal);
        both.map(move |(rule, text)| PairConstraint { rule, text, between })
    };
    pairs.flat_map(of_pair).collect()
}
