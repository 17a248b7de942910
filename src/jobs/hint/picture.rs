//! The board as the player has it, with a hint marked on it.
//!
//! The cells of the rule that speaks or breaks are outlined. A supposition has a question mark, and
//! what follows from it has the number of its step.

use std::collections::BTreeMap;

use super::walk::Walk;
use crate::present::joined;
use crate::puzzle::drawing::{Badge, Board, Drawing, Mark, Outline, Paint, Role};
use crate::puzzle::facts::{Fact, FactKind};
use crate::puzzle::hint::{Candidate, Hint};

/// A cell has room for this many pencil marks, in rows of three.
const MAX_PENCIL_MARKS: usize = 6;

impl Walk<'_> {
    /// The hint has yet to be applied.
    pub fn draw(&self, hint: &Hint) -> Drawing {
        let chain = || hint.chain.iter().flatten();
        let those = |holds: bool| chain().filter(move |link| link.1 == holds).map(|link| link.0);
        // A supposition's picture shows where it leads, and so not the conclusion, its opposite.
        let (places, removes): (Vec<Candidate>, Vec<Candidate>) = match hint.chain.is_empty() {
            true => (hint.places.clone(), hint.removes.clone()),
            false => (those(true).collect(), those(false).collect()),
        };
        let mut drawing = match &self.tutor {
            Some(tutor) if hint.chain.is_empty() => tutor.draw(hint),
            Some(tutor) => tutor.draw(&Hint { places, removes, cells: Vec::new(), ..hint.clone() }),
            None => self.with_facts(&places, &removes),
        };
        if !hint.cells.is_empty() && (self.tutor.is_none() || !hint.chain.is_empty()) {
            // A shade would hide the colours of regions.
            let cells = hint.cells.iter().map(|&(row, column)| [column as u32, row as u32]);
            let role = if hint.chain.is_empty() { Role::Highlight } else { Role::Conflict };
            drawing.marks.push(Mark::from(Outline::cage(cells, "")).with_role(role));
        }
        if !hint.chain.is_empty() {
            // A highlighted cell would hide its step's number.
            for mark in &mut drawing.marks {
                if let Mark::Figure { role, .. } | Mark::Text { role, .. } = mark
                    && *role == Role::Highlight
                {
                    *role = Role::Found;
                }
            }
            drawing.marks.extend(step_numbers(hint));
        }
        if !hint.text.is_empty() {
            number_the_lines(&mut drawing);
        }
        drawing
    }

    fn with_facts(&self, places: &[Candidate], removes: &[Candidate]) -> Drawing {
        let mut drawing = self.bare.clone();
        let facts = self.facts();
        let marks = &mut drawing.marks;
        let is_filled = |fact: &Fact| {
            [&self.placed, &self.givens].iter().any(|set| set.contains(&fact.candidate))
        };
        for own in facts.chunk_by(|a, b| a.candidate.place() == b.candidate.place()) {
            let is_new = |fact: &Fact| places.contains(&fact.candidate);
            let shown = own.iter().rfind(|fact| is_new(fact) || is_filled(fact));
            let struck: Vec<&Fact> =
                own.iter().filter(|fact| removes.contains(&fact.candidate)).collect();
            let is_left = |fact: &&Fact| !self.removed.contains(&fact.candidate);
            let left: Vec<&Fact> = own.iter().filter(is_left).collect();
            let spot = own[0].candidate.spot();
            let cross = |size: f32, role| Mark::from(Badge::text(spot, size, "×")).with_role(role);
            match shown {
                Some(fact) if self.givens.contains(&fact.candidate) => {}
                Some(fact) => {
                    let role = if is_new(fact) { Role::Highlight } else { Role::Found };
                    marks.extend(fact.marks.iter().map(|mark| mark.clone().with_role(role)));
                }
                None if own[0].kind == FactKind::Value => {
                    marks.extend(pencil_marks(&left, &struck, left.len() < own.len()));
                }
                None if struck.iter().any(|fact| fact.candidate == own[0].candidate) => {
                    marks.push(cross(
                        if own[0].candidate.side.is_some() { 0.4 } else { 0.6 },
                        Role::Conflict,
                    ));
                }
                // Players cross out what stays empty.
                None if left.is_empty() && !self.barred.contains(&own[0].candidate) => {
                    marks.push(cross(0.35, Role::Pruned));
                }
                None => {}
            }
        }
        drawing
    }
}

