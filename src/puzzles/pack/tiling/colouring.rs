//! Colouring arguments (Golomb, 1954).
//!
//! Paint some cells black, in a pattern that repeats. Wherever a piece lies, it covers one of a few
//! numbers of black cells. If no choice of pieces and of those numbers matches the bin's own black
//! and white cells, there is no packing. A solver needs exponential time to find out the same.
//!
//! A piece is tried at every offset of the pattern, holes or not. That can only allow too much, so
//! a refutation is sound.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigUint;
use puzzlesat_solver::run::Stop;

use crate::input::shown;
use crate::puzzle::drawing::{Drawing, Mark};
use crate::puzzle::{Culprit, Puzzle};
use crate::puzzles::pack::Pack;
use crate::puzzles::pack::solve::{Problem, Score};
use crate::puzzles::pack::task::{Demand, Task};

/// Larger bins are not coloured, nor those in which more cells may stay empty.
const MAX_CELLS: u64 = 1 << 16;
const MAX_SPARE: u64 = 64;
/// Patterns repeat after up to this many cells, or after the length of a piece.
const SHORT_PERIOD: u32 = 4;
const MAX_PERIOD: u32 = 16;
/// The cells and words looked at before giving up: some milliseconds.
const WORK: u64 = 6_000_000;

/// The cells that are black, where each formula is taken modulo the period.
#[derive(Clone, Copy)]
enum Pattern {
    /// x + y is the number.
    Diagonals(u32),
    /// x - y is the number.
    OtherDiagonals(u32),
    Columns(u32),
    Rows(u32),
    /// Where such a column and such a row cross.
    Crossings(u32, u32),
}

#[derive(Clone, Copy)]
struct Colouring {
    period: u32,
    pattern: Pattern,
}

impl Colouring {
    /// The simplest come first, since they make the best explanations.
    fn of_period(period: u32) -> impl Iterator<Item = Colouring> {
        let lines = [Pattern::Diagonals, Pattern::Columns, Pattern::Rows, Pattern::OtherDiagonals];
        let lines = lines.into_iter().flat_map(move |pattern| (0..period).map(pattern));
        let crossings = (0..period * period).filter(move |_| period <= SHORT_PERIOD);
        let crossings = crossings.map(move |at| Pattern::Crossings(at % period, at / period));
        lines.chain(crossings).map(move |pattern| Colouring { period, pattern })
    }

    fn is_black(self, cell: [u32; 2]) -> bool {
        let [x, y] = cell.map(|at| at % self.period);
        match self.pattern {
            Pattern::Diagonals(at) => (x + y) % self.period == at,
            Pattern::OtherDiagonals(at) => (x + self.period - y) % self.period == at,
            Pattern::Columns(at) => x == at,
            Pattern::Rows(at) => y == at,
            Pattern::Crossings(column, row) => (x, y) == (column, row),
        }
    }

    fn words(self) -> String {
        let one_in = |line: &str| format!("one {line} in every {}", self.period);
        match self.pattern {
            Pattern::Diagonals(_) if self.period == 2 => "like a chessboard".to_owned(),
            Pattern::Diagonals(_) | Pattern::OtherDiagonals(_) => {
                format!("on {}", one_in("diagonal"))
            }
            Pattern::Columns(_) => format!("on {}", one_in("column")),
            Pattern::Rows(_) => format!("on {}", one_in("row")),
            Pattern::Crossings(..) => format!("where {} meets {}", one_in("column"), one_in("row")),
        }
    }

    /// The numbers of black cells that one copy can cover.
    fn covered_by(self, task: &Task, demand: &Demand) -> BTreeSet<u64> {
        let mut numbers = BTreeSet::new();
        for (_, shape) in task.fitting(demand) {
            let offsets =
                |axis: usize| 0..self.period.min(task.bin.size()[axis] - shape.size()[axis] + 1);
            for (x, y) in offsets(0).flat_map(|x| offsets(1).map(move |y| (x, y))) {
                let black = shape.cells().filter(|cell| self.is_black([x + cell[0], y + cell[1]]));
                numbers.insert(black.count() as u64);
            }
        }
        numbers
    }
}

/// A colouring under which the pieces cannot add up to the bin.
pub struct Refutation {
    colouring: Colouring,
    /// The pack's cells per coloured cell, on each axis.
    unit: [u32; 2],
    black: u64,
    white: u64,
    spare: u64,
    /// How many pieces fill the bin, where all have the same area.
    copies: Option<u64>,
    /// The names of the pieces that can cover each set of numbers of black cells.
    pieces: BTreeMap<BTreeSet<u64>, Vec<String>>,
}

