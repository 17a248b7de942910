//! Turns the records of a cut list into pieces.

use rust_decimal::Decimal;

use super::banding::Bands;
use super::columns::{Column, Columns, Field, Precedence};
use super::doubts::{self, Row};
use super::grain::{Directions, Grain, by_rotation};
use super::list::{ListBuilder, plain_piece};
use super::materials::{Filling, Materials};
use super::table::{check_cells, is_row_of_units, lone_unit};
use super::unit::{self, Unit};
use super::vocabulary::{is_like_a_material, yes_or_no};
use super::{bad, captions, number, opencutlist, packing_solver, shape};
use crate::input::table::{self, Record, Table};
use crate::input::{shown, unguarded};
use crate::puzzle::{Error, Result};
use crate::puzzles::pack::spec::{Outline, PieceSpec};

const TOTALS: [&str; 7] = ["total", "totals", "subtotal", "grand total", "sum", "summe", "gesamt"];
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
    /// How many more pieces are like blocks than like sheets.
    block_majority: isize,
    materials: Materials<'a>,
    directions: Directions,
    bands: Bands,
    quantities: Filling,
    /// The rows that say they are enabled, and those that say nothing.
    ticks: Filling,
    /// A line among the pieces that may name the material of those below it.
    heading: Option<Error>,
    rows: Vec<Row>,
}

/// The size of a row's pieces.
struct Size {
    outline: Outline,
    /// The name that it gives a nameless piece.
    written: String,
    unit: Unit,
    thickness: String,
}

fn cell<'a>(record: &'a Record, column: Option<&Column>) -> &'a str {
    column.map_or("", |column| record.cell(column.place))
}

impl<'a> Reader<'a> {
    fn new(table: &'a Table, columns: &'a Columns, list: &'a mut ListBuilder) -> Self {
        let sides = columns.sides();
        Reader {
            table,
            columns,
            list,
            sides: sides.first_chunk().copied(),
            third_side: sides.get(2).copied(),
            block_majority: 0,
            materials: Materials::new(columns),
            directions: Directions::new(table, columns),
            bands: Bands::new(columns),
            quantities: Filling::default(),
            ticks: Filling::default(),
            heading: None,
            rows: Vec::new(),
        }
    }

