//! Rates a puzzle by the hardest step on the way that always takes the easiest.

use std::collections::BTreeSet;

use puzzlesat_solver::run::{Run, unless_stopped};

use super::walk::Walk;
use super::{HintStatus, by_sat, solved};
use crate::puzzle::hint::{BEYOND_TECHNIQUES, Candidate, Grade, Syllabus, Tenths};
use crate::puzzle::{Options, Puzzle, Result, Stats};

/// The answer of [`grade`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grading {
    /// [`HintStatus::Solved`] if there is a grade. Only a puzzle with one solution has one.
    pub status: HintStatus,
    /// The hardest step's rating on Sudoku Explainer's scale. 10.0 stands for that or more.
    pub rating: Option<f64>,
    /// The grade of that rating.
    pub grade: Option<Grade>,
    /// The techniques that were needed, from the easiest to the hardest.
    pub techniques: Vec<&'static str>,
    /// Whether the puzzle is anything but a plain Sudoku, so that its steps are rated on our own
    /// scale. People know shortcuts that this does not.
    pub is_estimate: bool,
    /// The cells with entries that are still to be made where the steps run out.
    pub(crate) open: Vec<(usize, usize)>,
    /// What it cost.
    pub stats: Stats,
}

/// How hard a puzzle is for a person.
///
/// ```
/// use puzzlesat::{Grade, Options, Sudoku};
///
/// let sudoku: Sudoku = "1... ..2. .3.. ...4".parse()?;
/// assert_eq!(puzzlesat::grade(&sudoku, &Options::default())?.grade, Some(Grade::Easy));
/// # Ok::<(), puzzlesat::Error>(())
/// ```
pub fn grade<P: Puzzle>(puzzle: &P, options: &Options) -> Result<Grading> {
    let (grading, stats) = Run::measure(&by_sat(options), |run| {
        let walk = Walk::new(puzzle, None, run)?;
        let whole = solved(puzzle, run)?;
        match (&whole.solution, whole.unique) {
            (None, _) => Ok(Grading::none(HintStatus::Unsatisfiable)),
            (Some(solution), Some(true)) => {
                walked(walk.entries(puzzle, solution), walk, Tenths::MAX, run)
            }
            _ => Ok(Grading::none(HintStatus::Ambiguous)),
        }
    });
    Ok(Grading { stats, ..unless_stopped(grading)?.unwrap_or(Grading::none(HintStatus::Stopped)) })
}

/// The grading of a puzzle whose only solution is known. Once it is harder than `ceiling`, it does
/// not matter by how much, and it is called extreme.
pub(crate) fn rate<P: Puzzle>(
    puzzle: &P,
    solution: &P::Solution,
    ceiling: Tenths,
    run: &Run,
) -> Result<Grading> {
    let walk = Walk::new(puzzle, None, run)?;
    walked(walk.entries(puzzle, solution), walk, ceiling, run)
}

fn walked(
    solution: BTreeSet<Candidate>,
    mut walk: Walk,
    ceiling: Tenths,
    run: &Run,
) -> Result<Grading> {
    walk.aim_at(solution, true, run)?;
    let syllabus = Syllabus { is_by_rating: true, ceiling, is_unique: true };
    let mut steps = Vec::new();
    while !walk.is_done() {
        let Some(hint) = walk.next(syllabus, run)?.filter(|hint| hint.rating <= ceiling) else {
            steps.push((BEYOND_TECHNIQUES, "search"));
            break;
        };
        steps.push((hint.rating, hint.technique));
        walk.apply(&hint)?;
    }
    // Each technique is listed where its hardest use stands.
    steps.sort_unstable_by(|a, b| b.cmp(a));
    let mut techniques = Vec::new();
    for &(_, technique) in &steps {
        if !techniques.contains(&technique) {
            techniques.insert(0, technique);
        }
    }
    let rating = steps.first().map_or(0, |hardest| hardest.0);
    Ok(Grading {
        rating: Some(f64::from(rating) / 10.0),
        grade: Some(Grade::of(rating)),
        techniques,
        is_estimate: walk.needs_rules(),
        open: walk.unplaced().map(Candidate::cell).collect(),
        ..Grading::none(HintStatus::Solved)
    })
}

impl Grading {
    fn none(status: HintStatus) -> Grading {
        let (techniques, open, stats) = Default::default();
        Grading { status, rating: None, grade: None, techniques, is_estimate: false, open, stats }
    }
}
