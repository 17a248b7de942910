//! Turns the records of a cut list into pieces.

use std::collections::HashMap;

use super::columns::{Column, Columns, Field, Precedence};
use super::list::{ListBuilder, plain_piece};
use super::number;
use super::unit::{self, Unit};
use super::{bad, shape};
use crate::core::{Error, Result};
use crate::input::table::{self, Record, Table};
use crate::input::{shown, unguarded};
use crate::present::joined;
use crate::puzzles::pack::material;
use crate::puzzles::pack::spec::{Outline, PieceSpec};

const YES: [&str; 12] = ["yes", "y", "true", "t", "1", "x", "on", "✓", "ja", "wahr", "oui", "vrai"];
const NO: [&str; 10] = ["no", "n", "false", "f", "0", "off", "nein", "falsch", "non", "faux"];
const TOTALS: [&str; 7] = ["total", "totals", "subtotal", "grand total", "sum", "summe", "gesamt"];
/// How lists say that the grain runs along the length, across it, or nowhere.
const ALONG: [&str; 9] =
    ["v", "vertical", "l", "length", "lengthwise", "long", "along", "längs", "longueur"];
const ACROSS: [&str; 9] =
    ["h", "horizontal", "w", "width", "widthwise", "cross", "across", "quer", "largeur"];
const NO_GRAIN: [&str; 5] = ["none", "any", "-", "n/a", "ohne"];
/// Types of material that are bought, not cut from a sheet, as OpenCutList and CutList Plus name them.
const NOT_CUT: [&str; 9] = [
    "hardware",
    "accessor",
    "accessoire",
    "quincaillerie",
    "beschl",
    "other item",
    "edge",
    "chant",
    "kante",
];
/// A sheet's piece is usually at least this many times as long as it is thick.
const SHEET_RATIO: u8 = 5;

pub(super) fn add(table: &Table, columns: &Columns, list: &mut ListBuilder) -> Result<()> {
    let mut reader = Reader::new(table, columns, list);
    reader.survey();
    for record in table.records() {
        reader.add(&record).map_err(|error| error.or_at_line(record.line))?;
    }
    if let Some([x, y]) =
        reader.sides.filter(|[x, y]| y.field == Some(Field::Width) && y.place < x.place)
    {
        let (x, y) = (shown(&x.title), shown(&y.title));
        reader.list.note(format!("`{x}` runs along the bin's width, and `{y}` along its height"));
    }
    reader.finish()
}

struct Reader<'a> {
    table: &'a Table<'a>,
    columns: &'a Columns,
    list: &'a mut ListBuilder,
    /// The columns of x and y, unless one column holds the shape.
    sides: Option<[&'a Column; 2]>,
    /// A third size, which can only be a thickness.
    third_side: Option<&'a Column>,
    thickness: Option<&'a Column>,
    /// The unit of that column's title, or else the first in its cells.
    thickness_unit: Unit,
    /// How many more pieces are like blocks than like sheets.
    block_majority: isize,
    /// The first spelling of each material, so that case, spaces and Unicode forms don't keep pieces apart.
    /// With it, the type that it first had.
    materials: HashMap<String, (String, String)>,
}

fn cell<'a>(record: &'a Record, column: Option<&Column>) -> &'a str {
    column.map_or("", |column| record.cell(column.place))
}

impl<'a> Reader<'a> {
    fn new(table: &'a Table, columns: &'a Columns, list: &'a mut ListBuilder) -> Self {
        let sides = columns.sides();
        let third_side = sides.get(2).copied();
        let thickness = columns.get(Field::Thickness).or(third_side);
        Reader {
            table,
            columns,
            list,
            sides: sides.first_chunk().copied(),
            third_side,
            thickness,
            thickness_unit: thickness.and_then(|column| column.unit),
            block_majority: 0,
            materials: HashMap::new(),
        }
    }

