//! Connectivity as a propagator.
//!
//! The graph's nodes are *stations*. One that is *needed* must be reachable from every other such,
//! through stations that are *open*. One depth-first search from a needed station finds two things.
//! What it does not reach cannot be needed. And a cut vertex with a needed station behind it must be
//! open (Tarjan, 1972). Either way the reason is the *fence*: the closed stations around that part.

use std::sync::Arc;

use super::is_connected;
use crate::{Flattener, Global, Halt, Int, Lit, Partial, Propagator};

const NONE: u32 = u32::MAX;

/// A needed station must be open, by its other constraints.
#[derive(Clone, Copy)]
pub struct Station {
    pub is_open: Lit,
    pub is_needed: Lit,
}

/// The graph. Its operands are each station's two literals.
#[derive(Clone, Debug)]
pub struct Reach {
    /// The neighbours of all stations in a row, and where each one's begin.
    neighbours: Arc<[u32]>,
    starts: Arc<[u32]>,
}

impl Reach {
    /// Leaves the constraint to a propagator, if the flat model takes any.
    pub fn keep(
        stations: impl Iterator<Item = Station>,
        tracks: impl Iterator<Item = [usize; 2]>,
        out: &mut Flattener,
    ) -> Result<bool, Halt> {
        let lits: Vec<Lit> = stations.flat_map(|own| [own.is_open, own.is_needed]).collect();
        let mut pairs: Vec<[u32; 2]> =
            tracks.flat_map(|[a, b]| [[a as u32, b as u32], [b as u32, a as u32]]).collect();
        pairs.sort_unstable();
        let start =
            |station: usize| pairs.partition_point(|&[from, _]| (from as usize) < station) as u32;
        let starts = (0..=lits.len() / 2).map(start).collect();
        out.keep(Reach { neighbours: pairs.iter().map(|&[_, to]| to).collect(), starts }, &lits)
    }

    fn around(&self, station: u32) -> &[u32] {
        &self.neighbours
            [self.starts[station as usize] as usize..self.starts[station as usize + 1] as usize]
    }
}

impl Global for Reach {
    fn holds(&self, values: &[i64]) -> bool {
        let count = values.len() / 2;
        let tracks = (0..count)
            .flat_map(|from| self.around(from as u32).iter().map(move |&to| [from, to as usize]));
        let open = tracks.filter(|ends| ends.iter().all(|&station| values[2 * station] == 1));
        is_connected(count, open, |station| values[2 * station + 1] == 1)
    }

    fn flatten(&self, ints: &[Int], out: &mut Flattener) -> Result<(), Halt> {
        // Only a flat model has it, and only one that takes propagators.
        let lits: Vec<Lit> = ints.iter().filter_map(|int| int.as_lit()).collect();
        assert!(out.keep(self.clone(), &lits)?, "a propagator has no clauses");
        Ok(())
    }

    fn propagator(&self, lits: &[Lit]) -> Option<Box<dyn Propagator>> {
        let stations: Vec<Station> = lits
            .as_chunks()
            .0
            .iter()
            .map(|&[is_open, is_needed]| Station { is_open, is_needed })
            .collect();
        Some(Box::new(CutFinder {
            graph: self.clone(),
            visits: vec![Visit::default(); stations.len()],
            flooded: vec![0; stations.len()],
            stations,
            stack: Vec::new(),
            cuts: Vec::new(),
            root: NONE,
            reached: 0,
            floods: 0,
            fence: Vec::new(),
            fenced: None,
        }))
    }
}

/// What the search knows of a station.
#[derive(Clone, Copy, Default)]
struct Visit {
    /// When it was reached, from 1; or 0 if it was not.
    time: u32,
    /// The earliest time that its subtree has a track to.
    low: u32,
    /// A needed station in its subtree.
    needed: u32,
    /// Where its untried neighbours begin.
    next: u32,
}

/// A part that is, or but for one `gate` would be, cut off from the root.
#[derive(Clone, Copy)]
struct Cut {
    /// A station in it. With a gate, it is a needed one.
    inside: u32,
    gate: u32,
    /// With a gate, how many stations it has.
    size: u32,
}

#[derive(Clone)]
struct CutFinder {
    graph: Reach,
    stations: Vec<Station>,
    visits: Vec<Visit>,
    stack: Vec<u32>,
    /// One for each implied literal.
    cuts: Vec<Cut>,
    root: u32,
    /// How many stations the search reached.
    reached: u32,
    /// By station: the number of the last flood that reached it.
    flooded: Vec<u64>,
    floods: u64,
    /// The posts of the last flood's fence, and its gate. The stations of one part share it.
    fence: Vec<u32>,
    fenced: Option<u32>,
}

impl CutFinder {
    fn enter(&mut self, station: u32, time: u32, values: Partial) {
        let needed =
            if values.is_true(self.stations[station as usize].is_needed) { station } else { NONE };
        self.visits[station as usize] =
            Visit { time, low: time, needed, next: self.graph.starts[station as usize] };
        self.stack.push(station);
    }

