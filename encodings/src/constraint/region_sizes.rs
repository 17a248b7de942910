//! The true edges of a graph divide it into regions. Each node names the size of its region, and
//! the regions at the two ends of a false edge differ in size, as in a Fillomino.
//!
//! The propagator looks at each *group*: connected nodes that are known to have one size. A group
//! that is complete is fenced in, and one that is not must have room to grow.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::{Flattener, Global, Halt, Int, Linear, Lit, Model, Partial, Propagator, Tag};

/// Stands for any size that no node names.
const OTHER: u32 = 0;

/// Its operands are the edges, and then the nodes' options.
#[derive(Clone, Debug)]
struct RegionSizes(Arc<Graph>);

#[derive(Debug)]
struct Graph {
    edges: Vec<[usize; 2]>,
    /// By node: each neighbour, and the edge to it.
    around: Vec<Vec<[usize; 2]>>,
    /// By node: each size that it may have, and the place of its operand.
    options: Vec<Vec<(u32, usize)>>,
    named: BTreeSet<u32>,
    least_other: usize,
}

impl Model {
    /// Demands that each node's region has the size whose literal is true, where `None` is any
    /// size that no node lists; and that a false edge lies between regions of different sizes.
    ///
    /// Other constraints must give each node exactly one size, make it the same at both ends of a
    /// true edge, and make an edge true whose ends have one listed size.
    ///
    /// # Panics
    /// If an edge's end is out of range, or a size is 0.
    pub fn region_sizes(
        &mut self,
        tag: Tag,
        sizes: &[Vec<(Option<u32>, Lit)>],
        edges: &[([usize; 2], Lit)],
    ) {
        let (edges, mut lits): (Vec<[usize; 2]>, Vec<Lit>) = edges.iter().copied().unzip();
        let mut around = vec![Vec::new(); sizes.len()];
        for (edge, &[a, b]) in edges.iter().enumerate() {
            around[a].push([b, edge]);
            around[b].push([a, edge]);
        }
        let named = BTreeSet::from_iter(sizes.iter().flatten().filter_map(|own| own.0));
        assert!(!named.contains(&OTHER), "a region has a node");
        let least_other = (1..).zip(&named).take_while(|&(at, &size)| at == size).count() + 1;
        let mut option = |&(size, lit): &(Option<u32>, Lit)| {
            lits.push(lit);
            (size.unwrap_or(OTHER), lits.len() - 1)
        };
        let options = sizes.iter().map(|own| own.iter().map(&mut option).collect()).collect();
        let graph = Graph { edges, around, options, named, least_other };
        self.global(tag, RegionSizes(Arc::new(graph)), lits);
    }
}

impl Graph {
    /// The nodes that true edges join to this one.
    fn region(&self, node: usize, is_true: &dyn Fn(usize) -> bool) -> BTreeSet<usize> {
        let (mut region, mut waiting) = (BTreeSet::from([node]), vec![node]);
        while let Some(node) = waiting.pop() {
            let joined = self.around[node].iter().filter(|own| is_true(own[1]));
            waiting.extend(joined.map(|own| own[0]).filter(|&next| region.insert(next)));
        }
        region
    }

    /// The size of each node's region.
    fn sizes(&self, is_true: &dyn Fn(usize) -> bool) -> Vec<u32> {
        let mut sizes = vec![0; self.around.len()];
        for node in 0..sizes.len() {
            if sizes[node] == 0 {
                let region = self.region(node, is_true);
                region.iter().for_each(|&at| sizes[at] = region.len() as u32);
            }
        }
        sizes
    }

    /// One or two nodes whose regions break the constraint.
    fn fault(&self, is_true: &dyn Fn(usize) -> bool) -> Option<[usize; 2]> {
        let sizes = self.sizes(is_true);
        let is_wrong = |&node: &usize| {
            let own = if self.named.contains(&sizes[node]) { sizes[node] } else { OTHER };
            self.options[node].iter().any(|&(size, at)| is_true(at) && size != own)
        };
        let mut apart = self.edges.iter().enumerate().filter(|&(edge, _)| !is_true(edge));
        let alike = apart.find(|&(_, &[a, b])| sizes[a] == sizes[b]).map(|(_, &ends)| ends);
        (0..sizes.len()).find(is_wrong).map(|node| [node; 2]).or(alike)
    }
}

