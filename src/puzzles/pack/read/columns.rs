//! What the columns of a cut list mean, going by their titles.

use unicode_normalization::UnicodeNormalization;

use super::unit::{self, Unit};
use super::vocabulary::{is_among, words};
use super::{bad, opencutlist};
use crate::input::table::Record;
use crate::puzzle::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Length,
    Width,
    Height,
    Depth,
    Shape,
    Thickness,
    Copies,
    Name,
    /// The number of a row, which names it if nothing else does.
    Number,
    /// The unit of a row's sizes.
    Unit,
    Value,
    Rotate,
    Flip,
    Grain,
    /// PackingSolver's word for a piece that may not turn.
    Oriented,
    Material,
    /// Such as sheet goods, solid wood or hardware.
    MaterialType,
    Enabled,
    Disabled,
    /// Where one of our own plans put the piece, or a column that the user wants left alone.
    Ignored,
}

/// The sides in the order in which they become x, y and the thickness.
const SIDES: [Field; 4] = [Field::Length, Field::Width, Field::Height, Field::Depth];

/// The names of each field. Where a table has several of them, the earliest wins.
const NAMES: &[(Field, &str)] = &[
    (
        Field::Length,
        "length len l länge laenge longueur largo lunghezza lengte длина довжина дължина duljina dužina אורך طول",
    ),
    (Field::Width, "width w breite largeur ancho larghezza breedte širina רוחב عرض"),
    (Field::Height, "height h höhe hoehe hauteur alto altezza hoogte"),
    (Field::Depth, "depth tiefe"),
    (Field::Shape, "shape size dimensions dimension"),
    (
        Field::Thickness,
        "thickness thick thk t dicke stärke épaisseur espesor spessore dikte дебелина debljina עובי ضخامت",
    ),
    (
        Field::Copies,
        "copies quantity qty count pcs pieces demand amount q anzahl menge stück stk quantité qté cantidad quantità aantal",
    ),
    (
        Field::Name,
        "name names label designation désignation part piece item panel description bezeichnung nom nombre nome naam nazwa název название id ref",
    ),
    (Field::Number, "number no num"),
    (Field::Value, "value profit price cost wert preis prix"),
    (Field::Rotate, "rotate rotation rotatable turn drehbar"),
    (Field::Flip, "flip flippable mirror"),
    (Field::Grain, "grain maserung faserrichtung fil veta venatura nerf"),
    (Field::Oriented, "oriented"),
    (
        Field::Material,
        "material materials matériau matière materiale materiaal materiał materiál materijal материал матеріал werkstoff species wood",
    ),
    (Field::MaterialType, "material-type materialtyp materialart"),
    (Field::Enabled, "enabled enable active include included"),
    (Field::Disabled, "disabled exclude excluded skip"),
    (Field::Ignored, "ignore"),
];
/// The columns of our own plans that say where a piece lies.
const PLACES: &str = "x y bin cells stock rotated";
/// Words that turn `rotate` into its opposite, as in `Do not rotate`.
const FORBIDDING: &str = "no not lock locked fixed prevent";
/// What brackets may hold after a side, apart from a unit or a letter.
const SIDE_NOTES: &str = "along across with against cross the grain direction";
/// Words that add nothing to a title, as in `Part width` and `Can rotate`.
const FILLERS: &str = "part parts piece pieces panel item can may allow allowed is unit max type required needed to do from in direction optimization optimisation de du la";
/// In a list of stock, these add nothing either.
const STOCK_FILLERS: &str = "sheet sheets stock board boards per available";
/// Words for the size that is cut, and for the smaller one that it is finished to.
const RAW: &str = "raw rough cut cutting gross brut brute débit roh zuschnitt";
const FINISHED: &str = "finished final net finie fini finale fertig";

/// The field with this name, and the place of the name among those of the field.
fn meaning(name: &str) -> Option<(Field, usize)> {
    NAMES.iter().find_map(|(field, names)| {
        Some((*field, names.split(' ').position(|known| known == name)?))
    })
}

pub(super) fn field_named(name: &str) -> Option<Field> {
    meaning(name).map(|found| found.0)
}

/// The user's word that a column is a field.
#[derive(Clone, Debug)]
pub(crate) struct Mapping {
    field: Field,
    pub title: String,
}

