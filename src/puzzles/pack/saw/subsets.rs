//! The best plan for a few parts, by a dynamic program over their subsets.
//!
//! The first cut of a panel parts its subset in two. So the smallest panels for a subset are found by
//! joining the smallest panels of each two halves. Only the **front** is kept: the sizes that no other
//! size fits inside. A front is sorted by rising width, and so by falling height.
//!
//! With a limit on stages, a subset has a front for each axis and each number of stages, its
//! **layers**. A layer joins along its own axis, and takes over the layer of the other axis that has
//! one stage less.
//!
//! A second program then buys sheets: the cheapest way to part all copies into subsets that each fit
//! one. Equal copies are not told apart, so a subset is a number with a digit for each part.

use std::ops::Range;

use puzzlesat_solver::backend::Verdict;
use puzzlesat_solver::run::Stop;

use super::job::{Aim, Job, Size, area, holds};
use super::tree::Tree;
use crate::puzzle::Result;

/// The most subsets: those of 17 parts that all differ.
const MAX_SUBSETS: usize = 1 << 17;
/// The most ways to halve a subset, over all subsets and all rounds of buying.
const MAX_HALVINGS: u64 = 1_000_000_000;
/// The most panels that are kept, at 20 bytes each.
const MAX_PANELS: usize = 5_000_000;
/// Candidates for a front are thinned out whenever there are this many.
const MAX_CANDIDATES: usize = 2048;

#[derive(Clone, Copy)]
struct Panel {
    size: Size,
    /// A join's axis, and the positions of its two panels. Without an axis, the first is a part.
    axis: Option<u8>,
    halves: [u32; 2],
}

struct Program<'j> {
    job: &'j Job,
    /// What one copy of each part adds to the number of a subset.
    strides: Vec<usize>,
    layers: usize,
    panels: Vec<Panel>,
    /// By subset and layer.
    fronts: Vec<Range<u32>>,
    materials: Vec<usize>,
}

/// The best plan, if its loss is at most `wanted`. Gives up where there are too many parts.
pub fn best_plan(job: &Job, wanted: u64, stop: &Stop) -> Result<Verdict<Vec<Tree>>> {
    let (mut strides, mut subsets, mut halvings) = (Vec::new(), 1usize, 1u64);
    for copies in job.parts.iter().map(|part| u64::from(part.copies)) {
        strides.push(subsets);
        subsets = subsets.saturating_mul(copies as usize + 1);
        halvings = halvings.saturating_mul((copies + 1) * (copies + 2) / 2);
    }
    let layers = if job.stages as usize + 1 >= job.copies() { 1 } else { 2 * job.stages as usize };
    let mut program = Program {
        job,
        strides,
        layers,
        panels: Vec::new(),
        fronts: Vec::new(),
        materials: Vec::new(),
    };
    let rounds = program.rounds();
    if subsets.saturating_mul(rounds.len().max(layers)) > 64 * MAX_SUBSETS
        || subsets > MAX_SUBSETS
        || halvings.saturating_mul(rounds.len() as u64) > MAX_HALVINGS
    {
        return Ok(Verdict::GaveUp);
    }
    let mut room =
        [0, 1].map(|axis| job.stocks.iter().map(|stock| stock.size[axis]).max().unwrap_or(0));
    if job.aim == Aim::Height {
        room[1] = wanted.min(room[1].into()) as u32;
    }
    for subset in 0..subsets {
        stop.check()?;
        program.add_fronts(subset, room);
        if program.panels.len() > MAX_PANELS {
            return Ok(Verdict::GaveUp);
        }
    }
    let sheets = match job.aim {
        Aim::Cost => program.buy(&rounds, subsets, stop)?,
        Aim::Height => Some(vec![(0, subsets - 1)]),
        Aim::Gain => {
            let gain = |&subset: &usize| {
                program
                    .digits(subset)
                    .map(|(part, copies)| job.parts[part].gain * copies as u64)
                    .sum::<u64>()
            };
            (1..subsets)
                .filter(|&subset| program.lowest(0, subset).is_some())
                .max_by_key(gain)
                .map(|subset| vec![(0, subset)])
        }
    };
    let tree = |(stock, subset)| {
        let mut tree = Tree::new(stock, job.stocks[stock].size);
        program.build(program.lowest(stock, subset)?, &mut tree);
        tree.measure(job.rules());
        Some(tree)
    };
    let plan = sheets.and_then(|sheets| sheets.into_iter().map(tree).collect::<Option<Vec<_>>>());
    let plan = plan
        .filter(|plan| job.loss(&super::tree::layouts(plan)).is_some_and(|loss| loss <= wanted));
    Ok(plan.map_or(Verdict::Unsatisfiable, Verdict::Satisfiable))
}

