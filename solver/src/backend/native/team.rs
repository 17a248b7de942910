//! Several threads on one formula.
//!
//! Once a solve has proved hard, the solver is copied, and each copy searches in its own way. They
//! pass each other their facts and their clauses of low glue (Hamadi, Jabbour and Sais, 2009). The
//! first to finish is the solver from then on. A copy may eliminate other variables than the rest,
//! but all its clauses follow from the formula, so the rest can take those whose variables they have.

use std::sync::Mutex;

use puzzlesat_encodings::Lit;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::Native;
use super::clauses::Kind;
use super::modes::Mode;
use super::trail::lit_at;
use super::tuning::*;
use crate::backend::Verdict;
use crate::run::{lock, scoped};
use crate::{Interrupt, Result};

/// Clauses on their way to another thread: for each its glue, its literals and [`Lit::FALSE`].
#[derive(Clone, Default)]
pub struct Mail(Vec<Lit>);

impl Mail {
    pub fn add(&mut self, lits: &[Lit], glue: u32) {
        self.0.push(lit_at(glue));
        self.0.extend(lits);
        self.0.push(Lit::FALSE);
    }
}

impl Native {
    pub(super) fn search_on_threads(&mut self) -> Result<Verdict<()>> {
        let threads = self.threads.min(1 + (MOST_COPIED / self.size()) as usize);
        if threads <= 1 {
            return Ok(self.search_to_the_end());
        }
        // Copying must be a small part of the solve.
        let worth_it_at = self.ticks + self.tuning.wait(SIMPLIFY_TICKS_PER_LITERAL * self.size());
        while self.ticks < worth_it_at {
            if let Some(verdict) = self.search(self.conflicts + self.tuning.wait(SOLO_CONFLICTS)) {
                return Ok(verdict);
            }
        }
        let (ended, stop, tuning) = (Interrupt::default(), self.limits.stop.clone(), self.tuning);
        let members: Vec<_> = (0..threads).map(|_| Mutex::new(self.clone())).collect();
        let inboxes: Vec<Mutex<Mail>> = (0..threads).map(|_| Mutex::default()).collect();
        let verdicts = scoped(threads, &ended, |number| {
            let mut member = lock(&members[number]);
            member.limits.stop = stop.until(&ended);
            member.specialise(number);
            let verdict = member.search_and_share(number, &inboxes);
            ended.raise();
            verdict
        })?;
        let winner = verdicts.iter().position(|verdict| *verdict != Verdict::GaveUp).unwrap_or(0);
        let gains: Vec<u64> =
            members.iter().map(|member| lock(member).conflicts - self.conflicts).collect();
        std::mem::swap(self, &mut lock(&members[winner]));
        self.others_conflicts += gains.iter().sum::<u64>() - gains[winner];
        (self.limits.stop, self.tuning, self.outbox) = (stop, tuning, None);
        self.enter(self.schedule.mode);
        Ok(verdicts[winner].clone())
    }

    /// Of each two threads one is focused and one is stable. The first aims at no target, which
    /// refutes sooner. Later pairs start somewhere else, and every other pair eliminates nothing.
    fn specialise(&mut self, number: usize) {
        self.backtrack(0);
        self.seed = self.seed.wrapping_add(number as u64);
        if number >= 2 {
            let mut random = ChaCha8Rng::seed_from_u64(self.seed);
            let mut order: Vec<u32> = (0..self.trail.variables() as u32).collect();
            order.shuffle(&mut random);
            for &variable in order.iter().take(order.len().isqrt()) {
                self.scores.bump(variable as usize);
            }
            self.phases.rephasings += number as u64 / 2;
        }
        if number & 2 != 0 {
            self.tuning.switch_off(Technique::Eliminate);
        }
        if number == 0 {
            self.tuning.switch_off(Technique::Target);
        }
        let is_focused = number.is_multiple_of(2);
        self.tuning.switch_off(if is_focused { Technique::Stable } else { Technique::Focused });
        self.enter(if is_focused { Mode::Focused } else { Mode::Stable });
    }

    fn search_and_share(&mut self, number: usize, inboxes: &[Mutex<Mail>]) -> Verdict<()> {
        let mut shared_facts = self.trail.facts().len();
        loop {
            self.outbox = Some(Mail::default());
            if let Some(verdict) = self.search(self.conflicts + self.tuning.wait(SHARE_CONFLICTS)) {
                return verdict;
            }
            let mut sent = self.outbox.take().unwrap_or_default();
            self.trail.facts()[shared_facts..].iter().for_each(|&fact| sent.add(&[fact], 0));
            // With many threads, each hears only a few, or it would drown in their clauses.
            let steps = (0..).map(|power| 1 << power).take_while(|&step| step < inboxes.len());
            steps
                .for_each(|step| lock(&inboxes[(number + step) % inboxes.len()]).0.extend(&sent.0));
            shared_facts = self.trail.facts().len();
            let received = std::mem::take(&mut *lock(&inboxes[number]));
            for entry in received.0.split(|&lit| lit == Lit::FALSE) {
                if let [glue, lits @ ..] = entry
                    && !lits.iter().any(|lit| self.eliminated.contains(lit.variable()))
                {
                    self.backtrack(0);
                    self.add(lits, Kind::Learnt { glue: glue.index() as u32 });
                }
            }
        }
    }
}
