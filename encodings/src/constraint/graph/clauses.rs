//! Connectivity as plain clauses: every node but the first points to a parent, and the arrows form
//! no cycle, so they all lead to the first.
//!
//! Cycles are ruled out by vertex elimination (Rankooh and Rintanen, 2022). Nodes are taken out one
//! by one, and each path through the node becomes an arrow of its own. Any cycle then shrinks to
//! two opposite arrows, which a clause forbids. A dense graph would take too many clauses that way,
//! so its nodes are numbered instead, and each arrow leads to a smaller number.

use std::collections::{BTreeSet, HashMap};

use crate::{Flattener, Halt, Lit};

/// The most paths of two arrows that vertex elimination may spell out.
const MAX_PATHS: usize = 2_000_000;

#[derive(Clone, Copy)]
pub struct Arrow {
    pub from: usize,
    pub to: usize,
    pub lit: Lit,
}

/// Demands that the true `nodes` hang together by arrows whose literals hold. Such a literal must
/// imply that the node it leads to is true.
pub fn tree(
    nodes: &[Lit],
    arrows: impl Iterator<Item = Arrow>,
    out: &mut Flattener,
) -> Result<(), Halt> {
    let (mut parents, mut chosen) = (vec![Vec::new(); nodes.len()], Vec::new());
    for Arrow { from, to, lit } in arrows {
        if from != to && lit != Lit::FALSE && nodes[from] != Lit::FALSE {
            let is_parent = out.lit();
            out.clause([!is_parent, lit])?;
            out.clause([!is_parent, nodes[from]])?;
            parents[from].push(is_parent);
            chosen.push(Arrow { from, to, lit: is_parent });
        }
    }
    // The root is a node that is known to be true if there is one, and otherwise the first true one.
    let root = nodes.iter().position(|&node| node == Lit::TRUE);
    let mut has_root = Lit::constant(root.is_some());
    for (at, (&node, parents)) in nodes.iter().zip(parents).enumerate() {
        if Some(at) != root {
            out.clause(parents.into_iter().chain([!node, !has_root]))?;
        }
        has_root = !out.all([!has_root, !node])?;
    }
    acyclic(nodes.len(), &chosen, out)
}

/// Demands that the true arrows form no cycle. None leads from a node to itself.
pub fn acyclic(nodes: usize, arrows: &[Arrow], out: &mut Flattener) -> Result<(), Halt> {
    let Some(steps) = elimination(nodes, arrows, out)? else {
        let numbers: Vec<_> = (0..nodes).map(|_| out.int((0..=nodes as i64 - 1).into())).collect();
        let descends = |arrow: &Arrow| {
            (numbers[arrow.to] + 1).at_most(numbers[arrow.from]).only_if([arrow.lit])
        };
        return arrows.iter().try_for_each(|arrow| out.require(descends(arrow)));
    };
    let mut paths = HashMap::<[usize; 2], Lit>::new();
    for &Arrow { from, to, lit } in arrows {
        let path = *paths.entry([from, to]).or_insert_with(|| out.lit());
        out.clause([!lit, path])?;
    }
    for Step { node, neighbours } in steps {
        for &from in &neighbours {
            let Some(&there) = paths.get(&[from, node]) else { continue };
            for &to in &neighbours {
                let Some(&onward) = paths.get(&[node, to]) else { continue };
                let through = if from == to {
                    Lit::FALSE
                } else {
                    *paths.entry([from, to]).or_insert_with(|| out.lit())
                };
                out.clause([!there, !onward, through])?;
            }
        }
    }
    Ok(())
}

/// A node that is taken out, and its neighbours at that time.
struct Step {
    node: usize,
    neighbours: Vec<usize>,
}

/// Takes the node with the fewest neighbours first. `None` if that makes too many paths.
fn elimination(
    nodes: usize,
    arrows: &[Arrow],
    out: &mut Flattener,
) -> Result<Option<Vec<Step>>, Halt> {
    let mut around = vec![BTreeSet::new(); nodes];
    for &Arrow { from, to, .. } in arrows {
        around[from].insert(to);
        around[to].insert(from);
    }
    let mut queue: BTreeSet<(usize, usize)> = around.iter().map(BTreeSet::len).zip(0..).collect();
    let (mut steps, mut paths) = (Vec::new(), 0);
    while let Some((degree, node)) = queue.pop_first() {
        paths += degree * degree;
        if paths > MAX_PATHS {
            return Ok(None);
        }
        out.spend(degree * degree)?;
        let neighbours = Vec::from_iter(std::mem::take(&mut around[node]));
        for &other in &neighbours {
            queue.remove(&(around[other].len(), other));
            around[other].remove(&node);
            around[other].extend(neighbours.iter().filter(|&&third| third != other));
            queue.insert((around[other].len(), other));
        }
        steps.push(Step { node, neighbours });
    }
    Ok(Some(steps))
}
