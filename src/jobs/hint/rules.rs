//! A model as a player sees it: rules that can each be said in a sentence, and what is known so far.
//!
//! The constraints that share a tag make one rule. The model is lowered to clauses once, and each
//! rule keeps its own, so that a question about a few rules costs only as much as they do.
//!
//! Two things go without saying. A cell holds one value, so its rule joins every question that
//! mentions the cell, and is never named. And an entry excludes its rivals at once, as a player
//! rubs out pencil marks.

use std::collections::HashMap;

use puzzlesat_encodings::{Constraint, Formula, Lit, Model, Rule, Sink, Tag};
use puzzlesat_solver::backend::{Effort, Verdict};
use puzzlesat_solver::run::Run;
use puzzlesat_solver::sat;

use crate::puzzle::hint::Candidate;
use crate::puzzle::{Options, Result, Solver};

/// A larger model is not searched for cores: one hint would take minutes.
pub(super) const MAX_VARIABLES: usize = 50_000;

static QUESTION: Rule = Rule::new("hint", "a rule of the puzzle holds");

pub(super) struct Stated {
    pub tag: Tag,
    clauses: Vec<usize>,
    /// The variables that it mentions and that stand for candidates.
    pub variables: Vec<usize>,
    /// Whether it says that a cell holds one value.
    pub is_cell: bool,
    /// Whether it only says "at most one", and so rules nothing out until an entry is made.
    pub only_excludes: bool,
    /// Whether it only counts entries, as a row does, and needs no arithmetic.
    pub only_counts: bool,
    /// Whether it is a single "exactly one", of which propagation draws every consequence.
    pub is_one_of: bool,
}

pub(super) struct Rules {
    pub model: Model,
    pub stated: Vec<Stated>,
    /// Each clause, with its rule.
    pub clauses: Vec<(Vec<Lit>, usize)>,
    /// By variable of the model: its candidate and how that is written.
    pub meanings: Vec<Option<(Candidate, String)>>,
    /// By variable of the clauses. Only those with a meaning are ever known.
    pub known: Vec<Option<bool>>,
    /// By variable of the model: its value in a solution that agrees with all that is known.
    pub truth: Vec<bool>,
    /// By variable of the model: the rules that mention it, and the constraints.
    pub rules_of: Vec<Vec<usize>>,
    constraints_of: Vec<Vec<usize>>,
    variables: HashMap<Candidate, usize>,
    /// What some rules imply, while as many of their variables are open as when it was worked out.
    pub implications: HashMap<Vec<usize>, (usize, Vec<Lit>)>,
    /// A hint asks hundreds of tiny questions, so they go to the solver that starts fastest. Nor
    /// should it depend on the encoding that the user chose for solving.
    options: Options,
}

/// Files each clause under the rule that is being lowered.
struct Filing<'r> {
    formula: Formula,
    rule_of: &'r [usize],
    rule: usize,
    clauses: Vec<(Vec<Lit>, usize)>,
}

impl Sink for Filing<'_> {
    fn fresh(&mut self) -> Lit {
        self.formula.fresh()
    }

    fn clause(&mut self, lits: &[Lit]) {
        self.clauses.push((lits.to_vec(), self.rule));
    }

    fn begin(&mut self, constraint: usize) {
        self.rule = self.rule_of[constraint];
    }
}

