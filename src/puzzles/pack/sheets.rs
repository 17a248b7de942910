//! The bins of a packing as a workshop sees them: sheets, with their cuts and offcuts.

use rust_decimal::Decimal;

use super::packing::Placed;
use super::saw::cuts::{Bench, Rect, Sawing};
use super::{Goal, Pack, Packing};

/// The finest fraction of an inch that a tape shows.
const FINEST_FRACTION: i64 = 64;

/// One bin of a packing, in the user's units. Get them from [`Pack::sheets`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sheet {
    /// Its number, from 1.
    pub bin: u32,
    /// The name of its stock, or else its size.
    pub name: String,
    /// Its width, with the trim.
    pub width: Decimal,
    /// Its height, with the trim. A strip is as high as its pieces reach.
    pub height: Decimal,
    /// Its material; may be empty.
    pub material: String,
    /// Its cost, or else its area.
    pub cost: Decimal,
    /// The area of its pieces.
    pub used: Decimal,
    /// Whether cuts from edge to edge can free its pieces; `None` where a shape is drawn.
    pub sawable: Option<bool>,
    /// In a guillotine plan, in the order of sawing. They start from the trimmed sheet.
    pub cuts: Vec<SawCut>,
    /// In a guillotine plan, the largest first.
    pub offcuts: Vec<Offcut>,
}

/// A cut from edge to edge of a panel. The blade takes the kerf to the right of it, or below it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SawCut {
    /// One end, as `[x, y]`.
    pub from: [Decimal; 2],
    /// The other end.
    pub to: [Decimal; 2],
}

/// A rectangle that is left over once the cuts are made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offcut {
    /// Its left edge.
    pub x: Decimal,
    /// Its top edge.
    pub y: Decimal,
    /// Its width.
    pub width: Decimal,
    /// Its height.
    pub height: Decimal,
}

/// A [`Sheet`] in cells, measured inside the trim.
pub(super) struct Bin<'p> {
    pub row: usize,
    pub size: [u32; 2],
    pub material: usize,
    pub placed: Vec<&'p Placed>,
    /// Only of a guillotine plan.
    pub sawing: Sawing,
}

impl Bin<'_> {
    pub fn rects(&self) -> Vec<Rect> {
        let rect = |placed: &&Placed| {
            let start = placed.at.map(i64::from);
            [
                start,
                [
                    start[0] + i64::from(placed.shape.width),
                    start[1] + i64::from(placed.shape.height),
                ],
            ]
        };
        self.placed.iter().map(rect).collect()
    }

    pub fn used(&self) -> u64 {
        self.placed.iter().fold(0, |used, placed| used.saturating_add(placed.shape.area()))
    }
}

impl Pack {
    /// The bins that a packing uses, with their stock, cuts and offcuts.
    pub fn sheets(&self, packing: &Packing) -> Vec<Sheet> {
        let is_rectangular = self.is_rectangular();
        let sheet = |(number, bin): (u32, Bin)| {
            let ([width, height], row) = (
                self.whole_size(&bin).map(|length| self.length(length)),
                &self.stock.rows[bin.row],
            );
            let point = |point: [i64; 2]| self.on_sheet(point).map(|at| self.length(at));
            let offcut = |&[start, end]: &Rect| {
                let ([x, y], [right, bottom]) = (point(start), point(end));
                let [x, y, width, height] =
                    [x, y, right - x, bottom - y].map(|length| length.normalize());
                Offcut { x, y, width, height }
            };
            let is_by_area = self.goal() == Goal::Height || !self.stock.is_priced;
            Sheet {
                bin: number,
                name: row.name.clone(),
                width,
                height,
                material: self.material_of(bin.row, bin.material).to_owned(),
                cost: if is_by_area { (width * height).normalize() } else { self.cost(row.cost) },
                used: self.area(bin.used()),
                sawable: is_rectangular.then(|| self.is_sawable(&bin)),
                cuts: bin
                    .sawing
                    .cuts
                    .iter()
                    .map(|(cut, _)| SawCut { from: point(cut.from), to: point(cut.to) })
                    .collect(),
                offcuts: bin.sawing.offcuts.iter().map(offcut).collect(),
            }
        };
        (1..).zip(self.bins(packing)).map(sheet).collect()
    }

