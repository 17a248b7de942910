//! Collects pieces, keeping to one unit and to the limit on copies.

use super::number::Marks;
use super::unit::Unit;
use super::{MAX_COPIES, shape};
use crate::input::shown;
use crate::puzzle::{Error, Result};
use crate::puzzles::pack::spec::{Outline, PieceList, PieceSpec};

/// How many things a note names before it only counts them.
const NAMED_IN_A_NOTE: usize = 8;

#[derive(Default)]
pub(super) struct ListBuilder {
    pub list: PieceList,
    /// The units that were given for the whole list. If there is just one, it is that of bare numbers too.
    units: Vec<Unit>,
    pub is_stock: bool,
    copies: u32,
    /// For each kind of note, its first subjects and how many there are in all.
    remarks: Vec<(&'static str, Vec<String>, usize)>,
    pub marks: Marks,
}

/// One copy of a piece, with nothing else said about it.
pub(crate) fn plain_piece(name: &str, outline: Outline, line: Option<usize>) -> PieceSpec {
    let (name, material) = (name.to_owned(), String::new());
    PieceSpec {
        name,
        outline,
        copies: Some(1),
        value: None,
        rotate: None,
        flip: None,
        material,
        has_quantity: false,
        line,
        unit: None,
        demand: None,
        banding: Default::default(),
    }
}

impl ListBuilder {
    pub fn new(is_stock: bool) -> ListBuilder {
        ListBuilder { is_stock, ..ListBuilder::default() }
    }

    /// The copies of a piece that does not say.
    pub fn usual_copies(&self) -> Option<u32> {
        (!self.is_stock).then_some(1)
    }

    pub fn value(&mut self, text: &str) -> Result<rust_decimal::Decimal> {
        super::number::value(text, if self.is_stock { "cost" } else { "value" }, &mut self.marks)
    }

    pub fn use_unit(&mut self, unit: Unit) {
        if unit.is_some() && !self.units.contains(&unit) {
            self.units.push(unit);
        }
    }

    pub fn set_bin(&mut self, text: &str) -> Result<()> {
        match self.list.bin.replace(shape::bin(text)?) {
            Some(_) => Err(Error::input(
                "this is a second bin; keep one `bin` line, or list several sizes in ‹stock›",
            )),
            None => Ok(()),
        }
    }

    pub fn add(&mut self, piece: PieceSpec) -> Result<()> {
        if let Outline::Rectangle(width, height) = piece.outline {
            self.marks.check_proportions([width, height], piece.unit)?;
        }
        self.copies =
            self.copies.saturating_add(piece.copies.filter(|_| !self.is_stock).unwrap_or(1));
        if self.copies > MAX_COPIES {
            return Err(Error::input(format!(
                "there are more than {MAX_COPIES} pieces in all; split the list, or write `any` for as many as fit"
            )));
        }
        self.list.pieces.push(piece);
        Ok(())
    }

    pub fn note(&mut self, note: String) {
        self.list.notes.push(note);
    }

    /// Adds `subject` to the one note of this kind.
    pub fn remark(&mut self, kind: &'static str, subject: &str, line: Option<usize>) {
        let place = self.remarks.iter().position(|remark| remark.0 == kind).unwrap_or_else(|| {
            self.remarks.push((kind, Vec::new(), 0));
            self.remarks.len() - 1
        });
        let (_, subjects, count) = &mut self.remarks[place];
        *count += 1;
        if subjects.len() < NAMED_IN_A_NOTE {
            subjects.push(match line {
                Some(line) if subject.is_empty() => format!("line {line}"),
                Some(line) => format!("{} (line {line})", shown(subject)),
                None => shown(subject),
            });
        }
    }

    pub fn leave_out_for_no_copies(&mut self, name: &str, line: Option<usize>) {
        self.remark("left out, since the quantity is 0", name, line);
    }

    pub fn finish(mut self) -> Result<PieceList> {
        self.list.notes.extend(self.marks.note);
        let rounded = "sizes marked with ~ were rounded by the program that wrote them, and are taken as they stand";
        self.list.notes.extend(self.marks.has_rounded.then(|| rounded.to_owned()));
        if let [only] = self.units[..] {
            self.list.pieces.iter_mut().for_each(|piece| piece.unit = piece.unit.or(only));
        }
        for (kind, subjects, count) in self.remarks {
            let more = count - subjects.len();
            let more = if more > 0 { format!(" and {more} more") } else { String::new() };
            self.list.notes.push(format!("{kind}: {}{more}", subjects.join(", ")));
        }
        if self.list.pieces.is_empty() && self.list.bin.is_none() {
            let notes: String = self.list.notes.iter().map(|note| format!(" ({note})")).collect();
            return Err(Error::input(format!(
                "there {}{notes}; give words such as 3x1:2, or CSV rows under a header such as width,height,copies",
                if self.is_stock { "is no stock" } else { "are no pieces" }
            )));
        }
        Ok(PieceList { has_fractions: self.marks.has_fractions, ..self.list })
    }
}
