//! Every switch and number that steers the solver. None of them can change an answer.
//!
//! Time is counted in conflicts or in *ticks*, so that a run is the same on every machine. A tick is
//! about one cache line read.

/// A part of the solver that can be switched off, to vary threads and tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    Minimise,
    Shrink,
    Focused,
    Stable,
    Target,
    Rephase,
    Walk,
    Cliques,
    Equivalences,
    Subsume,
    Eliminate,
    Vivify,
}

#[cfg(test)]
impl Technique {
    pub const ALL: [Technique; 12] = [
        Technique::Minimise,
        Technique::Shrink,
        Technique::Focused,
        Technique::Stable,
        Technique::Target,
        Technique::Rephase,
        Technique::Walk,
        Technique::Cliques,
        Technique::Equivalences,
        Technique::Subsume,
        Technique::Eliminate,
        Technique::Vivify,
    ];
}

#[derive(Clone, Copy, Default)]
pub struct Tuning {
    /// A bit for each technique that is off.
    off: u16,
    /// Every wait is halved this many times, so that tests reach all techniques on small formulas.
    pub haste: u32,
}

impl Tuning {
    #[inline]
    pub fn uses(self, technique: Technique) -> bool {
        self.off >> technique as u16 & 1 == 0
    }

    pub fn switch_off(&mut self, technique: Technique) {
        self.off |= 1 << technique as u16;
    }

    #[inline]
    pub fn wait(self, usual: u64) -> u64 {
        (usual >> self.haste).max(1)
    }
}

/// Ticks between two looks at the clock.
pub const TICKS_PER_POLL: u64 = 1 << 15;

// Modes and restarts.

/// The sprint lasts this many conflicts, and one more for so many variables.
pub const SPRINT: u64 = 2000;
pub const VARIABLES_PER_SPRINT_CONFLICT: u64 = 100;
/// Each solution of an enumeration prolongs it by this many.
pub const SPRINT_PER_SOLUTION: u64 = 300;
/// The nth focused mode lasts n times this many conflicts.
pub const FOCUSED_CONFLICTS: u64 = 2000;
/// Restarts come after this many conflicts, times the next of Luby's numbers.
pub const SPRINT_RESTART: u64 = 100;
pub const STABLE_RESTART: u64 = 100;
/// The least number of conflicts between focused restarts.
pub const FOCUSED_RESTART: u64 = 2;
/// A restart assigns every variable anew, so each of these grows by one for so many variables.
pub const VARIABLES_PER_RESTART_CONFLICT: u64 = 1000;
/// The conflicts over which recent and usual glue are averaged, and the ratio that is a restart.
pub const RECENT_WINDOW: f32 = 33.0;
pub const USUAL_WINDOW: f32 = 1e4;
pub const RESTART_MARGIN: f32 = 1.1;
/// Each conflict adds this much more to a score than the one before.
pub const SCORE_GROWTH: f32 = 1.05;
pub const STABLE_SCORE_GROWTH: f32 = 1.02;
/// The nth rephasing comes n times this many conflicts after the one before.
pub const REPHASE_CONFLICTS: u64 = 1000;

// Learnt clauses.

/// How deep minimising follows reasons.
pub const MINIMISE_DEPTH: u32 = 100;
/// The greatest glue in the first two tiers.
pub const TIER_GLUE: [u32; 2] = [2, 6];
/// The reductions that a clause of each tier outlives after it was used.
pub const TIER_LIVES: [u32; 3] = [2, 1, 0];
/// Reductions are this many conflicts apart, times the root of all conflicts.
pub const REDUCE_PER_ROOT: u64 = 12;
/// The share of the clauses without lives that a reduction forgets.
pub const FORGOTTEN_PERCENT: usize = 75;
/// A sprint keeps this many clauses, and more by this factor times the root of the conflicts since
/// the last solution. While solutions come thick, what is learnt costs more than it prunes.
pub const SPRINT_KEPT: usize = 20;
pub const SPRINT_KEPT_PER_ROOT: usize = 10;
/// Reasons that are not watched may take this many words before they are collected.
pub const LOOSE_WORDS: u64 = 1 << 12;

// Simplifying.

/// The nth simplification comes n times this many conflicts after the one before,
pub const SIMPLIFY_CONFLICTS: u64 = 2000;
/// and not before the search has spent this many ticks for each literal of the formula.
pub const SIMPLIFY_TICKS_PER_LITERAL: u64 = 10;
/// A formula with more literals is not rewritten: the passes that cannot stop would take too long.
pub const MOST_REWRITTEN: u64 = 20_000_000;
/// The ticks that a technique may spend, for a hundred of the search.
pub const CLIQUES_PERCENT: u64 = 100;
pub const SUBSUME_PERCENT: u64 = 50;
pub const ELIMINATE_PERCENT: u64 = 50;
pub const VIVIFY_LEARNT_PERCENT: u64 = 20;
pub const VIVIFY_GIVEN_PERCENT: u64 = 3;
pub const WALK_PERCENT: u64 = 5;
/// A smaller at-most-one is better off as binary clauses.
pub const LEAST_GROUP: usize = 5;
/// Subsuming and eliminating take turns this often in one simplification.
pub const ELIMINATE_ROUNDS: usize = 2;
/// No variable is eliminated that has more pairs of clauses, or makes a longer clause.
pub const MOST_PAIRS: usize = 2000;
pub const LONGEST_RESOLVENT: usize = 100;
/// The most clauses that eliminating one variable may add, in the end.
pub const MOST_GROWTH: usize = 16;
/// A walk is this many times less likely to flip a variable for each constraint that this breaks.
pub const WALK_BASE: f32 = 2.5;

// Threads.

/// Other threads join a solve after this many conflicts.
pub const SOLO_CONFLICTS: u64 = 3000;
/// Their copies of the formula have at most this many literals in all.
pub const MOST_COPIED: u64 = 50_000_000;
/// They swap clauses after this many conflicts: those of this glue or less.
pub const SHARE_CONFLICTS: u64 = 300;
pub const SHARED_GLUE: u32 = 4;
