//! Steers a walk towards ever better plans.
//!
//! The search never tries to shrink a plan bit by bit. It takes sheets that would make a better plan,
//! cheaper ones or a lower one, moves the best plan onto them as far as it goes, and lets the walk
//! empty the pool. One such **attempt** ends when the pool has stopped shrinking. The next takes
//! another mix of sheets, and is more patient.

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::job::{Aim, Job, area, holds};
use super::tree::{Tree, layouts};
use super::walk::{Mood, Taste, Walk};
use crate::sorting::Sorting;

/// Steps between two looks at the clock, times the parts on a sheet.
const WORK_PER_POLL: usize = 2000;
/// The steps without progress that end the first attempt. With mixed stock there are many mixes to
/// try, so it gets fewer. Each attempt that fails gives the next more.
const PATIENCE: f64 = 8000.0;
const PATIENCE_WITH_MIXED_STOCK: f64 = 600.0;
const PATIENCE_GROWTH: f64 = 1.06;
/// In mean parts. Under [`Aim::Gain`] parts do not age, so an attempt starts hot and cools to 0.
const TEMPERATURE: f64 = 0.01;
const HOT: f64 = 0.1;
const POLISHING_TEMPERATURE: f64 = 0.02;
/// An attempt takes the roomiest of up to 2 to the power of this many random mixes.
const MIX_DOUBLINGS: u32 = 6;
/// The most sheets that a mix drops from the best plan, and that it adds.
const MAX_DROPPED: usize = 7;
const MAX_ADDED: usize = 16;

pub struct RuinRecreate<'j> {
    job: &'j Job,
    walk: Walk<'j>,
    /// What attempts start from: the best plan, or until there is one, the fullest sheets.
    pub best: Vec<Tree>,
    /// The loss to beat; `u64::MAX` while there is no plan.
    pub loss: u64,
    /// The least weight that the pool has had in this attempt, and the steps since.
    lightest: u64,
    idle: u64,
    patience: f64,
    /// A lower strip is tried for all the slack there is, halved this many times.
    caution: u32,
    is_attempting: bool,
}

