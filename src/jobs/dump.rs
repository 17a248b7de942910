//! Formulas out, and solvers' answers back in.

use std::io::{self, Write};
use std::path::Path;

use puzzlesat_encodings::dimacs::{self, Answer, Header};
use puzzlesat_encodings::{Assignment, Lit, Model, Rule};
use puzzlesat_solver::budget::MAX_CLAUSES;
use puzzlesat_solver::run::{Run, Stop};
use puzzlesat_solver::teaching::{Clauses, Meaning, refuse_lazy};

use super::trace::Words;
use crate::output::OutputFile;
use crate::present::printable;
use crate::puzzle::admitted;
use crate::puzzle::plain::optimum;
use crate::puzzle::{Budget, Error, Options, Puzzle, Result, Stats};

/// The variables that breaking symmetry adds to a model.
pub(super) const LEX_BLOCK: &str = "lex-equal";
static LEX_LEADER: Rule =
    Rule::new("symmetry", "a solution comes no later than its image under symmetry {}");

/// Endings that promise another format, or a compression which is not written here.
const OTHER_FORMATS: [&str; 19] = [
    "png", "svg", "pdf", "gif", "csv", "opb", "wbo", "wcnf", "icnf", "qdimacs", "smt2", "lp",
    "mps", "fzn", "json", "zip", "zst", "7z", "lzma",
];
/// What is said of a solver's answer that holds no model.
pub(crate) const UNVERIFIED: &str =
    "the solver claims that there is no solution; this is unverified";
pub(crate) const NO_ANSWER: &str = "the solver gave no answer";

/// How a formula is written. The default is the puzzle's own formula, with few comments.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DimacsForm {
    /// A `c var` comment for each of the puzzle's variables.
    pub names: bool,
    /// The same for auxiliary variables too, and a comment before each constraint's clauses.
    pub annotate: bool,
    /// Every variable, numbered as textbooks do, with the givens as unit clauses.
    pub textbook: bool,
    /// Only what propagation leaves open.
    pub reduced: bool,
    /// Of the solutions that the puzzle's symmetries map to each other, only one.
    pub break_symmetry: bool,
    /// Variables, clauses and literals in an order that the seed chooses.
    pub shuffle: bool,
}

impl DimacsForm {
    /// The model to write. An objective is bounded at its optimum, unless the options bound it.
    pub(super) fn model<P: Puzzle>(&self, puzzle: &P, budget: &Budget, run: &Run) -> Result<Model> {
        if self.textbook && self.reduced {
            return Err(Error::refused(
                "‹textbook› keeps every variable, and ‹reduced› drops some; choose one",
            ));
        }
        refuse_lazy(run)?;
        let model =
            if self.textbook { puzzle.textbook(budget)?.0 } else { puzzle.encode(budget)? };
        let mut model = admitted(model, budget)?;
        optimum(puzzle, &model, run)?.into_iter().for_each(|best| model.bound(best));
        if self.break_symmetry {
            let symmetries = puzzle.symmetries(&model);
            run.record(&Stats {
                symmetries: Some(symmetries.len() as u64 + 1),
                ..Stats::default()
            });
            for (number, images) in symmetries.iter().enumerate() {
                run.stop.check()?;
                add_lex_leader(&mut model, number, images);
            }
        }
        Ok(model)
    }

    pub(super) fn clauses(&self, model: &Model, run: &Run) -> Result<Clauses> {
        let clauses = Clauses::new(model, self.reduced, run)?;
        if self.shuffle { clauses.shuffled(run) } else { Ok(clauses) }
    }
}

