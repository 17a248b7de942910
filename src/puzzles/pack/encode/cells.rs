//! The cell model: a variable per placement of each kind, so equal pieces are interchangeable.
//!
//! Each cell is a decision among the placements that cover it and staying empty. Where gain is
//! proportional to area, the goal is a bound on the empty cells, which solvers handle far better
//! than a count of pieces. Otherwise each optional copy has a variable that says it is used.

use ndarray::Array3;
use puzzlesat_encodings::{Lit, Model, Rule};
use puzzlesat_solver::budget::Reader;

use super::positions::Positions;
use super::{EMPTY, MATERIAL, PLACE, Reductions, USED, material_choices, reach_target};
use crate::puzzle::{Budget, Result};
use crate::puzzles::pack::task::{Demand, Spot, Task};
use crate::sorting::Sorting;

static CELL: Rule = Rule::new("cell", "the cell at x {}, y {} is covered at most once");
static COVERED: Rule = Rule::new("cell", "the cell at x {}, y {} is covered exactly once");
static COPIES: Rule = Rule::new("copies", "piece {} is placed no more or less often than allowed");
static CHOSEN: Rule = Rule::new("copies", "copy {} of piece {} is used or not");
static WASTE: Rule = Rule::new("waste", "the empty cells fit the spare area");

/// A bound on the waste that is not itself the goal may have this many cells times spare cells.
const MAX_WASTE_SIZE: u64 = 300_000;

/// About how many clauses the model makes.
pub fn clauses(task: &Task, positions: &Positions) -> u64 {
    let [width, height] = task.bin.size();
    let mut total = 16.0 * task.room() as f64;
    for (kind, demand) in task.demands.iter().enumerate().filter(|(_, demand)| demand.most > 0) {
        let per_placement = 3.0 * task.area_of(demand) as f64 + f64::from(demand.most.min(100));
        for (_, shape) in task.fitting(demand) {
            let along = |axis: usize, last: u32| positions.count(kind, axis, last) as f64;
            total +=
                along(0, width - shape.width) * along(1, height - shape.height) * per_placement;
        }
    }
    (total * f64::from(task.bins)) as u64
}

pub fn model(
    task: &Task,
    positions: &Positions,
    reductions: Reductions,
    budget: &Budget,
) -> Result<Model> {
    let mut model = Model::new();
    let [width, height] = task.frame().map(|length| length as usize);
    let bins = task.bins as usize;
    let (spots, covers) = placements(task, positions, budget)?;
    let index = |spot: &Spot| {
        [spot.kind, spot.orientation, spot.bin as usize, spot.y as usize, spot.x as usize]
    };
    let axes = [
        ("kind", task.demands.len()),
        ("orientation", 8),
        ("bin", bins),
        ("row", height),
        ("column", width),
    ];
    let lits = model.sparse(PLACE, axes, spots.iter().map(index));
    let mut of_kind = vec![Vec::new(); task.demands.len()];
    spots.iter().zip(&lits).for_each(|(spot, &lit)| of_kind[spot.kind].push(lit));
    // A solver does best to lay pieces down in reading order, not to rule places out.
    let mut preferred: Vec<(&Spot, &Lit)> = spots.iter().zip(&lits).collect();
    preferred.sort_unstable();
    model.hint(preferred.into_iter().map(|(_, &lit)| lit));

    // In a tiling, a cell that nothing can cover must stay in sight, to be blamed.
    let is_tiling = task.kerf == 0
        && task.obstacles.is_empty()
        && area_goal(task) == Some(u128::from(task.room()) * bins as u128);
    let is_cell = |(_, y, x): (usize, usize, usize), covering: &[Lit]| {
        !covering.is_empty() || is_tiling && task.bin.covers([x as u32, y as u32])
    };
    let cells: Vec<_> =
        covers.indexed_iter().filter(|(cell, covering)| is_cell(*cell, covering)).collect();
    let least_area = area_goal(task).unwrap_or_else(|| least_area(task));
    let spare = (cells.len() as u128).checked_sub(least_area).map(|spare| spare as u64);
    let used = choose_copies(task, &mut model, &of_kind, least_area);
    let may_be_empty =
        cells.iter().filter(|_| spare != Some(0)).map(|&((bin, y, x), _)| [bin, y, x]);
    let empty =
        model.sparse(EMPTY, [("bin", bins), ("row", height), ("column", width)], may_be_empty);
    for (at, &((_, y, x), covering)) in cells.iter().enumerate() {
        budget.check_time()?;
        let rule = if empty.is_empty() { &COVERED } else { &CELL };
        model.decide(rule.at([x, y]), covering.iter().chain(empty.get(at)).copied());
    }

    let waste = empty.iter().map(|&lit| (lit, 1));
    let is_cheap = |spare: u64| {
        budget.is_for(Reader::Search)
            || reductions.load && spare * cells.len() as u64 <= MAX_WASTE_SIZE
    };
    match spare {
        None => model.clause(WASTE.at([]), []),
        Some(spare) if area_goal(task).is_some() || is_cheap(spare) => {
            model.between(WASTE.at([]), waste.clone(), 0..=spare)
        }
        Some(_) => {}
    }
    if area_goal(task).is_none() {
        reach_target(task, &mut model, used.iter().map(|&(lit, demand)| (lit, demand.gain)));
        if !task.is_all_required() && is_cheap(cells.len() as u64) {
            let areas = used.iter().map(|&(lit, demand)| (lit, task.area_of(demand)));
            model.between(WASTE.at([]), waste.chain(areas), 0..=cells.len() as u64);
        }
    }
    keep_materials_apart(task, &mut model, &spots, &lits);
    Ok(model)
}

