//! The events of a backtracking or local search, as steps.

use std::collections::VecDeque;

use puzzlesat_encodings::{Constraint, Lit, Tag};
use puzzlesat_solver::search::{Event, NODES_SHOWN, Observer};

use super::repairs::Repairs;
use super::step::View;
use super::words::listed;
use super::{Listen, Shown, Step, StepKind, Words, show};
use crate::present::{Record, counted, joined};
use crate::puzzle::Result;
use crate::puzzle::drawing::{Drawing, Mark, Outline, Role};

/// A guess, and the literals that followed from it. Most are negative, and only pictures read those.
#[derive(Default)]
struct Level {
    guess: Option<Lit>,
    positive: Vec<Lit>,
    negative: Vec<Lit>,
}

impl Level {
    fn lits(&self) -> impl Iterator<Item = Lit> {
        self.guess.iter().chain(&self.positive).chain(&self.negative).copied()
    }
}

pub struct Tracer<'t> {
    words: Words<'t>,
    /// The first has no guess: it holds what is known from the start.
    levels: Vec<Level>,
    /// What has followed from the value being tried, while that is not placed yet.
    trial: Option<Level>,
    /// That value.
    tried: Option<Lit>,
    /// Only a local search has them.
    repairs: Option<Repairs>,
    /// What the search has said in advance of its next step.
    remark: Option<(String, Record)>,
    /// The newest nodes of the closed list.
    closed: VecDeque<String>,
    listen: Listen<'t>,
}

