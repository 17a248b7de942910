//! Hints for a player who is stuck, and grades by the hardest step that a puzzle needs.
//!
//! The puzzle is solved first, for three reasons: a wrong entry must be told before anything is
//! deduced from it; some techniques hold only where the solution is unique; and every hint is
//! checked against the solution before it is shown. The deductions themselves come from the
//! puzzle's own [`Tutor`] if it has one, and otherwise from its model.

mod argue;
mod cores;
mod entries;
mod grade;
mod picture;
mod rules;
mod show;
mod trail;
mod walk;
mod words;

pub(crate) use grade::rate;
pub use grade::{Grading, grade};
pub(super) use picture::is_line_number;

use puzzlesat_encodings::Model;
use puzzlesat_solver::named;
use puzzlesat_solver::run::{Run, unless_stopped};

use self::entries::{Solved, Verdict, judge};
use self::walk::Walk;
use super::arguments::Source;
use crate::present::Present;
use crate::puzzle::drawing::{Drawing, Mark, Role};
use crate::puzzle::hint::{Candidate, Hint, Pencilled, Syllabus, Tenths, cell_name, listed};
use crate::puzzle::{Engine, Error, Options, Outcome, Puzzle, Result, Stats, Status, plain};

named! {
    /// How far [`hint`] goes.
    HintExtent {
        /// One deduction.
        Step = "step",
        /// Until a cell is filled.
        Placement = "placement",
        /// To the end.
        All = "all",
    }
}

/// What to ask of [`hint`]. The default is one deduction, with its picture.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct HintPlan {
    /// How far to go.
    pub extent: HintExtent,
    /// So many of the first hints get a drawing.
    pub drawings: usize,
}

impl Default for HintPlan {
    fn default() -> HintPlan {
        HintPlan { extent: HintExtent::Step, drawings: 1 }
    }
}

named! {
    /// Where a player stands after the last hint.
    HintStatus {
        /// There is more to deduce.
        Open = "open",
        /// The grid is complete.
        Solved = "solved",
        /// No more was deduced, and the grid can be completed in several ways.
        Ambiguous = "ambiguous",
        /// The player has made a mistake.
        Invalid = "invalid",
        /// The givens have no solution.
        Unsatisfiable = "unsatisfiable",
        /// A limit ended the work.
        Stopped = "stopped",
    }
}

/// The answer of [`hint`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hints {
    /// The deductions, in order.
    pub hints: Vec<Hint>,
    /// Where they lead.
    pub status: HintStatus,
    /// The same in words; empty while there is more to deduce.
    pub message: String,
    /// The row and column, from 0, of each wrong entry.
    pub mistakes: Vec<(usize, usize)>,
    /// Whether the givens alone have just one solution, where they have any.
    pub unique: Option<bool>,
    /// What solved the puzzle.
    pub method: &'static str,
    /// The grid after the last hint, or with its mistakes marked, if drawings were asked for.
    pub drawing: Option<Drawing>,
    /// What it cost.
    pub stats: Stats,
    /// All that is filled in after the last hint, with what goes without saying.
    pub(crate) placed: Vec<Candidate>,
}

/// The easiest next deduction for a player whose grid is `progress`, or who has yet to start.
///
/// It works on any puzzle whose choices [are drawn](Puzzle::draw_choice) in cells.
///
/// ```
/// use puzzlesat::{HintPlan, Options, Sudoku};
///
/// let sudoku: Sudoku = "1... ..2. .3.. ...4".parse()?;
/// let advice = puzzlesat::hint(&sudoku, None, &HintPlan::default(), &Options::default())?;
/// assert_eq!(advice.hints[0].technique, "hidden single");
/// # Ok::<(), puzzlesat::Error>(())
/// ```
pub fn hint<P: Puzzle>(
    puzzle: &P,
    progress: Option<&P::Solution>,
    plan: &HintPlan,
    options: &Options,
) -> Result<Hints> {
    hint_after(puzzle, progress, &Pencilled::default(), plan, options)
}

/// The same for a player who has also made these marks.
pub(crate) fn hint_after<P: Puzzle>(
    puzzle: &P,
    progress: Option<&P::Solution>,
    pencilled: &Pencilled,
    plan: &HintPlan,
    options: &Options,
) -> Result<Hints> {
    let mut advice = Hints {
        hints: Vec::new(),
        status: HintStatus::Stopped,
        message: Error::Stopped.to_string(),
        mistakes: Vec::new(),
        unique: None,
        method: "sat",
        drawing: None,
        stats: Stats::default(),
        placed: Vec::new(),
    };
    let (ended, stats) = Run::measure(&by_sat(options), |run| {
        let mut walk = Walk::new(puzzle, progress, run)?;
        walk.add(pencilled)?;
        let whole = solved(puzzle, run)?;
        (advice.unique, advice.method) = (whole.unique, whole.method);
        let entries = |outcome: Outcome<P::Solution>| -> Solved {
            let own = |solution: P::Solution| walk.entries(puzzle, &solution);
            Some((own(outcome.solution?), outcome.second.map(own)))
        };
        let solve = |model: &Model, unique| {
            finished(plain::solve(puzzle, model, unique, run)?).map(entries)
        };
        let verdict = judge(&walk, entries(whole), &solve, run)?;
        advise(walk, verdict, &|| puzzle.draw(progress), plan, &mut advice, run)
    });
    unless_stopped(ended)?;
    Ok(Hints { stats, ..advice })
}

