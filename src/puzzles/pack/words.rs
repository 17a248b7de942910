//! What a trace calls a packing's choices and rules.

use puzzlesat_encodings::{Choice, Tag};

use super::{Pack, encode};
use crate::puzzle::drawing::Mark;

/// The piece that the copy of a kind at this position, from 0, belongs to. Pieces of one shape are
/// one kind to the model, and their copies are handed out in order.
fn piece_of(pack: &Pack, kind: usize, mut copy: usize) -> (usize, usize) {
    let pieces = &pack.kinds[kind].pieces;
    for &piece in &pieces[..pieces.len() - 1] {
        match pack.pieces[piece].copies.and_then(|copies| copy.checked_sub(copies as usize)) {
            Some(later) => copy = later,
            None => return (piece, copy),
        }
    }
    (pieces[pieces.len() - 1], copy)
}

/// The piece of a kind that is placed next, after these choices.
fn next_piece(pack: &Pack, kind: usize, placed: &[Choice]) -> usize {
    let is_copy = |other: &&Choice| other.name() == encode::PLACE && other.index()[0] == kind;
    piece_of(pack, kind, placed.iter().filter(is_copy).count()).0
}

/// A choice's mark, with the name and the colour of the piece that it places after these choices.
pub fn relabelled(pack: &Pack, mut mark: Mark, choice: Choice, placed: &[Choice]) -> Mark {
    if let (Mark::Region(region), encode::PLACE) = (&mut mark, choice.name()) {
        region.colour = next_piece(pack, choice.index()[0], placed);
        region.label = pack.pieces[region.colour].name.clone();
    }
    mark
}

/// A choice if it `holds`, and otherwise its opposite.
pub fn choice(pack: &Pack, choice: Choice, placed: &[Choice], holds: bool) -> String {
    let no = if holds { "" } else { "no " };
    let spot = |bin: usize, y: usize, x: usize| {
        let [x, y] = [x, y].map(|at| pack.length(at as u32));
        format!(
            "at x {x}, y {y}{}",
            if bin > 0 { format!(" in bin {}", bin + 1) } else { String::new() }
        )
    };
    match (choice.name(), choice.index()) {
        (encode::PLACE, &[kind, orientation, bin, y, x]) => {
            let name = &pack.pieces[next_piece(pack, kind, placed)].name;
            match pack.kinds[kind].orientations.len() {
                1 => format!("{no}{name} {}", spot(bin, y, x)),
                _ => format!("{no}{name} in orientation {} {}", orientation + 1, spot(bin, y, x)),
            }
        }
        (encode::EMPTY, &[bin, y, x]) => {
            format!("{} {}", if holds { "a gap" } else { "no gap" }, spot(bin, y, x))
        }
        (encode::USED, &[kind, copy]) => {
            let (piece, copy) = piece_of(pack, kind, copy);
            let fate = if holds { "in the packing" } else { "left out" };
            format!("copy {} of {} {fate}", copy + 1, pack.pieces[piece].name)
        }
        _ => format!("{no}{choice}"),
    }
}

/// The model knows a kind of piece by its number alone.
pub fn rule(pack: &Pack, tag: Tag) -> Option<String> {
    let [first, second, _] = tag.numbers().map(|number| number as usize);
    let names = |number: usize| {
        let pieces = &pack.kinds.get(number.checked_sub(1)?)?.pieces;
        Some(pieces.iter().map(|&piece| &*pack.pieces[piece].name).collect::<Vec<_>>().join(" or "))
    };
    match (tag.rule().name(), second) {
        ("copies", 0) => {
            Some(format!("{} is placed as often as it must be, and no more", names(first)?))
        }
        ("copies", kind) => Some(format!("copy {first} of {} is used or not", names(kind)?)),
        _ => None,
    }
}