impl Global for RegionSizes {
    fn holds(&self, values: &[i64]) -> bool {
        self.0.fault(&|at| values[at] == 1).is_none()
    }

    /// Each region is a tree whose root is its first node, and each node counts its subtree.
    fn flatten(&self, ints: &[Int], out: &mut Flattener) -> Result<(), Halt> {
        let lits: Vec<Lit> = ints.iter().filter_map(|int| int.as_lit()).collect();
        if out.keep(self.clone(), &lits)? {
            return Ok(());
        }
        let Graph { edges, around, options, named, .. } = &*self.0;
        let count = around.len() as i64;
        let most = |node: usize| {
            let sizes =
                options[node].iter().map(|own| if own.0 == OTHER { count } else { own.0.into() });
            sizes.max().unwrap_or(1)
        };
        let nodes = 0..around.len();
        let mut numbers = || Vec::from_iter(nodes.clone().map(|at| out.int((1..=most(at)).into())));
        let (sizes, subtrees) = (numbers(), numbers());
        let roots = Vec::from_iter((0..count).map(|node| out.int((0..=node).into())));
        let mut shares = vec![Vec::new(); around.len()];
        for node in nodes.clone() {
            for &(size, at) in &options[node] {
                let (own, guard) = (Linear::from(sizes[node]), [lits[at]]);
                if size != OTHER {
                    out.require(own.equals(i64::from(size)).only_if(guard))?;
                    continue;
                }
                for &size in named {
                    out.require(own.clone().differs_from(i64::from(size)).only_if(guard))?;
                }
            }
            let is_root = out.lit();
            out.require(Linear::from(roots[node]).equals(node as i64).only_if([is_root]))?;
            out.require(Linear::from(subtrees[node]).equals(sizes[node]).only_if([is_root]))?;
            let mut parents = vec![is_root];
            for &[next, edge] in &around[node] {
                let (is_parent, share) = (out.lit(), out.int((0..=most(node)).into()));
                out.clause([!is_parent, lits[edge]])?;
                parents.iter().try_for_each(|&other| out.clause([!other, !is_parent]))?;
                out.require(Linear::from(share).equals(subtrees[node]).only_if([is_parent]))?;
                out.require(Linear::from(share).equals(0).only_if([!is_parent]))?;
                parents.push(is_parent);
                shares[next].push(share);
            }
            out.clause(parents)?;
        }
        for (shares, &subtree) in shares.into_iter().zip(&subtrees) {
            out.require((Linear::sum(shares) + 1).equals(subtree))?;
        }
        for (&[a, b], &lit) in edges.iter().zip(&lits) {
            out.require(Linear::from(roots[a]).equals(roots[b]).only_if([lit]))?;
            out.require(Linear::from(sizes[a]).equals(sizes[b]).only_if([lit]))?;
            out.require(Linear::from(sizes[a]).differs_from(sizes[b]).only_if([!lit]))?;
        }
        Ok(())
    }

    fn propagator(&self, lits: &[Lit]) -> Option<Box<dyn Propagator>> {
        let graph = self.0.clone();
        let sizes = Vec::from_iter([OTHER].into_iter().chain(graph.named.iter().copied()));
        let nodes = graph.around.len();
        let mut table = vec![Lit::FALSE; sizes.len() * nodes];
        for (node, own) in graph.options.iter().enumerate() {
            for &(size, at) in own {
                table[node * sizes.len() + sizes.partition_point(|&less| less < size)] = lits[at];
            }
        }
        Some(Box::new(Counter {
            graph,
            lits: lits.to_vec(),
            sizes,
            table,
            kinds: vec![0; nodes],
            is_done: vec![false; nodes],
            seen: vec![0; nodes],
            floods: 0,
            nodes: Vec::new(),
            reasons: Vec::new(),
            spans: Vec::new(),
        }))
    }
}

