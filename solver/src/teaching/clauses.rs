//! A model's formula in memory, where every clause and variable remembers its origin.

use puzzlesat_encodings::{Amo, Formula, Lit, Model, RuleSize, Sink};
use rand::seq::SliceRandom;

use crate::propagate::{Index, Poller, State, Strength};
use crate::run::Run;
use crate::{Error, Result, Stats};

/// What a variable of the formula stands for.
#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    /// This variable of the model.
    Choice(Lit),
    /// The encoding of the constraint at this position made it, as its `number`th from 1.
    Auxiliary { constraint: usize, number: usize },
}

pub struct Clauses {
    pub formula: Formula,
    /// By clause: the position of its constraint in the model.
    pub origins: Vec<usize>,
    /// By variable of the formula.
    pub meanings: Vec<Meaning>,
    /// By variable of the model: its literal in the formula, or its constant value.
    pub names: Vec<Lit>,
    rules: Vec<RuleSize>,
}

impl Clauses {
    /// The whole formula; if `reduced`, only what propagation leaves open. Where propagation alone
    /// refutes the model, nothing is left out, so that the formula still shows why.
    pub fn new(model: &Model, reduced: bool, run: &Run) -> Result<Clauses> {
        refuse_lazy(run)?;
        let index = reduced.then(|| Index::new(model, &run.stop)).transpose()?;
        let root =
            index.as_ref().map(|index| State::root(index, Strength::Full)).transpose()?.flatten();
        let mut meanings = Vec::new();
        let name = |lit: Lit| match root.as_ref().and_then(|root| root.value(lit)) {
            Some(value) => Lit::constant(value),
            None => {
                meanings.push(Meaning::Choice(lit));
                Lit::positive(meanings.len() - 1)
            }
        };
        let names: Vec<Lit> = (0..model.variables()).map(Lit::positive).map(name).collect();
        let (formula, origins, rules) = (Formula::new(meanings.len()), Vec::new(), Vec::new());
        let clauses = Clauses { formula, origins, meanings, names: names.clone(), rules };
        let mut sink = Recorder {
            clauses,
            constraint: 0,
            made: 0,
            poller: Poller::new(&run.stop),
            is_stopped: false,
        };
        let rules = run.options.encoding().lower_renamed(model, &names, &mut sink);
        if sink.is_stopped { Err(Error::Stopped) } else { Ok(Clauses { rules, ..sink.clauses }) }
    }

    /// The same formula with its variables, its clauses and their literals in an order that the
    /// run's seed chooses.
    pub fn shuffled(self, run: &Run) -> Result<Clauses> {
        let (mut random, mut poller) = (run.rng(), Poller::new(&run.stop));
        let mut images: Vec<Lit> = (0..self.meanings.len()).map(Lit::positive).collect();
        images.shuffle(&mut random);
        let mut meanings = self.meanings.clone();
        images
            .iter()
            .zip(&self.meanings)
            .for_each(|(image, old)| meanings[image.variable()] = *old);
        let mut order: Vec<(&[Lit], usize)> = self.formula.clauses().zip(self.origins).collect();
        order.shuffle(&mut random);
        let mut formula = Formula::new(images.len());
        for (clause, _) in &order {
            poller.spend(clause.len())?;
            let mut clause: Vec<Lit> = clause.iter().map(|lit| lit.renamed(&images)).collect();
            clause.shuffle(&mut random);
            formula.clause(&clause);
        }
        let origins = order.iter().map(|entry| entry.1).collect();
        let names = self.names.iter().map(|name| name.renamed(&images)).collect();
        Ok(Clauses { formula, origins, meanings, names, rules: self.rules })
    }

    /// The literal of the model that a literal of the formula stands for, unless it is auxiliary.
    pub fn in_model(&self, lit: Lit) -> Option<Lit> {
        match self.meanings[lit.variable()] {
            Meaning::Choice(choice) => Some(choice.negated_if(lit.is_negative())),
            Meaning::Auxiliary { .. } => None,
        }
    }

    pub fn stats(&self) -> Stats {
        Stats {
            variables: Some(self.formula.variables() as u64),
            clauses: Some(self.formula.len() as u64),
            rules: self.rules.clone(),
            ..Stats::default()
        }
    }
}

pub fn refuse_lazy(run: &Run) -> Result<()> {
    if run.options.amo == Amo::LAZY {
        return Err(Error::refused(
            "‹amo lazy› makes its clauses inside a solver, so there is no formula to write or to \
             step through; use ‹amo pairwise›",
        ));
    }
    Ok(())
}

struct Recorder<'r> {
    clauses: Clauses,
    /// The constraint that is being encoded, and how many variables it has made.
    constraint: usize,
    made: usize,
    poller: Poller<'r>,
    is_stopped: bool,
}

impl Sink for Recorder<'_> {
    fn begin(&mut self, constraint: usize) {
        (self.constraint, self.made) = (constraint, 0);
    }

    fn fresh(&mut self) -> Lit {
        self.made += 1;
        let meaning = Meaning::Auxiliary { constraint: self.constraint, number: self.made };
        self.clauses.meanings.push(meaning);
        self.clauses.formula.fresh()
    }

    fn clause(&mut self, lits: &[Lit]) {
        self.is_stopped |= self.poller.spend(lits.len()).is_err();
        self.clauses.origins.push(self.constraint);
        self.clauses.formula.clause(lits);
    }

    fn is_closed(&mut self) -> bool {
        self.is_stopped
    }
}
