//! An outside solver, run once per solve on a temporary DIMACS file.
//!
//! Nothing that it says is taken on trust: a model is checked against every clause, and a claim
//! that there is none gets a short second opinion.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use puzzlesat_encodings::dimacs::{self, Answer};
use puzzlesat_encodings::{Formula, Lit, Sink};

use super::process::Workplace;
use super::varisat::Varisat;
use super::{Backend, Branching, Effort, LOADED_PER_POLL, Limits, Verdict};
use crate::error::shown;
use crate::{Error, Result};

/// The time that varisat has to contradict a claim of no solution, and more for each clause.
const SECOND_OPINION: Duration = Duration::from_millis(250);
const SECOND_OPINION_PER_CLAUSE: Duration = Duration::from_micros(5);

/// A solver's program and arguments.
pub struct CommandLine {
    program: PathBuf,
    arguments: Vec<String>,
    /// minisat writes its answer to a second file.
    wants_answer_file: bool,
}

impl CommandLine {
    /// Splits `text` like shell words, unless there is a program of that very name.
    pub fn parse(text: &Path) -> Result<CommandLine> {
        let (name, mut arguments) = match text.is_file() || which::which(text).is_ok() {
            true => (text.to_owned(), Vec::new()),
            false => {
                let words = shlex::split(&text.to_string_lossy());
                let mut words =
                    words.ok_or_else(|| cannot_run(text, "a quote is left open"))?.into_iter();
                (words.next().unwrap_or_default().into(), words.collect())
            }
        };
        let program = which::which(&name).or_else(|_| which::which(Path::new(".").join(&name)));
        let program = program.map_err(|_| match name.is_file() {
            true => cannot_run(&name, "the file is not executable"),
            false => cannot_run(&name, "no such program"),
        })?;
        let name = name.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if name.starts_with("glucose") {
            arguments.push("-model".to_owned());
        }
        Ok(CommandLine { program, arguments, wants_answer_file: name.starts_with("minisat") })
    }

    /// The program, and each argument that may name a file of its own, such as a script.
    pub fn files(self) -> Vec<PathBuf> {
        let words = self
            .arguments
            .iter()
            .flat_map(|word| [word.as_str(), word.split_once('=').map_or("", |option| option.1)]);
        words.filter(|word| *word != "-").map(PathBuf::from).chain([self.program.clone()]).collect()
    }

    /// The command that reads `formula.cnf` in `folder`, and leaves `answer` and `errors` there.
    fn command(&self, folder: &Path) -> io::Result<Command> {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).arg(folder.join("formula.cnf"));
        command.stdin(Stdio::null()).stderr(File::create(folder.join("errors"))?);
        match self.wants_answer_file {
            true => command.arg(folder.join("answer")).stdout(Stdio::null()),
            false => command.stdout(File::create(folder.join("answer"))?),
        };
        Ok(command)
    }
}

pub struct Program {
    /// As the user gave it.
    name: PathBuf,
    command_line: CommandLine,
    formula: Formula,
    /// For the second opinion.
    branching: Branching,
    limits: Limits,
}

impl Program {
    pub fn new(
        name: &Path,
        variables: usize,
        branching: Branching,
        limits: Limits,
    ) -> Result<Program> {
        let (command_line, formula) = (CommandLine::parse(name)?, Formula::new(variables));
        Ok(Program { name: name.to_owned(), command_line, formula, branching, limits })
    }

    fn fault(&self, what: impl std::fmt::Display) -> Error {
        Error::Fault(format!("the solver {} {what}", self.name.display()))
    }

