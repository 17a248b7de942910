//! The `puzzlesat` command.

fn main() -> std::process::ExitCode {
    puzzlesat::cli::main()
}
