//! Every packing of a tiny instance, found with none of the library's code.

use std::collections::BTreeSet;

use puzzlesat::Goal;

type Cells = BTreeSet<(i32, i32)>;
/// Each placed piece as its bin, its value and its cells.
type Packing = BTreeSet<(usize, u64, Cells)>;

#[derive(Clone, Debug)]
pub struct Case {
    /// Drawings, with `/` between rows.
    pub bin: String,
    /// Each with its copies and value.
    pub pieces: Vec<(&'static str, usize, u64)>,
    pub goal: Goal,
    pub rotate: bool,
    pub flip: bool,
    pub kerf: i32,
}

pub struct Answer {
    pub objective: Option<u64>,
    /// Packings, families and labelled packings.
    pub counts: [u64; 3],
}

fn cells(drawing: &str) -> Cells {
    let rows = drawing.split('/').zip(0..);
    rows.flat_map(|(row, y)| {
        row.chars().zip(0..).filter(|cell| cell.0 == 'X').map(move |cell| (cell.1, y))
    })
    .collect()
}

fn in_corner(cells: impl Iterator<Item = (i32, i32)> + Clone) -> Cells {
    let (left, top) = (
        cells.clone().map(|cell| cell.0).min().unwrap(),
        cells.clone().map(|cell| cell.1).min().unwrap(),
    );
    cells.map(|(x, y)| (x - left, y - top)).collect()
}

impl Case {
    fn orientations(&self, drawing: &str) -> BTreeSet<Cells> {
        let mut all = BTreeSet::from([cells(drawing)]);
        for _ in 0..4 {
            for shape in all.clone() {
                all.extend(self.rotate.then(|| in_corner(shape.iter().map(|&(x, y)| (y, -x)))));
                all.extend(self.flip.then(|| in_corner(shape.iter().map(|&(x, y)| (-x, y)))));
            }
        }
        all
    }

    /// Each packing of these bins, with the number of ways that labelled copies make it.
    fn packings(
        &self,
        bin: &Cells,
        bins: usize,
        needs_all: bool,
    ) -> std::collections::BTreeMap<Packing, u64> {
        let mut partial = std::collections::BTreeMap::from([(Packing::new(), 1)]);
        for &(drawing, _, value) in
            self.pieces.iter().flat_map(|piece| std::iter::repeat_n(piece, piece.1))
        {
            let shifted = |shape: Cells| {
                (0..6)
                    .flat_map(|x| (0..16).map(move |y| (x, y)))
                    .map(move |(x, y)| shape.iter().map(|cell| (cell.0 + x, cell.1 + y)).collect())
            };
            let places: Vec<Cells> = self
                .orientations(drawing)
                .into_iter()
                .flat_map(shifted)
                .filter(|place: &Cells| place.is_subset(bin))
                .collect();
            let mut next = if needs_all { Default::default() } else { partial.clone() };
            for ((packing, ways), place) in
                partial.iter().flat_map(|entry| places.iter().map(move |place| (entry, place)))
            {
                let is_near = |other: &Cells| {
                    other.iter().any(|a| {
                        place.iter().any(|b| (a.0 - b.0).abs().max((a.1 - b.1).abs()) <= self.kerf)
                    })
                };
                for number in (0..bins).filter(|&number| {
                    !packing.iter().any(|other| other.0 == number && is_near(&other.2))
                }) {
                    let mut fuller = packing.clone();
                    fuller.insert((number, value, place.clone()));
                    *next.entry(fuller).or_default() += ways;
                }
            }
            partial = next;
        }
        partial
    }

    pub fn answer(&self) -> Answer {
        let width = self.bin.split('/').next().unwrap().len() as i32;
        let mut size = (width, self.bin.split('/').count() as i32);
        let mut bin = cells(&self.bin);
        let area =
            |packing: &Packing| packing.iter().map(|piece| piece.2.len() as u64).sum::<u64>();
        let (objective, best) = match self.goal {
            Goal::All => (None, self.packings(&bin, 1, true)),
            Goal::Tile => (
                None,
                self.packings(&bin, 1, false)
                    .into_iter()
                    .filter(|entry| area(&entry.0) == bin.len() as u64)
                    .collect(),
            ),
            Goal::Bins => (1..=4)
                .map(|bins| (Some(bins as u64), self.packings(&bin, bins, true)))
                .find(|found| !found.1.is_empty())
                .unwrap_or_default(),
            Goal::Height => {
                let strip = |height: i32| {
                    (size.1, bin) = (
                        height,
                        (0..width).flat_map(|x| (0..height).map(move |y| (x, y))).collect(),
                    );
                    (Some(height as u64), self.packings(&bin, 1, true))
                };
                (1..=16).map(strip).find(|found| !found.1.is_empty()).unwrap_or_default()
            }
            goal => {
                let score = |packing: &Packing| match goal {
                    Goal::Pieces => packing.len() as u64,
                    Goal::Area => area(packing),
                    _ => packing.iter().map(|piece| piece.1).sum(),
                };
                let all = self.packings(&bin, 1, false);
                let top = all.keys().map(score).max();
                (top, all.into_iter().filter(|entry| Some(score(&entry.0)) == top).collect())
            }
        };
        let turned = |cells: &Cells, turn: u8| -> Cells {
            let mirrored = cells.iter().map(|&(x, y)| {
                (
                    if turn & 1 == 1 { size.0 - 1 - x } else { x },
                    if turn & 2 == 2 { size.1 - 1 - y } else { y },
                )
            });
            mirrored.map(|(x, y)| if turn & 4 == 4 { (y, x) } else { (x, y) }).collect()
        };
        let turns: Vec<u8> = (0..8)
            .filter(|&turn| (turn < 4 || size.0 == size.1) && turned(&bin, turn) == bin)
            .collect();
        let is_first = |packing: &&Packing| {
            let mut images = turns.iter().map(|&turn| {
                packing
                    .iter()
                    .map(|piece| (piece.0, piece.1, turned(&piece.2, turn)))
                    .collect::<Packing>()
            });
            !images.any(|image| image < **packing && best.contains_key(&image))
        };
        Answer {
            objective,
            counts: [
                best.len() as u64,
                best.keys().filter(is_first).count() as u64,
                best.values().sum(),
            ],
        }
    }
}
