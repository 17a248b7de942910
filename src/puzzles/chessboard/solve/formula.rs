//! Closed formulas: rook counts, and the bounds that a table of counts shows.

use num_bigint::BigUint;

use crate::puzzle::{Count, Error, Result, Status};
use crate::puzzles::chessboard::Chessboard;

/// Up to this many solutions, rooks are enumerated like any other puzzle.
const ENUMERATED: u32 = 10_000;
/// The most rooks that the formula takes; the count then has 36,000 digits or more.
const MAX_ROOKS: usize = 10_000;

/// n (n-1) ... with `factors` factors.
pub fn falling(n: u64, factors: u64) -> BigUint {
    if factors > n { BigUint::ZERO } else { (n - factors + 1..=n).map(BigUint::from).product() }
}

pub fn binomial(n: u64, k: u64) -> BigUint {
    falling(n, k) / falling(k, k)
}

/// The count of a board of rooks with no blocked square, if it is too large to enumerate.
pub fn count_rooks(board: &Chessboard) -> Result<Option<Count>> {
    let mut attacks = 0;
    board.for_each_attack(board.placed.iter().copied(), |_, _| attacks += 1);
    if board.diagonals
        || !board.blocked.is_empty()
        || attacks > 0
        || !(board.placed.len()..=board.size).contains(&board.pieces)
    {
        return Ok(None);
    }
    if board.pieces > MAX_ROOKS {
        return Err(Error::refused(format!(
            "counts go up to {MAX_ROOKS} rooks; for k rooks on k rows the answer is k!"
        )));
    }
    let (lines, rooks) =
        ((board.size - board.placed.len()) as u64, (board.pieces - board.placed.len()) as u64);
    let count = binomial(lines, rooks) * falling(lines, rooks);
    if count <= ENUMERATED.into() && board.size <= 100 {
        return Ok(None);
    }
    let up_to_symmetry = match board.placed.is_empty() {
        true => Some(families(lines, rooks, &count)),
        false => board.turns().is_empty().then(|| count.clone()),
    };
    Ok(Some(Count { up_to_symmetry, ..Count::new(Status::Counted, "formula", Some(count)) }))
}

/// Burnside's lemma: the mean, over the eight symmetries, of the placements that each leaves alone.
fn families(size: u64, rooks: u64, count: &BigUint) -> BigUint {
    let (half, has_centre) = (size / 2, size % 2 == 1);
    let only_if = |possible: bool, ways: BigUint| if possible { ways } else { BigUint::ZERO };
    // Mirroring the rows or the columns keeps a rook only on the middle line.
    let mirrored = match rooks {
        0 => BigUint::from(1u8),
        _ => only_if(rooks == 1 && has_centre, size.into()),
    };
    let involutions = (1..rooks)
        .fold((BigUint::from(1u8), BigUint::from(1u8)), |(before, last), n| {
            (last.clone(), last + before * n)
        })
        .1;
    let transposed = binomial(size, rooks) * involutions;
    let (pairs, fours) = (rooks / 2, rooks / 4);
    let half_turned = only_if(
        rooks.is_multiple_of(2) || has_centre,
        (binomial(half, pairs) * falling(half, pairs)) << pairs,
    );
    let quarter_turned = only_if(
        rooks % 4 <= u64::from(has_centre),
        binomial(half, 2 * fours) * falling(2 * fours, fours),
    );
    (count + half_turned + (mirrored + transposed + quarter_turned) * 2u8) / 8u8
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Engine, Options};

    #[test]
    fn burnside_agrees_with_enumeration() {
        let options = Options { engine: Engine::Backtracking, ..Options::default() };
        for (size, rooks) in (1..=6).flat_map(|size| (0..=size).map(move |rooks| (size, rooks))) {
            let board = Chessboard::rooks(size as usize).unwrap().with_pieces(rooks as usize);
            let enumerated = crate::jobs::count(&board, &options).unwrap();
            let count = binomial(size, rooks) * falling(size, rooks);
            assert_eq!(
                enumerated.up_to_symmetry,
                Some(families(size, rooks, &count)),
                "{rooks} on {size}"
            );
            assert_eq!(enumerated.count, Some(count));
        }
    }
}
