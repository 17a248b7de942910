//! Bounds propagation for a guarded comparison of a sum of integers.
//!
//! The values that each integer has left give the sum a least and a greatest total. If nothing in
//! between is allowed, the guard must fail. If the guard holds, a value goes when no total that it
//! leaves possible is allowed. With one integer open that is exact, so `!=` prunes too.

use puzzlesat_encodings::{Lit, Tabulated};

use super::State;

/// The literals that must hold in `state`, or `None` if the comparison is broken.
pub fn consequences(comparison: &Tabulated, state: &State) -> Option<Vec<Lit>> {
    let guard = &comparison.guard;
    if guard.iter().any(|&lit| state.value(lit) == Some(false)) {
        return Some(Vec::new());
    }
    let ranges: Option<Vec<_>> = comparison.terms.iter().map(|term| range(term, state)).collect();
    // An integer with no value left is the fault of its own exactly-one, which says so better.
    let Some(ranges) = ranges else { return Some(Vec::new()) };
    let (low, high) = ranges.iter().fold((0, 0), |sum, range| (sum.0 + range.0, sum.1 + range.1));
    let mut open_guards = guard.iter().filter(|&&lit| state.value(lit).is_none());
    match (comparison.allows_some(low, high), open_guards.next(), open_guards.next()) {
        (false, None, _) => None,
        (false, Some(&last), None) => Some(vec![!last]),
        (true, None, _) => {
            let mut follow = Vec::new();
            for (term, (least, most)) in comparison.terms.iter().zip(ranges) {
                let fails =
                    |value| !comparison.allows_some(low - least + value, high - most + value);
                let open = term.iter().filter(|option| state.value(option.1).is_none());
                follow.extend(open.filter(|option| fails(option.0)).map(|option| !option.1));
            }
            Some(follow)
        }
        _ => Some(Vec::new()),
    }
}

/// The least and the greatest value that an integer has left.
fn range(options: &[(i64, Lit)], state: &State) -> Option<(i64, i64)> {
    let mut range = None;
    for &(value, lit) in options {
        match state.value(lit) {
            Some(true) => return Some((value, value)),
            Some(false) => {}
            None => range = Some((range.map_or(value, |(least, _)| least), value)),
        }
    }
    range
}
