//! An instance of any puzzle, with its type erased, so that a front end is written once.
//!
//! Everything that depends on the type of a solution happens behind [`Jobs`] and [`Answer`].

use std::borrow::Cow;
use std::io::Write;
use std::ops::{ControlFlow, Deref};
use std::sync::Arc;
use std::time::{Duration, Instant};

use puzzlesat_encodings::Lit;
use puzzlesat_encodings::dimacs::Header;
use puzzlesat_solver::count::CountPlan;
use rust_decimal::Decimal;

use super::answer::{Answer, Answered};
use super::arguments::Source;
use super::audit::AuditReport;
use super::{DimacsForm, Step, TraceStyle};
use super::{Grading, HintPlan, Hints};
use crate::output::OutputFile;
use crate::present::{About, Formulation, Judgement, Present, Style, submissions};
use crate::puzzle::drawing::Drawing;
use crate::puzzle::hint::Pencilled;
use crate::puzzle::{Count, Engine, Explanation, Options, Outcome, Result, Stats};

/// With no bound and no time limit, a formula's optimum is sought for this long.
const OPTIMUM_TIME: Duration = Duration::from_secs(60);

/// An instance of one of the puzzles on the list. Clones share it.
#[derive(Clone)]
pub(crate) struct Instance(Arc<dyn Jobs>);

impl Instance {
    pub fn new(puzzle: impl Present) -> Instance {
        Instance(Arc::new(Arc::new(puzzle)))
    }

    /// The instance as its user means it. See [`Present::settle`].
    pub fn settled(&self, options: &Options) -> Result<Instance> {
        Ok(self.settle(options)?.unwrap_or_else(|| self.clone()))
    }

    /// The instance with its goal, if it has one, made a yes-or-no question; and the bound that it
    /// asks for, which is the optimum unless one is given.
    pub fn bounded(
        &self,
        bound: Option<Decimal>,
        options: &Options,
    ) -> Result<(Instance, Option<Decimal>)> {
        let time_limit = options.time_limit.or(Some(OPTIMUM_TIME));
        let seeking = Options { engine: Engine::Auto, time_limit, ..options.clone() };
        let problem = self.decision_problem(bound, &seeking)?;
        Ok(problem.map_or((self.clone(), None), |(bounded, bound)| (bounded, Some(bound))))
    }
}

impl Deref for Instance {
    type Target = dyn Jobs;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

/// Hears each solution of a list.
pub(crate) type Visit<'v> = &'v mut dyn FnMut(Box<dyn Answer>) -> ControlFlow<()>;

/// The library's jobs, on one instance. Each is documented where it is generic.
pub(crate) trait Jobs: Send + Sync {
    fn name(&self) -> &'static str;
    fn about(&self) -> &dyn About;
    fn stored(&self) -> String;
    fn settle(&self, options: &Options) -> Result<Option<Instance>>;
    /// The board with no solution on it.
    fn drawing(&self) -> Drawing;
    fn solve(&self, unique: bool, options: &Options) -> Result<Box<dyn Answer>>;
    /// The values that each cell takes in some solution.
    fn candidates(&self, options: &Options) -> Result<Box<dyn Answer>>;
    /// The solution, and if it is unique, the givens of which any one could go.
    fn redundant(&self, options: &Options) -> Result<Box<dyn Answer>>;
    fn count(&self, plan: &CountPlan, options: &Options) -> Result<Count>;
    fn list(&self, up_to_symmetry: bool, options: &Options, visit: Visit) -> Result<Count>;
    fn explain(&self, options: &Options) -> Result<Explanation>;
    /// `progress` is the player's grid as text, or its file. `notes` say how that was read.
    fn hint(
        &self,
        progress: Option<&Source>,
        pencilled: &Pencilled,
        plan: &HintPlan,
        notes: &mut Vec<String>,
        options: &Options,
    ) -> Result<Hints>;
    fn grade(&self, options: &Options) -> Result<Grading>;
    /// Whether hints and grades go by techniques that players have names for.
    fn has_techniques(&self) -> bool;
    fn formulation(&self, style: &TraceStyle, options: &Options) -> Result<Formulation>;
    fn trace(
        &self,
        style: &TraceStyle,
        options: &Options,
        listen: &mut dyn FnMut(&Step) -> ControlFlow<()>,
    ) -> Result<Box<dyn Answer>>;
    /// The text of each solution that a user hands in.
    fn submissions<'t>(&self, text: &'t str) -> Result<Vec<Cow<'t, str>>>;
    fn check(&self, solution: &str, wants_drawing: bool) -> Result<Judgement>;
    fn decision_problem(
        &self,
        bound: Option<Decimal>,
        options: &Options,
    ) -> Result<Option<(Instance, Decimal)>>;
    fn write_dimacs(
        &self,
        form: DimacsForm,
        options: &Options,
        out: &mut dyn Write,
    ) -> Result<Stats>;
    fn audit(&self, formula: &str, style: Style, options: &Options) -> Result<AuditReport>;
    /// The checked solution that a model of a dump stands for, or the rules that it breaks.
    fn decode(&self, header: &Header, model: &[Lit]) -> Result<Box<dyn Answer>, Vec<String>>;
    fn write_proof(
        &self,
        solutions: u64,
        options: &Options,
        formula: OutputFile,
        proof: OutputFile,
    ) -> Result<()>;
}

