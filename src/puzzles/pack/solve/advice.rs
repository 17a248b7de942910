//! What to try when there is no packing.

use super::exceeds_area;
use crate::puzzles::pack::Pack;
use crate::puzzles::pack::shape::Shape;

/// Why there is no packing, and then what to try.
pub fn with_advice(pack: &Pack, reason: Option<String>) -> Option<String> {
    reason.into_iter().chain(turning(pack)).reduce(|reason, advice| format!("{reason}; {advice}"))
}

/// The settings that would give some piece more ways to lie, unless area alone is to blame.
fn turning(pack: &Pack) -> Option<String> {
    let (rotate, flip) = (pack.spec.rotate, pack.spec.flip);
    let gains = |from: [bool; 2], to: [bool; 2]| {
        let ways =
            |shape: &Shape, [rotate, flip]: [bool; 2]| shape.orientations(rotate, flip).len();
        from != to
            && pack.pieces.iter().any(|piece| ways(&piece.shape, to) > ways(&piece.shape, from))
    };
    let advice = match (gains([rotate, flip], [true, flip]), gains([true, flip], [true, true])) {
        (true, true) => "there is no solution unturned; try ‹rotate› ‹flip›",
        (true, false) => "there is no solution unturned; try ‹rotate›",
        (false, true) => "there is no solution unmirrored; try ‹flip›",
        (false, false) => return None,
    };
    (!exceeds_area(pack)).then(|| advice.to_owned())
}
