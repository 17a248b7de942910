//! The comments that make a dumped formula decodable on its own.
//!
//! ```text
//! c puzzlesat-format 1
//! c puzzle queens
//! c instance {"size":4}
//! c block queen first=1 count=16 row=4 column=4
//! ```
//!
//! A block that skips cells is followed by `c cells` lines, which list the row-major cell of each
//! variable from 0, with runs written `3-7`. The instance may span lines; `%`, spaces and bytes
//! outside printable ASCII are written `%XX`, there and in names.
//!
//! Where the formula numbers the variables in another way than the blocks do, the format is 2, and
//! `c numbers` lines give each variable of the blocks its literal, or `T` or `F` if it is fixed.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use super::{MAX_VARIABLES, ReadError, lines};
use crate::model::{Block, MAX_AXES};
use crate::{Lit, VariableMap};

const LINE_WIDTH: usize = 78;

/// What a dump says about itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The kind of puzzle, as one word.
    pub puzzle: String,
    /// The instance, in a form that the puzzle can read back.
    pub instance: String,
    /// What the variables mean.
    pub map: VariableMap,
    /// For each variable of the map, its literal in the formula or its constant value; `None` if
    /// the formula numbers them as the map does.
    pub numbers: Option<Vec<Lit>>,
}

impl Header {
    /// A header for one instance of a puzzle.
    pub fn new(puzzle: &str, instance: String, map: VariableMap) -> Header {
        Header { puzzle: puzzle.to_owned(), instance, map, numbers: None }
    }

    /// What stands in the formula for a variable of the map.
    pub fn literal(&self, variable: usize) -> Lit {
        self.numbers.as_ref().map_or(Lit::positive(variable), |numbers| numbers[variable])
    }

    /// Writes the header as comment lines.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "c puzzlesat-format {}", if self.numbers.is_some() { 2 } else { 1 })?;
        writeln!(out, "c puzzle {}", self.puzzle)?;
        for part in escape(&self.instance).as_bytes().chunks(LINE_WIDTH - "c instance ".len()) {
            writeln!(out, "c instance {}", String::from_utf8_lossy(part))?;
        }
        for block in &self.map.blocks {
            write!(
                out,
                "c block {} first={} count={}",
                escape_name(&block.name),
                block.first + 1,
                block.len
            )?;
            block
                .axes
                .iter()
                .try_for_each(|(axis, len)| write!(out, " {}={len}", escape_name(axis)))?;
            writeln!(out)?;
            if let Some(cells) = &block.cells {
                let runs = cells.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
                    [first, .., last] => format!("{first}-{last}"),
                    _ => run[0].to_string(),
                });
                write_wrapped("c cells", runs, "", out)?;
            }
        }
        let Some(numbers) = &self.numbers else { return Ok(()) };
        let words = numbers.iter().map(|&lit| match lit {
            Lit::TRUE => "T".to_owned(),
            Lit::FALSE => "F".to_owned(),
            lit => lit.to_dimacs().to_string(),
        });
        write_wrapped("c numbers", words, "", out)
    }
}

/// Writes words on as many short lines as they need.
pub(super) fn write_wrapped(
    prefix: &str,
    words: impl Iterator<Item = impl Display>,
    suffix: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut line = String::new();
    for word in words {
        let before = line.len();
        let _ = write!(line, " {word}");
        if before > 0 && prefix.len() + line.len() + suffix.len() > LINE_WIDTH {
            writeln!(out, "{prefix}{}{suffix}", &line[..before])?;
            line.drain(..before);
        }
    }
    writeln!(out, "{prefix}{line}{suffix}")
}

fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for byte in text.bytes() {
        if byte.is_ascii_graphic() && byte != b'%' {
            escaped.push(char::from(byte));
        } else {
            let _ = write!(escaped, "%{byte:02X}");
        }
    }
    escaped
}

/// A name as one word that cannot be taken for a field.
fn escape_name(name: &str) -> String {
    escape(name).replace('=', "%3D")
}

