//! The named polyominoes and their sets.
//!
//! Those of up to five cells have their usual letters. Larger ones are grown from those, a cell at a
//! time, and numbered: `hex1` to `hex35`, and `hept1` to `hept108`. A name with `m` after it is the
//! mirror image, which a one-sided set has as a piece of its own.

use std::sync::LazyLock;

use ndarray::Array2;

use crate::puzzle::turn::Turn;
use crate::puzzles::pack::shape::Shape;

/// Each as it lies unturned. `Z4` and `J4` are the mirror images of `S4` and `L4`.
#[rustfmt::skip]
const LETTERED: &[(&str, &str)] = &[
    ("I1", "X"), ("I2", "XX"), ("I3", "XXX"), ("L3", "X./XX"),
    ("I4", "XXXX"), ("O4", "XX/XX"), ("T4", "XXX/.X."), ("S4", ".XX/XX."), ("L4", "X./X./XX"),
    ("Z4", "XX./.XX"), ("J4", ".X/.X/XX"),
    ("F5", ".XX/XX./.X."), ("I5", "XXXXX"), ("L5", "X./X./X./XX"), ("N5", ".X/.X/XX/X."),
    ("P5", "XX/XX/X."), ("T5", "XXX/.X./.X."), ("U5", "X.X/XXX"), ("V5", "X../X../XXX"),
    ("W5", "X../XX./.XX"), ("X5", ".X./XXX/.X."), ("Y5", ".X/XX/.X/.X"), ("Z5", "XX./.X./.XX"),
];
/// By their number of cells, from three.
const SETS: [&str; 5] = ["trominoes", "tetrominoes", "pentominoes", "hexominoes", "heptominoes"];

struct Polyomino {
    name: String,
    shape: Shape,
    is_mirror_image: bool,
}

static SMALL: LazyLock<Vec<Polyomino>> = LazyLock::new(|| {
    let lettered = LETTERED.iter().map(|&(name, rows)| {
        let rows: Vec<&[u8]> = rows.as_bytes().split(|&byte| byte == b'/').collect();
        let cells = Array2::from_shape_fn((rows.len(), rows[0].len()), |(y, x)| rows[y][x] == b'X');
        let is_mirror_image = matches!(name, "Z4" | "J4");
        Polyomino { name: name.to_owned(), shape: Shape::drawn(cells), is_mirror_image }
    });
    let mut all: Vec<Polyomino> = lettered.collect();
    add_mirror_images(&mut all, 5);
    all
});

static LARGE: LazyLock<Vec<Polyomino>> = LazyLock::new(|| {
    let mut smaller: Vec<Shape> = of_size(&SMALL, 5).map(|known| known.shape.clone()).collect();
    let mut all = Vec::new();
    for (prefix, cells) in [("hex", 6), ("hept", 7)] {
        let first_lie = |shape: Shape| shape.orientations(true, true).swap_remove(0);
        smaller =
            Shape::sorted(smaller.iter().flat_map(with_one_more_cell).map(first_lie).collect());
        all.extend(smaller.iter().zip(1..).map(|(shape, number)| Polyomino {
            name: format!("{prefix}{number}"),
            shape: shape.clone(),
            is_mirror_image: false,
        }));
        add_mirror_images(&mut all, cells);
    }
    all
});

fn of_size(all: &[Polyomino], cells: u64) -> impl Iterator<Item = &Polyomino> {
    all.iter().filter(move |known| known.shape.area() == cells)
}

fn add_mirror_images(all: &mut Vec<Polyomino>, cells: u64) {
    let mirror = Turn::all().find(|turn| turn.mirrors_x && !turn.mirrors_y && !turn.transposes);
    let image = |known: &Polyomino| {
        let (name, shape) = (format!("{}m", known.name), known.shape.turned(mirror?));
        let is_new = !known.shape.orientations(true, false).contains(&shape);
        is_new.then_some(Polyomino { name, shape, is_mirror_image: true })
    };
    let images: Vec<Polyomino> = of_size(all, cells).filter_map(image).collect();
    all.extend(images);
}

fn with_one_more_cell(shape: &Shape) -> Vec<Shape> {
    // In a frame with a margin of one cell all round.
    let has = |x: u32, y: u32| shape.covers([x.wrapping_sub(1), y.wrapping_sub(1)]);
    let touches = |&[x, y]: &[u32; 2]| {
        !has(x, y)
            && (has(x + 1, y)
                || has(x, y + 1)
                || has(x.wrapping_sub(1), y)
                || has(x, y.wrapping_sub(1)))
    };
    let grown = |[x, y]: [u32; 2]| {
        let (left, top) = (x.min(1), y.min(1));
        let size = [y.max(shape.height) + 1 - top, x.max(shape.width) + 1 - left];
        Shape::drawn(Array2::from_shape_fn(size.map(|length| length as usize), |(row, column)| {
            let cell = [column as u32 + left, row as u32 + top];
            cell == [x, y] || has(cell[0], cell[1])
        }))
    };
    Shape::rectangle(shape.width + 2, shape.height + 2).cells().filter(touches).map(grown).collect()
}

/// The names in a set, such as `pentominoes` or `one-sided-hexominoes`.
pub fn set(name: &str) -> Option<Vec<&'static str>> {
    let name = name.to_ascii_lowercase();
    let one_sided = name.strip_prefix("one-sided-");
    let cells = SETS.iter().position(|&set| set == one_sided.unwrap_or(&name))? as u64 + 3;
    let all = of_size(if cells <= 5 { &SMALL } else { &LARGE }, cells);
    let members = all.filter(|known| one_sided.is_some() || !known.is_mirror_image);
    Some(members.map(|known| known.name.as_str()).collect())
}

/// The drawing of the polyomino with this name, such as `XXX/.X.`.
pub fn drawing(name: &str) -> Option<String> {
    let all = if name.starts_with(['h', 'H']) { &LARGE } else { &SMALL };
    let shape = &all.iter().find(|known| known.name.eq_ignore_ascii_case(name))?.shape;
    let row = |y| (0..shape.width).map(|x| if shape.covers([x, y]) { 'X' } else { '.' }).collect();
    Some((0..shape.height).map(row).collect::<Vec<String>>().join("/"))
}

/// The name of a shape of up to five cells, however it is turned.
pub fn name(shape: &Shape) -> Option<&'static str> {
    let lies = (shape.width.max(shape.height) <= 5).then(|| shape.orientations(true, false))?;
    SMALL.iter().find(|known| lies.contains(&known.shape)).map(|known| known.name.as_str())
}