impl Rules {
    pub fn new(
        model: Model,
        meanings: Vec<Option<(Candidate, String)>>,
        holds: impl Fn(Candidate) -> bool,
        run: &Run,
    ) -> Result<Rules> {
        let candidate = |variable: usize| meanings[variable].as_ref().map(|meaning| meaning.0);
        let (mut stated, mut rule_of, mut places) = (Vec::new(), Vec::new(), HashMap::new());
        let mut rules_of = vec![Vec::new(); model.variables()];
        let mut constraints_of = rules_of.clone();
        for (position, posted) in model.constraints().iter().enumerate() {
            let (tag, constraint) = (posted.tag, &posted.constraint);
            let rule = *places
                .entry((std::ptr::from_ref(tag.rule()), tag.numbers()))
                .or_insert_with(|| {
                    let (clauses, variables) = Default::default();
                    stated.push(Stated {
                        tag,
                        clauses,
                        variables,
                        is_cell: true,
                        only_excludes: true,
                        only_counts: true,
                        is_one_of: true,
                    });
                    stated.len() - 1
                });
            rule_of.push(rule);
            let (own, lits) = (&mut stated[rule], model.lits(constraint));
            let cell = |lit: &Lit| candidate(lit.variable()).map(Candidate::cell);
            own.is_cell &= posted.is_decision
                && lits.iter().all(|lit| cell(lit).is_some() && cell(lit) == cell(&lits[0]));
            own.is_one_of &=
                own.variables.is_empty() && matches!(constraint, Constraint::ExactlyOne(_));
            own.only_excludes &= matches!(constraint, Constraint::AtMostOne(_));
            own.only_counts &= room(constraint).is_some() || lits.len() <= 1;
            for variable in
                lits.iter().map(|lit| lit.variable()).filter(|&at| candidate(at).is_some())
            {
                constraints_of[variable].push(position);
                if !rules_of[variable].contains(&rule) {
                    rules_of[variable].push(rule);
                    own.variables.push(variable);
                }
            }
        }
        run.stop.check()?;
        let formula = Formula::new(model.variables());
        let mut filing = Filing { formula, rule_of: &rule_of, rule: 0, clauses: Vec::new() };
        let options = Options { solver: Solver::Native, ..Options::default() };
        options.encoding().lower(&model, &mut filing);
        for (at, &(_, rule)) in filing.clauses.iter().enumerate() {
            stated[rule].clauses.push(at);
        }
        let all = 0..model.variables();
        Ok(Rules {
            known: vec![None; filing.formula.variables()],
            truth: all.clone().map(|variable| candidate(variable).is_some_and(&holds)).collect(),
            variables: all.filter_map(|variable| Some((candidate(variable)?, variable))).collect(),
            clauses: filing.clauses,
            implications: HashMap::new(),
            options,
            model,
            stated,
            meanings,
            rules_of,
            constraints_of,
        })
    }

    pub fn value(&self, lit: Lit) -> Option<bool> {
        self.known[lit.variable()].map(|value| value != lit.is_negative())
    }

    pub fn candidate(&self, variable: usize) -> Option<Candidate> {
        self.meanings.get(variable)?.as_ref().map(|meaning| meaning.0)
    }

    pub fn symbol(&self, candidate: Candidate) -> String {
        let meaning = self.variables.get(&candidate).and_then(|&at| self.meanings[at].as_ref());
        meaning.map(|meaning| meaning.1.clone()).unwrap_or_default()
    }

    /// The literal of a variable that holds in the solution.
    pub fn true_lit(&self, variable: usize) -> Lit {
        Lit::positive(variable).negated_if(!self.truth[variable])
    }

    /// Notes these facts, and returns the rivals that the new entries exclude.
    pub fn apply(&mut self, places: &[Candidate], removes: &[Candidate]) -> Vec<Candidate> {
        for (candidates, value) in [(places, true), (removes, false)] {
            for &variable in candidates.iter().filter_map(|candidate| self.variables.get(candidate))
            {
                self.known[variable] = Some(value);
            }
        }
        let mut excluded = Vec::new();
        for &variable in places.iter().filter_map(|candidate| self.variables.get(candidate)) {
            for &position in &self.constraints_of[variable] {
                let constraint = &self.model.constraints()[position].constraint;
                let lits = self.model.lits(constraint);
                let taken = lits.iter().filter(|&&lit| self.value(lit) == Some(true)).count();
                if room(constraint) != Some(taken as u64) {
                    continue;
                }
                for lit in lits.iter().filter(|lit| !lit.is_negative()) {
                    if let (None, Some(rival)) = (self.value(*lit), self.candidate(lit.variable()))
                    {
                        self.known[lit.variable()] = Some(false);
                        excluded.push(rival);
                    }
                }
            }
        }
        excluded
    }

