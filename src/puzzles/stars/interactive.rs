//! Star Battle on the page.

use super::{Square, Stars, at, check, star};
use crate::present::counted;
use crate::present::interactive::{Advice, Field, Interactive, Look, Move, Moves, Panel, Position};
use crate::puzzle::drawing::{Mark, Role};
use crate::puzzle::{Options, Puzzle, Result};

pub(super) const PANEL: Panel = Panel {
    title: "Stars",
    modes: &["play", "solve", "search", "sat", "compare"],
    searches: &["mrv", "backtracking", "forward-checking", "arc-consistency", "min-conflicts"],
    moves: Moves::Pieces,
    fields: &[Field("regions", "Regions", Look::Usual), Field("stars", "Stars a row", Look::Usual)],
    examples: &[
        (
            "One star",
            &[("regions", "AAAAAAB\nAAAAAAA\nCCAAAAA\nCDAAAEA\nDDDAAFF\nDDGFAFF\nDGGFFFF")],
        ),
        (
            "Two stars",
            &[
                (
                    "regions",
                    "AABBBBBCC\nADBBBBBBC\nADDDDBBBC\nAADEEEECC\nAAEEEEEEC\nFFFFGGGGG\nFHHHGHIIG\nFHHHHHHII\nFHHHHHHII",
                ),
                ("stars", "2"),
            ],
        ),
    ],
    ..Panel::PLAIN
};

impl Interactive for Stars {
    fn advice(&self, moves: &[Move], hint: Option<usize>, options: &Options) -> Result<Advice> {
        Advice::by_hints(self, &moves.iter().map(|made| made.square).collect(), hint, options)
    }

    fn position(&self, moves: &[Move], _: bool) -> Result<Position> {
        let stars: Vec<Square> = moves.iter().map(|made| made.square).collect();
        let (mut drawing, mut faults, mut at_fault) = (self.draw(None), Vec::new(), Vec::new());
        for [first, second] in check::touching(&stars) {
            let [one, other] = [first, second]
                .map(|(row, column)| format!("row {}, column {}", row + 1, column + 1));
            faults.push(format!("the stars in {one} and {other} touch"));
            at_fault.extend([first, second]);
        }
        // The stars in the row, the column and the region of a square.
        let units = |square: Square| [square.0, square.1, self.regions[square]];
        let fellows = |square: Square, kind: usize| {
            stars.iter().filter(|&&other| units(other)[kind] == units(square)[kind]).count()
        };
        for (&square, kind) in
            stars.iter().flat_map(|square| (0..3).map(move |kind| (square, kind)))
        {
            let unit = units(square)[kind];
            let name = if kind == 2 { self.names[unit].clone() } else { (unit + 1).to_string() };
            let fault = format!(
                "{} {name} has more than {}",
                ["row", "column", "region"][kind],
                counted(self.stars, "star")
            );
            if fellows(square, kind) > self.stars {
                at_fault.push(square);
                faults.extend((!faults.contains(&fault)).then_some(fault));
            }
        }
        let needed = self.stars * self.size();
        let is_solved = faults.is_empty() && stars.len() == needed;
        for square in self.squares() {
            let is_beside =
                |other: &Square| other.0.abs_diff(square.0).max(other.1.abs_diff(square.1)) == 1;
            let is_ruled_out = stars.iter().any(is_beside)
                || (0..3).any(|kind| fellows(square, kind) >= self.stars);
            if stars.contains(&square) {
                drawing.marks.push(star(
                    square,
                    if at_fault.contains(&square) { Role::Conflict } else { Role::Found },
                ));
            } else if is_ruled_out && !is_solved {
                drawing.marks.push(Mark::Shade { at: at(square), role: Role::Pruned });
            }
        }
        Ok(Position {
            drawing,
            placed: stars.len(),
            needed,
            faults,
            counts: [].into(),
            symbols: Vec::new(),
        })
    }
}
