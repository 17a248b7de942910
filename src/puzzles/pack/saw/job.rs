//! What the saw's searches work on: parts and stock as plain numbers, with no kerf or trim left.

use super::tree::Rules;
use crate::puzzles::pack::shape::Shape;
use crate::puzzles::pack::task::{Demand, Task};
use crate::sorting::Sorting;

/// A width and a height. Parts and sheets are grown by the kerf, so a cut takes no room.
pub type Size = [u32; 2];

pub fn area(size: Size) -> u64 {
    u64::from(size[0]) * u64::from(size[1])
}

pub fn holds(room: Size, size: Size) -> bool {
    size[0] <= room[0] && size[1] <= room[1]
}

/// Equal parts.
#[derive(Clone, Debug)]
pub struct Part {
    /// The pack's kind of piece.
    pub kind: usize,
    /// One for each orientation.
    pub sizes: Vec<Size>,
    pub copies: u32,
    pub gain: u64,
    /// Counted from 0 within the job, whose parts are sorted by it.
    pub material: usize,
}

impl Part {
    pub fn area(&self) -> u64 {
        area(self.sizes[0])
    }
}

/// The parts as a question of free packing, whose bounds and rectangles hold for a saw too.
pub fn task(parts: &[Part], [width, height]: Size, bins: u32, is_required: bool) -> Task {
    let demand = |part: &Part| Demand {
        shapes: part.sizes.iter().map(|&[width, height]| Shape::rectangle(width, height)).collect(),
        least: if is_required { part.copies } else { 0 },
        most: part.copies,
        gain: part.gain,
        material: part.material,
    };
    let (bin, demands) = (Shape::rectangle(width, height), parts.iter().map(demand).collect());
    Task { bin, bins, kerf: 0, demands, target: 0, obstacles: Vec::new() }
}

/// Equal sheets.
#[derive(Clone, Debug)]
pub struct StockSize {
    /// The pack's row of stock.
    pub row: usize,
    pub size: Size,
    /// No more than there are parts.
    pub copies: u32,
    pub cost: u64,
    /// What a sheet really costs, which decides between sheets whose `cost` is the same.
    pub price: u64,
    /// For each of the job's materials, whether these sheets can be of it.
    pub materials: Vec<bool>,
}

impl StockSize {
    pub fn cheaper_by_area(&self, other: &StockSize) -> std::cmp::Ordering {
        let cross = |a: &StockSize, b: &StockSize| u128::from(a.cost) * u128::from(area(b.size));
        cross(self, other).cmp(&cross(other, self))
    }

    pub fn takes(&self, part: &Part) -> bool {
        self.materials[part.material] && part.sizes.iter().any(|&size| holds(self.size, size))
    }
}

/// What a plan's **loss** is. Every search makes it small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// The cost of the sheets that hold every part.
    Cost,
    /// The height that every part takes on the one sheet.
    Height,
    /// The gain of the parts that are not on the one sheet.
    Gain,
}

/// Parts that compete for the same sheets.
#[derive(Clone, Debug)]
pub struct Job {
    pub parts: Vec<Part>,
    pub stocks: Vec<StockSize>,
    pub aim: Aim,
    /// The most stages of cuts.
    pub stages: u32,
    /// Whether layouts that no saw can cut are plans too.
    pub is_free: bool,
}

impl Job {
    pub fn copies(&self) -> usize {
        self.parts.iter().map(|part| part.copies as usize).sum()
    }

    /// The part of each copy.
    pub fn each_copy(&self) -> impl Iterator<Item = usize> {
        let copies = |(at, part): (usize, &Part)| std::iter::repeat_n(at, part.copies as usize);
        self.parts.iter().enumerate().flat_map(copies)
    }

    pub fn area(&self) -> u64 {
        self.parts.iter().map(|part| part.area() * u64::from(part.copies)).sum()
    }

    pub fn gain(&self) -> u64 {
        self.parts.iter().map(|part| part.gain * u64::from(part.copies)).sum()
    }

    /// The stock sizes, from the least cost per area.
    pub fn stocks_by_price(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.stocks.len()).collect();
        order.order_by(|&a, &b| self.stocks[a].cheaper_by_area(&self.stocks[b]));
        order
    }

    pub fn rules(&self) -> Rules {
        Rules { stages: self.stages, smallest: self.smallest() }
    }

    /// The least width and the least height of any part.
    pub fn smallest(&self) -> Size {
        let sizes = || self.parts.iter().flat_map(|part| &part.sizes);
        [0, 1].map(|axis| sizes().map(|size| size[axis]).min().unwrap_or(1))
    }

    /// `None` if the plan leaves out a part that the aim needs.
    pub fn loss(&self, plan: &[Layout]) -> Option<u64> {
        let laid = || plan.iter().flat_map(|layout| &layout.parts);
        match self.aim {
            Aim::Gain => {
                Some(self.gain() - laid().map(|laid| self.parts[laid.part].gain).sum::<u64>())
            }
            _ if laid().count() < self.copies() => None,
            Aim::Cost => Some(plan.iter().map(|layout| self.stocks[layout.stock].cost).sum()),
            Aim::Height => laid().map(|laid| u64::from(laid.at[1] + laid.size[1])).max(),
        }
    }
}

/// One copy on a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Laid {
    pub part: usize,
    pub at: [u32; 2],
    pub size: Size,
}

/// One sheet of a plan. It is never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub stock: usize,
    pub parts: Vec<Laid>,
}
