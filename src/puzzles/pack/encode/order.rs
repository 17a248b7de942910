//! The order model of free packing: rectangles that do not overlap, in bins that lie side by side.

use puzzlesat_encodings::{Lit, Model, Rule};

use super::positions::Positions;
use super::rectangles::{INSIDE, Item, no_overlap};
use super::{MATERIAL, Reductions, load, material_choices, reach_target};
use crate::puzzle::{Budget, Result};
use crate::puzzles::pack::task::Task;

static POSITION: Rule = Rule::new("position", "copy {} has one position");
static QUADRANT: Rule = Rule::new("quadrant", "the largest piece lies towards the top left");

/// The orientations of all copies, and their positions on both axes.
fn extents(task: &Task, positions: &Positions) -> [f64; 2] {
    let (mut orientations, mut places) = (0.0, 0.0);
    for (kind, demand) in task.demands.iter().enumerate().filter(|(_, demand)| demand.most > 0) {
        let [across, down] = [0, 1].map(|axis| {
            let last = last_position(task, kind, axis);
            last.map_or(0, |last| positions.count(kind, axis, last)) as f64
        });
        orientations += f64::from(demand.most) * task.fitting(demand).count() as f64;
        places += f64::from(demand.most) * (across * f64::from(task.bins) + down);
    }
    [orientations, places]
}

/// About how many clauses the model makes, without load constraints.
pub fn clauses(task: &Task, positions: &Positions) -> u64 {
    let [orientations, places] = extents(task, positions);
    (orientations * places) as u64
}

pub fn variables(task: &Task, positions: &Positions) -> u64 {
    let [_, places] = extents(task, positions);
    places as u64 + 2 * (task.copies() as u64).pow(2)
}

fn last_position(task: &Task, kind: usize, axis: usize) -> Option<u32> {
    task.fitting(&task.demands[kind])
        .map(|(_, shape)| task.bin.size()[axis] - shape.size()[axis])
        .max()
}

pub fn model(
    task: &Task,
    positions: &Positions,
    reductions: Reductions,
    budget: &Budget,
) -> Result<Model> {
    let mut model = Model::new();
    let mut items = Vec::new();
    for (kind, demand) in task.demands.iter().enumerate() {
        if task.bins > 0 && demand.most > 0 && task.fitting(demand).next().is_some() {
            let starts = [0, 1].map(|axis| {
                positions.up_to(kind, axis, last_position(task, kind, axis).unwrap_or(0))
            });
            for copy in 0..demand.most {
                budget.check_time()?;
                let number = items.len();
                items.push(Item::new(
                    &mut model,
                    task,
                    [number, kind],
                    copy < demand.least,
                    &starts,
                ));
                avoid_obstacles(task, &mut model, number, &items[number]);
            }
        } else if demand.least > 0 {
            model.clause(INSIDE.at([items.len() + 1]), []);
        }
    }
    for second in 0..items.len() {
        budget.check_time()?;
        for first in 0..second {
            let both_used = [items[first].used, items[second].used];
            no_overlap(&mut model, task, &items, [first, second], both_used);
        }
    }
    let gains = items.iter().map(|item| (item.used, task.demands[item.kind].gain));
    reach_target(task, &mut model, gains);
    keep_materials_apart(task, &mut model, &items);
    if reductions.quadrant && task.bins == 1 && task.obstacles.is_empty() {
        keep_to_quadrant(task, &mut model, &items);
    }
    if reductions.load && task.bins == 1 && task.obstacles.is_empty() {
        load::constrain(task, &mut model, &items);
    }
    if reductions.decisions {
        for (number, item) in items.iter().enumerate() {
            decide_position(&mut model, number, item);
        }
    }
    Ok(model)
}

fn avoid_obstacles(task: &Task, model: &mut Model, number: usize, item: &Item) {
    for way in &item.orientations {
        for fixed in &task.obstacles {
            let [left, above] =
                [0, 1].map(|axis| item.ends_by(model, way, axis, fixed[axis].into()));
            let [right, below] = [0, 1].map(|axis| {
                !item.starts_before(model, axis, (fixed[axis] + fixed[axis + 2]).into())
            });
            model.clause(INSIDE.at([number + 1]), [!way.lit, left, above, right, below]);
        }
    }
}

fn keep_materials_apart(task: &Task, model: &mut Model, items: &[Item]) {
    for (bin, choices) in material_choices(task, model).into_iter().flatten().enumerate() {
        for item in items {
            let [start, end] = [bin, bin + 1]
                .map(|bin| item.starts_before(model, 0, bin as u64 * u64::from(task.frame()[0])));
            let choice = choices[task.demands[item.kind].material];
            model.clause(MATERIAL.at([bin + 1]), [!item.used, start, !end, choice]);
        }
    }
}

/// Mirroring a packing brings the piece's centre into the first half, and pushing it left and up
/// keeps it there. Of equal copies the leftmost is first, which already spends the choice in y.
fn keep_to_quadrant(task: &Task, model: &mut Model, items: &[Item]) {
    let area = |item: &&Item| task.area_of(&task.demands[item.kind]);
    let Some(item) = items.iter().rev().filter(|item| item.used == Lit::TRUE).max_by_key(area)
    else {
        return;
    };
    let is_alone = task.demands[item.kind].most == 1;
    for way in &item.orientations {
        for axis in 0..=usize::from(is_alone) {
            // The leftmost copy may lie in another orientation than the one that was mirrored.
            let length = if is_alone { way.size[axis] } else { item.shortest(axis) };
            let middle = u64::from(task.frame()[axis] - length) / 2;
            model.clause(QUADRANT.at([]), [!way.lit, item.starts_before(model, axis, middle + 1)]);
        }
    }
}

/// A variable per value of each edge, so that positions can be blocked and projected on.
fn decide_position(model: &mut Model, number: usize, item: &Item) {
    for (axis, &edge) in item.edges.iter().enumerate() {
        let values = model.values(edge);
        let axes = [("copy", number + 1), ("axis", 2), ("step", values.len())];
        let lits = model.sparse("at", axes, (0..values.len()).map(|step| [number, axis, step]));
        for (&value, &lit) in values.iter().zip(&lits) {
            let [earlier, reached] = [value, value + 1].map(|at| model.below(edge, at));
            model.clause(POSITION.at([number + 1]), [earlier, !reached, lit]);
        }
        model.decide(POSITION.at([number + 1]), lits);
    }
}
