//! One sheet as a cut tree whose cuts have no fixed place yet.
//!
//! A leaf is a part. A **join** sets its two children side by side along an axis, with a cut between
//! them, and is as small as they allow. So the tree says which cuts there are, and all the slack
//! stays free to move: the **room** of a node is how large it could grow if the rest stayed as small
//! as it is. Between a node and its room lie two **gaps**, one along each axis, and a part that fits a
//! gap can be joined to that node. Whatever is inserted or removed, the sheet can be sawn.
//!
//! A **stage** is a run of joins along one axis. Removing a part never adds a stage.
//!
//! The nodes are stored in postfix order: a join comes right after its second child.

use super::job::{Laid, Layout, Size, area};

/// Stands for the axis of a leaf, and of the root's parent.
const NO_AXIS: u8 = 2;

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    size: Size,
    room: Size,
    /// Of a leaf.
    part: u32,
    /// The nodes in its subtree.
    span: u32,
    /// The stages in its subtree, and those of the joins above it.
    stages_below: u32,
    stages_above: u32,
    axis: u8,
    parent_axis: u8,
}

/// Where one more part can go: beside a node, along an axis.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    pub size: Size,
    /// The size of the node.
    pub beside: Size,
    pub axis: u8,
    node: u32,
}

/// What a tree must keep to, and the size below which a gap is of no use.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub stages: u32,
    pub smallest: Size,
}

#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub stock: usize,
    pub size: Size,
    nodes: Vec<Node>,
    /// This and the next two hold from [`Tree::measure`] until the next change.
    pub gaps: Vec<Gap>,
    /// The area of the largest gap.
    pub largest_gap: u64,
    /// The area of the parts.
    pub used: u64,
}

pub fn layouts(sheets: &[Tree]) -> Vec<Layout> {
    sheets.iter().filter(|sheet| !sheet.is_empty()).map(Tree::layout).collect()
}

impl Tree {
    pub fn new(stock: usize, size: Size) -> Tree {
        Tree { stock, size, ..Tree::default() }
    }

    /// Like `clone_from`, but into the memory that this tree already has.
    pub fn copy(&mut self, other: &Tree) {
        self.nodes.clone_from(&other.nodes);
        self.gaps.clone_from(&other.gaps);
        (self.stock, self.size) = (other.stock, other.size);
        (self.largest_gap, self.used) = (other.largest_gap, other.used);
    }

    /// The number of nodes.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// The width and height that the parts reach.
    pub fn extent(&self) -> Size {
        self.nodes.last().map_or([0, 0], |root| root.size)
    }

    pub fn stages(&self) -> u32 {
        self.nodes.last().map_or(0, |root| root.stages_below)
    }

    pub fn first_part(&self) -> Option<usize> {
        self.nodes.first().map(|leaf| leaf.part as usize)
    }

    /// The positions of a node's subtree.
    pub fn subtree(&self, node: usize) -> std::ops::RangeInclusive<usize> {
        node + 1 - self.nodes[node].span as usize..=node
    }

    /// About how many cuts it takes: one for each join, and one more where its children differ across.
    pub fn cuts(&self) -> usize {
        let joins = (0..self.len()).filter(|&at| self.nodes[at].axis != NO_AXIS);
        let cuts = |at: usize| {
            let across = 1 - usize::from(self.nodes[at].axis);
            let [first, second] = self.children(at).map(|child| self.nodes[child].size[across]);
            1 + usize::from(first != second)
        };
        joins.map(cuts).sum()
    }

    /// Appends a leaf. Whoever builds a tree this way joins its leaves, and then measures it.
    pub fn push_part(&mut self, part: usize, size: Size) {
        self.nodes.push(Node {
            size,
            part: part as u32,
            span: 1,
            axis: NO_AXIS,
            ..Node::default()
        });
    }

    /// Joins the last two subtrees.
    pub fn push_join(&mut self, axis: usize) {
        self.nodes.push(Node { axis: axis as u8, ..Node::default() });
    }

    pub fn insert(&mut self, gap: Gap, part: usize, size: Size, rules: Rules) {
        self.push_part(part, size);
        if self.len() > 1 {
            self.push_join(gap.axis.into());
            self.nodes[gap.node as usize + 1..].rotate_right(2);
        }
        self.measure(rules);
    }

