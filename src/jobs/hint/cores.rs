//! Deductions from a model alone, each told as a small unsatisfiable core.
//!
//! A conclusion follows from some rules just when those rules, what is known and the conclusion's
//! negation have no solution. The fewest such rules are hard to find, so the search widens in the
//! order in which a player looks:
//!
//! 1. one rule alone, such as a cage;
//! 2. one rule with the at-most-ones that cross it, such as a region whose stars may not touch;
//! 3. an assumption that propagation refutes;
//! 4. all the rules.
//!
//! The rules found are then minimised, and the hint states all that they imply.

use puzzlesat_encodings::Lit;
use puzzlesat_solver::backend::Effort;
use puzzlesat_solver::run::Run;

use super::probe;
use super::rules::{Rules, distinct};
use crate::jobs::explain::minimise;
use crate::puzzle::Result;
use crate::puzzle::hint::{BEYOND_TECHNIQUES, Candidate, Hint, Tenths, conclusion};

/// The effort for one question. A rule whose loss is harder to judge stays in the core.
const EFFORT: Effort = Effort(300);
/// Minimising ends after this many questions that were too hard,
const MAX_UNSETTLED: usize = 4;
/// or after this many in all. A core that needs more is too large to read anyway.
const MAX_QUESTIONS: usize = 300;
/// A sentence spells out this many rules.
const TOLD_RULES: usize = 12;
/// An argument with up to this many rules is as good as any that propagation might find.
const FEW_RULES: usize = 2;

impl Rules {
    /// What one rule implies. A placement comes before a removal, and a narrow rule before a wide one.
    pub fn by_one_rule(&mut self, run: &Run) -> Result<Option<Hint>> {
        let mut removal = None;
        for rule in self.narrowest_first() {
            let implied = self.remembered_backbone(vec![rule], run)?;
            if implied.iter().any(|lit| !lit.is_negative()) {
                return Ok(Some(self.told(&[rule], &implied)));
            }
            if removal.is_none() && !implied.is_empty() {
                removal = Some(self.told(&[rule], &implied));
            }
        }
        Ok(removal)
    }

    pub fn by_a_few_rules(&mut self, run: &Run) -> Result<Option<Hint>> {
        let mut found = Vec::new();
        for rule in self.narrowest_first() {
            let crossed = self.joined_by(&[rule], |other| other.only_excludes);
            if crossed.len() > 1
                && let Some(&lit) = self
                    .remembered_backbone(crossed.clone(), run)?
                    .iter()
                    .min_by_key(|lit| lit.is_negative())
            {
                found.push(self.minimised(lit, crossed, run)?);
                break;
            }
        }
        if found.first().is_none_or(|hint| hint.rules.len() > FEW_RULES)
            && let Some((lit, rules)) = probe::shortest(self, &run.stop)?
        {
            found.push(self.minimised(lit, rules, run)?);
        }
        Ok(found.into_iter().min_by_key(|hint| hint.rating))
    }

    /// The last resort. If the solution `is_forced`, all the rules are known to imply all of it.
    pub fn by_many_rules(&mut self, is_forced: bool, run: &Run) -> Result<Option<Hint>> {
        let is_needed = |&rule: &usize| {
            let rule_is_open = self.open_variables(rule).next().is_some();
            // A rule about auxiliary variables alone may still tie others together.
            !self.stated[rule].is_cell
                && (rule_is_open
                    || !self.stated[rule].only_counts
                    || self.stated[rule].variables.is_empty())
        };
        let mut all: Vec<usize> = (0..self.stated.len()).filter(is_needed).collect();
        let implied = match is_forced {
            true => self.scope(&all).into_iter().map(|variable| self.true_lit(variable)).collect(),
            false => self.backbone(&all, Effort::UNLIMITED, run)?,
        };
        // An entry that has few rivals is the likeliest to have a short reason.
        let rivals = |lit: &Lit| {
            let rules = self.rules_of[lit.variable()].iter();
            let rules = rules.filter(|&&rule| !self.stated[rule].only_excludes);
            let counts: Vec<usize> = rules.map(|&rule| self.open_variables(rule).count()).collect();
            (lit.is_negative(), counts.iter().copied().min(), counts.iter().sum::<usize>())
        };
        let Some(lit) = implied.into_iter().min_by_key(rivals) else { return Ok(None) };
        // The minimiser drops rules from the front, so the far ones go there.
        let home = self.candidate(lit.variable()).map_or((0, 0), Candidate::cell);
        all.sort_by_cached_key(|&rule| {
            let cells = self.open_variables(rule).filter_map(|variable| self.candidate(variable));
            let distances = cells.map(|at| at.row.abs_diff(home.0) + at.column.abs_diff(home.1));
            std::cmp::Reverse(distances.min())
        });
        Ok(Some(Hint { rating: BEYOND_TECHNIQUES, ..self.minimised(lit, all, run)? }))
    }

