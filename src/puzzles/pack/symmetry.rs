//! The turns and mirrorings that map packings to packings, and the ways to label equal pieces.
//!
//! Turning the bin turns every piece in it. The result is a packing again only if each turned piece
//! is one that the list has and allows, so a symmetry may map some packings and not others. Of the
//! packings that map to each other, the least stands for all in a count up to symmetry.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use num_bigint::BigUint;
use puzzlesat_encodings::{Lit, Model};
use puzzlesat_solver::frontier::{self, Meanings, Pool};

use super::packing::Placed;
use super::shape::Shape;
use super::task::{Demand, Spot, Task};
use super::{Pack, Packing, encode};
use crate::puzzle::turn::Turn;

/// A symmetry of the bin, and the kind and orientation that each kind and orientation turns into.
/// Unless pieces may turn, some have no image.
pub(crate) struct Image {
    turn: Turn,
    pieces: Vec<Vec<Option<(usize, usize)>>>,
}

impl Image {
    fn of(&self, task: &Task, spot: &Spot) -> Option<Spot> {
        let shape = task.shape(spot);
        let [x, y, ..] =
            self.turn.rectangle([spot.x, spot.y, shape.width, shape.height], task.bin.size());
        let (kind, orientation) = self.pieces[spot.kind][spot.orientation]?;
        Some(Spot { x, y, kind, orientation, bin: spot.bin })
    }
}

impl Pack {
    /// The bin's symmetries, without the identity.
    pub(crate) fn images(&self, task: &Task) -> Vec<Image> {
        let mut owners: HashMap<_, Vec<(usize, usize)>> = HashMap::new();
        for (at, kind) in self.kinds.iter().enumerate() {
            for (orientation, shape) in kind.orientations.iter().enumerate() {
                owners
                    .entry((shape.clone(), kind.value, kind.material))
                    .or_default()
                    .push((at, orientation));
            }
        }
        // Where one shape belongs to two kinds, a piece must keep its freedom to turn.
        let is_shared = owners.values().any(|owners| owners.len() > 1);
        let image = |turn: Turn| {
            let pieces = self.kinds.iter().map(|kind| {
                let turned: Vec<Shape> =
                    kind.orientations.iter().map(|shape| shape.turned(turn)).collect();
                let all = Shape::sorted(turned.clone());
                let owner = |shape: Shape| {
                    let mut owners =
                        owners.get(&(shape, kind.value, kind.material))?.iter().copied();
                    owners.find(|owner| !is_shared || self.kinds[owner.0].orientations == all)
                };
                turned.into_iter().map(owner).collect()
            });
            Image { turn, pieces: pieces.collect() }
        };
        let keeps_pins = |turn: Turn| {
            self.pins.placed.iter().all(|pin| {
                let [x, y, ..] = turn.rectangle(
                    [pin.at[0], pin.at[1], pin.shape.width, pin.shape.height],
                    task.bin.size(),
                );
                let value = |placed: &Placed| self.kinds[self.pieces[placed.piece].kind].value;
                let is_image = |other: &Placed| {
                    other.at == [x, y]
                        && other.shape == pin.shape.turned(turn)
                        && value(other) == value(pin)
                };
                self.pins.placed.iter().any(is_image)
            })
        };
        let keeps_bin = |&turn: &Turn| self.bin.turned(turn) == self.bin && keeps_pins(turn);
        Turn::all()
            .skip(1)
            .filter(|&turn| task.bin.turned(turn) == task.bin)
            .filter(|turn| self.pins.placed.is_empty() || keeps_bin(turn))
            .map(image)
            .collect()
    }

    /// Whether no symmetry maps this packing to a smaller one that uses available pieces.
    pub(crate) fn is_least_image(&self, task: &Task, images: &[Image], packing: &Packing) -> bool {
        let Some(spots) = self.spots(packing) else { return true };
        images.iter().all(|image| {
            let Some(mut turned) =
                spots.iter().map(|spot| image.of(task, spot)).collect::<Option<Vec<_>>>()
            else {
                return true;
            };
            turned.sort_unstable();
            let is_available =
                |(count, demand): (u32, &Demand)| (demand.least..=demand.most).contains(&count);
            spots <= turned
                || !task.counts(&turned).into_iter().zip(&task.demands).all(is_available)
        })
    }

