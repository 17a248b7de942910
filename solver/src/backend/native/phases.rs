//! Which value a decision tries: its phase.
//!
//! A variable gets the value that it last had, so a restart loses no solved part (Pipatsrisawat and
//! Darwiche, 2007). After the sprint the search aims at a *target* instead: the longest assignment that met no
//! conflict. Now and then it *rephases*, to look somewhere else (Biere and Fleury, 2020).

use std::ops::Range;

use puzzlesat_encodings::Lit;

use super::Native;
use super::modes::Mode;
use super::trail::Trail;
use super::tuning::{REPHASE_CONFLICTS, Technique};

/// Values for some variables.
#[derive(Clone, Default)]
struct Aim {
    values: Vec<Option<bool>>,
    /// How many literals it takes to replace them.
    length: usize,
}

impl Aim {
    fn of(&self, variable: usize) -> Option<bool> {
        *self.values.get(variable)?
    }

    fn take(&mut self, lits: &[Lit], variables: usize) {
        self.values.resize(variables, None);
        lits.iter().for_each(|lit| self.values[lit.variable()] = Some(!lit.is_negative()));
        self.length = lits.len();
    }
}

#[derive(Clone, Default)]
pub struct Phases {
    /// By variable: the value that it last had.
    pub saved: Vec<bool>,
    /// These are tried false, where there is no target.
    pinned: Range<usize>,
    preferred: Aim,
    target: Aim,
    /// Like the target, but it outlives a rephasing.
    best: Aim,
    pub rephasings: u64,
    rephased_at: u64,
    walked_at: u64,
}

impl Phases {
    pub fn new(variables: usize, pinned: Range<usize>) -> Phases {
        Phases { saved: vec![false; variables], pinned, ..Phases::default() }
    }

    pub fn prefer(&mut self, lits: &[Lit]) {
        lits.iter().for_each(|lit| self.saved[lit.variable()] = !lit.is_negative());
        for aim in [&mut self.preferred, &mut self.target, &mut self.best] {
            aim.take(lits, self.saved.len());
        }
    }

    #[inline]
    pub fn decision(&self, variable: usize, has_target: bool) -> Lit {
        let aim = if has_target { &self.target } else { &self.preferred }.of(variable);
        let value = aim.unwrap_or(self.saved[variable] && !self.pinned.contains(&variable));
        Lit::positive(variable).negated_if(!value)
    }

    /// Hears of a conflict on the trail's last level.
    pub fn note_progress(&mut self, trail: &Trail) {
        let sound = &trail.lits[..trail.starts.last().map_or(0, |&start| start as usize)];
        for aim in [&mut self.target, &mut self.best] {
            if sound.len() > aim.length {
                aim.take(sound, self.saved.len());
            }
        }
    }
}

impl Native {
    #[inline]
    pub(super) fn has_target(&self) -> bool {
        self.schedule.mode != Mode::Sprint && self.tuning.uses(Technique::Target)
    }

    pub(super) fn rephase_if_due(&mut self) {
        let wait = self.tuning.wait(REPHASE_CONFLICTS * (self.phases.rephasings + 1));
        if !self.has_target()
            || self.conflicts < self.phases.rephased_at + wait
            || !self.tuning.uses(Technique::Rephase)
        {
            return;
        }
        self.backtrack(self.base_level());
        let Phases { saved, preferred, best, rephasings, .. } = &mut self.phases;
        let mut follow = |aim: &Aim, otherwise: Option<bool>| {
            for (variable, value) in saved.iter_mut().enumerate() {
                *value = aim.of(variable).or(otherwise).unwrap_or(*value);
            }
        };
        // The best, a walk, all true; the best, a walk, all false.
        match *rephasings % 6 {
            0 | 3 => {
                follow(best, None);
                best.length = 0;
            }
            1 | 4 if self.tuning.uses(Technique::Walk) => {
                self.walk(self.ticks - self.phases.walked_at);
                self.phases.walked_at = self.ticks;
            }
            1 | 4 => {}
            turn => follow(preferred, Some(turn == 2)),
        }
        let Phases { saved, target, .. } = &mut self.phases;
        *target = Aim { values: saved.iter().copied().map(Some).collect(), length: 0 };
        self.phases.rephasings += 1;
        self.phases.rephased_at = self.conflicts;
    }
}
