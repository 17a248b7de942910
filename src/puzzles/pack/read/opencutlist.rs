//! The words of OpenCutList's parts lists, in each of its languages.
//!
//! A line of `opencutlist.txt` has a language, its titles for [`TITLES`], and then its types of
//! material that are not cut from sheets: edge banding, hardware and machining. They are the keys
//! `tab.cutlist.export` and `tab.materials.type_N` of OpenCutList's `i18n-src/*.yml`.

use std::sync::LazyLock;

use super::columns::{Field, Precedence};
use super::vocabulary::letters;

const TITLES: [(Field, Precedence); 11] = [
    (Field::Number, Precedence::Plain),
    (Field::Name, Precedence::Plain),
    (Field::Copies, Precedence::Plain),
    (Field::Length, Precedence::Raw),
    (Field::Width, Precedence::Raw),
    (Field::Thickness, Precedence::Raw),
    (Field::Length, Precedence::Plain),
    (Field::Width, Precedence::Plain),
    (Field::Thickness, Precedence::Plain),
    (Field::MaterialType, Precedence::Plain),
    (Field::Material, Precedence::Plain),
];
/// A header with this many titles of one language is an export, since nobody types them all.
const TITLES_OF_AN_EXPORT: usize = 9;
/// The types that are not cut, in other programs and in lists typed by hand.
const NOT_CUT: &str = "accessory accessories otheritem edge edging edgeband banding quincaillerie chant beschlag beschläge kante";

static LANGUAGES: LazyLock<Vec<Vec<String>>> = LazyLock::new(|| {
    let lines = include_str!("opencutlist.txt").lines();
    lines.map(|line| line.split('|').skip(1).map(letters).collect()).collect()
});

/// What a title means. Hebrew has one title for the raw size and the finished one that follows it,
/// so `is_repeated` says that the header has had the title before.
pub(super) fn meaning(title: &str, is_repeated: bool) -> Option<(Field, Precedence)> {
    let title = letters(title);
    LANGUAGES.iter().find_map(|words| {
        let mut meanings = words.iter().zip(TITLES).filter(|known| *known.0 == title);
        Some(if is_repeated { meanings.next_back() } else { meanings.next() }?.1)
    })
}

/// Whether OpenCutList wrote this header, whose other columns are then known to be remarks.
pub(super) fn is_export<'a>(titles: impl Iterator<Item = &'a str>) -> bool {
    let titles: Vec<String> = titles.map(letters).collect();
    LANGUAGES.iter().any(|words| {
        words[..TITLES.len()].iter().filter(|word| titles.contains(word)).count()
            >= TITLES_OF_AN_EXPORT
    })
}

/// Whether parts of this type of material are bought, not cut from a sheet.
pub(super) fn is_not_cut(material_type: &str) -> bool {
    let kind = letters(material_type);
    let own = LANGUAGES.iter().flat_map(|words| &words[TITLES.len()..]).map(String::as_str);
    let mut endings = own.chain(NOT_CUT.split(' ')).filter_map(|word| kind.strip_prefix(word));
    endings.any(|ending| matches!(ending, "" | "s" | "n"))
}
