//! Negative constraints: all marks of a kind are given, so neighbours without one lack its relation.
//!
//! A dot of either colour excuses a pair from both of Kropki's, since 1 and 2 could have either.

use std::collections::HashSet;
use std::sync::Arc;

use super::dot::Relation;
use super::{
    Cell, Context, Faults, Grid, GridModel, GridRule, Kind, Read, failing, name, pairs_apart,
};
use crate::present::joined;
use crate::puzzle::Error;

const KROPKI: &[&str] = &["difference", "ratio"];

pub(super) static NON_CONSECUTIVE: Kind = Kind {
    names: &["non-consecutive", "negative-difference"],
    form: "",
    read: |_, context| read(vec![Relation::Difference(1)], KROPKI, context),
};
pub(super) static RATIO: Kind = Kind {
    names: &["negative-ratio"],
    form: "[NUMBER]",
    read: |words, context| match words.optional_number().unwrap_or(2) {
        ratio if ratio > context.size.max(2) => {
            Err(Error::input(format!("no two values stand in the ratio 1:{ratio}")))
        }
        ratio => read(vec![Relation::Ratio(ratio)], KROPKI, context),
    },
};
pub(super) static XV: Kind = Kind {
    names: &["negative-xv"],
    form: "",
    read: |_, context| read(vec![Relation::Sum(5), Relation::Sum(10)], &["xv"], context),
};

struct Negative {
    banned: Vec<Relation>,
    /// The pairs that have a mark, each in reading order.
    excused: HashSet<[Cell; 2]>,
}

fn read(banned: Vec<Relation>, marks: &[&str], context: &Context) -> Read {
    let marks = context.statements.iter().filter(|mark| marks.contains(&mark.kind.name()));
    let excused =
        marks.filter_map(|mark| Some([mark.cells().min()?, mark.cells().max()?])).collect();
    Ok(Arc::new(Negative { banned, excused }))
}

impl Negative {
    fn pairs(&self, size: usize) -> impl Iterator<Item = [Cell; 2]> {
        pairs_apart(&[(0, 1), (1, 0)], size).filter(|pair| !self.excused.contains(pair))
    }
}

impl GridRule for Negative {
    fn post(&self, out: &mut GridModel) {
        let verbs = joined(self.banned.iter().map(|relation| relation.verb()), " or ");
        for [a, b] in self.pairs(out.size) {
            out.because(format!("the neighbours {} and {} do not {verbs}", name(a), name(b)));
            // Neighbours differ anyway, and saying so here takes more supports away.
            out.relate([a, b], |a, b| {
                a != b && !self.banned.iter().any(|banned| banned.holds(a, b))
            });
        }
    }

    fn check(&self, grid: &Grid) -> Faults {
        failing(grid, self.pairs(grid.nrows()), |a, b| {
            self.banned.iter().all(|banned| !banned.holds(a, b))
        })
    }
}
