//! The two models of a packing task, and the choice between them.

mod cells;
mod load;
mod order;
pub(crate) mod positions;
pub(super) mod rectangles;

use puzzlesat_encodings::{Assignment, Lit, Model, Rule};
use puzzlesat_solver::budget::Reader;

use super::PackEncoding;
use super::task::{Spot, Task};
use crate::puzzle::{Budget, Error, Result};

pub(crate) use cells::area_goal;
use positions::Positions;

/// Blocks of variables. Dumps are decoded by these names and their axes.
pub const PLACE: &str = "place";
pub const EMPTY: &str = "empty";
pub const USED: &str = "used";
const LIES: &str = "lies";
const EDGES: [&str; 2] = ["x", "y"];

static GOAL: Rule = Rule::new("goal", "the packing reaches its goal");
static MATERIAL: Rule = Rule::new("material", "bin {} holds one material");

/// Constraints and restrictions that a task does not need, but a solver gains from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reductions {
    /// Each line of the bin carries at most its length, and the waste fits the spare area.
    pub load: bool,
    /// Pieces start only at sums of other pieces' sizes. This loses packings.
    pub subset_sums: bool,
    /// The largest piece stays in one quadrant. This loses packings.
    pub quadrant: bool,
    /// Whether the model needs decisions that tell packings apart, for counting.
    pub decisions: bool,
}

impl Reductions {
    pub const NONE: Reductions =
        Reductions { load: false, subset_sums: false, quadrant: false, decisions: false };
    pub const KEEPING_THE_COUNT: Reductions = Reductions { load: true, ..Reductions::NONE };
    pub const KEEPING_AN_OPTIMUM: Reductions =
        Reductions { load: true, subset_sums: true, quadrant: true, decisions: false };
}

/// A count gains more from the cell model's symmetries and cubes than from a smaller formula.
const CELLS_FOR_COUNTING: u64 = 2_000_000;
/// A dump uses the cell model, which is easier to read, for as long as it is this small.
const CELLS_FOR_DUMPS: u64 = 50_000;

/// The task's model.
pub fn model(
    task: &Task,
    encoding: PackEncoding,
    reductions: Reductions,
    budget: &Budget,
) -> Result<Model> {
    check_encoding(task, encoding, budget)?;
    let positions = Positions::new(task, reductions.subset_sums);
    let by_cells = cells::clauses(task, &positions);
    let by_order = if task.is_rectangular() && !budget.is_for(Reader::Search) {
        order::clauses(task, &positions)
    } else {
        u64::MAX
    };
    let uses_cells = match encoding {
        PackEncoding::Auto => {
            let allowed =
                if budget.is_for(Reader::File) { CELLS_FOR_DUMPS } else { CELLS_FOR_COUNTING };
            by_cells <= by_order || (reductions.decisions && by_cells <= allowed)
        }
        chosen => chosen == PackEncoding::Cells,
    };
    let clauses = if uses_cells { by_cells } else { by_order };
    let variables = if uses_cells { clauses / 16 } else { order::variables(task, &positions) };
    budget.admit(
        variables,
        clauses,
        "use fewer pieces or a coarser unit; only `solve` by SAT, without ‹whole›, packs any size",
    )?;
    match uses_cells {
        true => cells::model(task, &positions, reductions, budget),
        false => order::model(task, &positions, reductions, budget),
    }
}

pub fn check_encoding(task: &Task, encoding: PackEncoding, budget: &Budget) -> Result<()> {
    if encoding == PackEncoding::Order && (!task.is_rectangular() || budget.is_for(Reader::Search))
    {
        return Err(Error::refused(
            "the order encoding takes rectangles in a bin without holes, and a SAT solver; use ‹encoding cells›",
        ));
    }
    Ok(())
}

/// The placed pieces of either model. In the order model, bins lie side by side, `stride` apart.
pub fn spots(assignment: Assignment, stride: u32) -> Vec<Spot> {
    let by_cells = assignment.chosen(PLACE).map(|[kind, orientation, bin, y, x]| Spot {
        bin: bin as u32,
        y: y as u32,
        x: x as u32,
        kind,
        orientation,
    });
    let [xs, ys] = EDGES.map(|name| {
        let mut values = std::collections::HashMap::new();
        assignment
            .chosen(name)
            .for_each(|[copy, value]| _ = values.entry(copy).or_insert(value as u64));
        values
    });
    let by_order = assignment.chosen(LIES).filter_map(|[copy, kind, orientation]| {
        let (x, y, stride) = (*xs.get(&copy)?, *ys.get(&copy)?, u64::from(stride));
        Some(Spot {
            bin: (x / stride) as u32,
            x: (x % stride) as u32,
            y: y as u32,
            kind,
            orientation,
        })
    });
    by_cells.chain(by_order).collect()
}

/// For each bin and material, "this bin holds this material". `None` if there is only one.
fn material_choices(task: &Task, model: &mut Model) -> Option<Vec<Vec<Lit>>> {
    let first = task.demands.first()?.material;
    let materials = task
        .demands
        .iter()
        .map(|demand| demand.material + 1)
        .max()
        .filter(|_| task.demands.iter().any(|demand| demand.material != first))?;
    let grid = model.grid("material", [("bin", task.bins as usize), ("material", materials)]);
    let of_bin = |bin: usize| {
        let choices: Vec<Lit> = (0..materials).map(|material| grid.lit([bin, material])).collect();
        model.at_most_one(MATERIAL.at([bin + 1]), choices.iter().copied());
        choices
    };
    Some((0..task.bins as usize).map(of_bin).collect())
}

/// Demands the task's target of the copies in use, each given as its literal and its gain.
fn reach_target(task: &Task, model: &mut Model, used: impl Iterator<Item = (Lit, u64)>) {
    if task.target > 0 {
        model.between(GOAL.at([]), used, task.target..=u64::MAX);
    }
}

#[cfg(test)]
mod tests;
