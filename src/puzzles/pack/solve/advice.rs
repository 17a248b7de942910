//! What to try when there is no packing.

use std::time::Duration;

use super::exceeds_area;
use crate::puzzle::{Options, Status};
use crate::puzzles::pack::Pack;
use crate::puzzles::pack::build::Spec;

/// The time that is spent on showing that advice would not help.
const TRIAL: Duration = Duration::from_millis(100);

/// Why there is no packing, and then what to try.
pub fn with_advice(pack: &Pack, reason: Option<String>) -> Option<String> {
    reason.into_iter().chain(turning(pack)).reduce(|reason, advice| format!("{reason}; {advice}"))
}

/// The settings that would give some piece more ways to lie, unless they are shown not to help.
fn turning(pack: &Pack) -> Option<String> {
    let (rotate, flip) = (pack.spec.rotate, pack.spec.flip);
    let gains = |from: [bool; 2], to: [bool; 2]| {
        let mut pieces = pack.pieces.iter().zip(&pack.spec.pieces);
        from != to
            && pieces.any(|(piece, own)| {
                let ways = |[rotate, flip]: [bool; 2]| {
                    let (rotate, flip) = (own.rotate.unwrap_or(rotate), own.flip.unwrap_or(flip));
                    piece.shape.orientations(rotate, flip).len()
                };
                ways(to) > ways(from)
            })
    };
    let advice = match (gains([rotate, flip], [true, flip]), gains([true, flip], [true, true])) {
        (true, true) => "there is no solution unturned; try ‹rotate› ‹flip›",
        (true, false) => "there is no solution unturned; try ‹rotate›",
        (false, true) => "there is no solution unmirrored; try ‹flip›",
        (false, false) => return None,
    };
    (!exceeds_area(pack) && !fails_anyway(pack)).then(|| advice.to_owned())
}

/// Whether a short search proves that there is no packing even if pieces turn and flip.
fn fails_anyway(pack: &Pack) -> bool {
    let spec = Spec { rotate: true, flip: true, bound: pack.bound, ..pack.spec.clone() };
    let options = Options { time_limit: Some(TRIAL), threads: 1, ..Options::default() };
    let outcome =
        Pack::of(spec, pack.decimals).and_then(|freer| crate::jobs::solve(&freer, &options));
    outcome.is_ok_and(|outcome| outcome.status == Status::Unsatisfiable)
}