impl<P: Present> Jobs for Arc<P> {
    fn name(&self) -> &'static str {
        P::name(self)
    }

    fn stored(&self) -> String {
        self.instance()
    }

    fn about(&self) -> &dyn About {
        &**self
    }

    fn settle(&self, options: &Options) -> Result<Option<Instance>> {
        Ok(P::settle(self, options)?.map(Instance::new))
    }

    fn drawing(&self) -> Drawing {
        self.captioned(None, self.title())
    }

    fn solve(&self, unique: bool, options: &Options) -> Result<Box<dyn Answer>> {
        Ok(Answered::boxed(self, super::solve_asking(&**self, unique, options)?))
    }

    fn candidates(&self, options: &Options) -> Result<Box<dyn Answer>> {
        Ok(Box::new(super::candidates(&**self, options)?))
    }

    fn redundant(&self, options: &Options) -> Result<Box<dyn Answer>> {
        super::redundant::redundant(self, options)
    }

    fn count(&self, plan: &CountPlan, options: &Options) -> Result<Count> {
        super::count_planned(&**self, plan, options)
    }

    fn list(&self, up_to_symmetry: bool, options: &Options, visit: Visit) -> Result<Count> {
        let started = Instant::now();
        super::list_some(&**self, up_to_symmetry, options, &mut |solution| {
            let found = Outcome::decided(Some(solution), options.engine.method());
            visit(Answered::boxed(self, Outcome { stats: Stats::since(started), ..found }))
        })
    }

    fn explain(&self, options: &Options) -> Result<Explanation> {
        super::explain(&**self, options)
    }

    fn hint(
        &self,
        progress: Option<&Source>,
        pencilled: &Pencilled,
        plan: &HintPlan,
        notes: &mut Vec<String>,
        options: &Options,
    ) -> Result<Hints> {
        let progress = progress.map(|source| super::hint::read_progress(&**self, source, notes));
        super::hint_after(&**self, progress.transpose()?.as_ref(), pencilled, plan, options)
    }

    fn grade(&self, options: &Options) -> Result<Grading> {
        super::grade(&**self, options)
    }

    fn has_techniques(&self) -> bool {
        matches!(P::methods().0.tutor(self, None), Ok(Some(_)))
    }

    fn formulation(&self, style: &TraceStyle, options: &Options) -> Result<Formulation> {
        let own = self.textbook_formulation().filter(|_| !options.engine.is_teaching());
        own.map_or_else(|| super::formulation(&**self, style, options), Ok)
    }

    fn trace(
        &self,
        style: &TraceStyle,
        options: &Options,
        listen: &mut dyn FnMut(&Step) -> ControlFlow<()>,
    ) -> Result<Box<dyn Answer>> {
        Ok(Answered::boxed(self, super::trace_with(&**self, style, options, listen)?))
    }

    fn submissions<'t>(&self, text: &'t str) -> Result<Vec<Cow<'t, str>>> {
        submissions::for_one(&**self, text)
    }

    fn check(&self, solution: &str, wants_drawing: bool) -> Result<Judgement> {
        Judgement::of(&**self, solution, wants_drawing)
    }

    fn decision_problem(
        &self,
        bound: Option<Decimal>,
        options: &Options,
    ) -> Result<Option<(Instance, Decimal)>> {
        let problem = P::decision_problem(self, bound, options)?;
        Ok(problem.map(|(puzzle, bound)| (Instance::new(puzzle), bound)))
    }

    fn write_dimacs(
        &self,
        form: DimacsForm,
        options: &Options,
        out: &mut dyn Write,
    ) -> Result<Stats> {
        super::dump::write_in_form(&**self, form, options, out)
    }

    fn audit(&self, formula: &str, style: Style, options: &Options) -> Result<AuditReport> {
        Ok(AuditReport::new(&**self, super::audit(&**self, formula, options)?, style))
    }

    fn decode(&self, header: &Header, model: &[Lit]) -> Result<Box<dyn Answer>, Vec<String>> {
        let started = Instant::now();
        let found = Outcome::decided(Some(super::decode_with(&**self, header, model)?), "decode");
        Ok(Answered::boxed(self, Outcome { stats: Stats::since(started), ..found }))
    }

    fn write_proof(
        &self,
        solutions: u64,
        options: &Options,
        formula: OutputFile,
        proof: OutputFile,
    ) -> Result<()> {
        super::write_proof(&**self, solutions, options, formula, proof)
    }
}
