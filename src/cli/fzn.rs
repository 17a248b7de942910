//! `puzzlesat fzn`: the command line and the output that MiniZinc expects of a FlatZinc solver.
//!
//! The search runs on a thread of its own. So whatever it is doing at a time limit or a signal, this
//! one still prints the best solution so far.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use puzzlesat_solver::run::MAX_THREADS;

use super::watchdog::{abandon, catch_signals};
use crate::jobs::arguments::Source;
use crate::jobs::table::{Exit, Reply, is_closed_pipe};
use crate::present::{Layout, Present, Style};
use crate::puzzle::{Error, Interrupt, Options, Result, Stats, Status};
use crate::puzzles::flatzinc::FlatZinc;

const POLL: Duration = Duration::from_millis(20);
/// How long a search that must stop has to hand in its statistics.
const GRACE: Duration = Duration::from_millis(150);
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

enum News {
    /// The score is that of an objective, and more is better.
    Solution {
        text: String,
        score: Option<i64>,
    },
    End(Result<(Status, Box<Stats>)>),
}

pub fn command() -> Command {
    let flag = |name, letter, help| Arg::new(name).short(letter).help(help);
    let switch = |name, letter, help| flag(name, letter, help).action(ArgAction::SetTrue);
    let number = |name, letter, help| flag(name, letter, help).value_parser(value_parser!(u64));
    let about = "Solve a FlatZinc file for MiniZinc";
    Command::new("fzn").about(about).hide(true).args_override_self(true).args([
        Arg::new("FILE").required(true).value_parser(value_parser!(PathBuf)),
        switch("all", 'a', "Every solution, or each better one"),
        switch("intermediate", 'i', "Each better solution"),
        switch("free", 'f', "Ignore search annotations, as is always done"),
        switch("statistics", 's', "Print statistics"),
        number("COUNT", 'n', "Stop after this many solutions; 0 is all"),
        number("THREADS", 'p', "How many threads search").default_value("1"),
        number("MILLISECONDS", 't', "The time limit"),
        (flag("SEED", 'r', "The random seed").value_parser(value_parser!(i128)))
            .allow_negative_numbers(true),
    ])
}

/// Ends the process, since the search may still be running.
pub fn run(matches: &ArgMatches) -> ! {
    let interrupt = Interrupt::default();
    catch_signals(interrupt.clone());
    abandon(match answer(matches, interrupt) {
        Err(error) if !is_closed_pipe(&error) => {
            let _ = writeln!(io::stderr(), "error: {}", super::in_flags(&error.to_string()));
            Reply::failure(None, error).exit
        }
        _ => Exit::Answered,
    })
}

fn answer(matches: &ArgMatches, interrupt: Interrupt) -> Result<()> {
    let number = |name| matches.get_one::<u64>(name).copied();
    let time_limit = number("MILLISECONDS").filter(|&limit| limit > 0).map(Duration::from_millis);
    let deadline = time_limit.and_then(|limit| Instant::now().checked_add(limit));
    let options = Options {
        threads: number("THREADS").unwrap_or(1).min(MAX_THREADS as u64) as usize,
        seed: matches.get_one::<i128>("SEED").map_or(0, |&seed| seed as u64),
        interrupt: Some(interrupt.clone()),
        ..Options::default()
    };
    let wants_all = matches.get_flag("all") || number("COUNT").is_some();
    let most = number("COUNT").filter(|&count| count > 0).unwrap_or(u64::MAX);
    let file = matches.get_one::<PathBuf>("FILE").cloned().unwrap_or_default();
    let (sender, news) = mpsc::sync_channel(64);
    let work = move || {
        if let Err(error) = search(&file, wants_all.then_some(most), &options, &sender) {
            let _ = sender.send(News::End(Err(error)));
        }
    };
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
    thread.map_err(|cause| Error::io("a new thread", cause))?;
    let is_due = || {
        if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            interrupt.raise();
        }
        interrupt.is_raised()
    };
    let shows_each = wants_all || matches.get_flag("intermediate");
    let printed = print(&news, shows_each, matches.get_flag("statistics"), &is_due);
    printed.map_err(|cause| Error::io("standard output", cause))?
}

/// `most` is how many solutions of a model without an objective are wanted, if more than any one.
fn search(
    file: &Path,
    most: Option<u64>,
    options: &Options,
    news: &SyncSender<News>,
) -> Result<()> {
    let model: FlatZinc = Source::path(file).read(str::parse)?;
    let tell = |solution| {
        let text = model.text(&solution, Style { layout: Layout::Board, width: usize::MAX });
        let _ = news.send(News::Solution { text, score: model.score(&solution) });
    };
    let (status, stats) = match most {
        _ if model.has_goal() => model.optimise(options, &tell)?,
        None => {
            let outcome = crate::solve(&model, options)?;
            outcome.solution.into_iter().for_each(tell);
            (outcome.status, outcome.stats)
        }
        Some(mut left) => {
            let count = crate::list(&model, options, |solution| {
                tell(solution);
                left -= 1;
                if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
            (count.status, count.stats)
        }
    };
    // This comes before the model is dropped, which takes a while.
    let _ = news.send(News::End(Ok((status, Box::new(stats)))));
    Ok(())
}

/// The inner result is the search's own.
fn print(
    news: &Receiver<News>,
    shows_each: bool,
    shows_stats: bool,
    is_due: &dyn Fn() -> bool,
) -> io::Result<Result<()>> {
    let mut out = BufWriter::new(io::stdout().lock());
    let (started, mut due_since, mut found, mut best, mut unshown) =
        (Instant::now(), None, 0u64, None, String::new());
    let end = loop {
        if is_due() && due_since.get_or_insert_with(Instant::now).elapsed() > GRACE {
            break Ok((Status::Stopped, Box::new(Stats::since(started))));
        }
        let next = match news.try_recv() {
            Ok(next) => Ok(next),
            Err(_) => out.flush().map(|()| news.recv_timeout(POLL))?,
        };
        match next {
            Ok(News::Solution { text, score }) if score.is_none() || score > best => {
                (found, best, unshown) = (found + 1, score, text + "----------\n");
                if shows_each {
                    out.write_all(std::mem::take(&mut unshown).as_bytes())?;
                }
            }
            Ok(News::Solution { .. }) | Err(RecvTimeoutError::Timeout) => {}
            Ok(News::End(end)) => break end,
            Err(RecvTimeoutError::Disconnected) => {
                break Err(Error::Fault("the search failed".into()));
            }
        }
    };
    out.write_all(unshown.as_bytes())?;
    if let Ok((status, stats)) = &end {
        let is_complete =
            matches!(status, Status::Optimal | Status::Counted | Status::Unsatisfiable);
        match (found, is_complete) {
            (0, true) => writeln!(out, "=====UNSATISFIABLE=====")?,
            (0, false) => writeln!(out, "=====UNKNOWN=====")?,
            (_, true) => writeln!(out, "==========")?,
            (_, false) => {}
        }
        if shows_stats {
            let own = [("solveTime", Some(stats.seconds)), ("nSolutions", Some(found as f64))];
            for (name, value) in own.into_iter().chain(stats.counters()) {
                value.map_or(Ok(()), |value| writeln!(out, "%%%mzn-stat: {name}={value}"))?;
            }
            writeln!(out, "%%%mzn-stat-end")?;
        }
    }
    out.flush().map(|()| end.map(drop))
}
