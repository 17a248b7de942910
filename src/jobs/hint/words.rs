//! Puts a deduction from the model into a player's words.

use puzzlesat_encodings::Lit;

use super::argue::{Refutation, Step};
use super::rules::{Rules, distinct};
use super::trail::Trail;
use crate::present::{counted, joined};
use crate::puzzle::facts::{Fact, FactKind};
use crate::puzzle::hint::{BEYOND_TECHNIQUES, Candidate, Hint, Method, claimed, listed};

/// A sentence spells out this many rules.
pub(super) const TOLD_RULES: usize = 3;
/// A hint spells out this many steps. The picture numbers them all.
const TOLD_STEPS: usize = 8;

/// What follows from some rules alone. The `grounds` are facts that show where.
pub(super) fn consequence(trail: &Trail, used: &[usize], lits: &[Lit], grounds: &[Lit]) -> Hint {
    let rules = &trail.rules;
    let hint = concluding(rules, lits, used);
    let claim = hint.claim.as_deref().unwrap_or_default();
    let technique =
        used.first().map_or("naked single", |&rule| rules.stated[rule].tag.rule().name());
    let since = since(rules, used);
    let cells = cells_of(rules, &used[..used.len().min(TOLD_RULES)], grounds);
    Hint { technique, text: format!("Since {since}, {claim}."), cells, ..hint }
}

/// The suppositions that are `alike` fail in the same way.
pub(super) fn refutation(trail: &Trail, found: &Refutation, alike: &[Lit]) -> Hint {
    let (rules, steps) = (&trail.rules, &found.steps);
    let broken = found.conflict.rules.first().copied();
    let told = &steps[..if steps.len() > TOLD_STEPS + 1 { TOLD_STEPS } else { steps.len() }];
    let mut used = Vec::new();
    for rule in steps.iter().flat_map(|step| step.rules.clone()).chain(broken) {
        used.extend((!used.contains(&rule)).then_some(rule));
    }
    let hint = concluding(
        rules,
        &Vec::from_iter(alike.iter().chain([&found.supposed]).map(|&lit| !lit)),
        &used,
    );
    let mut text = supposition(rules, found.supposed);
    for (number, Step { rules: own, lits }) in (1..).zip(told) {
        let since = since(rules, own);
        text += &format!(" ({number}) Since {since}, {}.", claim(&said(rules, lits)));
    }
    text += &match steps.len() - told.len() {
        0 => " Then ".to_owned(),
        more => format!(" After {}, which the picture numbers, ", counted(more, "more step")),
    };
    let last = found.conflict.facts.iter().find_map(|&lit| rules.fact(lit));
    text += &match (broken, last) {
        (Some(rule), _) => format!("the rule that {} is broken.", rules.stated[rule].sentence),
        (None, Some((fact, _))) => format!("nothing is left for {}.", fact.subject),
        (None, None) => "nothing fits.".to_owned(),
    };
    if !alike.is_empty() {
        text += &format!(" The same goes for {}.", counted(alike.len(), "other supposition"));
    }
    let technique = match broken.filter(|_| found.is_by_one_rule) {
        Some(rule) => rules.stated[rule].tag.rule().name(),
        None => "contradiction",
    };
    let grounds: Vec<Lit> = match broken {
        Some(_) => found.conflict.facts.clone(),
        None => last.iter().map(|said| said.0.lit).collect(),
    };
    let chain =
        [vec![found.supposed]].into_iter().chain(steps.iter().map(|step| step.lits.clone()));
    Hint {
        technique,
        text: format!("{text} So {}.", hint.claim.as_deref().unwrap_or_default()),
        rating: found.rating,
        cells: cells_of(rules, broken.as_slice(), &grounds),
        chain: chain.map(|lits| candidates(rules, &lits)).collect(),
        ..hint
    }
}

