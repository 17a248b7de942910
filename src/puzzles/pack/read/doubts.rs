//! Judges the columns of a cut list that have no field. One that could change the plan is refused,
//! going by its title and by what it holds; the others are remarks.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use rust_decimal::Decimal;

use super::banding::Bands;
use super::columns::{self, Column, Columns, Field, Precedence};
use super::list::ListBuilder;
use super::number::{self, Marks};
use super::vocabulary::{is_like_a_material, mentions, words, yes_or_no};
use super::{opencutlist, packing_solver, shape};
use crate::input::shown;
use crate::input::table::Record;
use crate::puzzle::{Error, Result};
use crate::puzzles::pack::spec::Outline;

/// Titles that are about something else, whatever other words they have: `Edge length`, `Hole count`.
const ASIDES: &str = "edge edges edging edged band banding banded edgeband edgebanding eb lipping l1 l2 w1 w2 b1 b2 kante kanten kantenband chant chants canto bordo area sq sqft sqm m2 fläche surface volume perimeter weight mass kg gewicht poids hole holes drilling drilled groove note notes comment comments remark remarks info bemerkung kommentar remarque url link date";
/// Titles that cannot matter unless they also name a field: `Cabinet`, but `Qty per cabinet`.
const LABELS: &str = "id ref reference code sku barcode pos position index row line drawing cabinet carcass room assembly module group section project job order customer client supplier vendor location tag tags badges layer path instance description category front back left right top bottom painted paint sanded price cost value";
/// The beginnings of words that hint at a field, beside the field's own names.
const HINTS: [(Field, &str); 7] = [
    (Field::Rotate, "rotat orient lock fixed dreh"),
    (Field::Grain, "grain textur fibre fiber direction"),
    (Field::Enabled, "exclu includ skip omit ignore enabl disabl optimi"),
    (Field::Copies, "quant qty qnt multipl repeat sets"),
    (Field::Thickness, "thick gauge"),
    (Field::Length, "oversize allowance overcut zugabe surcote"),
    (
        Field::Material,
        "mater substrate board sheet stock timber decor dekor colo farbe couleur veneer laminate grade",
    ),
];
/// What a cell says of a row that is not to be cut.
const LEFT_OUT: &str =
    "stock offcut hardware bought cancelled canceled done cut skip omit exclude excluded hold";
/// A raw size is larger than the finished one, but at most by this part of it.
const MOST_ALLOWANCE: Decimal = Decimal::from_parts(25, 0, 0, false, 2);

/// Sheets are this thick, in millimetres.
const THICKNESSES: RangeInclusive<u32> = 3..=50;

/// A row that became a piece.
pub(super) struct Row {
    pub record: Record,
    /// As written; `None` for a drawing.
    pub sides: Option<[Decimal; 2]>,
    pub material: String,
}

/// A column's filled cells, each with its row.
type Cells<'a> = Vec<(&'a Row, &'a str)>;

/// What a column may be.
struct Doubt {
    what: &'static str,
    /// The field to offer, as `--column` takes it.
    field: &'static str,
}

fn doubt(what: &'static str, field: &'static str) -> Option<Doubt> {
    Some(Doubt { what, field })
}

pub(super) fn judge(
    rows: &[Row],
    columns: &Columns,
    bands: &Bands,
    list: &mut ListBuilder,
) -> Result<()> {
    let mut filled: Vec<Cells> = vec![Vec::new(); columns.all.len()];
    for row in rows {
        let cells = filled.iter_mut().zip(row.record.cells());
        cells.filter(|cell| !cell.1.is_empty()).for_each(|(all, cell)| all.push((row, cell)));
    }
    let is_export = opencutlist::is_export(columns.all.iter().map(|column| &*column.title));
    let numbers = columns.get(Field::Number).filter(|_| columns.get(Field::Name).is_none());
    let unused = columns.unused().filter(|column| !bands.uses(column));
    for column in unused.chain(numbers).filter(|column| !filled[column.place].is_empty()) {
        let cells = &filled[column.place];
        let suspect = Suspect { column, cells, rows: rows.len(), columns, is_stock: list.is_stock };
        let is_known = columns.is_packing_solver && packing_solver::defines(column);
        let doubt = match suspect.hint() {
            _ if !list.is_stock && suspect.is_titled("price cost") => None,
            _ if is_known || suspect.is_titled(ASIDES) => None,
            Some(field @ (Field::Rotate | Field::Grain | Field::Enabled)) => {
                suspect.by_title(field)
            }
            _ if is_export => None,
            Some(field) => suspect.by_title(field),
            None => suspect.by_cells(),
        };
        match doubt {
            Some(doubt) => return Err(refusal(column, &doubt)),
            None if numbers.is_some_and(|used| used.place == column.place) => {}
            None if column.title.is_empty() => {}
            None => list.remark("columns not used", &column.title, None),
        }
    }
    Ok(())
}

