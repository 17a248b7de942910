//! Unit propagation, where the solver spends most of its time.
//!
//! A clause can only force something once all but one of its literals are false. So it watches two
//! that are not, its first two, and is looked at only when one of those falls (Moskewicz et al.,
//! 2001). A true member of an at-most-one makes the other members false.

use puzzlesat_encodings::Lit;

use super::Native;
use super::clauses::{HEADER, RESUME};
use super::trail::{Reason, lit_at};
use super::watches::{BINARY, Watch};

/// A group is read in parts of this size.
const PART: usize = 32;

impl Native {
    /// Sets all that follows. On a conflict it returns false, with the false clause in `conflict`.
    pub(super) fn propagate(&mut self) -> bool {
        while let Some(&lit) = self.trail.lits.get(self.propagated) {
            self.propagated += 1;
            if !self.exclude_rivals(lit) || !self.visit_watches(!lit) {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn exclude_rivals(&mut self, lit: Lit) -> bool {
        let Native { groups, trail, ticks, .. } = self;
        for group in groups.of(lit) {
            let members = groups.members(group);
            *ticks += 1 + members.len() as u64 / 4;
            let mut has_met_itself = false;
            for part in members.chunks(PART) {
                // Which members are false cannot be predicted, so they are sifted without a branch.
                let mut left = 0u32;
                for (at, &member) in part.iter().enumerate() {
                    left |= u32::from(!trail.is_false(member)) << at;
                }
                while left != 0 {
                    let member = part[left.trailing_zeros() as usize];
                    left &= left - 1;
                    if trail.is_open(member) {
                        trail.assign(!member, Reason::AtMostOne(!lit));
                    } else if trail.is_true(member)
                        && (member != lit || std::mem::replace(&mut has_met_itself, true))
                    {
                        self.conflict.clear();
                        self.conflict.extend([!lit, !member]);
                        return false;
                    }
                }
            }
        }
        true
    }

    /// Finds a new watch for each clause that watched `fallen`, or sets its last literal.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn visit_watches(&mut self, fallen: Lit) -> bool {
        let Native { watches, clauses, trail, .. } = self;
        let head = watches.heads[fallen.index()] as usize;
        let length = watches.entries[head].length();
        self.ticks += 1 + length as u64 / 8;
        if length == 0 {
            return true;
        }
        let (mut next, mut kept, end) = (head + 1, head + 1, head + 1 + length);
        let mut conflict = None;
        // SAFETY: Three invariants keep every index in bounds.
        // - `kept <= next <= end`, and a list lies within `entries`, which only grows here. This list
        //   does not move, since a false literal gets no new watch.
        // - A watch that is not binary names a whole clause of the arena, of three literals or more,
        //   whose `RESUME` is the place of one of them. Whatever moves clauses renews their watches.
        // - Every stored literal has a value: `normalise` has looked it up, with a check.
        // With debug assertions on, as in fuzzing, each of these accesses is checked.
        unsafe {
            while next < end {
                let watch = *watches.entries.get_unchecked(next);
                *watches.entries.get_unchecked_mut(kept) = watch;
                (next, kept) = (next + 1, kept + 1);
                let value = |lit: Lit| *trail.values.get_unchecked(lit.index());
                let blocker = value(watch.blocker);
                if blocker > 0 {
                    continue;
                }
                if watch.clause == BINARY {
                    if blocker < 0 {
                        conflict = Some(watch);
                        break;
                    }
                    trail.assign(watch.blocker, Reason::Binary(fallen));
                    continue;
                }
                self.ticks += 1;
                let start = watch.clause as usize;
                let size = clauses.words.get_unchecked(start).index();
                let words = clauses.words.get_unchecked_mut(start..start + HEADER + size);
                let (header, lits) = words.split_at_mut_unchecked(HEADER);
                let pair = lits.get_unchecked(0).index() ^ lits.get_unchecked(1).index();
                let partner = lit_at((pair ^ fallen.index()) as u32);
                let partner_value = value(partner);
                if partner_value > 0 {
                    watches.entries.get_unchecked_mut(kept - 1).blocker = partner;
                    continue;
                }
                let resume = header[RESUME].index();
                let is_free = |&at: &usize| value(*lits.get_unchecked(at)) >= 0;
                let found = (resume..size).find(is_free).or_else(|| (2..resume).find(is_free));
                *lits.get_unchecked_mut(0) = partner;
                *lits.get_unchecked_mut(1) = fallen;
                if let Some(at) = found {
                    header[RESUME] = lit_at(at as u32);
                    let free = std::mem::replace(lits.get_unchecked_mut(at), fallen);
                    *lits.get_unchecked_mut(1) = free;
                    watches.push(free, Watch { blocker: partner, clause: watch.clause });
                    kept -= 1;
                } else if partner_value == 0 {
                    trail.assign(partner, Reason::Clause(watch.clause));
                } else {
                    conflict = Some(watch);
                    break;
                }
            }
        }
        if conflict.is_some() {
            watches.entries.copy_within(next..end, kept);
            kept += end - next;
        }
        watches.entries[head].blocker = lit_at((kept - head - 1) as u32);
        let Some(watch) = conflict else { return true };
        self.conflict.clear();
        if watch.clause == BINARY {
            self.conflict.extend([fallen, watch.blocker]);
        } else {
            self.conflict.extend_from_slice(clauses.lits(watch.clause));
            self.note_use(watch.clause);
        }
        false
    }
}
