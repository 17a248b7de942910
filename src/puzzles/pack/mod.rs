//! Packing rectangles and polyominoes into bins.

mod advice;
mod build;
mod builder;
mod candidates;
mod check;
mod draw;
pub(crate) mod encode;
pub(crate) mod family;
mod interactive;
mod material;
mod packing;
mod pages;
mod parts;
mod pins;
mod present;
pub(crate) mod read;
mod saw;
pub(crate) mod shape;
mod sheets;
mod solve;
pub(crate) mod spec;
mod stock;
mod symmetry;
pub(crate) mod task;
pub(crate) mod text;
mod tiling;
mod units;
mod words;
mod workshop;

use rust_decimal::Decimal;

pub use builder::PackBuilder;
pub use packing::{Packing, Placement, Unplaced};
pub use sheets::{Offcut, SawCut, Sheet};

use puzzlesat_encodings::{Assignment, Choice, Lit, Model, Tag};

use crate::puzzle::drawing::{Drawing, Mark, Role};
use crate::puzzle::strategy::Methods;
use crate::puzzle::{Budget, Culprit, Error, Puzzle, Result};
use build::Spec;
use encode::Reductions;
use puzzlesat_solver::named;
use shape::Shape;
use stock::Stock;
use task::{Demand, Task};

named! {
    /// What makes a packing good.
    Goal {
        /// The most pieces in one bin.
        Pieces = "pieces",
        /// The most area in one bin.
        Area = "area",
        /// The most value in one bin.
        Value = "value",
        /// Every piece in one bin.
        All = "all",
        /// Cover every cell; pieces may be left over.
        Tile = "tile",
        /// Every piece in the lowest strip.
        Height = "height",
        /// Every piece in the fewest bins.
        Bins = "bins",
        /// Every piece, from the cheapest stock.
        Cost = "cost",
    }
}

impl Goal {
    pub(crate) fn maximises(self) -> bool {
        matches!(self, Goal::Pieces | Goal::Area | Goal::Value)
    }

    pub(crate) fn minimises(self) -> bool {
        self == Goal::Height || self.has_many_bins()
    }

    pub(crate) fn has_many_bins(self) -> bool {
        matches!(self, Goal::Bins | Goal::Cost)
    }

    pub(crate) fn needs_every_piece(self) -> bool {
        self == Goal::All || self.minimises()
    }
}

named! {
    /// How a packing becomes clauses.
    PackEncoding {
        /// Whichever is estimated to be smaller.
        Auto = "auto",
        /// One literal per placement.
        Cells = "cells",
        /// Order-encoded positions, with left-of and above for each pair. For rectangles only.
        Order = "order",
    }
}

/// One word or row of the input, in cells.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub name: String,
    pub shape: Shape,
    /// `None` is `any`.
    pub copies: Option<u32>,
    pub kind: usize,
}

/// Equal pieces: the same orientations, value and material, whatever their names.
#[derive(Clone, Debug)]
pub(crate) struct Kind {
    pub orientations: Vec<Shape>,
    pub value: Option<u64>,
    pub material: usize,
    /// The pieces' copies together; with `any`, as many as the bin's area allows.
    pub copies: u32,
    pub is_unlimited: bool,
    pub pieces: Vec<usize>,
}

/// Pieces, a bin and a goal. Make one with [`Pack::builder`].
#[derive(Clone, Debug)]
pub struct Pack {
    spec: Spec,
    /// A cell is 10 to the minus this of the user's unit.
    pub(crate) decimals: u32,
    value_decimals: u32,
    /// Without the trim. A strip is as high as all pieces stacked, and with mixed stock this is the
    /// least rectangle that holds each sheet.
    pub(crate) bin: Shape,
    pub(crate) stock: Stock,
    /// The most stages of guillotine cuts; `None` allows every layout.
    pub(crate) stages: Option<u32>,
    pub(crate) kerf: u32,
    pins: pins::Pins,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) kinds: Vec<Kind>,
    pub(crate) materials: Vec<String>,
    /// Only packings whose objective is at least this good are solutions.
    pub(crate) bound: Option<u64>,
    pub(crate) encoding: PackEncoding,
    pub(crate) notes: Vec<String>,
}

impl Pack {
    /// Starts describing a packing problem.
    pub fn builder() -> PackBuilder {
        PackBuilder::default()
    }

    /// The goal.
    pub fn goal(&self) -> Goal {
        self.spec.goal
    }

