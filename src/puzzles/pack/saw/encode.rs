//! A plan of at most a given loss, as a question for a SAT solver.
//!
//! The copies are [rectangles](crate::puzzles::pack::encode::rectangles) in a frame as large as any
//! sheet. Each takes a sheet, and must not overlap the others there. Edges lie only on sums of sizes,
//! where pushing a plan towards the top left puts them.
//!
//! Two copies are **together** at a level while they are on one panel; at level 0 that is their sheet.
//! The levels cut along x and y in turn. At each, a cut may **part** two copies that are together, one
//! wholly before the other. A cut runs through the whole panel: any third copy there is parted from one
//! of the two. After the last level no two are together. There is one level more than there are
//! stages, and a sheet skips the first or the last, so that it may start on either axis.

use puzzlesat_encodings::{Assignment, Lit, Model, Rule};
use puzzlesat_solver::backend::{Effort, Verdict};
use puzzlesat_solver::run::Run;
use puzzlesat_solver::sat;

use super::job::{Aim, Job, Laid, Layout, area, task};
use crate::puzzle::Result;
use crate::puzzles::pack::encode::rectangles::{Item, no_overlap};
use crate::puzzles::pack::encode::{positions, spots};
use crate::puzzles::pack::task::Task;

static SHEET: Rule = Rule::new("sheet", "a copy lies inside one sheet, with its own material");
static CUT: Rule = Rule::new("cut", "cuts run edge to edge, and part all copies");
static EQUAL: Rule = Rule::new("equal", "equal sheets are used in order");
static GOAL: Rule = Rule::new("goal", "the plan reaches its goal");

struct Formula {
    model: Model,
    items: Vec<Item>,
    /// For each copy and sheet, whether it is on it.
    on: Vec<Vec<Lit>>,
    /// The row of stock of each sheet.
    sheets: Vec<usize>,
}

/// A literal for each pair of copies.
type Pairs = Vec<Vec<Lit>>;

/// Gives up if the effort is spent, or the formula would have more than `max_clauses`.
pub fn plan(
    job: &Job,
    wanted: u64,
    max_clauses: u64,
    effort: Effort,
    run: &Run,
) -> Result<Verdict<Vec<Layout>>> {
    let Some(Formula { model, items, on, sheets }) = formula(job, wanted, max_clauses) else {
        return Ok(Verdict::GaveUp);
    };
    Ok(sat::solve(&model, effort, run)?.map(|values| {
        let mut layouts: Vec<Layout> =
            sheets.iter().map(|&stock| Layout { stock, parts: Vec::new() }).collect();
        let used = (0..items.len()).filter(|&copy| items[copy].used.holds(&values));
        let homes = used.filter_map(|copy| on[copy].iter().position(|on| on.holds(&values)));
        for (spot, sheet) in
            spots(Assignment::new(model.map(), &values), u32::MAX).iter().zip(homes)
        {
            let size = job.parts[spot.kind].sizes[spot.orientation];
            layouts[sheet].parts.push(Laid { part: spot.kind, at: [spot.x, spot.y], size });
        }
        layouts.retain(|layout| !layout.parts.is_empty());
        layouts
    }))
}

fn formula(job: &Job, wanted: u64, max_clauses: u64) -> Option<Formula> {
    let size_of = |stock: usize| match (job.aim, job.stocks[stock].size) {
        (Aim::Height, [width, height]) => [width, wanted.min(height.into()) as u32],
        (_, size) => size,
    };
    let affordable = |at: usize| {
        let stock = &job.stocks[at];
        let most =
            wanted.checked_div(stock.cost).filter(|_| job.aim == Aim::Cost).unwrap_or(u64::MAX);
        std::iter::repeat_n(at, most.min(stock.copies.into()) as usize)
    };
    let sheets: Vec<usize> = (0..job.stocks.len()).flat_map(affordable).collect();
    let largest =
        [0, 1].map(|axis| sheets.iter().map(|&stock| size_of(stock)[axis]).max().unwrap_or(0));
    let copies = job.copies() as u64;
    let stages = if job.is_free {
        0
    } else {
        job.stages.min(most_on_a_sheet(job, area(largest)).saturating_sub(1))
    };
    let for_cuts =
        copies.pow(2).saturating_mul(copies * (u64::from(stages) + 1) + 2 * sheets.len() as u64);
    let most_positions = (max_clauses.checked_sub(for_cuts)? / (3 * copies * copies)) as usize;
    let task = task(&job.parts, largest, 1, job.aim != Aim::Gain);
    let starts = |axis: usize| {
        let last = largest[axis].saturating_sub(job.smallest()[axis]);
        let mut sums = positions::sums(&task, axis, None)?;
        sums.retain(|&sum| sum <= last);
        (sums.len() <= most_positions).then_some(sums)
    };
    let starts = [starts(0)?, starts(1)?];

    let (mut model, mut items, mut on) = (Model::new(), Vec::new(), Vec::<Vec<Lit>>::new());
    for (number, part) in job.each_copy().enumerate() {
        let item = Item::new(&mut model, &task, [number, part], job.aim != Aim::Gain, &starts);
        let mut own = fresh(&mut model, "on", sheets.len());
        for (sheet, &stock) in sheets.iter().enumerate() {
            // Equal sheets are numbered by their first copies.
            let equal_before = sheet - sheets.partition_point(|&other| other < stock);
            if equal_before > number || !job.stocks[stock].takes(&job.parts[part]) {
                own[sheet] = Lit::FALSE;
            } else if equal_before > 0 {
                model.clause(EQUAL.at([]), on.iter().map(|on| on[sheet - 1]).chain([!own[sheet]]));
            }
            for (way, axis) in item.orientations.iter().flat_map(|way| [(way, 0), (way, 1)]) {
                let fits = item.ends_by(&model, way, axis, size_of(stock)[axis].into());
                model.clause(SHEET.at([]), [!own[sheet], !way.lit, fits]);
            }
        }
        model.exactly_one(SHEET.at([]), own.iter().copied().chain([!item.used]));
        items.push(item);
        on.push(own);
    }
    let bought = fresh(&mut model, "bought", sheets.len());
    for (sheet, &stock) in sheets.iter().enumerate() {
        on.iter().for_each(|on| model.clause(SHEET.at([]), [!on[sheet], bought[sheet]]));
        let areas =
            items.iter().zip(&on).map(|(item, on)| (on[sheet], job.parts[item.kind].area()));
        model.between(SHEET.at([]), areas, 0..=area(size_of(stock)));
    }
    let costs = bought.into_iter().zip(sheets.iter().map(|&at| job.stocks[at].cost));
    let missed = items.iter().map(|item| (!item.used, job.parts[item.kind].gain));
    match job.aim {
        Aim::Cost => model.between(GOAL.at([]), costs, 0..=wanted),
        Aim::Gain => model.between(GOAL.at([]), missed, 0..=wanted),
        Aim::Height => {}
    }
    let (together, before) = keep_apart(&mut model, &task, &items, &on);
    if !job.is_free {
        part_by_cuts(&mut model, together, &before, stages as usize);
    }
    Some(Formula { model, items, on, sheets })
}

