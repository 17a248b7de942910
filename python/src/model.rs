//! The statements of a `puzzlesat.Model`.

use puzzlesat::bindings::{Custom, Handle};
use puzzlesat::encodings::{Int, Linear, Lit};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::{Instance, exception};

/// Literals in DIMACS numbers with their factors, integer cells with theirs, and a constant.
type Terms = (Vec<(i64, i64)>, Vec<(usize, i64)>, i64);

fn foreign() -> PyErr {
    PyValueError::new_err("a variable is not part of this model")
}

#[pyclass(module = "puzzlesat._native")]
#[derive(Default)]
pub struct Statements(Custom);

impl Statements {
    fn lit(&self, number: i64) -> PyResult<Lit> {
        let is_known = |lit: &Lit| lit.variable() < self.0.model().variables();
        Lit::from_dimacs(number).filter(is_known).ok_or_else(foreign)
    }

    fn sum(&self, (lits, cells, constant): Terms) -> PyResult<Linear> {
        let lits = lits.into_iter().map(|(lit, factor)| Ok(Int::from(self.lit(lit)?) * factor));
        let cells =
            cells.into_iter().map(|(at, factor)| Ok(self.0.cell(at).ok_or_else(foreign)? * factor));
        let sum = Linear::sum(lits.chain(cells).collect::<PyResult<Vec<Int>>>()?) + constant;
        self.0.admit(sum).map_err(exception)
    }
}

#[pymethods]
impl Statements {
    #[new]
    fn new() -> Statements {
        Statements::default()
    }

    fn add_array(
        &mut self,
        name: &str,
        shape: Vec<usize>,
        range: Option<[i64; 2]>,
    ) -> PyResult<[usize; 2]> {
        self.0.add_array(name, shape, range).map_err(exception)
    }

    /// `relation` compares the one sum with 0, or else all the sums must differ.
    fn add(
        &mut self,
        name: String,
        guard: Vec<i64>,
        relation: &str,
        sums: Vec<Terms>,
    ) -> PyResult<()> {
        let mut sums = sums.into_iter().map(|sum| self.sum(sum)).collect::<PyResult<Vec<_>>>()?;
        let guard = guard.into_iter().map(|lit| self.lit(lit)).collect::<PyResult<Vec<_>>>()?;
        self.0.state(name, &guard, |model, tag| match (relation, sums.len()) {
            ("==", 1) => model.require(tag, sums.remove(0).equals(0)),
            ("!=", 1) => model.require(tag, sums.remove(0).differs_from(0)),
            ("<=", 1) => model.require(tag, sums.remove(0).at_most(0)),
            (">=", 1) => model.require(tag, sums.remove(0).at_least(0)),
            _ => model.all_different(tag, sums),
        });
        Ok(())
    }

    /// The literal for a cell's taking a value.
    fn equals(&mut self, cell: usize, value: i64) -> PyResult<i64> {
        let int = self.0.cell(cell).ok_or_else(foreign)?;
        Ok(self.0.model_mut().holds(int.equals(value)).to_dimacs())
    }

    fn optimise(&mut self, terms: Terms, maximises: bool) -> PyResult<()> {
        let (sum, model) = (self.sum(terms)?, self.0.model_mut());
        if maximises {
            model.maximise(sum)
        } else {
            model.minimise(sum)
        };
        Ok(())
    }

    fn evaluate(&self, sums: Vec<Terms>, cells: Vec<i64>) -> PyResult<Vec<i64>> {
        let values = self.0.model().evaluate(&cells).map_err(PyValueError::new_err)?;
        let total = |sum| Ok(self.sum(sum)?.terms().iter().map(|&term| values.of(term)).sum());
        sums.into_iter().map(total).collect()
    }

    fn instance(&self) -> Instance {
        Instance(Handle::custom(&self.0))
    }
}