    /// What the user should know about how the input was read, such as rows that were left out.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The decision problem: packings whose objective is `bound` or better.
    pub fn with_bound(&self, bound: Decimal) -> Result<Pack> {
        let goal = self.goal();
        if !goal.maximises() && !goal.minimises() {
            return Err(Error::refused(format!(
                "‹goal {goal}› has no objective to bound; drop ‹bound›"
            )));
        }
        let scaled = bound.checked_mul(Decimal::from(10u64.pow(self.objective_decimals())));
        let whole =
            scaled.map(|scaled| if goal.maximises() { scaled.ceil() } else { scaled.floor() });
        match whole.and_then(|whole| u64::try_from(whole).ok()) {
            Some(bound) => Ok(self.bounded(bound.saturating_sub(self.margins()))),
            None => Err(Error::input(format!("the bound {bound} is negative or too large"))),
        }
    }

    pub(crate) fn bounded(&self, bound: u64) -> Pack {
        Pack { bound: Some(bound), ..self.clone() }
    }

    pub(crate) fn unbounded(&self) -> Pack {
        Pack { bound: None, ..self.clone() }
    }

    pub(crate) fn unit(&self) -> Option<&str> {
        self.spec.unit.as_deref()
    }

    /// A length in the user's units.
    pub(crate) fn length(&self, cells: u32) -> Decimal {
        Decimal::new(cells.into(), self.decimals).normalize()
    }

    /// An objective in the user's units.
    pub(crate) fn amount(&self, objective: u64) -> Decimal {
        let objective = i128::from(objective) + i128::from(self.margins());
        Decimal::from_i128_with_scale(objective, self.objective_decimals()).normalize()
    }

    /// What the trim adds to the height of a strip.
    fn margins(&self) -> u64 {
        if self.goal() == Goal::Height { 2 * u64::from(self.stock.trim) } else { 0 }
    }

    fn area(&self, cells: u64) -> Decimal {
        Decimal::from_i128_with_scale(cells.into(), 2 * self.decimals).normalize()
    }

    fn cost(&self, steps: u64) -> Decimal {
        Decimal::from_i128_with_scale(steps.into(), self.stock.cost_decimals).normalize()
    }

    fn material_index(&self, piece: usize) -> usize {
        self.kinds[self.pieces[piece].kind].material
    }

    fn is_rectangular(&self) -> bool {
        self.bin.is_rectangle() && self.pieces.iter().all(|piece| piece.shape.is_rectangle())
    }

    /// Whether it takes the [`saw`]'s search, since no model of one size of bin can state it.
    pub(crate) fn needs_saw(&self) -> bool {
        self.stages.is_some()
            || self.goal() == Goal::Cost
            || (self.goal() == Goal::Bins && !self.stock.is_one_endless_size())
    }

    /// Whether it looks like work for a shop rather than a puzzle, and so is shown as a cutting plan.
    fn is_plan(&self) -> bool {
        let has_material = self.materials.iter().any(|material| !material.is_empty());
        let is_practical =
            self.goal().has_many_bins() || self.kerf > 0 || self.unit().is_some() || has_material;
        !self.spec.cutting.is_absent() || (is_practical && self.is_rectangular())
    }

    fn objective_decimals(&self) -> u32 {
        match self.goal() {
            Goal::Area | Goal::Tile => 2 * self.decimals,
            Goal::Value => self.value_decimals,
            Goal::Height => self.decimals,
            Goal::Cost => self.stock.cost_decimals,
            Goal::Pieces | Goal::All | Goal::Bins => 0,
        }
    }

    /// What one copy adds to the objective of a goal that maximises; otherwise its area.
    pub(crate) fn gain(&self, kind: &Kind) -> u64 {
        match self.goal() {
            Goal::Pieces => 1,
            Goal::Value => kind.value.unwrap_or(0),
            _ => kind.orientations[0].area(),
        }
    }

    /// Whether one copy fits into the empty bin.
    pub(crate) fn has_room_for(&self, kind: &Kind) -> bool {
        if !self.spec.cutting.stock.is_empty() {
            return (0..self.stock.rows.len()).any(|row| self.stock.takes(row, kind));
        }
        kind.orientations.iter().any(|shape| match self.bin.is_rectangle() {
            true => self.bin.holds(shape, [0, 0]),
            false => Shape::rectangle(self.bin.width, self.bin.height)
                .cells()
                .any(|at| self.bin.holds(shape, at)),
        })
    }

