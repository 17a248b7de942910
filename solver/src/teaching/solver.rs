//! DPLL (Davis, Logemann and Loveland, 1962) and CDCL (Marques-Silva and Sakallah, 1999), written
//! to be read.
//!
//! Both keep a **trail** of true literals. A **decision** guesses a literal and opens a new
//! **level**. **Unit propagation** then adds each literal that is the last hope of some clause, its
//! **reason**. A clause whose literals are all false is a **conflict**, and there the two differ:
//!
//! - DPLL goes back to the last decision that has been tried only one way, and tries the other.
//! - CDCL works out which literals led to the conflict, **learns** a clause that forbids them
//!   together, and **backjumps** to the earliest level at which that clause propagates.
//!
//! Each clause **watches** two of its literals (Moskewicz et al., 2001). While neither is false it
//! cannot propagate, so only the clauses that watch a literal are visited when it turns false.

use puzzlesat_encodings::Lit;

use crate::Result;
use crate::backend::luby;

/// Each conflict counts this much more than the one before in the choice of a variable (VSIDS).
const BUMP_GROWTH: f64 = 1.05;
/// Activities are scaled down before they can overflow.
const MAX_BUMP: f64 = 1e100;
/// CDCL first restarts after this many conflicts; the Luby sequence 1 1 2 1 1 2 4 ... multiplies it.
const RESTART_CONFLICTS: u64 = 100;
/// At a restart, learnt clauses are forgotten unless they are this recent, or this short.
const RECENT_CLAUSES: usize = 4000;
const SHORT_CLAUSE: usize = 6;

/// One thing that the solver has just done. Clauses are named by their position.
#[derive(Clone, Copy, Debug)]
pub enum Move {
    Decide(Lit),
    Propagate(Lit, usize),
    /// Nothing more can be propagated.
    Settle,
    Conflict(usize),
    Learn(usize),
    Backjump(Why),
    /// Every variable has a value, and every clause holds.
    Solution,
}

/// Why levels are undone.
#[derive(Clone, Copy, Debug)]
pub enum Why {
    /// To try the opposite of this decision.
    Flip(Lit),
    Learnt,
    Restart,
}

/// Hears each move, and ends the search by returning an error.
pub type Listener<'l> = dyn FnMut(&Solver, Move) -> Result<()> + 'l;

/// How a variable got its value.
#[derive(Clone, Copy)]
pub struct Setting {
    pub lit: Lit,
    pub level: usize,
    /// `None` for a decision.
    pub reason: Option<usize>,
}

struct Level {
    /// Where its decision stands on the trail.
    start: usize,
    /// For DPLL: whether the opposite of its decision has been tried already.
    is_flipped: bool,
}

struct Clause {
    lits: Vec<Lit>,
    watched: [Lit; 2],
    is_learnt: bool,
}

#[derive(Default)]
pub struct Solver {
    learns: bool,
    /// Every variable's first guess, in the order of deciding while no conflict says otherwise.
    guesses: Vec<Lit>,
    clauses: Vec<Clause>,
    /// By literal: the clauses that watch it.
    watchers: Vec<Vec<usize>>,
    /// By variable.
    settings: Vec<Option<Setting>>,
    trail: Vec<Lit>,
    /// The literals of the trail before this position have had their watchers visited.
    visited: usize,
    levels: Vec<Level>,
    /// A clause that was false when it was added.
    false_clause: Option<usize>,
    is_exhausted: bool,
    /// By variable: how much it took part in recent conflicts.
    activity: Vec<f64>,
    bump: f64,
    restarts: u64,
    next_restart: u64,
    pub decisions: u64,
    pub conflicts: u64,
}

impl Solver {
    /// CDCL if it `learns`, and otherwise DPLL. `guesses` has one literal of each variable.
    pub fn new(learns: bool, guesses: Vec<Lit>) -> Solver {
        Solver {
            learns,
            watchers: vec![Vec::new(); 2 * guesses.len()],
            settings: vec![None; guesses.len()],
            activity: vec![0.0; guesses.len()],
            guesses,
            bump: 1.0,
            next_restart: RESTART_CONFLICTS,
            ..Solver::default()
        }
    }

    pub fn trail(&self) -> impl Iterator<Item = Setting> {
        self.trail.iter().filter_map(|&lit| self.setting(lit))
    }

    pub fn level(&self) -> usize {
        self.levels.len()
    }

    /// How the variable of `lit` got its value, if it has one.
    pub fn setting(&self, lit: Lit) -> Option<Setting> {
        self.settings[lit.variable()]
    }

    pub fn value(&self, lit: Lit) -> Option<bool> {
        self.setting(lit).map(|setting| setting.lit == lit)
    }