    /// The rules that may imply something, by how many of their variables are open.
    fn narrowest_first(&self) -> Vec<usize> {
        let asking = (0..self.stated.len()).filter(|&rule| !self.stated[rule].only_excludes);
        let widths = asking.map(|rule| (self.open_variables(rule).count(), rule));
        // Most of a puzzle's rules are of this kind, and asking about each would take most of the time.
        let may_imply =
            |&(open, rule): &(usize, usize)| open == 1 || open > 1 && !self.stated[rule].is_one_of;
        distinct(widths.filter(may_imply)).into_iter().map(|width| width.1).collect()
    }

    fn remembered_backbone(&mut self, rules: Vec<usize>, run: &Run) -> Result<Vec<Lit>> {
        let open = self.scope(&rules).len();
        if let Some((_, implied)) = self.implications.get(&rules).filter(|known| known.0 == open) {
            return Ok(implied.clone());
        }
        run.stop.check()?;
        let implied = self.backbone(&rules, EFFORT, run)?;
        self.implications.insert(rules, (open, implied.clone()));
        Ok(implied)
    }

    /// The hint from as few as it takes of `rules`, which imply `lit`.
    fn minimised(&self, lit: Lit, mut rules: Vec<usize>, run: &Run) -> Result<Hint> {
        let (mut questions, mut unsettled) = (0, 0);
        minimise(&mut rules, "rule", run, |kept| {
            questions += 1;
            if questions > MAX_QUESTIONS || unsettled >= MAX_UNSETTLED {
                return Ok(false);
            }
            let answer = self.imply(kept, lit, EFFORT, run)?;
            unsettled += usize::from(answer.is_none());
            Ok(answer == Some(true))
        })?;
        rules.sort_unstable();
        let more = if rules.len() <= TOLD_RULES {
            self.backbone(&rules, EFFORT, run)?
        } else {
            Vec::new()
        };
        Ok(self.told(&rules, &distinct(more.into_iter().chain([lit]))))
    }

    fn told(&self, rules: &[usize], implied: &[Lit]) -> Hint {
        let those = |is_negative: bool| -> Vec<Candidate> {
            let lits = implied.iter().filter(|lit| lit.is_negative() == is_negative);
            lits.filter_map(|lit| self.candidate(lit.variable())).collect()
        };
        // What a new entry excludes goes without saying, and the rest will come up again.
        let places = those(false);
        let removes = if places.is_empty() { those(true) } else { Vec::new() };
        let claim = conclusion(&places, &removes, |candidate| self.symbol(candidate));
        let sentences: Vec<String> =
            rules.iter().map(|&rule| self.model.sentence(self.stated[rule].tag)).collect();
        let (technique, text) = match (rules, &sentences[..]) {
            (&[rule], [sentence]) => {
                (self.stated[rule].tag.rule().name(), format!("Since {sentence}, {claim}."))
            }
            _ => {
                let mut told = sentences[..sentences.len().min(TOLD_RULES)].join("; ");
                if sentences.len() > TOLD_RULES {
                    told += &format!("; and {} more", sentences.len() - TOLD_RULES);
                }
                let count = rules.len();
                (
                    "unsatisfiable core",
                    format!("{claim}, or else these {count} rules cannot all be kept: {told}."),
                )
            }
        };
        let open = rules.iter().flat_map(|&rule| self.open_variables(rule));
        Hint {
            technique,
            text,
            places,
            removes,
            claim: Some(claim),
            rules: sentences,
            rating: self.rating(rules),
            is_by_solver: true,
            cells: distinct(open.filter_map(|variable| Some(self.candidate(variable)?.cell()))),
            ..Hint::default()
        }
    }

    /// An estimate that agrees with the named techniques where they overlap: a hidden single has one
    /// rule, locked candidates have two, an X-wing has four, and a chain has about eight.
    fn rating(&self, rules: &[usize]) -> Tenths {
        match rules {
            &[rule] if self.stated[rule].only_counts => 15,
            [] | [_] => 23,
            _ => (14 + 6 * rules.len()).min(usize::from(BEYOND_TECHNIQUES) - 5) as Tenths,
        }
    }
}
