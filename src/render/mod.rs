//! Turns drawings, charts and documents into text and pictures.
//!
//! Every picture is first laid out as a [`Scene`] of plain shapes, so all formats share one layout,
//! and its size is known before any pixel exists. plotters works at both ends: its `ChartBuilder`
//! draws charts and the rulers of boards into the scene (`canvas`, `plot`), and its back ends write
//! the scene as pixels or SVG (`format`).

mod bins;
mod canvas;
mod chart;
mod document;
mod flaws;
mod font;
mod format;
mod gallery;
mod graph;
mod grid;
mod labels;
mod marks;
mod ornaments;
mod page;
mod palette;
mod pencil;
mod plot;
mod puzzles;
mod regions;
mod rulers;
mod scatter;
mod scene;
mod sheets;
mod sketch;
mod squares;
#[cfg(feature = "web")]
mod stage;
mod stickers;
mod symbol;
mod tables;
mod tags;
mod terminal;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::path::Path;

pub(crate) use chart::{Chart, ChartKind, Timing};
pub(crate) use document::{Block, Fit, Page, Paper};
pub(crate) use format::Format;
pub(crate) use format::animation::animation;
pub(crate) use gallery::MAX_GALLERY;
pub(crate) use graph::graph;
pub(crate) use puzzles::{Exhibit, KeyEntry, Puzzles, Spacing};
#[cfg(feature = "web")]
pub(crate) use stage::stage;
pub(crate) use stickers::Sticker;
pub(crate) use terminal::{board_text, region_letter};

use crate::output::OutputFile;
use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Error, Result};

/// All that can be made into a still picture.
#[derive(Clone, Copy)]
pub(crate) enum Picture<'a> {
    /// One board under its caption.
    One(&'a Drawing),
    /// Many boards under a title.
    Gallery(&'a [Drawing], &'a str),
    /// A document. Formats without pages show its pages side by side.
    Pages(&'a [Page]),
    Chart(&'a Chart),
}

/// A picture's file.
pub(crate) struct Printed {
    pub bytes: Vec<u8>,
    /// Where it falls short of what was asked for.
    pub notes: Vec<String>,
}

impl Picture<'_> {
    /// The bytes of a file.
    pub(crate) fn encode(self, format: Format) -> Result<Vec<u8>> {
        self.print(format, None).map(|printed| printed.bytes)
    }

    /// Without a `paper`, a document is on A4, and any other PDF is as large as its picture.
    pub(crate) fn print(self, format: Format, paper: Option<Paper>) -> Result<Printed> {
        let mut notes = Vec::new();
        let on_paper = paper.filter(|_| format == Format::Pdf);
        let alone = |scene| match on_paper {
            Some(paper) => vec![paper.around(scene)],
            None => vec![scene],
        };
        let mut scenes = match self {
            Picture::One(drawing) => alone(page::single(drawing)),
            Picture::Gallery(drawings, title) => alone(gallery::gallery(drawings, title)),
            Picture::Pages(all) => document::lay_out(all, paper.unwrap_or(Paper::A4), &mut notes),
            Picture::Chart(chart) => alone(page::titled(&chart.title, chart.scene())),
        };
        let is_on_paper = on_paper.is_some() || matches!(self, Picture::Pages(_));
        notes.extend(is_on_paper.then(|| flaws::small_print(&scenes)).flatten());
        if format != Format::Svg {
            notes.extend(flaws::own_up_to_boxes(&mut scenes, is_on_paper));
        }
        Ok(Printed { bytes: format.encode(scenes)?, notes })
    }
}

impl Drawing {
    /// Writes the picture to a `.png`, `.svg` or `.pdf` file, whole or not at all.
    ///
    /// # Errors
    ///
    /// [`Error::Refused`] for any other ending, and [`Error::Io`] if the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let format = Format::of(path).ok_or_else(|| {
            let name = path.display();
            Error::refused(format!("{name}: a picture's name must end in .png, .svg or .pdf"))
        })?;
        OutputFile::create(path)?.fill(&Picture::One(self).encode(format)?)
    }

    /// The picture as an SVG document that needs no other file or font.
    ///
    /// # Errors
    ///
    /// [`Error::Fault`] if the drawing library fails. No drawing is refused.
    pub fn to_svg(&self) -> Result<String> {
        format::svg::document(page::single(self))
    }
}

fn fault(cause: impl Display) -> Error {
    Error::Fault(format!("could not draw the picture: {cause}"))
}
