//! An automaton accepts the values.
//!
//! The automaton is unrolled, with a variable for each state and each move at each position that
//! lies on some accepting run. A state needs a move in and a move out, and a move needs its two
//! states and its value (Quimper and Walsh, 2007). So it may have several moves for one value.

use std::collections::{BTreeMap, BTreeSet};

use super::table::support;
use crate::{Flattener, Global, Halt, Int, Lit, Model, Tag};

#[derive(Debug)]
struct Regular {
    /// By state: each value with the state that it leads to.
    moves: BTreeMap<i64, Vec<[i64; 2]>>,
    start: i64,
    accepting: BTreeSet<i64>,
}

impl Model {
    /// Demands that an automaton accepts the values. A move is `[state, value, next state]`.
    pub fn regular(
        &mut self,
        tag: Tag,
        ints: &[Int],
        moves: Vec<[i64; 3]>,
        start: i64,
        accepting: Vec<i64>,
    ) {
        let mut regular =
            Regular { moves: BTreeMap::new(), start, accepting: accepting.into_iter().collect() };
        for [state, value, next] in BTreeSet::from_iter(moves) {
            regular.moves.entry(state).or_default().push([value, next]);
        }
        self.global(tag, regular, ints);
    }
}

impl Regular {
    /// Each move from one of these states, as state, value and next state.
    fn moves_from<'r>(&'r self, states: &'r BTreeSet<i64>) -> impl Iterator<Item = [i64; 3]> + 'r {
        states.iter().flat_map(|&state| {
            self.moves
                .get(&state)
                .into_iter()
                .flatten()
                .map(move |&[value, next]| [state, value, next])
        })
    }
}

impl Global for Regular {
    fn holds(&self, values: &[i64]) -> bool {
        let step = |states: BTreeSet<i64>, &read: &i64| {
            self.moves_from(&states)
                .filter(|&[_, value, _]| value == read)
                .map(|[.., next]| next)
                .collect()
        };
        !values.iter().fold(BTreeSet::from([self.start]), step).is_disjoint(&self.accepting)
    }

    fn reads_values(&self) -> bool {
        true
    }

    fn flatten(&self, ints: &[Int], out: &mut Flattener) -> Result<(), Halt> {
        let (mut reached, mut layers) = (BTreeSet::from([self.start]), Vec::new());
        for &int in ints {
            let possible =
                |&[_, value, _]: &[i64; 3]| out.model().value_lit(int, value) != Some(Lit::FALSE);
            let layer: Vec<[i64; 3]> = self.moves_from(&reached).filter(possible).collect();
            out.spend(layer.len())?;
            reached = layer.iter().map(|&[.., next]| next).collect();
            layers.push(layer);
        }
        // Going backwards, only the states that can still be accepted get a variable.
        let mut after: BTreeMap<i64, Lit> =
            reached.intersection(&self.accepting).map(|&state| (state, out.lit())).collect();
        for (&int, layer) in ints.iter().zip(layers).rev() {
            let [mut leaving, mut entering, mut reading] =
                [(); 3].map(|()| BTreeMap::<i64, Vec<Lit>>::new());
            let mut before = BTreeMap::new();
            for [state, value, next] in layer {
                let Some(&is_next) = after.get(&next) else { continue };
                let (is_made, is_state) =
                    (out.lit(), *before.entry(state).or_insert_with(|| out.lit()));
                for needed in [is_state, out.is(int, value)?, is_next] {
                    out.clause([!is_made, needed])?;
                }
                for (moves, key) in
                    [(&mut leaving, state), (&mut entering, next), (&mut reading, value)]
                {
                    moves.entry(key).or_default().push(is_made);
                }
            }
            for (states, mut moves) in [(&before, leaving), (&after, entering)] {
                for (state, &is_state) in states {
                    out.clause(moves.remove(state).into_iter().flatten().chain([!is_state]))?;
                }
            }
            support(int, reading, out)?;
            after = before;
        }
        out.clause(after.into_values())
    }
}
