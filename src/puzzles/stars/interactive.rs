//! Star Battle on the page.

use super::{Origin, Square, Stars, at, check, number, star};
use crate::present::editor::{Action, Effect, Entries, Gesture, Tool, cross};
use crate::present::interactive::{Field, Interactive, Look, Panel, Position};
use crate::present::{counted, joined};
use crate::puzzle::drawing::{Mark, Role};
use crate::puzzle::hint::Candidate;
use crate::puzzle::words::place;
use crate::puzzle::{Error, Puzzle, Result};

pub(super) const PANEL: Panel = Panel {
    title: "Stars",
    modes: &["play", "solve", "search", "sat", "compare"],
    searches: &["mrv", "backtracking", "forward-checking", "arc-consistency", "min-conflicts"],
    new_size: "8",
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
    fn players_tools(&self) -> Vec<Tool> {
        let help = "Click a square to place a star, or to remove it.";
        vec![Tool::new("Star", Gesture::Tap, Effect::TOGGLE, help), Tool::empty()]
    }

    fn setters_tools(&self) -> Vec<Tool> {
        let help = "Drag from a region over the squares that it should take.";
        vec![Tool::new("Region", Gesture::Sweep, Effect::Set, help)]
    }

    fn edited(&self, text: &str, _: &Tool, action: &Action) -> Result<String> {
        let (mut edited, region) = (self.clone(), self.regions[action.path[0]]);
        action.path.iter().for_each(|&square| edited.regions[square] = region);
        if edited.members().iter().any(Vec::is_empty) {
            return Err(Error::refused("every region must keep a square"));
        }
        let gap = if self.names.iter().all(|name| name.chars().count() == 1) { "" } else { " " };
        let stated = (self.origin == Origin::Stated).then(|| format!("# stars {}", self.stars));
        let is_remark = |line: &&str| line.starts_with("# ") && number::labelled(line).is_none();
        let remarks = text.lines().filter(is_remark).map(str::to_owned);
        let rows = edited.named_rows().into_iter().map(|row| row.join(gap));
        Ok(joined(remarks.chain(stated).chain(rows), "\n"))
    }

    /// Each row is a region.
    fn blank(&self, (rows, _): (usize, usize)) -> Result<String> {
        Ok(joined(('A'..='Z').take(rows).map(|name| name.to_string().repeat(rows)), "\n"))
    }

    fn position(&self, entries: &Entries, _: bool) -> Result<Position> {
        let stars = entries.cells();
        let (mut drawing, mut faults, mut at_fault) = (self.draw(None), Vec::new(), Vec::new());
        for [first, second] in check::touching(&stars) {
            let [one, other] = [first, second].map(place);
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
            let place = Candidate::new(square.0, square.1, 1);
            if stars.contains(&square) {
                drawing.marks.push(star(
                    square,
                    if at_fault.contains(&square) { Role::Conflict } else { Role::Found },
                ));
            } else if entries.crossed.contains(&place) && !is_solved {
                drawing.marks.push(cross(place));
            } else if is_ruled_out && !is_solved {
                drawing.marks.push(Mark::Shade { at: at(square), role: Role::Pruned });
            }
        }
        Ok(Position::new(drawing, [stars.len(), needed], faults))
    }
}
