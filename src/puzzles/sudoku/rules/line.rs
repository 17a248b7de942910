//! What the rules that follow a line share: a line goes from each cell to one that touches it.
//!
//! One that jumps binds only the cells that it names. Whoever types `thermo r1c1 r1c4` probably means
//! four cells, so a typed jump must be spelled out. Files and links hold theirs without the word.

use super::{Cell, NAMED_CELLS, Statement, name, names};
use crate::puzzle::Result;
use crate::puzzle::drawing::{Mark, Spot, Stroke};
use crate::puzzles::sudoku::rules::marks::THIN;

/// The word between two cells of a line that do not touch.
pub(super) const JUMP: &str = "jump";
const LINES: [&str; 11] = [
    "thermo",
    "slow-thermo",
    "arrow",
    "palindrome",
    "between",
    "renban",
    "whispers",
    "region-sum",
    "entropic",
    "modular",
    "zipper",
];
/// How far the arc of a jump bows out, in cells: nearly to the edge of those that it passes.
const BOW: f32 = 0.4;
const ARC_STEPS: u8 = 12;

fn touch(a: Cell, b: Cell) -> bool {
    a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) <= 1
}

/// A step of a line between two cells that do not touch.
pub(super) struct Jump {
    /// Which of the rule's words names the second cell.
    pub word: usize,
    from: Cell,
    to: Cell,
}

impl Statement {
    pub(super) fn is_line(&self) -> bool {
        LINES.contains(&self.kind.name())
    }

    pub(super) fn jumps(&self) -> Vec<Jump> {
        let cells: Vec<(usize, Cell)> = self.numbered_cells().filter(|_| self.is_line()).collect();
        // An arrow may leave its pill from any cell.
        let pill = self.equals_sign().map_or(0, |sign| cells.partition_point(|cell| cell.0 < sign));
        let jump = |at: usize| {
            let (from, (word, to)) = (cells[at - 1].1, cells[at]);
            let starts = if at == pill { &cells[..at] } else { &cells[at - 1..at] };
            (!starts.iter().any(|start| touch(start.1, to))).then_some(Jump { word, from, to })
        };
        (1..cells.len()).filter_map(jump).collect()
    }

    /// Refuses a line with a jump that it does not spell out.
    pub fn refuse_jumps(&self) -> Result<()> {
        let mut jumps = self.jumps().into_iter();
        let Some(Jump { from, to, .. }) = jumps.find(|jump| !self.spells_out(jump)) else {
            return Ok(());
        };
        let (rows, columns) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
        let towards = |at: usize, end: usize| at + usize::from(at < end) - usize::from(at > end);
        let next = |&(row, column): &Cell| Some((towards(row, to.0), towards(column, to.1)));
        let between = std::iter::successors(next(&from), next).take_while(|&cell| cell != to);
        let between = names(&between.take(NAMED_CELLS + 1).collect::<Vec<_>>());
        let is_straight = rows == 0 || columns == 0 || rows == columns;
        let (from, to, which) = (name(from), name(to), if is_straight { "" } else { "such as " });
        Err(self.refusal(format!(
            "{from} and {to} do not touch; name the cells between ({which}{between}), or write `{from} {JUMP} {to}` to leave them out"
        )))
    }
}

/// The same mark, but where it is a line, each jump is a thin, dashed arc.
pub(super) fn with_jumps_drawn(mark: Mark) -> Vec<Mark> {
    let Mark::Stroke(line) = &mark else { return vec![mark] };
    let line: &Stroke = line;
    // An arrow starts at the rim of its circle, so its first step is short.
    let is_near = |a: &Spot, b: &Spot| (a[0] - b[0]).abs().max((a[1] - b[1]).abs()) < 1.5;
    let runs: Vec<&[Spot]> = line.spots.chunk_by(is_near).collect();
    let mut drawn = Vec::new();
    for (at, run) in runs.iter().enumerate() {
        let (end, next) = (run[run.len() - 1], runs.get(at + 1));
        // A lone cell is a disc, which is a line of no length.
        let spots = if run.len() == 1 { vec![end; 2] } else { run.to_vec() };
        let arrow = line.arrow && next.is_none() && run.len() > 1;
        drawn.push(Stroke { spots, arrow, ..line.clone() });
        if let Some(next) = next {
            let arrow = line.arrow && at + 2 == runs.len() && next.len() == 1;
            let spots = arc(end, next[0]);
            drawn.push(Stroke { spots, arrow, width: THIN, dashed: true, ..line.clone() });
        }
    }
    drawn.into_iter().map(Mark::from).collect()
}

fn arc(from: Spot, to: Spot) -> Vec<Spot> {
    let [right, down] = [to[0] - from[0], to[1] - from[1]];
    let spot = |step: u8| {
        let part = f32::from(step) / f32::from(ARC_STEPS);
        let aside = BOW * 4.0 * part * (1.0 - part) / right.hypot(down);
        [from[0] + part * right - aside * down, from[1] + part * down + aside * right]
    };
    (0..=ARC_STEPS).map(spot).collect()
}
