//! Following the successors visits every node in one cycle: they are a permutation, and no cycle
//! avoids node 0.

use super::graph::{Arrow, Reach, Station, acyclic};
use crate::{Flattener, Global, Halt, Int, Linear, Lit, Model, Tag};

#[derive(Debug)]
struct Circuit;

impl Model {
    /// Demands that following the successors, which count from 0, visits every node in one cycle.
    pub fn circuit(&mut self, tag: Tag, successors: &[Int]) {
        self.global(tag, Circuit, successors);
    }
}

impl Global for Circuit {
    fn holds(&self, successors: &[i64]) -> bool {
        let next = |&node: &i64| successors.get(usize::try_from(node).ok()?).copied();
        let mut tour = std::iter::successors(next(&0), next).take(successors.len());
        tour.position(|node| node == 0).map_or(0, |steps| steps + 1) == successors.len()
    }

    fn reads_values(&self) -> bool {
        true
    }

    fn flatten(&self, successors: &[Int], out: &mut Flattener) -> Result<(), Halt> {
        let nodes = successors.len();
        let (mut arrows, mut entering) = (Vec::new(), vec![Vec::new(); nodes]);
        for (from, &successor) in successors.iter().enumerate() {
            out.require(Linear::from(successor).between(0..=nodes as i64 - 1))?;
            for to in out.least(successor).max(0)..=out.most(successor).min(nodes as i64 - 1) {
                let (lit, to) = (out.is(successor, to)?, to as usize);
                if from == to && nodes > 1 {
                    out.clause([!lit])?;
                } else if lit != Lit::FALSE && !out.is_ruled_out(lit) {
                    arrows.push(Arrow { from, to, lit });
                    entering[to].push(lit);
                }
            }
        }
        entering.into_iter().try_for_each(|lits| out.exactly_one(lits))?;

        // With one way in and one way out everywhere, it is enough that the nodes hang together.
        let stops = (0..nodes).map(|_| Station { is_open: Lit::TRUE, is_needed: Lit::TRUE });
        let legs = arrows.iter().map(|arrow| Station { is_open: arrow.lit, is_needed: Lit::FALSE });
        let tracks = arrows
            .iter()
            .zip(nodes..)
            .flat_map(|(arrow, leg)| [[arrow.from, leg], [leg, arrow.to]]);
        if Reach::keep(stops.chain(legs), tracks, out)? {
            return Ok(());
        }
        arrows.retain(|arrow| arrow.from != 0 && arrow.to != 0);
        acyclic(nodes, &arrows, out)
    }
}
