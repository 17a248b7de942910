//! What a plan and a label say of one part: its name, grain and banding.

use rust_decimal::Decimal;

use super::packing::Placed;
use super::spec::Outline;
use super::{Pack, Packing};
use crate::present::{counted, joined};
use crate::puzzle::drawing::Part;
use crate::puzzle::words::letter;
use crate::render::Sticker;

impl Pack {
    /// A piece that the list forbids to turn has its grain along the sheet's.
    pub(super) fn has_grain(&self, piece: usize) -> bool {
        self.spec.pieces[piece].rotate == Some(false) && self.pieces[piece].shape.is_rectangle()
    }

    /// Whether the list gave the piece no name, so that it is called by its size.
    pub(super) fn is_nameless(&self, piece: usize) -> bool {
        let piece = &self.spec.pieces[piece];
        let sides = piece.name.split_once('x').and_then(|(width, height)| {
            width.parse::<Decimal>().ok().zip(height.parse::<Decimal>().ok())
        });
        sides.is_some_and(|(a, b)| {
            [Outline::Rectangle(a, b), Outline::Rectangle(b, a)].contains(&piece.outline)
        })
    }

    /// A piece's name after its letter, which is the same on every sheet and label.
    pub(super) fn keyed_name(&self, piece: usize) -> String {
        match self.is_nameless(piece) {
            true => letter(piece),
            false => format!("{}: {}", letter(piece), self.pieces[piece].name),
        }
    }

    /// The grain and the banded edges of a copy as it lies.
    pub(super) fn part(&self, placed: &Placed) -> Part {
        let edges = &self.spec.pieces[placed.piece].banding.edges;
        let mut banded = edges.each_ref().map(Option::is_some);
        banded.rotate_right(usize::from(self.is_rotated(placed)));
        Part { key: String::new(), has_grain: self.has_grain(placed.piece), banded }
    }

    /// Such as `along 720`; empty if the piece has none.
    pub(super) fn grain_text(&self, piece: usize) -> String {
        let length = self.length_text(self.pieces[piece].shape.width);
        if self.has_grain(piece) { format!("along {length}") } else { String::new() }
    }

    /// Such as `2 edges of 720 (oak), 1 edge of 560`.
    pub(super) fn banding_text(&self, piece: usize) -> String {
        let (banding, size) = (&self.spec.pieces[piece].banding, self.pieces[piece].shape.size());
        let mut phrases = Vec::new();
        for (axis, length) in size.into_iter().enumerate() {
            let bands: Vec<&String> =
                banding.edges.iter().skip(axis).step_by(2).flatten().collect();
            phrases.extend(bands.chunk_by(|a, b| a == b).map(|alike| {
                let band =
                    if alike[0].is_empty() { String::new() } else { format!(" ({})", alike[0]) };
                format!("{} of {}{band}", counted(alike.len(), "edge"), self.length_text(length))
            }));
        }
        phrases.extend(Some(banding.remark.clone()).filter(|remark| !remark.is_empty()));
        joined(phrases, ", ")
    }

    /// A label for each copy, sheet by sheet.
    pub(super) fn stickers_for(&self, packing: &Packing) -> Vec<Sticker> {
        let mut stickers = Vec::new();
        for (number, bin) in (1..).zip(self.bins(packing)) {
            let material = self.material_text(self.material_of(bin.row, bin.material));
            let sheet =
                format!("Sheet {number}{}{material}", if material.is_empty() { "" } else { ", " });
            let mut pieces: Vec<usize> = bin.placed.iter().map(|placed| placed.piece).collect();
            pieces.sort_unstable();
            stickers.extend(pieces.into_iter().map(|piece| {
                let size = self.size_text(self.pieces[piece].shape.size()) + &self.unit_suffix();
                let details =
                    [("Grain ", self.grain_text(piece)), ("Band ", self.banding_text(piece))];
                let details = details.into_iter().filter(|(_, text)| !text.is_empty());
                let details = details.map(|(what, text)| format!("{what}{text}"));
                let text = joined([size, sheet.clone()].into_iter().chain(details), "\n");
                Sticker { title: self.keyed_name(piece), text }
            }));
        }
        stickers
    }
}
