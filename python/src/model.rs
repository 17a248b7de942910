//! The calls by which a `puzzlesat.Model` builds the library's model.

use puzzlesat::bindings::{self, Custom, Handle};
use puzzlesat::encodings::{Comparison, Int, Linear, Lit, Model, Tag};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::{Instance, exception};

/// Literals in DIMACS numbers with their factors, integers by number with theirs, and a constant.
type Terms = (Vec<(i64, i64)>, Vec<(usize, i64)>, i64);
/// A constraint's name, and the literals under which it applies.
type Heading = (String, Vec<i64>);

/// The number of the literal that always holds.
const TRUE: i64 = 1 << 31;

fn refusal(why: &str) -> PyErr {
    PyValueError::new_err(why.to_owned())
}

fn compared(sum: Linear, relation: &str) -> Comparison {
    match relation {
        "==" => sum.equals(0),
        "!=" => sum.differs_from(0),
        "<=" => sum.at_most(0),
        _ => sum.at_least(0),
    }
}

#[pyclass(module = "puzzlesat._native")]
#[derive(Default)]
pub struct Statements {
    custom: Custom,
    /// The cells of integer arrays, and the results of expressions.
    ints: Vec<Int>,
}

/// The positions of the assumptions that clash, once a solve has found no solution.
#[pyclass(frozen, module = "puzzlesat._native")]
pub struct Core(bindings::Core);

#[pymethods]
impl Core {
    fn positions(&self) -> Vec<usize> {
        self.0.positions()
    }
}

impl Statements {
    fn lits(&self, numbers: &[i64]) -> PyResult<Vec<Lit>> {
        numbers.iter().map(|&number| self.lit(number)).collect()
    }

    fn lit(&self, number: i64) -> PyResult<Lit> {
        let is_known = |lit: &Lit| lit.variable() < self.custom.model().variables();
        let constant = (number.unsigned_abs() == TRUE as u64).then(|| Lit::constant(number > 0));
        constant
            .or(Lit::from_dimacs(number).filter(is_known))
            .ok_or_else(|| refusal("there is no such literal"))
    }

    fn number(lit: Lit) -> i64 {
        match lit {
            Lit::TRUE => TRUE,
            Lit::FALSE => -TRUE,
            lit => lit.to_dimacs(),
        }
    }

    fn known(&self, number: usize) -> PyResult<Int> {
        self.ints.get(number).copied().ok_or_else(|| refusal("there is no such integer"))
    }

    fn sum(&self, (lits, ints, constant): Terms) -> PyResult<Linear> {
        let lits = lits.into_iter().map(|(lit, factor)| Ok(Int::from(self.lit(lit)?) * factor));
        let ints = ints.into_iter().map(|(int, factor)| Ok(self.known(int)? * factor));
        let sum = Linear::sum(lits.chain(ints).collect::<PyResult<Vec<Int>>>()?) + constant;
        self.custom.admit(sum).map_err(exception)
    }

    /// Each sum as one integer.
    fn operands(&mut self, sums: Vec<Terms>) -> PyResult<Vec<Int>> {
        sums.into_iter()
            .map(|terms| self.sum(terms).map(|sum| self.custom.model_mut().int(sum)))
            .collect()
    }

    fn state(
        &mut self,
        (name, guard): Heading,
        post: impl FnOnce(&mut Model, Tag),
    ) -> PyResult<()> {
        let guard = self.lits(&guard)?;
        self.custom.state(name, &guard, post);
        Ok(())
    }
}

#[pymethods]
impl Statements {
    #[new]
    fn new() -> Statements {
        Statements::default()
    }

    fn copy(&self) -> Statements {
        Statements { custom: self.custom.apart(), ints: self.ints.clone() }
    }

    /// Returns the number of its first literal, or of its first integer.
    fn array(&mut self, name: &str, shape: Vec<usize>, range: Option<[i64; 2]>) -> PyResult<i64> {
        let (first, cells) =
            (self.ints.len(), self.custom.add_array(name, shape, range).map_err(exception)?);
        if range.is_some() {
            self.ints.extend(cells);
            return Ok(first as i64);
        }
        Ok(cells[0].as_lit().map_or(0, Statements::number))
    }

    fn equals(&mut self, int: usize, value: i64) -> PyResult<i64> {
        let int = self.known(int)?;
        Ok(Statements::number(self.custom.model_mut().is(int, value)))
    }

    /// The literal for a sum's standing in `relation` to 0.
    fn holds(&mut self, terms: Terms, relation: &str) -> PyResult<i64> {
        let comparison = compared(self.sum(terms)?, relation);
        Ok(Statements::number(self.custom.model_mut().holds(comparison)))
    }

    fn all(&mut self, lits: Vec<i64>) -> PyResult<i64> {
        let lits = self.lits(&lits)?;
        Ok(Statements::number(self.custom.model_mut().all(lits)))
    }

