//! A file for each genre, and the only list of them.

mod nurikabe;
mod skyscrapers;
mod slitherlink;

use super::genre::Genre;

/// In groups, each with its heading.
pub(crate) const GENRES: &[(&str, &[&Genre])] = &[
    ("Shading and placing", &[&nurikabe::GENRE]),
    ("Lines", &[&slitherlink::GENRE]),
    ("Numbers", &[&skyscrapers::GENRE]),
    ("Regions", &[]),
];

pub(crate) fn all() -> impl Iterator<Item = &'static Genre> {
    GENRES.iter().flat_map(|group| group.1).copied()
}
