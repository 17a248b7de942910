//! Alternating inference chains, from the skyscraper up.
//!
//! A **node** says that a value is in a cell, or in a group of cells where a line crosses a box. Two
//! nodes have a **strong link** if one of them must be true: they are a value's last two places in a
//! unit, or a cell's last two candidates. They have a **weak link** if one of them must be false.
//!
//! A chain takes strong and weak links in turn, with a strong one at each end. If its first node is
//! false, the second is true, the third is false, and so on, so the last is true. One of its ends is
//! therefore true, and any candidate that clashes with both is false. A breadth-first search from
//! every node finds the shortest chain that removes something.

use std::collections::{HashMap, VecDeque};

use super::{Digits, Search, surcharge};
use crate::puzzle::hint::{Candidate, Hint, Tenths, listed};

/// A kind of chain to look for.
#[derive(Clone, Copy)]
pub(super) struct Chain {
    /// The most strong links.
    longest: usize,
    has_one_value: bool,
    has_groups: bool,
}

impl Chain {
    pub const ANY: Chain = Chain { longest: usize::MAX, has_one_value: false, has_groups: false };

    pub const fn one_value(longest: usize, has_groups: bool) -> Chain {
        Chain { longest, has_one_value: true, has_groups }
    }
}

/// One end of a strong link. They are stored in pairs, so node `n` is linked to node `n ^ 1`.
struct Node {
    cells: Vec<usize>,
    digit: usize,
    /// The unit that makes the link; `None` if its cell does.
    unit: Option<usize>,
    /// The cells and digits that clash with it, in order.
    rivals: Vec<(usize, usize)>,
}

impl Node {
    fn clashes_with(&self, other: &Node) -> bool {
        other.cells.iter().all(|&cell| self.rivals.binary_search(&(cell, other.digit)).is_ok())
    }

    fn common_rivals<'n>(&'n self, other: &'n Node) -> impl Iterator<Item = &'n (usize, usize)> {
        self.rivals.iter().filter(|rival| other.rivals.binary_search(rival).is_ok())
    }
}

