//! Ends the command soon after its time limit or a signal, whatever it is doing.
//!
//! Engines look at the clock themselves, and return their best result. But a blocked read, a long
//! sort or the freeing of gigabytes cannot look. So a thread waits a moment past the stop, and if
//! the command is still running by then, it cleans up, says "stopped" and ends the process.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use puzzlesat_solver::run::lock;

use crate::jobs::table::Exit;
use crate::output;
use crate::puzzle::Interrupt;

/// How long the work has to end by itself. With the last words, this stays under a second.
const GRACE: Duration = Duration::from_millis(750);
/// Standard output may be a full pipe, so the last words get only this long.
const LAST_WORDS: Duration = Duration::from_millis(100);
const POLL: Duration = Duration::from_millis(25);

#[derive(Default)]
pub struct Watchdog {
    deadline: Mutex<Option<Instant>>,
}

impl Watchdog {
    /// Sets the time by which the work must end, or with `None` lifts it.
    pub fn expect_by(&self, deadline: Option<Instant>) {
        *lock(&self.deadline) = deadline;
    }

    /// Returns only by ending the process.
    pub fn watch(&self, interrupt: &Interrupt, last_words: impl FnOnce() + Send + 'static) -> ! {
        let mut signalled = None;
        let exit = loop {
            std::thread::sleep(POLL);
            signalled = signalled.or_else(|| interrupt.is_raised().then(Instant::now));
            match (signalled, *lock(&self.deadline)) {
                (Some(since), _) if since.elapsed() > GRACE => break Exit::Interrupted,
                (None, Some(deadline)) if deadline.elapsed() > GRACE => break Exit::Stopped,
                _ => {}
            }
        };
        std::thread::spawn(move || {
            last_words();
            abandon(exit)
        });
        std::thread::sleep(LAST_WORDS);
        abandon(exit)
    }
}

/// Ends the process without waiting for its work, and leaves nothing of that behind.
pub fn abandon(exit: Exit) -> ! {
    output::discard_unfinished();
    puzzlesat_solver::backend::end_outside_solvers();
    std::process::exit(exit as i32)
}

/// Makes Ctrl-C, SIGTERM and SIGHUP raise `interrupt`. It must come before any thread starts.
pub fn catch_signals(interrupt: Interrupt) {
    // ctrlc would catch the SIGHUP that `nohup` has asked us to ignore. A blocked one never comes.
    #[cfg(unix)]
    if is_hangup_ignored() {
        let _ = nix::sys::signal::SigSet::from(nix::sys::signal::SIGHUP).thread_block();
    }
    // Without a handler Ctrl-C still ends the process, only with no result.
    let _ = ctrlc::set_handler(move || interrupt.raise());
}

/// Linux lists the ignored signals, with SIGHUP as the lowest bit. Elsewhere the sign is that
/// `nohup` takes the output away from the terminal.
#[cfg(unix)]
fn is_hangup_ignored() -> bool {
    use std::io::IsTerminal;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask & 1 == 1,
        None => !std::io::stderr().is_terminal(),
    }
}