fn refusal(column: &Column, Doubt { what, field }: &Doubt) -> Error {
    let title = match shown(&column.title) {
        title if title.chars().all(char::is_alphanumeric) => title,
        title => format!("\"{title}\""),
    };
    Error::input(match column.title.is_empty() {
        true => format!(
            "column {} has no title, and may be {what}; give it one, such as `{field}` or `notes`",
            column.place + 1
        ),
        false => format!(
            "the column `{}` may be {what}; if it is, give ‹column {field}={title}›, and if not, remove it or give ‹column ignore={title}›",
            shown(&column.title)
        ),
    })
}

struct Suspect<'a> {
    column: &'a Column,
    cells: &'a Cells<'a>,
    /// How many rows there are, with those that leave the column empty.
    rows: usize,
    columns: &'a Columns,
    is_stock: bool,
}

fn size(cell: &str) -> Option<Decimal> {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || "$€£¥".contains(c));
    let marks = &mut Marks::default();
    marks.learn(&format!("{cell}0"));
    number::length(cell, "", marks).ok().map(|length| length.0)
}

/// What `raw` adds to `finished`, if it is little enough for an allowance.
fn allowance(raw: Decimal, finished: Decimal) -> Option<Decimal> {
    Some(raw - finished).filter(|more| (Decimal::ZERO..=finished * MOST_ALLOWANCE).contains(more))
}

/// Whether a cell such as `710x510` is a little larger than its row's sides.
fn is_raw_shape(row: &Row, cell: &str) -> bool {
    let (Ok((Outline::Rectangle(x, y), _)), Some([first, second])) =
        (shape::piece(cell, &mut Marks::default()), row.sides)
    else {
        return false;
    };
    let more = allowance(x.max(y), first.max(second)).zip(allowance(x.min(y), first.min(second)));
    more.is_some_and(|(long, short)| !(long + short).is_zero())
}

