//! The states after one step of a sweep, each with its count.

use num_bigint::BigUint;

/// A hash table from states to big integers, with no allocation per entry.
pub struct Layer {
    /// The words of a state.
    words: usize,
    /// The words of a count, least significant first. All counts widen together.
    limbs: usize,
    /// Each state followed by its count, in the order of arrival.
    entries: Vec<u64>,
    len: usize,
    /// Open addressing: an entry's number plus one, or 0. At most half are in use.
    slots: Vec<u32>,
}

impl Layer {
    pub fn new(words: usize) -> Layer {
        Layer { words, limbs: 1, entries: Vec::new(), len: 0, slots: vec![0; 8] }
    }

    /// Empties the table, with room for about as many entries as `like` has.
    pub fn reset(&mut self, like: &Layer) {
        (self.limbs, self.len) = (like.limbs, 0);
        self.entries.clear();
        self.slots.clear();
        self.slots.resize((2 * like.len + 8).next_power_of_two(), 0);
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        8 * self.entries.len() + 4 * self.slots.len()
    }

    /// Each state with its count.
    pub fn entries(&self) -> impl Iterator<Item = (&[u64], &[u64])> {
        self.entries.chunks_exact(self.words + self.limbs).map(|entry| entry.split_at(self.words))
    }

    pub fn get(&self, state: &[u64]) -> Option<&[u64]> {
        let number = self.slots[self.slot_of(state)].checked_sub(1)? as usize;
        Some(&self.entries[number * (self.words + self.limbs) + self.words..][..self.limbs])
    }

    /// Adds `factor` times `count` to a state's count.
    #[inline(always)]
    pub fn add(&mut self, state: &[u64], count: &[u64], factor: u64) {
        let slot = self.slot_of(state);
        if self.slots[slot] == 0 {
            state.iter().for_each(|&word| self.entries.push(word));
            (0..self.limbs).for_each(|_| self.entries.push(0));
            self.len += 1;
            self.slots[slot] = self.len as u32;
        }
        let number = self.slots[slot] as usize - 1;
        let (mut carry, mut limb) = (0, 0);
        while limb < count.len() || carry != 0 {
            if limb == self.limbs {
                self.widen();
            }
            let word = &mut self.entries[number * (self.words + self.limbs) + self.words + limb];
            let more = u128::from(count.get(limb).copied().unwrap_or(0)) * u128::from(factor);
            let sum = u128::from(*word) + more + carry;
            (*word, carry, limb) = (sum as u64, sum >> 64, limb + 1);
        }
        if 2 * self.len > self.slots.len() {
            self.grow();
        }
    }

    /// The slot that holds a state, or the free one where it belongs.
    #[inline(always)]
    fn slot_of(&self, state: &[u64]) -> usize {
        let mix = |hash: u64, word: &u64| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            (product >> 64) as u64 ^ product as u64
        };
        let mask = self.slots.len() - 1;
        let mut slot = mix(state.iter().fold(0, mix), &0) as usize & mask;
        while let Some(number) = self.slots[slot].checked_sub(1) {
            let known = &self.entries[number as usize * (self.words + self.limbs)..];
            if state.iter().zip(known).all(|(a, b)| a == b) {
                break;
            }
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![0; 2 * self.slots.len()];
        for number in 0..self.len {
            let slot =
                self.slot_of(&self.entries[number * (self.words + self.limbs)..][..self.words]);
            self.slots[slot] = number as u32 + 1;
        }
    }

    #[cold]
    fn widen(&mut self) {
        let stride = self.words + self.limbs;
        self.entries.resize(self.len * (stride + 1), 0);
        for number in (0..self.len).rev() {
            self.entries.copy_within(number * stride..(number + 1) * stride, number * (stride + 1));
            self.entries[number * (stride + 1) + stride] = 0;
        }
        self.limbs += 1;
    }
}

pub fn big(count: &[u64]) -> BigUint {
    count.iter().rev().fold(BigUint::ZERO, |high, &limb| (high << 64u8) + limb)
}