/// The values that a cell has left, if they are few, and below them those that a hint takes.
fn pencil_marks(left: &[&Fact], struck: &[&Fact], is_narrowed: bool) -> Vec<Mark> {
    let Some([x, y]) = left.first().map(|fact| fact.candidate.spot()) else { return Vec::new() };
    let is_kept = |fact: &&&Fact| struck.iter().all(|gone| gone.candidate != fact.candidate);
    let kept: Vec<&str> = left.iter().filter(is_kept).map(|fact| &*fact.object).collect();
    let mut marks = Vec::new();
    if kept.len() <= MAX_PENCIL_MARKS && (is_narrowed || !struck.is_empty()) {
        let rows = joined(kept.chunks(3).map(|row| row.join(" ")), "\n");
        marks.push(Mark::from(Badge::text([x, y], 0.22, rows)).with_role(Role::Found));
    }
    if !struck.is_empty() {
        let few = struck.iter().filter(|_| struck.len() <= 2).map(|fact| &fact.object);
        let text = format!("×{}", joined(few, " "));
        marks.push(Mark::from(Badge::text([x, y + 0.35], 0.22, text)).with_role(Role::Conflict));
    }
    marks
}

fn step_numbers(hint: &Hint) -> Vec<Mark> {
    let mut numbers = BTreeMap::<Candidate, Vec<String>>::new();
    for (step, links) in hint.chain.iter().enumerate() {
        let number = if step == 0 { "?".to_owned() } else { step.to_string() };
        for (candidate, _) in links {
            let own = numbers.entry(candidate.place()).or_default();
            own.extend((own.last() != Some(&number)).then(|| number.clone()));
        }
    }
    // Any other conclusion is refuted in the same way.
    for candidate in hint.places.iter().chain(&hint.removes) {
        numbers.entry(candidate.place()).or_insert_with(|| vec!["?".to_owned()]);
    }
    let mut marks = Vec::new();
    for (place, numbers) in numbers {
        let [x, y] = place.spot();
        let aside = if place.side.is_some() { 0.2 } else { 0.36 };
        for (at, text) in (0u8..).zip(numbers).take(3) {
            let spot = [x + aside, y - aside + 0.32 * f32::from(at)];
            marks.push(Badge { text, ..Badge::circle(spot, 0.32, Paint::Orange) }.into());
        }
    }
    marks
}

/// Numbers the rows and the columns, beyond any clues beside them, so that `r3c4` can be found.
fn number_the_lines(drawing: &mut Drawing) {
    if drawing.board == Board::Chess {
        return;
    }
    for (axis, count, across) in
        [(0, drawing.height, drawing.width), (1, drawing.width, drawing.height)]
    {
        let spots = drawing.marks.iter().filter_map(|mark| match mark {
            Mark::Badge(badge) if badge.role == Role::Given => Some(badge.at[axis]),
            _ => None,
        });
        let end = across as f32;
        let (before, after) = spots.fold((false, false), |(before, after), at| {
            (before || at < -0.3, after || at > end + 0.3)
        });
        let beside = match (before, after) {
            (false, _) => -0.4,
            (true, false) => end + 0.4,
            (true, true) => -1.3,
        };
        for line in 0..count {
            let mut spot = [line as f32 + 0.5; 2];
            spot[axis] = beside;
            let name = format!("{}{}", ["r", "c"][axis], line + 1);
            drawing.marks.push(Mark::from(Badge::text(spot, 0.3, name)).with_role(Role::Found));
        }
    }
}

/// Whether [`number_the_lines`] made this mark.
pub(crate) fn is_line_number(mark: &Mark) -> bool {
    let Mark::Badge(badge) = mark else { return false };
    let number = badge.text.strip_prefix(['r', 'c']);
    badge.role == Role::Found && number.is_some_and(|number| number.parse::<u32>().is_ok())
}