    pub(super) fn bins<'p>(&self, packing: &'p Packing) -> Vec<Bin<'p>> {
        let bin = |(at, placed): (usize, Vec<&'p Placed>)| {
            let row = packing.row_of(at as u32);
            let mut size = self.stock.rows[row].size;
            if self.goal() == Goal::Height {
                size[1] = packing.height();
            }
            let material = placed.first().map_or(0, |placed| self.material_index(placed.piece));
            let mut bin = Bin { row, size, material, placed, sawing: Sawing::default() };
            if self.stages.is_some() {
                bin.sawing = self.bench(&bin).saw(&bin.rects()).unwrap_or_default();
            }
            bin
        };
        packing.by_bin().into_iter().enumerate().map(bin).collect()
    }

    pub(super) fn bench(&self, bin: &Bin) -> Bench {
        Bench {
            sheet: [[0, 0], bin.size.map(i64::from)],
            kerf: self.kerf.into(),
            stages: self.stages.unwrap_or(u32::MAX),
        }
    }

    pub(super) fn is_sawable(&self, bin: &Bin) -> bool {
        !bin.sawing.cuts.is_empty() || self.bench(bin).saw(&bin.rects()).is_ok()
    }

    /// With the trim.
    pub(super) fn whole_size(&self, bin: &Bin) -> [u32; 2] {
        bin.size.map(|length| length.saturating_add(2 * self.stock.trim))
    }

    /// A point inside the trim, from the sheet's own corner.
    pub(super) fn on_sheet(&self, point: [i64; 2]) -> [u32; 2] {
        point.map(|at| (at + i64::from(self.stock.trim)).clamp(0, u32::MAX.into()) as u32)
    }

    /// The size of each offcut that is worth keeping, and `None` for scrap. To be kept, it is
    /// as broad as the narrowest piece there, or as a twelfth of the sheet.
    pub(super) fn offcut_sizes(&self, bin: &Bin) -> Vec<Option<[u32; 2]>> {
        let sides = bin.placed.iter().flat_map(|placed| placed.shape.size());
        let narrowest = sides.fold(bin.size[0].min(bin.size[1]) / 12, u32::min);
        let size = |[start, end]: &Rect| [0, 1].map(|axis| (end[axis] - start[axis]) as u32);
        bin.sawing
            .offcuts
            .iter()
            .map(size)
            .map(|size| (size[0].min(size[1]) >= narrowest).then_some(size))
            .collect()
    }

    /// The offcuts that are worth keeping, the largest first.
    pub(super) fn useful_offcuts(&self, bin: &Bin) -> Vec<[u32; 2]> {
        self.offcut_sizes(bin).into_iter().flatten().collect()
    }

    /// How much of the sheets the pieces cover, in per cent.
    pub(super) fn percent_used(&self, bins: &[Bin]) -> String {
        let whole: f64 = bins
            .iter()
            .map(|bin| self.whole_size(bin).map(f64::from).iter().product::<f64>())
            .sum();
        format!(
            "{:.1}%",
            100.0 * bins.iter().map(|bin| bin.used() as f64).sum::<f64>() / whole.max(1.0)
        )
    }

    /// A bin in words, such as `Oak 18 mm, 2440 x 1220 mm`.
    pub(super) fn bin_title(&self, bin: &Bin) -> String {
        match self.goal() {
            Goal::Height => {
                let material =
                    Some(&self.materials[bin.material]).filter(|material| !material.is_empty());
                material.map_or(String::new(), |material| format!("{material}, "))
                    + &self.size_text(self.whole_size(bin))
                    + &self.unit_suffix()
            }
            _ => self.stock_title(bin.row, bin.material),
        }
    }

    pub(super) fn length_text(&self, cells: u32) -> String {
        self.as_typed(self.length(cells))
    }

    /// A length as the user would write it: `23 1/2` where fractions were typed.
    pub(super) fn as_typed(&self, length: Decimal) -> String {
        let parts = length.fract() * Decimal::from(FINEST_FRACTION);
        match i64::try_from(parts) {
            Ok(count @ 1..) if self.spec.has_fractions && parts.is_integer() => {
                let common = 1 << count.trailing_zeros();
                let whole = if length < Decimal::ONE {
                    String::new()
                } else {
                    format!("{} ", length.trunc())
                };
                format!("{whole}{}/{}", count / common, FINEST_FRACTION / common)
            }
            _ => length.to_string(),
        }
    }

    /// A material with its thickness in inches as it was typed.
    pub(super) fn material_text(&self, material: &str) -> String {
        let retyped = material.strip_suffix(" in").and_then(|rest| {
            let name = rest.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
            let thickness: Decimal = rest[name.len()..].parse().ok()?;
            (name.is_empty() || name.ends_with(' '))
                .then(|| format!("{name}{} in", self.as_typed(thickness)))
        });
        retyped.unwrap_or_else(|| material.to_owned())
    }

    pub(super) fn size_text(&self, [width, height]: [u32; 2]) -> String {
        format!("{} x {}", self.length_text(width), self.length_text(height))
    }

    /// The unit after a space, if there is one.
    pub(super) fn unit_suffix(&self) -> String {
        self.unit().map(|unit| format!(" {unit}")).unwrap_or_default()
    }
}
