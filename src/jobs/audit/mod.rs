//! Whether someone else's formula is the puzzle.
//!
//! It is if, on the puzzle's own variables, both have the same models. That is two inclusions: every
//! model of the formula is a solution, or else one is **spurious**; and every solution extends to a
//! model of the formula, or else one is **lost**. Neither is settled by listing models. The two take
//! turns with growing effort, so that a hard proof of one cannot hide an easy fault in the other.

mod implied;
mod inclusion;
mod numbering;
mod report;

use puzzlesat_encodings::{Assignment, Formula, Lit, Model, Posted, Rule, Sink, dimacs};

pub(crate) use report::AuditReport;

use super::trace::{self, Shown, Words};
use crate::puzzle::drawing::{Drawing, Role};
use crate::puzzle::plain::optimum;
use crate::puzzle::{Budget, Engine, Error, Options, Puzzle, Result, Stats};
use crate::puzzle::{admitted, checked_solution};
use implied::{Refuter, doubtful};
use inclusion::Inclusion;
use puzzlesat_solver::backend::Effort;
use puzzlesat_solver::budget::{MAX_CLAUSES, Reader};
use puzzlesat_solver::named;
use puzzlesat_solver::propagate::Index;
use puzzlesat_solver::run::{Run, unless_stopped};
use puzzlesat_solver::teaching::Clauses;

static CLAUSE: Rule = Rule::new("clause", "clause {} holds");

/// The effort of the first turn, and what it is multiplied by for each further one.
const FIRST_EFFORT: Effort = Effort(2000);
const EFFORT_GROWTH: u64 = 4;
/// A report names at most this many broken rules.
const MAX_VIOLATIONS: usize = 20;

named! {
    /// How an audit ended.
    AuditStatus {
        /// The formula is proved to have just the puzzle's solutions.
        Valid = "valid",
        /// There is a counterexample.
        Invalid = "invalid",
        /// A limit ended the work before either.
        Stopped = "stopped",
    }
}

/// The answer of [`audit`]. Literals are the file's own DIMACS numbers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit<S> {
    /// How it ended.
    pub status: AuditStatus,
    /// `sat`, or `propagation` if no solver was needed.
    pub method: &'static str,
    /// The true variables of a model of the formula that is no solution.
    pub spurious: Option<Vec<i64>>,
    /// The rules that this model breaks.
    pub violations: Vec<String>,
    /// A checked solution that the formula forbids.
    pub lost: Option<S>,
    /// The clauses that forbid it, each with its number in the file, from 1. There are none if the
    /// file has no variable for a part of it.
    pub blamed: Vec<(usize, Vec<i64>)>,
    /// The spurious model and the lost solution, each with its fault marked.
    pub drawings: Vec<Drawing>,
    /// How the file was read, where that is not obvious.
    pub notes: Vec<String>,
    /// What it cost.
    pub stats: Stats,
}

/// Tells whether the DIMACS text `formula` has just the puzzle's solutions. Its variables are
/// numbered as in [`Puzzle::textbook`], unless `c var` lines or a dump's header say otherwise; any
/// others are auxiliary.
pub fn audit<P: Puzzle>(
    puzzle: &P,
    formula: &str,
    options: &Options,
) -> Result<Audit<P::Solution>> {
    let mut lost = None;
    let mut subject = Subject {
        name: puzzle.name(),
        teller: puzzle,
        textbook: &|budget, run| {
            let (model, shared) = puzzle.textbook(budget)?;
            let mut model = admitted(model, budget)?;
            optimum(puzzle, &model, run)?.into_iter().for_each(|best| model.bound(best));
            Ok((model, shared))
        },
        keep_lost: &mut |model, values| {
            checked_solution(puzzle, model, values).map(|solution| lost = Some(solution))
        },
    };
    let audit = audited(&mut subject, formula, options)?;
    Ok(audit.with_lost(lost))
}

/// A model, and how many of its first variables make up a solution.
type Textbook = (Model, usize);

/// What an audit needs of a puzzle. It names no solution, so audits are compiled once.
struct Subject<'s> {
    name: &'static str,
    teller: &'s dyn trace::Teller,
    textbook: &'s dyn Fn(&Budget, &Run) -> Result<Textbook>,
    keep_lost: &'s mut dyn FnMut(&Model, &[bool]) -> Result<()>,
}

impl<S> Audit<S> {
    fn with_lost<T>(self, lost: Option<T>) -> Audit<T> {
        let Audit { status, method, spurious, violations, blamed, drawings, notes, stats, .. } =
            self;
        Audit { status, method, spurious, violations, lost, blamed, drawings, notes, stats }
    }
}