impl<'j> RuinRecreate<'j> {
    pub fn new(job: &'j Job, rng: ChaCha8Rng) -> RuinRecreate<'j> {
        let (walk, patience) = (
            Walk::new(job, rng),
            if job.stocks.len() > 1 { PATIENCE_WITH_MIXED_STOCK } else { PATIENCE },
        );
        RuinRecreate {
            job,
            walk,
            best: Vec::new(),
            loss: u64::MAX,
            lightest: 0,
            idle: 0,
            patience,
            caution: 2,
            is_attempting: false,
        }
    }

    pub fn adopt(&mut self, best: Vec<Tree>, loss: u64) {
        (self.best, self.loss, self.is_attempting) =
            (best, loss, self.is_attempting && self.job.aim == Aim::Gain);
    }

    /// First fit, largest part first. A new sheet is the first in `order` that takes the part.
    pub fn greedy(&mut self, order: &[usize], is_due: &dyn Fn() -> bool) -> Option<Vec<Tree>> {
        let (job, walk) = (self.job, &mut self.walk);
        let mut parts: Vec<usize> = (0..job.parts.len()).collect();
        let priority = |&at: &usize| {
            let part = &job.parts[at];
            let density =
                if job.aim == Aim::Gain { part.gain as f64 / part.area() as f64 } else { 0.0 };
            std::cmp::Reverse((density.to_bits(), part.area()))
        };
        parts.order_by_key(priority);
        let mut left: Vec<u32> = job.stocks.iter().map(|stock| stock.copies).collect();
        let taste = Taste { flush: 1.0, snug: 1.0, small: 0.1, salt: 0 };
        walk.sheets.clear();
        self.is_attempting = false;
        for part in parts {
            let (mut sheet, mut copies) = (0, job.parts[part].copies);
            while copies > 0 {
                if sheet == walk.sheets.len() {
                    let is_free =
                        |&&at: &&usize| left[at] > 0 && job.stocks[at].takes(&job.parts[part]);
                    let Some(&stock) = order.iter().find(is_free) else { break };
                    left[stock] -= 1;
                    walk.sheets.push(Tree::new(stock, job.stocks[stock].size));
                    walk.sheets[sheet].measure(walk.rules);
                }
                match walk.best_gap(sheet..sheet + 1, part, taste) {
                    Some(_) if is_due() => return None,
                    Some((_, gap, size)) => {
                        walk.sheets[sheet].insert(gap, part, size, walk.rules);
                        copies -= 1;
                    }
                    None => sheet += 1,
                }
            }
        }
        Some(self.economised())
    }

    /// The walk's sheets without the empty ones, each on the cheapest stock that is left for it.
    fn economised(&self) -> Vec<Tree> {
        let job = self.job;
        let mut sheets: Vec<Tree> =
            self.walk.sheets.iter().filter(|sheet| !sheet.is_empty()).cloned().collect();
        let mut left = self.copies_left(&sheets);
        for sheet in sheets.iter_mut().filter(|_| job.stocks.len() > 1) {
            left[sheet.stock] += 1;
            let material = job.parts[sheet.first_part().unwrap_or(0)].material;
            let suits = |&at: &usize| {
                left[at] > 0
                    && job.stocks[at].materials[material]
                    && holds(job.stocks[at].size, sheet.extent())
            };
            let price =
                |&at: &usize| (job.stocks[at].cost, job.stocks[at].price, at != sheet.stock);
            let stock = (0..left.len()).filter(suits).min_by_key(price).unwrap_or(sheet.stock);
            sheet.resize(stock, job.stocks[stock].size, &mut Vec::new(), self.walk.rules);
            left[stock] -= 1;
        }
        sheets
    }

    fn copies_left(&self, sheets: &[Tree]) -> Vec<u32> {
        let mut left: Vec<u32> = self.job.stocks.iter().map(|stock| stock.copies).collect();
        sheets.iter().for_each(|sheet| left[sheet.stock] -= 1);
        left
    }

    /// Walks until `steps` are used up, or `best` has become better, and says whether it has.
    pub fn improve(&mut self, steps: &mut u64, is_due: &dyn Fn() -> bool) -> bool {
        let job = self.job;
        let poll = (WORK_PER_POLL * self.best.len() / job.copies()).clamp(1, 256) as u64;
        while *steps > 0 && self.loss > 0 && !(steps.is_multiple_of(poll) && is_due()) {
            *steps -= 1;
            if !self.is_attempting && !self.attempt() {
                *steps = steps.saturating_sub(100);
                if is_due() {
                    break;
                }
                continue;
            }
            self.idle += 1;
            let temperature = if job.aim == Aim::Gain {
                HOT * (1.0 - self.idle as f64 / self.patience).max(0.0)
            } else {
                TEMPERATURE
            };
            if self.walk.step(Mood::Fill, temperature).is_some() {
                let weight = self.pool_weight();
                if weight < self.lightest {
                    (self.lightest, self.idle) = (weight, 0);
                    if weight == 0 || (job.aim == Aim::Gain && weight < self.loss) {
                        self.best = self.economised();
                        self.loss = job.loss(&layouts(&self.best)).unwrap_or(self.loss);
                        self.is_attempting = job.aim == Aim::Gain;
                        return true;
                    }
                    let used = || self.best.iter().map(|sheet| sheet.used).sum::<u64>();
                    if self.loss == u64::MAX && job.aim == Aim::Cost && weight < job.area() - used()
                    {
                        self.best = self.economised();
                        return true;
                    }
                }
            }
            if self.idle as f64 > self.patience {
                (self.is_attempting, self.patience) = (false, self.patience * PATIENCE_GROWTH);
                self.caution = (self.caution + 1).min(32);
            }
        }
        false
    }

    fn pool_weight(&self) -> u64 {
        let parts = self.walk.pool.iter().map(|&part| &self.job.parts[part]);
        parts.map(|part| if self.job.aim == Aim::Gain { part.gain } else { part.area() }).sum()
    }

    /// Sets the walk on sheets that would make a better plan, if some are found.
    fn attempt(&mut self) -> bool {
        let (job, rules) = (self.job, self.walk.rules);
        let (dropped, added) = match job.aim {
            Aim::Cost => {
                let tries = 1 << self.walk.rng.random_range(0..=MIX_DOUBLINGS);
                let mixes = (0..tries).filter_map(|_| self.other_mix());
                let Some((_, dropped, added)) = mixes.max_by_key(|&(room, ..)| room) else {
                    return false;
                };
                (dropped, added)
            }
            _ => ((0..self.best.len()).collect(), vec![0]),
        };
        let mut sheets = self.best.clone();
        let mut dropped: Vec<Tree> =
            dropped.iter().map(|&at| std::mem::take(&mut sheets[at])).collect();
        sheets.retain(|sheet| !sheet.is_empty());
        dropped.sort_by_key(|sheet| sheet.used);
        for stock in added {
            let mut size = job.stocks[stock].size;
            if job.aim == Aim::Height {
                let lower = self.loss.min(u64::from(size[1]) + 1) - 1;
                let slack = lower.saturating_sub(job.area().div_ceil(size[0].into()));
                size[1] = (lower - (slack >> self.caution)) as u32;
            }
            let suits = |sheet: &Tree| {
                sheet
                    .first_part()
                    .is_some_and(|part| job.stocks[stock].materials[job.parts[part].material])
            };
            let mut sheet = dropped.pop().filter(suits).unwrap_or_default();
            sheet.resize(stock, size, &mut Vec::new(), rules);
            sheets.push(sheet);
        }
        self.walk.start(sheets);
        (self.lightest, self.idle, self.is_attempting) = (u64::MAX, 0, true);
        true
    }

    /// A random exchange of a few sheets that makes the best plan cheaper, and leaves room for every
    /// part: the area of its sheets, the sheets to drop, and the stock sizes to add.
    fn other_mix(&mut self) -> Option<(u64, Vec<usize>, Vec<usize>)> {
        let (job, mut left) = (self.job, self.copies_left(&self.best));
        let (best, rng) = (&self.best, &mut self.walk.rng);
        let mut dropped: Vec<usize> = Vec::new();
        let most = if job.stocks.len() == 1 { 1 } else { MAX_DROPPED };
        for _ in 0..rng.random_range(1..=most).min(best.len()) {
            let some = [(); 3].map(|()| rng.random_range(0..best.len()));
            let emptiest = some.into_iter().min_by_key(|&at| {
                u128::from(best[at].used) * 1024 / u128::from(area(best[at].size))
            })?;
            if !dropped.contains(&emptiest) {
                dropped.push(emptiest);
                left[best[emptiest].stock] += 1;
            }
        }
        let kept = || {
            (0..best.len()).filter(|at| !dropped.contains(at)).map(|at| &job.stocks[best[at].stock])
        };
        let mut money = self.loss.checked_sub(1 + kept().map(|stock| stock.cost).sum::<u64>())?;
        let mut room = kept().fold(0, |room: u64, stock| room.saturating_add(area(stock.size)));
        let mut added = Vec::new();
        while added.len() < MAX_ADDED {
            let affordable =
                (0..left.len()).filter(|&at| left[at] > 0 && job.stocks[at].cost <= money);
            let Some(&at) = affordable.collect::<Vec<_>>().choose(rng) else { break };
            (left[at], money) = (left[at] - 1, money - job.stocks[at].cost);
            room = room.saturating_add(area(job.stocks[at].size));
            added.push(at);
        }
        added.sort_by_key(|&at| std::cmp::Reverse(area(job.stocks[at].size)));
        let is_taken = |part: usize| {
            (0..left.len()).any(|at| {
                left[at] < job.stocks[at].copies && job.stocks[at].takes(&job.parts[part])
            })
        };
        let has_homes =
            dropped.iter().flat_map(|&at| best[at].layout().parts).all(|laid| is_taken(laid.part));
        (has_homes && (room >= job.area() || self.loss == u64::MAX))
            .then_some((room, dropped, added))
    }

    /// Rearranges the best plan for large offcuts and few cuts.
    pub fn polish(&mut self, steps: usize, is_due: &dyn Fn() -> bool) -> Vec<Tree> {
        let mut sheets = self.best.clone();
        for sheet in sheets.iter_mut().filter(|_| self.job.aim == Aim::Height) {
            sheet.resize(0, [sheet.size[0], sheet.extent()[1]], &mut Vec::new(), self.walk.rules);
        }
        self.walk.start(sheets);
        for step in (0..steps).take_while(|_| !is_due()) {
            self.walk.step(
                Mood::Polish,
                POLISHING_TEMPERATURE * (1.0 - 1.25 * step as f64 / steps as f64).max(0.0),
            );
        }
        self.economised()
    }
}