    fn field<'r>(&self, record: &'r Record, field: Field) -> &'r str {
        self.columns.cell(record, field)
    }

    fn name<'r>(&self, record: &'r Record) -> &'r str {
        cell(record, self.columns.get(Field::Name).or(self.columns.get(Field::Number)))
    }

    /// Learns the units and the decimal mark, which a late row may show for an early one.
    fn survey(&mut self) {
        let (sizes, thickness) = (self.columns.sizes(), self.columns.thickness());
        sizes.iter().for_each(|column| self.list.use_unit(column.unit));
        self.list.marks.semicolons = self.table.delimiter == ';';
        let sides = self.sides.into_iter().flatten();
        let numeric: Vec<_> =
            sides.chain(thickness).chain(self.columns.get(Field::Value)).collect();
        for record in self.table.records() {
            numeric.iter().for_each(|column| self.list.marks.learn(cell(&record, Some(column))));
            if self.sides.is_none() {
                shape::learn_marks(self.field(&record, Field::Shape), &mut self.list.marks);
            }
            let unit = unit::split(cell(&record, thickness)).1;
            self.materials.thickness_unit = self.materials.thickness_unit.or(unit);
        }
    }

    fn add(&mut self, record: &Record) -> Result<()> {
        if self.pass_over(record)? {
            return Ok(());
        }
        check_cells(record, self.table, self.columns)?;
        let (name, line) = (&unguarded(self.name(record)), Some(record.line));
        if self.is_left_out(record, name)? {
            return Ok(());
        }
        let copies = self.copies(record)?;
        if copies == Some(0) {
            self.list.leave_out_for_no_copies(name, line);
            return Ok(());
        }
        self.heading.take().map_or(Ok(()), Err)?;
        let Size { outline, written, unit, thickness } = self.size(record)?;
        self.check_third_side(record, &outline, unit)?;
        let is_unsaid =
            |text: &str| text.is_empty() || self.columns.is_packing_solver && text == "-1";
        let value = Some(self.field(record, Field::Value)).filter(|text| !is_unsaid(text));
        let piece = PieceSpec {
            copies,
            has_quantity: !self.field(record, Field::Copies).is_empty(),
            value: value.map(|text| self.list.value(text)).transpose()?,
            unit,
            flip: self.answer(record, Field::Flip)?,
            material: self.materials.of(record, &thickness, unit, self.list)?,
            banding: self.bands.of(record),
            ..plain_piece(if name.is_empty() { &written } else { name }, outline, line)
        };
        let (sides, material) = (sides_of(&piece), piece.material.clone());
        self.rows.push(Row { record: record.clone(), sides, material });
        for (mut piece, rotation) in by_rotation(piece, self.field(record, Field::Rotate))? {
            self.orient(&mut piece, rotation, record)?;
            if self.columns.is_packing_solver && !self.list.is_stock {
                packing_solver::fill_in(&mut piece);
            }
            self.list.add(piece)?;
        }
        Ok(())
    }

    fn is_left_out(&mut self, record: &Record, name: &str) -> Result<bool> {
        let why = if self.answer(record, Field::Enabled)? == Some(false)
            || self.answer(record, Field::Disabled)? == Some(true)
        {
            "left out as disabled"
        } else if opencutlist::is_not_cut(self.field(record, Field::MaterialType)) {
            "left out as hardware or edging"
        } else {
            if let Some(column) = self.columns.get(Field::Enabled) {
                let what = format!("cell under `{}`", shown(&column.title));
                self.ticks.check(
                    record.cell(column.place),
                    record.line,
                    &what,
                    "write yes or no",
                )?;
            }
            return Ok(false);
        };
        self.list.remark(why, name, Some(record.line));
        Ok(true)
    }

    fn copies(&mut self, record: &Record) -> Result<Option<u32>> {
        let text = self.field(record, Field::Copies);
        if self.columns.is_packing_solver {
            packing_solver::check_rules(record, self.columns)?;
        } else if !self.list.is_stock {
            self.quantities.check(
                text,
                record.line,
                "quantity",
                "write it, or 0 to leave the row out",
            )?;
        }
        match text {
            "" if self.columns.is_packing_solver => Ok(Some(1)),
            "-1" if self.columns.is_packing_solver => Ok(None),
            "" => Ok(self.list.usual_copies()),
            _ => number::copies(text, &mut self.list.marks),
        }
    }

    /// Lays the side with the grain along the sheet's length, and says whether the piece may turn.
    fn orient(&mut self, piece: &mut PieceSpec, rotation: &str, record: &Record) -> Result<()> {
        let sides = sides_of(piece).unwrap_or([Decimal::ONE; 2]);
        let mut grain = self.directions.grain(self.field(record, Field::Grain), sides)?;
        let mut rotate = self.answer(record, Field::Oriented)?.map(|is_locked| !is_locked);
        if Directions::is_a_side(rotation) {
            let locked = self.directions.grain(rotation, sides)?;
            if matches!(grain, Grain::First | Grain::Second) && grain != locked {
                return Err(bad(
                    "rotation",
                    rotation,
                    "goes against the grain; keep one of the two",
                ));
            }
            grain = locked;
        } else {
            rotate = self.answer_in(rotation, Field::Rotate)?.or(rotate);
        }
        piece.rotate = match grain {
            Grain::Unsaid => rotate,
            Grain::Free => rotate.or(Some(true)),
            Grain::First | Grain::Second => Some(false),
        };
        if let (Grain::Second, Outline::Rectangle(x, y)) = (grain, &mut piece.outline) {
            std::mem::swap(x, y);
            piece.banding.edges.rotate_right(1);
            self.list.remark(
                "turned, so that the grain runs along the sheet",
                &piece.name,
                piece.line,
            );
        }
        Ok(())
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
        if is_row_of_units(record, self.columns) {
            let differs = |size: &&Column| {
                lone_unit(record.cell(size.place)).is_some_and(|unit| size.unit != Some(unit))
            };
            return match self.columns.sizes().into_iter().find(differs) {
                Some(size) => Err(bad(
                    "unit",
                    record.cell(size.place),
                    "is not that of the header; write the unit in each cell",
                )),
                None => Ok(true),
            };
        }
        let label = first.trim_end_matches(':').to_lowercase();
        let has_sizes = sizes.iter().all(|size| size.contains(char::is_numeric));
        let is_total = TOTALS.contains(&label.as_str())
            || (!has_sizes && label.split(' ').next().is_some_and(|word| TOTALS.contains(&word)));
        // A short name above empty sizes is a piece that lacks them, not a remark.
        let could_be_name = first == self.name(record)
            && record.cells().len() > 1
            && !first.contains(':')
            && first.split_whitespace().nth(3).is_none();
        let is_remark = self.sides.is_some()
            && filled().nth(1).is_none()
            && first.starts_with(|c: char| c.is_alphabetic() || c == '#')
            && !could_be_name;
        let passed_over = is_total || is_remark || table::is_comment(first);
        if is_remark && !is_total && !table::is_comment(first) {
            captions::check_remark(first, self.columns)?;
            let has_material = self.columns.get(Field::Material).is_some();
            if !has_material && !self.rows.is_empty() && is_like_a_material(first) {
                let problem = "may be the material of the rows below it; add a column `material`, or start a remark with `# `";
                self.heading = Some(bad("line", first, problem).or_at_line(record.line));
            }
        }
        if passed_over {
            self.list.remark("not read as pieces", first, Some(record.line));
        }
        Ok(passed_over)
    }

    fn size(&mut self, record: &Record) -> Result<Size> {
        let thickness = cell(record, self.columns.thickness()).to_owned();
        let of_row = match self.field(record, Field::Unit) {
            "" => None,
            text => Some(
                lone_unit(text)
                    .ok_or_else(|| bad("unit", text, "is unknown; write mm, cm, m, in or ft"))?,
            ),
        };
        let Some(sides) = self.sides else {
            let text = self.field(record, Field::Shape);
            let usual = of_row.or(self.columns.get(Field::Shape).and_then(|column| column.unit));
            // With no column of copies, the 2 in `600x400x2` may be one.
            let is_counted = self.columns.get(Field::Copies).is_some();
            let board = if is_counted {
                shape::board(text, SHEET_RATIO, &mut self.list.marks)?
            } else {
                None
            };
            let (outline, unit, thickness) = match board {
                Some(board) => board,
                None => shape::piece(text, &mut self.list.marks)
                    .map(|(outline, unit)| (outline, unit, thickness))?,
            };
            return Ok(Size { outline, written: text.to_owned(), unit: unit.or(usual), thickness });
        };
        let [x, y] = sides.map(|side| {
            number::size(cell(record, Some(side)), &shown(&side.title), &mut self.list.marks)
        });
        let (x, y) = (x?, y?);
        // `Length (mm), Width` speaks for both, but `Length (ft), Width` does not.
        let shared = sides[0].unit.or(sides[1].unit).filter(|unit| !unit::is_coarse(unit));
        let [x_unit, y_unit] = sides.map(|side| of_row.or(side.unit).or(shared));
        let ([x, y], unit) = unit::paired([(x.0, x.1.or(x_unit)), (y.0, y.1.or(y_unit))])?;
        Ok(Size { outline: Outline::Rectangle(x, y), written: format!("{x}x{y}"), unit, thickness })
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
        let is_block = thickness * Decimal::from(SHEET_RATIO) > x.max(y);
        self.block_majority += if is_block { 1 } else { -1 };
        Ok(())
    }

    fn answer(&self, record: &Record, field: Field) -> Result<Option<bool>> {
        self.answer_in(self.field(record, field), field)
    }

    fn answer_in(&self, text: &str, field: Field) -> Result<Option<bool>> {
        // With `Same as material`, CutList Plus leaves it open.
        let is_open = text.is_empty() || text.to_lowercase().starts_with("same as");
        match (self.columns.get(field).filter(|_| !is_open), yes_or_no(text)) {
            (None, _) => Ok(None),
            (Some(column), None) => {
                Err(bad(&shown(&column.title), text, "is unclear; write yes or no"))
            }
            (_, answer) => Ok(answer),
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
        self.list.list.has_grain = self.columns.get(Field::Grain).is_some();
        self.list.list.has_stacks = packing_solver::has_stacks(self.columns);
        self.list.list.titles =
            self.columns.all.iter().map(|column| column.title.clone()).collect();
        doubts::judge(&self.rows, self.columns, &self.bands, self.list)
    }
}

fn sides_of(piece: &PieceSpec) -> Option<[Decimal; 2]> {
    match piece.outline {
        Outline::Rectangle(x, y) => Some([x, y]),
        _ => None,
    }
}

fn not_a_thickness(column: &Column) -> Error {
    let problem = "is a third size, too large for a thickness; keep the two columns to pack, or name the third `thickness`";
    bad("column", &column.title, problem)
}