fn audited(subject: &mut Subject, formula: &str, options: &Options) -> Result<Audit<()>> {
    let mut audit = Audit {
        status: AuditStatus::Stopped,
        method: "sat",
        spurious: None,
        violations: Vec::new(),
        lost: None,
        blamed: Vec::new(),
        drawings: Vec::new(),
        notes: Vec::new(),
        stats: Stats::default(),
    };
    let options = Options { engine: Engine::Sat, ..options.clone() };
    let (ended, stats) = Run::measure(&options, |run| compare(subject, formula, &mut audit, run));
    audit.status = match unless_stopped(ended)? {
        _ if audit.spurious.is_some() || audit.lost.is_some() => AuditStatus::Invalid,
        Some(()) => AuditStatus::Valid,
        None => AuditStatus::Stopped,
    };
    let needed_none = stats.formulas.is_none() && audit.status != AuditStatus::Stopped;
    Ok(Audit { method: if needed_none { "propagation" } else { "sat" }, stats, ..audit })
}

/// Returns once both inclusions are proved, or `audit` has a counterexample.
fn compare(subject: &mut Subject, text: &str, audit: &mut Audit<()>, run: &Run) -> Result<()> {
    let file = dimacs::read(text)?;
    audit.notes.extend(file.warnings);
    let budget = Budget::new(run, Reader::File, MAX_CLAUSES);
    budget.admit(
        file.formula.variables() as u64,
        file.formula.len() as u64,
        "audit a smaller instance",
    )?;
    let (ours, shared) = (subject.textbook)(&budget, run)?;
    let our_index = Index::new(&ours, &run.stop)?;
    let mut from_ours = Refuter::new(&our_index)?;
    let root = from_ours.root().map(|root| &*root);
    let numbers = numbering::numbering(text, subject.name, &ours, shared, root, &mut audit.notes)?;
    let named = numbers.iter().filter(|number| !number.is_constant());
    budget.admit(
        named.max().map_or(0, |last| last.variable() as u64),
        0,
        "number the variables from 1",
    )?;
    let theirs = Aligned::new(&file.formula, &numbers);
    if theirs.names.len() > file.formula.variables() {
        let (has, needs) = (file.formula.variables(), theirs.names.len());
        audit
            .notes
            .push(format!("the formula has {has} variables, but the puzzle's go up to {needs}"));
    }
    let their_model = theirs.model();
    let their_index = Index::new(&their_model, &run.stop)?;
    let mut from_theirs = Refuter::new(&their_index)?;

    let unproved = ours.subset(doubtful(&ours, shared, &mut from_theirs, &run.stop)?);
    let plainly =
        Options { amo: Default::default(), sum: Default::default(), ..run.options.clone() };
    let unproved = Clauses::new(&unproved, false, &run.with_options(&plainly))?.formula;
    let mut sound = Inclusion::new(&their_model, &mut from_theirs, &unproved, shared, &run.stop)?;
    let mut complete = Inclusion::new(&ours, &mut from_ours, &theirs.formula, shared, &run.stop)?;
    let (words, mut effort) = (Words::new(subject.teller, &ours), FIRST_EFFORT);
    while audit.drawings.is_empty() && !(sound.is_proved() && complete.is_proved()) {
        if let Some(found) = sound.advance(effort, true, run)? {
            let values: Vec<bool> =
                theirs.names.iter().map(|name| name.holds(&found.values)).collect();
            if !file.formula.clauses().all(|clause| clause.iter().any(|lit| lit.holds(&values))) {
                return Err(Error::Fault(
                    "a counterexample does not satisfy the formula".to_owned(),
                ));
            }
            audit.spurious =
                Some((1..).zip(values).filter(|entry| entry.1).map(|entry| entry.0).collect());
            add_violations(words, &found.values[..shared], audit);
        }
        if let Some(found) = complete.advance(effort, audit.spurious.is_none(), run)? {
            (subject.keep_lost)(&ours, &found.values)?;
            audit.lost = Some(());
            let blamed = complete.blame(&found, run)?;
            let is_blamed = |entry: &(usize, &[Lit])| blamed.binary_search(&entry.0).is_ok();
            let numbered = |(at, clause): (usize, &[Lit])| {
                (at + 1, clause.iter().map(|lit| lit.to_dimacs()).collect())
            };
            audit.blamed =
                file.formula.clauses().enumerate().filter(is_blamed).map(numbered).collect();
            let clauses = theirs.formula.clauses().enumerate().filter(is_blamed);
            let at_fault = clauses.flat_map(|entry| entry.1).filter(|lit| lit.variable() < shared);
            let at_fault = at_fault.filter(|lit| !lit.holds(&found.values)).map(|&lit| !lit);
            let drawing = draw(words, &found.values[..shared], at_fault.collect());
            audit.drawings.push(Drawing {
                caption: "A solution that the formula forbids".to_owned(),
                ..drawing
            });
        }
        effort = Effort(effort.0.saturating_mul(EFFORT_GROWTH));
    }
    Ok(())
}