#[derive(Clone)]
struct Counter {
    graph: Arc<Graph>,
    lits: Vec<Lit>,
    /// In ascending order. A *kind* is a place in this list.
    sizes: Vec<u32>,
    /// By node and kind.
    table: Vec<Lit>,
    /// By node: the kind that it had last, which is tried first.
    kinds: Vec<usize>,
    /// By node: whether this call has dealt with its group.
    is_done: Vec<bool>,
    /// By node: the number of the last flood that reached it.
    seen: Vec<u64>,
    floods: u64,
    /// What that flood has reached, in order.
    nodes: Vec<usize>,
    /// The reasons in a row, and where that of each implied literal is.
    reasons: Vec<Lit>,
    spans: Vec<std::ops::Range<usize>>,
}

impl Counter {
    #[inline]
    fn lit(&self, node: usize, kind: usize) -> Lit {
        self.table[node * self.sizes.len() + kind]
    }

    fn restart(&mut self, node: usize) {
        self.floods += 1;
        self.seen[node] = self.floods;
        self.nodes.clear();
        self.nodes.push(node);
    }

    /// Goes on through the nodes whose literal `passes`, until it has more than `most`.
    fn flood(&mut self, kind: usize, most: usize, passes: impl Fn(Lit) -> bool) {
        let mut done = 0;
        while done < self.nodes.len() && self.nodes.len() <= most {
            for &[next, _] in &self.graph.around[self.nodes[done]] {
                if self.seen[next] != self.floods && passes(self.lit(next, kind)) {
                    self.seen[next] = self.floods;
                    self.nodes.push(next);
                }
            }
            done += 1;
        }
    }

    /// The literals of the nodes next to the flood.
    fn rim(&self, kind: usize) -> impl Iterator<Item = Lit> {
        let around = self.nodes.iter().flat_map(|&node| &self.graph.around[node]);
        let outside = around.filter(|own| self.seen[own[0]] != self.floods);
        outside.map(move |own| self.lit(own[0], kind))
    }

    fn imply(&mut self, lits: &[Lit], reason: &[Lit], implied: &mut Vec<Lit>) {
        let start = self.reasons.len();
        self.reasons.extend(reason);
        implied.extend(lits);
        self.spans.resize(implied.len(), start..self.reasons.len());
    }

    fn members(&self, kind: usize, most: usize) -> Vec<Lit> {
        self.nodes.iter().take(most).map(|&node| self.lit(node, kind)).collect()
    }

    /// The fewest nodes that a region of this kind has.
    fn least(&self, kind: usize) -> usize {
        if self.sizes[kind] == OTHER { self.graph.least_other } else { self.sizes[kind] as usize }
    }

    /// Rules a size out wherever the nodes that may have it are too few.
    fn clear_pockets(&mut self, kind: usize, values: Partial, implied: &mut Vec<Lit>) {
        let (size, before) = (self.least(kind), self.floods);
        for node in 0..self.seen.len() {
            let lit = self.lit(node, kind);
            if self.seen[node] > before || values.is_false(lit) || values.is_true(lit) {
                continue;
            }
            self.restart(node);
            self.flood(kind, size - 1, |lit| !values.is_false(lit));
            if self.nodes.len() < size {
                let lits = Vec::from_iter(self.members(kind, size).into_iter().map(|lit| !lit));
                self.imply(&lits, &Vec::from_iter(self.rim(kind).map(|lit| !lit)), implied);
            }
        }
    }

