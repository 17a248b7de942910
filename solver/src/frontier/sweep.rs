//! Runs a plan: forwards to count, and then backwards to tell the solutions apart by number.
//!
//! Going forwards, a state's count is the number of partial solutions that reach it, so only two
//! layers are kept. To draw a solution, all layers stay, and a backward pass gives each state its
//! number of completions instead. A rank then picks a path: at each step, the choices take up the
//! ranks in turn, each as many as it has completions.

use num_bigint::BigUint;

use super::layer::{Layer, big};
use super::plan::{Plan, Step};
use super::problem::{Problem, Question};
use crate::propagate::{Poller, State};
use crate::run::Run;
use crate::{Error, Result, Stats};

/// States between two looks at the clock and the memory.
const STATES_PER_POLL: usize = 1024;
/// Entries are numbered by a `u32`.
const MAX_STATES: usize = 1 << 31;
/// A trial allows this many states for each partial solution that the average state stands for.
/// Where few merge, visiting the solutions is faster, and takes no memory.
const STATES_PER_MERGE: f64 = 60_000.0;

/// When a sweep ends with [`Error::Stopped`], besides the job's own stop.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub bytes: usize,
    /// Whether to give up where states hardly merge.
    pub is_trial: bool,
}

/// The solutions under `root` that answer the question.
pub fn count(root: &State, question: Question, allowance: Allowance, run: &Run) -> Result<BigUint> {
    let poller = &mut Poller::new(&run.stop);
    let Some(problem) = Problem::new(root, question, poller)? else { return Ok(BigUint::ZERO) };
    let plan = Plan::new(&problem, allowance.bytes, poller)?;
    let last = forwards(&plan, allowance, None, run)?;
    // No step placed the copies that were fixed before the sweep, so their labellings come in here.
    let mut count = last.entries().map(|entry| big(entry.1)).sum::<BigUint>();
    for pool in question.pools {
        let used = pool.lits.iter().filter(|lit| lit.holds(&problem.values)).count() as u32;
        (0..used).for_each(|earlier| count *= pool.copies.saturating_sub(earlier));
    }
    Ok(count)
}

/// The layer after the last step. Those before it go to `history`, if there is one.
fn forwards(
    plan: &Plan,
    allowance: Allowance,
    mut history: Option<&mut Vec<Layer>>,
    run: &Run,
) -> Result<Layer> {
    let (mut layer, mut next) = (Layer::new(plan.words), Layer::new(plan.words));
    layer.add(&vec![0; plan.words], &[1], 1);
    let (mut kept, mut peak, mut states) = (plan.bytes, 1, 0);
    for (step, done) in plan.steps.iter().zip(0..) {
        let progress = Some((done, plan.steps.len() as u64));
        if layer.len() > STATES_PER_POLL {
            run.report(progress, || format!("{} states", layer.len()));
        }
        let room = allowance.bytes.saturating_sub(kept + layer.bytes());
        next.reset(&layer);
        // With a length that is known when compiling, the loops over words vanish.
        match plan.words {
            1 => advance(step, &layer, &mut next, &mut [0; 1], room, run),
            2 => advance(step, &layer, &mut next, &mut [0; 2], room, run),
            words => advance(step, &layer, &mut next, &mut vec![0; words], room, run),
        }?;
        std::mem::swap(&mut layer, &mut next);
        if let Some(history) = &mut history {
            kept += next.bytes();
            history.push(std::mem::replace(&mut next, Layer::new(plan.words)));
        }
        (peak, states) = (peak.max(layer.len()), states + layer.len());
        if allowance.is_trial && layer.len() == peak && !merges_enough(&layer) {
            return Err(Error::Stopped);
        }
    }
    run.record(&Stats { states: Some(states as u64), ..Stats::default() });
    Ok(layer)
}