impl Mapping {
    /// `FIELD=TITLE`.
    pub fn read(text: &str) -> Result<Mapping> {
        let mapping = text.split_once('=').and_then(|(field, title)| {
            Some(Mapping {
                field: field_named(&field.trim().to_lowercase())?,
                title: title.trim().to_owned(),
            })
        });
        mapping.ok_or_else(|| {
            let fields: Vec<&str> =
                NAMES.iter().filter_map(|names| names.1.split(' ').next()).collect();
            bad(
                "column",
                text,
                format!("is not FIELD=TITLE, where FIELD is one of {}", fields.join(", ")),
            )
        })
    }

    pub fn is_for(&self, title: &str) -> bool {
        let name = title.split(['(', '[']).next().unwrap_or(title);
        [title, name].iter().any(|title| title.trim().to_lowercase() == self.title.to_lowercase())
    }
}

/// Which of several columns for one field is used: the first in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Mapped,
    Raw,
    Plain,
    Finished,
}

pub(super) struct Column {
    pub place: usize,
    pub title: String,
    /// The title in lowercase, with its words apart.
    pub spaced: String,
    pub field: Option<Field>,
    pub unit: Unit,
    pub precedence: Precedence,
    /// The place of its name among the names of its field.
    rank: usize,
}

impl Column {
    fn new(
        place: usize,
        title: &str,
        is_repeated: bool,
        mappings: &[Mapping],
        is_stock: bool,
    ) -> Column {
        let spaced = split_words(title);
        let (name, aside) = spaced.split_once(['(', '[']).unwrap_or((&spaced, ""));
        let says = |kind: &str| words(&spaced).any(|word| is_among(kind, word));
        let precedence = match (says(RAW), says(FINISHED)) {
            (true, _) => Precedence::Raw,
            (_, true) => Precedence::Finished,
            _ => Precedence::Plain,
        };
        let mut name: Vec<&str> = words(name).collect();
        let unit = words(aside).chain(name.iter().skip(1).copied()).filter_map(unit::named).last();
        let is_type = name.contains(&"type");
        name.retain(|word| unit::named(word).is_none());
        let translated = opencutlist::meaning(&name.concat(), is_repeated);
        if name.len() > 1 {
            let empty = [FILLERS, RAW, FINISHED, if is_stock { STOCK_FILLERS } else { "" }];
            name.retain(|word| !empty.iter().any(|words| is_among(words, word)));
        }
        let is_material = |word: &str| field_named(word) == Some(Field::Material);
        let forbids_turning =
            |a: &str, b: &str| is_among(FORBIDDING, a) && field_named(b) == Some(Field::Rotate);
        let name = match name[..] {
            ["number" | "no" | "nr", "of" | "off", ..] if !says("holes edges layers") => "copies",
            [a, b] if forbids_turning(a, b) || forbids_turning(b, a) => "oriented",
            _ if title.ends_with('#') => "number",
            [word] if is_type && is_material(word) => "material-type",
            [word] => word,
            [word, "name"] | ["nom" | "sheet" | "board" | "stock", word] if is_material(word) => {
                word
            }
            ["material" | "sheet" | "board", "thickness"] => "thickness",
            _ => "",
        };
        let mapping = mappings.iter().find(|mapping| mapping.is_for(title));
        let (field, rank, precedence) = match (mapping, meaning(name), translated) {
            (Some(mapping), ..) => (Some(mapping.field), 0, Precedence::Mapped),
            (_, Some((field, rank)), _) => (Some(field), rank, precedence),
            (.., Some((field, Precedence::Raw))) => (Some(field), 0, Precedence::Raw),
            (.., Some((field, _))) => (Some(field), 0, precedence),
            _ => (None, 0, precedence),
        };
        Column { place, title: title.to_owned(), spaced, field, unit, precedence, rank }
    }

    /// Whether the title has something in brackets that may be a unit which we do not know.
    pub fn has_unknown_aside(&self) -> bool {
        let aside = self.spaced.split_once(['(', '[']).unwrap_or_default().1;
        // A lone letter, as in `Length (L)`, is the side's symbol.
        let is_known = |word: &str| {
            word.chars().count() == 1 || is_among(SIDE_NOTES, word) || meaning(word).is_some()
        };
        self.precedence == Precedence::Plain && self.unit.is_none() && !words(aside).all(is_known)
    }

    pub fn is_mapped_material(&self) -> bool {
        (self.field, self.precedence) == (Some(Field::Material), Precedence::Mapped)
    }
}

/// In lowercase, with `CanRotate` and the German `Rohlänge` as two words each.
fn split_words(title: &str) -> String {
    let mut spaced = String::new();
    for character in title.nfc().map(|c| if c == '²' { '2' } else { c }) {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(character);
    }
    let split = |title: String, prefix: &str| title.replace(prefix, &format!("{prefix} "));
    ["roh", "zuschnitt", "fertig"]
        .into_iter()
        .fold(spaced.to_lowercase(), split)
        .replace("materialname", "material")
        .replace("мм", "mm")
        .replace("см", "cm")
}

