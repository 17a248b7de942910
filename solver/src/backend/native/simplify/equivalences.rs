//! Replacing equivalent literals by one of them.
//!
//! Binary clauses are implications. Literals on a cycle of them are equivalent, so they are the
//! strongly connected components of that graph (Aspvall, Plass and Tarjan, 1979).

use puzzlesat_encodings::Lit;

use crate::backend::native::Native;
use crate::backend::native::clauses::Kind;
use crate::backend::native::trail::lit_at;

impl Native {
    pub(super) fn substitute_equivalents(&mut self, must_stay: &[bool]) {
        let mut names: Vec<Lit> = (0..self.trail.variables()).map(Lit::positive).collect();
        let mut replaced = Vec::new();
        for mut component in cycles(&self.implications()) {
            component.sort_unstable_by_key(|&lit| (!must_stay[lit.variable()], lit));
            if let Some(pair) = component.windows(2).find(|pair| pair[0] == !pair[1]) {
                self.proof.add(&pair[..1]);
                return self.is_refuted = true;
            }
            // Each component has a mirror image, which says the same.
            if !component[0].is_negative() {
                for &lit in component[1..].iter().filter(|lit| !must_stay[lit.variable()]) {
                    names[lit.variable()] = component[0].negated_if(lit.is_negative());
                    replaced.push(lit.variable());
                }
            }
        }
        if replaced.is_empty() {
            return;
        }
        for variable in replaced {
            let (lit, name) = (Lit::positive(variable), names[variable]);
            let sides = [[lit, !name], [!lit, name]];
            self.eliminated.add(variable, sides.each_ref().map(|lits| std::iter::once(&lits[..])));
        }
        for clause in self.clauses.live().collect::<Vec<_>>() {
            let (lits, kind) = (self.clauses.lits(clause), self.clauses.kind(clause));
            if kind != Kind::Loose && lits.iter().any(|&lit| lit.renamed(&names) != lit) {
                let renamed: Vec<Lit> = lits.iter().map(|lit| lit.renamed(&names)).collect();
                self.derive(&renamed, kind);
                self.clauses.discard(clause);
            }
        }
    }
}

/// The components of more than one literal, by Tarjan's algorithm.
fn cycles(implied: &[Vec<Lit>]) -> Vec<Vec<Lit>> {
    /// A literal on the path of the search.
    struct Visit {
        lit: Lit,
        /// Its height on the stack, from 1, and the next edge to follow.
        height: usize,
        edge: usize,
    }
    const DONE: usize = usize::MAX;
    // By literal: the least height that it is known to reach, or 0 before it is visited.
    let mut lowest = vec![0; implied.len()];
    let (mut path, mut stack, mut components) = (Vec::new(), Vec::new(), Vec::new());
    for root in (0..implied.len() as u32).map(lit_at) {
        let mut entered = (lowest[root.index()] == 0).then_some(root);
        loop {
            if let Some(lit) = entered.take() {
                stack.push(lit);
                lowest[lit.index()] = stack.len();
                path.push(Visit { lit, height: stack.len(), edge: 0 });
            }
            let Some(Visit { lit, height, edge }) = path.last_mut() else { break };
            match implied[lit.index()].get(*edge) {
                Some(&next) if lowest[next.index()] == 0 => entered = Some(next),
                Some(&next) => {
                    lowest[lit.index()] = lowest[lit.index()].min(lowest[next.index()]);
                    *edge += 1;
                }
                None => {
                    if lowest[lit.index()] == *height {
                        let component = &stack[*height - 1..];
                        component.iter().for_each(|member| lowest[member.index()] = DONE);
                        if component.len() > 1 {
                            components.push(component.to_vec());
                        }
                        stack.truncate(*height - 1);
                    }
                    path.pop();
                }
            }
        }
    }
    components
}