impl<'t> Tracer<'t> {
    pub fn new(words: Words<'t>, listen: Listen<'t>) -> Tracer<'t> {
        let (levels, closed) = (vec![Level::default()], VecDeque::from(["[]".to_owned()]));
        Tracer {
            words,
            levels,
            trial: None,
            tried: None,
            repairs: None,
            remark: None,
            closed,
            listen,
        }
    }

    fn known(&self) -> impl Iterator<Item = Lit> {
        self.levels.iter().chain(&self.trial).flat_map(Level::lits)
    }

    /// The guesses, and the positive literals that followed, in order.
    fn placed(&self) -> impl Iterator<Item = Lit> {
        let levels = self.levels.iter().chain(&self.trial);
        levels.flat_map(|level| level.guess.iter().chain(&level.positive)).copied()
    }

    /// Moves the picture of the search on, to just after `event`.
    fn follow(&mut self, event: Event) {
        let followed: Vec<Lit> = match event {
            Event::Start(lits) | Event::Force(lits, _) => lits.to_vec(),
            Event::Prune(lits, _) | Event::Revise(lits, _) => {
                lits.iter().map(|&lit| !lit).collect()
            }
            Event::Try(lit) => {
                return (self.trial, self.tried) = (Some(Level::default()), Some(lit));
            }
            Event::Scatter(lits) => {
                let level = |&lit| Level { guess: Some(lit), ..Level::default() };
                return self.levels.extend(lits.iter().map(level));
            }
            Event::Place(lit) | Event::Repair(lit, _) => {
                self.trial = None;
                return self.levels.push(Level { guess: Some(lit), ..Level::default() });
            }
            // A local search takes values back in any order.
            Event::Undo(lit) | Event::Lift(lit, ..) => {
                return self.levels.retain(|level| level.guess != Some(lit));
            }
            Event::Select(..) | Event::Expand(_) | Event::Reject(..) => return,
            Event::Empty(_) | Event::Refute(_) | Event::Stand(_) | Event::Solution => return,
        };
        if let Some(level) = self.trial.as_mut().or(self.levels.last_mut()) {
            level.positive.extend(followed.iter().filter(|lit| !lit.is_negative()));
            level.negative.extend(followed.iter().filter(|lit| lit.is_negative()));
        }
    }

    /// The event's kind, its literals and its sentence; `None` if it is no step of its own.
    fn tell(&mut self, event: Event) -> Option<(StepKind, Vec<Lit>, String)> {
        let (words, earlier) = (self.words, self.words.chosen(self.placed()));
        let name = |lit: Lit| match event {
            Event::Undo(_) | Event::Lift(..) => words.name(lit, &earlier[..self.rank_of(lit)]),
            _ => words.name(lit, &earlier),
        };
        let because = |tag: Option<Tag>| match tag {
            Some(tag) => format!("breaks the rule that {}", words.rule(tag)),
            None => "is ruled out by an earlier choice".to_owned(),
        };
        let values = |lits: &[Lit]| match *lits {
            [lit] => name(lit),
            _ => counted(lits.len(), "value"),
        };
        let which = |lits: &[Lit]| match lits {
            [_] => String::new(),
            _ => format!(": {}", words.briefs(lits)),
        };
        Some(match event {
            Event::Start(_) => return None,
            Event::Select(domain) => {
                let left = words.briefs(domain);
                let remark =
                    format!(" Its variable is next, since it has the fewest values left: {left}.");
                let domain: Vec<_> = domain.iter().map(|&lit| name(lit)).collect();
                self.remark = Some((remark, Record::default().with("domain", domain)));
                return None;
            }
            Event::Expand(lists) => {
                let node = |path: &[Lit]| {
                    format!("[{}]", joined(path.iter().map(|&lit| words.brief(lit)), ", "))
                };
                self.closed.push_front(node(lists.node));
                self.closed.truncate(NODES_SHOWN);
                let fringe: Vec<String> = lists.next.iter().map(|path| node(path)).collect();
                let list = |nodes: Vec<&String>, size: usize| {
                    let more = if size > nodes.len() { " ..." } else { "" };
                    format!("({size}) {}{more}", joined(nodes, " "))
                };
                let remark = format!(
                    " Fringe, next first: {}. Closed, newest first: {}.",
                    list(fringe.iter().collect(), lists.fringe_size).trim_end(),
                    list(self.closed.iter().collect(), lists.closed_size),
                );
                let mut details =
                    Record::default().with("fringe", fringe).with("closed", &self.closed);
                details.add("fringe_size", lists.fringe_size).add("closed_size", lists.closed_size);
                self.remark = Some((remark, details));
                return None;
            }
            Event::Try(lit) => (StepKind::Try, vec![lit], format!("Try {}.", name(lit))),
            Event::Reject(Some(lit), tag) => {
                let is_direct =
                    self.trial.as_ref().is_none_or(|trial| trial.lits().next().is_none());
                let what = if is_direct { "it" } else { "what follows from it" };
                let name = words.name(lit, &earlier[..self.rank_of(lit)]);
                (StepKind::Reject, vec![lit], format!("Reject {name}: {what} {}.", because(tag)))
            }
            Event::Reject(None, tag) => {
                let why = tag.map_or("cannot be completed".to_owned(), |_| because(tag));
                (StepKind::Reject, Vec::new(), format!("Reject this candidate: it {why}."))
            }
            Event::Refute(tag) => {
                let sentence = format!("Before any choice, what is known {}.", because(Some(tag)));
                (StepKind::Reject, Vec::new(), sentence)
            }
            Event::Place(lit) => {
                let verb = if lit.is_negative() { "Go on with" } else { "Place" };
                (StepKind::Place, vec![lit], format!("{verb} {}.", name(lit)))
            }
            Event::Force(lits, tag) => {
                let mut placed = earlier.clone();
                let names = lits.iter().map(|&lit| {
                    let name = words.name(lit, &placed);
                    placed.extend(words.chosen([lit]));
                    name
                });
                let sentence = format!("Propagate {}, since {}.", listed(names), words.rule(tag));
                (StepKind::Propagate, lits.to_vec(), sentence)
            }
            Event::Prune(lits, tag) => {
                let why = match (tag, lits.len()) {
                    (Some(tag), _) => format!(", since {}", words.rule(tag)),
                    (None, 1) => String::new(),
                    (None, _) => " that clash with it".to_owned(),
                };
                (
                    StepKind::Prune,
                    lits.to_vec(),
                    format!("Prune {}{why}{}.", values(lits), which(lits)),
                )
            }
            Event::Revise(lits, tag) => {
                let why = format!("in conflict with every way left so that {}", words.rule(tag));
                let (what, ways) = (values(lits), words.briefs(&self.ways_left(tag)));
                let sentence = format!("Prune {what}, {why}{}. Left are {ways}.", which(lits));
                (StepKind::Prune, lits.to_vec(), sentence)
            }
            Event::Empty(tag) => {
                let sentence =
                    format!("A domain is empty: no way is left so that {}.", words.rule(tag));
                (StepKind::Empty, self.options_of(tag), sentence)
            }
            Event::Undo(lit) => (StepKind::Undo, vec![lit], format!("Take back {}.", name(lit))),
            Event::Stand(conflicts) => {
                self.repairs.get_or_insert_default().conflicts = conflicts.to_vec();
                return None;
            }
            Event::Scatter(lits) => {
                let tally = self.repairs.as_ref()?.tally();
                let sentence = format!("Start with a random value for each variable. {tally}");
                (StepKind::Place, lits.to_vec(), sentence)
            }
            Event::Lift(lit, broken, costs) => {
                let (name, repairs) = (name(lit), self.repairs.as_mut()?);
                (repairs.lifted, repairs.costs) = (Some(lit), costs.to_vec());
                (StepKind::Undo, vec![lit], repairs.lift(words, &name, broken))
            }
            Event::Repair(lit, heavier) => {
                let (name, repairs) = (name(lit), self.repairs.as_mut()?);
                let sentence = repairs.repair(words, lit, &name, heavier);
                repairs.has_weights |= heavier.is_some();
                (StepKind::Place, vec![lit], sentence)
            }
            Event::Solution => (StepKind::Solution, Vec::new(), "This is a solution.".to_owned()),
        })
    }

    /// How many choices were placed before this literal.
    fn rank_of(&self, lit: Lit) -> usize {
        self.words.chosen(self.placed().take_while(|&known| known != lit)).len()
    }

    /// The values of a decision that are not ruled out.
    fn ways_left(&self, tag: Tag) -> Vec<Lit> {
        let mut options = self.options_of(tag);
        options.retain(|&option| !self.known().any(|known| known == !option));
        options
    }

    fn options_of(&self, tag: Tag) -> Vec<Lit> {
        let mut tagged = self.words.model.constraints().iter().filter(|posted| posted.tag == tag);
        let options = tagged.find_map(|posted| match &posted.constraint {
            Constraint::ExactlyOne(options) => Some(options.to_vec()),
            _ => None,
        });
        options.unwrap_or_default()
    }
}