fn unescape(text: &str) -> Option<String> {
    let mut parts = text.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        let (code, rest) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(code, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}

/// Reads the header from the comments before the `p` line. The clauses are not needed.
pub fn read_header(text: &str) -> Result<Header, ReadError> {
    let mut header = Header::new("", String::new(), VariableMap::default());
    let (mut has_format, mut last_line) = (false, 1);
    for (line, content) in lines(text).take_while(|(_, content)| !content.starts_with('p')) {
        last_line = line;
        let damaged =
            || ReadError::new(line, "this header line is damaged; dump the formula again");
        let words: Vec<&str> = content.split_whitespace().collect();
        match words[..] {
            ["c", "puzzlesat-format", version @ ("1" | "2")] => {
                has_format = true;
                header.numbers = (version == "2").then(Vec::new);
            }
            ["c", "puzzlesat-format", version] => {
                let message =
                    format!("format {version} is newer than this release; upgrade puzzlesat");
                return Err(ReadError::new(line, message));
            }
            _ if !has_format => {}
            ["c", "puzzle", name] => header.puzzle = name.to_owned(),
            ["c", "instance", part] => header.instance.push_str(part),
            ["c", "block", name, ref fields @ ..] => {
                let block = read_block(name, fields, header.map.variables()).ok_or_else(damaged)?;
                header.map.blocks.push(block);
            }
            ["c", "cells", ref runs @ ..] => {
                let block = header.map.blocks.last_mut();
                block.and_then(|block| read_cells(block, runs)).ok_or_else(damaged)?;
            }
            ["c", "numbers", ref words @ ..] => {
                let Some(numbers) = &mut header.numbers else { continue };
                for word in words {
                    numbers.push(read_number(word).ok_or_else(damaged)?);
                }
            }
            _ => {}
        }
    }
    if !has_format {
        let message =
            "no `c puzzlesat-format` line; only formulas from `puzzlesat dimacs` can be decoded";
        return Err(ReadError::new(1, message));
    }
    let is_whole = |block: &Block| match &block.cells {
        Some(cells) => cells.len() == block.len,
        None => cell_count(block) == Some(block.len as u64),
    };
    let is_numbered = header.numbers.iter().all(|numbers| numbers.len() == header.map.variables());
    match unescape(&header.instance) {
        Some(instance) if is_numbered && header.map.blocks.iter().all(is_whole) => {
            Ok(Header { instance, ..header })
        }
        _ => Err(ReadError::new(last_line, "the header is incomplete; dump the formula again")),
    }
}

/// The number of variables on the `p` line, if the text has one.
pub fn declared_variables(text: &str) -> Option<usize> {
    let (_, line) = lines(text).find(|(_, content)| content.starts_with('p'))?;
    line.split_whitespace().nth(2)?.parse().ok()
}

fn read_number(word: &str) -> Option<Lit> {
    match word {
        "T" | "F" => Some(Lit::constant(word == "T")),
        _ => Lit::from_dimacs(word.parse().ok()?).filter(|lit| lit.variable() < MAX_VARIABLES),
    }
}

fn cell_count(block: &Block) -> Option<u64> {
    block.axes.iter().try_fold(1u64, |count, axis| count.checked_mul(axis.1))
}

fn read_block(name: &str, fields: &[&str], first: usize) -> Option<Block> {
    let field = |word: &&str| {
        let (key, value) = word.split_once('=')?;
        Some((unescape(key)?, value.parse::<u64>().ok().filter(|&value| value > 0)?))
    };
    let fields: Vec<_> = fields.iter().map(field).collect::<Option<_>>()?;
    let [(_, stated_first), (_, len), axes @ ..] = &fields[..] else { return None };
    let name = unescape(name)?;
    let fits = *len <= (MAX_VARIABLES - first) as u64 && axes.len() <= MAX_AXES;
    (fits && *stated_first == first as u64 + 1).then(|| Block {
        name,
        axes: axes.to_vec(),
        first,
        len: *len as usize,
        cells: None,
        least: None,
    })
}

fn read_cells(block: &mut Block, runs: &[&str]) -> Option<()> {
    let cell_count = cell_count(block)?;
    let cells = block.cells.get_or_insert_default();
    for run in runs {
        let (first, last) = run.split_once('-').unwrap_or((run, run));
        let (first, last): (u64, u64) = (first.parse().ok()?, last.parse().ok()?);
        if last >= cell_count || last.checked_sub(first)? >= (block.len - cells.len()) as u64 {
            return None;
        }
        cells.extend(first..=last);
    }
    Some(())
}
