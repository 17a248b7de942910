//! Collects a packing problem from words, cut lists and numbers, and brings it into one unit.

use std::ops::RangeInclusive;

use ndarray::Array2;
use rand::{Rng, SeedableRng};
use rust_decimal::Decimal;

use super::build::Spec;
use super::pins::Fixtures;
use super::read::{self, MAX_COPIES, Mapping, Reading, plain_piece};
use super::spec::{Cutting, Outline, PieceList, PieceSpec};
use super::units::{self, Allowance, WIDEST_KERF, WIDEST_TRIM};
use super::{Goal, Pack, PackEncoding, workshop};
use crate::input::shown;
use crate::puzzle::{Error, Result};

/// Describes a [`Pack`], in the words of the command line or in numbers.
///
/// ```
/// use puzzlesat::{Goal, Pack};
///
/// let pack = Pack::builder().bin("10x6").pieces("pentominoes").rotate(true).flip(true).goal(Goal::Tile).build()?;
/// let plan = Pack::builder().bin_size(2440, 1220).rectangle(720, 560, 4).called("Side").kerf("3").guillotine(true).goal(Goal::Bins).build()?;
/// # Ok::<(), puzzlesat::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PackBuilder {
    bin: Option<Given<Outline>>,
    pieces: Vec<Given<PieceList>>,
    stock: Vec<Given<PieceList>>,
    columns: Vec<String>,
    goal: Option<Goal>,
    rotate: bool,
    flip: bool,
    kerf: Option<String>,
    trim: Option<String>,
    guillotine: bool,
    stages: Option<u32>,
    fixtures: Fixtures,
    encoding: Option<PackEncoding>,
}

#[derive(Clone, Debug)]
enum Given<T> {
    Text(String),
    Read(T),
}

impl PackBuilder {
    /// `WxH`, a drawing such as `XXX/X.X`, or only a width for [`Goal::Height`].
    pub fn bin(self, bin: &str) -> PackBuilder {
        PackBuilder { bin: Some(Given::Text(bin.to_owned())), ..self }
    }

    /// A rectangular bin.
    pub fn bin_size(self, width: impl Into<Decimal>, height: impl Into<Decimal>) -> PackBuilder {
        PackBuilder {
            bin: Some(Given::Read(Outline::Rectangle(width.into(), height.into()))),
            ..self
        }
    }

    /// A bin by row and column, in which `false` is a hole.
    pub fn bin_cells(self, cells: &Array2<bool>) -> PackBuilder {
        self.bin(&drawing(cells))
    }

    /// Adds pieces: words such as `3x1:2 T4`, or the text of a CSV cut list.
    pub fn pieces(mut self, text: &str) -> PackBuilder {
        self.pieces.push(Given::Text(text.to_owned()));
        self
    }

    /// Adds copies of a rectangle.
    pub fn rectangle(
        self,
        width: impl Into<Decimal>,
        height: impl Into<Decimal>,
        copies: u32,
    ) -> PackBuilder {
        let (width, height) = (width.into().normalize(), height.into().normalize());
        let piece =
            plain_piece(&format!("{width}x{height}"), Outline::Rectangle(width, height), None);
        self.list(PieceList {
            pieces: vec![PieceSpec { copies: Some(copies), ..piece }],
            ..PieceList::default()
        })
    }

    /// Adds copies of a piece that covers the `true` cells, by row and column.
    pub fn shape(self, cells: &Array2<bool>, copies: u32) -> PackBuilder {
        let word = format!("{}:{copies}", drawing(cells));
        match Reading::default().words(&[&word]) {
            Ok(list) => self.list(list),
            // Reading it again gives the error, once there is a result to give it in.
            Err(_) => self.pieces(&word),
        }
    }

    /// Adds rectangles whose sides are drawn uniformly. The same seed gives the same ones.
    pub fn random_rectangles(
        self,
        count: usize,
        widths: RangeInclusive<u32>,
        heights: RangeInclusive<u32>,
        seed: u64,
    ) -> PackBuilder {
        let ranges =
            [widths, heights].map(|range| u64::from(*range.start())..=u64::from(*range.end()));
        let sizes = random_sizes(count.min(MAX_COPIES as usize + 1), ranges, seed);
        sizes.into_iter().fold(self, |builder, [width, height]| builder.rectangle(width, height, 1))
    }

    /// Names the rectangle or shape that was added last.
    pub fn called(self, name: &str) -> PackBuilder {
        self.changing_last(|piece| piece.name = name.to_owned())
    }

    /// Gives the rectangle or shape that was added last its value, for [`Goal::Value`].
    pub fn worth(self, value: impl Into<Decimal>) -> PackBuilder {
        self.changing_last(|piece| piece.value = Some(value.into()))
    }

    fn changing_last(mut self, change: impl FnOnce(&mut PieceSpec)) -> PackBuilder {
        if let Some(Given::Read(list)) = self.pieces.last_mut() {
            list.pieces.last_mut().map(change);
        }
        self
    }