    /// Returns the number of the result, and the range of the first operand.
    fn function(&mut self, name: &str, operands: Vec<Terms>) -> PyResult<(usize, [i64; 2])> {
        let (operands, model) = (self.operands(operands)?, self.custom.model_mut());
        let result = match (name, &operands[..]) {
            ("abs", &[x]) => model.abs(x),
            ("*", &[x, y]) => {
                model.product(x, y).ok_or_else(|| refusal("a product may reach 2^60 at most"))?
            }
            ("//", &[x, y]) => model.quotient(x, y),
            ("%", &[x, y]) => model.remainder(x, y),
            ("minimum", [_, ..]) => model.minimum(&operands),
            ("maximum", [_, ..]) => model.maximum(&operands),
            ("where", &[condition, x, y]) => model.element(&[y, x], condition),
            ("element", [index, _, ..]) => model.element(&operands[1..], *index),
            _ => return Err(refusal("there is no such function")),
        };
        self.ints.push(result);
        Ok((self.ints.len() - 1, [model.least(operands[0]), model.most(operands[0])]))
    }

    /// The number of true literals stands in `relation` to `k`.
    fn count(&mut self, heading: Heading, lits: Vec<i64>, relation: &str, k: i64) -> PyResult<()> {
        let lits = self.lits(&lits)?;
        self.state(heading, |model, tag| match (relation, k, &lits[..]) {
            (">=", 1, &[lit]) => model.assert(tag, lit),
            (">=", 1, _) => model.clause(tag, lits),
            ("<=", 1, _) => model.at_most_one(tag, lits),
            ("==", 1, _) => model.exactly_one(tag, lits),
            _ => model.require(tag, compared(Linear::sum(lits) - k, relation)),
        })
    }

    fn compare(&mut self, heading: Heading, terms: Terms, relation: &str) -> PyResult<()> {
        let comparison = compared(self.sum(terms)?, relation);
        self.state(heading, |model, tag| model.require(tag, comparison))
    }

    /// A global constraint on lists of sums. The package has checked their lengths and the `rows`.
    fn constrain(
        &mut self,
        heading: Heading,
        kind: &str,
        lists: Vec<Vec<Terms>>,
        mut rows: Vec<Vec<i64>>,
    ) -> PyResult<()> {
        let lists =
            lists.into_iter().map(|sums| self.operands(sums)).collect::<PyResult<Vec<_>>>()?;
        if let ("cumulative", [_, _, uses, _]) = (kind, &lists[..]) {
            self.custom.admit(Linear::sum(uses)).map_err(exception)?;
        }
        let lits = || Vec::from_iter(lists[0].iter().filter_map(|int| int.as_lit()));
        let edges = |rows: &[Vec<i64>]| {
            Vec::from_iter(rows.iter().map(|row| [row[0] as usize, row[1] as usize]))
        };
        self.state(heading, |model, tag| match (kind, &lists[..]) {
            ("all_different", [xs]) => model.all_different(tag, xs),
            ("table", [xs]) => model.table(tag, xs, rows),
            ("regular", [xs]) => {
                let moves = rows.drain(1..).map(|row| [row[0], row[1], row[2]]).collect();
                model.regular(tag, xs, moves, 0, rows.remove(0))
            }
            ("inverse", [xs, ys]) => model.inverse(tag, xs, ys),
            ("lex_at_most", [xs, ys]) => model.lex_at_most(tag, xs, ys),
            ("circuit", [xs]) => model.circuit(tag, xs),
            ("no_overlap", [starts, lengths]) => model.no_overlap(tag, starts, lengths),
            ("no_overlap_2d", [xs, ys, widths, heights]) => {
                model.no_overlap_2d(tag, xs, ys, widths, heights)
            }
            ("cumulative", [starts, lengths, uses, capacity]) => {
                model.cumulative(tag, starts, lengths, uses, capacity[0])
            }
            ("connected", _) => model.connected(tag, &lits(), &edges(&rows)),
            ("loop", _) => model.single_loop(tag, &lits(), &edges(&rows)),
            _ => unreachable!("the package has no constraint {kind}"),
        })
    }

    fn soft(&mut self, lit: i64, weight: i64) -> PyResult<()> {
        let lit = self.lit(lit)?;
        self.custom.model_mut().soft(lit, weight);
        Ok(())
    }

    fn optimise(&mut self, terms: Terms, maximises: bool) -> PyResult<()> {
        let (sum, model) = (self.sum(terms)?, self.custom.model_mut());
        if maximises {
            model.maximise(sum)
        } else {
            model.minimise(sum)
        };
        Ok(())
    }

    /// Gives the constraints at these positions other names.
    fn rename(&mut self, names: Vec<(usize, String)>) {
        names.into_iter().for_each(|(position, name)| self.custom.rename(position, name));
    }

    /// The model as it stands, for one job.
    fn instance(
        &self,
        assume: Vec<i64>,
        project: Option<Vec<String>>,
        identity: &str,
    ) -> PyResult<(Instance, Core)> {
        let (custom, core) =
            self.custom.snapshot(self.lits(&assume)?, project.as_deref(), identity);
        Ok((Instance(Handle::custom(custom)), Core(core)))
    }
}
