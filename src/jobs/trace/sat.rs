//! The moves of DPLL and CDCL, as steps.

use std::collections::{HashMap, HashSet};

use puzzlesat_encodings::{Lit, Tag};
use puzzlesat_solver::teaching::{Clauses, Meaning, Move, Setting, Solver, Why};

use super::step::View;
use super::words::listed;
use super::{Formulation, Listen, Shown, Step, StepKind, Words, show};
use crate::present::{Record, counted, joined};
use crate::puzzle::Result;
use crate::puzzle::drawing::{Drawing, Role};
use crate::render;

/// A step's state holds this many of the last learnt clauses.
const LEARNT_SHOWN: usize = 20;
/// A reason with more literals, all ruled out, is summed up.
const CAUSES_NAMED: usize = 2;

/// A formula's literals and clauses, in the puzzle's words.
#[derive(Clone, Copy)]
struct Terms<'t> {
    words: Words<'t>,
    clauses: &'t Clauses,
}

impl Terms<'_> {
    fn name(&self, lit: Lit) -> String {
        let own = self.in_puzzle(lit).map(|lit| self.words.name(lit, &[]));
        own.unwrap_or_else(|| format!("auxiliary literal {}", lit.to_dimacs()))
    }

    fn brief(&self, lit: Lit) -> String {
        self.in_puzzle(lit).map_or(lit.to_dimacs().to_string(), |lit| self.words.brief(lit))
    }

    /// The model's literal, if the puzzle has words for it.
    fn in_puzzle(&self, lit: Lit) -> Option<Lit> {
        self.clauses.in_model(lit).filter(|&lit| self.words.choice(lit).is_some())
    }

    fn all_in_puzzle(&self, lits: impl IntoIterator<Item = Lit>) -> Vec<Lit> {
        lits.into_iter().filter_map(|lit| self.in_puzzle(lit)).collect()
    }

    /// The constraint that a clause encodes; `None` for a learnt one.
    fn tag(&self, clause: usize) -> Option<Tag> {
        self.clauses.origins.get(clause).map(|&at| self.words.model.constraints()[at].tag)
    }

    fn rule(&self, clause: usize) -> Option<String> {
        self.tag(clause).map(|tag| self.words.rule(tag))
    }

    /// Why the literals of a clause, but for `except`, are false.
    fn causes(&self, clause: &[Lit], except: Option<Lit>) -> String {
        let causes: Vec<Lit> =
            clause.iter().filter(|&&lit| Some(lit) != except).map(|&lit| !lit).collect();
        let is_ruled_out = |&lit: &Lit| self.in_puzzle(lit).is_some_and(Lit::is_negative);
        match causes.len() {
            0 => String::new(),
            many if many > CAUSES_NAMED && causes.iter().all(is_ruled_out) => {
                let others = listed(causes.iter().map(|&lit| self.brief(!lit)));
                format!(", with {others} ruled out")
            }
            _ => format!(", given {}", listed(causes.iter().map(|&lit| self.name(lit)))),
        }
    }

    /// A learnt clause, as what it forbids.
    fn lesson(&self, clause: &[Lit]) -> String {
        let (together, needed): (Vec<Lit>, Vec<Lit>) =
            clause.iter().partition(|lit| lit.is_negative());
        let together = || listed(together.iter().map(|&lit| self.name(!lit)));
        let one_of = || match needed[..] {
            [lit] => self.name(lit),
            _ => format!("one of {}", listed(needed.iter().map(|&lit| self.brief(lit)))),
        };
        match *clause {
            [] => "the empty clause: there is no solution".to_owned(),
            [lit] => format!("{}, whatever is decided", self.name(lit)),
            _ if needed.is_empty() => format!("never to combine {}", together()),
            _ if needed.len() == clause.len() => format!("that {} is needed", one_of()),
            _ => format!("that with {}, {} is needed", together(), one_of()),
        }
    }
}

pub fn formulation(words: Words, clauses: &Clauses) -> Formulation {
    let terms = Terms { words, clauses };
    let variable = |(at, meaning): (usize, &Meaning)| {
        let name = match *meaning {
            Meaning::Choice(lit) => words.name(lit, &[]),
            Meaning::Auxiliary { constraint, number } => {
                format!(
                    "auxiliary {number} of: {}",
                    words.rule(words.model.constraints()[constraint].tag)
                )
            }
        };
        (format!("{}, {name}", at + 1), vec!["true".to_owned(), "false".to_owned()])
    };
    let clause = |(at, lits): (usize, &[Lit])| {
        let (tag, lits) = (terms.tag(at)?, joined(numbers(lits), " "));
        Some((tag.rule().name(), format!("({lits}): {}", words.model.sentence(tag))))
    };
    Formulation {
        variables: clauses.meanings.iter().enumerate().map(variable).collect(),
        constraints: clauses.formula.clauses().enumerate().filter_map(clause).collect(),
    }
}

