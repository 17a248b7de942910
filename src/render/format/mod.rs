//! Writes scenes as files.

pub(super) mod animation;
pub(super) mod bitmap;
mod pdf;
pub(super) mod svg;

use std::path::Path;

use super::palette::RULE;
use super::scene::{Area, Scene};
use crate::puzzle::Result;

/// The file format of a still picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Png,
    Svg,
    Pdf,
}

impl Format {
    pub(crate) const ALL: [Format; 3] = [Format::Png, Format::Svg, Format::Pdf];

    /// With its dot, as in `.png`.
    pub(crate) fn ending(self) -> &'static str {
        match self {
            Format::Png => ".png",
            Format::Svg => ".svg",
            Format::Pdf => ".pdf",
        }
    }

    /// The format that a file's ending names, in any case.
    pub(crate) fn of(path: &Path) -> Option<Format> {
        let ending = path.extension()?;
        Format::ALL.into_iter().find(|format| ending.eq_ignore_ascii_case(&format.ending()[1..]))
    }

    pub(super) fn encode(self, pages: Vec<Scene>) -> Result<Vec<u8>> {
        match self {
            Format::Png => bitmap::png(side_by_side(pages)),
            Format::Svg => svg::document(side_by_side(pages)).map(String::into_bytes),
            Format::Pdf => pdf::document(pages),
        }
    }
}

fn side_by_side(mut pages: Vec<Scene>) -> Scene {
    if pages.len() == 1 {
        return pages.remove(0);
    }
    for page in &mut pages {
        page.frame(Area::new([0.0; 2], [page.width, page.height]), 1.0, RULE);
    }
    Scene::table(pages, 16.0).padded(16.0)
}
