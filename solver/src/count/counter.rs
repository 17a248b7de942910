//! Counts a model's solutions one by one, each checked, in every meaning that its puzzle has.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use num_bigint::BigUint;
use puzzlesat_encodings::{Lit, Model};
use rust_decimal::Decimal;

use super::split::split;
use super::symmetry::{Orbits, Symmetries};
use super::{CountPlan, Identity, Tally, count_cubes};
use crate::frontier::{Image, Meanings};
use crate::propagate::{Index, State, Strength};
use crate::run::Run;
use crate::sat::Enumerator;
use crate::search::Search;
use crate::{Count, Error, Result, Stats};

/// What a count must know beyond the model.
pub struct Checker<'a> {
    /// The kind of puzzle, as one word.
    pub name: &'a str,
    /// Text that identifies the instance in a journal.
    pub instance: &'a (dyn Fn() -> String + Sync),
    /// The image of each variable under each symmetry but the identity.
    pub symmetries: &'a (dyn Fn() -> Vec<Vec<Lit>> + Sync),
    /// For the frontier engine, where the symmetries do not say it all.
    pub meanings: &'a (dyn Fn() -> Option<Meanings> + Sync),
    /// Checks a solution without the model. The flag asks for [`Checked::is_least`].
    pub check: &'a (dyn Fn(&[bool], bool) -> Result<Checked> + Sync),
    /// Whether `check` can tell the least of a family.
    pub knows_least: bool,
    /// Whether `check` gives labellings.
    pub is_labelled: bool,
    /// Whether the count stays with blocking clauses unless another engine is asked for.
    pub prefers_sat: bool,
}

/// What a checker says of a solution that it accepts.
pub struct Checked {
    /// Whether it is the one that stands for its turned and mirrored images.
    pub is_least: bool,
    /// In how many ways it can be told apart once every copy of a piece is distinct.
    pub labellings: Option<BigUint>,
}

pub(super) struct Counter<'a> {
    checker: &'a Checker<'a>,
    model: &'a Model,
    /// What tells the least of a family if the checker cannot. They are tried on the first solution.
    declared: Option<Symmetries>,
    are_tried: AtomicBool,
}

impl Checker<'_> {
    fn declared(&self, model: &Model) -> Result<Option<Symmetries>> {
        Symmetries::new(self.name, (self.symmetries)(), model)
    }

    pub(super) fn frontier_meanings(&self, model: &Model) -> Result<Meanings> {
        if let Some(meanings) = (self.meanings)() {
            return Ok(meanings);
        }
        let has_families = self.declared(model)?.is_some() || self.knows_least;
        let images = || (self.symmetries)().into_iter().map(Image::from).collect();
        Ok(Meanings { images: has_families.then(images), pools: None })
    }
}

impl<'a> Counter<'a> {
    pub fn new(checker: &'a Checker<'a>, model: &'a Model) -> Result<Self> {
        let declared = if checker.knows_least { None } else { checker.declared(model)? };
        Ok(Counter { checker, model, declared, are_tried: AtomicBool::new(false) })
    }

    fn has_families(&self) -> bool {
        self.checker.knows_least || self.declared.is_some()
    }

    pub fn zero(&self) -> Tally {
        Tally {
            count: 0,
            up_to_symmetry: self.has_families().then_some(0),
            labelled: self.checker.is_labelled.then(BigUint::default),
        }
    }

    /// Checks and counts a solution. One from a cube of `orbits` counts for its whole family.
    pub fn add(
        &self,
        tally: &mut Tally,
        orbits: Option<&Orbits>,
        values: &[bool],
    ) -> Result<ControlFlow<()>> {
        let Some(weight) = orbits.map_or(Some(1), |orbits| orbits.family_size(values)) else {
            return Ok(ControlFlow::Continue(()));
        };
        let Checked { is_least, labellings } = (self.checker.check)(values, orbits.is_none())?;
        let mut is_new_family = orbits.is_some() || is_least;
        if let Some(symmetries) = &self.declared {
            let are_tried = &self.are_tried;
            if !are_tried.load(Ordering::Relaxed) && !are_tried.swap(true, Ordering::Relaxed) {
                self.check_images(symmetries, values)?;
            }
            is_new_family = is_new_family || symmetries.is_least(values);
        }
        tally.add(&Tally {
            count: weight,
            up_to_symmetry: self.has_families().then_some(is_new_family.into()),
            labelled: labellings.map(|ways| ways * weight),
        });
        Ok(ControlFlow::Continue(()))
    }

    fn check_images(&self, symmetries: &Symmetries, values: &[bool]) -> Result<()> {
        let is_lost = |image: Vec<bool>| (self.checker.check)(&image, false).is_err();
        match symmetries.images(values).position(is_lost) {
            None => Ok(()),
            Some(at) => Err(Error::Fault(format!(
                "symmetry {} of {} maps a solution to one that the checker rejects",
                at + 1,
                self.checker.name
            ))),
        }
    }

    /// Counts the plan's share of the cubes on all threads, with the job's engine.
    pub fn count_in_cubes(
        &self,
        objective: Option<Decimal>,
        plan: &CountPlan,
        run: &Run,
    ) -> Result<Count> {
        let (model, engine) = (self.model, run.options.engine);
        let index = Index::new(model, &run.stop)?;
        let root = State::root(&index, Strength::Full)?;
        let symmetries = self.checker.declared(model)?;
        let orbits = match (&symmetries, &root) {
            (Some(symmetries), Some(root)) => Orbits::new(symmetries, root, &run.stop)?,
            _ => None,
        };
        let starts = orbits.as_ref().map_or(vec![Vec::new()], Orbits::cubes);
        let identify = |bytes: &[u8], cubes| {
            let mut identity = Identity::new(
                self.checker.name,
                self.checker.instance,
                plan,
                bytes.iter().copied(),
                cubes,
                &self.zero(),
            );
            identity.objective = objective;
            identity
        };
        let (cubes, identity) = split(root.as_ref(), starts, plan, identify, &run.stop)?;

        let search = (!engine.is_sat()).then(|| Search::new(model, run)).transpose()?;
        let enumerator = Enumerator::new(model, run)?;
        let worker = || (root.clone(), enumerator.clone());
        let (tally, status) =
            count_cubes(&identity, plan, run, worker, |run, (state, enumerator), cube, tally| {
                let cube = &cubes[cube];
                let visit = &mut |values: &[bool]| self.add(tally, orbits.as_ref(), values);
                if let Some(search) = &search {
                    return search.run(cube, run, (), visit).map(drop);
                }
                let Some((state, root)) = state.as_mut().zip(root.as_ref()) else { return Ok(()) };
                state.undo(root.mark());
                if state.assume_all(cube) {
                    enumerator.run(state, run, visit).map(drop)
                } else {
                    Ok(())
                }
            })?;
        let order = symmetries.as_ref().filter(|_| orbits.is_some()).map_or(1, Symmetries::order);
        run.record(&Stats::of_split(cubes.len(), order));
        Ok(tally
            .into_count(status, if engine.is_sat() { enumerator.method() } else { engine.name() }))
    }
}