impl Suspect<'_> {
    fn is_titled(&self, known: &str) -> bool {
        mentions(&self.column.spaced, known)
    }

    /// The field that the title is, or has a word of.
    fn hint(&self) -> Option<Field> {
        let can_matter = |field: &Field| match field {
            Field::Name | Field::Number | Field::Ignored => false,
            Field::Value => self.is_stock,
            _ => true,
        };
        if self.column.field.is_some() {
            return self.column.field.filter(can_matter);
        }
        let words = || words(&self.column.spaced);
        let named =
            words().filter(|word| word.chars().count() > 2).filter_map(columns::field_named);
        let hinted = HINTS.iter().filter(|(_, starts)| {
            words().any(|word| starts.split(' ').any(|start| word.starts_with(start)))
        });
        named.filter(can_matter).chain(hinted.map(|hint| hint.0)).next()
    }

    fn by_title(&self, field: Field) -> Option<Doubt> {
        let rival = self.columns.get(field).filter(|rival| rival.place != self.column.place);
        let is_repeat = rival.is_some_and(|rival| {
            self.cells.iter().all(|(row, cell)| row.record.cell(rival.place) == *cell)
        });
        if is_repeat || rival.is_some_and(|rival| rival.precedence == Precedence::Mapped) {
            return None;
        }
        match field {
            Field::Rotate | Field::Oriented => doubt("a rule for turning", "rotate"),
            Field::Flip => doubt("a rule for mirroring", "flip"),
            Field::Grain => doubt("the grain", "grain"),
            Field::Enabled => doubt("a choice of rows", "enabled"),
            Field::Disabled => doubt("a choice of rows", "disabled"),
            Field::Copies if rival.is_some() && self.whole_numbers().is_none() => None,
            Field::Copies => doubt("the quantity", "copies"),
            Field::Value => doubt("the cost of a sheet", "cost").filter(|_| rival.is_none()),
            Field::Thickness => {
                doubt("the thickness", "thickness").filter(|_| self.parts_a_material())
            }
            Field::Material | Field::MaterialType => {
                self.as_quantity()
                    .or(doubt("the material", "material").filter(|_| self.parts_a_material()))
            }
            _ => self.as_side(field),
        }
    }

    /// A title that names a side: another size to cut, unless the list already says which is raw.
    fn as_side(&self, field: Field) -> Option<Doubt> {
        let is_settled =
            self.columns.sizes().iter().all(|size| size.precedence < Precedence::Plain);
        let is_outranked = self.column.field.is_some() && field != Field::Shape;
        let is_idle = self.column.precedence == Precedence::Finished || self.is_titled("total sum");
        let is_size = |cell: &str| size(cell).is_some_and(|size| !size.is_zero());
        let has_sizes =
            self.cells.iter().any(|(row, cell)| is_size(cell) || is_raw_shape(row, cell));
        let field = match field {
            Field::Width => "width",
            Field::Shape => "shape",
            _ => "length",
        };
        doubt("a size to cut", field)
            .filter(|_| has_sizes && !(is_settled || is_outranked || is_idle))
    }

    fn by_cells(&self) -> Option<Doubt> {
        if self.column.field == Some(Field::Number)
            || self.column.title.is_empty() && self.is_a_numbering()
        {
            return self.as_quantity().filter(|_| !self.is_a_numbering());
        }
        if self.is_titled(LABELS) || self.column.field.is_some() {
            return None;
        }
        let share =
            |test: &dyn Fn(&str) -> bool| self.cells.iter().filter(|cell| test(cell.1)).count();
        let (filled, different) = (self.cells.len(), self.different());
        let are_answers = share(&|cell| yes_or_no(cell).is_some()) == filled;
        let leaves_out =
            are_answers || share(&|cell| words(cell).count() < 3 && mentions(cell, LEFT_OUT)) > 0;
        let is_varied = different > 1 || filled < self.rows;
        let is_named = self.columns.get(Field::Name).is_some();
        let is_term = |cell: &str| size(cell).is_none() && words(cell).count() <= 3;
        let are_kinds = is_named
            && !are_answers
            && share(&is_term) == filled
            && (different < filled || filled == self.rows);
        let are_materials =
            2 * share(&is_like_a_material) > filled || are_kinds && !self.is_titled("type");
        let has_material = self.columns.get(Field::Material).is_some();
        (self.as_raw_size())
            .or(self.as_quantity().filter(|_| !are_answers))
            .or(self.as_thickness())
            .or(doubt("a choice of rows, or a rule for turning", "enabled")
                .filter(|_| leaves_out && is_varied))
            .or(doubt("the material", "material")
                .filter(|_| are_materials && !has_material && self.parts_a_material()))
    }

    fn different(&self) -> usize {
        self.cells.iter().map(|cell| cell.1.to_lowercase()).collect::<HashSet<_>>().len()
    }

    fn whole_numbers(&self) -> Option<Vec<u32>> {
        self.cells.iter().map(|cell| number::copies(cell.1, &mut Marks::default()).ok()?).collect()
    }

    /// Whether it counts the rows, as 1, 2, 3 and 101, 102, 110 do.
    fn is_a_numbering(&self) -> bool {
        self.whole_numbers().is_some_and(|numbers| {
            numbers.is_sorted_by(|a, b| a < b)
                && (!(2..100).contains(&numbers[0]) || numbers.len() > 3)
        })
    }

    fn as_quantity(&self) -> Option<Doubt> {
        let has_none = self.columns.get(Field::Copies).is_none();
        let matters = self.whole_numbers()?.iter().any(|&number| number != 1) || self.is_stock;
        doubt("the quantity", "copies").filter(|_| has_none && matters)
    }

    fn as_thickness(&self) -> Option<Doubt> {
        let are_thin = self.whole_numbers()?.iter().all(|number| THICKNESSES.contains(number));
        let is_open = self.columns.thickness().is_none() && self.cells.len() == self.rows;
        doubt("the thickness", "thickness")
            .filter(|_| are_thin && is_open && self.parts_a_material())
    }

    /// Numbers that are a little larger than one of the sides.
    fn as_raw_size(&self) -> Option<Doubt> {
        let sides = self.columns.sides();
        let is_raw = |axis: usize| {
            let allowances =
                self.cells.iter().map(|(row, cell)| allowance(size(cell)?, row.sides?[axis]));
            let allowances: Option<Vec<Decimal>> = allowances.collect();
            sides.get(axis).is_some_and(|side| side.precedence != Precedence::Raw)
                && allowances.is_some_and(|all| all.iter().any(|more| !more.is_zero()))
        };
        doubt("a size to cut", ["length", "width"][(0..2).find(|&axis| is_raw(axis))?])
    }

    /// Whether it tells rectangles apart that would otherwise share a sheet.
    fn parts_a_material(&self) -> bool {
        let mut first = HashMap::new();
        self.cells.iter().filter(|cell| cell.0.sides.is_some()).any(|(row, cell)| {
            *first.entry(&row.material).or_insert_with(|| cell.to_lowercase())
                != cell.to_lowercase()
        })
    }
}