    pub fn clause(&self, position: usize) -> &[Lit] {
        &self.clauses[position].lits
    }

    /// Adds a clause of the problem, at level 0.
    pub fn add(&mut self, lits: &[Lit], listen: &mut Listener) -> Result<()> {
        let position = self.store(lits.to_vec(), false);
        self.attach(position, listen)
    }

    /// Goes on to the next assignment that satisfies every clause, and says whether there is one.
    pub fn solve(&mut self, listen: &mut Listener) -> Result<bool> {
        while !self.is_exhausted {
            if let Some(conflict) = self.propagate(listen)? {
                self.conflicts += 1;
                listen(self, Move::Conflict(conflict))?;
                match self.learns {
                    true => self.learn(conflict, listen)?,
                    false => self.flip(|_| true, listen)?,
                }
            } else if self.learns && self.conflicts >= self.next_restart && self.level() > 0 {
                self.restart(listen)?;
            } else if let Some(guess) = self.next_guess() {
                self.decide(guess, false, listen)?;
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Leaves behind every assignment in which all these true literals hold. For DPLL, their
    /// variables must be settled by the first decisions, those of which `is_counted` holds.
    pub fn leave(
        &mut self,
        solution: &[Lit],
        is_counted: impl Fn(Lit) -> bool,
        listen: &mut Listener,
    ) -> Result<()> {
        if !self.learns {
            return self.flip(is_counted, listen);
        }
        self.backjump(0, Why::Restart, listen)?;
        self.add(&solution.iter().map(|&lit| !lit).collect::<Vec<_>>(), listen)
    }

    /// The open variable with the most activity; among equals, and always for DPLL, the first.
    fn next_guess(&self) -> Option<Lit> {
        let mut open = self.guesses.iter().copied().filter(|&lit| self.value(lit).is_none());
        let activity = |lit: Lit| self.activity[lit.variable()];
        match self.learns {
            true => {
                open.reduce(|best, lit| if activity(lit) > activity(best) { lit } else { best })
            }
            false => open.next(),
        }
    }

    fn decide(&mut self, lit: Lit, is_flipped: bool, listen: &mut Listener) -> Result<()> {
        self.decisions += 1;
        self.levels.push(Level { start: self.trail.len(), is_flipped });
        self.set(lit, None, listen)
    }

    fn set(&mut self, lit: Lit, reason: Option<usize>, listen: &mut Listener) -> Result<()> {
        self.settings[lit.variable()] = Some(Setting { lit, level: self.level(), reason });
        self.trail.push(lit);
        listen(self, reason.map_or(Move::Decide(lit), |reason| Move::Propagate(lit, reason)))
    }

    /// Propagates until nothing more follows, or a clause is false; then that clause.
    fn propagate(&mut self, listen: &mut Listener) -> Result<Option<usize>> {
        let mut conflict = self.false_clause.take();
        while let (None, Some(&lit)) = (conflict, self.trail.get(self.visited)) {
            self.visited += 1;
            let mut staying = Vec::new();
            for position in std::mem::take(&mut self.watchers[(!lit).index()]) {
                if conflict.is_none() && self.watch_another(position, !lit) {
                    continue;
                }
                staying.push(position);
                let [_, last] = self.clauses[position].watched;
                match self.value(last) {
                    _ if conflict.is_some() => {}
                    Some(true) => {}
                    Some(false) => conflict = Some(position),
                    None => self.set(last, Some(position), listen)?,
                }
            }
            self.watchers[(!lit).index()] = staying;
        }
        listen(self, Move::Settle).map(|()| conflict)
    }

    /// Moves a clause's watch from a false literal to one that is not, if it needs to and can.
    /// Either way, its second watch is then the one that was not `lost`.
    fn watch_another(&mut self, position: usize, lost: Lit) -> bool {
        let clause = &self.clauses[position];
        let other = clause.watched[usize::from(clause.watched[0] == lost)];
        let mut free =
            clause.lits.iter().filter(|&&lit| lit != other && self.value(lit) != Some(false));
        let found = if self.value(other) == Some(true) { None } else { free.next().copied() };
        self.clauses[position].watched = [found.unwrap_or(lost), other];
        found.inspect(|lit| self.watchers[lit.index()].push(position)).is_some()
    }

    /// DPLL's answer to a conflict: the other value of the last decision that still has one.
    fn flip(&mut self, may_flip: impl Fn(Lit) -> bool, listen: &mut Listener) -> Result<()> {
        let is_open = |level: &Level| !level.is_flipped && may_flip(self.trail[level.start]);
        let Some(level) = self.levels.iter().rposition(is_open) else {
            self.is_exhausted = true;
            return Ok(());
        };
        let decision = self.trail[self.levels[level].start];
        self.backjump(level, Why::Flip(decision), listen)?;
        self.decide(!decision, true, listen)
    }

    /// CDCL's answer to a conflict. At level 0 no decision is to blame, and it learns the empty clause.
    fn learn(&mut self, conflict: usize, listen: &mut Listener) -> Result<()> {
        self.is_exhausted = self.level() == 0;
        let lits = if self.is_exhausted { Vec::new() } else { self.analyse(conflict) };
        let earlier = lits.iter().skip(1).filter_map(|&lit| self.setting(lit));
        let level = earlier.map(|setting| setting.level).max().unwrap_or(0);
        let position = self.store(lits, true);
        listen(self, Move::Learn(position))?;
        if self.is_exhausted {
            return Ok(());
        }
        self.backjump(level, Why::Learnt, listen)?;
        self.attach(position, listen)
    }

    /// Starts from the false clause, and replaces its latest literal by that literal's reason (a
    /// step of resolution) until only one literal of this level is left. That one is the **first
    /// unique implication point**: every path from the decision to the conflict runs through it.
    /// It comes first in the result. Literals of level 0 are facts, and are left out.
    fn analyse(&mut self, conflict: usize) -> Vec<Lit> {
        let mut seen = vec![false; self.settings.len()];
        let (mut earlier, mut of_this_level) = (Vec::new(), 0);
        let (mut clause, mut at) = (conflict, self.trail.len());
        loop {
            for &lit in &self.clauses[clause].lits {
                let level = self.setting(lit).map_or(0, |setting| setting.level);
                if level > 0 && !std::mem::replace(&mut seen[lit.variable()], true) {
                    self.activity[lit.variable()] += self.bump;
                    if level == self.level() { of_this_level += 1 } else { earlier.push(lit) }
                }
            }
            at = self.trail[..at].iter().rposition(|lit| seen[lit.variable()]).unwrap_or(0);
            of_this_level -= 1;
            match self.setting(self.trail[at]).and_then(|setting| setting.reason) {
                Some(reason) if of_this_level > 0 => clause = reason,
                _ => break,
            }
        }
        self.bump *= BUMP_GROWTH;
        if self.bump > MAX_BUMP {
            self.activity.iter_mut().for_each(|activity| *activity /= MAX_BUMP);
            self.bump /= MAX_BUMP;
        }
        [vec![!self.trail[at]], earlier].concat()
    }

    /// Undoes every level above `level`.
    fn backjump(&mut self, level: usize, why: Why, listen: &mut Listener) -> Result<()> {
        let Some(&Level { start, .. }) = self.levels.get(level) else { return Ok(()) };
        self.trail.drain(start..).for_each(|lit| self.settings[lit.variable()] = None);
        self.levels.truncate(level);
        self.visited = start;
        listen(self, Move::Backjump(why))
    }

    /// Drops every decision but keeps the activities, so that an early bad guess is not for ever.
    fn restart(&mut self, listen: &mut Listener) -> Result<()> {
        self.restarts += 1;
        self.next_restart = self.conflicts + RESTART_CONFLICTS * luby(self.restarts + 1);
        let old = self.clauses.len().saturating_sub(RECENT_CLAUSES);
        for clause in &mut self.clauses[..old] {
            if clause.is_learnt && clause.lits.len() > SHORT_CLAUSE {
                clause.lits = Vec::new();
            }
        }
        for watchers in &mut self.watchers {
            watchers.retain(|&position| !self.clauses[position].lits.is_empty());
        }
        self.backjump(0, Why::Restart, listen)
    }

    fn store(&mut self, lits: Vec<Lit>, is_learnt: bool) -> usize {
        self.clauses.push(Clause { lits, watched: [Lit::FALSE; 2], is_learnt });
        self.clauses.len() - 1
    }

    /// Watches the two literals that are furthest from false, and propagates if only one is left.
    fn attach(&mut self, position: usize, listen: &mut Listener) -> Result<()> {
        let false_since = |lit: Lit| match self.setting(lit) {
            Some(setting) if setting.lit != lit => setting.level,
            _ => usize::MAX,
        };
        let mut lits = self.clauses[position].lits.clone();
        lits.sort_by_key(|&lit| (std::cmp::Reverse(false_since(lit)), lit));
        lits.dedup();
        if let [first, second, ..] = lits[..] {
            self.clauses[position].watched = [first, second];
            [first, second].iter().for_each(|lit| self.watchers[lit.index()].push(position));
        }
        lits.retain(|&lit| self.value(lit) != Some(false));
        match lits[..] {
            _ if self.false_clause.is_some() => {}
            [] => self.false_clause = Some(position),
            [last] if self.value(last).is_none() => self.set(last, Some(position), listen)?,
            _ => {}
        }
        Ok(())
    }
}
