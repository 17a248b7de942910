//! A deduction for a player, as data, and the techniques that a puzzle may bring of its own.

use std::collections::BTreeMap;

use puzzlesat_solver::named;
use puzzlesat_solver::run::Stop;

use super::Result;
use super::drawing::Drawing;

/// A sentence names this many cells, values or rules, and counts the rest.
const NAMED: usize = 12;

/// A value in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Candidate {
    /// From 0.
    pub row: usize,
    /// From 0.
    pub column: usize,
    /// From 1. A star or a queen is 1.
    pub value: u16,
}

impl Candidate {
    pub(crate) fn cell(self) -> (usize, usize) {
        (self.row, self.column)
    }

    /// Its cell as a drawing names it.
    pub(crate) fn at(self) -> [u32; 2] {
        [self.column as u32, self.row as u32]
    }
}

/// One deduction. It holds in every solution that agrees with the player's entries.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Hint {
    /// As players name it, such as `X-wing`.
    pub technique: &'static str,
    /// The argument and its conclusion.
    pub text: String,
    /// What it fills in.
    pub places: Vec<Candidate>,
    /// What it rules out.
    pub removes: Vec<Candidate>,
    /// For an unsatisfiable core, all of its rules in words.
    pub rules: Vec<String>,
    /// The grid with the argument marked, if that was asked for.
    pub drawing: Option<Drawing>,
    /// The conclusion alone, where the argument may be too long for a caption.
    pub(crate) claim: Option<String>,
    pub(crate) rating: Tenths,
    pub(crate) is_by_solver: bool,
    /// The cells that the argument is about.
    pub(crate) cells: Vec<(usize, usize)>,
    /// The candidates that make its pattern.
    pub(crate) pattern: Vec<Candidate>,
    /// The links of a chain, each with whether it is strong.
    pub(crate) links: Vec<([Candidate; 2], bool)>,
}

impl Hint {
    /// How hard it is to see, on Sudoku Explainer's scale: from 1.0 to 10.0.
    pub fn rating(&self) -> f64 {
        f64::from(self.rating) / 10.0
    }
}

/// A rating in tenths, so that ratings compare exactly.
pub(crate) type Tenths = u8;

/// The rating of a step that no technique finds.
pub(crate) const BEYOND_TECHNIQUES: Tenths = 100;

named! {
    /// How hard a puzzle is for a person.
    Grade {
        /// Hidden singles.
        Easy = "easy",
        /// Also naked singles and locked candidates.
        Medium = "medium",
        /// Also pairs, triples, small fish and small wings.
        Hard = "hard",
        /// Also quads, large wings, uniqueness and chains of one value.
        Expert = "expert",
        /// Chains of several values, and beyond.
        Extreme = "extreme",
    }
}

impl Grade {
    /// The highest rating that has this grade.
    pub(crate) fn ceiling(self) -> Tenths {
        match self {
            Grade::Easy => 15,
            Grade::Medium => 29,
            Grade::Hard => 44,
            Grade::Expert => 69,
            Grade::Extreme => Tenths::MAX,
        }
    }

    pub(crate) fn of(rating: Tenths) -> Grade {
        Grade::ALL.iter().copied().find(|grade| rating <= grade.ceiling()).unwrap_or(Grade::Extreme)
    }
}

/// Which techniques a [`Tutor`] may use, and in what order.
#[derive(Clone, Copy)]
pub(crate) struct Syllabus {
    /// By rating, as a grade needs; or else family by family, as players learn them.
    pub is_by_rating: bool,
    /// Techniques that are rated higher are left out.
    pub ceiling: Tenths,
    /// Some techniques rest on there being just one solution.
    pub is_unique: bool,
}

/// A puzzle's named techniques, at work on one grid that has a solution.
pub(crate) trait Tutor {
    /// Whether the techniques know all of this instance's rules.
    fn knows_all_rules(&self) -> bool;

    /// The value that a symbol in the puzzle's drawings stands for.
    fn value_of(&self, symbol: &str) -> Option<u16>;

    fn easiest(&self, syllabus: Syllabus, stop: &Stop) -> Result<Option<Hint>>;

    fn apply(&mut self, places: &[Candidate], removes: &[Candidate]);

    /// The grid as it stands, with a hint that has yet to be applied.
    fn draw(&self, hint: &Hint) -> Drawing;
}

/// Such as `r1c2`.
pub(crate) fn cell_name((row, column): (usize, usize)) -> String {
    format!("r{}c{}", row + 1, column + 1)
}

/// Such as `1, 2 or 3`, where `last` is the word before the last item.
pub(crate) fn listed(items: impl IntoIterator<Item = String>, last: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > NAMED + 1 {
        let rest = items.drain(NAMED..).count();
        items.push(format!("{rest} more"));
    }
    match items.split_last() {
        Some((end, start @ [_, ..])) => format!("{} {last} {end}", start.join(", ")),
        _ => items.concat(),
    }
}

/// Such as `r1c1 must hold 4, and r2c2 and r3c2 cannot hold 5 or 6`.
pub(crate) fn conclusion(
    places: &[Candidate],
    removes: &[Candidate],
    symbol: impl Fn(Candidate) -> String,
) -> String {
    let mut parts = Vec::new();
    for (candidates, verb) in [(places, "must"), (removes, "cannot")] {
        let mut symbols = BTreeMap::<(usize, usize), Vec<String>>::new();
        for &candidate in candidates {
            symbols.entry(candidate.cell()).or_default().push(symbol(candidate));
        }
        let mut alike: Vec<(Vec<String>, Vec<String>)> = Vec::new();
        for (cell, symbols) in symbols {
            match alike.iter_mut().find(|known| known.0 == symbols) {
                Some(known) => known.1.push(cell_name(cell)),
                None => alike.push((symbols, vec![cell_name(cell)])),
            }
        }
        parts.extend(alike.into_iter().map(|(symbols, cells)| {
            format!("{} {verb} hold {}", listed(cells, "and"), listed(symbols, "or"))
        }));
    }
    parts.join(", and ")
}