/// Every placement, and for each cell of each bin the variables of those that cover it.
fn placements(
    task: &Task,
    positions: &Positions,
    budget: &Budget,
) -> Result<(Vec<Spot>, Array3<Vec<Lit>>)> {
    let [width, height] = task.frame().map(|length| length as usize);
    let mut covers = Array3::from_elem((task.bins as usize, height, width), Vec::new());
    let mut is_taken = ndarray::Array2::from_elem((height, width), false);
    for [x, y, width, height] in task.obstacles.iter().map(|fixed| fixed.map(|at| at as usize)) {
        is_taken.slice_mut(ndarray::s![y..y + height, x..x + width]).fill(true);
    }
    let mut spots = Vec::new();
    for (kind, demand) in task.demands.iter().enumerate().filter(|(_, demand)| demand.most > 0) {
        for (orientation, shape) in task.fitting(demand) {
            let grown: Vec<[u32; 2]> = shape.grown(task.kerf).cells().collect();
            let xs = positions.up_to(kind, 0, task.bin.width - shape.width);
            let ys = positions.up_to(kind, 1, task.bin.height - shape.height);
            for (bin, &y) in (0..task.bins).flat_map(|bin| ys.iter().map(move |y| (bin, y))) {
                budget.check_time()?;
                for &x in xs.iter().filter(|&&x| task.bin.holds(shape, [x, y])) {
                    let cells =
                        grown.iter().map(|cell| ((y + cell[1]) as usize, (x + cell[0]) as usize));
                    if !cells.clone().any(|cell| is_taken[cell]) {
                        cells.for_each(|(y, x)| {
                            covers[(bin as usize, y, x)].push(Lit::positive(spots.len()))
                        });
                        spots.push(Spot { bin, y, x, kind, orientation });
                    }
                }
            }
        }
    }
    Ok((spots, covers))
}

/// The area to cover, if covering it says all that the task's lower bounds say.
pub fn area_goal(task: &Task) -> Option<u128> {
    let mut wanted = task.demands.iter().filter(|demand| demand.most > 0);
    let first = wanted.next()?;
    let (area, gain) = (u128::from(task.area_of(first)), u128::from(first.gain));
    let is_proportional = |other: &Demand| {
        first.least + other.least == 0
            && u128::from(task.area_of(other)) * gain == u128::from(other.gain) * area
    };
    (gain > 0 && wanted.all(is_proportional))
        .then(|| task.required_area().max((u128::from(task.target) * area).div_ceil(gain)))
}

