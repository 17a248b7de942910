//! What a player can come to know of an answer: the marks, the model's literals for them, and words.
//!
//! A mark is a value in a cell, or a line, a border or a bridge on its right or its bottom side.

use puzzlesat_encodings::{Lit, Model};

use super::answer::{Marking, SHADED, bridges};
use super::clue::{Lattice, Vocabulary};
use super::encode::{Encoder, Purpose, rule};
use super::size::Side;
use super::{Pencil, draw};
use crate::puzzle::drawing::Role;
use crate::puzzle::facts::{Fact, FactKind, Facts};
use crate::puzzle::hint::{self, Candidate, Pencilled, cell_name};
use crate::puzzle::{Budget, Result};

/// A Fillomino's larger regions are known by their borders alone.
pub(super) const GREATEST_NAMED: u32 = 9;
const ONWARDS: [Side; 2] = [Side::East, Side::South];

impl Pencil {
    fn in_cell(&self, cell: usize, value: u32) -> Candidate {
        let [row, column] = self.size.split(cell);
        Candidate::new(row, column, value as u16)
    }

    fn on_side(&self, cell: usize, side: Side, value: u32) -> Candidate {
        use hint::Side::*;
        self.in_cell(cell, value).on([Top, Bottom, Left, Right][side as usize])
    }

    /// Those of an answer, or of a part of one.
    pub(super) fn marks(&self, values: &[u32]) -> Vec<Candidate> {
        let (size, marking, mut marks) = (self.size, self.genre.marking, Vec::new());
        let has_borders = marking == Marking::Regions || self.genre.has_patches();
        for (cell, &value) in values.iter().enumerate().filter(|(_, value)| **value != 0) {
            let strokes = |side: Side| match (marking, size.step(cell, side)) {
                (_, Some(next)) if next < cell => 0,
                (Marking::Loop | Marking::Lines, _) => u32::from(value & side.bit() > 0),
                (Marking::Bridges, Some(_)) if self.clues[cell].is_some() => bridges(value, side),
                (_, Some(next)) if has_borders => u32::from(![0, value].contains(&values[next])),
                _ => 0,
            };
            for side in Side::ALL {
                marks.extend((1..=strokes(side)).map(|count| self.on_side(cell, side, count)));
            }
            match marking {
                Marking::Loop | Marking::Bridges | Marking::Regions => {}
                Marking::Lines => marks.extend((value >= SHADED).then(|| self.in_cell(cell, 1))),
                Marking::Numbers if has_borders && value > GREATEST_NAMED => {}
                _ => marks.push(self.in_cell(cell, value)),
            }
        }
        marks
    }

    /// The model, with a literal for each mark that may be made.
    pub(super) fn marked_model(&self, budget: &Budget) -> Result<(Model, Vec<(Candidate, Lit)>)> {
        let (size, marking) = (self.size, self.genre.marking);
        let mut encoder = Encoder::run(self, Purpose::Exact, budget)?;
        let (map, mut all) = (encoder.model.map(), Vec::new());
        for lit in (0..map.variables()).map(Lit::positive) {
            let Some(choice) = map.choice(lit) else { continue };
            let &[row, column, ref rest @ ..] = choice.index() else { continue };
            let (cell, value) =
                (size.cell(row, column), rest.first().map_or(1, |&at| at as u32 + 1));
            let along = if choice.name() == "across" { Side::East } else { Side::South };
            match (choice.name(), marking) {
                (_, Marking::Regions) | ("cell", Marking::Loop) => {}
                ("cell", Marking::Either { .. }) => {
                    all.extend([(self.in_cell(cell, 1), !lit), (self.in_cell(cell, 2), lit)]);
                }
                ("number", _) if self.genre.has_patches() && value > GREATEST_NAMED => {}
                ("cell", _) | ("number", Marking::Numbers) => {
                    all.push((self.in_cell(cell, value), lit))
                }
                // These run from a corner, and so along the top or the left of a cell.
                ("across", Marking::Loop) => all.push(match row.checked_sub(1) {
                    Some(above) => (self.on_side(size.cell(above, column), Side::South, 1), lit),
                    None => (self.on_side(cell, Side::North, 1), lit),
                }),
                ("down", Marking::Loop) => all.push(match column {
                    0 => (self.on_side(cell, Side::West, 1), lit),
                    _ => (self.on_side(cell - 1, Side::East, 1), lit),
                }),
                ("across" | "down", _) => {
                    let lit = lit.negated_if(self.genre.has_patches());
                    all.push((self.on_side(cell, along, value), lit));
                }
                _ => {}
            }
        }
        if marking == Marking::Regions {
            let sides = size.cells().flat_map(|cell| ONWARDS.map(|side| (cell, side)));
            let sides = Vec::from_iter(sides.filter_map(|at| Some((at, size.step(at.0, at.1)?))));
            let (borders, tag) =
                (encoder.helpers("border", sides.len()), rule!("expression", "").at([]));
            for (((cell, side), next), border) in sides.into_iter().zip(borders) {
                all.push((self.on_side(cell, side, 1), border));
                for (one, other) in [(cell, next), (next, cell)] {
                    for (region, lit) in encoder.options[one].clone() {
                        let same = encoder.is(other, region);
                        encoder.clause(tag, [!lit, !same, !border]);
                        encoder.clause(tag, [!lit, same, border]);
                    }
                }
            }
        }
        Ok((encoder.model, all))
    }

