//! The `-o` files, which are opened before the work starts.

use std::io::Write;
use std::path::PathBuf;

use crate::input::table;
use crate::jobs::table::{Ending, Figure, Reply};
use crate::output::OutputFile;
use crate::present::joined;
use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Error, Result};
use crate::render::{self, Format, MAX_GALLERY, Page, Paper};

/// Collects what replies hold for the files. With nothing collected, no file is written.
#[derive(Default)]
pub struct Output {
    pictures: Vec<(Format, OutputFile)>,
    animations: Vec<OutputFile>,
    tables: Vec<OutputFile>,
    drawings: Vec<Drawing>,
    /// For a PDF, in place of a lone drawing.
    pages: Option<Vec<Page>>,
    /// Whether replies held more drawings than a gallery does.
    has_more: bool,
    has_header: bool,
    paper: Option<Paper>,
}

impl Output {
    pub fn open(paths: &[PathBuf], allowed: &[Ending], paper: Option<Paper>) -> Result<Output> {
        let mut output = Output { paper, ..Output::default() };
        for path in paths {
            let (ending, create) = (Ending::of(path), || OutputFile::create(path));
            match (ending, allowed.contains(&ending)) {
                (Ending::Picture, true) => {
                    output.pictures.extend(Format::of(path).zip(Some(create()?)))
                }
                (Ending::Animation, true) => output.animations.push(create()?),
                (Ending::Table, true) => output.tables.push(create()?),
                // The job writes these itself, or says why not.
                _ if allowed == [Ending::Other] => {}
                (Ending::Table | Ending::Other, _) if allowed.contains(&Ending::Other) => {}
                _ => {
                    let names = allowed.iter().filter_map(|ending| match ending {
                        Ending::Picture => Some(".png, .svg, .pdf"),
                        Ending::Animation => Some(".gif"),
                        Ending::Table => Some(".csv"),
                        Ending::Other => None,
                    });
                    let (path, names) = (path.display(), joined(names, ", "));
                    return Err(Error::refused(format!(
                        "{path}: for this command, -o takes a name that ends in {names}"
                    )));
                }
            }
        }
        Ok(output)
    }

    pub fn take(&mut self, reply: Reply) -> Result<()> {
        if !self.pictures.is_empty() {
            let answer = reply.answer.as_deref();
            self.pages = answer.and_then(|answer| answer.pages());
            self.drawings.extend(answer.map_or(reply.drawings, |answer| answer.drawings()));
            self.has_more |= self.drawings.len() > MAX_GALLERY;
            self.drawings.truncate(MAX_GALLERY);
        }
        if self.tables.is_empty() || reply.header.is_empty() {
            return Ok(());
        }
        let is_first = !std::mem::replace(&mut self.has_header, true);
        for file in &mut self.tables {
            let bytes = table::write(is_first.then_some(&reply.header), &reply.rows);
            let written = bytes.and_then(|bytes| file.write_all(&bytes));
            written.map_err(|cause| Error::io(file.path(), cause))?;
        }
        Ok(())
    }

    /// Writes the frames to each GIF, until `stop` says so. Returns a note if any was cut short.
    pub fn animate(
        &mut self,
        frames: &[Drawing],
        stop: &dyn Fn() -> bool,
    ) -> Result<Option<String>> {
        let (all, mut fewest) = (frames.len(), frames.len());
        for mut file in self.animations.drain(..).filter(|_| all > 0) {
            let written = render::animation(frames.iter().cloned(), &mut file, stop);
            fewest = fewest.min(written.map_err(|error| match error {
                Error::Io { cause, .. } => Error::io(file.path(), cause),
                other => other,
            })?);
            file.commit()?;
        }
        let note = format!("note: stopped while drawing; the GIF holds {fewest} of {all} steps");
        Ok((fewest < all).then_some(note))
    }

    /// Writes the tables and the pictures, and tells `note` where one falls short.
    pub fn finish(self, figure: &Figure, note: &dyn Fn(&str)) -> Result<()> {
        self.tables.into_iter().filter(|_| self.has_header).try_for_each(OutputFile::commit)?;
        let remark = if self.has_more {
            format!("; the first {MAX_GALLERY} are shown")
        } else {
            String::new()
        };
        for (format, file) in self.pictures {
            if let Some(printed) =
                figure.encode(&self.drawings, self.pages.as_deref(), &remark, format, self.paper)
            {
                let printed = printed?;
                file.fill(&printed.bytes)?;
                printed.notes.iter().for_each(|own| note(&format!("note: {own}")));
            }
        }
        Ok(())
    }
}