    /// Adds stock, in place of a bin: words such as `full=2440x1220@60 900x600:2@0`, or CSV.
    pub fn stock(mut self, text: &str) -> PackBuilder {
        self.stock.push(Given::Text(text.to_owned()));
        self
    }

    /// Says that the column with this title is a field, such as `length`, `copies` or `ignore`.
    pub fn column(mut self, field: &str, title: &str) -> PackBuilder {
        self.columns.push(format!("{field}={title}"));
        self
    }

    /// The goal. If none is given it is [`Goal::Cost`] with stock, [`Goal::Bins`] for pieces with
    /// materials, grain or units, and otherwise [`Goal::Pieces`].
    pub fn goal(self, goal: Goal) -> PackBuilder {
        PackBuilder { goal: Some(goal), ..self }
    }

    /// Whether pieces may be turned by quarter turns.
    pub fn rotate(self, rotate: bool) -> PackBuilder {
        PackBuilder { rotate, ..self }
    }

    /// Whether pieces may be mirrored left to right.
    pub fn flip(self, flip: bool) -> PackBuilder {
        PackBuilder { flip, ..self }
    }

    /// A gap between pieces, such as `3.2mm`. It is not kept at the bin's edge. It may have a unit
    /// only if the pieces or the bin have one.
    pub fn kerf(self, kerf: &str) -> PackBuilder {
        PackBuilder { kerf: Some(kerf.to_owned()), ..self }
    }

    /// A margin at every edge of a sheet, such as `10mm`.
    pub fn trim(self, trim: &str) -> PackBuilder {
        PackBuilder { trim: Some(trim.to_owned()), ..self }
    }

    /// Whether every cut must run edge to edge. A cut list then needs a [`kerf`](Self::kerf).
    pub fn guillotine(self, guillotine: bool) -> PackBuilder {
        PackBuilder { guillotine, ..self }
    }

    /// Guillotine cuts, in at most so many stages. Cutting waste off a lone piece is no stage.
    pub fn stages(self, stages: u32) -> PackBuilder {
        PackBuilder { stages: Some(stages), ..self }
    }

    /// Keeps the cell at `x`, `y` of the bin free. Positions count from 0 at the top left.
    pub fn hole(mut self, x: u32, y: u32) -> PackBuilder {
        self.fixtures.holes.push([x, y]);
        self
    }

    /// Fixes one copy of the piece with this name, as it is drawn, with the top left corner of its
    /// bounding box at `x`, `y`.
    pub fn pin(mut self, name: &str, x: u32, y: u32) -> PackBuilder {
        self.fixtures.pins.push((name.to_owned(), [x, y]));
        self
    }

    /// How the packing becomes clauses.
    pub fn encoding(self, encoding: PackEncoding) -> PackBuilder {
        PackBuilder { encoding: Some(encoding), ..self }
    }

    pub(crate) fn list(mut self, list: PieceList) -> PackBuilder {
        self.pieces.push(Given::Read(list));
        self
    }

    pub(crate) fn stock_list(mut self, list: PieceList) -> PackBuilder {
        self.stock.push(Given::Read(list));
        self
    }

