//! What the columns of a cut list mean, going by their names.

use super::number::{self, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Length,
    Width,
    Height,
    Depth,
    Shape,
    Thickness,
    Copies,
    Name,
    Value,
    Rotate,
    Flip,
    Material,
    Enabled,
    Disabled,
    /// Where one of our own plans put the piece.
    Placement,
}

/// The sides in the order in which they become x, y and the thickness.
const SIDES: [Field; 4] = [Field::Length, Field::Width, Field::Height, Field::Depth];

/// The names of each field. Where a table has several of them, the earliest wins.
const NAMES: &[(Field, &str)] = &[
    (Field::Length, "length len l länge laenge longueur largo lunghezza lengte"),
    (Field::Width, "width w breite largeur ancho larghezza breedte"),
    (Field::Height, "height h höhe hoehe hauteur alto altezza hoogte"),
    (Field::Depth, "depth tiefe"),
    (Field::Shape, "shape size dimensions"),
    (Field::Thickness, "thickness thick thk t dicke stärke épaisseur espesor spessore dikte"),
    (
        Field::Copies,
        "copies quantity qty count pcs pieces demand amount q anzahl menge stück stk quantité qté cantidad quantità aantal",
    ),
    (
        Field::Name,
        "name label part piece item panel description bezeichnung nom nombre nome naam id ref no number",
    ),
    (Field::Value, "value profit price cost wert preis prix"),
    (Field::Rotate, "rotate rotation rotatable turn drehbar"),
    (Field::Flip, "flip flippable mirror"),
    (Field::Material, "material materials matériau materiale materiaal"),
    (Field::Enabled, "enabled enable active include included"),
    (Field::Disabled, "disabled exclude excluded skip"),
    (Field::Placement, "x y bin"),
];
/// Words that add nothing to a name, as in `Part width` and `Can rotate`.
const FILLERS: [&str; 19] = [
    "part", "parts", "piece", "pieces", "panel", "item", "cut", "cutting", "finished", "can",
    "may", "allow", "allowed", "is", "unit", "max", "type", "required", "in",
];

pub(super) struct Column {
    pub place: usize,
    pub title: String,
    pub field: Option<Field>,
    pub unit: Unit,
    /// The place of its name among the names of its field.
    rank: usize,
}

impl Column {
    fn new(place: usize, title: &str) -> Column {
        let spaced = split_camel_case(title).to_lowercase();
        let (name, aside) = spaced.split_once(['(', '[']).unwrap_or((&spaced, ""));
        let mut name: Vec<&str> = words(name).collect();
        let unit = words(aside).chain(name.iter().skip(1).copied()).filter_map(number::unit).last();
        name.retain(|word| number::unit(word).is_none());
        if name.len() > 1 {
            name.retain(|word| !FILLERS.contains(word));
        }
        let name = match name[..] {
            ["number" | "no", "of", ..] => "copies",
            [word] => word,
            _ => "",
        };
        let meaning = NAMES.iter().find_map(|(field, names)| {
            Some((*field, names.split(' ').position(|known| known == name)?))
        });
        let (field, rank) = meaning.unzip();
        Column { place, title: title.to_owned(), field, unit, rank: rank.unwrap_or(0) }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '"').filter(|word| !word.is_empty())
}

fn split_camel_case(title: &str) -> String {
    let mut spaced = String::new();
    for character in title.chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(character);
    }
    spaced
}

pub(super) struct Columns {
    /// Up to the last that has a title.
    pub all: Vec<Column>,
    /// The place of the column that is used for each field.
    chosen: Vec<(Field, usize)>,
}

impl Columns {
    pub fn new<'a>(titles: impl Iterator<Item = &'a str>) -> Columns {
        let mut all: Vec<_> =
            titles.enumerate().map(|(place, title)| Column::new(place, title)).collect();
        while all.pop_if(|column| column.title.is_empty()).is_some() {}
        let best = |field| all.iter().filter(|c| c.field == Some(field)).min_by_key(|c| c.rank);
        let chosen =
            NAMES.iter().filter_map(|&(field, _)| Some((field, best(field)?.place))).collect();
        Columns { all, chosen }
    }

    pub fn get(&self, field: Field) -> Option<&Column> {
        self.chosen.iter().find(|chosen| chosen.0 == field).map(|chosen| &self.all[chosen.1])
    }

    pub fn sides(&self) -> Vec<&Column> {
        SIDES.into_iter().filter_map(|field| self.get(field)).collect()
    }

    /// Columns with a title that play no part.
    pub fn unused(&self) -> impl Iterator<Item = &Column> {
        self.all.iter().filter(|column| {
            !column.title.is_empty()
                && column.field != Some(Field::Placement)
                && !self.chosen.iter().any(|chosen| chosen.1 == column.place)
        })
    }

    /// A column that repeats a side, so that either could be the one to cut.
    pub fn repeated_side(&self) -> Option<&Column> {
        self.unused().find(|column| column.field.is_some_and(|field| SIDES.contains(&field)))
    }
}