fn numbers(lits: &[Lit]) -> Vec<i64> {
    lits.iter().map(|lit| lit.to_dimacs()).collect()
}

pub struct Tracer<'t> {
    terms: Terms<'t>,
    folds: bool,
    /// The propagations that are not shown yet, each with its reason.
    run: Vec<(Lit, usize)>,
    conflict: Option<usize>,
    learnt: Vec<usize>,
    listen: Listen<'t>,
}

impl<'t> Tracer<'t> {
    pub fn new(words: Words<'t>, clauses: &'t Clauses, folds: bool, listen: Listen<'t>) -> Self {
        let terms = Terms { words, clauses };
        Tracer { terms, folds, run: Vec::new(), conflict: None, learnt: Vec::new(), listen }
    }

    pub fn hear(&mut self, solver: &Solver, step: Move) -> Result<()> {
        let (terms, level) = (self.terms, solver.level());
        let (kind, lits, clause, sentence) = match step {
            Move::Decide(lit) => {
                let sentence = format!("Decide {}, at level {level}.", terms.name(lit));
                (StepKind::Decide, vec![lit], None, sentence)
            }
            Move::Propagate(..) | Move::Settle => {
                if let Move::Propagate(lit, reason) = step {
                    self.run.push((lit, reason));
                    if self.folds {
                        return Ok(());
                    }
                }
                let run = std::mem::take(&mut self.run);
                let lits: Vec<Lit> = run.iter().map(|forced| forced.0).collect();
                let (reason, sentence) = match run[..] {
                    [] => return Ok(()),
                    [(lit, reason)] => {
                        let rule = terms.rule(reason).map(|rule| format!("since {rule}"));
                        let why = rule.unwrap_or_else(|| "by a learnt clause".to_owned());
                        let causes = terms.causes(solver.clause(reason), Some(lit));
                        (Some(reason), format!("Propagate {}, {why}{causes}.", terms.name(lit)))
                    }
                    _ => (None, self.folded(&lits)),
                };
                (StepKind::Propagate, lits, reason, sentence)
            }
            Move::Conflict(clause) => {
                self.conflict = Some(clause);
                let rule = terms.rule(clause).map(|rule| format!("the rule that {rule}"));
                let rule = rule.unwrap_or_else(|| "a learnt clause".to_owned());
                let causes = terms.causes(solver.clause(clause), None);
                (
                    StepKind::Conflict,
                    Vec::new(),
                    Some(clause),
                    format!("Conflict with {rule}{causes}."),
                )
            }
            Move::Learn(clause) => {
                self.learnt.push(clause);
                let sentence = format!("Learn {}.", terms.lesson(solver.clause(clause)));
                (StepKind::Learn, Vec::new(), Some(clause), sentence)
            }
            Move::Backjump(why) => {
                let sentence = match why {
                    Why::Flip(lit) => {
                        format!("Go back to level {level}, and take back {}.", terms.name(lit))
                    }
                    Why::Learnt => {
                        format!("Backjump to level {level}, where that clause propagates.")
                    }
                    Why::Restart => "Restart from level 0, and keep what is learnt.".to_owned(),
                };
                (StepKind::Backjump, Vec::new(), None, sentence)
            }
            Move::Solution => {
                (StepKind::Solution, Vec::new(), None, "This is a solution.".to_owned())
            }
        };
        let mut details = Record::default().with("level", level);
        details.add_some("literals", (lits.len() > 1).then(|| numbers(&lits)));
        details.add_some("rule", clause.and_then(|clause| terms.rule(clause)));
        let own = terms.all_in_puzzle(lits.iter().copied()).into_iter();
        let conflict =
            self.conflict.filter(|_| matches!(kind, StepKind::Conflict | StepKind::Learn));
        let step = Step {
            kind,
            sentence,
            choices: own.filter_map(|lit| terms.words.choice(lit)).collect(),
            placed: terms
                .words
                .chosen(solver.trail().filter_map(|set| terms.clauses.in_model(set.lit))),
            assignments: solver.decisions,
            backtracks: solver.conflicts,
            depth: level,
            literal: (lits.len() == 1).then(|| lits[0].to_dimacs()),
            clause: clause.map(|clause| numbers(solver.clause(clause))),
            details,
            view: &Scene {
                terms,
                solver,
                kind,
                lits: &lits,
                clause,
                conflict,
                learnt: &self.learnt,
            },
        };
        show(&step, self.listen)
    }

