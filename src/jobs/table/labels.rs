//! The parameter `labels`.

use std::sync::Mutex;

use puzzlesat_solver::run::lock;

use super::{Call, Reply};
use crate::jobs::answer::Answer;
use crate::jobs::arguments::{Kind, Parameter};
use crate::output::OutputFile;
use crate::puzzle::{Error, Result};
use crate::render::{Block, Format, Page, Picture};

pub const LABELS: Parameter =
    Parameter::new("labels", Kind::Written, "Write a PDF with a label for each part of a packing");

/// The file, if it is asked for.
pub struct LabelFile(Mutex<Option<OutputFile>>);

impl LabelFile {
    pub fn open(call: &Call) -> Result<LabelFile> {
        let open = |path| {
            call.refuse_many("‹labels›")?;
            match Format::of(path) {
                Some(Format::Pdf) => OutputFile::create(path),
                _ => Err(Error::refused("‹labels› takes a name that ends in .pdf")),
            }
        };
        Ok(LabelFile(Mutex::new(call.arguments.paths("labels").next().map(open).transpose()?)))
    }

    pub fn write(&self, call: &Call, answer: &dyn Answer, reply: &mut Reply) -> Result<()> {
        let Some(file) = lock(&self.0).take() else { return Ok(()) };
        let no_parts = || Error::refused("‹labels› is for the parts of a packing; drop it");
        let stickers = answer.stickers().ok_or_else(no_parts)?;
        if stickers.is_empty() {
            reply.add_notes(&["no labels are written, since no part is placed".to_owned()]);
            return Ok(());
        }
        let pages = [Page { blocks: vec![Block::Stickers(stickers)], ..Page::default() }];
        let printed = Picture::Pages(&pages).print(Format::Pdf, call.arguments.parsed("paper")?)?;
        reply.add_notes(&printed.notes);
        file.fill(&printed.bytes)
    }
}
