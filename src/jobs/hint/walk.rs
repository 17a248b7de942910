//! A player's way through a puzzle, one easiest deduction after another.
//!
//! A puzzle needs no code for hints. The model says which cell and value a variable stands for, and
//! [`Puzzle::draw_choice`] how that is written. A solution is opaque, so its entries are the values
//! and figures in its drawing. A puzzle whose answer is anything else lists its own [`Facts`].

use std::collections::BTreeSet;

use puzzlesat_encodings::{Flattener, Lit, Target};
use puzzlesat_solver::run::Run;

use super::argue::{Reasoner, Scale};
use crate::puzzle::admitted;
use crate::puzzle::drawing::{Board, Drawing, Mark, Role};
use crate::puzzle::facts::{Fact, Facts};
use crate::puzzle::hint::{
    BEYOND_TECHNIQUES, Candidate, Hint, Method, Pencilled, Syllabus, Tenths, Tutor, claimed,
    conclusion,
};
use crate::puzzle::{Budget, Error, Puzzle, Result};

/// The named techniques and the rules take turns, up to each of these ratings.
const RUNGS: [Tenths; 6] = [15, 23, 29, 44, 69, Tenths::MAX];
/// With more facts than this the rules are not searched: one hint would take minutes.
const MAX_FACTS: usize = 50_000;
/// On a larger board with several solutions, no solver is asked. It seldom finds anything, and it
/// takes long to make sure.
const MAX_AMBIGUOUS_CELLS: u32 = 400;

/// What a walk needs of a puzzle, without its type of solution.
pub(super) trait Playable {
    /// With a flat model. To reason with, that has propagators where it can.
    fn facts(&self, is_for_reasoning: bool, run: &Run) -> Result<Facts>;
}

impl<P: Puzzle> Playable for P {
    fn facts(&self, is_for_reasoning: bool, run: &Run) -> Result<Facts> {
        let budget = Budget::of(run).by_value();
        let target = Target { has_propagators: is_for_reasoning, ..budget.target() };
        if let Some(own) = P::methods().0.facts(self, &budget)? {
            return flattened(own, target);
        }
        let model = admitted(self.encode(&budget)?.flatten(&target)?, &budget)?;
        Ok(Facts::of_board(model, &|choice| self.draw_choice(choice, Role::Found)))
    }
}

fn flattened(mut facts: Facts, target: Target) -> Result<Facts> {
    if !facts.model.is_flat() {
        let mut flattener = Flattener::new(target);
        let wanted = Vec::from_iter(facts.all.iter().map(|fact| fact.lit));
        let lits = flattener.extend(&facts.model, &wanted)?;
        facts.all.iter_mut().zip(lits).for_each(|(fact, lit)| fact.lit = lit);
        facts.model = flattener.model().clone();
    }
    Ok(facts)
}

pub(super) struct Walk<'p> {
    pub puzzle: &'p dyn Playable,
    pub tutor: Option<Box<dyn Tutor + 'p>>,
    /// The board with its givens.
    pub bare: Drawing,
    /// What that shows to be there, and what it shows not to be.
    pub givens: BTreeSet<Candidate>,
    pub barred: BTreeSet<Candidate>,
    /// The player's entries, and what hints have added.
    pub placed: BTreeSet<Candidate>,
    pub removed: BTreeSet<Candidate>,
    /// A solution that has all that is placed, less the givens.
    solution: BTreeSet<Candidate>,
    /// Whether no other solution has.
    is_forced: bool,
    /// The highest rating so far.
    hardest: Tenths,
    /// For a puzzle without a tutor, until the reasoner takes them.
    facts: Option<Facts>,
    /// Built when first needed; `Some(None)` if the model is too large.
    reasoner: Option<Option<Reasoner>>,
}