fn fresh(model: &mut Model, name: &'static str, count: usize) -> Vec<Lit> {
    model.sparse(name, [("index", count)], (0..count).map(|index| [index]))
}

fn fresh_pairs(model: &mut Model, name: &'static str, count: usize) -> Pairs {
    (0..count).map(|_| fresh(model, name, count)).collect()
}

/// Pairs for which the order does not matter.
fn fresh_couples(model: &mut Model, name: &'static str, count: usize) -> Pairs {
    let lits = fresh_pairs(model, name, count);
    (0..count).map(|i| (0..count).map(|j| lits[i.min(j)][i.max(j)]).collect()).collect()
}

fn ordered_pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |i| (0..count).filter(move |&j| j != i).map(move |j| (i, j)))
}

/// How many of the smallest copies this area holds.
fn most_on_a_sheet(job: &Job, mut room: u64) -> u32 {
    let mut areas: Vec<u64> = job.each_copy().map(|part| job.parts[part].area()).collect();
    areas.sort_unstable();
    areas.iter().map_while(|&area| room.checked_sub(area).map(|left| room = left)).count() as u32
}

/// Returns which copies share a sheet, and for each axis which lie wholly before which.
fn keep_apart(
    model: &mut Model,
    task: &Task,
    items: &[Item],
    on: &[Vec<Lit>],
) -> (Pairs, [Pairs; 2]) {
    let (tag, count) = (SHEET.at([]), items.len());
    let together = fresh_couples(model, "together", count);
    let mut before = [(); 2].map(|()| vec![vec![Lit::FALSE; count]; count]);
    for (i, j) in ordered_pairs(count).filter(|(i, j)| i < j) {
        let shared = together[i][j];
        for (&here, &there) in on[i].iter().zip(&on[j]) {
            model.clause(tag, [!shared, !here, there]);
            model.clause(tag, [!shared, here, !there]);
            model.clause(tag, [shared, !here, !there]);
        }
        let [first, second] = [i, j].map(|copy| task.demands[items[copy].kind].material);
        model.clause(tag, [!shared, if first == second { items[i].used } else { Lit::FALSE }]);
        let relations = no_overlap(model, task, items, [i, j], [shared, Lit::TRUE]);
        for (before, [forwards, backwards]) in before.iter_mut().zip(relations) {
            (before[i][j], before[j][i]) = (forwards, backwards);
        }
    }
    (together, before)
}

fn part_by_cuts(model: &mut Model, mut together: Pairs, before: &[Pairs; 2], stages: usize) {
    let (tag, count) = (CUT.at([]), together.len());
    let starts_on_x = fresh(model, "starts", count);
    for (i, j) in ordered_pairs(count) {
        model.clause(tag, [!together[i][j], !starts_on_x[i], starts_on_x[j]]);
    }
    for level in 0..=stages {
        let (parted, next) =
            (fresh_pairs(model, "parted", count), fresh_couples(model, "together", count));
        for (i, j) in ordered_pairs(count) {
            let implied = [before[level % 2][i][j], together[i][j], !next[i][j]];
            let skipped = [
                (level == 0).then_some(starts_on_x[i]),
                (level == stages).then_some(!starts_on_x[i]),
            ];
            for lit in implied.into_iter().chain(skipped.into_iter().flatten()) {
                model.clause(tag, [!parted[i][j], lit]);
            }
            model.clause(tag, [!next[i][j], together[i][j]]);
            model.clause(tag, [!together[i][j], parted[i][j], parted[j][i], next[i][j]]);
            for k in (0..count).filter(|&k| k != i && k != j) {
                model.clause(tag, [!parted[i][j], !together[i][k], parted[i][k], parted[k][j]]);
            }
        }
        together = next;
    }
    ordered_pairs(count).for_each(|(i, j)| model.clause(tag, [!together[i][j]]));
}
