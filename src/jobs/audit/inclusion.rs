//! Whether every model of the premises can be extended to one of a target formula.
//!
//! The two share their first variables, the **inputs**; the target's others are its own to choose.
//! That is a question "for all inputs, there exist", which is settled by counterexample-guided
//! refinement (Janota and Marques-Silva, 2011):
//!
//! 1. The target falls into **parts** that share no variable of their own. Inputs extend to the
//!    whole exactly if they extend to every part.
//! 2. Each part keeps **cubes** of inputs that are known to extend to it.
//! 3. A solver looks for a model of the premises outside the cubes of some part. If there is none,
//!    the inclusion is proved. If it extends to every part, it gives each a new cube. If not, it is
//!    a counterexample.
//!
//! An at-most-one over n inputs needs about n cubes, however many models the premises have. Most
//! parts never reach step 3, since propagation alone shows that their cubes are complete.

use std::collections::{BTreeMap, HashMap};

use puzzlesat_encodings::{Formula, Lit, Model, Rule};
use puzzlesat_solver::backend::{Effort, Verdict};
use puzzlesat_solver::propagate::{Poller, State};
use puzzlesat_solver::run::{Run, Stop};
use puzzlesat_solver::sat::Session;
use puzzlesat_solver::teaching::Solver;

use super::Classes;
use super::implied::Refuter;
use crate::jobs::explain::minimise;
use crate::puzzle::Result;

static OUTSIDE: Rule = Rule::new("audit", "some part is outside its cubes");

/// A part's inputs are tried one by one if there are at most this many, for at most so many cubes.
const MAX_LOCAL_INPUTS: usize = 256;
const MAX_LOCAL_CUBES: usize = 600;

struct Part<'f> {
    /// Each with its position in the target.
    clauses: Vec<(usize, &'f [Lit])>,
    cubes: Vec<Vec<Lit>>,
}

/// A model of the premises that the target forbids.
pub struct Counterexample {
    pub values: Vec<bool>,
    /// The parts that forbid it.
    parts: Vec<usize>,
}

pub struct Inclusion<'f> {
    premises: &'f Model,
    inputs: usize,
    /// Those that are not proved yet.
    parts: Vec<Part<'f>>,
}

impl<'f> Inclusion<'f> {
    /// Proves what it can by propagation. `refuter` holds the premises.
    pub fn new(
        premises: &'f Model,
        refuter: &mut Refuter,
        target: &'f Formula,
        inputs: usize,
        stop: &Stop,
    ) -> Result<Inclusion<'f>> {
        let own =
            |clause: &'f [Lit]| clause.iter().map(|lit| lit.variable()).filter(|&at| at >= inputs);
        let mut classes = Classes::new(target.variables());
        for clause in target.clauses() {
            own(clause).zip(own(clause).skip(1)).for_each(|(a, b)| classes.join(a, b));
        }
        let (mut plain, mut joined) = (Vec::new(), BTreeMap::<usize, Vec<_>>::new());
        for (position, clause) in target.clauses().enumerate() {
            match own(clause).next() {
                Some(variable) => {
                    joined.entry(classes.of(variable)).or_default().push((position, clause))
                }
                None => plain.push((position, clause)),
            }
        }
        let mut inclusion = Inclusion { premises, inputs, parts: Vec::new() };
        plain.sort_by_key(|entry| entry.1.first());
        for (position, clause) in plain {
            stop.check()?;
            if !refuter.implies(clause) {
                let cubes = clause.iter().map(|&lit| vec![lit]).collect();
                inclusion.parts.push(Part { clauses: vec![(position, clause)], cubes });
            }
        }
        for clauses in joined.into_values() {
            let Some(state) = refuter.root() else { break };
            let lits =
                clauses.iter().flat_map(|entry| entry.1).filter(|lit| lit.variable() < inputs);
            let mut open: Vec<Lit> = lits.map(|lit| Lit::positive(lit.variable())).collect();
            open.retain(|&lit| state.value(lit).is_none());
            open.sort_unstable();
            open.dedup();
            let mut part = Part { clauses, cubes: Vec::new() };
            if open.len() > MAX_LOCAL_INPUTS || !part.covers(&open, state, inputs, stop)? {
                inclusion.parts.push(part);
            }
        }
        Ok(inclusion)
    }

    pub fn is_proved(&self) -> bool {
        self.parts.is_empty()
    }

    /// Asks about all parts together. If that takes too much effort, and `is_thorough`, it asks about
    /// each alone, so that a part that is hard to prove cannot hide one that is easy to refute.
    pub fn advance(
        &mut self,
        effort: Effort,
        is_thorough: bool,
        run: &Run,
    ) -> Result<Option<Counterexample>> {
        let mut questions: Vec<_> = (0..self.parts.len()).map(|at| at..at + 1).collect();
        questions.retain(|_| is_thorough && self.parts.len() > 1);
        questions.extend((!self.is_proved()).then_some(0..self.parts.len()));
        while let Some(asked) = questions.pop() {
            run.report(None, || format!("{} parts of the formula left", self.parts.len()));
            match self.ask(asked.clone(), effort, run)? {
                Verdict::Satisfiable(found) => return Ok(Some(found)),
                Verdict::Unsatisfiable => drop(self.parts.drain(asked)),
                Verdict::GaveUp => {}
            }
            if self.is_proved() {
                break;
            }
        }
        Ok(None)
    }

    fn ask(
        &mut self,
        asked: std::ops::Range<usize>,
        effort: Effort,
        run: &Run,
    ) -> Result<Verdict<Counterexample>> {
        let mut question = self.premises.clone();
        let grid = question.grid("outside", [("part", asked.len())]);
        let outside = |part: usize| grid.lit([part - asked.start]);
        let excluding = |part: usize, cube: &[Lit]| -> Vec<Lit> {
            cube.iter().chain([&outside(part)]).map(|&lit| !lit).collect()
        };
        question.clause(OUTSIDE.at([]), asked.clone().map(outside));
        for at in asked.clone() {
            self.parts[at]
                .cubes
                .iter()
                .for_each(|cube| question.clause(OUTSIDE.at([]), excluding(at, cube)));
        }
        let mut session = Session::open(&question, None, effort, run)?;
        loop {
            let values = match session.solve()? {
                Verdict::Satisfiable(values) => values,
                Verdict::Unsatisfiable => return Ok(Verdict::Unsatisfiable),
                Verdict::GaveUp => return Ok(Verdict::GaveUp),
            };
            let (holds, mut parts) = (|lit: Lit| lit.holds(&values), Vec::new());
            for (at, part) in self.parts.iter_mut().enumerate() {
                if part.cubes.iter().any(|cube| cube.iter().copied().all(holds)) {
                    continue;
                }
                let Some(cube) = extension(&part.clauses, self.inputs, &holds, &run.stop)? else {
                    parts.push(at);
                    continue;
                };
                if asked.contains(&at) {
                    session.add_clause(&excluding(at, &cube));
                }
                part.cubes.push(cube);
            }
            if !parts.is_empty() {
                return Ok(Verdict::Satisfiable(Counterexample { values, parts }));
            }
            run.stop.check()?;
        }
    }

    /// The positions of the target's clauses that forbid it: of each part, a set with none to spare.
    pub fn blame(&self, found: &Counterexample, run: &Run) -> Result<Vec<usize>> {
        let mut blamed = Vec::new();
        for part in found.parts.iter().map(|&at| &self.parts[at]) {
            let mut kept: Vec<usize> = (0..part.clauses.len()).collect();
            let minimised = minimise(&mut kept, "clause", run, |kept| {
                let clauses: Vec<_> = kept.iter().map(|&at| part.clauses[at]).collect();
                let holds = |lit: Lit| lit.holds(&found.values);
                Ok(extension(&clauses, self.inputs, &holds, &run.stop)?.is_none())
            });
            puzzlesat_solver::run::unless_stopped(minimised)?;
            blamed.extend(kept.into_iter().map(|at| part.clauses[at].0));
        }
        blamed.sort_unstable();
        Ok(blamed)
    }
}

