//! What a workshop means without saying it, and what it must say before a plan can be trusted.
//!
//! Only a new problem is asked these questions. One from a dump or a journal keeps the meaning it had.

use super::build::Spec;
use super::material::{Material, folded};
use super::spec::{Outline, PieceList, PieceSpec};
use super::{Goal, Pack};
use crate::input::shown;
use crate::puzzle::Result;

/// Names of stock that nobody has an endless supply of.
const OFFCUTS: [&str; 6] = ["offcut", "off-cut", "remnant", "leftover", "scrap", "reststück"];

fn is_an_offcut(name: &str) -> bool {
    OFFCUTS.iter().any(|word| folded(name).contains(word))
}

/// Whether the pieces are parts to be made, rather than a puzzle's or a benchmark's.
pub(super) fn is_of_a_workshop(list: &PieceList) -> bool {
    let is_part = |piece: &PieceSpec| piece.unit.is_some() || !piece.material.is_empty();
    list.has_grain || list.pieces.iter().any(is_part)
}

/// A workshop wants every part. `any`, holes and pins only make sense in one bin.
pub(super) fn default_goal(spec: &Spec, is_workshop: bool, has_fixtures: bool) -> Goal {
    let is_one_bin = has_fixtures
        || !matches!(spec.bin, Outline::Rectangle(..))
        || spec.pieces.iter().any(|piece| piece.copies.is_none());
    match spec.cutting.stock[..] {
        [] if is_workshop && !is_one_bin => Goal::Bins,
        [] => Goal::Pieces,
        _ => Goal::Cost,
    }
}

impl Pack {
    /// Whether a row of stock is in the shop already: it is an offcut, or free, or counted and
    /// without a price.
    pub(super) fn is_owned(&self, row: usize) -> bool {
        let row = &self.stock.rows[row];
        is_an_offcut(&row.name)
            || if self.stock.is_priced { row.cost == 0 } else { row.copies.is_some() }
    }

    /// What the plan allows for the blade and the trim.
    pub(super) fn allowances(&self) -> String {
        let length = |cells: u32| self.length_text(cells) + &self.unit_suffix();
        let blade = match self.kerf {
            0 => "No allowance for the blade (kerf 0)".to_owned(),
            kerf => format!("Blade (kerf) {}", length(kerf)),
        };
        match self.stock.trim {
            0 => format!("{blade}. No trim."),
            trim => format!("{blade}. Trim {} off every edge, the blade included.", length(trim)),
        }
    }

    /// Refuses stock whose blanks would decide the plan.
    pub(super) fn check_blanks_in_stock(&self) -> Result<()> {
        let listed = &self.spec.cutting.stock;
        let has_named = self.stock.rows.iter().any(|row| !row.material.is_empty());
        for (at, row) in listed.iter().enumerate() {
            let is_endless =
                row.copies.is_none() && !row.has_quantity && self.goal().has_many_bins();
            let has_rivals = self.goal() == Goal::Cost || listed.len() > 1;
            let is_free = row.value.is_some_and(|cost| cost.is_zero());
            let is_offcut = is_an_offcut(&row.name);
            let problem = if is_endless && has_rivals && is_free {
                "is free and has no quantity, so it would be used without end; say how many there are, in a column Qty or as in 1200x600:1@0"
            } else if is_endless && is_offcut {
                "has no quantity, so it would be used without end; say how many there are, in a column Qty or as in 1200x600:1"
            } else if row.value.is_none() && self.stock.is_priced && self.goal() == Goal::Cost {
                "has no cost, though other stock has; give it one, which is 0 if it is free"
            } else if has_named
                && self.stock.rows[at].material.is_empty()
                && self.stock.materials_of(at).nth(1).is_some()
            {
                "has no material, though other stock has, so parts of any material would be cut from it; give it one"
            } else {
                continue;
            };
            return Err(row.error(format!("{} {problem}", shown(&row.name))).within("‹stock›"));
        }
        Ok(())
    }

    /// Refuses a piece that says too little to choose among materials or thicknesses.
    pub(super) fn check_blanks_in_materials(&self) -> Result<()> {
        let blank = self.spec.pieces.iter().find(|piece| piece.material.is_empty());
        if let Some(piece) = blank.filter(|_| self.materials.len() > 1) {
            return Err(piece.error(format!(
                "{} has no material, though other pieces have; list it with one",
                shown(&piece.name)
            )));
        }
        let rows = &self.stock.rows;
        let of_rows: Vec<Material> = rows.iter().map(|row| Material::new(&row.material)).collect();
        let mut is_seen = vec![false; self.materials.len()];
        for (at, piece) in self.spec.pieces.iter().enumerate() {
            let material = self.material_index(at);
            if std::mem::replace(&mut is_seen[material], true) {
                continue;
            }
            let serving: Vec<usize> =
                (0..rows.len()).filter(|&row| self.stock.is_of(row, material)).collect();
            // Any two that differ also differ from one that says the most.
            let fullest = serving.iter().max_by_key(|&&row| of_rows[row].detail());
            let rivals = fullest.and_then(|&fullest| {
                let other =
                    serving.iter().find(|&&row| !of_rows[row].agrees_with(&of_rows[fullest]));
                other.map(|&other| [other, fullest].map(|row| shown(&rows[row].material)))
            });
            if let Some([one, other]) = rivals {
                return Err(piece.error(format!(
                    "{} could be cut from {one} or from {other}; give its material and thickness, or leave one of them out of the stock",
                    shown(&piece.name)
                )));
            }
        }
        Ok(())
    }
}
