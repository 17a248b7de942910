//! A player's way through a puzzle, one easiest deduction after another.
//!
//! A puzzle needs no code for hints. The model says which cell and value a variable stands for, and
//! [`Puzzle::draw_choice`] how that is written. A solution is opaque, so its entries are the values
//! and figures in its drawing.

use std::collections::BTreeSet;

use puzzlesat_encodings::{Choice, Lit, Model};
use puzzlesat_solver::run::Run;

use super::rules::{MAX_VARIABLES, Rules};
use crate::puzzle::admitted_model;
use crate::puzzle::cells::{Entry, entries};
use crate::puzzle::drawing::{Badge, Board, Drawing, Mark, Outline, Role, centre};
use crate::puzzle::hint::{
    BEYOND_TECHNIQUES, Candidate, Grade, Hint, Syllabus, Tenths, Tutor, conclusion,
};
use crate::puzzle::{Budget, Error, Puzzle, Result};

/// Under extra rules, a single comes before what one such rule says.
const SINGLES: Tenths = 23;
/// On a larger board with several solutions, no core is looked for. There is seldom one, and it
/// takes a solver long to make sure.
const MAX_AMBIGUOUS_CELLS: u32 = 400;

/// What a walk needs of a puzzle, without its type of solution.
trait Playable {
    fn model(&self, run: &Run) -> Result<Model>;
    fn mark(&self, choice: Choice) -> Option<Mark>;
}

impl<P: Puzzle> Playable for P {
    fn model(&self, run: &Run) -> Result<Model> {
        admitted_model(self, &Budget::of(run))
    }

    fn mark(&self, choice: Choice) -> Option<Mark> {
        // One index is no row and column, however the choice is drawn.
        self.draw_choice(choice, Role::Found).filter(|_| choice.index().len() >= 2)
    }
}

/// What a variable of the puzzle's model puts into a cell.
pub(super) struct Meaning {
    pub lit: Lit,
    pub candidate: Candidate,
    mark: Mark,
}

pub(super) struct Walk<'p> {
    puzzle: &'p dyn Playable,
    tutor: Option<Box<dyn Tutor + 'p>>,
    /// The board with its givens.
    bare: Drawing,
    givens: BTreeSet<Candidate>,
    /// The player's entries, and what hints have added.
    placed: BTreeSet<Candidate>,
    removed: Vec<Candidate>,
    /// A solution that has all that is placed, less the givens.
    solution: BTreeSet<Candidate>,
    /// Whether no other solution has.
    is_forced: bool,
    /// Built when first needed; `Some(None)` if the model is too large.
    rules: Option<Option<Rules>>,
    /// The marks of a solution, for a puzzle whose tutor does not draw.
    marks: Vec<(Candidate, Mark)>,
}

