//! Splits a small exact cover by lookahead (cube and conquer; Heule, Kullmann, Wieringa and Biere,
//! 2011). Before each branch, every option is tried, and dropped if it leads to a clash. On bit
//! masks that costs far less than the conflicts which it spares the solver.

use puzzlesat_encodings::Lit;

use super::cubes::{is_yes_or_no, tightest_choice};
use crate::exact_cover::Matrix;
use crate::propagate::{State, bits};

/// A cube with no more open variables goes to a solver.
const SMALL_CUBE: usize = 32;
/// The options must fit one word, which also bounds the work.
const MAX_OPTIONS: usize = u64::BITS as usize;
/// A cover up to this size is a few branches away from fitting a word.
const NEARLY_FITS: usize = 200;

/// Smaller, disjoint cubes with all the solutions under `state`. `None` where a solver does better.
pub fn split(state: &State) -> Option<Vec<Vec<Lit>>> {
    if !(SMALL_CUBE + 1..=NEARLY_FITS).contains(&state.open_variables()) {
        return None;
    }
    match cover_options(state)? {
        options if options.len() <= MAX_OPTIONS => Some(Cover::new(state, options).split()),
        _ => tightest_choice(state).map(|group| state.cubes_of(group)),
    }
}

/// The open variables, if what is left of the model is a plain exact cover.
fn cover_options(state: &State) -> Option<Vec<Lit>> {
    let index = state.index();
    let options: Vec<Lit> = state.open_lits().collect();
    let real_groups = |lit: Lit| {
        let groups = index.groups_of.row(lit.index()).iter().map(|&at| &index.groups[at as usize]);
        groups.filter(|group| !is_yes_or_no(group.lits))
    };
    let is_plain = |&lit: &Lit| {
        real_groups(lit).any(|group| group.is_required)
            && real_groups(!lit).next().is_none()
            && [lit, !lit].iter().all(|lit| index.sums_of.row(lit.index()).is_empty())
    };
    (index.is_complete && options.iter().all(is_plain)).then_some(options)
}

/// A [`Matrix`] of one word, laid out for speed. Sets of options are masks, with a bit for each of `options`.
struct Cover {
    options: Vec<Lit>,
    all: u64,
    /// By option: those that share a group with it, itself included.
    clashes: [u64; MAX_OPTIONS],
    /// The options of each exactly-one that is still open.
    items: Vec<u64>,
}

#[derive(Clone, Copy)]
struct Node {
    open: u64,
    taken: u64,
}

impl Cover {
    fn new(state: &State, options: Vec<Lit>) -> Cover {
        let index = state.index();
        let matrix = Matrix::new(index, options.iter().copied());
        let members = |group: usize| matrix.members(group)[0];
        let mut clashes = [0; MAX_OPTIONS];
        for (clash, &lit) in clashes.iter_mut().zip(&options) {
            let groups = index.groups_of.row(lit.index()).iter();
            *clash = groups.fold(0, |clash, &group| clash | members(group as usize));
        }
        let items: Vec<u64> = state
            .open_groups()
            .filter(|&group| !is_yes_or_no(index.groups[group].lits))
            .map(members)
            .collect();
        Cover { options, all: items.iter().fold(0, |all, item| all | item), clashes, items }
    }

    fn split(&self) -> Vec<Vec<Lit>> {
        let mut waiting = vec![Node { open: self.all, taken: 0 }];
        let mut cubes = Vec::new();
        while let Some(node) = waiting.pop() {
            let Some(node) = self.probe(node) else { continue };
            let left = self.items.iter().map(|item| item & node.open).filter(|&left| left != 0);
            match left.min_by_key(|left| left.count_ones()) {
                Some(tightest) if node.open.count_ones() as usize > SMALL_CUBE => {
                    waiting.extend(bits(tightest).map(|option| self.take(node, option)));
                }
                _ => cubes.push(self.cube(node)),
            }
        }
        cubes
    }

    fn take(&self, node: Node, option: usize) -> Node {
        Node { open: node.open & !self.clashes[option], taken: node.taken | 1 << option }
    }

