//! What the constraints on graphs share: connectivity as a propagator, and as plain clauses.

mod clauses;
mod reach;

pub(super) use clauses::{Arrow, acyclic, tree};
pub(super) use reach::{Reach, Station};

/// Whether these edges join all the needed nodes. This is for checkers.
pub(super) fn is_connected(
    nodes: usize,
    edges: impl Iterator<Item = [usize; 2]>,
    is_needed: impl Fn(usize) -> bool,
) -> bool {
    let mut neighbours = vec![Vec::new(); nodes];
    for [a, b] in edges {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let (mut is_reached, mut waiting) =
        (vec![false; nodes], Vec::from_iter((0..nodes).find(|&node| is_needed(node))));
    while let Some(node) = waiting.pop() {
        if !std::mem::replace(&mut is_reached[node], true) {
            waiting.extend(&neighbours[node]);
        }
    }
    (0..nodes).all(|node| is_reached[node] || !is_needed(node))
}