/// What only a solver shows. `core` is some rules that imply the literal, if they are known.
pub(super) fn search(trail: &Trail, lit: Lit, core: &[usize]) -> Hint {
    let rules = &trail.rules;
    let hint = concluding(rules, &[lit], core);
    let is_open = |&&variable: &&usize| trail.is_open(Lit::positive(variable));
    let local = core.iter().map(|&rule| &rules.stated[rule]).filter(|rule| !rule.is_everywhere);
    let open = local.flat_map(|rule| rule.scope.iter().filter(is_open));
    let open: Vec<Lit> = open.map(|&variable| Lit::positive(variable)).collect();
    let cells = cells_of(rules, &[], &open);
    let outcome = match core.len() {
        1..=TOLD_RULES => {
            let each = hint.rules.iter().map(|sentence| format!("that {sentence}"));
            format!("it cannot then be true {}", listed(each, "and"))
        }
        _ if cells.is_empty() || core.iter().any(|&rule| rules.stated[rule].is_everywhere) => {
            "every way to go on breaks a rule".to_owned()
        }
        _ => "every way to fill the outlined cells breaks a rule".to_owned(),
    };
    let (suppose, claim) = (supposition(rules, !lit), hint.claim.as_deref().unwrap_or_default());
    Hint {
        technique: "search",
        text: format!(
            "{suppose} No chain refutes that, but a search shows that {outcome}. So {claim}."
        ),
        rating: BEYOND_TECHNIQUES,
        method: Method::Sat,
        cells,
        chain: vec![candidates(rules, &[!lit])],
        ..hint
    }
}

fn since(rules: &Rules, used: &[usize]) -> String {
    let told = used.iter().take(TOLD_RULES).map(|&rule| &rules.stated[rule].sentence);
    match used.len() {
        0 => "nothing else is left".to_owned(),
        1..=TOLD_RULES => joined(told, ", and "),
        _ => joined(told, ", and ") + ", among other rules",
    }
}

fn supposition(rules: &Rules, lit: Lit) -> String {
    let sentence = rules.fact(lit).map(|(fact, holds)| fact.sentence(holds));
    format!("Suppose that {}.", joined(sentence, ""))
}

/// What literals say, in reading order: what they fill in, and then what they rule out.
fn said<'r>(rules: &'r Rules, lits: &[Lit]) -> Vec<(&'r Fact, bool)> {
    let mut all = Vec::new();
    for lit in distinct(lits.iter().copied()) {
        let holds = rules.removed_kind(lit).is_none();
        all.extend(rules.facts_of(lit.negated_if(!holds)).map(|fact| (fact, holds)));
    }
    all.sort_by_key(|&(fact, holds)| (!holds, fact.candidate));
    all
}

fn candidates(rules: &Rules, lits: &[Lit]) -> Vec<(Candidate, bool)> {
    said(rules, lits).into_iter().map(|(fact, holds)| (fact.candidate, holds)).collect()
}

fn claim(said: &[(&Fact, bool)]) -> String {
    claimed(said.iter().map(|&(fact, holds)| fact.claim(holds)))
}

/// A hint that has yet to get its argument.
fn concluding(rules: &Rules, lits: &[Lit], used: &[usize]) -> Hint {
    let mut all = said(rules, lits);
    // What a new entry excludes goes without saying, and the rest will come up again.
    if all.iter().any(|said| said.1) {
        all.retain(|&(fact, holds)| holds || fact.kind == FactKind::State);
    }
    let those = |holds: bool| {
        all.iter().filter(|said| said.1 == holds).map(|said| said.0.candidate).collect()
    };
    Hint {
        places: those(true),
        removes: those(false),
        claim: Some(claim(&all)),
        rules: used.iter().map(|&rule| rules.stated[rule].sentence.clone()).collect(),
        method: Method::Propagation,
        ..Hint::default()
    }
}

/// The cells that some rules are about or name. Where a rule holds all over the board, or there is
/// none, those of the `grounds` stand for it.
fn cells_of(rules: &Rules, used: &[usize], grounds: &[Lit]) -> Vec<(usize, usize)> {
    let (mut lits, mut cells) = (Vec::new(), Vec::new());
    for stated in used.iter().map(|&rule| &rules.stated[rule]) {
        match stated.is_everywhere {
            true => lits.extend(grounds),
            false => lits.extend(stated.scope.iter().map(|&variable| Lit::positive(variable))),
        }
        let words = stated.sentence.split(|letter: char| !letter.is_alphanumeric());
        cells.extend(words.filter_map(Candidate::named).map(Candidate::cell));
    }
    lits.extend(grounds.iter().filter(|_| used.is_empty()));
    let places = lits.into_iter().filter_map(|lit| Some(rules.fact(lit)?.0.candidate));
    distinct(places.filter(|place| place.side.is_none()).map(Candidate::cell).chain(cells))
}
