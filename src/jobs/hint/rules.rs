//! A model as a player sees it: rules that can each be said in a sentence.
//!
//! The constraints that share a sentence make one rule. The model is lowered once, and each clause
//! remembers its rule. That a cell holds one value, and that an expression has the value of its
//! parts, is *background*: it always applies, and is never named.

use std::collections::HashMap;

use puzzlesat_encodings::{
    Amo, Constraint, Encoding, Lit, Model, Propagator, Sink, SumEncoding, Tag,
};

use crate::puzzle::facts::{Fact, FactKind, Facts};
use crate::puzzle::hint::Candidate;

/// The rules that flattening adds.
const BACKGROUND: [&str; 4] = ["expression", "integer", "order", "variable"];

pub(super) struct Stated {
    pub tag: Tag,
    pub sentence: String,
    /// The variables that it mentions and that stand for facts.
    pub scope: Vec<usize>,
    pub is_background: bool,
    /// Whether it holds all over the board, as "stars may not touch" does.
    pub is_everywhere: bool,
}

/// Some literals, of which a clause needs one and a group allows one.
pub(super) struct Filed {
    pub lits: Box<[Lit]>,
    pub rule: usize,
    /// Whether its constraint only counts entries, as a row does, and needs no arithmetic.
    pub only_counts: bool,
}

pub(super) struct Rules {
    pub model: Model,
    pub stated: Vec<Stated>,
    /// By constraint of the model.
    pub rule_of: Vec<usize>,
    /// In the order of their candidates.
    pub facts: Vec<Fact>,
    /// By literal: the facts that hold where it does.
    facts_of: Vec<Vec<usize>>,
}

/// The rules as propagation reads them.
#[derive(Default)]
pub(super) struct Lowered {
    pub variables: usize,
    pub clauses: Vec<Filed>,
    pub groups: Vec<Filed>,
    /// Each after its rule.
    pub propagators: Vec<(usize, Box<dyn Propagator>)>,
}

/// Files each clause under the rule that is being lowered.
struct Filing<'r> {
    rules: &'r Rules,
    obvious: &'static [&'static str],
    rule: usize,
    only_counts: bool,
    lowered: Lowered,
}

impl Filing<'_> {
    fn filed(&self, lits: &[Lit]) -> Filed {
        Filed { lits: lits.into(), rule: self.rule, only_counts: self.only_counts }
    }
}

impl Sink for Filing<'_> {
    fn fresh(&mut self) -> Lit {
        self.lowered.variables += 1;
        Lit::positive(self.lowered.variables - 1)
    }

    fn clause(&mut self, lits: &[Lit]) {
        self.lowered.clauses.push(self.filed(lits));
    }

    fn at_most_one(&mut self, lits: &[Lit]) {
        self.lowered.groups.push(self.filed(lits));
    }

    fn propagator(&mut self, _: &[Lit], propagator: Box<dyn Propagator>) {
        self.lowered.propagators.push((self.rule, propagator));
    }

    fn begin(&mut self, constraint: usize) {
        let posted = &self.rules.model.constraints()[constraint];
        self.rule = self.rules.rule_of[constraint];
        self.only_counts = self.obvious.contains(&posted.tag.rule().name())
            || match &posted.constraint {
                Constraint::ExactlyOne(_) | Constraint::AtMostOne(_) => true,
                Constraint::Between(between) => {
                    between.most > 0 && between.weights.iter().all(|&weight| weight == 1)
                }
                _ => false,
            };
    }
}

/// A sentence may give a player's rule, and after ", so" the case that one constraint is about.
/// A hint names only the rule, since its picture shows the case.
fn in_general(mut sentence: String) -> String {
    sentence.truncate(sentence.find(", so ").unwrap_or(sentence.len()));
    sentence
}

impl Rules {
    pub fn new(Facts { model, all: mut facts, obvious, .. }: Facts) -> (Rules, Lowered) {
        facts.retain(|fact| !fact.lit.is_constant());
        facts.sort_by_key(|fact| fact.candidate);
        let mut facts_of = vec![Vec::new(); 2 * model.variables()];
        (0..).zip(&facts).for_each(|(at, fact)| facts_of[fact.lit.index()].push(at));
        let mut rules = Rules { model, stated: Vec::new(), rule_of: Vec::new(), facts, facts_of };
        (rules.stated, rules.rule_of) = rules.sorted_into_rules();
        let lowered = Lowered { variables: rules.model.variables(), ..Lowered::default() };
        let mut filing = Filing { rules: &rules, obvious, rule: 0, only_counts: false, lowered };
        // A hint must not depend on the encoding that the user chose for solving.
        Encoding::new(Amo::LAZY, SumEncoding::Auto).lower(&rules.model, &mut filing);
        let lowered = filing.lowered;
        lowered.propagators.iter().for_each(|&(rule, _)| rules.stated[rule].is_everywhere = true);
        (rules, lowered)
    }

    fn sorted_into_rules(&self) -> (Vec<Stated>, Vec<usize>) {
        let (mut stated, mut rule_of) = (Vec::<Stated>::new(), Vec::<usize>::new());
        let (mut places, mut last) = (HashMap::new(), None);
        for posted in self.model.constraints() {
            let (tag, lits) = (posted.tag, self.model.lits(&posted.constraint));
            let rule = match last {
                Some((known, rule)) if known == tag => rule,
                _ => *places.entry(in_general(self.model.sentence(tag))).or_insert_with_key(
                    |sentence| {
                        let (sentence, scope) = (sentence.clone(), Vec::new());
                        let (is_background, is_everywhere) = (true, false);
                        stated.push(Stated { tag, sentence, scope, is_background, is_everywhere });
                        stated.len() - 1
                    },
                ),
            };
            last = Some((tag, rule));
            rule_of.push(rule);
            let place = |&lit: &Lit| self.fact(lit).map(|(fact, _)| fact.candidate.place());
            let own = &mut stated[rule];
            own.is_everywhere |= own.tag != tag;
            own.is_background &= BACKGROUND.contains(&tag.rule().name())
                || posted.is_decision
                    && lits.iter().all(|lit| place(lit).is_some() && place(lit) == place(&lits[0]));
            own.scope
                .extend(lits.iter().filter(|lit| place(lit).is_some()).map(|lit| lit.variable()));
        }
        let open = self.facts.len();
        for own in &mut stated {
            own.scope = distinct(std::mem::take(&mut own.scope));
            own.is_everywhere |= own.scope.len() > open.max(32) / 2;
        }
        (stated, rule_of)
    }

    /// The facts that hold where a literal does.
    pub fn facts_of(&self, lit: Lit) -> impl Iterator<Item = &Fact> {
        self.facts_of.get(lit.index()).into_iter().flatten().map(|&at| &self.facts[at])
    }

    /// What a literal says, if a player can see that: a fact, and whether it holds.
    pub fn fact(&self, lit: Lit) -> Option<(&Fact, bool)> {
        let first = |lit: Lit, holds: bool| Some((self.facts_of(lit).next()?, holds));
        first(lit, true).or_else(|| first(!lit, false))
    }

    /// What a literal rules out, if it only does that.
    pub fn removed_kind(&self, lit: Lit) -> Option<FactKind> {
        self.fact(lit).filter(|said| !said.1).map(|said| said.0.kind)
    }

    pub fn find(&self, candidate: Candidate) -> Option<&Fact> {
        let at = self.facts.binary_search_by_key(&candidate, |fact| fact.candidate).ok()?;
        Some(&self.facts[at])
    }
}

pub(super) fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_unstable();
    items.dedup();
    items
}