/// A colouring that shows that no packing reaches `score`, if one is soon found.
pub fn refute(pack: &Pack, problem: &Problem, score: Score, stop: &Stop) -> Option<Refutation> {
    let task = super::by_area(&problem.question(score))?;
    let (room, spare) = (task.room(), task.room() - task.target);
    if room > MAX_CELLS || spare > MAX_SPARE || pack.kerf > 0 || pack.decimals > 0 {
        return None;
    }
    let shapes = || task.demands.iter().flat_map(|demand| &demand.shapes);
    let lengths = shapes().flat_map(|shape| shape.size()).filter(|&length| length <= MAX_PERIOD);
    let periods: BTreeSet<u32> =
        (2..=SHORT_PERIOD).chain(lengths.filter(|&length| length > 1)).collect();
    let outlines: u64 =
        shapes().map(|shape| u64::from(shape.width) * u64::from(shape.height)).sum();
    let mut work = WORK;
    for colouring in periods.into_iter().flat_map(Colouring::of_period) {
        let cells = u64::from(task.bin.width) * u64::from(task.bin.height);
        let looks = outlines.saturating_mul(colouring.period.pow(2).into()).saturating_add(cells);
        work = work.checked_sub(looks).filter(|_| !stop.is_due())?;
        let black = task.bin.cells().filter(|&cell| colouring.is_black(cell)).count() as u64;
        let numbers: Vec<_> =
            task.demands.iter().map(|demand| colouring.covered_by(&task, demand)).collect();
        if adds_up(&task, &numbers, black, &mut work)? {
            continue;
        }
        let mut pieces: BTreeMap<_, Vec<String>> = BTreeMap::new();
        for (numbers, &kind) in numbers.into_iter().zip(&problem.kinds) {
            let name = shown(&pack.pieces[pack.kinds[kind].pieces[0]].name).to_string();
            pieces.entry(numbers).or_default().push(name);
        }
        pieces.remove(&BTreeSet::new());
        let (unit, white) = (problem.unit, room - black);
        let area = task.demands.first()?.gain;
        let is_uniform = room % area == 0 && task.demands.iter().all(|demand| demand.gain == area);
        let copies = is_uniform.then_some(room / area);
        return Some(Refutation { colouring, unit, black, white, spare, copies, pieces });
    }
    None
}

/// Whether some copies, with one of their `numbers` each, cover the target within the bin's black
/// and white cells. `None` if the work runs out.
fn adds_up(task: &Task, numbers: &[BTreeSet<u64>], black: u64, work: &mut u64) -> Option<bool> {
    let area_of_all = |demand: &Demand| demand.gain * u64::from(demand.most);
    let mut to_come: u64 = task.demands.iter().map(area_of_all).sum();
    // For each area that the copies so far can have, a bit for each possible number of black cells.
    let mut reached = BTreeMap::from([(0, BigUint::from(1u8))]);
    for (demand, numbers) in task.demands.iter().zip(numbers) {
        to_come -= area_of_all(demand);
        // The totals with exactly one more copy of this kind each time round.
        let mut latest = reached.clone();
        for _ in 0..demand.most {
            latest.retain(|area, _| area + demand.gain <= task.room());
            *work =
                work.checked_sub((latest.len() * numbers.len()) as u64 * (black / 64 + 16) + 1)?;
            let with_copy = |(area, bits): (u64, BigUint)| {
                let sums = numbers.iter().fold(BigUint::ZERO, |sums, &more| sums | (&bits << more));
                (area + demand.gain, sums)
            };
            latest = latest.into_iter().map(with_copy).collect();
            latest.iter().for_each(|(&area, bits)| *reached.entry(area).or_default() |= bits);
        }
        reached.retain(|area, _| area + to_come >= task.target);
    }
    let white = task.room() - black;
    let fits = |(&area, bits): (&u64, &BigUint)| {
        area >= task.target && (area.saturating_sub(white)..=black).any(|number| bits.bit(number))
    };
    Some(reached.iter().any(fits))
}

impl Refutation {
    /// The argument, one statement at a time.
    fn statements(&self) -> Vec<String> {
        let Refutation { black, white, spare, unit: [wide, high], .. } = *self;
        let blocks = match self.unit {
            [1, 1] => String::new(),
            _ => format!(", with each {wide}x{high} block as one cell"),
        };
        let pattern = self.colouring.words();
        let bin =
            format!("coloured {pattern}{blocks}, the bin has {black} black cells, {white} white");
        let piece = |(numbers, names): (&BTreeSet<u64>, &Vec<String>)| {
            let who = match &names[..] {
                [name] => format!("each {name}"),
                _ if names.len() <= 5 => format!("each of {}", names.join(", ")),
                _ => format!("each of {} pieces such as {}", names.len(), names[0]),
            };
            let numbers: Vec<String> = numbers.iter().map(u64::to_string).collect();
            format!("{who} covers {} black", numbers.join(" or "))
        };
        let end = match spare {
            0 => {
                let copies = self.copies.map_or(String::new(), |copies| format!("{copies} "));
                format!("{copies}pieces that fill the bin never cover exactly {black} black")
            }
            _ => format!(
                "pieces that leave at most {spare} empty need more of one colour than there is"
            ),
        };
        [bin].into_iter().chain(self.pieces.iter().map(piece)).chain([end]).collect()
    }

    pub fn words(&self) -> String {
        self.statements().join("; ")
    }

    pub fn culprits(&self) -> Vec<Culprit> {
        let culprit = |words| Culprit { rule: Some("colouring"), ..Culprit::described(words) };
        self.statements().into_iter().map(culprit).collect()
    }

    pub fn drawing(&self, pack: &Pack) -> Drawing {
        let mut drawing = pack.draw(None);
        drawing.caption =
            format!("the pieces cannot fit {} black cells, {} white", self.black, self.white);
        let class =
            |[x, y]: [u32; 2]| !self.colouring.is_black([x / self.unit[0], y / self.unit[1]]);
        let bin = pack.task().bin;
        if bin.area() <= MAX_CELLS {
            drawing.marks.extend(bin.cells().map(|at| Mark::Tint { at, class: class(at).into() }));
        }
        drawing
    }
}
