//! For each literal, the clauses that watch it.
//!
//! All lists share one array, and a list that outgrows its room moves to the end. So a formula of
//! any size takes two allocations, and a literal that nothing watches takes four bytes.

use puzzlesat_encodings::Lit;

use super::trail::lit_at;

/// Stands for the clause in the watch of a binary clause, whose other literal is the blocker.
pub const BINARY: u32 = 0;
const LEAST_ROOM: usize = 3;

#[derive(Clone, Copy)]
pub struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be read.
    pub blocker: Lit,
    pub clause: u32,
}

impl Watch {
    /// The entry before a list holds its length and its room.
    #[inline]
    pub fn head(length: usize, room: usize) -> Watch {
        Watch { blocker: lit_at(length as u32), clause: room as u32 }
    }

    #[inline]
    pub fn length(self) -> usize {
        self.blocker.index()
    }

    #[inline]
    pub fn room(self) -> usize {
        self.clause as usize
    }
}

#[derive(Clone)]
pub struct Watches {
    /// By literal: where the head of its list is. At 0 is an empty list with no room.
    pub heads: Vec<u32>,
    pub entries: Vec<Watch>,
}

impl Watches {
    pub fn new(variables: usize) -> Watches {
        Watches { heads: vec![0; 2 * variables], entries: vec![Watch::head(0, 0)] }
    }

    pub fn of(&self, lit: Lit) -> &[Watch] {
        let head = self.heads[lit.index()] as usize;
        &self.entries[head + 1..][..self.entries[head].length()]
    }

    /// Each binary clause, once.
    pub fn binaries(&self) -> impl Iterator<Item = [Lit; 2]> {
        (0..self.heads.len() as u32).map(lit_at).flat_map(|lit| {
            let is_first = move |watch: &&Watch| watch.clause == BINARY && lit < watch.blocker;
            self.of(lit).iter().filter(is_first).map(move |watch| [lit, watch.blocker])
        })
    }

    /// Lets a clause watch these two literals.
    #[inline]
    pub fn attach(&mut self, first: Lit, second: Lit, clause: u32) {
        self.push(first, Watch { blocker: second, clause });
        self.push(second, Watch { blocker: first, clause });
    }

    #[inline(always)]
    pub fn push(&mut self, lit: Lit, watch: Watch) {
        let mut head = self.heads[lit.index()] as usize;
        let length = self.entries[head].length();
        if length == self.entries[head].room() {
            head = self.grow(lit);
        }
        self.entries[head].blocker = lit_at(length as u32 + 1);
        self.entries[head + 1 + length] = watch;
    }

    #[cold]
    fn grow(&mut self, lit: Lit) -> usize {
        let (old, new) = (self.heads[lit.index()] as usize, self.entries.len());
        let length = self.entries[old].length();
        let room = (2 * length + 1).max(LEAST_ROOM);
        self.entries.extend_from_within(old..=old + length);
        self.entries.resize(new + 1 + room, Watch::head(0, 0));
        self.entries[new] = Watch::head(length, room);
        self.heads[lit.index()] = u32::try_from(new).expect("too many clauses");
        new
    }

    /// Drops the watches of this clause and of all later ones from the list of `lit`.
    pub fn detach_from(&mut self, lit: Lit, clause: u32) {
        let head = self.heads[lit.index()] as usize;
        let length = self.entries[head].length();
        let (list, mut kept) = (&mut self.entries[head + 1..][..length], 0);
        for at in 0..length {
            let watch = list[at];
            list[kept] = watch;
            kept += usize::from(watch.clause < clause);
        }
        self.entries[head].blocker = lit_at(kept as u32);
    }
}
