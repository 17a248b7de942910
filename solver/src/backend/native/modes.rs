//! Three ways to search, and when each restarts.
//!
//! Most formulas are easy, so the solver opens with a *sprint*, which keeps few clauses and sets up
//! nothing. After that two modes take turns, for equal time (Oh, 2015). The *focused* mode restarts as
//! soon as its clauses get worse, which suits refuting. The *stable* mode restarts seldom and lets its
//! scores fade slowly, which suits finding a solution.
//!
//! Both decide by scores. Other solvers focus with a move-to-front queue, but on the formulas of
//! bench/formulas.py that took over twice as long.

use super::Native;
use super::tuning::*;
use crate::backend::luby;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Sprint,
    Focused,
    Stable,
}

#[derive(Clone, Default)]
pub struct Schedule {
    pub mode: Mode,
    /// The conflicts that solutions have added to the sprint, and those before the last solution.
    sprint_credit: u64,
    pub solved_at: u64,
    /// The focused modes so far, and the ticks when this mode began.
    rounds: u64,
    began_at: u64,
    /// In conflicts for the focused mode, and in ticks for the stable one.
    ends_at: u64,
    restarts: u64,
    restarted_at: u64,
    glues: f32,
    recent_glue: f32,
    usual_glue: f32,
    pub reduced_at: u64,
}

impl Schedule {
    pub fn note_glue(&mut self, glue: u32) {
        if self.mode == Mode::Focused {
            self.glues += 1.0;
            self.recent_glue += (glue as f32 - self.recent_glue) / self.glues.min(RECENT_WINDOW);
            self.usual_glue += (glue as f32 - self.usual_glue) / self.glues.min(USUAL_WINDOW);
        }
    }

    pub fn start_restarts(&mut self, conflicts: u64) {
        (self.restarts, self.restarted_at) = (0, conflicts);
    }
}

impl Native {
    fn sprint_end(&self) -> u64 {
        let usual = SPRINT + self.trail.variables() as u64 / VARIABLES_PER_SPRINT_CONFLICT;
        self.tuning.wait(usual + self.schedule.sprint_credit)
    }

    /// An enumeration sprints for as long as solutions come thick.
    pub(super) fn note_solution(&mut self) {
        let credit = self.schedule.sprint_credit + SPRINT_PER_SOLUTION;
        self.schedule.sprint_credit = credit.min(self.conflicts);
        self.schedule.solved_at = self.conflicts;
        self.schedule.start_restarts(self.conflicts);
        if self.schedule.mode != Mode::Sprint && self.conflicts < self.sprint_end() {
            self.enter(Mode::Sprint);
        }
    }

    pub(super) fn switch_mode_if_due(&mut self) {
        let Schedule { mode, ends_at, .. } = self.schedule;
        let is_due = match mode {
            Mode::Sprint => self.conflicts >= self.sprint_end(),
            Mode::Focused => self.conflicts >= ends_at,
            Mode::Stable => self.ticks >= ends_at,
        };
        if is_due {
            let is_stable_next = mode == Mode::Focused && self.tuning.uses(Technique::Stable)
                || !self.tuning.uses(Technique::Focused);
            self.backtrack(self.base_level());
            self.enter(if is_stable_next { Mode::Stable } else { Mode::Focused });
        }
    }

    pub(super) fn enter(&mut self, mode: Mode) {
        let schedule = &mut self.schedule;
        if mode == Mode::Focused {
            schedule.rounds += 1;
            schedule.ends_at =
                self.conflicts + self.tuning.wait(FOCUSED_CONFLICTS * schedule.rounds);
        } else {
            schedule.ends_at = self.ticks + (self.ticks - schedule.began_at);
            if !self.tuning.uses(Technique::Focused) {
                schedule.ends_at = u64::MAX;
            }
        }
        (schedule.mode, schedule.began_at) = (mode, self.ticks);
        schedule.start_restarts(self.conflicts);
    }

    pub(super) fn restart_if_due(&mut self) {
        let schedule = &self.schedule;
        let more = self.trail.variables() as u64 / VARIABLES_PER_RESTART_CONFLICT;
        let has_waited = |wait| self.conflicts - schedule.restarted_at >= self.tuning.wait(wait);
        let has_waited_luby =
            |unit| has_waited(unit) && has_waited(unit * luby(schedule.restarts + 1));
        let is_due = match schedule.mode {
            Mode::Sprint => has_waited_luby(SPRINT_RESTART + more),
            Mode::Stable => has_waited_luby(STABLE_RESTART + more),
            Mode::Focused => {
                has_waited(FOCUSED_RESTART + more)
                    && schedule.recent_glue > RESTART_MARGIN * schedule.usual_glue
            }
        };
        if is_due {
            self.schedule.restarts += 1;
            self.schedule.restarted_at = self.conflicts;
            let level = self.reusable_level();
            self.backtrack(level);
        }
    }

    /// The decisions that would be made again are kept (van der Tak, Ramos and Heule, 2011).
    fn reusable_level(&mut self) -> u32 {
        let base = self.base_level();
        let Some(next) = self.next_variable() else { return base };
        let comes_first = |&&start: &&u32| {
            let decided = self.trail.lits[start as usize].variable();
            self.schedule.mode != Mode::Sprint && self.scores.of(decided) > self.scores.of(next)
        };
        base + self.trail.starts[base as usize..].iter().take_while(comes_first).count() as u32
    }
}
