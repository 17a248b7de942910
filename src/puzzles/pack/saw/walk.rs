//! Ruin and recreate on cut trees, after Gardeyn and Wauters (2022).
//!
//! The sheets are fixed, and the parts that are on none of them wait in a **pool**. A step takes a few
//! subtrees off the sheets, and puts their parts and some of the pool back, large ones first, each into
//! the gap that suits it best. The step is kept if the **energy** falls, or rises by less than a random
//! threshold, as in simulated annealing. The energy is the weight of the pool, less a reward for
//! uneven sheets: waste that gathers on one sheet is room for a part.
//!
//! Where every part must be placed, a part gets heavier for each step that it waits. So the awkward
//! parts find a place, and the easy ones are left to fill the last gaps.

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::job::{Aim, Job, Size, area, holds};
use super::tree::{Gap, Rules, Tree};

/// A step looks at no more of the pool, and at no more sheets beyond those that it ruins.
const POOL_SAMPLE: usize = 24;
const SHEET_SAMPLE: usize = 24;
/// In polishing, a cut counts as much as this share of a mean part in an offcut.
const CUT_PENALTY: f64 = 0.02;
/// For each step in the pool, a part gains this share of its area in weight.
const AGEING: f64 = 0.0003;
/// The rewards for a sheet's squared waste over its area, and for its largest gap.
const UNEVENNESS_REWARD: f64 = 0.1;
const GAP_REWARD: f64 = 0.08;
/// A ruin takes off from two to about this many parts.
const MAX_RUINED: usize = 9;
/// The most by which chance raises the dislike of a gap, as a share of it.
const GAP_NOISE: f32 = 0.5;

/// What a walk is after.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    /// An empty pool, or under [`Aim::Gain`] a light one.
    Fill,
    /// The same parts, with larger offcuts and fewer cuts.
    Polish,
}

pub struct Walk<'j> {
    job: &'j Job,
    pub rules: Rules,
    pub sheets: Vec<Tree>,
    /// The part of each copy.
    pub pool: Vec<usize>,
    pub rng: ChaCha8Rng,
    /// By part.
    weights: Vec<f64>,
    /// The mean weight of a copy at the start, which temperatures are measured in.
    unit: f64,
    mean_area: f64,
    /// The sheets that this step has changed, and what they were.
    touched: Vec<usize>,
    before: Vec<Tree>,
    /// The copies that this step must place, each with its priority.
    loose: Vec<(f32, usize)>,
    removed: Vec<usize>,
}

