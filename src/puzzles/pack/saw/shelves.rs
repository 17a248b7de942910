//! A first plan at once, however many parts there are: the tallest first, in rows, sheet after sheet.

use super::job::{Job, Size, holds};
use super::tree::Tree;
use crate::sorting::Sorting;

/// A sheet that is being filled.
struct Open {
    tree: Tree,
    material: usize,
    /// The width and height of the row that is being filled, and the height of those above it.
    row: Size,
    above: u32,
}

impl Open {
    fn add(&mut self, part: usize, sizes: &[Size], stages: u32) -> bool {
        let ([width, height], row) = (self.tree.size, self.row);
        let flattest = |room: Size| {
            sizes.iter().copied().filter(|&size| holds(room, size)).min_by_key(|size| size[1])
        };
        if let Some(size) = flattest([width - row[0], height - self.above]) {
            self.tree.push_part(part, size);
            if row[0] > 0 {
                self.tree.push_join(0);
            }
            self.row = [row[0] + size[0], row[1].max(size[1])];
        } else if let Some(size) =
            flattest([width, height - self.above - row[1]]).filter(|_| stages > 1)
        {
            self.end_row();
            self.tree.push_part(part, size);
            self.row = size;
        } else {
            return false;
        }
        true
    }

    fn end_row(&mut self) {
        if self.above > 0 {
            self.tree.push_join(1);
        }
        self.above += self.row[1];
    }
}

/// A new sheet is the first in `order` that takes the part. Parts that find no room are left out.
pub fn plan(job: &Job, order: &[usize]) -> Vec<Tree> {
    let mut copies: Vec<usize> = job.each_copy().collect();
    let height = |part: usize| job.parts[part].sizes.iter().map(|size| size[1]).min();
    copies.order_by_key(|&part| (job.parts[part].material, std::cmp::Reverse(height(part))));
    let mut left: Vec<u32> = job.stocks.iter().map(|stock| stock.copies).collect();
    let mut sheets: Vec<Open> = Vec::new();
    for at in copies {
        let part = &job.parts[at];
        let last = sheets.last_mut().filter(|open| open.material == part.material);
        if last.is_some_and(|open| open.add(at, &part.sizes, job.stages)) {
            continue;
        }
        if let Some(&stock) =
            order.iter().find(|&&stock| left[stock] > 0 && job.stocks[stock].takes(part))
        {
            left[stock] -= 1;
            let tree = Tree::new(stock, job.stocks[stock].size);
            let mut open = Open { tree, material: part.material, row: [0, 0], above: 0 };
            open.add(at, &part.sizes, job.stages);
            sheets.push(open);
        }
    }
    let rules = job.rules();
    let finished = |mut open: Open| {
        open.end_row();
        open.tree.measure(rules);
        open.tree
    };
    sheets.into_iter().map(finished).collect()
}