impl Program<'_> {
    /// Each part that is in the subset, with its copies there.
    fn digits(&self, subset: usize) -> impl Iterator<Item = (usize, usize)> {
        let digit = move |part: usize| {
            (part, subset / self.strides[part] % (self.job.parts[part].copies as usize + 1))
        };
        (0..self.strides.len()).map(digit).filter(|&(_, copies)| copies > 0)
    }

    /// The subsets of a subset but the empty one, in rising order, counted up like an odometer.
    fn within(&self, subset: usize) -> impl Iterator<Item = usize> + use<> {
        let mut wheels: Vec<[usize; 3]> =
            self.digits(subset).map(|(part, copies)| [self.strides[part], copies, 0]).collect();
        let mut inner = 0;
        std::iter::from_fn(move || {
            for [stride, copies, taken] in &mut wheels {
                if taken < copies {
                    (*taken, inner) = (*taken + 1, inner + *stride);
                    return Some(inner);
                }
                inner -= std::mem::take(taken) * *stride;
            }
            None
        })
    }

    fn front(&self, subset: usize, layer: usize) -> Range<u32> {
        self.fronts[subset * self.layers + layer].clone()
    }

    fn add_fronts(&mut self, subset: usize, room: Size) {
        let parts = &self.job.parts;
        let digits: Vec<(usize, usize)> = self.digits(subset).collect();
        let material = digits.first().map_or(0, |&(part, _)| parts[part].material);
        let used: u64 =
            digits.iter().map(|&(part, copies)| parts[part].area() * copies as u64).sum();
        let is_possible =
            used <= area(room) && digits.iter().all(|&(part, _)| parts[part].material == material);
        // Where all parts must share one sheet, no panel can waste more than the sheet has to spare.
        let is_one_sheet =
            self.job.aim != Aim::Gain && matches!(&self.job.stocks[..], [only] if only.copies == 1);
        let largest = if is_one_sheet {
            (area(room) + used).saturating_sub(self.job.area())
        } else {
            u64::MAX
        };
        self.materials.push(material);
        for layer in 0..self.layers {
            let mut found = Vec::new();
            if let [(part, 1)] = digits[..] {
                found.extend(parts[part].sizes.iter().map(|&size| Panel {
                    size,
                    axis: None,
                    halves: [part as u32, 0],
                }));
            } else if layer >= 2 {
                found
                    .extend(self.front(subset, (layer - 2) ^ 1).map(|at| self.panels[at as usize]));
            }
            found.retain(|panel| holds(room, panel.size));
            for half in self.within(subset).take_while(|&half| is_possible && 2 * half <= subset) {
                let fronts = [half, subset - half].map(|half| self.front(half, layer));
                for axis in (0..2).filter(|&axis| self.layers == 1 || axis == layer % 2) {
                    self.join(fronts.clone(), axis, |panel| {
                        found.extend(
                            (holds(room, panel.size) && area(panel.size) <= largest)
                                .then_some(panel),
                        );
                    });
                }
                if found.len() > MAX_CANDIDATES {
                    thin_out(&mut found);
                }
            }
            thin_out(&mut found);
            self.fronts.push(self.panels.len() as u32..(self.panels.len() + found.len()) as u32);
            self.panels.extend(found);
        }
    }

    /// Walks down both fronts from their broadest panels. Only a narrower panel in place of the broader
    /// of the two can make the join narrower.
    fn join(&self, mut fronts: [Range<u32>; 2], axis: usize, mut visit: impl FnMut(Panel)) {
        while !fronts[0].is_empty() && !fronts[1].is_empty() {
            let halves =
                fronts.each_ref().map(|front| if axis == 0 { front.start } else { front.end - 1 });
            let [first, second] = halves.map(|at| self.panels[at as usize].size);
            let mut size = [0, 1].map(|axis| first[axis].max(second[axis]));
            size[axis] = first[axis].saturating_add(second[axis]);
            visit(Panel { size, axis: Some(axis as u8), halves });
            let broader = &mut fronts[usize::from(second[1 - axis] > first[1 - axis])];
            if axis == 0 { broader.start += 1 } else { broader.end -= 1 }
        }
    }

    /// The lowest panel of the subset that fits a sheet of the stock size.
    fn lowest(&self, stock: usize, subset: usize) -> Option<u32> {
        let stock = Some(&self.job.stocks[stock])
            .filter(|stock| stock.materials[self.materials[subset]])?;
        let panels = (self.layers.saturating_sub(2)..self.layers)
            .flat_map(|layer| self.front(subset, layer));
        let size = |&at: &u32| self.panels[at as usize].size;
        panels.filter(|at| holds(stock.size, size(at))).min_by_key(|at| size(at)[1])
    }

    /// Each round may buy one sheet of its stock size, or if it is marked, any number.
    fn rounds(&self) -> Vec<(usize, bool)> {
        let of_stock = |at: usize| {
            let copies = self.job.stocks[at].copies as usize;
            let is_plenty = copies >= self.job.copies();
            std::iter::repeat_n((at, is_plenty), if is_plenty { 1 } else { copies })
        };
        (0..self.job.stocks.len()).flat_map(of_stock).take(MAX_SUBSETS).collect()
    }

    /// The stock size and the subset of each sheet of the cheapest plan.
    fn buy(
        &self,
        rounds: &[(usize, bool)],
        subsets: usize,
        stop: &Stop,
    ) -> Result<Option<Vec<(usize, usize)>>> {
        let mut costs = vec![u64::MAX; subsets];
        costs[0] = 0;
        // For each round and subset, what goes on the sheet that it buys; 0 if it buys none.
        let mut choices = vec![vec![0u32; subsets]; rounds.len()];
        for (&(stock, repeats), choice) in rounds.iter().zip(&mut choices) {
            let fits: Vec<bool> =
                (0..subsets).map(|subset| self.lowest(stock, subset).is_some()).collect();
            // As in a knapsack: going up lets this sheet be bought again and again, going down only once.
            for subset in (0..subsets).map(|step| if repeats { step } else { subsets - 1 - step }) {
                stop.check()?;
                for sheet in self.within(subset).filter(|&sheet| fits[sheet]) {
                    let cost = costs[subset - sheet].saturating_add(self.job.stocks[stock].cost);
                    if cost < costs[subset] {
                        (costs[subset], choice[subset]) = (cost, sheet as u32);
                    }
                }
            }
        }
        let (mut left, mut sheets) = (subsets - 1, Vec::new());
        for (&(stock, repeats), choice) in rounds.iter().zip(&choices).rev() {
            while choice[left] > 0 {
                sheets.push((stock, choice[left] as usize));
                left -= choice[left] as usize;
                if !repeats {
                    break;
                }
            }
        }
        Ok((left == 0).then_some(sheets))
    }

    fn build(&self, panel: u32, tree: &mut Tree) {
        let Panel { size, axis, halves } = self.panels[panel as usize];
        let Some(axis) = axis else { return tree.push_part(halves[0] as usize, size) };
        halves.into_iter().for_each(|half| self.build(half, tree));
        tree.push_join(axis.into());
    }
}

/// Keeps the front.
fn thin_out(panels: &mut Vec<Panel>) {
    panels.sort_unstable_by_key(|panel| panel.size);
    panels.dedup_by(|panel, kept| panel.size[1] >= kept.size[1]);
}
