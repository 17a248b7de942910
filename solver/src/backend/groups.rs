//! At-most-ones that a solver keeps whole.
//!
//! A group of n literals stands for n(n-1)/2 pairwise clauses, and none of them is stored. When a
//! member turns true, the other members are set false. If conflict
//! analysis asks why, that member is the reason: that is the one pairwise clause which was needed.
//! Propagation is that of the pairwise encoding, in linear memory.

use puzzlesat_encodings::Lit;

use crate::Result;
use crate::propagate::Poller;
use crate::run::Stop;

#[derive(Clone, Default)]
pub struct Groups {
    /// The members of all groups in a row, and where each group ends.
    members: Vec<Lit>,
    ends: Vec<u32>,
    /// For each variable in a row, its groups: twice the group, plus one if it is negated there.
    /// Filing by variable and not by literal halves `starts`.
    filed: Vec<u32>,
    starts: Vec<u32>,
    /// Whether any member is positive, and whether any is negative. Mostly they have one sign, and
    /// most true literals have the other.
    has_sign: [bool; 2],
}

impl Groups {
    pub fn add(&mut self, lits: &[Lit]) {
        self.members.extend(lits);
        self.ends.push(self.members.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The members of all groups together.
    pub fn all_members(&self) -> &[Lit] {
        &self.members
    }

    #[inline]
    pub fn members(&self, group: usize) -> &[Lit] {
        let start = group.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.members[start as usize..self.ends[group] as usize]
    }

    /// Files the groups under their variables, by a counting sort. Returns whether any was new.
    pub fn file(&mut self, variables: usize, stop: &Stop) -> Result<bool> {
        if self.filed.len() == self.members.len() {
            return Ok(false);
        }
        let (mut starts, mut poller) = (vec![0u32; variables + 2], Poller::new(stop));
        for member in &self.members {
            poller.spend(0)?;
            starts[member.variable() + 2] += 1;
            self.has_sign[usize::from(member.is_negative())] = true;
        }
        for at in 2..starts.len() {
            starts[at] += starts[at - 1];
        }
        let mut filed = vec![0; self.members.len()];
        for group in 0..self.len() {
            poller.spend(self.members(group).len())?;
            for member in self.members(group) {
                let next = &mut starts[member.variable() + 1];
                filed[*next as usize] = 2 * group as u32 + u32::from(member.is_negative());
                *next += 1;
            }
        }
        (self.filed, self.starts) = (filed, starts);
        Ok(true)
    }

    /// The groups that `lit` was filed under.
    #[inline]
    pub fn of(&self, lit: Lit) -> impl Iterator<Item = usize> {
        let sign = usize::from(lit.is_negative());
        let entries = match self.starts.get(lit.variable()..).filter(|_| self.has_sign[sign]) {
            Some(&[start, end, ..]) => &self.filed[start as usize..end as usize],
            _ => &[],
        };
        entries
            .iter()
            .map(|&entry| entry as usize)
            .filter(move |entry| entry & 1 == sign)
            .map(|entry| entry / 2)
    }

    /// The members of `group` that must be false once `chosen` is true. A literal that stands in
    /// it twice is its own rival.
    #[inline]
    pub fn rivals(&self, group: usize, chosen: Lit) -> impl Iterator<Item = Lit> {
        let mut has_met_itself = false;
        let members = self.members(group).iter().copied();
        members
            .filter(move |&member| member != chosen || std::mem::replace(&mut has_met_itself, true))
    }
}