    fn field<'r>(&self, record: &'r Record, field: Field) -> &'r str {
        cell(record, self.columns.get(field))
    }

    /// Learns the units and the decimal mark, which a late row may show for an early one.
    fn survey(&mut self) {
        let sides = || self.sides.into_iter().flatten();
        for column in sides().chain(self.columns.get(Field::Shape)) {
            self.list.use_unit(column.unit);
        }
        self.list.marks.semicolons = self.table.delimiter == ';';
        let numeric: Vec<_> =
            sides().chain(self.thickness).chain(self.columns.get(Field::Value)).collect();
        for record in self.table.records() {
            numeric.iter().for_each(|column| self.list.marks.learn(cell(&record, Some(column))));
            let unit = unit::split(cell(&record, self.thickness)).1;
            self.thickness_unit = self.thickness_unit.or(unit);
        }
    }

    fn add(&mut self, record: &Record) -> Result<()> {
        if self.pass_over(record)? {
            return Ok(());
        }
        self.check_shape(record)?;
        let (name, line) = (&unguarded(self.field(record, Field::Name)), Some(record.line));
        if self.answer(record, Field::Enabled)? == Some(false)
            || self.answer(record, Field::Disabled)? == Some(true)
        {
            self.list.remark("left out as disabled", name, line);
            return Ok(());
        }
        let material_type = self.field(record, Field::MaterialType).to_lowercase();
        if NOT_CUT.iter().any(|kind| material_type.starts_with(kind)) {
            self.list.remark("left out as hardware or edging", name, line);
            return Ok(());
        }
        let copies = match self.field(record, Field::Copies) {
            "" if self.list.is_stock => None,
            "" if self.columns.get(Field::Copies).is_some() => {
                self.list.remark("counted once, since the quantity is empty", name, line);
                Some(1)
            }
            "" => Some(1),
            text => number::copies(text, &mut self.list.marks)?,
        };
        if copies == Some(0) {
            self.list.leave_out_for_no_copies(name, line);
            return Ok(());
        }
        let (mut outline, written, unit) = self.outline(record)?;
        self.check_third_side(record, &outline, unit)?;
        let grain = self.grain(record)?;
        if let (Some(1), Outline::Rectangle(length, width)) = (grain, &mut outline) {
            std::mem::swap(length, width);
            self.list.remark("turned, since the grain runs across the length", name, line);
        }
        let oriented = self.answer(record, Field::Oriented)?;
        let rotate = self.answer(record, Field::Rotate)?.or(oriented.map(|is_locked| !is_locked));
        let value = Some(self.field(record, Field::Value)).filter(|text| !text.is_empty());
        let piece = PieceSpec {
            copies,
            value: value.map(|text| self.list.value(text)).transpose()?,
            rotate: if grain.is_some() { Some(false) } else { rotate },
            unit,
            flip: self.answer(record, Field::Flip)?,
            material: self.material(record, unit),
            ..plain_piece(if name.is_empty() { &written } else { name }, outline, line)
        };
        self.list.add(piece)
    }

    /// Deals with a record that is not a piece, and says whether this was one.
    fn pass_over(&mut self, record: &Record) -> Result<bool> {
        let filled = || record.cells().filter(|cell| !cell.is_empty());
        let Some(first) = filled().next() else { return Ok(true) };
        let titles = self.columns.all.iter().map(|column| column.title.as_str());
        let is_rule =
            filled().all(|cell| cell.len() > 2 && cell.chars().all(|c| "-=:`".contains(c)));
        if is_rule || record.cells().take(titles.len()).eq(titles) {
            return Ok(true);
        }
        let sizes = match self.sides {
            Some(sides) => sides.map(|side| cell(record, Some(side))),
            None => [self.field(record, Field::Shape); 2],
        };
        if let [Some(x), Some(y)] =
            sizes.map(|size| unit::named(size.trim_matches(['(', ')', '[', ']'])))
            && x == y
        {
            self.list.use_unit(Some(x));
            return Ok(true);
        }
        let label = first.trim_end_matches(':').to_lowercase();
        let has_sizes = sizes.iter().all(|size| size.contains(char::is_numeric));
        let is_total = TOTALS.contains(&label.as_str())
            || (!has_sizes && label.split(' ').next().is_some_and(|word| TOTALS.contains(&word)));
        // A short name above empty sizes is a piece that lacks them, not a remark.
        let could_be_name = first == self.field(record, Field::Name)
            && record.cells().len() > 1
            && !first.contains(':')
            && first.split_whitespace().nth(3).is_none();
        let is_remark = self.sides.is_some()
            && filled().nth(1).is_none()
            && first.starts_with(|c: char| c.is_alphabetic() || c == '#')
            && !could_be_name;
        let passed_over = is_total || is_remark || table::is_comment(first);
        if passed_over {
            self.list.remark("not read as pieces", first, Some(record.line));
        }
        Ok(passed_over)
    }

    /// A stray delimiter or quote shifts or swallows cells, which could still read as numbers.
    fn check_shape(&self, record: &Record) -> Result<()> {
        let titled = self.columns.all.len();
        if record.cells().skip(titled).any(|cell| !cell.is_empty()) {
            return Err(Error::input(format!(
                "this row has more cells than the {titled} of the header; put quotes around a cell that holds `{}`, or name the column",
                shown(&self.table.delimiter.to_string())
            )));
        }
        let holds_rows = |cell: &&str| {
            let separators = |line: &str| line.matches(self.table.delimiter).count();
            cell.lines().skip(1).any(|line| separators(line) + 1 >= titled.max(2))
        };
        match record.cells().find(holds_rows) {
            Some(cell) => Err(bad("cell", cell, "runs on into the next rows; close its quote")),
            None => Ok(()),
        }
    }

    /// The outline, the name that it gives a nameless piece, and its unit.
    fn outline(&mut self, record: &Record) -> Result<(Outline, String, Unit)> {
        let Some(sides) = self.sides else {
            let text = self.field(record, Field::Shape);
            let (outline, unit) = shape::piece(text, &mut self.list.marks)?;
            let unit = unit.or(self.columns.get(Field::Shape).and_then(|column| column.unit));
            return Ok((outline, text.to_owned(), unit));
        };
        let [x, y] = sides.map(|side| {
            number::size(cell(record, Some(side)), &shown(&side.title), &mut self.list.marks)
        });
        let (x, y) = (x?, y?);
        // `Length (mm), Width` speaks for both, but `Length (ft), Width` does not.
        let shared = sides[0].unit.or(sides[1].unit).filter(|unit| !unit::is_coarse(unit));
        let [x_unit, y_unit] = sides.map(|side| side.unit.or(shared));
        let ([x, y], unit) = unit::paired([(x.0, x.1.or(x_unit)), (y.0, y.1.or(y_unit))])?;
        Ok((Outline::Rectangle(x, y), format!("{x}x{y}"), unit))
    }

    fn check_third_side(&mut self, record: &Record, outline: &Outline, unit: Unit) -> Result<()> {
        let (Some(column), &Outline::Rectangle(x, y)) = (self.third_side, outline) else {
            return Ok(());
        };
        let (thickness, own_unit) =
            number::size(cell(record, Some(column)), &shown(&column.title), &mut self.list.marks)?;
        // A side in a unit of its own is no side of the same box.
        if unit.zip(own_unit.or(column.unit)).is_some_and(|(side, third)| side != third) {
            return Ok(());
        }
        if thickness > x.min(y) {
            return Err(not_a_thickness(column));
        }
        let is_block = thickness * rust_decimal::Decimal::from(SHEET_RATIO) > x.max(y);
        self.block_majority += if is_block { 1 } else { -1 };
        Ok(())
    }

    fn material(&mut self, record: &Record, sides_unit: Unit) -> String {
        let thickness = self.thickness(record, sides_unit);
        let [name, kind] = [Field::Material, Field::MaterialType]
            .map(|field| unguarded(self.field(record, field)));
        let (spelling, first_kind) =
            self.first_spelling(if name.is_empty() { &kind } else { &name }, &thickness, &kind);
        // Solid oak and oak veneer may both be called oak.
        match first_kind.eq_ignore_ascii_case(&kind) {
            true => spelling,
            false => self.first_spelling(&format!("{name} {kind}"), &thickness, &kind).0,
        }
    }

    /// The thickness as it is shown, and as it is compared: 18 mm is 1.8 cm.
    fn thickness(&mut self, record: &Record, sides_unit: Unit) -> [String; 2] {
        let written = cell(record, self.thickness);
        let Ok((number, own)) = number::length(written, "thickness", &mut self.list.marks) else {
            // A thickness only tells sheets apart, so one that is no number serves as it is.
            return [written; 2].map(str::to_owned);
        };
        let mut unit = own.or(self.thickness.and_then(|column| column.unit));
        if let (None, Some(others)) = (unit, self.thickness_unit) {
            let taken = *unit.insert(sides_unit.unwrap_or(others));
            let subject = format!("{number} {taken}");
            self.list.remark(
                "thicknesses with no unit, as they are read",
                &subject,
                Some(record.line),
            );
        }
        let millimetres = unit.and(Some("mm"));
        [(number, unit), (unit::converted(number, unit, millimetres), millimetres)]
            .map(|(number, unit)| format!("{number} {}", unit.unwrap_or("")))
    }

    fn first_spelling(
        &mut self,
        name: &str,
        [shown, compared]: &[String; 2],
        kind: &str,
    ) -> (String, String) {
        let words = name.split_whitespace().chain(shown.split_whitespace());
        let entry = self.materials.entry(material::folded(&format!("{name}{compared}")));
        entry.or_insert_with(|| (joined(words, " "), kind.to_owned())).clone()
    }

    /// The axis of the piece as written that its grain runs along, if it has one.
    fn grain(&self, record: &Record) -> Result<Option<usize>> {
        let text = self.field(record, Field::Grain);
        // Where no column is the length, vertical and horizontal say nothing about turning.
        let has_length = self.columns.get(Field::Length).is_some();
        match text.to_lowercase().as_str() {
            word if word.is_empty() || NO.contains(&word) || NO_GRAIN.contains(&word) => Ok(None),
            word if YES.contains(&word) || ALONG.contains(&word) => Ok(Some(0)),
            word if ACROSS.contains(&word) => Ok(Some(has_length.into())),
            _ => Err(bad("grain", text, "is unclear; write length, width or none")),
        }
    }

    fn answer(&self, record: &Record, field: Field) -> Result<Option<bool>> {
        let column = self.columns.get(field);
        let text = cell(record, column);
        match (column, text.to_lowercase().as_str()) {
            (None, _) | (_, "") => Ok(None),
            // CutList Plus leaves it to the material.
            (_, word) if word.starts_with("same as") => Ok(None),
            (_, word) if YES.contains(&word) => Ok(Some(true)),
            (_, word) if NO.contains(&word) => Ok(Some(false)),
            (Some(column), _) => {
                Err(bad(&shown(&column.title), text, "is unclear; write yes or no"))
            }
        }
    }

    fn finish(self) -> Result<()> {
        if let (Some(column), Some([x, y])) = (self.third_side, self.sides) {
            if self.block_majority > 0 {
                return Err(not_a_thickness(column).or_at_line(self.table.header.line));
            }
            let [x, y, third] = [x, y, column].map(|column| shown(&column.title));
            self.list.note(format!("pieces are {x} by {y}; {third} is read as their thickness"));
        }
        if let Some([x, y]) = self.sides {
            self.list.list.has_lengths = x.field == Some(Field::Length);
            if x.precedence == Precedence::Raw
                && self.columns.unused().any(|other| other.field == x.field)
            {
                self.list.note(format!(
                    "`{}` and `{}` are the sizes that are cut",
                    shown(&x.title),
                    shown(&y.title)
                ));
            }
        }
        let sizes = self.sides.into_iter().flatten().chain(self.columns.get(Field::Shape));
        for column in sizes.filter(|column| column.has_unknown_aside()) {
            let title = shown(&column.title);
            self.list
                .note(format!("what `{title}` has in brackets is no known unit, and is not used"));
        }
        self.list.list.has_grain = self.columns.get(Field::Grain).is_some();
        self.list.list.titles =
            self.columns.all.iter().map(|column| column.title.clone()).collect();
        for column in self.columns.unused() {
            self.list.remark("columns not used", &column.title, None);
        }
        Ok(())
    }
}

fn not_a_thickness(column: &Column) -> Error {
    let problem = "is a third size, too large for a thickness; keep the two columns to pack, or name the third `thickness`";
    bad("column", &column.title, problem)
}