impl Part<'_> {
    /// Whether every way to set the `open` inputs that propagation allows extends to this part.
    fn covers(
        &mut self,
        open: &[Lit],
        state: &mut State,
        inputs: usize,
        stop: &Stop,
    ) -> Result<bool> {
        stop.check()?;
        let Some(&next) = open.iter().find(|&&lit| state.value(lit).is_none()) else {
            let holds = |lit: Lit| state.value(lit) == Some(true);
            let cube = extension(&self.clauses, inputs, &holds, stop)?;
            let extends = cube.is_some();
            self.cubes.extend(cube);
            return Ok(extends && self.cubes.len() < MAX_LOCAL_CUBES);
        };
        let mark = state.mark();
        for lit in [next, !next] {
            let is_covered = !state.assume_all(&[lit]) || self.covers(open, state, inputs, stop)?;
            state.undo(mark);
            if !is_covered {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// If the clauses can be satisfied under the inputs that hold: the inputs that this relies on.
fn extension(
    clauses: &[(usize, &[Lit])],
    inputs: usize,
    holds: &dyn Fn(Lit) -> bool,
    stop: &Stop,
) -> Result<Option<Vec<Lit>>> {
    let true_input =
        |clause: &[Lit]| clause.iter().copied().find(|&lit| lit.variable() < inputs && holds(lit));
    let mut places: HashMap<usize, Lit> = HashMap::new();
    let mut localised = |clause: &[Lit]| -> Vec<Lit> {
        let local = |lit: &Lit| {
            let next = Lit::positive(places.len());
            places.entry(lit.variable()).or_insert(next).negated_if(lit.is_negative())
        };
        clause.iter().filter(|lit| lit.variable() >= inputs).map(local).collect()
    };
    let own: Vec<Vec<Lit>> = clauses.iter().map(|entry| localised(entry.1)).collect();
    let mut solver = Solver::new(true, (0..places.len()).map(|at| !Lit::positive(at)).collect());
    let mut poller = Poller::new(stop);
    let listen = &mut |_: &Solver, _| poller.spend(places.len());
    for (own, _) in own.iter().zip(clauses).filter(|(_, entry)| true_input(entry.1).is_none()) {
        solver.add(own, listen)?;
    }
    if !solver.solve(listen)? {
        return Ok(None);
    }
    let relies = |own: &Vec<Lit>| !own.iter().any(|&lit| solver.value(lit) == Some(true));
    let relying = own.iter().zip(clauses).filter(|(own, _)| relies(own));
    let mut cube: Vec<Lit> = relying.filter_map(|(_, entry)| true_input(entry.1)).collect();
    cube.sort_unstable();
    cube.dedup();
    Ok(Some(cube))
}
