//! Which variable the focused mode decides next: the one that was in a conflict last (variable
//! move-to-front; Ryan, 2004). It follows the conflicts more closely than scores do, and needs no heap.

use puzzlesat_encodings::Lit;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link {
    earlier: u32,
    later: u32,
    /// When it came to the front.
    stamp: u64,
}

/// It is empty until the mode first needs it.
#[derive(Clone, Default)]
pub struct Queue {
    /// By variable.
    links: Vec<Link>,
    front: u32,
    /// Every variable that is nearer to the front than this one has a value.
    cursor: u32,
    cursor_stamp: u64,
    stamp: u64,
    bumped: Vec<(u64, u32)>,
}

impl Queue {
    /// A queue of all variables, with the last of `order` at the front.
    pub fn new(order: &[u32]) -> Queue {
        let links = vec![Link { earlier: NONE, later: NONE, stamp: 0 }; order.len()];
        let mut queue = Queue { links, front: NONE, ..Queue::default() };
        order.iter().for_each(|&variable| queue.push(variable));
        queue.rewind();
        queue
    }

    pub fn is_empty(&self) -> bool {
        self.links.is_empty()
    }

    pub fn add_variable(&mut self) {
        if !self.is_empty() {
            self.links.push(self.links[0]);
            self.push(self.links.len() as u32 - 1);
            self.rewind();
        }
    }

    /// Forgets which variables have values.
    pub fn rewind(&mut self) {
        (self.cursor, self.cursor_stamp) = (self.front, self.stamp);
    }

    pub fn stamp(&self, variable: usize) -> u64 {
        self.links[variable].stamp
    }

    /// Moves variables with values to the front, and keeps their order.
    pub fn bump(&mut self, lits: &[Lit]) {
        let mut bumped = std::mem::take(&mut self.bumped);
        bumped.extend(lits.iter().map(|lit| (self.stamp(lit.variable()), lit.variable() as u32)));
        bumped.sort_unstable_by_key(|&(stamp, _)| stamp);
        for (_, variable) in bumped.drain(..) {
            let Link { earlier, later, .. } = self.links[variable as usize];
            if later != NONE {
                self.links[later as usize].earlier = earlier;
                if earlier != NONE {
                    self.links[earlier as usize].later = later;
                }
                self.push(variable);
            }
        }
        self.bumped = bumped;
        self.cursor_stamp = self.stamp(self.cursor as usize);
    }

    fn push(&mut self, variable: u32) {
        self.stamp += 1;
        self.links[variable as usize] =
            Link { earlier: self.front, later: NONE, stamp: self.stamp };
        if self.front != NONE {
            self.links[self.front as usize].later = variable;
        }
        self.front = variable;
    }

    /// Notes that a variable has lost its value.
    #[inline]
    pub fn reopen(&mut self, variable: usize) {
        let stamp = self.stamp(variable);
        self.cursor = if stamp > self.cursor_stamp { variable as u32 } else { self.cursor };
        self.cursor_stamp = self.cursor_stamp.max(stamp);
    }

    /// An open variable, if any is left.
    pub fn next(&mut self, is_open: impl Fn(usize) -> bool) -> Option<usize> {
        let mut variable = self.cursor as usize;
        while !is_open(variable) {
            variable = Some(self.links[variable].earlier).filter(|&next| next != NONE)? as usize;
        }
        (self.cursor, self.cursor_stamp) = (variable as u32, self.stamp(variable));
        Some(variable)
    }
}
