//! Cheap proofs that a formula implies a clause or a constraint: propagation, and counting.
//!
//! If assuming a clause false leads to a clash by propagation alone, the formula implies it. A one-of
//! constraint has two halves, "at least one" and "no two", and a half that propagation misses may
//! follow from the others by the pigeonhole principle. Both proofs can only err by finding nothing:
//! what they leave in doubt goes to a solver.

use std::collections::{BTreeMap, HashMap};

use puzzlesat_encodings::{Constraint, Lit, Model};
use puzzlesat_solver::propagate::{Index, State, Strength};
use puzzlesat_solver::run::Stop;

use super::Classes;
use crate::puzzle::Result;

/// Tests clauses by assuming that they are false, and looking for a clash.
pub struct Refuter<'i> {
    /// `None` if the premises clash by themselves, and so imply everything.
    state: Option<State<'i>>,
    root: usize,
    /// The first literal of the last clause, whose consequences stay for the next one; and the mark
    /// after them, unless they clash.
    kept: Option<(Lit, Option<usize>)>,
}

impl<'i> Refuter<'i> {
    pub fn new(premises: &'i Index<'i>) -> Result<Refuter<'i>> {
        let state = State::root(premises, Strength::Full)?;
        Ok(Refuter { root: state.as_ref().map_or(0, State::mark), state, kept: None })
    }

    /// The premises with nothing assumed.
    pub fn root(&mut self) -> Option<&mut State<'i>> {
        self.kept = None;
        self.state.iter_mut().for_each(|state| state.undo(self.root));
        self.state.as_mut()
    }

    /// If true, the premises imply the clause. It is fastest on clauses that start alike.
    pub fn implies(&mut self, clause: &[Lit]) -> bool {
        let Some(state) = &mut self.state else { return true };
        let Some((&first, rest)) = clause.split_first() else { return false };
        if self.kept.is_none_or(|kept| kept.0 != first) {
            state.undo(self.root);
            self.kept = Some((first, state.assume_all(&[!first]).then(|| state.mark())));
        }
        let Some((_, Some(mark))) = self.kept else { return true };
        let clashes = rest.iter().any(|&lit| !state.assume_all(&[!lit]));
        state.undo(mark);
        clashes
    }
}

/// A one-of constraint, and which of its halves are proved.
struct Group<'m> {
    position: usize,
    lits: &'m [Lit],
    has_one: bool,
    has_no_two: bool,
    needs_one: bool,
}

/// The positions of the model's constraints that the premises are not seen to imply. The two agree
/// on the first `shared` variables.
pub fn doubtful(
    model: &Model,
    shared: usize,
    premises: &mut Refuter,
    stop: &Stop,
) -> Result<Vec<usize>> {
    let (mut doubtful, mut rules) = (Vec::new(), BTreeMap::<&str, Vec<Group>>::new());
    for (position, posted) in model.constraints().iter().enumerate() {
        stop.check()?;
        let is_shared = model.lits(&posted.constraint).iter().all(|lit| lit.variable() < shared);
        let (lits, needs_one) = match &posted.constraint {
            Constraint::ExactlyOne(lits) if is_shared => (lits, true),
            Constraint::AtMostOne(lits) if is_shared => (lits, false),
            Constraint::Clause(lits) if is_shared && premises.implies(lits) => continue,
            _ => {
                doubtful.push(position);
                continue;
            }
        };
        let mut pairs =
            (0..lits.len()).flat_map(|a| (a + 1..lits.len()).map(move |b| [!lits[a], !lits[b]]));
        let has_no_two = pairs.all(|pair| premises.implies(&pair));
        let group =
            Group { position, lits, has_one: premises.implies(lits), has_no_two, needs_one };
        rules.entry(posted.tag.rule().name()).or_default().push(group);
    }
    let mut rules: Vec<Vec<Group>> = rules.into_values().collect();
    let is_open = |group: &Group| !group.has_no_two || group.needs_one && !group.has_one;
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) && rules.iter().flatten().any(is_open) {
        let count = rules.len();
        for pair in (0..count * count).map(|at| [at / count, at % count]) {
            stop.check()?;
            if let Ok([pigeons, holes]) = rules.get_disjoint_mut(pair) {
                has_grown |= count_pigeons(pigeons, holes);
            }
        }
    }
    doubtful
        .extend(rules.iter().flatten().filter(|group| is_open(group)).map(|group| group.position));
    doubtful.sort_unstable();
    Ok(doubtful)
}

/// The pigeonhole principle, which no SAT solver finds in time. If n disjoint groups each have a true
/// literal, and n groups that cover them each have at most one, then all 2n have exactly one. So a
/// formula need not say that each column has a queen. Returns whether anything new was proved.
fn count_pigeons<'m>(pigeons: &mut [Group<'m>], holes: &mut [Group<'m>]) -> bool {
    let mut hole_of: HashMap<Lit, usize> = HashMap::new();
    for (at, hole) in holes.iter().enumerate().filter(|(_, hole)| hole.has_no_two) {
        hole_of.extend(hole.lits.iter().map(|&lit| (lit, pigeons.len() + at)));
    }
    // Groups that share a literal are joined. A class's surplus is its at-least-ones (pigeons) minus
    // its at-most-ones (holes), and where that is 0, every one of them has exactly one.
    let mut classes = Classes::new(pigeons.len() + holes.len());
    let mut surplus = vec![0i64; pigeons.len() + holes.len()];
    let mut seen = std::collections::HashSet::new();
    for (at, pigeon) in pigeons.iter().enumerate().filter(|(_, pigeon)| pigeon.has_one) {
        surplus[at] = 1;
        for lit in pigeon.lits {
            match hole_of.get(lit) {
                _ if !seen.insert(lit) => return false,
                Some(&hole) => {
                    classes.join(at, hole);
                    surplus[hole] = -1;
                }
                // A literal in no hole is a hole by itself.
                None => surplus[at] -= 1,
            }
        }
    }
    let mut totals = vec![0; surplus.len()];
    (0..surplus.len()).for_each(|at| totals[classes.of(at)] += surplus[at]);
    let (first_hole, mut has_grown) = (pigeons.len(), false);
    for (at, group) in pigeons.iter_mut().chain(holes).enumerate() {
        let took_part = if at < first_hole { group.has_one } else { surplus[at] < 0 };
        if took_part && totals[classes.of(at)] == 0 && !(group.has_one && group.has_no_two) {
            (group.has_one, group.has_no_two, has_grown) = (true, true, true);
        }
    }
    has_grown
}
