//! Splits a count into the cubes that threads, shards and journals share.
//!
//! A journal of format 1 names its cubes only by their position, so [`Format1`] is frozen: the
//! stored journals in the tests guard it. It leaves a count with few decisions in few cubes, however
//! many solutions they hold. Such a count is split further, and gets a journal of format 2, which
//! lists its cubes. Elsewhere format 1 stays, so that shards begun by any release add up.

use puzzlesat_encodings::Lit;

use super::journal::{self, Begun};
use super::{CountPlan, Identity, Shard};
use crate::Result;
use crate::propagate::State;
use crate::run::Stop;
use crate::sat::cubes::{Cube, Splitter, spread, tightest_choice};

/// Enough to balance a cluster, and few enough to list in a journal.
const CUBES: usize = 1000;
/// Bounds the work on huge models, in cubes times variables.
const WORK: usize = 50_000_000;
/// Format 1 does not split a cube with this few open decisions.
const FEW_DECISIONS: usize = 9;
/// Format 1 will do if it gives each shard this many cubes, and this many in all.
const CUBES_PER_SHARD: usize = 6;
const LEAST_CUBES: usize = 16;
/// A cube with this few open variables is counted in no time.
const FEW_VARIABLES: usize = 12;

/// Splits the cubes `starts` under `root`, which is `None` if there is no solution. With a journal
/// or a shard, the result never depends on threads or the machine. `identify` gets bytes that pin
/// the cubes down, and their number.
pub(super) fn split(
    root: Option<&State>,
    starts: Vec<Cube>,
    plan: &CountPlan,
    identify: impl Fn(&[u8], usize) -> Identity,
    stop: &Stop,
) -> Result<(Vec<Cube>, Identity)> {
    let Some(root) = root else { return Ok((Vec::new(), identify(&[], 0))) };
    let wanted = CUBES.min(WORK / root.open_variables().max(1));
    if !plan.needs_cubes() {
        let wanted = wanted.min(2 * root.open_variables());
        let cubes = spread(root, starts, wanted, &mut Balanced, stop)?;
        let identity = identify(&[], cubes.len());
        return Ok((cubes, identity));
    }
    let cubes = spread(root, starts, wanted, &mut Format1, stop)?;
    let mut bytes: Vec<u8> = spelled(&cubes).collect();
    let identity = identify(&bytes, cubes.len());
    let shard = plan.shard.unwrap_or(Shard::WHOLE);
    let enough = (CUBES_PER_SHARD * shard.of as usize).max(LEAST_CUBES).min(wanted);
    let is_known = |lit: &Lit| lit.variable() < root.index().variables;
    let journal = plan.journal.as_deref();
    let finer = match journal.and_then(journal::begun) {
        Some(Begun::Listing(listed)) if listed.iter().flatten().all(is_known) => listed,
        // If it belongs to another count, opening the journal will say so.
        Some(_) => Vec::new(),
        None if cubes.len() >= enough => Vec::new(),
        None if journal.is_some_and(|path| journal::has_sibling(path, &identity, shard)) => {
            Vec::new()
        }
        None => spread(root, cubes.clone(), wanted, &mut Balanced, stop)?,
    };
    if finer.len() <= cubes.len() {
        return Ok((cubes, identity));
    }
    // The cubes of format 1 stay in the fingerprint, as they pin down the model's variables.
    bytes.extend(spelled(&finer));
    let mut identity = identify(&bytes, finer.len());
    let numbers = |cube: &Cube| cube.iter().map(|lit| lit.to_dimacs()).collect();
    identity.listed = Some(finer.iter().map(numbers).collect());
    Ok((finer, identity))
}

fn spelled(cubes: &[Cube]) -> impl Iterator<Item = u8> {
    let numbers = cubes.iter().flat_map(|cube| cube.iter().map(|lit| lit.to_dimacs()).chain([0]));
    numbers.flat_map(i64::to_le_bytes)
}

/// Breadth first, on the decision with the fewest options. This may never change.
struct Format1;

impl Splitter for Format1 {
    fn split(&mut self, state: &mut State) -> Result<Option<Vec<Cube>>> {
        let has_many = state.open_decisions().count() > FEW_DECISIONS;
        Ok(state.smallest_decision().filter(|_| has_many).map(|decision| state.cubes_of(decision)))
    }
}

/// The cube with the most open variables first, on its tightest constraint.
struct Balanced;

impl Splitter for Balanced {
    fn split(&mut self, state: &mut State) -> Result<Option<Vec<Cube>>> {
        // Where some variables are no decisions, one solution could lie on both sides of them.
        let group = match state.index().is_complete {
            true => tightest_choice(state),
            false => state.smallest_decision(),
        };
        Ok(group
            .filter(|_| state.open_variables() > FEW_VARIABLES)
            .map(|group| state.cubes_of(group)))
    }

    fn size(&self, state: &State) -> usize {
        state.open_variables()
    }
}
