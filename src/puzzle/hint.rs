//! A deduction for a player, as data, and the techniques that a puzzle may bring of its own.

use std::fmt;
use std::str::FromStr;

use puzzlesat_solver::named;
use puzzlesat_solver::run::Stop;

use super::Result;
use super::drawing::{Drawing, Spot, centre};

/// A sentence names this many cells, values or rules, and counts the rest.
const NAMED: usize = 12;

/// A side of a cell. What lies between two cells is on the right or the bottom of the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Side {
    Top,
    Left,
    Right,
    Bottom,
}

impl Side {
    pub(crate) const ALL: [Side; 4] = [Side::Top, Side::Left, Side::Right, Side::Bottom];

    pub(crate) fn name(self) -> &'static str {
        ["top", "left", "right", "bottom"][self as usize]
    }
}

/// A value in a cell, or on one of its sides. It is written as `r1c2=5`, or as `r1c2:right=1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Candidate {
    /// From 0.
    pub row: usize,
    /// From 0.
    pub column: usize,
    /// For a line or a border: the side that it runs along, or that it leaves the cell by.
    pub side: Option<Side>,
    /// From 1. A star, a queen, shading, a line or a border is 1.
    pub value: u16,
}

impl Candidate {
    pub(crate) fn new(row: usize, column: usize, value: u16) -> Candidate {
        Candidate { row, column, side: None, value }
    }

    pub(crate) fn on(self, side: Side) -> Candidate {
        Candidate { side: Some(side), ..self }
    }

    /// With a side between two cells as the right or the bottom of the first.
    pub(crate) fn usual(self) -> Candidate {
        match self.side {
            Some(Side::Top) if self.row > 0 => {
                Candidate { row: self.row - 1, ..self }.on(Side::Bottom)
            }
            Some(Side::Left) if self.column > 0 => {
                Candidate { column: self.column - 1, ..self }.on(Side::Right)
            }
            _ => self,
        }
    }

    /// The value 1 in a cell such as `r1c2`.
    pub(crate) fn named(word: &str) -> Option<Candidate> {
        let (row, column) = word.strip_prefix('r')?.split_once('c')?;
        let from_0 = |number: &str| usize::from(number.parse::<u16>().ok()?).checked_sub(1);
        Some(Candidate::new(from_0(row)?, from_0(column)?, 1))
    }

    pub(crate) fn cell(self) -> (usize, usize) {
        (self.row, self.column)
    }

    /// The same for all candidates of one cell, or of one side.
    pub(crate) fn place(self) -> Candidate {
        Candidate { value: 1, ..self }
    }

    /// Its cell as a drawing names it.
    pub(crate) fn at(self) -> [u32; 2] {
        [self.column as u32, self.row as u32]
    }

    /// The middle of its cell, or of its side.
    pub(crate) fn spot(self) -> Spot {
        let steps = [[0.0, -0.5], [-0.5, 0.0], [0.5, 0.0], [0.0, 0.5]];
        let [right, down] = self.side.map_or([0.0; 2], |side| steps[side as usize]);
        let [x, y] = centre(self.at());
        [x + right, y + down]
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let side = self.side.map(|side| format!(":{}", side.name())).unwrap_or_default();
        write!(f, "{}{side}={}", cell_name(self.cell()), self.value)
    }
}

/// The value may be left out where it is 1, and either cell may name the side between two.
impl FromStr for Candidate {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Candidate, &'static str> {
        let read = |word: &str| {
            let (place, value) = word.split_once('=').unwrap_or((word, "1"));
            let (cell, side) = place.split_once(':').unwrap_or((place, ""));
            let at = Candidate { value: value.parse().ok()?, ..Candidate::named(cell)? };
            match Side::ALL.into_iter().find(|known| known.name() == side) {
                Some(side) => Some(at.on(side).usual()),
                None => side.is_empty().then_some(at),
            }
        };
        read(&word.to_ascii_lowercase()).ok_or("expected words such as r1c2=5, r1c2 or r1c2:right")
    }
}

/// What a player knows, mark by mark. A cell that is known to be empty has its 1 removed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pencilled {
    pub places: Vec<Candidate>,
    pub removes: Vec<Candidate>,
    /// Whether the marks were made on the board itself. Then one that the model has no variable for
    /// is no slip of the pen, but something that the givens rule out.
    pub is_on_board: bool,
}

/// What found a hint.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Method {
    #[default]
    Techniques,
    Propagation,
    Sat,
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
    /// The rules that it rests on, in words, unless a named technique found it.
    pub rules: Vec<String>,
    /// The grid with the argument marked, if that was asked for.
    pub drawing: Option<Drawing>,
    /// The conclusion alone, where the argument may be too long for a caption.
    pub(crate) claim: Option<String>,
    pub(crate) rating: Tenths,
    pub(crate) method: Method,
    /// The cells that the argument is about.
    pub(crate) cells: Vec<(usize, usize)>,
    /// The candidates that make its pattern.
    pub(crate) pattern: Vec<Candidate>,
    /// A supposition and then each step from it, as candidates and whether they would hold.
    pub(crate) chain: Vec<Vec<(Candidate, bool)>>,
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

/// That something must be so or cannot, in parts that several claims may share.
#[derive(Clone, PartialEq)]
pub(crate) struct Claim {
    pub subject: String,
    pub holds: bool,
    /// `hold` or `be`.
    pub verb: &'static str,
    pub object: String,
}

/// Such as `r1c1 must hold 4, and r2c2 and r3c2 cannot hold 5 or 6`. The claims about one subject
/// follow each other, and are alternatives.
pub(crate) fn claimed(claims: impl IntoIterator<Item = Claim>) -> String {
    let (claims, mut alike) = (Vec::from_iter(claims), Vec::<(String, Vec<String>)>::new());
    for own in claims.chunk_by(|a, b| (&a.subject, a.holds) == (&b.subject, b.holds)) {
        let Claim { subject, holds, verb, .. } = &own[0];
        let objects = listed(own.iter().map(|claim| claim.object.clone()), "or");
        let predicate = format!("{} {verb} {objects}", if *holds { "must" } else { "cannot" });
        match alike.iter_mut().find(|known| known.0 == predicate) {
            Some(known) => known.1.push(subject.clone()),
            None => alike.push((predicate, vec![subject.clone()])),
        }
    }
    let part = |(predicate, subjects)| format!("{} {predicate}", listed(subjects, "and"));
    let mut parts: Vec<String> = alike.into_iter().map(part).collect();
    if parts.len() > NAMED / 2 {
        parts.truncate(NAMED / 2 - 1);
        parts.push("so on, as the picture shows".to_owned());
    }
    match parts.split_last() {
        Some((end, start @ [_, ..])) => format!("{}, and {end}", start.join(", ")),
        _ => parts.concat(),
    }
}

/// The same for values in cells.
pub(crate) fn conclusion(
    places: &[Candidate],
    removes: &[Candidate],
    symbol: impl Fn(Candidate) -> String,
) -> String {
    let places = places.iter().map(|&at| (false, at));
    let mut all = Vec::from_iter(places.chain(removes.iter().map(|&at| (true, at))));
    all.sort_unstable();
    claimed(all.into_iter().map(|(is_removed, at)| Claim {
        subject: cell_name(at.cell()),
        holds: !is_removed,
        verb: "hold",
        object: symbol(at),
    }))
}
