//! Partial assignments of a model, and what follows from them. Searches and cubes share this.

mod bounds;
mod index;
mod state;

pub use index::{Index, Poller};
pub use state::{Clash, State, Strength};

/// Hears the values of each solution that an engine finds, and says whether to go on.
pub type Visitor<'v> = dyn FnMut(&[bool]) -> crate::Result<std::ops::ControlFlow<()>> + 'v;

/// The places of the set bits, lowest first.
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
