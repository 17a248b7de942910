//! The small words of cut lists. A set of words is one string, with spaces between them.

use unicode_normalization::UnicodeNormalization;

const YES: &str = "yes y true t 1 x on ✓ ✔ ja wahr oui vrai si sí sì sim tak ano да";
const NO: &str = "no n false f 0 off nein falsch non faux nee não nie ne нет";
/// Words that give a cell away as the name of a material.
const MATERIALS: &str = "mdf hdf osb mfc ply plywood chipboard particleboard hardboard melamine veneer acrylic glass steel aluminium aluminum oak birch walnut maple pine beech ash cherry poplar multiplex sperrholz spanplatte eiche buche birke chêne contreplaqué";

pub(super) fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '"').filter(|word| !word.is_empty())
}

/// Whether the text has one of these words.
pub(super) fn mentions(text: &str, known: &str) -> bool {
    words(&text.to_lowercase()).any(|word| is_among(known, word))
}

/// Only the letters and digits, in lowercase and in one Unicode form.
pub(super) fn letters(text: &str) -> String {
    text.nfkc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) fn yes_or_no(text: &str) -> Option<bool> {
    let word = text.to_lowercase();
    is_among(YES, &word).then_some(true).or(is_among(NO, &word).then_some(false))
}

/// Whether the text names a common material, or a thickness such as `18 mm`.
pub(super) fn is_like_a_material(text: &str) -> bool {
    let has_thickness = text.match_indices("mm").any(|(at, _)| {
        let before = text[..at].trim_end();
        let digits = before.len() - before.trim_end_matches(|c: char| c.is_ascii_digit()).len();
        (1..=2).contains(&digits)
    });
    has_thickness || mentions(text, MATERIALS)
}