    pub(super) fn facts(&self, budget: &Budget) -> Result<Facts> {
        let (model, all) = self.marked_model(budget)?;
        let all = all.into_iter().map(|(candidate, lit)| self.fact(candidate, lit)).collect();
        Ok(Facts { model, all, given: Some(self.shown()), obvious: &[] })
    }

    /// What goes without saying on the bare board.
    fn shown(&self) -> Pencilled {
        let (genre, mut shown) = (self.genre, Pencilled::default());
        match genre.marking {
            _ if genre.lattice != Lattice::Cells => {}
            Marking::Numbers | Marking::Either { .. } => {
                shown
                    .places
                    .extend(self.numbers().map(|(cell, number)| self.in_cell(cell, number)));
            }
            Marking::Shading | Marking::Objects { .. } => {
                // The checker knows whether a clue's own cell may be marked.
                let marked =
                    Vec::from_iter(self.clues.iter().map(|clue| u32::from(clue.is_some())));
                for fault in self.faults(&marked) {
                    if let (&[cell], true) = (&fault.cells[..], fault.is_lasting) {
                        shown.removes.extend((marked[cell] == 1).then(|| self.in_cell(cell, 1)));
                    }
                }
            }
            Marking::Lines if genre.vocabulary == Vocabulary::Arrows => {
                for cell in self.clued() {
                    shown.removes.push(self.in_cell(cell, 1));
                    for side in ONWARDS {
                        let both = [Some(cell), self.size.step(cell, side.opposite())];
                        shown
                            .removes
                            .extend(both.iter().flatten().map(|&at| self.on_side(at, side, 1)));
                    }
                }
            }
            _ => {}
        }
        shown
    }

    fn fact(&self, candidate: Candidate, lit: Lit) -> Fact {
        let (cell, name) =
            (self.size.cell(candidate.row, candidate.column), cell_name(candidate.cell()));
        let (marking, value) = (self.genre.marking, u32::from(candidate.value));
        let Some(side) = candidate.side else {
            let (kind, object, value) = match marking {
                Marking::Objects { noun, .. } => (FactKind::Figure, format!("a {noun}"), 1),
                Marking::Either { names, .. } => {
                    (FactKind::State, names[value as usize - 1].to_owned(), value)
                }
                Marking::Numbers => (FactKind::Value, value.to_string(), value),
                Marking::Lines => (FactKind::State, "shaded".to_owned(), SHADED),
                _ => (FactKind::State, "shaded".to_owned(), 1),
            };
            let marks = Vec::from_iter(draw::piece(self, cell, value, Role::Found));
            return Fact { candidate, lit, kind, subject: name, object, marks };
        };
        let side = [Side::North, Side::West, Side::East, Side::South][side as usize];
        let beside = ["above", "below", "left of", "right of"][side as usize];
        let way = |steps: usize| {
            let end = self.size.ray(cell, side).nth(steps).unwrap_or(cell);
            format!("{name}-{}", cell_name(self.size.split(end).into()))
        };
        let subject = match marking {
            Marking::Lines => format!("the line {}", way(0)),
            Marking::Bridges => {
                let which = if value == 1 { "a" } else { "a second" };
                format!("{which} bridge {}", way(self.open_ray(cell, side).count()))
            }
            Marking::Loop => format!("the line {beside} {name}"),
            _ => format!("the border {beside} {name}"),
        };
        let marks = Vec::from_iter(draw::on_side(self, cell, side, value, Role::Found));
        Fact { candidate, lit, kind: FactKind::State, subject, object: "drawn".to_owned(), marks }
    }
}
