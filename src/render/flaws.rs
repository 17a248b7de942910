//! What a reader could not make out in a finished picture.

use std::collections::BTreeSet;

use super::font::{Pen, SMALLEST_PRINT, smallest_print, texts};
use super::palette::INK;
use super::scene::Scene;
use crate::puzzle::words::listed;

/// A note names so many letters.
const NAMED_LETTERS: usize = 6;

/// A note on the first page whose print had to shrink below 7 points.
pub(super) fn small_print(pages: &[Scene]) -> Option<String> {
    // The least size has been rounded up a little.
    let page = pages.iter().position(|page| smallest_print(page) < SMALLEST_PRINT - 0.06)?;
    Some(format!("page {} is too full for print of 7 points, so some is smaller", page + 1))
}

/// Says at the foot of each page which letters the font lacks, and returns a note on them all.
pub(super) fn own_up_to_boxes(pages: &mut [Scene], is_on_paper: bool) -> Option<String> {
    let mut all = BTreeSet::new();
    for page in pages {
        let letters = texts(page).flat_map(|(text, pen)| text.chars().map(move |own| (own, pen)));
        let lacking: BTreeSet<char> =
            letters.filter(|&(own, pen)| pen.glyph(own) == 0).map(|(own, _)| own).collect();
        if !lacking.is_empty() {
            let codes = listed(
                lacking.iter().map(|&letter| format!("U+{:04X}", u32::from(letter))),
                NAMED_LETTERS,
                " ",
            );
            let (pen, text) =
                (Pen::new(10.0), format!("A box is a letter that the font lacks: {codes}"));
            // A printer cannot reach the edge of the paper.
            let at = [page.width / 2.0, page.height - if is_on_paper { 23.0 } else { 11.0 }];
            page.text(&pen.cut(&text, page.width), at, pen, INK);
        }
        all.extend(lacking);
    }
    let letters = listed(all.iter().map(char::to_string), NAMED_LETTERS, " ");
    (!all.is_empty())
        .then(|| format!("the font lacks {letters}, so a box stands for each; an .svg shows them"))
}