impl Search<'_> {
    pub(super) fn chain(&self, kind: Chain) -> Option<Hint> {
        let nodes = self.nodes(kind);
        let mut starting = HashMap::<(usize, usize), Vec<usize>>::new();
        for (at, node) in nodes.iter().enumerate() {
            starting.entry((node.cells[0], node.digit)).or_default().push(at);
        }
        let weakly_linked = |node: &Node| -> Vec<usize> {
            let near = node.rivals.iter().filter_map(|rival| starting.get(rival)).flatten();
            near.copied().filter(|&other| node.clashes_with(&nodes[other])).collect()
        };
        let weak: Vec<Vec<usize>> = nodes.iter().map(weakly_linked).collect();

        let (mut best, mut longest) = (None::<((usize, Tenths), Vec<&Node>)>, kind.longest);
        // For each node that is false if `start` is: that start, and the false node before it.
        let mut reached = vec![(usize::MAX, 0); nodes.len()];
        for start in (0..nodes.len()).take_while(|_| !self.stop.is_due()) {
            reached[start] = (start, start);
            let mut queue = VecDeque::from([(start, 1)]);
            while let Some((node, length)) = queue.pop_front().filter(|next| next.1 <= longest) {
                if nodes[start].common_rivals(&nodes[node ^ 1]).next().is_some() {
                    let back = std::iter::successors(Some(node), |&at| {
                        (at != start).then(|| reached[at].1)
                    });
                    let path: Vec<&Node> =
                        back.flat_map(|at| [&nodes[at ^ 1], &nodes[at]]).collect();
                    let cost = (length, self.shape(&path, kind).1);
                    if best.as_ref().is_none_or(|best| cost < best.0) {
                        (best, longest) = (Some((cost, path)), length);
                    }
                }
                for &next in &weak[node ^ 1] {
                    if reached[next].0 != start {
                        reached[next] = (start, node);
                        queue.push_back((next, length + 1));
                    }
                }
            }
        }
        best.map(|(_, path)| self.told(&path, kind))
    }

    fn nodes(&self, kind: Chain) -> Vec<Node> {
        let mut nodes = Vec::new();
        let mut add = |cells: Vec<usize>, digit: usize, unit: Option<usize>| {
            let mut rivals: Vec<_> =
                self.seeing(&cells, digit).into_iter().map(|cell| (cell, digit)).collect();
            if let (&[cell], false) = (&cells[..], kind.has_one_value) {
                rivals.extend(
                    (self.open[cell] & !Digits::one(digit)).iter().map(|other| (cell, other)),
                );
                rivals.sort_unstable();
            }
            nodes.push(Node { cells, digit, unit, rivals });
        };
        for (cell, digits) in self.open.iter().enumerate() {
            if !kind.has_one_value && digits.len() == 2 {
                digits.iter().for_each(|digit| add(vec![cell], digit, None));
            }
        }
        for unit in self.all_units() {
            for digit in self.lacking[unit].iter() {
                let halves = match self.places(unit, digit) {
                    places if places.len() == 2 => Some([vec![places[0]], vec![places[1]]]),
                    places => kind.has_groups.then(|| self.halves(unit, &places)).flatten(),
                };
                halves.into_iter().flatten().for_each(|cells| add(cells, digit, Some(unit)));
            }
        }
        nodes
    }

    /// The places of a value in a unit as two groups, each of which lies in some other unit too.
    fn halves(&self, unit: usize, places: &[usize]) -> Option<[Vec<usize>; 2]> {
        let crossing =
            |cell: usize| self.units(cell).into_iter().filter(move |&other| other != unit);
        let lies_in = |cell: usize, other: usize| self.units(cell).contains(&other);
        crossing(*places.first()?).find_map(|first| {
            let (some, rest): (Vec<usize>, Vec<usize>) =
                places.iter().partition(|&&cell| lies_in(cell, first));
            let is_group = crossing(*rest.first()?)
                .any(|second| rest.iter().all(|&cell| lies_in(cell, second)));
            is_group.then_some([some, rest])
        })
    }

    /// What players call a chain, and what it adds to the lowest rating of its kind.
    fn shape(&self, path: &[&Node], kind: Chain) -> (&'static str, Tenths) {
        // For each strong link: 0 for a row, 1 for a column, 2 for a box, and `None` for a cell.
        let links: Vec<_> =
            path.iter().step_by(2).map(|node| Some(node.unit? / self.size())).collect();
        let is_box_group =
            |node: &&Node| node.cells.len() > 1 && node.unit >= Some(2 * self.size());
        let ends_alike = path[0].digit == path[path.len() - 1].digit;
        match (kind.has_one_value, kind.has_groups, &links[..]) {
            (true, true, [_, _]) if path.iter().any(is_box_group) => ("empty rectangle", 0),
            (true, true, [_, _]) => ("grouped turbot fish", 0),
            (true, true, _) => ("grouped X-chain", 0),
            (true, _, [Some(0), Some(0)] | [Some(1), Some(1)]) => ("skyscraper", 0),
            (true, _, [Some(0), Some(1)] | [Some(1), Some(0)]) => ("two-string kite", 1),
            (true, _, [_, _]) => ("turbot fish", 2),
            (true, _, [_, _, _]) => ("X-chain", 0),
            (true, ..) => {
                ("X-chain", surcharge(path.len()) - surcharge(6).min(surcharge(path.len())))
            }
            (_, _, [None, Some(_), None]) if ends_alike => ("W-wing", surcharge(path.len())),
            _ if links.iter().all(Option::is_none) => ("XY-chain", surcharge(path.len())),
            _ => ("alternating inference chain", surcharge(path.len())),
        }
    }

    fn told(&self, path: &[&Node], kind: Chain) -> Hint {
        let claim = |node: &Node, is_true: bool| {
            let not = if is_true { "" } else { "not " };
            format!("{} is {not}in {}", self.symbol(node.digit), self.names(&node.cells, "or"))
        };
        let (first, last) = (path[0], path[path.len() - 1]);
        let step = |link: &[&Node]| {
            format!(" Then {}, so {}.", claim(link[0], false), claim(link[1], true))
        };
        let steps: String = path.chunks(2).skip(1).map(step).collect();
        let either = [claim(first, true), claim(last, true)];
        let either = if either[0] == either[1] { either[0].clone() } else { listed(either, "or") };
        let argument = format!(
            "If {}, then {}.{steps} Hence {either}",
            claim(first, false),
            claim(path[1], true)
        );
        let removes = first.common_rivals(last).map(|&(cell, digit)| self.candidate(cell, digit));
        let members = |node: &Node| self.among(node.cells.iter().copied(), Digits::one(node.digit));
        let end = |node: &Node| -> Candidate { self.candidate(node.cells[0], node.digit) };
        let (technique, rating) = self.shape(path, kind);
        Hint {
            rating,
            pattern: path.iter().flat_map(|node| members(node)).collect(),
            links: (1..path.len())
                .map(|at| ([end(path[at - 1]), end(path[at])], at % 2 == 1))
                .collect(),
            ..self.removal(technique, argument, removes.collect())
        }
    }
}