/// Fills in `advice` as it goes, so that a stop keeps the hints so far.
fn advise(
    mut walk: Walk,
    verdict: Verdict,
    as_entered: &dyn Fn() -> Drawing,
    plan: &HintPlan,
    advice: &mut Hints,
    run: &Run,
) -> Result<()> {
    let draws = plan.drawings > 0;
    let (solution, fork) = match verdict {
        Verdict::Sound { solution, fork } => (solution, fork),
        Verdict::NoSolution => {
            advice.drawing = draws.then(|| walk.bare.clone());
            advice.status = HintStatus::Unsatisfiable;
            advice.message = "the puzzle has no solution; `explain` says why".to_owned();
            return Ok(());
        }
        Verdict::Wrong { entries, is_each } => {
            advice.mistakes = rules::distinct(entries.iter().map(|entry| entry.cell()));
            let cells = listed(advice.mistakes.iter().copied().map(cell_name), "and");
            advice.message = match (advice.mistakes.len(), is_each) {
                (1, _) => format!("your entry in {cells} is wrong"),
                (_, true) => format!("your entries in {cells} are wrong"),
                (_, false) => format!("your entries in {cells} cannot all be right"),
            };
            advice.status = HintStatus::Invalid;
            // A tutor takes only what is right, and an entry that the givens rule out may be no fact.
            let is_drawn = walk.tutor.is_none() && walk.placed.iter().all(|&at| walk.has_fact(at));
            let board = || if is_drawn { walk.draw(&Hint::default()) } else { as_entered() };
            advice.drawing = draws.then(board);
            for drawing in &mut advice.drawing.iter_mut() {
                let shades = entries.iter().map(|entry| entry.at());
                drawing.marks.extend(shades.map(|at| Mark::Shade { at, role: Role::Conflict }));
            }
            return Ok(());
        }
    };
    walk.aim_at(solution, fork.is_none(), run)?;
    let is_unique = advice.unique == Some(true);
    let syllabus = Syllabus { is_by_rating: false, ceiling: Tenths::MAX, is_unique };
    let mut is_enough = false;
    (advice.status, advice.message) = loop {
        if walk.is_done() {
            break (HintStatus::Solved, "the grid is complete".to_owned());
        }
        if is_enough {
            break (HintStatus::Open, String::new());
        }
        let Some(mut hint) = walk.next(syllabus, run)? else {
            let fork = fork.map(|cell| format!(", which differ at {}", cell_name(cell)));
            let ways =
                format!("the grid can be completed in several ways{}", fork.unwrap_or_default());
            break (HintStatus::Ambiguous, format!("no deduction was found: {ways}"));
        };
        if advice.hints.len() < plan.drawings {
            hint.drawing = Some(Drawing { caption: hint.caption(), ..walk.draw(&hint) });
        }
        walk.apply(&hint)?;
        is_enough = match plan.extent {
            HintExtent::Step => true,
            HintExtent::Placement => !hint.places.is_empty(),
            HintExtent::All => false,
        };
        advice.hints.push(hint);
        run.report(None, || format!("{} steps", advice.hints.len()));
    };
    advice.drawing = draws.then(|| walk.draw(&Hint::default()));
    advice.placed = walk.placed.into_iter().collect();
    Ok(())
}

/// Reads a player's grid, in any form that a solution may have.
pub(super) fn read_progress<P: Present>(
    puzzle: &P,
    source: &Source,
    notes: &mut Vec<String>,
) -> Result<P::Solution> {
    source.read_either("progress", |text| {
        puzzle.read_solution(text, notes)?.map_err(|faults| Error::input(faults.join("; ")))
    })
}

/// Hints need a SAT solver, whatever engine was asked for.
fn by_sat(options: &Options) -> Options {
    Options { engine: Engine::Auto, ..options.clone() }
}

/// A solution, and a second one if there is one.
fn solved<P: Puzzle>(puzzle: &P, run: &Run) -> Result<Outcome<P::Solution>> {
    finished(super::solve_checked(puzzle, true, run)?)
}

fn finished<S>(outcome: Outcome<S>) -> Result<Outcome<S>> {
    if outcome.status == Status::Stopped { Err(Error::Stopped) } else { Ok(outcome) }
}