    /// Moves the leaves at the chosen positions to `removed`.
    pub fn remove(
        &mut self,
        is_chosen: impl Fn(usize) -> bool,
        removed: &mut Vec<usize>,
        rules: Rules,
    ) {
        let mut kept = 0;
        // A join stays if both its children have a leaf left. Until `measure` works it out anew, `room`
        // is borrowed for two flags: whether the subtree has a leaf left, and whether the node stays.
        for at in 0..self.len() {
            let node = self.nodes[at];
            let (stays, is_alive) = if node.axis == NO_AXIS {
                removed.extend(is_chosen(at).then_some(node.part as usize));
                (!is_chosen(at), !is_chosen(at))
            } else {
                let [first, second] = self.children(at).map(|child| self.nodes[child].room[0] != 0);
                (first && second, first || second)
            };
            self.nodes[at].room = [is_alive.into(), stays.into()];
            kept += usize::from(stays);
        }
        if kept < self.len() {
            self.nodes.retain(|node| node.room[1] != 0);
        }
        self.measure(rules);
    }

    /// Moves the tree to another sheet, and the parts that stick out of it to `removed`.
    pub fn resize(&mut self, stock: usize, size: Size, removed: &mut Vec<usize>, rules: Rules) {
        (self.stock, self.size) = (stock, size);
        let corners = self.corners();
        let sticks_out = |(node, at): (&Node, &[u32; 2])| {
            (0..2).any(|axis| at[axis] + node.size[axis] > size[axis])
        };
        let chosen: Vec<bool> = self.nodes.iter().zip(&corners).map(sticks_out).collect();
        self.remove(|at| chosen[at], removed, rules);
    }

    /// Works out sizes from the leaves up, and then rooms and gaps from the root down.
    pub fn measure(&mut self, rules: Rules) {
        self.used = 0;
        for at in 0..self.len() {
            let axis = self.nodes[at].axis;
            if axis == NO_AXIS {
                self.used += area(self.nodes[at].size);
                continue;
            }
            let [first, second] = self.children(at).map(|child| self.nodes[child]);
            let stages = |child: Node| child.stages_below + u32::from(child.axis != axis);
            let ([a, b], [c, d], node) = (first.size, second.size, &mut self.nodes[at]);
            node.size = if axis == 0 { [a + c, b.max(d)] } else { [a.max(c), b + d] };
            node.span = first.span + second.span + 1;
            node.stages_below = stages(first).max(stages(second));
        }
        self.gaps.clear();
        let Some(root) = self.nodes.last_mut() else {
            self.gaps.push(Gap { size: self.size, beside: [0, 0], axis: 0, node: 0 });
            self.largest_gap = area(self.size);
            return;
        };
        (root.room, root.stages_above, root.parent_axis) = (self.size, 0, NO_AXIS);
        self.largest_gap = 0;
        for at in (0..self.len()).rev() {
            let node = self.nodes[at];
            let [width, height] = node.room;
            for (axis, size) in
                [(0, [width - node.size[0], height]), (1, [width, height - node.size[1]])]
            {
                let above = node.stages_above + u32::from(node.parent_axis != axis);
                let stages = above + node.stages_below - u32::from(node.axis == axis);
                if size[0] >= rules.smallest[0]
                    && size[1] >= rules.smallest[1]
                    && stages <= rules.stages
                {
                    self.gaps.push(Gap { size, beside: node.size, axis, node: at as u32 });
                    self.largest_gap = self.largest_gap.max(area(size));
                }
            }
            if node.axis != NO_AXIS {
                let axis = usize::from(node.axis & 1);
                let slack = node.room[axis] - node.size[axis];
                for child in self.children(at) {
                    let child = &mut self.nodes[child];
                    child.room = node.room;
                    child.room[axis] = child.size[axis] + slack;
                    child.stages_above =
                        node.stages_above + u32::from(node.parent_axis != node.axis);
                    child.parent_axis = node.axis;
                }
            }
        }
    }

    /// The parts in their places, each as far towards the top left as its cuts allow.
    pub fn layout(&self) -> Layout {
        let leaves = self.nodes.iter().zip(self.corners()).filter(|(node, _)| node.axis == NO_AXIS);
        let parts = leaves.map(|(leaf, at)| Laid { part: leaf.part as usize, at, size: leaf.size });
        Layout { stock: self.stock, parts: parts.collect() }
    }

    /// The top left corner of each node. Of two children the broader goes first, so that waste gathers
    /// in the far corner.
    fn corners(&self) -> Vec<[u32; 2]> {
        let mut corners = vec![[0, 0]; self.len()];
        for (at, node) in
            self.nodes.iter().enumerate().rev().filter(|(_, node)| node.axis != NO_AXIS)
        {
            let (axis, [mut first, mut second]) = (usize::from(node.axis), self.children(at));
            if self.nodes[first].size[1 - axis] < self.nodes[second].size[1 - axis] {
                (first, second) = (second, first);
            }
            (corners[first], corners[second]) = (corners[at], corners[at]);
            corners[second][axis] += self.nodes[first].size[axis];
        }
        corners
    }

    fn children(&self, join: usize) -> [usize; 2] {
        [join - 1 - self.nodes[join - 1].span as usize, join - 1]
    }
}