impl<'p> Walk<'p> {
    /// Refuses a puzzle that has no cells to fill.
    pub fn new<P: Puzzle>(
        puzzle: &'p P,
        progress: Option<&P::Solution>,
        run: &Run,
    ) -> Result<Walk<'p>> {
        let mut walk = Walk {
            puzzle,
            tutor: P::methods().0.tutor(puzzle, progress)?,
            bare: puzzle.draw(None),
            givens: BTreeSet::new(),
            placed: BTreeSet::new(),
            removed: Vec::new(),
            solution: BTreeSet::new(),
            is_forced: false,
            rules: None,
            marks: Vec::new(),
        };
        if walk.tutor.is_none() && matches!(walk.bare.board, Board::Chess | Board::Boxes { .. }) {
            let model = walk.puzzle.model(run)?;
            let meanings =
                walk.meanings(&model).into_iter().filter(|_| model.objective().is_none());
            walk.marks =
                meanings.map(|Meaning { candidate, mark, .. }| (candidate, mark)).collect();
            walk.marks.sort_by_key(|mark| mark.0);
        }
        if walk.tutor.is_none() && walk.marks.is_empty() {
            let name = puzzle.name();
            return Err(Error::refused(format!(
                "{name} has no hints or grades: they are for a puzzle with cells to fill and no goal"
            )));
        }
        walk.givens = walk.filled_in(&walk.bare);
        walk.placed =
            progress.map(|own| walk.filled_in(&puzzle.draw(Some(own)))).unwrap_or_default();
        Ok(walk)
    }

    /// The entries of a drawing, without the givens.
    pub fn filled_in(&self, drawing: &Drawing) -> BTreeSet<Candidate> {
        let all = drawing.marks.iter().filter_map(|mark| self.read(mark));
        all.filter(|candidate| !self.givens.contains(candidate)).collect()
    }

    fn read(&self, mark: &Mark) -> Option<Candidate> {
        let (&[x, y], value) = match (mark, &self.tutor) {
            (Mark::Figure { at, .. }, _) => (at, 1),
            (Mark::Text { at, text, .. }, Some(tutor)) => (at, tutor.value_of(text)?),
            (Mark::Text { at, text, .. }, None) => {
                let cell = (at[1] as usize, at[0] as usize);
                let first = self.marks.partition_point(|(known, _)| known.cell() < cell);
                let mut own =
                    self.marks[first..].iter().take_while(|(known, _)| known.cell() == cell);
                let known = own.find(|(_, mark)| symbol(mark) == **text);
                // A given, or an entry that the givens rule out, may have no variable.
                (
                    at,
                    known
                        .map_or_else(|| text.parse().unwrap_or(u16::MAX), |(known, _)| known.value),
                )
            }
            _ => return None,
        };
        Some(Candidate { row: y as usize, column: x as usize, value })
    }

    /// Empty unless each variable of the board is drawn as a value or a figure in its own cell.
    pub fn meanings(&self, model: &Model) -> Vec<Meaning> {
        let meaning = |Entry { lit, choice, cell: (row, column), value }| {
            let candidate = Candidate { row, column, value: value.unwrap_or(1).try_into().ok()? };
            let mark = self.puzzle.mark(choice)?;
            let is_in_cell = match mark {
                Mark::Figure { at, .. } => at == candidate.at() && candidate.value == 1,
                Mark::Text { at, .. } => at == candidate.at(),
                _ => false,
            };
            is_in_cell.then_some(Meaning { lit, candidate, mark })
        };
        entries(model).map(meaning).collect::<Option<_>>().unwrap_or_default()
    }

    /// Starts from the player's entries, which `solution` must have.
    pub fn aim_at(&mut self, solution: BTreeSet<Candidate>, is_forced: bool) {
        (self.solution, self.is_forced) = (solution, is_forced);
        let entries: Vec<Candidate> = self.placed.iter().copied().collect();
        self.tutor.iter_mut().for_each(|tutor| tutor.apply(&entries, &[]));
    }

    pub fn is_done(&self) -> bool {
        self.placed.len() == self.solution.len()
    }

    /// Whether steps are rated by the size of their cores too, and not by named techniques alone.
    pub fn needs_rules(&self) -> bool {
        self.tutor.as_ref().is_none_or(|tutor| !tutor.knows_all_rules())
    }

    /// The easiest deduction. There is always one if the solution is forced, unless the syllabus is
    /// by rating: a grade need not know what the step beyond all techniques would be.
    pub fn next(&mut self, syllabus: Syllabus, run: &Run) -> Result<Option<Hint>> {
        run.stop.check()?;
        let up_to =
            |ceiling: Tenths| Syllabus { ceiling: ceiling.min(syllabus.ceiling), ..syllabus };
        let mut found = None;
        if self.needs_rules() {
            self.load_rules(run)?;
            found = self.by_technique(up_to(SINGLES), run)?;
            if found.is_none() {
                found = self.by_rules(|rules| rules.by_one_rule(run))?;
            }
            if found.is_none() {
                found = self.by_technique(up_to(Grade::Hard.ceiling()), run)?;
            }
            if found.is_none() {
                found = self.by_rules(|rules| rules.by_a_few_rules(run))?;
            }
        }
        if found.is_none() {
            found = self.by_technique(syllabus, run)?;
        }
        if found.is_some() || syllabus.is_by_rating {
            return Ok(found);
        }
        self.load_rules(run)?;
        let is_forced = self.is_forced;
        let found = self.by_rules(|rules| rules.by_many_rules(is_forced, run))?;
        Ok(found.or_else(|| self.by_search()))
    }

    fn by_technique(&self, syllabus: Syllabus, run: &Run) -> Result<Option<Hint>> {
        self.tutor.as_ref().map_or(Ok(None), |tutor| tutor.easiest(syllabus, &run.stop))
    }

    fn by_rules(
        &mut self,
        deduce: impl FnOnce(&mut Rules) -> Result<Option<Hint>>,
    ) -> Result<Option<Hint>> {
        self.rules.as_mut().and_then(Option::as_mut).map_or(Ok(None), deduce)
    }

    /// Where the model is too large for cores, all that is known is that the solution is forced.
    fn by_search(&self) -> Option<Hint> {
        let &place = self.solution.difference(&self.placed).next().filter(|_| self.is_forced)?;
        let symbol = self.mark_of(place).map_or(place.value.to_string(), symbol);
        let claim = conclusion(&[place], &[], |_| symbol.clone());
        Some(Hint {
            technique: "search",
            text: format!("No short argument was found, but the solver proves that {claim}."),
            places: vec![place],
            rating: BEYOND_TECHNIQUES,
            is_by_solver: true,
            ..Hint::default()
        })
    }

    fn mark_of(&self, candidate: Candidate) -> Option<&Mark> {
        let at = self.marks.binary_search_by_key(&candidate, |mark| mark.0).ok()?;
        Some(&self.marks[at].1)
    }

    fn load_rules(&mut self, run: &Run) -> Result<()> {
        if self.rules.is_some() {
            return Ok(());
        }
        self.rules = Some(None);
        let cells = self.bare.width.saturating_mul(self.bare.height);
        if !self.is_forced && cells > MAX_AMBIGUOUS_CELLS {
            return Ok(());
        }
        let model = self.puzzle.model(run)?;
        if model.variables() > MAX_VARIABLES {
            return Ok(());
        }
        let mut meanings = vec![None; model.variables()];
        for Meaning { lit, candidate, mark } in self.meanings(&model) {
            meanings[lit.variable()] = Some((candidate, symbol(&mark)));
        }
        let holds =
            |candidate| self.solution.contains(&candidate) || self.givens.contains(&candidate);
        let mut rules = Rules::new(model, meanings, holds, run)?;
        let blocked = self.bare.marks.iter().filter_map(|mark| match *mark {
            Mark::Shade { at: [x, y], role: Role::Blocked } => {
                Some(Candidate { row: y as usize, column: x as usize, value: 1 })
            }
            _ => None,
        });
        let places: Vec<Candidate> = self.givens.union(&self.placed).copied().collect();
        rules.apply(&[], &blocked.chain(self.removed.iter().copied()).collect::<Vec<_>>());
        let excluded = rules.apply(&places, &[]);
        self.rules = Some(Some(rules));
        self.remove(&excluded);
        Ok(())
    }

    /// Takes a hint, once the solution has borne it out.
    pub fn apply(&mut self, hint: &Hint) -> Result<()> {
        let holds = |candidate| self.solution.contains(candidate);
        if !hint.places.iter().all(holds) || hint.removes.iter().any(holds) {
            let text = &hint.text;
            return Err(Error::Fault(format!("a hint contradicts the solution: {text}")));
        }
        self.placed.extend(&hint.places);
        self.tutor.iter_mut().for_each(|tutor| tutor.apply(&hint.places, &[]));
        self.remove(&hint.removes);
        if let Some(Some(rules)) = &mut self.rules {
            let excluded = rules.apply(&hint.places, &hint.removes);
            self.remove(&excluded);
        }
        Ok(())
    }

    fn remove(&mut self, candidates: &[Candidate]) {
        self.removed.extend(candidates);
        self.tutor.iter_mut().for_each(|tutor| tutor.apply(&[], candidates));
    }

    /// The board as it stands, with a hint that has yet to be applied.
    pub fn draw(&self, hint: &Hint) -> Drawing {
        if let Some(tutor) = &self.tutor {
            return tutor.draw(hint);
        }
        let mut drawing = self.bare.clone();
        if !hint.cells.is_empty() {
            // A shade would hide the colours of regions.
            let cells = hint.cells.iter().map(|&(row, column)| [column as u32, row as u32]);
            drawing.marks.push(Mark::from(Outline::cage(cells, "")).with_role(Role::Conflict));
        }
        let placed = self.placed.iter().map(|&placed| (placed, Role::Found));
        for (candidate, role) in placed.chain(hint.places.iter().map(|&new| (new, Role::Highlight)))
        {
            drawing.marks.extend(self.mark_of(candidate).map(|mark| mark.clone().with_role(role)));
        }
        // Players cross out the squares that stay empty.
        let removed = self.removed.iter().map(|&old| (old, Role::Pruned, 0.35));
        for (candidate, role, size) in
            removed.chain(hint.removes.iter().map(|&new| (new, Role::Conflict, 0.7)))
        {
            let at = candidate.at();
            drawing.marks.extend(match self.mark_of(candidate) {
                Some(Mark::Text { text, .. }) => (role == Role::Conflict).then(|| {
                    let index = candidate.value.saturating_sub(1);
                    Mark::Candidate { at, index, text: text.clone(), role: Role::Pruned }
                }),
                _ => Some(Mark::from(Badge::text(centre(at), size, "×")).with_role(role)),
            });
        }
        drawing
    }
}

fn symbol(mark: &Mark) -> String {
    match mark {
        Mark::Figure { glyph, .. } => glyph.to_string(),
        Mark::Text { text, .. } => text.to_string(),
        _ => String::new(),
    }
}
