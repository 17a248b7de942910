//! The checker for packings. It works on coordinates, and never sees a model.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::packing::Placed;
use super::saw::cuts::{Cut, Stuck};
use super::saw::replay::{self, Fault};
use super::shape::Shape;
use super::{Goal, Pack, Packing};
use crate::input::shown;
use crate::present::{counted, joined};
use crate::puzzle::Violations;

/// How many pieces of a group that no cut parts are named.
const NAMED_PIECES: usize = 5;

pub fn violations(pack: &Pack, packing: &Packing) -> Vec<String> {
    if packing.placed.iter().any(|placed| placed.piece >= pack.pieces.len())
        || packing.sheets.iter().any(|&row| row >= pack.stock.rows.len())
    {
        return vec!["the packing is of another instance".to_owned()];
    }
    let mut broken = Violations::default();
    let goal = pack.goal();
    let mut bin = pack.bin.clone();
    if goal == Goal::Height {
        bin.height = u32::MAX;
    }
    for pin in &pack.pins.placed {
        let is_pin = |placed: &Placed| {
            (placed.at, &placed.shape) == (pin.at, &pin.shape)
                && pack.pieces[placed.piece].name == pack.pieces[pin.piece].name
        };
        if !packing.placed.iter().any(is_pin) {
            broken.add(|| format!("{} is pinned, but does not lie there", label(pack, pin)));
        }
    }
    let mut first_in_bin: HashMap<u32, &Placed> = HashMap::new();
    for placed in &packing.placed {
        let kind = |placed: &Placed| &pack.kinds[pack.pieces[placed.piece].kind];
        if !kind(placed).orientations.contains(&placed.shape) {
            broken.add(|| {
                format!(
                    "{} has a size or a turn that the piece does not allow",
                    label(pack, placed)
                )
            });
        }
        let row = packing.row_of(placed.bin);
        if pack.stock.rows.len() > 1 {
            bin = Shape::rectangle(pack.stock.rows[row].size[0], pack.stock.rows[row].size[1]);
        }
        if !pack.stock.is_of(row, kind(placed).material) {
            broken.add(|| format!("{} is of another material than its sheet", label(pack, placed)));
        }
        if !bin.holds(&placed.shape, placed.at) || (placed.bin > 0 && !goal.has_many_bins()) {
            broken.add(|| format!("{} is not wholly inside the bin", label(pack, placed)));
        }
        let first = *first_in_bin.entry(placed.bin).or_insert(placed);
        if kind(first).material != kind(placed).material {
            broken.add(|| {
                format!(
                    "{} and {} are of different materials",
                    label(pack, first),
                    label(pack, placed)
                )
            });
        }
    }
    for (first, second) in too_close(packing, pack.kerf) {
        let how = if pack.kerf == 0 { "overlap" } else { "overlap or are closer than the kerf" };
        broken.add(|| {
            format!(
                "{} and {} {how}",
                label(pack, &packing.placed[first]),
                label(pack, &packing.placed[second])
            )
        });
    }
    for (piece, used) in pack.pieces.iter().zip(pack.copies_used(packing)) {
        if let Some(copies) = piece
            .copies
            .filter(|&copies| used > copies || (used < copies && goal.needs_every_piece()))
        {
            broken.add(|| {
                format!(
                    "{} is placed {used} times, but its copies are {copies}",
                    shown(&piece.name)
                )
            });
        }
    }
    let objective = pack.objective(packing);
    if goal == Goal::Tile && objective < pack.bin.area() {
        broken.add(|| {
            format!("an area of {} is not covered", pack.area(pack.bin.area() - objective))
        });
    }
    if let Some(bound) = pack
        .bound
        .filter(|&bound| if goal.minimises() { objective > bound } else { objective < bound })
    {
        broken.add(|| {
            format!(
                "the objective is {}, which misses the bound of {}",
                pack.amount(objective),
                pack.amount(bound)
            )
        });
    }
    let mut taken = vec![0; pack.stock.rows.len()];
    (0..packing.bins()).for_each(|bin| taken[packing.row_of(bin)] += 1);
    for (row, taken) in pack.stock.rows.iter().zip(taken) {
        if let Some(copies) = row.copies.filter(|&copies| taken > copies) {
            broken.add(|| {
                format!(
                    "{taken} sheets of {} are used, but the stock has {copies}",
                    shown(&row.name)
                )
            });
        }
    }
    match broken.into_list() {
        // Cuts mean nothing among pieces that overlap.
        broken if broken.is_empty() && pack.stages.is_some() => cut_violations(pack, packing),
        broken => broken,
    }
}