impl<'j> Walk<'j> {
    pub fn new(job: &'j Job, rng: ChaCha8Rng) -> Walk<'j> {
        let (rules, mean_area) = (job.rules(), job.area() as f64 / job.copies() as f64);
        let (sheets, pool, weights, touched, before, loose, removed) = Default::default();
        Walk {
            job,
            rules,
            sheets,
            pool,
            rng,
            weights,
            unit: 1.0,
            mean_area,
            touched,
            before,
            loose,
            removed,
        }
    }

    /// Starts anew from these sheets, with every other copy in the pool.
    pub fn start(&mut self, sheets: Vec<Tree>) {
        let parts = &self.job.parts;
        let mut left: Vec<u32> = parts.iter().map(|part| part.copies).collect();
        sheets.iter().flat_map(|sheet| sheet.layout().parts).for_each(|laid| left[laid.part] -= 1);
        self.pool = (0..parts.len())
            .flat_map(|part| std::iter::repeat_n(part, left[part] as usize))
            .collect();
        let is_gain = self.job.aim == Aim::Gain;
        self.weights =
            parts.iter().map(|part| if is_gain { part.gain } else { part.area() } as f64).collect();
        self.unit = if is_gain { self.job.gain() } else { self.job.area() } as f64
            / self.job.copies() as f64;
        self.sheets = sheets;
    }

    /// One step. Returns by how much the energy changed, or `None` if the step was undone.
    pub fn step(&mut self, mood: Mood, temperature: f64) -> Option<f64> {
        let waiting = if mood == Mood::Fill { self.pool.len().min(POOL_SAMPLE) } else { 0 };
        let kept = self.pool.len() - waiting;
        for last in (kept..self.pool.len()).rev().filter(|_| kept > 0) {
            self.pool.swap(self.rng.random_range(0..=last), last);
        }
        if self.job.aim != Aim::Gain {
            for &part in &self.pool[kept..] {
                self.weights[part] += AGEING * self.job.parts[part].area() as f64;
            }
        }
        let threshold = -temperature * self.unit * self.rng.random::<f64>().ln();
        let freed: f64 = self.pool[kept..].iter().map(|&part| self.weights[part]).sum();
        self.ruin();
        self.removed.extend(&self.pool[kept..]);
        // The reward for uneven sheets is small, so a step that leaves this much out is given up early.
        let hopeless = if mood == Mood::Fill {
            freed + threshold + UNEVENNESS_REWARD * self.unit
        } else {
            -1.0
        };
        let change = self.recreate(hopeless).map(|left_out| {
            let sheets = self.touched.iter().zip(&self.before);
            let rewards = sheets.map(|(&at, before)| {
                self.reward(before, mood) - self.reward(&self.sheets[at], mood)
            });
            left_out - freed + rewards.sum::<f64>()
        });
        let change = change.filter(|&change| change <= threshold);
        if change.is_some() {
            self.pool.truncate(kept);
            self.pool.extend(&self.removed);
        } else {
            for (&at, before) in self.touched.iter().zip(&mut self.before) {
                std::mem::swap(&mut self.sheets[at], before);
            }
        }
        self.touched.clear();
        self.removed.clear();
        change
    }

    fn reward(&self, sheet: &Tree, mood: Mood) -> f64 {
        let whole = area(sheet.size) as f64;
        let squared = |part: u64| part as f64 * part as f64 / whole;
        match mood {
            Mood::Fill if self.job.aim == Aim::Gain => 0.0,
            Mood::Fill => {
                UNEVENNESS_REWARD * squared(area(sheet.size) - sheet.used)
                    + GAP_REWARD * sheet.largest_gap as f64
            }
            Mood::Polish => {
                // Only a gap beside the root comes off in one piece; inner ones share their slack.
                let ([width, height], [right, bottom]) = (sheet.size, sheet.extent());
                let end = area([width - right, height]).max(area([width, height - bottom]));
                let offcut = squared(end) + squared(area(sheet.size) - sheet.used);
                (offcut / self.mean_area - CUT_PENALTY * sheet.cuts() as f64) * self.unit
            }
        }
    }

    fn touch(&mut self, sheet: usize) {
        if !self.touched.contains(&sheet) {
            if self.before.len() == self.touched.len() {
                self.before.push(Tree::default());
            }
            self.before[self.touched.len()].copy(&self.sheets[sheet]);
            self.touched.push(sheet);
        }
    }

    fn ruin(&mut self) {
        let wanted = self.rng.random_range(2..=MAX_RUINED);
        let mut at = 0;
        for attempt in 0..2 * wanted {
            if self.removed.len() >= wanted {
                break;
            }
            if attempt == 0 || self.rng.random() {
                let [a, b] = [(); 2].map(|()| self.rng.random_range(0..self.sheets.len()));
                let waste = |at: usize| area(self.sheets[at].size) - self.sheets[at].used;
                at = if waste(a) >= waste(b) { a } else { b };
            }
            if self.sheets[at].is_empty() {
                continue;
            }
            let subtree = self.sheets[at].subtree(self.rng.random_range(0..self.sheets[at].len()));
            if subtree.end() - subtree.start() < 2 * MAX_RUINED {
                self.touch(at);
                self.sheets[at].remove(
                    |node| subtree.contains(&node),
                    &mut self.removed,
                    self.rules,
                );
            }
        }
    }

    /// Places what was removed. Returns the weight that stays out, unless that is past `hopeless`.
    fn recreate(&mut self, hopeless: f64) -> Option<f64> {
        let mut loose = std::mem::take(&mut self.loose);
        let (noise, order) = (self.rng.random::<f32>(), self.rng.random_range(0..4));
        loose.clear();
        for at in self.removed.drain(..) {
            let (part, weight) = (&self.job.parts[at], self.weights[at] as f32);
            let longest = part.sizes[0][0].max(part.sizes[0][1]) as f32;
            let priority = match order {
                0 => longest * longest,
                1 if self.job.aim == Aim::Gain => weight / part.area() as f32,
                1 => part.area() as f32,
                _ => weight,
            };
            loose.push((priority * (1.0 + noise * self.rng.random::<f32>()), at));
        }
        loose.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let first = self.rng.random_range(0..self.sheets.len());
        let taste = Taste {
            flush: self.rng.random(),
            snug: self.rng.random(),
            small: 0.3 * self.rng.random::<f32>(),
            salt: self.rng.random(),
        };
        let mut left_out = 0.0;
        for &(_, part) in &loose {
            let count = self.sheets.len();
            let sample = (first..count).chain(0..first).take(SHEET_SAMPLE);
            let others = self.touched.iter().copied().filter(|_| count > SHEET_SAMPLE);
            if let Some((sheet, gap, size)) = self.best_gap(sample.chain(others), part, taste) {
                self.touch(sheet);
                self.sheets[sheet].insert(gap, part, size, self.rules);
                continue;
            }
            self.removed.push(part);
            left_out += self.weights[part];
            if left_out > hopeless {
                break;
            }
        }
        self.loose = loose;
        (self.removed.is_empty() || left_out <= hopeless).then_some(left_out)
    }

    /// The sheet, the gap and the orientation that suit a part best.
    pub fn best_gap(
        &self,
        sheets: impl Iterator<Item = usize>,
        part: usize,
        taste: Taste,
    ) -> Option<(usize, Gap, Size)> {
        let (job, part) = (self.job, &self.job.parts[part]);
        let (mut best, mut least, needed) = (None, f32::INFINITY, part.area());
        // A congruential generator, since this loop is too hot for a better one.
        let mut dice = taste.salt.wrapping_mul(needed as u32 | 1);
        for at in sheets {
            let sheet = &self.sheets[at];
            let is_material = || match sheet.first_part() {
                Some(first) => job.parts[first].material == part.material,
                None => job.stocks[sheet.stock].materials[part.material],
            };
            if sheet.largest_gap < needed || !is_material() {
                continue;
            }
            for &size in &part.sizes {
                for gap in sheet.gaps.iter().filter(|gap| holds(gap.size, size)) {
                    dice = dice.wrapping_mul(0x2c92_77b5).wrapping_add(taste.salt);
                    let dislike =
                        taste.dislike(gap, size) * (1.0 + GAP_NOISE * (dice >> 24) as f32 / 256.0);
                    if dislike < least {
                        (best, least) = (Some((at, *gap, size)), dislike);
                    }
                }
            }
        }
        best
    }
}

/// How much each merit of a gap counts. Every step draws its own, which varies the layouts.
#[derive(Clone, Copy)]
pub struct Taste {
    /// The part is as broad as its neighbour.
    pub flush: f32,
    /// It fills the gap along one axis.
    pub snug: f32,
    /// The gap is small.
    pub small: f32,
    pub salt: u32,
}

impl Taste {
    /// Each term is an area that the choice puts at risk.
    fn dislike(self, gap: &Gap, size: Size) -> f32 {
        let turned =
            |[x, y]: Size| if gap.axis == 0 { [x as f32, y as f32] } else { [y as f32, x as f32] };
        let ([long, broad], room, beside) = (turned(size), turned(gap.size), turned(gap.beside));
        let step = ((beside[1] - broad) * long).max((broad - beside[1]) * beside[0]);
        let sliver = ((room[0] - long) * broad).min((room[1] - broad) * long);
        self.flush * step + self.snug * sliver + self.small * (room[0] * room[1] - long * broad)
    }
}
