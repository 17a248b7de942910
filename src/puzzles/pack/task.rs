//! A packing question with a yes or no answer, in whole cells. Both encodings take one.

use super::shape::{Rectangle, Shape};

/// Equal pieces, and how many of them to place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Demand {
    /// The orientations.
    pub shapes: Vec<Shape>,
    pub least: u32,
    pub most: u32,
    /// What one copy adds towards the target.
    pub gain: u64,
    pub material: usize,
}

/// One placed piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot {
    pub bin: u32,
    pub y: u32,
    pub x: u32,
    /// The position of its demand.
    pub kind: usize,
    pub orientation: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Task {
    pub bin: Shape,
    pub bins: u32,
    pub kerf: u32,
    pub demands: Vec<Demand>,
    /// The least total gain.
    pub target: u64,
    /// What fixed pieces and their kerf already cover, in every bin.
    pub obstacles: Vec<Rectangle>,
}

impl Task {
    /// The bin grown by the kerf, like the pieces.
    pub fn frame(&self) -> [u32; 2] {
        self.bin.size().map(|length| length + self.kerf)
    }

    /// The area that grown pieces can cover in one bin.
    pub fn room(&self) -> u64 {
        self.bin.grown(self.kerf).area()
    }

    /// The area of one grown copy.
    pub fn area_of(&self, demand: &Demand) -> u64 {
        demand.shapes.first().map_or(0, |shape| shape.grown(self.kerf).area())
    }

    /// The area of the copies that must be placed.
    pub fn required_area(&self) -> u128 {
        self.demands
            .iter()
            .map(|demand| u128::from(self.area_of(demand)) * u128::from(demand.least))
            .sum()
    }

    /// The gain that answers the task: its target, or that of the copies that must be placed.
    pub fn needed_gain(&self) -> u64 {
        self.target
            .max(self.demands.iter().map(|demand| demand.gain * u64::from(demand.least)).sum())
    }

    pub fn copies(&self) -> usize {
        self.demands.iter().map(|demand| demand.most as usize).sum()
    }

    pub fn is_rectangular(&self) -> bool {
        self.bin.is_rectangle()
            && self.demands.iter().flat_map(|demand| &demand.shapes).all(Shape::is_rectangle)
    }

    /// Whether every copy must be placed.
    pub fn is_all_required(&self) -> bool {
        self.demands.iter().all(|demand| demand.least == demand.most)
    }

    /// The orientations that the bin is large enough for, with their positions in the demand.
    pub fn fitting<'d>(
        &self,
        demand: &'d Demand,
    ) -> impl Iterator<Item = (usize, &'d Shape)> + use<'d> {
        let [width, height] = self.bin.size();
        demand
            .shapes
            .iter()
            .enumerate()
            .filter(move |(_, shape)| shape.width <= width && shape.height <= height)
    }

    pub fn shape(&self, spot: &Spot) -> &Shape {
        &self.demands[spot.kind].shapes[spot.orientation]
    }

    pub fn gain(&self, spots: &[Spot]) -> u64 {
        spots.iter().map(|spot| self.demands[spot.kind].gain).sum()
    }

    /// The width and height that the spots reach.
    pub fn extent(&self, spots: &[Spot]) -> [u32; 2] {
        spots.iter().fold([0, 0], |[right, bottom], spot| {
            let shape = self.shape(spot);
            [right.max(spot.x + shape.width), bottom.max(spot.y + shape.height)]
        })
    }

    pub fn without_demands(&self) -> Task {
        Task {
            bin: self.bin.clone(),
            demands: Vec::new(),
            obstacles: self.obstacles.clone(),
            ..*self
        }
    }

    /// How many copies of each demand the spots place.
    pub fn counts(&self, spots: &[Spot]) -> Vec<u32> {
        let mut counts = vec![0; self.demands.len()];
        spots.iter().for_each(|spot| counts[spot.kind] += 1);
        counts
    }
}

pub(crate) fn overlap(a: Rectangle, b: Rectangle) -> bool {
    (0..2).all(|axis| a[axis] < b[axis] + b[axis + 2] && b[axis] < a[axis] + a[axis + 2])
}
