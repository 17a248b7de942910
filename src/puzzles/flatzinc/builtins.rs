//! Each built-in in the model's terms.

use puzzlesat_encodings::{Comparison, Int, Linear, Lit, Tag};

use super::check::power;
use super::encode::{Encoder, too_large};
use super::program::{Argument, Constraint, Term, is_range};
use crate::puzzle::{Error, Result};

/// The reader has seen to it that this is a Boolean.
fn lit(int: Int) -> Lit {
    int.as_lit().expect("a Boolean is a literal")
}

impl Encoder<'_> {
    /// Demands a constraint. Of a definition, that leaves only that its function has a value.
    pub fn post(&mut self, tag: Tag, constraint: &Constraint, is_definition: bool) -> Result<()> {
        let lists = self.lists(constraint)?;
        let result = constraint.result.map_or(1.into(), |result| self.int(result));
        let indices = self.indices(constraint, &lists);
        for &(index, length) in &indices {
            self.restrict(tag, index, &(0..=length as i64 - 1).into());
        }
        match constraint.name() {
            "int_div" | "int_mod" => self.model.require(tag, lists[1][0].differs_from(0)),
            "array_int_minimum" | "array_int_maximum" if lists[0].is_empty() => {
                self.model.clause(tag, []);
            }
            "int_pow" => {
                let powers = self.powers(constraint, &lists)?.into_iter().enumerate();
                for (position, _) in powers.filter(|(_, power)| power.is_none()) {
                    let is_picked = self.picks(&indices, position);
                    self.model.clause(tag, is_picked.into_iter().map(|lit| !lit));
                }
            }
            _ => {}
        }
        let is_given = self.model.size(result) == 1;
        if is_definition {
        } else if constraint.builtin.is_global() {
            self.post_global(tag, constraint, &lists);
        } else if let Some(comparison) = self.comparison(constraint, &lists)? {
            if lit(result) != Lit::TRUE {
                self.model.require(tag, (!comparison.clone()).only_if([!lit(result)]));
            }
            self.model.require(tag, comparison.only_if([lit(result)]));
        } else if let Some((lits, is_negated)) = disjunction(constraint, &lists) {
            let any = lit(result).negated_if(is_negated);
            lits.iter().for_each(|&own| self.model.clause(tag, [!own, any]));
            self.model.clause(tag, lits.into_iter().chain([!any]));
        } else if constraint.name() == "set_in" && constraint.result.is_none() {
            self.restrict(tag, lists[0][0], constraint.set(1));
        } else if is_given && !indices.is_empty() {
            // The entry that is picked must have the value, which needs no integer in between.
            for (position, &entry) in lists[lists.len() - 1].iter().enumerate() {
                let is_picked = self.picks(&indices, position);
                self.model.require(tag, entry.equals(result).only_if(is_picked));
            }
        } else {
            let value = self.value(constraint)?;
            match (value.as_lit(), result.as_lit()) {
                (Some(value), Some(result)) => {
                    self.model.clause(tag, [!value, result]);
                    self.model.clause(tag, [value, !result]);
                }
                _ => self.model.require(tag, self.fitting(value - result)?.equals(0)),
            }
        }
        Ok(())
    }

    /// The integers of each argument, if together they are small enough to be added up. A power is
    /// looked up in a table, which comes last.
    fn lists(&mut self, constraint: &Constraint) -> Result<Vec<Vec<Int>>> {
        let ints = |own: &Argument| own.terms().iter().map(|&term| self.int(term)).collect();
        let mut lists: Vec<Vec<Int>> = constraint.arguments.iter().map(ints).collect();
        let result = constraint.result.filter(|result| matches!(result, Term::Constant(_)));
        let result = result.map(|result| self.int(result));
        self.fitting(Linear::sum(lists.iter().flatten().chain(&result)))?;
        if constraint.name() == "int_pow" {
            let powers = self.powers(constraint, &lists)?;
            let filler = powers.iter().flatten().next().copied().unwrap_or(0);
            lists.push(powers.iter().map(|power| power.unwrap_or(filler).into()).collect());
        }
        Ok(lists)
    }

    /// Each base to each exponent; `None` where the result cannot be that.
    fn powers(&mut self, constraint: &Constraint, lists: &[Vec<Int>]) -> Result<Vec<Option<i64>>> {
        let axes = self.indices(constraint, lists);
        self.room =
            self.room.checked_sub(axes[0].1.saturating_mul(axes[1].1)).ok_or_else(|| {
                Error::input("there are too many powers to list; give `pow` narrower ranges")
            })?;
        let results = match constraint.result {
            Some(Term::Variable(number)) => self.program.variables[number].domain.clone(),
            other => other.map(|result| [result.value(&[])].into_iter().collect()),
        };
        let range = |list: &[Int]| self.model.least(list[0])..=self.model.most(list[0]);
        let pairs = range(&lists[0]).flat_map(|x| range(&lists[1]).map(move |y| (x, y)));
        let entry = |(x, y)| match (power(x, y), &results) {
            (Some(z), Some(results)) if !results.contains(z) => Ok(None),
            (Some(z), _) if z.unsigned_abs() < 1 << 58 => Ok(Some(z)),
            (None, _) if x == 0 || results.is_some() => Ok(None),
            _ => Err(too_large()),
        };
        pairs.map(entry).collect()
    }

    /// For what looks up an entry: each index, counted from 0, and the length of its axis.
    fn indices(&self, constraint: &Constraint, lists: &[Vec<Int>]) -> Vec<(Int, usize)> {
        let axis = |list: &Vec<Int>| {
            let (least, most) = (self.model.least(list[0]), self.model.most(list[0]));
            (list[0] - least, (most - least + 1) as usize)
        };
        match constraint.name() {
            "int_pow" => lists[..2].iter().map(axis).collect(),
            "puzzlesat_element2d" => {
                let [row, column] = [0, 1].map(|at| lists[at][0] - constraint.number(2 + at));
                let width = constraint.number(4) as usize;
                vec![(row, lists[5].len() / width), (column, width)]
            }
            name if name.ends_with("_element") => vec![(lists[0][0] - 1, lists[1].len())],
            _ => Vec::new(),
        }
    }

    /// The literals that hold where the indices pick the entry at this position.
    fn picks(&mut self, indices: &[(Int, usize)], mut position: usize) -> Vec<Lit> {
        let is_picked = |&(index, length): &(Int, usize)| {
            let own = position % length;
            position /= length;
            self.model.is(index, own as i64)
        };
        indices.iter().rev().map(is_picked).collect()
    }

    fn comparison(&self, own: &Constraint, lists: &[Vec<Int>]) -> Result<Option<Comparison>> {
        let name = own.name();
        let excess = match name {
            "int_eq" | "int_ne" | "int_le" | "int_lt" => lists[0][0] - lists[1][0],
            "set_in" if is_range(own.set(1)) => {
                let range = own.set(1).least()..=own.set(1).most();
                return Ok(Some(Linear::from(lists[0][0]).between(range)));
            }
            _ if name.contains("_lin_") => {
                let terms = own.numbers(0).into_iter().zip(&lists[1]).map(|(by, &int)| int * by);
                self.fitting(Linear::sum(terms) - lists[2][0])?
            }
            _ => return Ok(None),
        };
        Ok(Some(match &name[name.len() - 2..] {
            "eq" => excess.between(0..=0),
            "ne" => !excess.between(0..=0),
            "le" => excess.between(i64::MIN..=0),
            _ => excess.between(i64::MIN..=-1),
        }))
    }

    /// What the result of a built-in must be. Where it has no value, this is any.
    pub fn value(&mut self, constraint: &Constraint) -> Result<Int> {
        let lists = self.lists(constraint)?;
        if let Some(comparison) = self.comparison(constraint, &lists)? {
            return Ok(self.model.holds(comparison).into());
        } else if let Some((lits, is_negated)) = disjunction(constraint, &lists) {
            return Ok(self.model.any(lits).negated_if(is_negated).into());
        }
        let indices = self.indices(constraint, &lists);
        let (model, one) = (&mut self.model, |position: usize| lists[position][0]);
        Ok(match constraint.name() {
            "bool2int" | "bool_eq" => one(0),
            "bool_not" => (!lit(one(0))).into(),
            "bool_xor" => model.xor(lit(one(0)), lit(one(1))).into(),
            "bool_eq_reif" => (!model.xor(lit(one(0)), lit(one(1)))).into(),
            "array_bool_xor" => {
                lists[0].iter().fold(Lit::FALSE, |odd, &int| model.xor(odd, lit(int))).into()
            }
            "set_in" => {
                let options = constraint.set(1).values().map(|value| model.is(one(0), value));
                let options: Vec<Lit> = options.collect();
                model.any(options).into()
            }
            "int_abs" => model.abs(one(0)),
            "int_plus" => model.int(one(0) + one(1)),
            "int_times" => model.product(one(0), one(1)).ok_or_else(too_large)?,
            "int_min" => model.minimum(&[one(0), one(1)]),
            "int_max" => model.maximum(&[one(0), one(1)]),
            name @ ("int_div" | "int_mod") => self.divided(one(0), one(1), name == "int_div"),
            _ if lists[lists.len() - 1].is_empty() => 0.into(),
            "array_int_minimum" => model.minimum(&lists[0]),
            "array_int_maximum" => model.maximum(&lists[0]),
            _ => {
                let mut entries = lists[lists.len() - 1].clone();
                for &(index, length) in indices.iter().rev() {
                    entries = entries.chunks(length).map(|row| model.element(row, index)).collect();
                }
                let is_boolean = constraint.builtin.signature.ends_with('t');
                if is_boolean { model.is(entries[0], 1).into() } else { entries[0] }
            }
        })
    }

    /// MiniZinc rounds towards 0 and the model rounds down, so this divides the magnitudes.
    fn divided(&mut self, x: Int, y: Int, is_quotient: bool) -> Int {
        let model = &mut self.model;
        let [(x, x_is_negative), (y, y_is_negative)] = [x, y].map(|int| match model.least(int) {
            0.. => (int, Lit::FALSE),
            _ => (model.abs(int), model.holds(int.at_most(-1))),
        });
        let (magnitude, is_negative) = match is_quotient {
            true => (model.quotient(x, y), model.xor(x_is_negative, y_is_negative)),
            false => (model.remainder(x, y), x_is_negative),
        };
        model.choose(is_negative, -magnitude, magnitude)
    }

    fn post_global(&mut self, tag: Tag, constraint: &Constraint, lists: &[Vec<Int>]) {
        let (name, x) = (constraint.name(), &lists[0][..]);
        let from = |list: &[Int], first: i64| Vec::from_iter(list.iter().map(|&int| int - first));
        let (indices, sizes) = match name {
            "puzzlesat_circuit" => (from(x, constraint.number(1)), &[][..]),
            "puzzlesat_inverse" => {
                let [ahead, back] = [(x, 3), (&lists[2], 1)]
                    .map(|(list, position)| from(list, constraint.number(position)));
                ([ahead, back].concat(), &[][..])
            }
            "fzn_disjunctive_strict" => (Vec::new(), &lists[1..]),
            "fzn_cumulative" if !x.is_empty() => (Vec::new(), &lists[1..]),
            "puzzlesat_diffn" => (Vec::new(), &lists[2..]),
            _ => (Vec::new(), &[][..]),
        };
        for &index in &indices {
            self.restrict(tag, index, &(0..=x.len() as i64 - 1).into());
        }
        for &size in sizes.iter().flatten() {
            self.restrict(tag, size, &(0..=self.model.most(size).max(0)).into());
        }
        let model = &mut self.model;
        match name {
            "fzn_all_different_int" => model.all_different(tag, x),
            "puzzlesat_table" => {
                model.table(tag, x, constraint.numbers(1).chunks(x.len()).map(Vec::from).collect());
            }
            "puzzlesat_regular" => {
                let [first, width, start] = [1, 2, 4].map(|position| constraint.number(position));
                let moves = (0..).zip(constraint.numbers(3)).filter(|&(_, next)| next != 0);
                let moves = moves.map(|(at, next)| [1 + at / width, first + at % width, next]);
                let moves: Vec<[i64; 3]> = moves.collect();
                let mut accepting = Vec::from_iter(moves.iter().map(|own| own[2]).chain([start]));
                accepting.retain(|&state| constraint.set(5).contains(state));
                accepting.sort_unstable();
                accepting.dedup();
                model.regular(tag, x, moves, start, accepting);
            }
            "puzzlesat_inverse" if x.len() != lists[2].len() => model.clause(tag, []),
            // MiniZinc lets no node follow itself.
            "puzzlesat_circuit" if x.len() == 1 => model.clause(tag, []),
            _ if name.starts_with("fzn_lex_") => {
                // The lengths decide between lists that agree as far as both go.
                let (y, is_strict) = (&lists[1], !name.contains("lesseq"));
                let is_tie_lost = x.len() + usize::from(is_strict) > y.len();
                let [x, y] = [(x, 1), (y, 0)].map(|(list, last)| {
                    let shared = list[..x.len().min(y.len())].iter().copied();
                    Vec::from_iter(shared.chain(is_tie_lost.then_some(Int::from(last))))
                });
                model.lex_at_most(tag, &x, &y);
            }
            _ if x.is_empty() => {}
            "puzzlesat_inverse" => model.inverse(tag, &indices[..x.len()], &indices[x.len()..]),
            "puzzlesat_circuit" => model.circuit(tag, &indices),
            "fzn_disjunctive_strict" => model.no_overlap(tag, x, &lists[1]),
            "fzn_cumulative" => model.cumulative(tag, x, &lists[1], &lists[2], lists[3][0]),
            _ => model.no_overlap_2d(tag, x, &lists[1], &lists[2], &lists[3]),
        }
    }
}

/// A Boolean built-in as "one of these holds", and whether it is the opposite of that.
fn disjunction(constraint: &Constraint, lists: &[Vec<Int>]) -> Option<(Vec<Lit>, bool)> {
    let (are_negated, is_negated) = match constraint.name() {
        "bool_or" | "array_bool_or" => ([false, false], false),
        "bool_and" | "array_bool_and" => ([true, true], true),
        "bool_clause" => ([false, true], false),
        "bool_le" => ([true, false], false),
        "bool_lt" => ([false, true], true),
        _ => return None,
    };
    let signed = lists.iter().zip(are_negated);
    let lits =
        signed.flat_map(|(list, sign)| list.iter().map(move |&int| lit(int).negated_if(sign)));
    Some((lits.collect(), is_negated))
}
