//! Which variable is decided next: the one most active in recent conflicts (VSIDS; Moskewicz et
//! al., 2001). Only variables that were in a conflict enter the heap. The rest, which on a large
//! board are nearly all, wait in the order of [`Branching::InOrder`](super::Branching).

/// Activities are scaled down before they leave the range of an `f32`.
const TOO_LARGE: f32 = 1e30;

#[derive(Clone)]
pub struct Scores {
    /// By variable.
    activity: Vec<f32>,
    /// By variable: its place in `heap`, from 1, or 0 if it is not there.
    places: Vec<u32>,
    heap: Vec<u32>,
    bump: f32,
    /// Every idle variable from here on has a value.
    idle_below: usize,
}

impl Scores {
    pub fn new(variables: usize) -> Scores {
        let (activity, places) = (vec![0.0; variables], vec![0; variables]);
        Scores { activity, places, heap: Vec::new(), bump: 1.0, idle_below: variables }
    }

    pub fn add_variable(&mut self) {
        self.activity.push(0.0);
        self.places.push(0);
        self.idle_below = self.places.len();
    }

    pub fn of(&self, variable: usize) -> f32 {
        self.activity[variable]
    }

    /// Notes that a variable with a value took part in the present conflict.
    #[inline]
    pub fn bump(&mut self, variable: usize) {
        self.activity[variable] += self.bump;
        if self.places[variable] > 0 {
            self.rise(variable, self.places[variable] as usize);
        }
    }

    /// The next conflict will add this many times as much to a score.
    pub fn end_conflict(&mut self, growth: f32) {
        self.bump *= growth;
        if self.bump > TOO_LARGE {
            self.activity.iter_mut().for_each(|activity| *activity /= TOO_LARGE);
            self.bump /= TOO_LARGE;
        }
    }

    /// Notes that a variable has lost its value.
    #[inline]
    pub fn reopen(&mut self, variable: usize) {
        if self.activity[variable] == 0.0 {
            self.idle_below = self.idle_below.max(variable + 1);
        } else if self.places[variable] == 0 {
            self.heap.push(0);
            self.rise(variable, self.heap.len());
        }
    }

    /// An open variable, if any is left.
    pub fn next(&mut self, is_open: impl Fn(usize) -> bool) -> Option<usize> {
        while let Some(&top) = self.heap.first() {
            if is_open(top as usize) {
                return Some(top as usize);
            }
            self.pop();
        }
        if is_open(0) {
            return Some(0);
        }
        let variable = (0..self.idle_below).rfind(|&variable| is_open(variable))?;
        self.idle_below = variable + 1;
        Some(variable)
    }

    fn put(&mut self, variable: usize, place: usize) {
        self.heap[place - 1] = variable as u32;
        self.places[variable] = place as u32;
    }

    fn at(&self, place: usize) -> usize {
        self.heap[place - 1] as usize
    }

    fn rise(&mut self, variable: usize, mut place: usize) {
        while place > 1 && self.activity[self.at(place / 2)] < self.activity[variable] {
            self.put(self.at(place / 2), place);
            place /= 2;
        }
        self.put(variable, place);
    }

    fn pop(&mut self) -> Option<usize> {
        let (top, last) = (*self.heap.first()? as usize, self.heap.pop()? as usize);
        // The gap sinks to the bottom, and the last variable rises from there.
        let mut gap = 1;
        while 2 * gap <= self.heap.len() {
            let (left, right) = (2 * gap, (2 * gap + 1).min(self.heap.len()));
            let child =
                left + usize::from(self.activity[self.at(right)] > self.activity[self.at(left)]);
            self.put(self.at(child), gap);
            gap = child;
        }
        if top != last {
            self.rise(last, gap);
        }
        self.places[top] = 0;
        Some(top)
    }
}
