//! Places 100,000 queens by SAT, and draws them if a file name is given.

use puzzlesat::{Chessboard, Options, Puzzle};

fn main() -> puzzlesat::Result<()> {
    let board = Chessboard::queens(100_000)?;
    let outcome = puzzlesat::solve(&board, &Options::default())?;
    println!("{} by {} in {:.2} s", outcome.status, outcome.method, outcome.stats.seconds);
    if let Some(path) = std::env::args_os().nth(1) {
        board.draw(outcome.solution.as_ref()).save(path)?;
    }
    Ok(())
}
