//! A partial assignment on the puzzle's board.

use std::collections::{HashMap, HashSet};

use puzzlesat_encodings::Lit;

use super::Words;
use crate::puzzle::drawing::{Drawing, Mark, Role};

/// With more variables, candidates would be too small to read.
const MAX_CANDIDATES: usize = 16 * 16 * 16;

/// True literals in the order they were set, each variable once, and those to draw attention to.
#[derive(Default)]
pub(crate) struct Shown {
    lits: Vec<(Lit, Option<Role>)>,
    places: HashMap<usize, usize>,
}

impl Shown {
    pub fn new(lits: impl IntoIterator<Item = Lit>) -> Shown {
        let mut shown = Shown::default();
        lits.into_iter().for_each(|lit| shown.set(lit, None));
        shown
    }

    /// Shows these literals as true, in this role.
    pub fn accented(mut self, lits: impl IntoIterator<Item = Lit>, role: Role) -> Shown {
        lits.into_iter().for_each(|lit| self.set(lit, Some(role)));
        self
    }

    fn set(&mut self, lit: Lit, accent: Option<Role>) {
        let place = *self.places.entry(lit.variable()).or_insert(self.lits.len());
        match self.lits.get_mut(place) {
            Some(entry) => *entry = (lit, accent),
            None => self.lits.push((lit, accent)),
        }
    }

    /// The board with these literals alone.
    pub fn pattern(&self, words: Words) -> Drawing {
        self.draw(words, false)
    }

    /// The same, with the values that are still open as candidates, where the puzzle has those.
    pub fn board(&self, words: Words) -> Drawing {
        self.draw(words, true)
    }

    /// A full board. What is ruled out goes without saying, unless it is written as a value is.
    pub fn solution(mut self, words: Words) -> Drawing {
        self.lits.retain(|&(lit, _)| {
            let mark = || words.puzzle.mark(words.choice(lit)?, &[], Role::Pruned);
            let is_candidate = || words.puzzle.candidate(words.choice(lit)?, Role::Pruned);
            !lit.is_negative()
                || is_candidate().is_none() && matches!(mark(), Some(Mark::Text { .. }))
        });
        self.pattern(words)
    }

    fn draw(&self, words: Words, has_candidates: bool) -> Drawing {
        let (puzzle, mut placed) = (words.puzzle, Vec::new());
        let (mut drawing, mut marks) = (puzzle.bare(), Vec::new());
        for &(lit, accent) in &self.lits {
            let Some(choice) = words.choice(lit) else { continue };
            if !lit.is_negative() {
                marks.extend(puzzle.mark(choice, &placed, accent.unwrap_or(Role::Found)));
                placed.push(choice);
            } else if let Some(struck) = puzzle.candidate(choice, Role::Pruned) {
                // A candidate is struck out in the step that removes it, and is gone afterwards.
                marks.extend(accent.map(|role| match role {
                    Role::Conflict => struck.with_role(role),
                    _ => struck,
                }));
            } else {
                let mark = puzzle.mark(choice, &placed, Role::Pruned);
                marks.extend(mark.map(|mark| mark.with_role(accent.unwrap_or(Role::Pruned))));
            }
        }
        let options = || words.model.decisions().flatten();
        if has_candidates && options().nth(MAX_CANDIDATES).is_none() {
            let open = options().filter(|lit| !self.places.contains_key(&lit.variable()));
            let open = words.chosen(open.copied()).into_iter();
            marks.extend(open.filter_map(|choice| puzzle.candidate(choice, Role::Given)));
        }
        // A given is not drawn twice. A value says more than a candidate or a shade in its cell.
        let given: HashSet<_> = drawing.marks.iter().filter_map(filled_cell).collect();
        let filled: HashSet<_> =
            marks.iter().filter_map(filled_cell).chain(given.clone()).collect();
        let mut shaded = HashSet::new();
        drawing.marks.extend(marks.into_iter().filter(|mark| match *mark {
            Mark::Figure { at, role, .. } | Mark::Text { at, role, .. } => {
                role == Role::Conflict || !given.contains(&at)
            }
            Mark::Candidate { at, .. } => !filled.contains(&at),
            Mark::Shade { at, role } => {
                (role == Role::Conflict || !filled.contains(&at)) && shaded.insert((at, role as u8))
            }
            _ => true,
        }));
        drawing
    }
}

fn filled_cell(mark: &Mark) -> Option<[u32; 2]> {
    match *mark {
        Mark::Figure { at, .. } | Mark::Text { at, .. } => Some(at),
        _ => None,
    }
}