    fn decide(&self, formula: &Formula) -> Result<Verdict> {
        let no_room = |cause| Error::io(std::env::temp_dir(), cause);
        let workplace = Workplace::new().map_err(no_room)?;
        let folder = workplace.folder();
        let command = File::create(folder.join("formula.cnf"))
            .and_then(|mut file| dimacs::write_formula(formula, &mut file))
            .and_then(|()| self.command_line.command(folder));
        workplace.start(command.map_err(no_room)?).map_err(|why| cannot_run(&self.name, why))?;
        let ended = self.wait(&workplace).map_err(|cause| self.fault(format!("was lost: {cause}")));
        let Some(status) = ended? else { return Ok(Verdict::GaveUp) };
        let read = |name: &str| {
            String::from_utf8_lossy(&fs::read(folder.join(name)).unwrap_or_default()).into_owned()
        };
        // The codes are the SAT competition's, and clasp's 30 for "satisfiable, and the last one".
        match (status.code(), dimacs::read_answer(&read("answer"))) {
            (Some(0 | 10 | 30), Ok(Answer::Satisfiable(lits))) => self.verified(formula, &lits),
            (Some(0 | 20), Ok(Answer::Unsatisfiable)) => self.second_opinion(formula),
            // Asking again would not help, so the job ends with what it has, as at a time limit.
            (Some(_), Ok(Answer::Unknown)) => Err(Error::Stopped),
            _ if was_asked_to_end(status) => Err(Error::Stopped),
            (Some(0 | 10 | 20 | 30), Err(why)) => {
                Err(self.fault(format!("gave no readable answer ({why})")))
            }
            _ => {
                let errors = read("errors");
                let last = errors.lines().rfind(|line| !line.trim().is_empty());
                let last = last.map(|line| format!(": {}", shown(line))).unwrap_or_default();
                Err(self.fault(format!("ended without a usable answer ({status}){last}")))
            }
        }
    }

    /// How the program ended, or `None` if a limit came first.
    fn wait(&self, workplace: &Workplace) -> io::Result<Option<ExitStatus>> {
        let started = Instant::now();
        while !self.limits.stop.is_due()
            && self.limits.time.is_none_or(|allowed| started.elapsed() <= allowed)
        {
            if let Some(status) = workplace.status()? {
                return Ok(Some(status));
            }
            let pause = started.elapsed() / 8;
            std::thread::sleep(pause.clamp(Duration::from_micros(200), Duration::from_millis(20)));
        }
        Ok(None)
    }

    fn verified(&self, formula: &Formula, model: &[Lit]) -> Result<Verdict> {
        let mut values = vec![false; formula.variables()];
        for lit in model {
            let stranger = || self.fault(format!("set {lit:?}, which is not in the formula"));
            *values.get_mut(lit.variable()).ok_or_else(stranger)? = !lit.is_negative();
        }
        match formula.clauses().position(|clause| !clause.iter().any(|lit| lit.holds(&values))) {
            Some(at) => Err(self.fault(format!("gave a model that breaks clause {}", at + 1))),
            None => Ok(Verdict::Satisfiable(values)),
        }
    }

    fn second_opinion(&self, formula: &Formula) -> Result<Verdict> {
        let time = SECOND_OPINION + SECOND_OPINION_PER_CLAUSE * formula.len() as u32;
        let limits = Limits::new(Effort::UNLIMITED, &self.limits.stop.within(time));
        let mut second = Varisat::new(formula.variables(), &self.branching, limits)?;
        for (at, clause) in formula.clauses().enumerate() {
            if at % LOADED_PER_POLL == 0 {
                self.limits.stop.check()?;
            }
            second.clause(clause);
        }
        match second.solve(&[])? {
            Verdict::Satisfiable(_) => {
                Err(self.fault("says there is no solution, but varisat found one"))
            }
            _ => Ok(Verdict::Unsatisfiable),
        }
    }
}

impl Sink for Program {
    fn fresh(&mut self) -> Lit {
        self.formula.fresh()
    }

    fn clause(&mut self, lits: &[Lit]) {
        self.formula.clause(lits);
    }
}

impl Backend for Program {
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Verdict> {
        let mut formula = std::borrow::Cow::Borrowed(&self.formula);
        assumptions.iter().for_each(|&lit| formula.to_mut().clause(&[lit]));
        match self.decide(&formula) {
            // Whatever ended the job may well have ended the solver, or taken its folder.
            Err(_) if self.limits.stop.is_due() => Ok(Verdict::GaveUp),
            verdict => verdict,
        }
    }
}

/// Whether SIGHUP, SIGINT, SIGTERM or SIGXCPU ended it, as when a scheduler signals every process
/// of a job. A wrapper script reports the signal as 128 plus its number.
fn was_asked_to_end(status: ExitStatus) -> bool {
    #[cfg(unix)]
    let signal = std::os::unix::process::ExitStatusExt::signal(&status);
    #[cfg(not(unix))]
    let signal = None;
    matches!(signal.or(status.code().map(|code| code.wrapping_sub(128))), Some(1 | 2 | 15 | 24))
}

fn cannot_run(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::refused(format!(
        "cannot run the solver {}: {cause}; install it, give its path, or use ‹solver varisat›",
        path.display()
    ))
}