    /// Finds the cut vertices that are not known to be open.
    fn search(&mut self, values: Partial, implied: &mut Vec<Lit>) {
        self.visits.fill(Visit::default());
        let mut time = 1;
        self.enter(self.root, time, values);
        while let Some(&station) = self.stack.last() {
            let own = self.visits[station as usize];
            if own.next < self.graph.starts[station as usize + 1] {
                let other = self.graph.neighbours[own.next as usize];
                let reached = self.visits[other as usize].time;
                self.visits[station as usize].next += 1;
                if reached > 0 {
                    self.visits[station as usize].low = own.low.min(reached);
                } else if !values.is_false(self.stations[other as usize].is_open) {
                    time += 1;
                    self.enter(other, time, values);
                }
                continue;
            }
            self.stack.pop();
            let Some(&gate) = self.stack.last() else { break };
            let (parent, is_open) =
                (&mut self.visits[gate as usize], self.stations[gate as usize].is_open);
            parent.low = parent.low.min(own.low);
            parent.needed = parent.needed.min(own.needed);
            if own.needed != NONE
                && own.low >= parent.time
                && gate != self.root
                && !values.is_true(is_open)
            {
                implied.push(is_open);
                self.cuts.push(Cut { inside: own.needed, gate, size: time - own.time + 1 });
            }
        }
        self.reached = time;
    }

    /// Finds the fence around all that can be reached from `start` without passing `gate`.
    fn flood(&mut self, start: u32, gate: u32, values: Partial) {
        let is_post = values.is_false(self.stations[start as usize].is_open);
        if self.fenced == Some(gate) && self.flooded[start as usize] == self.floods && !is_post {
            return;
        }
        (self.floods, self.fenced) = (self.floods + 1, Some(gate));
        self.fence.clear();
        self.flooded[start as usize] = self.floods;
        self.stack.push(start);
        while let Some(station) = self.stack.pop() {
            for &other in self.graph.around(station).iter().filter(|&&other| other != gate) {
                if std::mem::replace(&mut self.flooded[other as usize], self.floods) == self.floods
                {
                    continue;
                }
                let is_closed = values.is_false(self.stations[other as usize].is_open);
                if is_closed { &mut self.fence } else { &mut self.stack }.push(other);
            }
        }
        // A post with nothing behind it stands inside the part, and shuts nothing in.
        let Self { fence, graph, flooded, floods, .. } = self;
        let is_behind = |&other: &u32| other != gate && flooded[other as usize] != *floods;
        fence.retain(|&post| graph.around(post).iter().any(is_behind));
    }

    /// Keeps just the posts of the fence that can be seen from a station outside it.
    fn trim(&mut self, outside: u32) {
        let (within, without) = (self.floods, self.floods + 1);
        (self.floods, self.fenced) = (without, None);
        self.fence.clear();
        self.flooded[outside as usize] = without;
        self.stack.push(outside);
        while let Some(station) = self.stack.pop() {
            for &other in self.graph.around(station) {
                match std::mem::replace(&mut self.flooded[other as usize], without) {
                    last if last == within => self.fence.push(other),
                    last if last == without => {}
                    _ => self.stack.push(other),
                }
            }
        }
    }
}

impl Propagator for CutFinder {
    fn propagate(&mut self, values: Partial, implied: &mut Vec<Lit>) {
        let Some(root) = self.stations.iter().position(|own| values.is_true(own.is_needed)) else {
            return;
        };
        (self.root, self.fenced) = (root as u32, None);
        self.cuts.clear();
        self.search(values, implied);
        for ((own, visit), inside) in self.stations.iter().zip(&self.visits).zip(0..) {
            if visit.time > 0 || values.is_false(own.is_needed) {
                continue;
            }
            let is_conflict = values.is_true(own.is_needed);
            if is_conflict {
                implied.clear();
                self.cuts.clear();
            }
            implied.push(!own.is_needed);
            self.cuts.push(Cut { inside, gate: NONE, size: 0 });
            if is_conflict {
                return;
            }
        }
    }

    fn explain(&mut self, values: Partial, position: usize, reason: &mut Vec<Lit>) {
        let Cut { inside, gate, size } = self.cuts[position];
        let is_needed = self.stations[inside as usize].is_needed;
        let is_conflict = gate == NONE && values.is_true(is_needed);
        // The smaller side is likely to have the shorter fence.
        let is_larger =
            2 * size > self.reached || is_conflict && 4 * self.reached < self.stations.len() as u32;
        let [near, far] = if is_larger { [self.root, inside] } else { [inside, self.root] };
        self.flood(near, gate, values);
        if is_conflict {
            self.trim(far);
        }
        reason.extend(self.fence.iter().map(|&post| !self.stations[post as usize].is_open));
        reason.push(self.stations[self.root as usize].is_needed);
        reason.extend((gate != NONE).then_some(is_needed));
    }

    fn fork(&self) -> Box<dyn Propagator> {
        Box::new(self.clone())
    }
}
