//! Finds a first solution of 20 queens with SAT and with three kinds of backtracking.

use std::time::Duration;

use puzzlesat::{Chessboard, Engine, Options};

fn main() -> puzzlesat::Result<()> {
    let board = Chessboard::queens(20)?;
    for engine in [Engine::Sat, Engine::Backtracking, Engine::ForwardChecking, Engine::Mrv] {
        let mut options = Options::default();
        options.engine = engine;
        options.time_limit = Some(Duration::from_secs(10));
        let outcome = puzzlesat::solve(&board, &options)?;
        let tried = outcome
            .stats
            .assignments
            .map(|count| format!(", {count} assignments"))
            .unwrap_or_default();
        println!("{engine:<16}  {} in {:.4} s{tried}", outcome.status, outcome.stats.seconds);
    }
    Ok(())
}
