//! What a local search has yet to mend, in words and on the board.

use puzzlesat_encodings::{Lit, Tag};
use puzzlesat_solver::search::Conflict;

use super::words::listed;
use super::{Shown, Words};
use crate::present::Record;
use crate::puzzle::drawing::{Badge, Drawing, Mark, Paint, Role, centre};

/// A step's state lists this many of the broken rules.
const LISTED_CONFLICTS: usize = 30;

#[derive(Default)]
pub struct Repairs {
    pub conflicts: Vec<Conflict>,
    /// For the variable that was taken back last: what each of its values would leave.
    pub costs: Vec<(Lit, f64)>,
    pub lifted: Option<Lit>,
    /// Whether any rule has gained weight.
    pub has_weights: bool,
}

fn rounded(amount: f64) -> f64 {
    // Adding 0 turns a negative zero into a plain one.
    (amount * 10.0).round() / 10.0 + 0.0
}

impl Repairs {
    fn count(&self) -> f64 {
        rounded(self.conflicts.iter().map(|conflict| conflict.distance).sum())
    }

    pub fn tally(&self) -> String {
        let weighed = self.conflicts.iter().map(|own| own.distance * own.weight).sum();
        match rounded(weighed) {
            weighed if weighed == self.count() => format!("Conflicts: {weighed}."),
            weighed => format!("Conflicts: {}, which weigh {weighed}.", self.count()),
        }
    }

    /// Why a value is taken back, and what is on offer.
    pub fn lift(&self, words: Words, name: &str, broken: Tag) -> String {
        let is_to_blame = |conflict: &Conflict| {
            conflict.tag == broken && self.lifted.is_some_and(|lit| conflict.lits.contains(&lit))
        };
        let why = match self.conflicts.iter().any(is_to_blame) {
            true => "it breaks",
            false => "another value could mend",
        };
        let offer =
            |&(lit, cost): &(Lit, f64)| format!("{} with {}", rounded(cost), words.brief(lit));
        let what = if self.has_weights {
            "The conflicts would weigh"
        } else {
            "The conflicts would number"
        };
        let (rule, offers) = (words.rule(broken), listed(self.costs.iter().map(offer)));
        format!("Take back {name}: {why} the rule that {rule}. {what} {offers}.")
    }

    /// Why a value is placed.
    pub fn repair(
        &self,
        words: Words,
        lit: Lit,
        name: &str,
        heavier: Option<(Tag, f64)>,
    ) -> String {
        let least = self.costs.iter().find(|own| own.0 == lit).map_or(0.0, |own| own.1);
        let ties = self.costs.iter().filter(|own| (own.1 - least).abs() < 1e-6).count();
        let verb = if self.lifted == Some(lit) { "Put back" } else { "Place" };
        let best = if self.has_weights { "the least weight of" } else { "the fewest" };
        let tie = if ties > 1 { format!(", by lot among {ties}") } else { String::new() };
        let stuck = heavier.map(|(tag, weight)| {
            format!(" That is no gain, so the rule that {} now weighs {weight}.", words.rule(tag))
        });
        let (stuck, tally) = (stuck.unwrap_or_default(), self.tally());
        format!("{verb} {name}: it leaves {best} conflicts{tie}.{stuck} {tally}")
    }

    pub fn add_to(&self, record: &mut Record) {
        record.add("conflicts", self.count().ceil() as u64);
    }

    pub fn add_state_to(&self, words: Words, record: &mut Record) {
        let broken = self.conflicts.iter().take(LISTED_CONFLICTS).map(|conflict| {
            let record = Record::default().with("text", words.rule(conflict.tag));
            record.with("conflicts", rounded(conflict.distance)).with("weight", conflict.weight)
        });
        record.add("broken", Vec::from_iter(broken));
    }

    /// The values with their clashes marked. While one is lifted, the squares that it could go to
    /// show what they would leave.
    pub fn board(&self, words: Words, values: &[Lit], is_lifted: bool) -> Drawing {
        let lifted = self.lifted.filter(|_| is_lifted);
        let is_held = |lit: &Lit| values.contains(lit);
        let blamed = self.conflicts.iter().flat_map(|own| own.lits.iter().copied().filter(is_held));
        let shown = Shown::new(values.iter().copied()).accented(blamed, Role::Conflict);
        let mut drawing = shown.accented(lifted, Role::Highlight).pattern(words);
        let square = |lit: Lit| match words.puzzle.mark(words.choice(lit)?, &[], Role::Found) {
            Some(Mark::Figure { at, .. }) if !lit.is_negative() => Some(at),
            _ => None,
        };
        for conflict in &self.conflicts {
            let squares = Vec::from_iter(conflict.lits.iter().filter_map(|&lit| square(lit)));
            let link = |ends: &[_]| Mark::Link { from: ends[0], to: ends[1], role: Role::Conflict };
            drawing.marks.extend(squares.windows(2).map(link));
        }
        for &(lit, cost) in self.costs.iter().filter(|own| is_lifted && Some(own.0) != lifted) {
            let badge = |at| Badge::circle(centre(at), 0.6, Paint::White);
            let text = rounded(cost).to_string();
            drawing.marks.extend(square(lit).map(|at| Badge { text, ..badge(at) }.into()));
        }
        drawing
    }
}
