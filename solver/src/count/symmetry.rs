//! Counting up to symmetry, and from one member of each family of symmetric solutions (orbital
//! branching; Ostrowski, Linderoth, Rossi and Smriglio, 2011).
//!
//! The *orbit* of a literal is the set of its images. Take one exactly-one constraint and the orbits
//! of its literals, in order. Each solution has a first orbit in which one of its literals lies, and
//! so do all its images. That orbit's cube sets the orbit's leader true and all earlier orbits false.
//! It holds at least one image of every such solution, and the least of those images stands for all.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeSet, HashMap};

use puzzlesat_encodings::{Lit, Model};

use crate::propagate::{Poller, State};
use crate::run::Stop;
use crate::sat::cubes::Cube;
use crate::{Error, Result};

/// Bounds the test that the symmetries are a group, in images of variables.
const GROUP_TEST: usize = 20_000_000;

/// The symmetries that a puzzle declares.
pub struct Symmetries {
    /// The image of each variable under each symmetry but the identity.
    maps: Vec<Vec<Lit>>,
    /// The variables of the decisions, in order. The others do not tell solutions apart.
    compared: Vec<usize>,
}

impl Symmetries {
    /// `None` if the puzzle declares none. Maps that are no group would miscount, so are refused.
    pub fn new(name: &str, maps: Vec<Vec<Lit>>, model: &Model) -> Result<Option<Symmetries>> {
        let variables = model.variables();
        if maps.is_empty() {
            return Ok(None);
        }
        let fault = |why| Err(Error::Fault(format!("the symmetries of {name} {why}")));
        let fits = |map: &Vec<Lit>| {
            map.len() == variables && map.iter().all(|image| image.variable() < variables)
        };
        if !maps.iter().all(fits) {
            return fault("must give each variable of the model an image in the model");
        }
        if !is_group(&maps, variables) {
            return fault(
                "are no group: list every combination of them once, but not the identity",
            );
        }
        let mut is_decided = vec![false; variables];
        model.decisions().flatten().for_each(|option| is_decided[option.variable()] = true);
        let compared = (0..variables).filter(|&variable| is_decided[variable]).collect();
        Ok(Some(Symmetries { maps, compared }))
    }

    /// How many there are, the identity included.
    pub fn order(&self) -> usize {
        self.maps.len() + 1
    }

    /// The values of each image of a solution.
    pub fn images(&self, values: &[bool]) -> impl Iterator<Item = Vec<bool>> {
        self.maps.iter().map(move |map| map.iter().map(|image| image.holds(values)).collect())
    }

    /// Whether a solution is the least of its family, and so stands for it.
    pub fn is_least(&self, values: &[bool]) -> bool {
        self.maps.iter().all(|map| self.compare_image(map, values).is_ge())
    }

    fn compare_image(&self, map: &[Lit], values: &[bool]) -> Ordering {
        let image = self.compared.iter().map(|&variable| map[variable].holds(values));
        image.cmp(self.compared.iter().map(|&variable| values[variable]))
    }

    /// The literal, and then its images.
    fn orbit(&self, lit: Lit) -> impl Iterator<Item = Lit> {
        [lit].into_iter().chain(self.maps.iter().map(move |map| lit.renamed(map)))
    }
}

/// Whether applying one map after each of them, the identity included, gives them all again.
fn is_group(maps: &[Vec<Lit>], variables: usize) -> bool {
    let identity: Vec<Lit> = (0..variables).map(Lit::positive).collect();
    let all = || maps.iter().chain([&identity]);
    // On a board of one row, some symmetries are the same map.
    let mut copies: HashMap<&[Lit], usize> = HashMap::new();
    all().for_each(|map| *copies.entry(map).or_default() += 1);
    maps.iter().take(1 + GROUP_TEST / (maps.len() * variables).max(1)).all(|second| {
        let mut left = copies.clone();
        all().all(|first| {
            let both: Vec<Lit> = first.iter().map(|image| image.renamed(second)).collect();
            left.get_mut(&both[..]).filter(|left| **left > 0).map(|left| *left -= 1).is_some()
        })
    })
}