impl Observer for Tracer<'_> {
    fn hear(&mut self, event: Event, assignments: u64, backtracks: u64) -> Result<()> {
        if let Event::Try(_) | Event::Place(_) | Event::Undo(_) | Event::Solution = event {
            self.trial = None;
        }
        let told = self.tell(event);
        self.follow(event);
        let Some((kind, lits, sentence)) = told else { return Ok(()) };
        let (remark, mut details) = self.remark.take().unwrap_or_default();
        self.repairs.iter().for_each(|repairs| repairs.add_to(&mut details));
        let ways = if let Event::Revise(_, tag) = event { self.ways_left(tag) } else { Vec::new() };
        let words = self.words;
        let step = Step {
            kind,
            sentence: sentence + &remark,
            choices: words.chosen(lits.iter().copied()),
            placed: words.chosen(self.placed()),
            assignments,
            backtracks,
            depth: self.levels.len() - 1,
            literal: (lits.len() == 1 && !matches!(kind, StepKind::Prune | StepKind::Empty))
                .then(|| lits[0].to_dimacs()),
            clause: None,
            details,
            view: &Scene {
                words,
                levels: &self.levels,
                trial: &self.trial,
                tried: self.tried.filter(|_| self.trial.is_some()),
                repairs: self.repairs.as_ref(),
                kind,
                lits: &lits,
                ways: &ways,
            },
        };
        show(&step, self.listen)
    }
}

struct Scene<'s> {
    words: Words<'s>,
    levels: &'s [Level],
    trial: &'s Option<Level>,
    tried: Option<Lit>,
    repairs: Option<&'s Repairs>,
    kind: StepKind,
    lits: &'s [Lit],
    /// In arc consistency, the values that the pruned ones all clash with.
    ways: &'s [Lit],
}

impl View for Scene<'_> {
    fn board(&self) -> Drawing {
        let known = self.levels.iter().chain(self.trial).flat_map(Level::lits);
        if self.kind == StepKind::Solution {
            return Shown::new(known).solution(self.words);
        } else if let Some(repairs) = self.repairs {
            return repairs.board(self.words, &Vec::from_iter(known), self.kind == StepKind::Undo);
        }
        let shown = Shown::new(known).accented(self.tried, Role::Highlight);
        let (lits, denied) = (self.lits.iter().copied(), self.lits.iter().map(|&lit| !lit));
        let mut drawing = match self.kind {
            StepKind::Try | StepKind::Propagate => shown.accented(lits, Role::Highlight),
            StepKind::Reject => shown.accented(lits, Role::Conflict),
            StepKind::Prune => shown.accented(denied, Role::Highlight),
            StepKind::Empty => shown.accented(denied, Role::Conflict),
            _ => shown,
        }
        .board(self.words);
        let cells = Vec::from_iter(self.ways.iter().filter_map(|&lit| self.words.cell(lit)));
        if !cells.is_empty() {
            drawing.marks.push(Mark::from(Outline::cage(cells, "")).with_role(Role::Found));
        }
        drawing
    }

    fn add_state_to(&self, record: &mut Record) {
        self.repairs.iter().for_each(|repairs| repairs.add_state_to(self.words, record));
    }
}
