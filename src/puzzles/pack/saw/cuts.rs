//! Finds the cuts that free the pieces of a sheet, whoever laid them out.
//!
//! A **panel** is the sheet, or anything that cuts have made of it. In each stage, every panel is cut
//! along one axis wherever no piece is in the way. That never spoils a later cut, since fewer pieces
//! are never harder to part. So the only choice is the axis of the first stage, and a panel of several
//! pieces that neither axis parts shows that no saw can cut the sheet.

use std::collections::VecDeque;

use crate::sorting::Sorting;

/// The top left corner, and the bottom right one.
pub type Rect = [[i64; 2]; 2];

/// A cut from edge to edge of a panel. The blade takes the kerf to the right of it, or below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cut {
    pub from: [i64; 2],
    pub to: [i64; 2],
}

impl Cut {
    /// The axis on which it parts its panel.
    pub fn axis(&self) -> usize {
        usize::from(self.from[0] != self.to[0])
    }
}

/// How a sheet is cut.
#[derive(Clone, Debug, Default)]
pub struct Sawing {
    /// Stage by stage, each with its distance from the near edge of its panel.
    pub cuts: Vec<(Cut, i64)>,
    /// The largest first.
    pub offcuts: Vec<Rect>,
}

/// A sheet without its trim, and the saw's rule.
#[derive(Clone, Copy, Debug)]
pub struct Bench {
    pub sheet: Rect,
    pub kerf: i64,
    /// In so many stages each piece must be on a panel of its own. Waste may be cut off it later.
    pub stages: u32,
}

/// Why the cuts do not exist.
pub enum Stuck {
    /// No cut passes between these pieces.
    Locked(Vec<usize>),
    TooManyStages,
}

fn area([start, end]: Rect) -> i64 {
    (end[0] - start[0]) * (end[1] - start[1])
}

/// The chosen pieces in the most groups that cuts on this axis can part, each with its start and end.
pub fn groups(
    pieces: &[Rect],
    mut chosen: Vec<usize>,
    axis: usize,
    kerf: i64,
) -> Vec<([i64; 2], Vec<usize>)> {
    chosen.sort_unstable_by_key(|&piece| pieces[piece][0][axis]);
    let mut groups: Vec<([i64; 2], Vec<usize>)> = Vec::new();
    for piece in chosen {
        let [start, end] = pieces[piece].map(|corner| corner[axis]);
        match groups.last_mut() {
            Some((span, group)) if start < span[1] + kerf => {
                span[1] = span[1].max(end);
                group.push(piece);
            }
            _ => groups.push(([start, end], vec![piece])),
        }
    }
    groups
}

impl Bench {
    /// Of the two ways to start, the one with the larger offcuts, and then with fewer cuts.
    pub fn saw(&self, pieces: &[Rect]) -> Result<Sawing, Stuck> {
        let merit = |sawing: &Sawing| {
            let squares = sawing.offcuts.iter().map(|&offcut| (area(offcut) as u128).pow(2));
            (squares.sum::<u128>(), std::cmp::Reverse(sawing.cuts.len()))
        };
        match [1, 0].map(|axis| self.starting_on(axis, pieces)) {
            [Ok(first), Ok(second)] if merit(&second) > merit(&first) => Ok(second),
            [first, second] => first.or(second),
        }
    }

    fn starting_on(&self, first_axis: usize, pieces: &[Rect]) -> Result<Sawing, Stuck> {
        let mut sawing = Sawing::default();
        let mut panels =
            VecDeque::from([(self.sheet, (0..pieces.len()).collect::<Vec<_>>(), 0u32)]);
        while let Some((panel, held, stage)) = panels.pop_front() {
            match held[..] {
                [piece] if pieces[piece] == panel => continue,
                [_, _, ..] if stage >= self.stages => return Err(Stuck::TooManyStages),
                _ => {}
            }
            let axis = (first_axis + stage as usize) % 2;
            let between = |start: i64, end: i64| {
                let mut part = panel;
                (part[0][axis], part[1][axis]) = (start, end);
                part
            };
            let mut cut = |at: i64, edge: i64| {
                let [from, to] = between(at, at);
                sawing.cuts.push((Cut { from, to }, at - edge));
            };
            let groups = groups(pieces, held, axis, self.kerf);
            // After the first stage, the other axis has already been cut wherever it could be.
            if let ([(_, group)], 1..) = (&groups[..], stage)
                && group.len() > 1
            {
                return Err(Stuck::Locked(group.clone()));
            }
            let mut edge = panel[0][axis];
            for ([start, end], group) in groups {
                if start > edge {
                    cut(start - self.kerf, edge);
                    sawing.offcuts.push(between(edge, start - self.kerf));
                }
                if end < panel[1][axis] {
                    cut(end, start);
                }
                panels.push_back((between(start, end), group, stage + 1));
                edge = end + self.kerf;
            }
            sawing.offcuts.push(between(edge, panel[1][axis]));
        }
        sawing.offcuts.retain(|&offcut| area(offcut) > 0);
        sawing.offcuts.order_by_key(|&offcut| std::cmp::Reverse(area(offcut)));
        Ok(sawing)
    }
}