    pub fn open_variables(&self, rule: usize) -> impl Iterator<Item = usize> {
        self.stated[rule].variables.iter().copied().filter(|&at| self.known[at].is_none())
    }

    /// These rules, and the others that share an open variable with them and pass a test.
    pub fn joined_by(&self, rules: &[usize], test: impl Fn(&Stated) -> bool) -> Vec<usize> {
        let open = rules.iter().flat_map(|&rule| self.open_variables(rule));
        let others = open.flat_map(|variable| &self.rules_of[variable]).copied();
        distinct(others.filter(|&rule| test(&self.stated[rule])).chain(rules.iter().copied()))
    }

    /// The open variables that these rules are about.
    pub fn scope(&self, rules: &[usize]) -> Vec<usize> {
        let rules = self.joined_by(rules, |rule| rule.is_cell);
        distinct(rules.into_iter().flat_map(|rule| self.open_variables(rule)))
    }

    /// The open part of these rules as a model of its own, and its literal for each of `asked`.
    fn question(&self, rules: &[usize], asked: &[Lit]) -> (Model, Vec<Lit>) {
        let (mut names, mut count) = (vec![None; self.known.len()], 0);
        let mut rename = |lit: Lit| match self.value(lit) {
            Some(value) => Lit::constant(value),
            None => Lit::positive(*names[lit.variable()].get_or_insert_with(|| {
                count += 1;
                count - 1
            }))
            .negated_if(lit.is_negative()),
        };
        let asked = asked.iter().map(|&lit| rename(lit)).collect();
        let mut model = Model::new();
        for rule in self.joined_by(rules, |rule| rule.is_cell) {
            for (clause, _) in self.stated[rule].clauses.iter().map(|&at| &self.clauses[at]) {
                if clause.iter().all(|&lit| self.value(lit) != Some(true)) {
                    model.clause(QUESTION.at([]), clause.iter().map(|&lit| rename(lit)));
                }
            }
        }
        model.grid("open", [("index", count)]);
        (model, asked)
    }

    /// Whether these rules imply a literal; `None` if the effort did not settle it.
    pub fn imply(
        &self,
        rules: &[usize],
        lit: Lit,
        effort: Effort,
        run: &Run,
    ) -> Result<Option<bool>> {
        let (mut model, asked) = self.question(rules, &[lit]);
        model.clause(QUESTION.at([]), [!asked[0]]);
        Ok(match sat::solve(&model, effort, &run.with_options(&self.options))? {
            Verdict::GaveUp => None,
            verdict => Some(verdict == Verdict::Unsatisfiable),
        })
    }

    /// All that these rules imply of the candidates in their scope: their backbone. Only what
    /// holds in the solution can be implied.
    pub fn backbone(&self, rules: &[usize], effort: Effort, run: &Run) -> Result<Vec<Lit>> {
        let own: Vec<Lit> = self.scope(rules).into_iter().map(|at| self.true_lit(at)).collect();
        if own.is_empty() {
            return Ok(own);
        }
        let (model, asked) = self.question(rules, &own);
        let (mut fixed, run) = (asked.clone(), run.with_options(&self.options));
        // A few rules have no checker. The walk tests each hint against the solution instead.
        if !sat::backbone(&model, &mut fixed, effort, &run, &|_| Ok(()))? {
            fixed.clear();
        }
        let mut fixed = fixed.into_iter().peekable();
        let implied =
            own.into_iter().zip(asked).filter(|(_, asked)| fixed.next_if_eq(asked).is_some());
        Ok(implied.map(|(own, _)| own).collect())
    }
}

/// How many of its literals may hold, for a constraint that just counts them.
fn room(constraint: &Constraint) -> Option<u64> {
    match constraint {
        Constraint::ExactlyOne(_) | Constraint::AtMostOne(_) => Some(1),
        Constraint::Between(between) => {
            between.weights.iter().all(|&weight| weight == 1).then_some(between.most)
        }
        Constraint::Clause(_) | Constraint::Linear(_) | Constraint::Global(_) => None,
    }
}

pub(super) fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_unstable();
    items.dedup();
    items
}