    /// Takes every last option. `None` if an item has none.
    fn settle(&self, mut node: Node) -> Option<Node> {
        loop {
            let (alive, mut last, mut is_dead) = (node.open | node.taken, 0, false);
            for item in &self.items {
                let left = item & alive;
                is_dead |= left == 0;
                last |= if left & left.wrapping_sub(1) == 0 { left } else { 0 };
            }
            if is_dead {
                return None;
            }
            if last & node.open == 0 {
                return Some(node);
            }
            while last & node.open != 0 {
                node = self.take(node, (last & node.open).trailing_zeros() as usize);
            }
        }
    }

    /// Drops the options that lead to a clash. `None` if that leaves no solution.
    fn probe(&self, node: Node) -> Option<Node> {
        let mut node = self.settle(node)?;
        let mut untried = node.open;
        while untried & node.open != 0 {
            let option = (untried & node.open).trailing_zeros() as usize;
            match self.settle(self.take(node, option)) {
                // An option that this one implies cannot lead to a clash either.
                Some(after) => untried &= !after.taken,
                None => node = self.settle(Node { open: node.open & !(1 << option), ..node })?,
            }
        }
        Some(node)
    }

    fn cube(&self, node: Node) -> Vec<Lit> {
        let implied = bits(node.taken).fold(0, |implied, option| implied | self.clashes[option]);
        let dropped = bits(self.all & !node.open & !implied).map(|option| !self.options[option]);
        bits(node.taken).map(|option| self.options[option]).chain(dropped).collect()
    }
}

#[cfg(test)]
mod tests {
    use puzzlesat_encodings::{Model, Rule};
    use rand::{Rng, SeedableRng, seq::index::sample};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::propagate::{Index, Strength};

    static RULE: Rule = Rule::new("rule", "a rule");
    const DECISIONS: usize = 6;

    fn random_cover(random: &mut ChaCha8Rng) -> Model {
        let width = random.random_range(6..=11);
        let mut model = Model::new();
        let grid = model.grid("x", [("decision", DECISIONS), ("option", width)]);
        for decision in 0..DECISIONS {
            model.decide(RULE.at([]), (0..width).map(|option| grid.lit([decision, option])));
        }
        for _ in 0..random.random_range(15..40) {
            let size = random.random_range(2..10);
            let lits = sample(random, DECISIONS * width, size).into_iter().map(Lit::positive);
            match random.random_bool(0.1) {
                true => model.exactly_one(RULE.at([]), lits),
                false => model.at_most_one(RULE.at([]), lits),
            }
        }
        model
    }

    fn collect_solutions(state: &mut State, found: &mut Vec<Vec<bool>>) {
        let Some(group) = state.tightest_group() else { return found.push(state.values()) };
        let cubes = state.cubes_of(group);
        collect_from_cubes(state, &cubes, found);
    }

    fn collect_from_cubes(state: &mut State, cubes: &[Vec<Lit>], found: &mut Vec<Vec<bool>>) {
        let mark = state.mark();
        for cube in cubes {
            if state.assume_all(cube) {
                collect_solutions(state, found);
            }
            state.undo(mark);
        }
    }

    #[test]
    fn the_cubes_hold_each_solution_once() {
        let (mut random, mut compared) = (ChaCha8Rng::seed_from_u64(1), 0);
        for _ in 0..30 {
            let model = random_cover(&mut random);
            let index = Index::new(&model, &Default::default()).unwrap();
            let Some(mut state) = State::root(&index, Strength::Full).unwrap() else { continue };
            let Some(cubes) = split(&state) else { continue };
            let (mut whole, mut in_cubes) = (Vec::new(), Vec::new());
            collect_solutions(&mut state, &mut whole);
            collect_from_cubes(&mut state, &cubes, &mut in_cubes);
            whole.sort();
            in_cubes.sort();
            assert!(whole == in_cubes, "{} solutions became {}", whole.len(), in_cubes.len());
            compared += usize::from(!whole.is_empty());
        }
        assert!(compared > 15, "only {compared} covers had solutions");
    }
}