/// Lex-leader clauses (Crawford, Ginsberg, Luks and Roy, 1996). Read the decisions' variables as a
/// binary number: a solution's may not be less than its image's. Under a whole group, just the
/// greatest of each family is left. A new variable says that the two agree up to a place.
fn add_lex_leader(model: &mut Model, number: usize, images: &[Lit]) {
    let options = model.decisions().flatten().map(|lit| Lit::positive(lit.variable()));
    let mut moved: Vec<Lit> = options.filter(|&lit| lit.renamed(images) != lit).collect();
    moved.sort_unstable();
    moved.dedup();
    let axes = [("symmetry", number + 1), ("place", moved.len())];
    let agree = model.sparse(LEX_BLOCK, axes, (0..moved.len()).map(|place| [number, place]));
    let (tag, mut before) = (LEX_LEADER.at([number + 1]), Lit::TRUE);
    for (own, so_far) in moved.into_iter().zip(agree) {
        let image = own.renamed(images);
        model.clause(tag, [!before, own, !image]);
        model.clause(tag, [!before, own, so_far]);
        model.clause(tag, [!before, !image, so_far]);
        // These two fix the new variable, so that a plain model counter is right too.
        model.clause(tag, [!so_far, before]);
        model.clause(tag, [!so_far, !own, image]);
        before = so_far;
    }
}

/// Streams the puzzle's formula as DIMACS, with comments that let `puzzlesat decode` read a
/// solver's answer. A model's objective is bounded by [`Options::bound`], or else at its optimum.
/// For a packing's goal, bound it first with [`Pack::with_bound`](crate::Pack::with_bound).
pub fn write_dimacs<P: Puzzle>(
    puzzle: &P,
    options: &Options,
    mut out: impl Write,
) -> Result<Stats> {
    write_in_form(puzzle, DimacsForm::default(), options, &mut out)
}

pub(super) fn write_in_form<P: Puzzle>(
    puzzle: &P,
    form: DimacsForm,
    options: &Options,
    out: &mut dyn Write,
) -> Result<Stats> {
    let (written, stats) = Run::measure(options, |run| {
        let model = form.model(puzzle, &Budget::for_dump(run), run)?;
        let header = Header::new(puzzle.name(), puzzle.instance(), model.map().clone());
        if let Some(factor) = P::methods().0.factor(puzzle) {
            let comment = factor.comment();
            out.write_all(comment.as_bytes()).map_err(|cause| Error::io("the formula", cause))?;
        }
        write(Words::new(puzzle, &model), header, form, run, out)
    });
    written.map(|()| stats)
}

/// The file for a formula, unless its name promises something else.
pub(crate) fn formula_file(path: &Path) -> Result<OutputFile> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let packed = [".gz", ".xz", ".bz2"].iter().find_map(|ending| name.strip_suffix(ending));
    let ending = packed.unwrap_or(&name).rsplit_once('.').map_or("", |parts| parts.1);
    if OTHER_FORMATS.contains(&ending) {
        return Err(Error::input(format!(
            "{}: only DIMACS CNF is written, not .{ending}; end the name in .cnf, .cnf.gz, .cnf.xz or .cnf.bz2",
            path.display()
        )));
    }
    OutputFile::create(path)
}

fn write(
    words: Words,
    mut header: Header,
    form: DimacsForm,
    run: &Run,
    out: &mut dyn Write,
) -> Result<()> {
    let (model, encoding) = (words.model, run.options.encoding());
    let mut out = io::BufWriter::new(Stoppable { out, stop: &run.stop });
    let failure = |cause| run.stop.check().err().unwrap_or_else(|| Error::io("the formula", cause));
    if !(form.annotate || form.reduced || form.shuffle) {
        let is_stopped = || run.stop.is_due();
        let rules = dimacs::write(model, encoding, &header, form.names, &is_stopped, &mut out);
        let rules = rules.map_err(failure)?;
        let auxiliary: u64 = rules.iter().map(|rule| rule.size.variables).sum();
        let variables = Some(model.variables() as u64 + auxiliary);
        let clauses = Some(rules.iter().map(|rule| rule.size.clauses).sum());
        run.record(&Stats { variables, clauses, rules, ..Stats::default() });
        return Ok(());
    }
    Budget::for_clauses(run, MAX_CLAUSES).admit_model(model)?;
    let clauses = form.clauses(model, run)?;
    header.numbers = (form.reduced || form.shuffle).then(|| clauses.names.clone());
    run.record(&clauses.stats());
    header.write(&mut out).map_err(failure)?;
    dimacs::write_encoding(encoding, &mut out).map_err(failure)?;
    write_clauses(model, &clauses, form, &mut out).map_err(failure)
}

