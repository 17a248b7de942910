//! Closes the gap from the side of packings.
//!
//! No one method is best on all instances, so those that apply take turns, in slices of some tens
//! of milliseconds. Slices are counted in work and not in time, so that one thread always gives the
//! same answer. Under the SAT engine, only the solver's windows get a turn.

use puzzlesat_solver::anytime::{Evidence, Score};
use puzzlesat_solver::backend::Verdict;
use puzzlesat_solver::run::Run;
use rand_chacha::ChaCha8Rng;

use super::beam::Beam;
use super::heuristic::LocalSearch;
use super::method::Method;
use super::problem::Incumbent;
use super::windows::Window;
use crate::puzzle::{Engine, Result};
use crate::puzzles::pack::Goal;
use crate::puzzles::pack::task::{Spot, Task};
use crate::puzzles::pack::tiling::Tiler;

/// The pieces that local search looks at in one slice.
const LOCAL_WORK: usize = 6_000_000;
/// The windows drawn in one slice, and how many of them may reach the solver.
const WINDOWS: usize = 60;
const SOLVED_WINDOWS: usize = 2;
/// The slices before a tiler joins in, which leaves easy tilings to the solver.
const HEAD_START: u64 = 2;

pub struct Improver<'s> {
    incumbent: &'s Incumbent<'s>,
    slices: u64,
    /// The score that local search and the windows aim at.
    aim: Option<Score>,
    /// Slices since the last success; the aim gets more modest with each.
    failures: u32,
    local: Option<LocalSearch>,
    beam: Option<Beam<'s>>,
    /// With the bound that it tries to reach.
    tiler: Option<(Score, Option<Tiler>)>,
    /// The partial packing that the windows work on.
    draft: Vec<Spot>,
    rng: ChaCha8Rng,
}

impl<'s> Improver<'s> {
    pub fn new(incumbent: &'s Incumbent<'s>, run: &Run) -> Improver<'s> {
        let (slices, aim, failures, local, beam, tiler, draft) = Default::default();
        Improver { incumbent, slices, aim, failures, local, beam, tiler, draft, rng: run.rng() }
    }

    /// Does one slice of work.
    pub fn improve(&mut self, run: &Run) -> Result<()> {
        run.stop.check()?;
        self.slices += 1;
        let is_auto = run.options.engine == Engine::Auto;
        let task = self.take_aim(is_auto);
        if is_auto && self.search_locally(&task, run) {
            self.failures = self.failures.saturating_sub(1);
            return Ok(());
        }
        self.failures = self.failures.saturating_add(1);
        self.repack_windows(&task, run)?;
        if is_auto {
            self.search_beam(run)?;
        }
        if is_auto && self.slices > HEAD_START {
            self.tile(run)?;
        }
        Ok(())
    }

    /// The question to work on. A strip may be far above its bound, so there the aim leaps ahead.
    fn take_aim(&mut self, has_local_search: bool) -> Task {
        let (problem, now) = (self.incumbent.problem, self.incumbent.standing());
        let leap = match problem.goal {
            Goal::Height => (now.bound - now.score) >> self.failures.saturating_add(1).min(62),
            _ => 0,
        };
        let aim = now.bound.min(now.score + leap.max(1));
        let task = problem.question(aim);
        if self.aim.replace(aim) != Some(aim) {
            // Local search makes a better draft than a packing with its last pieces cut off.
            let start = now.found.filter(|_| problem.goal.maximises() || !has_local_search);
            self.draft = start.map(|found| found.solution).unwrap_or_default();
            self.draft.retain(|spot| {
                spot.bin < task.bins && spot.y + task.shape(spot).height <= task.bin.height
            });
        }
        task
    }

    /// Returns whether it reached the aim.
    fn search_locally(&mut self, task: &Task, run: &Run) -> bool {
        let local = self.local.get_or_insert_with(|| LocalSearch::new(task.clone()));
        local.retarget(task.clone());
        let work_per_step = match task.is_rectangular() {
            true => task.copies() * task.copies().min(400),
            false => 20 * task.room() as usize,
        };
        let is_reached =
            local.climb(LOCAL_WORK / (work_per_step + 200) + 1, &mut self.rng, &run.stop);
        if is_reached {
            self.incumbent.offer(local.best.clone(), Method::LocalSearch);
        } else if task.gain(&local.best) > task.gain(&self.draft) {
            self.draft = local.best.clone();
        }
        is_reached
    }

    fn repack_windows(&mut self, task: &Task, run: &Run) -> Result<()> {
        let mut solved = 0;
        for _ in 0..WINDOWS {
            run.stop.check()?;
            let Some((window, freed)) = Window::around_a_gap(task, &self.draft, &mut self.rng)
            else {
                continue;
            };
            if let Some(placed) = window.solve(self.incumbent.problem.encoding, run)? {
                self.draft.retain(|spot| !freed.contains(spot));
                self.draft.extend(placed);
                self.incumbent.offer(self.draft.clone(), Method::SatWindows);
            }
            solved += 1;
            if solved == SOLVED_WINDOWS {
                break;
            }
        }
        Ok(())
    }

    fn search_beam(&mut self, run: &Run) -> Result<()> {
        let incumbent = self.incumbent;
        if self.beam.is_none() && incumbent.problem.goal.maximises() {
            self.beam = Beam::new(&incumbent.problem.task, &mut self.rng);
        }
        let Some(beam) = &mut self.beam else { return Ok(()) };
        beam.advance(&run.stop, |spots| _ = incumbent.offer(spots.to_vec(), Method::BeamSearch))
    }

    /// Asks whether the bound can be reached, if that is a matter of tiling.
    fn tile(&mut self, run: &Run) -> Result<()> {
        let bound = self.incumbent.bound();
        if self.tiler.as_ref().is_none_or(|&(aim, _)| aim != bound) {
            self.tiler = Some((bound, Tiler::new(&self.incumbent.problem.question(bound), run)?));
        }
        let Some((_, Some(tiler))) = &mut self.tiler else { return Ok(()) };
        let method = match tiler {
            Tiler::Valleys(_) => Method::ValleySearch,
            Tiler::Cover { .. } => Method::Whole(Engine::ExactCover),
        };
        // A tiler is asked about area, so its packing may fall short of the bound's score.
        match tiler.advance(run)? {
            Verdict::Satisfiable(spots) => _ = self.incumbent.offer(spots, method),
            Verdict::Unsatisfiable => self.incumbent.limit(bound - 1, Evidence::searched(method)),
            Verdict::GaveUp => {}
        }
        Ok(())
    }
}
