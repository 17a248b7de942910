//! The true edges of a graph form exactly one cycle: each node has two of them or none, there is
//! at least one, and they hang together.

use super::graph::{Arrow, Reach, Station, is_connected, tree};
use crate::{Flattener, Global, Halt, Int, Linear, Lit, Model, Tag};

/// Up to this many edges at a node, every three of them get a clause.
const FEW_EDGES: usize = 8;

#[derive(Debug)]
struct SingleLoop {
    /// Numbered from 0 without gaps.
    edges: Vec<[usize; 2]>,
    nodes: usize,
}

impl Model {
    /// Demands that the `edges` whose literals hold form exactly one cycle, which touches no node
    /// twice. An edge is a pair of nodes, which are any numbers.
    ///
    /// # Panics
    /// Unless there is a literal for each edge.
    pub fn single_loop(&mut self, tag: Tag, lits: &[Lit], edges: &[[usize; 2]]) {
        assert_eq!(lits.len(), edges.len(), "each edge has a literal");
        let mut nodes = edges.concat();
        nodes.sort_unstable();
        nodes.dedup();
        let edges = edges
            .iter()
            .map(|ends| ends.map(|end| nodes.partition_point(|&node| node < end)))
            .collect();
        self.global(tag, SingleLoop { edges, nodes: nodes.len() }, lits);
    }
}

impl Global for SingleLoop {
    fn holds(&self, values: &[i64]) -> bool {
        let drawn = || {
            self.edges.iter().zip(values).filter(|&(_, &value)| value == 1).map(|(&ends, _)| ends)
        };
        let mut degrees = vec![0; self.nodes];
        drawn().flatten().for_each(|node| degrees[node] += 1);
        degrees.contains(&2)
            && degrees.iter().all(|&degree| degree == 0 || degree == 2)
            && is_connected(self.nodes, drawn(), |node| degrees[node] > 0)
    }

    fn flatten(&self, ints: &[Int], out: &mut Flattener) -> Result<(), Halt> {
        let lits: Vec<Lit> = ints.iter().filter_map(|int| int.as_lit()).collect();
        let drawn = || {
            self.edges
                .iter()
                .copied()
                .zip(lits.iter().copied())
                .filter(|&(_, lit)| lit != Lit::FALSE)
        };
        let mut around = vec![Vec::new(); self.nodes];
        drawn().for_each(|(ends, lit)| ends.iter().for_each(|&node| around[node].push(lit)));
        out.clause(lits.iter().copied())?;
        around.iter().try_for_each(|edges| two_or_none(edges, out))?;

        // Each edge is a station between its two nodes, which are mere junctions.
        let junctions =
            (0..self.nodes).map(|_| Station { is_open: Lit::TRUE, is_needed: Lit::FALSE });
        let stations =
            junctions.chain(drawn().map(|(_, lit)| Station { is_open: lit, is_needed: lit }));
        let tracks =
            drawn().zip(self.nodes..).flat_map(|((ends, _), edge)| ends.map(|node| [node, edge]));
        if Reach::keep(stations, tracks, out)? {
            return Ok(());
        }
        let is_visited =
            |edges: &Vec<Lit>| out.all(edges.iter().map(|&lit| !lit)).map(|none| !none);
        let visited = around.iter().map(is_visited).collect::<Result<Vec<Lit>, Halt>>()?;
        let arrows = drawn()
            .flat_map(|([a, b], lit)| [[a, b], [b, a]].map(|[from, to]| Arrow { from, to, lit }));
        tree(&visited, arrows, out)
    }
}

fn two_or_none(edges: &[Lit], out: &mut Flattener) -> Result<(), Halt> {
    for (at, &edge) in edges.iter().enumerate() {
        out.clause([&edges[..at], &edges[at + 1..], &[!edge]].concat())?;
        for second in (0..at).filter(|_| edges.len() <= FEW_EDGES) {
            edges[..second]
                .iter()
                .try_for_each(|&first| out.clause([!first, !edges[second], !edge]))?;
        }
    }
    if edges.len() <= FEW_EDGES { Ok(()) } else { out.require(Linear::sum(edges).at_most(2)) }
}
