//! So many nodes of a graph are true, and they are all joined to the first.
//!
//! The propagator spreads from the first node in layers. A true node costs nothing to pass, and an
//! open one costs one of the nodes that are still to be had. What lies farther off must be false.

use std::sync::Arc;

use super::graph::is_connected;
use crate::{Flattener, Global, Halt, Int, Linear, Lit, Model, Partial, Propagator, Tag};

#[derive(Clone, Debug)]
struct Island {
    around: Arc<[Vec<usize>]>,
    size: usize,
}

impl Model {
    /// Demands that just `size` of the `nodes` are true. Other constraints must make the first one
    /// true, and keep them [connected](Model::connected) by these `edges`. Knowing that, a solver
    /// can rule out the nodes that are too far away.
    ///
    /// # Panics
    /// If there is no node, or an index is out of range.
    pub fn island(&mut self, tag: Tag, nodes: &[Lit], edges: &[[usize; 2]], size: usize) {
        assert!(!nodes.is_empty(), "an island has a first node");
        let mut around = vec![Vec::new(); nodes.len()];
        for &[a, b] in edges {
            around[a].push(b);
            around[b].push(a);
        }
        self.global(tag, Island { around: around.into(), size }, nodes);
    }
}

impl Global for Island {
    fn holds(&self, values: &[i64]) -> bool {
        let is_true = |node: usize| values[node] == 1;
        let edges = (0..values.len()).flat_map(|a| self.around[a].iter().map(move |&b| [a, b]));
        let edges = edges.filter(|ends| ends.iter().copied().all(is_true));
        values.iter().sum::<i64>() == self.size as i64
            && is_true(0)
            && is_connected(values.len(), edges, is_true)
    }

    fn flatten(&self, ints: &[Int], out: &mut Flattener) -> Result<(), Halt> {
        let nodes: Vec<Lit> = ints.iter().filter_map(|int| int.as_lit()).collect();
        match out.keep(self.clone(), &nodes)? {
            true => Ok(()),
            false => out.require(Linear::sum(&nodes).equals(self.size as i64)),
        }
    }

    fn propagator(&self, lits: &[Lit]) -> Option<Box<dyn Propagator>> {
        Some(Box::new(Spreader {
            island: self.clone(),
            nodes: lits.to_vec(),
            is_seen: vec![false; lits.len()],
            reached: Vec::new(),
            reason: Vec::new(),
        }))
    }
}

#[derive(Clone)]
struct Spreader {
    island: Island,
    nodes: Vec<Lit>,
    is_seen: Vec<bool>,
    reached: Vec<usize>,
    /// All that one call implies has one reason.
    reason: Vec<Lit>,
}

impl Spreader {
    /// Adds the neighbours of the reached nodes from `start` on, up to `end` or else to the last.
    /// With an end they are the open ones, and without one the true ones.
    fn spread(&mut self, start: usize, end: Option<usize>, values: Partial) {
        let mut at = start;
        while at < end.unwrap_or(self.reached.len()) {
            for &next in &self.island.around[self.reached[at]] {
                let lit = self.nodes[next];
                if self.is_seen[next] || end.is_none() && !values.is_true(lit) {
                    continue;
                }
                self.is_seen[next] = true;
                if values.is_false(lit) { self.reason.push(!lit) } else { self.reached.push(next) }
            }
            at += 1;
        }
    }
}

impl Propagator for Spreader {
    fn propagate(&mut self, values: Partial, implied: &mut Vec<Lit>) {
        let size = self.island.size;
        let known = self.nodes.iter().filter(|&&lit| values.is_true(lit)).count();
        self.reason.clear();
        self.is_seen.fill(false);
        self.reached.clear();
        if known > size {
            implied.push(Lit::FALSE);
        } else if values.is_true(self.nodes[0]) {
            self.is_seen[0] = true;
            self.reached.push(0);
            self.spread(0, None, values);
            let mut start = 0;
            for _ in known..size {
                let end = self.reached.len();
                self.spread(start, Some(end), values);
                // Too few so far, and at most one way on.
                if end < size && self.reached.len() <= end + 1 {
                    let exit = self.reached.get(end).map(|&node| self.nodes[node]);
                    return implied.push(exit.unwrap_or(Lit::FALSE));
                }
                self.spread(end, None, values);
                start = end;
            }
            let far = self.nodes.iter().zip(&self.is_seen).filter(|&(_, &is_seen)| !is_seen);
            implied.extend(far.map(|(&lit, _)| !lit).filter(|&lit| !values.is_true(lit)));
        }
        if !implied.is_empty() {
            let known = self.nodes.iter().filter(|&&lit| values.is_true(lit));
            self.reason.extend(known.take(size + 1));
        }
    }

    fn explain(&mut self, _: Partial, _: usize, reason: &mut Vec<Lit>) {
        reason.extend(&self.reason);
    }

    fn fork(&self) -> Box<dyn Propagator> {
        Box::new(self.clone())
    }
}