    /// A run of propagations in one sentence.
    fn folded(&self, lits: &[Lit]) -> String {
        let (words, own) = (self.terms.words, self.terms.all_in_puzzle(lits.iter().copied()));
        let (denied, placed): (Vec<Lit>, Vec<Lit>) = own.iter().partition(|lit| lit.is_negative());
        let denied: Vec<Lit> = denied.into_iter().map(|lit| !lit).collect();
        let parts = [
            (!placed.is_empty()).then(|| format!(" Place {}.", words.briefs(&placed))),
            (!denied.is_empty()).then(|| format!(" Rule out {}.", words.briefs(&denied))),
            (own.len() < lits.len()).then(|| {
                format!(" Set {}.", counted(lits.len() - own.len(), "auxiliary variable"))
            }),
        ];
        format!("Propagate {} literals.{}", lits.len(), joined(parts.into_iter().flatten(), ""))
    }
}

struct Scene<'s> {
    terms: Terms<'s>,
    solver: &'s Solver,
    kind: StepKind,
    lits: &'s [Lit],
    /// The clause at work, and the false one.
    clause: Option<usize>,
    conflict: Option<usize>,
    learnt: &'s [usize],
}

impl Scene<'_> {
    fn clause(&self) -> &[Lit] {
        self.clause.map_or(&[], |clause| self.solver.clause(clause))
    }
}

impl View for Scene<'_> {
    fn board(&self) -> Drawing {
        let (terms, words) = (self.terms, self.terms.words);
        let forbidden = terms.all_in_puzzle(self.clause().iter().map(|&lit| !lit));
        let trail = terms.all_in_puzzle(self.solver.trail().map(|set| set.lit));
        let set = terms.all_in_puzzle(self.lits.iter().copied());
        match self.kind {
            StepKind::Learn => Shown::default().accented(forbidden, Role::Conflict).pattern(words),
            StepKind::Solution => Shown::new(trail).solution(words),
            StepKind::Conflict => {
                Shown::new(trail).accented(forbidden, Role::Conflict).board(words)
            }
            _ => Shown::new(trail).accented(set, Role::Highlight).board(words),
        }
    }

    /// Reasons are followed back from the false clause, as far as the decision of its level.
    fn graph(&self) -> Option<Drawing> {
        let (solver, conflict) = (self.solver, self.solver.clause(self.conflict?));
        let reason = |set: &Setting| set.reason.filter(|_| set.level == solver.level());
        let causes = |set: &Setting| reason(set).map_or(&[][..], |reason| solver.clause(reason));
        let mut needed: HashSet<usize> = conflict.iter().map(|lit| lit.variable()).collect();
        let mut cone: Vec<Setting> = solver.trail().collect();
        for set in cone.iter().rev() {
            if needed.contains(&set.lit.variable()) {
                needed.extend(causes(set).iter().map(|lit| lit.variable()));
            }
        }
        cone.retain(|set| needed.contains(&set.lit.variable()));
        let places: HashMap<usize, usize> =
            cone.iter().map(|set| set.lit.variable()).zip(0..).collect();
        let effects = cone.iter().map(causes).chain([conflict]).enumerate();
        let arrows =
            effects.flat_map(|(to, causes)| causes.iter().map(move |lit| (lit.variable(), to)));
        let arrows: Vec<[usize; 2]> = arrows.map(|(from, to)| [places[&from], to]).collect();
        let implication_point = self.clause().first().filter(|_| self.kind == StepKind::Learn);
        let node = |set: &Setting| {
            let role = match set.reason {
                _ if implication_point == Some(&!set.lit) => Role::Highlight,
                _ if set.level < solver.level() => Role::Pruned,
                None => Role::Given,
                Some(_) => Role::Found,
            };
            (format!("{} @{}", self.terms.brief(set.lit), set.level), role)
        };
        let nodes = cone.iter().map(node).chain([("conflict".to_owned(), Role::Conflict)]);
        Some(render::graph(&nodes.collect::<Vec<_>>(), &arrows))
    }

    fn add_state_to(&self, record: &mut Record) {
        let (terms, solver) = (self.terms, self.solver);
        let literal = |lit: Lit| {
            Record::default().with("literal", lit.to_dimacs()).with("text", terms.name(lit))
        };
        let trail = solver.trail();
        let trail = trail.map(|set| {
            literal(set.lit).with("level", set.level).with("decided", set.reason.is_none())
        });
        let at_work =
            self.clause().iter().map(|&lit| literal(lit).with("value", solver.value(lit)));
        let last = &self.learnt[self.learnt.len().saturating_sub(LEARNT_SHOWN)..];
        let learnt = last.iter().map(|&at| solver.clause(at));
        let learnt = learnt.map(|lits| {
            Record::default().with("clause", numbers(lits)).with("text", terms.lesson(lits))
        });
        record.add("trail", trail.collect::<Vec<_>>()).add("at_work", at_work.collect::<Vec<_>>());
        record.add("learnt", learnt.collect::<Vec<_>>()).add("learnt_count", self.learnt.len());
    }
}