pub(super) struct Columns {
    /// Up to the last that has a title.
    pub all: Vec<Column>,
    /// The place of the column that is used for each field.
    chosen: Vec<(Field, usize)>,
    pub is_packing_solver: bool,
}

impl Columns {
    pub fn new<'a>(
        titles: impl Iterator<Item = &'a str>,
        mappings: &[Mapping],
        is_stock: bool,
    ) -> Columns {
        let mut seen = std::collections::HashSet::new();
        let mut all: Vec<_> = titles
            .enumerate()
            .map(|(place, title)| {
                Column::new(place, title, !seen.insert(title), mappings, is_stock)
            })
            .collect();
        if ["x", "y"].iter().all(|axis| all.iter().any(|column| column.spaced == *axis)) {
            for column in all.iter_mut().filter(|column| is_among(PLACES, &column.spaced)) {
                column.field.get_or_insert(Field::Ignored);
            }
        }
        while all.pop_if(|column| column.title.is_empty()).is_some() {}
        // A shape or two sides that the user has named leave the other sides no say.
        let is_side = |column: &Column| column.field.is_some_and(|field| SIDES.contains(&field));
        let mapped = || all.iter().filter(|column| column.precedence == Precedence::Mapped);
        if mapped().filter(|column| is_side(column)).count() >= 2
            || mapped().any(|column| column.field == Some(Field::Shape))
        {
            all.iter_mut()
                .filter(|column| is_side(column) && column.precedence != Precedence::Mapped)
                .for_each(|column| column.field = None);
        }
        let best = |field| {
            all.iter().filter(|c| c.field == Some(field)).min_by_key(|c| (c.precedence, c.rank))
        };
        let chosen =
            NAMES.iter().filter_map(|&(field, _)| Some((field, best(field)?.place))).collect();
        Columns { all, chosen, is_packing_solver: false }
    }

    /// Uses a column for a field because of what it holds.
    pub fn adopt(&mut self, place: usize, field: Field) {
        self.all[place].field = Some(field);
        self.chosen.push((field, place));
    }

    /// Gives a unit to the sides whose titles have none.
    pub fn give_unit(&mut self, unit: &'static str) {
        let is_side = |field: Field| SIDES.contains(&field) || field == Field::Shape;
        for column in self.all.iter_mut().filter(|column| column.field.is_some_and(is_side)) {
            column.unit.get_or_insert(unit);
        }
    }

    /// The cell of a field; empty if no column has it.
    pub fn cell<'r>(&self, record: &'r Record, field: Field) -> &'r str {
        self.get(field).map_or("", |column| record.cell(column.place))
    }

    /// The column of the thickness, which a third side can only be.
    pub fn thickness(&self) -> Option<&Column> {
        self.get(Field::Thickness).or_else(|| self.sides().get(2).copied())
    }

    pub fn get(&self, field: Field) -> Option<&Column> {
        self.chosen.iter().find(|chosen| chosen.0 == field).map(|chosen| &self.all[chosen.1])
    }

    pub fn sides(&self) -> Vec<&Column> {
        SIDES.into_iter().filter_map(|field| self.get(field)).collect()
    }

    /// The two sides to pack, or else the column that holds both.
    pub fn sizes(&self) -> Vec<&Column> {
        match self.sides()[..] {
            [x, y, ..] => vec![x, y],
            _ => self.get(Field::Shape).into_iter().collect(),
        }
    }

    /// Columns that play no part. A number plays none beside a name, nor a shape beside two sides.
    pub fn unused(&self) -> impl Iterator<Item = &Column> {
        let (is_named, has_sides) = (self.get(Field::Name).is_some(), self.sides().len() > 1);
        self.all.iter().filter(move |column| {
            let is_chosen = self.chosen.iter().any(|chosen| chosen.1 == column.place);
            match column.field {
                Some(Field::Ignored) => false,
                Some(Field::Number) if is_named => true,
                Some(Field::Shape) if has_sides => true,
                _ => !is_chosen && !column.is_mapped_material(),
            }
        })
    }

    /// A column that repeats a side, so that either could be the one to cut.
    pub fn repeated_side(&self) -> Option<&Column> {
        let is_rival = |column: &&Column| {
            self.sides()
                .iter()
                .any(|side| (side.field, side.precedence) == (column.field, column.precedence))
        };
        self.unused().find(is_rival)
    }
}
