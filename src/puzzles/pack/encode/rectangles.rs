//! Rectangles that do not overlap, in the order model (Soh, Inoue, Tamura, Banbara and Nabeshima,
//! 2010): each has order-encoded edges, and of each pair one lies left of or above the other. Free
//! packing and the saw both build on this.
//!
//! Equal copies are strictly ordered by x and then y, and a copy that is left out has its edges
//! pinned, so each packing has one assignment.

use puzzlesat_encodings::{Int, Lit, Model, Rule};

use super::{EDGES, LIES};
use crate::puzzles::pack::task::Task;

static ORIENTATION: Rule =
    Rule::new("orientation", "copy {} lies in one orientation or is left out");
pub static INSIDE: Rule = Rule::new("inside", "copy {} lies inside a bin");
static APART: Rule = Rule::new("apart", "copies {} and {} do not overlap");
static EQUAL: Rule = Rule::new("equal", "equal copies are used and placed in order");

/// One copy of a piece.
pub struct Item {
    pub kind: usize,
    pub edges: [Int; 2],
    pub used: Lit,
    pub orientations: Vec<Orientation>,
}

/// One way in which a copy can lie.
pub struct Orientation {
    pub lit: Lit,
    /// Grown by the kerf.
    pub size: [u32; 2],
}

/// For each axis, whether the first of a pair lies wholly before the second, and the reverse.
pub type Before = [[Lit; 2]; 2];

impl Item {
    /// A copy inside one of the task's bins, which lie side by side. It starts at one of `positions`.
    pub fn new(
        model: &mut Model,
        task: &Task,
        [number, kind]: [usize; 2],
        is_required: bool,
        positions: &[Vec<u32>; 2],
    ) -> Item {
        let fitting: Vec<_> = task.fitting(&task.demands[kind]).collect();
        let axes = [("copy", number + 1), ("kind", kind + 1), ("orientation", 2)];
        let lits = model.sparse(LIES, axes, fitting.iter().map(|&(way, _)| [number, kind, way]));
        let used = match is_required {
            true => Lit::TRUE,
            false => model.sparse("chosen", [("copy", number + 1)], [[number]])[0],
        };
        model.decide(ORIENTATION.at([number + 1]), lits.iter().copied().chain([!used]));
        let is_fixed = is_required && lits.len() == 1;
        let orientations = fitting.iter().zip(lits).map(|(&(_, shape), lit)| Orientation {
            lit: if is_fixed { Lit::TRUE } else { lit },
            size: shape.grown(task.kerf).size(),
        });
        let orientations: Vec<Orientation> = orientations.collect();
        let (frame, tag) = (task.frame().map(u64::from), INSIDE.at([number + 1]));
        let edges = [0, 1].map(|axis| {
            let bins = if axis == 0 { task.bins.into() } else { 1 };
            let origins = (0..bins).map(|bin: u64| bin * frame[0]);
            let from = |origin: u64| positions[axis].iter().map(move |&at| origin + u64::from(at));
            let values: Vec<i64> = origins.clone().flat_map(from).map(|at| at as i64).collect();
            let edge = model.int_by_order(EDGES[axis], number, &values);
            model.clause(tag, [used, model.below(edge, 1)]);
            for way in &orientations {
                for end in origins.clone().map(|origin| origin + frame[axis]) {
                    let fits = model.below(edge, end as i64 - i64::from(way.size[axis]) + 1);
                    let has_begun = model.below(edge, end as i64);
                    if fits != has_begun {
                        model.clause(tag, [!way.lit, fits, !has_begun]);
                    }
                }
            }
            edge
        });
        Item { kind, edges, used, orientations }
    }

    pub fn starts_before(&self, model: &Model, axis: usize, at: u64) -> Lit {
        model.below(self.edges[axis], at as i64)
    }

    /// Whether it would reach no further than `at`, if it lay this way.
    pub fn ends_by(&self, model: &Model, way: &Orientation, axis: usize, at: u64) -> Lit {
        self.starts_before(model, axis, (at + 1).saturating_sub(way.size[axis].into()))
    }

    /// Its least length along an axis, in any orientation.
    pub fn shortest(&self, axis: usize) -> u32 {
        self.orientations.iter().map(|way| way.size[axis]).min().unwrap_or(0)
    }
}

/// Keeps a pair of copies, given in rising order, from overlapping where both `conditions` hold.
pub fn no_overlap(
    model: &mut Model,
    task: &Task,
    items: &[Item],
    pair: [usize; 2],
    conditions: [Lit; 2],
) -> Before {
    let [first, second] = pair.map(|number| &items[number]);
    let tag = APART.at(pair.map(|number| number + 1));
    let has_room = |axis: usize| {
        let needed = u64::from(first.shortest(axis)) + u64::from(second.shortest(axis));
        axis == 0 && task.bins > 1 || needed <= task.frame()[axis].into()
    };
    // A relation is an axis and which of the two comes first along it.
    let mut relations = vec![[0, 0], [0, 1], [1, 0], [1, 1]];
    relations.retain(|&[axis, ahead]| {
        has_room(axis) && !(first.kind == second.kind && [axis, ahead] == [0, 1])
    });
    let axes = [("copy", pair[0] + 1), ("other", pair[1] + 1), ("axis", 2), ("first", 2)];
    let indices = relations.iter().map(|&[axis, ahead]| [pair[0], pair[1], axis, ahead]);
    let lits = model.sparse("before", axes, indices);
    model.clause(tag, lits.iter().copied().chain(conditions.map(|condition| !condition)));
    let are_neighbours = first.kind == second.kind && pair[0] + 1 == pair[1];
    let mut before = [[Lit::FALSE; 2]; 2];
    for (&[axis, ahead], &lit) in relations.iter().zip(&lits) {
        before[axis][ahead] = lit;
        let (front, back) = (&items[pair[ahead]], &items[pair[1 - ahead]]);
        for &Orientation { lit: lies_so, size } in &front.orientations {
            // The shortest side needs no guard: it holds in every orientation.
            let guard = if size[axis] == front.shortest(axis) { Lit::TRUE } else { lies_so };
            let end = front.edges[axis] + i64::from(size[axis]);
            model.require(tag, end.at_most(back.edges[axis]).only_if([lit, guard]));
        }
        if are_neighbours && [axis, ahead] == [1, 1] {
            model.require(
                EQUAL.at([]),
                (first.edges[0] + 1).at_most(second.edges[0]).only_if([lit]),
            );
        }
    }
    if are_neighbours {
        model.clause(EQUAL.at([]), [first.used, !second.used]);
        model.require(EQUAL.at([]), first.edges[0].at_most(second.edges[0]).only_if([second.used]));
    }
    before
}
