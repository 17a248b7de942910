//! Disjoint groups: no value stands in the same position of two boxes.

use std::sync::Arc;

use super::{Cell, Faults, Grid, GridModel, GridRule, Kind, name, repeats};

pub(super) static DISJOINT_GROUPS: Kind = Kind {
    names: &["disjoint-groups", "disjoint"],
    form: "",
    read: |_, context| {
        let group = |at: usize| context.regions.cells.iter().map(|cells| cells[at]).collect();
        Ok(Arc::new(DisjointGroups((0..context.size).map(group).collect())))
    },
};

struct DisjointGroups(Vec<Vec<Cell>>);

impl GridRule for DisjointGroups {
    fn post(&self, out: &mut GridModel) {
        for cells in self.0.iter().filter(|cells| !cells.is_empty()) {
            out.because(format!(
                "the cells that lie in their boxes as {} does all differ",
                name(cells[0])
            ));
            out.distinct(cells);
        }
    }

    fn check(&self, grid: &Grid) -> Faults {
        self.0.iter().flat_map(|cells| repeats(grid, cells)).collect()
    }
}