/// Replays the cuts of each bin: those that the plan states, or else those that are found for it.
fn cut_violations(pack: &Pack, packing: &Packing) -> Vec<String> {
    let mut broken = Violations::default();
    let stated: HashMap<u32, &Vec<Cut>> =
        packing.stated_cuts.iter().map(|(bin, cuts)| (*bin, cuts)).collect();
    for (at, bin) in (0u32..).zip(pack.bins(packing)) {
        let (number, bench, rects) = (at + 1, pack.bench(&bin), bin.rects());
        let piece = |at: usize| label(pack, bin.placed[at]);
        let too_many =
            || format!("bin {number} takes more than {} of cuts", counted(bench.stages, "stage"));
        let found: Vec<Cut> = bin.sawing.cuts.iter().map(|cut| cut.0).collect();
        let cuts = stated.get(&at).copied().unwrap_or(&found);
        let Some(fault) = replay::fault(&bench, &rects, cuts) else { continue };
        broken.add(|| match (bench.saw(&rects), fault) {
            (Err(Stuck::Locked(locked)), _) => {
                let more = if locked.len() > NAMED_PIECES { "; and more" } else { "" };
                let names = joined(locked.iter().take(NAMED_PIECES).map(|&at| piece(at)), "; ");
                format!("a saw cannot cut bin {number}: no guillotine cut runs edge to edge between {names}{more}")
            }
            (Err(Stuck::TooManyStages), _) | (_, Fault::TooManyStages) => too_many(),
            (_, Fault::NotEdgeToEdge(cut)) => format!("cut {} of bin {number} does not run edge to edge of a panel", cut + 1),
            (_, Fault::Crossed { cut, piece: at }) => format!("cut {} crosses {}", cut + 1, piece(at)),
            (_, Fault::NotFreed(at)) => format!("the cuts do not free {}", piece(at)),
        });
    }
    broken.into_list()
}

impl Pack {
    /// The placed pieces that overlap another or come too close to it, by their positions.
    pub(crate) fn crowded(&self, packing: &Packing) -> BTreeSet<usize> {
        too_close(packing, self.kerf).into_iter().flat_map(<[usize; 2]>::from).collect()
    }
}

fn label(pack: &Pack, placed: &Placed) -> String {
    let bin = if pack.goal().has_many_bins() {
        format!(" of bin {}", placed.bin + 1)
    } else {
        String::new()
    };
    let [x, y] = pack.on_sheet(placed.at.map(i64::from)).map(|at| pack.length(at));
    format!("{} at x {x}, y {y}{bin}", shown(&pack.pieces[placed.piece].name))
}

/// Pairs of pieces with less than `kerf` between them, by a sweep from left to right.
fn too_close(packing: &Packing, kerf: u32) -> BTreeSet<(usize, usize)> {
    // Each event: bin, x, whether the rectangle starts there, its top, its bottom, its piece.
    let mut events = Vec::new();
    for (piece, placed) in packing.placed.iter().enumerate() {
        let shape = if placed.shape.is_rectangle() {
            placed.shape.clone()
        } else {
            placed.shape.grown(kerf)
        };
        let gap = if placed.shape.is_rectangle() { u64::from(kerf) } else { 0 };
        for [x, y, width, height] in
            shape.rectangles(placed.at).into_iter().map(|part| part.map(u64::from))
        {
            events.extend(
                [(x, true), (x + width + gap, false)]
                    .map(|(x, starts)| (placed.bin, x, starts, y, y + height + gap, piece)),
            );
        }
    }
    events.sort_unstable();
    // The rectangles that the sweep line crosses never overlap: one that would is reported instead.
    let mut crossed: BTreeMap<u64, (u64, usize)> = BTreeMap::new();
    let mut pairs = BTreeSet::new();
    for (_, _, starts, top, bottom, piece) in events {
        if !starts {
            if crossed.get(&top) == Some(&(bottom, piece)) {
                crossed.remove(&top);
            }
        } else if let Some((_, &(_, other))) =
            crossed.range(..bottom).next_back().filter(|(_, other)| other.0 > top)
        {
            pairs.insert((other.min(piece), other.max(piece)));
        } else {
            crossed.insert(top, (bottom, piece));
        }
    }
    pairs
}
