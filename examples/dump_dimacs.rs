//! Writes the formula of 8 queens, in the ladder encoding, to standard output.

use puzzlesat::encodings::Amo;
use puzzlesat::{Chessboard, Options};

fn main() -> puzzlesat::Result<()> {
    let mut options = Options::default();
    options.amo = Amo::LADDER;
    let stats = puzzlesat::write_dimacs(&Chessboard::queens(8)?, &options, std::io::stdout())?;
    for rule in stats.rules {
        eprintln!("{}: {} clauses", rule.rule, rule.size.clauses);
    }
    Ok(())
}