#[inline(always)]
fn advance(
    step: &Step,
    layer: &Layer,
    next: &mut Layer,
    scratch: &mut [u64],
    room: usize,
    run: &Run,
) -> Result<()> {
    let states_per_poll =
        STATES_PER_POLL.min(1 + 64 * STATES_PER_POLL / (step.options.len() * scratch.len()));
    let mut until_poll = 0;
    for (state, count) in layer.entries() {
        if until_poll == 0 {
            // Growing the table takes half as much again, for a moment.
            if next.bytes() + next.bytes() / 2 > room || next.len() > MAX_STATES {
                return Err(Error::Stopped);
            }
            run.stop.check()?;
            until_poll = states_per_poll;
        }
        until_poll -= 1;
        step.expand(&state[..scratch.len()], scratch, |_, after, ways| {
            next.add(after, count, ways)
        });
    }
    Ok(())
}

fn merges_enough(layer: &Layer) -> bool {
    let size = |count: &[u64]| {
        count.iter().rev().fold(0.0, |high, &limb| high * 2f64.powi(64) + limb as f64)
    };
    let states = layer.len() as f64;
    states <= STATES_PER_MERGE
        || states * states
            <= STATES_PER_MERGE * layer.entries().map(|entry| size(entry.1)).sum::<f64>()
}

/// Every solution of a model, as a path through states that each know their number of completions.
/// This is a decision diagram, and any solution can be read off it by its rank.
pub struct Diagram<'m> {
    problem: Problem<'m>,
    plan: Plan<'m>,
    /// Before each step and after the last, the states that can be completed.
    layers: Vec<Layer>,
}

impl<'m> Diagram<'m> {
    /// `None` if there is no solution.
    pub fn new(root: &State<'m>, allowance: Allowance, run: &Run) -> Result<Option<Diagram<'m>>> {
        let poller = &mut Poller::new(&run.stop);
        let Some(problem) = Problem::new(root, Question::default(), poller)? else {
            return Ok(None);
        };
        let (plan, mut layers) = (Plan::new(&problem, allowance.bytes, poller)?, Vec::new());
        if forwards(&plan, allowance, Some(&mut layers), run)?.len() == 0 {
            return Ok(None);
        }
        let (mut last, mut scratch) = (Layer::new(plan.words), vec![0; plan.words]);
        last.add(&scratch, &[1], 1);
        layers.push(last);
        for (at, step) in plan.steps.iter().enumerate().rev() {
            let mut completions = Layer::new(plan.words);
            for (state, _) in layers[at].entries() {
                poller.spend(step.options.len())?;
                step.expand(state, &mut scratch, |_, after, _| {
                    layers[at + 1].get(after).inspect(|count| completions.add(state, count, 1));
                });
            }
            layers[at] = completions;
        }
        Ok(Some(Diagram { problem, plan, layers }))
    }

    pub fn count(&self) -> BigUint {
        self.layers[0].entries().map(|entry| big(entry.1)).sum()
    }

    /// The values of the solution with this rank, which is less than the count.
    pub fn solution(&self, mut rank: BigUint) -> Vec<bool> {
        let (mut state, mut scratch) = (vec![0; self.plan.words], vec![0; self.plan.words]);
        let mut is_taken = vec![false; self.problem.options];
        for (step, next) in self.plan.steps.iter().zip(&self.layers[1..]) {
            let mut chosen = None;
            step.expand(&state, &mut scratch, |choice, after, _| {
                match next.get(after).filter(|_| chosen.is_none()).map(big) {
                    Some(count) if rank < count => chosen = Some((choice, after.to_vec())),
                    Some(count) => rank -= count,
                    None => {}
                }
            });
            let Some((choice, after)) = chosen else { break };
            choice.checked_sub(1).inspect(|&at| is_taken[step.options[at] as usize] = true);
            state = after;
        }
        let variables = self.problem.option_of.iter().zip(&self.problem.values);
        variables.map(|(option, &value)| option.map_or(value, |at| is_taken[at as usize])).collect()
    }
}