/// Says what is wrong with a spurious model: in the checker's words, if it makes a filled-in puzzle.
fn add_violations(words: Words, values: &[bool], audit: &mut Audit<()>) {
    let model = words.model;
    let is_broken = |posted: &&Posted| {
        model.lits(&posted.constraint).iter().all(|lit| lit.variable() < values.len())
            && model.violation(&posted.constraint, values) > 0
    };
    let broken: Vec<_> =
        model.constraints().iter().filter(is_broken).take(MAX_VIOLATIONS).collect();
    let judged = words.puzzle.judge(Assignment::new(model.map(), values));
    let rules =
        broken.iter().map(|posted| format!("it breaks the rule that {}", words.rule(posted.tag)));
    audit.violations = match judged {
        Ok(checked) if !checked.is_empty() => checked.into_iter().take(MAX_VIOLATIONS).collect(),
        _ if !broken.is_empty() => rules.collect(),
        decoded => {
            vec![decoded.err().unwrap_or_else(|| "it cannot be completed to a solution".to_owned())]
        }
    };
    // Where a rule has too many true literals, those are at fault; where it has none, all are.
    let at_fault = broken.iter().flat_map(|posted| {
        let (held, unmet): (Vec<Lit>, Vec<Lit>) =
            model.lits(&posted.constraint).iter().partition(|lit| lit.holds(values));
        if held.is_empty() { unmet.into_iter().map(|lit| !lit).collect() } else { held }
    });
    let caption = format!("A model that is no solution: {}", audit.violations[0]);
    audit.drawings.push(Drawing { caption, ..draw(words, values, at_fault.collect()) });
}

fn draw(words: Words, values: &[bool], at_fault: Vec<Lit>) -> Drawing {
    let chosen = (0..values.len()).filter(|&at| values[at]).map(Lit::positive);
    Shown::new(chosen).accented(at_fault, Role::Conflict).pattern(words)
}

/// The file's formula, renumbered so that the puzzle's variables come first, as in our model.
struct Aligned {
    /// The file's clauses in order, then a unit clause for each variable that it takes for a constant.
    formula: Formula,
    /// By variable of the file.
    names: Vec<Lit>,
}

impl Aligned {
    fn new(file: &Formula, numbers: &[Lit]) -> Aligned {
        let variables = || (0..).map(Lit::positive).zip(numbers);
        let named = || variables().filter(|(_, number)| !number.is_constant());
        let count =
            named().map(|(_, number)| number.variable() + 1).fold(file.variables(), usize::max);
        let (mut names, mut formula) = (vec![Lit::FALSE; count], Formula::new(numbers.len()));
        named().for_each(|(lit, number)| {
            names[number.variable()] = lit.negated_if(number.is_negative())
        });
        names.iter_mut().filter(|name| name.is_constant()).for_each(|name| *name = formula.fresh());
        for clause in file.clauses() {
            let mut clause: Vec<Lit> = clause.iter().map(|lit| lit.renamed(&names)).collect();
            clause.sort_unstable();
            clause.dedup();
            formula.clause(&clause);
        }
        for (lit, &value) in variables().filter(|(_, number)| number.is_constant()) {
            formula.clause(&[lit.negated_if(value == Lit::FALSE)]);
        }
        Aligned { formula, names }
    }

    fn model(&self) -> Model {
        let mut model = Model::new();
        model.grid("x", [("variable", self.formula.variables())]);
        for (number, clause) in (1..).zip(self.formula.clauses()) {
            model.clause(CLAUSE.at([number]), clause.iter().copied());
        }
        model
    }
}

/// Disjoint sets of numbers (union-find).
struct Classes(Vec<usize>);

impl Classes {
    fn new(numbers: usize) -> Classes {
        Classes((0..numbers).collect())
    }

    /// The member that stands for the class of `number`.
    fn of(&mut self, mut number: usize) -> usize {
        while self.0[number] != number {
            self.0[number] = self.0[self.0[number]];
            number = self.0[number];
        }
        number
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.of(a), self.of(b));
        self.0[a] = b;
    }
}