    /// The bin's symmetries as maps of the cell model's variables. Empty unless each of them maps
    /// every packing to a packing.
    pub(crate) fn variable_maps(&self, model: &Model) -> Vec<Vec<Lit>> {
        let task = self.task();
        let choices = || {
            (0..model.variables())
                .filter_map(|variable| model.map().choice(Lit::positive(variable)))
        };
        let variables: HashMap<(&str, Vec<usize>), Lit> = choices()
            .zip(0..)
            .map(|(choice, variable)| {
                ((choice.name(), choice.index().to_vec()), Lit::positive(variable))
            })
            .collect();
        let map = |image: &Image| {
            let kind_image = |kind: usize| {
                let target = image.pieces[kind][0]?.0;
                let is_whole = image.pieces[kind]
                    .iter()
                    .all(|piece| piece.is_some_and(|piece| piece.0 == target));
                let (from, to) = (&self.kinds[kind], &self.kinds[target]);
                (is_whole
                    && (from.copies, from.orientations.len()) == (to.copies, to.orientations.len()))
                    .then_some(target)
            };
            let kinds: Vec<usize> = (0..self.kinds.len()).map(kind_image).collect::<Option<_>>()?;
            let images = choices().map(|choice| {
                let index = match (choice.name(), choice.index()) {
                    (encode::PLACE, &[kind, orientation, bin, y, x]) => {
                        let spot = image.of(
                            &task,
                            &Spot { bin: bin as u32, y: y as u32, x: x as u32, kind, orientation },
                        )?;
                        vec![spot.kind, spot.orientation, bin, spot.y as usize, spot.x as usize]
                    }
                    (encode::EMPTY, &[bin, y, x]) => {
                        let [x, y] = image.turn.cell([x as u32, y as u32], task.frame());
                        vec![bin, y as usize, x as usize]
                    }
                    (encode::USED, &[kind, copy]) => vec![kinds[kind], copy],
                    _ => return None,
                };
                variables.get(&(choice.name(), index)).copied()
            });
            images.collect::<Option<Vec<Lit>>>()
        };
        self.images(&task).iter().map(map).collect::<Option<_>>().unwrap_or_default()
    }

    /// The symmetries and the equal copies, in terms of the cell model's placements.
    pub(crate) fn meanings(&self, model: &Model) -> Meanings {
        let task = self.task();
        let place = |lit: Lit| {
            let choice = model.map().choice(lit).filter(|choice| choice.name() == encode::PLACE)?;
            let &[kind, orientation, bin, y, x] = choice.index() else { return None };
            Some((Spot { bin: bin as u32, y: y as u32, x: x as u32, kind, orientation }, lit))
        };
        let places: BTreeMap<Spot, Lit> =
            (0..model.variables()).map(Lit::positive).filter_map(place).collect();
        let mut pools: Vec<Pool> =
            self.kinds.iter().map(|kind| Pool { lits: Vec::new(), copies: kind.copies }).collect();
        places.iter().for_each(|(spot, &lit)| pools[spot.kind].lits.push(lit));
        pools.retain(|pool| pool.copies > 1);
        let images = self.images(&task).into_iter();
        Meanings {
            images: Some(
                images.map(|image| self.on_places(&image, &task, &places, model)).collect(),
            ),
            pools: self.kinds.iter().all(|kind| !kind.is_unlimited).then_some(pools),
        }
    }

    /// A packing's image is one too if each placement has an image, and each kind gets as many
    /// copies as it allows.
    fn on_places(
        &self,
        image: &Image,
        task: &Task,
        places: &BTreeMap<Spot, Lit>,
        model: &Model,
    ) -> frontier::Image {
        let mut variables: Vec<Lit> = (0..model.variables()).map(Lit::positive).collect();
        // By kind: the placements that turn into it, and their own kinds.
        let mut sources = vec![(Vec::new(), BTreeSet::new()); self.kinds.len()];
        let (mut lost, mut targets) = (Vec::new(), vec![BTreeSet::new(); self.kinds.len()]);
        for (spot, &lit) in places {
            let target = image.of(task, spot).and_then(|target| places.get_key_value(&target));
            variables[lit.variable()] = target.map_or(Lit::FALSE, |target| *target.1);
            match target {
                None => lost.push(lit),
                Some((target, _)) => {
                    sources[target.kind].0.push(lit);
                    sources[target.kind].1.insert(spot.kind);
                    targets[spot.kind].insert(target.kind);
                }
            }
        }
        let mut condition = Vec::from_iter((!lost.is_empty()).then_some((lost, [0, 0])));
        for (kind, (lits, from)) in sources.into_iter().enumerate() {
            let Demand { least, most, .. } = task.demands[kind];
            let whole = from.iter().filter(|&&source| targets[source].len() == 1);
            let fewest: u32 = whole.map(|&source| task.demands[source].least).sum();
            let at_most: u32 = from.iter().map(|&source| task.demands[source].most).sum();
            if fewest < least || at_most > most && !self.kinds[kind].is_unlimited {
                condition.push((lits, [least, most]));
            }
        }
        condition.sort_unstable();
        frontier::Image { variables, condition }
    }

    /// In how many ways distinct copies can take the places of this packing.
    pub(crate) fn labellings(&self, packing: &Packing) -> BigUint {
        let mut left: Vec<u32> = self.kinds.iter().map(|kind| kind.copies).collect();
        let choices = self.unpinned(packing).map(|placed| {
            let left = &mut left[self.pieces[placed.piece].kind];
            std::mem::replace(left, left.saturating_sub(1))
        });
        choices.fold(BigUint::from(1u8), |ways, choices| ways * choices)
    }
}
