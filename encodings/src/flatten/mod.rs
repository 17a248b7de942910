//! Restates a model in basic constraints on literals.
//!
//! The flat model has the variables of the whole one first, in the order in which they were added,
//! with each array of integers spelled out where it stands. All others are *inner* variables, which
//! are no decisions and so never count. The flat model only ever grows, so a [`Flattener`] can
//! follow a model that does.

mod arrays;
mod goal;
mod integers;
mod post;
mod survey;
mod views;

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

pub use views::IntEncoding;

use crate::model::{Atom, BY_BITS, BY_ORDER, Block};
use crate::{Comparison, Constraint, Int, Lit, Model, Posted, Rule, Tag};

static DEFINITION: Rule = Rule::new("expression", "an expression has the value of its parts");

/// Work between two looks at the clock, in literals.
const WORK_PER_POLL: u64 = 1 << 14;

/// What a model is flattened for.
#[derive(Clone)]
pub struct Target {
    /// How integers are encoded.
    pub ints: IntEncoding,
    /// Whether constraints that have a propagator stay whole, for a solver that takes those.
    pub has_propagators: bool,
    /// For a search, which branches on values and has no use for other views.
    pub is_search: bool,
    /// Makes decisions of the variables of expressions, for an engine that takes no others.
    pub decides_expressions: bool,
    /// The most variables.
    pub variables: u64,
    /// The most literals, where each constraint counts as three more.
    pub size: u64,
    /// Whether the work must end.
    pub is_stopped: Arc<dyn Fn() -> bool + Send + Sync>,
}

impl Default for Target {
    fn default() -> Target {
        Target {
            ints: IntEncoding::Auto,
            has_propagators: false,
            is_search: false,
            decides_expressions: false,
            variables: 20_000_000,
            size: 100_000_000,
            is_stopped: Arc::new(|| false),
        }
    }
}

/// Why flattening ended early.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The target said so.
    Stopped,
    /// The flat model would pass a limit. This says which, and at what constraint.
    TooLarge(String),
}

impl fmt::Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if let Halt::TooLarge(why) = self { why } else { "stopped" })
    }
}

impl std::error::Error for Halt {}

/// A flat model in the making. What a [`Global`](crate::Global) posts to it gets that constraint's
/// tag and guard.
pub struct Flattener {
    flat: Model,
    target: Target,
    /// What each Boolean and each integer variable of the whole model has become, if it is needed.
    lits: Vec<Option<Lit>>,
    ints: Vec<Option<Int>>,
    /// Where each sentence of the whole model stands in the flat one.
    sentences: Vec<usize>,
    /// How many of the whole model's blocks, arrays and constraints are done.
    blocks: usize,
    arrays: usize,
    constraints: usize,
    /// By variable of the flat model: whether it is a cell that is in no decision yet.
    undecided: Vec<bool>,
    /// Comparisons that have a literal of their own.
    reified: HashMap<Comparison, Lit>,
    /// By literal: whether a unit clause has made it false.
    ruled_out: Vec<bool>,
    /// How many constraints of the flat model that goes by.
    scanned: usize,
    tag: Tag,
    guard: Vec<Lit>,
    /// Whether new variables follow from the cells, as those of expressions do.
    is_defining: bool,
    /// Whether a variable may stand twice in a list, as it can where lists are not the puzzle's own.
    may_repeat: bool,
    /// With more values, comparisons take an integer by bits.
    most_by_order: u64,
    goal: Option<goal::SharedGoal>,
    size: u64,
    next_poll: u64,
}

impl Model {
    /// The same model with only basic constraints, and with literals for each integer. Engines and
    /// encodings read no other. One that is flat already comes back as it is.
    pub fn flatten(self, target: &Target) -> Result<Model, Halt> {
        if self.is_flat() {
            return Ok(self);
        }
        let mut flattener = Flattener::new(target.clone());
        flattener.extend(&self, &[])?;
        let is_for_clauses = |block: &Block| {
            block.is_inner()
                || block.axes.last().is_some_and(|(view, _)| view == BY_ORDER || view == BY_BITS)
        };
        let has_other_form = flattener.flat.map.blocks.iter().any(is_for_clauses)
            || flattener.flat.has_propagators();
        flattener.flat.origin = has_other_form.then(|| Arc::new(self));
        Ok(flattener.flat)
    }

