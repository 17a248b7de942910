//! Reads packing problems: piece words, bins, and cut lists as spreadsheets save them.

mod banding;
mod benchmark;
mod captions;
mod columns;
mod cut_list;
mod doubts;
mod drawn;
mod grain;
mod list;
mod materials;
pub(super) mod number;
mod opencutlist;
mod packing_solver;
pub(crate) mod shape;
mod table;
pub(super) mod unit;
mod vocabulary;
mod word;

use super::spec::{Outline, PieceList};
use crate::puzzle::{Error, Result};
pub(crate) use columns::Mapping;
use list::ListBuilder;
pub(super) use list::plain_piece;
use unit::Unit;

/// The largest width, height or gap.
pub(crate) const MAX_LENGTH: u64 = 1_000_000_000;
/// The largest value of a piece.
pub(crate) const MAX_VALUE: u64 = 1_000_000_000_000;
/// The most pieces, counting every copy, and `any` as one.
pub(crate) const MAX_COPIES: u32 = 100_000;
/// The most rows, and the most columns, of a drawing.
pub(crate) const MAX_DRAWING_SIDE: usize = 1000;
/// The most digits after the decimal point.
pub(crate) const MAX_DECIMALS: u32 = 6;

/// How to read a list.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reading<'a> {
    pub columns: &'a [Mapping],
    /// Stock is written like pieces, but its value is a cost, and its copies are any unless given.
    pub is_stock: bool,
}

impl Reading<'_> {
    /// The pieces of words such as `3x1`, `T4:any` and `A=XXX/.X.:2@7.5`.
    pub fn words(&self, words: &[&str]) -> Result<PieceList> {
        let mut list = ListBuilder::new(self.is_stock);
        words.iter().for_each(|word| word::learn_marks(word, &mut list));
        words.iter().try_for_each(|text| word::add(text, None, &mut list))?;
        list.finish()
    }

    /// A pack file: a cut list if it has a header that names the sizes, or 2DPackLib's, or else words.
    pub fn file(&self, text: &str) -> Result<PieceList> {
        self.read(text, false)
    }

    /// The same, for a file that its name makes out to be PackingSolver's.
    pub fn packing_solver_file(&self, text: &str) -> Result<PieceList> {
        self.read(text, true)
    }

    fn read(&self, text: &str, is_packing_solver: bool) -> Result<PieceList> {
        let mut list = ListBuilder::new(self.is_stock);
        if let Some((table, mut columns)) = table::find(text, self)? {
            columns.is_packing_solver = packing_solver::wrote(&columns, is_packing_solver);
            table::find_units(&table, &mut columns);
            captions::read(text, &table, &mut columns, &mut list)?;
            table::check_titles(&columns, self.is_stock)
                .and_then(|()| cut_list::add(&table, &columns, &mut list))
                .map_err(|error| error.or_at_line(table.header.line))?;
        } else if benchmark::is_one(text) {
            benchmark::add(text, &mut list)?;
        } else {
            let lines = drawn::joined((1..).zip(text.lines()))?;
            lines.iter().for_each(|line| word::learn_marks(&line.1, &mut list));
            for (line, text) in lines {
                word::add_line(&text, line, &mut list).map_err(|error| error.or_at_line(line))?;
            }
        }
        list.finish()
    }
}

/// A bin and its unit: `WxH`, a lone width for a strip, or a drawing where `.` is a hole.
pub(crate) fn bin(text: &str) -> Result<(Outline, Unit)> {
    shape::bin(text)
}

/// An input error about something that the user wrote.
fn bad(what: &str, text: &str, problem: impl std::fmt::Display) -> Error {
    Error::input(format!("the {what} `{}` {problem}", crate::input::shown(text.trim())))
}
