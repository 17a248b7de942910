//! What a job can be asked for besides its plain result.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;

use puzzlesat_solver::count::{CountPlan, Shard};

use super::DimacsForm;
use crate::puzzle::{Count, Options, Outcome, Puzzle, Result, Stats};

/// What a job is asked for, where [`Options`] say how it is done. Set fields, and call the job as
/// a method; each job reads the fields that name it.
///
/// ```
/// let mut plan = puzzlesat::Plan::default();
/// plan.unique = true;
/// let solved = plan.solve(&puzzlesat::Chessboard::queens(4)?, &Default::default())?;
/// assert_eq!(solved.unique, Some(false));
/// # Ok::<(), puzzlesat::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Plan {
    /// `solve` also settles whether the solution is the only one.
    pub unique: bool,
    /// `list` shows one solution for each family that turns and mirrorings map to each other.
    pub up_to_symmetry: bool,
    /// `count` records each finished cube in this file, and resumes from it.
    pub journal: Option<PathBuf>,
    /// `count` takes only this share. [`merge`](crate::merge) adds up the shares' journals.
    pub shard: Option<Shard>,
    /// How `write_dimacs` writes the formula.
    pub form: DimacsForm,
}

impl Plan {
    /// See [`solve`](crate::solve).
    pub fn solve<P: Puzzle>(&self, puzzle: &P, options: &Options) -> Result<Outcome<P::Solution>> {
        super::solve_asking(puzzle, self.unique, options)
    }

    /// See [`count`](crate::count).
    pub fn count<P: Puzzle>(&self, puzzle: &P, options: &Options) -> Result<Count> {
        let plan = CountPlan { journal: self.journal.clone(), shard: self.shard, title: None };
        super::count_planned(puzzle, &plan, options)
    }

    /// See [`list`](crate::list).
    pub fn list<P: Puzzle>(
        &self,
        puzzle: &P,
        options: &Options,
        mut visit: impl FnMut(P::Solution) -> ControlFlow<()>,
    ) -> Result<Count> {
        super::list_some(puzzle, self.up_to_symmetry, options, &mut visit)
    }

    /// See [`write_dimacs`](crate::write_dimacs).
    pub fn write_dimacs<P: Puzzle>(
        &self,
        puzzle: &P,
        options: &Options,
        mut out: impl Write,
    ) -> Result<Stats> {
        super::dump::write_in_form(puzzle, self.form, options, &mut out)
    }
}