    /// Whether a flat model has constraints that only a solver with propagators takes.
    pub fn has_propagators(&self) -> bool {
        self.constraints().iter().any(|posted| matches!(posted.constraint, Constraint::Global(_)))
    }

    /// The whole model, where another target would flatten it differently.
    pub fn origin(&self) -> Option<&Model> {
        self.origin.as_deref()
    }
}

impl Flattener {
    /// With nothing in it yet.
    pub fn new(target: Target) -> Flattener {
        Flattener {
            flat: Model::new(),
            target,
            lits: Vec::new(),
            ints: Vec::new(),
            sentences: Vec::new(),
            blocks: 0,
            arrays: 0,
            constraints: 0,
            undecided: Vec::new(),
            reified: HashMap::new(),
            ruled_out: Vec::new(),
            scanned: 0,
            tag: DEFINITION.at([]),
            guard: Vec::new(),
            is_defining: false,
            may_repeat: false,
            most_by_order: views::MOST_BY_ORDER,
            goal: None,
            size: 0,
            next_poll: 0,
        }
    }

    /// The flat model so far.
    pub fn model(&self) -> &Model {
        &self.flat
    }

    /// Whether `whole` has all that was flattened so far, if it is the model that this follows.
    pub fn is_behind(&self, whole: &Model) -> bool {
        self.constraints <= whole.constraints().len()
            && self.sentences.len() <= whole.sentences.len()
            && self.lits.len() <= whole.variables()
            && self.ints.len() <= whole.integers.len()
    }

    /// Goes on under other limits.
    pub fn retarget(&mut self, target: Target) {
        self.target = target;
    }

    /// Flattens what `whole` has gained since the last call, and returns what the `wanted` literals
    /// have become. After an error it is of no more use.
    pub fn extend(&mut self, whole: &Model, wanted: &[Lit]) -> Result<Vec<Lit>, Halt> {
        for sentence in &whole.sentences[self.sentences.len()..] {
            self.sentences.push(self.flat.sentences.len());
            self.flat.sentences.push(sentence.clone());
        }
        self.may_repeat = !whole.arrays.is_empty() || !whole.definitions.is_empty();
        // Where some cells are left out, expressions do not follow from the decisions.
        self.target.decides_expressions &= whole.arrays.iter().all(|array| array.is_shown);
        self.add_variables(whole)?;
        self.add_definitions(whole, wanted)?;
        self.share_goal(whole)?;
        for posted in &whole.constraints()[self.constraints..] {
            self.add_constraint(posted)?;
        }
        self.constraints = whole.constraints().len();
        (self.tag, self.guard) = (DEFINITION.at([]), Vec::new());
        self.decide_the_rest()?;
        whole.goal.iter().try_for_each(|goal| self.set_goal(goal))?;
        let hints =
            self.all_named(&whole.hints()[self.flat.hints().len().min(whole.hints().len())..]);
        self.flat.hint(hints);
        self.flat.is_whole = false;
        Ok(self.all_named(wanted))
    }

    /// Flattens the expressions that something new uses, and those that they rest on.
    fn add_definitions(&mut self, whole: &Model, wanted: &[Lit]) -> Result<(), Halt> {
        if whole.definitions.is_empty() {
            return Ok(());
        }
        let slot = |atom: Atom| match atom {
            Atom::Lit(lit) => lit.variable().min(whole.variables()),
            Atom::Variable(number) => whole.variables() + 1 + number as usize,
        };
        let mut is_used = vec![false; whole.variables() + 1 + whole.integers.len()];
        let mut mark = |int: Int| is_used[slot(int.atom)] = true;
        wanted.iter().chain(whole.hints()).for_each(|&lit| mark(lit.into()));
        whole.goal.iter().flat_map(|goal| &goal.gain).for_each(|&term| mark(term));
        for posted in &whole.constraints()[self.constraints..] {
            let (lits, ints) = posted.constraint.mentions();
            lits.iter().map(Int::from).chain(ints.iter().copied()).for_each(&mut mark);
        }
        for definition in whole.definitions.iter().rev() {
            if is_used[slot(definition.result)] {
                definition.operands.iter().for_each(|operand| is_used[slot(operand.atom)] = true);
            }
        }
        (self.tag, self.is_defining) = (DEFINITION.at([]), true);
        for definition in whole.definitions.iter().filter(|own| is_used[slot(own.result)]) {
            if self.name(definition.result).is_none() {
                let operands =
                    Vec::from_iter(definition.operands.iter().map(|&int| self.named(int)));
                let result = definition.function.flatten(&operands, self)?;
                match definition.result {
                    Atom::Lit(lit) => self.lits[lit.variable()] = result.as_lit(),
                    Atom::Variable(number) => self.ints[number as usize] = Some(result),
                }
            }
        }
        self.is_defining = false;
        Ok(())
    }

