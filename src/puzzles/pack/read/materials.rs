//! The material of each row of a cut list: its name, type and thickness, as one text.

use std::collections::HashMap;

use super::columns::{Column, Columns, Field, Precedence};
use super::list::ListBuilder;
use super::unit::{self, Unit};
use super::{bad, number};
use crate::input::table::Record;
use crate::input::unguarded;
use crate::present::joined;
use crate::puzzle::{Error, Result};
use crate::puzzles::pack::material::folded;

/// The first line that fills a cell, and the first that leaves it empty.
#[derive(Default)]
pub(super) struct Filling {
    filled: Option<usize>,
    empty: Option<usize>,
}

impl Filling {
    /// Refuses an empty cell among filled ones, which may mean "as above", "none" or "any".
    pub fn check(&mut self, cell: &str, line: usize, what: &str, cure: &str) -> Result<()> {
        if cell.is_empty() { &mut self.empty } else { &mut self.filled }.get_or_insert(line);
        match self.filled.zip(self.empty) {
            Some((filled, empty)) => Err(Error::at_line(
                empty,
                format!("the {what} is empty, though line {filled} has one; {cure}"),
            )),
            None => Ok(()),
        }
    }
}

pub(super) struct Materials<'a> {
    columns: &'a Columns,
    /// The unit of the thickness column's title, or else the first in its cells.
    pub thickness_unit: Unit,
    /// The first spelling of each material, so that case, spaces and Unicode forms don't keep pieces apart.
    /// With it, the type that it first had.
    spellings: HashMap<String, (String, String)>,
    names: Filling,
    /// For each name of a material.
    thicknesses: HashMap<String, Filling>,
}

impl<'a> Materials<'a> {
    pub fn new(columns: &'a Columns) -> Self {
        Materials {
            columns,
            thickness_unit: columns.thickness().and_then(|column| column.unit),
            spellings: HashMap::new(),
            names: Filling::default(),
            thicknesses: HashMap::new(),
        }
    }

    pub fn of(
        &mut self,
        record: &Record,
        thickness: &str,
        sides_unit: Unit,
        list: &mut ListBuilder,
    ) -> Result<String> {
        let kind = unguarded(self.columns.cell(record, Field::MaterialType));
        let name = self.name(record);
        // A sheet with a blank serves several materials, which is judged once the pieces are known.
        if !list.is_stock {
            let cure = "write it in every row";
            let stated = if self.columns.get(Field::Material).is_some() { &name } else { &kind };
            self.names.check(stated, record.line, "material", cure)?;
            let same_name = self.thicknesses.entry(folded(stated)).or_default();
            same_name.check(thickness, record.line, "thickness", cure)?;
        }
        let called = if name.is_empty() { &kind } else { &name };
        let thickness = self.thickness(thickness, sides_unit, list)?;
        let (spelling, first_kind) = self.first_spelling(called, &thickness, &kind);
        // Solid oak and oak veneer may both be called oak.
        Ok(match first_kind.eq_ignore_ascii_case(&kind) {
            true => spelling,
            false => self.first_spelling(&format!("{name} {kind}"), &thickness, &kind).0,
        })
    }

    /// The user may name several columns as the material, such as a board and its colour.
    fn name(&self, record: &Record) -> String {
        let cell = |column: &Column| unguarded(record.cell(column.place));
        match self.columns.get(Field::Material) {
            Some(first) if first.precedence == Precedence::Mapped => {
                let mapped = self.columns.all.iter().filter(|column| column.is_mapped_material());
                joined(mapped.map(cell), " ").trim().to_owned()
            }
            column => column.map(cell).unwrap_or_default(),
        }
    }

    /// The thickness as it is shown, and as it is compared: 18 mm is 1.8 cm.
    fn thickness(
        &self,
        written: &str,
        sides_unit: Unit,
        list: &mut ListBuilder,
    ) -> Result<[String; 2]> {
        let Ok((number, own)) = number::length(written, "thickness", &mut list.marks) else {
            // A thickness only tells sheets apart, so one that is no number serves as it is.
            return Ok([written; 2].map(str::to_owned));
        };
        let titled = self.columns.thickness().and_then(|column| column.unit);
        if let (None, Some(others), Some(sides)) = (own.or(titled), self.thickness_unit, sides_unit)
            && others != sides
        {
            let [others, sides] = [others, sides].map(unit::spelled);
            let problem = format!(
                "may be in {others} like other thicknesses, or in {sides} like its sides; write its unit"
            );
            return Err(bad("thickness", written, problem));
        }
        let unit = own.or(self.thickness_unit);
        let millimetres = unit.and(Some("mm"));
        Ok([(number, unit), (unit::converted(number, unit, millimetres), millimetres)]
            .map(|(number, unit)| format!("{number} {}", unit.unwrap_or(""))))
    }

    fn first_spelling(
        &mut self,
        name: &str,
        [shown, compared]: &[String; 2],
        kind: &str,
    ) -> (String, String) {
        let words = name.split_whitespace().chain(shown.split_whitespace());
        let entry = self.spellings.entry(folded(name) + &folded(compared));
        entry.or_insert_with(|| (joined(words, " "), kind.to_owned())).clone()
    }
}
