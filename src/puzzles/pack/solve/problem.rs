//! One material's pieces as a problem of maximising a score.

use puzzlesat_solver::anytime::{self, FoundFor, Score};

use super::method::Method;
use crate::puzzles::pack::shape::Shape;
use crate::puzzles::pack::task::{Spot, Task};
use crate::puzzles::pack::{Goal, Pack, PackEncoding};

pub type Incumbent<'p> = anytime::Incumbent<'p, Problem>;

/// Its score is a gain, or minus a height or a number of bins.
pub(crate) struct Problem {
    /// The loosest question. Rectangles are grown by the kerf and divided by their common factor.
    pub task: Task,
    pub goal: Goal,
    pub encoding: PackEncoding,
    /// Where this is set, it is the only score that matters: less is no solution.
    pub wanted: Option<Score>,
    /// The pack's cells per cell of the task, on each axis.
    pub unit: [u32; 2],
    kerf: u32,
    /// What pinned pieces add to the objective.
    pinned: u64,
    /// The pack's kind for each demand.
    pub kinds: Vec<usize>,
}

impl Problem {
    /// With `compact`, positions off the pieces' common grid are lost, which keeps an optimum.
    pub fn new(pack: &Pack, kinds: Vec<usize>, compact: bool) -> Problem {
        Problem::of_task(pack, &pack.task(), kinds, compact)
    }

    /// The same, for a caller who makes many and so has the pack's `whole` task at hand.
    pub fn of_task(pack: &Pack, whole: &Task, kinds: Vec<usize>, compact: bool) -> Problem {
        let mut task = Task {
            demands: kinds.iter().map(|&kind| whole.demands[kind].clone()).collect(),
            ..whole.without_demands()
        };
        if pack.goal() == Goal::Bins {
            task.bins = task.bins.min(task.copies() as u32);
        }
        let (mut unit, mut kerf) = ([1, 1], 0);
        if compact && task.is_rectangular() {
            kerf = task.kerf;
            let shapes = || task.demands.iter().flat_map(|demand| &demand.shapes);
            unit = [0, 1].map(|axis| {
                shapes().fold(0, |all, shape| gcd(all, (shape.size()[axis] + kerf).into())).max(1)
                    as u32
            });
            let scaled = |shape: &Shape| {
                Shape::rectangle((shape.width + kerf) / unit[0], (shape.height + kerf) / unit[1])
            };
            task.demands
                .iter_mut()
                .flat_map(|demand| &mut demand.shapes)
                .for_each(|shape| *shape = scaled(shape));
            (task.bin, task.kerf) = (scaled(&task.bin), 0);
        }
        let goal = pack.goal();
        let mut problem = Problem {
            task,
            goal,
            encoding: pack.encoding,
            wanted: None,
            unit,
            kerf,
            pinned: pack.pinned_gain(),
            kinds,
        };
        problem.wanted = match goal {
            Goal::All => Some(problem.task.needed_gain() as Score),
            _ if goal != Goal::Tile && pack.bound.is_none() => None,
            Goal::Height => Some(-Score::from(problem.task.bin.height)),
            Goal::Bins => Some(-Score::from(problem.task.bins)),
            _ => Some(Score::try_from(problem.task.target).unwrap_or(Score::MAX)),
        };
        problem
    }

    /// Whether a packing can reach `score`.
    pub fn question(&self, score: Score) -> Task {
        let mut task = self.task.clone();
        match self.goal {
            Goal::Height => task.bin.height = -score as u32,
            Goal::Bins => task.bins = -score as u32,
            Goal::All => {}
            _ => task.target = score.max(0) as u64,
        }
        task
    }

    /// A score as the pack's objective.
    pub fn objective(&self, score: Score) -> u64 {
        match self.goal {
            Goal::Height => {
                (score.unsigned_abs() * u64::from(self.unit[1])).saturating_sub(self.kerf.into())
            }
            _ => score.unsigned_abs() + self.pinned,
        }
    }

    /// A spot in the pack's cells and kinds.
    pub fn restored(&self, spot: &Spot) -> Spot {
        Spot {
            x: spot.x * self.unit[0],
            y: spot.y * self.unit[1],
            kind: self.kinds[spot.kind],
            ..*spot
        }
    }
}

impl anytime::Problem for Problem {
    type Solution = Vec<Spot>;
    type Method = Method;

    /// `None` if the spots leave out a piece that the goal needs.
    fn score(&self, spots: &Vec<Spot>) -> Option<Score> {
        let is_whole = !self.goal.needs_every_piece() || spots.len() == self.task.copies();
        is_whole.then(|| match self.goal {
            Goal::Height => -Score::from(self.task.extent(spots)[1]),
            Goal::Bins => -spots.iter().map(|spot| Score::from(spot.bin) + 1).max().unwrap_or(0),
            _ => self.task.gain(spots) as Score,
        })
    }

    /// An engine's packing replaces an equal greedy one.
    fn wins_tie(&self, new: &FoundFor<Self>, kept: Option<&FoundFor<Self>>) -> bool {
        matches!(new.method, Method::Whole(_))
            && kept.is_some_and(|kept| kept.method == Method::Greedy)
    }
}

pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
