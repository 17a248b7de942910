//! Forcing chains: assume a candidate, and follow it to a contradiction.
//!
//! Every candidate lies in four **sets**, each of which has exactly one true member: its cell, and
//! its value's places in its row, its column and its box. A true candidate makes the rest of its sets
//! false; a set with one member left makes that true; a set with none left is the contradiction.
//! Tracing back from that set gives the argument, and the shortest argument is the hint.

use super::{Search, surcharge};
use crate::puzzle::hint::Hint;

/// How much may be concluded on the way.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Net {
    /// Only about the assumed candidate's value.
    OneValue,
    /// Only from sets that had two members from the start, so each chain stands by itself.
    Static,
    /// Any single that comes up.
    Dynamic,
}

#[derive(Clone, Copy)]
enum Set {
    Cell(usize),
    Places { unit: usize, digit: usize },
}

/// The candidates, numbered, and their sets.
#[derive(Default)]
struct Web {
    /// Each candidate's cell and digit.
    candidates: Vec<(usize, usize)>,
    sets: Vec<(Set, Vec<usize>)>,
    sets_of: Vec<Vec<usize>>,
}

/// What follows from one assumption.
struct Trial {
    /// The true candidates in the order in which they were found, each with the set that forced it.
    trail: Vec<(usize, Option<usize>)>,
    /// By candidate: where in the trail the one stands that made it false.
    killers: Vec<Option<usize>>,
    /// By set: how many members are not false.
    left: Vec<usize>,
}

/// A contradiction, with only the steps that it needs.
struct Refutation {
    /// Each true candidate, with the true ones that forced it.
    steps: Vec<(usize, Vec<usize>)>,
    emptied: usize,
    /// How many candidates it speaks of.
    length: usize,
}

impl Web {
    /// Returns the set that runs empty, if one does.
    fn follow(&self, trial: &mut Trial, net: Net) -> Option<usize> {
        let mut next = 0;
        while let Some(&(chosen, _)) = trial.trail.get(next) {
            for &rival in self.sets_of[chosen].iter().flat_map(|&set| &self.sets[set].1) {
                if rival == chosen || trial.killers[rival].is_some() {
                    continue;
                }
                trial.killers[rival] = Some(next);
                for &set in &self.sets_of[rival] {
                    let members = &self.sets[set].1;
                    trial.left[set] -= 1;
                    if trial.left[set] == 0 {
                        return Some(set);
                    }
                    if trial.left[set] == 1 && (net != Net::Static || members.len() == 2) {
                        let &last =
                            members.iter().find(|&&member| trial.killers[member].is_none())?;
                        if trial.trail.iter().all(|step| step.0 != last) {
                            trial.trail.push((last, Some(set)));
                        }
                    }
                }
            }
            next += 1;
        }
        None
    }

    fn refute(&self, assumed: usize, net: Net) -> Option<Refutation> {
        let mut trial = Trial {
            trail: vec![(assumed, None)],
            killers: vec![None; self.candidates.len()],
            left: self.sets.iter().map(|set| set.1.len()).collect(),
        };
        let emptied = self.follow(&mut trial, net)?;
        let killers = |set: usize, survivor: Option<usize>| -> Vec<usize> {
            let dead = self.sets[set].1.iter().filter(|&&member| Some(member) != survivor);
            dead.filter_map(|&member| trial.killers[member]).collect()
        };
        let (mut is_needed, last_causes) = (vec![false; trial.trail.len()], killers(emptied, None));
        last_causes.iter().for_each(|&at| is_needed[at] = true);
        let (mut steps, mut length) = (Vec::new(), last_causes.len());
        for (at, &(chosen, set)) in trial.trail.iter().enumerate().rev() {
            if is_needed[at] {
                let causes = set.map_or(Vec::new(), |set| killers(set, Some(chosen)));
                causes.iter().for_each(|&cause| is_needed[cause] = true);
                length += 1 + causes.len();
                steps.push((chosen, causes.iter().map(|&cause| trial.trail[cause].0).collect()));
            }
        }
        steps.reverse();
        Some(Refutation { steps, emptied, length })
    }
}

impl Search<'_> {
    pub(super) fn forcing(&self, net: Net) -> Option<Hint> {
        let web = self.web(net);
        let all = (0..web.candidates.len()).take_while(|_| !self.stop.is_due());
        let best =
            all.filter_map(|assumed| web.refute(assumed, net)).min_by_key(|found| found.length)?;
        let candidate = |at: usize| self.candidate(web.candidates[at].0, web.candidates[at].1);
        let entry = |step: &(usize, Vec<usize>)| {
            let (cell, digit) = web.candidates[step.0];
            format!("{} in {}", self.symbol(digit), self.name(cell))
        };
        let (assumed, forced) = best.steps.split_first()?;
        let (technique, dead_end, cells) = match (net, web.sets[best.emptied].0) {
            (_, Set::Cell(cell)) => {
                ("cell forcing chain", format!("no value for {}", self.name(cell)), vec![cell])
            }
            (_, Set::Places { unit, digit }) => {
                let dead_end =
                    format!("no place for {} in {}", self.symbol(digit), self.unit_name(unit));
                ("unit forcing chain", dead_end, self.unit(unit).cells().collect())
            }
        };
        let technique = match net {
            Net::OneValue => "Nishio forcing chain",
            Net::Static => technique,
            Net::Dynamic => "dynamic forcing chain",
        };
        let forced = forced.iter().map(entry).collect::<Vec<_>>().join(", then ");
        let argument =
            format!("Putting {} would force {forced}, and leave {dead_end}", entry(assumed));
        let links = best.steps.iter().flat_map(|(chosen, causes)| {
            causes.iter().map(move |&cause| ([candidate(cause), candidate(*chosen)], true))
        });
        Some(Hint {
            rating: surcharge(best.length),
            cells: self.positions(cells),
            pattern: best.steps.iter().map(|step| candidate(step.0)).collect(),
            links: links.collect(),
            ..self.removal(technique, argument, vec![candidate(assumed.0)])
        })
    }

    fn web(&self, net: Net) -> Web {
        let (mut web, size) = (Web::default(), self.size());
        let mut places = vec![Vec::new(); 3 * size * size];
        for (cell, digits) in self.open.iter().enumerate().filter(|cell| !cell.1.is_empty()) {
            let first = web.candidates.len();
            for digit in digits.iter() {
                self.units(cell)
                    .iter()
                    .for_each(|unit| places[unit * size + digit].push(web.candidates.len()));
                web.candidates.push((cell, digit));
            }
            if net != Net::OneValue {
                web.sets.push((Set::Cell(cell), (first..web.candidates.len()).collect()));
            }
        }
        for (at, members) in places.into_iter().enumerate().filter(|set| !set.1.is_empty()) {
            web.sets.push((Set::Places { unit: at / size, digit: at % size }, members));
        }
        web.sets_of = vec![Vec::new(); web.candidates.len()];
        for (set, (_, members)) in web.sets.iter().enumerate() {
            members.iter().for_each(|&member| web.sets_of[member].push(set));
        }
        web
    }
}