impl<'p> Walk<'p> {
    /// Refuses a puzzle that has no cells to fill.
    pub fn new<P: Puzzle>(
        puzzle: &'p P,
        progress: Option<&P::Solution>,
        run: &Run,
    ) -> Result<Walk<'p>> {
        let tutor = P::methods().0.tutor(puzzle, progress)?;
        let mut walk = Walk::on(puzzle, puzzle.name(), tutor, puzzle.draw(None), run)?;
        walk.placed = progress.map(|own| walk.entries(puzzle, own)).unwrap_or_default();
        Ok(walk)
    }

    fn on(
        puzzle: &'p dyn Playable,
        name: &str,
        tutor: Option<Box<dyn Tutor + 'p>>,
        bare: Drawing,
        run: &Run,
    ) -> Result<Walk<'p>> {
        let has_cells = !matches!(bare.board, Board::Bins { .. } | Board::Graph);
        let facts = (tutor.is_none() && has_cells).then(|| puzzle.facts(true, run)).transpose()?;
        let mut facts = facts.filter(|own| !own.all.is_empty() && own.model.objective().is_none());
        if tutor.is_none() && facts.is_none() {
            return Err(Error::refused(format!(
                "{name} has no hints or grades: they are for a puzzle with cells to fill and no goal"
            )));
        }
        facts.iter_mut().for_each(|facts| facts.all.sort_by_key(|fact| fact.candidate));
        let given = facts.as_mut().and_then(|facts| facts.given.take());
        let (givens, barred, placed, removed, solution) = Default::default();
        let mut walk = Walk {
            puzzle,
            tutor,
            bare,
            givens,
            barred,
            placed,
            removed,
            solution,
            is_forced: false,
            hardest: 0,
            facts,
            reasoner: None,
        };
        let blocked = walk.bare.marks.iter().filter_map(|mark| match *mark {
            Mark::Shade { at: [x, y], role: Role::Blocked } => {
                Some(Candidate::new(y as usize, x as usize, 1))
            }
            _ => None,
        });
        (walk.givens, walk.barred) = match given {
            Some(Pencilled { places, removes, .. }) => {
                (places.into_iter().collect(), removes.into_iter().collect())
            }
            None => (walk.drawn(&walk.bare).collect(), blocked.collect()),
        };
        for fact in walk.facts.iter().flat_map(|facts| &facts.all) {
            walk.givens.extend((fact.lit == Lit::TRUE).then_some(fact.candidate));
            walk.barred.extend((fact.lit == Lit::FALSE).then_some(fact.candidate));
        }
        Ok(walk)
    }

    /// In the order of their candidates.
    pub fn facts(&self) -> &[Fact] {
        match (&self.facts, &self.reasoner) {
            (Some(facts), _) => &facts.all,
            (_, Some(Some(reasoner))) => &reasoner.trail.rules.facts,
            _ => &[],
        }
    }

    pub fn has_fact(&self, candidate: Candidate) -> bool {
        self.facts().binary_search_by_key(&candidate, |fact| fact.candidate).is_ok()
    }

    /// What a solution, or a part of one, has beyond the givens.
    pub fn entries<P: Puzzle>(&self, puzzle: &P, solution: &P::Solution) -> BTreeSet<Candidate> {
        let own = P::methods().0.entries(puzzle, solution);
        let all = own.unwrap_or_else(|| self.drawn(&puzzle.draw(Some(solution))).collect());
        all.into_iter().filter(|candidate| !self.givens.contains(candidate)).collect()
    }

    fn drawn(&self, drawing: &Drawing) -> impl Iterator<Item = Candidate> {
        drawing.marks.iter().filter_map(|mark| {
            let (&[x, y], value) = match (mark, &self.tutor) {
                (Mark::Figure { at, .. }, _) => (at, 1),
                (Mark::Text { at, text, .. }, Some(tutor)) => (at, tutor.value_of(text)?),
                (Mark::Text { at, text, .. }, None) => {
                    let (cell, facts) = ((at[1] as usize, at[0] as usize), self.facts());
                    let own = &facts[facts.partition_point(|fact| fact.candidate.cell() < cell)..];
                    let mut own = own.iter().take_while(|fact| fact.candidate.cell() == cell);
                    let known = own.find(|fact| fact.object == **text);
                    // A given, or an entry that the givens rule out, may have no variable.
                    let value = known.map(|fact| fact.candidate.value).or(text.parse().ok());
                    (at, value.unwrap_or(u16::MAX))
                }
                _ => return None,
            };
            Some(Candidate::new(y as usize, x as usize, value))
        })
    }

    /// Takes in a player's further marks, unless the board has no place for one.
    pub fn add(&mut self, pencilled: &Pencilled) -> Result<()> {
        let size = self.bare.width as usize;
        let fits = |at: &&Candidate| match self.tutor {
            _ if pencilled.is_on_board => true,
            Some(_) => {
                at.side.is_none()
                    && at.row.max(at.column) < size
                    && (1..=size).contains(&at.value.into())
            }
            None => self.has_fact(**at) || self.givens.contains(at) || self.barred.contains(at),
        };
        if let Some(stray) = pencilled.places.iter().chain(&pencilled.removes).find(|at| !fits(at))
        {
            return Err(Error::input(format!("this puzzle has no place for `{stray}`")));
        }
        self.placed.extend(pencilled.places.iter().filter(|at| !self.givens.contains(at)));
        self.removed.extend(&pencilled.removes);
        Ok(())
    }

    /// Starts from the player's marks, with which `solution` must agree.
    pub fn aim_at(
        &mut self,
        solution: BTreeSet<Candidate>,
        is_forced: bool,
        run: &Run,
    ) -> Result<()> {
        (self.solution, self.is_forced) = (solution, is_forced);
        let [placed, removed] =
            [&self.placed, &self.removed].map(|set| Vec::from_iter(set.clone()));
        self.tutor.iter_mut().for_each(|tutor| tutor.apply(&placed, &removed));
        if self.needs_rules() { self.load_rules(run) } else { Ok(()) }
    }

    pub fn unplaced(&self) -> impl Iterator<Item = Candidate> {
        self.solution.difference(&self.placed).copied()
    }

    pub fn is_done(&self) -> bool {
        self.placed.len() == self.solution.len()
    }

    /// Whether steps are rated by our own scale too, and not by Sudoku Explainer's alone.
    pub fn needs_rules(&self) -> bool {
        self.tutor.as_ref().is_none_or(|tutor| !tutor.knows_all_rules())
    }

    /// The easiest deduction. There is always one if the solution is forced, unless the syllabus is
    /// by rating: a grade need not know what the step beyond all techniques would be.
    pub fn next(&mut self, syllabus: Syllabus, run: &Run) -> Result<Option<Hint>> {
        run.stop.check()?;
        // To a grade, all steps that do not raise it are alike.
        let enough = if syllabus.is_by_rating { self.hardest } else { 0 };
        let rungs = if self.needs_rules() { &RUNGS[..] } else { &RUNGS[RUNGS.len() - 1..] };
        for &rung in rungs {
            let ceiling = rung.min(syllabus.ceiling);
            let mut found = match &self.tutor {
                Some(tutor) => tutor.easiest(Syllabus { ceiling, ..syllabus }, &run.stop)?,
                None => None,
            };
            if found.is_none() && (self.needs_rules() || !syllabus.is_by_rating) {
                self.load_rules(run)?;
                if let Some(Some(reasoner)) = &mut self.reasoner {
                    found = reasoner.easiest(ceiling, enough, &run.stop)?;
                }
            }
            if found.is_some() || syllabus.is_by_rating && ceiling == syllabus.ceiling {
                return Ok(found);
            }
        }
        let cells = self.bare.width.saturating_mul(self.bare.height);
        match &mut self.reasoner {
            Some(Some(reasoner)) if self.is_forced || cells <= MAX_AMBIGUOUS_CELLS => {
                reasoner.by_search(self.is_forced, &run.stop)
            }
            _ => Ok(self.by_uniqueness()),
        }
    }

    /// Where the model is too large for reasons, all that is known is that the solution is forced.
    fn by_uniqueness(&self) -> Option<Hint> {
        let place = self.unplaced().next().filter(|_| self.is_forced)?;
        let claim = match self.facts().iter().find(|fact| fact.candidate == place) {
            Some(fact) => claimed([fact.claim(true)]),
            None => conclusion(&[place], &[], |at| at.value.to_string()),
        };
        Some(Hint {
            technique: "search",
            text: format!("No short argument was found, but the solver proves that {claim}."),
            places: vec![place],
            rating: BEYOND_TECHNIQUES,
            method: Method::Sat,
            ..Hint::default()
        })
    }

    fn load_rules(&mut self, run: &Run) -> Result<()> {
        if self.reasoner.is_some() {
            return Ok(());
        }
        self.reasoner = Some(None);
        if self.facts.is_none() {
            self.facts = Some(self.puzzle.facts(true, run)?);
        }
        let Some(facts) = self.facts.take_if(|facts| facts.all.len() <= MAX_FACTS) else {
            return Ok(());
        };
        let scale = if self.tutor.is_some() { Scale::WITH_TECHNIQUES } else { Scale::ALONE };
        let holds = |at| self.solution.contains(&at) || self.givens.contains(&at);
        self.reasoner = Some(Some(Reasoner::new(facts, holds, scale)?));
        let places = Vec::from_iter(self.givens.union(&self.placed).copied());
        self.note(&places, &Vec::from_iter(self.barred.union(&self.removed).copied()))
    }

    /// Takes a hint, once the solution has borne it out.
    pub fn apply(&mut self, hint: &Hint) -> Result<()> {
        let holds = |candidate| self.solution.contains(candidate);
        if !hint.places.iter().all(holds) || hint.removes.iter().any(holds) {
            let text = &hint.text;
            return Err(Error::Fault(format!("a hint contradicts the solution: {text}")));
        }
        self.hardest = self.hardest.max(hint.rating);
        self.placed.extend(&hint.places);
        self.tutor.iter_mut().for_each(|tutor| tutor.apply(&hint.places, &hint.removes));
        self.removed.extend(&hint.removes);
        self.note(&hint.places, &hint.removes)
    }

    /// Tells the reasoner, and takes what it finds to go without saying.
    fn note(&mut self, places: &[Candidate], removes: &[Candidate]) -> Result<()> {
        if let Some(Some(reasoner)) = &mut self.reasoner {
            let news = reasoner.apply(places, removes)?;
            self.tutor.iter_mut().for_each(|tutor| tutor.apply(&[], &news.removes));
            self.removed.extend(news.removes);
            self.placed.extend(news.places.into_iter().filter(|at| !self.givens.contains(at)));
        }
        Ok(())
    }
}
