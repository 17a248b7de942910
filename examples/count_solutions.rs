//! Counts queens by blocking clauses: a small board with one solver, then a larger one in cubes.

use puzzlesat::{Chessboard, Options};

fn main() -> puzzlesat::Result<()> {
    for (size, whole) in [(8, true), (11, false)] {
        let mut options = Options::default();
        options.whole = whole;
        let counted = puzzlesat::count(&Chessboard::queens(size)?, &options)?;
        if let Some((count, families)) = counted.count.zip(counted.up_to_symmetry) {
            println!(
                "{size} queens: {count} solutions, {families} up to symmetry ({})",
                counted.method
            );
        }
    }
    Ok(())
}