/// The orbits to branch on. Journals depend on which they are, and on their order.
pub struct Orbits<'s> {
    symmetries: &'s Symmetries,
    leaders: Vec<Lit>,
}

impl<'s> Orbits<'s> {
    /// Takes the constraint with the fewest orbits, and among those the one whose literals rule out
    /// the most. `None` if there is nothing to exploit.
    pub fn new(
        symmetries: &'s Symmetries,
        root: &State,
        stop: &Stop,
    ) -> Result<Option<Orbits<'s>>> {
        let (index, mut poller) = (root.index(), Poller::new(stop));
        // By literal: how many options the groups that it is in have left.
        let mut reach = vec![0u64; 2 * index.variables];
        for (at, group) in index.groups.iter().enumerate() {
            poller.spend(group.lits.len())?;
            group.lits.iter().for_each(|lit| reach[lit.index()] += u64::from(root.size(at)));
        }
        let mut last_seen_in = vec![usize::MAX; 2 * index.variables];
        let mut best: Option<((usize, _), Vec<Lit>)> = None;
        let is_decided = |lits: &[Lit]| {
            index.is_complete
                || lits.iter().all(|lit| symmetries.compared.binary_search(&lit.variable()).is_ok())
        };
        // Only the decisions are sure to be the same for all ways to write one solution.
        for group in root.open_groups().filter(|&group| is_decided(index.groups[group].lits)) {
            let members = index.groups[group].lits;
            poller.spend(members.len() * symmetries.order())?;
            // A constraint whose options are all their own images would break no symmetry.
            if root.open_options(group).all(|lit| symmetries.orbit(lit).all(|image| image == lit)) {
                continue;
            }
            members.iter().for_each(|lit| last_seen_in[lit.index()] = group);
            let is_leader = |&lit: &Lit| {
                symmetries
                    .orbit(lit)
                    .all(|image| image >= lit || last_seen_in[image.index()] != group)
            };
            let leaders: Vec<Lit> = root.open_options(group).filter(is_leader).collect();
            if best.as_ref().is_some_and(|&((fewest, _), _)| fewest < leaders.len()) {
                continue;
            }
            let weight = |&leader: &Lit| {
                symmetries.orbit(leader).collect::<BTreeSet<_>>().len() as u64
                    * reach[leader.index()]
            };
            let rank = (leaders.len(), Reverse(leaders.iter().map(weight).sum::<u64>()));
            if best.as_ref().is_none_or(|best| rank < best.0) {
                best = Some((rank, leaders));
            }
        }
        Ok(best.map(|(_, mut leaders)| {
            // The first cube bans nothing, so it goes to the leader that rules out the most.
            leaders.reverse();
            leaders.sort_by_key(|leader| Reverse(reach[leader.index()]));
            Orbits { symmetries, leaders }
        }))
    }

    pub fn cubes(&self) -> Vec<Cube> {
        let cube = |(at, &leader): (usize, &Lit)| {
            let earlier = self.leaders[..at].iter().flat_map(|&lit| self.symmetries.orbit(lit));
            earlier.map(|lit| !lit).chain([leader]).collect()
        };
        self.leaders.iter().enumerate().map(cube).collect()
    }

    /// How many solutions this one, found in one of the cubes, stands for; `None` if another does.
    pub fn family_size(&self, values: &[bool]) -> Option<u128> {
        let leader = self.leaders.iter().find(|leader| leader.holds(values))?;
        let mut stabiliser = 1;
        for map in self.symmetries.maps.iter().filter(|map| leader.renamed(map).holds(values)) {
            match self.symmetries.compare_image(map, values) {
                Ordering::Less => return None,
                Ordering::Equal => stabiliser += 1,
                Ordering::Greater => {}
            }
        }
        Some(self.symmetries.order() as u128 / stabiliser)
    }
}
