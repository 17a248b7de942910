//! Random puzzles with exactly one solution.
//!
//! The stars come first, and regions grow around them. Then, for as long as the solver finds a rival
//! solution, a border moves so as to spoil it. The pencil kit does the same for its genres of rooms.

use puzzlesat_encodings::Lit;
use puzzlesat_solver::backend::{Effort, Verdict};
use puzzlesat_solver::run::Run;
use puzzlesat_solver::sat;
use rand::seq::SliceRandom;

use super::{Stars, encode};
use crate::jobs::rate;
use crate::puzzle::hint::Grade;
use crate::puzzle::{Error, Result, verify};
use crate::puzzles::pencil::generate::rooms::{around, spoil};
use crate::puzzles::pencil::size::{Size, members};

/// Regions are called A to Z.
const MAX_SIZE: usize = 26;
/// Changes per square of the board before the puzzle is begun again.
const CHANGES_PER_SQUARE: usize = 4;
/// What the solver may spend on one question. A harder puzzle is begun again.
const EFFORT: Effort = Effort(20_000);
/// So many puzzles are passed over for a region of one square, which gives its star away.
const FUSSY_DRAFTS: usize = 30;
/// A request is refused after so many drafts.
const DRAFTS: usize = 10_000;

pub(super) fn unique(side: usize, stars: usize, grade: Option<Grade>, run: &Run) -> Result<Stars> {
    if side > MAX_SIZE {
        return Err(Error::refused(format!(
            "a generated board of stars has up to {MAX_SIZE} rows"
        )));
    }
    let size = Size { rows: side, columns: side };
    let board = |regions: &[u32]| Stars::of_regions(size, regions)?.with_stars(stars);
    // With rows for regions, only the rules of rows and columns are left.
    let striped = board(&Vec::from_iter(size.cells().map(|cell| (cell / side) as u32)))?;
    if let Some(reason) = striped.lack_of_room() {
        return Err(Error::refused(reason));
    }
    // A square is 1 if it has a star.
    let solve = |model| {
        let squares =
            |values: Vec<bool>| Vec::from_iter(size.cells().map(|at| u32::from(values[at])));
        Ok::<_, Error>(sat::solve(&model, EFFORT, run)?.map(squares))
    };
    let (mut random, mut finished) = (run.rng(), 0);
    for _ in 0..DRAFTS {
        run.stop.check()?;
        let (mut model, mut squares) = (encode::model(&striped), Vec::from_iter(size.cells()));
        squares.shuffle(&mut random);
        model.hint(squares.iter().copied().map(Lit::positive));
        let Some(solution) = solve(model)?.found() else { continue };
        let placed = Vec::from_iter(size.cells().filter(|&cell| solution[cell] == 1));
        let pieces = Vec::from_iter(placed.iter().map(|&cell| vec![cell]));
        let Some(mut regions) = around(size, &pieces, stars, &mut random) else { continue };
        for changes in 0..CHANGES_PER_SQUARE * size.area() {
            run.report(None, || format!("{changes} rival solutions ruled out"));
            let puzzle = board(&regions)?;
            let mut model = encode::model(&puzzle);
            let tag = model.tag("rival", "the solution is another one");
            model.clause(tag, placed.iter().map(|&cell| !Lit::positive(cell)));
            match solve(model)? {
                Verdict::Satisfiable(rival)
                    if spoil(size, &mut regions, [&solution, &rival], &mut random) => {}
                Verdict::Unsatisfiable => {
                    finished += 1;
                    let has_lone_square = members(&regions).iter().any(|own| own.len() == 1);
                    let found = placed.iter().map(|&at| size.split(at).into()).collect();
                    verify(&puzzle, &found)?;
                    let is_graded = |grade: Grade| {
                        rate(&puzzle, &found, grade.ceiling(), run)
                            .map(|own| own.grade == Some(grade))
                    };
                    if (finished > FUSSY_DRAFTS || !has_lone_square)
                        && grade.map_or(Ok(true), is_graded)?
                    {
                        return Ok(puzzle);
                    }
                    break;
                }
                _ => break,
            }
        }
    }
    let (kind, cure) = grade.map_or((String::new(), ""), |own| (format!("{own} "), " or ‹grade›"));
    Err(Error::refused(format!(
        "no {kind}puzzle was found in {DRAFTS} drafts; try another size{cure}"
    )))
}
