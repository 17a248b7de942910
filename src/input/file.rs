//! Files whose ending says that they are packed: `.gz`, `.xz`, `.bz2` and `.xlsx`.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use bzip2::{read::MultiBzDecoder, write::BzEncoder};
use flate2::{read::MultiGzDecoder, write::GzEncoder};
use lzma_rust2::{XzOptions, XzReader, XzWriter};

use super::{MAX_FILE_BYTES, workbook};
use crate::puzzle::{Error, Result};

/// Formulas are large and repetitive, so a quick level of xz loses little.
const XZ_PRESET: u32 = 2;

/// A word with one of these endings is a file even if it is missing, which makes a better error.
const ENDINGS: [&str; 19] = [
    "txt",
    "csv",
    "tsv",
    "json",
    "jsonl",
    "sdk",
    "sdm",
    "ss",
    "dzn",
    "grid",
    "opensudoku",
    "pack",
    "xlsx",
    "param",
    "cnf",
    "fzn",
    "gz",
    "xz",
    "bz2",
];

/// Whether a word that could also be an instance is meant as a file.
pub(crate) fn is_meant(path: &Path) -> bool {
    let (path, _) = file_and_sheet(path);
    path == "-"
        || ENDINGS.contains(&&*ending(path))
        || path.metadata().is_ok_and(|found| !found.is_dir())
}

/// Splits `book.xlsx#Parts` into the file and its sheet. Any other path is all file.
pub(crate) fn file_and_sheet(path: &Path) -> (&Path, Option<&str>) {
    let word = path.to_str().unwrap_or_default();
    let mut splits =
        word.match_indices('#').map(|(at, _)| (Path::new(&word[..at]), &word[at + 1..]));
    let split = splits.find(|(file, _)| is_workbook(file) && !path.exists());
    split.map_or((path, None), |(file, sheet)| (file, Some(sheet)))
}

fn is_workbook(path: &Path) -> bool {
    matches!(&*ending(path), "xlsx" | "xlsm")
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The content of the file at `path`, and a note on how it was read. A compressed file is
/// unpacked, and a workbook's sheet becomes CSV.
pub(crate) fn open(path: &Path) -> Result<(Box<dyn Read + Send>, Option<String>)> {
    static IS_STDIN_TAKEN: AtomicBool = AtomicBool::new(false);
    if path == "-" {
        return match IS_STDIN_TAKEN.swap(true, Ordering::Relaxed) {
            true => Err(Error::refused(
                "standard input can be read only once; put one of the two in a file",
            )),
            false => Ok((Box::new(io::stdin()), None)),
        };
    }
    let (path, sheet) = file_and_sheet(path);
    let file = File::open(path).map_err(|cause| Error::io(path, cause))?;
    let content: Box<dyn Read + Send> = match ending(path).as_str() {
        "gz" => Box::new(MultiGzDecoder::new(file)),
        "bz2" => Box::new(MultiBzDecoder::new(file)),
        "xz" => {
            let kilobytes = (MAX_FILE_BYTES >> 10) as u32;
            Box::new(XzReader::new_mem_limit(BufReader::new(file), true, kilobytes))
        }
        _ if is_workbook(path) => {
            let (table, note) = workbook::read(BufReader::new(file), sheet)
                .map_err(|cause| Error::io(path, io::Error::other(cause)))?;
            return Ok((Box::new(Cursor::new(table)), note));
        }
        _ => Box::new(file),
    };
    Ok((content, None))
}

/// A writer that compresses as a file's ending asks. Put a `BufWriter` in front of small writes.
pub(crate) enum Compressor<W: Write> {
    Plain(W),
    Gzip(GzEncoder<W>),
    Bzip2(BzEncoder<W>),
    Xz(Box<XzWriter<W>>),
}

impl<W: Write> Compressor<W> {
    pub fn for_path(path: &Path, out: W) -> io::Result<Self> {
        Ok(match ending(path).as_str() {
            "gz" => Self::Gzip(GzEncoder::new(out, flate2::Compression::default())),
            "bz2" => Self::Bzip2(BzEncoder::new(out, bzip2::Compression::default())),
            "xz" => Self::Xz(Box::new(XzWriter::new(out, XzOptions::with_preset(XZ_PRESET))?)),
            _ => Self::Plain(out),
        })
    }

    /// Writes the end of the stream, without which the file is broken.
    pub fn finish(self) -> io::Result<W> {
        match self {
            Self::Plain(out) => Ok(out),
            Self::Gzip(encoder) => encoder.finish(),
            Self::Bzip2(encoder) => encoder.finish(),
            Self::Xz(encoder) => encoder.finish(),
        }
    }
}

impl<W: Write> Write for Compressor<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Plain(out) => out.write(bytes),
            Self::Gzip(encoder) => encoder.write(bytes),
            Self::Bzip2(encoder) => encoder.write(bytes),
            Self::Xz(encoder) => encoder.write(bytes),
        }
    }

    /// A compressed stream is of no use before it is finished, so only a plain one is flushed.
    fn flush(&mut self) -> io::Result<()> {
        if let Self::Plain(out) = self { out.flush() } else { Ok(()) }
    }
}