    fn add_constraint(
        &mut self,
        Posted { tag, constraint, is_decision }: &Posted,
    ) -> Result<(), Halt> {
        self.tag = tag.sentence_at().map_or(*tag, |at| tag.rule().at([self.sentences[at]]));
        self.guard.clear();
        match constraint {
            Constraint::ExactlyOne(lits) if *is_decision => self.decide(self.all_named(lits)),
            Constraint::ExactlyOne(lits) => self.exactly_one(self.all_named(lits)),
            Constraint::AtMostOne(lits) => self.at_most_one(self.all_named(lits)),
            Constraint::Clause(lits) => self.clause(self.all_named(lits)),
            Constraint::Between(between) => {
                let terms = self.all_named(&between.lits).into_iter().zip(between.weights.clone());
                self.flat.between(self.tag, terms, between.least..=between.most);
                self.spend(between.lits.len())
            }
            Constraint::Linear(comparison) => {
                let terms = self.named_sum(&comparison.terms);
                self.guard = self.all_named(&comparison.guard);
                self.require(Comparison { guard: Vec::new(), terms, allowed: comparison.allowed })
            }
            Constraint::Global(instance) => {
                let operands = Vec::from_iter(instance.operands.iter().map(|&int| self.named(int)));
                self.guard = self.all_named(&instance.guard);
                instance.global.flatten(&operands, self)
            }
        }
    }

    fn name(&self, atom: Atom) -> Option<Int> {
        match atom {
            Atom::Lit(lit) if lit.is_constant() => Some(lit.into()),
            Atom::Lit(lit) => self.lits[lit.variable()].map(Int::from),
            Atom::Variable(number) => self.ints[number as usize],
        }
    }

    /// What an integer of the whole model has become.
    fn named(&self, int: Int) -> Int {
        self.name(int.atom).expect("what is used is flattened first") * int.factor + int.offset
    }

    fn all_named(&self, lits: &[Lit]) -> Vec<Lit> {
        let named = |lit: &Lit| match lit.is_constant() {
            true => Some(*lit),
            false => self.lits[lit.variable()].map(|name| name.negated_if(lit.is_negative())),
        };
        lits.iter().map(|lit| named(lit).expect("what is used is flattened first")).collect()
    }

    /// Counts work of about this many literals, and looks at the limits and the clock. Call it
    /// before taking memory.
    pub fn spend(&mut self, literals: usize) -> Result<(), Halt> {
        self.size = self.size.saturating_add(literals as u64).saturating_add(3);
        if self.size > self.target.size {
            return Err(self.too_large(format!("{} literals", self.target.size)));
        }
        if self.size >= self.next_poll {
            self.next_poll = self.size + WORK_PER_POLL;
            self.make_room(0)?;
            if (self.target.is_stopped)() {
                return Err(Halt::Stopped);
            }
        }
        Ok(())
    }

    /// Refuses this many more variables if they are too many.
    fn make_room(&self, variables: u64) -> Result<(), Halt> {
        match variables.saturating_add(self.flat.variables() as u64) > self.target.variables {
            true => Err(self.too_large(format!("{} variables", self.target.variables))),
            false => Ok(()),
        }
    }

    fn too_large(&self, limit: String) -> Halt {
        let rule = self.flat.sentence(self.tag);
        Halt::TooLarge(format!(
            "the model grows too large at the rule that {rule}: the limit is {limit}"
        ))
    }
}

impl Constraint {
    /// The literals and the integers that it names.
    fn mentions(&self) -> (&[Lit], &[Int]) {
        match self {
            Constraint::Clause(lits)
            | Constraint::AtMostOne(lits)
            | Constraint::ExactlyOne(lits) => (lits, &[]),
            Constraint::Between(between) => (&between.lits, &[]),
            Constraint::Linear(comparison) => (&comparison.guard, &comparison.terms),
            Constraint::Global(instance) => (&instance.guard, &instance.operands),
        }
    }
}
