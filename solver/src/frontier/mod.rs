//! Counts solutions without visiting them (frontier-based search; Kawahara, Inoue, Iwashita and
//! Minato, 2017).
//!
//! A *sweep* takes the model's exactly-one constraints in some order, and makes each one's choice
//! in every possible way. What the choices so far mean for the rest is little: for each constraint
//! that is begun and not finished, whether it is met, or its sum so far. That is the *state*, and
//! those constraints are the *frontier*. Partial solutions with equal states have the same
//! completions, so they merge, and their counts add up.
//!
//! The cost is the number of states, which grows exponentially with the frontier's width and not at
//! all with the count. The domino tilings of 16x16 number 10³⁰, and need 12,870 states at a time.

mod burnside;
mod layer;
mod order;
mod plan;
mod problem;
mod sweep;

use std::ops::ControlFlow;

use num_bigint::BigUint;
use puzzlesat_encodings::{Lit, Model};
use rand::RngCore;

use crate::propagate::{Index, State, Strength, Visitor};
use crate::run::{Run, unless_stopped};
use crate::{Count, Engine, Error, Result, Status};
use problem::Question;
use sweep::{Allowance, Diagram};

/// Lists of literals, each with the least and the most of them that may hold.
pub type Condition = Vec<(Vec<Lit>, [u32; 2])>;

/// A symmetry other than the identity.
pub struct Image {
    /// The image of each variable, or [`Lit::FALSE`] if it has none. A variable that only follows
    /// from others may stand for itself.
    pub variables: Vec<Lit>,
    /// What a solution must meet for its image to be one too.
    pub condition: Condition,
}

impl From<Vec<Lit>> for Image {
    fn from(variables: Vec<Lit>) -> Image {
        Image { variables, condition: Vec::new() }
    }
}

/// Literals that each use up one of some equal copies. In a labelled count, the first may take any
/// copy, the next any other, and so on.
pub struct Pool {
    pub lits: Vec<Lit>,
    pub copies: u32,
}

/// What it takes to count in the two other meanings; `None` where the puzzle lacks one.
#[derive(Default)]
pub struct Meanings {
    pub images: Option<Vec<Image>>,
    pub pools: Option<Vec<Pool>>,
}

/// The count in each meaning. Once the plain count is known, a stop leaves the others as bounds.
pub fn count(model: &Model, meanings: &Meanings, run: &Run) -> Result<Count> {
    let index = index(model, run)?;
    let root = root(model, &index)?;
    count_under(root.as_ref(), meanings, allowance(false, run), run)
}

/// The same, but `None` if the model does not suit: it has variables that are no decisions, its
/// states hardly merge, or they outgrow the memory. Also `None` if the job must stop.
pub fn try_count(model: &Model, meanings: &Meanings, run: &Run) -> Result<Option<Count>> {
    let attempt = index(model, run).and_then(|index| {
        count_under(root(model, &index)?.as_ref(), meanings, allowance(true, run), run)
    });
    match attempt {
        Err(Error::Refused(_) | Error::Stopped) => Ok(None),
        other => other.map(Some),
    }
}

fn count_under(
    root: Option<&State>,
    meanings: &Meanings,
    allowance: Allowance,
    run: &Run,
) -> Result<Count> {
    let count = match root {
        Some(root) => sweep::count(root, Question::default(), allowance, run)?,
        None => BigUint::ZERO,
    };
    let root = root.filter(|_| count != BigUint::ZERO);
    let mut status = Status::Counted;
    let mut unless_stopped_at =
        |least: BigUint, exact: Option<Result<BigUint>>| -> Result<BigUint> {
            let Some(exact) = exact else { return Ok(least) };
            Ok(unless_stopped(exact)?.unwrap_or_else(|| {
                status = Status::Stopped;
                least
            }))
        };
    let up_to_symmetry = meanings.images.as_ref().map(|images| {
        let exact = root.map(|root| burnside::families(root, images, &count, allowance, run));
        unless_stopped_at(&count / (images.len() + 1), exact)
    });
    let labelled = meanings.pools.as_ref().map(|pools| {
        let question = Question { pools, ..Question::default() };
        let allowance = Allowance { is_trial: false, ..allowance };
        let exact = root
            .filter(|_| !pools.is_empty())
            .map(|root| sweep::count(root, question, allowance, run));
        unless_stopped_at(count.clone(), exact)
    });
    let (up_to_symmetry, labelled) = (up_to_symmetry.transpose()?, labelled.transpose()?);
    Ok(Count {
        up_to_symmetry,
        labelled,
        ..Count::new(status, Engine::Frontier.name(), Some(count))
    })
}

/// Visits the solutions in the order of their ranks. `Continue` means that there are no more.
pub fn enumerate(model: &Model, run: &Run, visit: &mut Visitor) -> Result<ControlFlow<()>> {
    let index = index(model, run)?;
    let Some(diagram) = diagram(model, &index, run)? else { return Ok(ControlFlow::Continue(())) };
    let (count, mut rank) = (diagram.count(), BigUint::ZERO);
    while rank < count {
        run.stop.check()?;
        if visit(&diagram.solution(rank.clone()))?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
        rank += 1u8;
    }
    Ok(ControlFlow::Continue(()))
}

/// One solution, each as likely as any other; `None` if there is none.
pub fn draw(model: &Model, run: &Run) -> Result<Option<Vec<bool>>> {
    let index = index(model, run)?;
    let Some(diagram) = diagram(model, &index, run)? else { return Ok(None) };
    let (count, mut rng) = (diagram.count(), run.rng());
    let mut bytes = vec![0; count.bits().div_ceil(8) as usize];
    // Rejecting the ranks that are too large keeps the others equally likely.
    loop {
        rng.fill_bytes(&mut bytes);
        let rank = BigUint::from_bytes_le(&bytes);
        if rank < count {
            return Ok(Some(diagram.solution(rank)));
        }
    }
}

fn diagram<'m>(model: &Model, index: &'m Index<'m>, run: &Run) -> Result<Option<Diagram<'m>>> {
    root(model, index)?.map_or(Ok(None), |root| Diagram::new(&root, allowance(false, run), run))
}

fn allowance(is_trial: bool, run: &Run) -> Allowance {
    Allowance { bytes: run.options.memory_limit, is_trial }
}

fn index<'m>(model: &'m Model, run: &Run) -> Result<Index<'m>> {
    run.stop.check()?;
    Index::of_some(model, &run.stop, |_| true)
}

/// The model's facts with all that follows from them; `None` if they clash.
fn root<'m>(model: &Model, index: &'m Index<'m>) -> Result<Option<State<'m>>> {
    let Some(root) = State::root(index, Strength::Full)? else { return Ok(None) };
    let mut is_decided = vec![false; model.variables()];
    model.decisions().flatten().for_each(|lit| is_decided[lit.variable()] = true);
    let is_auxiliary = |&lit: &Lit| !is_decided[lit.variable()] && root.value(lit).is_none();
    if root.open_lits().any(|lit| is_auxiliary(&lit)) {
        // The last is the constraint that asked for them, and not one that only defines them.
        let mut constraints = model.constraints().iter().rev();
        let owner = constraints.find(|own| model.lits(&own.constraint).iter().any(is_auxiliary));
        let owner =
            owner.map_or("this model".to_owned(), |own| format!("\"{}\"", model.sentence(own.tag)));
        return Err(Error::refused(format!(
            "the frontier engine would count each setting of the auxiliary variables of {owner} as \
             a solution; use ‹engine sat›"
        )));
    }
    Ok(Some(root))
}