/// The forms that need the whole formula in memory.
fn write_clauses(
    model: &Model,
    clauses: &Clauses,
    form: DimacsForm,
    out: &mut dyn Write,
) -> io::Result<()> {
    let sentence = |constraint: usize| {
        let tag = model.constraints()[constraint].tag;
        printable(&format!("{}: {}", tag.rule().name(), model.sentence(tag)))
    };
    for (variable, meaning) in (1..).zip(&clauses.meanings).filter(|_| form.names || form.annotate)
    {
        match *meaning {
            Meaning::Choice(lit) => dimacs::write_name(variable, model.map().choice(lit), out)?,
            Meaning::Auxiliary { constraint, number } if form.annotate => {
                writeln!(out, "c var {variable} auxiliary {number} of {}", sentence(constraint))?
            }
            Meaning::Auxiliary { .. } => {}
        }
    }
    writeln!(out, "p cnf {} {}", clauses.formula.variables(), clauses.formula.len())?;
    let decisions = model.decisions().flatten().map(|lit| lit.renamed(&clauses.names));
    dimacs::write_projection(decisions, clauses.formula.variables(), out)?;
    let mut last = None;
    for (clause, &origin) in clauses.formula.clauses().zip(&clauses.origins) {
        if form.annotate && last.replace(origin) != Some(origin) {
            writeln!(out, "c rule {}", sentence(origin))?;
        }
        clause.iter().try_for_each(|lit| write!(out, "{} ", lit.to_dimacs()))?;
        writeln!(out, "0")?;
    }
    out.flush()
}

struct Stoppable<'s> {
    out: &'s mut dyn Write,
    stop: &'s Stop,
}

impl Write for Stoppable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.stop.is_due() { Err(io::ErrorKind::TimedOut.into()) } else { self.out.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Reads a solver's answer to a formula from [`write_dimacs`]. The inner result is the checked
/// solution, or the reasons why the answer is none.
pub fn decode<P: Puzzle>(
    puzzle: &P,
    formula: &str,
    answer: &str,
) -> Result<Result<P::Solution, Vec<String>>> {
    let header = dimacs::read_header(formula)?;
    Ok(match dimacs::read_answer(answer)? {
        Answer::Satisfiable(lits) => decode_with(puzzle, &header, &lits)
            .map_err(|broken| foreign_variables(formula, &lits).map_or(broken, |why| vec![why])),
        Answer::Unsatisfiable => Err(vec![UNVERIFIED.to_owned()]),
        _ => Err(vec![NO_ANSWER.to_owned()]),
    })
}

/// Says so if a model has variables that the formula lacks. Its text is needed up to the `p` line.
pub(crate) fn foreign_variables(formula: &str, model: &[Lit]) -> Option<String> {
    let (declared, highest) =
        (dimacs::declared_variables(formula)?, model.iter().max()?.variable() + 1);
    (highest > declared).then(|| {
        format!(
            "the model sets variable {highest}, but the formula has only {declared} variables; \
             it may be the answer to another formula"
        )
    })
}

/// Variables that the model leaves out are false, as minisat means them.
pub(crate) fn decode_with<P: Puzzle>(
    puzzle: &P,
    header: &Header,
    model: &[Lit],
) -> Result<P::Solution, Vec<String>> {
    let mut model = model.to_vec();
    model.sort_unstable();
    if let Some(both) = model.windows(2).find(|pair| pair[0] == !pair[1]) {
        return Err(vec![format!("the model sets variable {} both ways", both[0].variable() + 1)]);
    }
    let holds = |lit: Lit| match lit.is_constant() {
        true => lit == Lit::TRUE,
        false => model.binary_search(&Lit::positive(lit.variable())).is_ok() != lit.is_negative(),
    };
    let values: Vec<bool> =
        (0..header.map.variables()).map(|at| holds(header.literal(at))).collect();
    let solution = puzzle.decode(Assignment::new(&header.map, &values)).map_err(|why| vec![why])?;
    let broken = puzzle.check(&solution);
    if broken.is_empty() { Ok(solution) } else { Err(broken) }
}
