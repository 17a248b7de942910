//! The `puzzlesat` command. It is no part of the library's promise. Apart from `fzn`, it names no
//! puzzle and no job.

mod console;
mod flags;
mod fzn;
mod output;
mod watchdog;

use std::ffi::OsString;

use clap::ArgMatches;

use crate::jobs::table::{self, Exit, Front, Job, Reply, Subject, is_closed_pipe};
use crate::puzzle::{Interrupt, Result};
use crate::puzzles::{check_arguments, family};
use console::Console;
use flags::OutputFlags;

/// Runs the command line `arguments`, whose first is the program's name, and returns its exit code.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let matches = flags::command().get_matches_from(arguments);
    let Some((name, matches)) = matches.subcommand() else { return Exit::BadInput as u8 };
    match (table::job(name), name) {
        (Ok(job), _) => {
            with_console(OutputFlags::of(matches), &|console| call(job, matches, console))
        }
        (_, "fzn") => fzn::run(matches),
        #[cfg(feature = "web")]
        (_, "serve") => {
            with_console(OutputFlags { quiet: true, ..OutputFlags::default() }, &|console| {
                let port = matches.get_one("port").copied().unwrap_or_default();
                let served =
                    crate::web::serve(port, !matches.get_flag("no-open"), &console.interrupt);
                served.map_err(|error| crate::puzzle::Error::refused(format!("{error:#}")))
            })
        }
        _ => with_console(OutputFlags::default(), &|console| {
            let mut script = Vec::new();
            if let Some(&shell) = matches.get_one::<clap_complete::Shell>("shell") {
                clap_complete::generate(shell, &mut flags::command(), "puzzlesat", &mut script);
            }
            console.send(Reply::of_text(String::from_utf8_lossy(&script).into_owned()))
        }),
    }
}

/// Runs the process's own command line.
pub fn main() -> std::process::ExitCode {
    run(std::env::args_os()).into()
}

fn call(job: &Job, matches: &ArgMatches, console: &Console) -> Result<()> {
    let arguments = flags::arguments(job, matches);
    let name = matches.try_get_one::<String>("puzzle").ok().flatten();
    let family = name.map(|name| family(name)).transpose()?;
    if let Some(family) = family {
        check_arguments(family, &job.others(&arguments), job.subject == Subject::Family)?;
    }
    job.call(&arguments, family, None, console.options(), console.view, console)
}

fn with_console(flags: OutputFlags, command: &dyn Fn(&Console) -> Result<()>) -> u8 {
    let interrupt = Interrupt::default();
    watchdog::catch_signals(interrupt.clone());
    let console = Console::start(flags, interrupt.clone());
    // A panic has printed its message by the time it arrives here.
    let ran = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| command(&console)));
    let ended = console.end();
    let ran = ran.map_or(Ok(Exit::Fault), |ran| ran.map(|()| ended));
    let exit = match ran.and_then(|exit| console.flush().map(|()| exit)) {
        Ok(exit) => exit,
        Err(error) if is_closed_pipe(&error) => Exit::Answered,
        Err(error) => console.fail(error),
    };
    console.clear_progress();
    (if interrupt.is_raised() { Exit::Interrupted } else { exit }) as u8
}

/// A message of the library, with each setting spelled as its flag.
fn in_flags(message: &str) -> String {
    crate::puzzle::setting::respelled(message, |name, value| match value {
        Some(value) => format!("--{name} {value}"),
        None => format!("--{name}"),
    })
}