    /// Reads and checks everything.
    pub fn build(self) -> Result<Pack> {
        let columns: Vec<Mapping> =
            self.columns.iter().map(|text| Mapping::read(text)).collect::<Result<_>>()?;
        let has_bin = self.bin.is_some() || !self.stock.is_empty();
        let pieces = joined(self.pieces, Reading { columns: &columns, is_stock: false }, has_bin)?;
        let stock = joined(self.stock, Reading { columns: &columns, is_stock: true }, false)
            .map_err(|error| error.within("‹stock›"))?;
        if let Some(lost) = columns.iter().find(|mapping| {
            !pieces.titles.iter().chain(&stock.titles).any(|title| mapping.is_for(title))
        }) {
            return Err(Error::input(format!(
                "‹column›: no list has a column `{}`",
                shown(&lost.title)
            )));
        }
        let is_workshop = workshop::is_of_a_workshop(&pieces);
        let mut notes =
            [pieces.notes, stock.notes.iter().map(|note| format!("stock: {note}")).collect()]
                .concat();
        let kerf = Allowance::read("kerf", self.kerf.as_deref(), WIDEST_KERF)?;
        let trim = Allowance::read("trim", self.trim.as_deref(), WIDEST_TRIM)?;
        if !stock.pieces.is_empty() && (self.bin.is_some() || stock.bin.is_some()) {
            return Err(Error::input("there is both a bin and stock; add the bin to the stock"));
        }
        let given = match self.bin {
            Some(Given::Text(text)) => {
                Some(read::bin(&text).map_err(|error| error.within("‹bin›"))?)
            }
            Some(Given::Read(outline)) => Some((outline, None)),
            None => stock.pieces.first().map(|row| (row.outline.clone(), row.unit)).or(stock.bin),
        };
        if given.is_some() && pieces.bin.is_some() && given != pieces.bin {
            notes.push("the bin in the file is not used, since another is given".to_owned());
        }
        let (bin, bin_unit) =
            given.or(pieces.bin).ok_or_else(|| Error::input("no bin is given; add ‹bin WxH›"))?;
        let is_workshop = is_workshop || bin_unit.is_some();
        let stages = self.stages.or(self.guillotine.then_some(u32::MAX));
        if pieces.has_stacks && stages.is_some() {
            return Err(Error::input(
                "the column `STACK_ID` sets an order of cutting, which is not supported; give ‹column ignore=STACK_ID› to cut in any order",
            ));
        }
        let mut spec = Spec {
            bin,
            goal: Goal::Pieces,
            rotate: self.rotate,
            flip: self.flip,
            kerf: kerf.length,
            unit: None,
            pieces: pieces.pieces,
            bound: None,
            pins: Vec::new(),
            cutting: Cutting { stock: stock.pieces, trim: trim.length, stages },
            has_fractions: pieces.has_fractions
                || stock.has_fractions
                || kerf.is_fraction
                || trim.is_fraction,
        };
        spec.pieces.retain(|piece| piece.copies != Some(0));
        let has_fixtures = !(self.fixtures.holes.is_empty() && self.fixtures.pins.is_empty());
        spec.goal = self.goal.unwrap_or(workshop::default_goal(&spec, is_workshop, has_fixtures));
        heed_demands(&mut spec)?;
        notes.extend(units::into_one(&mut spec, bin_unit, &[kerf, trim], pieces.has_fractions)?);
        self.fixtures.apply(&mut spec)?;
        let pack = Pack::of(spec, 0)?;
        if stages.is_some() && self.kerf.is_none() && (is_workshop || !pieces.titles.is_empty()) {
            return Err(Error::input(
                "a saw's blade takes some of the sheet; give its width with ‹kerf›, which may be 0",
            ));
        }
        pack.check_blanks_in_stock()?;
        pack.check_blanks_in_materials()?;
        notes.extend(pack.check_stock()?);
        notes.extend(pack.turning_note());
        match pack.lengths_across().filter(|_| pieces.has_lengths || pieces.has_grain) {
            // A column of the stock says outright which side is the length.
            Some(problem) if !stock.has_lengths && (is_workshop || stages.is_some()) => {
                return Err(Error::input(problem));
            }
            across => notes.extend(across),
        }
        Ok(Pack { encoding: self.encoding.unwrap_or(PackEncoding::Auto), notes, ..pack })
    }
}

fn drawing(cells: &Array2<bool>) -> String {
    let rows = cells
        .rows()
        .into_iter()
        .map(|row| row.iter().map(|&covered| if covered { 'X' } else { '.' }).collect());
    rows.collect::<Vec<String>>().join("/")
}

/// Widths and heights, drawn uniformly. An empty range gives sides of 0.
pub(super) fn random_sizes(
    count: usize,
    ranges: [RangeInclusive<u64>; 2],
    seed: u64,
) -> Vec<[u64; 2]> {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
    (0..count)
        .map(|_| {
            ranges.clone().map(|range| if range.is_empty() { 0 } else { rng.random_range(range) })
        })
        .collect()
}

/// The lists as one. With `has_bin`, the bins that they name do not count.
fn joined(lists: Vec<Given<PieceList>>, reading: Reading, has_bin: bool) -> Result<PieceList> {
    let mut all = PieceList::default();
    for list in lists {
        let list = match list {
            Given::Text(text) => reading.file(&text)?,
            Given::Read(list) => list,
        };
        if !has_bin && all.bin.is_some() && list.bin.is_some() && all.bin != list.bin {
            return Err(Error::input("the files name different bins; choose one with ‹bin WxH›"));
        }
        all.bin = all.bin.or(list.bin);
        all.pieces.extend(list.pieces);
        all.titles.extend(list.titles);
        all.notes.extend(list.notes);
        all.has_grain |= list.has_grain;
        all.has_stacks |= list.has_stacks;
        all.has_lengths |= list.has_lengths;
        all.has_fractions |= list.has_fractions;
    }
    Ok(all)
}

/// 2DPackLib gives each item a demand and a most copies, and the goal decides which one counts.
/// Where the two are equal throughout, they only say how many copies there are.
fn heed_demands(spec: &mut Spec) -> Result<()> {
    if spec.goal.needs_every_piece() {
        spec.pieces.iter_mut().for_each(|piece| piece.copies = piece.demand.or(piece.copies));
        return Ok(());
    }
    let has_choice = spec.pieces.iter().any(|piece| piece.demand != piece.copies);
    match spec.pieces.iter().find(|piece| has_choice && piece.demand.is_some()) {
        Some(piece) => Err(piece.error(format!(
            "{} has a demand, but ‹goal {}› may leave any piece out; set the demands to 0, or use ‹goal bins›",
            shown(&piece.name),
            spec.goal
        ))),
        None => Ok(()),
    }
}
