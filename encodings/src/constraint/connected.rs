//! The true nodes of a graph are joined to each other by true nodes.

use super::graph::{Arrow, Reach, Station, is_connected, tree};
use crate::{Flattener, Global, Halt, Int, Lit, Model, Tag};

#[derive(Debug)]
struct Connected {
    edges: Vec<[usize; 2]>,
}

impl Model {
    /// Demands that the true `nodes` are joined by these pairs of their indices. None is fine too.
    ///
    /// # Panics
    /// If an index is out of range.
    pub fn connected(&mut self, tag: Tag, nodes: &[Lit], edges: &[[usize; 2]]) {
        assert!(
            edges.iter().flatten().all(|&node| node < nodes.len()),
            "an edge joins two of the nodes"
        );
        self.global(tag, Connected { edges: edges.to_vec() }, nodes);
    }
}

impl Global for Connected {
    fn holds(&self, values: &[i64]) -> bool {
        let is_true = |node: usize| values[node] == 1;
        let edges = self.edges.iter().copied().filter(|ends| ends.iter().copied().all(is_true));
        is_connected(values.len(), edges, is_true)
    }

    fn flatten(&self, ints: &[Int], out: &mut Flattener) -> Result<(), Halt> {
        let nodes: Vec<Lit> = ints.iter().filter_map(|int| int.as_lit()).collect();
        let stations = nodes.iter().map(|&lit| Station { is_open: lit, is_needed: lit });
        if Reach::keep(stations, self.edges.iter().copied(), out)? {
            return Ok(());
        }
        let both_ways = self.edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
        tree(&nodes, both_ways.map(|[from, to]| Arrow { from, to, lit: nodes[to] }), out)
    }
}