    /// Keeps the group of a node from growing too large, and sees that it can grow large enough.
    fn weigh(&mut self, node: usize, kind: usize, values: Partial, implied: &mut Vec<Lit>) {
        let (is_other, size) = (self.sizes[kind] == OTHER, self.least(kind));
        self.restart(node);
        self.flood(kind, usize::MAX, |lit| values.is_true(lit));
        self.nodes.iter().for_each(|&node| self.is_done[node] = true);
        let known = self.nodes.len();
        if known > size && !is_other {
            return self.imply(&[Lit::FALSE], &self.members(kind, size + 1), implied);
        } else if known >= size && is_other {
            return;
        }
        let mut exits = Vec::new();
        for &node in &self.nodes {
            for &[next, _] in &self.graph.around[node] {
                if self.seen[next] != self.floods && !values.is_false(self.lit(next, kind)) {
                    exits.push((next, self.lit(next, kind)));
                }
            }
        }
        if exits.is_empty() && known == size {
            return;
        }
        exits.sort_unstable();
        exits.dedup();
        if known == size {
            let fence = Vec::from_iter(exits.iter().map(|own| !own.1));
            return self.imply(&fence, &self.members(kind, size), implied);
        }
        let group = self.nodes.clone();
        for (exit, lit) in exits
            .iter()
            .copied()
            .map(Some)
            .chain(exits.is_empty().then_some(None))
            .map(Option::unzip)
        {
            // Is there room enough without this exit?
            self.restart(node);
            exit.into_iter().for_each(|exit| self.seen[exit] = self.floods);
            self.flood(kind, size - 1, |lit| !values.is_false(lit));
            if self.nodes.len() < size {
                let fence = self.rim(kind).map(|lit| !lit).chain([self.lit(node, kind)]);
                let reason = Vec::from_iter(fence);
                self.imply(&[lit.unwrap_or(Lit::FALSE)], &reason, implied);
            }
            // Would it join groups that are too large together?
            let is_next = |&[next, _]: &[usize; 2]| {
                values.is_true(self.lit(next, kind)) && !group.contains(&next)
            };
            if let Some((exit, lit)) = exit.zip(lit).filter(|_| !is_other)
                && self.graph.around[exit].iter().any(is_next)
            {
                self.restart(exit);
                self.flood(kind, size, |lit| values.is_true(lit));
                if self.nodes.len() > size {
                    self.imply(&[!lit], &self.members(kind, size + 1)[1..], implied);
                }
            }
        }
    }
}

impl Propagator for Counter {
    fn propagate(&mut self, values: Partial, implied: &mut Vec<Lit>) {
        self.reasons.clear();
        self.spans.clear();
        self.is_done.fill(false);
        for node in 0..self.kinds.len() {
            if self.is_done[node] {
                continue;
            }
            let own = &self.table[node * self.sizes.len()..][..self.sizes.len()];
            let last = Some(self.kinds[node]).filter(|&kind| values.is_true(own[kind]));
            if let Some(kind) = last.or_else(|| own.iter().position(|&lit| values.is_true(lit))) {
                self.kinds[node] = kind;
                self.weigh(node, kind, values, implied);
            }
        }
        if implied.is_empty() {
            (0..self.sizes.len()).for_each(|kind| self.clear_pockets(kind, values, implied));
        }
    }

    fn explain(&mut self, _: Partial, position: usize, reason: &mut Vec<Lit>) {
        reason.extend(&self.reasons[self.spans[position].clone()]);
    }

    /// Regions of other sizes are judged only here, by their edges.
    fn check(&mut self, values: Partial, implied: &mut Vec<Lit>) {
        self.propagate(values, implied);
        let is_true = |at: usize| values.is_true(self.lits[at]);
        if let Some(nodes) = self.graph.fault(&is_true).filter(|_| implied.is_empty()) {
            let regions = nodes.iter().flat_map(|&node| self.graph.region(node, &is_true));
            let edges = regions.flat_map(|node| &self.graph.around[node]).map(|own| own[1]);
            let sizes =
                self.graph.options[nodes[0]].iter().map(|own| own.1).filter(|&at| is_true(at));
            let facts = edges.chain(sizes).map(|at| self.lits[at].negated_if(!is_true(at)));
            let reason = Vec::from_iter(facts);
            self.imply(&[Lit::FALSE], &reason, implied);
        }
    }

    fn fork(&self) -> Box<dyn Propagator> {
        Box::new(self.clone())
    }
}