    /// The piece of each copy; none where a piece less could lose a solution.
    fn blamable_copies(&self) -> Vec<usize> {
        if self.goal() == Goal::Tile
            || !self.pins.placed.is_empty()
            || self.kinds.iter().any(|kind| kind.is_unlimited)
        {
            return Vec::new();
        }
        let copies = |(at, piece): (usize, &Piece)| {
            std::iter::repeat_n(at, piece.copies.unwrap_or(0) as usize)
        };
        self.pieces.iter().enumerate().flat_map(copies).collect()
    }

    /// The question whether a packing meets the bound; with no bound, the loosest such question.
    pub(crate) fn task(&self) -> Task {
        let goal = self.goal();
        let demand = |kind: &Kind| Demand {
            shapes: kind.orientations.clone(),
            least: if goal.needs_every_piece() { kind.copies } else { 0 },
            most: kind.copies,
            gain: self.gain(kind),
            material: kind.material,
        };
        let demands = self.kinds.iter().map(demand).collect();
        let mut task = Task {
            bin: self.bin.clone(),
            bins: 1,
            kerf: self.kerf,
            demands,
            target: 0,
            obstacles: Vec::new(),
        };
        let bounded =
            |loosest: u32| self.bound.map_or(loosest, |bound| bound.min(loosest.into()) as u32);
        match goal {
            Goal::Pieces | Goal::Area | Goal::Value => task.target = self.bound.unwrap_or(0),
            Goal::Tile => task.target = self.bin.area(),
            Goal::Height => task.bin.height = bounded(self.bin.height),
            Goal::Bins | Goal::Cost => task.bins = bounded(task.copies() as u32),
            Goal::All => {}
        }
        self.around_pins(task)
    }
}

impl Puzzle for Pack {
    type Solution = Packing;

    fn name(&self) -> &'static str {
        "pack"
    }

    fn encode(&self, budget: &Budget) -> Result<Model> {
        saw::check_has_model(self)?;
        let reductions =
            if budget.options().whole { Reductions::NONE } else { Reductions::KEEPING_THE_COUNT };
        encode::model(
            &self.task(),
            self.encoding,
            Reductions { decisions: true, ..reductions },
            budget,
        )
    }

    fn decode(&self, assignment: Assignment) -> Result<Packing, String> {
        self.packing(encode::spots(assignment, self.bin.width + self.kerf))
    }

    fn check(&self, packing: &Packing) -> Vec<String> {
        check::violations(self, packing)
    }

    fn draw(&self, packing: Option<&Packing>) -> Drawing {
        draw::drawing(self, packing)
    }

    fn instance(&self) -> String {
        self.stored()
    }

    fn draw_choice(&self, choice: Choice, role: Role) -> Option<Mark> {
        draw::choice(self, choice, role)
    }

    fn name_choice(&self, choice: Choice) -> String {
        words::choice(self, choice, &[], true)
    }

    fn name_opposite(&self, choice: Choice) -> String {
        words::choice(self, choice, &[], false)
    }

    fn name_rule(&self, tag: Tag) -> Option<String> {
        words::rule(self, tag)
    }

    fn symmetries(&self, model: &Model) -> Vec<Vec<Lit>> {
        self.variable_maps(model)
    }

    fn givens(&self) -> Vec<Culprit> {
        let culprit = |piece: usize| {
            let piece = &self.pieces[piece];
            Culprit::piece(&piece.name, piece.shape.size().map(|length| self.length(length)))
        };
        self.blamable_copies().into_iter().map(culprit).collect()
    }

    /// A goal that may leave pieces out always has a solution, so the question is why not all fit.
    fn keeping(&self, givens: &[usize]) -> Option<Pack> {
        let (copies, mut kept) = (self.blamable_copies(), vec![0; self.pieces.len()]);
        givens.iter().for_each(|&given| kept[copies[given]] += 1);
        let goal = if self.goal().minimises() { self.goal() } else { Goal::All };
        let fewer = (!copies.is_empty()).then(|| self.with_copies(goal, &kept))?;
        // Any height, cost or number of bins will do.
        Some(if goal.minimises() { fewer.bounded(u64::MAX) } else { fewer })
    }

    fn draw_conflict(&self, givens: &[usize]) -> Drawing {
        let copies = self.blamable_copies();
        match givens {
            [] => self.draw(None),
            _ => self.draw_blamed(&givens.iter().map(|&given| copies[given]).collect::<Vec<_>>()),
        }
    }

    fn methods() -> Methods<Self> {
        Methods(&solve::PackStrategy)
    }
}
