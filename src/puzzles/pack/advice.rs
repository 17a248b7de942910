//! Why pieces find no room, and what would help.

use super::sheets::Bin;
use super::{Kind, Pack};
use crate::input::shown;
use crate::present::joined;

/// How many bins a sentence names.
const NAMED_BINS: usize = 20;

impl Pack {
    /// For a piece that fits no sheet: its size, the sheet's, and whether turning it would do.
    pub(crate) fn why_no_room(&self, piece: usize) -> String {
        let (name, shape) = (shown(&self.pieces[piece].name), &self.pieces[piece].shape);
        let kind = &self.kinds[self.pieces[piece].kind];
        let rows = (0..self.stock.rows.len()).filter(|&row| self.stock.is_of(row, kind.material));
        let Some(largest) = rows
            .max_by_key(|&row| self.stock.rows[row].size.map(u64::from).iter().product::<u64>())
        else {
            return format!(
                "{name} is of {}, and no stock is",
                shown(&self.materials[kind.material])
            );
        };
        let sheet = match self.goal() {
            super::Goal::Height => format!("{} wide", self.length_text(self.bin.width)),
            _ => self.size_text(self.stock.rows[largest].size),
        };
        let trimmed = if self.stock.trim > 0 { " once trimmed" } else { "" };
        let advice = match (self.fits_only_turned(kind), self.spec.pieces[piece].rotate) {
            (false, _) => "",
            (true, None) => "; it would fit turned, so try ‹rotate›",
            (true, Some(_)) => "; it would fit turned, which its grain or its own row forbids",
        };
        let size = self.size_text(shape.size());
        format!(
            "{name} is too large for the bin: it is {size}, and the bin is {sheet}{trimmed}{advice}"
        )
    }

    fn fits_only_turned(&self, kind: &Kind) -> bool {
        let turned = || Kind {
            orientations: kind.orientations[0].orientations(true, false),
            pieces: Vec::new(),
            ..*kind
        };
        !self.has_room_for(kind) && self.has_room_for(&turned())
    }

    /// A note on pieces that fit only turned.
    pub(super) fn turning_note(&self) -> Option<String> {
        // Finding room in a drawn bin is a search of its own.
        let mut turnable =
            self.kinds.iter().filter(|kind| self.bin.is_rectangle() && self.fits_only_turned(kind));
        turnable.next().map(|kind| match turnable.count() {
            0 => self.why_no_room(kind.pieces[0]),
            more => format!("{}; the same goes for {more} more", self.why_no_room(kind.pieces[0])),
        })
    }

    /// Says so if the sheet is given short side first, and pieces that cannot turn long side first.
    pub(super) fn lengths_across(&self) -> Option<String> {
        let is_fixed_across =
            |kind: &Kind| matches!(&kind.orientations[..], [only] if only.width > only.height);
        let is_upright = self.goal() != super::Goal::Height && self.bin.width < self.bin.height;
        (is_upright && self.kinds.iter().any(is_fixed_across)).then(|| {
            let [width, height] = self.bin.size().map(|length| self.length(length + 2 * self.stock.trim));
            format!("the pieces' lengths lie across the sheet, along its first size of {width}; give the side that they and the grain run along first, as in ‹bin {height}x{width}›, or let pieces without grain turn with ‹rotate›")
        })
    }

    /// Which bins of a free plan no saw can cut, if there are any.
    pub(super) fn unsawable(&self, bins: &[Bin]) -> Option<String> {
        let is_rectangular = self.is_rectangular();
        let locked: Vec<usize> = (1..)
            .zip(bins)
            .filter(|(_, bin)| is_rectangular && !self.is_sawable(bin))
            .map(|bin| bin.0)
            .collect();
        let (plural, more) = (
            if locked.len() > 1 { "s" } else { "" },
            if locked.len() > NAMED_BINS { " and more" } else { "" },
        );
        let numbers = joined(locked.iter().take(NAMED_BINS), ", ");
        (!locked.is_empty()).then(|| format!("a saw cannot cut bin{plural} {numbers}{more} edge to edge; only a guillotine plan makes sure of that"))
    }
}
