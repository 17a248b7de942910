//! A file for each genre, and the only list of them.

mod akari;
mod binairo;
mod fillomino;
mod galaxies;
mod hashi;
mod heyawake;
mod hidato;
mod hitori;
mod kakuro;
mod kenken;
mod kurodoko;
mod lits;
mod masyu;
mod nonogram;
mod norinori;
mod numberlink;
mod nurikabe;
mod shikaku;
mod skyscrapers;
mod slant;
mod slitherlink;
mod tents;
mod yajilin;
mod yinyang;

use super::genre::Genre;

/// In groups, each with its heading.
pub(crate) const GENRES: &[(&str, &[&Genre])] = &[
    (
        "Shading and placing",
        &[
            &nonogram::GENRE,
            &nurikabe::GENRE,
            &hitori::GENRE,
            &heyawake::GENRE,
            &lits::GENRE,
            &akari::GENRE,
            &kurodoko::GENRE,
            &yinyang::GENRE,
            &norinori::GENRE,
            &tents::GENRE,
            &binairo::GENRE,
        ],
    ),
    (
        "Lines",
        &[
            &slitherlink::GENRE,
            &masyu::GENRE,
            &yajilin::GENRE,
            &numberlink::GENRE,
            &hashi::GENRE,
            &slant::GENRE,
        ],
    ),
    (
        "Numbers",
        &[&kakuro::GENRE, &kenken::GENRE, &skyscrapers::GENRE, &hidato::GENRE, &fillomino::GENRE],
    ),
    ("Regions", &[&shikaku::GENRE, &galaxies::GENRE]),
];

pub(crate) fn all() -> impl Iterator<Item = &'static Genre> {
    GENRES.iter().flat_map(|group| group.1).copied()
}