/// The area that any solution covers at least: what is required, or the densest way to the target.
fn least_area(task: &Task) -> u128 {
    let mut demands: Vec<(u128, u128, u128)> = task
        .demands
        .iter()
        .filter(|demand| demand.gain > 0)
        .map(|demand| (demand.gain.into(), task.area_of(demand).into(), demand.most.into()))
        .collect();
    demands.order_by(|a, b| (b.0 * a.1).cmp(&(a.0 * b.1)));
    let (mut missing, mut covered) = (u128::from(task.target), 0);
    for (gain, area, copies) in demands {
        let taken = missing.min(gain * copies);
        covered += (taken * area).div_ceil(gain);
        missing -= taken;
    }
    covered.max(task.required_area())
}

/// Bounds the placements of each kind. Returns a literal per copy that says it is used, unless the
/// goal is an area.
fn choose_copies<'t>(
    task: &'t Task,
    model: &mut Model,
    of_kind: &[Vec<Lit>],
    least_area: u128,
) -> Vec<(Lit, &'t Demand)> {
    let all_area: u128 = task
        .demands
        .iter()
        .map(|demand| u128::from(task.area_of(demand)) * u128::from(demand.most))
        .sum();
    let least = |demand: &Demand| if all_area == least_area { demand.most } else { demand.least };
    let is_area_goal = area_goal(task).is_some();
    let optional = |(kind, demand): (usize, &Demand)| {
        (least(demand)..demand.most)
            .filter(|_| !is_area_goal)
            .map(move |copy| [kind, copy as usize])
    };
    let most_copies = task.demands.iter().map(|demand| demand.most as usize).max().unwrap_or(0);
    let axes = [("kind", task.demands.len()), ("copy", most_copies)];
    let mut optional =
        model.sparse(USED, axes, task.demands.iter().enumerate().flat_map(optional)).into_iter();
    let (mut used, room) = (Vec::new(), u128::from(task.room()) * u128::from(task.bins));
    for (kind, (demand, placements)) in
        task.demands.iter().zip(of_kind).enumerate().filter(|(_, (demand, _))| demand.most > 0)
    {
        let (least, most, tag) = (least(demand), demand.most, COPIES.at([kind + 1]));
        let own: Vec<Lit> = optional.by_ref().take((most - least) as usize).collect();
        for (copy, &lit) in own.iter().enumerate() {
            model.decide_whether(CHOSEN.at([least as usize + copy + 1, kind + 1]), lit);
        }
        own.windows(2).for_each(|pair| model.clause(tag, [pair[0], !pair[1]]));
        let placed_or_unused = placements.iter().copied().chain(own.iter().map(|&lit| !lit));
        let is_exact = !is_area_goal || least == most;
        if most == 1 && is_exact {
            model.exactly_one(tag, placed_or_unused);
        } else if most == 1 {
            model.at_most_one(tag, placed_or_unused);
        } else if !is_area_goal || u128::from(task.area_of(demand)) * u128::from(most + 1) <= room {
            let least = if is_area_goal { 0 } else { most };
            model.between(tag, placed_or_unused.map(|lit| (lit, 1)), least.into()..=most.into());
        }
        used.extend(
            std::iter::repeat_n(Lit::TRUE, least as usize).chain(own).map(|lit| (lit, demand)),
        );
    }
    used
}

/// A bin's material is a decision that follows from its pieces, so it adds no solutions.
fn keep_materials_apart(task: &Task, model: &mut Model, spots: &[Spot], lits: &[Lit]) {
    let Some(choices) = material_choices(task, model) else { return };
    let mut evidence: Vec<Vec<Vec<Lit>>> =
        choices.iter().map(|bin| bin.iter().map(|&choice| vec![!choice]).collect()).collect();
    for (spot, &lit) in spots.iter().zip(lits) {
        let (bin, material) = (spot.bin as usize, task.demands[spot.kind].material);
        model.clause(MATERIAL.at([bin + 1]), [!lit, choices[bin][material]]);
        evidence[bin][material].push(lit);
    }
    for (bin, clauses) in evidence.into_iter().enumerate() {
        for clause in clauses {
            model.decide_whether(MATERIAL.at([bin + 1]), !clause[0]);
            model.clause(MATERIAL.at([bin + 1]), clause);
        }
    }
}
